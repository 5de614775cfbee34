#include "solve/tabulate.h"

#include <string.h>

typedef struct Tabulation {
  Tables *tables;
  StateKey key;
  uint32_t round;
  skm_side side;    /* the chooser's */
  double others_hp; /* the other side's total, at the start */
  TableMove *move;
  uint32_t rounding;
} Tabulation;

static double others_hp(const Tabulation *work, const Machine *machine) {
  const skm_fight *fight = machine->fight;
  Range others =
      work->side == SKM_HEROES ? (Range){fight->heroes.last + 1, fight->fighter_count - 1} : fight->heroes;
  double total = 0;
  for (uint32_t fighter = others.first; fighter <= others.last; fighter++)
    total += machine->cells[fight->hp + fighter];
  return total;
}

static bool note_outcome(void *context, Machine *machine, Weight weight) {
  Tabulation *work = context;
  Tables *tables = work->tables;
  Stop stop = machine->position.stop;
  work->move->harms |=
      stop == (work->side == SKM_HEROES ? STOP_WIN : STOP_LOSS) || others_hp(work, machine) < work->others_hp;
  if (stop_outcome(stop) == SKM_OPEN && skm_keys_cut_off(&tables->keys, machine)) {
    work->move->endings[ENDING_CUT] += weight.chance;
    work->rounding = rounding_sum(rounding_max(work->rounding, weight.rounding), 1);
    return true;
  }
  StateKey key = 0;
  if (!spend(tables->resources, tables->keys.contexts.key_size) ||
      !skm_key_make(&tables->keys, machine, &key))
    return false;
  StateKey keep = 0;
  for (const Axis *axis = tables->keys.axes; axis < tables->keys.axes + tables->keys.axis_count; axis++)
    if (!(machine->trace->settled >> axis->fighter & 1))
      keep |= (StateKey)axis->mask << axis->shift;
  Outcome outcome = {keep, key - (work->key & keep), 0, machine->position.round - work->round, stop};
  return weighted_set_add(tables->resources, &tables->outcomes, &outcome, weight);
}

/* The walk takes outcomes in this order. Leaving those that move along the first axis for last makes it
 * finish states much as they lie in memory, row by row. */
typedef enum OutcomeGroup { GROUP_ACROSS, GROUP_STILL, GROUP_ALONG, GROUP_ENDED, GROUPS } OutcomeGroup;

static OutcomeGroup group_of(const Tabulation *work, const Outcome *outcome) {
  const Keys *keys = &work->tables->keys;
  if (stop_outcome(outcome->stop) != SKM_OPEN)
    return GROUP_ENDED;
  StateKey moved = (outcome_key(outcome, work->key) ^ work->key) | ~outcome->keep;
  if (moved & keys->axes[0].mask)
    return GROUP_ALONG;
  return moved & ((UINT64_C(1) << keys->hp_bits) - 1) ? GROUP_ACROSS : GROUP_STILL;
}

static bool write_move(Tabulation *work) {
  const KeyTable *found = &work->tables->outcomes;
  TableMove *move = work->move;
  Outcome *outcomes = skm_tables_allocate(work->tables, found->count * sizeof *outcomes);
  if (!outcomes)
    return false;
  move->outcomes = outcomes;
  uint32_t *const starts[GROUPS] = {&move->count, &move->still, &move->still_end, &move->open};
  for (OutcomeGroup group = 0; group < GROUPS; group++) {
    *starts[group] = move->count;
    for (size_t i = 0; i < found->count; i++) {
      Outcome outcome = *(const Outcome *)key_table_key(found, i);
      outcome.chance = weight_at(found, i).chance;
      if (group_of(work, &outcome) != group)
        continue;
      outcomes[move->count++] = outcome;
      move->rounds += outcome.chance * outcome.rounds;
      if (group == GROUP_ENDED)
        move->endings[stop_kind(outcome.stop) - STOP_WIN] += outcome.chance;
      work->rounding = rounding_max(work->rounding, weight_at(found, i).rounding);
    }
  }
  return true;
}

/* A mean is one sum over another, and then goes through a few more steps. Errors in the chances only shift
 * its weights, and values are at most 1, so those count once. */
static uint32_t rounding_of_mean(uint32_t of_chances, uint32_t outcomes) {
  enum { FURTHER_STEPS = 8 };
  return outcomes == 1 && of_chances == 0 ? 0
                                          : rounding_sum(of_chances, 2 * (uint64_t)outcomes + FURTHER_STEPS);
}

static void open_box(Tables *tables) {
  const Machine *machine = &tables->enumerator.machine;
  Trace *trace = &tables->enumerator.trace;
  trace->settled = 0;
  for (const Axis *axis = tables->keys.axes; axis < tables->keys.axes + tables->keys.axis_count; axis++) {
    double hp = trace->start[axis->fighter] = machine->cells[machine->fight->hp + axis->fighter];
    trace->low[axis->fighter] = hp > 0;
    trace->high[axis->fighter] = hp > 0 ? axis->mask : 0;
  }
}

static void close_box(const Tables *tables, TransitionTable *table) {
  const Trace *trace = &tables->enumerator.trace;
  for (const Axis *axis = tables->keys.axes; axis < tables->keys.axes + tables->keys.axis_count; axis++) {
    table->low |= (StateKey)trace->low[axis->fighter] << axis->shift;
    table->high |= (StateKey)trace->high[axis->fighter] << axis->shift;
  }
}

static bool list_moves(Tables *tables) {
  Machine *machine = &tables->enumerator.machine;
  if (!skm_machine_list_moves(machine) || !RESIZE(tables->resources, tables->moves, machine->move_count))
    return false;
  memcpy(tables->moves.items, machine->moves, machine->move_count * sizeof(Move));
  return machine->move_count <= UINT16_MAX || give_up(tables->resources);
}

TransitionTable *skm_tabulate(Tables *tables, StateKey key, bool all_moves) {
  Machine *machine = &tables->enumerator.machine;
  skm_key_load(&tables->keys, key, machine);
  open_box(tables);
  Stop stop = machine->position.stop;
  bool chooses = stop_is_choice(stop) && (all_moves || tables->perfect[stop_fighter(stop)]);
  if (chooses && !list_moves(tables))
    return NULL;
  size_t move_count = chooses ? tables->moves.count : 1;
  TransitionTable *table = skm_tables_allocate(tables, sizeof *table + move_count * sizeof(TableMove));
  if (!table)
    return NULL;
  Tabulation work = {.tables = tables,
                     .key = key,
                     .round = machine->position.round,
                     .side = machine->fight->fighters[stop_fighter(stop)].about.side};
  work.others_hp = others_hp(&work, machine);
  table->aim = work.side == SKM_HEROES ? 1 : -1;
  for (; table->move_count < move_count; table->move_count++) {
    if (table->move_count > 0)
      skm_key_load(&tables->keys, key, machine);
    if (chooses)
      skm_machine_cue_move(machine, tables->moves.items[table->move_count]);
    else
      skm_machine_cue(machine);
    work.move = &table->moves[table->move_count];
    skm_key_table_clear(&tables->outcomes);
    if (!skm_enumerate(&tables->enumerator, note_outcome, &work) || !write_move(&work))
      return NULL;
    table->rounding = rounding_max(table->rounding, rounding_of_mean(work.rounding, work.move->count));
  }
  close_box(tables, table);
  return table;
}
