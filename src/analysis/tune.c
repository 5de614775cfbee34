/* Bisection. The ends of the range are tried first, and each gap that the target falls in is halved. That
 * settles a curve that only rises or only falls. Any other gets every value tried if that is cheap, else an
 * even spread. */
#include "analysis/tune.h"

#include "analysis/odds_loop.h"
#include "base/assert.h"
#include "script/arithmetic.h"
#include <limits.h>
#include <stdlib.h>

enum {
  SHORT_RANGE = 256,
  MOST_AROUND = 50,  /* values on each side of the best so far */
  FIRST_SPREAD = 8,  /* gaps, where the ends do not enclose the target */
  WIDER_SPREAD = 32, /* gaps, once the curve has been seen to turn */
  /* Work is counted in solved states. */
  WORK_OF_A_COMPILE = 1000,
  WORK_OF_A_FIGHT = 10,
  WORK_UNNOTICED = 4000000,
  WORK_TO_BE_SURE = 20000000
};

/* Where a figure lies. For a target of at least or at most, equal counts as the side that meets it. */
typedef enum TargetSide { SIDE_UNKNOWN, SIDE_BELOW, SIDE_ABOVE } TargetSide;

typedef struct TuningSearch {
  Tuning *tuning;
  const Request *request;
  VEC(uint64_t) wanted; /* positions to try next */
  skm_error *error;
} TuningSearch;

static const skm_allocator *allocator_in(const TuningSearch *search) {
  return &search->tuning->plan.arena.allocator;
}

static double figure_at(const Tuning *tuning, size_t probe) {
  return tuning->tried.items[probe]->figures[tuning->target.figure];
}

static double slack_of(const FigureTarget *target) {
  return TOLERANCE * fmax(1, fabs(target->value));
}

/* Whether the figure could lie on either side of the target, for all that is known of it. */
static bool is_undecided(const Tuning *tuning, size_t probe) {
  const FigureTarget *target = &tuning->target;
  const skm_point *point = tuning->tried.items[probe];
  FigureRange range = skm_point_range(point, target->figure);
  double slack = slack_of(target);
  if (point->failure)
    return false;
  if (target->relation == SKM_AT_LEAST)
    return range.low < target->value - slack && range.high >= target->value - slack;
  if (target->relation == SKM_AT_MOST)
    return range.high > target->value + slack && range.low <= target->value + slack;
  return range.low <= target->value + slack && range.high >= target->value - slack &&
         range.high - range.low >= WIDE_RANGE;
}

/* A figure that is undecided never counts as meeting the target. */
static TargetSide side_at(const Tuning *tuning, size_t probe) {
  const FigureTarget *target = &tuning->target;
  double excess = figure_at(tuning, probe) - target->value;
  if (isnan(excess))
    return SIDE_UNKNOWN;
  if (is_undecided(tuning, probe) && target->relation == SKM_EQUAL)
    return SIDE_UNKNOWN;
  if (is_undecided(tuning, probe))
    return target->relation == SKM_AT_MOST ? SIDE_ABOVE : SIDE_BELOW;
  if (fabs(excess) <= slack_of(target))
    return target->relation == SKM_AT_MOST ? SIDE_BELOW : SIDE_ABOVE;
  return excess < 0 ? SIDE_BELOW : SIDE_ABOVE;
}

static int by_position(const void *first, const void *second) {
  uint64_t one = (*(skm_point *const *)first)->index;
  uint64_t other = (*(skm_point *const *)second)->index;
  return one < other ? -1 : one > other;
}

static bool was_tried(const Tuning *tuning, uint64_t position) {
  const skm_point *key = &(skm_point){.index = position};
  return tuning->tried.count > 0 &&
         bsearch(&key, tuning->tried.items, tuning->tried.count, sizeof(skm_point *), by_position);
}

/* Positions are wished for in rising order. */
static bool want(TuningSearch *search, uint64_t position) {
  size_t count = search->wanted.count;
  if (was_tried(search->tuning, position) || (count > 0 && search->wanted.items[count - 1] == position))
    return true;
  return VEC_PUSH(allocator_in(search), search->wanted, position) || skm_fail_memory(search->error);
}

static bool try_one(void *context, uint64_t item, const skm_odds_options *options, skm_error *error) {
  TuningSearch *search = context;
  Tuning *tuning = search->tuning;
  skm_point *point =
      skm_plan_point(&tuning->plan, tuning->definition, search->wanted.items[item], options, error);
  tuning->tried.items[tuning->tried.count + item] = point;
  return point;
}

static bool try_wanted(TuningSearch *search) {
  Tuning *tuning = search->tuning;
  size_t count = search->wanted.count;
  if (!VEC_RESERVE(allocator_in(search), tuning->tried, tuning->tried.count + count))
    return skm_fail_memory(search->error);
  for (size_t i = 0; i < count; i++)
    tuning->tried.items[tuning->tried.count + i] = NULL;
  OddsLoop loop = {.end = count, .stage = "tuning", .work = try_one, .context = search};
  bool ok = skm_odds_loop_run(&loop, &search->request->odds, search->error);
  tuning->tried.count += count;
  search->wanted.count = 0;
  if (ok)
    qsort((void *)tuning->tried.items, tuning->tried.count, sizeof(skm_point *), by_position);
  return ok;
}

/* Tries both ends, and the values that cut the range into so many even gaps. */
static bool try_spread(TuningSearch *search, uint64_t gaps) {
  uint64_t last = search->tuning->plan.count - 1;
  gaps = gaps < last ? gaps : last;
  for (uint64_t i = 0; i <= gaps; i++)
    if (!want(search, i == 0 ? 0 : last / gaps * i + last % gaps * i / gaps))
      return false;
  return try_wanted(search);
}

/* Halves every gap whose ends lie on different sides, until none is left. */
static bool close_gaps(TuningSearch *search) {
  const Tuning *tuning = search->tuning;
  for (;;) {
    for (size_t i = 1; i < tuning->tried.count; i++) {
      uint64_t low = tuning->tried.items[i - 1]->index;
      uint64_t high = tuning->tried.items[i]->index;
      if (side_at(tuning, i - 1) != side_at(tuning, i) && !want(search, low + (high - low) / 2))
        return false;
    }
    if (search->wanted.count == 0)
      return true;
    if (!try_wanted(search))
      return false;
  }
}

static double noise_at(const Tuning *tuning, size_t probe) {
  const skm_point *point = tuning->tried.items[probe];
  int figure = tuning->target.figure;
  double size = fabs(point->figures[figure]);
  /* A sampled mean comes without its spread, which is taken to be as large as the mean. */
  if (figure >= SKM_FIGURE_ROUNDS && point->certainty.fights > 0 && point->errors[figure] == 0)
    return Z_95 * size / sqrt((double)point->certainty.fights);
  return skm_point_noise(point, figure) + TOLERANCE * fmax(1, size);
}

static bool is_monotone(const Tuning *tuning) {
  double floor_reached = -INFINITY; /* the figure has surely been this high, and this low */
  double ceiling_reached = INFINITY;
  bool rises = false;
  bool falls = false;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    double low = figure_at(tuning, i) - noise_at(tuning, i);
    double high = figure_at(tuning, i) + noise_at(tuning, i);
    rises |= low > ceiling_reached;
    falls |= high < floor_reached;
    floor_reached = fmax(floor_reached, low);
    ceiling_reached = fmin(ceiling_reached, high);
  }
  return !(rises && falls);
}

/* How many values a budget pays for, going by the costliest so far. */
static uint64_t affordable(const Tuning *tuning, double budget) {
  double work = 0;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    const skm_point *point = tuning->tried.items[i];
    work = fmax(work, (double)point->states + (double)point->certainty.fights * (double)WORK_OF_A_FIGHT);
  }
  return (uint64_t)(budget / (work + (double)WORK_OF_A_COMPILE));
}

/* Whether the nearest figure before or after this one lies on the other side. */
static bool is_edge(const Tuning *tuning, size_t probe, bool after) {
  if (side_at(tuning, probe) == SIDE_UNKNOWN)
    return false;
  size_t other = probe;
  while (after ? ++other < tuning->tried.count : other-- > 0)
    if (side_at(tuning, other) != SIDE_UNKNOWN)
      return side_at(tuning, other) != side_at(tuning, probe);
  return false;
}

/* Whether a value is one to offer; higher is better, and the nearest figure decides within a grade. */
static int grade_at(const Tuning *tuning, size_t probe, bool at_edge) {
  skm_relation relation = tuning->target.relation;
  if (is_undecided(tuning, probe))
    return -1;
  if (relation == SKM_EQUAL)
    return 0;
  bool meets = (side_at(tuning, probe) == SIDE_ABOVE) == (relation == SKM_AT_LEAST);
  return meets ? 1 + at_edge : 0;
}

static void choose(Tuning *tuning) {
  double slack = slack_of(&tuning->target);
  int best_grade = INT_MIN;
  double best_distance = INFINITY;
  bool best_at_edge = false;
  tuning->result.crossings = 0;
  tuning->chosen = tuning->tried.count;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    tuning->result.undecided |= is_undecided(tuning, i);
    if (isnan(figure_at(tuning, i)))
      continue;
    bool crosses = is_edge(tuning, i, true);
    bool at_edge = crosses || is_edge(tuning, i, false);
    int grade = grade_at(tuning, i, at_edge);
    double distance = fabs(figure_at(tuning, i) - tuning->target.value);
    bool tied = fabs(distance - best_distance) <= slack / 1000;
    tuning->result.crossings += crosses;
    if (grade > best_grade ||
        (grade == best_grade && (tied ? at_edge && !best_at_edge : distance < best_distance))) {
      tuning->chosen = i;
      best_grade = grade;
      best_distance = distance;
      best_at_edge = at_edge;
    }
  }
  bool wants_equal = tuning->target.relation == SKM_EQUAL;
  tuning->result.met = wants_equal
                           ? best_grade == 0 && (best_distance <= slack ||
                                                 (tuning->result.crossings > 0 && !tuning->result.undecided))
                           : best_grade > 0;
  tuning->result.monotone = is_monotone(tuning);
}

/* Tries the values within `reach` of the chosen one, and chooses again. */
static bool try_around(TuningSearch *search, uint64_t reach) {
  Tuning *tuning = search->tuning;
  choose(tuning);
  if (tuning->chosen == tuning->tried.count)
    return true;
  uint64_t centre = tuning->tried.items[tuning->chosen]->index;
  for (uint64_t at = centre > reach ? centre - reach : 0; at <= centre + reach && at < tuning->plan.count;
       at++)
    if (!want(search, at))
      return false;
  if (!try_wanted(search))
    return false;
  choose(tuning);
  return true;
}

/* A neighbour that turns out better gets its own neighbours tried. */
static bool try_neighbours(TuningSearch *search) {
  size_t before = 0;
  for (int step = 0; step < MOST_AROUND && before < search->tuning->tried.count; step++) {
    before = search->tuning->tried.count;
    if (!try_around(search, 1))
      return false;
  }
  return true;
}

static bool survey(TuningSearch *search) {
  Tuning *tuning = search->tuning;
  const skm_axis *axis = tuning->plan.axes;
  if (search->request->given.try_all || axis->list)
    return try_spread(search, axis->count);
  if (!try_spread(search, 1))
    return false;
  if (axis->count <= SHORT_RANGE && axis->count <= affordable(tuning, WORK_UNNOTICED))
    return try_spread(search, axis->count);
  choose(tuning);
  if ((tuning->result.crossings == 0 && !try_spread(search, FIRST_SPREAD)) || !close_gaps(search) ||
      !try_neighbours(search))
    return false;
  if (tuning->result.monotone && tuning->result.met)
    return true;
  uint64_t spare = affordable(tuning, WORK_TO_BE_SURE);
  if (axis->count <= spare)
    return try_spread(search, axis->count);
  return tuning->result.monotone || (try_spread(search, WIDER_SPREAD) && close_gaps(search) &&
                                     try_around(search, spare / 2 < MOST_AROUND ? spare / 2 : MOST_AROUND));
}

/* A value that failed is passed over with a warning, unless no value has the figure. */
static bool report_failures(const Tuning *tuning, const Request *request, skm_error *error) {
  bool found = tuning->chosen < tuning->tried.count;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    const skm_point *point = tuning->tried.items[i];
    if (!point->failure)
      continue;
    char value[256];
    skm_plan_describe(&tuning->plan, point->index, value, sizeof value);
    *error = *point->failure;
    skm_error_prefix(error, value);
    if (found) {
      error->status = SKM_OK;
      skm_hint(error, "values that fail are passed over");
      skm_request_notice(request, error);
    }
    return found;
  }
  const char *name = figure_name(&tuning->plan.labels, tuning->target.figure);
  if (found || tuning->counts.unfinished == 0)
    return found || skm_fail(error, SKM_BAD_INPUT, NOWHERE,
                             "the fight never ends at any value tried, so it has no `%s`", name);
  skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "no sampled fight ended at any value tried, so `%s` is not known",
           name);
  return skm_hint(error, "if they would end, raise the limit on turns");
}

static bool plan_tuning(Tuning *tuning, const char *vary, const char *target, const Request *request,
                        skm_error *error) {
  WorkPlan *plan = &tuning->plan;
  if (!skm_axis_parse(&plan->arena, vary, plan->axes, error) ||
      !skm_axis_check(plan->axes, tuning->definition, error))
    return false;
  plan->axis_count = 1;
  plan->count = plan->axes[0].count;
  if (!skm_plan_complete(plan, tuning->definition, request, error) ||
      !skm_target_parse(target, &plan->labels.means, &plan->arena, &tuning->target, error))
    return false;
  plan->figure = tuning->target.figure;
  if (request->odds.only_win && !is_headline(&plan->labels.subject, plan->figure))
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` cannot be met when only `win` is worked out",
                    target);
  return !request->given.try_all || plan->count <= MOST_POINTS ||
         skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
                  "trying all of `%.200s` passes the limit of 1,000,000 points", vary);
}

static void fill_result(Tuning *tuning) {
  ASSERT(tuning->chosen < tuning->tried.count);
  skm_tuning *result = &tuning->result;
  result->subject = &tuning->plan.labels.subject;
  result->axis = tuning->plan.axes;
  result->figure = tuning->target.figure;
  result->relation = tuning->target.relation;
  result->target = tuning->target.value;
  result->chosen = tuning->tried.items[tuning->chosen];
  result->value = skm_axis_number(result->axis, result->chosen->index);
  result->label = skm_axis_label(result->axis, result->chosen->index, &tuning->label);
  result->tried = (const skm_point *const *)tuning->tried.items;
  result->tried_count = tuning->tried.count;
}

static bool search_range(Tuning *tuning, const Request *request, skm_error *error) {
  TuningSearch search = {.tuning = tuning, .request = request, .error = error};
  bool ok = survey(&search) && try_neighbours(&search);
  VEC_FREE(allocator_in(&search), search.wanted);
  for (size_t i = 0; ok && i < tuning->tried.count; i++)
    skm_method_counts_add(&tuning->counts, tuning->tried.items[i]);
  if (!ok || !report_failures(tuning, request, error))
    return false;
  skm_request_warn_unfinished(request, tuning->counts.unfinished);
  fill_result(tuning);
  return true;
}

skm_status skm_tuning_compute(const skm_definition *definition, const char *vary, const char *target,
                              const skm_balance_options *options, skm_tuning **tuning, skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  Tuning *made = skm_allocate(allocator_of(definition), 1, sizeof *made);
  bool ok = made ? true : skm_fail_memory(&failure);
  if (made) {
    made->plan = skm_plan_start(PLAN_SWEEP, definition);
    ok = skm_definition_copy(definition, &made->definition, &failure) == SKM_OK &&
         plan_tuning(made, vary, target, &request, &failure) && search_range(made, &request, &failure);
  }
  *tuning = ok ? (skm_tuning *)made : NULL;
  if (!ok)
    skm_tuning_free((skm_tuning *)made);
  return skm_finish(ok, &failure, error);
}

void skm_tuning_free(skm_tuning *tuning) {
  Tuning *whole = (Tuning *)tuning;
  if (!whole)
    return;
  skm_allocator allocator = whole->plan.arena.allocator;
  for (size_t i = 0; i < whole->tried.count; i++)
    skm_point_free(&allocator, whole->tried.items[i]);
  VEC_FREE(&allocator, whole->tried);
  skm_plan_free(&whole->plan);
  skm_definition_free(whole->definition);
  skm_release(&allocator, whole);
}
