#include "analysis/counts.h"
#include "base/lists.h"
#include "sample/sampler.h"
#include <stdlib.h>

enum { FEWEST_FIGHTS = 100, MOST_FIGHTS = 200000 };

static int by_value(const void *left, const void *right) {
  double first = ((const skm_share *)left)->value;
  double second = ((const skm_share *)right)->value;
  return (first > second) - (first < second);
}

/* One for each measure, and then that of the rounds. */
static skm_distribution *make_distributions(Arena *arena, const FightCounts *counts, size_t figure_count) {
  const KeyTable *endings = &counts->endings;
  skm_distribution *figures = ARENA_NEW(arena, skm_distribution, figure_count);
  skm_share *shares = ARENA_NEW(arena, skm_share, endings->count + 1);
  if (!figures || !shares)
    return NULL;
  for (size_t i = 0; i < endings->count; i++)
    figures[((const FigureValue *)key_table_key(endings, i))->figure].count++;
  for (size_t figure = 0, first = 0; figure < figure_count; figure++) {
    figures[figure].shares = shares + first;
    first += figures[figure].count;
    figures[figure].count = 0;
  }
  for (size_t i = 0; i < endings->count; i++) {
    skm_distribution *figure = &figures[((const FigureValue *)key_table_key(endings, i))->figure];
    const skm_share *sum = key_table_value(endings, i);
    shares[(size_t)(figure->shares - shares) + figure->count++] =
        (skm_share){sum->value, sum->chance / counts->weight, sum->win_chance / counts->weight};
  }
  for (size_t figure = 0; figure < figure_count; figure++)
    qsort(shares + (figures[figure].shares - shares), figures[figure].count, sizeof *shares, by_value);
  return figures;
}

static void cut_rounds(skm_details *details, skm_distribution rounds) {
  double ended = 0;
  for (size_t i = 0; i < rounds.count; i++)
    ended += rounds.shares[i].chance;
  details->rounds.shares = rounds.shares;
  details->round_count = 1;
  double covered = 0;
  for (const skm_share *share = rounds.shares; share < END_OF(rounds.shares, rounds.count); share++) {
    if (covered >= 0.9999 * ended)
      return;
    if (share->value > (double)MOST_DETAILED_ROUNDS) {
      details->round_count = MOST_DETAILED_ROUNDS;
      return;
    }
    covered += share->chance;
    details->rounds.count++;
    details->round_count = share->value > 1 ? (size_t)share->value : 1;
  }
}

static bool fill_fighter(skm_details *details, Arena *arena, skm_fighter_details *figures, uint32_t fighter,
                         const FightCounts *counted, const FightCounts *sampled) {
  const skm_fight *fight = details->fight;
  size_t action_count = (size_t)fight->fighters[fighter].about.action_count;
  skm_action_use *actions = ARENA_NEW(arena, skm_action_use, action_count + 1);
  double *hp = ARENA_NEW(arena, double, details->round_count + 1);
  if (!actions || !hp)
    return false;
  for (size_t slot = 0; slot < action_count; slot++)
    actions[slot] = (skm_action_use){counted->uses[fighter][slot] / counted->weight,
                                     sampled->damage[fighter][slot] / sampled->weight};
  double of_ended = 0;
  for (size_t round = 0; round <= details->round_count; round++) {
    of_ended += sampled->final_hp[fighter][round];
    hp[round] = (sampled->hp[fighter][round] + of_ended) / sampled->weight;
  }
  *figures = (skm_fighter_details){actions, counted->uses[fighter][action_count] / counted->weight, hp,
                                   fight->start[fight->max_hp + fighter]};
  for (size_t slot = 0; slot < action_count; slot++)
    details->damage[fight->fighters[fighter].about.side] += actions[slot].damage;
  return true;
}

/* `counted` holds the solved counts if there are any, else the sampled ones again. */
static bool fill_details(skm_details *details, Arena *arena, const FightCounts *counted,
                         const FightCounts *sampled) {
  const skm_fight *fight = details->fight;
  size_t measure_count = fight->model->names[SKM_KIND_MEASURE].count;
  skm_fighter_details *fighters = ARENA_NEW(arena, skm_fighter_details, fight->fighter_count);
  details->measures = make_distributions(arena, counted, measure_count + 1);
  if (!fighters || !details->measures)
    return false;
  details->exact = counted != sampled;
  details->fights = (uint64_t)sampled->weight;
  details->fighters = fighters;
  cut_rounds(details, details->measures[measure_count]);
  for (int side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    details->damage[side] = details->other_damage[side] = sampled->other_losses[!side] / sampled->weight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (!fill_fighter(details, arena, &fighters[fighter], fighter, counted, sampled))
      return false;
  return true;
}

/* Watching the events is slower than sampling, so by default it takes fewer fights. */
static bool sample(FightCounts *counts, const PolicySource *source, skm_error *error) {
  uint64_t fights = source->options.fights;
  if (fights == 0) {
    Sampler *sampler = skm_sampler_borrow(source, error);
    if (!sampler)
      return false;
    fights = skm_sampler_planned_fights(sampler) / 4;
    fights = fights > FEWEST_FIGHTS ? fights : FEWEST_FIGHTS;
    skm_sampler_free(sampler);
  }
  return skm_counts_sample(counts, source, fights < MOST_FIGHTS ? fights : MOST_FIGHTS, error);
}

static bool count_both(skm_details *details, Arena *arena, PolicySource *source, FightCounts *solved,
                       FightCounts *sampled, skm_error *error) {
  const skm_fight *fight = source->fight;
  if (!skm_counts_start(solved, fight) || !skm_counts_start(sampled, fight))
    return skm_fail_memory(error);
  /* A plan may come to nothing, and only the events tell whether it did. */
  bool may_solve = source->options.approach != SKM_SIMULATE && !fight->model->commits_at_round_start;
  bool exact = false;
  if ((may_solve && !skm_policy_source_solve(source, error)) || !skm_policy_source_prepare(source, error) ||
      !sample(sampled, source, error))
    return false;
  if (may_solve && source->solution && !skm_counts_solve(solved, source, &exact, error) &&
      !skm_solution_too_large(source->solution))
    return false;
  return fill_details(details, arena, exact ? solved : sampled, sampled) || skm_fail_memory(error);
}

bool skm_details_count(skm_details *details, Arena *arena, const skm_fight *fight,
                       const skm_odds_options *options, const PolicySource *teacher, skm_error *error) {
  FightCounts solved = {0};
  FightCounts sampled = {0};
  details->fight = fight;
  PolicySource *source = skm_policy_source_create(fight, NULL, options, error);
  if (source)
    skm_policy_source_borrow_policy(source, teacher);
  bool ok = source && count_both(details, arena, source, &solved, &sampled, error);
  skm_counts_free(&solved);
  skm_counts_free(&sampled);
  skm_policy_source_free(source);
  return ok;
}
