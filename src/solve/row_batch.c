#include "solve/row_batch.h"

#include "solve/cycle.h"

enum { WIDEST_BLOCK = 4 };

/* Each lane adds its terms in the same order at any vector width, so all give the same bits. */
static inline void add_lanes(double *restrict gains, const double *restrict values, double chance,
                             size_t count) {
  for (size_t i = 0; i < count; i++)
    gains[i] += chance * values[i];
}

static inline void inherit_lanes(uint32_t *restrict inherited, const uint32_t *restrict roundings,
                                 size_t count) {
  for (size_t i = 0; i < count; i++)
    inherited[i] = rounding_max(inherited[i], roundings[i]);
}

static uint32_t room_in_page(StateKey key) {
  return PAGE_SIZE - (uint32_t)(key % PAGE_SIZE);
}

static bool is_own_row(const RowBatch *batch, StateKey key) {
  uint32_t mask = batch->tables->keys.axes->mask;
  for (uint32_t i = 0; i < batch->count; i++)
    if ((key | mask) == (batch->nodes[i].key | mask))
      return true;
  return false;
}

/* Whether an outcome's hp on the first axis moves with the lane. */
static bool slides(const Outcome *outcome) {
  return outcome->keep & 1;
}

/* Follows outcomes that move no hp from the last node, looking for the way back to the first. */
static bool close_cycle(RowBatch *batch, int *tries) {
  const Vertex *last = &batch->nodes[batch->count - 1];
  for (const TableMove *move = last->table->moves; move < last->table->moves + last->table->move_count;
       move++)
    for (const Outcome *outcome = move->outcomes + move->still; outcome < move->outcomes + move->still_end;
         outcome++) {
      StateKey key = outcome_key(outcome, last->key);
      if (key == batch->nodes->key)
        return true;
      if (--*tries < 0 || batch->count == MOST_CYCLE_STATES || is_own_row(batch, key) ||
          !isnan(store_get(&batch->valuation->values, key)))
        continue;
      Vertex *next = &batch->nodes[batch->count++];
      next->key = key;
      next->table = known_table(batch->tables, key);
      batch->lacks_table |= !next->table;
      if (next->table && close_cycle(batch, tries))
        return true;
      batch->count--;
    }
  return false;
}

bool skm_row_batch_find(RowBatch *batch, StateKey key, uint32_t most) {
  const Axis *axis = batch->tables->keys.axes;
  int tries = 2 * MOST_CYCLE_STATES;
  batch->nodes->key = key;
  batch->nodes->table = known_table(batch->tables, key);
  batch->count = 1;
  batch->move_count = 0;
  batch->lacks_table = false;
  batch->length = fewer(most, LONGEST_BATCH);
  if (!batch->nodes->table)
    return false;
  batch->loops = close_cycle(batch, &tries);
  for (Vertex *node = batch->nodes; node < batch->nodes + batch->count; node++) {
    const TransitionTable *table = node->table;
    node->first_action = batch->move_count;
    node->action_count = table->move_count;
    node->choice = node->choice < table->move_count ? node->choice : 0;
    node->aim = (int16_t)table->aim;
    node->rounding = table->rounding;
    batch->move_count += table->move_count;
    batch->length = fewer(batch->length,
                          fewer(key_hp(table->high, axis) - key_hp(key, axis) + 1, room_in_page(node->key)));
  }
  return batch->move_count <= MOST_CYCLE_MOVES && (batch->loops || !batch->lacks_table);
}

/* Starts a move off, and finds its edge round the cycle. */
static const TableMove *begin_move(RowBatch *batch, uint32_t member, uint32_t number) {
  const Vertex *node = &batch->nodes[member];
  const TableMove *move = &node->table->moves[number];
  uint32_t index = node->first_action + number;
  uint32_t next_member = member + 1 < batch->count ? member + 1 : 0;
  start_action(batch->valuation, &batch->actions[index], move);
  batch->moves[index].stays = NULL;
  for (const Outcome *outcome = move->outcomes + move->still; outcome < move->outcomes + move->still_end;
       outcome++)
    if (outcome_key(outcome, node->key) == batch->nodes[next_member].key) {
      batch->moves[index].stays = outcome;
      batch->edges[batch->actions[index].edges = index] = (Edge){outcome->chance, next_member, NO_EDGE};
    }
  return move;
}

/* For a single lane, as at low hp where each has its own table, there is nothing to share: it adds all at
 * once. */
static void add_up_move(RowBatch *batch, const TableMove *move, StateKey from, uint32_t index) {
  const Valuation *valuation = batch->valuation;
  ActionValue *action = &batch->actions[index];
  BatchMove *batch_move = &batch->moves[index];
  double gain = action->gain;
  double exit = action->exit;
  uint32_t inherited = batch->inherited[0];
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    if (outcome == batch_move->stays)
      continue;
    StateKey key = outcome_key(outcome, from);
    gain += outcome->chance * page_of(&valuation->values, key)[key % PAGE_SIZE];
    exit += outcome->chance;
    inherited = rounding_max(inherited, valuation->roundings[key % ROUNDING_BUCKETS]);
  }
  batch_move->gains[0] = gain;
  batch_move->own = batch_move->own_end = batch->own;
  action->exit = exit;
  batch->inherited[0] = inherited;
}

/* Lists the move's outcomes in the cycle's own rows. Its `exit` is summed in the order that its gain will be,
 * so that a sure win comes to exactly 1. */
static bool plan_move(RowBatch *batch, const TableMove *move, StateKey from, uint32_t index,
                      OwnOutcome **own) {
  const Axis *axis = batch->tables->keys.axes;
  BatchMove *batch_move = &batch->moves[index];
  double exit = batch->actions[index].exit;
  batch_move->own = *own;
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    StateKey key = outcome_key(outcome, from);
    if (outcome == batch_move->stays)
      continue;
    if (!slides(outcome) || !is_own_row(batch, key)) {
      exit += outcome->chance;
      continue;
    }
    if (*own == batch->own + MOST_OWN_OUTCOMES)
      return false;
    *(*own)++ = (OwnOutcome){stored_at(&batch->valuation->values, key), outcome->chance};
    batch->length = fewer(batch->length, room_in_page(key));
    if (key_hp(key, axis) < key_hp(from, axis))
      batch->lag = fewer(batch->lag, key_hp(from, axis) - key_hp(key, axis));
  }
  batch_move->own_end = *own;
  for (const OwnOutcome *outcome = batch_move->own_end; outcome > batch_move->own;)
    exit += (--outcome)->chance;
  batch->actions[index].exit = exit;
  return true;
}

/* An outcome that is not solved makes its lane a NaN. */
static IN_LINE void add_outcome(RowBatch *batch, BatchMove *batch_move, const Outcome *outcome,
                                StateKey key) {
  const Valuation *valuation = batch->valuation;
  if (!slides(outcome)) {
    double gain = outcome->chance * *stored_at(&valuation->values, key);
    uint32_t rounding = valuation->roundings[key % ROUNDING_BUCKETS];
    for (uint32_t lane = 0; lane < batch->length; lane++) {
      batch_move->gains[lane] += gain;
      batch->inherited[lane] = rounding_max(batch->inherited[lane], rounding);
    }
    return;
  }
  if (is_own_row(batch, key)) {
    /* Later lanes land within the batch, whose rounding is passed along as it is solved. */
    uint32_t mask = batch->tables->keys.axes->mask;
    uint32_t distance = (uint32_t)((batch->nodes->key & mask) - (key & mask));
    inherit_lanes(batch->inherited, valuation->roundings + key % ROUNDING_BUCKETS,
                  fewer(distance - 1, batch->length - 1) + 1);
    return;
  }
  for (uint32_t lane = 0, run = 0; lane < batch->length; lane += run, key += run) {
    run = fewer(batch->length - lane, room_in_page(key));
    inherit_lanes(batch->inherited + lane, valuation->roundings + key % ROUNDING_BUCKETS, run);
    add_lanes(batch_move->gains + lane, stored_at(&valuation->values, key), outcome->chance, run);
  }
}

static IN_LINE void add_other_rows(RowBatch *batch) {
  memset(batch->inherited, 0, batch->length * sizeof *batch->inherited);
  for (const Vertex *node = batch->nodes; node < batch->nodes + batch->count; node++)
    for (uint32_t number = 0; number < node->action_count; number++) {
      const TableMove *move = &node->table->moves[number];
      BatchMove *batch_move = &batch->moves[node->first_action + number];
      double ending = batch->actions[node->first_action + number].gain;
      for (uint32_t lane = 0; lane < batch->length; lane++)
        batch_move->gains[lane] = ending;
      for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++)
        if (outcome != batch_move->stays)
          add_outcome(batch, batch_move, outcome, outcome_key(outcome, node->key));
    }
}

/* Adds the own rows for `width` lanes, none of which waits for another. */
static IN_LINE void add_own_rows(RowBatch *batch, uint32_t first, uint32_t width) {
  for (BatchMove *batch_move = batch->moves; batch_move < batch->moves + batch->move_count; batch_move++) {
    double gains[WIDEST_BLOCK];
    memcpy(gains, batch_move->gains + first, width * sizeof *gains);
    /* The nearest lanes come last, since they are the last to be ready. */
    for (const OwnOutcome *own = batch_move->own_end; own > batch_move->own; own--)
      add_lanes(gains, own[-1].values + first, own[-1].chance, width);
    memcpy(batch_move->gains + first, gains, width * sizeof *gains);
  }
}

/* Gives how many lanes it took. */
static IN_LINE uint32_t add_block(RowBatch *batch, uint32_t first) {
  uint32_t width = fewer(batch->lag, batch->length - first);
  if (width >= WIDEST_BLOCK)
    add_own_rows(batch, first, width = WIDEST_BLOCK);
  else if (width >= 2)
    add_own_rows(batch, first, width = 2);
  else
    add_own_rows(batch, first, width = 1);
  return width;
}

/* False if the lane leads to what is not solved. */
static IN_LINE bool take_gains(RowBatch *batch, uint32_t lane) {
  double total = 0;
  for (uint32_t index = 0; index < batch->move_count; index++)
    total += batch->actions[index].gain = batch->moves[index].gains[lane];
  return !isnan(total);
}

/* `count` is the batch's, as a constant for the usual sizes of cycle. */
static IN_LINE uint32_t solve_lanes(RowBatch *batch, uint32_t count) {
  const Component cycle = {batch->nodes, batch->actions, batch->edges, 0, count, NULL, NULL};
  Valuation *valuation = batch->valuation;
  uint32_t *inherited = batch->inherited; /* each lane's becomes its own rounding */
  uint32_t earlier = 0;
  uint32_t lane = 0;
  for (uint32_t added = 0; lane < batch->length; lane++) {
    if (lane == added)
      added += add_block(batch, lane);
    if (!take_gains(batch, lane))
      break;
    earlier = lane >= batch->lag ? rounding_max(earlier, inherited[lane - batch->lag]) : 0;
    uint32_t rounding = rounding_max(inherited[lane], earlier);
    if (!batch->loops)
      solve_alone(batch->nodes, batch->actions, &rounding);
    else if (!solve_cycle(&cycle, &rounding))
      break;
    inherited[lane] = rounding;
    for (uint32_t i = 0; i < count; i++)
      record_value(valuation, &batch->nodes[i], batch->nodes[i].key + lane, rounding);
  }
  valuation->values.count += (uint64_t)lane * count;
  return lane;
}

static void stop_at_taken(RowBatch *batch) {
  for (const Vertex *node = batch->nodes; node < batch->nodes + batch->count; node++) {
    const double *values = stored_at(&batch->valuation->values, node->key);
    uint32_t free = 0;
    while (free < batch->length && bits_of(values[free]) == ABSENT)
      free++;
    batch->length = free;
  }
}

static IN_LINE uint32_t solve(RowBatch *batch) {
  OwnOutcome *own = batch->own;
  batch->lag = LONGEST_BATCH;
  stop_at_taken(batch);
  bool is_single = batch->length <= 1;
  batch->inherited[0] = 0;
  for (uint32_t member = 0; member < batch->count; member++) {
    const Vertex *node = &batch->nodes[member];
    for (uint32_t number = 0; number < node->action_count; number++) {
      const TableMove *move = begin_move(batch, member, number);
      if (is_single)
        add_up_move(batch, move, node->key, node->first_action + number);
      else if (!plan_move(batch, move, node->key, node->first_action + number, &own))
        return 0;
    }
  }
  if (batch->loops &&
      !is_leaky_cycle(&(Component){batch->nodes, batch->actions, batch->edges, 0, batch->count, NULL, NULL}))
    return 0;
  if (!is_single)
    add_other_rows(batch);
  return batch->count == 2 ? solve_lanes(batch, 2) : solve_lanes(batch, batch->count);
}

#if defined(__x86_64__) && defined(__GNUC__) && !defined(SKM_NO_VECTORS)
__attribute__((target("avx2"))) static uint32_t solve_with_avx2(RowBatch *batch) {
  return solve(batch);
}

uint32_t skm_row_batch_solve(RowBatch *batch) {
  return __builtin_cpu_supports("avx2") ? solve_with_avx2(batch) : solve(batch);
}
#else
uint32_t skm_row_batch_solve(RowBatch *batch) {
  return solve(batch);
}
#endif

StateKey skm_row_batch_blocker(const RowBatch *batch, uint32_t lane) {
  for (const Vertex *node = batch->nodes; node < batch->nodes + batch->count; node++)
    for (const TableMove *move = node->table->moves; move < node->table->moves + node->action_count; move++)
      for (uint32_t i = 0; i < move->open; i++) {
        StateKey key = outcome_key(&move->outcomes[i], node->key + lane);
        if (bits_of(*stored_at(&batch->valuation->values, key)) == ABSENT && !is_own_row(batch, key))
          return key;
      }
  return ABSENT;
}
