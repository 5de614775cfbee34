#include "play/menu_list.h"

#include "play/line.h"
#include <math.h>
#include <skirmish/story.h>
#include <string.h>

enum { WIDEST_LABEL = 36, MOST_REASONS = 2, MOST_FOLDED_NAMES = 6 };

MoveRange menu_moves_of(const MenuList *list, int action) {
  MoveRange moves = {0};
  for (int i = skm_state_choice_count(list->state) - 1; i >= 0; i--)
    if (skm_state_choice(list->state, i).action == action)
      moves = (MoveRange){i, moves.count + 1};
  return moves;
}

MenuLabel menu_refusal(const MenuList *list, skm_choice choice) {
  MenuLabel why;
  skm_story_why_not(list->state, choice, why.text, sizeof why.text);
  return why;
}

static const char *action_name(const MenuList *list, int action) {
  return action == SKM_NONE ? "pass" : skm_fight_name(list->fight, SKM_KIND_ACTION, action);
}

static const char *target_name(const MenuList *list, int choice) {
  return skm_fight_name(list->fight, SKM_KIND_FIGHTER, skm_state_choice(list->state, choice).target);
}

/* A turn has the actions without a window, and a reaction those of its own window. */
static bool belongs(const MenuList *list, int action) {
  const skm_window *open = skm_state_window(list->state);
  const char *window = skm_fight_window(list->fight, skm_state_chooser(list->state), action);
  return open ? window && strcmp(window, open->name) == 0 : !window;
}

int menu_row_count(const MenuList *list) {
  if (list->of_targets)
    return menu_moves_of(list, list->action).count;
  int count = skm_state_window(list->state) ? 1 : 0;
  for (int slot = 0; slot < list->chooser->action_count; slot++)
    count += belongs(list, list->chooser->actions[slot]);
  return count;
}

int menu_row_action(const MenuList *list, int row) {
  for (int slot = 0; slot < list->chooser->action_count; slot++)
    if (belongs(list, list->chooser->actions[slot]) && row-- == 0)
      return list->chooser->actions[slot];
  return SKM_NONE;
}

static MoveRange row_moves(const MenuList *list, int row) {
  return list->of_targets ? (MoveRange){menu_moves_of(list, list->action).first + row, 1}
                          : menu_moves_of(list, menu_row_action(list, row));
}

static MenuLabel row_label(const MenuList *list, int row) {
  MenuLabel label;
  MoveRange moves = row_moves(list, row);
  skm_choice first = skm_state_choice(list->state, moves.first);
  if (list->of_targets)
    snprintf(label.text, sizeof label.text, "%.200s (%.0f hp)", target_name(list, moves.first),
             skm_state_stat(list->state, first.target, skm_fight_find(list->fight, SKM_KIND_STAT, "hp")));
  else if (moves.count == 1 && first.target != SKM_NONE && first.target != skm_state_chooser(list->state))
    snprintf(label.text, sizeof label.text, "%.200s on %.200s", action_name(list, first.action),
             target_name(list, moves.first));
  else
    snprintf(label.text, sizeof label.text, "%.200s%s", action_name(list, first.action),
             moves.count > 1 ? "..." : "");
  return label;
}

static const skm_rating *rating_of(const MenuList *list, int choice) {
  return skm_match_rating(list->match->match, choice);
}

static void put_hint(StyledLine *out, const MenuList *list, MoveRange moves) {
  int best = moves.first;
  double mix = 0;
  for (int i = moves.first; i < moves.first + moves.count; i++) {
    const skm_rating *rating = rating_of(list, i);
    const skm_rating *rival = rating_of(list, best);
    best = rating->cost < rival->cost || (rating->cost == rival->cost && rating->mix > rival->mix) ? i : best;
    mix += rating->mix;
  }
  const skm_rating *rating = rating_of(list, best);
  bool is_mixed = mix >= 0.005 && mix < 0.995;
  bool is_best = is_mixed || (rating->estimated ? rating->cost == 0 : mix > 0.5);
  if (!isnan(rating->goal))
    line_put(out, is_best ? GREEN : PLAIN, "  %8s", match_goal_text(rating->goal).text);
  line_put(out, is_best ? GREEN : PLAIN, "  %6s", match_chance_text(rating).text);
  if (moves.count > 1)
    line_put(out, PLAIN, " on %s", target_name(list, best));
  if (is_mixed)
    line_put(out, GREEN, "  best %s of the time", skm_chance_text(mix, 0).text);
  else if (is_best)
    line_put(out, GREEN, "  best");
  else if (rating->cost == 0)
    line_put(out, DIM, "  as good");
}

/* False only on Ctrl-C: a fight can go on without hints. */
static bool prepare_hints(MenuList *list) {
  if (!list->hints || list->rated)
    return true;
  list->rated = skm_match_rate(list->match->match, &list->call->error) == SKM_OK;
  if (list->rated || list->call->error.status == SKM_CANCELLED)
    return list->rated;
  list->hints = false;
  return say(list->call, YELLOW, "No hints: %s", list->call->error.message);
}

static bool show_heading(const MenuList *list, bool hints) {
  StyledLine out = line_start(list->call, 0, 0);
  MenuLabel question;
  if (list->of_targets && list->action != SKM_NONE)
    line_put(&out, BOLD, "Use %s on whom?", action_name(list, list->action));
  else
    line_put(&out, BOLD, "%s", skm_match_question(list->state, question.text, sizeof question.text));
  if (hints)
    line_put(&out, DIM, " (with %syour %schance to %s)",
             skm_fight_goal(list->fight) ? "the goal's mean and " : "",
             rating_of(list, 0)->estimated ? "estimated " : "",
             list->chooser->side == SKM_HEROES ? "win" : "stop the heroes");
  return line_end(&out);
}

/* A card that is not in the hand is not worth a word. */
static bool is_folded(const MenuList *list, int row) {
  skm_choice choice = {menu_row_action(list, row), SKM_NONE};
  return row_moves(list, row).count == 0 &&
         skm_state_why_not(list->state, choice, NULL) != SKM_REFUSED_NOT_IN_HAND;
}

static bool show_reason(const MenuList *list, int action) {
  StyledLine out = line_start(list->call, 5, 7);
  line_put(&out, DIM, "%s is unavailable: %s", action_name(list, action),
           menu_refusal(list, (skm_choice){action, SKM_NONE}).text);
  return line_end(&out);
}

/* What cannot be used: with the reasons if there are few, and else in one line. */
static bool show_unavailable(const MenuList *list) {
  int rows = list->of_targets ? 0 : menu_row_count(list);
  int count = 0;
  for (int row = 0; row < rows; row++)
    count += is_folded(list, row);
  bool ok = true;
  for (int row = 0; row < rows && count <= MOST_REASONS && ok; row++)
    ok = !is_folded(list, row) || show_reason(list, menu_row_action(list, row));
  if (count <= MOST_REASONS)
    return ok;
  StyledLine out = line_start(list->call, 5, 7);
  int shown = 0;
  for (int row = 0; row < rows && shown < MOST_FOLDED_NAMES; row++) {
    if (!is_folded(list, row))
      continue;
    int action = menu_row_action(list, row);
    line_put(&out, DIM, "%s%s", shown++ > 0 ? ", " : "unavailable: ", action_name(list, action));
  }
  if (count > shown)
    line_put(&out, DIM, " and %d more", count - shown);
  line_put(&out, DIM, " (type one to see why)");
  return line_end(&out);
}

bool menu_show(MenuList *list) {
  if (!cli_print(list->call, "\n") || !prepare_hints(list))
    return false;
  bool hints = list->hints && list->rated;
  int count = menu_row_count(list);
  int width = 0;
  for (int row = 0; row < count; row++) {
    int needed = row_moves(list, row).count > 0 ? printed_width(row_label(list, row).text) : 0;
    if (needed > width)
      width = needed < WIDEST_LABEL ? needed : WIDEST_LABEL;
  }
  bool ok = show_heading(list, hints);
  for (int row = 0; row < count && ok; row++) {
    MoveRange moves = row_moves(list, row);
    if (moves.count == 0)
      continue;
    StyledLine out = line_start(list->call, 0, width + 7);
    line_put(&out, BOLD, "%3d  ", row + 1);
    line_put_cell(&out, PLAIN, row_label(list, row).text, width);
    if (hints)
      put_hint(&out, list, moves);
    ok = line_end(&out);
  }
  return ok && show_unavailable(list);
}
