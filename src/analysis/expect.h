/* Tests the ranges of a file's `expect` cases. */
#ifndef SKM_ANALYSIS_EXPECT_H
#define SKM_ANALYSIS_EXPECT_H

#include "analysis/trial.h"

typedef struct Finding {
  const ExpectCase *expect_case;
  const Expectation *range;
  int figure;
  double value; /* NaN if the fight has none */
  Certainty certainty;
  bool holds; /* also if the value lies outside by no more than noise */
} Finding;

/* Fills a finding for each of the case's ranges. */
bool skm_expect_test(const skm_definition *definition, const ExpectCase *expect_case, const Request *request,
                     Finding *findings, skm_error *error);

#endif
