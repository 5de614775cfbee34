#include "report/table.h"

#include <string.h>

void skm_table_tinted(Table *table, Tint tint, const char *text) {
  Document *document = table->document;
  /* Escaped now, so that its width is that of what the terminal will show. */
  size_t capacity = strlen(text) * 4 + 1;
  char *shown = ARENA_NEW(&document->arena, char, capacity);
  if (!shown || !VEC_PUSH(&document->out.allocator, table->cells,
                          (TableCell){skm_text_printable(text, shown, capacity), tint}))
    document->out.status = SKM_NO_MEMORY;
}

void skm_table_cell(Table *table, const char *text) {
  skm_table_tinted(table, TINT_PLAIN, text);
}

Table skm_table_of_numbers(Document *document, size_t columns) {
  char *alignment = ARENA_NEW(&document->arena, char, columns + 1);
  if (alignment)
    memset(alignment, 'r', columns);
  else
    document->out.status = SKM_NO_MEMORY;
  return (Table){.document = document, .alignment = alignment ? alignment : "r", .has_heading = true};
}

void skm_table_heading(Table *table, const char *const *titles) {
  table->has_heading = true;
  for (size_t column = 0; table->alignment[column]; column++)
    skm_table_tinted(table, TINT_FAINT, titles[column]);
}

static void put_text_row(const Table *table, const TableCell *row, const int *widths) {
  int owed = 0; /* spaces are written only before text, so no line ends in them */
  for (size_t column = 0; table->alignment[column]; column++) {
    int slack = widths[column] - skm_text_width(row[column].text);
    bool to_right = table->alignment[column] == 'r';
    owed += (widths[column] > 0 ? 2 : 0) + (to_right ? slack : 0);
    if (*row[column].text) {
      skm_put_repeated(&table->document->out, " ", owed);
      skm_put_tinted(table->document, row[column].tint, row[column].text);
      owed = 0;
    }
    owed += to_right ? 0 : slack;
  }
  skm_put(&table->document->out, "\n");
}

void skm_table_put_text(Table *table) {
  Document *document = table->document;
  size_t columns = strlen(table->alignment);
  int *widths = ARENA_NEW(&document->arena, int, columns);
  if (!widths)
    document->out.status = SKM_NO_MEMORY;
  for (size_t first = 0; widths && first + columns <= table->cells.count; first += columns) {
    for (size_t column = 0; column < columns; column++) {
      int width = skm_text_width(table->cells.items[first + column].text);
      widths[column] = width > widths[column] ? width : widths[column];
    }
  }
  for (size_t first = 0; widths && first + columns <= table->cells.count; first += columns)
    put_text_row(table, &table->cells.items[first], widths);
  VEC_FREE(&document->out.allocator, table->cells);
}

void skm_table_put_spaced(Table table) {
  if (table.cells.count > 0)
    skm_put(&table.document->out, "\n");
  skm_table_put_text(&table);
}

void skm_table_put_html(Table *table) {
  Output *out = &table->document->out;
  size_t columns = strlen(table->alignment);
  skm_put(out, "<div class=\"scroll\" tabindex=\"0\"><table>\n");
  for (size_t first = 0; first + columns <= table->cells.count; first += columns) {
    const char *tag = first == 0 && table->has_heading ? "th" : "td";
    skm_put(out, "<tr>");
    for (size_t column = 0; column < columns; column++) {
      if (table->alignment[column] == 'b')
        continue;
      skm_put_format(out, "<%s%s>", tag, table->alignment[column] == 'l' ? " class=\"left\"" : "");
      skm_put_html(out, table->cells.items[first + column].text);
      skm_put_format(out, "</%s>", tag);
    }
    skm_put(out, "</tr>\n");
  }
  skm_put(out, "</table></div>\n");
  VEC_FREE(&out->allocator, table->cells);
}
