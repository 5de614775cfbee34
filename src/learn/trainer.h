/* What the stages of training share: the task, the reward, and fights played one real choice at a time. */
#ifndef SKM_LEARN_TRAINER_H
#define SKM_LEARN_TRAINER_H

#include "learn/policy.h"

typedef struct Trainer {
  Arena arena; /* for whatever lasts no longer than the training */
  LearnedPolicy *policy;
  const skm_fight *fight;
  const bool *perfect;
  const Machine *origin;
  const skm_odds_options *options;
  uint64_t key;         /* of its dice, which no reported odds are sampled on */
  uint64_t budget;      /* of the policy gradient, in plain turns; the other stages take a small share more */
  double schedule_left; /* where the policy gradient starts: 1 unless warm */
  Activations activations;                         /* for the calling thread */
  double usual_choices, usual_turns, usual_rounds; /* in a fight played at random */
} Trainer;

/* A fight as reinforcement learning sees it: it halts only where the policy has two moves or more. */
typedef struct Environment {
  const Trainer *trainer;
  Machine machine;
  uint64_t policy_stream;
  uint64_t work;      /* so far */
  uint32_t favourite; /* see skm_environment_explore */
  bool choosing;      /* the moves are listed; else the fight is over or given up on, and has `goal` */
  double goal;
} Environment;

/* `number` keeps its dice apart from the others'. Free its machine either way. */
bool skm_environment_init(Environment *environment, const Trainer *trainer, uint64_t number,
                          skm_error *error);

/* Each plays on to the next real choice. */
bool skm_environment_reset(Environment *environment, uint64_t key);
bool skm_environment_step(Environment *environment, uint32_t choice);

/* A random move. In half of all fights it keeps to one action while it can, and so gets to states that only
 * persistence reaches, such as a full charge. */
bool skm_environment_explore(Environment *environment);

/* The heroes' reward is the goal, scaled to about 1, with these small additions. */
typedef struct RewardWeights {
  double
      shaping; /* times how close the fight was, which tells good play from bad while all fights end alike */
  double health; /* the share of that which counts the heroes' hp in a win */
  double ties;   /* for a win, and half as much for a draw */
  double haste;  /* the share of its distance from a draw that a reward loses in each round */
} RewardWeights;

/* The goal of a fight that is over, as a share of the policy's scale. */
double skm_scaled_goal(const Environment *environment);

/* The reward at the end of a fight that is over. */
double skm_reward(const Environment *environment, const RewardWeights *weights);

/* What a reward that comes `rounds` later is worth now. So each side would win sooner and lose later. */
static inline double discounted(double reward, uint32_t rounds, const RewardWeights *weights) {
  return weights->ties / 2 + (reward - weights->ties / 2) / (1 + weights->haste * rounds);
}

/* The stages after the survey. Each call does one small piece, adds its cost to `*work`, and sets `*done`
 * after the last. A stage's state starts as NULL, and lives in the trainer's arena. */
typedef struct PrioritySearch PrioritySearch;
bool skm_search_priorities(Trainer *trainer, Environment *environment, PrioritySearch **state, bool *done);

typedef struct ActorCritic ActorCritic;
bool skm_follow_gradient(Trainer *trainer, ActorCritic **state, uint64_t *work, bool *done, skm_error *error);
void skm_actor_critic_free(ActorCritic *learner);

/* This one is a single piece. It leaves a side to its priorities if they clearly beat the network. */
bool skm_compare_with_priorities(const Trainer *trainer, Environment *environment);

/* Sets the policy's `success` in this fight. */
bool skm_measure_success(const Trainer *trainer, Environment *environment);

#endif
