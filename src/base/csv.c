#include "base/csv.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 100 };

typedef enum Split { SPLIT_DONE, SPLIT_NEEDS_MORE, SPLIT_BAD_QUOTE, SPLIT_FAILED } Split;

/* One row on its way into cells. It changes nothing in the window, so it can be tried again. */
typedef struct Splitter {
  Csv *csv;
  const char *at, *end;
  char separator;
} Splitter;

static bool is_padding(char byte, char separator) {
  return byte == ' ' || (byte == '\t' && separator != '\t');
}

static bool ends_cell(char byte, char separator) {
  return byte == separator || byte == '\n' || byte == '\r';
}

static const char *skip_padding(const Splitter *row, const char *at) {
  while (is_padding(*at, row->separator))
    at++;
  return at;
}

static void trim(CsvCell *cell) {
  while (cell->size > 0 && is_padding(cell->text[cell->size - 1], '\0'))
    cell->size--;
  for (; cell->size > 0 && is_padding(*cell->text, '\0'); cell->size--)
    cell->text++;
}

/* Takes the text from `row->at` to the first end of a cell at or after `from`. */
static void take_plain(Splitter *row, const char *from, CsvCell *cell) {
  while (!ends_cell(*from, row->separator) && from < row->end)
    from++;
  cell->text = row->at;
  cell->size = (size_t)(from - row->at);
  row->at = from;
}

/* NULL if the window does not hold it. */
static const char *closing_quote(const Splitter *row) {
  for (const char *from = row->at + 1;;) {
    const char *quote = memchr(from, '"', (size_t)(row->end - from));
    if (!quote || quote[1] != '"')
      return quote;
    from = quote + 2;
  }
}

static bool undouble_quotes(Csv *csv, CsvCell *cell) {
  /* Room for any row, so that earlier cells stay where they are. */
  if (!VEC_RESERVE(&csv->stream->allocator, csv->unquoted, csv->stream->window.count))
    return skm_fail_memory(csv->stream->error);
  char *text = csv->unquoted.items + csv->unquoted.count;
  size_t size = 0;
  for (size_t i = 0; i < cell->size; i += cell->text[i] == '"' ? 2 : 1)
    text[size++] = cell->text[i];
  csv->unquoted.count += size;
  cell->text = text;
  cell->size = size;
  return true;
}

static Split take_quoted(Splitter *row, CsvCell *cell) {
  const char *quote = closing_quote(row);
  if (!quote)
    return row->csv->stream->ended ? SPLIT_BAD_QUOTE : SPLIT_NEEDS_MORE;
  cell->text = row->at + 1;
  cell->size = (size_t)(quote - cell->text);
  const char *after = skip_padding(row, quote + 1);
  if (after == row->end || ends_cell(*after, row->separator)) {
    row->at = after;
    return !memchr(cell->text, '"', cell->size) || undouble_quotes(row->csv, cell) ? SPLIT_DONE
                                                                                   : SPLIT_FAILED;
  }
  /* `"Red" Sonja` is plain text, but a stray quote must not swallow rows. */
  if (memchr(cell->text, '\n', cell->size) || memchr(cell->text, '\r', cell->size))
    return SPLIT_BAD_QUOTE;
  take_plain(row, after, cell);
  return SPLIT_DONE;
}

/* Splits up to the end of a row, and leaves `row->at` after that. The text at `start` has the offset `base`.
 */
static Split split_cells(Splitter *row, const char *start, size_t base, size_t *bad_quote) {
  Csv *csv = row->csv;
  csv->cells.count = csv->unquoted.count = 0;
  do {
    row->at = skip_padding(row, row->at);
    CsvCell cell = {.offset = base + (size_t)(row->at - start)};
    if (*row->at == '"') {
      *bad_quote = cell.offset;
      Split split = take_quoted(row, &cell);
      if (split != SPLIT_DONE)
        return split;
    } else {
      take_plain(row, row->at, &cell);
    }
    trim(&cell);
    if (!VEC_PUSH(&csv->stream->allocator, csv->cells, cell)) {
      skm_fail_memory(csv->stream->error);
      return SPLIT_FAILED;
    }
  } while (*row->at++ == row->separator);
  return SPLIT_DONE;
}

/* Splits the row at the stream's `at`. `*stop` is where the next one starts, or the bad quote. */
static Split split_window(Csv *csv, size_t *stop) {
  TextStream *stream = csv->stream;
  const char *window = stream->window.items;
  Splitter row = {csv, window + stream->at, window + stream->window.count, csv->separator};
  Split split = split_cells(&row, window, 0, stop);
  if (split != SPLIT_DONE)
    return split;
  if (row.at > row.end) {
    *stop = stream->window.count;
    return stream->ended ? SPLIT_DONE : SPLIT_NEEDS_MORE;
  }
  *stop = (size_t)(row.at - window) + (row.at[-1] == '\r' && *row.at == '\n');
  return SPLIT_DONE;
}

/* Splits the row's one cell again, if that gives a whole row. Otherwise the row stays as it was. */
static Split unwrap_line(Csv *csv, size_t *stop) {
  CsvCell whole = csv->cells.items[0];
  if (!VEC_RESERVE(&csv->stream->allocator, csv->line, whole.size + 2)) {
    skm_fail_memory(csv->stream->error);
    return SPLIT_FAILED;
  }
  char *line = memcpy(csv->line.items, whole.text, whole.size);
  line[whole.size] = line[whole.size + 1] = '\0';
  Splitter row = {csv, line, line + whole.size, csv->separator};
  size_t bad_quote = 0;
  Split split = split_cells(&row, line, whole.offset + 1, &bad_quote);
  csv->was_unwrapped = split == SPLIT_DONE && row.at > row.end &&
                       (csv->wrapped_width == 0 || csv->cells.count == csv->wrapped_width);
  return split == SPLIT_FAILED || csv->was_unwrapped ? split : split_window(csv, stop);
}

static Split split_row(Csv *csv, size_t *stop) {
  Split split = csv->stream->started ? split_window(csv, stop) : SPLIT_NEEDS_MORE;
  while (split == SPLIT_NEEDS_MORE)
    split = skm_stream_fill(csv->stream) ? split_window(csv, stop) : SPLIT_FAILED;
  csv->was_unwrapped = false;
  if (split == SPLIT_DONE && csv->cells.count == 1 && csv->may_unwrap &&
      memchr(csv->cells.items[0].text, csv->separator, csv->cells.items[0].size))
    return unwrap_line(csv, stop);
  return split;
}

static bool is_blank(const Csv *csv) {
  for (size_t i = 0; i < csv->cells.count; i++)
    if (csv->cells.items[i].size > 0)
      return false;
  return true;
}

static bool at_end(const TextStream *stream) {
  return stream->ended && stream->at == stream->window.count;
}

bool skm_csv_next_row(Csv *csv) {
  TextStream *stream = csv->stream;
  while (!at_end(stream)) {
    size_t stop = 0;
    Split split = split_row(csv, &stop);
    if (split == SPLIT_BAD_QUOTE) {
      skm_stream_fail(stream, SKM_BAD_INPUT, stop, "this quote is not closed");
      return skm_hint(stream->error, "end the cell with a quote, and write one that is inside it twice");
    }
    if (split == SPLIT_FAILED)
      return false;
    stream->at = stop;
    if (!is_blank(csv))
      return true;
  }
  csv->cells.count = 0;
  return true;
}

bool skm_csv_cell_is(const CsvCell *cell, const char *word) {
  for (size_t i = 0; i < cell->size; i++) {
    char byte = cell->text[i];
    if (!word[i] || (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) != word[i])
      return false;
  }
  return !word[cell->size];
}

/* The separator that a row such as `sep=;` names; else 0. */
static char named_separator(const char *row) {
  row += *row == '"';
  bool is_named = skm_csv_cell_is(&(CsvCell){.text = row, .size = 4}, "sep=") && strchr("\r\n\"", row[5]) &&
                  !strchr("\r\n\" ", row[4]);
  return is_named ? row[4] : '\0';
}

typedef struct HeaderSearch {
  HeaderRater rate;
  void *context;
  char separators[8];
  char best;   /* for this row; 0 if it is no header */
  size_t size; /* of this row, by the separator that makes it longest */
} HeaderSearch;

static bool rate_row(Csv *csv, HeaderSearch *search) {
  int best_rating = 0;
  size_t best_count = 0;
  search->size = 0;
  for (const char *separator = search->separators; *separator; separator++) {
    csv->separator = *separator;
    size_t stop = 0;
    Split split = split_row(csv, &stop);
    if (split == SPLIT_FAILED)
      return false;
    if (split != SPLIT_DONE)
      continue;
    if (stop - csv->stream->at > search->size)
      search->size = stop - csv->stream->at;
    int rating = search->rate(search->context, csv->cells.items, csv->cells.count);
    if (rating > best_rating || (rating > 0 && rating == best_rating && csv->cells.count > best_count)) {
      best_rating = rating;
      best_count = csv->cells.count;
      search->best = *separator;
    }
  }
  return true;
}

bool skm_csv_find_header(Csv *csv, HeaderRater rate, void *context) {
  TextStream *stream = csv->stream;
  HeaderSearch search = {rate, context, .separators = ",;\t|"};
  csv->may_unwrap = !csv->separator;
  if (csv->separator)
    memcpy(search.separators, (char[]){csv->separator, '\0'}, 2);
  for (int titles = 0; titles <= MOST_TITLE_ROWS && !at_end(stream); titles += !is_blank(csv)) {
    if (!rate_row(csv, &search))
      return false;
    if (search.best) {
      csv->separator = search.best;
      bool ok = skm_csv_next_row(csv);
      /* Under a plain header, such a line may be a name with a separator in it. */
      csv->wrapped_width = csv->was_unwrapped ? 0 : csv->cells.count;
      return ok;
    }
    const char *row = stream->window.items + stream->at;
    if (named_separator(row))
      memcpy(search.separators, (char[]){named_separator(row), '\0'}, 2);
    if (search.size == 0 && !at_end(stream)) /* a title with a stray quote */
      search.size = strcspn(row, "\r\n");
    stream->at += search.size;
  }
  csv->cells.count = 0;
  return true;
}

void skm_csv_free(Csv *csv) {
  VEC_FREE(&csv->stream->allocator, csv->cells);
  VEC_FREE(&csv->stream->allocator, csv->unquoted);
  VEC_FREE(&csv->stream->allocator, csv->line);
}
