/* What the rule book asks of a game: which features it has, and the scripts that list its states and skills.
 */
#include "import/rpgmaker/game.h"

#include "base/assert.h"
#include <string.h>

bool skm_rm_has_feature(const RmGame *game, const char *name) {
  const struct {
    const char *name;
    bool is_used;
  } features[] = {{"mz", game->is_mz},
                  {"timed", game->is_timed},
                  {"slip_kills", game->slip_kills},
                  {"events", game->has_events},
                  {"transforms", game->transforms},
                  {"aborts", game->aborts},
                  {"ends_game", game->ends_game},
                  {"sensible", game->options->tactics == SKM_HEROES_SENSIBLE},
                  {"first_aid", game->is_audited && game->options->tactics == SKM_HEROES_SENSIBLE},
                  {"tp", game->counts_tp},
                  {"revives", game->revives},
                  {"hides", game->hides},
                  {"confuses", game->confuses},
                  {"interrupts", game->interrupts},
                  {"inverts", game->inverts},
                  {"extra_actions", game->adds_actions},
                  {"agi_varies", game->varies[PARAM_AGI]},
                  {"hp_fractions", game->has_fractions[POINTS_HP]},
                  {"mp_fractions", game->has_fractions[POINTS_MP]},
                  {"tp_fractions", game->has_fractions[POINTS_TP]}};
  for (size_t i = 0; i < COUNT_OF(features); i++)
    if (strcmp(features[i].name, name) == 0)
      return features[i].is_used;
  RmTrait trait = skm_rm_trait_named(name);
  return skm_rm_stat(game, "who", (TraitCode)trait.code, trait.id) != NULL;
}

static void add_line(const RmGame *game, Text *script, const char *line) {
  skm_add_item(game->draft, script, "\n", line);
}

static const char *action_chances(RmGame *game) {
  Draft *draft = game->draft;
  Text script = {0};
  for (int i = 1; i <= game->most_action_traits; i++)
    add_line(game, &script, skm_say(draft, "who.actions_left += happens(who.action_chance_%d)", i));
  FOR_EACH (const State, state, game->states)
    for (int i = 0; i < state->traits.count; i++)
      if (state->traits.items[i].code == TRAIT_ACTION_PLUS)
        add_line(game, &script,
                 skm_say(draft, "if has(who, %s) { who.actions_left += happens(%s) }", state->word,
                         skm_percentage(draft, state->traits.items[i].value)));
  return text_of(script);
}

/* For each skill that is someone's attack, what `script_for` gives, under a test that it is `who`'s. */
static const char *by_attack_skill(RmGame *game, const char *who,
                                   const char *(*script_for)(RmGame *, const Skill *)) {
  Text script = {0};
  FOR_EACH (const Skill, skill, game->skills) {
    if (!skill->is_attack)
      continue;
    const char *test = skm_say(game->draft, "%s.attack_skill == %d", who, skill->heading.id);
    add_line(game, &script,
             skm_when(game->draft, game->has_other_attacks ? test : NULL, script_for(game, skill)));
  }
  return text_of(script);
}

static const char *countering_with(RmGame *game, const Skill *attack) {
  return skm_rm_try(game, attack, "a", "b");
}

static const char *counter_attack(RmGame *game) {
  return by_attack_skill(game, "a", countering_with);
}

static const char *confused_attack_with(RmGame *game, const Skill *attack) {
  return skm_when(game->draft, skm_rm_usable(game, attack, "self", true),
                  skm_join(game->draft, skm_rm_payment(game, attack, "self"), "\n",
                           skm_rm_strike(game, attack, "self", "victim")));
}

static const char *confused_attack(RmGame *game) {
  return by_attack_skill(game, "self", confused_attack_with);
}

static const char *confused_target(RmGame *game) {
  Draft *draft = game->draft;
  const char *anyone = skm_rm_restricted(game, "self", ATTACKS_ANYONE, ATTACKS_ANYONE);
  const char *turns = skm_join(draft, skm_rm_restricted(game, "self", ATTACKS_FRIEND, ATTACKS_FRIEND), " or ",
                               anyone ? skm_say(draft, "(%s) and chance(50%%)", anyone) : NULL);
  return turns ? skm_say(draft, "if %s then random_friend(self) else random_foe(self)", turns)
               : "random_foe(self)";
}

static const char *attack_elements(RmGame *game) {
  Text script = {0};
  for (int id = 0; id <= game->last_attack_element; id++) {
    const char *strikes = skm_rm_stat(game, "a", TRAIT_ATTACK_ELEMENT, id);
    if (strikes)
      skm_add(game->draft, &script, "if %s { highest_rate = max(highest_rate, %s) }\n", strikes,
              skm_rm_stat_or_usual(game, "b", TRAIT_ELEMENT_RATE, id));
  }
  return skm_chomp(game->draft, script);
}

static const char *waking(RmGame *game) {
  Text script = {0};
  FOR_EACH (const State, state, game->states) {
    const char *removal = skm_rm_remove_state(game, "who", state->heading.id);
    if (state->wake_chance >= 1)
      add_line(game, &script, removal);
    else if (state->wake_chance > 0)
      add_line(game, &script,
               skm_say(game->draft, "if has(who, %s) and chance(%s) { %s }", state->word,
                       skm_percentage(game->draft, state->wake_chance), removal));
  }
  return text_of(script);
}

static const char *restriction_cures(RmGame *game) {
  Text script = {0};
  FOR_EACH (const State, state, game->states)
    if (state->ends_on_restriction)
      add_line(game, &script, skm_say(game->draft, "cure(who, %s)", state->word));
  return text_of(script);
}

static const char *maxima(RmGame *game) {
  Draft *draft = game->draft;
  const char *hero = skm_rm_limited(game, "who.hp_limit", PARAM_HP, true),
             *enemy = skm_rm_limited(game, "who.hp_limit", PARAM_HP, false);
  Text script = {0};
  if (game->varies[PARAM_HP])
    add_line(game, &script,
             skm_say(draft, "who.max_hp = %s",
                     game->is_mz ? hero : skm_say(draft, "if who.is_hero then %s else %s", hero, enemy)));
  if (game->varies[PARAM_MP])
    add_line(game, &script,
             skm_say(draft, "who.max_mp = %s\nwho.mp = min(who.mp, who.max_mp)",
                     skm_rm_limited(game, "who.mp_capacity", PARAM_MP, true)));
  return text_of(script);
}

static const char *restricted(RmGame *game) {
  const char *test = skm_rm_restricted(game, "who", ATTACKS_FOE, CANNOT_MOVE);
  return test ? test : "";
}

static const char *can_move(RmGame *game) {
  const char *test = skm_rm_restricted(game, "who", CANNOT_MOVE, CANNOT_MOVE);
  return test ? skm_say(game->draft, "who.hp > 0 and not (%s)", test) : "who.hp > 0";
}

static const char *charge_frames(RmGame *game) {
  return skm_numeral(game->draft, game->charge_frames);
}

static const char *stat_value(const RmGame *game, const char *who, const char *stat) {
  for (int param = 0; param < PARAMS; param++)
    if (strcmp(stat, skm_rm_param_name(param)) == 0)
      return skm_rm_param(game, who, param);
  RmTrait trait = skm_rm_trait_named(stat);
  return skm_rm_stat_or_usual(game, who, (TraitCode)trait.code, trait.id);
}

const char *skm_rm_insert(RmGame *game, const char *name) {
  static const struct {
    const char *name;
    const char *(*write)(RmGame *game);
  } scripts[] = {{"action_chances", action_chances},
                 {"action_expiry", skm_rm_action_expiry},
                 {"all_cures", skm_rm_all_cures},
                 {"casts", skm_rm_casts},
                 {"charge_frames", charge_frames},
                 {"state_copies", skm_rm_state_copies},
                 {"attack_elements", attack_elements},
                 {"can_move", can_move},
                 {"confused_attack", confused_attack},
                 {"confused_target", confused_target},
                 {"counter_attack", counter_attack},
                 {"expiry", skm_rm_expiry},
                 {"maxima", maxima},
                 {"restricted", restricted},
                 {"restriction_cures", restriction_cures},
                 {"waking", waking}};
  for (size_t i = 0; i < COUNT_OF(scripts); i++)
    if (strcmp(scripts[i].name, name) == 0)
      return scripts[i].write(game);
  const char *dot = strchr(name, '.');
  ASSERT(dot || game->draft->failed);
  return dot ? stat_value(game, skm_say(game->draft, "%.*s", (int)(dot - name), name), dot + 1) : "";
}
