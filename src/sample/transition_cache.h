/* The simulator's fast path. A scripted fight with few enough outcome tables has them all worked out first,
 * and each step is then one draw from one table. Threads may share one. */
#ifndef SKM_SAMPLE_TRANSITION_CACHE_H
#define SKM_SAMPLE_TRANSITION_CACHE_H

#include "solve/keys.h"

typedef struct Situation Situation;

typedef struct Transition {
  StateKey keep, add; /* as in an Outcome */
  const Situation *next;
  uint32_t rounds, turns;
} Transition;

/* Walker's alias method: every bucket is as likely, and `threshold` splits it between its two transitions. */
typedef struct AliasBucket {
  uint64_t threshold;
  Transition transitions[2];
} AliasBucket;

typedef struct AliasTable {
  const AliasBucket *buckets;
  uint32_t bits; /* there are 2^bits buckets; at least 1 */
} AliasTable;

/* All the states with one context in which the same fighters have hp. */
struct Situation {
  const uint32_t *places;    /* for each axis and hp; one from each axis adds up to a place in `aliases` */
  const AliasTable *aliases; /* NULL once the fight is over */
  const double *cells;       /* of one such state */
  Stop stop;
  bool halts; /* the fight is over, or one of several waves enters */
};

typedef struct TransitionCache {
  Arena arena; /* holds this struct too */
  Axis axes[MOST_HP_BITS];
  uint32_t axis_count;
  const Situation *first;
  StateKey start;
  uint32_t round; /* at the start */
} TransitionCache;

/* For fights from the state of `origin`, by everyone's tactics. Leaves `*cache` NULL if making it would take
 * more than `work`, as the solver counts that. Fails only if memory is refused. */
bool skm_transition_cache_make(const Machine *origin, uint64_t work, TransitionCache **cache,
                               skm_error *error);
void skm_transition_cache_free(TransitionCache *cache);

static inline bool wave_enters_at(Stop stop) {
  return stop_kind(stop) == STOP_WAVE;
}

/* Called as each of several waves enters, and with each fight as it ended, or as it stood after the machine's
 * `max_turns`. */
typedef bool (*FinishFn)(void *context);

/* Plays the fights of `seed` from number `first` up to `end`, not in order, leaving each in `machine`. */
bool skm_transition_cache_play(const TransitionCache *cache, uint64_t seed, uint64_t first, uint64_t end,
                               Machine *machine, FinishFn finish, void *context);

#endif
