#include "analysis/stepping.h"

bool skm_has_perfect_players(const skm_fight *fight) {
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (fighter_plays_perfectly(fight, fighter))
      return true;
  return false;
}

bool skm_take_step(skm_state *state, skm_player *player, skm_error *error) {
  int chooser = skm_state_chooser(state);
  if (chooser == SKM_NONE)
    return skm_state_advance(state, error) == SKM_OK;
  if (!player || !fighter_plays_perfectly(skm_state_fight(state), (uint32_t)chooser))
    return skm_state_apply_tactics(state, NULL, error) == SKM_OK;
  skm_choice choice;
  return skm_player_choose(player, state, &choice, error) == SKM_OK &&
         skm_state_apply(state, choice, error) == SKM_OK;
}
