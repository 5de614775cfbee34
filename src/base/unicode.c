#include "base/unicode.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { FOLDING = UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE };
enum { SHORT_NAME = 1024 };

size_t skm_utf8_decode(const char *text, size_t size, int32_t *character) {
  utf8proc_ssize_t length =
      utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)(size < 4 ? size : 4), character);
  return length > 0 ? (size_t)length : 0;
}

size_t skm_utf8_encode(int32_t character, char *bytes) {
  return (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)bytes);
}

bool skm_is_name_character(int32_t character) {
  utf8proc_category_t category = utf8proc_category(character);
  return character == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) ||
         category == UTF8PROC_CATEGORY_SO;
}

static bool is_ascii(const char *text, size_t size) {
  for (size_t i = 0; i < size; i++)
    if ((unsigned char)text[i] >= 0x80)
      return false;
  return true;
}

static char fold_byte(char byte) {
  if (byte == ' ' || byte == '-')
    return '_';
  return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static char *fold_bytes(char *text) {
  for (char *at = text; at && *at; at++)
    *at = fold_byte(*at);
  return text;
}

/* The characters needed; negative if `text` is not UTF-8. They are stored only if they fit. */
static utf8proc_ssize_t decompose(const char *text, size_t size, int options, int32_t *characters,
                                  size_t room) {
  return utf8proc_decompose((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, characters,
                            (utf8proc_ssize_t)room, (utf8proc_option_t)options);
}

/* Turns the characters into the key, in place. There must be room for one more. */
static char *recompose(int32_t *characters, utf8proc_ssize_t count, int options) {
  if (utf8proc_reencode(characters, count, (utf8proc_option_t)options) < 0)
    characters[0] = 0;
  return fold_bytes((char *)characters);
}

static const char *make_key(Arena *arena, const char *text, size_t size, int options) {
  utf8proc_ssize_t count = is_ascii(text, size) ? -1 : decompose(text, size, options, NULL, 0);
  if (count < 0)
    return fold_bytes(skm_arena_text(arena, text, size));
  int32_t *characters = ARENA_NEW(arena, int32_t, (size_t)count + 1);
  if (!characters)
    return NULL;
  return recompose(characters, decompose(text, size, options, characters, (size_t)count), options);
}

const char *skm_name_key(Arena *arena, const char *text, size_t size) {
  return make_key(arena, text, size, FOLDING);
}

const char *skm_name_key_unaccented(Arena *arena, const char *text, size_t size) {
  return make_key(arena, text, size, FOLDING | UTF8PROC_STRIPMARK);
}

bool skm_name_has_key(const char *text, const char *key) {
  size_t size = strlen(text);
  if (!is_ascii(text, size)) {
    int32_t characters[SHORT_NAME + 1];
    utf8proc_ssize_t count = decompose(text, size, FOLDING, characters, SHORT_NAME);
    if (count >= 0 && count <= SHORT_NAME)
      return strcmp(recompose(characters, count, FOLDING), key) == 0;
  }
  for (; *text && fold_byte(*text) == *key; text++)
    key++;
  return !*text && !*key;
}

int skm_text_width(const char *text) {
  int width = 0;
  for (size_t left = strlen(text); left > 0;) {
    int32_t character = 0;
    size_t length = skm_utf8_decode(text, left, &character);
    width += length ? utf8proc_charwidth(character) : 1;
    text += length ? length : 1;
    left -= length ? length : 1;
  }
  return width;
}

/* Controls, line separators, and the marks that reorder the text around them. */
static bool commands_terminal(int32_t character) {
  return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
         (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

const char *skm_text_printable(const char *text, char *buffer, size_t capacity) {
  size_t used = 0;
  for (size_t left = strlen(text); left > 0;) {
    int32_t character = 0;
    size_t length = skm_utf8_decode(text, left, &character);
    char escape[16];
    const char *piece = text;
    size_t size = length;
    if (!length || commands_terminal(character)) {
      unsigned code = length ? (unsigned)character : (unsigned char)*text;
      size = (size_t)snprintf(escape, sizeof escape, length > 1 ? "\\u%04X" : "\\x%02X", code);
      piece = escape;
    }
    if (used + size >= capacity)
      break;
    memcpy(buffer + used, piece, size);
    used += size;
    text += length ? length : 1;
    left -= length ? length : 1;
  }
  buffer[used] = '\0';
  return buffer;
}
