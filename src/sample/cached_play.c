/* A step is a chain of loads that each wait for the last, so several fights take their steps in turn. */
#include "sample/transition_cache.h"

#include "base/random.h"

enum { LANES = 6 };

typedef struct Lane {
  const Situation *situation;
  StateKey key;
  uint64_t stream;
  uint32_t round, turns;
} Lane;

static Lane start_lane(const TransitionCache *cache, uint64_t seed, uint64_t number) {
  return (Lane){cache->first, cache->start, random_stream(seed, number), cache->round, 0};
}

static inline void step(const TransitionCache *cache, uint32_t axis_count, Lane *lane) {
  const uint32_t *places = lane->situation->places;
  uint32_t place = 0;
  for (uint32_t axis = 0; axis < axis_count; axis++) {
    place += places[key_hp(lane->key, &cache->axes[axis])];
    places += cache->axes[axis].mask + 1;
  }
  const AliasTable *alias = &lane->situation->aliases[place];
  uint64_t bits = random_bits(&lane->stream);
  const AliasBucket *bucket = &alias->buckets[bits >> (64 - alias->bits)];
  const Transition *transition = &bucket->transitions[bits << alias->bits >= bucket->threshold];
  lane->key = (lane->key & transition->keep) + transition->add;
  lane->situation = transition->next;
  lane->round += transition->rounds;
  lane->turns += transition->turns;
}

/* Steps the lanes in turn until one halts, and gives that one. */
static inline Lane *run_lanes(const TransitionCache *cache, uint32_t axis_count, Lane *lanes, uint32_t count,
                              uint32_t max_turns) {
  for (;;)
    for (Lane *lane = lanes; lane < lanes + count; lane++) {
      if (lane->situation->halts || lane->turns > max_turns)
        return lane;
      step(cache, axis_count, lane);
    }
}

static void lay_out(const TransitionCache *cache, const Lane *lane, Machine *machine) {
  skm_machine_load(machine, lane->situation->cells,
                   &(Position){.stop = lane->situation->stop, .round = lane->round, .turns = lane->turns});
  for (const Axis *axis = cache->axes; axis < cache->axes + cache->axis_count; axis++)
    machine->cells[machine->fight->hp + axis->fighter] = key_hp(lane->key, axis);
}

bool skm_transition_cache_play(const TransitionCache *cache, uint64_t seed, uint64_t first, uint64_t end,
                               Machine *machine, FinishFn finish, void *context) {
  Lane lanes[LANES];
  uint32_t count = 0;
  while (count < LANES && first < end)
    lanes[count++] = start_lane(cache, seed, first++);
  while (count > 0) {
    /* A duel gets a loop of its own, with the axes unrolled. */
    Lane *lane = cache->axis_count == 2
                     ? run_lanes(cache, 2, lanes, count, machine->max_turns)
                     : run_lanes(cache, cache->axis_count, lanes, count, machine->max_turns);
    lay_out(cache, lane, machine);
    if (!finish(context))
      return false;
    if (wave_enters_at(lane->situation->stop))
      step(cache, cache->axis_count, lane);
    else
      *lane = first < end ? start_lane(cache, seed, first++) : lanes[--count];
  }
  return true;
}
