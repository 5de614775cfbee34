/* One version of a fight, or two on the same dice, sampled with the variance of each figure. Sharing
 * the dice is the method of common random numbers. */
#ifndef SKM_ANALYSIS_VERSION_H
#define SKM_ANALYSIS_VERSION_H

#include "analysis/figures.h"
#include "analysis/request.h"
#include "sample/sampler.h"

/* A compiled fight with either its solved odds or a sampler. All zeroes may be freed. */
typedef struct Version {
  skm_fight *fight;
  skm_odds *odds;
  Sampler *sampler;
  PolicySource *source; /* if its policy is borrowed from another version */
} Version;

/* Chooses the method as skm_odds_compute does. The version must be freed even after a failure. */
bool skm_version_open(Version *version, const skm_definition *definition, const skm_odds_options *options,
                      skm_error *error);

/* The same for a small change to `base`, which must outlive it. Where the search player stands in, it keeps
 * what it learned on `base`: training anew would move the odds by more than the change does. */
bool skm_version_open_near(Version *version, const skm_definition *definition, const Version *base,
                           const skm_odds_options *options, skm_error *error);
void skm_version_free(Version *version);

/* Frees what only further sampling needs, which can be large. */
void skm_version_drop_sampler(Version *version);

/* What its sampled fights go by; NULL if it is solved. */
const PolicySource *skm_version_source(const Version *version);

/* How its figures are found, with `fights` behind them if they are sampled. */
skm_certainty skm_version_certainty(const Version *version, uint64_t fights);

typedef struct Moments {
  double count, sum, squares;
} Moments;

/* One figure, by its number in each version. The moments are over the fights that have it. */
typedef struct Series {
  int figure[2];
  Moments each[2], difference;
} Series;

/* Start one with the first three members; `versions[1]` may be NULL. */
typedef struct PairedSample {
  const Version *versions[2];
  Series *series;
  size_t series_count;
  uint64_t fights, unfinished[2];
  /* Both optional, with a byte for each fight. The first version's outcomes are noted in the one, or read
   * from the other instead of being played again; the series must then be of outcomes. */
  unsigned char *noted_outcomes;
  const unsigned char *known_outcomes;
} PairedSample;

/* Plays on until there are `total` fights. Both versions need samplers. */
bool skm_paired_sample_extend(PairedSample *sample, uint64_t total, const skm_odds_options *options,
                              skm_error *error);

skm_certainty skm_sample_certainty(const PairedSample *sample, int version);

/* NaN without enough fights. */
double skm_moments_mean(Moments moments);
double skm_moments_standard_error(Moments moments);

/* Half the width of the 95% interval for the difference between the versions. */
double skm_series_margin(const Series *series);

#endif
