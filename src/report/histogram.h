/* A distribution gathered into a few bins that read well. */
#ifndef SKM_REPORT_HISTOGRAM_H
#define SKM_REPORT_HISTOGRAM_H

#include "analysis/details.h"
#include "report/table.h"

typedef struct Bin {
  const char *label; /* "7", "10 to 14", "40 or more" */
  const char *start; /* its lowest value alone */
  double chance, win_chance;
} Bin;

/* It lives in its document's arena, and has no bins if that refused memory. */
typedef struct Histogram {
  Bin *bins;
  size_t count;
  double tallest;
  bool is_exact; /* and the fight always ends, so that a single bin is certain */
} Histogram;

/* The chance of a bin, or of a win together with it. */
skm_digits skm_bin_text(const Histogram *histogram, double chance);

/* With about `most` bins at most, which must be 10 or more. */
Histogram skm_histogram_of(Document *document, skm_distribution distribution, size_t most,
                           const skm_details *details);

Table skm_histogram_table(Document *document, Histogram histogram, const char *name);

/* The least of 1, 2, 5, 10, 20... or 0.5, 0.2... that is no smaller than `size`, which must be above 0. */
double skm_round_step(double size);

#endif
