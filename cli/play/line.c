#include "play/line.h"

#include <skirmish/text.h>
#include <stdarg.h>
#include <string.h>

enum { MOST_BYTES = 2048, NARROWEST = 40 };

StyledLine line_start(Call *call, int indent, int hang) {
  return (StyledLine){call, 0, hang, indent};
}

static void put_piece(StyledLine *line, const char *text, size_t size) {
  char piece[MOST_BYTES];
  snprintf(piece, sizeof piece, "%.*s", (int)size, text);
  cli_print(line->call, "%*s%s", line->spaces, "", piece);
  line->column += line->spaces + skm_text_width(piece);
  line->spaces = 0;
}

static void put_text(StyledLine *line, Style style, const char *text) {
  int width = line->call->width > NARROWEST ? line->call->width : NARROWEST;
  int hang = line->hang < width - NARROWEST / 2 ? line->hang : 4;
  cli_print(line->call, "%s", style == PLAIN ? "" : cli_style(line->call, style));
  for (;;) {
    size_t spaces = strspn(text, " ");
    line->spaces += (int)spaces;
    text += spaces;
    if (!*text)
      break;
    /* A word is split only if no line could hold it. */
    size_t size = skm_text_fit(text, width - line->column - line->spaces, line->column <= hang);
    if (size > 0)
      put_piece(line, text, size);
    text += size;
    if (text[strspn(text, " ")]) {
      cli_print(line->call, "\n");
      *line = line_start(line->call, hang, line->hang);
      text += strspn(text, " ");
    }
  }
  cli_print(line->call, "%s", style == PLAIN ? "" : cli_style(line->call, PLAIN));
}

static void put_formatted(StyledLine *line, Style style, const char *format, va_list arguments) {
  char raw[MOST_BYTES];
  char text[MOST_BYTES];
  vsnprintf(raw, sizeof raw, format, arguments);
  put_text(line, style, skm_text_printable(raw, text, sizeof text));
}

void line_put(StyledLine *line, Style style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_formatted(line, style, format, arguments);
  va_end(arguments);
}

int printed_width(const char *text) {
  char printable[MOST_BYTES];
  return skm_text_width(skm_text_printable(text, printable, sizeof printable));
}

void line_put_cell(StyledLine *line, Style style, const char *text, int width) {
  char printable[MOST_BYTES];
  bool is_cut = skm_text_width(skm_text_printable(text, printable, sizeof printable)) > width;
  if (is_cut)
    printable[skm_text_fit(printable, width - 1, true)] = '\0';
  line_put(line, style, "%s%s", printable, is_cut ? "…" : "");
  line->spaces += width - skm_text_width(printable) - is_cut;
}

bool line_end(StyledLine *line) {
  return cli_print(line->call, "\n");
}

bool say(Call *call, Style style, const char *format, ...) {
  StyledLine line = line_start(call, 0, 0);
  va_list arguments;
  va_start(arguments, format);
  put_formatted(&line, style, format, arguments);
  va_end(arguments);
  return line_end(&line);
}
