/* A generated fight before it is text, so that a mechanic can replace a key or add to a script. */
#ifndef SKM_TESTS_GENERATOR_DRAFT_H
#define SKM_TESTS_GENERATOR_DRAFT_H

#include "support/generator.h"

/* `key: value`, as static text. */
typedef struct DraftLine {
  const char *text;
  int key_size, size;
} DraftLine;

/* The lines of one key become a list if the key holds a script, `actions` or `tactics`. Else the last stands.
 */
typedef struct DraftMap {
  DraftLine lines[48];
  int count;
} DraftMap;

typedef enum DraftRole { DRAFT_HERO, DRAFT_MATE, DRAFT_BRUTE, DRAFT_IMP, DRAFT_ROLES } DraftRole;

typedef struct DraftFighter {
  uint32_t hp, atk, agi;
  const char *more_stats;
  const char *plays; /* `best` or `random`; NULL if it follows its rules */
  DraftMap keys;
  DraftMap first_rules; /* `tactics` that go before those in `keys` */
} DraftFighter;

typedef struct FightDraft {
  uint64_t dice;
  DraftMap top, bane, boon, jab, smash;
  DraftMap actions; /* the others, each on one line */
  DraftFighter fighters[DRAFT_ROLES];
} FightDraft;

uint32_t draft_below(FightDraft *draft, size_t count);

/* `lines` may be several. */
void draft_put(DraftMap *map, const char *lines);
void draft_drop(DraftMap *map, const char *key);

/* Puts one of the choices, one time in `odds`. */
void draft_maybe(FightDraft *draft, uint32_t odds, DraftMap *map, const char *const *choices, size_t count);

#define MAYBE(draft, odds, map, ...)                                                                         \
  draft_maybe(draft, odds, map, (const char *const[]){__VA_ARGS__},                                          \
              COUNT_OF(((const char *const[]){__VA_ARGS__})))

void draft_add_mechanic(FightDraft *draft, Mechanic mechanic);

#endif
