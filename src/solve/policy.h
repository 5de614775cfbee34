/* What perfect players do in each solved state: one move, or where both sides commit unseen, a mix for each.
 */
#ifndef SKM_SOLVE_POLICY_H
#define SKM_SOLVE_POLICY_H

#include "solve/store.h"
#include "solve/tables.h"

/* In a stored move: another is as good, and the tie has not been broken yet. */
enum { MOVE_IS_TIED = 1 << 15 };

/* One side's plan, as what it adds to the number of the joint move. */
typedef struct MixEntry {
  double chance;
  uint32_t move;
} MixEntry;

/* Its chances are above 0. Good until the next mix is set. */
typedef struct Mix {
  const MixEntry *entries;
  uint32_t count;
} Mix;

typedef struct SolvedPolicy {
  Resources *resources;
  Store *moves;   /* the store of the values, which keeps a move beside each */
  KeyTable spans; /* by the key of a matrix game: where each side's entries are */
  VEC(MixEntry) entries;
  VEC(Outcome) outcomes; /* of `mixed` */
  TableMove mixed;
} SolvedPolicy;

SolvedPolicy skm_solved_policy_make(Resources *resources, Store *moves);

/* Forgets the mixes; the moves go with their store. */
void skm_solved_policy_clear(SolvedPolicy *policy);

/* `chances` has one for each of the side's plans, of which number n adds n times `stride` to a joint move. */
bool skm_solved_policy_set_mix(SolvedPolicy *policy, StateKey key, skm_side side, const double *chances,
                               uint32_t count, uint32_t stride);

/* A side's mix. Outside a matrix game that is the whole move, for either side, and is kept in `pure`. */
Mix skm_solved_policy_mix(const SolvedPolicy *policy, StateKey key, skm_side side, MixEntry *pure);

/* The two mixes of a matrix game as one move, until the next call. NULL on failure. */
const TableMove *skm_solved_policy_blend(SolvedPolicy *policy, const TransitionTable *table, StateKey key);

static inline uint32_t policy_move(const SolvedPolicy *policy, StateKey key) {
  return policy->moves->keeps_moves ? *stored_move(policy->moves, key) & (MOVE_IS_TIED - 1U) : 0;
}

static inline bool policy_is_tied(const SolvedPolicy *policy, StateKey key) {
  return policy->moves->keeps_moves && *stored_move(policy->moves, key) >= MOVE_IS_TIED;
}

/* What follows a solved state as it is played. NULL on failure. */
static inline const TableMove *policy_follow(SolvedPolicy *policy, const TransitionTable *table,
                                             StateKey key) {
  if (table->move_count == 1)
    return table->moves;
  return table->rows > 0 ? skm_solved_policy_blend(policy, table, key)
                         : &table->moves[policy_move(policy, key)];
}

#endif
