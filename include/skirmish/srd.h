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
  /* Entries such as "goblin x4", to fight the party; default: a whole bestiary. */
  const char *const *monsters;
  size_t monster_count;
  /* Such as "fighter 11, Mira: wizard 11 ac=15": for each hero an optional name, a class, a level and any
   * stats. Default: a fighter, a rogue, a cleric and a wizard at level 5. */
  const char *party;
  /* In place of `monsters`: encounters and rests, such as "goblin x4 + ogre; short rest; troll; long rest;
   * lich". */
  const char *day;
} skm_srd_options;

/* Imports monsters in the JSON of 5e-bits, Open5e or 5etools, as one file that includes the bundled d20 rule
 * book. SKM_IO_ERROR names a missing file, and SKM_BAD_INPUT the field or the option at fault. */
SKM_API skm_status skm_import_srd(const char *path, const skm_srd_options *options, skm_import **import,
                                  skm_error *error);

/* Writes what there is to build an encounter from, as JSON: `classes`, a list of names, and `monsters`, each
 * with its `name`, `challenge` (or null), `xp`, `type`, `size`, `hp`, `ac` and `caveats`. Errors are as
 * above. */
SKM_API skm_status skm_srd_list(const char *path, const skm_srd_options *options, const skm_writer *writer,
                                skm_error *error);

/* The files of the rule book, from "d20" on; NULL out of range. An `include` gets one of them if it cannot
 * read a file of that name. */
SKM_API const char *skm_srd_book_name(int index);
SKM_API const char *skm_srd_book_text(int index);

#ifdef __cplusplus
}
#endif
#endif
