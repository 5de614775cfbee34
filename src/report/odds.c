#include "report/odds.h"

#include "report/caveats.h"
#include "report/encounter.h"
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

int skm_listed_survivors(const ResultLabels *labels) {
  int count = 0;
  while (count < labels->fighter_count &&
         (labels->fighters[count].side == SKM_HEROES || !has_drawn_waves(labels)))
    count++;
  return count;
}

Table skm_survival_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "lrb"};
  if (has_only_win(odds))
    return table;
  skm_table_heading(&table, (const char *const[]){"fighter", "survives", ""});
  for (int index = 0; index < skm_listed_survivors(labels); index++) {
    const skm_fighter *fighter = fighter_in(labels, index);
    skm_table_cell(&table, fighter->name);
    skm_table_cell(&table, skm_part_text(odds, skm_odds_survives(odds, index), 2).text);
    skm_table_tinted(&table, fighter->side == SKM_HEROES ? TINT_WIN : TINT_LOSS,
                     skm_bar(document, skm_odds_survives(odds, index), SURVIVAL_BAR));
  }
  return table;
}

Table skm_means_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "lrr"};
  for (int measure = 0; !has_only_win(odds) && measure < (int)labels->measures.count; measure++) {
    if (skm_is_encounter_measure(labels, measure))
      continue;
    if (!table.has_heading)
      skm_table_heading(&table, (const char *const[]){"measure", "mean", "in a win"});
    skm_table_cell(&table, labels->measures.names[measure].text);
    skm_table_cell(&table, skm_bounded_mean_phrase(document, skm_odds_measure(odds, measure),
                                                   skm_odds_measure_error(odds, measure)));
    skm_table_cell(&table, skm_bounded_mean_phrase(document, skm_odds_measure_if_win(odds, measure),
                                                   skm_odds_measure_if_win_error(odds, measure)));
  }
  return table;
}

/* How many measures, from the first on, fit beside a wave's number and chance. */
static int fitting_measures(const Document *document, const ResultLabels *labels) {
  enum { FIRST_COLUMNS = 16, NARROWEST_COLUMN = 7 };
  int room = document->style.columns - FIRST_COLUMNS;
  int count = 0;
  for (; count < (int)labels->measures.count; count++) {
    int width = skm_text_width(labels->measures.names[count].text);
    if ((room -= 2 + (width > NARROWEST_COLUMN ? width : NARROWEST_COLUMN)) < 0)
      break;
  }
  return count;
}

Table skm_waves_table(Document *document, const ResultLabels *labels, const skm_odds *odds, bool for_page) {
  if (has_only_win(odds) || odds->wave_count == 0)
    return (Table){.document = document, .alignment = "r"};
  if (skm_is_encounter_day(labels))
    return skm_encounter_day_table(document, labels, odds);
  int count = for_page ? (int)labels->measures.count : fitting_measures(document, labels);
  Table table = skm_table_of_numbers(document, (size_t)count + 2);
  skm_table_tinted(&table, TINT_FAINT, "wave");
  skm_table_tinted(&table, TINT_FAINT, "reached");
  for (int measure = 0; measure < count; measure++)
    skm_table_tinted(&table, TINT_FAINT, labels->measures.names[measure].text);
  for (int wave = 0; wave < odds->wave_count; wave++) {
    double reached = skm_odds_wave_reached(odds, wave);
    skm_table_cell(&table, skm_count_text((uint64_t)wave + 1).text);
    skm_table_cell(&table, wave == 0 && reached >= 1 ? "100%" : skm_part_text(odds, reached, 2).text);
    for (int measure = 0; measure < count; measure++)
      skm_table_cell(&table, skm_mean_text(skm_odds_wave_measure(odds, wave, measure)).text);
  }
  return table;
}

const char *skm_waves_meaning(const ResultLabels *labels) {
  if (skm_is_encounter_day(labels))
    return "Each encounter's figures are for the days that reach it.";
  return labels->measures.count > 0 ? "The chance that each wave is reached, and the measures as it enters."
                                    : "The chance that each wave is reached.";
}

const char *skm_length_phrase(Document *document, const skm_odds *odds) {
  const char *mean = skm_phrase(document, "%s rounds on average",
                                skm_bounded_mean_phrase(document, odds->rounds, odds->rounds_error));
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
    skm_put_paragraph(document, skm_wide_phrase(document, odds));
    skm_put(&document->out, "\n");
  }
  if (labels->subject.goal) {
    skm_put_paragraph(document, skm_goal_phrase(document, &labels->subject, odds));
    skm_put(&document->out, "\n");
  }
  put_outcomes(document, odds);
  skm_table_put_spaced(skm_encounter_table(document, labels, odds));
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
  Table waves = skm_waves_table(document, labels, odds, false);
  if (waves.cells.count > 0) {
    skm_put(&document->out, "\n");
    skm_put_paragraph(document, skm_waves_meaning(labels));
  }
  skm_table_put_spaced(waves);
  skm_table_put_spaced(skm_survival_table(document, labels, odds));
  skm_table_put_spaced(skm_means_table(document, labels, odds));
}

static void put_bound_member(Document *document, const char *key, double mean, double bound) {
  if (skm_notable_bound(mean, bound) > 0)
    skm_json_number(document, key, bound);
}

void skm_put_mean_member(Document *document, const char *key, double mean, double bound) {
  skm_json_open(document, key, '{');
  skm_json_number(document, "mean", mean);
  put_bound_member(document, "error", mean, bound);
  skm_json_close(document, '}');
}

void skm_put_goal_member(Document *document, double mean, double error) {
  skm_json_open(document, "goal", '{');
  skm_json_number(document, "mean", mean);
  skm_json_number(document, "error", error);
  skm_json_close(document, '}');
}

static void put_waves_member(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_json_break(document);
  skm_json_open(document, "waves", '[');
  for (int wave = 0; wave < odds->wave_count; wave++) {
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_number(document, "reached", skm_odds_wave_reached(odds, wave));
    skm_json_open(document, "measures", '{');
    for (int measure = 0; measure < (int)labels->measures.count; measure++)
      skm_put_mean_member(document, labels->measures.names[measure].text,
                          skm_odds_wave_measure(odds, wave, measure), 0);
    skm_json_close(document, '}');
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
}

static void put_move_members(Document *document, const ResultLabels *labels, skm_choice move) {
  skm_json_string(document, "action", action_name(labels, move.action));
  skm_json_string(document, "target", fighter_name(labels, move.target));
}

static void put_opening_member(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_json_break(document);
  skm_json_open(document, "opening", '{');
  skm_json_string(document, "fighter", fighter_name(labels, odds->opener));
  put_move_members(document, labels, odds->opening);
  if (labels->commits_at_round_start && odds->mix_count > 0) {
    skm_json_open(document, "mix", '[');
    for (int index = 0; index < odds->mix_count; index++) {
      skm_choice move;
      double chance = skm_odds_mix(odds, index, &move);
      skm_json_open(document, NULL, '{');
      put_move_members(document, labels, move);
      skm_json_number(document, "chance", chance);
      skm_json_close(document, '}');
    }
    skm_json_close(document, ']');
  }
  skm_json_close(document, '}');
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

    skm_json_number(document, "effort", odds->effort);
    skm_json_string(document, "bound", skm_bound_word(odds->heroes_choose, odds->monsters_choose));
  }
  if (odds->note) {
    skm_json_break(document);
    skm_json_string(document, "note", odds->note);
  }
}

static void put_figure_members(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_json_break(document);
  skm_put_mean_member(document, "rounds", odds->rounds, odds->rounds_error);
  skm_json_number(document, "endless", odds->endless);
  skm_json_break(document);
  skm_json_open(document, "measures", '{');
  for (int measure = 0; measure < (int)labels->measures.count; measure++) {
    skm_json_open(document, labels->measures.names[measure].text, '{');
    skm_json_number(document, "mean", skm_odds_measure(odds, measure));
    skm_json_number(document, "if_win", skm_odds_measure_if_win(odds, measure));
    put_bound_member(document, "error", skm_odds_measure(odds, measure),
                     skm_odds_measure_error(odds, measure));
    put_bound_member(document, "if_win_error", skm_odds_measure_if_win(odds, measure),
                     skm_odds_measure_if_win_error(odds, measure));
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
  if (labels->subject.goal) {
    skm_json_break(document);
    skm_put_goal_member(document, odds->goal, odds->goal_error);
  }
  skm_put_caveats_member(document, &labels->subject);
  if (!has_only_win(odds))
    put_figure_members(document, labels, odds);
  if (!has_only_win(odds))
    skm_put_encounter_member(document, labels, odds);
  if (!has_only_win(odds) && odds->wave_count > 0)
    put_waves_member(document, labels, odds);
  if (skm_opening_phrase(document, labels, odds))
    put_opening_member(document, labels, odds);
}

static void put_csv(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  skm_put(&document->out, "win,loss,draw,rounds,method,error");
  skm_put(&document->out, labels->subject.goal ? ",goal" : "");
  skm_put_caveats_heading(document, &labels->subject);
  skm_put(&document->out, "\n");
  skm_put_json_number(&document->out, odds->win);
  for (int figure = SKM_FIGURE_LOSS; figure < SKM_FIGURE_FIRST_MEASURE; figure++)
    skm_csv_number(document, skm_figure_of(odds, figure));
  skm_put_format(&document->out, ",%s", skm_method_name(odds->method));
  skm_csv_number(document, odds->error);
  if (labels->subject.goal)
    skm_csv_number(document, odds->goal);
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
