#include "analysis/census.h"
#include "sample/sampler.h"
#include <stdlib.h>

enum { FEWEST_FIGHTS = 100, MOST_FIGHTS = 200000 };

static int by_value(const void *left, const void *right) {
  double first = ((const Share *)left)->value;
  double second = ((const Share *)right)->value;
  return (first > second) - (first < second);
}

/* One for each measure, and then that of the rounds. */
static Distribution *make_distributions(Arena *arena, const Census *census, size_t figure_count) {
  const KeyTable *endings = &census->endings;
  Distribution *figures = ARENA_NEW(arena, Distribution, figure_count);
  Share *shares = ARENA_NEW(arena, Share, endings->count + 1);
  if (!figures || !shares)
    return NULL;
  for (size_t i = 0; i < endings->count; i++)
    figures[((const Ending *)key_table_key(endings, i))->figure].count++;
  for (size_t figure = 0, first = 0; figure < figure_count; figure++) {
    figures[figure].shares = shares + first;
    first += figures[figure].count;
    figures[figure].count = 0;
  }
  for (size_t i = 0; i < endings->count; i++) {
    Distribution *figure = &figures[((const Ending *)key_table_key(endings, i))->figure];
    const Share *sum = key_table_value(endings, i);
    shares[(size_t)(figure->shares - shares) + figure->count++] =
        (Share){sum->value, sum->chance / census->weight, sum->win_chance / census->weight};
  }
  for (size_t figure = 0; figure < figure_count; figure++)
    qsort(shares + (figures[figure].shares - shares), figures[figure].count, sizeof *shares, by_value);
  return figures;
}

static void cut_rounds(Details *details, Distribution rounds) {
  double ended = 0;
  for (size_t i = 0; i < rounds.count; i++)
    ended += rounds.shares[i].chance;
  details->rounds.shares = rounds.shares;
  details->round_count = 1;
  double covered = 0;
  for (const Share *share = rounds.shares; share < rounds.shares + rounds.count; share++) {
    if (covered >= 0.9999 * ended)
      return;
    if (share->value > MOST_DETAILED_ROUNDS) {
      details->round_count = MOST_DETAILED_ROUNDS;
      return;
    }
    covered += share->chance;
    details->rounds.count++;
    details->round_count = share->value > 1 ? (size_t)share->value : 1;
  }
}

static bool fill_fighter(Details *details, FighterFigures *figures, uint32_t fighter, size_t action_count,
                         const Census *counted, const Census *sampled) {
  ActionFigures *actions = ARENA_NEW(&details->arena, ActionFigures, action_count + 1);
  double *hp = ARENA_NEW(&details->arena, double, details->round_count + 1);
  if (!actions || !hp)
    return false;
  for (size_t slot = 0; slot < action_count; slot++)
    actions[slot] = (ActionFigures){counted->uses[fighter][slot] / counted->weight,
                                    sampled->damage[fighter][slot] / sampled->weight};
  double of_ended = 0;
  for (size_t round = 0; round <= details->round_count; round++) {
    of_ended += sampled->final_hp[fighter][round];
    hp[round] = (sampled->hp[fighter][round] + of_ended) / sampled->weight;
  }
  *figures = (FighterFigures){actions, counted->uses[fighter][action_count] / counted->weight, hp};
  return true;
}

/* `counted` is the solved census if there is one, else the sampled one again. */
static bool fill_details(Details *details, const skm_fight *fight, const Census *counted,
                         const Census *sampled) {
  size_t measure_count = fight->model->names[SKM_KIND_MEASURE].count;
  FighterFigures *fighters = ARENA_NEW(&details->arena, FighterFigures, fight->fighter_count);
  details->measures = make_distributions(&details->arena, counted, measure_count + 1);
  if (!fighters || !details->measures)
    return false;
  details->exact = counted != sampled;
  details->fights = (uint64_t)sampled->weight;
  details->fighters = fighters;
  cut_rounds(details, details->measures[measure_count]);
  for (int side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    details->other_damage[side] = sampled->other_damage[side] / sampled->weight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (!fill_fighter(details, &fighters[fighter], fighter,
                      (size_t)fight->fighters[fighter].about.action_count, counted, sampled))
      return false;
  return true;
}

/* Watching the events is slower than sampling, so by default it takes fewer fights. */
static bool sample(Census *census, const PolicySource *source, skm_error *error) {
  uint64_t fights = source->options.fights;
  if (fights == 0) {
    Sampler *sampler = skm_sampler_borrow(source, error);
    if (!sampler)
      return false;
    fights = skm_sampler_planned_fights(sampler) / 4;
    fights = fights > FEWEST_FIGHTS ? fights : FEWEST_FIGHTS;
    skm_sampler_free(sampler);
  }
  return skm_census_sample(census, source, fights < MOST_FIGHTS ? fights : MOST_FIGHTS, error);
}

static bool take_censuses(Details *details, PolicySource *source, Census *solved, Census *sampled,
                          skm_error *error) {
  const skm_fight *fight = source->fight;
  if (!skm_census_start(solved, fight) || !skm_census_start(sampled, fight))
    return skm_fail_memory(error);
  /* A plan may come to nothing, and only the events tell whether it did. */
  bool may_solve = source->options.approach != SKM_SIMULATE && !fight->model->commits_at_round_start;
  bool exact = false;
  if ((may_solve && !skm_policy_source_solve(source, error)) || !skm_policy_source_prepare(source, error) ||
      !sample(sampled, source, error))
    return false;
  if (may_solve && source->solution && !skm_census_solve(solved, source, &exact, error) &&
      !skm_solution_too_large(source->solution))
    return false;
  return fill_details(details, fight, exact ? solved : sampled, sampled) || skm_fail_memory(error);
}

Details *skm_details_compute(const skm_fight *fight, const skm_odds_options *options,
                             const PolicySource *teacher, skm_error *error) {
  Arena arena = {.allocator = fight->arena.allocator};
  Details *details = ARENA_NEW(&arena, Details, 1);
  if (!details) {
    skm_fail_memory(error);
    return NULL;
  }
  details->arena = arena;
  Census solved = {0};
  Census sampled = {0};
  PolicySource *source = skm_policy_source_create(fight, NULL, options, error);
  if (source)
    skm_policy_source_borrow_policy(source, teacher);
  bool ok = source && take_censuses(details, source, &solved, &sampled, error);
  skm_census_free(&solved);
  skm_census_free(&sampled);
  skm_policy_source_free(source);
  if (ok)
    return details;
  skm_details_free(details);
  return NULL;
}

void skm_details_free(Details *details) {
  if (!details)
    return;
  Arena arena = details->arena;
  skm_arena_free(&arena);
}
