#include "jobs/line_format.h"

#include "base/checksum.h"
#include "base/number.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CHECKSUM_DIGITS = 8, LONGEST_LINE = 1 << 26 };

static const char escaped[] = "\\\t\n\r";
static const char escapes[] = "\\tnr";

static skm_digits checksum(const char *bytes, size_t size) {
  uint64_t hash = EMPTY_CHECKSUM;
  for (size_t i = 0; i < size; i++)
    hash = checksum_byte(hash, (unsigned char)bytes[i]);
  skm_digits digits;
  (void)snprintf(digits.text, sizeof digits.text, "%08lx",
                 (unsigned long)((hash ^ (hash >> 32)) & 0xFFFFFFFF));
  return digits;
}

void skm_line_begin(LineWriter *lines, const char *keyword) {
  lines->line_start = lines->out.bytes.count;
  skm_put(&lines->out, keyword);
}

void skm_line_text(LineWriter *lines, const char *text) {
  skm_put(&lines->out, "\t");
  while (*text) {
    size_t plain = strcspn(text, escaped);
    skm_put_bytes(&lines->out, text, plain);
    text += plain;
    if (*text)
      skm_put_format(&lines->out, "\\%c", escapes[strchr(escaped, *text++) - escaped]);
  }
}

void skm_line_count(LineWriter *lines, uint64_t count) {
  skm_put_format(&lines->out, "\t%llu", (unsigned long long)count);
}

void skm_line_number(LineWriter *lines, double number) {
  skm_digits digits = isfinite(number) ? skm_number_text(number, 17) : (skm_digits){"-"};
  skm_line_text(lines, digits.text);
}

void skm_line_end(LineWriter *lines) {
  Output *out = &lines->out;
  lines->count++;
  if (out->status == SKM_OK)
    skm_put_format(out, "\t%s\n",
                   checksum(out->bytes.items + lines->line_start, out->bytes.count - lines->line_start).text);
}

bool skm_lines_send(LineWriter *lines, const skm_writer *writer, skm_error *error) {
  lines->out.writer = writer;
  bool ok = skm_output_flush(&lines->out, error);
  lines->out.writer = NULL;
  return ok;
}

const char *skm_field_text(LineFields *fields) {
  char *text = fields->rest;
  if (!text) {
    fields->faulty = true;
    return "";
  }
  char *from = text;
  char *to = text;
  for (; *from && *from != '\t'; from++) {
    const char *escape = *from == '\\' && from[1] ? strchr(escapes, from[1]) : NULL;
    *to++ = *(escape ? &escaped[escape - escapes] : from);
    from += escape != NULL;
  }
  fields->rest = *from ? from + 1 : NULL;
  *to = '\0';
  return text;
}

uint64_t skm_field_count(LineFields *fields, uint64_t most) {
  const char *text = skm_field_text(fields);
  uint64_t count = 0;
  bool sound = *text != '\0';
  for (; sound && *text; text++) {
    uint64_t digit = (uint64_t)(*text - '0');
    sound = digit <= 9 && digit <= most && count <= (most - digit) / 10;
    count = count * 10 + digit;
  }
  fields->faulty |= !sound;
  return sound ? count : 0;
}

double skm_field_number(LineFields *fields) {
  const char *text = skm_field_text(fields);
  double number = NAN;
  fields->faulty |= strcmp(text, "-") != 0 && !skm_number_parse(text, &number);
  return number;
}

static bool finish_line(LineReader *reader) {
  char *line = reader->pending.items;
  size_t size = reader->pending.count;
  reader->pending.count = 0;
  reader->line++;
  size -= size > 0 && line[size - 1] == '\r';
  if (size == 0)
    return true;
  line[size] = '\0';
  size_t body = size > CHECKSUM_DIGITS ? size - CHECKSUM_DIGITS - 1 : 0;
  bool sound =
      strlen(line) == size && line[body] == '\t' && strcmp(checksum(line, body).text, line + body + 1) == 0;
  if (sound)
    line[body] = '\0';
  return reader->take(reader->context, &(LineFields){line, !sound});
}

bool skm_lines_feed(void *reader, const char *bytes, size_t size) {
  LineReader *lines = reader;
  while (size > 0) {
    const char *line_end = memchr(bytes, '\n', size);
    size_t length = line_end ? (size_t)(line_end - bytes) : size;
    if (!VEC_RESERVE(&lines->allocator, lines->pending, lines->pending.count + length + 1)) {
      lines->out_of_memory = true;
      return false;
    }
    memcpy(lines->pending.items + lines->pending.count, bytes, length);
    lines->pending.count += length;
    /* Input that never ends a line is cut into lines that fail their checksums. */
    if ((line_end || lines->pending.count > LONGEST_LINE) && !finish_line(lines))
      return false;
    length += line_end != NULL;
    bytes += length;
    size -= length;
  }
  return true;
}
