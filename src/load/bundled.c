#include "load/bundled.h"

#include "base/memory.h"
#include <string.h>

static const char d20[] = {
#include "embedded/src/load/d20/d20.yaml.inc"
};
static const char d20_rules[] = {
#include "embedded/src/load/d20/d20-rules.yaml.inc"
};
static const char d20_conditions[] = {
#include "embedded/src/load/d20/d20-conditions.yaml.inc"
};
static const char d20_magic[] = {
#include "embedded/src/load/d20/d20-magic.yaml.inc"
};
static const char d20_spells[] = {
#include "embedded/src/load/d20/d20-spells.yaml.inc"
};
static const char d20_features[] = {
#include "embedded/src/load/d20/d20-features.yaml.inc"
};
static const char d20_classes[] = {
#include "embedded/src/load/d20/d20-classes.yaml.inc"
};

static const Source files[] = {
    {"d20", d20, sizeof d20 - 1},
    {"d20-rules", d20_rules, sizeof d20_rules - 1},
    {"d20-conditions", d20_conditions, sizeof d20_conditions - 1},
    {"d20-magic", d20_magic, sizeof d20_magic - 1},
    {"d20-spells", d20_spells, sizeof d20_spells - 1},
    {"d20-features", d20_features, sizeof d20_features - 1},
    {"d20-classes", d20_classes, sizeof d20_classes - 1},
};

const Source *skm_bundled_file(int index) {
  return index >= 0 && (size_t)index < COUNT_OF(files) ? &files[index] : NULL;
}

const Source *skm_find_bundled(const char *path) {
  const char *name = path + strlen(path);
  while (name > path && name[-1] != '/' && name[-1] != '\\')
    name--;
  for (size_t i = 0; i < COUNT_OF(files); i++)
    if (strcmp(name, files[i].name) == 0)
      return &files[i];
  return NULL;
}
