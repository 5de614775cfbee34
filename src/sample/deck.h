/* The simulator's fast path. A scripted fight with few enough outcome tables has them all worked out first,
 * and each step is then one draw from one table. Threads may share a deck. */
#ifndef SKM_SAMPLE_DECK_H
#define SKM_SAMPLE_DECK_H

#include "solve/keys.h"

typedef struct Situation Situation;

typedef struct Card {
  StateKey keep, add; /* as in an Outcome */
  const Situation *next;
  uint32_t rounds, turns;
} Card;

/* Walker's alias method: every pair is as likely, and `threshold` splits it between its two cards. */
typedef struct Pair {
  uint64_t threshold;
  Card cards[2];
} Pair;

typedef struct Pile {
  const Pair *pairs;
  uint32_t bits; /* there are 2^bits pairs; at least 1 */
} Pile;

/* All the states with one context in which the same fighters have hp. */
struct Situation {
  const uint32_t *places; /* for each axis and hp; one from each axis adds up to a place in `piles` */
  const Pile *piles;      /* NULL once the fight is over */
  const double *cells;    /* of one such state */
  Stop stop;
};

typedef struct Deck {
  Arena arena; /* holds this struct too */
  Axis axes[MOST_HP_BITS];
  uint32_t axis_count;
  const Situation *first;
  StateKey start;
  uint32_t round; /* at the start */
} Deck;

/* For fights from the state of `origin`, by everyone's tactics. Leaves `*deck` NULL if making it would take
 * more than `work`, as the solver counts that. Fails only if memory is refused. */
bool skm_deck_make(const Machine *origin, uint64_t work, Deck **deck, skm_error *error);
void skm_deck_free(Deck *deck);

/* Called with each fight as it ended, or as it stood after the machine's `max_turns`. */
typedef bool (*FinishFn)(void *context);

/* Plays the fights of `seed` from number `first` up to `end`, not in order, leaving each in `machine`. */
bool skm_deck_play(const Deck *deck, uint64_t seed, uint64_t first, uint64_t end, Machine *machine,
                   FinishFn finish, void *context);

#endif
