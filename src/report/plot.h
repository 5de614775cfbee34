/* A sweep small enough to be kept whole and drawn. */
#ifndef SKM_REPORT_PLOT_H
#define SKM_REPORT_PLOT_H

#include "report/points.h"

enum { MOST_CHARTED = 10000 };

typedef struct Plotted {
  double value;       /* of the sweep's figure; NaN if there is none */
  const char *text;   /* the same for people */
  const char *beside; /* the text of Plot.second_figure */
  bool exact, certain;
} Plotted;

/* It lives in its document's arena. */
typedef struct Plot {
  Document *document;
  const WorkPlan *plan;
  Plotted *points;
  int second_figure;
  double low, high; /* the ends of the scale */
  const GridSummary *summary;
} Plot;

/* For a sweep of at most MOST_CHARTED points. */
bool skm_plot_collect(Plot *plot, Document *document, PointSource source, const GridSummary *summary,
                      skm_error *error);

/* Where a value lies on the scale, from 0 to 1. */
double skm_plot_share(const Plot *plot, double value);

/* A value of the sweep's figure in a few characters, with no unit. */
skm_digits skm_plot_brief(const Plot *plot, double value, bool is_certain);

/* Bars for one axis; for more, heat maps of the last two. */
void skm_put_plot_text(const Plot *plot);

/* Has no cells if there are none. */
Table skm_breakpoints_table(Document *document, const GridSummary *summary);

#endif
