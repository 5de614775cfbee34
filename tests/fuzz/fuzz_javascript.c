/* The input is a damage formula, which takes the place of the attack's in a sample project. */
#include "base/output.h"
#include "fuzz/check_import.h"
#include "support/harness.h"

static bool supply(void *context, const char *path, const skm_writer *sink) {
  static const char usual[] = "\"a.atk * 4 - b.def * 2\"";
  if (!strstr(path, "/data/") || !strstr(path, ".json") || strstr(path, "CommonEvents"))
    return false;
  char *text = harness_read_file(path, NULL);
  const char *formula = strstr(text, usual);
  Output file = {.allocator = skm_allocator_or_default(NULL), .writer = sink};
  if (formula) {
    skm_put_bytes(&file, text, (size_t)(formula - text));
    skm_put_json_string(&file, context);
  }
  skm_put(&file, formula ? formula + strlen(usual) : text);
  free(text);
  skm_error error;
  return skm_output_close(&file, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *formula = calloc(size + 1, 1);
  if (!formula)
    abort();
  if (size > 0)
    memcpy(formula, bytes, size);
  skm_rpgmaker_options options = {.size = sizeof options,
                                  .read = supply,
                                  .read_context = formula,
                                  .troop = 1,
                                  .tactics = size % 2 ? SKM_HEROES_SENSIBLE : SKM_HEROES_ATTACK,
                                  .party = (const int[]){1},
                                  .party_count = 1};
  skm_import *import = NULL;
  skm_error error;
  if (went_well(skm_import_rpgmaker(SOURCE_DIR "/tests/fixtures/lantern-keep", &options, &import, &error),
                &error))
    check_import(import);
  free(formula);
  return 0;
}
