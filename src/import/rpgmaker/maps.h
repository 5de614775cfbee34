/* What a project's maps and common events say of its battles. */
#ifndef SKM_IMPORT_RPGMAKER_MAPS_H
#define SKM_IMPORT_RPGMAKER_MAPS_H

#include "import/rpgmaker/game.h"

/* A troop on one map, or in one common event. */
typedef struct Sighting {
  int troop;
  double weight;           /* in the encounter table */
  int events;              /* that start it */
  bool can_flee, can_lose; /* after any of those */
  struct Sighting *next;
} Sighting;

typedef struct Location {
  const char *name;
  int id, steps; /* 0 for a common event */
  double total_weight;
  Sighting *sightings;
  struct Location *next;
} Location;

typedef struct Atlas {
  bool has_maps;
  Location *locations;        /* the maps as the editor lists them, and then the common events */
  const char **joins;         /* for each actor, the first place where it joins the party, or NULL */
  int *joiners, joiner_count; /* those actors, in that order */
  bool has_computed_troops;   /* some event takes its troop from a variable */
  int unread_maps;
} Atlas;

Atlas skm_rm_read_atlas(const RmGame *project);

#endif
