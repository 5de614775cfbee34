#include "model/hooks.h"

#include <string.h>

#define ANYWHERE (ON_FIGHTER | ON_STATUS | AS_WINDOW)
#define READS_BLOW                                                                                           \
  (TRAIT_READS(CONTEXT_ATTACKER) | TRAIT_READS(CONTEXT_AMOUNT) | TRAIT_READS(CONTEXT_ELEMENT))

const HookInfo skm_hook_info[HOOK_COUNT] = {
    [HOOK_ON_START] = {"on_start", ON_FIGHTER | AS_WINDOW, 0, "Runs as the fighter enters the fight."},
    [HOOK_ON_TURN] = {"on_turn", ANYWHERE, 0, "Runs at the start of its own turn."},
    [HOOK_ON_TURN_END] = {"on_turn_end", ANYWHERE, 0, "Runs at the end of its own turn."},
    [HOOK_ON_ROUND_END] = {"on_round_end", ANYWHERE, 0, "Runs at the end of each round."},
    [HOOK_BEFORE_DAMAGE] = {"before_damage", ANYWHERE, READS_BLOW | TRAIT_SETS_AMOUNT,
                            "Runs before it takes damage, and may assign to `amount`."},
    [HOOK_AFTER_DAMAGE] = {"after_damage", ANYWHERE, READS_BLOW,
                           "Runs after it has lost `amount` hp to damage, if it stands."},
    [HOOK_ON_FALL] = {"on_fall", ON_FIGHTER | ON_STATUS, 0,
                      "Runs when its hp reaches 0. If the script assigns it hp, it stays up."},
    [HOOK_ON_ANY_TURN] = {"on_any_turn", ANYWHERE, TRAIT_READS(CONTEXT_ACTOR),
                          "Runs at the start of anyone's turn, which is `actor`'s."},
    [HOOK_ON_ANY_TURN_END] = {"on_any_turn_end", ANYWHERE, TRAIT_READS(CONTEXT_ACTOR),
                              "Runs at the end of anyone's turn, which is `actor`'s."},
    [HOOK_ON_ATTACKED] = {"on_attacked", ANYWHERE,
                          TRAIT_READS(CONTEXT_ATTACKER) | TRAIT_READS(CONTEXT_LANDED) |
                              TRAIT_READS(CONTEXT_DEALT),
                          "Runs after each hit of an enemy's action on it, landed or not."},
    [HOOK_ON_END] = {"on_end", ON_STATUS, 0, "Runs just after the status runs out or is cured."},
    [HOOK_ON_ANY_ACTION] =
        {"on_any_action", ANYWHERE, TRAIT_READS(CONTEXT_ACTOR) | TRAIT_READS(CONTEXT_VICTIM) | TRAIT_CANCELS,
         "Runs once anyone's action is paid for, before its hits. It may `cancel` the action."},
    [HOOK_ON_LEAVE] = {"on_leave", ANYWHERE, 0, "Runs just before it goes to the bench."},
    [HOOK_ON_ENTER] = {"on_enter", ANYWHERE, 0,
                       "Runs as it takes an active place, at the start or from the bench."},
    [HOOK_ON_WAVE_END] = {"on_wave_end", ANYWHERE, 0, "Runs between two waves, for each hero that has hp."},
    [HOOK_ON_FALLEN_TURN] = {"on_fallen_turn", ON_FIGHTER, 0,
                             "Runs in place of its turn while it is fallen, as for death saves."},
};

int skm_find_hook(const char *key) {
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    if (strcmp(key, skm_hook_info[hook].name) == 0)
      return hook;
  return SKM_NONE;
}

Traits skm_window_scope(Window window) {
  switch (window.kind) {
  case WINDOW_HOOK: return skm_hook_info[window.index].scope;
  case WINDOW_OWN: return TRAIT_READS(CONTEXT_ACTOR) | TRAIT_READS(CONTEXT_AMOUNT) | TRAIT_SETS_AMOUNT;
  default: return 0;
  }
}
