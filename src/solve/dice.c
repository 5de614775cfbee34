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

/* The most times that each die explodes. */
static uint32_t explosions_of(Dice dice) {
  return dice.style == DICE_EXPLODE ? dice.detail : dice.explosions;
}

static size_t highest_face(Dice dice) {
  return ((size_t)explosions_of(dice) + 1) * dice.sides;
}

/* The chance of each total of one die, from 1 on; or of the same upside down. */
static void weigh_faces(Dice dice, double *faces, bool upside_down) {
  size_t highest = highest_face(dice);
  double chance = 1;
  for (size_t face = 1; face <= highest; face++) {
    if ((face - 1) % dice.sides == 0)
      chance = kept_possible(chance / dice.sides);
    faces[upside_down ? highest + 1 - face : face] = face % dice.sides == 0 && face < highest ? 0 : chance;
  }
}

static bool explode_dice(Resources *resources, DiceDistribution *roll, double *spare, const double *faces) {
  Dice dice = roll->dice;
  size_t span = highest_face(dice);
  roll->chances[0] = 1;
  for (size_t rolled = 0; rolled < dice.count; rolled++) {
    size_t most = rolled * span;
    memcpy(spare, roll->chances, (most + 1) * sizeof(double));
    memset(roll->chances, 0, (most + 1) * sizeof(double));
    for (size_t face = 1; face <= span; face++) {
      if (!spend(resources, most / 2 + 1))
        return false;
      for (size_t total = 0; total <= most; total++)
        roll->chances[total + face] += spare[total] * faces[face];
    }
  }
  roll->rounding = rounding_sum((uint64_t)dice.count * (span + dice.detail + 2), 0);
  return true;
}

/* The chance that each number of `count` dice shows a face, given that none shows more. */
static void count_showing(double *chances, size_t count, double own, double lower) {
  double one = own / (own + lower);
  double other = lower / (own + lower);
  chances[0] = 1;
  for (size_t die = 1; die <= count; die++) {
    chances[die] = 0;
    for (size_t shown = die; shown > 0; shown--)
      chances[shown] = chances[shown] * other + chances[shown - 1] * one;
    chances[0] *= other;
  }
}

/* Goes down the faces. Row n of `open` holds the totals so far with n dice above the face in hand. `lower`
 * has the chance of all the faces below each. */
static bool keep_highest(Resources *resources, DiceDistribution *roll, double *open, const double *faces,
                         const double *lower) {
  Dice dice = roll->dice;
  size_t highest = highest_face(dice);
  size_t width = roll->most + 1;
  double showing[MOST_KEPT_DICE + 1];
  ASSERT(dice.count <= MOST_KEPT_DICE && dice.detail <= dice.count);
  open[0] = 1;
  roll->chances[0] = dice.detail == 0;
  for (size_t face = highest; face > 0; face--)
    for (size_t above = dice.detail; faces[face] > 0 && above-- > 0;) {
      size_t left = dice.count - above;
      if (!spend(resources, left * (left + above * (highest - face)) + 1))
        return false;
      count_showing(showing, left, faces[face], lower[face]);
      for (size_t total = above * (face + 1); total <= above * highest; total++) {
        double chance = open[above * width + total];
        open[above * width + total] *= showing[0];
        for (size_t shown = 1; shown <= left; shown++)
          if (above + shown < dice.detail)
            open[(above + shown) * width + total + shown * face] += chance * showing[shown];
          else
            roll->chances[total + (dice.detail - above) * face] += chance * showing[shown];
      }
    }
  roll->rounding = rounding_sum((uint64_t)highest * dice.count * (dice.detail + 6), 0);
  return true;
}

/* The lowest dice are the highest of a die that is upside down. */
static bool keep_dice(Resources *resources, DiceDistribution *roll, double *spare, double *faces) {
  size_t highest = highest_face(roll->dice);
  double *lower = faces + highest + 1;
  for (size_t face = 2; face <= highest; face++)
    lower[face] = lower[face - 1] + faces[face - 1];
  if (!keep_highest(resources, roll, spare, faces, lower))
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
  uint64_t most = least * highest_face(dice);
  uint64_t spare_count = (most + 1) * (keeps ? least + 1 : 1);
  roll->least = (size_t)least;
  roll->most = (size_t)most;
  roll->chances = new_chances(resources, most + 1);
  double *spare = roll->chances ? new_chances(resources, spare_count + 2 * (highest_face(dice) + 1)) : NULL;
  if (!spare)
    return false;
  double *faces = spare + spare_count;
  weigh_faces(dice, faces, dice.style == DICE_KEEP_LOWEST);
  bool ok = false;
  if (dice.style == DICE_SUM)
    ok = sum_dice(resources, roll, spare);
  else
    ok = keeps ? keep_dice(resources, roll, spare, faces) : explode_dice(resources, roll, spare, faces);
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
