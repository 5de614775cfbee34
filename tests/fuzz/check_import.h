/* The part that the importers' fuzz targets share. */
#ifndef SKM_TESTS_CHECK_IMPORT_H
#define SKM_TESTS_CHECK_IMPORT_H

#include "fuzz/play_briefly.h"

#include <skirmish/import.h>
#include <stdio.h>
#include <string.h>

/* Whatever an importer accepts, what it writes must load, or else be past a stated limit. Frees `import`. */
static inline void check_import(skm_import *import) {
  const char *text = skm_import_file_text(import, 0);
  skm_definition *definition = NULL;
  skm_error error;
  if (skm_definition_load("fuzz.yaml", text, strlen(text), NULL, &definition, &error) == SKM_BAD_INPUT) {
    fprintf(stderr, "line %d: %s\n%s\n", error.line, error.message, error.excerpt);
    abort();
  }
  skm_definition_free(definition);
  play_briefly("fuzz.yaml", text, strlen(text), (skm_load_options){0});
  skm_import_free(import);
}

#endif
