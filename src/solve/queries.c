/* Questions about single states of a solution. */
#include "solve/solver.h"

#include <math.h>

StateKey skm_solution_root(const Solution *solution) {
  return solution->root;
}

double skm_solution_value(const Solution *solution, StateKey key) {
  if (is_open(solution, key))
    return store_get(&solution->main.values, key);
  return skm_key_stop(&solution->tables.keys, key) == STOP_WIN;
}

bool skm_solution_find(const Solution *solution, const Machine *at, StateKey *key) {
  return skm_key_find(&solution->tables.keys, at, key) && !isnan(skm_solution_value(solution, *key));
}

void skm_solution_load(const Solution *solution, StateKey key, Machine *machine) {
  skm_key_load(&solution->tables.keys, key, machine);
}

bool skm_solution_play(const Solution *solution, const Machine *at, Machine *scratch, double *chances) {
  bool is_joint = is_joint_stop(&solution->tables, at->position.stop);
  PlanDigit digit = {1, 1, 0, at->move_count};
  StateKey key = 0;
  MixEntry pure;
  if ((is_joint && !skm_rewind_plans(scratch, at)) ||
      !skm_solution_find(solution, is_joint ? scratch : at, &key) ||
      (is_joint && !skm_find_digit(scratch, at, &digit)))
    return false;
  return skm_digit_chances(
      skm_solved_policy_mix(&solution->policy, key, side_of(at->fight, at->position.stop), &pure), digit,
      chances);
}

bool skm_tell_moves(Solution *solution, StateKey key, MoveFn tell, void *context) {
  Tables *tables = &solution->tables;
  if (!skm_tables_list_choosers(tables, key) ||
      !RESERVE(&solution->resources, solution->chances, solution->fight->most_moves))
    return false;
  PlanDigit digit = {.base = 1, .stride = 1, .count = 1};
  for (size_t i = 0; i < tables->choosers.count; i++) {
    const Chooser *chooser = &tables->choosers.items[i];
    MixEntry pure;
    digit.base *= digit.count;
    digit.count = chooser->move_count;
    skm_digit_chances(
        skm_solved_policy_mix(&solution->policy, key, side_of(solution->fight, chooser->stop), &pure), digit,
        solution->chances.items);
    for (uint32_t move = 0; move < digit.count; move++)
      if (solution->chances.items[move] > 0 &&
          !tell(context, chooser->stop, tables->moves.items[chooser->first_move + move],
                solution->chances.items[move], digit.count))
        return false;
  }
  return true;
}

bool skm_solution_moves(Solution *solution, StateKey key, MoveFn tell, void *context) {
  return skm_solution_conclude(solution,
                               break_tie(solution, key) && skm_tell_moves(solution, key, tell, context));
}

uint32_t skm_solution_best(Solution *solution, StateKey key) {
  Machine *machine = &solution->scratch;
  if (isnan(store_get(&solution->main.values, key)) ||
      !skm_solution_conclude(solution, break_tie(solution, key)))
    return 0;
  if (!is_joint_stop(&solution->tables, skm_key_stop(&solution->tables.keys, key)))
    return policy_move(&solution->policy, key);
  skm_solution_load(solution, key, machine);
  MixEntry pure;
  Mix mix =
      skm_solved_policy_mix(&solution->policy, key, side_of(solution->fight, machine->position.stop), &pure);
  MixEntry best = mix.entries[0];
  for (uint32_t i = 1; i < mix.count; i++)
    best = mix.entries[i].chance > best.chance ? mix.entries[i] : best;
  return skm_machine_list_moves(machine) ? best.move % machine->move_count : 0;
}

bool skm_solution_rate(Solution *solution, StateKey key, double *values, uint32_t *count) {
  Machine *machine = &solution->subject;
  skm_solution_load(solution, key, machine);
  bool ok = skm_solution_advise(solution, machine, &(Advice){.values = values});
  *count = machine->move_count;
  return ok;
}

typedef struct Poll {
  const Move *moves;
  uint32_t count;
  double *chances;
} Poll;

static bool note_decision(void *context, Machine *machine, Weight weight) {
  const Poll *poll = context;
  uint32_t index = 0;
  while (index < poll->count && (poll->moves[index].slot != machine->decision.slot ||
                                 poll->moves[index].target != machine->decision.target))
    index++;
  poll->chances[index] += weight.chance;
  return true;
}

bool skm_poll_tactics(Solution *solution, StateKey key, double *chances, uint32_t *count) {
  Resources *resources = &solution->resources;
  if (!solution->tactician &&
      !(solution->tactician = skm_allocate(&resources->allocator, 1, sizeof(Enumerator))))
    return skm_fail_memory(resources->error);
  Machine *machine = &solution->tactician->machine;
  if (!machine->block && !skm_enumerator_init(solution->tactician, solution->fight, FOR_PLAYING, resources))
    return false;
  machine->halts_on_decision = true;
  skm_solution_load(solution, key, machine);
  if (!skm_machine_list_moves(machine))
    return false;
  *count = machine->move_count;
  memset(chances, 0, (*count + 1) * sizeof *chances);
  skm_machine_cue(machine);
  return skm_enumerate(solution->tactician, note_decision, &(Poll){machine->moves, *count, chances});
}

bool skm_solution_tactics(Solution *solution, StateKey key, double *chances, uint32_t *count) {
  return skm_solution_conclude(solution, skm_poll_tactics(solution, key, chances, count));
}

bool skm_solution_successors(Solution *solution, StateKey key, const Successor **successors, size_t *count) {
  const TableMove *move = played_move(solution, key);
  if (!move || !RESERVE(&solution->resources, solution->successors, move->count))
    return skm_solution_conclude(solution, false);
  for (uint32_t i = 0; i < move->count; i++) {
    const Outcome *outcome = &move->outcomes[i];
    solution->successors.items[i] =
        (Successor){outcome_key(outcome, key), outcome->chance, outcome->rounds, outcome->stop};
  }
  *successors = solution->successors.items;
  *count = move->count;
  return true;
}

typedef struct Reach {
  Store seen;
  VEC(StateKey) keys;
} Reach;

static bool reach(Solution *solution, Reach *found, StateKey key) {
  return !isnan(store_get(&found->seen, key)) ||
         (store_add(&found->seen, key, 0) && PUSH(&solution->resources, found->keys, key));
}

static bool reach_on(Solution *solution, Reach *found, StateKey key) {
  const TransitionTable *table = table_of(&solution->tables, key);
  for (uint32_t move = 0; table && move < table->move_count; move++)
    for (uint32_t i = 0; i < table->moves[move].open; i++)
      if (!reach(solution, found, outcome_key(&table->moves[move].outcomes[i], key)) ||
          !spend(&solution->resources, 2))
        return false;
  return table != NULL;
}

/* The store will not do for a list, since sweeps also solve states that cannot be reached. */
bool skm_solution_each(Solution *solution, VisitFn visit, void *context) {
  Reach found = {.seen = skm_solution_store(solution, false)};
  bool ok = !is_open(solution, solution->root) || reach(solution, &found, solution->root);
  for (size_t i = 0; ok && i < found.keys.count; i++) {
    StateKey key = found.keys.items[i];
    ok = reach_on(solution, &found, key) && visit(context, key, skm_key_stop(&solution->tables.keys, key));
  }
  skm_store_clear(&found.seen);
  RELEASE(&solution->resources, found.keys);
  return skm_solution_conclude(solution, ok);
}
