/* The input is a bestiary in any of the formats. */
#include "fuzz/check_import.h"
#include "support/harness.h"

static bool supply(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  const Feed *file = context;
  return sink->write(sink->context, file->bytes, file->size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static const char *const seeds[] = {"bog-creeper x2", "kiln-drake"};
  Feed file = {(const char *)bytes, size, 0};
  skm_srd_options options = {.size = sizeof options, .read = supply, .read_context = &file};
  for (size_t i = 0; i <= COUNT_OF(seeds); i++) {
    options.monsters = seeds + i;
    options.monster_count = i < COUNT_OF(seeds);
    skm_import *import = NULL;
    skm_error error;
    if (went_well(skm_import_srd("fuzz.json", &options, &import, &error), &error)) {
      check_import(import);
      break;
    }
  }
  return 0;
}
