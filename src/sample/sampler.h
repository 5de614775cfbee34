/* Sampled odds. Fight number n of a seed always goes the same way, whichever thread or machine plays it. */
#ifndef SKM_SAMPLE_SAMPLER_H
#define SKM_SAMPLE_SAMPLER_H

#include "sample/playout.h"
#include "sample/tally.h"

typedef struct Sampler Sampler;

/* Solves or trains first if there are perfect players. SKM_AUTOMATIC and SKM_SOLVE count as SKM_SIMULATE.
 * The options' `from` must outlive the sampler. */
Sampler *skm_sampler_create(const skm_fight *fight, const skm_odds_options *options, skm_error *error);

/* The same with a source that is prepared, and that the caller frees after the sampler. */
Sampler *skm_sampler_borrow(const PolicySource *source, skm_error *error);

/* The same with a source that the sampler prepares and frees, even if it fails. */
Sampler *skm_sampler_adopt(PolicySource *source, skm_error *error);

void skm_sampler_free(Sampler *sampler);

/* Goes as far as skm_odds_compute does before it samples: sets either the solved `*odds` or a `*sampler`, and
 * the other to NULL. */
bool skm_odds_or_sampler(const skm_fight *fight, const skm_odds_options *options, skm_odds **odds,
                         Sampler **sampler, skm_error *error);

/* The odds as a source plays: solved if it has a solution and the approach allows, else sampled. */
skm_odds *skm_policy_source_odds(PolicySource *source, skm_error *error);

SampleShape skm_sampler_shape(const Sampler *sampler);

/* It holds the note, and makes playouts for single fights on any number of threads. */
const PolicySource *skm_sampler_source(const Sampler *sampler);

/* Whether its fights are drawn from a transition cache. */
bool skm_sampler_has_cache(const Sampler *sampler);

/* `options->fights`, or the default for this fight. */
uint64_t skm_sampler_planned_fights(const Sampler *sampler);

/* Adds fights `first` to `first + count - 1` to the tally, on the options' threads. A script error is that of
 * the lowest-numbered fight that has one. */
bool skm_sampler_run(Sampler *sampler, uint64_t first, uint64_t count, int64_t *tally, skm_error *error);

/* The odds of a tally, with the source's note. */
skm_odds *skm_sampler_odds(const Sampler *sampler, const int64_t *tally, skm_error *error);

/* Goes on with the sampling that the options ask for, by about so many plain turns; 0 is to the end. */
bool skm_sampler_work(Sampler *sampler, uint64_t turns, bool *done, skm_error *error);
skm_odds *skm_sampler_odds_so_far(const Sampler *sampler, skm_error *error);
Progress skm_sampler_progress(const Sampler *sampler);

/* Samples for as long as the options say. */
skm_odds *skm_sampler_finish(Sampler *sampler, skm_error *error);

#endif
