#include "analysis/encounter.h"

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

bool skm_is_encounter(const ResultLabels *labels) {
  return find_measure(labels, "drops", 0) != SKM_NONE && find_measure(labels, "dies", 0) != SKM_NONE;
}

bool skm_is_encounter_day(const ResultLabels *labels) {
  return skm_is_encounter(labels) && find_measure(labels, "reached", 2) != SKM_NONE;
}

bool skm_is_encounter_measure(const ResultLabels *labels, int measure) {
  const char *key = labels->measures.names[measure].key;
  for (size_t i = 0; skm_is_encounter(labels) && i < COUNT_OF(measure_names); i++) {
    size_t length = strlen(measure_names[i]);
    if (strncmp(key, measure_names[i], length) != 0)
      continue;
    const char *rest = key + length;
    if (!*rest || (rest[0] == '_' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]))
      return true;
  }
  return false;
}

int skm_encounter_count(const ResultLabels *labels, const skm_odds *odds) {
  int count = 0;
  while (skm_is_encounter_day(labels) && count < odds->wave_count &&
         find_measure(labels, "reached", count + 1) != SKM_NONE)
    count++;
  return count;
}

EncounterFigures skm_encounter_figures(const ResultLabels *labels, const skm_odds *odds, int encounter) {
  double reached = encounter > 0 ? mean_of(labels, odds, "reached", encounter) : 1;
  double whole = reached > 0 ? reached : NAN;
  /* Of a whole day, the measures of the book would be those of its last encounter. */
  double rated = encounter == 0 && skm_is_encounter_day(labels) ? NAN : whole;
  double rating = mean_of(labels, odds, "xp_rating", encounter) / rated;
  size_t hardest = COUNT_OF(ratings) - 1;
  return (EncounterFigures){
      .reached = reached,
      .drops = mean_of(labels, odds, "drops", encounter) / whole,
      .dies = mean_of(labels, odds, "dies", encounter) / whole,
      .falls = encounter > 0 ? mean_of(labels, odds, "falls", encounter) / whole : odds->loss,
      .hp_spent = mean_of(labels, odds, "hp_spent", encounter) / whole,
      .slots_spent = mean_of(labels, odds, "slots_spent", encounter) / whole,
      .rating = isnan(rating) ? NULL : ratings[(size_t)fmin(fmax(round(rating), 0), (double)hardest)],
      .xp = mean_of(labels, odds, "xp", encounter) / rated,
      .adjusted_xp = mean_of(labels, odds, "adjusted_xp", encounter) / rated};
}
