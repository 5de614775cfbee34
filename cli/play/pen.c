#include "play/pen.h"

#include <stdarg.h>
#include <string.h>

enum { MOST_BYTES = 2048, NARROWEST = 40 };

Pen pen_start(Call *call, int indent, int hang) {
  return (Pen){call, 0, hang, indent};
}

/* How many bytes at the start of `text`, and at most `size`, fit in `room` columns; they take `*width`. */
static size_t fitting(const char *text, size_t size, int room, int *width) {
  size_t used = 0;
  for (*width = 0; used < size;) {
    char character[5] = {text[used]};
    size_t length = 1;
    for (; length < 4 && used + length < size && ((unsigned char)text[used + length] & 0xC0) == 0x80;
         length++)
      character[length] = text[used + length];
    if (*width + skm_text_width(character) > room)
      break;
    *width += skm_text_width(character);
    used += length;
  }
  return used;
}

static void put_word(Pen *pen, const char *word, size_t size) {
  int line_width = pen->call->width > NARROWEST ? pen->call->width : NARROWEST;
  int hang = pen->hang < line_width - NARROWEST / 2 ? pen->hang : 4;
  while (size > 0) {
    int width = 0;
    size_t fits = fitting(word, size, line_width - pen->column - pen->spaces, &width);
    /* A word is split only if no line could hold it. */
    if (fits == size || (fits > 0 && pen->column <= hang)) {
      cli_print(pen->call, "%*s%.*s", pen->spaces, "", (int)fits, word);
      pen->column += pen->spaces + width;
      pen->spaces = 0;
      word += fits;
      size -= fits;
    }
    if (size > 0) {
      cli_print(pen->call, "\n");
      *pen = pen_start(pen->call, hang, pen->hang);
    }
  }
}

static void put_text(Pen *pen, Style style, const char *text) {
  cli_print(pen->call, "%s", style == PLAIN ? "" : cli_style(pen->call, style));
  while (*text) {
    size_t spaces = strspn(text, " ");
    size_t size = strcspn(text + spaces, " ");
    pen->spaces += (int)spaces;
    put_word(pen, text + spaces, size);
    text += spaces + size;
  }
  cli_print(pen->call, "%s", style == PLAIN ? "" : cli_style(pen->call, PLAIN));
}

static void put_formatted(Pen *pen, Style style, const char *format, va_list arguments) {
  char raw[MOST_BYTES];
  char text[MOST_BYTES];
  vsnprintf(raw, sizeof raw, format, arguments);
  put_text(pen, style, skm_text_printable(raw, text, sizeof text));
}

void pen_put(Pen *pen, Style style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_formatted(pen, style, format, arguments);
  va_end(arguments);
}

int pen_measure(const char *text) {
  char printable[MOST_BYTES];
  return skm_text_width(skm_text_printable(text, printable, sizeof printable));
}

void pen_put_cell(Pen *pen, Style style, const char *text, int width) {
  char printable[MOST_BYTES];
  bool is_cut = skm_text_width(skm_text_printable(text, printable, sizeof printable)) > width;
  int used = 0;
  size_t size = fitting(printable, strlen(printable), width - is_cut, &used);
  pen_put(pen, style, "%.*s%s", (int)size, printable, is_cut ? "…" : "");
  pen->spaces += width - used - is_cut;
}

bool pen_end(Pen *pen) {
  return cli_print(pen->call, "\n");
}

bool pen_say(Call *call, Style style, const char *format, ...) {
  Pen pen = pen_start(call, 0, 0);
  va_list arguments;
  va_start(arguments, format);
  put_formatted(&pen, style, format, arguments);
  va_end(arguments);
  return pen_end(&pen);
}
