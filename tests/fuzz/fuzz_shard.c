/* Shards, merged in each layout. Form feeds part the files. A line feed adds the checksum before it ends a
 * line, so that changes get past that; a vertical tab ends one as it is. */
#include "jobs/line_format.h"

#include <skirmish/balance.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"0", "1", "2", "3"};

static bool read_file(void *context, const char *path, const skm_writer *sink) {
  const Output *file = &((LineWriter *)context)[*path - '0'].out;
  return sink->write(sink->context, file->bytes.items, file->bytes.count);
}

static bool count_bytes(void *context, const char *bytes, size_t size) {
  if (memchr(bytes, '\033', size))
    abort();
  *(size_t *)context += size;
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  LineWriter files[COUNT_OF(names)];
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    files[i] = (LineWriter){.out = {.allocator = skm_allocator_or_default(NULL)}};
    skm_line_begin(&files[i], "");
  }
  LineWriter *file = files;
  for (size_t at = 0; at < size; at++) {
    if (bytes[at] == '\f' && file + 1 < files + COUNT_OF(files)) {
      file++;
    } else if (bytes[at] == '\n') {
      skm_line_end(file);
      skm_line_begin(file, "");
    } else {
      skm_put_bytes(&file->out, bytes[at] == '\v' ? "\n" : (const char *)&bytes[at], 1);
    }
  }
  for (int layout = SKM_LAYOUT_TEXT; layout <= SKM_LAYOUT_CSV; layout++) {
    skm_style style = {.size = sizeof style, .layout = (skm_layout)layout};
    skm_balance_options options = {.size = sizeof options, .style = &style};
    size_t written = 0;
    skm_status status = skm_merge(names, (size_t)(file - files) + 1, read_file, files, &options,
                                  &(skm_writer){count_bytes, &written}, NULL);
    if ((status == SKM_OK) != (written > 0))
      abort();
  }
  for (size_t i = 0; i < COUNT_OF(files); i++)
    skm_output_free(&files[i].out);
  return 0;
}
