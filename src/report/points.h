/* What sweeps, matchups and tunings say alike about their points. */
#ifndef SKM_REPORT_POINTS_H
#define SKM_REPORT_POINTS_H

#include "analysis/points.h"
#include "report/table.h"

/* How the points of a run were worked out. All zeroes is an empty one. */
typedef struct Census {
  uint64_t by_method[SKM_METHOD_SEARCHED + 1];
  uint64_t failed, unfinished;
  double widest_error; /* among those that are not exact */
  bool heroes_searched, monsters_searched;
} Census;

void skm_census_add(Census *census, const Point *point);

/* Sentences that explain the marks of skm_point_text. `noun` is what a point is called. */
const char *skm_census_phrase(Document *document, const Census *census, const char *noun);

/* "~" before a figure that is not exact, else "". */
const char *skm_certainty_mark(Certainty certainty);

/* The same for a crowded table, where the mark is left out if every cell would have it. */
const char *skm_census_mark(const Census *census, bool exact);

/* One figure, with that mark. */
const char *skm_point_text(Document *document, const Point *point, int figure, int decimals);

/* The members of a point's JSON object, as `odds` names them. */
void skm_put_point_members(Document *document, const NameTable *measures, const Point *point);

/* The cells of POINT_COLUMNS, each after a comma. */
#define POINT_COLUMNS "win,loss,draw,rounds,method,error"
void skm_put_point_cells(Document *document, const Point *point);

/* Lines of a sweep's CSV. */
void skm_put_sweep_heading(Document *document, const Job *job);
void skm_put_sweep_row(Document *document, const Job *job, const Point *point);

/* A value of an axis: a number, or else the text of its formula. */
void skm_put_axis_member(Document *document, const char *key, const Axis *axis, uint64_t position);

/* A copy of its label that lasts as a phrase does. */
const char *skm_axis_phrase(Document *document, const Axis *axis, uint64_t position);

/* Sends a source's points on to `sink`, counts them, and tells the caller of those that failed. */
bool skm_points_relay(const Job *job, const Request *request, PointSource source, PointSink sink,
                      Census *census, skm_error *error);

#endif
