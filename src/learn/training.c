/* Training in four stages: a survey of the fight, a search for habits, the network's lessons, and an exam. */
#include "base/random.h"
#include "learn/course.h"
#include "script/arithmetic.h"

enum { SURVEY_FIGHTS = 200, SURVEY_WORK = 300000 };

/* In plain turns. */
static const uint64_t BUDGET_BY_EFFORT[MOST_EFFORT] = {25000000, 100000000, 200000000, 400000000, 1000000000};

/* With hundreds of fighters a turn is slower than it counts as, and lessons add little to good habits. */
static uint64_t budget_for(const skm_fight *fight, int effort) {
  enum { FIGHTERS_PER_SHARE = 100 };
  return BUDGET_BY_EFFORT[effort - 1] / (1 + fight->fighter_count / FIGHTERS_PER_SHARE);
}

static void widen_spans(Span *spans, const Machine *machine) {
  for (Cell cell = 0; cell < machine->fight->state_size; cell++)
    spans[cell] = (Span){smaller(spans[cell].low, machine->cells[cell]),
                         larger(spans[cell].high, machine->cells[cell])};
}

/* Plays at random, to learn how far each cell ranges and how long a fight is. */
static bool survey(Course *course, Practice *practice, Span *spans) {
  const double *start = course->origin ? course->origin->cells : course->fight->start;
  for (Cell cell = 0; cell < course->fight->state_size; cell++)
    spans[cell] = (Span){start[cell], start[cell]};
  double fights = 0;
  double turns = 0;
  double choices = 0;
  practice->machine.max_turns = (uint32_t)course->options->max_turns;
  while (fights < SURVEY_FIGHTS && practice->work < SURVEY_WORK) {
    if (!skm_practice_begin(practice, random_bits(&practice->policy_stream)))
      return false;
    while (practice->choosing) {
      /* Keeping to one action for ever could make a short fight seem endless. */
      if (practice->machine.position.turns > 100)
        practice->favourite = UINT32_MAX;
      widen_spans(spans, &practice->machine);
      practice->work += course->fight->state_size / 32;
      choices++;
      if (!skm_practice_wander(practice))
        return false;
    }
    fights++;
    turns += practice->machine.position.turns;
  }
  course->usual_choices = choices / fights;
  course->policy->usual_turns = larger(turns / fights, 1);
  course->policy->patience = (uint32_t)smaller(400 + 20 * turns / fights, course->options->max_turns);
  practice->machine.max_turns = course->policy->patience;
  return true;
}

static bool equip(Course *course, const Span *spans, Activations *activations) {
  LearnedPolicy *policy = course->policy;
  return skm_features_make(&policy->features, &policy->arena, course->fight, course->perfect, spans) &&
         skm_network_make(&policy->network, &policy->arena, &policy->features, course->key) &&
         (policy->habits = ARENA_NEW(&policy->arena, Habit, policy->features.action_rows)) &&
         (activations->inputs = ARENA_NEW(&course->arena, Input, policy->features.most_inputs)) &&
         (activations->options = ARENA_NEW(&course->arena, Option, course->fight->most_moves));
}

static bool train(Course *course, Practice *practice, skm_error *error) {
  LearnedPolicy *policy = course->policy;
  const skm_fight *fight = course->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    policy->plays[fight->fighters[fighter].about.side] |= course->perfect[fighter];
  policy->bluffs =
      fight->model->commits_at_round_start && policy->plays[SKM_HEROES] && policy->plays[SKM_MONSTERS];
  Span *spans = ARENA_NEW(&course->arena, Span, fight->state_size);
  Activations activations = {0};
  if (!spans)
    return skm_fail_memory(error);
  if (!skm_practice_init(practice, course, 0, error) || !survey(course, practice, spans))
    return false;
  if (!equip(course, spans, &activations))
    return skm_fail_memory(error);
  if (course->usual_choices == 0)
    return true;
  /* A habit is the very thing that a bluffer must not have. */
  if (policy->bluffs)
    return skm_hold_lessons(course, error);
  return skm_find_habits(course, practice) && skm_hold_lessons(course, error) &&
         skm_hold_exam(course, practice, &activations);
}

LearnedPolicy *skm_policy_train(const skm_fight *fight, const bool *perfect, const Machine *origin,
                                const skm_odds_options *options, skm_error *error) {
  Arena arena = {.allocator = fight->arena.allocator};
  Course course = {.arena = arena,
                   .fight = fight,
                   .perfect = perfect,
                   .origin = origin,
                   .options = options,
                   .key = scramble(options->seed ^ UINT64_C(0x7EAC4E27EAC4E2)),
                   .budget = budget_for(fight, options->effort)};
  course.policy = ARENA_NEW(&arena, LearnedPolicy, 1);
  if (!course.policy) {
    skm_fail_memory(error);
    return NULL;
  }
  course.policy->arena = arena;
  Practice practice = {0};
  bool ok = train(&course, &practice, error);
  skm_machine_free(&practice.machine);
  skm_arena_free(&course.arena);
  if (ok)
    return course.policy;
  skm_policy_free(course.policy);
  return NULL;
}
