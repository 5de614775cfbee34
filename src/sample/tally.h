/* Sampled fights counted in whole numbers, so that any split of the fights between threads or machines adds
 * up to the same figures. */
#ifndef SKM_SAMPLE_TALLY_H
#define SKM_SAMPLE_TALLY_H

#include "machine/machine.h"
#include <skirmish/odds.h>

/* Sampling stops only at a multiple of this many fights, unless it is told how many to play. */
enum { SAMPLE_BATCH = 250 };

/* A tally is skm_tally_size() numbers: these, then how often each fighter survived, then MEASURE_TALLIES for
 * each measure, then the goal's if there is one, then those of each wave if there are several. Two tallies of
 * one job join by adding them. */
enum { TALLY_FIGHTS, TALLY_WINS, TALLY_LOSSES, TALLY_UNFINISHED, TALLY_ROUNDS, TALLY_TURNS, TALLY_FIGHTERS };

/* A measure is summed in fixed point, digit by digit: first over wins, then over the other fights that end.
 */
enum { MEASURE_DIGITS = 6, MEASURE_TALLIES = 2 * MEASURE_DIGITS };

size_t skm_tally_size(const skm_fight *fight);

/* Counts the fight that a machine has just ended or given up on, but for its measures. */
void skm_tally_fight(int64_t *tally, const Machine *machine);

/* Counts the measures of a fight that ended. Fails, with the machine's error, on one that is too large. */
bool skm_tally_measures(int64_t *tally, const Machine *machine, const double *measures);

/* Counts the goal of such a fight, likewise. */
bool skm_tally_ended_goal(int64_t *tally, const Machine *machine, double goal);

/* Counts the measures as a wave enters, likewise. */
bool skm_tally_wave(int64_t *tally, const Machine *machine, const double *measures);

/* The ends of the 95% Wilson interval. */
void skm_wilson_interval(uint64_t wins, uint64_t fights, double *low, double *high);

/* How many fights to have played before looking again whether `error` is within `precision`; the number in
 * the tally once it is. */
uint64_t skm_tally_goal(const int64_t *tally, double precision);

/* All that odds need beside a tally; plain numbers, so that a shard can hold them. */
typedef struct SampleShape {
  int fighter_count, measure_count;
  int effort; /* 0 unless the search player plays */
  bool only_win, heroes_choose, monsters_choose;
  bool has_goal;
  int wave_count; /* 0 unless there are several */
} SampleShape;

/* With only what the fight itself settles. */
SampleShape skm_fight_shape(const skm_fight *fight);

size_t skm_shape_tally_size(const SampleShape *shape);

/* NULL if memory is refused. Free them with skm_odds_free. */
skm_odds *skm_odds_from_tally(const skm_allocator *allocator, const SampleShape *shape, const int64_t *tally);

#endif
