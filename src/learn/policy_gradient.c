/* Synchronous advantage actor-critic (A2C), with generalised advantage estimation (GAE), an entropy bonus and
 * Adam. If the policy plays both sides, they learn at once by self-play.
 *
 * A fixed number of workers each play a short run of choices on dice of their own, and their gradients are
 * added in order, so threads change nothing. */
#include "base/assert.h"
#include "base/random.h"
#include "learn/trainer.h"
#include "script/arithmetic.h"
#include <math.h>
#include <string.h>

enum {
  WORKERS = 8,
  RUN_LENGTH = 40,        /* choices that a worker learns from at a time */
  SPARE_ROOM = 4096,      /* inputs and moves in a run, beyond the two choices that always fit */
  RUN_WORK = 5000,        /* ends a run in which choices are rare */
  LEAST_STEP_WORK = 11250 /* what a step counts for at least, since a small fight needs no more of them */
};

static const double FIRST_RATE = 0.03;
static const double FIRST_SHAPING = 0.5, LAST_SHAPING = 0.02;
static const double FIRST_ENTROPY_BONUS = 0.3;
static const double FIRST_LAMBDA = 0.93, LAST_LAMBDA = 0.8; /* of GAE: lower as the values get better */
static const double FIRST_EXPLORING = 0.2,
                    LAST_EXPLORING = 0.03;  /* the share of fights that open at random */
static const double BLUFFERS_ENTROPY = 0.1; /* the share of the first bonus that a bluffing policy keeps */
static const double BLUFFERS_RATE = 0.08; /* of the usual rate, at which its mix of moves would swing wide */
static const double AVERAGED_SHARE = 0.5; /* of the schedule, the last; see average_weights */

/* A choice that is waiting to be learnt from. */
typedef struct Experience {
  Activations activations;
  uint32_t chosen;
  uint32_t rounds; /* until the next choice or the end */
  bool by_hero;
  bool last; /* of its fight, which then gave `reward` */
  float reward;
} Experience;

/* Sums over fights that the policy played from their start. */
typedef struct EpisodeSums {
  double fights, goals, rounds;
} EpisodeSums;

typedef struct RolloutWorker {
  Environment environment;
  uint32_t random_moves; /* still to be made, and not learnt from */
  bool on_policy;        /* this fight had none */
  Experience run[RUN_LENGTH + 1];
  uint32_t run_length;
  SparseInput *inputs;
  MoveFeatures *moves;
  float *gradients;
  double squared_errors, top_goal;
  EpisodeSums episodes;
} RolloutWorker;

struct ActorCritic {
  const Trainer *trainer;
  RolloutWorker *workers[WORKERS];
  AdamState adam;
  float *mean_weights; /* of a bluffing policy, over `averaged` steps; else NULL */
  float averaged;
  uint64_t work;

  /* These change from step to step. */
  RewardWeights reward;
  float entropy_bonus, rate, exploring, lambda;
  float usual_error;  /* the root mean square of the advantages, which are divided by it */
  EpisodeSums recent; /* fading */
};

/* Some fights open with random moves (exploring starts), so that the policy also learns states that it would
 * not get into. */
static bool begin_fight(const ActorCritic *learner, RolloutWorker *worker) {
  Environment *environment = &worker->environment;
  uint64_t *stream = &environment->policy_stream;
  bool explores = random_fraction(stream) < learner->exploring;
  worker->random_moves = explores ? (uint32_t)(random_fraction(stream) * learner->trainer->usual_choices) : 0;
  worker->on_policy = worker->random_moves == 0;
  return skm_environment_reset(environment, random_bits(stream));
}

/* Evaluates the current choice in the place after the run's last, and says whether there is room for more. */
static bool evaluate_next(const LearnedPolicy *policy, RolloutWorker *worker) {
  Activations *activations = &worker->run[worker->run_length].activations;
  const Activations *last = worker->run_length > 0 ? &worker->run[worker->run_length - 1].activations : NULL;
  activations->inputs = last ? last->inputs + last->input_count : worker->inputs;
  activations->moves = last ? last->moves + last->move_count : worker->moves;
  /* The backward pass costs as much again. */
  worker->environment.work += 2 * skm_policy_evaluate(policy, &worker->environment.machine, activations);
  return worker->run_length < RUN_LENGTH && activations->inputs - worker->inputs <= SPARE_ROOM &&
         activations->moves - worker->moves <= SPARE_ROOM;
}

static void note_ending(RolloutWorker *worker) {
  const Environment *environment = &worker->environment;
  const Machine *origin = environment->trainer->origin;
  worker->top_goal = larger(worker->top_goal, environment->goal);
  if (!worker->on_policy)
    return;
  worker->episodes.fights++;
  worker->episodes.goals += skm_scaled_goal(environment);
  worker->episodes.rounds += environment->machine.position.round - (origin ? origin->position.round : 0);
}

/* Leaves the next choice evaluated after the run's last, unless that one ended its fight. */
static bool play_run(const ActorCritic *learner, RolloutWorker *worker) {
  Environment *environment = &worker->environment;
  for (;;) {
    if (!environment->choosing || worker->random_moves > 0) {
      if (environment->work > RUN_WORK)
        return true;
      worker->random_moves -= worker->random_moves > 0;
      if (!(environment->choosing ? skm_environment_explore(environment) : begin_fight(learner, worker)))
        return false;
      continue;
    }
    if (!evaluate_next(learner->trainer->policy, worker))
      return true;
    Experience *step = &worker->run[worker->run_length++];
    uint32_t round = environment->machine.position.round;
    step->by_hero = choosing_side(&environment->machine) == SKM_HEROES;
    step->chosen = skm_activations_draw(&step->activations, &environment->policy_stream);
    if (!skm_environment_step(environment, step->chosen))
      return false;
    step->rounds = environment->machine.position.round - round;
    step->last = !environment->choosing;
    if (step->last) {
      step->reward = (float)skm_reward(environment, &learner->reward);
      note_ending(worker);
    }
  }
}

/* A choice's advantage is the sum of the temporal-difference errors from it on, fading with distance. */
static void learn_from_run(const ActorCritic *learner, RolloutWorker *worker) {
  float advantage = 0;
  for (uint32_t i = worker->run_length; i-- > 0;) {
    const Experience *step = &worker->run[i];
    float next = step->last ? step->reward : step[1].activations.value;
    advantage = (float)discounted(next, step->rounds, &learner->reward) - step->activations.value +
                (step->last ? 0 : learner->lambda * advantage);
    worker->squared_errors += (double)advantage * advantage;
    float scaled = advantage / learner->usual_error;
    GradientTerms terms = {.chosen = step->chosen,
                           .advantage = step->by_hero ? scaled : -scaled,
                           .value_error = scaled,
                           .entropy_bonus = learner->entropy_bonus};
    skm_network_backward(&learner->trainer->policy->network, &step->activations, terms, worker->gradients);
  }
}

static bool play_and_learn(void *context, int thread, uint64_t number, skm_error *error) {
  (void)thread;
  const ActorCritic *learner = context;
  RolloutWorker *worker = learner->workers[number];
  worker->environment.machine.error = error;
  worker->environment.work = worker->run_length = 0;
  worker->squared_errors = 0;
  worker->episodes = (EpisodeSums){0};
  if (!play_run(learner, worker))
    return false;
  learn_from_run(learner, worker);
  return true;
}

/* Returns the work that the step took. */
static uint64_t take_step(ActorCritic *learner) {
  const double fading = 0.99;
  LearnedPolicy *policy = learner->trainer->policy;
  Network *network = &policy->network;
  EpisodeSums *recent = &learner->recent;
  uint64_t work = network->layout.size / 16;
  double squared_errors = 0;
  double choices = 0;
  double top_goal = 0;
  *recent = (EpisodeSums){recent->fights * fading, recent->goals * fading, recent->rounds * fading};
  for (int number = 0; number < WORKERS; number++) {
    const RolloutWorker *worker = learner->workers[number];
    if (number > 0)
      skm_network_gather(network, learner->workers[0]->gradients, worker->gradients);
    work += worker->environment.work;
    squared_errors += worker->squared_errors;
    choices += worker->run_length;
    top_goal = larger(top_goal, worker->top_goal);
    recent->fights += worker->episodes.fights;
    recent->goals += worker->episodes.goals;
    recent->rounds += worker->episodes.rounds;
  }
  skm_network_step(network, &learner->adam, learner->workers[0]->gradients, learner->rate);
  double error = larger(sqrt(squared_errors / larger(choices, 1)), 1e-3);
  learner->usual_error += (float)((error - learner->usual_error) / 10);
  if (top_goal > 2 * policy->goal_scale)
    policy->goal_scale = top_goal;
  return work > LEAST_STEP_WORK ? work : LEAST_STEP_WORK;
}

/* Ties must not outweigh the goal, so their weight shrinks with the chance that is at stake. Where late in
 * the schedule nothing is, because every fight scores alike, they are all that is left to play for. */
static RewardWeights reward_weights(const ActorCritic *learner, double left) {
  const LearnedPolicy *policy = learner->trainer->policy;
  const EpisodeSums *recent = &learner->recent;
  double rounds = (recent->rounds + learner->trainer->usual_rounds) / (recent->fights + 1);
  double success = recent->goals / larger(recent->fights, 1);
  if (left < 0.5 && recent->goals == 0)
    return (RewardWeights){.ties = 1, .haste = 0.2 / larger(rounds, 1)};
  double stake = smaller(4 * (policy->plays[SKM_HEROES] ? success : larger(1 - success, 0.05)), 1);
  double weight = learner->trainer->fight->model->goal ? 0.2 : 1; /* a goal tells wins apart, and finely */
  return (RewardWeights){.shaping = LAST_SHAPING + FIRST_SHAPING * left * left,
                         .health = smaller(4 * left * left, 1),
                         .ties = weight * 0.04 * stake,
                         .haste = weight * 0.02 / larger(rounds, 1)};
}

/* Large steps and much exploring at first, small steps and only the goal at the end. A bluffing policy's
 * chances are its strategy, and only settle under a steady entropy bonus. */
static void set_schedule(ActorCritic *learner, double left) {
  bool bluffs = learner->trainer->policy->bluffs;
  learner->rate = (float)(FIRST_RATE * left * (bluffs ? BLUFFERS_RATE : 1));
  learner->exploring = (float)larger(FIRST_EXPLORING * left * left, LAST_EXPLORING);
  learner->reward = reward_weights(learner, left);
  learner->lambda = (float)smaller(LAST_LAMBDA + left / 2, FIRST_LAMBDA);
  learner->entropy_bonus = (float)(FIRST_ENTROPY_BONUS * larger(left * left, bluffs ? BLUFFERS_ENTROPY : 0));
}

/* Two bluffing sides chase each other in circles around the equilibrium, so the last step's weights may be
 * far from it, while their mean over many steps is near (Polyak averaging). */
static void average_weights(ActorCritic *learner) {
  const Network *network = &learner->trainer->policy->network;
  float share = 1 / ++learner->averaged;
  for (size_t i = 0; i < network->layout.size; i++)
    learner->mean_weights[i] += (network->weights[i] - learner->mean_weights[i]) * share;
}

static bool add_workers(ActorCritic *learner, Trainer *trainer, skm_error *error) {
  const LearnedPolicy *policy = trainer->policy;
  const Network *network = &policy->network;
  Arena *arena = &trainer->arena;
  for (uint32_t number = 0; number < WORKERS; number++) {
    RolloutWorker *worker = learner->workers[number] = ARENA_NEW(arena, RolloutWorker, 1);
    if (!worker ||
        !(worker->inputs =
              ARENA_NEW(arena, SparseInput, SPARE_ROOM + 2 * (size_t)policy->features.most_inputs)) ||
        !(worker->moves =
              ARENA_NEW(arena, MoveFeatures, SPARE_ROOM + 2 * (size_t)trainer->fight->most_moves)) ||
        !(worker->gradients = skm_network_array(network, arena)))
      return skm_fail_memory(error);
    if (!skm_environment_init(&worker->environment, trainer, 1 + number, error))
      return false;
    worker->environment.machine.max_turns = policy->patience;
  }
  return ((!policy->bluffs || (learner->mean_weights = skm_network_array(network, arena))) &&
          (learner->adam.means = skm_network_array(network, arena)) &&
          (learner->adam.squares = skm_network_array(network, arena))) ||
         skm_fail_memory(error);
}

bool skm_follow_gradient(Trainer *trainer, ActorCritic **state, uint64_t *work, bool *done,
                         skm_error *error) {
  ActorCritic *learner = *state;
  if (!learner) {
    if (!(learner = *state = ARENA_NEW(&trainer->arena, ActorCritic, 1)))
      return skm_fail_memory(error);
    /* Momentum would widen the circles in which two bluffing sides chase each other. */
    *learner = (ActorCritic){
        .trainer = trainer, .adam.momentum = trainer->policy->bluffs ? 0 : 0.9F, .usual_error = 1};
    return add_workers(learner, trainer, error);
  }
  ASSERT(learner->work < trainer->budget);
  const skm_odds_options *options = trainer->options;
  ParallelFor loop = {
      .count = WORKERS,
      .workers = options->threads,
      .work = play_and_learn,
      .context = learner,
      .progress = {options->progress, options->progress_context, "training", learner->work, trainer->budget}};
  double left = trainer->schedule_left * (1 - (double)learner->work / (double)trainer->budget);
  set_schedule(learner, left);
  if (learner->mean_weights && left < AVERAGED_SHARE)
    average_weights(learner);
  if (!skm_parallel_for(&loop, error))
    return false;
  uint64_t step_work = take_step(learner);
  *work += step_work;
  *done = (learner->work += step_work) >= trainer->budget;
  Network *network = &trainer->policy->network;
  if (*done && learner->mean_weights && learner->averaged > 0)
    memcpy(network->weights, learner->mean_weights, network->layout.size * sizeof *network->weights);
  return true;
}

void skm_actor_critic_free(ActorCritic *learner) {
  for (int number = 0; learner && number < WORKERS && learner->workers[number]; number++)
    skm_machine_free(&learner->workers[number]->environment.machine);
}
