/* The input is a fight file. Whatever follows a form feed in it is the text of any file that it includes. */
#include "fuzz/play_briefly.h"
#include "support/harness.h"

#include <string.h>

static bool include_rest(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  const Feed *rest = context;
  return sink->write(sink->context, rest->bytes, rest->size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const char *text = (const char *)bytes;
  const char *mark = size > 0 ? memchr(text, '\f', size) : NULL;
  size_t own_size = mark ? (size_t)(mark - text) : size;
  Feed rest = {mark ? mark + 1 : "", mark ? size - own_size - 1 : 0, 0};
  play_briefly("fuzz.yaml", text, own_size,
               (skm_load_options){.include = include_rest, .include_context = &rest});
  return 0;
}
