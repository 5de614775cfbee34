/* Turns an RPG Maker MV or MZ project into fight files. */
#ifndef SKIRMISH_RPGMAKER_H
#define SKIRMISH_RPGMAKER_H

#include <skirmish/imported.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How the imported heroes play. */
typedef enum skm_hero_tactics {
  SKM_HEROES_USUAL,   /* an import's attack, and an audit's are sensible */
  SKM_HEROES_ATTACK,  /* the plain attack, on the first enemy that stands */
  SKM_HEROES_SENSIBLE /* revive, heal, cure, and else the most harm for the cost */
} skm_hero_tactics;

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
  /* Equipment in place of what actors start with: texts such as "Knight=Excalibur", "Knight=Axe,Sword" for
   * the best of several, or without `Knight=` for anyone whom it suits. "all" and "price<=500" stand for
   * many. */
  const char *const *equip;
  size_t equip_count;
  skm_hero_tactics tactics;
} skm_rpgmaker_options;

/* Imports the RPG Maker MV or MZ project in `folder`, which may also be its data folder. SKM_IO_ERROR names a
 * missing file, and SKM_BAD_INPUT the file and field at fault, or an option that the project cannot meet. */
SKM_API skm_status skm_import_rpgmaker(const char *folder, const skm_rpgmaker_options *options,
                                       skm_import **import, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
