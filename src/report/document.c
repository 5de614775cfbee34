#include "report/document.h"

#include <math.h>
#include <skirmish/text.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_COLUMNS = 80, FEWEST_COLUMNS = 40, MOST_COLUMNS = 200, WIDEST_PARAGRAPH = 100 };

Document skm_document_open(const skm_allocator *allocator, const skm_style *style, const skm_writer *writer) {
  Document document = {.out = {.allocator = *allocator, .writer = writer},
                       .arena = {.allocator = *allocator}};
  skm_options_read(&document.style, sizeof document.style, style);
  if (document.style.layout != SKM_LAYOUT_JSON && document.style.layout != SKM_LAYOUT_CSV)
    document.style.layout = SKM_LAYOUT_TEXT;
  int columns = document.style.columns > 0 ? document.style.columns : USUAL_COLUMNS;
  columns = columns < FEWEST_COLUMNS ? FEWEST_COLUMNS : columns;
  document.style.columns = columns > MOST_COLUMNS ? MOST_COLUMNS : columns;
  return document;
}

bool skm_document_close(Document *document, bool ok, skm_error *error) {
  ok = ok && skm_output_flush(&document->out, error);
  skm_output_free(&document->out);
  skm_arena_free(&document->arena);
  return ok;
}

skm_status skm_document_finish(Document *document, skm_error *error) {
  skm_error failure;
  return skm_finish(skm_document_close(document, true, &failure), &failure, error);
}

const char *skm_phrase(Document *document, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *text = size < 0 ? NULL : ARENA_NEW(&document->arena, char, (size_t)size + 1);
  if (!text) {
    document->out.status = SKM_NO_MEMORY;
    return "";
  }
  va_start(arguments, format);
  (void)vsnprintf(text, (size_t)size + 1, format, arguments);
  va_end(arguments);
  return text;
}

const char *skm_counted(Document *document, uint64_t count, const char *noun) {
  return skm_phrase(document, "%s %s%s", skm_count_text(count).text, noun, count == 1 ? "" : "s");
}

void skm_put_tinted(Document *document, Tint tint, const char *text) {
  /* Blue against yellow stays apart for the colour-blind, where green against red would not. */
  static const char *const codes[] = {
      [TINT_BOLD] = "1", [TINT_FAINT] = "2", [TINT_WIN] = "94", [TINT_LOSS] = "33", [TINT_NOTICE] = "1;35"};
  bool tinted = document->style.colour && tint != TINT_PLAIN && *text;
  if (tinted)
    skm_put_format(&document->out, "\033[%sm", codes[tint]);
  skm_put_printable(&document->out, text);
  if (tinted)
    skm_put(&document->out, "\033[0m");
}

void skm_put_line(Document *document, Tint tint, const char *text) {
  skm_put_tinted(document, tint, text);
  skm_put(&document->out, "\n");
}

void skm_put_title(Document *document, const char *title) {
  skm_put_line(document, TINT_BOLD, title);
  skm_put(&document->out, "\n");
}

void skm_put_paragraph(Document *document, const char *text) {
  skm_put_item(document, "", text);
}

void skm_put_item(Document *document, const char *bullet, const char *text) {
  int indent = skm_text_width(bullet);
  int width = document->style.columns < WIDEST_PARAGRAPH ? document->style.columns : WIDEST_PARAGRAPH;
  /* Escaped first, so that its width is that of what the terminal will show. */
  size_t capacity = strlen(text) * 4 + 1;
  char *shown = ARENA_NEW(&document->arena, char, capacity);
  if (!shown) {
    document->out.status = SKM_NO_MEMORY;
    return;
  }
  text = skm_text_printable(text, shown, capacity);
  skm_put(&document->out, bullet);
  do {
    size_t size = skm_text_fit(text, width - indent, true);
    skm_put_bytes(&document->out, text, size);
    skm_put(&document->out, "\n");
    text += size + strspn(text + size, " ");
    skm_put_repeated(&document->out, " ", *text ? indent : 0);
  } while (*text);
}

const char *skm_bar(Document *document, double share, int width) {
  static const char *const blocks[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  enum { BLOCK_BYTES = 3 };
  if (!(share > 0))
    return "";
  int eighths = (int)fmax(1, fmin(share, 1) * width * 8 + 0.5);
  char *bar = ARENA_NEW(&document->arena, char, (size_t)(eighths / 8 + 1) * BLOCK_BYTES + 1);
  if (!bar) {
    document->out.status = SKM_NO_MEMORY;
    return "";
  }
  for (char *end = bar; eighths > 0; eighths -= 8, end += BLOCK_BYTES)
    memcpy(end, blocks[eighths < 8 ? eighths : 8], BLOCK_BYTES);
  return bar;
}

static void start_member(Document *document, const char *key) {
  if (document->needs_comma)
    skm_put(&document->out, ", ");
  document->needs_comma = true;
  if (key) {
    skm_put_json_string(&document->out, key);
    skm_put(&document->out, ": ");
  }
}

void skm_json_break(Document *document) {
  skm_put(&document->out, document->needs_comma ? ",\n " : "\n ");
  document->needs_comma = false;
}

void skm_json_open(Document *document, const char *key, char bracket) {
  start_member(document, key);
  skm_put_bytes(&document->out, &bracket, 1);
  document->needs_comma = false;
}

void skm_json_close(Document *document, char bracket) {
  skm_put_bytes(&document->out, &bracket, 1);
  document->needs_comma = true;
}

void skm_json_number(Document *document, const char *key, double value) {
  start_member(document, key);
  skm_put_json_number(&document->out, value);
}

void skm_json_count(Document *document, const char *key, uint64_t count) {
  start_member(document, key);
  skm_put_format(&document->out, "%llu", (unsigned long long)count);
}

void skm_json_string(Document *document, const char *key, const char *text) {
  start_member(document, key);
  if (text)
    skm_put_json_string(&document->out, text);
  else
    skm_put(&document->out, "null");
}

void skm_json_bool(Document *document, const char *key, bool value) {
  start_member(document, key);
  skm_put(&document->out, value ? "true" : "false");
}

void skm_json_interval(Document *document, const char *key, double low, double high) {
  skm_json_open(document, key, '[');
  skm_json_number(document, NULL, low);
  skm_json_number(document, NULL, high);
  skm_json_close(document, ']');
}

void skm_csv_number(Document *document, double value) {
  skm_put(&document->out, ",");
  if (isfinite(value))
    skm_put_json_number(&document->out, value);
}
