#include "analysis/worth.h"

#include "analysis/odds_loop.h"
#include "script/arithmetic.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* There are many stats, so by default each gets a part of the fights that the odds got. */
enum { FEWER_FIGHTS = 10, FEW_FIGHTS = 1000, MOST_NOTED_FIGHTS = 10000000 };

typedef struct WeighedStat {
  skm_worth worth;
  const char *maximum; /* the name of a stated maximum that has to rise with it, or NULL */
  size_t listed;       /* its place before sorting */
} WeighedStat;

typedef struct Appraisal {
  WeighedStat *stats;
  size_t count, unweighed;
  int figure;
  uint64_t fights; /* for each stat; 0 if solved */
  Arena *arena;
  const skm_definition *definition;
  const Version *base;
  skm_odds_options options;
  const unsigned char *base_outcomes; /* NULL if solved, too many to keep, or there is a goal */
} Appraisal;

static const char *dotted(Arena *arena, const char *owner, const char *stat) {
  size_t size = strlen(owner) + strlen(stat) + 2;
  char *name = ARENA_NEW(arena, char, size);
  if (name)
    (void)snprintf(name, size, "%s.%s", owner, stat);
  return name;
}

/* A stat is taken for a chance or a share if anyone has a fraction of 1 in it. */
static double step_of(const StatColumn *column, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (column->start[i] != 0 && fabs(column->start[i]) < 1)
      return 0.01;
  return 1;
}

static bool add_worth(Appraisal *appraisal, const char *owner, const char *stat, const char *maximum,
                      skm_worth worth) {
  if (appraisal->count == MOST_WORTHS) {
    appraisal->unweighed++;
    return true;
  }
  WeighedStat *added = &appraisal->stats[appraisal->count];
  worth.name = dotted(appraisal->arena, owner, stat);
  *added =
      (WeighedStat){worth, maximum ? dotted(appraisal->arena, owner, maximum) : NULL, appraisal->count++};
  return worth.name && (added->maximum || !maximum);
}

static double start_of(const skm_fight *fight, int fighter, int stat) {
  const StatColumn *column = skm_fight_column(fight, fighter, stat);
  return column ? column->start[fighter] : NAN;
}

/* The stated max_X at which `stat` starts, or SKM_NONE. */
static int full_maximum(const skm_fight *fight, int fighter, const Entries *stats, int stat) {
  for (uint32_t i = 0; i < stats->count; i++) {
    int other = (int)stats->items[i].index;
    if (fight->model->maximum_of[other] == stat &&
        start_of(fight, fighter, other) == start_of(fight, fighter, stat))
      return other;
  }
  return SKM_NONE;
}

static bool list_fighter(Appraisal *appraisal, int fighter) {
  const skm_fight *fight = appraisal->base->fight;
  FighterDef merged;
  if (!skm_model_fighter(fight->model, fight->fighters[fighter].definition, appraisal->arena, &merged))
    return false;
  for (uint32_t i = 0; i < merged.stats.count; i++) {
    int stat = (int)merged.stats.items[i].index;
    double value = start_of(fight, fighter, stat);
    int capped = fight->model->maximum_of[stat];
    bool rises_with_another =
        capped != SKM_NONE && full_maximum(fight, fighter, &merged.stats, capped) == stat;
    bool matters = stat == STAT_HP ? value > 0 : skm_fight_stat_matters(fight, fighter, stat);
    if (isnan(value) || !matters || rises_with_another || skm_fight_stat_is_hidden(fight, fighter, stat))
      continue;
    skm_worth worth = {.value = value,
                       .step = step_of(skm_fight_column(fight, fighter, stat), fight->fighter_count)};
    if (!add_worth(
            appraisal, fight->fighters[fighter].about.definition, skm_fight_name(fight, SKM_KIND_STAT, stat),
            skm_fight_name(fight, SKM_KIND_STAT, full_maximum(fight, fighter, &merged.stats, stat)), worth))
      return false;
  }
  return true;
}

static bool is_first_of_its_kind(const skm_fight *fight, uint32_t fighter) {
  for (uint32_t earlier = 0; earlier < fighter; earlier++)
    if (fight->fighters[earlier].definition == fight->fighters[fighter].definition)
      return false;
  return true;
}

static bool list_stats(Appraisal *appraisal) {
  const skm_fight *fight = appraisal->base->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (is_first_of_its_kind(fight, fighter) && !list_fighter(appraisal, (int)fighter))
      return false;
  for (int stat = 0; stat < skm_fight_count(fight, SKM_KIND_SHARED); stat++) {
    const StatColumn *column = skm_fight_column(fight, SKM_NONE, stat);
    if (column && skm_fight_stat_matters(fight, SKM_NONE, stat) &&
        !skm_fight_stat_is_hidden(fight, SKM_NONE, stat) &&
        !add_worth(appraisal, "shared", skm_fight_name(fight, SKM_KIND_SHARED, stat), NULL,
                   (skm_worth){.value = column->start[0], .step = step_of(column, 1)}))
      return false;
  }
  return true;
}

static bool open_raised(const Appraisal *appraisal, const WeighedStat *stat, const skm_odds_options *options,
                        Version *version, skm_error *error) {
  const skm_worth *worth = &stat->worth;
  skm_definition *copy = NULL;
  double raised = worth->value + worth->step;
  bool ok = skm_definition_copy(appraisal->definition, &copy, error) == SKM_OK &&
            skm_definition_set_number(copy, worth->name, raised, error) == SKM_OK &&
            (!stat->maximum || skm_definition_set_number(copy, stat->maximum, raised, error) == SKM_OK) &&
            skm_version_open_near(version, copy, appraisal->base, options, error);
  skm_definition_free(copy);
  return ok;
}

static bool appraise(void *context, uint64_t item, const skm_odds_options *options, skm_error *error) {
  const Appraisal *appraisal = context;
  const Version *base = appraisal->base;
  int figure = appraisal->figure;
  skm_worth *worth = &appraisal->stats[item].worth;
  worth->change = worth->margin = NAN;
  Version raised = {0};
  bool ok = open_raised(appraisal, &appraisal->stats[item], options, &raised, error);
  if (ok && raised.odds) {
    worth->change = skm_figure_of(raised.odds, figure) - skm_figure_of(base->odds, figure);
    worth->margin = skm_solved_bound(raised.odds, figure) + skm_solved_bound(base->odds, figure);
  } else if (ok) {
    Series series = {.figure = {figure, figure}};
    PairedSample sample = {.versions = {base, &raised},
                           .series = &series,
                           .series_count = 1,
                           .known_outcomes = appraisal->base_outcomes};
    ok = skm_paired_sample_extend(&sample, appraisal->fights, options, error);
    worth->change = ok ? skm_moments_mean(series.difference) : NAN;
    worth->margin = ok ? skm_series_margin(&series) : NAN;
  }
  skm_version_free(&raised);
  return ok || is_local_failure(error);
}

/* Every stat is weighed against the same fights of the base, so those are played once. */
static bool note_base_outcomes(Appraisal *appraisal, skm_error *error) {
  uint64_t fights = appraisal->fights;
  if (appraisal->figure != SKM_FIGURE_WIN || fights == 0 || fights > MOST_NOTED_FIGHTS)
    return true;
  Series win = {.figure = {SKM_FIGURE_WIN}};
  PairedSample sample = {.versions = {appraisal->base},
                         .series = &win,
                         .series_count = 1,
                         .noted_outcomes = ARENA_NEW(appraisal->arena, unsigned char, (size_t)fights)};
  appraisal->base_outcomes = sample.noted_outcomes;
  return sample.noted_outcomes ? skm_paired_sample_extend(&sample, fights, &appraisal->options, error)
                               : skm_fail_memory(error);
}

static int by_size(const void *first, const void *second) {
  const WeighedStat *one = first;
  const WeighedStat *other = second;
  /* Changes that differ only by rounding keep the order in which they were listed. */
  double size = isnan(one->worth.change) ? -1 : round(fabs(one->worth.change) * 1e9);
  double other_size = isnan(other->worth.change) ? -1 : round(fabs(other->worth.change) * 1e9);
  if (size != other_size)
    return size > other_size ? -1 : 1;
  return one->listed < other->listed ? -1 : one->listed > other->listed;
}

static bool list_worths(const Appraisal *appraisal, skm_details *details) {
  skm_worth *worths = ARENA_NEW(appraisal->arena, skm_worth, appraisal->count + 1);
  qsort(appraisal->stats, appraisal->count, sizeof *appraisal->stats, by_size);
  for (size_t i = 0; worths && i < appraisal->count; i++) {
    worths[i] = appraisal->stats[i].worth;
    worths[i].significant = fabs(worths[i].change) > worths[i].margin + TOLERANCE;
  }
  details->worths = worths;
  details->worth_count = appraisal->count;
  details->unweighed = appraisal->unweighed;
  return worths;
}

bool skm_worths_find(skm_details *details, Arena *arena, const skm_definition *definition,
                     const Version *base, const Request *request, skm_error *error) {
  uint64_t fights = base->sampler ? skm_sampler_planned_fights(base->sampler) : 0;
  if (request->odds.fights == 0 && fights > FEW_FIGHTS)
    fights = fights / FEWER_FIGHTS > FEW_FIGHTS ? fights / FEWER_FIGHTS : FEW_FIGHTS;
  details->worth_certainty = skm_version_certainty(base, fights);
  Appraisal appraisal = {.stats = ARENA_NEW(arena, WeighedStat, MOST_WORTHS),
                         .figure = details->subject->main_figure,
                         .fights = fights,
                         .arena = arena,
                         .definition = definition,
                         .base = base,
                         .options = request->odds};
  if (!appraisal.stats || !list_stats(&appraisal))
    return skm_fail_memory(error);
  /* A change means something only between two answers that were found in the same way. */
  bool searched = details->worth_certainty.method == SKM_METHOD_SEARCHED;
  appraisal.options.approach = base->sampler ? (searched ? SKM_SEARCH : SKM_SIMULATE) : SKM_SOLVE;
  appraisal.options.only_win = true;
  OddsLoop loop = {
      .end = appraisal.count, .stage = "weighing stats", .work = appraise, .context = &appraisal};
  return note_base_outcomes(&appraisal, error) && skm_odds_loop_run(&loop, &appraisal.options, error) &&
         (list_worths(&appraisal, details) || skm_fail_memory(error));
}
