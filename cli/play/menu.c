/* Reads the person's answers to a menu. */
#include "play/menu.h"

#include "platform.h"
#include "play/line.h"
#include "play/menu_list.h"
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 512 };

typedef struct Menu {
  MenuList list;
  bool redraws; /* the list is to be shown before the next question */
  bool answered;
  Wish wish;
  skm_choice choice;
} Menu;

static const char *action_name(const Menu *menu, int action) {
  return skm_fight_name(menu->list.fight, SKM_KIND_ACTION, action);
}

static bool is_reaction(const Menu *menu) {
  return skm_state_prompt(menu->list.state) == SKM_PROMPT_REACTION;
}

static bool can_go_back(const Menu *menu) {
  return menu->list.of_targets && menu->list.action != SKM_NONE;
}

/* From 1 to `count`; else 0. */
static int typed_number(const char *text, int count) {
  size_t digits = strspn(text, "0123456789");
  long number = digits > 0 && digits < 6 && !text[digits] ? strtol(text, NULL, 10) : 0;
  return number <= count ? (int)number : 0;
}

static int typed_action(const Menu *menu, const char *text) {
  int number = typed_number(text, menu_row_count(&menu->list));
  int named = number ? menu_row_action(&menu->list, number - 1)
                     : skm_fight_find(menu->list.fight, SKM_KIND_ACTION, text);
  for (int i = 0; i < menu->list.chooser->action_count; i++)
    if (menu->list.chooser->actions[i] == named)
      return named;
  return SKM_NONE;
}

static void answer(Menu *menu, Wish wish, skm_choice choice) {
  menu->answered = true;
  menu->wish = wish;
  menu->choice = choice;
}

static void take_target(Menu *menu, int action, const char *text) {
  MoveRange moves = menu_moves_of(&menu->list, action);
  int number = typed_number(text, moves.count);
  skm_choice choice = {action, skm_fight_find(menu->list.fight, SKM_KIND_FIGHTER, text)};
  if (choice.target == SKM_NONE && strncmp(text, "on ", 3) == 0)
    choice.target = skm_fight_find(menu->list.fight, SKM_KIND_FIGHTER, text + 3);
  if (number)
    answer(menu, WISH_MOVE, skm_state_choice(menu->list.state, moves.first + number - 1));
  else if (choice.target == SKM_NONE)
    say(menu->list.call, YELLOW, "`%s` is not one of the targets.", text);
  else if (skm_state_find_choice(menu->list.state, choice) != SKM_NONE)
    answer(menu, WISH_MOVE, choice);
  else if (action == SKM_NONE)
    say(menu->list.call, YELLOW, "`%s` is not ready on the bench.", text);
  else if (skm_state_choice(menu->list.state, moves.first).target == SKM_NONE)
    say(menu->list.call, YELLOW, "%s takes no target.", action_name(menu, action));
  else
    say(menu->list.call, YELLOW, "Not on %s: %s.",
        skm_fight_name(menu->list.fight, SKM_KIND_FIGHTER, choice.target),
        menu_refusal(&menu->list, choice).text);
}

static void refuse_action(const Menu *menu, const char *text) {
  Suggestion suggestion = {.typed = text};
  for (int i = 0; i < menu->list.chooser->action_count; i++)
    cli_suggest(&suggestion, action_name(menu, menu->list.chooser->actions[i]));
  if (suggestion.best)
    say(menu->list.call, YELLOW, "`%s` is not a choice. Did you mean %s?", text, suggestion.best);
  else
    say(menu->list.call, YELLOW, "`%s` is not a choice. Type a number from the list, or ? for help.", text);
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
  MoveRange moves = action == SKM_NONE ? (MoveRange){0} : menu_moves_of(&menu->list, action);
  if (action == SKM_NONE) {
    refuse_action(menu, text);
  } else if (moves.count == 0) {
    say(menu->list.call, YELLOW, "%s is unavailable: %s.", action_name(menu, action),
        menu_refusal(&menu->list, (skm_choice){action, SKM_NONE}).text);
  } else if (end < size) {
    take_target(menu, action, text + end + strspn(text + end, " "));
  } else if (moves.count == 1) {
    answer(menu, WISH_MOVE, skm_state_choice(menu->list.state, moves.first));
  } else {
    menu->list.of_targets = true;
    menu->list.action = action;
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
                                      "Enter, p         pass, when asked for a reaction",
                                      "h                show or hide each move's odds",
                                      "u                take back your last move; the dice stay the same",
                                      "b                go back from the targets to the actions",
                                      "q                quit; a record, if there is one, is kept"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
    say(call, PLAIN, "  %s", lines[i]);
}

static void take_line(Menu *menu, char *text) {
  skm_choice none = {SKM_NONE, SKM_NONE};
  bool passes = is_reaction(menu) && !menu->list.of_targets && typed_action(menu, text) == SKM_NONE &&
                (!*text || says(text, "pass") || typed_number(text, menu_row_count(&menu->list)) > 0);
  if (passes) {
    answer(menu, WISH_MOVE, none);
  } else if (!*text) {
    if (skm_state_choice_count(menu->list.state) == 1)
      answer(menu, WISH_MOVE, skm_state_choice(menu->list.state, 0));
  } else if (says(text, "quit") || says(text, "undo")) {
    answer(menu, says(text, "quit") ? WISH_QUIT : WISH_UNDO, none);
  } else if (says(text, "hints") || says(text, "hint")) {
    menu->list.hints = !menu->list.hints;
    menu->redraws = true;
  } else if (says(text, "help") || strcmp(text, "?") == 0) {
    show_help(menu->list.call);
  } else if (!menu->list.of_targets) {
    take_action(menu, text);
  } else if (can_go_back(menu) && says(text, "back")) {
    menu->list.of_targets = false;
    menu->redraws = true;
  } else {
    take_target(menu, menu->list.action, text);
  }
}

/* The answer without the spaces around it; NULL if none will come. */
static char *prompt(const Menu *menu, char line[LINE_BYTES]) {
  Call *call = menu->list.call;
  int count = menu_row_count(&menu->list);
  cli_print(call, count > 1 ? "1-%d" : "%d", count);
  cli_print(call, "%s, (h)ints, (u)ndo, (q)uit> ",
            can_go_back(menu) ? ", (b)ack" : (is_reaction(menu) ? ", (p)ass" : ""));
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
  Menu menu = {.list = {.match = match,
                        .call = match->call,
                        .fight = match->fight,
                        .state = state,
                        .chooser = skm_fight_fighter(match->fight, skm_state_chooser(state)),
                        .hints = *hints,
                        .of_targets = skm_state_prompt(state) == SKM_PROMPT_REPLACEMENT,
                        .action = SKM_NONE},
               .redraws = true,
               .wish = WISH_QUIT};
  while (!menu.answered) {
    if (menu.redraws && !menu_show(&menu.list))
      return false;
    menu.redraws = false;
    char line[LINE_BYTES];
    char *text = prompt(&menu, line);
    if (!text || menu.list.call->output.failure)
      break;
    take_line(&menu, text);
  }
  *hints = menu.list.hints;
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
