#include "solve/walk.h"

#include "solve/cycle.h"
#include <math.h>

#define NO_NODE UINT32_MAX

enum { WORK_PER_STATE = 16, WORK_PER_HASHED_OUTCOME = 9, WORK_PER_HASHED_STATE = 70 };

/* Dropped tables are fetched again as the walk comes back to their nodes. */
static void notice_dropped_tables(TarjanWalk *walk) {
  if (walk->generation == walk->tables->generation)
    return;
  walk->generation = walk->tables->generation;
  for (size_t i = 0; i < walk->nodes.count; i++)
    walk->nodes.items[i].table = NULL;
}

/* NULL on failure. */
static inline const TableMove *moves_of(const Valuation *valuation, const TransitionTable *table,
                                        StateKey key) {
  return valuation->follows_policy ? policy_follow(valuation->policy, table, key) : table->moves;
}

static void prefetch_outcomes(const Store *values, const TableMove *move, StateKey key) {
  for (uint32_t i = 0; i < move->open; i++)
    PREFETCH(&values->slots[home_slot(values, outcome_key(&move->outcomes[i], key))]);
}

static IN_LINE bool push(TarjanWalk *walk, StateKey key) {
  Resources *resources = walk->resources;
  Valuation *valuation = walk->valuation;
  if (valuation->follows_policy && policy_is_tied(valuation->policy, key) &&
      !skm_ties_break(walk->ties, key, NULL))
    return false;
  const TransitionTable *table = table_of(walk->tables, key);
  const TableMove *moves = table ? moves_of(valuation, table, key) : NULL;
  if (!moves)
    return false;
  notice_dropped_tables(walk);
  uint32_t count = valuation->follows_policy ? 1 : table->move_count;
  uint32_t index = (uint32_t)walk->nodes.count;
  if (walk->actions.count + walk->edges.count > INT32_MAX)
    return give_up(resources);
  if (!RESERVE(resources, walk->nodes, (size_t)index + 1) ||
      !RESERVE(resources, walk->actions, walk->actions.count + count) ||
      !store_add(&valuation->values, key, marked(index)))
    return false;
  walk->nodes.items[walk->nodes.count++] = (Vertex){.key = key,
                                                    .table = table,
                                                    .first_action = (uint32_t)walk->actions.count,
                                                    .action_count = count,
                                                    .choice = count,
                                                    .aim = (int16_t)table->aim,
                                                    .rows = count > 1 ? table->rows : 0,
                                                    .rounding = table->rounding,
                                                    .parent = walk->current,
                                                    .low = index,
                                                    .first_edge = (uint32_t)walk->edges.count};
  walk->current = index;
  uint64_t outcomes = 0;
  for (uint32_t move = 0; move < count; move++) {
    start_action(valuation, &walk->actions.items[walk->actions.count++], &moves[move]);
    outcomes += moves[move].open;
    if (!valuation->values.paged)
      prefetch_outcomes(&valuation->values, &moves[move], key);
  }
  resources->work += valuation->values.paged ? WORK_PER_STATE + outcomes
                                             : WORK_PER_HASHED_STATE + WORK_PER_HASHED_OUTCOME * outcomes;
  return true;
}

static inline bool drops_edges(const TarjanWalk *walk, size_t nodes) {
  return nodes > MOST_NODES_WITH_EDGES && !walk->plain && !walk->tables->plans_jointly;
}

static const TableMove *moves_again(void *context, StateKey key) {
  TarjanWalk *walk = context;
  const TransitionTable *table = table_of(walk->tables, key);
  notice_dropped_tables(walk);
  return table ? moves_of(walk->valuation, table, key) : NULL;
}

/* Solves the component that starts at the node in hand, and takes it off the stack. */
static IN_LINE bool close_component(TarjanWalk *walk) {
  Valuation *valuation = walk->valuation;
  Vertex *root = &walk->nodes.items[walk->current];
  uint32_t count = (uint32_t)walk->nodes.count - walk->current;
  walk->finished.count -= count;
  Component component = {walk->nodes.items,
                         walk->actions.items,
                         walk->edges.items,
                         walk->current,
                         count,
                         walk->finished.items + walk->finished.count,
                         NULL};
  LinkSource source = {&valuation->values, moves_again, walk};
  if (drops_edges(walk, count))
    component.source = &source;
  uint32_t rounding = 0;
  uint32_t rows = 0;
  for (uint32_t i = 0; i < count; i++) {
    rounding = rounding_max(rounding, root[i].inherited);
    rows |= root[i].rows;
  }
  bool loops = count > 1 || walk->edges.count > root->first_edge;
  ComponentShape shape = loops ? SHAPE_GENERAL : SHAPE_LONE;
  if (rows > 0) {
    if (!skm_concurrent_solve(&walk->concurrent, valuation, &component, &rounding))
      return false;
  } else if (!loops) {
    solve_alone(root, action_of(&component, root, 0), &rounding);
  } else if (!walk->plain && !component.source && is_leaky_cycle(&component) &&
             solve_cycle(&component, &rounding)) {
    shape = SHAPE_CYCLE;
  } else if (!skm_component_solve(&walk->solver, &component, &rounding)) {
    return false;
  }
  walk->shapes[shape]++;
  if (!skm_valuation_note(valuation, &component, shape, 1))
    return false;
  for (const Vertex *node = root; node < root + count; node++)
    record_value(valuation, node, node->key, rounding);
  walk->nodes.count = walk->current;
  walk->actions.count = root->first_action;
  walk->edges.count = root->first_edge;
  return true;
}

static IN_LINE bool finish_node(TarjanWalk *walk) {
  const Vertex *node = &walk->nodes.items[walk->current];
  if (!PUSH(walk->resources, walk->finished, walk->current))
    return false;
  if (node->low == walk->current) {
    if (!close_component(walk))
      return false;
  } else if (node->low < walk->nodes.items[node->parent].low) {
    walk->nodes.items[node->parent].low = node->low;
  }
  walk->current = node->parent;
  return true;
}

/* The solver's inner loop: adds up outcomes for as long as they are solved, and gives the first that is not.
 */
static IN_LINE const Outcome *add_solved(const Valuation *valuation, bool paged, Vertex *node,
                                         ActionValue *action, const Outcome *outcome, const Outcome *end,
                                         double *unsolved) {
  const Store *values = &valuation->values;
  const uint32_t *roundings = valuation->roundings;
  StateKey from = node->key;
  double gain = action->gain;
  double exit = action->exit;
  uint32_t inherited = node->inherited;
  for (; outcome < end; outcome++) {
    StateKey key = outcome_key(outcome, from);
    double value = paged ? page_of(values, key)[key % PAGE_SIZE] : hashed_slot(values, key)->value;
    if (isnan(value)) {
      *unsolved = value;
      break;
    }
    gain += outcome->chance * value;
    exit += outcome->chance;
    inherited = rounding_max(inherited, roundings[key % ROUNDING_BUCKETS]);
  }
  action->gain = gain;
  action->exit = exit;
  node->inherited = inherited;
  return outcome;
}

static bool try_sweeping(TarjanWalk *walk, StateKey key) {
  if (!walk->sweep && !(walk->sweep = skm_allocate(&walk->resources->allocator, 1, sizeof(Sweep))))
    return skm_fail_memory(walk->resources->error);
  return skm_sweep_row(walk->sweep, walk->tables, walk->valuation, key);
}

/* Takes up a state that is new, unless a sweep solves it. */
static IN_LINE bool go_to(TarjanWalk *walk, StateKey from, StateKey key) {
  const Valuation *valuation = walk->valuation;
  uint32_t mask = walk->tables->keys.axes->mask;
  bool goes_down_row = (key & mask) < (from & mask) && (key & mask) > 0;
  if (!goes_down_row || !valuation->values.paged || valuation->follows_policy || walk->tables->plans_jointly)
    return push(walk, key);
  return try_sweeping(walk, key) && (!isnan(store_get(&valuation->values, key)) || push(walk, key));
}

/* Works on the node in hand until it is finished, or leads to a new state. */
static IN_LINE bool advance(TarjanWalk *walk) {
  const Valuation *valuation = walk->valuation;
  Vertex *node = &walk->nodes.items[walk->current];
  if (!node->table) {
    const TransitionTable *table = table_of(walk->tables, node->key);
    notice_dropped_tables(walk);
    if (!(node->table = table))
      return false;
  }
  const TableMove *moves = moves_of(valuation, node->table, node->key);
  if (!moves)
    return false;
  for (; node->choice > 0; node->choice--, node->outcome = 0) {
    ActionValue *action = &walk->actions.items[node->first_action + node->choice - 1];
    const Outcome *outcomes = moves[node->choice - 1].outcomes;
    const Outcome *end = outcomes + moves[node->choice - 1].open;
    for (const Outcome *outcome = outcomes + node->outcome;; outcome++) {
      double unsolved = 0;
      outcome = valuation->values.paged ? add_solved(valuation, true, node, action, outcome, end, &unsolved)
                                        : add_solved(valuation, false, node, action, outcome, end, &unsolved);
      if (outcome == end)
        break;
      if (bits_of(unsolved) == ABSENT) {
        node->outcome = (uint32_t)(outcome - outcomes);
        return go_to(walk, node->key, outcome_key(outcome, node->key));
      }
      node->low = fewer(node->low, mark_of(unsolved));
      /* Every node from `low` up is in this one's component. */
      if (drops_edges(walk, walk->nodes.count - node->low))
        continue;
      if (!PUSH(walk->resources, walk->edges, (Edge){outcome->chance, mark_of(unsolved), action->edges}))
        return false;
      action->edges = (uint32_t)walk->edges.count - 1;
    }
  }
  return finish_node(walk);
}

bool skm_walk_start(TarjanWalk *walk, Valuation *valuation, StateKey root) {
  if (!isnan(store_get(&valuation->values, root)))
    return true;
  if (!valuation->roundings)
    valuation->roundings = skm_allocate(&walk->resources->allocator, ROUNDING_BUCKETS, sizeof(uint32_t));
  if (!valuation->roundings)
    return skm_fail_memory(walk->resources->error);
  walk->valuation = valuation;
  walk->current = NO_NODE;
  return push(walk, root);
}

bool skm_walk_on(TarjanWalk *walk, uint64_t until) {
  Resources *resources = walk->resources;
  notice_dropped_tables(walk);
  while (walk->valuation && resources->work < until) {
    uint64_t pause = until < resources->next_review ? until : resources->next_review;
    do {
      if (!advance(walk))
        return false;
    } while (walk->current != NO_NODE && resources->work < pause);
    if (walk->current == NO_NODE)
      walk->valuation = NULL;
    if (!spend(resources, 0))
      return false;
  }
  return true;
}

void skm_walk_abandon(TarjanWalk *walk) {
  for (size_t i = 0; walk->valuation && i < walk->nodes.count; i++)
    store_take_out(&walk->valuation->values, walk->nodes.items[i].key);
  walk->valuation = NULL;
  walk->nodes.count = walk->actions.count = walk->edges.count = walk->finished.count = 0;
}

void skm_walk_free(TarjanWalk *walk) {
  if (!walk->resources)
    return;
  RELEASE(walk->resources, walk->nodes);
  RELEASE(walk->resources, walk->actions);
  RELEASE(walk->resources, walk->edges);
  RELEASE(walk->resources, walk->finished);
  skm_concurrent_solver_free(&walk->concurrent);
  skm_game_graph_free(&walk->solver.graph);
  skm_release(&walk->resources->allocator, walk->sweep);
  walk->sweep = NULL;
}
