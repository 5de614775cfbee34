/* The learned player, which results call the search player: a policy, trained on one fight, that stands in
 * for perfect play. It looks no moves ahead. */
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
  ActionPriority *priorities; /* for each action row */
  uint32_t patience;          /* turns after which a training fight is given up */
  double goal_scale;          /* the goal that scores 1 */
  double success;             /* the mean score that it gave the heroes in a few hundred fights */
  bool plays[2];              /* for each side, whether it plays any of its fighters */
  bool by_priority[2];        /* whether the side's priorities beat its network, as they may in a crowd */
  bool bluffs; /* both sides commit unseen, so a player that always did the same could be read */
} LearnedPolicy;

/* Training that can be done in slices, with the same result however it is cut. */
typedef struct Training Training;

/* Will learn to play the `perfect` fighters from `origin` (NULL: the start). Of the options, which have their
 * defaults filled in, it reads `effort`, `seed`, `threads`, `max_turns`, `trained` and `progress`. The
 * arguments must outlive the training. */
Training *skm_training_create(const skm_fight *fight, const bool *perfect, const Machine *origin,
                              const skm_odds_options *options, skm_error *error);

/* Works for about `turns` plain turns, or to the end if that is 0. At the end it hands over `*policy`, which
 * is NULL until then. After the end or a failure, the training can only be freed. */
bool skm_training_work(Training *training, uint64_t turns, LearnedPolicy **policy, skm_error *error);
void skm_training_free(Training *training);

/* All of a training in one call. */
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

/* Runs the network on the moves that the machine has listed, and returns the work that it took. */
uint64_t skm_policy_evaluate(const LearnedPolicy *policy, const Machine *machine, Activations *activations);

/* The number of the listed move to make. It draws from `policy_stream` if it mixes or has stalled, and adds
 * to `work`. */
uint32_t skm_policy_choose(const LearnedPolicy *policy, const Machine *machine, Activations *activations,
                           uint64_t *policy_stream, uint64_t *work);

#endif
