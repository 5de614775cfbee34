/* What each fighter of a save holds, fitted to the fight as it is now. */
#include "base/format_limits.h"
#include "base/number.h"
#include "play/restorer.h"
#include <math.h>

/* stat = ("stat" | "shared") string number */
static bool read_stat(Restorer *restorer, bool shared) {
  SavedName stat;
  double value = 0;
  if (!skm_read_saved_name(restorer, shared ? SKM_KIND_SHARED : SKM_KIND_STAT, &stat) ||
      !skm_lines_number(&restorer->lines, &value))
    return false;
  int fighter = restorer->fighter;
  if (fabs(value) > (double)LARGEST_STORED || (!shared && stat.index == STAT_HP && value < 0))
    return skm_lines_expected(&restorer->lines, "a number that the stat can hold");
  if (!shared && fighter == SKM_NONE)
    return true;
  if (stat.index == SKM_NONE)
    return skm_adjust_save(restorer, "`%s.%s` is dropped, since the fight no longer has that stat",
                           restorer->name, stat.text);
  Cell cell = skm_stat_cell(restorer->fight, fighter, stat.index);
  if (cell != NO_CELL)
    restorer->cells[cell] = skm_stat_is_whole(restorer->fight, fighter, stat.index) ? floor(value) : value;
  double now = skm_state_stat(restorer->state, fighter, stat.index);
  return now == value ||
         skm_adjust_save(restorer, "`%s.%s` goes from %s to %s, since it %s", restorer->name, stat.text,
                         skm_number_text(value, 12).text, skm_number_text(now, 12).text,
                         cell == NO_CELL ? "no longer changes" : "now holds whole numbers");
}

/* Comes after all of the fighter's stats, since max_hp may be one of them. */
static bool fit_hp(Restorer *restorer, Place heading) {
  double *hp = &restorer->cells[restorer->fight->hp + (uint32_t)restorer->fighter];
  double saved = *hp;
  double most = fmax(skm_state_stat(restorer->state, restorer->fighter, STAT_MAX_HP), 0);
  if (saved <= most)
    return true;
  *hp = most;
  skm_fail(restorer->error, SKM_OK, heading, "`%s.hp` goes from %s down to its max_hp, %s", restorer->name,
           skm_number_text(saved, 12).text, skm_number_text(most, 12).text);
  return skm_warn_of_save(restorer);
}

/* A count is 0 without a clock, and with one only during the last turn that it covers. */
static uint64_t fitted_count(const Restorer *restorer, const StatusDef *status, uint64_t count) {
  Stop stop = restorer->machine->position.stop;
  StopKind kind = stop_kind(stop);
  bool in_a_turn = kind == STOP_CHOICE || kind == STOP_PLAN || kind == STOP_IDLE;
  bool may_be_spent = in_a_turn && (status->source_clock || (int)stop_fighter(stop) == restorer->fighter);
  if (!status->turns && !status->rounds)
    return 0;
  return count > 0 || (status->turns && may_be_spent) || !is_open(restorer) ? count : 1;
}

static bool give_status(Restorer *restorer, SavedName status, uint64_t count, uint64_t stacks, int source) {
  const StatusColumn *column = skm_status_column(restorer->fight, restorer->fighter, status.index);
  uint32_t bearer = (uint32_t)restorer->fighter;
  const char *name = restorer->name;
  if (!column || restorer->cells[restorer->fight->hp + bearer] == 0)
    return skm_adjust_save(restorer, "`%s` loses `%s`, which it can no longer have", name, status.text);
  uint64_t new_count = fitted_count(restorer, restorer->fight->model->statuses[status.index], count);
  uint64_t most_stacks = column->stacks == NO_CELL ? 1 : column->most_stacks;
  restorer->cells[column->clocks + bearer] = (double)(new_count + 1);
  if (column->stacks != NO_CELL)
    restorer->cells[column->stacks + bearer] = (double)(stacks < most_stacks ? stacks : most_stacks);
  if (column->sources != NO_CELL)
    restorer->cells[column->sources + bearer] = source == SKM_NONE ? (int)bearer : source;
  return (new_count == count ||
          skm_adjust_save(restorer, "`%s` on `%s` now %s", status.text, name,
                          new_count ? "runs out, and gets a count of 1" : "stays until cured")) &&
         (stacks <= most_stacks ||
          skm_adjust_save(restorer, "`%s` on `%s` goes from %d stacks to %d, the most", status.text, name,
                          (int)stacks, (int)most_stacks)) &&
         (column->sources == NO_CELL || source != SKM_NONE ||
          skm_adjust_save(restorer, "`%s` on `%s` has no known source, so its bearer stands in", status.text,
                          name));
}

/* status = "status" string "count" whole "stacks" whole ["source" (string | "nobody")] */
static bool read_status(Restorer *restorer) {
  Lines *lines = &restorer->lines;
  SavedName status;
  SavedName source = {NULL, SKM_NONE};
  uint64_t count = 0;
  uint64_t stacks = 0;
  if (!skm_read_saved_name(restorer, SKM_KIND_STATUS, &status) ||
      !skm_read_labelled(lines, "count", MOST_COUNT, &count) ||
      !skm_read_labelled(lines, "stacks", MOST_COUNT, &stacks))
    return false;
  if (stacks == 0)
    return skm_lines_expected(lines, "at least 1 stack");
  bool has_source = skm_lines_accept(lines, "source");
  if (has_source && skm_lines_accept(lines, "nobody"))
    source.index = restorer->fight->wave_total > 1 ? (int)restorer->fight->fighter_count : SKM_NONE;
  else if (has_source && !skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &source))
    return false;
  return restorer->fighter == SKM_NONE || give_status(restorer, status, count, stacks, source.index);
}

/* cooldown = "cooldown" string whole */
static bool read_cooldown(Restorer *restorer) {
  SavedName action;
  uint64_t turns = 0;
  if (!skm_read_saved_name(restorer, SKM_KIND_ACTION, &action) ||
      !skm_lines_whole(&restorer->lines, MOST_COUNT + 1, &turns))
    return false;
  Cell cell = skm_cooldown_cell(restorer->fight, restorer->fighter, action.index);
  if (cell != NO_CELL)
    restorer->cells[cell] = (double)turns;
  return cell != NO_CELL || restorer->fighter == SKM_NONE ||
         skm_adjust_save(restorer, "`%s` no longer has a cooldown on `%s`", restorer->name, action.text);
}

/* card = "card" string "draw" whole "hand" whole "discard" whole. A card that a patch has added to the deck
 * has no line, and so lies in the draw pile. */
static bool read_card(Restorer *restorer) {
  static const char *const labels[PILE_COUNT] = {
      [PILE_DRAW] = "draw", [PILE_HAND] = "hand", [PILE_DISCARD] = "discard"};
  SavedName action;
  if (!skm_read_saved_name(restorer, SKM_KIND_ACTION, &action))
    return false;
  const skm_fight *fight = restorer->fight;
  bool is_card = skm_fight_is_card(fight, restorer->fighter, action.index);
  for (uint32_t pile = 0; pile < PILE_COUNT; pile++) {
    uint64_t count = 0;
    if (!skm_read_labelled(&restorer->lines, labels[pile], MOST_CARDS, &count))
      return false;
    if (is_card)
      restorer->cells[fight->fighters[restorer->fighter]
                          .cards[skm_find_slot(fight, restorer->fighter, action.index)] +
                      pile] = (double)count;
  }
  return is_card || restorer->fighter == SKM_NONE ||
         skm_adjust_save(restorer, "`%s` loses the card `%s`, which is no longer in its deck", restorer->name,
                         action.text);
}

/* The compiled code counts on a plan's target being one that the action could have had. */
static bool could_aim(const Restorer *restorer, Targeting targeting, int target) {
  const skm_fight *fight = restorer->fight;
  if (!targets_one(targeting) || !is_on_field(restorer, target))
    return !targets_one(targeting);
  bool is_ally = fight->fighters[target].about.side == fight->fighters[restorer->fighter].about.side;
  switch (targeting) {
  case TARGET_SELF: return target == restorer->fighter;
  case TARGET_ALLY: return is_ally;
  case TARGET_OTHER_ALLY:
  case TARGET_BENCHED_ALLY:
  case TARGET_FALLEN_ALLY: return is_ally && target != restorer->fighter;
  default: return !is_ally;
  }
}

/* plan = "plan" string [string] */
static bool read_plan(Restorer *restorer) {
  const skm_fight *fight = restorer->fight;
  SavedName action;
  SavedName target = {NULL, SKM_NONE};
  if (!skm_read_saved_name(restorer, SKM_KIND_ACTION, &action) ||
      (skm_lines_at_string(&restorer->lines) && !skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &target)))
    return false;
  if (restorer->fighter == SKM_NONE)
    return true;
  const Fighter *planner = &fight->fighters[restorer->fighter];
  int slot = skm_action_slot(&planner->about, (uint32_t)action.index);
  if (fight->plans == NO_CELL || slot == SKM_NONE || planner->windows[slot].kind != WINDOW_NONE ||
      !could_aim(restorer, planner->targeting[slot], target.index))
    return skm_adjust_save(restorer, "`%s` drops its plan, `%s`, which it can no longer make", restorer->name,
                           action.text);
  restorer->cells[fight->plans + (uint32_t)restorer->fighter] = slot + 1;
  if (targets_one(planner->targeting[slot]))
    restorer->cells[fight->plan_targets + (uint32_t)restorer->fighter] = target.index;
  return true;
}

/* Takes the fighter in hand. The field must be as it was; other waves may have changed. */
static bool meet_fighter(Restorer *restorer, SavedName who, skm_side side, int wave) {
  const skm_fighter *about = skm_fight_fighter(restorer->fight, who.index);
  bool is_same = about && about->side == side && about->wave == wave;
  restorer->fighter = is_same ? who.index : SKM_NONE;
  restorer->name = who.text;
  if (is_same && restorer->listed[who.index])
    return skm_lines_expected(&restorer->lines, "each fighter once");
  if (is_same)
    return restorer->listed[who.index] = true;
  if (side == SKM_HEROES || wave == skm_state_wave(restorer->state))
    return skm_refuse_save(restorer, "the save has `%s` on the field, and the fight does not", who.text);
  return skm_adjust_save(restorer, "`%s` is no longer in wave %d", who.text, wave + 1);
}

/* fighter = ("hero" string | "monster" string "wave" whole) stat... status... cooldown... card... [plan]
 * ["late"] */
static bool read_fighter(Restorer *restorer, skm_side side) {
  Lines *lines = &restorer->lines;
  SavedName who;
  uint64_t wave = 1;
  bool ok = skm_read_saved_name(restorer, SKM_KIND_FIGHTER, &who) &&
            (side == SKM_HEROES || skm_read_labelled(lines, "wave", MOST_FIGHTERS, &wave)) &&
            meet_fighter(restorer, who, side, (int)wave - 1);
  Place heading = line_in_hand(restorer);
  while (ok && (ok = skm_lines_next(lines)) && skm_lines_accept(lines, "stat"))
    ok = read_stat(restorer, false);
  ok = ok && (restorer->fighter == SKM_NONE || fit_hp(restorer, heading));
  while (ok && skm_lines_accept(lines, "status"))
    ok = read_status(restorer) && skm_lines_next(lines);
  while (ok && skm_lines_accept(lines, "cooldown"))
    ok = read_cooldown(restorer) && skm_lines_next(lines);
  while (ok && skm_lines_accept(lines, "card"))
    ok = read_card(restorer) && skm_lines_next(lines);
  ok = ok && (!skm_lines_accept(lines, "plan") || (read_plan(restorer) && skm_lines_next(lines)));
  if (!ok || !skm_lines_accept(lines, "late"))
    return ok;
  if (restorer->fighter != SKM_NONE && restorer->fight->late != NO_CELL)
    restorer->cells[restorer->fight->late + (uint32_t)restorer->fighter] = 1;
  return skm_lines_next(lines);
}

bool skm_restore_fighters(Restorer *restorer) {
  static const char *const sides[] = {[SKM_HEROES] = "hero", [SKM_MONSTERS] = "monster"};
  Lines *lines = &restorer->lines;
  restorer->fighter = SKM_NONE;
  restorer->name = "shared";
  while (skm_lines_accept(lines, "shared"))
    if (!read_stat(restorer, true) || !skm_lines_next(lines))
      return false;
  for (int side = 0; (side = skm_lines_accept_any(lines, sides, COUNT_OF(sides))) != SKM_NONE;)
    if (!read_fighter(restorer, (skm_side)side))
      return false;
  return true;
}
