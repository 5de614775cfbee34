/* The fast path for ties, in a fight that has no goal, must be won or lost, and has only lone states and
 * simple cycles. There the chances of tied moves are known to be equal, and all that is left to find is each
 * state's delay and whether it can be lost at all. One sweep does that, in the order in which the states were
 * solved.
 *
 * Whether a state can be lost is kept in the lowest bit of its delay. */
#include "solve/ties.h"

enum { WORK_PER_STATE = 8 };

/* A move, as in an ActionValue. */
typedef struct SweptMove {
  double delay, exit, stay;
  uint32_t number;
  bool can_lose;
} SweptMove;

typedef struct SweptState {
  StateKey key; /* in the first lane */
  const TransitionTable *table;
  SweptMove *moves, *end, *chosen;
  double delay;
  bool can_lose, is_tied;
} SweptState;

static inline double packed(double delay, bool can_lose) {
  return from_bits((bits_of(delay) & ~UINT64_C(1)) | can_lose);
}

/* Each unit of time counts for the chance of a loss less that of a win. Over all outcomes that is known from
 * the state's own value, so only those that take another time than the first need theirs looked up. */
static IN_LINE SweptMove sweep_move(const TieBreaker *ties, bool paged, const TableMove *move, StateKey key,
                                    StateKey next, double value) {
  const Store *delays = &ties->delays;
  const Outcome *outcome = move->outcomes;
  uint32_t rounds = outcome->rounds;
  SweptMove swept = {.delay = (rounds + STEP_TIME) * (1 - 2 * value), .exit = ended_chance(move)};
  uint64_t bits = move->endings[ENDING_LOSS] > 0;
  for (; outcome < move->outcomes + move->open; outcome++) {
    StateKey to = outcome_key(outcome, key);
    if (outcome->rounds != rounds)
      swept.delay += outcome->chance * ((double)outcome->rounds - rounds) *
                     (1 - 2 * *stored_at(&ties->valuation->values, to));
    if (to == next) {
      swept.stay += outcome->chance;
      continue;
    }
    double delay = paged ? page_of(delays, to)[to % PAGE_SIZE] : *stored_at(delays, to);
    swept.delay += outcome->chance * delay;
    swept.exit += outcome->chance;
    bits |= bits_of(delay);
  }
  for (; outcome < move->outcomes + move->count; outcome++)
    swept.delay +=
        outcome->chance * ((double)outcome->rounds - rounds) * (outcome->stop == STOP_WIN ? -1 : 1);
  swept.can_lose = bits & 1;
  return swept;
}

static IN_LINE double paged_action_value(const Store *values, const TableMove *move, StateKey key) {
  double gain = move->goal;
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    StateKey to = outcome_key(outcome, key);
    gain += outcome->chance * page_of(values, to)[to % PAGE_SIZE];
  }
  return gain;
}

static IN_LINE void list_moves(const TieBreaker *ties, bool paged, SweptState *state, StateKey key,
                               StateKey next) {
  const Valuation *valuation = ties->valuation;
  const TransitionTable *table = state->table;
  double value = *stored_at(&valuation->values, key);
  uint32_t played = table->move_count > 1 ? *stored_move(&valuation->values, key) : 0;
  state->is_tied = played >= MOVE_IS_TIED;
  played &= MOVE_IS_TIED - 1U;
  state->end = state->moves;
  for (uint32_t move = state->is_tied ? 0 : played; move < (state->is_tied ? table->move_count : played + 1);
       move++) {
    if (move != played &&
        !are_tied(value, paged ? paged_action_value(&valuation->values, &table->moves[move], key)
                               : skm_action_value(valuation, &table->moves[move], key)))
      continue;
    state->chosen = move == played ? state->end : state->chosen;
    *state->end = sweep_move(ties, paged, &table->moves[move], key, next, value);
    state->end++->number = move;
  }
}

static inline void take_move(SweptState *state, const SweptMove *move, const SweptState *next) {
  state->can_lose = move->can_lose || (move->stay > 0 && next->can_lose);
  state->delay = move->delay + move->stay * next->delay;
}

static IN_LINE void evaluate(SweptState *states, uint32_t count) {
  double delay = 0;
  double exit = 0;
  bool can_lose = false;
  for (uint32_t i = count; i-- > 0;) {
    const SweptMove *move = states[i].chosen;
    delay = move->delay + move->stay * delay;
    exit = move->exit + move->stay * exit;
    can_lose = move->can_lose || (move->stay > 0 && can_lose);
  }
  states->delay = delay / exit;
  states->can_lose = can_lose;
  for (uint32_t i = count; i-- > 1;)
    take_move(&states[i], states[i].chosen, &states[i + 1 < count ? i + 1 : 0]);
}

/* Takes the first of the best moves, given what the next state comes to. Gives whether that is a change. */
static bool choose(SweptState *state, const SweptState *next) {
  SweptMove *best = state->moves;
  SweptState best_outcome = {0};
  for (SweptMove *move = state->moves; move < state->end; move++) {
    SweptState outcome;
    take_move(&outcome, move, next);
    double lead =
        outcome.can_lose != best_outcome.can_lose
            ? best_outcome.can_lose - outcome.can_lose
            : (outcome.delay - best_outcome.delay) * times_differ(outcome.delay, best_outcome.delay);
    if (move == state->moves || lead * state->table->aim > 0) {
      best = move;
      best_outcome.delay = outcome.delay;
      best_outcome.can_lose = outcome.can_lose;
    }
  }
  bool changed = best != state->chosen;
  state->chosen = best;
  return changed;
}

static IN_LINE void settle_lane(TieBreaker *ties, bool paged, SweptState *states, uint32_t count, bool loops,
                                uint32_t lane) {
  enum { MOST_ROUNDS = 8 };
  for (uint32_t i = 0; i < count; i++)
    list_moves(ties, paged, &states[i], states[i].key + lane,
               loops ? states[i + 1 < count ? i + 1 : 0].key + lane : ABSENT);
  evaluate(states, count);
  for (int round = 0; round < MOST_ROUNDS; round++) {
    bool changed = false;
    for (uint32_t i = 0; i < count; i++)
      if (states[i].end > states[i].moves + 1)
        changed |= choose(&states[i], &states[i + 1 < count ? i + 1 : 0]);
    if (!changed)
      break;
    evaluate(states, count);
  }
  for (const SweptState *state = states; state < states + count; state++) {
    *stored_at(&ties->delays, state->key + lane) = packed(state->delay, state->can_lose);
    if (state->is_tied)
      *stored_move(ties->valuation->policy->moves, state->key + lane) = (uint16_t)state->chosen->number;
  }
}

/* The lanes of a group share their tables. Those must all be at hand at once, so none is dropped meanwhile.
 */
static bool take_up(TieBreaker *ties, const uint64_t *keys, uint32_t count, SweptState **states) {
  Tables *tables = ties->tables;
  uint64_t room = tables->room;
  size_t moves = 0;
  if (!RESERVE(ties->resources, ties->swept, count * sizeof(SweptState)))
    return false;
  const TransitionTable *table = NULL;
  for (uint32_t i = 0; i == 0 || (table && i < count); i++, tables->room = UINT64_MAX) {
    table = table_of(tables, keys[i]);
    ((SweptState *)ties->swept.items)[i] = (SweptState){.key = keys[i], .table = table};
    moves += table ? table->move_count : 0;
  }
  tables->room = room;
  if (!table ||
      !RESERVE(ties->resources, ties->swept, count * sizeof(SweptState) + moves * sizeof(SweptMove)))
    return false;
  *states = (SweptState *)ties->swept.items;
  SweptMove *next = (SweptMove *)(*states + count);
  for (uint32_t i = 0; i < count; next += (*states)[i++].table->move_count)
    (*states)[i].moves = next;
  return true;
}

static bool settle_group(TieBreaker *ties, const uint64_t *keys, Solved solved) {
  SweptState *states = NULL;
  if (!take_up(ties, keys, solved.count, &states))
    return false;
  for (uint32_t lane = 0; !ties->delays_have_room && lane < solved.lanes; lane++)
    for (uint32_t i = 0; i < solved.count; i++)
      if (isnan(store_get(&ties->delays, keys[i] + lane)) && !store_add(&ties->delays, keys[i] + lane, 0))
        return false;
  bool loops = solved.shape == SHAPE_CYCLE;
  bool paged = ties->delays.paged && ties->valuation->values.paged;
  for (uint32_t lane = 0; lane < solved.lanes; lane++)
    if (paged && solved.count == 2)
      settle_lane(ties, true, states, 2, loops, lane);
    else if (paged)
      settle_lane(ties, true, states, solved.count, loops, lane);
    else
      settle_lane(ties, false, states, solved.count, loops, lane);
  return true;
}

/* The word that says what a group is comes after its keys. The keys before those are lone states. */
static Solved next_group(const Valuation *valuation, size_t start, size_t *flag) {
  const uint64_t *order = valuation->order.items;
  while (*flag < valuation->order.count && (*flag < start || !(order[*flag] & GROUP_FLAG)))
    ++*flag;
  if (*flag < valuation->order.count && start + solved_from(order[*flag]).count == *flag)
    return solved_from(order[*flag]);
  return (Solved){SHAPE_LONE, 1, 1};
}

bool skm_tie_sweep_on(TieBreaker *ties, uint64_t until) {
  const Valuation *valuation = ties->valuation;
  if (ties->swept_order == 0 && !ties->delays_have_room) {
    skm_store_clear(&ties->delays);
    if (!skm_store_zero(&ties->delays, &valuation->values))
      return false;
    ties->room_for_states = valuation->values.count;
  }
  ties->delays_have_room = ties->room_for_states == valuation->values.count;
  for (size_t flag = ties->swept_order;
       ties->swept_order < valuation->order.count && ties->resources->work < until;) {
    Solved solved = next_group(valuation, ties->swept_order, &flag);
    if (!settle_group(ties, valuation->order.items + ties->swept_order, solved))
      return false;
    ties->swept_order += solved.count;
    ties->swept_order += ties->swept_order == flag && flag < valuation->order.count;
    if (!spend(ties->resources, (uint64_t)WORK_PER_STATE * solved.count * (solved.lanes + 2)))
      return false;
  }
  ties->is_sweeping = ties->swept_order < valuation->order.count;
  return true;
}

Outlook skm_swept_outlook(const TieBreaker *ties, StateKey key) {
  double win = store_get(&ties->valuation->values, key);
  double delay = store_get(&ties->delays, key);
  double loss = bits_of(delay) & 1 ? fmax(1 - win, ROUNDING_UNIT) : 0;
  return (Outlook){{win, win, loss, 0, delay}};
}
