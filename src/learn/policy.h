/* The search player's policy: a network, trained on one fight, that stands in for perfect play. */
#ifndef SKM_LEARN_POLICY_H
#define SKM_LEARN_POLICY_H

#include "base/parallel.h"
#include "learn/network.h"
#include <skirmish/odds.h>

enum { MOST_EFFORT = 5 };

/* It never changes once trained, so threads may share it. */
typedef struct LearnedPolicy {
  Arena arena; /* holds this struct too */
  Features features;
  Network network;
  Habit *habits;      /* for each action row */
  double usual_turns; /* of a fight played at random */
  uint32_t patience;  /* turns after which a practice fight is given up */
  bool plays[2];      /* for each side, whether it has a free fighter */
  bool by_habit[2];   /* whether its habits beat its network, as they may in a crowd */
  bool bluffs;        /* both sides commit unseen, so a player that always did the same could be read */
} LearnedPolicy;

/* Learns to play the `free` fighters from `origin` (NULL: the start). Of the options, which have their
 * defaults filled in, it reads `effort`, `seed`, `threads`, `max_turns` and `progress`. */
LearnedPolicy *skm_policy_train(const skm_fight *fight, const bool *perfect, const Machine *origin,
                                const skm_odds_options *options, skm_error *error);
void skm_policy_free(LearnedPolicy *policy);

/* Goes to `origin`, or to the start if that is NULL, with the dice of `key` and no turns or work so far. */
void skm_begin_fight(Machine *machine, const Machine *origin, uint64_t key);

/* What the fight that was begun has cost so far. Work is counted in plain turns, of which a core plays ten
 * to twenty million a second; in a crowd, a turn has many fighters to look through. */
static inline uint64_t fight_work(const Machine *machine) {
  return (uint64_t)machine->position.turns * (32 + machine->fight->fighter_count) / 32 + machine->work / 8;
}

static inline skm_side choosing_side(const Machine *machine) {
  return stop_fighter(machine->position.stop) <= machine->fight->heroes.last ? SKM_HEROES : SKM_MONSTERS;
}

/* The bytes that a policy's activations need, and their arrays laid out in that much aligned memory. */
size_t skm_activations_size(const LearnedPolicy *policy);
void skm_activations_place(Activations *activations, const LearnedPolicy *policy, void *memory);

/* Has the network think about the moves that the machine has listed for a free fighter, and returns the work
 * that it took. The thought needs room for `senses.most_inputs` and the fight's `most_moves`. */
uint64_t skm_policy_think(const LearnedPolicy *policy, const Machine *machine, Activations *activations);

/* The number of the listed move to make. It draws from `whims` if bluffing or stalled, and adds to `work`. */
uint32_t skm_policy_choose(const LearnedPolicy *policy, const Machine *machine, Activations *activations,
                           uint64_t *policy_stream, uint64_t *work);

/* How well a fight that is over, or given up on, went for the heroes: 1 for a win, plus `margin` times a
 * measure of how close it was. The margin tells good play from bad while every fight ends alike. */
double skm_policy_score(const LearnedPolicy *policy, const Machine *machine, double margin);

/* The margin at the end of training. */
#define LAST_MARGIN 0.05

#endif
