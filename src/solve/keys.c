#include "solve/keys.h"

#include "script/arithmetic.h"
#include <string.h>

enum {
  MOST_CONTEXT_WORDS = 4096, /* so that threads can each build one on their stack */
  MOST_AXIS_HP = UINT16_MAX,
  FIRST_STAT_HORIZON = 128,
  FIRST_ROUND_HORIZON = 64
};

static bool add_axis(Keys *keys, uint32_t fighter) {
  const StatColumn *max_hp = keys->fight->stats[STAT_MAX_HP];
  if (fighter >= MOST_TRACED || (max_hp->uses[fighter] & STAT_CHANGES) ||
      max_hp->start[fighter] > (double)MOST_AXIS_HP)
    return false;
  uint32_t bits = 1;
  while ((uint32_t)max_hp->start[fighter] >> bits)
    bits++;
  if (keys->hp_bits + bits > MOST_HP_BITS)
    return false;
  keys->axes[keys->axis_count++] = (Axis){fighter, keys->hp_bits, (UINT32_C(1) << bits) - 1};
  keys->hp_bits += bits;
  return true;
}

/* How far a cell may grow before the fight is first cut off. */
static double first_horizon(const skm_fight *fight, Cell cell) {
  const CellInfo *info = &fight->cells[cell];
  if (info->kind == CELL_ROUND || info->kind == CELL_WAVE_ROUND) {
    double wrap = info->kind == CELL_ROUND ? fight->round_wrap : fight->wave_round_wrap;
    return wrap > 4 * FIRST_ROUND_HORIZON ? (double)FIRST_ROUND_HORIZON : INFINITY;
  }
  bool is_stat = info->kind == CELL_STAT || info->kind == CELL_SHARED;
  bool is_written = !is_stat || (skm_fight_column(fight, info->fighter, info->subject)
                                     ->uses[info->kind == CELL_STAT ? info->fighter : 0] &
                                 STAT_WRITTEN);
  bool is_hp = info->kind == CELL_STAT && info->subject == STAT_HP;
  return skm_cell_traits(info->kind)->unbounded && is_written && !is_hp
             ? (double)FIRST_STAT_HORIZON + 2 * fabs(fight->start[cell])
             : INFINITY;
}

bool skm_keys_init(Keys *keys, const skm_fight *fight, bool axes, Resources *resources) {
  *keys = (Keys){.fight = fight, .resources = resources};
  uint32_t words = 1;
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    bool is_hp = cell >= fight->hp && cell < fight->hp + fight->fighter_count;
    if ((is_hp && axes && add_axis(keys, cell - fight->hp)) || !skm_cell_is_in_key(fight, cell))
      continue;
    KeptCell kept = {.cell = cell,
                     .wide = skm_cell_is_fractional(fight, cell),
                     .ends_with_fight = skm_cell_traits(fight->cells[cell].kind)->ends_with_fight,
                     .horizon = first_horizon(fight, cell)};
    if (!PUSH(resources, keys->kept, kept))
      return false;
    if (cell == fight->queue)
      keys->queue_word = words;
    words += kept.wide ? 2 : 1;
  }
  keys->contexts =
      (KeyTable){.allocator = &resources->allocator, .key_size = (words + 1) / 2 * sizeof(uint64_t)};
  return true;
}

void skm_keys_free(Keys *keys) {
  if (!keys->resources)
    return;
  RELEASE(keys->resources, keys->kept);
  skm_key_table_free(&keys->contexts);
}

void skm_keys_forget(Keys *keys) {
  skm_key_table_free(&keys->contexts);
}

/* Those that have fallen for good would only tell equal states apart. */
static void drop_fallen_from_queue(const Machine *machine, int32_t *queue) {
  const skm_fight *fight = machine->fight;
  int32_t *length = &queue[fight->queue_length - fight->queue];
  int32_t *left = &queue[fight->queue_left - fight->queue];
  int32_t kept = 0;
  int32_t kept_left = 0;
  for (int32_t place = 0; place < *length; place++) {
    int32_t fighter = queue[place];
    queue[place] = 0;
    if (machine->cells[fight->stands + (uint32_t)fighter] == 0)
      continue;
    queue[kept++] = fighter;
    kept_left += place < *left;
  }
  *length = kept;
  *left = kept_left;
}

static bool still_matters(const Machine *machine, const CellInfo *info) {
  if (stop_outcome(machine->position.stop) != SKM_OPEN)
    return false;
  const skm_fight *fight = machine->fight;
  return info->kind != CELL_COOLDOWN || fight->revives ||
         machine->cells[fight->stands + (uint32_t)info->fighter] != 0;
}

/* Gives the key's hp. */
static StateKey write_context(const Keys *keys, const Machine *machine, int32_t *words) {
  const skm_fight *fight = keys->fight;
  int32_t *word = words;
  words[keys->contexts.key_size / sizeof *words - 1] = 0;
  *word++ = (int32_t)machine->position.stop;
  for (size_t i = 0; i < keys->kept.count; i++) {
    const KeptCell *kept = &keys->kept.items[i];
    if (kept->wide)
      memcpy(word, &machine->cells[kept->cell], sizeof(double));
    else
      *word = !kept->ends_with_fight || still_matters(machine, &fight->cells[kept->cell])
                  ? (int32_t)machine->cells[kept->cell]
                  : 0;
    word += kept->wide ? 2 : 1;
  }
  if (keys->queue_word && !fight->revives)
    drop_fallen_from_queue(machine, words + keys->queue_word);
  StateKey hp = 0;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++)
    hp |= (StateKey)(int32_t)machine->cells[fight->hp + axis->fighter] << axis->shift;
  return hp;
}

static bool fits(const Keys *keys) {
  return keys->contexts.key_size <= MOST_CONTEXT_WORDS * sizeof(int32_t);
}

bool skm_key_make(Keys *keys, const Machine *machine, StateKey *key) {
  int32_t words[MOST_CONTEXT_WORDS];
  if (!fits(keys) || keys->contexts.count >> CONTEXT_BITS)
    return give_up(keys->resources);
  StateKey hp = write_context(keys, machine, words);
  size_t context = 0;
  if (!skm_key_table_find(&keys->contexts, words, &context)) {
    context = keys->contexts.count;
    if (!skm_key_table_reach(&keys->contexts, words))
      return skm_fail_memory(keys->resources->error);
  }
  *key = (StateKey)context << keys->hp_bits | hp;
  return true;
}

bool skm_key_find(const Keys *keys, const Machine *machine, StateKey *key) {
  int32_t words[MOST_CONTEXT_WORDS];
  size_t context = 0;
  if (!fits(keys))
    return false;
  StateKey hp = write_context(keys, machine, words);
  if (!skm_key_table_find(&keys->contexts, words, &context))
    return false;
  *key = (StateKey)context << keys->hp_bits | hp;
  return true;
}

static const int32_t *context_of(const Keys *keys, StateKey key) {
  return key_table_key(&keys->contexts, (size_t)(key >> keys->hp_bits));
}

Stop skm_key_stop(const Keys *keys, StateKey key) {
  return (Stop)context_of(keys, key)[0];
}

void skm_key_load(const Keys *keys, StateKey key, Machine *machine) {
  const skm_fight *fight = keys->fight;
  const int32_t *word = context_of(keys, key);
  skm_machine_load(machine, fight->start, &(Position){.stop = (Stop)*word++});
  for (size_t i = 0; i < keys->kept.count; i++) {
    const KeptCell *kept = &keys->kept.items[i];
    if (kept->wide)
      memcpy(&machine->cells[kept->cell], word, sizeof(double));
    else
      machine->cells[kept->cell] = *word;
    word += kept->wide ? 2 : 1;
  }
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++)
    machine->cells[fight->hp + axis->fighter] = key_hp(key, axis);
  machine->position.round = (uint32_t)machine->cells[fight->round];
  skm_machine_derive(machine);
}

bool skm_keys_cut_off(Keys *keys, const Machine *machine) {
  bool cut = false;
  for (size_t i = 0; i < keys->kept.count; i++) {
    KeptCell *kept = &keys->kept.items[i];
    double size = fabs(machine->cells[kept->cell]);
    if (size > kept->horizon) {
      kept->beyond = larger(kept->beyond, size);
      cut = true;
    }
  }
  return cut;
}

void skm_keys_widen(Keys *keys, double factor) {
  for (size_t i = 0; i < keys->kept.count; i++) {
    KeptCell *kept = &keys->kept.items[i];
    kept->horizon = larger(kept->horizon, kept->beyond * factor);
    kept->beyond = 0;
  }
}
