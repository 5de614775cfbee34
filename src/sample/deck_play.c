/* A step is a chain of loads that each wait for the last, so several fights take their steps in turn. */
#include "sample/deck.h"

#include "base/random.h"

enum { LANES = 6 };

typedef struct Lane {
  const Situation *situation;
  StateKey key;
  uint64_t stream;
  uint32_t round, turns;
} Lane;

static Lane deal(const Deck *deck, uint64_t seed, uint64_t number) {
  return (Lane){deck->first, deck->start, random_stream(seed, number), deck->round, 0};
}

static inline void step(const Deck *deck, uint32_t axis_count, Lane *lane) {
  const uint32_t *places = lane->situation->places;
  uint32_t place = 0;
  for (uint32_t axis = 0; axis < axis_count; axis++) {
    place += places[key_hp(lane->key, &deck->axes[axis])];
    places += deck->axes[axis].mask + 1;
  }
  const Pile *pile = &lane->situation->piles[place];
  uint64_t bits = random_bits(&lane->stream);
  const Pair *pair = &pile->pairs[bits >> (64 - pile->bits)];
  const Card *card = &pair->cards[bits << pile->bits >= pair->threshold];
  lane->key = (lane->key & card->keep) + card->add;
  lane->situation = card->next;
  lane->round += card->rounds;
  lane->turns += card->turns;
}

/* Steps the lanes in turn until one's fight is over, and gives that one. */
static inline Lane *run_lanes(const Deck *deck, uint32_t axis_count, Lane *lanes, uint32_t count,
                              uint32_t max_turns) {
  for (;;)
    for (Lane *lane = lanes; lane < lanes + count; lane++) {
      if (!lane->situation->piles || lane->turns > max_turns)
        return lane;
      step(deck, axis_count, lane);
    }
}

static void lay_out(const Deck *deck, const Lane *lane, Machine *machine) {
  skm_machine_load(machine, lane->situation->cells,
                   &(Position){.stop = lane->situation->stop, .round = lane->round, .turns = lane->turns});
  for (const Axis *axis = deck->axes; axis < deck->axes + deck->axis_count; axis++)
    machine->cells[machine->fight->hp + axis->fighter] = key_hp(lane->key, axis);
}

bool skm_deck_play(const Deck *deck, uint64_t seed, uint64_t first, uint64_t end, Machine *machine,
                   FinishFn finish, void *context) {
  Lane lanes[LANES];
  uint32_t count = 0;
  while (count < LANES && first < end)
    lanes[count++] = deal(deck, seed, first++);
  while (count > 0) {
    /* A duel gets a loop of its own, with the axes unrolled. */
    Lane *lane = deck->axis_count == 2 ? run_lanes(deck, 2, lanes, count, machine->max_turns)
                                       : run_lanes(deck, deck->axis_count, lanes, count, machine->max_turns);
    lay_out(deck, lane, machine);
    if (!finish(context))
      return false;
    *lane = first < end ? deal(deck, seed, first++) : lanes[--count];
  }
  return true;
}
