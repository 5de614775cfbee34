#include "load/workbook.h"

#include <stdio.h>
#include <string.h>

static bool starts_worksheet(const char *line) {
  return line[0] == '\f' && (line[1] == '+' || line[1] == '-');
}

bool skm_is_workbook_text(const Source *source) {
  return starts_worksheet(source->text);
}

/* The next worksheet's first line, or the end of the text. */
static const char *end_of_worksheet(const char *start) {
  const char *end = strchr(start + 1, '\f');
  while (end && !starts_worksheet(end))
    end = strchr(end + 1, '\f');
  return end ? end : start + strlen(start);
}

static bool read_worksheet(const Source *workbook, Arena *arena, const char *start, Worksheet *worksheet) {
  const char *end = end_of_worksheet(start);
  size_t title_size = strcspn(start + 2, "\n\f");
  const char *rows = start + 2 + title_size + (start[2 + title_size] == '\n');
  size_t name_size = strlen(workbook->name) + title_size + sizeof "[]";
  char *name = ARENA_NEW(arena, char, name_size);
  *worksheet =
      (Worksheet){.title = skm_arena_text(arena, start + 2, title_size),
                  .source = {name, skm_arena_text(arena, rows, (size_t)(end - rows)), (size_t)(end - rows)},
                  .is_hidden = start[1] == '-'};
  if (!name || !worksheet->title || !worksheet->source.text)
    return false;
  (void)snprintf(name, name_size, "%s[%s]", workbook->name, worksheet->title);
  return true;
}

bool skm_list_worksheets(const Source *workbook, Arena *arena, Worksheets *worksheets, skm_error *error) {
  size_t count = 0;
  for (const char *at = workbook->text; *at; at = end_of_worksheet(at))
    if (++count > MOST_WORKSHEETS)
      return skm_fail(error, SKM_OVER_LIMIT, (Place){.source = workbook},
                      "this workbook has more worksheets than the limit of 1,000");
  *worksheets = (Worksheets){ARENA_NEW(arena, Worksheet, count), 0};
  for (const char *at = workbook->text; worksheets->items && *at; at = end_of_worksheet(at))
    if (!read_worksheet(workbook, arena, at, &worksheets->items[worksheets->count++]))
      return skm_fail_memory(error);
  return worksheets->items || skm_fail_memory(error);
}
