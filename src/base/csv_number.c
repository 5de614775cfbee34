/* Numbers as spreadsheets write them, in any country. */
#include "base/csv.h"

#include <string.h>

enum { LONGEST_NUMBER = 80 };

static const char digits[] = "0123456789";

/* The bytes of a space or an apostrophe between digits; 0 if there is none. */
static size_t gap_size(const char *text) {
  static const char *const gaps[] = {" ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
  for (size_t i = 0; i < COUNT_OF(gaps); i++)
    if (strncmp(text, gaps[i], strlen(gaps[i])) == 0)
      return strlen(gaps[i]);
  return 0;
}

static void move_digits(const char **from, char **to) {
  size_t count = strspn(*from, digits);
  memcpy(*to, *from, count);
  *from += count;
  *to += count;
}

/* Reads `text` with the given decimal mark, and the other mark, or a gap, between groups of three digits. */
static bool read_with(const char *text, char decimal_mark, double *value) {
  static const char true_minus[] = "\xE2\x88\x92";
  char plain[LONGEST_NUMBER + 1] = "";
  char *end = plain;
  if (*text == '-' || *text == '+') {
    *end++ = *text++;
  } else if (strncmp(text, true_minus, strlen(true_minus)) == 0) {
    *end++ = '-';
    text += strlen(true_minus);
  }
  size_t leading = strspn(text, digits);
  bool may_be_grouped = leading >= 1 && leading <= 3 && *text != '0';
  move_digits(&text, &end);
  while (may_be_grouped) {
    size_t gap = *text == (decimal_mark == '.' ? ',' : '.') ? 1 : gap_size(text);
    if (gap == 0 || strspn(text + gap, digits) != 3)
      break;
    text += gap;
    move_digits(&text, &end);
  }
  if (*text == decimal_mark) {
    *end++ = '.';
    text++;
    move_digits(&text, &end);
  }
  if (text[gap_size(text)] == '%')
    text += gap_size(text);
  memcpy(end, text, strlen(text) + 1);
  return !strchr(text, '.') && skm_number_parse(plain, value);
}

CellReading skm_csv_read_number(const CsvCell *cell, char separator, double *value) {
  if (cell->size == 0 || cell->size > LONGEST_NUMBER || memchr(cell->text, '\0', cell->size))
    return CELL_TEXT;
  char text[LONGEST_NUMBER + 1] = "";
  memcpy(text, cell->text, cell->size);
  double by_point = 0;
  double by_comma = 0;
  bool has_point = read_with(text, '.', &by_point);
  bool has_comma = read_with(text, ',', &by_comma);
  if (has_point && has_comma && by_point != by_comma) {
    has_point = separator == ',';
    has_comma = separator == ';' && strchr(text, ',');
    if (!has_point && !has_comma)
      return CELL_AMBIGUOUS;
  }
  *value = has_point ? by_point : by_comma;
  return has_point || has_comma ? CELL_NUMBER : CELL_TEXT;
}
