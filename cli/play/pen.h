/* Lines that wrap at the terminal's width, by the columns that their characters take. */
#ifndef SKIRMISH_CLI_PLAY_PEN_H
#define SKIRMISH_CLI_PLAY_PEN_H

#include "cli.h"

typedef struct Pen {
  Call *call;
  int column;
  int hang;   /* where a wrapped line goes on */
  int spaces; /* owed before the next word */
} Pen;

Pen pen_start(Call *call, int indent, int hang);

/* Users' text may be passed as it is: it gets escaped. */
void pen_put(Pen *pen, Style style, const char *format, ...) CLI_PRINTF(3);

/* Exactly `width` columns of `text`, cut or padded. */
void pen_put_cell(Pen *pen, Style style, const char *text, int width);

/* The columns that `text` takes once it is escaped. */
int pen_measure(const char *text);

/* Ends the line. False if the output has failed, now or earlier. */
bool pen_end(Pen *pen);

/* A paragraph in one call. */
bool pen_say(Call *call, Style style, const char *format, ...) CLI_PRINTF(3);

#endif
