/* Strategy iteration for a simple stochastic game (Hoffman and Karp). The heroes' strategy changes only for a
 * strict gain. The monsters' reply to it starts by taking every state from which they can deny a win for
 * ever, since no such gain would lead them to that.
 */
#include "solve/component.h"

#include "script/arithmetic.h"
#include <stdlib.h>

typedef struct StrategyIteration {
  ComponentSolver *solver;
  const Component *component;
  Resources *resources;
  double tie;
} StrategyIteration;

static Vertex *member(const StrategyIteration *game, uint32_t place) {
  return &game->component->nodes[game->component->finished[place]];
}

static const ActionValue *chosen(const StrategyIteration *game, const Vertex *node) {
  return action_of(game->component, node, node->choice);
}

static bool build_chain(const StrategyIteration *game) {
  const Component *component = game->component;
  Chain *chain = &game->solver->chain;
  skm_chain_begin(chain);
  for (uint32_t place = 0; place < component->count; place++) {
    const ActionValue *action = chosen(game, member(game, place));
    if (!chain_add_state(chain, action->exit))
      return false;
    for (uint32_t at = action->edges; at != NO_EDGE; at = component->edges[at].next)
      if (!chain_add_link(chain, game->solver->places.items[component->edges[at].to - component->first],
                          component->edges[at].chance))
        return false;
  }
  return chain_close(chain);
}

/* Sets each node's value to what the present choices are worth. */
static bool evaluate(const StrategyIteration *game) {
  double *numbers = game->solver->numbers.items;
  for (uint32_t place = 0; place < game->component->count; place++)
    numbers[place] = chosen(game, member(game, place))->gain;
  if (!build_chain(game) || !skm_chain_values(&game->solver->chain, numbers))
    return false;
  for (uint32_t place = 0; place < game->component->count; place++)
    member(game, place)->value = smaller(numbers[place], 1);
  return true;
}

/* Gives the advantage of the node's new choice. */
static double choose_better(const StrategyIteration *game, Vertex *node, bool *switched) {
  double best = advantage_of(game->component, node, node->choice);
  double needed = best + game->tie * node->value + 2 * game->solver->chain.shortfall;
  uint32_t present = node->choice;
  for (uint32_t move = 0; move < node->action_count; move++) {
    double advantage = move == present ? best : advantage_of(game->component, node, move);
    if (move != present && advantage > needed) {
      needed = best = advantage;
      node->choice = move;
      *switched = true;
    }
  }
  return best;
}

static uint64_t sweep_work(const StrategyIteration *game) {
  return 8 * (uint64_t)game->component->count + 2 * game->solver->chain.links.count;
}

static bool improve(const StrategyIteration *game, int aim) {
  bool switched = false;
  for (uint32_t place = 0; place < game->component->count; place++)
    if (member(game, place)->action_count > 1 && member(game, place)->aim == aim)
      choose_better(game, member(game, place), &switched);
  game->resources->work += sweep_work(game);
  return switched;
}

/* Plain value iteration proves nothing, but it finds most of the right choices for less than evaluating
 * would. */
static bool warm_up(const StrategyIteration *game) {
  enum { SMALL = 1000, FEWEST_SWEEPS = 6, MOST_SWEEPS = 400 };
  uint32_t count = game->component->count;
  if (!build_chain(game))
    return false;
  double affordable =
      count < SMALL ? 0 : smaller(skm_chain_sweeps_to_eliminate(&game->solver->chain) / 2, MOST_SWEEPS);
  for (int sweeps = FEWEST_SWEEPS + (int)affordable; sweeps > 0; sweeps--) {
    double change = 0;
    for (uint32_t place = 0; place < count; place++) {
      Vertex *node = member(game, place);
      bool switched = false;
      double step = choose_better(game, node, &switched) * node->aim;
      node->value = larger(node->value + step, 0);
      change = larger(change, fabs(step));
    }
    if (!spend(game->resources, 2 * sweep_work(game)))
      return false;
    if (change < TIE)
      break;
  }
  return true;
}

static bool denies(const StrategyIteration *game, const ActionValue *action) {
  const Component *component = game->component;
  if (action->gain > 0)
    return false;
  for (uint32_t at = action->edges; at != NO_EDGE; at = component->edges[at].next)
    if (!game->solver->flags.items[component->edges[at].to - component->first])
      return false;
  return true;
}

static bool keep_denying(const StrategyIteration *game, Vertex *node) {
  if (denies(game, chosen(game, node)))
    return true;
  for (uint32_t move = 0; node->aim < 0 && move < node->action_count; move++)
    if (denies(game, action_of(game->component, node, move))) {
      node->choice = move;
      return true;
    }
  return false;
}

static bool take_denials(const StrategyIteration *game) {
  const Component *component = game->component;
  bool *denied = game->solver->flags.items;
  for (uint32_t i = 0; i < component->count; i++)
    denied[i] = true;
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (uint32_t place = 0; place < component->count; place++) {
      bool *flag = &denied[component->finished[place] - component->first];
      if (*flag && !keep_denying(game, member(game, place))) {
        *flag = false;
        shrank = true;
      }
    }
    if (!spend(game->resources, 4 * (uint64_t)component->count))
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

/* The most that one step could gain or lose by a move that looks as good as the chosen one. */
static double doubt_per_step(const StrategyIteration *game) {
  double doubt = 0;
  for (uint32_t place = 0; place < game->component->count; place++) {
    const Vertex *node = member(game, place);
    if (node->action_count == 1 || node->value == (node->aim > 0))
      continue;
    double own = advantage_of(game->component, node, node->choice);
    for (uint32_t move = 0; move < node->action_count; move++) {
      double lead = advantage_of(game->component, node, move) - own;
      if (move != node->choice && lead >= -game->tie * node->value - 2 * game->solver->chain.shortfall)
        doubt = larger(doubt, larger(fabs(lead), ROUNDING_UNIT * node->value));
    }
  }
  return doubt;
}

static bool find_longest_stay(const StrategyIteration *game, double *steps) {
  double *numbers = game->solver->numbers.items;
  for (uint32_t place = 0; place < game->component->count; place++)
    numbers[place] = 1;
  if (!build_chain(game) || !skm_chain_values(&game->solver->chain, numbers))
    return false;
  for (uint32_t place = 0; place < game->component->count; place++)
    *steps = larger(*steps, numbers[place]);
  return true;
}

/* In units of rounding. */
static double evaluation_error(const StrategyIteration *game) {
  const Chain *chain = &game->solver->chain;
  double total = 0;
  double most = 0;
  for (uint32_t place = 0; place < game->component->count; place++) {
    total += member(game, place)->rounding;
    most = larger(most, member(game, place)->rounding);
  }
  return chain->passes ? most * chain->passes + chain->shortfall / ROUNDING_UNIT : 2 * total;
}

static int by_hp(const void *one, const void *other) {
  const RankedNode *a = one;
  const RankedNode *b = other;
  if (a->hp != b->hp)
    return a->hp < b->hp ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

/* Most outcomes lower hp, and only a little. So with the least hp first, sweeps settle soon, and elimination
 * fills in only a band. */
static bool sort_by_hp(const StrategyIteration *game) {
  enum { WORK_PER_NODE = 40 };
  ComponentSolver *solver = game->solver;
  uint32_t count = game->component->count;
  if (!RESERVE(game->resources, solver->ranked, count))
    return false;
  RankedNode *ranked = solver->ranked.items;
  bool sorted = true;
  for (uint32_t place = 0; place < count; place++) {
    ranked[place] = (RankedNode){member(game, place)->key & ((UINT64_C(1) << solver->hp_bits) - 1), place,
                                 game->component->finished[place]};
    sorted &= place == 0 || ranked[place - 1].hp <= ranked[place].hp;
  }
  if (sorted)
    return true;
  qsort(ranked, count, sizeof *ranked, by_hp);
  for (uint32_t place = 0; place < count; place++)
    game->component->finished[place] = ranked[place].node;
  return spend(game->resources, (uint64_t)count * WORK_PER_NODE);
}

bool skm_component_solve(ComponentSolver *solver, const Component *component, uint32_t *rounding) {
  StrategyIteration game = {solver, component, solver->chain.resources, TIE};
  if (!RESERVE(game.resources, solver->numbers, component->count) ||
      !RESERVE(game.resources, solver->places, component->count) ||
      !RESERVE(game.resources, solver->flags, component->count) || !sort_by_hp(&game))
    return false;
  bool anyone_chooses = false;
  bool monsters_choose = false;
  for (uint32_t place = 0; place < component->count; place++) {
    Vertex *node = member(&game, place);
    solver->places.items[component->finished[place] - component->first] = place;
    node->value = 0;
    node->choice = 0;
    anyone_chooses |= node->action_count > 1;
    monsters_choose |= node->action_count > 1 && node->aim < 0;
  }
  solver->chain.method = ELIMINATE_IF_QUICK;
  solver->chain.shortfall = 0;
  if (!(anyone_chooses ? warm_up(&game) && find_strategies(&game, monsters_choose) : evaluate(&game)))
    return false;
  double error = evaluation_error(&game);
  double doubt = anyone_chooses ? doubt_per_step(&game) : 0;
  double steps = 0;
  double slack = 2 * solver->chain.shortfall;
  if ((anyone_chooses && !skm_choose_progress(game.resources, component, slack, solver->flags.items)) ||
      (doubt > 0 && !find_longest_stay(&game, &steps)))
    return false;
  *rounding = rounding_sum(*rounding, (uint64_t)smaller(error + doubt * steps / ROUNDING_UNIT, UINT32_MAX));
  return true;
}

void skm_component_solver_free(ComponentSolver *solver) {
  Resources *resources = solver->chain.resources;
  if (!resources)
    return;
  skm_chain_free(&solver->chain);
  RELEASE(resources, solver->numbers);
  RELEASE(resources, solver->places);
  RELEASE(resources, solver->flags);
  RELEASE(resources, solver->ranked);
}
