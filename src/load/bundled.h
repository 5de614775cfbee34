/* The files that come with the library. An `include` gets one if no file of that name can be read. */
#ifndef SKM_LOAD_BUNDLED_H
#define SKM_LOAD_BUNDLED_H

#include "base/error.h"

/* NULL past the last. Each is named as an `include` names it, such as `d20`. */
const Source *skm_bundled_file(int index);

/* The one that a path ends with, or NULL. */
const Source *skm_find_bundled(const char *path);

#endif
