#include "machine/sampling.h"

#include "base/format_limits.h"
#include "base/random.h"
#include "script/arithmetic.h"

static inline uint32_t roll_die(uint32_t sides, uint32_t explosions, uint64_t *stream) {
  uint32_t face = 1 + random_below(stream, sides);
  uint32_t total = face;
  for (; explosions > 0 && face == sides; explosions--)
    total += face = 1 + random_below(stream, sides);
  return total;
}

static uint64_t sum_of_kept(Dice dice, uint64_t *stream) {
  uint32_t rising[MOST_KEPT_DICE] = {0};
  for (uint32_t rolled = 0; rolled < dice.count; rolled++) {
    uint32_t face = roll_die(dice.sides, dice.explosions, stream);
    uint32_t at = rolled;
    for (; at > 0 && rising[at - 1] > face; at--)
      rising[at] = rising[at - 1];
    rising[at] = face;
  }
  uint32_t first = dice.style == DICE_KEEP_HIGHEST ? dice.count - dice.detail : 0;
  uint64_t sum = 0;
  for (uint32_t i = 0; i < dice.detail; i++)
    sum += rising[first + i];
  return sum;
}

double skm_sample_dice(Dice dice, uint64_t *stream) {
  if (dice.style == DICE_KEEP_HIGHEST || dice.style == DICE_KEEP_LOWEST)
    return (double)sum_of_kept(dice, stream);
  int64_t sum = 0;
  for (uint32_t rolled = 0; rolled < dice.count; rolled++)
    sum += roll_die(dice.sides, dice.style == DICE_EXPLODE ? dice.detail : 0, stream);
  return (double)sum;
}

double skm_sample_candidate(const Candidate *candidates, uint32_t count, uint64_t *stream) {
  double total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += candidates[i].weight;
  if (!(total > 0))
    return candidates[random_below(stream, count)].value;
  double point = random_fraction(stream) * total;
  double reached = 0;
  uint32_t passed = 0;
  for (uint32_t i = 0; i + 1 < count; i++) {
    reached += candidates[i].weight;
    passed += reached <= point;
  }
  return candidates[passed].value;
}

static void sort_by_insertion(Candidate *scores, uint32_t count) {
  for (uint32_t sorted = 1; sorted < count; sorted++) {
    Candidate next = scores[sorted];
    uint32_t at = sorted;
    for (; at > 0 && number_less(scores[at - 1].weight, next.weight); at--)
      scores[at] = scores[at - 1];
    scores[at] = next;
  }
}

/* The same without a branch that depends on the scores. False, with nothing changed, if there are many, or if
 * some that are nearly tied have no consistent order. */
static bool sort_by_counting(Candidate *scores, uint32_t count) {
  enum { FEW = 12 };
  Candidate listed[FEW];
  uint32_t places[FEW] = {0};
  if (count > FEW)
    return false;
  for (uint32_t later = 0; later < count; later++) {
    listed[later] = scores[later];
    uint32_t overtaken = 0;
    for (uint32_t earlier = 0; earlier < later; earlier++) {
      uint32_t overtakes = number_less(scores[earlier].weight, scores[later].weight);
      places[earlier] += overtakes;
      overtaken += overtakes;
    }
    places[later] = later - overtaken;
  }
  uint32_t taken = 0;
  for (uint32_t i = 0; i < count; i++)
    taken |= UINT32_C(1) << places[i];
  for (uint32_t i = 0; taken + 1 == UINT32_C(1) << count && i < count; i++)
    scores[places[i]] = listed[i];
  return taken + 1 == UINT32_C(1) << count;
}

void skm_sort_scores(Candidate *scores, uint32_t count, uint64_t *stream) {
  if (!sort_by_counting(scores, count))
    sort_by_insertion(scores, count);
  for (uint32_t tie_start = 0, i = 1; stream && i < count; i++) {
    if (!numbers_equal(scores[i].weight, scores[tie_start].weight)) {
      tie_start = i;
      continue;
    }
    uint32_t other = tie_start + random_below(stream, i - tie_start + 1);
    double swapped = scores[other].value;
    scores[other].value = scores[i].value;
    scores[i].value = swapped;
  }
}
