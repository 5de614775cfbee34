/* Finds the value at which a fight starts to meet the target: bisection with sequential sampling.
 *
 * It takes the figure to be monotone. A rough pass judges each value by a few fights, and a careful one then
 * moves the edge until the value at it is met and its neighbour is not. Sampling at a value stops once the
 * Wilson interval lies to one side of the target, so most fights are spent near the edge. */
#include "analysis/audit/contest.h"

#include "base/assert.h"
#include "sample/tally.h"
#include <math.h>

enum { ROUGH_FIGHTS = 12, FEWEST_REPORTED = 50, MOST_FIGHTS = 300, PROBES_KEPT = 4 };

/* Sums over a set of fights. */
typedef struct Spending {
  double fights, hp, mp;
} Spending;

/* A value that has been tried, and its fights so far. */
typedef struct ValueProbe {
  uint64_t position, last_used;
  Contest contest;
  uint64_t fights, outcomes[SKM_DRAW + 1]; /* SKM_OPEN counts the unfinished */
  double rounds, measure;                  /* sums over those that ended */
  Spending in_all, in_wins;
} ValueProbe;

typedef struct ThresholdSearch {
  const AuditStore *store;
  const skm_definition *definition;
  skm_odds_options options;
  FigureTarget target;
  uint64_t last; /* position on the axis */
  bool is_reversed;
  ValueProbe probes[PROBES_KEPT];
  uint64_t uses;
  skm_error *error;
  bool failed;
} ThresholdSearch;

typedef enum Scrutiny { SCRUTINY_ROUGH, SCRUTINY_CAREFUL, SCRUTINY_REPORTED } Scrutiny;

/* The probe of a position, which replaces the one that was used longest ago; NULL after a failure. */
static ValueProbe *probe_at(ThresholdSearch *search, uint64_t position) {
  ValueProbe *probe = search->probes;
  for (ValueProbe *other = probe; other < search->probes + PROBES_KEPT; other++) {
    if (other->contest.fight && other->position == position) {
      probe = other;
      break;
    }
    probe = other->last_used < probe->last_used ? other : probe;
  }
  if (!search->failed && (!probe->contest.fight || probe->position != position)) {
    skm_contest_close(&probe->contest);
    *probe = (ValueProbe){.position = position};
    search->failed = !skm_contest_open(&probe->contest, search->store, search->definition, position, true,
                                       &search->options, search->error);
    const PolicySource *source = probe->contest.source;
    if (source && source->too_large) /* so the other values would be too */
      search->options.approach = source->policy ? SKM_SEARCH : SKM_SIMULATE;
  }
  probe->last_used = ++search->uses;
  return search->failed ? NULL : probe;
}

static double heroes_total(const Contest *contest, int stat) {
  double total = 0;
  for (int hero = 0; hero < contest->hero_count; hero++) {
    const double *cell = skm_contest_cell(contest, hero, stat);
    total += cell ? *cell : 0;
  }
  return total;
}

static void add_spending(Spending *sums, Spending one) {
  *sums = (Spending){sums->fights + 1, sums->hp + one.hp, sums->mp + one.mp};
}

static bool play_one(ThresholdSearch *search, ValueProbe *probe) {
  const Contest *contest = &probe->contest;
  Playout *playout = contest->playout;
  Progress progress = source_progress(playout->source, "auditing", 0);
  skm_outcome outcome = SKM_OPEN;
  int measure = search->target.figure - SKM_FIGURE_FIRST_MEASURE;
  skm_playout_begin(playout, probe->fights);
  double hp = heroes_total(contest, contest->hp), mp = heroes_total(contest, contest->mp);
  if (!skm_progress_report(&progress, search->error) || !skm_playout_finish(playout, &outcome) ||
      (measure >= 0 && outcome != SKM_OPEN && !skm_playout_measure(playout)))
    return false;
  probe->fights++;
  probe->outcomes[outcome]++;
  if (outcome != SKM_OPEN) {
    probe->rounds += playout->machine.position.round;
    probe->measure += measure >= 0 ? playout->measures[measure] : 0;
  }
  Spending spent = {1, hp > 0 ? 1 - heroes_total(contest, contest->hp) / hp : NAN,
                    mp > 0 ? 1 - heroes_total(contest, contest->mp) / mp : NAN};
  add_spending(&probe->in_all, spent);
  if (outcome == SKM_WIN)
    add_spending(&probe->in_wins, spent);
  return true;
}

static double figure_of(const ValueProbe *probe, int figure) {
  if (probe->contest.odds)
    return skm_figure_of(probe->contest.odds, figure);
  double ended = (double)(probe->fights - probe->outcomes[SKM_OPEN]);
  if (figure >= SKM_FIGURE_ROUNDS)
    return ended == 0 ? NAN : (figure == SKM_FIGURE_ROUNDS ? probe->rounds : probe->measure) / ended;
  uint64_t count =
      probe->outcomes[SKM_WIN + figure] + (figure == SKM_FIGURE_DRAW ? probe->outcomes[SKM_OPEN] : 0);
  return (double)count / (double)probe->fights;
}

/* For a target about a chance: the fights that count for it, which unfinished ones never do, and their share
 * that it asks for. */
static uint64_t successes(const ValueProbe *probe, FigureTarget target, double *wanted) {
  uint64_t count = probe->outcomes[SKM_WIN + target.figure];
  *wanted = target.relation == SKM_AT_LEAST ? target.value : 1 - target.value;
  return target.relation == SKM_AT_LEAST ? count : probe->fights - probe->outcomes[SKM_OPEN] - count;
}

static bool meets(const ValueProbe *probe, FigureTarget target) {
  const double slack = 1e-9;
  double wanted = 0, value = figure_of(probe, target.figure);
  const skm_odds *odds = probe->contest.odds;
  if (!odds && target.figure < SKM_FIGURE_ROUNDS)
    return (double)successes(probe, target, &wanted) >= (wanted - slack) * (double)probe->fights;
  if (!odds && probe->outcomes[SKM_OPEN] > 0)
    return false;
  if (odds && target.figure == SKM_FIGURE_WIN)
    value = target.relation == SKM_AT_LEAST ? odds->low : odds->high;
  return target.relation == SKM_AT_LEAST ? value >= target.value - slack : value <= target.value + slack;
}

static bool has_enough(const ThresholdSearch *search, const ValueProbe *probe, Scrutiny scrutiny) {
  uint64_t given = search->options.fights, most = given ? given : MOST_FIGHTS;
  if (probe->fights >= most || (scrutiny == SCRUTINY_ROUGH && probe->fights >= ROUGH_FIGHTS))
    return true;
  if (probe->fights == 0 || (scrutiny == SCRUTINY_REPORTED && (given || probe->fights < FEWEST_REPORTED)))
    return probe->outcomes[SKM_OPEN] >= ROUGH_FIGHTS && probe->outcomes[SKM_OPEN] == probe->fights;
  if (search->target.figure >= SKM_FIGURE_ROUNDS)
    return probe->outcomes[SKM_OPEN] > 0;
  double wanted = 0, low = 0, high = 0;
  uint64_t count = successes(probe, search->target, &wanted);
  skm_wilson_interval(count, probe->fights, &low, &high);
  /* The interval is looked at again and again, so a careful verdict also needs a margin of a few fights. */
  double margin = fabs((double)count - wanted * (double)probe->fights);
  return (high < wanted || low > wanted) && (scrutiny == SCRUTINY_ROUGH || margin >= 4);
}

static ValueProbe *sample(ThresholdSearch *search, uint64_t position, Scrutiny scrutiny) {
  ValueProbe *probe = probe_at(search, position);
  while (probe && !probe->contest.odds && !search->failed && !has_enough(search, probe, scrutiny))
    search->failed = !play_one(search, probe);
  return search->failed ? NULL : probe;
}

/* Steps are counted from the end of the axis that is furthest from the target. */
static uint64_t position_of(const ThresholdSearch *search, uint64_t step) {
  return search->is_reversed ? search->last - step : step;
}

static bool is_met(ThresholdSearch *search, uint64_t step, Scrutiny scrutiny) {
  const ValueProbe *probe = sample(search, position_of(search, step), scrutiny);
  return probe && meets(probe, search->target);
}

/* The first step from `low` on that is met; `high` is taken to be. */
static uint64_t bisect(ThresholdSearch *search, uint64_t low, uint64_t high, Scrutiny scrutiny) {
  while (low < high && !search->failed) {
    /* Most fights of a game need a low level, so the first guesses are low. */
    uint64_t middle = low + (high - low) / (search->store->rises && high > search->last ? 8 : 2);
    if (is_met(search, middle, scrutiny))
      high = middle;
    else
      low = middle + 1;
  }
  return high;
}

/* The first step that is met, or one past the last. It gallops from the rough guess to both sides. */
static uint64_t find_edge(ThresholdSearch *search) {
  uint64_t end = search->last + 1, guess = bisect(search, 0, end, SCRUTINY_ROUGH);
  uint64_t low = guess, high = guess;
  for (uint64_t stride = 1; high < end && !search->failed && !is_met(search, high, SCRUTINY_CAREFUL);
       stride *= 2) {
    low = high + 1;
    high = high == search->last ? end : (high + stride < search->last ? high + stride : search->last);
  }
  for (uint64_t stride = 1; low == high && high <= guess && high > 0 && !search->failed; stride *= 2) {
    uint64_t step = high > stride ? high - stride : 0;
    if (!is_met(search, step, SCRUTINY_CAREFUL))
      return bisect(search, step + 1, high, SCRUTINY_CAREFUL);
    low = high = step;
  }
  return bisect(search, low, high, SCRUTINY_CAREFUL);
}

/* Unless it is known, the end of the axis with the better figure says which way the target lies. */
static void find_direction(ThresholdSearch *search) {
  double ends[2] = {0};
  for (int end = 0; end < 2 && search->last > 0 && !search->store->rises; end++) {
    const ValueProbe *probe = sample(search, end ? search->last : 0, SCRUTINY_REPORTED);
    ends[end] = probe ? figure_of(probe, search->target.figure) : 0;
    ends[end] = isnan(ends[end]) ? -INFINITY : ends[end] * (search->target.relation == SKM_AT_LEAST ? 1 : -1);
  }
  search->is_reversed = ends[0] > ends[1];
}

static void describe(const ThresholdSearch *search, const ValueProbe *probe, skm_point *point) {
  const PolicySource *source = probe->contest.source;
  const skm_odds *odds = probe->contest.odds;
  double *figures = figures_to_fill(point);
  for (int figure = 0; figure <= SKM_FIGURE_ROUNDS; figure++)
    figures[figure] = figure_of(probe, figure);
  if (odds) {
    point->certainty = skm_certainty_of(odds);
    point->low = odds->low;
    point->high = odds->high;
  } else {
    point->certainty = (skm_certainty){.method = source->policy ? SKM_METHOD_SEARCHED : SKM_METHOD_SIMULATED,
                                       .fights = probe->fights,
                                       .unfinished = probe->outcomes[SKM_OPEN]};
    skm_wilson_interval(probe->outcomes[SKM_WIN], probe->fights, &point->low, &point->high);
  }
  point->error = (point->high - point->low) / 2;
  Spending spending = probe->in_wins.fights > 0 ? probe->in_wins : probe->in_all;
  figures[AUDIT_POSITION] = (double)probe->position;
  figures[AUDIT_FIGURE] = figure_of(probe, search->target.figure);
  figures[AUDIT_HP_SPENT] = spending.hp / spending.fights;
  figures[AUDIT_MP_SPENT] = spending.mp / spending.fights;
}

static bool fill_point(ThresholdSearch *search, skm_point *point) {
  find_direction(search);
  uint64_t edge = find_edge(search);
  ValueProbe *probe =
      sample(search, position_of(search, edge > search->last ? search->last : edge), SCRUTINY_REPORTED);
  /* More fights may yet overturn the verdict. */
  while (probe && edge < search->last && !meets(probe, search->target))
    probe = sample(search, position_of(search, ++edge), SCRUTINY_REPORTED);
  if (!probe || !skm_contest_prepare(&probe->contest, search->error))
    return false;
  while (probe->contest.odds && probe->fights < MOST_FIGHTS) /* for what is spent */
    if (!play_one(search, probe))
      return false;
  ASSERT(probe->fights > 0);
  describe(search, probe, point);
  bool met = meets(probe, search->target);
  figures_to_fill(point)[AUDIT_VERDICT] =
      !met ? AUDIT_UNMET : (edge == 0 && search->last > 0 ? AUDIT_ALWAYS_MET : AUDIT_MET);
  return !met || search->store->judged_count == 0 ||
         skm_contest_count_uses(search->store, &probe->contest, figures_to_fill(point) + AUDIT_FIRST_USE,
                                search->error);
}

static bool read_target(ThresholdSearch *search) {
  Arena scratch = {.allocator = search->store->plan.arena.allocator};
  bool ok =
      skm_target_parse(search->store->result.target, &model_of(search->definition)->names[SKM_KIND_MEASURE],
                       &scratch, &search->target, search->error);
  skm_arena_free(&scratch);
  int figure = search->target.figure;
  if (search->target.relation == SKM_EQUAL)
    search->target.relation =
        figure > SKM_FIGURE_WIN && figure <= SKM_FIGURE_ROUNDS ? SKM_AT_MOST : SKM_AT_LEAST;
  return ok;
}

skm_point *skm_audit_fight_point(AuditStore *store, size_t fight, const skm_odds_options *options,
                                 skm_error *error) {
  const skm_allocator *allocator = &store->plan.arena.allocator;
  skm_definition *definition = skm_audit_open_fight(store, fight, error);
  ThresholdSearch search = {.store = store,
                            .definition = definition,
                            .options = *options,
                            .last = store->result.axis ? store->axis.count - 1 : 0,
                            .error = error};
  skm_point *point = definition && read_target(&search)
                         ? skm_point_create(allocator, fight, store->plan.labels.subject.figure_count, error)
                         : NULL;
  bool ok = point && fill_point(&search, point);
  for (int i = 0; i < PROBES_KEPT; i++)
    skm_contest_close(&search.probes[i].contest);
  skm_definition_free(definition);
  if (!ok) {
    skm_point_free(allocator, point);
    return skm_audit_failed_point(store, fight, error);
  }
  atomic_store(&store->fights[fight].found, found_code(point));
  return point;
}
