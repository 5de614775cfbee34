/* Two lists: the chooser's actions, then an action's targets if it has several. An action keeps its number
 * whether or not it is available, so that a habit never picks the wrong one. */
#include "play/menu.h"

#include "platform.h"
#include "play/line.h"
#include <skirmish/story.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 512, WIDEST_LABEL = 36, LABEL_BYTES = 512 };

typedef struct Menu {
  Match *match;
  Call *call;
  const skm_fight *fight;
  const skm_state *state;
  const skm_fighter *chooser;
  bool hints;
  bool rated;   /* the match's ratings are this state's */
  int action;   /* whose targets are being listed; SKM_NONE while the actions are */
  bool redraws; /* the list is to be shown before the next question */
  bool answered;
  Wish wish;
  skm_choice choice;
} Menu;

typedef struct MenuLabel {
  char text[LABEL_BYTES];
} MenuLabel;

/* An action's legal moves, which are next to each other among the choices. */
typedef struct MoveRange {
  int first, count;
} MoveRange;

static MoveRange moves_of(const Menu *menu, int action) {
  MoveRange moves = {0};
  for (int i = skm_state_choice_count(menu->state) - 1; i >= 0; i--)
    if (skm_state_choice(menu->state, i).action == action)
      moves = (MoveRange){i, moves.count + 1};
  return moves;
}

static const char *action_name(const Menu *menu, int action) {
  return skm_fight_name(menu->fight, SKM_KIND_ACTION, action);
}

static const char *target_name(const Menu *menu, int choice) {
  return skm_fight_name(menu->fight, SKM_KIND_FIGHTER, skm_state_choice(menu->state, choice).target);
}

static MenuLabel refusal(const Menu *menu, skm_choice choice) {
  MenuLabel why;
  skm_story_why_not(menu->state, choice, why.text, sizeof why.text);
  return why;
}

static const skm_rating *rating_of(const Menu *menu, int choice) {
  return skm_match_rating(menu->match->match, choice);
}

static void put_hint(StyledLine *out, const Menu *menu, MoveRange moves) {
  int best = moves.first;
  for (int i = moves.first; i < moves.first + moves.count; i++)
    if (rating_of(menu, i)->cost < rating_of(menu, best)->cost)
      best = i;
  bool is_best = rating_of(menu, best)->cost == 0;
  line_put(out, is_best ? GREEN : PLAIN, "  %6s", match_chance_text(rating_of(menu, best)).text);
  if (moves.count > 1)
    line_put(out, PLAIN, " on %s", target_name(menu, best));
  if (is_best)
    line_put(out, GREEN, "  best");
}

/* The list in hand: how long it is, and each row's label and moves. */
static int row_count(const Menu *menu) {
  return menu->action == SKM_NONE ? menu->chooser->action_count : moves_of(menu, menu->action).count;
}

static MoveRange row_moves(const Menu *menu, int row) {
  return menu->action == SKM_NONE ? moves_of(menu, menu->chooser->actions[row])
                                  : (MoveRange){moves_of(menu, menu->action).first + row, 1};
}

static MenuLabel row_label(const Menu *menu, int row) {
  MenuLabel label;
  MoveRange moves = row_moves(menu, row);
  int target = moves.count == 1 ? skm_state_choice(menu->state, moves.first).target : SKM_NONE;
  if (menu->action != SKM_NONE)
    snprintf(label.text, sizeof label.text, "%.200s (%.0f hp)", target_name(menu, moves.first),
             skm_state_stat(menu->state, target, skm_fight_find(menu->fight, SKM_KIND_STAT, "hp")));
  else if (target != SKM_NONE && target != skm_state_chooser(menu->state))
    snprintf(label.text, sizeof label.text, "%.200s on %.200s",
             action_name(menu, menu->chooser->actions[row]), target_name(menu, moves.first));
  else
    snprintf(label.text, sizeof label.text, "%.200s%s", action_name(menu, menu->chooser->actions[row]),
             moves.count > 1 ? "..." : "");
  return label;
}

/* False only on Ctrl-C: a fight can go on without hints. */
static bool prepare_hints(Menu *menu) {
  if (!menu->hints || menu->rated)
    return true;
  menu->rated = skm_match_rate(menu->match->match, &menu->call->error) == SKM_OK;
  if (menu->rated || menu->call->error.status == SKM_CANCELLED)
    return menu->rated;
  return say(menu->call, YELLOW, "No hints here: %s", menu->call->error.message);
}

static bool show_heading(const Menu *menu, bool hints) {
  StyledLine out = line_start(menu->call, 0, 0);
  if (menu->action != SKM_NONE)
    line_put(&out, BOLD, "Use %s on whom?", action_name(menu, menu->action));
  else
    line_put(&out, BOLD, "%s's %s", menu->chooser->name,
             skm_match_is_planning(menu->match->match) ? "plan" : "move");
  if (hints)
    line_put(&out, DIM, " (with your %schance to %s)", rating_of(menu, 0)->estimated ? "estimated " : "",
             menu->chooser->side == SKM_HEROES ? "win" : "stop the heroes");
  return line_end(&out);
}

static bool show_list(Menu *menu) {
  if (!cli_print(menu->call, "\n") || !prepare_hints(menu))
    return false;
  bool hints = menu->hints && menu->rated;
  int count = row_count(menu);
  int width = 0;
  for (int row = 0; row < count; row++) {
    int needed = printed_width(row_label(menu, row).text);
    if (needed > width)
      width = needed < WIDEST_LABEL ? needed : WIDEST_LABEL;
  }
  bool ok = show_heading(menu, hints);
  for (int row = 0; row < count && ok; row++) {
    MoveRange moves = row_moves(menu, row);
    StyledLine out = line_start(menu->call, 0, width + 7);
    line_put(&out, moves.count ? BOLD : DIM, "%3d  ", row + 1);
    line_put_cell(&out, moves.count ? PLAIN : DIM, row_label(menu, row).text, width);
    if (moves.count == 0)
      line_put(&out, DIM, "  unavailable: %s",
               refusal(menu, (skm_choice){menu->chooser->actions[row], SKM_NONE}).text);
    else if (hints)
      put_hint(&out, menu, moves);
    ok = line_end(&out);
  }
  return ok;
}

/* From 1 to `count`; else 0. */
static int typed_number(const char *text, int count) {
  size_t digits = strspn(text, "0123456789");
  long number = digits > 0 && digits < 6 && !text[digits] ? strtol(text, NULL, 10) : 0;
  return number <= count ? (int)number : 0;
}

static int typed_action(const Menu *menu, const char *text) {
  int number = typed_number(text, menu->chooser->action_count);
  int named =
      number ? menu->chooser->actions[number - 1] : skm_fight_find(menu->fight, SKM_KIND_ACTION, text);
  for (int i = 0; i < menu->chooser->action_count; i++)
    if (menu->chooser->actions[i] == named)
      return named;
  return SKM_NONE;
}

static void answer(Menu *menu, Wish wish, skm_choice choice) {
  menu->answered = true;
  menu->wish = wish;
  menu->choice = choice;
}

static void take_target(Menu *menu, int action, const char *text) {
  MoveRange moves = moves_of(menu, action);
  int number = typed_number(text, moves.count);
  skm_choice choice = {action, skm_fight_find(menu->fight, SKM_KIND_FIGHTER, text)};
  if (choice.target == SKM_NONE && strncmp(text, "on ", 3) == 0)
    choice.target = skm_fight_find(menu->fight, SKM_KIND_FIGHTER, text + 3);
  if (number)
    answer(menu, WISH_MOVE, skm_state_choice(menu->state, moves.first + number - 1));
  else if (choice.target == SKM_NONE)
    say(menu->call, YELLOW, "`%s` is not one of the targets.", text);
  else if (skm_state_find_choice(menu->state, choice) != SKM_NONE)
    answer(menu, WISH_MOVE, choice);
  else if (!target_name(menu, moves.first))
    say(menu->call, YELLOW, "%s takes no target.", action_name(menu, action));
  else
    say(menu->call, YELLOW, "Not on %s: %s.", skm_fight_name(menu->fight, SKM_KIND_FIGHTER, choice.target),
        refusal(menu, choice).text);
}

static void refuse_action(const Menu *menu, const char *text) {
  Suggestion suggestion = {.typed = text};
  for (int i = 0; i < menu->chooser->action_count; i++)
    cli_suggest(&suggestion, action_name(menu, menu->chooser->actions[i]));
  if (suggestion.best)
    say(menu->call, YELLOW, "`%s` is not a choice. Did you mean %s?", text, suggestion.best);
  else
    say(menu->call, YELLOW, "`%s` is not a choice. Type a number from the list, or ? for help.", text);
}

/* An action, and perhaps a target after it. Names may hold spaces, so the longest action is tried first. */
static void take_action(Menu *menu, char *text) {
  size_t size = strlen(text);
  size_t end = size;
  int action = typed_action(menu, text);
  while (action == SKM_NONE && --end > 0)
    if (text[end] == ' ') {
      text[end] = '\0';
      action = typed_action(menu, text);
      text[end] = ' ';
    }
  MoveRange moves = action == SKM_NONE ? (MoveRange){0} : moves_of(menu, action);
  if (action == SKM_NONE) {
    refuse_action(menu, text);
  } else if (moves.count == 0) {
    say(menu->call, YELLOW, "%s is unavailable: %s.", action_name(menu, action),
        refusal(menu, (skm_choice){action, SKM_NONE}).text);
  } else if (end < size) {
    take_target(menu, action, text + end + strspn(text + end, " "));
  } else if (moves.count == 1) {
    answer(menu, WISH_MOVE, skm_state_choice(menu->state, moves.first));
  } else {
    menu->action = action;
    menu->redraws = true;
  }
}

/* Whether `text` is the word or its first letter, in either case. */
static bool says(const char *text, const char *word) {
  size_t same = 0;
  while (word[same] && (text[same] | ' ') == word[same])
    same++;
  return !text[same] && (same == 1 || !word[same]);
}

static void show_help(Call *call) {
  static const char *const lines[] = {"2, slash         use an action, by its number or its name",
                                      "2 1, slash orc   the same, with its target",
                                      "h                show or hide each move's odds",
                                      "u                take back your last move; the dice stay the same",
                                      "b                go back from the targets to the actions",
                                      "q                quit; a record, if there is one, is kept"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
    say(call, PLAIN, "  %s", lines[i]);
}

static void take_line(Menu *menu, char *text) {
  skm_choice none = {SKM_NONE, SKM_NONE};
  if (!*text) {
    if (skm_state_choice_count(menu->state) == 1)
      answer(menu, WISH_MOVE, skm_state_choice(menu->state, 0));
  } else if (says(text, "quit") || says(text, "undo")) {
    answer(menu, says(text, "quit") ? WISH_QUIT : WISH_UNDO, none);
  } else if (says(text, "hints") || says(text, "hint")) {
    menu->hints = !menu->hints;
    menu->redraws = true;
  } else if (says(text, "help") || strcmp(text, "?") == 0) {
    show_help(menu->call);
  } else if (menu->action == SKM_NONE) {
    take_action(menu, text);
  } else if (says(text, "back")) {
    menu->action = SKM_NONE;
    menu->redraws = true;
  } else {
    take_target(menu, menu->action, text);
  }
}

/* The answer without the spaces around it; NULL if none will come. */
static char *prompt(const Menu *menu, char line[LINE_BYTES]) {
  Call *call = menu->call;
  int count = row_count(menu);
  cli_print(call, count > 1 ? "1-%d" : "%d", count);
  cli_print(call, "%s, (h)ints, (u)ndo, (q)uit> ", menu->action == SKM_NONE ? "" : ", (b)ack");
  if (!cli_read_line(line, LINE_BYTES)) {
    cli_print(call, "\n");
    return NULL;
  }
  size_t size = strlen(line);
  while (size > 0 && (line[size - 1] == ' ' || line[size - 1] == '\t'))
    line[--size] = '\0';
  char *text = line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  text += strspn(text, " \t");
  /* Through a pipe nothing echoes the answer, and the transcript would be hard to follow without it. */
  if (!platform_is_terminal(stdin) || !platform_is_terminal(stdout))
    say(call, PLAIN, "%.30s", text);
  return text;
}

bool menu_ask(Match *match, bool *hints, Wish *wish, skm_choice *choice) {
  const skm_state *state = match_state(match);
  Menu menu = {.match = match,
               .call = match->call,
               .fight = match->fight,
               .state = state,
               .chooser = skm_fight_fighter(match->fight, skm_state_chooser(state)),
               .hints = *hints,
               .action = SKM_NONE,
               .redraws = true,
               .wish = WISH_QUIT};
  while (!menu.answered) {
    if (menu.redraws && !show_list(&menu))
      return false;
    menu.redraws = false;
    char line[LINE_BYTES];
    char *text = prompt(&menu, line);
    if (!text || menu.call->output.failure)
      break;
    take_line(&menu, text);
  }
  *hints = menu.hints;
  *wish = menu.wish;
  *choice = menu.choice;
  return true;
}

bool menu_offer_undo(Call *call) {
  char line[LINE_BYTES];
  cli_print(call, "\n(u)ndo your last move, or Enter to finish> ");
  if (cli_read_line(line, sizeof line))
    return says(line, "undo");
  cli_print(call, "\n");
  return false;
}
