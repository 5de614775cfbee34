/* The search player learns by playing: an actor-critic policy gradient, with both sides learning at once if
 * both are free. A fixed number of pupils each play a stretch of choices, and their slopes are added in
 * order, so threads change nothing. */
#include "base/random.h"
#include "script/arithmetic.h"
#include "search/policy.h"
#include <math.h>

enum {
  PUPILS = 8,
  STRETCH = 64,        /* choices that a pupil learns from at a time */
  SPARE_ROOM = 8192,   /* inputs and options in a stretch, beyond the two choices that always fit */
  STRETCH_WORK = 8000, /* ends a stretch in which choices are rare */
  SURVEY_FIGHTS = 200,
  SURVEY_WORK = 300000
};

/* In plain turns, and in steps of the optimiser; training ends when either is spent. */
static const uint64_t WORK_BY_EFFORT[MOST_EFFORT] = {25000000, 100000000, 200000000, 400000000, 1000000000};
static const uint64_t STEPS_BY_EFFORT[MOST_EFFORT] = {1000, 4000, 8000, 16000, 40000};

static const double FIRST_RATE = 0.005;
static const double FIRST_MARGIN = 1;
static const double FIRST_CURIOSITY = 0.14;
static const double CREDIT_FADING = 0.85; /* with each choice between a move and a surprise */
static const double VALUE_WEIGHT = 1;    /* of judging states, against choosing moves */
static const double IMPATIENCE = 0.01;   /* the share of its score that a usual fight loses to its length */
static const double WANDERING_SHARE = 0.15; /* of the fights */

/* A choice that is waiting to be learnt from. */
typedef struct Memory {
  Thought thought;
  uint32_t chosen;
  bool by_hero;
  bool last; /* of its fight, which then scored `score` */
  float score;
} Memory;

typedef struct Pupil {
  Machine machine;
  uint64_t whims;
  bool choosing;       /* else it needs a new fight */
  uint32_t wanderings; /* moves still to be made at random, and not learnt from */
  Memory memories[STRETCH + 1];
  uint32_t memory_count;
  Input *inputs;
  Option *options;
  float *slopes;
  uint64_t work;    /* of the latest stretch */
  double surprises; /* the sum of their squares */
} Pupil;

typedef struct School {
  Arena arena;
  Policy *policy;
  const skm_fight *fight;
  const bool *free;
  const Machine *origin;
  const skm_odds_options *options;
  Pupil *pupils[PUPILS];
  Momentum momentum;
  double usual_choices; /* in a fight played at random */

  /* These change from step to step. */
  float margin, curiosity, rate;
  float usual_surprise;
} School;

static uint64_t work_of(const Machine *machine) {
  return machine->position.turns + script_work(machine);
}

/* Runs the cued machine until a free fighter has two moves or more, or the fight is over or too long. */
static bool run_to_choice(Pupil *pupil) {
  Machine *machine = &pupil->machine;
  uint64_t before = work_of(machine);
  for (;;) {
    Halt halt = skm_machine_run(machine);
    pupil->choosing = halt == HALT_STOP && stop_is_choice(machine->position.stop);
    if (halt == HALT_FAILED || (pupil->choosing && !skm_machine_list_moves(machine)))
      return false;
    if (!pupil->choosing || machine->move_count > 1)
      break;
    skm_machine_cue_move(machine, machine->moves[0]);
  }
  pupil->work += 1 + work_of(machine) - before;
  return true;
}

static bool make_move(Pupil *pupil, uint32_t choice) {
  skm_machine_cue_move(&pupil->machine, pupil->machine.moves[choice]);
  return run_to_choice(pupil);
}

static bool move_at_random(Pupil *pupil) {
  return make_move(pupil, random_below(&pupil->whims, pupil->machine.move_count));
}

static bool begin_fight(const School *school, Pupil *pupil) {
  Machine *machine = &pupil->machine;
  skm_begin_fight(machine, school->origin, random_bits(&pupil->whims));
  Stop stop = machine->position.stop;
  if (stop_outcome(stop) != SKM_OPEN) {
    pupil->choosing = false;
    pupil->work++;
    return true;
  }
  if (!stop_is_choice(stop) || !school->free[stop_fighter(stop)]) {
    skm_machine_cue(machine);
    return run_to_choice(pupil);
  }
  pupil->choosing = true;
  return skm_machine_list_moves(machine) && (machine->move_count > 1 || make_move(pupil, 0));
}

static void widen_spans(Span *spans, const Machine *machine) {
  for (Cell cell = 0; cell < machine->fight->state_size; cell++)
    spans[cell] = (Span){smaller(spans[cell].low, machine->cells[cell]),
                         larger(spans[cell].high, machine->cells[cell])};
}

/* Plays at random, to learn how far each cell ranges and how long a fight is. */
static bool survey(School *school, Span *spans) {
  Pupil *pupil = school->pupils[0];
  const double *start = school->origin ? school->origin->cells : school->fight->start;
  for (Cell cell = 0; cell < school->fight->state_size; cell++)
    spans[cell] = (Span){start[cell], start[cell]};
  double fights = 0;
  double turns = 0;
  double choices = 0;
  while (fights < SURVEY_FIGHTS && pupil->work < SURVEY_WORK) {
    if (!begin_fight(school, pupil))
      return false;
    for (; pupil->choosing; choices++) {
      widen_spans(spans, &pupil->machine);
      pupil->work += school->fight->state_size / 32;
      if (!move_at_random(pupil))
        return false;
    }
    fights++;
    turns += pupil->machine.position.turns;
  }
  school->usual_choices = choices / fights;
  school->policy->usual_turns = larger(turns / fights, 1);
  school->policy->patience = (uint32_t)smaller(200 + 10 * turns / fights, school->options->max_turns / 2.0);
  return true;
}

/* Some fights open with random moves, so that the player also learns states that it would not get into. */
static bool begin_lesson_fight(const School *school, Pupil *pupil) {
  bool wanders = random_fraction(&pupil->whims) < WANDERING_SHARE;
  pupil->wanderings = wanders ? (uint32_t)(random_fraction(&pupil->whims) * school->usual_choices) : 0;
  return begin_fight(school, pupil);
}

/* Thinks about the current choice in the memory after the last, and says whether there is room for more. */
static bool think_ahead(const School *school, Pupil *pupil) {
  Thought *thought = &pupil->memories[pupil->memory_count].thought;
  const Thought *last = pupil->memory_count > 0 ? &pupil->memories[pupil->memory_count - 1].thought : NULL;
  thought->inputs = last ? last->inputs + last->input_count : pupil->inputs;
  thought->options = last ? last->options + last->option_count : pupil->options;
  skm_policy_think(school->policy, &pupil->machine, thought);
  pupil->work += 2 * skm_thought_work(school->policy, thought);
  return pupil->memory_count < STRETCH && thought->inputs - pupil->inputs <= SPARE_ROOM &&
         thought->options - pupil->options <= SPARE_ROOM;
}

/* Leaves a thought about the next choice after the last memory, unless that memory ended its fight. */
static bool play_stretch(const School *school, Pupil *pupil) {
  Machine *machine = &pupil->machine;
  for (;;) {
    if (!pupil->choosing || pupil->wanderings > 0) {
      if (pupil->work > STRETCH_WORK)
        return true;
      pupil->wanderings -= pupil->wanderings > 0;
      if (!(pupil->choosing ? move_at_random(pupil) : begin_lesson_fight(school, pupil)))
        return false;
      continue;
    }
    if (!think_ahead(school, pupil))
      return true;
    Memory *memory = &pupil->memories[pupil->memory_count++];
    memory->by_hero = stop_fighter(machine->position.stop) <= school->fight->heroes.last;
    memory->chosen = skm_thought_draw(&memory->thought, &pupil->whims);
    if (!make_move(pupil, memory->chosen))
      return false;
    memory->last = !pupil->choosing;
    if (memory->last)
      memory->score = (float)skm_policy_score(school->policy, machine, school->margin);
  }
}

/* Each choice is credited with the surprises after it, fading with distance (generalised advantages). */
static void learn_from_stretch(const School *school, Pupil *pupil) {
  const float fading = (float)CREDIT_FADING;
  /* A slight impatience keeps the heroes from putting off a win for ever. */
  float patience = (float)(1 - IMPATIENCE / larger(school->usual_choices, 4));
  float credit = 0;
  for (uint32_t i = pupil->memory_count; i-- > 0;) {
    const Memory *memory = &pupil->memories[i];
    float sequel = memory->last ? memory->score : patience * memory[1].thought.value;
    credit = sequel - memory->thought.value + (memory->last ? 0 : fading * credit);
    pupil->surprises += (double)credit * credit;
    float scaled = credit / school->usual_surprise;
    Lesson lesson = {.chosen = memory->chosen,
                     .advantage = memory->by_hero ? scaled : -scaled,
                     .surprise = scaled * (float)VALUE_WEIGHT,
                     .curiosity = school->curiosity};
    skm_network_learn(&school->policy->network, &memory->thought, lesson, pupil->slopes);
  }
}

static bool study(void *context, int worker, uint64_t number, skm_error *error) {
  (void)worker;
  const School *school = context;
  Pupil *pupil = school->pupils[number];
  pupil->machine.error = error;
  pupil->work = pupil->memory_count = 0;
  pupil->surprises = 0;
  if (!play_stretch(school, pupil))
    return false;
  learn_from_stretch(school, pupil);
  return true;
}

/* Returns the work that the step took. */
static uint64_t take_step(School *school) {
  Network *network = &school->policy->network;
  size_t size = network->layout.size;
  float *restrict total = school->pupils[0]->slopes;
  uint64_t work = size / 16;
  double surprises = 0;
  double memories = 0;
  for (int number = 0; number < PUPILS; number++) {
    const Pupil *pupil = school->pupils[number];
    float *restrict slopes = pupil->slopes;
    for (size_t i = 0; number > 0 && i < size; i++) {
      total[i] += slopes[i];
      slopes[i] = 0;
    }
    work += pupil->work;
    surprises += pupil->surprises;
    memories += pupil->memory_count;
  }
  skm_network_step(network, &school->momentum, total, school->rate);
  double surprise = larger(sqrt(surprises / larger(memories, 1)), 1e-3);
  school->usual_surprise += (float)((surprise - school->usual_surprise) / 10);
  return work;
}

/* Bold and curious at first, careful and set on winning at the end. */
static void set_schedule(School *school, double done) {
  double left = 1 - done;
  school->rate = (float)(FIRST_RATE * left);
  school->margin = (float)(LAST_MARGIN + FIRST_MARGIN * left * left);
  school->curiosity = (float)(FIRST_CURIOSITY * (school->policy->bluffs ? 1 : left));
}

static bool hold_lessons(School *school, skm_error *error) {
  enum { PROGRESS_STEPS = 1000 };
  const skm_odds_options *options = school->options;
  Chores chores = {.count = PUPILS,
                   .workers = options->threads,
                   .work = study,
                   .context = school,
                   .progress = {options->progress, options->progress_context, "training", 0, PROGRESS_STEPS}};
  uint64_t work = 0;
  school->usual_surprise = 1;
  for (uint64_t step = 0;; step++) {
    double done = larger((double)work / (double)WORK_BY_EFFORT[options->effort - 1],
                         (double)step / (double)STEPS_BY_EFFORT[options->effort - 1]);
    if (done >= 1)
      return true;
    set_schedule(school, done);
    chores.progress.done = (uint64_t)(done * PROGRESS_STEPS);
    if (!skm_chores_run(&chores, error))
      return false;
    work += take_step(school);
  }
}

static bool enrol_pupils(School *school, skm_error *error) {
  /* Dice of their own, so that the player is never scored on a fight that it has trained on. */
  uint64_t key = scramble(school->options->seed ^ UINT64_C(0x7EAC4E27EAC4E2));
  for (uint32_t number = 0; number < PUPILS; number++) {
    Pupil *pupil = school->pupils[number] = ARENA_NEW(&school->arena, Pupil, 1);
    if (!pupil)
      return skm_fail_memory(error);
    if (!skm_machine_init(&pupil->machine, school->fight, FOR_SAMPLING, &school->arena.allocator, error))
      return false;
    skm_machine_seat(&pupil->machine, school->free, SKM_HEROES);
    pupil->machine.max_turns = (uint32_t)school->options->max_turns;
    pupil->whims = random_stream(key, number);
  }
  return true;
}

static bool equip(School *school, const Span *spans) {
  Policy *policy = school->policy;
  Arena *arena = &school->arena;
  if (!skm_senses_make(&policy->senses, &policy->arena, school->fight, school->free, spans) ||
      !skm_network_make(&policy->network, &policy->arena, &policy->senses,
                        random_bits(&school->pupils[0]->whims)))
    return false;
  size_t size = policy->network.layout.size;
  for (int number = 0; number < PUPILS; number++) {
    Pupil *pupil = school->pupils[number];
    pupil->choosing = false;
    pupil->machine.max_turns = 2 * policy->patience + 1;
    if (!(pupil->inputs = ARENA_NEW(arena, Input, SPARE_ROOM + 2 * (size_t)policy->senses.most_inputs)) ||
        !(pupil->options = ARENA_NEW(arena, Option, SPARE_ROOM + 2 * (size_t)school->fight->most_moves)) ||
        !(pupil->slopes = ARENA_NEW(arena, float, size)))
      return false;
  }
  return (school->momentum.slopes = ARENA_NEW(arena, float, size)) &&
         (school->momentum.squares = ARENA_NEW(arena, float, size));
}

static bool both_commit_freely(const skm_fight *fight, const bool *free) {
  bool side_is_free[2] = {false, false};
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (free[fighter])
      side_is_free[fight->fighters[fighter].about.side] = true;
  return fight->model->commits_at_round_start && side_is_free[SKM_HEROES] && side_is_free[SKM_MONSTERS];
}

static bool train(School *school, skm_error *error) {
  Span *spans = ARENA_NEW(&school->arena, Span, school->fight->state_size);
  if (!spans)
    return skm_fail_memory(error);
  school->policy->bluffs = both_commit_freely(school->fight, school->free);
  return enrol_pupils(school, error) && survey(school, spans) &&
         (equip(school, spans) || skm_fail_memory(error)) &&
         (school->usual_choices == 0 || hold_lessons(school, error));
}

Policy *skm_policy_train(const skm_fight *fight, const bool *free, const Machine *origin,
                         const skm_odds_options *options, skm_error *error) {
  Arena arena = {.allocator = fight->arena.allocator};
  School school = {.arena = arena, .fight = fight, .free = free, .origin = origin, .options = options};
  school.policy = ARENA_NEW(&arena, Policy, 1);
  if (!school.policy) {
    skm_fail_memory(error);
    return NULL;
  }
  school.policy->arena = arena;
  bool ok = train(&school, error);
  for (int number = 0; number < PUPILS && school.pupils[number]; number++)
    skm_machine_free(&school.pupils[number]->machine);
  skm_arena_free(&school.arena);
  if (ok)
    return school.policy;
  skm_policy_free(school.policy);
  return NULL;
}
