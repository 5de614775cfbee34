/* The results of a job, written alike whether its points were just worked out or come from shards. */
#ifndef SKM_REPORT_RESULTS_H
#define SKM_REPORT_RESULTS_H

#include "analysis/points.h"
#include "report/document.h"

bool skm_put_sweep(Document *document, const Job *job, const Request *request, PointSource source,
                   skm_error *error);
bool skm_put_matchups(Document *document, const Job *job, const Request *request, PointSource source,
                      skm_error *error);

#endif
