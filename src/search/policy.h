/* The search player's policy: a network, trained on one fight, that stands in for perfect play. */
#ifndef SKM_SEARCH_POLICY_H
#define SKM_SEARCH_POLICY_H

#include "base/crew.h"
#include "search/network.h"
#include <skirmish/odds.h>

enum { MOST_EFFORT = 5 };

/* It never changes once trained, so threads may share it. */
typedef struct Policy {
  Arena arena; /* holds this struct too */
  Senses senses;
  Network network;
  double usual_turns; /* of a fight played at random */
  uint32_t patience;  /* turns after which a fight seems to have stalled */
  bool bluffs;        /* both sides commit unseen, so a player that always did the same could be read */
} Policy;

/* Learns to play the `free` fighters from `origin` (NULL: the start). Of the options, which have their
 * defaults filled in, it reads `effort`, `seed`, `threads`, `max_turns` and `progress`. */
Policy *skm_policy_train(const skm_fight *fight, const bool *free, const Machine *origin,
                         const skm_odds_options *options, skm_error *error);
void skm_policy_free(Policy *policy);

/* Goes to `origin`, or to the start if that is NULL, with the dice of `key` and no turns played. */
void skm_begin_fight(Machine *machine, const Machine *origin, uint64_t key);

/* What a machine's scripts and dice have cost so far, in plain turns. */
static inline uint64_t script_work(const Machine *machine) {
  return machine->work / 8;
}

/* Thinks about the moves that the machine has listed for a free fighter. The thought needs room for
 * `senses.most_inputs` and the fight's `most_moves`. */
void skm_policy_think(const Policy *policy, const Machine *machine, Thought *thought);

/* What a thought cost, in plain turns. */
uint64_t skm_thought_work(const Policy *policy, const Thought *thought);

/* The move to make after that thought. `whims` is drawn from when bluffing or stalled. */
uint32_t skm_policy_pick(const Policy *policy, const Machine *machine, Thought *thought, uint64_t *whims);

/* How well a fight that is over, or given up on, went for the heroes: 1 for a win, plus `margin` times a
 * measure of how close it was. The margin tells good play from bad while every fight ends alike. */
double skm_policy_score(const Policy *policy, const Machine *machine, double margin);

/* The margin at the end of training. */
#define LAST_MARGIN 0.05

#endif
