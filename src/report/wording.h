/* Figures and methods in words, alike in every kind of output. */
#ifndef SKM_REPORT_WORDING_H
#define SKM_REPORT_WORDING_H

#include "analysis/figures.h"
#include "analysis/labels.h"
#include "report/document.h"

/* A chance as a percentage. It reads 0% or 100% only if it is certain, which a sampled one never is. `rest`
 * is the chance of everything else, summed apart, since 1 - 1e-20 is 1; NaN to trust that only a sure chance
 * is 1, as the solver has it. */
skm_digits skm_likelihood_text(double chance, double rest, skm_certainty certainty, int decimals);

/* The same for SKM_FIGURE_WIN, SKM_FIGURE_LOSS or SKM_FIGURE_DRAW of `figures`, and a plain mean for any
 * other. */
skm_digits skm_figure_text(const double *figures, int figure, skm_certainty certainty, int decimals);

/* A chance of the odds other than an outcome's, such as that a fighter survives. */
skm_digits skm_part_text(const skm_odds *odds, double chance, int decimals);

/* A chance as a whole percentage without its sign, from "<1" to ">99" unless the outcome is certain; "-" for
 * NaN. */
skm_digits skm_percent_text(double chance, bool is_certain);

/* A part of a whole as a percentage, which never reads 0% or 100%; "-" if there is nothing. */
skm_digits skm_share_text(double share, int decimals);

/* A difference with its sign: in percentage points for a chance, else as a mean. */
skm_digits skm_change_text(double change, int figure);

/* The ends of a change's interval, such as "-0.12 to +0.30". */
const char *skm_interval_phrase(Document *document, double change, double margin, int figure);

/* Such as "knight and mage against goblin x2, then troll". */
const char *skm_sides_phrase(Document *document, const ResultLabels *labels);

/* Sentences on how the odds were worked out, and how sure they are. */
const char *skm_method_phrase(Document *document, const skm_odds *odds);

/* The odds' note as a sentence; NULL if they have none. */
const char *skm_note_phrase(Document *document, const skm_odds *odds);

/* Whether a solved answer leaves so much open that its range must be told before any single figure. */
bool skm_is_wide(const skm_odds *odds);

/* Such as "25.0% to 75.0%". */
const char *skm_range_phrase(Document *document, double low, double high);
const char *skm_bounds_phrase(Document *document, const skm_odds *odds);

/* A mean, and its bound unless it is good to nine digits: "9.62 ±0.39". */
const char *skm_bounded_mean_phrase(Document *document, double mean, double bound);

/* A line on the goal of a fight that has one. */
const char *skm_goal_phrase(Document *document, const skm_subject *subject, const skm_odds *odds);

/* "mean of the goal" or "chance of a win". */
const char *skm_main_figure_words(const skm_subject *subject);

/* Sentences on why the range is wide, what the single figures then describe, and how to get a better one. */
const char *skm_wide_phrase(Document *document, const skm_odds *odds);

/* What a figure means when the search player stood in for these sides. */
const char *skm_search_meaning(bool heroes_choose, bool monsters_choose, bool has_goal);

/* The same in a word: "lower", "upper" or "neither". */
const char *skm_bound_word(bool heroes_choose, bool monsters_choose);

/* Such as "knight uses slash on troll"; NULL if the odds name no opening. */
const char *skm_opening_phrase(Document *document, const ResultLabels *labels, const skm_odds *odds);

#endif
