/* What an importer gives: fight files in memory. An import never changes, so threads may share one. */
#ifndef SKIRMISH_IMPORTED_H
#define SKIRMISH_IMPORTED_H

#include <skirmish/definition.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_import skm_import;

/* The files made, at least one: a name for each, with no folder, and its text. NULL out of range. */
SKM_API int skm_import_file_count(const skm_import *import);
SKM_API const char *skm_import_file_name(const skm_import *import, int index);
SKM_API const char *skm_import_file_text(const skm_import *import, int index);

/* What was left out, a line each, safe to print. The files say the same. NULL out of range. */
SKM_API int skm_import_omission_count(const skm_import *import);
SKM_API const char *skm_import_omission(const skm_import *import, int index);

SKM_API void skm_import_free(skm_import *import);

#ifdef __cplusplus
}
#endif
#endif
