/* Strategy iteration for a simple stochastic game (Hoffman and Karp). The heroes' strategy changes only for a
 * strict gain. The monsters' reply to it starts by taking every state from which they can deny a win for
 * ever, since no such gain would lead them to that. */
#include "solve/game_graph.h"

#include "script/arithmetic.h"

typedef struct StrategyIteration {
  ComponentSolver *solver;
  GameGraph *graph;
  Resources *resources;
  uint32_t count;
  double tie;
} StrategyIteration;

/* How far apart an evaluation that stopped short can put two equal moves. */
static double slack_of(const StrategyIteration *game) {
  return 2 * game->graph->chain.shortfall * *game->solver->top;
}

/* Sets each state's value to what the present choices are worth. */
static bool evaluate(const StrategyIteration *game) {
  GameGraph *graph = game->graph;
  double *values = graph->values.items;
  for (uint32_t state = 0; state < game->count; state++)
    values[state] =
        graph->gains.items[graph->states.items[state].first_move + graph->states.items[state].choice];
  skm_game_graph_select(graph);
  if (!skm_chain_values(&graph->chain, values))
    return false;
  for (uint32_t state = 0; state < game->count; state++)
    values[state] = smaller(values[state], *game->solver->top);
  return true;
}

/* Gives the advantage of the state's new choice. */
static inline double choose_better(const StrategyIteration *game, uint32_t state, uint32_t *switches) {
  GameState *own = &game->graph->states.items[state];
  uint32_t present = own->choice;
  double best = advantage_of(game->graph, state, present);
  double needed = best + game->tie * game->graph->values.items[state] + slack_of(game);
  for (uint32_t move = 0; move < own->move_count; move++) {
    double advantage = move == present ? best : advantage_of(game->graph, state, move);
    if (move != present && advantage > needed) {
      needed = best = advantage;
      own->choice = move;
    }
  }
  *switches += own->choice != present;
  return best;
}

static uint64_t sweep_work(const StrategyIteration *game) {
  return 4 * (uint64_t)game->graph->moves.count + game->graph->chain.targets.count / 2;
}

static bool improve(const StrategyIteration *game, int aim) {
  uint32_t switches = 0;
  for (uint32_t state = 0; state < game->count; state++)
    if (game->graph->states.items[state].move_count > 1 && game->graph->states.items[state].aim == aim)
      choose_better(game, state, &switches);
  game->resources->work += sweep_work(game);
  return switches > 0;
}

/* Plain value iteration proves nothing, but it finds most of the right choices for less than evaluating
 * would. */
static bool warm_up(const StrategyIteration *game) {
  enum { SMALL = 1000, FEWEST_SWEEPS = 6, MOST_SWEEPS = 400 };
  GameGraph *graph = game->graph;
  skm_game_graph_select(graph);
  double affordable =
      game->count < SMALL ? 0 : smaller(skm_chain_sweeps_to_eliminate(&graph->chain) / 2, MOST_SWEEPS);
  uint32_t settled = 0;
  for (uint32_t sweeps = 1; sweeps <= (double)FEWEST_SWEEPS + affordable && settled < game->count; sweeps++) {
    uint32_t end = affordable < (double)MOST_SWEEPS ? game->count : chain_opened(game->count, sweeps);
    uint32_t first = settled;
    uint32_t switches = 0;
    for (uint32_t state = first; state < end; state++) {
      double *value = &graph->values.items[state];
      double step = choose_better(game, state, &switches) * graph->states.items[state].aim;
      *value = larger(*value + step, 0);
      settled += settled == state && *value > 0 && fabs(step) <= TIE * *game->solver->top;
    }
    if (!spend(game->resources, sweep_work(game) / game->count * (end - first)))
      return false;
    settled = affordable < (double)MOST_SWEEPS ? 0 : settled;
  }
  return true;
}

static bool denies(const GameGraph *graph, uint32_t move) {
  const ChainState *links = &graph->moves.items[move];
  bool denies = graph->gains.items[move] == 0;
  for (uint32_t i = 0; denies && i < links->link_count; i++)
    denies = graph->states.items[graph->chain.targets.items[links->first_target + i]].marked;
  return denies;
}

static bool keep_denying(const GameGraph *graph, GameState *state) {
  if (denies(graph, state->first_move + state->choice))
    return true;
  for (uint32_t move = 0; state->aim < 0 && move < state->move_count; move++)
    if (denies(graph, state->first_move + move)) {
      state->choice = move;
      return true;
    }
  return false;
}

static bool take_denials(const StrategyIteration *game) {
  GameState *states = game->graph->states.items;
  for (uint32_t state = 0; state < game->count; state++)
    states[state].marked = true;
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (uint32_t state = 0; state < game->count; state++)
      if (states[state].marked && !keep_denying(game->graph, &states[state])) {
        states[state].marked = false;
        shrank = true;
      }
    if (!spend(game->resources, 4 * (uint64_t)game->count))
      return false;
  }
  return true;
}

/* Rounding can make two equal strategies each look better than the other, so in time more counts as a tie. */
static void lose_patience(StrategyIteration *game, int rounds) {
  enum { PATIENCE = 40 };
  if (rounds > PATIENCE)
    game->tie *= 2;
}

static bool find_strategies(StrategyIteration *game, bool monsters_choose) {
  for (int improvements = 0;; lose_patience(game, ++improvements)) {
    if ((monsters_choose && !take_denials(game)) || !evaluate(game))
      return false;
    for (int replies = 0; monsters_choose && improve(game, -1); lose_patience(game, ++replies))
      if (!evaluate(game))
        return false;
    if (!improve(game, 1))
      return true;
  }
}

static bool looks_as_good(const StrategyIteration *game, uint32_t state, double lead) {
  return lead >= -game->tie * game->graph->values.items[state] - slack_of(game);
}

static bool may_do_better(const StrategyIteration *game, uint32_t state) {
  const GameState *own = &game->graph->states.items[state];
  return own->move_count > 1 && game->graph->values.items[state] != (own->aim > 0 ? *game->solver->top : 0);
}

/* The most that one step could gain or lose by a move that looks as good as the chosen one. */
static double doubt_per_step(const StrategyIteration *game) {
  double doubt = 0;
  for (uint32_t state = 0; state < game->count; state++) {
    const GameState *own = &game->graph->states.items[state];
    double chosen = may_do_better(game, state) ? advantage_of(game->graph, state, own->choice) : NAN;
    for (uint32_t move = 0; !isnan(chosen) && move < own->move_count; move++) {
      double lead = advantage_of(game->graph, state, move) - chosen;
      if (move != own->choice && looks_as_good(game, state, lead))
        doubt = larger(doubt, larger(fabs(lead), ROUNDING_UNIT * game->graph->values.items[state]));
    }
  }
  return doubt;
}

/* Fills `stays`, and gives the longest. It leaves the chain's account of its error as it was. */
static bool find_stays(const StrategyIteration *game, double *longest) {
  GameGraph *graph = game->graph;
  uint32_t passes = graph->chain.passes;
  double shortfall = graph->chain.shortfall;
  if (!RESIZE(game->resources, graph->stays, game->count))
    return false;
  for (uint32_t state = 0; state < game->count; state++)
    graph->stays.items[state] = 1;
  skm_game_graph_select(graph);
  if (!skm_chain_values(&graph->chain, graph->stays.items))
    return false;
  for (uint32_t state = 0; state < game->count; state++)
    *longest = larger(*longest, graph->stays.items[state]);
  graph->chain.passes = passes;
  graph->chain.shortfall = shortfall;
  return true;
}

/* Of the moves that look as good as the chosen one, that which stays longest in the loop. */
static uint32_t most_patient_move(const StrategyIteration *game, uint32_t state) {
  const GameGraph *graph = game->graph;
  const GameState *own = &graph->states.items[state];
  double chosen = advantage_of(graph, state, own->choice);
  double longest = graph->stays.items[state] - 0.5;
  uint32_t best = own->choice;
  for (uint32_t move = 0; move < own->move_count; move++) {
    const ChainState *links = &graph->moves.items[own->first_move + move];
    double stay = 0;
    for (uint32_t i = 0; i < links->link_count; i++)
      stay += graph->chain.chances.items[links->first_chance + i] *
              graph->stays.items[graph->chain.targets.items[links->first_target + i]];
    if (stay > longest && looks_as_good(game, state, advantage_of(graph, state, move) - chosen)) {
      best = move;
      longest = stay;
    }
  }
  return best;
}

/* A gain that is too small to see in one step can add up over a long stay, as for one who waits for a one in
 * a billion chance. So a side tries its most patient moves outright, and keeps those that turn out to gain.
 */
static bool try_patience(const StrategyIteration *game, int aim, double *gain) {
  GameGraph *graph = game->graph;
  if (!RESIZE(game->resources, graph->earlier, game->count))
    return false;
  bool switched = false;
  for (uint32_t state = 0; state < game->count; state++) {
    GameState *own = &graph->states.items[state];
    graph->earlier.items[state] = (EarlierChoice){graph->values.items[state], own->choice};
    if (own->aim == aim && may_do_better(game, state))
      own->choice = most_patient_move(game, state);
    switched |= own->choice != graph->earlier.items[state].choice;
  }
  if (switched && !evaluate(game))
    return false;
  for (uint32_t state = 0; switched && state < game->count; state++) {
    EarlierChoice earlier = graph->earlier.items[state];
    double lead = (graph->values.items[state] - earlier.value) * aim;
    if (lead > 10 * NEAR_TIE * *game->solver->top)
      *gain = larger(*gain, lead);
    else
      graph->states.items[state].choice = earlier.choice;
    graph->values.items[state] = earlier.value;
  }
  return true;
}

/* Stores what moves that look no better might still gain. */
static bool settle_doubts(StrategyIteration *game, bool monsters_choose, double *doubt) {
  enum { MOST_TRIES = 4 };
  double gain = 0;
  for (int tries = 0;; tries++) {
    double steps = 0;
    if (!find_strategies(game, monsters_choose))
      return false;
    *doubt = doubt_per_step(game);
    if (*doubt > 0 && !find_stays(game, &steps))
      return false;
    *doubt = *doubt * steps + (tries == MOST_TRIES ? gain : 0);
    gain = 0;
    if (*doubt == 0 || tries == MOST_TRIES)
      return true;
    if (!try_patience(game, 1, &gain) || (gain == 0 && monsters_choose && !try_patience(game, -1, &gain)))
      return false;
    if (gain == 0)
      return true;
  }
}

/* In units of rounding. */
static double evaluation_error(const Chain *chain, const Component *component) {
  double total = 0;
  double most = 0;
  for (uint32_t i = 0; i < component->count; i++) {
    total += component->nodes[component->first + i].rounding;
    most = larger(most, component->nodes[component->first + i].rounding);
  }
  return (chain->passes ? most * chain->passes : 2 * total) + chain->shortfall / ROUNDING_UNIT;
}

static bool solve(ComponentSolver *solver, const Component *component, uint32_t *rounding) {
  GameGraph *graph = &solver->graph;
  StrategyIteration game = {solver, graph, graph->chain.resources, component->count, TIE};
  if (!skm_game_graph_build(graph, component, solver->hp_bits))
    return false;
  bool anyone_chooses = graph->moves.count > component->count;
  bool monsters_choose = false;
  for (uint32_t state = 0; state < component->count; state++)
    monsters_choose |= graph->states.items[state].move_count > 1 && graph->states.items[state].aim < 0;
  graph->chain.method = ELIMINATE_IF_QUICK;
  graph->chain.shortfall = 0;
  double doubt = 0;
  if (!(anyone_chooses ? warm_up(&game) && settle_doubts(&game, monsters_choose, &doubt) : evaluate(&game)))
    return false;
  double error = evaluation_error(&graph->chain, component);
  solver->was_unsure |= doubt > 0 || graph->chain.shortfall > 0;
  if (anyone_chooses && !skm_choose_progress(graph, slack_of(&game)))
    return false;
  for (uint32_t state = 0; state < component->count; state++) {
    Vertex *node = &component->nodes[component->finished[state]];
    node->value = graph->values.items[state];
    node->choice = graph->states.items[state].choice;
    node->tied = graph->states.items[state].tied;
  }
  *rounding =
      rounding_sum(*rounding, (uint64_t)smaller(error + doubt / *solver->top / ROUNDING_UNIT, UINT32_MAX));
  return true;
}

bool skm_component_solve(ComponentSolver *solver, const Component *component, uint32_t *rounding) {
  enum { MOST_KEPT_STATES = 1 << 14 };
  Resources *resources = solver->graph.chain.resources;
  uint64_t work = resources->work;
  solver->largest = component->count > solver->largest ? component->count : solver->largest;
  bool ok = solve(solver, component, rounding);
  solver->work += resources->work - work;
  if (component->count > MOST_KEPT_STATES)
    skm_game_graph_free(&solver->graph);
  return ok;
}
