/* States and buffs as statuses, and the scripts that add and remove them. */
#include "import/rpgmaker/game.h"

const char *skm_rm_has_state(const RmGame *game, const char *who, int id) {
  const State *state = skm_rm_state(game, id);
  if (id == KNOCKOUT)
    return skm_say(game->draft, "(%s.hp == 0)", who);
  return state ? skm_say(game->draft, "has(%s, %s)", who, state->word) : "false";
}

const char *skm_rm_restricted(const RmGame *game, const char *who, Restriction least, Restriction most) {
  Text tests = {0};
  FOR_EACH (const State, state, game->states)
    if (state->restriction >= least && state->restriction <= most)
      skm_add_item(game->draft, &tests, " or ", skm_rm_has_state(game, who, state->heading.id));
  return tests.size ? tests.bytes : NULL;
}

/* Whether `refresh` has work to do when it comes or goes. */
static bool needs_refresh(const RmGame *game, const State *state) {
  return (game->is_timed && skm_rm_has_trait(state->traits, TRAIT_PARAM, PARAM_AGI)) ||
         skm_rm_has_trait(state->traits, TRAIT_PARAM, PARAM_HP) ||
         skm_rm_has_trait(state->traits, TRAIT_PARAM, PARAM_MP);
}

static bool confuses(const State *state) {
  return state->restriction != UNRESTRICTED && state->restriction != CANNOT_MOVE;
}

static bool has_random_length(const State *state) {
  return state->removal != NEVER_ENDS && state->most_turns > state->fewest_turns;
}

static const char *length_of(Draft *draft, const State *state) {
  return has_random_length(state) ? skm_say(draft, "between(%d, %d)", state->fewest_turns, state->most_turns)
                                  : skm_say(draft, "%d", state->fewest_turns);
}

/* In a timed battle the count is a stat, since the turn in which a cast ends must not lower it. */
static bool has_count_stat(const RmGame *game, const State *state) {
  return game->is_timed && state->removal != NEVER_ENDS;
}

/* What adding the state to `who` does, or NULL if `inflict` does it all. */
static const char *adding_script(const RmGame *game, const State *state) {
  Draft *draft = game->draft;
  bool restricts = state->restriction != UNRESTRICTED;
  Text steps = {0};
  if (restricts)
    skm_add(draft, &steps, "if not restricted(who) { interrupt(who) }\n");
  if (has_count_stat(game, state))
    skm_add(draft, &steps, "who.turns_%s = %s\n", state->word, length_of(draft, state));
  else if (has_random_length(state))
    skm_add(draft, &steps, "cure(who, %s)  # so that its length is rolled anew\n", state->word);
  size_t inflicting = steps.size;
  if (!restricts || !state->ends_on_restriction) /* or else it removes itself */
    skm_add(draft, &steps, "inflict(who, %s)\n", state->word);
  size_t plain_size = steps.size - inflicting;
  for (int i = 0; i < state->traits.count; i++) {
    const State *resisted = skm_rm_state(game, state->traits.items[i].id);
    if (state->traits.items[i].code == TRAIT_STATE_RESIST && resisted)
      skm_add(draft, &steps, "cure(who, %s)\n", resisted->word);
  }
  if (needs_refresh(game, state))
    skm_add(draft, &steps, "refresh(who)\n");

  const char *barred = skm_rm_stat(game, "who", TRAIT_STATE_RESIST, state->heading.id);
  barred = skm_join(draft, barred ? skm_say(draft, "not %s", barred) : NULL, " and ",
                    state->ends_on_restriction && (game->paralyses || game->confuses) ? "not restricted(who)"
                                                                                      : NULL);
  return barred || steps.size > plain_size ? skm_when(draft, barred, skm_chomp(draft, steps)) : NULL;
}

const char *skm_rm_add_state(RmGame *game, const char *who, int id, const char *user) {
  if (id == KNOCKOUT)
    return skm_say(game->draft, "knock_out(%s)", who);
  const State *state = skm_rm_use_state(game, id, user);
  if (!state)
    return "";
  if (adding_script(game, state))
    return skm_say(game->draft, "add_%s(%s)", state->word, who);
  return skm_say(game->draft, "inflict(%s, %s)", who, state->word);
}

const char *skm_rm_remove_state(RmGame *game, const char *who, int id) {
  const State *state = skm_rm_state(game, id);
  if (id == KNOCKOUT)
    return skm_say(game->draft, "revive(%s)", who);
  if (state && confuses(state) && !game->is_timed)
    return skm_say(game->draft, "remove_%s(%s)", state->word, who);
  return state ? skm_say(game->draft, "cure(%s, %s)", who, state->word) : "";
}

const char *skm_rm_buff_status(const RmGame *game, int param, bool is_up) {
  return skm_say(game->draft, "%s_%s", skm_rm_param_name(param), is_up ? "up" : "down");
}

const char *skm_rm_buff(RmGame *game, const char *who, int param, bool is_up, const char *turns) {
  game->discoveries += !game->is_buffed[param];
  game->varies[param] = game->is_buffed[param] = true;
  return skm_say(game->draft, "buff%s(%s, %s, %s, %s)",
                 game->is_timed ? skm_say(game->draft, "_%s", skm_rm_param_name(param)) : "", who,
                 skm_rm_buff_status(game, param, is_up), skm_rm_buff_status(game, param, !is_up), turns);
}

static void add_timed_removals(RmGame *game, Removal removal, Text *script) {
  FOR_EACH (const State, state, game->states)
    if (state->removal == removal)
      skm_add(game->draft, script, "if who.turns_%s == 0 { cure(who, %s) }\n", state->word, state->word);
}

const char *skm_rm_expiry(RmGame *game) {
  Draft *draft = game->draft;
  Text script = {0};
  FOR_EACH (const State, state, game->states) {
    if (has_count_stat(game, state))
      skm_add(draft, &script, "who.turns_%s = max(0, who.turns_%s - 1)\n", state->word, state->word);
    else if (state->removal == ENDS_WITH_ROUND &&
             (game->adds_actions || game->has_events)) /* before those look */
      skm_add(draft, &script, "if turns_left(who, %s) == 1 { cure(who, %s) }\n", state->word, state->word);
  }
  for (int param = 0; param < PARAMS && game->is_timed; param++)
    if (game->is_buffed[param])
      skm_add(draft, &script, "who.%s_turns = max(0, who.%s_turns - 1)\n", skm_rm_param_name(param),
              skm_rm_param_name(param));
  if (game->is_timed)
    add_timed_removals(game, ENDS_WITH_ROUND, &script);
  return skm_chomp(draft, script);
}

const char *skm_rm_action_expiry(RmGame *game) {
  Text script = {0};
  add_timed_removals(game, ENDS_AFTER_ACTION, &script);
  for (int param = 0; param < PARAMS; param++)
    if (game->is_buffed[param])
      skm_add(game->draft, &script, "if who.%s_turns == 0 { cure(who, %s); cure(who, %s) }\n",
              skm_rm_param_name(param), skm_rm_buff_status(game, param, true),
              skm_rm_buff_status(game, param, false));
  return skm_chomp(game->draft, script);
}

const char *skm_rm_all_cures(RmGame *game) {
  Text script = {0};
  FOR_EACH (const State, state, game->states)
    skm_add(game->draft, &script, "cure(who, %s)\n", state->word);
  return skm_chomp(game->draft, script);
}

static const char *copy_of(const RmGame *game, const char *status, bool has_rounds) {
  return has_rounds && !game->is_timed
             ? skm_say(game->draft, "inflict(who, %s, turns_left(old, %s))", status, status)
             : skm_say(game->draft, "inflict(who, %s)", status);
}

const char *skm_rm_state_copies(RmGame *game) {
  Draft *draft = game->draft;
  Text script = {0};
  FOR_EACH (const State, state, game->states) {
    const char *resists = skm_rm_stat(game, "who", TRAIT_STATE_RESIST, state->heading.id);
    skm_add(draft, &script, "if has(old, %s)%s%s { %s }\n", state->word, resists ? " and not " : "",
            resists ? resists : "", copy_of(game, state->word, state->removal != NEVER_ENDS));
    if (has_count_stat(game, state))
      skm_add(draft, &script, "who.turns_%s = old.turns_%s\n", state->word, state->word);
  }
  for (int param = 0; param < PARAMS; param++) {
    for (int is_up = 0; is_up < 2 && game->is_buffed[param]; is_up++) {
      const char *status = skm_rm_buff_status(game, param, is_up);
      skm_add(draft, &script, "repeat stacks(old, %s) { %s }\n", status, copy_of(game, status, true));
    }
    if (game->is_buffed[param] && game->is_timed)
      skm_add(draft, &script, "who.%s_turns = old.%s_turns\n", skm_rm_param_name(param),
              skm_rm_param_name(param));
  }
  return skm_chomp(draft, script);
}

/* The engine counts every state down as rounds end. One that ends after an action lingers at 0 until its
 * bearer's turn is over, so here it gets rounds to spare and a hook that ends it. So does one that an event
 * adds just after the engine has counted. */
static void write_length(const RmGame *game, const State *state, Text *text) {
  Draft *draft = game->draft;
  const char *turns = length_of(draft, state), *late = game->has_events ? " + shared.spare_round" : "";
  if (state->removal == ENDS_WITH_ROUND) {
    skm_add_entry(draft, text, 2, "rounds",
                  skm_say(draft, state->fewest_turns ? "%s%s" : "max(1, %s)%s", turns, late));
  } else if (state->removal == ENDS_AFTER_ACTION) {
    int spare = state->fewest_turns ? 1 : 2;
    skm_add_entry(draft, text, 2, "rounds", skm_say(draft, "%s + %d%s", turns, spare, late));
    skm_add_entry(
        draft, text, 2, "on_turn_end",
        skm_say(draft, "if turns_left(self, %s) <= %d { cure(self, %s) }", state->word, spare, state->word));
  }
}

static void write_state(RmGame *game, const State *state, Text *statuses, Text *functions) {
  Draft *draft = game->draft;
  Text keys = {0}, changes = {0}, ending = {0};
  skm_rm_add_own_caveats(game, &keys, state->heading);
  if (!game->is_timed)
    write_length(game, state, &keys);
  skm_add_entry(draft, &keys, 2, "skip", state->restriction == CANNOT_MOVE ? "true" : NULL);
  skm_rm_add_trait_changes(game, &changes, state->traits);
  skm_add_flow(draft, &keys, 2, "modify", "{}", changes);
  skm_add_item(draft, &ending, "\n", needs_refresh(game, state) ? "refresh(self)" : NULL);
  if (game->is_timed && state->restriction == CANNOT_MOVE)
    skm_add_item(draft, &ending, "\n", "if can_move(self) { restart_charge(self) }");
  if (skm_rm_has_trait(state->traits, TRAIT_STATE_RESIST, KNOCKOUT))
    skm_add_item(draft, &ending, "\n", "if self.spent { knock_out(self) }");
  skm_add_entry(draft, &keys, 2, "on_end", text_of(ending));
  skm_add(draft, statuses, "  %s:%s  # state %d\n%s", state->word, keys.size ? "" : " {}", state->heading.id,
          text_of(keys));

  skm_add_entry(draft, functions, 1, skm_say(draft, "add_%s(who)", state->word), adding_script(game, state));
  if (confuses(state) && !game->is_timed)
    skm_add_entry(draft, functions, 1, skm_say(draft, "remove_%s(who)", state->word),
                  skm_say(draft, "if who.is_hero and has(who, %s) { inflict(who, dazed) }\ncure(who, %s)",
                          state->word, state->word));
}

static void write_buff(const RmGame *game, int param, bool is_up, Text *text) {
  Draft *draft = game->draft;
  const char *name = skm_rm_buff_status(game, param, is_up);
  skm_add(draft, text, "  %s:\n    stacks: 2\n%s", name, game->is_timed ? "" : "    rounds: 1\n");
  skm_add(draft, text, "    modify: {%s: value * (1 %c 25%% * stacks)}\n", skm_rm_param_stat(param),
          is_up ? '+' : '-');
  if (!game->is_timed)
    skm_add(draft, text, "    on_turn_end: if turns_left(self, %s) <= 1 { cure(self, %s) }\n", name, name);
  skm_add_entry(draft, text, 2, "on_end",
                param <= PARAM_MP || (param == PARAM_AGI && game->is_timed) ? "refresh(self)" : NULL);
}

void skm_rm_write_states(RmGame *game, Text *statuses, Text *functions) {
  FOR_EACH (const State, state, game->states)
    write_state(game, state, statuses, functions);
  for (int param = 0; param < PARAMS; param++) {
    if (game->is_buffed[param]) {
      write_buff(game, param, true, statuses);
      write_buff(game, param, false, statuses);
    }
    const char *name = skm_rm_param_name(param);
    if (game->is_buffed[param] && game->is_timed)
      skm_add_entry(game->draft, functions, 1,
                    skm_say(game->draft, "buff_%s(who, kind, opposite, turns)", name),
                    skm_say(game->draft,
                            "buff(who, kind, opposite, turns)\nif has(who, kind) { who.%s_turns = "
                            "max(who.%s_turns, turns) }",
                            name, name));
  }
  if (game->interrupts)
    skm_add(game->draft, statuses, "  interrupted: {%sskip: true}  # has lost this turn's action\n",
            game->is_timed ? "" : "rounds: 1, ");
  if (game->confuses && !game->is_timed)
    skm_add(game->draft, statuses, "  dazed: {rounds: 1}  # came round too late to be given an order\n");
}
