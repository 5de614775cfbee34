#include "machine/faults.h"

#include "base/format_limits.h"
#include "base/number.h"
#include "script/arithmetic.h"
#include <stdio.h>
#include <string.h>

bool skm_fail_chance(skm_error *error, Place place, double chance) {
  skm_digits digits = skm_number_text(chance, 10);
  return skm_fail(error, SKM_BAD_INPUT, place,
                  "a chance goes from 0 to 1, and this one is %s; did you mean %s%%?", digits.text,
                  digits.text);
}

bool skm_fail_count(skm_error *error, Place place, const char *what, double count, double most) {
  return skm_fail(error, SKM_OVER_LIMIT, place, "%s is %s, past the limit of %s", what,
                  skm_number_text(count, 12).text, skm_count_text((uint64_t)most).text);
}

bool skm_fail_stored(skm_error *error, Place place, const char *stat, double value) {
  return skm_fail(error, SKM_BAD_INPUT, place, "`%s` cannot hold %s: a stat stays within ±%s", stat,
                  skm_number_text(value, 12).text, skm_count_text(LARGEST_STORED).text);
}

bool skm_fail_steps(skm_error *error, Place place) {
  return skm_fail(error, SKM_OVER_LIMIT, place,
                  "this takes more than the limit of %s script steps in one action or hook",
                  skm_count_text(MOST_SCRIPT_STEPS).text);
}

bool skm_fail_swap(skm_error *error, Place place, const char *one, const char *other) {
  skm_fail(error, SKM_BAD_INPUT, place, "`%s` and `%s` are on different sides, so they cannot change places",
           one, other);
  return skm_hint(error, "Aim the action at an ally, or push an enemy along its own line with `move`.");
}

bool skm_fail_card(skm_error *error, Place place, const char *fighter, const char *card) {
  skm_fail(error, SKM_BAD_INPUT, place, "the `deck` of `%s` does not name the card `%s`", fighter, card);
  return skm_hint(error, "Add `%s x0` to it.", card);
}

bool skm_dice_check(DiceStyle style, double count, double sides, double detail, Dice *dice, Place place,
                    skm_error *error) {
  bool keeps = style == DICE_KEEP_HIGHEST || style == DICE_KEEP_LOWEST;
  double most = keeps ? MOST_KEPT_DICE : MOST_DICE;
  count = round_down(count);
  sides = round_down(sides);
  detail = larger(round_down(detail), 0);
  if (!(count <= most))
    return skm_fail_count(error, place, "the number of dice in this roll", count, most);
  if (!(sides <= (double)MOST_SIDES))
    return skm_fail_count(error, place, "the number of sides", sides, MOST_SIDES);
  if (style == DICE_EXPLODE && detail > (double)MOST_EXPLOSIONS)
    return skm_fail_count(error, place, "the number of explosions", detail, MOST_EXPLOSIONS);
  if (count >= 1 && sides < 1)
    return skm_fail(error, SKM_BAD_INPUT, place, "a die needs at least 1 side, and this one has %s",
                    skm_number_text(sides, 10).text);
  count = larger(count, 0);
  *dice = (Dice){.style = style,
                 .count = (uint32_t)count,
                 .sides = (uint32_t)larger(sides, 1),
                 .detail = (uint32_t)(keeps ? smaller(detail, count) : detail)};
  return true;
}

bool skm_between_check(double low, double high, Dice *die, double *base, Place place, skm_error *error) {
  double first = round_up(low);
  double span = round_down(high) - first + 1;
  if (!(span >= 1))
    return skm_fail(error, SKM_BAD_INPUT, place, "there is no whole number from %s up to %s",
                    skm_number_text(low, 10).text, skm_number_text(high, 10).text);
  if (span - 1 > (double)MOST_SIDES)
    return skm_fail_count(error, place, "the span of `between`", span - 1, MOST_SIDES);
  *die = (Dice){.count = 1, .sides = (uint32_t)span};
  *base = first - 1;
  return true;
}

Halt skm_machine_failed(const Machine *machine) {
  enum { ENOUGH = 360 };
  const skm_fight *fight = machine->fight;
  if (machine->error->status == SKM_NO_MEMORY)
    return HALT_FAILED;
  char text[sizeof machine->error->hint] = "It happened";
  size_t used = strlen(text);
  /* The solver keeps only as much of the round as formulas can tell apart. */
  double round = machine->trace ? machine->cells[fight->round] : machine->position.round;
  if (!machine->trace || round < fight->round_wrap - fight->round_period)
    used +=
        (size_t)snprintf(text + used, sizeof text - used, " in round %s", skm_number_text(round, 10).text);
  const char *separator = " with ";
  for (Cell cell = 0; cell < fight->state_size && used < ENOUGH; cell++) {
    const CellInfo *info = &fight->cells[cell];
    bool is_stat = info->kind == CELL_STAT || info->kind == CELL_SHARED;
    if (!info->varies || !(is_stat || (info->kind == CELL_STATUS && machine->cells[cell] != 0)))
      continue;
    char name[80];
    skm_cell_describe(fight, cell, name, sizeof name);
    used +=
        (size_t)snprintf(text + used, sizeof text - used, "%s%s%s%s", separator, name, is_stat ? " = " : "",
                         is_stat ? skm_number_text(machine->cells[cell], 12).text : "");
    separator = ", ";
  }
  skm_hint(machine->error, "%s%s", text, used < ENOUGH ? "." : "...");
  return HALT_FAILED;
}
