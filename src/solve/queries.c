/* Questions about single states of a solution. */
#include "solve/solver.h"

#include <math.h>

StateKey skm_solution_root(const Solution *solution) {
  return solution->root;
}

double skm_solution_win(const Solution *solution, StateKey key) {
  if (is_open(solution, key))
    return store_get(&solution->main.values, key);
  return skm_key_stop(&solution->tables.keys, key) == STOP_WIN;
}

bool skm_solution_find(const Solution *solution, const Machine *at, StateKey *key) {
  return skm_key_find(&solution->tables.keys, at, key) && !isnan(skm_solution_win(solution, *key));
}

void skm_solution_load(const Solution *solution, StateKey key, Machine *machine) {
  skm_key_load(&solution->tables.keys, key, machine);
}

uint32_t skm_solution_best(const Solution *solution, StateKey key) {
  const Store *values = &solution->main.values;
  return values->keeps_moves && !isnan(store_get(values, key)) ? *stored_move(values, key) : 0;
}

/* Solving on may drop the table, so its outcomes are copied out first. Each move's last stands for all that
 * end the fight, and has the stop of a draw. */
static bool copy_outcomes(Solution *solution, const TransitionTable *table, double *wins) {
  Resources *resources = &solution->resources;
  solution->outcomes.count = 0;
  for (uint32_t index = 0; index < table->move_count; index++) {
    const TableMove *move = &table->moves[index];
    double ended = 0;
    wins[index] = 0;
    for (int ending = 0; ending < ENDINGS; ending++) {
      wins[index] += move->endings[ending] * solution->main.worth[ending];
      ended += move->endings[ending];
    }
    for (uint32_t i = 0; i < move->open; i++)
      if (!PUSH(resources, solution->outcomes, move->outcomes[i]))
        return false;
    if (!PUSH(resources, solution->outcomes, (Outcome){.chance = ended, .stop = STOP_DRAW}))
      return false;
  }
  return true;
}

static bool rate(Solution *solution, StateKey key, double *wins, uint32_t *count) {
  bool is_perfect = solution->perfect[stop_fighter(skm_key_stop(&solution->tables.keys, key))];
  const TransitionTable *table =
      is_perfect ? table_of(&solution->tables, key) : skm_table_of_all_moves(&solution->tables, key);
  if (!table || !copy_outcomes(solution, table, wins))
    return false;
  *count = table->move_count;
  double total = 0;
  for (size_t i = 0; i < solution->outcomes.count; i++) {
    const Outcome *outcome = &solution->outcomes.items[i];
    total += outcome->chance;
    if (outcome->stop == STOP_DRAW) {
      *wins = fmin(*wins / total, 1);
      wins++;
      total = 0;
    } else if (walk_all(&solution->walk, &solution->main, outcome_key(outcome, key))) {
      *wins += outcome->chance * store_get(&solution->main.values, outcome_key(outcome, key));
    } else {
      return false;
    }
  }
  return true;
}

bool skm_solution_rate(Solution *solution, StateKey key, double *wins, uint32_t *count) {
  return skm_solution_conclude(solution, rate(solution, key, wins, count));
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

static bool poll_tactics(Solution *solution, StateKey key, double *chances, uint32_t *count) {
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
  return skm_solution_conclude(solution, poll_tactics(solution, key, chances, count));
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
