/* States as keys. The low bits hold fighters' hp, each in a field of its own (an axis), so that damage is a
 * subtraction from the key. The high bits number the state's context: its stop and all its other cells. */
#ifndef SKM_SOLVE_KEYS_H
#define SKM_SOLVE_KEYS_H

#include "base/key_table.h"
#include "solve/resources.h"
#include "solve/solution.h"

/* That leaves the top bit of a key free. */
enum { MOST_HP_BITS = 36, CONTEXT_BITS = 26 };

typedef struct Axis {
  uint32_t fighter, shift;
  uint32_t mask; /* of the hp, before it is shifted */
} Axis;

/* A cell that is part of the context. */
typedef struct KeptCell {
  Cell cell;
  bool ends_with_fight; /* as in its CellTraits */
  bool wide;            /* it may hold a fraction, and takes two words */
  double horizon;       /* a state in which it is larger than this is cut off */
  double beyond;        /* the largest that it was in such a state; else 0 */
} KeptCell;

typedef struct Keys {
  const skm_fight *fight;
  Resources *resources;
  Axis axes[MOST_HP_BITS];
  uint32_t axis_count, hp_bits;
  VEC(KeptCell) kept;
  uint32_t queue_word; /* where the queue is in a context */
  KeyTable contexts;
} Keys;

/* Without `axes`, hp is part of the context too. */
bool skm_keys_init(Keys *keys, const skm_fight *fight, bool axes, Resources *resources);
void skm_keys_free(Keys *keys);

/* Makes every key so far meaningless. */
void skm_keys_forget(Keys *keys);

/* The key of the state that a machine rests in. The first numbers its context if that is new; the second then
 * gives false. */
bool skm_key_make(Keys *keys, const Machine *machine, StateKey *key);
bool skm_key_find(const Keys *keys, const Machine *machine, StateKey *key);

void skm_key_load(const Keys *keys, StateKey key, Machine *machine);
Stop skm_key_stop(const Keys *keys, StateKey key);

static inline uint32_t key_hp(StateKey key, const Axis *axis) {
  return (uint32_t)(key >> axis->shift) & axis->mask;
}

/* Whether the machine's state is past a horizon, which is noted. */
bool skm_keys_cut_off(Keys *keys, const Machine *machine);

/* Moves each horizon that was passed to `factor` times what was seen beyond it. */
void skm_keys_widen(Keys *keys, double factor);

#endif
