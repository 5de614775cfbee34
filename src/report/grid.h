/* A sweep small enough to be kept whole and drawn. */
#ifndef SKM_REPORT_GRID_H
#define SKM_REPORT_GRID_H

#include "analysis/breakpoints.h"
#include "report/points.h"

enum { MOST_CHARTED = 10000 };

typedef struct Plotted {
  double value;       /* of the job's figure; NaN if there is none */
  const char *text;   /* the same for people */
  const char *beside; /* the text of Grid.second_figure */
  bool exact;
} Plotted;

/* It lives in its document's arena. */
typedef struct Grid {
  Document *document;
  const Job *job;
  Plotted *points;
  int second_figure;
  double low, high; /* the ends of the scale */
  Breakpoints breakpoints;
  Census census;
} Grid;

/* For a job of at most MOST_CHARTED points. */
bool skm_grid_collect(Grid *grid, Document *document, const Job *job, const Request *request,
                      PointSource source, skm_error *error);

/* Where a value lies on the scale, from 0 to 1. */
double skm_grid_share(const Grid *grid, double value);

/* A value of the job's figure in a few characters, with no unit. */
skm_digits skm_grid_brief(const Grid *grid, double value);

/* Bars for one axis; for more, heat maps of the last two. */
void skm_put_grid_text(const Grid *grid);

/* Has no cells if the figure never moves. */
Table skm_breakpoints_table(Document *document, const Breakpoints *breakpoints);

#endif
