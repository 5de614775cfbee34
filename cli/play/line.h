/* A line that is put together from pieces in several styles. skm_text_fit wraps it at the terminal's width.
 */
#ifndef SKIRMISH_CLI_PLAY_LINE_H
#define SKIRMISH_CLI_PLAY_LINE_H

#include "cli.h"

typedef struct StyledLine {
  Call *call;
  int column;
  int hang;   /* where a wrapped line goes on */
  int spaces; /* owed before the next word */
} StyledLine;

StyledLine line_start(Call *call, int indent, int hang);

/* Users' text may be passed as it is: it gets escaped. */
void line_put(StyledLine *line, Style style, const char *format, ...) CLI_PRINTF(3);

/* Exactly `width` columns of `text`, cut or padded. */
void line_put_cell(StyledLine *line, Style style, const char *text, int width);

/* The columns that `text` takes once it is escaped. */
int printed_width(const char *text);

/* Ends the line. False if the output has failed, now or earlier. */
bool line_end(StyledLine *line);

/* A paragraph in one call. */
bool say(Call *call, Style style, const char *format, ...) CLI_PRINTF(3);

#endif
