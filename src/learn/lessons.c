/* The network learns by playing: an actor-critic policy gradient, with both sides learning at once if both
 * are free. A fixed number of pupils each play a stretch of choices, and their slopes are added in order, so
 * threads change nothing. */
#include "base/random.h"
#include "learn/course.h"
#include "script/arithmetic.h"
#include <math.h>
#include <string.h>

enum {
  PUPILS = 8,
  STRETCH = 64,           /* choices that a pupil learns from at a time */
  SPARE_ROOM = 8192,      /* inputs and options in a stretch, beyond the two choices that always fit */
  STRETCH_WORK = 8000,    /* ends a stretch in which choices are rare */
  LEAST_STEP_WORK = 18000 /* what a step counts for at least, since a small fight needs no more of them */
};

static const double FIRST_RATE = 0.008;
static const double FIRST_MARGIN = 1;
static const double FIRST_CURIOSITY = 0.2;
static const double BLUFFERS_CURIOSITY = 0.15; /* the share of the first that it keeps */
static const double BLUFFERS_PACE = 0.125; /* of the usual rate, at which its mix of moves would swing wide */
static const double AVERAGED_SHARE = 0.5;  /* of the lessons, the last; see average_weights */
static const double CREDIT_FADING = 0.85;  /* with each choice between a move and a surprise */
static const double IMPATIENCE = 0.01;     /* the share of its score that a usual fight loses to its length */
static const double FIRST_WANDERING = 0.5; /* the share of fights that open at random */
static const double LAST_WANDERING = 0.1;

/* A choice that is waiting to be learnt from. */
typedef struct Memory {
  Activations activations;
  uint32_t chosen;
  bool by_hero;
  bool last; /* of its fight, which then scored `score` */
  float score;
} Memory;

typedef struct Pupil {
  Practice practice;
  uint32_t wanderings; /* moves still to be made at random, and not learnt from */
  Memory memories[STRETCH + 1];
  uint32_t memory_count;
  Input *inputs;
  Option *options;
  float *slopes;
  double surprises; /* the sum of their squares */
} Pupil;

typedef struct School {
  const Course *course;
  Pupil *pupils[PUPILS];
  Momentum momentum;
  float *mean_weights; /* a bluffer's, over `averaged` steps; else NULL */
  float averaged;

  /* These change from step to step. */
  float margin, curiosity, rate, wandering;
  float usual_surprise;
} School;

/* Some fights open with random moves, so that the player also learns states that it would not get into. */
static bool begin_fight(const School *school, Pupil *pupil) {
  Practice *practice = &pupil->practice;
  bool wanders = random_fraction(&practice->policy_stream) < school->wandering;
  pupil->wanderings =
      wanders ? (uint32_t)(random_fraction(&practice->policy_stream) * practice->course->usual_choices) : 0;
  return skm_practice_begin(practice, random_bits(&practice->policy_stream));
}

/* Thinks about the current choice in the memory after the last, and says whether there is room for more. */
static bool think_ahead(const LearnedPolicy *policy, Pupil *pupil) {
  Activations *activations = &pupil->memories[pupil->memory_count].activations;
  const Activations *last =
      pupil->memory_count > 0 ? &pupil->memories[pupil->memory_count - 1].activations : NULL;
  activations->inputs = last ? last->inputs + last->input_count : pupil->inputs;
  activations->options = last ? last->options + last->option_count : pupil->options;
  /* Learning from a thought costs as much again. */
  pupil->practice.work += 2 * skm_policy_think(policy, &pupil->practice.machine, activations);
  return pupil->memory_count < STRETCH && activations->inputs - pupil->inputs <= SPARE_ROOM &&
         activations->options - pupil->options <= SPARE_ROOM;
}

/* Leaves a thought about the next choice after the last memory, unless that memory ended its fight. */
static bool play_stretch(const School *school, Pupil *pupil) {
  const LearnedPolicy *policy = school->course->policy;
  Practice *practice = &pupil->practice;
  for (;;) {
    if (!practice->choosing || pupil->wanderings > 0) {
      if (practice->work > STRETCH_WORK)
        return true;
      pupil->wanderings -= pupil->wanderings > 0;
      if (!(practice->choosing ? skm_practice_wander(practice) : begin_fight(school, pupil)))
        return false;
      continue;
    }
    if (!think_ahead(policy, pupil))
      return true;
    Memory *memory = &pupil->memories[pupil->memory_count++];
    memory->by_hero = choosing_side(&practice->machine) == SKM_HEROES;
    memory->chosen = skm_activations_draw(&memory->activations, &practice->policy_stream);
    if (!skm_practice_move(practice, memory->chosen))
      return false;
    memory->last = !practice->choosing;
    if (memory->last)
      memory->score = (float)skm_policy_score(policy, &practice->machine, school->margin);
  }
}

/* Each choice is credited with the surprises after it, fading with distance (generalised advantages). */
static void learn_from_stretch(const School *school, Pupil *pupil) {
  /* A slight impatience keeps the heroes from putting off a win for ever. */
  float discount = (float)(1 - IMPATIENCE / larger(school->course->usual_choices, 4));
  float credit = 0;
  for (uint32_t i = pupil->memory_count; i-- > 0;) {
    const Memory *memory = &pupil->memories[i];
    float sequel = memory->last ? memory->score : discount * memory[1].activations.value;
    credit = sequel - memory->activations.value + (memory->last ? 0 : (float)CREDIT_FADING * credit);
    pupil->surprises += (double)credit * credit;
    float scaled = credit / school->usual_surprise;
    Lesson lesson = {.chosen = memory->chosen,
                     .advantage = memory->by_hero ? scaled : -scaled,
                     .surprise = scaled,
                     .curiosity = school->curiosity};
    skm_network_learn(&school->course->policy->network, &memory->activations, lesson, pupil->slopes);
  }
}

static bool study(void *context, int worker, uint64_t number, skm_error *error) {
  (void)worker;
  const School *school = context;
  Pupil *pupil = school->pupils[number];
  pupil->practice.machine.error = error;
  pupil->practice.work = pupil->memory_count = 0;
  pupil->surprises = 0;
  if (!play_stretch(school, pupil))
    return false;
  learn_from_stretch(school, pupil);
  return true;
}

static void pour_slopes(float *restrict total, float *restrict slopes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    total[i] += slopes[i];
    slopes[i] = 0;
  }
}

/* Returns the work that the step took. */
static uint64_t take_step(School *school) {
  Network *network = &school->course->policy->network;
  uint64_t work = network->layout.size / 16;
  double surprises = 0;
  double memories = 0;
  for (int number = 0; number < PUPILS; number++) {
    const Pupil *pupil = school->pupils[number];
    if (number > 0)
      pour_slopes(school->pupils[0]->slopes, pupil->slopes, network->layout.size);
    work += pupil->practice.work;
    surprises += pupil->surprises;
    memories += pupil->memory_count;
  }
  skm_network_step(network, &school->momentum, school->pupils[0]->slopes, school->rate);
  double surprise = larger(sqrt(surprises / larger(memories, 1)), 1e-3);
  school->usual_surprise += (float)((surprise - school->usual_surprise) / 10);
  return work > LEAST_STEP_WORK ? work : LEAST_STEP_WORK;
}

/* Bold and curious at first, careful and set on winning at the end. A bluffer's chances are its strategy, and
 * only settle under a steady curiosity. */
static void set_schedule(School *school, double left) {
  school->rate = (float)(FIRST_RATE * left * (school->course->policy->bluffs ? BLUFFERS_PACE : 1));
  school->wandering = (float)larger(FIRST_WANDERING * left * left, LAST_WANDERING);
  school->margin = (float)(LAST_MARGIN + FIRST_MARGIN * left * left);
  school->curiosity =
      (float)(FIRST_CURIOSITY * larger(left * left, school->course->policy->bluffs ? BLUFFERS_CURIOSITY : 0));
}

/* Two bluffers chase each other in circles around the best mix of moves, so the last step's weights may be
 * far from it, while their mean over many steps is near. */
static void average_weights(School *school) {
  const Network *network = &school->course->policy->network;
  float share = 1 / ++school->averaged;
  for (size_t i = 0; i < network->layout.size; i++)
    school->mean_weights[i] += (network->weights[i] - school->mean_weights[i]) * share;
}

static bool teach(School *school, skm_error *error) {
  const skm_odds_options *options = school->course->options;
  ParallelFor loop = {
      .count = PUPILS,
      .workers = options->threads,
      .work = study,
      .context = school,
      .progress = {options->progress, options->progress_context, "training", 0, school->course->budget}};
  for (Progress *progress = &loop.progress; progress->done < progress->total;
       progress->done += take_step(school)) {
    double left = 1 - (double)progress->done / (double)progress->total;
    set_schedule(school, left);
    if (school->mean_weights && left < AVERAGED_SHARE)
      average_weights(school);
    if (!skm_parallel_for(&loop, error))
      return false;
  }
  Network *network = &school->course->policy->network;
  if (school->mean_weights && school->averaged > 0)
    memcpy(network->weights, school->mean_weights, network->layout.size * sizeof *network->weights);
  return true;
}

static bool enrol(School *school, Course *course, skm_error *error) {
  const LearnedPolicy *policy = course->policy;
  Arena *arena = &course->arena;
  size_t size = policy->network.layout.size;
  for (uint32_t number = 0; number < PUPILS; number++) {
    Pupil *pupil = school->pupils[number] = ARENA_NEW(arena, Pupil, 1);
    if (!pupil ||
        !(pupil->inputs = ARENA_NEW(arena, Input, SPARE_ROOM + 2 * (size_t)policy->features.most_inputs)) ||
        !(pupil->options = ARENA_NEW(arena, Option, SPARE_ROOM + 2 * (size_t)course->fight->most_moves)) ||
        !(pupil->slopes = ARENA_NEW(arena, float, size)))
      return skm_fail_memory(error);
    if (!skm_practice_init(&pupil->practice, course, 1 + number, error))
      return false;
    pupil->practice.machine.max_turns = policy->patience;
  }
  return ((!policy->bluffs || (school->mean_weights = ARENA_NEW(arena, float, size))) &&
          (school->momentum.slopes = ARENA_NEW(arena, float, size)) &&
          (school->momentum.squares = ARENA_NEW(arena, float, size))) ||
         skm_fail_memory(error);
}

bool skm_hold_lessons(Course *course, skm_error *error) {
  School school = {.course = course, .usual_surprise = 1};
  bool ok = enrol(&school, course, error) && teach(&school, error);
  for (int number = 0; number < PUPILS && school.pupils[number]; number++)
    skm_machine_free(&school.pupils[number]->practice.machine);
  return ok;
}
