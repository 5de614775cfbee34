#include "report/encounter.h"

#include "report/wording.h"
#include <math.h>

/* `chance` is among the `share` of all fights that reach its encounter. */
static const char *chance_phrase(Document *document, const skm_odds *odds, double chance, double share) {
  skm_certainty certainty = skm_certainty_of(odds);
  certainty.fights = (uint64_t)round((double)certainty.fights * share);
  return skm_phrase(document, "%s", skm_likelihood_text(chance, NAN, certainty, 1).text);
}

static void add_chance_row(Table *table, const skm_odds *odds, const char *label, double chance) {
  Document *document = table->document;
  double noise = odds->fights > 0 ? Z_95 * sqrt(chance * (1 - chance) / (double)odds->fights) : 0;
  skm_table_tinted(table, TINT_BOLD, label);
  skm_table_tinted(table, TINT_BOLD, chance_phrase(document, odds, chance, 1));
  skm_table_tinted(table, TINT_FAINT,
                   noise > 0 ? skm_phrase(document, "±%s", skm_fixed_text(ceil(noise * 1000) / 10, 1).text)
                             : "");
}

static const char *share_phrase(Document *document, double share) {
  return isnan(share) ? "-" : skm_phrase(document, "%s%%", skm_fixed_text(share * 100, 0).text);
}

static void add_share_row(Table *table, const char *label, double share) {
  if (isnan(share))
    return;
  skm_table_cell(table, label);
  skm_table_cell(table, share_phrase(table->document, share));
  skm_table_cell(table, "");
}

static const char *xp_phrase(Document *document, double xp, const char *after) {
  return xp >= 0 && xp < 1e15 ? skm_phrase(document, "%s%s", skm_count_text((uint64_t)round(xp)).text, after)
                              : "";
}

Table skm_encounter_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "lrl"};
  EncounterFigures figures = skm_encounter_figures(labels, odds, 0);
  if (!skm_is_encounter(labels) || isnan(figures.drops))
    return table;
  add_chance_row(&table, odds, "someone drops", figures.drops);
  add_chance_row(&table, odds, "someone dies", figures.dies);
  add_chance_row(&table, odds, "all fall", figures.falls);
  add_share_row(&table, "hp spent", figures.hp_spent);
  add_share_row(&table, "slots spent", figures.slots_spent);
  if (!figures.rating)
    return table;
  const char *xp = xp_phrase(document, figures.xp, " XP");
  const char *adjusted = xp_phrase(document, figures.adjusted_xp, " adjusted");
  skm_table_cell(&table, "by the book");
  skm_table_cell(&table, figures.rating);
  skm_table_cell(&table, skm_phrase(document, "%s%s%s", xp, *xp && *adjusted ? ", " : "", adjusted));
  return table;
}

Table skm_encounter_day_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "rrrrrrrlr"};
  skm_table_heading(&table, (const char *const[]){"", "reached", "drops", "dies", "all fall", "hp spent",
                                                  "slots", "book", "XP"});
  for (int number = 1, count = skm_encounter_count(labels, odds); number <= count; number++) {
    EncounterFigures figures = skm_encounter_figures(labels, odds, number);
    skm_table_cell(&table, skm_count_text((uint64_t)number).text);
    skm_table_cell(&table, number == 1 ? "100%" : chance_phrase(document, odds, figures.reached, 1));
    skm_table_cell(&table, chance_phrase(document, odds, figures.drops, figures.reached));
    skm_table_cell(&table, chance_phrase(document, odds, figures.dies, figures.reached));
    skm_table_cell(&table, chance_phrase(document, odds, figures.falls, figures.reached));
    skm_table_cell(&table, share_phrase(document, figures.hp_spent));
    skm_table_cell(&table, share_phrase(document, figures.slots_spent));
    skm_table_cell(&table, figures.rating ? figures.rating : "-");
    skm_table_cell(&table, xp_phrase(document, figures.xp, ""));
  }
  return table;
}

static void put_figure_members(Document *document, EncounterFigures figures) {
  skm_json_number(document, "drops", figures.drops);
  skm_json_number(document, "dies", figures.dies);
  skm_json_number(document, "falls", figures.falls);
  skm_json_number(document, "hp_spent", figures.hp_spent);
  skm_json_number(document, "slots_spent", figures.slots_spent);
  skm_json_string(document, "rating", figures.rating);
  skm_json_number(document, "xp", round(figures.xp));
  skm_json_number(document, "adjusted_xp", round(figures.adjusted_xp));
}

void skm_put_encounter_member(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  if (!skm_is_encounter(labels))
    return;
  skm_json_break(document);
  skm_json_open(document, "encounter", '{');
  put_figure_members(document, skm_encounter_figures(labels, odds, 0));
  int count = skm_encounter_count(labels, odds);
  if (count > 0)
    skm_json_open(document, "day", '[');
  for (int number = 1; number <= count; number++) {
    EncounterFigures figures = skm_encounter_figures(labels, odds, number);
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_number(document, "reached", figures.reached);
    put_figure_members(document, figures);
    skm_json_close(document, '}');
  }
  if (count > 0)
    skm_json_close(document, ']');
  skm_json_open(document, "measures", '[');
  for (int measure = 0; measure < (int)labels->measures.count; measure++)
    if (skm_is_encounter_measure(labels, measure))
      skm_json_string(document, NULL, labels->measures.names[measure].text);
  skm_json_close(document, ']');
  skm_json_close(document, '}');
}
