#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { CHARACTERS_BEFORE_CARET = 60, EXCERPT_CHARACTERS = 100 };

const char *skm_version(void) {
  return SKM_VERSION;
}

static size_t skip_characters(const char *text, size_t size, size_t at, size_t count) {
  for (; at < size && count > 0; count--)
    do
      at++;
    while (at < size && ((unsigned char)text[at] & 0xC0) == 0x80);
  return at;
}

static void append_printable(char *buffer, size_t capacity, const char *text, size_t size) {
  char raw[EXCERPT_CHARACTERS * 4 + 1];
  if (size >= sizeof raw)
    size = sizeof raw - 1;
  memcpy(raw, text, size);
  raw[size] = '\0';
  for (size_t i = 0; i < size; i++)
    if (raw[i] == '\t' || raw[i] == '\0')
      raw[i] = ' ';
  size_t used = strlen(buffer);
  skm_text_printable(raw, buffer + used, capacity - used);
}

void skm_error_quote(skm_error *error, const char *line, size_t size, uint32_t column) {
  size_t before = column > 0 ? column - 1 : 0;
  size_t hidden = before > CHARACTERS_BEFORE_CARET ? before - CHARACTERS_BEFORE_CARET / 2 : 0;
  size_t start = skip_characters(line, size, 0, hidden);
  size_t fault = skip_characters(line, size, start, before - hidden);
  size_t end = skip_characters(line, size, start, EXCERPT_CHARACTERS);
  error->excerpt[0] = '\0';
  append_printable(error->excerpt, sizeof error->excerpt, "...", hidden ? 3 : 0);
  append_printable(error->excerpt, sizeof error->excerpt, line + start, fault - start);
  error->caret = skm_text_width(error->excerpt);
  append_printable(error->excerpt, sizeof error->excerpt, line + fault, end - fault);
  append_printable(error->excerpt, sizeof error->excerpt, "...", end < size ? 3 : 0);
}

static void quote_source(skm_error *error, Place place) {
  const char *at = place.source->text;
  const char *end = at + place.source->size;
  for (uint32_t line = 1; line < place.line && at < end; at++)
    if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n')))
      line++;
  size_t size = 0;
  while (at + size < end && at[size] != '\n' && at[size] != '\r')
    size++;
  skm_error_quote(error, at, size, place.column);
}

bool skm_vfail(skm_error *error, skm_status status, Place place, const char *format, va_list arguments) {
  /* Formatted first, since the arguments may point into `error`. */
  char raw[sizeof error->message];
  int used = place.path && !place.line ? snprintf(raw, sizeof raw, "at %.200s: ", place.path) : 0;
  (void)vsnprintf(raw + used, sizeof raw - (size_t)used, format, arguments);
  *error = (skm_error){.status = status, .line = (int)place.line, .column = (int)place.column};
  skm_text_printable(raw, error->message, sizeof error->message);
  if (place.source) {
    skm_text_printable(place.source->name, error->file, sizeof error->file);
    if (place.source->text && place.line)
      quote_source(error, place);
  }
  return false;
}

bool skm_fail(skm_error *error, skm_status status, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(error, status, place, format, arguments);
  va_end(arguments);
  return false;
}

bool skm_fail_memory(skm_error *error) {
  return skm_fail(error, SKM_NO_MEMORY, NOWHERE, "out of memory");
}

bool skm_fail_cancelled(skm_error *error) {
  return skm_fail(error, SKM_CANCELLED, NOWHERE, "stopped before the end");
}

bool skm_hint(skm_error *error, const char *format, ...) {
  char raw[sizeof error->hint];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(raw, sizeof raw, format, arguments);
  va_end(arguments);
  skm_text_printable(raw, error->hint, sizeof error->hint);
  return false;
}

skm_status skm_finish(bool ok, const skm_error *failure, skm_error *error) {
  if (ok)
    return SKM_OK;
  if (error)
    *error = *failure;
  return failure->status;
}

static bool write_formatted(const skm_writer *writer, const char *format, ...) PRINTF_LIKE(2);

static bool write_formatted(const skm_writer *writer, const char *format, ...) {
  char text[sizeof(skm_error)];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return writer->write(writer->context, text, strlen(text));
}

static bool write_place(const skm_error *error, const skm_writer *writer) {
  if (!error->file[0])
    return true;
  if (!error->line)
    return write_formatted(writer, "%s: ", error->file);
  return write_formatted(writer, "%s:%d:%d: ", error->file, error->line, error->column ? error->column : 1);
}

bool skm_error_write(const skm_error *error, const skm_writer *writer) {
  const char *severity = error->status == SKM_OK ? "warning" : "error";
  return write_place(error, writer) && write_formatted(writer, "%s: %s\n", severity, error->message) &&
         (!error->excerpt[0] ||
          write_formatted(writer, "  %s\n  %*s^\n", error->excerpt, error->caret, "")) &&
         (!error->hint[0] || write_formatted(writer, "  %s\n", error->hint));
}
