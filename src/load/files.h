/* Paths, and getting the text of a file. */
#ifndef SKM_LOAD_FILES_H
#define SKM_LOAD_FILES_H

#include "load/document.h"
#include <skirmish/definition.h>

typedef struct FileRequest {
  const char *path;
  const char *bytes; /* if the caller has them already */
  size_t size;
  Place asker;       /* the `include` that names it */
  bool may_be_sheet; /* and so a workbook, or Windows-1252 */
} FileRequest;

/* Reads the file, counts its size, and keeps its name and decoded text in `arena`. */
bool skm_fetch_source(Documents *documents, Arena *arena, const skm_load_options *options,
                      FileRequest request, Source *source);

/* `path` as seen from the folder of `file`, with `/` for `\`. NULL if memory is refused. */
const char *skm_path_beside(Arena *arena, const char *file, const char *path);

/* Without `.` and `..` where they can go, so that two ways to one file compare equal. NULL likewise. */
const char *skm_path_shortest(Arena *arena, const char *path);

/* `ending` is in lower case; the path may be in any. */
bool skm_path_ends_with(const char *path, const char *ending);

/* Whether it ends with .csv or .tsv. */
bool skm_path_is_sheet(const char *path);

/* Fills the error for a file that is neither a fight file nor a stat sheet, and returns false. */
bool skm_refuse_kind_of_file(const Source *file, skm_error *error);

#endif
