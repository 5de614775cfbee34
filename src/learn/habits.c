/* Habits are found by trying whole ways of playing on the same dice. That shows what single moves hide: a
 * plan that only pays when it is kept to, or focused fire in a crowd, where no one blow decides anything. */
#include "base/format_limits.h"
#include "base/random.h"
#include "learn/course.h"
#include "script/arithmetic.h"
#include <math.h>
#include <string.h>

enum {
  BUDGET_SHARE = 12, /* the search and the exam each take one part in this many */
  TRIALS_AN_ACTION = 12,
  MOST_TRIALS = 400,
  MOST_TRIAL_FIGHTS = 200,
  FEWEST_EXAM_FIGHTS = 6,
  MOST_EXAM_FIGHTS = 2000
};

static const double TRIAL_MARGIN = 0.3;

/* `thought` may be NULL if both sides go by habit. */
static bool score_fight(Practice *practice, uint64_t key, Activations *activations, double margin,
                        double *score) {
  const Course *course = practice->course;
  Progress progress = {course->options->progress, course->options->progress_context, "training", 0, 0};
  if (!skm_progress_report(&progress, practice->machine.error) || !skm_practice_begin(practice, key))
    return false;
  while (practice->choosing)
    if (!skm_practice_move(practice, skm_policy_choose(course->policy, &practice->machine, activations,
                                                       &practice->policy_stream, &practice->work)))
      return false;
  *score = skm_policy_score(course->policy, &practice->machine, margin);
  return true;
}

static bool score_habits(Practice *practice, uint64_t fights, double *total) {
  *total = 0;
  for (uint64_t number = 0; number < fights; number++) {
    double score = 0;
    if (!score_fight(practice, random_stream(~practice->course->key, number), NULL, TRIAL_MARGIN, &score))
      return false;
    *total += score;
  }
  return true;
}

/* Changes the aim of one of a fighter's actions, or moves one or two of them to a new place in its order. */
static void vary_habits(Habit *habits, uint32_t count, uint64_t *policy_stream) {
  if (random_below(policy_stream, 3) == 0) {
    Habit *habit = &habits[random_below(policy_stream, count)];
    habit->aim = (HabitAim)((habit->aim + 1 + random_below(policy_stream, HABIT_AIMS - 1)) % HABIT_AIMS);
    return;
  }
  for (uint32_t moves = 1 + random_below(policy_stream, 2); moves > 0; moves--) {
    Habit *moved = &habits[random_below(policy_stream, count)];
    uint32_t from = moved->rank;
    uint32_t to = random_below(policy_stream, 2) == 0 ? 0 : random_below(policy_stream, count);
    for (Habit *habit = habits; habit < habits + count; habit++) {
      habit->rank -= habit->rank > from;
      habit->rank += habit->rank >= to;
    }
    moved->rank = to;
  }
}

static uint32_t draw_free_fighter(const Course *course, uint64_t *policy_stream) {
  for (;;) {
    uint32_t fighter = random_below(policy_stream, course->fight->fighter_count);
    if (course->perfect[fighter])
      return fighter;
  }
}

static bool improve_habits(const Course *course, Practice *practice) {
  const LearnedPolicy *policy = course->policy;
  uint64_t budget = course->budget / BUDGET_SHARE;
  double trials = smaller(TRIALS_AN_ACTION * (double)policy->features.action_rows, MOST_TRIALS);
  double best = 0;
  practice->work = 0;
  if (!score_habits(practice, 1, &best))
    return false;
  uint64_t fights =
      (uint64_t)smaller(1 + (double)budget / trials / (double)practice->work, MOST_TRIAL_FIGHTS);
  if (!score_habits(practice, fights, &best))
    return false;
  for (int trial = 0; trial < trials && practice->work < budget; trial++) {
    uint32_t fighter = draw_free_fighter(course, &practice->policy_stream);
    const skm_fighter *about = &course->fight->fighters[fighter].about;
    Habit *habits = policy->habits + policy->features.first_rows[fighter];
    Habit before[MOST_PER_FIGHTER];
    memcpy(before, habits, (size_t)about->action_count * sizeof *habits);
    vary_habits(habits, (uint32_t)about->action_count, &practice->policy_stream);
    double total = 0;
    if (!score_habits(practice, fights, &total))
      return false;
    if (about->side == SKM_HEROES ? total > best : total < best)
      best = total;
    else
      memcpy(habits, before, (size_t)about->action_count * sizeof *habits);
  }
  return true;
}

bool skm_find_habits(const Course *course, Practice *practice) {
  LearnedPolicy *policy = course->policy;
  for (uint32_t fighter = 0; fighter < course->fight->fighter_count; fighter++)
    for (int slot = 0; course->perfect[fighter] && slot < course->fight->fighters[fighter].about.action_count;
         slot++)
      policy->habits[policy->features.first_rows[fighter] + (uint32_t)slot] =
          (Habit){(uint32_t)slot, HABIT_WEAKEST};
  policy->by_habit[SKM_HEROES] = policy->by_habit[SKM_MONSTERS] = true;
  bool ok = improve_habits(course, practice);
  policy->by_habit[SKM_HEROES] = policy->by_habit[SKM_MONSTERS] = false;
  for (uint32_t row = 0; row < policy->features.action_rows; row++)
    skm_network_lean(&policy->network, row, policy->habits[row]);
  return ok;
}

/* Plays the same fights both ways, and leaves the side to its habits if they do clearly better. */
static bool examine_side(const Course *course, Practice *practice, Activations *activations, skm_side side) {
  bool *by_habit = &course->policy->by_habit[side];
  double fights = 0;
  double sum = 0;
  double squares = 0;
  practice->work = 0;
  while (fights < FEWEST_EXAM_FIGHTS ||
         (fights < MOST_EXAM_FIGHTS && practice->work < course->budget / BUDGET_SHARE)) {
    uint64_t key = random_bits(&practice->policy_stream);
    double scores[2];
    for (int way = 0; way < 2; way++) {
      *by_habit = way;
      if (!score_fight(practice, key, activations, LAST_MARGIN, &scores[way]))
        return false;
    }
    double lead = side == SKM_HEROES ? scores[1] - scores[0] : scores[0] - scores[1];
    fights++;
    sum += lead;
    squares += lead * lead;
  }
  *by_habit = sum > 1.5 * sqrt(larger(squares - sum * sum / fights, 0));
  return true;
}

bool skm_hold_exam(const Course *course, Practice *practice, Activations *activations) {
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    if (course->policy->plays[side] && !examine_side(course, practice, activations, side))
      return false;
  return true;
}
