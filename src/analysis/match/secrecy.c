/* With `choose: at_round_start`, a side that plans second must not go by the plans of the first. */
#include "analysis/match/match.h"
#include "machine/state.h"

bool skm_match_holds_secret(const skm_match *match) {
  const Machine *machine = match_state(match)->machine;
  const skm_fight *fight = match->fight;
  Stop stop = machine->position.stop;
  for (Cell cell = 0; stop_kind(stop) == STOP_COMMIT && cell < fight->state_size; cell++)
    if (fight->cells[cell].kind == CELL_PLAN && machine->cells[cell] != 0 &&
        ((uint32_t)fight->cells[cell].fighter <= fight->heroes.last) !=
            (stop_fighter(stop) <= fight->heroes.last))
      return true;
  return false;
}

bool skm_match_choose_unseeing(skm_match *match, skm_choice *choice, skm_error *error) {
  const skm_state *state = match_state(match);
  skm_state *guess = NULL;
  bool ok = skm_state_start(match->fight, skm_record_seed(match->record), &guess, error) == SKM_OK;
  for (int move = 0;
       ok && (skm_state_chooser(guess) == SKM_NONE || skm_state_round(guess) < skm_state_round(state));)
    ok = (skm_state_chooser(guess) == SKM_NONE ? skm_state_advance(guess, error)
          : skm_record_move(match->record, move++)->by_tactics
              ? skm_state_apply_tactics(guess, NULL, error)
              : skm_state_apply(guess, skm_record_move(match->record, move - 1)->choice, error)) == SKM_OK;
  while (ok && (ok = skm_player_choose(match->player, guess, choice, error) == SKM_OK) &&
         skm_state_chooser(guess) != skm_state_chooser(state))
    ok = skm_state_apply(guess, *choice, error) == SKM_OK;
  skm_state_free(guess);
  return ok;
}
