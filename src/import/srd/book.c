#include "import/srd/book.h"

#include "base/assert.h"
#include "import/srd/prose.h"
#include "load/bundled.h"
#include "load/keys.h"

const Value *skm_srd_book_entry(const RuleBook *book, const char *section, const char *name) {
  for (int i = 0; i < book->file_count; i++) {
    const Value *entries = skm_find_field(&book->files[i], section);
    for (uint32_t j = 0; entries && j < entries->count; j++)
      if (strcmp(key_at(entries, j)->text, name) == 0)
        return value_of(key_at(entries, j));
  }
  return NULL;
}

bool skm_srd_book_has_stat(const RuleBook *book, const char *key) {
  static const char *const bases[] = {"creature", "adventurer"};
  for (size_t i = 0; i < COUNT_OF(bases); i++) {
    const Value *base = skm_srd_book_entry(book, "fighters", bases[i]);
    if (base && skm_find_field(skm_find_field(base, "stats"), key))
      return true;
  }
  return false;
}

void skm_srd_take_book_names(Draft *draft, const RuleBook *book, const char *section, NameTable *taken) {
  for (int i = 0; i < book->file_count; i++) {
    const Value *entries = skm_find_field(&book->files[i], section);
    for (uint32_t j = 0; entries && j < entries->count; j++) {
      const char *name = key_at(entries, j)->text;
      /* A bestiary's Druid keeps its name. The class has a second one. */
      if (strcmp(name, "druid") != 0)
        skm_take_name(draft, taken, skm_srd_slice(draft, name, name + strcspn(name, "(")));
    }
  }
}

/* An action's key, by way of `like`. */
static const Value *key_of_action(const RuleBook *book, const char *name, const char *key) {
  const Value *action = skm_srd_book_entry(book, "actions", name);
  ASSERT(action);
  const Value *like = skm_find_field(action, "like");
  return skm_find_field(action, key) || !like ? skm_find_field(action, key)
                                              : key_of_action(book, like->text, key);
}

static const char *text_or_null(const Value *value) {
  return value ? value->text : NULL;
}

static BookSpell read_spell(Draft *draft, const RuleBook *book, const Value *rule) {
  BookSpell spell = {.name = rule->kind == VALUE_MAP ? skm_find_field(rule, "use")->text : rule->text};
  const Value *cost = key_of_action(book, spell.name, "cost");
  const Value *tag_list = key_of_action(book, spell.name, "tags");
  spell.legality = text_or_null(key_of_action(book, spell.name, "if"));
  spell.script = text_or_null(key_of_action(book, spell.name, "do"));
  spell.cost = cost ? key_at(cost, 0)->text : NULL;
  spell.level =
      spell.legality && starts(spell.legality, "can_") ? skm_srd_number_after(spell.legality, "(") : 0;
  spell.is_quick = cost || key_of_action(book, spell.name, "when");
  uint32_t count = 0;
  const Value *tags = tag_list ? items_of(tag_list, &count) : NULL;
  for (uint32_t i = 0; i < count; i++)
    if (skm_srd_book_entry(book, "actions", tags[i].text))
      spell.belongs_to = tags[i].text;
  spell.condition = text_or_null(skm_find_field(rule, "if"));
  const Value *aim = skm_find_field(rule, skm_find_field(rule, "prefer") ? "prefer" : "weight");
  spell.aim = aim ? skm_say(draft, "%s: %s", key_of(aim)->text, aim->text) : NULL;
  return spell;
}

RuleBook skm_srd_open_book(Draft *draft) {
  RuleBook book = {0};
  skm_error error;
  Documents documents = {.arena = &draft->arena, .error = &error};
  for (; skm_bundled_file(book.file_count); book.file_count++) {
    ASSERT(book.file_count < MOST_BOOK_FILES);
    if (!skm_read_yaml(&documents, skm_bundled_file(book.file_count), &book.files[book.file_count])) {
      skm_draft_fail_as(draft, &error);
      return book;
    }
  }
  const Value *rules = skm_find_field(skm_srd_book_entry(&book, "fighters", "spellbook"), "tactics");
  book.spells = DRAFT_NEW(draft, BookSpell, rules->count);
  for (uint32_t i = 0; book.spells && i < rules->count; i++)
    book.spells[book.spell_count++] = read_spell(draft, &book, &rules->items[i]);
  return book;
}
