/* The input is a project's files, in the order below, with form feeds between them. */
#include "fuzz/check_import.h"
#include "support/harness.h"

static bool supply(void *context, const char *path, const skm_writer *sink) {
  static const char *const names[] = {"System.json", "Actors.json",  "Classes.json",     "Skills.json",
                                      "Items.json",  "Weapons.json", "Armors.json",      "Enemies.json",
                                      "Troops.json", "States.json",  "../js/plugins.js", "CommonEvents.json"};
  Feed rest = *(const Feed *)context;
  for (size_t i = 0; i < COUNT_OF(names) && rest.size > 0; i++) {
    const char *mark = memchr(rest.bytes, '\f', rest.size);
    size_t size = mark ? (size_t)(mark - rest.bytes) : rest.size;
    if (strcmp(path, names[i]) == 0)
      return sink->write(sink->context, rest.bytes, size);
    rest.bytes += size + (mark != NULL);
    rest.size -= size + (mark != NULL);
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Feed files = {(const char *)bytes, size, 0};
  skm_rpgmaker_options options = {.size = sizeof options,
                                  .read = supply,
                                  .read_context = &files,
                                  .troop = (int)(size % 3),
                                  .tactics = size % 2 ? SKM_HEROES_SENSIBLE : SKM_HEROES_ATTACK};
  skm_import *import = NULL;
  skm_error error;
  if (went_well(skm_import_rpgmaker("", &options, &import, &error), &error))
    check_import(import);
  return 0;
}
