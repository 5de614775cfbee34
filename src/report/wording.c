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
  if (certainty.settled && (chance <= 0 || (isnan(rest) ? chance >= 1 : rest <= 0)))
    return skm_chance_text(chance <= 0 ? 0 : 1, decimals);
  return skm_chance_text(fmin(fmax(chance, sliver), 1 - sliver), decimals);
}

skm_digits skm_figure_text(const double *figures, int figure, skm_certainty certainty, int decimals) {
  if (figure >= SKM_FIGURE_ROUNDS)
    return skm_mean_text(figures[figure]);
  double rest = figures[(figure + 1) % SKM_FIGURE_ROUNDS] + figures[(figure + 2) % SKM_FIGURE_ROUNDS];
  return skm_likelihood_text(figures[figure], rest, certainty, decimals);
}

skm_digits skm_part_text(const skm_odds *odds, double chance, int decimals) {
  return skm_likelihood_text(chance, NAN, skm_certainty_of(odds), decimals);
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

static bool is_first_monster_of_its_kind(const ResultLabels *labels, int fighter) {
  const skm_fighter *fighters = labels->fighters;
  for (int earlier = 0; earlier < fighter; earlier++)
    if (fighters[earlier].side == SKM_MONSTERS &&
        strcmp(fighters[earlier].definition, fighters[fighter].definition) == 0)
      return false;
  return fighters[fighter].side == SKM_MONSTERS;
}

/* Waves that are drawn by chance cannot be told in order. */
static const char *drawn_waves_phrase(Document *document, const ResultLabels *labels) {
  const char *phrase =
      skm_phrase(document, "%s drawn from", skm_counted(document, (uint64_t)labels->wave_total, "wave"));
  int kinds = 0;
  for (int fighter = 0; fighter < labels->fighter_count; fighter++)
    if (is_first_monster_of_its_kind(labels, fighter) && ++kinds <= MOST_NAMED_GROUPS)
      phrase =
          skm_phrase(document, "%s%s %s", phrase, kinds > 1 ? "," : "", labels->fighters[fighter].definition);
  return kinds > MOST_NAMED_GROUPS ? skm_phrase(document, "%s and %d more", phrase, kinds - MOST_NAMED_GROUPS)
                                   : phrase;
}

const char *skm_sides_phrase(Document *document, const ResultLabels *labels) {

  return skm_phrase(document, "%s against %s", side_phrase(document, labels, SKM_HEROES),
                    has_drawn_waves(labels) ? drawn_waves_phrase(document, labels)
                                            : side_phrase(document, labels, SKM_MONSTERS));
}

const char *skm_main_figure_words(const skm_subject *subject) {
  return subject->goal ? "mean of the goal" : "chance of a win";
}

const char *skm_bound_word(bool heroes_choose, bool monsters_choose) {
  if (heroes_choose && monsters_choose)
    return "neither";
  return heroes_choose ? "lower" : "upper";
}

const char *skm_search_meaning(bool heroes_choose, bool monsters_choose, bool has_goal) {
  if (heroes_choose && monsters_choose)
    return "Strong players stood in for perfect play on both sides. This is only how those two fare, and is "
           "neither a lower nor an upper bound: perfect play may give quite another figure.";
  if (has_goal)
    return heroes_choose ? "A strong player stood in for perfect heroes, so the goal's mean is a lower "
                           "bound. The other figures only describe that player."
                         : "A strong player stood in for perfect monsters, so the goal's mean is an upper "
                           "bound. The other figures only describe that player.";
  return heroes_choose
             ? "A strong player stood in for perfect heroes, so this is a lower bound: perfect play "
               "wins at least as often."
             : "A strong player stood in for perfect monsters, so this is an upper bound: against "
               "perfect play the heroes win no more often.";
}

static const char *perfect_sides(Document *document, const skm_odds *odds) {
  if (!odds->heroes_choose && !odds->monsters_choose)
    return "";
  const char *one_side = odds->heroes_choose ? "The heroes" : "The monsters";
  return skm_phrase(document, " %s play perfectly%s.",
                    odds->heroes_choose && odds->monsters_choose ? "Both sides" : one_side,
                    isnan(odds->goal) ? "" : ", by the goal");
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

static const char *interval_phrase(Document *document, const skm_odds *odds) {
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

const char *skm_range_phrase(Document *document, double low, double high) {
  /* Rounded outward, so that the range stays true; the slack is the solver's own rounding. */
  const double places = 1e4;
  const double slack = 1e-6;
  return skm_phrase(document, "%s to %s", skm_chance_text(floor(low * places + slack) / places, 2).text,
                    skm_chance_text(ceil(high * places - slack) / places, 2).text);
}

const char *skm_bounds_phrase(Document *document, const skm_odds *odds) {
  return skm_range_phrase(document, odds->low, odds->high);
}

/* Rounded up, so that it stays a bound. */
static skm_digits error_text(double error) {
  double unit = 1;
  while (unit * 10 > error && unit > 1e-300)
    unit /= 10;
  return isfinite(error) ? skm_number_text(ceil(error / unit) * unit, 15) : (skm_digits){"?"};
}

const char *skm_bounded_mean_phrase(Document *document, double mean, double bound) {
  if (skm_notable_bound(mean, bound) == 0)
    return skm_phrase(document, "%s", skm_mean_text(mean).text);
  return skm_phrase(document, "%s ±%s", skm_mean_text(mean).text, error_text(bound).text);
}

const char *skm_goal_phrase(Document *document, const skm_subject *subject, const skm_odds *odds) {
  return skm_phrase(document, "The goal averages %s: %s",
                    skm_bounded_mean_phrase(document, odds->goal, odds->goal_error), subject->goal);
}

const char *skm_wide_phrase(Document *document, const skm_odds *odds) {
  double share = (odds->win - odds->low) / (odds->high - odds->low);
  const char *end = share < 0.5 ? "its low end" : "its high end";
  return skm_phrase(
      document,
      "The range is wide because %s. The other figures describe %s; sampling plays whole fights instead.",
      odds->note ? odds->note : "the fight was cut off",
      share < 0.05 || share > 0.95 ? end : "one way of playing within it");
}

const char *skm_method_phrase(Document *document, const skm_odds *odds) {
  if (odds->method == SKM_METHOD_EXACT)
    return skm_phrase(document, "Exact: solved over %s, to within 1e-%d.%s",
                      skm_counted(document, odds->states, "state"), sure_places(odds->error),
                      perfect_sides(document, odds));
  if (skm_is_wide(odds))
    return skm_phrase(document, "Bounded: solved over %s.%s", skm_counted(document, odds->states, "state"),
                      perfect_sides(document, odds));
  const char *range = interval_phrase(document, odds);
  if (odds->method == SKM_METHOD_BOUNDED)
    return skm_phrase(document, "Bounded: solved over %s. The chance of a win lies %s.%s",
                      skm_counted(document, odds->states, "state"), range, perfect_sides(document, odds));
  const char *sample = skm_phrase(document, "%s. With 95%% confidence the chance of a win%s is %s.",
                                  skm_counted(document, odds->fights, "fight"),
                                  odds->unfinished > 0 ? " within the limit on turns" : "", range);
  if (odds->method == SKM_METHOD_SEARCHED && odds->heroes_choose && odds->monsters_choose)
    sample = skm_phrase(document, "%s, with sampling noise of %s points.",
                        skm_counted(document, odds->fights, "fight"), skm_mean_text(odds->error * 100).text);
  if (odds->method == SKM_METHOD_SIMULATED)
    return skm_phrase(document, "Simulated: %s%s", sample, perfect_sides(document, odds));
  return skm_phrase(document, "Searched at effort %d of 5: %s %s", odds->effort, sample,
                    skm_search_meaning(odds->heroes_choose, odds->monsters_choose, !isnan(odds->goal)));
}

static const char *move_phrase(Document *document, const ResultLabels *labels, int opener, skm_choice move) {
  const char *action = action_name(labels, move.action);
  const char *target = fighter_name(labels, move.target);
  if (!action)
    return "nothing";
  return !target || move.target == opener ? action : skm_phrase(document, "%s on %s", action, target);
}

const char *skm_opening_phrase(Document *document, const ResultLabels *labels, const skm_odds *odds) {
  const char *opener = fighter_name(labels, odds->opener);
  if (!opener || !action_name(labels, odds->opening.action))
    return NULL;
  if (odds->mix_count <= 1)
    return skm_phrase(document, "%s uses %s", opener,
                      move_phrase(document, labels, odds->opener, odds->opening));
  const char *phrase = skm_phrase(document, "%s mixes", opener);
  for (int index = 0; index < odds->mix_count; index++) {
    skm_choice move;
    double chance = skm_odds_mix(odds, index, &move);
    const char *joint = index + 1 < odds->mix_count ? "," : " and";
    phrase = skm_phrase(document, "%s%s %s (%s)", phrase, index > 0 ? joint : "",
                        move_phrase(document, labels, odds->opener, move), skm_chance_text(chance, 1).text);
  }
  return phrase;
}
