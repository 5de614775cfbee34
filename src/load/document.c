#include "load/document.h"

#include "base/format_limits.h"
#include <string.h>

bool skm_count_size(Documents *documents, size_t bytes, size_t nodes, Place place) {
  documents->bytes += bytes;
  documents->nodes += nodes;
  if (documents->bytes > MOST_FILE_BYTES)
    skm_fail(documents->error, SKM_OVER_LIMIT, place, "the file is larger than the limit of 64 MiB");
  else if (documents->nodes > MOST_NODES)
    skm_fail(documents->error, SKM_OVER_LIMIT, place, "the file has more nodes than the limit of 10,000,000");
  else
    return true;
  return skm_hint(documents->error, "That counts its includes, and all that its aliases repeat.");
}

bool skm_check_depth(const Documents *documents, int depth, Place place) {
  return depth <= MOST_NESTING || skm_fail(documents->error, SKM_OVER_LIMIT, place,
                                           "nesting here is past the limit of %d", MOST_NESTING);
}

Value skm_value_at(ValueKind kind, Place place) {
  return (Value){.kind = (uint8_t)kind,
                 .spelling = SPELLING_UNTRACED,
                 .line = place.line,
                 .column = place.column,
                 .source = place.source};
}

bool skm_set_text(Documents *documents, Value *value, const char *text, size_t size) {
  if (memchr(text, '\0', size))
    return skm_fail(documents->error, SKM_BAD_INPUT, place_of(value), "text cannot hold a zero character");
  value->kind = VALUE_TEXT;
  value->count = (uint32_t)size;
  value->text = skm_arena_text(documents->arena, text, size);
  return value->text || skm_fail_memory(documents->error);
}

const char *skm_trim(const char *text, size_t *size) {
  for (; *size > 0 && (*text == ' ' || *text == '\n'); --*size)
    text++;
  while (*size > 0 && (text[*size - 1] == ' ' || text[*size - 1] == '\n'))
    --*size;
  return text;
}
