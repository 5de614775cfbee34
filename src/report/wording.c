#include "report/wording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMED_GROUPS = 8 };

/* How common an outcome may well be though `fights` never showed it: the end of its Wilson interval. */
static skm_digits unseen_text(bool always, uint64_t fights, int decimals) {
  const double z_squared = Z_95 * Z_95;
  double places = 1;
  for (int i = 0; i < decimals; i++)
    places *= 10;
  double percent = ceil(z_squared / ((double)fights + z_squared) * 100 * places) / places;
  skm_digits result;
  (void)snprintf(result.text, sizeof result.text, "%s%.30s%%", always ? ">" : "<",
                 skm_fixed_text(always ? 100 - percent : percent, decimals).text);
  return result;
}

skm_digits skm_likelihood_text(double chance, double rest, skm_certainty certainty, int decimals) {
  const double sliver = 1e-15;
  if (isnan(chance))
    return skm_chance_text(chance, decimals);
  if (certainty.fights > 0 && (chance <= 0 || chance >= 1))
    return unseen_text(chance >= 1, certainty.fights, decimals);
  if (certainty.settled && (chance <= 0 || rest <= 0))
    return skm_chance_text(chance <= 0 ? 0 : 1, decimals);
  return skm_chance_text(fmin(fmax(chance, sliver), 1 - sliver), decimals);
}

skm_digits skm_figure_text(const double *figures, int figure, skm_certainty certainty, int decimals) {
  if (figure >= SKM_FIGURE_ROUNDS)
    return skm_mean_text(figures[figure]);
  double rest = figures[(figure + 1) % SKM_FIGURE_ROUNDS] + figures[(figure + 2) % SKM_FIGURE_ROUNDS];
  return skm_likelihood_text(figures[figure], rest, certainty, decimals);
}

skm_digits skm_percent_text(double chance, bool is_certain) {
  if (isnan(chance))
    return (skm_digits){"-"};
  if (is_certain)
    return chance < 0.5 ? (skm_digits){"0"} : (skm_digits){"100"};
  if (chance < 0.01 || chance > 0.99)
    return chance < 0.5 ? (skm_digits){"<1"} : (skm_digits){">99"};
  return skm_fixed_text(chance * 100, 0);
}

skm_digits skm_share_text(double share, int decimals) {
  return skm_likelihood_text(share > 0 ? share : NAN, NAN, (skm_certainty){0}, decimals);
}

skm_digits skm_change_text(double change, int figure) {
  if (isnan(change))
    return (skm_digits){"-"};
  const double rounding = 1e-9;
  double shown = fabs(change) * (figure < SKM_FIGURE_ROUNDS ? 100 : 1);
  skm_digits size =
      shown < 0.005 && fabs(change) > rounding ? skm_number_text(shown, 1) : skm_fixed_text(shown, 2);
  if (!strpbrk(size.text, "123456789"))
    return size;
  skm_digits result;
  (void)snprintf(result.text, sizeof result.text, "%c%.30s", change < 0 ? '-' : '+', size.text);
  return result;
}

const char *skm_interval_phrase(Document *document, double change, double margin, int figure) {
  double most = figure < SKM_FIGURE_ROUNDS ? 1 : INFINITY;
  double low = change - margin;
  double high = change + margin;
  return skm_phrase(document, "%s to %s", skm_change_text(low < -most ? -most : low, figure).text,
                    skm_change_text(high > most ? most : high, figure).text);
}

static bool same_wave(const skm_fighter *fighter, const skm_fighter *other) {
  return other && fighter->side == other->side && fighter->wave == other->wave;
}

/* How many fighters from `first` on are the same definition in the same wave. */
static int group_size(const ResultLabels *labels, int first) {
  const skm_fighter *fighter = fighter_in(labels, first);
  int size = 1;
  while (same_wave(fighter, fighter_in(labels, first + size)) &&
         strcmp(fighter->definition, fighter_in(labels, first + size)->definition) == 0)
    size++;
  return size;
}

static const char *side_phrase(Document *document, const ResultLabels *labels, skm_side side) {
  const char *phrase = "";
  const skm_fighter *previous = NULL;
  int groups = 0;
  int unnamed = 0;
  for (int first = 0, size = 0; first < labels->fighter_count; first += size) {
    const skm_fighter *fighter = fighter_in(labels, first);
    size = group_size(labels, first);
    if (fighter->side != side)
      continue;
    if (++groups > MOST_NAMED_GROUPS) {
      unnamed += size;
      continue;
    }
    const char *joint = same_wave(fighter, fighter_in(labels, first + size)) ? ", " : " and ";
    if (!same_wave(fighter, previous))
      joint = previous ? ", then " : "";
    phrase = skm_phrase(document, "%s%s%s%s", phrase, joint, fighter->definition,
                        size > 1 ? skm_phrase(document, " x%d", size) : "");
    previous = fighter;
  }
  return unnamed > 0 ? skm_phrase(document, "%s and %d more", phrase, unnamed) : phrase;
}

const char *skm_sides_phrase(Document *document, const ResultLabels *labels) {
  return skm_phrase(document, "%s against %s", side_phrase(document, labels, SKM_HEROES),
                    side_phrase(document, labels, SKM_MONSTERS));
}

const char *skm_search_meaning(bool heroes_choose, bool monsters_choose) {
  if (heroes_choose && monsters_choose)
    return "A strong player stood in for perfect play on both sides, so this is neither a lower nor an upper "
           "bound.";
  return heroes_choose
             ? "A strong player stood in for perfect heroes, so this is a lower bound: perfect play "
               "wins at least as often."
             : "A strong player stood in for perfect monsters, so this is an upper bound: against "
               "perfect play the heroes win no more often.";
}

static const char *perfect_sides(const skm_odds *odds) {
  if (odds->heroes_choose)
    return odds->monsters_choose ? " Both sides play perfectly." : " The heroes play perfectly.";
  return odds->monsters_choose ? " The monsters play perfectly." : "";
}

/* The least power of ten that is no smaller than `error`, from 1e-15 up, as its negated exponent. */
static int sure_places(double error) {
  int places = 0;
  double bound = 0.1;
  while (places < 15 && error <= bound) {
    places++;
    bound /= 10;
  }
  return places;
}

static const char *range_phrase(Document *document, const skm_odds *odds) {
  int decimals = 2;
  double last_place = 1e-4;
  while (decimals < 8 && odds->error < last_place * 2) { /* enough places to tell the ends apart */
    decimals++;
    last_place /= 10;
  }
  skm_digits low = skm_chance_text(odds->low, decimals);
  skm_digits high = skm_chance_text(odds->high, decimals);
  bool has_low = odds->low >= last_place;
  bool has_high = odds->high <= 1 - last_place;
  if (has_low && has_high)
    return skm_phrase(document, "between %s and %s", low.text, high.text);
  if (has_low || has_high)
    return skm_phrase(document, "%s %s", has_low ? "above" : "below", has_low ? low.text : high.text);
  return "anywhere from 0% to 100%";
}

const char *skm_note_phrase(Document *document, const skm_odds *odds) {
  return odds->note ? skm_phrase(document, "Note: %s.", odds->note) : NULL;
}

bool skm_is_wide(const skm_odds *odds) {

  return odds->method == SKM_METHOD_BOUNDED && odds->high - odds->low >= WIDE_RANGE;
}

const char *skm_bounds_phrase(Document *document, const skm_odds *odds) {
  /* Rounded outward, so that the range stays true; the slack is the solver's own rounding. */
  const double places = 1e4;
  const double slack = 1e-6;
  return skm_phrase(document, "%s to %s", skm_chance_text(floor(odds->low * places + slack) / places, 2).text,
                    skm_chance_text(ceil(odds->high * places - slack) / places, 2).text);
}

const char *skm_wide_phrase(Document *document, bool commits_at_round_start, const skm_odds *odds) {
  if (commits_at_round_start && odds->heroes_choose && odds->monsters_choose)
    return "Both sides commit unseen, and solving only bounds such a fight. The low end, which the other "
           "figures describe, has the heroes commit first and the monsters see their moves; the high end is "
           "the reverse. Sampling with the search player, who mixes its moves, gives a single figure.";
  return skm_phrase(document,
                    "The range is wide because %s. The other figures describe its %s end; "
                    "sampling plays whole fights instead.",
                    odds->note ? odds->note : "the fight was cut off",
                    odds->win - odds->low < odds->high - odds->win ? "low" : "high");
}

const char *skm_method_phrase(Document *document, const skm_odds *odds) {
  if (odds->method == SKM_METHOD_EXACT)
    return skm_phrase(document, "Exact: solved over %s, to within 1e-%d.%s",
                      skm_counted(document, odds->states, "state"), sure_places(odds->error),
                      perfect_sides(odds));
  if (skm_is_wide(odds))
    return skm_phrase(document, "Bounded: solved over %s.%s", skm_counted(document, odds->states, "state"),
                      perfect_sides(odds));
  const char *range = range_phrase(document, odds);
  if (odds->method == SKM_METHOD_BOUNDED)
    return skm_phrase(document, "Bounded: solved over %s. The chance of a win lies %s.%s",
                      skm_counted(document, odds->states, "state"), range, perfect_sides(odds));
  const char *sample = skm_phrase(document, "%s. With 95%% confidence the chance of a win is %s.",
                                  skm_counted(document, odds->fights, "fight"), range);
  if (odds->method == SKM_METHOD_SIMULATED)
    return skm_phrase(document, "Simulated: %s%s", sample, perfect_sides(odds));
  return skm_phrase(document, "Searched at effort %d of 5: %s %s", odds->effort, sample,
                    skm_search_meaning(odds->heroes_choose, odds->monsters_choose));
}

const char *skm_opening_phrase(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  const char *opener = fighter_name(labels, odds->opener);
  const char *action = action_name(labels, odds->opening.action);
  if (!opener || !action)
    return NULL;
  const char *target = fighter_name(labels, odds->opening.target);
  if (!target || odds->opening.target == odds->opener)
    return skm_phrase(document, "%s uses %s", opener, action);
  return skm_phrase(document, "%s uses %s on %s", opener, action, target);
}
