#include "report/histogram.h"

#include "report/wording.h"
#include "script/arithmetic.h"

/* So few values get a bin each, however far apart they lie. */
enum { FEW_VALUES = 6, HISTOGRAM_BAR = 30 };

double skm_round_step(double size) {
  double power = 1;
  while (power > size && power > 1e-300)
    power /= 10;
  while (power * 10 <= size && power < 1e300)
    power *= 10;
  double ratio = size / power - TOLERANCE;
  return power * (ratio <= 1 ? 1 : (ratio <= 2 ? 2 : (ratio <= 5 ? 5 : 10)));
}

/* How many shares come before a tail too thin to be worth bins of its own. */
static size_t before_tail(skm_distribution distribution) {
  const double thin = 0.002;
  double total = 0;
  for (size_t i = 0; i < distribution.count; i++)
    total += distribution.shares[i].chance;
  size_t count = distribution.count;
  double tail = 0;
  while (count > 1 && (tail += distribution.shares[count - 1].chance) < thin * total)
    count--;
  return count;
}

static const char *value_phrase(Document *document, double value) {
  return skm_phrase(document, "%s", skm_number_text(value, 10).text);
}

static void add_share(Histogram *histogram, size_t bin, skm_share share) {
  histogram->bins[bin].chance += share.chance;
  histogram->bins[bin].win_chance += share.win_chance;
  histogram->tallest = fmax(histogram->tallest, histogram->bins[bin].chance);
}

static void bin_each_value(Document *document, skm_distribution distribution, Histogram *histogram) {
  for (; histogram->count < distribution.count; histogram->count++) {
    skm_share share = distribution.shares[histogram->count];
    const char *label = value_phrase(document, share.value);
    histogram->bins[histogram->count] = (Bin){.label = label, .start = label};
    add_share(histogram, histogram->count, share);
  }
}

static void bin_evenly(Document *document, skm_distribution distribution, bool whole, size_t most,
                       Histogram *histogram) {
  double low = distribution.shares[0].value;
  double high = distribution.shares[before_tail(distribution) - 1].value;
  double width =
      skm_round_step(fmax((high - low + whole) / (double)most, whole ? 1 : 1e-9 * fmax(1, fabs(high))));
  double first = floor(low / width + TOLERANCE);
  double last = fmin(floor(high / width + TOLERANCE) - first, (double)most);
  histogram->count = (size_t)last + 1;
  bool has_tail = false;
  for (size_t i = 0; i < distribution.count; i++) {
    double bin = floor(distribution.shares[i].value / width + TOLERANCE) - first;
    has_tail |= bin > last;
    add_share(histogram, (size_t)fmin(bin, last), distribution.shares[i]);
  }
  for (size_t bin = 0; bin < histogram->count; bin++) {
    double start = (first + (double)bin) * width;
    const char *label = histogram->bins[bin].start = value_phrase(document, start);
    if (has_tail && bin + 1 == histogram->count)
      label = skm_phrase(document, "%s or more", label);
    else if (!whole || width > 1)
      label = skm_phrase(document, "%s to %s", label, value_phrase(document, start + width - whole));
    histogram->bins[bin].label = label;
  }
}

Histogram skm_histogram_of(Document *document, skm_distribution distribution, size_t most,
                           const skm_details *details) {
  Histogram histogram = {.bins = ARENA_NEW(&document->arena, Bin, most + 1),
                         .is_exact = details->exact && details->odds->endless == 0};
  if (!histogram.bins)
    document->out.status = SKM_NO_MEMORY;
  if (!histogram.bins || distribution.count == 0)
    return histogram;
  bool whole = true;
  for (size_t i = 0; i < distribution.count; i++)
    whole &= distribution.shares[i].value == floor(distribution.shares[i].value);
  double span = distribution.shares[distribution.count - 1].value - distribution.shares[0].value;
  if (distribution.count <= FEW_VALUES && !(whole && span < 2 * (double)distribution.count))
    bin_each_value(document, distribution, &histogram);
  else
    bin_evenly(document, distribution, whole, most, &histogram);
  return histogram;
}

skm_digits skm_bin_text(const Histogram *histogram, double chance) {
  bool is_certain =
      histogram->is_exact && histogram->count == 1 && chance == histogram->tallest && chance > 1 - 1e-12;
  return is_certain ? skm_chance_text(1, 2) : skm_share_text(chance, 2);
}

Table skm_histogram_table(Document *document, Histogram histogram, const char *name) {
  Table table = {.document = document, .alignment = "rrrb"};
  if (histogram.count > 0)
    skm_table_heading(&table, (const char *const[]){name, "chance", "and a win", ""});
  for (const Bin *bin = histogram.bins; bin && bin < histogram.bins + histogram.count; bin++) {
    skm_table_cell(&table, bin->label);
    skm_table_cell(&table, skm_bin_text(&histogram, bin->chance).text);
    skm_table_cell(&table, skm_bin_text(&histogram, bin->win_chance).text);
    skm_table_tinted(&table, TINT_PLAIN, skm_bar(document, bin->chance / histogram.tallest, HISTOGRAM_BAR));
  }
  return table;
}
