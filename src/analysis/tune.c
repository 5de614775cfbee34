/* The ends of the range are tried first, and each gap that the target falls in is halved. That settles a
 * curve that only rises or only falls. Any other gets every value tried if that is cheap, else an even
 * spread. */
#include "analysis/tune.h"

#include "analysis/points.h"
#include "analysis/pool.h"
#include "script/arithmetic.h"
#include <stdlib.h>
#include <string.h>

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
typedef enum Side { SIDE_UNKNOWN, SIDE_BELOW, SIDE_ABOVE } Side;

typedef struct Search {
  Tuning *tuning;
  const skm_definition *definition;
  const Request *request;
  VEC(uint64_t) wanted; /* positions to try next */
  skm_error *error;
} Search;

static const skm_allocator *allocator_in(const Search *search) {
  return &search->tuning->job.arena.allocator;
}

static bool refuse_target(const char *text, skm_error *error) {
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "cannot read the target `%s`", text);
  return skm_hint(error, "write a figure, then =, >= or <=, then a number: win=70%% or 'rounds<=8' (in "
                         "quotes, for the shell)");
}

static const char *trimmed(Arena *arena, const char *text, size_t size) {
  for (; size > 0 && *text == ' '; size--)
    text++;
  while (size > 0 && text[size - 1] == ' ')
    size--;
  return skm_arena_text(arena, text, size);
}

static bool parse_target(Job *job, const char *text, Target *target, skm_error *error) {
  const char *equals = strrchr(text, '=');
  if (!equals || equals == text)
    return refuse_target(text, error);
  char before = equals[-1];
  target->relation = before == '>' ? RELATION_AT_LEAST : (before == '<' ? RELATION_AT_MOST : RELATION_EQUAL);
  const char *name = trimmed(&job->arena, text, (size_t)(equals - text) - (strchr("<>=", before) != NULL));
  const char *number = trimmed(&job->arena, equals + 1, strlen(equals + 1));
  if (!name || !number)
    return skm_fail_memory(error);
  if (!*name || !skm_number_parse(number, &target->value))
    return refuse_target(text, error);
  if (!skm_figure_find(&job->labels.measures, name, &target->figure, error))
    return false;
  if (target->figure < FIGURE_ROUNDS && (target->value < 0 || target->value > 1)) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the target `%s` is not a chance from 0%% to 100%%", text);
    return target->value > 1 && target->value <= 100 && skm_hint(error, "did you mean %s%%?", number);
  }
  job->figure = target->figure;
  return true;
}

static double figure_at(const Tuning *tuning, size_t probe) {
  return tuning->tried.items[probe]->figures[tuning->target.figure];
}

static double slack_of(const Target *target) {
  return TOLERANCE * fmax(1, fabs(target->value));
}

static Side side_at(const Tuning *tuning, size_t probe) {
  const Target *target = &tuning->target;
  double excess = figure_at(tuning, probe) - target->value;
  if (isnan(excess))
    return SIDE_UNKNOWN;
  if (fabs(excess) <= slack_of(target))
    return target->relation == RELATION_AT_MOST ? SIDE_BELOW : SIDE_ABOVE;
  return excess < 0 ? SIDE_BELOW : SIDE_ABOVE;
}

static int by_position(const void *first, const void *second) {
  uint64_t one = (*(Point *const *)first)->index;
  uint64_t other = (*(Point *const *)second)->index;
  return one < other ? -1 : one > other;
}

static bool was_tried(const Tuning *tuning, uint64_t position) {
  const Point *key = &(Point){.index = position};
  return tuning->tried.count > 0 &&
         bsearch(&key, tuning->tried.items, tuning->tried.count, sizeof(Point *), by_position);
}

/* Positions are wished for in rising order. */
static bool want(Search *search, uint64_t position) {
  size_t count = search->wanted.count;
  if (was_tried(search->tuning, position) || (count > 0 && search->wanted.items[count - 1] == position))
    return true;
  return VEC_PUSH(allocator_in(search), search->wanted, position) || skm_fail_memory(search->error);
}

static bool try_one(void *context, uint64_t item, const skm_odds_options *options, skm_error *error) {
  Search *search = context;
  Tuning *tuning = search->tuning;
  const uint64_t *position = &search->wanted.items[item];
  skm_odds *odds = skm_varied_odds(search->definition, tuning->job.axes, position, 1, options, error);
  Point *point =
      skm_point_from(allocator_in(search), *position, tuning->job.labels.measures.count, odds, error);
  tuning->tried.items[tuning->tried.count + item] = point;
  return point;
}

static bool try_wanted(Search *search) {
  Tuning *tuning = search->tuning;
  size_t count = search->wanted.count;
  if (!VEC_RESERVE(allocator_in(search), tuning->tried, tuning->tried.count + count))
    return skm_fail_memory(search->error);
  for (size_t i = 0; i < count; i++)
    tuning->tried.items[tuning->tried.count + i] = NULL;
  Pool pool = {.end = count, .stage = "tuning", .work = try_one, .context = search};
  bool ok = skm_pool_run(&pool, &search->request->odds, search->error);
  tuning->tried.count += count;
  search->wanted.count = 0;
  if (ok)
    qsort((void *)tuning->tried.items, tuning->tried.count, sizeof(Point *), by_position);
  return ok;
}

/* Tries both ends, and the values that cut the range into so many even gaps. */
static bool try_spread(Search *search, uint64_t gaps) {
  uint64_t last = search->tuning->job.count - 1;
  gaps = gaps < last ? gaps : last;
  for (uint64_t i = 0; i <= gaps; i++)
    if (!want(search, i == 0 ? 0 : last / gaps * i + last % gaps * i / gaps))
      return false;
  return try_wanted(search);
}

/* Halves every gap whose ends lie on different sides, until none is left. */
static bool close_gaps(Search *search) {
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
  const Point *point = tuning->tried.items[probe];
  int figure = tuning->target.figure;
  double size = fabs(point->figures[figure]);
  /* A sampled mean comes without its spread, which is taken to be as large as the mean. */
  if (figure >= FIGURE_ROUNDS && point->certainty.fights > 0)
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
    const Point *point = tuning->tried.items[i];
    work = fmax(work, (double)point->states + (double)point->certainty.fights * WORK_OF_A_FIGHT);
  }
  return (uint64_t)(budget / (work + WORK_OF_A_COMPILE));
}

/* Whether the nearest figure before or after this one lies on the other side. */
static bool is_edge(const Tuning *tuning, size_t probe, bool after) {
  size_t other = probe;
  while (after ? ++other < tuning->tried.count : other-- > 0)
    if (side_at(tuning, other) != SIDE_UNKNOWN)
      return side_at(tuning, other) != side_at(tuning, probe);
  return false;
}

/* Whether a value is one to offer; higher is better, and the nearest figure decides within a grade. */
static int grade_at(const Tuning *tuning, size_t probe, bool at_edge) {
  Relation relation = tuning->target.relation;
  if (relation == RELATION_EQUAL)
    return 0;
  bool meets = (side_at(tuning, probe) == SIDE_ABOVE) == (relation == RELATION_AT_LEAST);
  return meets ? 1 + at_edge : 0;
}

static void choose(Tuning *tuning) {
  double slack = slack_of(&tuning->target);
  int best_grade = -1;
  double best_distance = INFINITY;
  bool best_at_edge = false;
  tuning->crossings = 0;
  tuning->chosen = tuning->tried.count;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    if (side_at(tuning, i) == SIDE_UNKNOWN)
      continue;
    bool crosses = is_edge(tuning, i, true);
    bool at_edge = crosses || is_edge(tuning, i, false);
    int grade = grade_at(tuning, i, at_edge);
    double distance = fabs(figure_at(tuning, i) - tuning->target.value);
    bool tied = fabs(distance - best_distance) <= slack / 1000;
    tuning->crossings += crosses;
    if (grade > best_grade ||
        (grade == best_grade && (tied ? at_edge && !best_at_edge : distance < best_distance))) {
      tuning->chosen = i;
      best_grade = grade;
      best_distance = distance;
      best_at_edge = at_edge;
    }
  }
  bool wants_equal = tuning->target.relation == RELATION_EQUAL;
  tuning->met = wants_equal ? tuning->crossings > 0 || best_distance <= slack : best_grade > 0;
  tuning->monotone = is_monotone(tuning);
}

/* Tries the values within `reach` of the chosen one, and chooses again. */
static bool try_around(Search *search, uint64_t reach) {
  Tuning *tuning = search->tuning;
  choose(tuning);
  if (tuning->chosen == tuning->tried.count)
    return true;
  uint64_t centre = tuning->tried.items[tuning->chosen]->index;
  for (uint64_t at = centre > reach ? centre - reach : 0; at <= centre + reach && at < tuning->job.count;
       at++)
    if (!want(search, at))
      return false;
  if (!try_wanted(search))
    return false;
  choose(tuning);
  return true;
}

/* A neighbour that turns out better gets its own neighbours tried. */
static bool try_neighbours(Search *search) {
  size_t before = 0;
  for (int step = 0; step < MOST_AROUND && before < search->tuning->tried.count; step++) {
    before = search->tuning->tried.count;
    if (!try_around(search, 1))
      return false;
  }
  return true;
}

static bool survey(Search *search) {
  Tuning *tuning = search->tuning;
  const Axis *axis = tuning->job.axes;
  if (search->request->given.try_all || axis->list)
    return try_spread(search, axis->count);
  if (!try_spread(search, 1))
    return false;
  if (axis->count <= SHORT_RANGE && axis->count <= affordable(tuning, WORK_UNNOTICED))
    return try_spread(search, axis->count);
  choose(tuning);
  if ((tuning->crossings == 0 && !try_spread(search, FIRST_SPREAD)) || !close_gaps(search) ||
      !try_neighbours(search))
    return false;
  if (tuning->monotone && tuning->met)
    return true;
  uint64_t spare = affordable(tuning, WORK_TO_BE_SURE);
  if (axis->count <= spare)
    return try_spread(search, axis->count);
  return tuning->monotone || (try_spread(search, WIDER_SPREAD) && close_gaps(search) &&
                              try_around(search, spare / 2 < MOST_AROUND ? spare / 2 : MOST_AROUND));
}

/* A value that failed is passed over with a warning, unless no value has the figure. */
static bool report_failures(const Tuning *tuning, const Request *request, skm_error *error) {
  bool found = tuning->chosen < tuning->tried.count;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    const Point *point = tuning->tried.items[i];
    if (!point->failure)
      continue;
    char value[256];
    skm_job_describe(&tuning->job, point->index, value, sizeof value);
    *error = *point->failure;
    skm_error_prefix(error, value);
    if (found) {
      error->status = SKM_OK;
      skm_hint(error, "values that fail are passed over");
      skm_request_notice(request, error);
    }
    return found;
  }
  return found ||
         skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the fight never ends at any value tried, so it has no `%s`",
                  skm_figure_name(&tuning->job.labels.measures, tuning->target.figure));
}

bool skm_tuning_run(Tuning *tuning, const skm_definition *definition, const char *vary, const char *target,
                    const Request *request, skm_error *error) {
  *tuning = (Tuning){0};
  Job *job = &tuning->job;
  if (!skm_job_start(job, JOB_SWEEP, definition, request, error) ||
      !skm_axis_parse(&job->arena, vary, job->axes, error) || !skm_axis_check(job->axes, definition, error))
    return false;
  job->axis_count = 1;
  job->count = job->axes[0].count;
  job->labels.measures = model_of(definition)->names[SKM_KIND_MEASURE];
  if (!parse_target(job, target, &tuning->target, error))
    return false;
  if (request->odds.only_win && job->figure != FIGURE_WIN)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` cannot be met when only `win` is worked out",
                    target);
  if (request->given.try_all && job->count > MOST_POINTS)
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
                    "trying all of `%.200s` passes the limit of 1,000,000 points", vary);
  Search search = {.tuning = tuning, .definition = definition, .request = request, .error = error};
  bool ok = survey(&search) && try_neighbours(&search) && report_failures(tuning, request, error);
  VEC_FREE(allocator_in(&search), search.wanted);
  return ok;
}

void skm_tuning_free(Tuning *tuning) {
  for (size_t i = 0; i < tuning->tried.count; i++)
    skm_point_free(&tuning->job.arena.allocator, tuning->tried.items[i]);
  VEC_FREE(&tuning->job.arena.allocator, tuning->tried);
  skm_arena_free(&tuning->job.arena);
}
