/* Tarjan's walk again, over the moves that are played or tied with them. */
#include "solve/ties.h"

#include "script/arithmetic.h"

#define NO_NODE UINT32_MAX

enum { WORK_PER_STATE = 40, WORK_PER_OUTCOME = 4 };

static double time_of(const Outcome *outcome) {
  return outcome->rounds + STEP_TIME;
}

static bool add_option(TieBreaker *ties, const TransitionTable *table, uint32_t number, double share) {
  const TableMove *move = &table->moves[number];
  const double *endings = move->endings;
  TieOption option = {.gain = {{ended_gain(ties->valuation, move), endings[ENDING_WIN], endings[ENDING_LOSS],
                                endings[ENDING_DRAW] + endings[ENDING_CUT]}},
                      .exit = ended_chance(move),
                      .share = share,
                      .move = number,
                      .edges = NO_EDGE,
                      .is_optimal = true};
  for (const Outcome *outcome = move->outcomes + move->open; outcome < move->outcomes + move->count;
       outcome++)
    option.gain.parts[OUTLOOK_DELAY] +=
        outcome->chance * time_of(outcome) * ((outcome->stop == STOP_LOSS) - (outcome->stop == STOP_WIN));
  ties->resources->work += (uint64_t)WORK_PER_OUTCOME * move->count;
  return PUSH(ties->resources, ties->options, option);
}

static bool add_tied_moves(TieBreaker *ties, const TransitionTable *table, StateKey key) {
  uint32_t played = policy_move(ties->valuation->policy, key);
  double best = skm_action_value(ties->valuation, &table->moves[played], key);
  for (uint32_t move = 0; move < table->move_count; move++)
    if ((move == played || are_tied(skm_action_value(ties->valuation, &table->moves[move], key), best)) &&
        !add_option(ties, table, move, move == played))
      return false;
  return true;
}

/* A pair of plans is optimal if each holds the value by itself. */
static bool add_tied_plans(TieBreaker *ties, const TransitionTable *table, StateKey key) {
  MatrixGame *game = &ties->game;
  size_t first = ties->options.count;
  if (!skm_matrix_game_begin(game, table->rows, table->move_count / table->rows))
    return false;
  for (uint32_t move = 0; move < table->move_count; move++) {
    game->payoffs.items[move] = skm_action_value(ties->valuation, &table->moves[move], key);
    if (!add_option(ties, table, move, 0))
      return false;
  }
  double value = store_get(&ties->valuation->values, key);
  for (int side = 0; side < 2; side++)
    for (uint32_t plan = 0; plan < game->sizes[side]; plan++)
      game->mixes[side].items[plan] = are_tied(skm_matrix_game_held_by_plan(game, side, plan), value);
  for (uint32_t move = 0; move < table->move_count; move++)
    ties->options.items[first + move].is_optimal =
        game->mixes[0].items[move % table->rows] * game->mixes[1].items[move / table->rows] > 0;
  return true;
}

static bool add_mixed_moves(TieBreaker *ties, const TransitionTable *table, StateKey key, bool is_tied) {
  size_t first = ties->options.count;
  if (is_tied && !add_tied_plans(ties, table, key))
    return false;
  MixEntry unused;
  Mix rows = skm_solved_policy_mix(ties->valuation->policy, key, SKM_HEROES, &unused);
  Mix columns = skm_solved_policy_mix(ties->valuation->policy, key, SKM_MONSTERS, &unused);
  for (const MixEntry *row = rows.entries; row < rows.entries + rows.count; row++)
    for (const MixEntry *column = columns.entries; column < columns.entries + columns.count; column++)
      if (is_tied)
        ties->options.items[first + row->move + column->move].share = row->chance * column->chance;
      else if (!add_option(ties, table, row->move + column->move, row->chance * column->chance))
        return false;
  return true;
}

static bool add_options(TieBreaker *ties, const TransitionTable *table, StateKey key, bool is_tied) {
  if (table->rows > 0)
    return add_mixed_moves(ties, table, key, is_tied);
  if (is_tied)
    return add_tied_moves(ties, table, key);
  return add_option(ties, table, table->move_count > 1 ? policy_move(ties->valuation->policy, key) : 0, 1);
}

static bool push(TieBreaker *ties, StateKey key) {
  ASSERT(!isnan(store_get(&ties->valuation->values, key)));
  const TransitionTable *table = table_of(ties->tables, key);
  uint32_t index = (uint32_t)ties->nodes.count;
  uint32_t first = (uint32_t)ties->options.count;
  if (ties->options.count + ties->edges.count > INT32_MAX)
    return give_up(ties->resources);
  bool is_tied = table && table->move_count > 1 && policy_is_tied(ties->valuation->policy, key);
  if (!table || !add_options(ties, table, key, is_tied) ||
      !RESERVE(ties->resources, ties->nodes, (size_t)index + 1) ||
      !store_add(&ties->numbers, key, marked(index)))
    return false;
  ties->nodes.items[ties->nodes.count++] = (TieNode){.key = key,
                                                     .first_option = first,
                                                     .option_count = (uint32_t)ties->options.count - first,
                                                     .rows = is_tied ? table->rows : 0,
                                                     .parent = ties->current,
                                                     .low = index,
                                                     .first_edge = (uint32_t)ties->edges.count,
                                                     .aim = is_tied ? table->aim : 0};
  ties->current = index;
  return spend(ties->resources, WORK_PER_STATE);
}

static bool keep_mixes(TieBreaker *ties, const TieNode *node) {
  uint32_t rows = node->rows;
  uint32_t columns = node->option_count / rows;
  if (!RESERVE(ties->resources, ties->values, (size_t)rows + columns))
    return false;
  double *mixes = memset(ties->values.items, 0, ((size_t)rows + columns) * sizeof(double));
  for (uint32_t move = 0; move < node->option_count; move++) {
    mixes[move % rows] += ties->options.items[node->first_option + move].share;
    mixes[rows + move / rows] += ties->options.items[node->first_option + move].share;
  }
  SolvedPolicy *policy = ties->valuation->policy;
  return skm_solved_policy_set_mix(policy, node->key, SKM_HEROES, mixes, rows, 1) &&
         skm_solved_policy_set_mix(policy, node->key, SKM_MONSTERS, mixes + rows, columns, rows);
}

static void keep_node(TieBreaker *ties, const TieNode *node) {
  for (uint32_t i = 0; node->aim != 0 && i < node->option_count; i++)
    if (ties->options.items[node->first_option + i].share > 0)
      *stored_move(ties->valuation->policy->moves, node->key) =
          (uint16_t)ties->options.items[node->first_option + i].move;
  *stored_at(&ties->numbers, node->key) = (double)ties->outlooks.count;
  Outlook *kept = &ties->outlooks.items[ties->outlooks.count++];
  *kept = node->outlook;
  for (int part = 0; part < OUTLOOK_DELAY; part++)
    kept->parts[part] = kept_possible(kept->parts[part]);
}

static bool close_component(TieBreaker *ties) {
  const TieNode *root = &ties->nodes.items[ties->current];
  const TieNode *end = ties->nodes.items + ties->nodes.count;
  if (!skm_choose_among_ties(ties, ties->current) ||
      !RESERVE(ties->resources, ties->outlooks, ties->outlooks.count + (size_t)(end - root)))
    return false;
  for (const TieNode *node = root; node < end; node++)
    if (node->rows > 0 && !keep_mixes(ties, node))
      return false;
  for (const TieNode *node = root; node < end; node++)
    keep_node(ties, node);
  ties->nodes.count = ties->current;
  ties->options.count = root->first_option;
  ties->edges.count = root->first_edge;
  return true;
}

static bool finish_node(TieBreaker *ties) {
  const TieNode *node = &ties->nodes.items[ties->current];
  if (node->low != ties->current)
    ties->nodes.items[node->parent].low = fewer(ties->nodes.items[node->parent].low, node->low);
  else if (!close_component(ties))
    return false;
  ties->current = node->parent;
  return true;
}

/* Works on the node in hand until it is finished, or leads to a new state. */
static bool advance(TieBreaker *ties) {
  TieNode *node = &ties->nodes.items[ties->current];
  const TransitionTable *table = table_of(ties->tables, node->key);
  if (!table)
    return false;
  for (; node->option < node->option_count; node->option++, node->outcome = 0) {
    TieOption *option = &ties->options.items[node->first_option + node->option];
    const TableMove *move = &table->moves[option->move];
    for (; node->outcome < move->open; node->outcome++) {
      const Outcome *outcome = &move->outcomes[node->outcome];
      double number = store_get(&ties->numbers, outcome_key(outcome, node->key));
      if (!isnan(number)) {
        outlook_add(&option->gain, &ties->outlooks.items[(int64_t)number], outcome->chance, time_of(outcome));
        option->exit += outcome->chance;
        continue;
      }
      if (bits_of(number) == ABSENT)
        return push(ties, outcome_key(outcome, node->key));
      if (!PUSH(ties->resources, ties->edges,
                (TieEdge){outcome->chance, time_of(outcome), mark_of(number), option->edges}))
        return false;
      option->edges = (uint32_t)ties->edges.count - 1;
      node->low = fewer(node->low, mark_of(number));
    }
  }
  return finish_node(ties);
}

static bool may_sweep(const TieBreaker *ties) {
  const Valuation *valuation = ties->valuation;
  return valuation->keeps_order && !valuation->is_irregular && !ties->tables->has_goal &&
         !ties->tables->plans_jointly;
}

bool skm_ties_start(TieBreaker *ties, StateKey root) {
  ASSERT(ties->nodes.count == 0);
  ties->current = NO_NODE;
  ties->is_sweeping = may_sweep(ties);
  return ties->is_sweeping || !isnan(store_get(&ties->numbers, root)) || push(ties, root);
}

bool skm_ties_on(TieBreaker *ties, uint64_t until) {
  if (ties->is_sweeping)
    return skm_tie_sweep_on(ties, until);
  while (ties->nodes.count > 0 && ties->resources->work < until)
    if (!advance(ties))
      return false;
  return true;
}

bool skm_ties_break(TieBreaker *ties, StateKey root, Outlook *outlook) {
  if (!skm_ties_start(ties, root) || !skm_ties_on(ties, UINT64_MAX))
    return false;
  if (outlook)
    *outlook = may_sweep(ties) ? skm_swept_outlook(ties, root)
                               : ties->outlooks.items[(int64_t)store_get(&ties->numbers, root)];
  return true;
}

void skm_ties_abandon(TieBreaker *ties) {
  for (size_t i = 0; i < ties->nodes.count; i++)
    store_take_out(&ties->numbers, ties->nodes.items[i].key);
  ties->nodes.count = ties->options.count = ties->edges.count = 0;
  ties->is_sweeping = false;
}

void skm_ties_clear(TieBreaker *ties) {
  Resources *resources = ties->resources;
  if (!resources)
    return;
  skm_store_clear(&ties->numbers);
  skm_store_clear(&ties->delays);
  ties->swept_order = 0;
  ties->delays_have_room = ties->is_sweeping = false;
  RELEASE(resources, ties->swept);
  skm_chain_free(&ties->chain);
  skm_matrix_game_free(&ties->game);
  RELEASE(resources, ties->outlooks);
  RELEASE(resources, ties->nodes);
  RELEASE(resources, ties->options);
  RELEASE(resources, ties->edges);
  RELEASE(resources, ties->values);
  RELEASE(resources, ties->payoffs);
  RELEASE(resources, ties->plans[0]);
  RELEASE(resources, ties->plans[1]);
}
