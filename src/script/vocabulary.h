/* The names that a file defines, as formulas and keys look them up. */
#ifndef SKM_SCRIPT_VOCABULARY_H
#define SKM_SCRIPT_VOCABULARY_H

#include "script/syntax.h"

/* What a local or a function's parameter holds, as far as its uses tell. */
typedef enum Holds { HOLDS_ANYTHING, HOLDS_VALUE, HOLDS_STATUS, HOLDS_ELEMENT, HOLDS_POOL } Holds;

typedef struct Signature {
  uint32_t parameter_count;
  const Holds *holds;
  Traits traits;
} Signature;

/* The ways in which a name is used, which the warnings go by. */
typedef enum Use {
  USE_STAT,
  USE_STATUS,
  USE_ACTION,
  USE_PARAM,
  USE_ELEMENT_DEALT,
  USE_ELEMENT_WORN, /* as a fighter's `element` */
  USE_ELEMENT_ARMOR,
  USE_ELEMENT_KNOWN,  /* by a chart, `takes` or a hook */
  USE_TAG_GIVEN,      /* under `tags` */
  USE_TAG_ASKED,      /* by `using`, `cards` or `forbids` */
  USE_WINDOW_OPENED,  /* by `offer` */
  USE_WINDOW_AWAITED, /* by `when` */
  USE_CARD_ADDED,     /* an action, by `add_card` */
  USE_COUNT
} Use;

/* The tables are a model's. Stats, elements, tags and windows can gain names; a table that `borrows` from an
 * earlier model is copied first. */
typedef struct Vocabulary {
  Arena *arena;
  skm_error *error;
  const NameTable *params, *shared, *fighters, *statuses, *actions, *functions;
  NameTable *stats, *elements, *tags, *windows;
  bool borrows_stats, borrows_elements, borrows_tags, borrows_windows;
  const Signature *signatures;
  const Source *built_ins; /* whose use of a status is not noted, since the file did not write it */
  uint32_t first_fixed_stat, last_fixed_stat; /* those that no script may change */
  const char *missing_stat;                   /* the latest that was asked for in vain */
  VEC(Place) first_use[USE_COUNT];            /* by number; without a source if unused */
} Vocabulary;

/* Gives the number of `name` in the table, or fails with the nearest that it has. `kind` is as "status". */
bool skm_look_up(const NameTable *table, const char *kind, Name name, Place place, uint32_t *index,
                 skm_error *error);

/* Hints at the nearest name in the table, or else at what it holds. Returns false. */
bool skm_hint_names(skm_error *error, const NameTable *table, const char *key);

/* These also note the use. `max_X` becomes a stat if X is one, and any name becomes an element, a tag or a
 * window. */
bool skm_use_stat(Vocabulary *vocabulary, Name name, Place place, uint32_t *index);
bool skm_use_status(Vocabulary *vocabulary, Name name, Place place, uint32_t *index);
bool skm_use_element(Vocabulary *vocabulary, Name name, Place place, Use use, uint32_t *index);
bool skm_use_tag(Vocabulary *vocabulary, Name name, Place place, Use use, uint32_t *index);
bool skm_use_window(Vocabulary *vocabulary, Name name, Place place, Use use, uint32_t *index);
bool skm_note_use(Vocabulary *vocabulary, Use use, uint32_t index, Place place);

/* NULL if there was none. */
const Place *skm_first_use(const Vocabulary *vocabulary, Use use, uint32_t index);

/* Fails if the stat is one that nothing may change. */
bool skm_check_changeable(const Vocabulary *vocabulary, uint32_t stat, Place place);

/* The stat X for the key `max_X`; else SKM_NONE. */
int skm_stat_under_maximum(const NameTable *stats, const char *key);

/* The definition that `goblin` or `goblin_2` names, or SKM_NONE; false if memory is refused. */
bool skm_find_fighter(const Vocabulary *vocabulary, const char *key, int *definition);

void skm_vocabulary_free(Vocabulary *vocabulary);

#endif
