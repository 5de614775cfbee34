/* Concurrent games, after Shapley and Everett. Mixes come from solving each round's matrix game at a guess of
 * the values. They are then put to the proof: with one side's mixes fixed, what is left is a turn-based game,
 * whose value is what those mixes hold against any reply. The true value lies between the two sides'.
 *
 * The first guess is from value iteration. Later ones are Newton steps (Pollatschek and Avi-Itzhak), and
 * where one fails, a side's own guarantee, which is strategy iteration and never loses ground. Guesses stay
 * just below the value, where a plan that only stalls cannot look best to the heroes. They may have no best
 * mix at all, only better and better ones, and then a gap remains. */
#include "solve/concurrent.h"

#include "script/arithmetic.h"

/* As shares of the value. The first is aimed for; a gap within the second counts as rounding. */
#define CLOSED_GAP 3e-14
#define ROUNDING_GAP 2e-12

/* How far a Newton step stops short. */
#define NEWTON_SHORTFALL 1e-3

enum { MOST_SWEEPS = 60, MOST_STEPS = 150, FIXES_ROWS = 1, FIXES_COLUMNS = 2 };

typedef struct Proof {
  ConcurrentSolver *solver;
  const Component *component;
  Resources *resources;
} Proof;

static Vertex *node_at(const Proof *proof, uint32_t index) {
  return &proof->component->nodes[proof->component->first + index];
}

static uint32_t mix_size(const Vertex *node) {
  return node->rows > 0 ? node->rows + node->action_count / node->rows : 0;
}

static double guessed_value(const Proof *proof, const ActionValue *action) {
  const Component *component = proof->component;
  double value = action->gain;
  double total = action->exit;
  for (uint32_t at = action->edges; at != NO_EDGE; at = component->edges[at].next) {
    value +=
        component->edges[at].chance * proof->solver->guess.items[component->edges[at].to - component->first];
    total += component->edges[at].chance;
  }
  return value / total;
}

static bool play_matrix(const Proof *proof, const Vertex *node) {
  MatrixGame *game = &proof->solver->game;
  if (!skm_matrix_game_begin(game, node->rows, node->action_count / node->rows))
    return false;
  for (uint32_t move = 0; move < node->action_count; move++)
    game->payoffs.items[move] = guessed_value(proof, action_of(proof->component, node, move));
  return skm_matrix_game_solve(game);
}

/* A side changes its mix only for a strict gain, as strategy iteration needs. */
static void adopt_mixes(const MatrixGame *game, double *mix, bool is_first) {
  for (int side = 0; side < 2; mix += game->sizes[side++]) {
    double gain = is_first ? INFINITY : game->held[side] - skm_matrix_game_held(game, side, mix);
    if (is_first || gain * (side == 0 ? 1 : -1) > 4 * ROUNDING_UNIT * game->held[side])
      memcpy(mix, game->mixes[side].items, game->sizes[side] * sizeof *mix);
  }
}

static bool choose_mixes(const Proof *proof, bool is_first) {
  double *mix = proof->solver->mixes.items;
  for (uint32_t i = 0; i < proof->component->count; mix += mix_size(node_at(proof, i++))) {
    if (node_at(proof, i)->rows == 0)
      continue;
    if (!play_matrix(proof, node_at(proof, i)))
      return false;
    adopt_mixes(&proof->solver->game, mix, is_first);
  }
  return true;
}

static double best_guessed_value(const Proof *proof, const Vertex *node) {
  double best = guessed_value(proof, action_of(proof->component, node, 0));
  for (uint32_t move = 1; move < node->action_count; move++)
    best = (node->aim > 0 ? larger : smaller)(best,
                                              guessed_value(proof, action_of(proof->component, node, move)));
  return best;
}

/* One Gauss-Seidel sweep, with the matrix games last. */
static bool sweep(const Proof *proof, bool is_first, double *change) {
  const Component *component = proof->component;
  double *guess = proof->solver->guess.items;
  for (uint32_t place = 0; place < component->count; place++) {
    const Vertex *node = &component->nodes[component->finished[place]];
    if (node->rows == 0)
      guess[component->finished[place] - component->first] = best_guessed_value(proof, node);
  }
  double *mix = proof->solver->mixes.items;
  for (uint32_t i = 0; i < component->count; mix += mix_size(node_at(proof, i++))) {
    if (node_at(proof, i)->rows == 0)
      continue;
    if (!play_matrix(proof, node_at(proof, i)))
      return false;
    adopt_mixes(&proof->solver->game, mix, is_first);
    double value = proof->solver->game.held[0];
    *change = larger(*change, value > 0 ? fabs(value - guess[i]) / value : 0);
    guess[i] = value;
  }
  return spend(proof->resources, 10 * (uint64_t)component->count);
}

static bool add_share(const Proof *proof, ActionValue *blend, const ActionValue *action, double share) {
  const Component *component = proof->component;
  ConcurrentSolver *solver = proof->solver;
  blend->gain += share * action->gain;
  blend->exit += share * action->exit;
  for (uint32_t at = action->edges; share > 0 && at != NO_EDGE; at = component->edges[at].next) {
    const Edge *edge = &component->edges[at];
    if (!PUSH(proof->resources, solver->edges,
              (Edge){kept_possible(share * edge->chance), edge->to - component->first, blend->edges}))
      return false;
    blend->edges = (uint32_t)solver->edges.count - 1;
  }
  return true;
}

static bool add_fixed_node(const Proof *proof, const Vertex *node, const double *mix, unsigned fixes) {
  ConcurrentSolver *solver = proof->solver;
  uint32_t rows = node->rows > 0 ? node->rows : node->action_count;
  uint32_t own_rows = fixes & FIXES_ROWS ? 1 : rows;
  Vertex copy = *node;
  copy.first_action = (uint32_t)solver->actions.count;
  copy.action_count = own_rows * (fixes & FIXES_COLUMNS ? 1 : node->action_count / rows);
  if (fixes != 0) {
    copy.aim = fixes & FIXES_ROWS ? -1 : 1;
    copy.rounding = rounding_sum(copy.rounding, mix_size(node));
  }
  if (!PUSH(proof->resources, solver->nodes, copy) ||
      !RESERVE(proof->resources, solver->actions, solver->actions.count + copy.action_count))
    return false;
  for (uint32_t i = 0; i < copy.action_count; i++)
    solver->actions.items[solver->actions.count++] = (ActionValue){.edges = NO_EDGE};
  for (uint32_t move = 0; move < node->action_count; move++) {
    uint32_t row = move % rows;
    uint32_t column = move / rows;
    double share = (fixes & FIXES_ROWS ? mix[row] : 1) * (fixes & FIXES_COLUMNS ? mix[rows + column] : 1);
    uint32_t own = (fixes & FIXES_ROWS ? 0 : row) + (fixes & FIXES_COLUMNS ? 0 : column * own_rows);
    if (!add_share(proof, &solver->actions.items[copy.first_action + own],
                   action_of(proof->component, node, move), share))
      return false;
  }
  return true;
}

/* Solves the turn-based game that is left with those mixes fixed, in `solver->nodes`. */
static bool solve_fixed(const Proof *proof, unsigned fixes, uint32_t *rounding) {
  ConcurrentSolver *solver = proof->solver;
  const Component *component = proof->component;
  solver->nodes.count = solver->actions.count = solver->edges.count = 0;
  const double *mix = solver->mixes.items;
  for (uint32_t i = 0; i < component->count; mix += mix_size(node_at(proof, i++))) {
    if (!add_fixed_node(proof, node_at(proof, i), mix, node_at(proof, i)->rows > 0 ? fixes : 0))
      return false;
    solver->finished.items[i] = component->finished[i] - component->first;
  }
  Component fixed = {solver->nodes.items,
                     solver->actions.items,
                     solver->edges.items,
                     0,
                     component->count,
                     solver->finished.items,
                     NULL};
  return spend(proof->resources, 4 * solver->edges.count) &&
         skm_component_solve(solver->solver, &fixed, rounding);
}

/* Keeps a side's present mixes if they hold more than its best so far. */
static bool prove(const Proof *proof, int side) {
  ConcurrentSolver *solver = proof->solver;
  Guarantee *best = &solver->guarantees[side];
  uint32_t rounding = 0;
  if (!solve_fixed(proof, side == 0 ? FIXES_ROWS : FIXES_COLUMNS, &rounding))
    return false;
  double total = 0;
  for (size_t i = 0; i < solver->nodes.count; i++)
    total += solver->nodes.items[i].value;
  if (side == 0 ? total <= best->total : total >= best->total)
    return true;
  best->total = total;
  best->rounding = rounding;
  memcpy(best->nodes.items, solver->nodes.items, solver->nodes.count * sizeof(Vertex));
  memcpy(best->mixes.items, solver->mixes.items, solver->mixes.count * sizeof(double));
  return true;
}

/* The widest gap between the guarantees, as a share of the highest value. */
static double widest_gap(const Proof *proof) {
  const Guarantee *held = proof->solver->guarantees;
  double gap = 0;
  double highest = 0;
  for (uint32_t i = 0; i < proof->component->count; i++) {
    gap = larger(gap, held[1].nodes.items[i].value - held[0].nodes.items[i].value);
    highest = larger(highest, held[1].nodes.items[i].value);
  }
  return gap > 0 ? gap / highest : 0;
}

static bool guess_by_newton(const Proof *proof) {
  ConcurrentSolver *solver = proof->solver;
  uint32_t unused = 0;
  if (!solve_fixed(proof, FIXES_ROWS | FIXES_COLUMNS, &unused))
    return false;
  for (uint32_t i = 0; i < proof->component->count; i++) {
    double low = solver->guarantees[0].nodes.items[i].value;
    double value = smaller(solver->nodes.items[i].value, solver->guarantees[1].nodes.items[i].value);
    solver->guess.items[i] = larger(value - NEWTON_SHORTFALL * (value - low), low);
  }
  return true;
}

static void guess_by_guarantee(const Proof *proof, int side) {
  ConcurrentSolver *solver = proof->solver;
  for (uint32_t i = 0; i < proof->component->count; i++)
    solver->guess.items[i] = solver->guarantees[side].nodes.items[i].value;
  memcpy(solver->mixes.items, solver->guarantees[side].mixes.items, solver->mixes.count * sizeof(double));
}

static bool close_gap(const Proof *proof) {
  enum { NEWTON = 2, KINDS };
  const Guarantee *held = proof->solver->guarantees;
  int kind = NEWTON;
  for (int step = 0, fruitless = 0; step < MOST_STEPS && fruitless < KINDS && widest_gap(proof) > CLOSED_GAP;
       step++) {
    double gap = held[1].total - held[0].total;
    if (kind != NEWTON)
      guess_by_guarantee(proof, kind);
    if ((kind == NEWTON && !guess_by_newton(proof)) || !choose_mixes(proof, false) || !prove(proof, 0) ||
        !prove(proof, 1))
      return false;
    double left = held[1].total - held[0].total;
    fruitless = left < 0.9999 * gap ? 0 : fruitless + 1;
    if (kind != NEWTON || left > gap / 2)
      kind = (kind + 1) % KINDS;
  }
  return true;
}

static bool solve_loop(const Proof *proof) {
  double change = 1;
  for (int sweeps = 0; sweeps < MOST_SWEEPS && (sweeps < 2 || change > ROUNDING_UNIT); sweeps++) {
    change = 0;
    if (!sweep(proof, sweeps == 0, &change))
      return false;
  }
  proof->solver->guarantees[0].total = -INFINITY;
  proof->solver->guarantees[1].total = INFINITY;
  return prove(proof, 0) && prove(proof, 1) && close_gap(proof);
}

/* The mixes of a lone matrix game are proved by the matrix itself. */
static bool solve_lone(const Proof *proof) {
  ConcurrentSolver *solver = proof->solver;
  if (!choose_mixes(proof, true))
    return false;
  for (int side = 0; side < 2; side++) {
    Guarantee *held = &solver->guarantees[side];
    held->nodes.items[0] = (Vertex){.value = solver->game.held[side]};
    held->rounding = rounding_sum(node_at(proof, 0)->rounding, 2 * (uint64_t)solver->mixes.count);
    memcpy(held->mixes.items, solver->mixes.items, solver->mixes.count * sizeof(double));
  }
  return true;
}

/* Whether the game has a saddle point, and a side has more than one plan that reaches it. */
static bool has_tied_plans(const MatrixGame *game) {
  uint32_t safe[2] = {0};
  for (int side = 0; side < 2; side++)
    for (uint32_t plan = 0; plan < game->sizes[side]; plan++)
      safe[side] += are_tied(skm_matrix_game_held_by_plan(game, side, plan), game->held[side]);
  return safe[0] * safe[1] > 1;
}

static bool keep_mixes(const Proof *proof, Valuation *valuation, Vertex *node, size_t start) {
  const Guarantee *held = proof->solver->guarantees;
  const double *columns = held[1].mixes.items + start + node->rows;
  if (!skm_solved_policy_set_mix(valuation->policy, node->key, SKM_MONSTERS, columns,
                                 node->action_count / node->rows, node->rows))
    return false;
  if (valuation->is_upper)
    return true;
  if (!play_matrix(proof, node))
    return false;
  node->tied = has_tied_plans(&proof->solver->game);
  return skm_solved_policy_set_mix(valuation->policy, node->key, SKM_HEROES, held[0].mixes.items + start,
                                   node->rows, 1);
}

static bool keep_answer(const Proof *proof, Valuation *valuation, uint32_t *rounding) {
  const Guarantee *held = proof->solver->guarantees;
  double gap = widest_gap(proof);
  bool is_loose = gap > ROUNDING_GAP;
  valuation->is_loose |= is_loose;
  *rounding = rounding_sum(*rounding, (uint64_t)rounding_max(held[0].rounding, held[1].rounding) +
                                          (is_loose ? 0 : (uint64_t)(gap / ROUNDING_UNIT)));
  for (uint32_t i = 0; i < proof->component->count; i++) {
    Vertex *node = node_at(proof, i);
    const Vertex *own = &held[node->aim < 0].nodes.items[i];
    proof->solver->guess.items[i] = node->value = held[valuation->is_upper].nodes.items[i].value;
    node->choice = node->rows > 0 ? 0 : own->choice;
    node->tied = node->rows == 0 && own->tied;
  }
  size_t start = 0;
  for (uint32_t i = 0; i < proof->component->count; start += mix_size(node_at(proof, i++)))
    if (node_at(proof, i)->rows > 0 && !keep_mixes(proof, valuation, node_at(proof, i), start))
      return false;
  return true;
}

bool skm_concurrent_solve(ConcurrentSolver *solver, Valuation *valuation, const Component *component,
                          uint32_t *rounding) {
  Resources *resources = solver->game.resources;
  Proof proof = {solver, component, resources};
  size_t size = 0;
  bool loops = component->count > 1;
  for (uint32_t i = 0; i < component->count; i++)
    size += mix_size(node_at(&proof, i));
  for (uint32_t move = 0; move < node_at(&proof, 0)->action_count; move++)
    loops |= action_of(component, node_at(&proof, 0), move)->edges != NO_EDGE;
  if (!RESIZE(resources, solver->mixes, size) || !RESIZE(resources, solver->guess, component->count) ||
      !RESIZE(resources, solver->finished, component->count))
    return false;
  for (int side = 0; side < 2; side++)
    if (!RESERVE(resources, solver->guarantees[side].mixes, size) ||
        !RESERVE(resources, solver->guarantees[side].nodes, component->count))
      return false;
  memset(solver->guess.items, 0, component->count * sizeof(double));
  return (loops ? solve_loop : solve_lone)(&proof) && keep_answer(&proof, valuation, rounding);
}

void skm_concurrent_solver_free(ConcurrentSolver *solver) {
  Resources *resources = solver->game.resources;
  if (!resources)
    return;
  skm_matrix_game_free(&solver->game);
  for (int side = 0; side < 2; side++) {
    RELEASE(resources, solver->guarantees[side].mixes);
    RELEASE(resources, solver->guarantees[side].nodes);
  }
  RELEASE(resources, solver->mixes);
  RELEASE(resources, solver->guess);
  RELEASE(resources, solver->nodes);
  RELEASE(resources, solver->actions);
  RELEASE(resources, solver->edges);
  RELEASE(resources, solver->finished);
}
