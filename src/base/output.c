#include "base/output.h"

#include "base/unicode.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FLUSH_SIZE = 1 << 16 };

static void send_pending(Output *output) {
  if (!output->writer || output->status != SKM_OK || output->bytes.count == 0)
    return;
  if (!output->writer->write(output->writer->context, output->bytes.items, output->bytes.count))
    output->status = SKM_IO_ERROR;
  output->bytes.count = 0;
}

/* Room for `size` more bytes and a zero; NULL after a failure. */
static char *make_room(Output *output, size_t size) {
  if (output->bytes.count >= FLUSH_SIZE)
    send_pending(output);
  if (output->status == SKM_OK &&
      !VEC_RESERVE(&output->allocator, output->bytes, output->bytes.count + size + 1))
    output->status = SKM_NO_MEMORY;
  return output->status == SKM_OK ? output->bytes.items + output->bytes.count : NULL;
}

void skm_put_bytes(Output *output, const char *bytes, size_t size) {
  char *room = make_room(output, size);
  if (!room)
    return;
  if (size > 0)
    memcpy(room, bytes, size);
  room[size] = '\0';
  output->bytes.count += size;
}

void skm_put(Output *output, const char *text) {
  skm_put_bytes(output, text, strlen(text));
}

void skm_put_format(Output *output, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *room = size > 0 ? make_room(output, (size_t)size) : NULL;
  if (!room)
    return;
  va_start(arguments, format);
  (void)vsnprintf(room, (size_t)size + 1, format, arguments);
  va_end(arguments);
  output->bytes.count += (size_t)size;
}

void skm_put_repeated(Output *output, const char *text, int times) {
  for (int i = 0; i < times; i++)
    skm_put(output, text);
}

void skm_put_printable(Output *output, const char *text) {
  size_t most = strlen(text) * 4;
  char *room = make_room(output, most);
  if (room)
    output->bytes.count += strlen(skm_text_printable(text, room, most + 1));
}

/* What JSON or YAML would refuse, or read as a line end, inside quotes. */
static bool needs_code(int32_t character) {
  return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
         character == 0x2029 || character == 0xFEFF || character == 0xFFFE || character == 0xFFFF;
}

void skm_put_json_string(Output *output, const char *text) {
  skm_put(output, "\"");
  for (size_t left = strlen(text); left > 0;) {
    int32_t character = 0;
    size_t length = skm_utf8_decode(text, left, &character);
    if (!length)
      skm_put(output, "\\uFFFD");
    else if (character == '"' || character == '\\')
      skm_put_format(output, "\\%c", *text);
    else if (character == '\n')
      skm_put(output, "\\n");
    else if (needs_code(character))
      skm_put_format(output, "\\u%04X", (unsigned)character);
    else
      skm_put_bytes(output, text, length);
    text += length ? length : 1;
    left -= length ? length : 1;
  }
  skm_put(output, "\"");
}

/* Writes `text` printably, with each byte found in `special` replaced by its entry in `replacements`. */
static void put_replacing(Output *output, const char *text, const char *special,
                          const char *const *replacements) {
  Output printable = {.allocator = output->allocator};
  skm_put_printable(&printable, text);
  if (printable.status != SKM_OK)
    output->status = printable.status;
  for (size_t i = 0; i < printable.bytes.count; i++) {
    const char *found = strchr(special, printable.bytes.items[i]);
    if (found)
      skm_put(output, replacements[found - special]);
    else
      skm_put_bytes(output, &printable.bytes.items[i], 1);
  }
  skm_output_free(&printable);
}

void skm_put_csv_cell(Output *output, const char *text) {
  char first = text[strspn(text, " ")];
  bool looks_like_formula = first && strchr("=+-@", first);
  const char *quote = looks_like_formula || strpbrk(text, ",;\"") ? "\"" : "";
  skm_put(output, quote);
  skm_put(output, looks_like_formula ? "'" : "");
  put_replacing(output, text, "\"", (const char *const[]){"\"\""});
  skm_put(output, quote);
}

void skm_put_html(Output *output, const char *text) {
  put_replacing(output, text, "&<>\"'", (const char *const[]){"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"});
}

void skm_put_json_number(Output *output, double value) {
  skm_digits digits = isfinite(value) ? skm_number_text(value, 15) : (skm_digits){"null"};
  skm_put(output, digits.text);
}

bool skm_output_flush(Output *output, skm_error *error) {
  send_pending(output);
  if (output->status == SKM_NO_MEMORY)
    return skm_fail_memory(error);
  return output->status == SKM_OK ||
         skm_fail(error, SKM_IO_ERROR, NOWHERE, "the output could not be written");
}

bool skm_output_close(Output *output, skm_error *error) {
  bool ok = skm_output_flush(output, error);
  skm_output_free(output);
  return ok;
}

void skm_output_free(Output *output) {
  VEC_FREE(&output->allocator, output->bytes);
}

static bool append(void *context, const char *bytes, size_t size) {
  Output *output = context;
  skm_put_bytes(output, bytes, size);
  return output->status == SKM_OK;
}

skm_writer skm_output_writer(Output *output) {
  return (skm_writer){append, output};
}
