/* Turns a game's own data into fight files, in memory. An import never changes, so threads may share one. */
#ifndef SKIRMISH_IMPORT_H
#define SKIRMISH_IMPORT_H

#include <skirmish/definition.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_import skm_import;

typedef struct skm_rpgmaker_options {
  size_t size;                    /* sizeof(skm_rpgmaker_options) */
  const skm_allocator *allocator; /* default: malloc */
  skm_include_fn read;            /* supplies each file; default: read the file system */
  void *read_context;
  int troop;        /* a troop's ID; default: the shared database, then a fight for each troop */
  int level;        /* default: the highest level at which a member of the party starts */
  const int *party; /* actors' IDs; default: the first four of the starting party */
  size_t party_count;
  /* Without `troop`: the name by which the fights include the database; default "database.yaml". */
  const char *database;
} skm_rpgmaker_options;

/* Imports the RPG Maker MV or MZ project in `folder`, which may also be its data folder. SKM_IO_ERROR names a
 * missing file, and SKM_BAD_INPUT the file and field at fault, or an option that the project cannot meet. */
SKM_API skm_status skm_import_rpgmaker(const char *folder, const skm_rpgmaker_options *options,
                                       skm_import **import, skm_error *error);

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
 * rules and an example party. Errors are as above. */
SKM_API skm_status skm_import_srd(const char *path, const skm_srd_options *options, skm_import **import,
                                  skm_error *error);

/* The files made, at least one: a name for each, with no folder, and its text. NULL out of range. */
SKM_API int skm_import_file_count(const skm_import *import);
SKM_API const char *skm_import_file_name(const skm_import *import, int index);
SKM_API const char *skm_import_file_text(const skm_import *import, int index);

/* What was left out, a line each, safe to print. The files say the same in comments. NULL out of range. */
SKM_API int skm_import_omission_count(const skm_import *import);
SKM_API const char *skm_import_omission(const skm_import *import, int index);

SKM_API void skm_import_free(skm_import *import);

#ifdef __cplusplus
}
#endif
#endif
