#include "report/encounter.h"

#include "report/wording.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const measure_names[] = {"drops",       "dies",      "hp_spent", "slots_spent", "xp",
                                            "adjusted_xp", "xp_rating", "reached",  "falls"};
static const char *const ratings[] = {"trivial", "easy", "medium", "hard", "deadly"};

/* Of one encounter, counted from 1, or of the whole fight if that is 0. SKM_NONE if there is none. */
static int find_measure(const ResultLabels *labels, const char *name, int encounter) {
  char key[32];
  (void)snprintf(key, sizeof key, "%s_%d", name, encounter);
  return skm_names_find(&labels->measures, encounter > 0 ? key : name);
}

static double mean_of(const ResultLabels *labels, const skm_odds *odds, const char *name, int encounter) {
  return skm_odds_measure(odds, find_measure(labels, name, encounter));
}

static bool is_encounter(const ResultLabels *labels) {
  return find_measure(labels, "drops", 0) != SKM_NONE && find_measure(labels, "dies", 0) != SKM_NONE;
}

bool skm_is_encounter_day(const ResultLabels *labels) {
  return is_encounter(labels) && find_measure(labels, "reached", 2) != SKM_NONE;
}

bool skm_is_encounter_measure(const ResultLabels *labels, int measure) {
  const char *key = labels->measures.names[measure].key;
  for (size_t i = 0; is_encounter(labels) && i < COUNT_OF(measure_names); i++) {
    size_t length = strlen(measure_names[i]);
    if (strncmp(key, measure_names[i], length) != 0)
      continue;
    const char *rest = key + length;
    if (!*rest || (rest[0] == '_' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]))
      return true;
  }
  return false;
}

/* `chance` is among the `share` of all fights that reach its encounter. */
static const char *chance_phrase(Document *document, const skm_odds *odds, double chance, double share) {
  skm_certainty certainty = skm_certainty_of(odds);
  certainty.fights = (uint64_t)round((double)certainty.fights * share);
  return skm_phrase(document, "%s", skm_likelihood_text(chance, 1 - chance, certainty, 1).text);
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

static const char *rating_word(double rating) {
  size_t last = COUNT_OF(ratings) - 1;
  return isnan(rating) ? "-" : ratings[(size_t)fmin(fmax(round(rating), 0), (double)last)];
}

static const char *xp_phrase(Document *document, double xp, const char *after) {
  return xp >= 0 && xp < 1e15 ? skm_phrase(document, "%s%s", skm_count_text((uint64_t)round(xp)).text, after)
                              : "";
}

Table skm_encounter_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  Table table = {.document = document, .alignment = "lrl"};
  if (!is_encounter(labels) || isnan(mean_of(labels, odds, "drops", 0)))
    return table;
  add_chance_row(&table, odds, "someone drops", mean_of(labels, odds, "drops", 0));
  add_chance_row(&table, odds, "someone dies", mean_of(labels, odds, "dies", 0));
  add_chance_row(&table, odds, "all fall", odds->loss);
  add_share_row(&table, "hp spent", mean_of(labels, odds, "hp_spent", 0));
  add_share_row(&table, "slots spent", mean_of(labels, odds, "slots_spent", 0));
  double rating = mean_of(labels, odds, "xp_rating", 0);
  if (isnan(rating) || skm_is_encounter_day(labels))
    return table;
  const char *xp = xp_phrase(document, mean_of(labels, odds, "xp", 0), " XP");
  const char *adjusted = xp_phrase(document, mean_of(labels, odds, "adjusted_xp", 0), " adjusted");
  skm_table_cell(&table, "by the book");
  skm_table_cell(&table, rating_word(rating));
  skm_table_cell(&table, skm_phrase(document, "%s%s%s", xp, *xp && *adjusted ? ", " : "", adjusted));
  return table;
}

Table skm_encounter_day_table(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  static const char *const chances[] = {"drops", "dies", "falls"};
  Table table = {.document = document, .alignment = "rrrrrrrlr"};
  skm_table_heading(&table, (const char *const[]){"", "reached", "drops", "dies", "all fall", "hp spent",
                                                  "slots", "book", "XP"});
  for (int number = 1; number <= odds->wave_count && find_measure(labels, "reached", number) != SKM_NONE;
       number++) {
    double reached = mean_of(labels, odds, "reached", number);
    double whole = reached > 0 ? reached : NAN;
    skm_table_cell(&table, skm_count_text((uint64_t)number).text);
    skm_table_cell(&table, number == 1 ? "100%" : chance_phrase(document, odds, reached, 1));
    for (size_t i = 0; i < COUNT_OF(chances); i++)
      skm_table_cell(&table, reached > 0
                                 ? chance_phrase(document, odds,
                                                 mean_of(labels, odds, chances[i], number) / whole, reached)
                                 : "-");
    skm_table_cell(&table, share_phrase(document, mean_of(labels, odds, "hp_spent", number) / whole));
    skm_table_cell(&table, share_phrase(document, mean_of(labels, odds, "slots_spent", number) / whole));
    skm_table_cell(&table, rating_word(mean_of(labels, odds, "xp_rating", number) / whole));
    skm_table_cell(&table, xp_phrase(document, mean_of(labels, odds, "xp", number) / whole, ""));
  }
  return table;
}
