/* A caller's options, read and filled with their defaults. */
#ifndef SKM_ANALYSIS_REQUEST_H
#define SKM_ANALYSIS_REQUEST_H

#include "analysis/labels.h"
#include <skirmish/balance.h>

typedef struct Request {
  skm_balance_options given;
  skm_odds_options odds;
} Request;

Request skm_request_read(const skm_balance_options *options);

void skm_request_notice(const Request *request, const skm_error *notice);

/* Warns of sampled fights that reached the limit on turns, if there were any. */
void skm_request_warn_unfinished(const Request *request, uint64_t unfinished);

/* Whether this error is the fault of one version of a fight, so that work on the others can go on. */
static inline bool is_local_failure(const skm_error *error) {
  return error->status == SKM_BAD_INPUT || error->status == SKM_OVER_LIMIT;
}

/* Puts `context` and a colon before the error's message. Returns false. */
bool skm_error_prefix(skm_error *error, const char *context);

#endif
