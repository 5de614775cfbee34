/* Sampled odds. Fight number n of a seed always goes the same way, and tallies are whole numbers, so any
 * split of the fights between threads or machines adds up to the same figures. */
#ifndef SKM_ODDS_SAMPLER_H
#define SKM_ODDS_SAMPLER_H

#include "fight/machine.h"
#include <skirmish/odds.h>

/* Ranges of fights start at a multiple of this. */
enum { SAMPLE_BATCH = 250 };

/* A tally is skm_tally_size() numbers: these, then how often each fighter survived, then MEASURE_TALLIES for
 * each measure. Two tallies of one job join by adding them. */
enum { TALLY_FIGHTS, TALLY_WINS, TALLY_LOSSES, TALLY_UNFINISHED, TALLY_ROUNDS, TALLY_TURNS, TALLY_FIGHTERS };
enum { MEASURE_WHOLE, MEASURE_FRACTION, MEASURE_WHOLE_IF_WIN, MEASURE_FRACTION_IF_WIN, MEASURE_TALLIES };

size_t skm_tally_size(const skm_fight *fight);

/* All that odds need beside a tally; plain numbers, so that a shard can hold them. */
typedef struct SampleShape {
  int fighter_count, measure_count;
  int effort; /* 0 unless the search player plays */
  bool only_win, heroes_choose, monsters_choose;
} SampleShape;

/* NULL if memory is refused. Free them with skm_odds_free. */
skm_odds *skm_odds_from_tally(const skm_allocator *allocator, const SampleShape *shape, const int64_t *tally);

typedef struct Sampler Sampler;

/* Solves or trains first if there are perfect players. SKM_AUTOMATIC and SKM_SOLVE count as SKM_SIMULATE. */
Sampler *skm_sampler_create(const skm_fight *fight, const skm_odds_options *options, skm_error *error);
void skm_sampler_free(Sampler *sampler);

SampleShape skm_sampler_shape(const Sampler *sampler);

/* `options->fights`, or the default for this fight. */
uint64_t skm_sampler_planned_fights(const Sampler *sampler);

/* Adds fights `first` to `first + count - 1` to the tally, on the options' threads. */
bool skm_sampler_run(Sampler *sampler, uint64_t first, uint64_t count, int64_t *tally, skm_error *error);

typedef struct FightResult {
  skm_outcome outcome; /* SKM_OPEN if unfinished */
  int rounds;
  const double *measures; /* NaN if unfinished; until the sampler's next call */
} FightResult;

/* Plays one fight roll by roll, as with `shared_dice`, on the calling thread. */
bool skm_sampler_play(Sampler *sampler, uint64_t number, FightResult *result, skm_error *error);

#endif
