#include "solve/stretch.h"

#include "solve/ring.h"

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

static bool is_own_row(const Stretch *stretch, StateKey key) {
  uint32_t mask = stretch->tables->keys.axes->mask;
  for (uint32_t i = 0; i < stretch->count; i++)
    if ((key | mask) == (stretch->nodes[i].key | mask))
      return true;
  return false;
}

/* Whether an outcome's hp on the first axis moves with the lane. */
static bool slides(const Outcome *outcome) {
  return outcome->keep & 1;
}

/* Follows outcomes that move no hp from the last node, looking for the way back to the first. */
static bool close_ring(Stretch *stretch, int *tries) {
  const Vertex *last = &stretch->nodes[stretch->count - 1];
  for (const TableMove *move = last->table->moves; move < last->table->moves + last->table->move_count;
       move++)
    for (const Outcome *outcome = move->outcomes + move->still; outcome < move->outcomes + move->still_end;
         outcome++) {
      StateKey key = outcome_key(outcome, last->key);
      if (key == stretch->nodes->key)
        return true;
      if (--*tries < 0 || stretch->count == MOST_RING_STATES || is_own_row(stretch, key) ||
          !isnan(store_get(&stretch->valuation->values, key)))
        continue;
      Vertex *next = &stretch->nodes[stretch->count++];
      next->key = key;
      next->table = known_table(stretch->tables, key);
      stretch->lacks_table |= !next->table;
      if (next->table && close_ring(stretch, tries))
        return true;
      stretch->count--;
    }
  return false;
}

bool skm_stretch_find(Stretch *stretch, StateKey key, uint32_t most) {
  const Axis *axis = stretch->tables->keys.axes;
  int tries = 2 * MOST_RING_STATES;
  stretch->nodes->key = key;
  stretch->nodes->table = known_table(stretch->tables, key);
  stretch->count = 1;
  stretch->move_count = 0;
  stretch->lacks_table = false;
  stretch->length = fewer(most, LONGEST_STRETCH);
  if (!stretch->nodes->table)
    return false;
  stretch->loops = close_ring(stretch, &tries);
  for (Vertex *node = stretch->nodes; node < stretch->nodes + stretch->count; node++) {
    const Table *table = node->table;
    node->first_prospect = stretch->move_count;
    node->prospect_count = table->move_count;
    node->choice = node->choice < table->move_count ? node->choice : 0;
    node->aim = table->aim;
    node->rounding = table->rounding;
    stretch->move_count += table->move_count;
    stretch->length = fewer(
        stretch->length, fewer(key_hp(table->high, axis) - key_hp(key, axis) + 1, room_in_page(node->key)));
  }
  return stretch->move_count <= MOST_RING_MOVES && (stretch->loops || !stretch->lacks_table);
}

/* Starts a move off, and finds its edge round the ring. */
static const TableMove *begin_strand(Stretch *stretch, uint32_t member, uint32_t number) {
  const Vertex *node = &stretch->nodes[member];
  const TableMove *move = &node->table->moves[number];
  uint32_t index = node->first_prospect + number;
  uint32_t next_member = member + 1 < stretch->count ? member + 1 : 0;
  start_prospect(stretch->valuation, &stretch->prospects[index], move);
  stretch->strands[index].stays = NULL;
  for (const Outcome *outcome = move->outcomes + move->still; outcome < move->outcomes + move->still_end;
       outcome++)
    if (outcome_key(outcome, node->key) == stretch->nodes[next_member].key) {
      stretch->strands[index].stays = outcome;
      stretch->edges[stretch->prospects[index].edges = index] = (Edge){outcome->chance, next_member, NO_EDGE};
    }
  return move;
}

/* For a single lane, as at low hp where each has its own table, there is nothing to share: it adds all at
 * once. */
static void add_up_strand(Stretch *stretch, const TableMove *move, StateKey from, uint32_t index) {
  const Valuation *valuation = stretch->valuation;
  Prospect *prospect = &stretch->prospects[index];
  Strand *strand = &stretch->strands[index];
  double gain = prospect->gain;
  double exit = prospect->exit;
  uint32_t inherited = stretch->inherited[0];
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    if (outcome == strand->stays)
      continue;
    StateKey key = outcome_key(outcome, from);
    gain += outcome->chance * page_of(&valuation->values, key)[key % PAGE_SIZE];
    exit += outcome->chance;
    inherited = rounding_max(inherited, valuation->roundings[key % ROUNDING_BUCKETS]);
  }
  strand->gains[0] = gain;
  strand->own = strand->own_end = stretch->own;
  prospect->exit = exit;
  stretch->inherited[0] = inherited;
}

/* Lists the move's outcomes in the ring's own rows. Its `exit` is summed in the order that its gain will be,
 * so that a sure win comes to exactly 1. */
static bool plan_strand(Stretch *stretch, const TableMove *move, StateKey from, uint32_t index,
                        OwnOutcome **own) {
  const Axis *axis = stretch->tables->keys.axes;
  Strand *strand = &stretch->strands[index];
  double exit = stretch->prospects[index].exit;
  strand->own = *own;
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    StateKey key = outcome_key(outcome, from);
    if (outcome == strand->stays)
      continue;
    if (!slides(outcome) || !is_own_row(stretch, key)) {
      exit += outcome->chance;
      continue;
    }
    if (*own == stretch->own + MOST_OWN_OUTCOMES)
      return false;
    *(*own)++ = (OwnOutcome){stored_at(&stretch->valuation->values, key), outcome->chance};
    stretch->length = fewer(stretch->length, room_in_page(key));
    if (key_hp(key, axis) < key_hp(from, axis))
      stretch->lag = fewer(stretch->lag, key_hp(from, axis) - key_hp(key, axis));
  }
  strand->own_end = *own;
  for (const OwnOutcome *outcome = strand->own_end; outcome > strand->own;)
    exit += (--outcome)->chance;
  stretch->prospects[index].exit = exit;
  return true;
}

/* An outcome that is not solved makes its lane a NaN. */
static IN_LINE void add_outcome(Stretch *stretch, Strand *strand, const Outcome *outcome, StateKey key) {
  const Valuation *valuation = stretch->valuation;
  if (!slides(outcome)) {
    double gain = outcome->chance * *stored_at(&valuation->values, key);
    uint32_t rounding = valuation->roundings[key % ROUNDING_BUCKETS];
    for (uint32_t lane = 0; lane < stretch->length; lane++) {
      strand->gains[lane] += gain;
      stretch->inherited[lane] = rounding_max(stretch->inherited[lane], rounding);
    }
    return;
  }
  if (is_own_row(stretch, key)) {
    /* Later lanes land within the stretch, whose rounding is passed along as it is solved. */
    uint32_t mask = stretch->tables->keys.axes->mask;
    uint32_t distance = (uint32_t)((stretch->nodes->key & mask) - (key & mask));
    inherit_lanes(stretch->inherited, valuation->roundings + key % ROUNDING_BUCKETS,
                  fewer(distance - 1, stretch->length - 1) + 1);
    return;
  }
  for (uint32_t lane = 0, run = 0; lane < stretch->length; lane += run, key += run) {
    run = fewer(stretch->length - lane, room_in_page(key));
    inherit_lanes(stretch->inherited + lane, valuation->roundings + key % ROUNDING_BUCKETS, run);
    add_lanes(strand->gains + lane, stored_at(&valuation->values, key), outcome->chance, run);
  }
}

static IN_LINE void add_other_rows(Stretch *stretch) {
  memset(stretch->inherited, 0, stretch->length * sizeof *stretch->inherited);
  for (const Vertex *node = stretch->nodes; node < stretch->nodes + stretch->count; node++)
    for (uint32_t number = 0; number < node->prospect_count; number++) {
      const TableMove *move = &node->table->moves[number];
      Strand *strand = &stretch->strands[node->first_prospect + number];
      double ending = stretch->prospects[node->first_prospect + number].gain;
      for (uint32_t lane = 0; lane < stretch->length; lane++)
        strand->gains[lane] = ending;
      for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++)
        if (outcome != strand->stays)
          add_outcome(stretch, strand, outcome, outcome_key(outcome, node->key));
    }
}

/* Adds the own rows for `width` lanes, none of which waits for another. */
static IN_LINE void add_own_rows(Stretch *stretch, uint32_t first, uint32_t width) {
  for (Strand *strand = stretch->strands; strand < stretch->strands + stretch->move_count; strand++) {
    double gains[WIDEST_BLOCK];
    memcpy(gains, strand->gains + first, width * sizeof *gains);
    /* The nearest lanes come last, since they are the last to be ready. */
    for (const OwnOutcome *own = strand->own_end; own > strand->own; own--)
      add_lanes(gains, own[-1].values + first, own[-1].chance, width);
    memcpy(strand->gains + first, gains, width * sizeof *gains);
  }
}

/* Gives how many lanes it took. */
static IN_LINE uint32_t add_block(Stretch *stretch, uint32_t first) {
  uint32_t width = fewer(stretch->lag, stretch->length - first);
  if (width >= WIDEST_BLOCK)
    add_own_rows(stretch, first, width = WIDEST_BLOCK);
  else if (width >= 2)
    add_own_rows(stretch, first, width = 2);
  else
    add_own_rows(stretch, first, width = 1);
  return width;
}

/* False if the lane leads to what is not solved. */
static IN_LINE bool take_gains(Stretch *stretch, uint32_t lane) {
  double total = 0;
  for (uint32_t index = 0; index < stretch->move_count; index++)
    total += stretch->prospects[index].gain = stretch->strands[index].gains[lane];
  return !isnan(total);
}

/* `count` is the stretch's, as a constant for the usual sizes of ring. */
static IN_LINE uint32_t solve_lanes(Stretch *stretch, uint32_t count) {
  const Component ring = {stretch->nodes, stretch->prospects, stretch->edges, 0, count, NULL};
  Valuation *valuation = stretch->valuation;
  uint32_t *inherited = stretch->inherited; /* each lane's becomes its own rounding */
  uint32_t earlier = 0;
  uint32_t lane = 0;
  for (uint32_t added = 0; lane < stretch->length; lane++) {
    if (lane == added)
      added += add_block(stretch, lane);
    if (!take_gains(stretch, lane))
      break;
    earlier = lane >= stretch->lag ? rounding_max(earlier, inherited[lane - stretch->lag]) : 0;
    uint32_t rounding = rounding_max(inherited[lane], earlier);
    if (!stretch->loops)
      solve_alone(stretch->nodes, stretch->prospects, &rounding);
    else if (!solve_ring(&ring, &rounding))
      break;
    inherited[lane] = rounding;
    for (uint32_t i = 0; i < count; i++)
      record_value(valuation, &stretch->nodes[i], stretch->nodes[i].key + lane, rounding);
  }
  valuation->values.count += (uint64_t)lane * count;
  return lane;
}

static void stop_at_taken(Stretch *stretch) {
  for (const Vertex *node = stretch->nodes; node < stretch->nodes + stretch->count; node++) {
    const double *values = stored_at(&stretch->valuation->values, node->key);
    uint32_t free = 0;
    while (free < stretch->length && bits_of(values[free]) == ABSENT)
      free++;
    stretch->length = free;
  }
}

static IN_LINE uint32_t solve(Stretch *stretch) {
  OwnOutcome *own = stretch->own;
  stretch->lag = LONGEST_STRETCH;
  stop_at_taken(stretch);
  bool is_single = stretch->length <= 1;
  stretch->inherited[0] = 0;
  for (uint32_t member = 0; member < stretch->count; member++) {
    const Vertex *node = &stretch->nodes[member];
    for (uint32_t number = 0; number < node->prospect_count; number++) {
      const TableMove *move = begin_strand(stretch, member, number);
      if (is_single)
        add_up_strand(stretch, move, node->key, node->first_prospect + number);
      else if (!plan_strand(stretch, move, node->key, node->first_prospect + number, &own))
        return 0;
    }
  }
  if (stretch->loops && !is_leaky_ring(&(Component){stretch->nodes, stretch->prospects, stretch->edges, 0,
                                                    stretch->count, NULL}))
    return 0;
  if (!is_single)
    add_other_rows(stretch);
  return stretch->count == 2 ? solve_lanes(stretch, 2) : solve_lanes(stretch, stretch->count);
}

#if defined(__x86_64__) && defined(__GNUC__) && !defined(SKM_NO_VECTORS)
__attribute__((target("avx2"))) static uint32_t solve_with_avx2(Stretch *stretch) {
  return solve(stretch);
}

uint32_t skm_stretch_solve(Stretch *stretch) {
  return __builtin_cpu_supports("avx2") ? solve_with_avx2(stretch) : solve(stretch);
}
#else
uint32_t skm_stretch_solve(Stretch *stretch) {
  return solve(stretch);
}
#endif

StateKey skm_stretch_blocker(const Stretch *stretch, uint32_t lane) {
  for (const Vertex *node = stretch->nodes; node < stretch->nodes + stretch->count; node++)
    for (const TableMove *move = node->table->moves; move < node->table->moves + node->prospect_count; move++)
      for (uint32_t i = 0; i < move->open; i++) {
        StateKey key = outcome_key(&move->outcomes[i], node->key + lane);
        if (bits_of(*stored_at(&stretch->valuation->values, key)) == ABSENT && !is_own_row(stretch, key))
          return key;
      }
  return ABSENT;
}
