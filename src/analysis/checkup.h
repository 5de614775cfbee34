/* The insides of an skm_checkup. */
#ifndef SKM_ANALYSIS_CHECKUP_H
#define SKM_ANALYSIS_CHECKUP_H

#include "analysis/request.h"

typedef struct Checkup {
  skm_checkup result; /* first, so that a pointer to it is a pointer to the whole */
  Arena arena;
  skm_definition *definition;
  ResultLabels labels;
  VEC(skm_error) messages;
  VEC(const skm_finding *) findings;
  size_t warnings, errors, misses;
} Checkup;

/* Loads a file and checks it. One that cannot be loaded gets a checkup with that error. NULL on failure. */
skm_checkup *skm_checkup_open(const char *name, skm_open_fn open, void *open_context, const Request *request,
                              skm_error *error);

#endif
