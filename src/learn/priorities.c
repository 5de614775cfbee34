/* Priority policies, found by hill climbing with common random numbers: whole ways of playing are tried on
 * the same dice. That shows what single moves hide: a plan that only pays when it is kept to, or focused fire
 * in a crowd, where no one blow decides anything. A trial ends early once it is clearly no better (racing).
 */
#include "base/format_limits.h"
#include "base/random.h"
#include "learn/trainer.h"
#include "script/arithmetic.h"
#include <math.h>
#include <string.h>

enum {
  BUDGET_SHARE = 16, /* the search and the comparison each take at most one part in this many */
  TRIALS_AN_ACTION = 12,
  MOST_TRIALS = 400,
  MOST_TRIAL_FIGHTS = 200,
  FEWEST_FIGHTS = 6,
  MOST_COMPARED_FIGHTS = 2000
};

struct PrioritySearch {
  uint32_t trials_left, fights;
  double rewards[MOST_TRIAL_FIGHTS]; /* of the best priorities so far */
};

/* By how much one way of playing has beaten another on the same dice. */
typedef struct PairedLead {
  double fights, sum, squares;
} PairedLead;

static void add_lead(PairedLead *lead, skm_side side, double reward, double rival) {
  double difference = side == SKM_HEROES ? reward - rival : rival - reward;
  *lead = (PairedLead){lead->fights + 1, lead->sum + difference, lead->squares + difference * difference};
}

static double standard_error_of_sum(PairedLead lead) {
  return sqrt(larger(lead.squares - lead.sum * lead.sum / lead.fights, 0));
}

/* `activations` may be NULL if both sides go by their priorities. */
static bool play_fight(Environment *environment, uint64_t key, Activations *activations, double shaping,
                       double *reward) {
  const Trainer *trainer = environment->trainer;
  Machine *machine = &environment->machine;
  Progress progress = {trainer->options->progress, trainer->options->progress_context, "training", 0, 0};
  if (!skm_progress_report(&progress, machine->error) || !skm_environment_reset(environment, key))
    return false;
  while (environment->choosing)
    if (!skm_environment_step(environment,
                              skm_policy_choose(trainer->policy, machine, activations,
                                                &environment->policy_stream, &environment->work)))
      return false;
  RewardWeights weights = {shaping, activations ? 0 : 1, 0.01, 0.01 / trainer->usual_rounds};
  *reward = discounted(skm_reward(environment, &weights), machine->position.round, &weights);
  return true;
}

static bool play_trial_fight(Environment *environment, uint32_t number, double *reward) {
  return play_fight(environment, random_stream(~environment->trainer->key, number), NULL, 0.3, reward);
}

/* Changes the aim of one of a fighter's actions, or moves one or two of them to a new place in its order. */
static void mutate(ActionPriority *priorities, uint32_t count, uint64_t *stream) {
  if (random_below(stream, 3) == 0) {
    ActionPriority *aimed = &priorities[random_below(stream, count)];
    aimed->aim = (PriorityAim)((aimed->aim + 1 + random_below(stream, PRIORITY_AIMS - 1)) % PRIORITY_AIMS);
    return;
  }
  for (uint32_t moves = 1 + random_below(stream, 2); moves > 0; moves--) {
    ActionPriority *moved = &priorities[random_below(stream, count)];
    uint32_t from = moved->rank;
    uint32_t to = random_below(stream, 2) == 0 ? 0 : random_below(stream, count);
    for (ActionPriority *other = priorities; other < priorities + count; other++) {
      other->rank -= other->rank > from;
      other->rank += other->rank >= to;
    }
    moved->rank = to;
  }
}

static uint32_t draw_played_fighter(const Trainer *trainer, uint64_t *stream) {
  for (;;) {
    uint32_t fighter = random_below(stream, trainer->fight->fighter_count);
    if (trainer->perfect[fighter])
      return fighter;
  }
}

static bool try_mutation(const Trainer *trainer, Environment *environment, PrioritySearch *search) {
  uint32_t fighter = draw_played_fighter(trainer, &environment->policy_stream);
  const skm_fighter *about = &trainer->fight->fighters[fighter].about;
  ActionPriority *priorities = trainer->policy->priorities + trainer->policy->features.first_rows[fighter];
  ActionPriority before[2 * MOST_PER_FIGHTER + 1]; /* actions, cards and a pass */
  bool can_pass = trainer->fight->has_reactions || trainer->fight->has_bench;
  uint32_t count = (uint32_t)about->action_count + can_pass;
  size_t size = count * sizeof *priorities;
  memcpy(before, priorities, size);
  if (size > 0)
    mutate(priorities, count, &environment->policy_stream);
  double rewards[MOST_TRIAL_FIGHTS];
  PairedLead lead = {0};
  for (uint32_t number = 0; number < search->fights; number++) {
    if (!play_trial_fight(environment, number, &rewards[number]))
      return false;
    add_lead(&lead, about->side, rewards[number], search->rewards[number]);
    if (number >= 2 * FEWEST_FIGHTS && lead.sum <= -2 * standard_error_of_sum(lead))
      break;
  }
  if (lead.sum > 0)
    memcpy(search->rewards, rewards, search->fights * sizeof *rewards);
  else
    memcpy(priorities, before, size);
  return true;
}

static bool start_search(Trainer *trainer, Environment *environment, PrioritySearch *search) {
  enum { SAVED_BY_RACING = 3 };
  LearnedPolicy *policy = trainer->policy;
  policy->by_priority[SKM_HEROES] = policy->by_priority[SKM_MONSTERS] = true;
  search->trials_left =
      (uint32_t)smaller((double)TRIALS_AN_ACTION * (double)policy->features.action_rows, MOST_TRIALS);
  environment->work = 0;
  if (!play_trial_fight(environment, 0, search->rewards))
    return false;
  double work_a_trial =
      (double)trainer->budget / (double)BUDGET_SHARE * (double)SAVED_BY_RACING / search->trials_left;
  search->fights = (uint32_t)smaller(1 + work_a_trial / (double)environment->work, MOST_TRIAL_FIGHTS);
  for (uint32_t number = 1; number < search->fights; number++)
    if (!play_trial_fight(environment, number, &search->rewards[number]))
      return false;
  return true;
}

bool skm_search_priorities(Trainer *trainer, Environment *environment, PrioritySearch **state, bool *done) {
  LearnedPolicy *policy = trainer->policy;
  if (!*state)
    return (*state = ARENA_NEW(&trainer->arena, PrioritySearch, 1))
               ? start_search(trainer, environment, *state)
               : skm_fail_memory(environment->machine.error);
  *done = (*state)->trials_left-- == 0 || environment->work >= trainer->budget / BUDGET_SHARE;
  if (!*done)
    return try_mutation(trainer, environment, *state);
  policy->by_priority[SKM_HEROES] = policy->by_priority[SKM_MONSTERS] = false;
  for (uint32_t row = 0; row < policy->features.action_rows; row++)
    skm_network_bias(&policy->network, row, policy->priorities[row]);
  return true;
}

static bool compare_on_side(const Trainer *trainer, Environment *environment, Activations *activations,
                            skm_side side) {
  enum { FEWEST_TO_BE_SURE = 50 };
  bool *by_priority = &trainer->policy->by_priority[side];
  PairedLead lead = {0};
  environment->work = 0;
  while (lead.fights < (double)FEWEST_FIGHTS ||
         (lead.fights < (double)MOST_COMPARED_FIGHTS && environment->work < trainer->budget / BUDGET_SHARE)) {
    uint64_t key = random_bits(&environment->policy_stream);
    double rewards[2];
    for (int way = 0; way < 2; way++) {
      *by_priority = way;
      if (!play_fight(environment, key, activations, 0.02, &rewards[way]))
        return false;
    }
    add_lead(&lead, side, rewards[1], rewards[0]);
    if (lead.fights >= (double)FEWEST_TO_BE_SURE && lead.sum < -4 * standard_error_of_sum(lead))
      break;
  }
  *by_priority = lead.sum > 1.5 * standard_error_of_sum(lead);
  return true;
}

bool skm_compare_with_priorities(const Trainer *trainer, Environment *environment) {
  Activations activations = trainer->activations;
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    if (trainer->policy->plays[side] && !compare_on_side(trainer, environment, &activations, side))
      return false;
  return true;
}

bool skm_measure_success(const Trainer *trainer, Environment *environment) {
  enum { MOST_FIGHTS = 500, MOST_WORK = 200000 };
  Activations activations = trainer->activations;
  uint32_t fights = 0;
  double goals = 0;
  for (environment->work = 0; fights < MOST_FIGHTS && environment->work < MOST_WORK; fights++) {
    double reward = 0;
    if (!play_fight(environment, random_stream(trainer->key + 1, fights), &activations, 0, &reward))
      return false;
    goals += smaller(skm_scaled_goal(environment), 1);
  }
  trainer->policy->success = goals / fights;
  return true;
}
