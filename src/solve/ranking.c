#include "solve/ranking.h"

#include "machine/sampling.h"
#include "script/arithmetic.h"
#include <stdlib.h>
#include <string.h>

void skm_ranking_begin(Ranking *ranking, bool random_ties) {
  ranking->scores.count = ranking->entrants.count = 0;
  ranking->rounding = 0;
  ranking->random_ties = random_ties;
}

bool skm_ranking_enter(Resources *resources, Ranking *ranking, uint32_t fighter, const KeyTable *scores) {
  uint32_t rounding = 0;
  for (size_t i = 0; i < scores->count; i++) {
    Score score = {.chance = weight_at(scores, i).chance, .entrant = (uint32_t)ranking->entrants.count};
    memcpy(&score.value, key_table_key(scores, i), sizeof score.value);
    if (!(score.value > -INFINITY))
      return true;
    if (!PUSH(resources, ranking->scores, score))
      return false;
    rounding = rounding_max(rounding, weight_at(scores, i).rounding);
  }
  ranking->rounding = rounding_sum(ranking->rounding, (uint64_t)rounding + scores->count + 3);
  return PUSH(resources, ranking->entrants, (Entrant){.fighter = fighter, .best = UINT32_MAX});
}

static int highest_first(const void *one, const void *other) {
  const Score *a = one;
  const Score *b = other;
  if (a->value != b->value)
    return a->value > b->value ? -1 : 1;
  return (a->entrant > b->entrant) - (a->entrant < b->entrant);
}

static bool starts_level(const Score *scores, size_t index) {
  return index == 0 || !numbers_equal(scores[index].value, scores[index - 1].value);
}

static bool find_levels(Resources *resources, Ranking *ranking) {
  Score *scores = ranking->scores.items;
  size_t count = ranking->entrants.count;
  qsort(scores, ranking->scores.count, sizeof *scores, highest_first);
  ranking->levels = 0;
  for (size_t i = 0; i < ranking->scores.count; i++)
    ranking->levels += starts_level(scores, i);
  ranking->tie_lengths = ranking->random_ties ? count : 1;
  if (!spend(resources, 40 * ranking->scores.count + count * ranking->levels * ranking->tie_lengths) ||
      !RESIZE(resources, ranking->chances, count * ranking->levels) ||
      !RESIZE(resources, ranking->prefixes, count * ranking->levels * ranking->tie_lengths))
    return false;
  memset(ranking->chances.items, 0, ranking->chances.count * sizeof(double));
  uint32_t level = 0;
  for (size_t i = 0; i < ranking->scores.count; i++) {
    level += i > 0 && starts_level(scores, i);
    Entrant *entrant = &ranking->entrants.items[scores[i].entrant];
    entrant->best = level < entrant->best ? level : entrant->best;
    entrant->worst = level;
    ranking->chances.items[scores[i].entrant * ranking->levels + level] += scores[i].chance;
  }
  return true;
}

/* One past the lowest level at which `next` can still come before all that have no place yet. */
static uint32_t level_limit(const Ranking *ranking, size_t next) {
  uint32_t limit = ranking->entrants.items[next].worst + 1;
  for (size_t other = 0; other < ranking->entrants.count; other++) {
    const Entrant *entrant = &ranking->entrants.items[other];
    uint32_t own = entrant->worst + (ranking->random_ties || other >= next);
    if (!entrant->placed && own < limit)
      limit = own;
  }
  return limit;
}

/* Puts `next` in `place`, after `previous`. Gives the chance of the order so far. Each of the n! orders of a
 * random tie is as likely as the rest, so making a tie n long divides by n. */
static double extend(Ranking *ranking, size_t place, size_t previous, size_t next, uint32_t limit) {
  size_t lengths = ranking->tie_lengths;
  double *row = ranking->prefixes.items + place * ranking->levels * lengths;
  const double *before = place > 0 ? row - ranking->levels * lengths : NULL;
  const double *chances = ranking->chances.items + next * ranking->levels;
  memset(row, 0, ranking->levels * lengths * sizeof *row);
  double higher = before ? 0 : 1;
  double total = 0;
  for (size_t level = 0; level < limit; level++) {
    double *ties = row + level * lengths;
    ties[0] = chances[level] * higher;
    for (size_t length = 0; before && length < place && length < lengths; length++) {
      double level_with = before[level * lengths + length];
      higher += level_with;
      if (ranking->random_ties)
        total += ties[length + 1] = chances[level] * level_with / (double)(length + 2);
      else if (previous < next)
        ties[0] += chances[level] * level_with;
    }
    total += ties[0];
  }
  return total;
}

typedef struct Listener {
  OrderFn tell;
  void *context;
} Listener;

static bool fill_place(Resources *resources, Ranking *ranking, const Listener *listener, size_t place,
                       size_t previous) {
  uint32_t count = (uint32_t)ranking->entrants.count;
  for (size_t next = 0; next < count; next++) {
    Entrant *entrant = &ranking->entrants.items[next];
    uint32_t limit = entrant->placed ? 0 : level_limit(ranking, next);
    if (limit <= entrant->best)
      continue;
    if (!spend(resources, count + ranking->levels * ranking->tie_lengths))
      return false;
    Weight weight = {extend(ranking, place, previous, next, limit), ranking->rounding};
    if (weight.chance == 0)
      continue;
    ranking->order.items[place].value = entrant->fighter;
    entrant->placed = true;
    if (!(place + 1 == count ? listener->tell(listener->context, ranking->order.items, count, weight)
                             : fill_place(resources, ranking, listener, place + 1, next)))
      return false;
    entrant->placed = false;
  }
  return true;
}

/* Sorts scores that are certain into `order`. False if that leaves a tie to chance. */
static bool sort_certain(Ranking *ranking) {
  Candidate *order = ranking->order.items;
  uint32_t count = (uint32_t)ranking->entrants.count;
  for (uint32_t i = 0; i < count; i++)
    order[i] = (Candidate){ranking->entrants.items[i].fighter, ranking->scores.items[i].value};
  skm_sort_scores(order, count, NULL);
  for (uint32_t i = 1; ranking->random_ties && i < count; i++)
    if (numbers_equal(order[i].weight, order[i - 1].weight))
      return false;
  return true;
}

bool skm_ranking_tell(Resources *resources, Ranking *ranking, OrderFn tell, void *context) {
  size_t count = ranking->entrants.count;
  if (!RESIZE(resources, ranking->order, count))
    return false;
  if (ranking->scores.count == count && sort_certain(ranking))
    return tell(context, ranking->order.items, (uint32_t)count, (Weight){.chance = 1});
  return find_levels(resources, ranking) && fill_place(resources, ranking, &(Listener){tell, context}, 0, 0);
}

void skm_ranking_free(Resources *resources, Ranking *ranking) {
  RELEASE(resources, ranking->scores);
  RELEASE(resources, ranking->entrants);
  RELEASE(resources, ranking->chances);
  RELEASE(resources, ranking->prefixes);
  RELEASE(resources, ranking->order);
}
