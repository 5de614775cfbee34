/* Whole fights played on one thread, with a source making the perfect players' moves. */
#ifndef SKM_SAMPLE_PLAYOUT_H
#define SKM_SAMPLE_PLAYOUT_H

#include "sample/policy_source.h"

/* Threads that share a prepared source each have their own. Failures go to `machine.error`, which its user
 * may point elsewhere at any time. */
typedef struct Playout {
  const PolicySource *source;
  Machine machine;
  Machine scratch; /* started only where fighters commit at the round's start */
  double *chances; /* of each listed move */
  uint64_t
      policy_stream; /* the stream behind moves that are left to chance; it tells nothing about the dice */
  double *measures;  /* see skm_playout_measure */
  Activations activations; /* the search player's */
  uint64_t work;           /* of its network, and of the fights before this one */
} Playout;

Playout *skm_playout_create(const PolicySource *source, Purpose purpose, skm_error *error);
void skm_playout_free(Playout *playout);

/* Goes to `origin`, or to the start if that is NULL, with the dice of `key`. */
void skm_playout_deal(Playout *playout, const Machine *origin, uint64_t key);

/* Goes to the source's origin, with the dice of fight `number`. */
void skm_playout_begin(Playout *playout, uint64_t number);

/* Lists the moves of the perfect fighter that is choosing, and picks one by its number. */
bool skm_playout_choose(Playout *playout, uint32_t *choice);

/* Goes on from the machine's stop to its next halt. */
Halt skm_playout_step(Playout *playout);

/* Plays on to the end. A fight that reaches the limit on turns stays SKM_OPEN. */
bool skm_playout_finish(Playout *playout, skm_outcome *outcome);

/* Makes `move` in the state of `at` and plays to the end, with the dice of `key` and not those of `at`.
 * Enemies that have committed do so anew, so that the outcome tells nothing of their plans. */
bool skm_playout_try(Playout *playout, const Machine *at, Move move, uint64_t key);

/* The goal of the fight that has just ended, or 0 if it was given up on. */
bool skm_playout_goal(Playout *playout, double *goal);

/* Fills `measures` for the fight as it stands. */
bool skm_playout_measure(Playout *playout);

/* What the fights so far have cost, in plain turns. */
uint64_t skm_playout_work(const Playout *playout);

#endif
