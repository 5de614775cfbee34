/* What a chooser is being asked, in words. */
#include "machine/state.h"
#include <math.h>
#include <skirmish/match.h>
#include <stdio.h>

typedef struct Cause {
  char text[400];
} Cause;

/* Such as "orc's slash", "orc", "slash" or "something". */
static Cause cause_of(const skm_fight *fight, const skm_window *window) {
  Cause cause;
  const char *other = skm_fight_name(fight, SKM_KIND_FIGHTER, window->other);
  const char *action = skm_fight_name(fight, SKM_KIND_ACTION, window->action);
  const char *alone = other ? other : action;
  if (other && action)
    (void)snprintf(cause.text, sizeof cause.text, "%.190s's %.190s", other, action);
  else
    (void)snprintf(cause.text, sizeof cause.text, "%.190s", alone ? alone : "something");
  return cause;
}

static void describe_window(const Machine *machine, const skm_window *window, char *text, size_t capacity) {
  static const char *const moments[HOOK_COUNT] = {
      [HOOK_ON_START] = "as it takes the field",      [HOOK_ON_TURN] = "as its turn starts",
      [HOOK_ON_TURN_END] = "as its turn ends",        [HOOK_ON_ROUND_END] = "as the round ends",
      [HOOK_ON_LEAVE] = "as it leaves for the bench", [HOOK_ON_ENTER] = "as it comes in",
      [HOOK_ON_WAVE_END] = "before the next wave"};
  Window kind = stop_row(machine->fight, machine->position.stop)->window;
  uint32_t hook = kind.kind == WINDOW_HOOK ? kind.index : HOOK_COUNT;
  Cause cause = cause_of(machine->fight, window);
  const char *other = skm_fight_name(machine->fight, SKM_KIND_FIGHTER, window->other);
  skm_digits amount = skm_number_text(window->amount, 6);
  if (window->other == (int)stop_fighter(machine->position.stop) &&
      (hook == HOOK_ON_ANY_TURN || hook == HOOK_ON_ANY_TURN_END))
    hook = hook == HOOK_ON_ANY_TURN ? HOOK_ON_TURN : HOOK_ON_TURN_END;
  if (hook < HOOK_COUNT && moments[hook])
    (void)snprintf(text, capacity, "%s", moments[hook]);
  else if (hook == HOOK_BEFORE_DAMAGE)
    (void)snprintf(text, capacity, "before it takes %s damage from %s", amount.text, cause.text);
  else if (hook == HOOK_AFTER_DAMAGE)
    (void)snprintf(text, capacity, "to %s damage from %s", amount.text, cause.text);
  else if (hook == HOOK_ON_ATTACKED || hook == HOOK_ON_ANY_ACTION)
    (void)snprintf(text, capacity, "to %s", cause.text);
  else if ((hook == HOOK_ON_ANY_TURN || hook == HOOK_ON_ANY_TURN_END) && other)
    (void)snprintf(text, capacity, "as %.190s's turn %s", other,
                   hook == HOOK_ON_ANY_TURN ? "starts" : "ends");
  else if (isnan(window->amount))
    (void)snprintf(text, capacity, "at \"%.100s\" in %s", window->name, cause.text);
  else
    (void)snprintf(text, capacity, "to %s at \"%.100s\" in %s", amount.text, window->name, cause.text);
}

const char *skm_match_question(const skm_state *state, char *buffer, size_t capacity) {
  const char *who = skm_fight_name(skm_state_fight(state), SKM_KIND_FIGHTER, skm_state_chooser(state));
  char text[1024] = "";
  char window[700];
  switch (skm_state_prompt(state)) {
  case SKM_PROMPT_TURN: (void)snprintf(text, sizeof text, "%.200s's move", who); break;
  case SKM_PROMPT_PLAN: (void)snprintf(text, sizeof text, "%.200s's plan", who); break;
  case SKM_PROMPT_REPLACEMENT: (void)snprintf(text, sizeof text, "Who takes %.200s's place?", who); break;
  case SKM_PROMPT_REACTION:
    describe_window(state->machine, skm_state_window(state), window, sizeof window);
    (void)snprintf(text, sizeof text, "%.200s may react %s", who, window);
    break;
  default: break;
  }
  return skm_text_printable(text, buffer, capacity);
}
