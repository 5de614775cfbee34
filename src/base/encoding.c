#include "base/encoding.h"

#include "base/unicode.h"
#include <limits.h>
#include <string.h>

static const char never_utf8 = '\xFF';

static bool starts_with(const Source *file, const char *start) {
  return file->size >= strlen(start) && memcmp(file->text, start, strlen(start)) == 0;
}

bool skm_is_zip(const Source *file) {
  return starts_with(file, "PK\3\4");
}

bool skm_is_old_workbook(const Source *file) {
  return starts_with(file, "\xD0\xCF\x11\xE0");
}

bool skm_encoding_detect(const Source *file, Encoding *encoding, size_t *bom_size, skm_error *error) {
  *encoding = UTF8;
  *bom_size = 0;
  if (skm_is_zip(file) || skm_is_old_workbook(file)) {
    skm_fail(error, SKM_BAD_INPUT, (Place){.source = file}, "this is a workbook or an archive, not text");
    return skm_hint(error, "a spreadsheet can be read once it is saved as CSV");
  }
  if (starts_with(file, "\xEF\xBB\xBF")) {
    *bom_size = 3;
  } else if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF")) {
    *encoding = file->text[0] == '\xFF' ? UTF16_LITTLE : UTF16_BIG;
    *bom_size = 2;
  } else if (file->size >= 2 && !file->text[0] != !file->text[1]) {
    /* No other text has a zero byte beside its first letter. */
    *encoding = file->text[0] ? UTF16_LITTLE : UTF16_BIG;
  }
  return true;
}

static int32_t unit_at(const char *bytes, Encoding encoding) {
  int high = encoding == UTF16_BIG ? 0 : 1;
  return (unsigned char)bytes[high] << 8 | (unsigned char)bytes[1 - high];
}

size_t skm_utf16_convert(const char *bytes, size_t size, Encoding encoding, char *text, size_t *text_size) {
  size_t at = 0;
  *text_size = 0;
  for (; at + 2 <= size; at += 2) {
    int32_t character = unit_at(bytes + at, encoding);
    if ((character & 0xFC00) == 0xD800) {
      if (at + 4 > size)
        break;
      int32_t second = unit_at(bytes + at + 2, encoding);
      if ((second & 0xFC00) == 0xDC00) {
        character = 0x10000 + ((character & 0x3FF) << 10) + (second & 0x3FF);
        at += 2;
      }
    }
    if (character >= 0xD800 && character < 0xE000)
      text[(*text_size)++] = never_utf8;
    else
      *text_size += skm_utf8_encode(character, text + *text_size);
  }
  return at;
}

static size_t count_line_ends(const char *text, size_t size, bool after_return) {
  enum { BLOCK = 128 }; /* so that the count fits a byte, and the compiler can use vectors of them */
  size_t count = text[0] == '\r' || (text[0] == '\n' && !after_return);
  for (size_t start = 1; start < size; start += BLOCK) {
    size_t end = size - start < BLOCK ? size : start + BLOCK;
    unsigned char in_block = 0;
    for (size_t i = start; i < end; i++)
      in_block =
          (unsigned char)(in_block + ((text[i] == '\r') | ((text[i] == '\n') & (text[i - 1] != '\r'))));
    count += in_block;
  }
  return count;
}

void skm_cursor_advance(TextCursor *cursor, const char *text, size_t size) {
  if (size == 0)
    return;
  cursor->lines += count_line_ends(text, size, cursor->after_return);
  cursor->after_return = text[size - 1] == '\r';
  uint64_t characters = 0;
  for (; size > 0 && text[size - 1] != '\n' && text[size - 1] != '\r'; size--)
    characters += ((unsigned char)text[size - 1] & 0xC0) != 0x80;
  cursor->characters = size > 0 ? characters : cursor->characters + characters;
}

static uint32_t from_one(uint64_t count) {
  return count < INT_MAX ? (uint32_t)count + 1 : INT_MAX;
}

Place skm_cursor_place(const TextCursor *cursor, const Source *source) {
  return (Place){.source = source, .line = from_one(cursor->lines), .column = from_one(cursor->characters)};
}

/* How many of the first bytes are text. */
static size_t sound_size(const char *text, size_t size) {
  size_t at = 0;
  for (size_t length = 1; at < size && text[at] && length > 0; at += length) {
    int32_t character = 0;
    length = (unsigned char)text[at] < 0x80 ? 1 : skm_utf8_decode(text + at, size - at, &character);
  }
  return at;
}

static bool check_text(const Source *source, Encoding encoding, skm_error *error) {
  size_t at = sound_size(source->text, source->size);
  if (at == source->size)
    return true;
  TextCursor cursor = {0};
  skm_cursor_advance(&cursor, source->text, at);
  Place place = skm_cursor_place(&cursor, source);
  if (!source->text[at])
    skm_fail(error, SKM_BAD_INPUT, place, "a zero byte is not text");
  else if (encoding == UTF8)
    skm_fail(error, SKM_BAD_INPUT, place, "byte 0x%02X is not UTF-8", (unsigned char)source->text[at]);
  else
    skm_fail(error, SKM_BAD_INPUT, place, "this UTF-16 text has half a character");
  return skm_hint(error, "save the file as UTF-8");
}

bool skm_text_decode(Arena *arena, const char *name, const char *bytes, size_t size, Source *source,
                     skm_error *error) {
  *source = (Source){name, size ? bytes : "", size};
  Encoding encoding = UTF8;
  size_t bom_size = 0;
  if (!skm_encoding_detect(source, &encoding, &bom_size, error))
    return false;
  bytes = source->text + bom_size;
  size -= bom_size;
  char *text = encoding == UTF8 ? skm_arena_text(arena, bytes, size) : ARENA_NEW(arena, char, 2 * size + 1);
  if (!text)
    return skm_fail_memory(error);
  *source = (Source){name, text, size};
  if (encoding != UTF8 && skm_utf16_convert(bytes, size, encoding, text, &source->size) < size)
    text[source->size++] = never_utf8;
  return check_text(source, encoding, error);
}

/* 0 for a byte that stands for no character. */
static int32_t windows_1252_character(char byte) {
  static const uint16_t from_0x80[32] = {0x20AC, 0,      0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                         0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0,      0x017D, 0,
                                         0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                         0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0,      0x017E, 0x0178};
  unsigned char code = (unsigned char)byte;
  return code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code;
}

/* A file that starts out as UTF-8 is damaged UTF-8, and converting it would garble the sound part. */
static bool is_windows_1252(const char *bytes, size_t size) {
  size_t plain = 0;
  while (plain < size && (unsigned char)bytes[plain] < 0x80)
    plain++;
  if (plain == size || sound_size(bytes, size) != plain)
    return false;
  for (size_t at = plain; at < size; at++)
    if (!windows_1252_character(bytes[at]))
      return false;
  return true;
}

bool skm_sheet_decode(Arena *arena, const char *name, const char *bytes, size_t size, Source *source,
                      skm_error *error) {
  enum { MOST_BYTES_EACH = 3 };
  *source = (Source){name, size ? bytes : "", size};
  Encoding encoding = UTF8;
  size_t bom_size = 0;
  if (!skm_encoding_detect(source, &encoding, &bom_size, error))
    return false;
  if (encoding != UTF8 || !is_windows_1252(bytes, size))
    return skm_text_decode(arena, name, bytes, size, source, error);
  char *text = ARENA_NEW(arena, char, size *MOST_BYTES_EACH + 1);
  if (!text)
    return skm_fail_memory(error);
  *source = (Source){name, text, 0};
  for (size_t at = 0; at < size; at++)
    source->size += skm_utf8_encode(windows_1252_character(bytes[at]), text + source->size);
  return true;
}
