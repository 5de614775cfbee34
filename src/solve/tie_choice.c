/* Choosing among tied moves, by lexicographic strategy iteration from the moves that the first pass found.
 *
 * Waiting is often tied with the best move, and yet a side that always waits never collects. So the heroes
 * take back any switch after which the monsters could hold them for ever in a state that is worth something,
 * and a loop keeps its first moves if the new ones turn out to change its goal. */
#include "solve/ties.h"

#include "script/arithmetic.h"

/* Chances this close are equal. */
#define SAME_CHANCE 1e-12

enum { MOST_ROUNDS = 60, MOST_CYCLE_NODES = 16 };

typedef struct TiedLoop {
  TieBreaker *ties;
  TieNode *nodes;
  uint32_t first, count;
} TiedLoop;

static TieOption *options_of(const TieBreaker *ties, const TieNode *node) {
  return ties->options.items + node->first_option;
}

static Outlook outlook_of(const TieBreaker *ties, const TieOption *option) {
  Outlook outlook = option->gain;
  for (uint32_t at = option->edges; at != NO_EDGE; at = ties->edges.items[at].next) {
    const TieEdge *edge = &ties->edges.items[at];
    outlook_add(&outlook, &ties->nodes.items[edge->to].outlook, edge->chance, edge->time);
  }
  return outlook;
}

/* What the heroes want high, in order of importance. The monsters put their own win first. */
enum { LEVEL_SURE, LEVEL_WIN, LEVEL_LOSS, LEVEL_DELAY, LEVELS };

static double score_at(const Outlook *outlook, int level) {
  switch (level) {
  case LEVEL_SURE: return outlook_is_sure(outlook, OUTLOOK_WIN) - outlook_is_sure(outlook, OUTLOOK_LOSS);
  case LEVEL_WIN: return outlook->parts[OUTLOOK_WIN];
  case LEVEL_LOSS: return -outlook->parts[OUTLOOK_LOSS];
  default: return outlook->parts[OUTLOOK_DELAY];
  }
}

static bool scores_differ(double one, double other, int level) {
  return level == LEVEL_DELAY ? times_differ(one, other) : fabs(one - other) > SAME_CHANCE;
}

static bool prefers(int aim, const Outlook *one, const Outlook *other) {
  static const int monsters_order[LEVELS] = {LEVEL_SURE, LEVEL_LOSS, LEVEL_WIN, LEVEL_DELAY};
  for (int rank = 0; rank < LEVELS; rank++) {
    int level = aim > 0 ? rank : monsters_order[rank];
    double own = score_at(one, level);
    double others = score_at(other, level);
    if (scores_differ(own, others, level))
      return (own - others) * aim > 0;
  }
  return false;
}

/* Outside a loop the first of equals is taken. Inside one, the present move is kept. */
static bool choose_move(const TieBreaker *ties, const TieNode *node, bool keeps_present) {
  TieOption *options = options_of(ties, node);
  uint32_t present = 0;
  while (options[present].share == 0)
    present++;
  uint32_t best = keeps_present ? present : 0;
  Outlook best_outlook = outlook_of(ties, &options[best]);
  for (uint32_t i = 0, start = best; i < node->option_count; i++) {
    if (i == start)
      continue;
    Outlook outlook = outlook_of(ties, &options[i]);
    if (prefers(node->aim, &outlook, &best_outlook)) {
      best = i;
      best_outlook = outlook;
    }
  }
  options[present].share = 0;
  options[best].share = 1;
  return best != present;
}

static bool list_optimal_plans(TieBreaker *ties, const TieNode *node) {
  const TieOption *options = options_of(ties, node);
  uint32_t corner = 0;
  while (corner < node->option_count && !options[corner].is_optimal)
    corner++;
  ties->plans[0].count = ties->plans[1].count = 0;
  for (uint32_t move = corner; move < node->option_count; move++) {
    bool is_row = options[move].is_optimal && move / node->rows == corner / node->rows;
    bool is_column = options[move].is_optimal && move % node->rows == corner % node->rows;
    if ((is_row && !PUSH(ties->resources, ties->plans[0], move % node->rows)) ||
        (is_column && !PUSH(ties->resources, ties->plans[1], move - move % node->rows)))
      return false;
  }
  return true;
}

static bool play_level(TieBreaker *ties, int level) {
  MatrixGame *game = &ties->game;
  if (!skm_matrix_game_begin(game, (uint32_t)ties->plans[0].count, (uint32_t)ties->plans[1].count))
    return false;
  double *payoff = game->payoffs.items;
  for (size_t column = 0; column < ties->plans[1].count; column++)
    for (size_t row = 0; row < ties->plans[0].count; row++)
      *payoff++ =
          score_at(&ties->payoffs.items[ties->plans[0].items[row] + ties->plans[1].items[column]], level);
  return skm_matrix_game_solve(game);
}

/* Keeps the plans that hold the level's value by themselves. False if a side has none, and so must mix. */
static bool keep_safe_plans(TieBreaker *ties, int level) {
  const MatrixGame *game = &ties->game;
  for (int keeps = 0; keeps < 2; keeps++)
    for (int side = 0; side < 2; side++) {
      size_t count = 0;
      for (uint32_t plan = 0; plan < game->sizes[side]; plan++) {
        if (scores_differ(skm_matrix_game_held_by_plan(game, side, plan), game->held[side], level))
          continue;
        if (keeps)
          ties->plans[side].items[count] = ties->plans[side].items[plan];
        ties->plans[side].count = keeps ? count + 1 : ties->plans[side].count;
        count++;
      }
      if (count == 0)
        return false;
    }
  return true;
}

/* Plays a matrix game at each level in turn, among the plans that are still tied. */
static bool choose_plans(TieBreaker *ties, TieNode *node) {
  const double same_share = 1e-9;
  TieOption *options = options_of(ties, node);
  if (!list_optimal_plans(ties, node) || !RESERVE(ties->resources, ties->payoffs, node->option_count) ||
      !RESERVE(ties->resources, ties->values, node->option_count))
    return false;
  if (ties->plans[0].count == 0)
    return true;
  for (uint32_t move = 0; move < node->option_count; move++) {
    ties->payoffs.items[move] = outlook_of(ties, &options[move]);
    ties->values.items[move] = 0;
  }
  bool is_pure = true;
  /* A mix cannot make an unsure thing sure, so that level only sifts. */
  for (int level = 0; is_pure && level < LEVELS; level++) {
    if (!play_level(ties, level))
      return false;
    is_pure = keep_safe_plans(ties, level) || level == LEVEL_SURE;
  }
  for (size_t column = 0; column < (is_pure ? 1 : ties->plans[1].count); column++)
    for (size_t row = 0; row < (is_pure ? 1 : ties->plans[0].count); row++)
      ties->values.items[ties->plans[0].items[row] + ties->plans[1].items[column]] =
          is_pure ? 1 : ties->game.mixes[0].items[row] * ties->game.mixes[1].items[column];
  for (uint32_t move = 0; move < node->option_count; move++)
    node->switched |= fabs(options[move].share - ties->values.items[move]) > same_share;
  for (uint32_t move = 0; node->switched && move < node->option_count; move++)
    options[move].share = ties->values.items[move];
  return true;
}

static bool choose(TieBreaker *ties, TieNode *node, bool keeps_present) {
  if (node->rows > 0)
    return choose_plans(ties, node);
  node->switched = choose_move(ties, node, keeps_present);
  return true;
}

static bool stays_trapped(const TieBreaker *ties, const TieOption *option) {
  bool stays = option->exit == 0;
  for (uint32_t at = option->edges; stays && at != NO_EDGE; at = ties->edges.items[at].next)
    stays = ties->nodes.items[ties->edges.items[at].to].trapped;
  return stays;
}

/* Whether one column keeps every row that is played in the trap. */
static bool has_trapping_column(const TieBreaker *ties, const TieNode *node) {
  const TieOption *options = options_of(ties, node);
  for (uint32_t column = 0; column < node->option_count; column += node->rows) {
    bool traps = true;
    for (uint32_t move = 0; traps && move < node->option_count; move++)
      traps = options[move].share == 0 || stays_trapped(ties, &options[column + move % node->rows]);
    if (traps)
      return true;
  }
  return false;
}

static bool is_trapped(const TieBreaker *ties, const TieNode *node, bool by_any_reply) {
  const TieOption *options = options_of(ties, node);
  if (by_any_reply && node->rows > 0)
    return has_trapping_column(ties, node);
  bool may_pick = by_any_reply && node->aim < 0;
  for (uint32_t i = 0; i < node->option_count; i++)
    if (may_pick ? stays_trapped(ties, &options[i])
                 : options[i].share > 0 && !stays_trapped(ties, &options[i]))
      return may_pick;
  return !may_pick;
}

/* Marks the nodes that never leave the loop as it is played, or that the monsters could keep in it. */
static bool find_trapped(const TiedLoop *loop, bool by_any_reply) {
  for (uint32_t i = 0; i < loop->count; i++)
    loop->nodes[i].trapped = true;
  for (uint32_t left = loop->count, before = 0; left > 0 && left != before;) {
    before = left;
    for (uint32_t i = loop->count; i-- > 0;)
      if (loop->nodes[i].trapped && !is_trapped(loop->ties, &loop->nodes[i], by_any_reply)) {
        loop->nodes[i].trapped = false;
        left--;
      }
    if (!spend(loop->ties->resources, loop->count + 4 * (uint64_t)before))
      return false;
  }
  return true;
}

/* The chain's states are the nodes from the last to the first, since the walk met them in the other order. */
static bool build_chain(const TiedLoop *loop) {
  TieBreaker *ties = loop->ties;
  Chain *chain = &ties->chain;
  skm_chain_begin(chain);
  for (uint32_t i = loop->count; i-- > 0;) {
    const TieNode *node = &loop->nodes[i];
    if (!skm_chain_add_state(chain, node->trapped))
      return false;
    const TieOption *options = options_of(ties, node);
    for (const TieOption *option = options; !node->trapped && option < options + node->option_count;
         option++) {
      chain->states.items[chain->states.count - 1].exit += option->share * option->exit;
      for (uint32_t at = option->edges; option->share > 0 && at != NO_EDGE; at = ties->edges.items[at].next)
        if (!chain_add_link(chain, loop->first + loop->count - 1 - ties->edges.items[at].to,
                            option->share * ties->edges.items[at].chance))
          return false;
    }
  }
  skm_chain_close(chain);
  return true;
}

/* What one visit gains in a part. The delay needs the other parts to be worked out. */
static double gain_of(const TieBreaker *ties, const TieNode *node, int part) {
  if (node->trapped)
    return part == OUTLOOK_DRAW;
  const TieOption *options = options_of(ties, node);
  double gain = 0;
  for (const TieOption *option = options; option < options + node->option_count; option++) {
    gain += option->share * option->gain.parts[part];
    for (uint32_t at = option->edges; part == OUTLOOK_DELAY && option->share > 0 && at != NO_EDGE;
         at = ties->edges.items[at].next) {
      const TieEdge *edge = &ties->edges.items[at];
      const double *parts = ties->nodes.items[edge->to].outlook.parts;
      gain += option->share * edge->chance * edge->time * (parts[OUTLOOK_LOSS] - parts[OUTLOOK_WIN]);
    }
  }
  return gain;
}

static bool evaluate_by_chain(const TiedLoop *loop) {
  TieBreaker *ties = loop->ties;
  if (!find_trapped(loop, false) || !build_chain(loop) ||
      !RESERVE(ties->resources, ties->values, loop->count))
    return false;
  double *values = ties->values.items;
  for (int part = 0; part < OUTLOOK_PARTS; part++) {
    bool any = false;
    for (uint32_t i = 0; i < loop->count; i++)
      any |= (values[loop->count - 1 - i] = gain_of(ties, &loop->nodes[i], part)) != 0;
    if (any && !skm_chain_values(&ties->chain, values))
      return false;
    for (uint32_t i = 0; i < loop->count; i++)
      loop->nodes[i].outlook.parts[part] = values[loop->count - 1 - i];
  }
  return true;
}

/* The one option that each node plays, if those make a simple cycle that leaks; else false. */
static bool find_cycle(const TiedLoop *loop, const TieOption **played) {
  bool leaks = false;
  for (uint32_t i = 0; loop->count <= MOST_CYCLE_NODES && i < loop->count; i++) {
    const TieOption *option = options_of(loop->ties, &loop->nodes[i]);
    while (option->share == 0)
      option++;
    const TieEdge *edge = option->edges == NO_EDGE ? NULL : &loop->ties->edges.items[option->edges];
    if (option->share != 1 ||
        (edge && (edge->next != NO_EDGE || edge->to != loop->first + (i + 1) % loop->count)))
      return false;
    played[i] = option;
    leaks |= option->exit > 0;
  }
  return leaks;
}

/* As in cycle.h. Time passes on a lap that comes round again too. */
static void evaluate_cycle(const TiedLoop *loop, const TieOption *const *played) {
  Outlook lap = {{0}};
  double exit = 0;
  double staying = 1;
  double time = 0;
  for (uint32_t i = 0; i < loop->count && staying > 0; i++) {
    outlook_add(&lap, &played[i]->gain, staying, time);
    exit += staying * played[i]->exit;
    const TieEdge *edge = played[i]->edges == NO_EDGE ? NULL : &loop->ties->edges.items[played[i]->edges];
    staying = edge ? kept_possible(staying * edge->chance) : 0;
    time += edge ? edge->time : 0;
  }
  loop->nodes->outlook = (Outlook){{0}};
  outlook_add(&loop->nodes->outlook, &lap, 1 / exit, staying * time / exit);
  for (uint32_t i = loop->count; i-- > 1;)
    loop->nodes[i].outlook = outlook_of(loop->ties, played[i]);
}

static bool evaluate(const TiedLoop *loop) {
  const TieOption *played[MOST_CYCLE_NODES];
  if (!find_cycle(loop, played))
    return evaluate_by_chain(loop);
  evaluate_cycle(loop, played);
  return true;
}

static void go_back(const TieBreaker *ties, const TieNode *node) {
  TieOption *options = options_of(ties, node);
  for (uint32_t i = 0; i < node->option_count; i++)
    options[i].share = options[i].first_share;
}

/* The first moves are in no trap, so going back to them at more and more of its nodes must open it. */
static bool undo_traps(const TiedLoop *loop) {
  for (bool undone = true; undone;) {
    if (!find_trapped(loop, true))
      return false;
    undone = false;
    for (int round = 0; round < 2 && !undone; round++)
      for (TieNode *node = loop->nodes; node < loop->nodes + loop->count; node++)
        if (node->trapped && node->first_goal > 0 && node->aim > 0 && !node->frozen &&
            (node->switched || round)) {
          go_back(loop->ties, node);
          undone = node->frozen = true;
        }
  }
  return true;
}

static bool improve(const TiedLoop *loop, int aim, bool *switched) {
  *switched = false;
  for (TieNode *node = loop->nodes; node < loop->nodes + loop->count; node++) {
    node->switched = false;
    if (node->aim == aim && !node->frozen && !choose(loop->ties, node, true))
      return false;
    *switched |= node->switched;
  }
  return spend(loop->ties->resources, 20 * (uint64_t)loop->count) &&
         (!*switched || ((aim < 0 || undo_traps(loop)) && evaluate(loop)));
}

static bool keeps_goal(const TiedLoop *loop) {
  const double same_goal = 1e-11;
  for (const TieNode *node = loop->nodes; node < loop->nodes + loop->count; node++)
    if (fabs(node->outlook.parts[OUTLOOK_GOAL] - node->first_goal) > same_goal * node->first_goal)
      return false;
  return true;
}

static bool choose_in_loop(const TiedLoop *loop) {
  bool has_ties[2] = {false};
  loop->ties->chain.method = ELIMINATE_IF_QUICK;
  if (!evaluate(loop))
    return false;
  for (TieNode *node = loop->nodes; node < loop->nodes + loop->count; node++) {
    TieOption *options = options_of(loop->ties, node);
    for (uint32_t i = 0; i < node->option_count; i++)
      options[i].first_share = options[i].share;
    node->first_goal = node->outlook.parts[OUTLOOK_GOAL];
    has_ties[node->aim < 0] |= node->aim != 0;
  }
  bool switched = true;
  for (int round = 0; switched && round < MOST_ROUNDS; round++) {
    switched = false;
    if ((has_ties[1] && !improve(loop, -1, &switched)) ||
        (has_ties[0] && !switched && !improve(loop, 1, &switched)))
      return false;
  }
  if (keeps_goal(loop))
    return true;
  for (const TieNode *node = loop->nodes; node < loop->nodes + loop->count; node++)
    go_back(loop->ties, node);
  return evaluate(loop);
}

bool skm_choose_among_ties(TieBreaker *ties, uint32_t first) {
  TieNode *node = &ties->nodes.items[first];
  if (ties->edges.count > node->first_edge)
    return choose_in_loop(&(TiedLoop){ties, node, first, (uint32_t)ties->nodes.count - first});
  if (node->aim != 0 && !choose(ties, node, false))
    return false;
  const TieOption *options = options_of(ties, node);
  for (uint32_t i = 0; i < node->option_count; i++)
    if (options[i].share > 0)
      outlook_add(&node->outlook, &options[i].gain, options[i].share / options[i].exit, 0);
  return true;
}
