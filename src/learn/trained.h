/* A policy apart from any fight: lists of numbers, each under a key that names what it is about. That is both
 * the stored form of a player and the way in which one fight's training starts from another's. */
#ifndef SKM_LEARN_TRAINED_H
#define SKM_LEARN_TRAINED_H

#include "base/names.h"
#include "base/output.h"
#include "learn/policy.h"
#include <skirmish/trained.h>
#include <stdatomic.h>

typedef struct PolicyPart {
  const double *numbers;
  uint32_t count;
} PolicyPart;

/* A key is a word and then names in quotes, as in `input "stat" "knight" "hp"`. */
typedef struct PartList {
  Arena arena;
  const char *name; /* for messages */
  NameTable keys;
  VEC(PolicyPart) parts; /* numbered as the keys are */
} PartList;

struct skm_trained {
  PartList list;

  /* Only in a warm start, which fills `list` when it is first needed. */
  skm_definition *anchor;
  skm_odds_options anchor_options;
  atomic_bool busy;
  bool tried;
};

/* NULL if memory is refused. */
skm_trained *skm_trained_allocate(const skm_allocator *allocator, skm_error *error);

/* Adds a name to a key. */
void skm_put_key_name(Output *key, const char *name);

/* Takes a copy of the key, and keeps `numbers`. False if memory is refused. */
bool skm_parts_add(PartList *list, const char *key, PolicyPart part);

/* Fills an empty list from a policy. */
bool skm_parts_take(PartList *list, const LearnedPolicy *policy, skm_error *error);

/* Notes the effort that the player was trained at, for the results that it plays in. */
bool skm_trained_set_effort(skm_trained *trained, int effort, skm_error *error);

/* That effort, or `otherwise` if there is no player or it does not say. */
int skm_trained_effort(const skm_trained *trained, int otherwise);

/* The way back has two steps, since the ranges decide the shape of the network. Whatever the list does not
 * have stays as it is, and `*known` is the share of the weights that it had. With `strict`, a missing action
 * is an error. */
bool skm_parts_give_ranges(const PartList *list, const skm_fight *fight, CellRange *ranges, skm_error *error);
bool skm_parts_give_weights(const PartList *list, LearnedPolicy *policy, bool strict, double *known,
                            skm_error *error);

/* The nearest float. Weights are floats, so that is as far as the checksum looks. */
static inline double as_float(double number) {
  return number > -1e30 && number < 1e30 ? (double)(float)number : number;
}

/* Tells two stored players apart, as for the identity of a job. */
uint64_t skm_trained_checksum(const skm_trained *trained);

#endif
