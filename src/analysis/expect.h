/* Tests the ranges of a file's `expect` cases. */
#ifndef SKM_ANALYSIS_EXPECT_H
#define SKM_ANALYSIS_EXPECT_H

#include "analysis/version.h"

/* Fills a finding for each of the case's ranges, but for its `settings`. */
bool skm_expect_test(const skm_definition *definition, const ResultLabels *labels,
                     const ExpectCase *expect_case, const Request *request, skm_finding *findings,
                     skm_error *error);

#endif
