#include "solve/tabulate.h"

#include <string.h>

typedef struct Tabulation {
  Tables *tables;
  StateKey key;
  uint32_t round;
  TableMove *move;
  uint32_t rounding, goal_terms;
} Tabulation;

/* The goal's reading of hp narrows the box, as any formula's does. */
static bool note_goal(Tabulation *work, Machine *machine, double chance) {
  Tables *tables = work->tables;
  double goal = 0;
  if (!skm_machine_ask(machine, machine->fight->goal, &goal))
    return false;
  work->move->goal += chance * goal;
  work->goal_terms++;
  tables->top_goal = goal > tables->top_goal ? goal : tables->top_goal;
  return true;
}

static bool note_outcome(void *context, Machine *machine, Weight weight) {
  Tabulation *work = context;
  Tables *tables = work->tables;
  Stop stop = machine->position.stop;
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
  return weighted_set_add(tables->resources, &tables->outcomes, &outcome, weight) &&
         (!tables->has_goal || stop_outcome(stop) == SKM_OPEN || note_goal(work, machine, weight.chance));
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
  if (!work->tables->has_goal)
    move->goal = move->endings[ENDING_WIN];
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

static bool add_chooser(Tables *tables) {
  Machine *machine = &tables->enumerator.machine;
  size_t first = tables->moves.count;
  if (!skm_machine_list_moves(machine) ||
      !RESIZE(tables->resources, tables->moves, first + machine->move_count))
    return false;
  memcpy(tables->moves.items + first, machine->moves, machine->move_count * sizeof(Move));
  return PUSH(tables->resources, tables->choosers,
              (Chooser){machine->position.stop, (uint32_t)first, machine->move_count});
}

/* Leaves the machine anywhere. */
static bool list_choosers(Tables *tables) {
  Machine *machine = &tables->enumerator.machine;
  uint32_t round = machine->position.round;
  tables->choosers.count = tables->moves.count = 0;
  Halt halt = HALT_STOP;
  do {
    if (!add_chooser(tables))
      return false;
    if (!is_joint_stop(tables, machine->position.stop))
      return true;
    skm_machine_cue_move(machine, machine->moves[0]);
    halt = skm_machine_run(machine);
  } while (halt == HALT_STOP && is_joint_stop(tables, machine->position.stop) &&
           machine->position.round == round);
  return halt != HALT_FAILED;
}

bool skm_tables_list_choosers(Tables *tables, StateKey key) {
  skm_key_load(&tables->keys, key, &tables->enumerator.machine);
  return list_choosers(tables);
}

static TransitionTable *start_table(Tables *tables) {
  const skm_fight *fight = tables->keys.fight;
  uint64_t plans[2] = {1, 1};
  for (size_t i = 0; i < tables->choosers.count; i++) {
    const Chooser *chooser = &tables->choosers.items[i];
    plans[fight->fighters[stop_fighter(chooser->stop)].about.side] *= chooser->move_count;
    if (plans[SKM_HEROES] * plans[SKM_MONSTERS] > MOST_TABLE_MOVES) {
      tables->has_too_many_plans = true;
      give_up(tables->resources);
      return NULL;
    }
  }
  uint32_t count = (uint32_t)(plans[SKM_HEROES] * plans[SKM_MONSTERS]);
  TransitionTable *table = skm_tables_allocate(tables, sizeof *table + count * sizeof(TableMove));
  if (!table)
    return NULL;
  table->move_count = count;
  table->aim = plans[SKM_HEROES] > 1 ? 1 : -1;
  table->rows = plans[SKM_HEROES] > 1 && plans[SKM_MONSTERS] > 1 ? (uint32_t)plans[SKM_HEROES] : 0;
  return table;
}

/* Makes all but the last chooser's part of the move, and cues that. */
static void cue_move(Tables *tables, uint32_t move) {
  Machine *machine = &tables->enumerator.machine;
  if (tables->choosers.count == 0)
    skm_machine_cue(machine);
  for (size_t i = 0; i < tables->choosers.count; move /= tables->choosers.items[i++].move_count) {
    const Chooser *chooser = &tables->choosers.items[i];
    if (i > 0)
      skm_machine_run(machine);
    ASSERT(machine->position.stop == chooser->stop);
    skm_machine_cue_move(machine, tables->moves.items[chooser->first_move + move % chooser->move_count]);
  }
}

static TransitionTable *tabulate(Tables *tables, StateKey key, bool all_moves) {
  Machine *machine = &tables->enumerator.machine;
  skm_key_load(&tables->keys, key, machine);
  open_box(tables);
  Stop stop = machine->position.stop;
  Tabulation work = {.tables = tables, .key = key, .round = machine->position.round};
  tables->choosers.count = 0;
  if (stop_is_choice(stop) && (all_moves || tables->perfect[stop_fighter(stop)]) && !list_choosers(tables))
    return NULL;
  TransitionTable *table = start_table(tables);
  for (uint32_t move = 0; table && move < table->move_count; move++) {
    if (move > 0 || is_joint_stop(tables, stop))
      skm_key_load(&tables->keys, key, machine);
    tables->enumerator.trace.settled = 0;
    cue_move(tables, move);
    work.move = &table->moves[move];
    work.goal_terms = 0;
    skm_key_table_clear(&tables->outcomes);
    if (!skm_enumerate(&tables->enumerator, note_outcome, &work) || !write_move(&work))
      return NULL;
    table->rounding =
        rounding_max(table->rounding, rounding_of_mean(work.rounding, work.move->count + work.goal_terms));
  }
  if (table)
    close_box(tables, table);
  return table;
}

TransitionTable *skm_tabulate(Tables *tables, StateKey key, bool all_moves) {
  uint64_t work = tables->resources->work;
  TransitionTable *table = tabulate(tables, key, all_moves);
  tables->made++;
  tables->work += tables->resources->work - work;
  return table;
}
