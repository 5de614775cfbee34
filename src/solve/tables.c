/* Keeping tables and finding them again. */
#include "solve/tabulate.h"

#include <string.h>

bool skm_tables_init(Tables *tables, const skm_fight *fight, const bool *perfect, bool plain, uint64_t room,
                     Resources *resources) {
  tables->resources = resources;
  tables->perfect = perfect;
  tables->room = room;
  tables->outcomes = weighted_set(resources, sizeof(Outcome));
  tables->arena.allocator = resources->allocator;
  if (!skm_keys_init(&tables->keys, fight, !plain, resources) ||
      !skm_enumerator_init(&tables->enumerator, fight, FOR_SOLVING, resources))
    return false;
  skm_machine_seat(&tables->enumerator.machine, perfect, SKM_HEROES);
  bool chooses[2] = {false};
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    chooses[fight->fighters[fighter].about.side] |= perfect[fighter];
  tables->plans_jointly =
      fight->model->commits_at_round_start && chooses[SKM_HEROES] && chooses[SKM_MONSTERS];
  tables->has_goal = fight->model->goal != NULL;
  tables->top_goal = 1;
  tables->enumerator.machine.halts_at_waves = true;
  tables->enumerator.machine.halts_at_compound_rolls = !plain;
  return true;
}

void skm_tables_forget(Tables *tables) {
  skm_arena_free(&tables->arena);
  RELEASE(tables->resources, tables->contexts);
  RELEASE(tables->resources, tables->floors);
  RELEASE(tables->resources, tables->slots);
  tables->filled_slots = 0;
  tables->used = 0;
  tables->generation++;
}

void skm_tables_free(Tables *tables) {
  if (!tables->resources)
    return;
  skm_tables_forget(tables);
  skm_keys_free(&tables->keys);
  skm_enumerator_free(&tables->enumerator);
  skm_key_table_free(&tables->outcomes);
  RELEASE(tables->resources, tables->choosers);
  RELEASE(tables->resources, tables->moves);
}

void *skm_tables_allocate(Tables *tables, size_t size) {
  void *block = skm_arena_allocate(&tables->arena, size ? size : 1, 1);
  tables->used += size;
  if (!block)
    skm_fail_memory(tables->resources->error);
  return block;
}

/* Lengthens a vector with zeroes. */
#define EXTEND(resources, vec, wanted)                                                                       \
  ((vec).count >= (wanted) ||                                                                                \
   (RESERVE(resources, vec, wanted) &&                                                                       \
    (memset((void *)((vec).items + (vec).count), 0, ((wanted) - (vec).count) * sizeof *(vec).items),         \
     (vec).count = (wanted))))

static uint16_t *floors_of(Tables *tables, Stop stop) {
  if (!EXTEND(tables->resources, tables->floors, (size_t)(stop >> STOP_ROW_SHIFT) + 1))
    return NULL;
  size_t size = 0;
  for (uint32_t axis = 0; axis < tables->keys.axis_count; axis++)
    size += tables->keys.axes[axis].mask + 1;
  uint16_t **floors = &tables->floors.items[stop >> STOP_ROW_SHIFT];
  return *floors ? *floors : (*floors = skm_tables_allocate(tables, size * sizeof(uint16_t)));
}

static bool covers(const Keys *keys, const TransitionTable *table, StateKey key) {
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++)
    if (key_hp(key, axis) < key_hp(table->low, axis) || key_hp(key, axis) > key_hp(table->high, axis))
      return false;
  return true;
}

/* Other contexts' boxes cut this one's into many cells, so a new cell often has an old table. */
static const TransitionTable *recent_table(const Keys *keys, const ContextTables *known, StateKey key) {
  enum { RECENT = 32 };
  const TransitionTable *table = known->latest;
  for (int tried = 0; table && tried < RECENT; tried++, table = table->earlier)
    if (covers(keys, table, key))
      return table;
  return NULL;
}

/* Makes a run start at `hp`. Gives the work that it took. */
static uint32_t cut_axis(uint16_t *floors, const Axis *axis, uint32_t hp) {
  if (hp > axis->mask || floors[hp] == hp)
    return 0;
  uint16_t old = floors[hp];
  uint32_t end = hp;
  while (end <= axis->mask && floors[end] == old)
    floors[end++] = (uint16_t)hp;
  return (end - hp) / 4;
}

static bool cut_grid(Tables *tables, uint16_t *floors, const TransitionTable *table) {
  uint64_t work = 0;
  for (const Axis *axis = tables->keys.axes; axis < tables->keys.axes + tables->keys.axis_count; axis++) {
    work += cut_axis(floors, axis, key_hp(table->high, axis) + 1);
    work += cut_axis(floors, axis, key_hp(table->low, axis));
    floors += axis->mask + 1;
  }
  return spend(tables->resources, work);
}

static bool make_room_for_slot(Tables *tables) {
  if (tables->filled_slots * 2 < tables->slots.count)
    return true;
  size_t old_count = tables->slots.count;
  size_t count = old_count ? old_count * 2 : 256;
  TableSlot *old = tables->slots.items;
  TableSlot *slots = skm_allocate(&tables->resources->allocator, count, sizeof *slots);
  if (!slots)
    return skm_fail_memory(tables->resources->error);
  tables->slots.items = slots;
  tables->slots.count = tables->slots.capacity = count;
  tables->used += (count - old_count) * sizeof *slots;
  for (size_t i = 0; i < old_count; i++)
    if (old[i].table)
      *table_slot(tables, old[i].cell) = old[i];
  skm_release(&tables->resources->allocator, old);
  return true;
}

const TransitionTable *skm_table_make(Tables *tables, StateKey key) {
  enum { WORK_PER_CELL = 100, WORK_PER_TABLE = 500 };
  if (tables->used > tables->room)
    skm_tables_forget(tables);
  size_t context = (size_t)(key >> tables->keys.hp_bits);
  uint16_t *floors = floors_of(tables, skm_key_stop(&tables->keys, key));
  if (!floors || !EXTEND(tables->resources, tables->contexts, context + 1) || !make_room_for_slot(tables) ||
      !spend(tables->resources, WORK_PER_CELL))
    return NULL;
  ContextTables *known = &tables->contexts.items[context];
  const TransitionTable *table = recent_table(&tables->keys, known, key);
  if (!table) {
    TransitionTable *made = skm_tabulate(tables, key, false);
    if (!made || !cut_grid(tables, floors, made) || !spend(tables->resources, WORK_PER_TABLE))
      return NULL;
    made->earlier = known->latest;
    *known = (ContextTables){floors, table = made};
  }
  StateKey cell = grid_cell(&tables->keys, floors, key);
  *table_slot(tables, cell) = (TableSlot){cell, table};
  tables->filled_slots++;
  return table;
}

const TransitionTable *skm_table_of_all_moves(Tables *tables, StateKey key) {
  if (tables->used > tables->room)
    skm_tables_forget(tables);
  return skm_tabulate(tables, key, true);
}
