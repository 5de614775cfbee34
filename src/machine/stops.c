#include "machine/stops.h"

#include "base/format_limits.h"

_Static_assert(STOP_KINDS <= 1 << STOP_FIGHTER_SHIFT, "a kind must fit its bits");
_Static_assert(MOST_FIGHTERS <= 1 << (STOP_ROW_SHIFT - STOP_FIGHTER_SHIFT), "a fighter must fit its bits");

#define A_TURN .has_fighter = true, .is_turn = true

const StopTraits skm_stop_traits[STOP_KINDS] = {
    [STOP_START] = {.word = "start"},
    [STOP_ROUND] = {"round", .moment = "the order of a round was to be worked out"},
    [STOP_CHOICE] = {"choice", " chose on its turn", SKM_PROMPT_TURN, A_TURN},
    [STOP_COMMIT] = {"commit", " chose at the start of a round", SKM_PROMPT_PLAN, .has_fighter = true},
    [STOP_PLAN] = {"plan", " was to carry out its plan", A_TURN},
    [STOP_IDLE] = {"idle", " lost its action", A_TURN},
    [STOP_REACTION] = {"reaction", " was asked for a reaction", SKM_PROMPT_REACTION, A_TURN},
    [STOP_REPLACEMENT] = {"replacement", " chose who would take its place", SKM_PROMPT_REPLACEMENT, A_TURN},
    [STOP_EMPTY_ROUND] = {"empty", "a round passed without a turn", .is_turn = true},
    [STOP_WAVE] = {"wave", .moment = "a wave entered"},
    [STOP_WIN] = {"win", .outcome = SKM_WIN},
    [STOP_LOSS] = {"loss", .outcome = SKM_LOSS},
    [STOP_DRAW] = {"draw", .outcome = SKM_DRAW},
};
