/* Charts as inline SVG. Places are percentages and text keeps its size, so one chart suits any width. */
#ifndef SKM_REPORT_CHARTS_H
#define SKM_REPORT_CHARTS_H

#include "report/histogram.h"

/* Each is also a class in page.css. */
typedef enum Hue { HUE_WIN, HUE_LOSS, HUE_DRAW } Hue;

typedef struct ChartScale {
  const char *title;
  double low, high, step;
  bool percent;
} ChartScale;

/* From `low` to `high`, with a few round ticks between. If `padded`, it is widened to start and end on one.
 */
ChartScale skm_scale_of(const char *title, double low, double high, bool percent, bool padded);

/* The pattern that charts refer to; once in a page. */
void skm_chart_put_patterns(Document *document);

typedef struct Bar {
  const char *label, *text;
  double value;
  Hue hue;
} Bar;

/* One bar, cut into shares of 1. */
void skm_chart_put_shares(Document *document, const Bar *parts, size_t count);

/* A row for each bar. */
void skm_chart_put_bars(Document *document, const Bar *bars, size_t count, ChartScale scale);

/* Columns, with the wins at the foot of each. */
void skm_chart_put_histogram(Document *document, Histogram histogram, const char *name);

typedef struct Curve {
  const char *name;
  const double *x, *y; /* a NULL `x` counts from 0; a `y` of NaN leaves a gap */
  size_t count;
  const bool *marked; /* may be NULL */
  Hue hue;
  int dash; /* 0 to 3 */
} Curve;

/* Lines, with a legend. */
void skm_chart_put_curves(Document *document, const Curve *curves, size_t count, ChartScale x, ChartScale y);

/* Evenly spaced names along an axis. */
typedef struct Labels {
  const char *title;
  const char **texts;
  size_t count;
} Labels;

typedef struct Tile {
  double share;     /* of the scale; NaN if there is none */
  const char *text; /* a few characters */
  bool marked;
} Tile;

/* `tiles` go row by row, from the bottom. `scale` only labels the legend. */
void skm_chart_put_heat(Document *document, const Tile *tiles, Labels rows, Labels columns, ChartScale scale);

#endif
