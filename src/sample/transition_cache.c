/* Making a transition cache from the solver's tables. Each situation is covered for every hp, whether or not
 * the fight can reach it, which is far less to go through than its states. */
#include "sample/transition_cache.h"

#include "solve/tables.h"
#include <math.h>
#include <string.h>

enum { MOST_BYTES = 32 << 20 };

typedef struct CacheBuilder {
  Resources resources;
  MemoryBudget budget;
  Tables tables;
  Arena *arena;
  KeyTable situations; /* by a key in which every hp is 0 or 1 */
  KeyTable aliases;    /* by table */
  size_t places;       /* in a situation */
  VEC(bool) edges;     /* laid out as `places` is: a run of hp with the same tables starts here */
  VEC(double) shares;
  VEC(uint32_t) order;
} CacheBuilder;

static void *allocate(CacheBuilder *builder, size_t count, size_t size) {
  /* The cache outlives the budget's allocator, so what it takes is counted by hand. */
  if ((builder->budget.used += count * size) > builder->budget.limit ||
      !spend(&builder->resources, count * size / 8)) {
    give_up(&builder->resources);
    return NULL;
  }
  void *block = skm_arena_allocate(builder->arena, count, size);
  if (!block)
    skm_fail_memory(builder->resources.error);
  return block;
}

static const Situation *situation_of(CacheBuilder *builder, StateKey key) {
  const Keys *keys = &builder->tables.keys;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++)
    key -= (StateKey)(key_hp(key, axis) - (key_hp(key, axis) > 0)) << axis->shift;
  Situation **found = skm_key_table_reach(&builder->situations, &key);
  if (!found) {
    skm_fail_memory(builder->resources.error);
    return NULL;
  }
  return *found ? *found : (*found = allocate(builder, 1, sizeof **found));
}

static bool write_transition(CacheBuilder *builder, const Outcome *outcome, StateKey from,
                             Transition *transition) {
  *transition = (Transition){outcome->keep, outcome->add, situation_of(builder, outcome_key(outcome, from)),
                             outcome->rounds, stop_is_turn(outcome->stop)};
  return transition->next != NULL;
}

/* Vose's construction: each bucket with less than an even share is topped up from one with more. */
static void fill_buckets(CacheBuilder *builder, AliasBucket *buckets, uint32_t count) {
  double *shares = builder->shares.items;
  uint32_t *order = builder->order.items;
  uint32_t poor = 0;
  uint32_t rich = count;
  for (uint32_t i = 0; i < count; i++) {
    order[shares[i] < 1 ? poor++ : --rich] = i;
    buckets[i].transitions[1] = buckets[i].transitions[0];
  }
  for (uint32_t next = 0; next < rich && rich < count; next++) {
    AliasBucket *bucket = &buckets[order[next]];
    bucket->threshold = (uint64_t)(fmax(shares[order[next]], 0) * 0x1p64);
    bucket->transitions[1] = buckets[order[rich]].transitions[0];
    shares[order[rich]] = (shares[order[rich]] + shares[order[next]]) - 1;
    rich += shares[order[rich]] < 1;
  }
}

static bool make_alias_table(CacheBuilder *builder, const TransitionTable *table, AliasTable *alias) {
  const TableMove *move = table->moves;
  if (move->endings[ENDING_CUT] > 0)
    return give_up(&builder->resources);
  for (alias->bits = 1; UINT32_C(1) << alias->bits < move->count;)
    alias->bits++;
  uint32_t count = UINT32_C(1) << alias->bits;
  AliasBucket *buckets = allocate(builder, count, sizeof *buckets);
  if (!buckets || !RESERVE(&builder->resources, builder->shares, count) ||
      !RESERVE(&builder->resources, builder->order, count))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    builder->shares.items[i] = i < move->count ? move->outcomes[i].chance * count : 0;
    if (!write_transition(builder, &move->outcomes[i < move->count ? i : 0], table->low,
                          buckets[i].transitions))
      return false;
  }
  fill_buckets(builder, buckets, count);
  alias->buckets = buckets;
  return true;
}

static bool alias_table_of(CacheBuilder *builder, const TransitionTable *table, AliasTable *alias) {
  uint64_t address = (uintptr_t)table;
  AliasTable *kept = skm_key_table_reach(&builder->aliases, &address);
  if (!kept)
    return skm_fail_memory(builder->resources.error);
  if (!kept->buckets && !make_alias_table(builder, table, kept))
    return false;
  *alias = *kept;
  return true;
}

static uint32_t most_hp(const CacheBuilder *builder, StateKey lowest, const Axis *axis) {
  const skm_fight *fight = builder->tables.keys.fight;
  return key_hp(lowest, axis) ? (uint32_t)fight->start[fight->max_hp + axis->fighter] : 0;
}

/* Moves `*key` to the lowest corner of the next cell that the edges make; false after the last. */
static bool next_cell(const CacheBuilder *builder, StateKey lowest, StateKey *key) {
  const Keys *keys = &builder->tables.keys;
  const bool *edges = builder->edges.items;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; edges += axis++->mask + 1) {
    uint32_t hp = key_hp(*key, axis);
    const bool *edge = memchr(edges + hp + 1, true, most_hp(builder, lowest, axis) - hp);
    *key += ((edge ? (StateKey)(edge - edges) : key_hp(lowest, axis)) - hp) << axis->shift;
    if (edge)
      return true;
  }
  return false;
}

/* Adds edges until each cell lies within one table's box. */
static bool find_edges(CacheBuilder *builder, StateKey lowest) {
  enum { WORK_PER_CELL = 20 };
  const Keys *keys = &builder->tables.keys;
  memset(builder->edges.items, 0, builder->places * sizeof(bool));
  for (bool added = true; added;) {
    added = false;
    StateKey key = lowest;
    do {
      const TransitionTable *table = table_of(&builder->tables, key);
      if (!table || !spend(&builder->resources, WORK_PER_CELL + builder->places / 64))
        return false;
      bool *edges = builder->edges.items;
      for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; edges += axis++->mask + 1) {
        uint32_t end = key_hp(table->high, axis) + 1;
        if (end <= most_hp(builder, lowest, axis) && !edges[end])
          added = edges[end] = true;
      }
    } while (next_cell(builder, lowest, &key));
  }
  return true;
}

static bool cover(CacheBuilder *builder, StateKey lowest, Situation *situation) {
  const Keys *keys = &builder->tables.keys;
  uint32_t *places =
      find_edges(builder, lowest) ? allocate(builder, builder->places + 1, sizeof *places) : NULL;
  if (!places)
    return false;
  situation->places = places;
  uint32_t cells = 1;
  const bool *edges = builder->edges.items;
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++) {
    uint32_t place = 0;
    for (uint32_t hp = 0; hp <= axis->mask; hp++)
      *places++ = place += *edges++ ? cells : 0;
    cells += place;
  }
  AliasTable *aliases = allocate(builder, cells, sizeof *aliases);
  situation->aliases = aliases;
  StateKey key = lowest;
  do {
    const TransitionTable *table = aliases ? table_of(&builder->tables, key) : NULL;
    if (!table || !alias_table_of(builder, table, aliases++))
      return false;
  } while (next_cell(builder, lowest, &key));
  return true;
}

static bool describe(CacheBuilder *builder, StateKey lowest, Situation *situation) {
  Machine *machine = &builder->tables.enumerator.machine;
  double *cells = allocate(builder, machine->fight->state_size, sizeof *cells);
  if (!cells)
    return false;
  skm_key_load(&builder->tables.keys, lowest, machine);
  situation->cells = memcpy(cells, machine->cells, machine->fight->state_size * sizeof *cells);
  situation->stop = machine->position.stop;
  situation->halts = stop_outcome(situation->stop) != SKM_OPEN ||
                     (machine->fight->wave_total > 1 && wave_enters_at(situation->stop));
  return stop_outcome(situation->stop) != SKM_OPEN || cover(builder, lowest, situation);
}

static bool fill(CacheBuilder *builder, const Machine *origin, TransitionCache *cache) {
  Keys *keys = &builder->tables.keys;
  /* Each value of an hp without an axis would be a situation of its own. */
  if (keys->axis_count < keys->fight->fighter_count)
    return give_up(&builder->resources);
  memcpy(cache->axes, keys->axes, sizeof cache->axes);
  cache->axis_count = keys->axis_count;
  cache->round = origin->position.round;
  for (uint32_t axis = 0; axis < keys->axis_count; axis++)
    builder->places += keys->axes[axis].mask + 1;
  if (!RESERVE(&builder->resources, builder->edges, builder->places + 1) ||
      !skm_key_make(keys, origin, &cache->start) || !(cache->first = situation_of(builder, cache->start)))
    return false;
  for (size_t i = 0; i < builder->situations.count; i++)
    if (!describe(builder, *(const StateKey *)key_table_key(&builder->situations, i),
                  *(Situation **)key_table_value(&builder->situations, i)))
      return false;
  return true;
}

static bool run_out(void *context) {
  return give_up(context);
}

bool skm_transition_cache_make(const Machine *origin, uint64_t work, TransitionCache **cache,
                               skm_error *error) {
  const skm_fight *fight = origin->fight;
  skm_error failure;
  Arena arena = {.allocator = fight->arena.allocator};
  CacheBuilder *builder =
      skm_allocate(&arena.allocator, 1, sizeof *builder + fight->fighter_count * sizeof(bool));
  *cache = builder ? ARENA_NEW(&arena, TransitionCache, 1) : NULL;
  if (!*cache) {
    skm_release(&arena.allocator, builder);
    return skm_fail_memory(error);
  }
  (*cache)->arena = arena;
  builder->arena = &(*cache)->arena;
  builder->budget = (MemoryBudget){.parent = arena.allocator, .limit = MOST_BYTES};
  Resources *resources = &builder->resources;
  *resources = (Resources){.allocator = skm_budget_allocator(&builder->budget),
                           .error = &failure,
                           .next_review = work,
                           .review = run_out,
                           .context = resources};
  builder->situations = (KeyTable){
      .allocator = &resources->allocator, .key_size = sizeof(StateKey), .value_size = sizeof(uint64_t)};
  builder->aliases = (KeyTable){
      .allocator = &resources->allocator, .key_size = sizeof(uint64_t), .value_size = 2 * sizeof(uint64_t)};
  const bool *nobody_perfect = (const bool *)(builder + 1);
  bool made = skm_tables_init(&builder->tables, fight, nobody_perfect, false, UINT64_MAX, resources) &&
              fill(builder, origin, *cache);
  /* A script error may lie in a state that no fight reaches. If not, the plain simulator will meet it. */
  bool ok = made || failure.status != SKM_NO_MEMORY || builder->budget.exceeded || skm_fail_memory(error);
  skm_tables_free(&builder->tables);
  skm_key_table_free(&builder->situations);
  skm_key_table_free(&builder->aliases);
  RELEASE(resources, builder->edges);
  RELEASE(resources, builder->shares);
  RELEASE(resources, builder->order);
  skm_release(&arena.allocator, builder);
  if (!made) {
    skm_transition_cache_free(*cache);
    *cache = NULL;
  }
  return ok;
}

void skm_transition_cache_free(TransitionCache *cache) {
  if (cache)
    skm_arena_free(&cache->arena);
}
