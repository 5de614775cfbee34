/* Turns 5e monsters into a fight file. */
#ifndef SKIRMISH_SRD_H
#define SKIRMISH_SRD_H

#include <skirmish/imported.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_srd_options {
  size_t size;                    /* sizeof(skm_srd_options) */
  const skm_allocator *allocator; /* default: malloc */
  skm_include_fn read;            /* supplies the file; default: read the file system */
  void *read_context;
  /* Entries such as "goblin x4", to fight the example party; default: a whole bestiary. */
  const char *const *monsters;
  size_t monster_count;
} skm_srd_options;

/* Imports a JSON list of monsters in the shape of the 5e SRD database, as one file that also holds the d20
 * rules and an example party. SKM_IO_ERROR names a missing file, and SKM_BAD_INPUT the field at fault. */
SKM_API skm_status skm_import_srd(const char *path, const skm_srd_options *options, skm_import **import,
                                  skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
