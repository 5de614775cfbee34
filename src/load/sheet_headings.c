/* What the heading of a column says that it holds. */
#include "load/sheet_table.h"

#include "base/unicode.h"
#include <string.h>

/* The bytes of the character at `at`, and whether it is punctuation. */
static size_t step(const char *text, size_t size, size_t at, bool *is_punctuation) {
  int32_t character = 0;
  size_t length = skm_utf8_decode(text + at, size - at, &character);
  *is_punctuation = length == 0 || !skm_is_name_character(character);
  return length ? length : 1;
}

const char *skm_plain_heading(Arena *arena, const char *text, size_t size) {
  char *plain = ARENA_NEW(arena, char, size + 1);
  size_t end = 0;
  bool in_gap = false;
  bool is_changed = false;
  for (size_t at = 0, length = 0; plain && at < size; at += length) {
    bool is_punctuation = false;
    length = step(text, size, at, &is_punctuation);
    is_changed |= is_punctuation && text[at] != ' ' && text[at] != '-';
    if (!is_punctuation) {
      if (in_gap && end > 0)
        plain[end++] = '_';
      memcpy(plain + end, text + at, length);
      end += length;
    }
    in_gap = is_punctuation;
  }
  if (plain && (!is_changed || end == 0))
    memcpy(plain, text, size);
  return plain;
}

static bool ends_with(const char *key, const char *ending) {
  return strlen(key) >= strlen(ending) && strcmp(key + strlen(key) - strlen(ending), ending) == 0;
}

/* Whether one of the parts that `_` divides the key into is among the words. */
static bool has_word(const char *key, const char *const *words, size_t count) {
  for (size_t size = 0; *key; key += size + (key[size] == '_')) {
    size = strcspn(key, "_");
    for (size_t i = 0; i < count; i++)
      if (strlen(words[i]) == size && strncmp(key, words[i], size) == 0)
        return true;
  }
  return false;
}

bool skm_heads_names(const char *key) {
  static const char *const words[] = {"name",     "names", "nom",   "nombre", "nome",  "naam", "namn", "navn",
                                      "nimi",     "nazwa", "název", "név",    "isim",  "nama", "tên",  "имя",
                                      "название", "назва", "όνομα", "اسم",    "الاسم", "שם",   "ชื่อ"};
  /* These are written with no gap before them, as in `EnemyName` and `モンスター名`. */
  static const char *const endings[] = {"name", "名",     "名前", "名称", "名稱",
                                        "名字", "なまえ", "이름", "명칭"};
  for (size_t i = 0; i < COUNT_OF(endings); i++)
    if (ends_with(key, endings[i]))
      return true;
  return has_word(key, words, COUNT_OF(words));
}

bool skm_heads_ids(const char *key) {
  static const char *const words[] = {"id", "key", "slug", "identifier"};
  return has_word(key, words, COUNT_OF(words));
}

bool skm_heads_creatures(const char *key) {
  static const char *const words[] = {"monster",   "monsters", "enemy",   "enemies", "creature",
                                      "character", "unit",     "fighter", "hero",    "boss",
                                      "mob",       "npc",      "pokemon", "pokémon", "monstre",
                                      "monstruo",  "move",     "skill",   "spell",   "action"};
  return !strchr(key, '_') && has_word(key, words, COUNT_OF(words));
}

int skm_hp_heading_rank(const char *key) {
  static const char *const keys[] = {"hp",        "max_hp",     "maxhp",     "hp_max", "hpmax",
                                     "mhp",       "hit_points", "hitpoints", "health", "max_health",
                                     "maxhealth", "base_hp",    "basehp",    "最大hp", "pv"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (strcmp(key, keys[i]) == 0)
      return (int)i + 1;
  return 0;
}
