#include "base/lines.h"

#include "base/number.h"
#include "base/unicode.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static void skip_spaces(Lines *lines) {
  while (lines->at < lines->end && (*lines->at == ' ' || *lines->at == '\t'))
    lines->at++;
  lines->word = lines->at;
}

static void take_line(Lines *lines) {
  const char *last = lines->source.text + lines->source.size;
  do {
    lines->number++;
    lines->start = lines->at = lines->end = lines->rest;
    while (lines->end < last && *lines->end != '\n' && *lines->end != '\r')
      lines->end++;
    lines->rest = lines->end;
    if (lines->rest < last && *lines->rest == '\r')
      lines->rest++;
    if (lines->rest < last && *lines->rest == '\n')
      lines->rest++;
    skip_spaces(lines);
  } while (lines->start < last && (lines->at == lines->end || *lines->at == '#'));
}

Lines skm_lines_open(Source source, Arena *arena, skm_error *error) {
  if (source.size == 0)
    source.text = "";
  if (source.size >= 3 && memcmp(source.text, "\xEF\xBB\xBF", 3) == 0) {
    source.text += 3;
    source.size -= 3;
  }
  Lines lines = {.source = source, .arena = arena, .error = error, .rest = source.text};
  take_line(&lines);
  return lines;
}

bool skm_lines_next(Lines *lines) {
  skip_spaces(lines);
  if (lines->at < lines->end)
    return skm_lines_expected(lines, "the end of the line");
  take_line(lines);
  return true;
}

bool skm_lines_finished(const Lines *lines) {
  return lines->start == lines->end;
}

Place skm_lines_place(const Lines *lines) {
  Place place = {.source = &lines->source, .line = lines->number, .column = 1};
  for (const char *at = lines->start; at < lines->word; at++)
    place.column += ((unsigned char)*at & 0xC0) != 0x80;
  return place;
}

bool skm_lines_expected(Lines *lines, const char *what) {
  return skm_fail(lines->error, SKM_BAD_INPUT, skm_lines_place(lines), "%sexpected %s",
                  lines->end == lines->source.text + lines->source.size ? "it is cut short: " : "", what);
}

/* The length of the next word, which is not taken. */
static size_t peek(Lines *lines) {
  skip_spaces(lines);
  const char *end = lines->at;
  while (end < lines->end && *end != ' ' && *end != '\t')
    end++;
  return (size_t)(end - lines->at);
}

bool skm_lines_accept(Lines *lines, const char *word) {
  size_t size = peek(lines);
  if (size != strlen(word) || memcmp(lines->at, word, size) != 0)
    return false;
  lines->at += size;
  return true;
}

bool skm_lines_expect(Lines *lines, const char *word) {
  if (skm_lines_accept(lines, word))
    return true;
  char quoted[40];
  (void)snprintf(quoted, sizeof quoted, "`%s`", word);
  return skm_lines_expected(lines, quoted);
}

int skm_lines_accept_any(Lines *lines, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (skm_lines_accept(lines, words[i]))
      return (int)i;
  return SKM_NONE;
}

bool skm_lines_heading(Lines *lines, const char *kind, unsigned latest, unsigned *version) {
  uint64_t number = 0;
  if (!skm_lines_accept(lines, "skirmish") || !skm_lines_accept(lines, kind))
    return skm_fail(lines->error, SKM_BAD_INPUT, skm_lines_place(lines),
                    "this is not a %s: one starts with `skirmish %s`", kind, kind);
  if (!skm_lines_whole(lines, UINT32_MAX, &number))
    return false;
  *version = (unsigned)number;
  if (number >= 1 && number <= latest)
    return skm_lines_next(lines);
  skm_fail(lines->error, SKM_BAD_INPUT, skm_lines_place(lines),
           "this %s is in format %u, and Skirmish " SKM_VERSION " reads formats 1 to %u", kind, *version,
           latest);
  return skm_hint(lines->error, "Use the version of Skirmish that wrote it, or a later one.");
}

static bool read_digits(const char *text, size_t size, unsigned base, uint64_t *value) {
  static const char digits[] = "0123456789abcdef";
  *value = 0;
  for (size_t i = 0; i < size; i++) {
    const char *found = memchr(digits, text[i] >= 'A' ? text[i] | 0x20 : text[i], base);
    if (!found || *value > (UINT64_MAX - (uint64_t)(found - digits)) / base)
      return false;
    *value = *value * base + (uint64_t)(found - digits);
  }
  return size > 0;
}

bool skm_lines_at_string(Lines *lines) {
  return peek(lines) > 0 && *lines->at == '"';
}

/* Decodes what follows a backslash at `*from`, before `end`, and moves both pointers on. */
static bool unescape(const char **from, const char *end, char **to) {
  char letter = *(*from)++;
  uint64_t code = letter == 'n' ? '\n' : (uint64_t)letter;
  if (letter == 'u') {
    if (end - *from < 4 || !read_digits(*from, 4, 16, &code) || code == 0 || (code >> 11) == (0xD800 >> 11))
      return false;
    *from += 4;
  } else if (letter != 'n' && letter != '"' && letter != '\\') {
    return false;
  }
  *to += skm_utf8_encode((int32_t)code, *to);
  return true;
}

bool skm_lines_string(Lines *lines, const char **text) {
  if (!skm_lines_at_string(lines))
    return skm_lines_expected(lines, "text in quotes");
  const char *from = lines->at + 1;
  const char *end = from;
  while (end < lines->end && *end != '"' && *end != '\0')
    end += *end == '\\' && end + 1 < lines->end ? 2 : 1;
  if (end == lines->end || *end != '"')
    return skm_lines_expected(lines, "a closing quote");
  char *to = skm_arena_allocate(lines->arena, (size_t)(end - from) + 1, 1);
  if (!to)
    return skm_fail_memory(lines->error);
  *text = to;
  while (from < end) {
    char byte = *from++;
    if (byte != '\\')
      *to++ = byte;
    else if (!unescape(&from, end, &to))
      return skm_lines_expected(lines, "only the escapes \\\", \\\\, \\n and \\uXXXX");
  }
  lines->at = end + 1;
  return true;
}

bool skm_lines_whole(Lines *lines, uint64_t most, uint64_t *value) {
  size_t size = peek(lines);
  if (!read_digits(lines->at, size, 10, value) || *value > most) {
    char what[80];
    (void)snprintf(what, sizeof what, "a whole number from 0 to %s", skm_count_text(most).text);
    return skm_lines_expected(lines, what);
  }
  lines->at += size;
  return true;
}

bool skm_lines_hex(Lines *lines, uint64_t *value) {
  size_t size = peek(lines);
  if (!read_digits(lines->at, size, 16, value))
    return skm_lines_expected(lines, "hexadecimal digits");
  lines->at += size;
  return true;
}

bool skm_lines_number(Lines *lines, double *value) {
  size_t size = peek(lines);
  size_t sign = size > 0 && *lines->at == '-';
  if (size == sign || skm_number_scan(lines->at + sign, size - sign, value) != size - sign ||
      !isfinite(*value))
    return skm_lines_expected(lines, "a number");
  *value = sign ? -*value : *value;
  lines->at += size;
  return true;
}
