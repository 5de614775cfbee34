#include "report/details.h"

#include "base/lists.h"
#include "report/histogram.h"
#include "report/odds.h"
#include "report/wording.h"
#include <math.h>
#include <string.h>

enum { TEXT_BINS = 20, SHARE_BAR = 20, MOST_SINGLE_FIGHTERS = 8 };

static const char *const side_names[] = {"heroes", "monsters"};

double skm_damage_share(const skm_details *details, skm_side side, double damage) {
  return details->damage[side] > 0 ? damage / details->damage[side] : NAN;
}

static bool is_grouped(const ResultLabels *labels) {
  return labels->fighter_count > MOST_SINGLE_FIGHTERS || has_drawn_waves(labels);
}

static bool shares_rows(const ResultLabels *labels, int fighter, int other) {
  const skm_fighter *fighters = labels->fighters;
  return fighter == other || (is_grouped(labels) && fighters[fighter].side == fighters[other].side &&
                              strcmp(fighters[fighter].definition, fighters[other].definition) == 0);
}

/* Adds the rows of a fighter, unless it shares those of an earlier one. The last is for passing. */
static void add_fighter_rows(Document *document, const FightStudy *study, int index, UseRows *rows) {
  const ResultLabels *labels = &study->labels;
  const skm_fighter *fighter = fighter_in(labels, index);
  UseRow *first = &rows->items[rows->count];
  int members = 0;
  for (int other = 0; other < labels->fighter_count; other++) {
    if (!shares_rows(labels, index, other))
      continue;
    if (other < index)
      return;
    const skm_fighter_details *figures = &study->details.fighters[other];
    for (int slot = 0; slot < fighter->action_count; slot++) {
      first[slot].figures.uses += figures->actions[slot].uses;
      first[slot].figures.damage += figures->actions[slot].damage;
    }
    first[fighter->action_count].figures.uses += figures->passes;
    members++;
  }
  const char *who = members > 1 ? skm_phrase(document, "%s (all)", fighter->definition) : fighter->name;
  for (int slot = 0; slot <= fighter->action_count; slot++)
    first[slot] =
        (UseRow){fighter->side, who,
                 slot < fighter->action_count ? action_name(labels, fighter->actions[slot]) : "(passes)",
                 first[slot].figures};
  rows->count += (size_t)fighter->action_count + (first[fighter->action_count].figures.uses > 0);
}

UseRows skm_action_rows(Document *document, const FightStudy *study) {
  size_t most = 1;
  for (int index = 0; index < study->labels.fighter_count; index++)
    most += (size_t)fighter_in(&study->labels, index)->action_count + 1;
  UseRows rows = {ARENA_NEW(&document->arena, UseRow, most), 0};
  if (!rows.items)
    document->out.status = SKM_NO_MEMORY;
  for (int index = 0; rows.items && index < study->labels.fighter_count; index++)
    add_fighter_rows(document, study, index, &rows);
  return rows;
}

static void add_action_row(Table *table, const skm_details *details, UseRow row) {
  double share = row.figures.damage > 0 ? skm_damage_share(details, row.side, row.figures.damage) : NAN;
  skm_table_cell(table, row.who);
  skm_table_cell(table, row.what);
  skm_table_cell(table, skm_mean_text(row.figures.uses).text);
  skm_table_cell(table, skm_mean_text(row.figures.damage > 0 ? row.figures.damage : NAN).text);
  skm_table_cell(table, skm_chance_text(share, 1).text);
  skm_table_tinted(table, row.side == SKM_HEROES ? TINT_WIN : TINT_LOSS,
                   skm_bar(table->document, share, SHARE_BAR));
}

Table skm_actions_table(Document *document, const FightStudy *study) {
  Table table = {.document = document, .alignment = "llrrrb"};
  skm_table_heading(&table, (const char *const[]){"fighter", "action", "uses", "damage", "share", ""});
  UseRows rows = skm_action_rows(document, study);
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++) {
    for (size_t i = 0; i < rows.count; i++)
      if (rows.items[i].side == side)
        add_action_row(&table, &study->details, rows.items[i]);
    double other = study->details.other_damage[side];
    if (other > 0)
      add_action_row(&table, &study->details,
                     (UseRow){side, side_names[side], "(other effects)", {NAN, other}});
  }
  return table;
}

static const char *stat_phrase(Document *document, const skm_worth *worth, double value) {
  bool is_chance = worth->step < 1;
  return skm_phrase(document, "%s%s", skm_number_text(value * (is_chance ? 100 : 1), 10).text,
                    is_chance ? "%" : "");
}

const char *skm_step_phrase(Document *document, const skm_worth *worth) {
  return skm_phrase(document, "%s to %s", stat_phrase(document, worth, worth->value),
                    stat_phrase(document, worth, worth->value + worth->step));
}

Table skm_worths_table(Document *document, const skm_details *details) {
  int figure = details->subject->main_figure;
  bool exact = details->worth_certainty.method == SKM_METHOD_EXACT;
  Table table = {.document = document, .alignment = exact ? "llrb" : "llrrb"};
  if (details->worth_count > 0)
    skm_table_heading(&table, (const char *const[]){"stat", "step", details->subject->figures[figure],
                                                    exact ? "" : "interval", ""});
  for (const skm_worth *worth = details->worths; worth < END_OF(details->worths, details->worth_count);
       worth++) {
    bool real = worth->significant;
    skm_table_cell(&table, worth->name);
    skm_table_cell(&table, skm_step_phrase(document, worth));
    skm_table_tinted(&table, real ? TINT_PLAIN : TINT_FAINT, skm_change_text(worth->change, figure).text);
    if (!exact)
      skm_table_cell(&table, isnan(worth->change)
                                 ? ""
                                 : skm_interval_phrase(document, worth->change, worth->margin, figure));
    skm_table_tinted(&table, worth->change > 0 ? TINT_WIN : TINT_LOSS,
                     real ? skm_bar(document, fabs(worth->change / details->worths[0].change), SHARE_BAR)
                          : "");
  }
  return table;
}

/* The share of fights that the distribution of rounds leaves out, if that is enough to matter; else 0. */
static double unlisted_share(const skm_details *details) {
  double rest = 1;
  for (size_t i = 0; i < details->rounds.count; i++)
    rest -= details->rounds.shares[i].chance;
  return rest > 0.001 ? rest : 0;
}

const char *skm_spread_method_phrase(Document *document, const skm_details *details) {
  if (details->exact)
    return "Exact.";
  return skm_phrase(document, "From %s.", skm_counted(document, details->fights, "sampled fight"));
}

const char *skm_rounds_method_phrase(Document *document, const skm_details *details) {
  const char *method = skm_spread_method_phrase(document, details);
  double rest = unlisted_share(details);
  if (rest == 0)
    return method;
  return skm_phrase(document, "%s Left out are the %s that take over 1,000 rounds or do not end.", method,
                    skm_share_text(rest, 1).text);
}

const char *skm_actions_method_phrase(Document *document, const skm_details *details) {
  return skm_phrase(
      document, details->exact ? "Uses are exact; damage is from %s.%s" : "From %s.%s",
      skm_counted(document, details->fights, "sampled fight"),
      unlisted_share(details) > 0 ? " Some are very long, and count only up to the limit on turns." : "");
}

const char *skm_worths_method_phrase(Document *document, const skm_details *details) {
  const char *phrase =
      details->worth_certainty.method == SKM_METHOD_EXACT ? "Each is exact." : "Each is solved.";
  if (details->worth_certainty.fights > 0)
    phrase = skm_phrase(document, "Each is from %s on the same dice, with a 95%% interval.",
                        skm_counted(document, details->worth_certainty.fights, "fight"));
  if (details->worth_certainty.method == SKM_METHOD_SEARCHED)
    phrase = skm_phrase(
        document, "%s A strong player, trained on the fight as it is, stood in for perfect play.", phrase);
  if (details->unweighed > 0)
    phrase = skm_phrase(document, "%s Only the first %d stats were weighed, of %s.", phrase, MOST_WORTHS,
                        skm_count_text(details->worth_count + details->unweighed).text);
  return phrase;
}

static void put_section(Document *document, const char *title, const char *explanation, Table table) {
  if (table.cells.count > 0) {
    skm_put(&document->out, "\n");
    skm_put_line(document, TINT_BOLD, title);
    skm_put_paragraph(document, explanation);
  }
  skm_table_put_spaced(table);
}

static void put_text(Document *document, const FightStudy *study) {
  const skm_details *details = &study->details;
  const char *method = skm_spread_method_phrase(document, details);
  skm_put_odds_text(document, &study->labels, study->version.odds);
  put_section(document, "The round in which it ends", skm_rounds_method_phrase(document, details),
              skm_histogram_table(document, skm_histogram_of(document, details->rounds, TEXT_BINS, details),
                                  "round"));
  for (uint32_t measure = 0; measure < study->labels.measures.count; measure++) {
    const char *name = study->labels.measures.names[measure].text;
    Histogram histogram = skm_histogram_of(document, details->measures[measure], TEXT_BINS, details);
    put_section(document, skm_phrase(document, "%s at the end", name), method,
                skm_histogram_table(document, histogram, name));
  }
  put_section(document, "Actions",
              skm_phrase(document, "Means for one fight, and the share of the side's damage. %s",
                         skm_actions_method_phrase(document, details)),
              skm_actions_table(document, study));
  put_section(document, "One more point",
              skm_phrase(document, "The change in the %s%s. %s", skm_main_figure_words(details->subject),
                         details->subject->goal ? "" : ", in percentage points",
                         skm_worths_method_phrase(document, &study->details)),
              skm_worths_table(document, &study->details));
}

static void put_distribution_member(Document *document, const char *key, skm_distribution distribution) {
  skm_json_break(document);
  skm_json_open(document, key, '[');
  for (size_t i = 0; i < distribution.count; i++) {
    skm_json_open(document, NULL, '{');
    skm_json_number(document, "value", distribution.shares[i].value);
    skm_json_number(document, "chance", distribution.shares[i].chance);
    skm_json_number(document, "win", distribution.shares[i].win_chance);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
}

static void put_fighter_member(Document *document, const FightStudy *study, int index) {
  const skm_fighter *fighter = fighter_in(&study->labels, index);
  const skm_fighter_details *figures = &study->details.fighters[index];
  skm_json_break(document);
  skm_json_open(document, fighter->name, '{');
  skm_json_open(document, "actions", '{');
  for (int slot = 0; slot < fighter->action_count; slot++) {
    skm_action_use action = figures->actions[slot];
    skm_json_open(document, action_name(&study->labels, fighter->actions[slot]), '{');
    skm_json_number(document, "uses", action.uses);
    skm_json_number(document, "damage", action.damage);
    skm_json_number(document, "share", skm_damage_share(&study->details, fighter->side, action.damage));
    skm_json_close(document, '}');
  }
  skm_json_close(document, '}');
  skm_json_number(document, "passes", figures->passes);
  skm_json_number(document, "max_hp", figures->max_hp);
  skm_json_open(document, "hp", '[');
  for (size_t round = 0; round <= study->details.round_count; round++)
    skm_json_number(document, NULL, figures->hp[round]);
  skm_json_close(document, ']');
  skm_json_close(document, '}');
}

static void put_worths_member(Document *document, const skm_details *details) {
  skm_json_string(document, "worth_of", details->subject->figures[details->subject->main_figure]);
  skm_json_open(document, "worth", '[');
  for (const skm_worth *worth = details->worths; worth < END_OF(details->worths, details->worth_count);
       worth++) {
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "stat", worth->name);
    skm_json_number(document, "value", worth->value);
    skm_json_number(document, "step", worth->step);
    skm_json_number(document, "change", worth->change);
    skm_json_interval(document, "interval", worth->change - worth->margin, worth->change + worth->margin);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
}

static void put_json(Document *document, const FightStudy *study) {
  const skm_details *details = &study->details;
  skm_json_open(document, NULL, '{');
  skm_put_odds_members(document, &study->labels, study->version.odds);
  skm_json_break(document);
  skm_json_open(document, "details", '{');
  skm_json_bool(document, "exact", details->exact);
  skm_json_count(document, "fights", details->fights);
  put_distribution_member(document, "rounds", details->rounds);
  skm_json_open(document, "measures", '{');
  for (uint32_t measure = 0; measure < study->labels.measures.count; measure++)
    put_distribution_member(document, study->labels.measures.names[measure].text, details->measures[measure]);
  skm_json_close(document, '}');
  skm_json_open(document, "fighters", '{');
  for (int fighter = 0; fighter < study->labels.fighter_count; fighter++)
    put_fighter_member(document, study, fighter);
  skm_json_close(document, '}');
  skm_json_break(document);
  skm_json_open(document, "other_damage", '{');
  for (int side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    skm_json_number(document, side_names[side], details->other_damage[side]);
  skm_json_close(document, '}');
  put_worths_member(document, &study->details);
  skm_put(&document->out, "}}\n");
}

/* `item` is a name, or NULL where `number` stands for it. */
static void put_csv_row(Document *document, const char *table, const char *subject, const char *item,
                        double number, double value) {
  skm_put_format(&document->out, "%s,", table);
  skm_put_csv_cell(&document->out, subject);
  if (item) {
    skm_put(&document->out, ",");
    skm_put_csv_cell(&document->out, item);
  } else {
    skm_csv_number(document, number);
  }
  skm_csv_number(document, value);
  skm_put(&document->out, "\n");
}

static void put_csv(Document *document, const FightStudy *study) {
  const skm_details *details = &study->details;
  const ResultLabels *labels = &study->labels;
  skm_put(&document->out, "table,subject,item,value\n");
  for (size_t i = 0; i < labels->subject.caveat_count; i++)
    put_csv_row(document, "caveat", labels->subject.caveats[i], "", 0, NAN);
  for (int figure = 0; figure < (int)labels->subject.figure_count; figure++) {
    const char *name = figure_name(labels, figure);
    put_csv_row(document, "odds", name, "", 0, skm_figure_of(study->version.odds, figure));
    if (figure < SKM_FIGURE_ROUNDS || is_goal(&labels->subject, figure))
      continue;
    skm_distribution spread =
        figure == SKM_FIGURE_ROUNDS ? details->rounds : details->measures[figure - SKM_FIGURE_FIRST_MEASURE];
    for (size_t i = 0; i < spread.count; i++)
      put_csv_row(document, "chance", name, NULL, spread.shares[i].value, spread.shares[i].chance);
  }
  for (int index = 0; index < labels->fighter_count; index++) {
    const skm_fighter *fighter = fighter_in(labels, index);
    for (int slot = 0; slot < fighter->action_count; slot++) {
      const char *action = action_name(labels, fighter->actions[slot]);
      put_csv_row(document, "uses", fighter->name, action, 0, details->fighters[index].actions[slot].uses);
      put_csv_row(document, "damage", fighter->name, action, 0,
                  details->fighters[index].actions[slot].damage);
    }
  }
  for (const skm_worth *worth = details->worths; worth < END_OF(details->worths, details->worth_count);
       worth++)
    put_csv_row(document, "worth", worth->name, NULL, worth->step, worth->change);
}

skm_status skm_details_write(const skm_details *details, const skm_style *style, const skm_writer *writer,
                             skm_error *error) {
  const FightStudy *study = (const FightStudy *)details;
  Document document = skm_document_open(&study->arena.allocator, style, writer);
  if (document.style.layout == SKM_LAYOUT_JSON)
    put_json(&document, study);
  else if (document.style.layout == SKM_LAYOUT_CSV)
    put_csv(&document, study);
  else
    put_text(&document, study);
  return skm_document_finish(&document, error);
}
