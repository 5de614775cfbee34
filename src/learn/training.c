/* Training in four stages: a survey of the fight, a search for priorities, the policy gradient, and a
 * comparison of the network with the priorities. A trained player that is given takes the place of the first
 * two. */
#include "base/assert.h"
#include "base/random.h"
#include "learn/trained.h"
#include "learn/trainer.h"
#include "learn/warm_start.h"
#include "script/arithmetic.h"

enum { SURVEY_FIGHTS = 200, SURVEY_WORK = 300000 };

/* In plain turns. */
static const uint64_t BUDGET_BY_EFFORT[MOST_EFFORT] = {15000000, 60000000, 150000000, 400000000, 1000000000};

/* A warm start runs only the end of the schedule, on a share of the budget. */
static const double WARM_SCHEDULE = 0.08, WARM_BUDGET = 0.05;

typedef enum TrainingStage {
  STAGE_SURVEY,
  STAGE_PRIORITIES,
  STAGE_GRADIENT,
  STAGE_COMPARISON,
  STAGE_TRAINED
} TrainingStage;

struct Training {
  Trainer trainer;
  TrainingStage stage;
  Environment environment;
  PrioritySearch *search;
  ActorCritic *learner;
};

/* With hundreds of fighters a turn is slower than it counts as, and gradients add little to good priorities.
 */
static uint64_t budget_for(const skm_fight *fight, int effort) {
  enum { FIGHTERS_PER_SHARE = 100 };
  return BUDGET_BY_EFFORT[effort - 1] / (1 + fight->fighter_count / FIGHTERS_PER_SHARE);
}

static void widen_ranges(CellRange *ranges, const Machine *machine) {
  for (Cell cell = 0; cell < machine->fight->state_size; cell++) {
    ranges[cell].low = smaller(ranges[cell].low, machine->cells[cell]);
    ranges[cell].high = larger(ranges[cell].high, machine->cells[cell]);
  }
}

/* Plays at random, to learn how far each cell and the goal range, and how long a fight is. */
static bool survey(Trainer *trainer, Environment *environment, CellRange *ranges) {
  LearnedPolicy *policy = trainer->policy;
  Machine *machine = &environment->machine;
  const double *start = trainer->origin ? trainer->origin->cells : trainer->fight->start;
  for (Cell cell = 0; cell < trainer->fight->state_size; cell++)
    ranges[cell] = (CellRange){start[cell], start[cell], 0};
  double fights = 0;
  double turns = 0;
  double rounds = 0;
  double choices = 0;
  machine->max_turns = (uint32_t)trainer->options->max_turns;
  while (fights < (double)SURVEY_FIGHTS && environment->work < SURVEY_WORK) {
    if (!skm_environment_reset(environment, random_bits(&environment->policy_stream)))
      return false;
    while (environment->choosing) {
      /* Keeping to one action for ever could make a short fight seem endless. */
      if (machine->position.turns > 100)
        environment->favourite = UINT32_MAX;
      widen_ranges(ranges, machine);
      environment->work += trainer->fight->state_size / 32;
      choices++;
      if (!skm_environment_explore(environment))
        return false;
    }
    fights++;
    turns += machine->position.turns;
    rounds += machine->position.round - (trainer->origin ? trainer->origin->position.round : 0);
    policy->goal_scale = larger(policy->goal_scale, environment->goal);
  }
  trainer->usual_choices = choices / fights;
  trainer->usual_turns = larger(turns / fights, 1);
  trainer->usual_rounds = larger(rounds / fights, 1);
  policy->patience = (uint32_t)smaller(400 + 20 * turns / fights, trainer->options->max_turns);
  return true;
}

/* The priorities start as the actions are listed, with passing last. */
static bool make_network(Trainer *trainer, CellRange *ranges) {
  LearnedPolicy *policy = trainer->policy;
  const skm_fight *fight = trainer->fight;
  if (!skm_features_make(&policy->features, &policy->arena, fight, trainer->perfect, ranges) ||
      !skm_network_make(&policy->network, &policy->arena, &policy->features) ||
      !(policy->priorities = ARENA_NEW(&policy->arena, ActionPriority, policy->features.action_rows)))
    return false;
  void *memory = skm_arena_allocate(&trainer->arena, 1, skm_activations_size(policy));
  if (!memory)
    return false;
  skm_activations_place(&trainer->activations, policy, memory);
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    for (int slot = 0; trainer->perfect[fighter] && slot <= fight->fighters[fighter].about.action_count;
         slot++)
      policy->priorities[policy->features.first_rows[fighter] + (uint32_t)slot].rank = (uint32_t)slot;
  return true;
}

static double odds_for(double chance) {
  return (chance + 0.002) / (1.002 - chance);
}

/* How much of a full training a warm start still needs, from 0 to 1. The scores are for the side that is
 * played. An anchor that always won or always lost has not had to learn what decides a close fight. */
static double share_to_learn(double known, double anchor_score, double score) {
  const double near_ratio = 40, far_ratio = 300; /* between the odds in the two fights */
  if (score < 0.99 && (anchor_score < 0.03 || anchor_score > 0.97))
    return 1;
  double ratio = score < 0.99 ? odds_for(anchor_score) / odds_for(score) : 1;
  return smaller(2 * (1 - known) + larger(larger(ratio, 1 / ratio) - near_ratio, 0) / far_ratio, 1);
}

/* The policy has the anchor's weights, of which the share `known` fitted. Says whether they are worth
 * keeping. */
static bool plan_warm_start(Training *training, double known, bool *is_warm) {
  Trainer *trainer = &training->trainer;
  const LearnedPolicy *policy = trainer->policy;
  double anchor_success = policy->success;
  if (!skm_measure_success(trainer, &training->environment))
    return false;
  double share = policy->plays[SKM_HEROES] ? share_to_learn(known, anchor_success, policy->success)
                                           : share_to_learn(known, 1 - anchor_success, 1 - policy->success);
  *is_warm = share < 1;
  trainer->schedule_left = smaller(WARM_SCHEDULE + share, 1);
  trainer->budget = (uint64_t)((double)trainer->budget * smaller(WARM_BUDGET + share, 1));
  return true;
}

/* A bluffing policy has no use for priorities, which are the very thing that can be read. */
static bool set_out(Training *training, skm_error *error) {
  Trainer *trainer = &training->trainer;
  LearnedPolicy *policy = trainer->policy;
  const skm_trained *given = trainer->options->trained;
  const PartList *parts = NULL;
  CellRange *ranges = ARENA_NEW(&policy->arena, CellRange, trainer->fight->state_size);
  if (!ranges)
    return skm_fail_memory(error);
  if (!survey(trainer, &training->environment, ranges) ||
      (given && !skm_trained_parts(given, trainer->options, &parts, error)) ||
      (parts && !skm_parts_give_ranges(parts, trainer->fight, ranges, error)))
    return false;
  if (!make_network(trainer, ranges))
    return skm_fail_memory(error);
  double known = 0;
  bool is_final = given && !given->anchor;
  if (parts && !skm_parts_give_weights(parts, policy, is_final, &known, error))
    return false;
  training->environment.machine.max_turns = policy->patience;
  training->stage = STAGE_TRAINED;
  if (is_final || trainer->usual_choices == 0)
    return true;
  bool is_warm = false;
  if (parts && !plan_warm_start(training, known, &is_warm))
    return false;
  policy->by_priority[SKM_HEROES] = policy->by_priority[SKM_MONSTERS] = false;
  if (!is_warm)
    skm_network_randomize(&policy->network, &policy->features, trainer->key);
  training->stage = is_warm || policy->bluffs ? STAGE_GRADIENT : STAGE_PRIORITIES;
  return true;
}

/* Does one small piece of the stage in hand, and adds its cost to `*work`. */
static bool advance(Training *training, uint64_t *work, skm_error *error) {
  Trainer *trainer = &training->trainer;
  Environment *environment = &training->environment;
  environment->machine.error = error;
  uint64_t before = environment->work;
  bool done = false;
  bool ok = false;
  switch (training->stage) {
  case STAGE_SURVEY: ok = set_out(training, error); break;
  case STAGE_PRIORITIES: ok = skm_search_priorities(trainer, environment, &training->search, &done); break;
  case STAGE_GRADIENT: ok = skm_follow_gradient(trainer, &training->learner, work, &done, error); break;
  default:
    ok = done = (trainer->policy->bluffs || skm_compare_with_priorities(trainer, environment)) &&
                skm_measure_success(trainer, environment);
  }
  *work += environment->work > before ? environment->work - before : 0;
  if (done)
    training->stage++;
  return ok;
}

Training *skm_training_create(const skm_fight *fight, const bool *perfect, const Machine *origin,
                              const skm_odds_options *options, skm_error *error) {
  ASSERT(options->effort >= 1 && options->effort <= MOST_EFFORT);
  Arena arena = {.allocator = fight->arena.allocator};
  Training *training = skm_allocate(&arena.allocator, 1, sizeof *training);
  if (!training) {
    skm_fail_memory(error);
    return NULL;
  }
  training->trainer = (Trainer){.arena = arena,
                                .fight = fight,
                                .perfect = perfect,
                                .origin = origin,
                                .options = options,
                                .key = scramble(options->seed ^ UINT64_C(0x7EAC4E27EAC4E2)),
                                .budget = budget_for(fight, options->effort),
                                .schedule_left = 1};
  LearnedPolicy *policy = training->trainer.policy = ARENA_NEW(&arena, LearnedPolicy, 1);
  if (policy) {
    policy->arena = arena;
    for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
      policy->plays[fight->fighters[fighter].about.side] |= perfect[fighter];
    policy->bluffs =
        fight->model->commits_at_round_start && policy->plays[SKM_HEROES] && policy->plays[SKM_MONSTERS];
  }
  if (policy ? skm_environment_init(&training->environment, &training->trainer, 0, error)
             : skm_fail_memory(error))
    return training;
  skm_training_free(training);
  return NULL;
}

bool skm_training_work(Training *training, uint64_t turns, LearnedPolicy **policy, skm_error *error) {
  ASSERT(training->trainer.policy);
  *policy = NULL;
  for (uint64_t work = 0; training->stage != STAGE_TRAINED;) {
    if (turns > 0 && work >= turns)
      return true;
    if (!advance(training, &work, error))
      return false;
  }
  *policy = training->trainer.policy;
  training->trainer.policy = NULL;
  return true;
}

void skm_training_free(Training *training) {
  if (!training)
    return;
  skm_allocator allocator = training->trainer.arena.allocator;
  skm_actor_critic_free(training->learner);
  skm_machine_free(&training->environment.machine);
  skm_arena_free(&training->trainer.arena);
  skm_policy_free(training->trainer.policy);
  skm_release(&allocator, training);
}

LearnedPolicy *skm_policy_train(const skm_fight *fight, const bool *perfect, const Machine *origin,
                                const skm_odds_options *options, skm_error *error) {
  LearnedPolicy *policy = NULL;
  Training *training = skm_training_create(fight, perfect, origin, options, error);
  if (training)
    (void)skm_training_work(training, 0, &policy, error);
  skm_training_free(training);
  return policy;
}
