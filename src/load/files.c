#include "load/files.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/unicode.h"
#include "load/bundled.h"
#include "load/workbook.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct Download {
  Documents *documents;
  Place place; /* to blame for its size */
  VEC(char) bytes;
  bool refused; /* the error is filled */
} Download;

static bool take_bytes(void *context, const char *bytes, size_t size) {
  Download *download = context;
  Documents *documents = download->documents;
  download->refused =
      download->refused || !skm_count_size(documents, size, 0, download->place) ||
      !(VEC_RESERVE(&documents->arena->allocator, download->bytes, download->bytes.count + size + 1) ||
        skm_fail_memory(documents->error));
  if (download->refused)
    return false;
  if (download->bytes.items && size > 0)
    memcpy(download->bytes.items + download->bytes.count, bytes, size);
  download->bytes.count += size;
  return true;
}

static bool read_from_disk(void *context, const char *path, const skm_writer *sink) {
  (void)context;
  FILE *file = skm_file_open(path);
  if (!file)
    return false;
  char bytes[1 << 14];
  size_t size = 0;
  do
    size = fread(bytes, 1, sizeof bytes, file);
  while (size > 0 && sink->write(sink->context, bytes, size));
  bool ok = size == 0 && !ferror(file);
  int cause = errno;
  fclose(file);
  errno = cause;
  return ok;
}

/* strerror is not safe on threads. */
static const char *reason_for(int cause) {
  switch (cause) {
  case ENOENT:
  case ENOTDIR: return ": there is no such file";
  case EACCES: return ": permission denied";
  case EISDIR: return ": it is a folder";
  default: return "";
  }
}

static bool download_file(Download *download, const skm_load_options *options, FileRequest request) {
  skm_error *error = download->documents->error;
  skm_include_fn read = options->include ? options->include : read_from_disk;
  errno = 0;
  bool ok = read(options->include_context, request.path, &(skm_writer){take_bytes, download});
  if (ok || download->refused)
    return !download->refused;
  /* The user's own file comes first, and so does the copy that a record holds. */
  const Source *bundled = request.asker.source ? skm_find_bundled(request.path) : NULL;
  if (bundled) {
    download->bytes.count = 0;
    return take_bytes(download, bundled->text, bundled->size);
  }
  skm_fail(error, SKM_IO_ERROR, request.asker, "cannot read %s%s", request.path, reason_for(errno));
  return request.asker.source &&
         skm_hint(error, "A path here starts from the folder of the file that holds it.");
}

bool skm_refuse_kind_of_file(const Source *file, skm_error *error) {
  skm_fail(error, SKM_BAD_INPUT, (Place){.source = file},
           "this is neither a fight file nor a stat sheet that can be read");
  return skm_hint(error,
                  "Export its table as .csv or .xlsx, or as a .json list of records, and include that.");
}

static bool decode_workbook(Documents *documents, Arena *arena, const Source *file, Source *source) {
  Output text = {.allocator = arena->allocator};
  bool ok = skm_xlsx_to_text(file, &text, documents->error) &&
            skm_count_size(documents, text.bytes.count, 0, (Place){.source = file}) &&
            skm_text_decode(arena, file->name, text.bytes.items, text.bytes.count, source, documents->error);
  skm_output_free(&text);
  return ok;
}

static bool decode(Documents *documents, Arena *arena, FileRequest request, Source *source) {
  const char *name = source->name;
  const Source file = {name, request.size ? request.bytes : "", request.size};
  skm_error *error = documents->error;
  if (request.may_be_sheet && skm_is_zip(&file))
    return decode_workbook(documents, arena, &file, source);
  if (request.may_be_sheet && skm_is_old_workbook(&file))
    return skm_refuse_kind_of_file(&file, error);
  if (skm_path_is_sheet(name) || (request.may_be_sheet && skm_path_ends_with(name, ".txt")))
    return skm_sheet_decode(arena, name, file.text, file.size, source, error);
  return skm_text_decode(arena, name, file.text, file.size, source, error);
}

bool skm_fetch_source(Documents *documents, Arena *arena, const skm_load_options *options,
                      FileRequest request, Source *source) {
  *source = (Source){.name = skm_arena_text(arena, request.path, strlen(request.path))};
  if (!source->name)
    return skm_fail_memory(documents->error);
  Download download = {documents, .place = request.asker.source ? request.asker : (Place){.source = source}};
  if (request.bytes)
    return skm_count_size(documents, request.size, 0, download.place) &&
           decode(documents, arena, request, source);
  bool ok = download_file(&download, options, request);
  request.bytes = download.bytes.items;
  request.size = download.bytes.count;
  ok = ok && decode(documents, arena, request, source);
  VEC_FREE(&documents->arena->allocator, download.bytes);
  return ok;
}

static bool is_separator(char byte) {
  return byte == '/' || byte == '\\';
}

const char *skm_path_beside(Arena *arena, const char *file, const char *path) {
  bool is_absolute = is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
  size_t folder_size = is_absolute ? 0 : strlen(file);
  while (folder_size > 0 && !is_separator(file[folder_size - 1]))
    folder_size--;
  while (path[0] == '.' && is_separator(path[1]) && !is_separator(path[2]))
    path += 2;
  char *joined = ARENA_NEW(arena, char, folder_size + strlen(path) + 1);
  if (!joined)
    return NULL;
  char *at = joined;
  while (at < joined + folder_size)
    *at++ = *file++;
  for (; *path; path++)
    *at++ = (char)(is_separator(*path) ? '/' : *path);
  return joined;
}

const char *skm_path_shortest(Arena *arena, const char *path) {
  char *shortest = ARENA_NEW(arena, char, strlen(path) + 2);
  if (!shortest)
    return NULL;
  size_t size = 0;
  size_t folders = 0; /* that a `..` can undo */
  if (is_separator(*path))
    shortest[size++] = '/';
  while (*(path += strspn(path, "/\\"))) {
    size_t length = strcspn(path, "/\\");
    bool goes_up = length == 2 && path[0] == '.' && path[1] == '.';
    if (goes_up && folders > 0) {
      folders--;
      for (size--; size > 0 && shortest[size - 1] != '/';)
        size--;
    } else if (length > 1 || path[0] != '.') {
      folders += !goes_up;
      memcpy(shortest + size, path, length);
      size += length;
      shortest[size++] = '/';
    }
    path += length;
  }
  shortest[size] = '\0';
  return shortest;
}

bool skm_path_ends_with(const char *path, const char *ending) {
  size_t size = strlen(path);
  return size >= strlen(ending) && skm_name_has_key(path + size - strlen(ending), ending);
}

bool skm_path_is_sheet(const char *path) {
  return skm_path_ends_with(path, ".csv") || skm_path_ends_with(path, ".tsv");
}
