#include "report/charts.h"

#include "report/wording.h"
#include "script/arithmetic.h"
#include <string.h>

enum { PLOT_HEIGHT = 170, ROW_HEIGHT = 32, TICKS = 5, LONGEST_LABEL = 26, LABEL_CHARACTERS = 34, DASHES = 4 };

static const char *const hue_names[] = {"win", "loss", "draw"};

ChartScale skm_scale_of(const char *title, double low, double high, bool percent, bool padded) {
  if (!(high - low > 1e-12 * fabs(low)) || !isfinite(high - low)) {
    low = isfinite(low) ? low : 0;
    high = low + (percent ? 0.01 : fmax(1, fabs(low)));
  }
  ChartScale scale = {title, low, high, skm_round_step((high - low) / (double)TICKS), percent};
  if (padded) {
    scale.low = floor(low / scale.step + TOLERANCE) * scale.step;
    scale.high = ceil(high / scale.step - TOLERANCE) * scale.step;
  }
  return scale;
}

static double share_of(ChartScale scale, double value) {
  return (value - scale.low) / (scale.high - scale.low);
}

/* A share of the chart's width or height, in hundredths. */
static skm_digits at(double share) {
  return skm_number_text(round(share * 1e4) / 100, 6);
}

static const char *tick_phrase(Document *document, ChartScale scale, double value) {
  return skm_phrase(document, "%s%s", skm_number_text(value * (scale.percent ? 100 : 1), 8).text,
                    scale.percent ? "%" : "");
}

/* The table beside a chart has the whole of a name. */
static const char *shortened(Document *document, const char *text, int most) {
  if (skm_text_width(text) <= most)
    return text;
  int size = 0;
  for (const char *start = ""; text[size] && skm_text_width(start) < most - 1;) {
    do
      size++;
    while (((unsigned char)text[size] & 0xC0) == 0x80);
    start = size < 8 * most ? skm_phrase(document, "%.*s", size, text) : text;
  }
  return skm_phrase(document, "%.*s…", size, text);
}

/* `more` holds further attributes. */
static void put_text(Document *document, double x, double y, const char *more, const char *text) {
  skm_put_format(&document->out, "<text x=\"%s%%\" y=\"%s%%\" %s>", at(x).text, at(y).text, more);
  skm_put_html(&document->out, text);
  skm_put(&document->out, "</text>\n");
}

static void put_rule(Document *document, const char *kind, double x1, double y1, double x2, double y2) {
  skm_put_format(&document->out, "<line class=\"%s\" x1=\"%s%%\" y1=\"%s%%\" x2=\"%s%%\" y2=\"%s%%\"/>\n",
                 kind, at(x1).text, at(y1).text, at(x2).text, at(y2).text);
}

typedef struct ChartBox {
  double x, y, width, height;
} ChartBox;

/* `tip` shows under the pointer. */
static void put_box(Document *document, Hue hue, ChartBox box, const char *more, const char *tip) {
  skm_put_format(
      &document->out, "<rect class=\"%s\" x=\"%s%%\" y=\"%s%%\" width=\"%s%%\" height=\"%s%%\"%s><title>",
      hue_names[hue], at(box.x).text, at(box.y).text, at(box.width).text, at(box.height).text, more);
  skm_put_html(&document->out, tip);
  skm_put(&document->out, "</title></rect>\n");
}

static void open_chart(Document *document, const char *kind, int height, const char *description) {
  skm_put_format(&document->out,
                 "<div class=\"%s\"><svg width=\"100%%\" height=\"%d\" role=\"img\" aria-label=\"", kind,
                 height);
  skm_put_html(&document->out, description);
  skm_put(&document->out, "\">\n");
}

static void close_chart(Document *document) {
  skm_put(&document->out, "</svg></div>\n");
}

static void put_title(Document *document, bool upright, const char *title) {
  title = shortened(document, title, 2 * LONGEST_LABEL);
  if (upright)
    put_text(document, 0, 0, "dx=\"-46\" dy=\"-14\"", title);
  else
    put_text(document, 0.5, 1, "dy=\"35\" class=\"middle\"", title);
}

static void put_label(Document *document, bool upright, double share, const char *text) {
  if (upright)
    put_text(document, 0, 1 - share, "dx=\"-6\" dy=\"4\" class=\"end\"", text);
  else
    put_text(document, share, 1, "dy=\"17\" class=\"middle\"", text);
}

static void put_axis(Document *document, bool upright, ChartScale scale, bool ruled) {
  double first = ceil(scale.low / scale.step - TOLERANCE);
  for (int tick = 0; tick <= 2 * TICKS; tick++) {
    double value = (first + tick) * scale.step;
    double share = share_of(scale, value);
    if (share > 1 + TOLERANCE)
      break;
    if (upright)
      put_rule(document, value == 0 ? "zero" : "grid", 0, 1 - share, 1, 1 - share);
    else if (ruled)
      put_rule(document, "grid", share, 0, share, 1);
    put_label(document, upright, share, tick_phrase(document, scale, value));
  }
  put_title(document, upright, scale.title);
}

/* Only as many as fit on a phone. */
static void put_labels(Document *document, bool upright, Labels labels, int height) {
  int widest = 1;
  for (size_t i = 0; i < labels.count; i++)
    widest = skm_text_width(labels.texts[i]) > widest ? skm_text_width(labels.texts[i]) : widest;
  int most = upright ? 7 : 12;
  size_t fitting = (size_t)(upright ? height / 18 : LABEL_CHARACTERS / ((widest < most ? widest : most) + 1));
  size_t every = (labels.count + fitting - 1) / fitting;
  for (size_t i = 0; i < labels.count; i += every)
    put_label(document, upright, ((double)i + 0.5) / (double)labels.count,
              shortened(document, labels.texts[i], most));
  put_title(document, upright, labels.title);
}

/* One entry of a legend, whose `shape` is drawn in a box of 24 by 12. */
static void put_key(Document *document, const char *shape, const char *text) {
  skm_put_format(&document->out, "<span><svg width=\"24\" height=\"12\" aria-hidden=\"true\">%s</svg>",
                 shape);
  skm_put_html(&document->out, text);
  skm_put(&document->out, "</span>\n");
}

static const char *swatch(Document *document, Hue hue, const char *more) {
  return skm_phrase(document, "<rect class=\"%s\" width=\"24\" height=\"12\"%s/>", hue_names[hue], more);
}

static void put_mark(Document *document, double x, double y) {
  skm_put_format(&document->out, "<circle class=\"mark\" cx=\"%s%%\" cy=\"%s%%\" r=\"4\"/>\n", at(x).text,
                 at(y).text);
}

static void put_mark_key(Document *document) {
  put_key(document, "<circle class=\"mark\" cx=\"16\" cy=\"6\" r=\"4\"/>", "breakpoint");
}

static void open_legend(Document *document) {
  skm_put(&document->out, "<div class=\"legend\">\n");
}

static void close_legend(Document *document) {
  skm_put(&document->out, "</div>\n");
}

void skm_chart_put_patterns(Document *document) {
  skm_put(&document->out, "<svg class=\"defs\" width=\"0\" height=\"0\" aria-hidden=\"true\"><pattern "
                          "id=\"hatch\" class=\"loss\" "
                          "width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\" "
                          "patternTransform=\"rotate(45)\"><rect width=\"6\" "
                          "height=\"6\"/><path class=\"stripe\" d=\"M3 0V6\"/></pattern></svg>\n");
}

void skm_chart_put_shares(Document *document, const Bar *parts, size_t count) {
  open_chart(document, "shares", ROW_HEIGHT, "The chance of each outcome");
  double start = 0;
  for (const Bar *part = parts; part < parts + count; part++) {
    put_box(document, part->hue, (ChartBox){start, 0, fmax(part->value, 0), 1}, "", part->label);
    start += part->value;
  }
  close_chart(document);
  open_legend(document);
  for (const Bar *part = parts; part < parts + count; part++)
    put_key(document, swatch(document, part->hue, ""),
            skm_phrase(document, "%s %s", part->label, part->text));
  close_legend(document);
}

void skm_chart_put_bars(Document *document, const Bar *bars, size_t count, ChartScale scale) {
  open_chart(document, "plot rows", (int)count * ROW_HEIGHT, scale.title);
  double row = 1 / (double)count;
  double zero = share_of(scale, 0);
  for (size_t i = 0; i < count; i++) {
    double top = (double)i * row;
    double end = isnan(bars[i].value) ? zero : share_of(scale, bars[i].value);
    put_text(document, 0, top, "dy=\"14\" class=\"strong\"",
             shortened(document, bars[i].label, LONGEST_LABEL));
    put_text(document, 1, top, "dy=\"14\" class=\"strong end\"", bars[i].text);
    put_rule(document, "grid", 0, top + row * 0.75, 1, top + row * 0.75);
    put_rule(document, "zero", zero, top + row * 0.55, zero, top + row * 0.95);
    put_box(document, bars[i].hue, (ChartBox){fmin(zero, end), top + row * 0.6, fabs(end - zero), row * 0.3},
            "", bars[i].label);
  }
  put_axis(document, false, scale, false);
  close_chart(document);
}

void skm_chart_put_histogram(Document *document, Histogram histogram, const char *name) {
  Labels labels = {name, ARENA_NEW(&document->arena, const char *, histogram.count), histogram.count};
  if (!labels.texts) {
    document->out.status = SKM_NO_MEMORY;
    return;
  }
  ChartScale scale = skm_scale_of("chance", 0, histogram.tallest, true, true);
  open_chart(document, "plot", PLOT_HEIGHT, skm_phrase(document, "The chance of each %s", name));
  put_axis(document, true, scale, true);
  double width = 1 / (double)histogram.count;
  for (size_t i = 0; i < histogram.count; i++) {
    const Bin *bin = &histogram.bins[i];
    const char *tip = skm_phrase(document, "%s: %s", bin->label, skm_bin_text(&histogram, bin->chance).text);
    double whole = share_of(scale, bin->chance);
    double won = fmin(share_of(scale, bin->win_chance), whole);
    double left = ((double)i + 0.1) * width;
    put_box(document, HUE_WIN, (ChartBox){left, 1 - won, width * 0.8, won}, "", tip);
    put_box(document, HUE_LOSS, (ChartBox){left, 1 - whole, width * 0.8, whole - won}, "", tip);
    labels.texts[i] = bin->start;
  }
  put_labels(document, false, labels, PLOT_HEIGHT);
  close_chart(document);
  open_legend(document);
  put_key(document, swatch(document, HUE_WIN, ""), "won");
  put_key(document, swatch(document, HUE_LOSS, ""), "not won");
  close_legend(document);
}

static const char *line_start(Document *document, const Curve *curve) {
  return skm_phrase(document, "<path class=\"line %s dash%d\" d=\"", hue_names[curve->hue],
                    curve->dash % DASHES);
}

static void put_curve(Document *document, const Curve *curve, ChartScale x, ChartScale y) {
  /* A path cannot take percentages, so it gets a box of its own that is stretched to fit. */
  skm_put_format(&document->out, "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">%s",
                 line_start(document, curve));
  for (size_t i = 0; i < curve->count; i++)
    if (!isnan(curve->y[i]))
      skm_put_format(&document->out, "%c%s %s", i == 0 || isnan(curve->y[i - 1]) ? 'M' : 'L',
                     at(share_of(x, curve->x ? curve->x[i] : (double)i)).text,
                     at(1 - share_of(y, curve->y[i])).text);
  skm_put(&document->out, "\"/></svg>\n");
  for (size_t i = 0; curve->marked && i < curve->count; i++)
    if (curve->marked[i])
      put_mark(document, share_of(x, curve->x ? curve->x[i] : (double)i), 1 - share_of(y, curve->y[i]));
}

void skm_chart_put_curves(Document *document, const Curve *curves, size_t count, ChartScale x, ChartScale y) {
  open_chart(document, "plot", PLOT_HEIGHT, skm_phrase(document, "%s by %s", y.title, x.title));
  put_axis(document, true, y, true);
  put_axis(document, false, x, true);
  for (const Curve *curve = curves; curve < curves + count; curve++)
    put_curve(document, curve, x, y);
  close_chart(document);
  open_legend(document);
  for (const Curve *curve = curves; curve < curves + count; curve++)
    put_key(document, skm_phrase(document, "%sM0 6H24\"/>", line_start(document, curve)), curve->name);
  if (curves[0].marked)
    put_mark_key(document);
  close_legend(document);
}

static const char *depth(Document *document, double share) {
  return skm_phrase(document, " opacity=\"%s\"", skm_fixed_text(0.06 + 0.94 * share, 2).text);
}

void skm_chart_put_heat(Document *document, const Tile *tiles, Labels rows, Labels columns,
                        ChartScale scale) {
  enum { MOST_NUMBERED = 10, TALLEST = 360, KEYS = 5 };
  int height = rows.count < TALLEST / ROW_HEIGHT ? (int)rows.count * ROW_HEIGHT : TALLEST;
  bool numbered = columns.count <= MOST_NUMBERED && rows.count <= 2 * MOST_NUMBERED;
  open_chart(document, "plot heat", height,
             skm_phrase(document, "%s by %s and %s", scale.title, rows.title, columns.title));
  ChartBox box = {.width = 1 / (double)columns.count, .height = 1 / (double)rows.count};
  for (int layer = 0; layer < 2; layer++) { /* tiles, then what is drawn over them */
    for (size_t i = 0; i < rows.count * columns.count; i++) {
      size_t row = i / columns.count;
      size_t column = i % columns.count;
      box.x = (double)column * box.width;
      box.y = 1 - (double)(row + 1) * box.height;
      if (layer == 0 && !isnan(tiles[i].share))
        put_box(document, HUE_WIN, box, depth(document, tiles[i].share),
                skm_phrase(document, "%s, %s: %s", rows.texts[row], columns.texts[column], tiles[i].text));
      if (layer == 1 && numbered)
        put_text(document, box.x + box.width / 2, box.y + box.height / 2,
                 tiles[i].share > 0.65 ? "dy=\"4\" class=\"middle on-deep\""
                                       : "dy=\"4\" class=\"middle on-pale\"",
                 tiles[i].text);
      if (layer == 1 && tiles[i].marked)
        put_mark(document, box.x + box.width * (numbered ? 0.1 : 0.5),
                 box.y + box.height * (numbered ? 0.2 : 0.5));
    }
  }
  put_labels(document, true, rows, height);
  put_labels(document, false, columns, height);
  close_chart(document);
  open_legend(document);
  for (int key = 0; key < KEYS; key++) {
    double share = (double)key / (KEYS - 1);
    double value = scale.low + share * (scale.high - scale.low);
    put_key(document, swatch(document, HUE_WIN, depth(document, share)),
            scale.percent ? tick_phrase(document, scale, value) : skm_mean_text(value).text);
  }
  put_mark_key(document);
  close_legend(document);
}
