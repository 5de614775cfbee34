#include "solve/dice.h"

#include "base/format_limits.h"
#include <string.h>

static double *new_chances(Resources *resources, uint64_t count) {
  if (!spend(resources, count))
    return NULL;
  double *chances =
      count < SIZE_MAX ? skm_allocate(&resources->allocator, (size_t)count, sizeof(double)) : NULL;
  if (!chances)
    skm_fail_memory(resources->error);
  return chances;
}

/* Each new chance is the sum of a window of `sides` old ones. With the totals cut into blocks of that width,
 * a window is the end of one block and the start of the next. */
static void add_die(double *chances, double *block_ends, size_t most, size_t sides) {
  for (size_t total = most + 1; total-- > 0;)
    block_ends[total] =
        chances[total] + (total < most && (total + 1) % sides != 0 ? block_ends[total + 1] : 0);
  double block_start = 0;
  double previous = chances[0];
  chances[0] = 0;
  for (size_t total = 1; total <= most; total++) {
    block_start = total % sides == 0 ? 0 : block_start + previous;
    previous = chances[total];
    chances[total] = (block_start + (total >= sides ? block_ends[total - sides] : 0)) / (double)sides;
  }
}

static bool sum_dice(Resources *resources, DiceDistribution *roll, double *spare) {
  Dice dice = roll->dice;
  roll->chances[0] = 1;
  for (size_t rolled = 1; rolled <= dice.count; rolled++) {
    if (!spend(resources, 4 * rolled * dice.sides))
      return false;
    add_die(roll->chances, spare, rolled * dice.sides, dice.sides);
  }
  /* The first die's sums have one term each. */
  roll->rounding = rounding_sum((uint64_t)dice.count * (dice.sides + 1), 1) - (dice.count ? dice.sides : 0);
  return true;
}

static bool explode_dice(Resources *resources, DiceDistribution *roll, double *spare) {
  Dice dice = roll->dice;
  size_t span = (size_t)(dice.detail + 1) * dice.sides;
  roll->chances[0] = 1;
  for (size_t rolled = 0; rolled < dice.count; rolled++) {
    size_t most = rolled * span;
    memcpy(spare, roll->chances, (most + 1) * sizeof(double));
    memset(roll->chances, 0, (most + 1) * sizeof(double));
    double chance = 1;
    for (size_t die = 1; die <= span; die++) {
      if ((die - 1) % dice.sides == 0)
        chance /= dice.sides;
      if (die % dice.sides == 0 && die < span)
        continue;
      if (!spend(resources, most / 2 + 1))
        return false;
      for (size_t total = 0; total <= most; total++)
        roll->chances[total + die] += spare[total] * chance;
    }
  }
  roll->rounding = rounding_sum((uint64_t)dice.count * (span + dice.detail + 2), 0);
  return true;
}

/* The chance that each number of `count` dice shows `face`, given that none shows more. */
static void count_showing(double *chances, size_t count, size_t face) {
  double one = 1 / (double)face;
  double other = (double)(face - 1) / (double)face;
  chances[0] = 1;
  for (size_t die = 1; die <= count; die++) {
    chances[die] = 0;
    for (size_t shown = die; shown > 0; shown--)
      chances[shown] = chances[shown] * other + chances[shown - 1] * one;
    chances[0] *= other;
  }
}

/* Goes down the faces. Row n of `open` holds the totals so far with n dice above the face in hand. */
static bool keep_highest(Resources *resources, DiceDistribution *roll, double *open) {
  Dice dice = roll->dice;
  size_t width = roll->most + 1;
  double showing[MOST_KEPT_DICE + 1];
  open[0] = 1;
  for (size_t face = dice.sides; face > 0; face--)
    for (size_t above = dice.detail; above-- > 0;) {
      size_t left = dice.count - above;
      if (!spend(resources, left * (left + above * (dice.sides - face)) + 1))
        return false;
      count_showing(showing, left, face);
      for (size_t total = above * (face + 1); total <= above * dice.sides; total++) {
        double chance = open[above * width + total];
        open[above * width + total] *= showing[0];
        for (size_t shown = 1; shown <= left; shown++)
          if (above + shown < dice.detail)
            open[(above + shown) * width + total + shown * face] += chance * showing[shown];
          else
            roll->chances[total + (dice.detail - above) * face] += chance * showing[shown];
      }
    }
  roll->rounding = rounding_sum((uint64_t)dice.sides * dice.count * (dice.detail + 4), 0);
  return true;
}

static bool keep_dice(Resources *resources, DiceDistribution *roll, double *spare) {
  if (!keep_highest(resources, roll, spare))
    return false;
  if (roll->dice.style == DICE_KEEP_LOWEST)
    for (size_t low = roll->least, high = roll->most; low < high; low++, high--) {
      double chance = roll->chances[low];
      roll->chances[low] = roll->chances[high];
      roll->chances[high] = chance;
    }
  return true;
}

static bool work_out(Resources *resources, DiceDistribution *roll) {
  Dice dice = roll->dice;
  bool keeps = dice.style == DICE_KEEP_HIGHEST || dice.style == DICE_KEEP_LOWEST;
  uint64_t least = keeps ? dice.detail : dice.count;
  uint64_t most = least * dice.sides * (dice.style == DICE_EXPLODE ? dice.detail + 1 : 1);
  roll->least = (size_t)least;
  roll->most = (size_t)most;
  roll->chances = new_chances(resources, most + 1);
  double *spare = roll->chances ? new_chances(resources, (most + 1) * (keeps ? least + 1 : 1)) : NULL;
  bool (*method)(Resources *, DiceDistribution *, double *) =
      dice.style == DICE_EXPLODE ? explode_dice : sum_dice;
  bool ok = spare && (keeps ? keep_dice : method)(resources, roll, spare);
  skm_release(&resources->allocator, spare);
  return ok;
}

const DiceDistribution *skm_dice_distribution(Resources *resources, DiceCache *dice_cache, Dice dice) {
  for (size_t i = 0; i < CACHED_ROLLS && i < dice_cache->made; i++)
    if (memcmp(&dice_cache->kept[i].dice, &dice, sizeof dice) == 0)
      return &dice_cache->kept[i];
  DiceDistribution made = {.dice = dice};
  if (!work_out(resources, &made)) {
    skm_release(&resources->allocator, made.chances);
    return NULL;
  }
  DiceDistribution *slot = &dice_cache->kept[dice_cache->made++ % CACHED_ROLLS];
  skm_release(&resources->allocator, slot->chances);
  *slot = made;
  return slot;
}

void skm_dice_cache_free(Resources *resources, DiceCache *dice_cache) {
  for (size_t i = 0; i < CACHED_ROLLS; i++)
    skm_release(&resources->allocator, dice_cache->kept[i].chances);
  *dice_cache = (DiceCache){0};
}
