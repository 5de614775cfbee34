#include "analysis/request.h"

#include "base/number.h"
#include "base/threads.h"
#include <stdio.h>

Request skm_request_read(const skm_balance_options *options) {
  Request request;
  skm_options_read(&request.given, sizeof request.given, options);
  skm_options_read(&request.odds, sizeof request.odds, request.given.odds);
  request.odds.from = NULL;
  if (request.odds.threads < 1 || request.odds.threads > MOST_THREADS)
    request.odds.threads = request.odds.threads < 1 ? 1 : MOST_THREADS;
  return request;
}

void skm_request_notice(const Request *request, const skm_error *notice) {
  if (request->given.notice)
    request->given.notice(request->given.notice_context, notice);
}

void skm_request_warn_unfinished(const Request *request, uint64_t unfinished) {
  if (unfinished == 0)
    return;
  skm_error warning;
  skm_fail(&warning, SKM_OK, NOWHERE, "%s of the sampled fights reached the limit on turns unfinished",
           skm_count_text(unfinished).text);
  skm_hint(&warning, "they count as draws; if they would end, raise the limit on turns");
  skm_request_notice(request, &warning);
}

bool skm_error_prefix(skm_error *error, const char *context) {
  char joined[sizeof error->message];
  (void)snprintf(joined, sizeof joined, "%.200s: %.560s", context, error->message);
  skm_text_printable(joined, error->message, sizeof error->message);
  return false;
}
