#include "report/odds.h"

#include "report/caveats.h"
#include "report/wording.h"
#include <math.h>

enum { OUTCOME_BAR = 40, SURVIVAL_BAR = 20, OUTCOME_LABELS = 18 };

static bool has_only_win(const skm_odds *odds) {
  return isnan(odds->loss);
}

static void put_outcomes(Document *document, const skm_odds *odds) {
  static const Tint tints[] = {TINT_WIN, TINT_LOSS, TINT_FAINT};
  const double chances[] = {odds->win, odds->loss, odds->draw};
  int room = document->style.columns - OUTCOME_LABELS;
  Table table = {.document = document, .alignment = "lrb"};
  for (int outcome = 0; outcome < (has_only_win(odds) ? 1 : SKM_FIGURE_ROUNDS); outcome++) {
    Tint emphasis = outcome == SKM_FIGURE_WIN ? TINT_BOLD : TINT_PLAIN;
    skm_table_tinted(&table, emphasis, skm_figure_name(NULL, outcome));
    skm_table_tinted(&table, emphasis, skm_figure_text(chances, outcome, skm_certainty_of(odds), 2).text);
    skm_table_tinted(&table, tints[outcome],
                     skm_bar(document, chances[outcome], room < OUTCOME_BAR ? room : OUTCOME_BAR));
  }
  skm_table_put_text(&table);
}

/* A fighter's chance of falling is not summed apart, so its survival is known to be certain only where the
 * outcome is. */
skm_digits skm_survival_text(const skm_odds *odds, int fighter) {
  double survives = skm_odds_survives(odds, fighter);
  bool one_outcome = (odds->win > 0) + (odds->loss > 0) + (odds->draw > 0) == 1;
  return skm_likelihood_text(survives, one_outcome ? 1 - survives : NAN, skm_certainty_of(odds), 2);
}

Table skm_survival_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "lrb"};
  if (has_only_win(odds))
    return table;
  skm_table_heading(&table, (const char *const[]){"fighter", "survives", ""});
  for (int index = 0; index < labels->fighter_count; index++) {
    const skm_fighter *fighter = fighter_in(labels, index);
    skm_table_cell(&table, fighter->name);
    skm_table_cell(&table, skm_survival_text(odds, index).text);
    skm_table_tinted(&table, fighter->side == SKM_HEROES ? TINT_WIN : TINT_LOSS,
                     skm_bar(document, skm_odds_survives(odds, index), SURVIVAL_BAR));
  }
  return table;
}

Table skm_means_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "lrr"};
  int count = (int)labels->measures.count;
  if (has_only_win(odds) || count == 0)
    return table;
  skm_table_heading(&table, (const char *const[]){"measure", "mean", "in a win"});
  for (int measure = 0; measure < count; measure++) {
    skm_table_cell(&table, labels->measures.names[measure].text);
    skm_table_cell(&table, skm_mean_text(skm_odds_measure(odds, measure)).text);
    skm_table_cell(&table, skm_mean_text(skm_odds_measure_if_win(odds, measure)).text);
  }
  return table;
}

const char *skm_length_phrase(Document *document, const skm_odds *odds) {
  const char *mean = skm_phrase(document, "%s rounds on average", skm_mean_text(odds->rounds).text);
  const char *sentence = skm_phrase(document, "The fight lasts %s.", mean);
  if (odds->unfinished > 0)
    sentence = skm_phrase(document, "%s reached the limit on turns, and %s as drawn.%s",
                          skm_counted(document, odds->unfinished, "fight"),
                          odds->unfinished == 1 ? "counts" : "count",
                          isnan(odds->rounds) ? "" : skm_phrase(document, " The rest last %s.", mean));
  else if (isnan(odds->rounds))
    sentence = "The fight never ends, which counts as a draw.";
  else if (odds->endless > 0)
    sentence = skm_phrase(document, "%s of fights never end%s, and count as drawn. The rest last %s.",
                          skm_likelihood_text(odds->endless, NAN, skm_certainty_of(odds), 2).text,
                          odds->method == SKM_METHOD_BOUNDED ? " or were cut off" : "", mean);
  return sentence;
}

void skm_put_odds_text(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_put_line(document, TINT_BOLD, labels->subject.title);
  skm_put_paragraph(document, skm_sides_phrase(document, labels));
  skm_put(&document->out, "\n");
  bool wide = skm_is_wide(odds);
  if (wide) {
    skm_put_line(document, TINT_BOLD,
                 skm_phrase(document, "The heroes win %s of fights.", skm_bounds_phrase(document, odds)));
    skm_put_paragraph(document, skm_wide_phrase(document, labels->commits_at_round_start, odds));
    skm_put(&document->out, "\n");
  }
  put_outcomes(document, odds);
  skm_put_caveats_text(document, &labels->subject);
  skm_put(&document->out, "\n");
  skm_put_paragraph(document, skm_method_phrase(document, odds));
  if (odds->note && !wide)
    skm_put_paragraph(document, skm_note_phrase(document, odds));
  const char *opening = skm_opening_phrase(document, labels, odds);
  if (opening)
    skm_put_paragraph(document, skm_phrase(document, "Best opening: %s.", opening));
  if (!has_only_win(odds))
    skm_put_paragraph(document, skm_length_phrase(document, odds));
  skm_table_put_spaced(skm_survival_table(document, labels, odds));
  skm_table_put_spaced(skm_means_table(document, labels, odds));
}

static void put_method_members(Document *document, const skm_odds *odds) {
  skm_json_number(document, "error", odds->error);
  if (odds->method != SKM_METHOD_EXACT)
    skm_json_interval(document, "interval", odds->low, odds->high);
  if (odds->fights > 0) {
    skm_json_count(document, "fights", odds->fights);
    skm_json_count(document, "unfinished", odds->unfinished);
  } else {
    skm_json_count(document, "states", odds->states);
  }
  if (odds->method == SKM_METHOD_SEARCHED) {
    const char *one_sided = odds->heroes_choose ? "lower" : "upper";
    skm_json_number(document, "effort", odds->effort);
    skm_json_string(document, "bound", odds->heroes_choose && odds->monsters_choose ? "neither" : one_sided);
  }
  if (odds->note) {
    skm_json_break(document);
    skm_json_string(document, "note", odds->note);
  }
}

static void put_figure_members(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_json_break(document);
  skm_json_open(document, "rounds", '{');
  skm_json_number(document, "mean", odds->rounds);
  skm_json_close(document, '}');
  skm_json_number(document, "endless", odds->endless);
  skm_json_break(document);
  skm_json_open(document, "measures", '{');
  for (int measure = 0; measure < (int)labels->measures.count; measure++) {
    skm_json_open(document, labels->measures.names[measure].text, '{');
    skm_json_number(document, "mean", skm_odds_measure(odds, measure));
    skm_json_number(document, "if_win", skm_odds_measure_if_win(odds, measure));
    skm_json_close(document, '}');
  }
  skm_json_close(document, '}');
  skm_json_break(document);
  skm_json_open(document, "fighters", '{');
  for (int fighter = 0; fighter < labels->fighter_count; fighter++) {
    skm_json_open(document, fighter_name(labels, fighter), '{');
    skm_json_number(document, "survives", skm_odds_survives(odds, fighter));
    skm_json_close(document, '}');
  }
  skm_json_close(document, '}');
}

void skm_put_odds_members(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_json_string(document, "method", skm_method_name(odds->method));
  skm_json_number(document, "win", odds->win);
  if (!has_only_win(odds)) {
    skm_json_number(document, "loss", odds->loss);
    skm_json_number(document, "draw", odds->draw);
  }
  put_method_members(document, odds);
  skm_put_caveats_member(document, &labels->subject);
  if (!has_only_win(odds))
    put_figure_members(document, labels, odds);
  if (skm_opening_phrase(document, labels, odds)) {
    skm_json_break(document);
    skm_json_open(document, "opening", '{');
    skm_json_string(document, "fighter", fighter_name(labels, odds->opener));
    skm_json_string(document, "action", action_name(labels, odds->opening.action));
    skm_json_string(document, "target", fighter_name(labels, odds->opening.target));
    skm_json_close(document, '}');
  }
}

static void put_csv(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_put(&document->out, "win,loss,draw,rounds,method,error");
  skm_put_caveats_heading(document, &labels->subject);
  skm_put(&document->out, "\n");
  skm_put_json_number(&document->out, odds->win);
  for (int figure = SKM_FIGURE_LOSS; figure < SKM_FIGURE_FIRST_MEASURE; figure++)
    skm_csv_number(document, skm_figure_of(odds, figure));
  skm_put_format(&document->out, ",%s", skm_method_name(odds->method));
  skm_csv_number(document, odds->error);
  skm_put_caveats_cell(document, &labels->subject, true);
  skm_put(&document->out, "\n");
}

void skm_put_odds(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  if (document->style.layout == SKM_LAYOUT_JSON) {
    skm_put(&document->out, "{");
    skm_put_odds_members(document, labels, odds);
    skm_put(&document->out, "}\n");
  } else if (document->style.layout == SKM_LAYOUT_CSV) {
    put_csv(document, labels, odds);
  } else {
    skm_put_odds_text(document, labels, odds);
  }
}

skm_status skm_odds_write(const skm_fight *fight, const skm_odds *odds, const skm_style *style,
                          const skm_writer *writer, skm_error *error) {
  Document document = skm_document_open(&fight->arena.allocator, style, writer);
  skm_error failure;
  ResultLabels labels;
  bool ok = skm_labels_of(fight, &document.arena, &labels, &failure);
  if (ok)
    skm_put_odds(&document, &labels, odds);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}
