/* Sweeps and matchups, written alike whether their points are kept, just worked out or come from shards. */
#ifndef SKM_REPORT_GRID_H
#define SKM_REPORT_GRID_H

#include "analysis/summary.h"
#include "report/document.h"

/* Either of the two below, as the summary's plan has it. */
bool skm_put_grid(Document *document, PointSource source, const GridSummary *summary, skm_error *error);

/* The summary is read only once the source has sent every point. For CSV it needs only its counts. */
bool skm_put_sweep(Document *document, PointSource source, const GridSummary *summary, skm_error *error);
bool skm_put_matchups(Document *document, PointSource source, const GridSummary *summary, skm_error *error);

/* The JSON object of one point. */
void skm_put_sweep_point(Document *document, const WorkPlan *plan, const skm_point *point);
void skm_put_matchup(Document *document, const WorkPlan *plan, const skm_point *point);

#endif
