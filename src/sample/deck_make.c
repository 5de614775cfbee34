/* Making a deck from the solver's tables. Each situation is covered for every hp, whether or not the fight
 * can reach it, which is far less to go through than its states. */
#include "sample/deck.h"

#include "solve/tables.h"
#include <math.h>
#include <string.h>

enum { MOST_BYTES = 32 << 20 };

typedef struct Maker {
  Resources resources;
  MemoryBudget budget;
  Tables tables;
  Arena *arena;
  KeyTable situations; /* by a key in which every hp is 0 or 1 */
  KeyTable piles;      /* by table */
  size_t places;       /* in a situation */
  VEC(bool) edges;     /* laid out as `places` is: a run of hp with the same tables starts here */
  VEC(double) shares;
  VEC(uint32_t) order;
} Maker;

static void *allocate(Maker *maker, size_t count, size_t size) {
  /* The deck outlives the budget's allocator, so what it takes is counted by hand. */
  if ((maker->budget.used += count * size) > maker->budget.limit ||
      !spend(&maker->resources, count * size / 8)) {
    give_up(&maker->resources);
    return NULL;
  }
  void *block = skm_arena_allocate(maker->arena, count, size);
  if (!block)
    skm_fail_memory(maker->resources.error);
  return block;
}

static const Situation *situation_of(Maker *maker, StateKey key) {
  const Keys *keys = &maker->tables.keys;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++)
    key -= (StateKey)(key_hp(key, axis) - (key_hp(key, axis) > 0)) << axis->shift;
  Situation **found = skm_key_table_reach(&maker->situations, &key);
  if (!found) {
    skm_fail_memory(maker->resources.error);
    return NULL;
  }
  return *found ? *found : (*found = allocate(maker, 1, sizeof **found));
}

static bool write_card(Maker *maker, const Outcome *outcome, StateKey from, Card *card) {
  *card = (Card){outcome->keep, outcome->add, situation_of(maker, outcome_key(outcome, from)),
                 outcome->rounds, stop_is_turn(outcome->stop)};
  return card->next != NULL;
}

/* Vose's pairing: each card with less than an even share is topped up from one with more. */
static void pair_up(Maker *maker, Pair *pairs, uint32_t count) {
  double *shares = maker->shares.items;
  uint32_t *order = maker->order.items;
  uint32_t poor = 0;
  uint32_t rich = count;
  for (uint32_t i = 0; i < count; i++) {
    order[shares[i] < 1 ? poor++ : --rich] = i;
    pairs[i].cards[1] = pairs[i].cards[0];
  }
  for (uint32_t next = 0; next < rich && rich < count; next++) {
    Pair *pair = &pairs[order[next]];
    pair->threshold = (uint64_t)(fmax(shares[order[next]], 0) * 0x1p64);
    pair->cards[1] = pairs[order[rich]].cards[0];
    shares[order[rich]] = (shares[order[rich]] + shares[order[next]]) - 1;
    rich += shares[order[rich]] < 1;
  }
}

static bool make_pile(Maker *maker, const Table *table, Pile *pile) {
  const TableMove *move = table->moves;
  if (move->endings[ENDING_CUT] > 0)
    return give_up(&maker->resources);
  for (pile->bits = 1; UINT32_C(1) << pile->bits < move->count;)
    pile->bits++;
  uint32_t count = UINT32_C(1) << pile->bits;
  Pair *pairs = allocate(maker, count, sizeof *pairs);
  if (!pairs || !RESERVE(&maker->resources, maker->shares, count) ||
      !RESERVE(&maker->resources, maker->order, count))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    maker->shares.items[i] = i < move->count ? move->outcomes[i].chance * count : 0;
    if (!write_card(maker, &move->outcomes[i < move->count ? i : 0], table->low, pairs[i].cards))
      return false;
  }
  pair_up(maker, pairs, count);
  pile->pairs = pairs;
  return true;
}

static bool pile_of(Maker *maker, const Table *table, Pile *pile) {
  uint64_t address = (uintptr_t)table;
  Pile *kept = skm_key_table_reach(&maker->piles, &address);
  if (!kept)
    return skm_fail_memory(maker->resources.error);
  if (!kept->pairs && !make_pile(maker, table, kept))
    return false;
  *pile = *kept;
  return true;
}

static uint32_t most_hp(const Maker *maker, StateKey lowest, const Axis *axis) {
  const skm_fight *fight = maker->tables.keys.fight;
  return key_hp(lowest, axis) ? (uint32_t)fight->start[fight->max_hp + axis->fighter] : 0;
}

/* Moves `*key` to the lowest corner of the next cell that the edges make; false after the last. */
static bool next_cell(const Maker *maker, StateKey lowest, StateKey *key) {
  const Keys *keys = &maker->tables.keys;
  const bool *edges = maker->edges.items;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; edges += axis++->mask + 1) {
    uint32_t hp = key_hp(*key, axis);
    const bool *edge = memchr(edges + hp + 1, true, most_hp(maker, lowest, axis) - hp);
    *key += ((edge ? (StateKey)(edge - edges) : key_hp(lowest, axis)) - hp) << axis->shift;
    if (edge)
      return true;
  }
  return false;
}

/* Adds edges until each cell lies within one table's box. */
static bool find_edges(Maker *maker, StateKey lowest) {
  enum { WORK_PER_CELL = 20 };
  const Keys *keys = &maker->tables.keys;
  memset(maker->edges.items, 0, maker->places * sizeof(bool));
  for (bool added = true; added;) {
    added = false;
    StateKey key = lowest;
    do {
      const Table *table = table_of(&maker->tables, key);
      if (!table || !spend(&maker->resources, WORK_PER_CELL + maker->places / 64))
        return false;
      bool *edges = maker->edges.items;
      for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; edges += axis++->mask + 1) {
        uint32_t end = key_hp(table->high, axis) + 1;
        if (end <= most_hp(maker, lowest, axis) && !edges[end])
          added = edges[end] = true;
      }
    } while (next_cell(maker, lowest, &key));
  }
  return true;
}

static bool cover(Maker *maker, StateKey lowest, Situation *situation) {
  const Keys *keys = &maker->tables.keys;
  uint32_t *places = find_edges(maker, lowest) ? allocate(maker, maker->places + 1, sizeof *places) : NULL;
  if (!places)
    return false;
  situation->places = places;
  uint32_t cells = 1;
  const bool *edges = maker->edges.items;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++) {
    uint32_t place = 0;
    for (uint32_t hp = 0; hp <= axis->mask; hp++)
      *places++ = place += *edges++ ? cells : 0;
    cells += place;
  }
  Pile *piles = allocate(maker, cells, sizeof *piles);
  situation->piles = piles;
  StateKey key = lowest;
  do {
    const Table *table = piles ? table_of(&maker->tables, key) : NULL;
    if (!table || !pile_of(maker, table, piles++))
      return false;
  } while (next_cell(maker, lowest, &key));
  return true;
}

static bool describe(Maker *maker, StateKey lowest, Situation *situation) {
  Machine *machine = &maker->tables.enumerator.machine;
  double *cells = allocate(maker, machine->fight->state_size, sizeof *cells);
  if (!cells)
    return false;
  skm_key_load(&maker->tables.keys, lowest, machine);
  situation->cells = memcpy(cells, machine->cells, machine->fight->state_size * sizeof *cells);
  situation->stop = machine->position.stop;
  return stop_outcome(situation->stop) != SKM_OPEN || cover(maker, lowest, situation);
}

static bool fill(Maker *maker, const Machine *origin, Deck *deck) {
  Keys *keys = &maker->tables.keys;
  /* Each value of an hp without an axis would be a situation of its own. */
  if (keys->axis_count < keys->fight->fighter_count)
    return give_up(&maker->resources);
  memcpy(deck->axes, keys->axes, sizeof deck->axes);
  deck->axis_count = keys->axis_count;
  deck->round = origin->position.round;
  for (uint32_t axis = 0; axis < keys->axis_count; axis++)
    maker->places += keys->axes[axis].mask + 1;
  if (!RESERVE(&maker->resources, maker->edges, maker->places + 1) ||
      !skm_key_make(keys, origin, &deck->start) || !(deck->first = situation_of(maker, deck->start)))
    return false;
  for (size_t i = 0; i < maker->situations.count; i++)
    if (!describe(maker, *(const StateKey *)key_table_key(&maker->situations, i),
                  *(Situation **)key_table_value(&maker->situations, i)))
      return false;
  return true;
}

static bool run_out(void *context) {
  return give_up(context);
}

bool skm_deck_make(const Machine *origin, uint64_t work, Deck **deck, skm_error *error) {
  const skm_fight *fight = origin->fight;
  skm_error failure;
  Arena arena = {.allocator = fight->arena.allocator};
  Maker *maker = skm_allocate(&arena.allocator, 1, sizeof *maker + fight->fighter_count * sizeof(bool));
  *deck = maker ? ARENA_NEW(&arena, Deck, 1) : NULL;
  if (!*deck) {
    skm_release(&arena.allocator, maker);
    return skm_fail_memory(error);
  }
  (*deck)->arena = arena;
  maker->arena = &(*deck)->arena;
  maker->budget = (MemoryBudget){.parent = arena.allocator, .limit = MOST_BYTES};
  Resources *resources = &maker->resources;
  *resources = (Resources){.allocator = skm_budget_allocator(&maker->budget),
                           .error = &failure,
                           .next_review = work,
                           .review = run_out,
                           .context = resources};
  maker->situations = (KeyTable){
      .allocator = &resources->allocator, .key_size = sizeof(StateKey), .value_size = sizeof(uint64_t)};
  maker->piles = (KeyTable){
      .allocator = &resources->allocator, .key_size = sizeof(uint64_t), .value_size = 2 * sizeof(uint64_t)};
  const bool *nobody_free = (const bool *)(maker + 1);
  bool made = skm_tables_init(&maker->tables, fight, nobody_free, false, UINT64_MAX, resources) &&
              fill(maker, origin, *deck);
  /* A script error may lie in a state that no fight reaches. If not, the plain simulator will meet it. */
  bool ok = made || failure.status != SKM_NO_MEMORY || maker->budget.exceeded || skm_fail_memory(error);
  skm_tables_free(&maker->tables);
  skm_key_table_free(&maker->situations);
  skm_key_table_free(&maker->piles);
  RELEASE(resources, maker->edges);
  RELEASE(resources, maker->shares);
  RELEASE(resources, maker->order);
  skm_release(&arena.allocator, maker);
  if (!made) {
    skm_deck_free(*deck);
    *deck = NULL;
  }
  return ok;
}

void skm_deck_free(Deck *deck) {
  if (deck)
    skm_arena_free(&deck->arena);
}
