/* The cells of an .xlsx file (Office Open XML, ECMA-376) as the text that workbook.h describes. A formula
 * gives the value that it had when the file was saved. */
#include "load/workbook.h"

#ifndef SKM_XLSX

bool skm_xlsx_to_text(const Source *file, Output *text, skm_error *error) {
  (void)text;
  skm_fail(error, SKM_BAD_INPUT, (Place){.source = file}, "this build of Skirmish does not read workbooks");
  return skm_hint(error, "Export the sheet as .csv, and include that.");
}

#else

#include "base/format_limits.h"
#include "base/names.h"
#include "base/number.h"
#include "load/files.h"
#include "load/xml_archive.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 1048576, MOST_COLUMNS = 16384, MOST_LINKS = 10000 };

static const char workbook_part[] = "xl/workbook.xml";

/* A part that the workbook refers to. */
typedef struct PartLink {
  const char *kind, *path;
} PartLink;

typedef struct Xlsx {
  XmlArchive archive;
  Arena arena;
  Output *output;
  NameTable link_ids; /* numbered as `links` */
  VEC(PartLink) links;
  VEC(PartLink) worksheets; /* `kind` is the line that starts it in the text */
  VEC(const char *) strings;
  NameTable date_formats; /* the numbers of the file's own */
  VEC(bool) date_styles;
  bool in_cell_styles;

  /* The string or cell being read. */
  Output text;
  bool in_text, in_phonetics;
  bool has_formula, is_date;
  char type[sizeof "inlineStr"];
  long row, column;
  long rows_put, columns_put;
} Xlsx;

static bool is(const char *text, const char *word) {
  return strcmp(text, word) == 0;
}

static bool had_memory(const Xlsx *xlsx, bool ok) {
  return ok || skm_fail_memory(xlsx->archive.error);
}

static const char *keep(Xlsx *xlsx, const char *text) {
  return skm_arena_text(&xlsx->arena, text, strlen(text));
}

static bool check_limit(const Xlsx *xlsx, size_t count, size_t most, const char *what) {
  return count <= most ||
         skm_fail(xlsx->archive.error, SKM_OVER_LIMIT, (Place){.source = xlsx->archive.file},
                  "this workbook has more %s than the limit of %s", what, skm_count_text(most).text);
}

/* The list of parts */

static bool start_link(void *context, const char *name, const char **attributes) {
  Xlsx *xlsx = context;
  if (!is(name, "Relationship"))
    return true;
  const char *type = strrchr(skm_xml_attribute(attributes, "Type"), '/');
  const char *target = skm_xml_attribute(attributes, "Target");
  const char *id = keep(xlsx, skm_xml_attribute(attributes, "Id"));
  PartLink link = {keep(xlsx, type ? type + 1 : ""),
                   *target == '/' ? keep(xlsx, target + 1)
                                  : skm_path_beside(&xlsx->arena, workbook_part, target)};
  int number =
      id && link.kind && link.path ? skm_names_add(&xlsx->link_ids, &xlsx->arena, (Name){id, id}) : SKM_NONE;
  return had_memory(xlsx, number != SKM_NONE && ((size_t)number < xlsx->links.count ||
                                                 VEC_PUSH(&xlsx->arena.allocator, xlsx->links, link))) &&
         check_limit(xlsx, xlsx->links.count, MOST_LINKS, "parts");
}

static bool start_listed_sheet(void *context, const char *name, const char **attributes) {
  Xlsx *xlsx = context;
  int link =
      is(name, "sheet") ? skm_names_find(&xlsx->link_ids, skm_xml_attribute(attributes, "id")) : SKM_NONE;
  if (link == SKM_NONE || !is(xlsx->links.items[link].kind, "worksheet")) /* it may be a chart */
    return true;
  const char *title = skm_xml_attribute(attributes, "name");
  const char *state = skm_xml_attribute(attributes, "state");
  size_t size = strcspn(title, "\r\n");
  char *line = ARENA_NEW(&xlsx->arena, char, size + sizeof "\f+\n");
  if (!had_memory(xlsx, line && VEC_PUSH(&xlsx->arena.allocator, xlsx->worksheets,
                                         (PartLink){line, xlsx->links.items[link].path})))
    return false;
  line[0] = '\f';
  line[1] = !*state || is(state, "visible") ? '+' : '-';
  memcpy(line + 2, title, size);
  line[size + 2] = '\n';
  return check_limit(xlsx, xlsx->worksheets.count, MOST_WORKSHEETS, "worksheets");
}

/* Styles. A spreadsheet turns `1/2` into a date, stored as a number such as 45293, which must not pass for a
 * stat. */

static bool shows_date(const char *format) {
  for (; *format; format++) {
    if (strchr("dmyhsDMYHS", *format))
      return true;
    const char *end = *format == '"' ? strchr(format + 1, '"') : *format == '[' ? strchr(format, ']') : NULL;
    format = end ? end : format + (strchr("\\_*", *format) && format[1]);
  }
  return false;
}

static bool is_built_in_date(long id) {
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

static bool start_style(void *context, const char *name, const char **attributes) {
  Xlsx *xlsx = context;
  const char *id = skm_xml_attribute(attributes, "numFmtId");
  xlsx->in_cell_styles |= is(name, "cellXfs");
  if (is(name, "numFmt") && shows_date(skm_xml_attribute(attributes, "formatCode")))
    return had_memory(xlsx, (id = keep(xlsx, id)) &&
                                skm_names_add(&xlsx->date_formats, &xlsx->arena, (Name){id, id}) != SKM_NONE);
  if (!is(name, "xf") || !xlsx->in_cell_styles)
    return true;
  bool is_date =
      is_built_in_date(strtol(id, NULL, 10)) || skm_names_find(&xlsx->date_formats, id) != SKM_NONE;
  return had_memory(xlsx, VEC_PUSH(&xlsx->arena.allocator, xlsx->date_styles, is_date));
}

static bool end_style(void *context, const char *name) {
  ((Xlsx *)context)->in_cell_styles &= !is(name, "cellXfs");
  return true;
}

/* Text, which may come in runs and carry a guide to its pronunciation */

static void mark_text(Xlsx *xlsx, const char *name, bool starts) {
  if (is(name, "rPh"))
    xlsx->in_phonetics = starts;
  xlsx->in_text = starts && !xlsx->in_phonetics && (is(name, "t") || is(name, "v"));
}

static bool take_text(void *context, const char *text, size_t size) {
  Xlsx *xlsx = context;
  if (xlsx->in_text)
    skm_put_bytes(&xlsx->text, text, size);
  return skm_output_flush(&xlsx->text, xlsx->archive.error) &&
         check_limit(xlsx, xlsx->text.bytes.count, MOST_FILE_BYTES, "bytes of text");
}

/* What has been gathered; gathering then starts anew. */
static const char *gathered_text(Xlsx *xlsx) {
  const char *text = xlsx->text.bytes.count ? xlsx->text.bytes.items : "";
  xlsx->text.bytes.count = 0;
  return text;
}

static bool start_string(void *context, const char *name, const char **attributes) {
  (void)attributes;
  mark_text(context, name, true);
  return true;
}

static bool end_string(void *context, const char *name) {
  Xlsx *xlsx = context;
  mark_text(xlsx, name, false);
  if (!is(name, "si"))
    return true;
  const char *text = keep(xlsx, gathered_text(xlsx));
  return had_memory(xlsx, text && VEC_PUSH(&xlsx->arena.allocator, xlsx->strings, text)) &&
         check_limit(xlsx, xlsx->strings.count, MOST_NODES, "texts");
}

/* Cells */

static void put_text(Output *output, const char *text) {
  static const char escaped_return[] = "_x000D_";
  bool is_quoted = strpbrk(text, "\t\"") != NULL;
  skm_put(output, is_quoted ? "\"" : "");
  for (; *text; text++) {
    if (strncmp(text, escaped_return, strlen(escaped_return)) == 0)
      text += strlen(escaped_return) - 1;
    else if (*text != '\r')
      skm_put_bytes(output, *text == '\n' ? "\v" : *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  }
  skm_put(output, is_quoted ? "\"" : "");
}

static bool put_cell(Xlsx *xlsx) {
  Output *output = xlsx->output;
  const char *text = gathered_text(xlsx);
  bool is_number = *text && (!xlsx->type[0] || is(xlsx->type, "n"));
  if (*text && is(xlsx->type, "s")) {
    long index = strtol(text, NULL, 10);
    if (index < 0 || (size_t)index >= xlsx->strings.count)
      return skm_archive_fail(&xlsx->archive, "a cell refers to a text that it lacks");
    text = xlsx->strings.items[index];
  } else if (*text && is(xlsx->type, "b")) {
    text = is(text, "0") ? "FALSE" : "TRUE";
  } else if (is_number && xlsx->is_date) {
    text = "a date";
  } else if (!*text && xlsx->has_formula && !is(xlsx->type, "str")) {
    text = "a formula never worked out";
  }
  if (!*text)
    return true;
  if (xlsx->row < xlsx->rows_put || (xlsx->row == xlsx->rows_put && xlsx->column < xlsx->columns_put))
    return skm_archive_fail(&xlsx->archive, "its cells are out of order");
  if (xlsx->row > xlsx->rows_put)
    xlsx->columns_put = 0;
  skm_put_repeated(output, "\n", (int)(xlsx->row - xlsx->rows_put));
  skm_put_repeated(output, "\t", (int)(xlsx->column - xlsx->columns_put + (xlsx->columns_put > 0)));
  put_text(output, text);
  const char *point = strchr(text, '.');
  if (is_number && point && strlen(point + 1) == 3 && strspn(point + 1, "0123456789") == 3)
    skm_put(output, "0"); /* so that 1.125 cannot be read as 1,125 */
  xlsx->rows_put = xlsx->row;
  xlsx->columns_put = xlsx->column + 1;
  return skm_output_flush(output, xlsx->archive.error) &&
         check_limit(xlsx, output->bytes.count, MOST_FILE_BYTES, "bytes of text");
}

/* From 0, for a reference such as `AB12`. */
static long column_of(const char *reference) {
  long column = 0;
  for (; *reference >= 'A' && *reference <= 'Z' && column <= MOST_COLUMNS; reference++)
    column = column * 26 + (*reference - 'A' + 1);
  return column - 1;
}

/* A row or a cell that does not say where it is follows the one before. */
static bool start_in_worksheet(void *context, const char *name, const char **attributes) {
  Xlsx *xlsx = context;
  mark_text(xlsx, name, true);
  xlsx->has_formula |= is(name, "f");
  if (is(name, "row")) {
    const char *reference = skm_xml_attribute(attributes, "r");
    long row = *reference ? strtol(reference, NULL, 10) : xlsx->row + 2;
    xlsx->row = row > 0 ? row - 1 : -1;
    xlsx->column = -1;
  } else if (is(name, "c")) {
    const char *reference = skm_xml_attribute(attributes, "r");
    const char *type = skm_xml_attribute(attributes, "t");
    size_t style = strtoul(skm_xml_attribute(attributes, "s"), NULL, 10);
    xlsx->column = *reference ? column_of(reference) : xlsx->column + 1;
    xlsx->is_date = style < xlsx->date_styles.count && xlsx->date_styles.items[style];
    xlsx->has_formula = false;
    xlsx->text.bytes.count = 0;
    memset(xlsx->type, 0, sizeof xlsx->type);
    memcpy(xlsx->type, type, strlen(type) < sizeof xlsx->type ? strlen(type) : sizeof xlsx->type - 1);
  } else {
    return true;
  }
  return (xlsx->row >= 0 && xlsx->row < MOST_ROWS && xlsx->column < MOST_COLUMNS &&
          (is(name, "row") || xlsx->column >= 0)) ||
         skm_archive_fail(&xlsx->archive, "a cell lies outside its worksheet");
}

static bool end_in_worksheet(void *context, const char *name) {
  Xlsx *xlsx = context;
  mark_text(xlsx, name, false);
  return !is(name, "c") || put_cell(xlsx);
}

/* The whole */

static bool parse_linked(Xlsx *xlsx, const char *kind, XmlHandlers handlers) {
  for (size_t i = 0; i < xlsx->links.count; i++)
    if (is(xlsx->links.items[i].kind, kind) && skm_archive_has(&xlsx->archive, xlsx->links.items[i].path))
      return skm_archive_parse(&xlsx->archive, xlsx->links.items[i].path, handlers);
  return true;
}

static bool read_parts(Xlsx *xlsx) {
  XmlArchive *archive = &xlsx->archive;
  if (!skm_archive_has(archive, workbook_part))
    return skm_refuse_kind_of_file(archive->file, archive->error);
  if (!skm_archive_parse(archive, "xl/_rels/workbook.xml.rels",
                         (XmlHandlers){.start = start_link, .context = xlsx}) ||
      !skm_archive_parse(archive, workbook_part,
                         (XmlHandlers){.start = start_listed_sheet, .context = xlsx}) ||
      !parse_linked(xlsx, "styles", (XmlHandlers){start_style, end_style, NULL, xlsx}) ||
      !parse_linked(xlsx, "sharedStrings", (XmlHandlers){start_string, end_string, take_text, xlsx}))
    return false;
  for (size_t i = 0; i < xlsx->worksheets.count; i++) {
    skm_put(xlsx->output, xlsx->worksheets.items[i].kind);
    xlsx->row = -1;
    xlsx->rows_put = xlsx->columns_put = 0;
    if (!skm_archive_parse(archive, xlsx->worksheets.items[i].path,
                           (XmlHandlers){start_in_worksheet, end_in_worksheet, take_text, xlsx}))
      return false;
    skm_put(xlsx->output, "\n");
  }
  return xlsx->worksheets.count > 0 ? skm_output_flush(xlsx->output, archive->error)
                                    : skm_archive_fail(archive, "it has no worksheet");
}

bool skm_xlsx_to_text(const Source *file, Output *text, skm_error *error) {
  const skm_allocator *allocator = &text->allocator;
  Xlsx xlsx = {.arena = {.allocator = *allocator}, .output = text, .text = {.allocator = *allocator}};
  bool ok = skm_archive_open(&xlsx.archive, file, error) && read_parts(&xlsx);
  skm_archive_close(&xlsx.archive);
  skm_output_free(&xlsx.text);
  VEC_FREE(allocator, xlsx.links);
  VEC_FREE(allocator, xlsx.worksheets);
  VEC_FREE(allocator, xlsx.strings);
  VEC_FREE(allocator, xlsx.date_styles);
  skm_arena_free(&xlsx.arena);
  return ok;
}

#endif
