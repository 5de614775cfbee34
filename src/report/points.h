/* What sweeps, matchups and tunings say alike about their points. */
#ifndef SKM_REPORT_POINTS_H
#define SKM_REPORT_POINTS_H

#include "analysis/summary.h"
#include "report/table.h"

/* Sentences that explain the marks of skm_point_text. `noun` is what a point is called. */
const char *skm_methods_phrase(Document *document, const skm_subject *subject, const MethodCounts *counts,
                               const char *noun);

/* "~" before a figure that is not exact, else "". */
const char *skm_certainty_mark(skm_certainty certainty);

/* The same for a crowded table, where the mark is left out if every cell would have it. */
const char *skm_crowded_mark(const MethodCounts *counts, bool exact);

/* One figure, with that mark. */
const char *skm_point_text(Document *document, const skm_point *point, int figure, int decimals);

/* The members of a point's JSON object, as `odds` names them. */
void skm_put_point_members(Document *document, const ResultLabels *labels, const skm_point *point);

/* The cells of POINT_COLUMNS, each after a comma. */
#define POINT_COLUMNS "win,loss,draw,rounds,method,error"
void skm_put_point_cells(Document *document, const skm_point *point);

/* Lines of a sweep's CSV, without their ends. */
void skm_put_sweep_heading(Document *document, const WorkPlan *plan);
void skm_put_sweep_row(Document *document, const WorkPlan *plan, const skm_point *point);

/* A value of an axis: a number, or else the text of its formula. */
void skm_put_axis_member(Document *document, const char *key, const skm_axis *axis, uint64_t position);

void skm_put_axis_cell(Document *document, const skm_axis *axis, uint64_t position);

/* The member `values`, with that of each axis at a point. */
void skm_put_values_member(Document *document, const WorkPlan *plan, uint64_t point);

/* A copy of its label that lasts as a phrase does. */
const char *skm_axis_phrase(Document *document, const skm_axis *axis, uint64_t position);

#endif
