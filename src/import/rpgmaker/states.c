/* States and buffs as statuses, and the scripts that add and remove them. */
#include "import/rpgmaker/game.h"

const char *skm_rm_has_state(const Game *game, const char *who, int id) {
  const State *state = skm_rm_state(game, id);
  if (id == KNOCKOUT)
    return skm_say(game->draft, "(%s.hp == 0)", who);
  return state ? skm_say(game->draft, "has(%s, %s)", who, state->word) : "false";
}

const char *skm_rm_restricted(const Game *game, const char *who, Restriction least, Restriction most) {
  Text tests = {0};
  FOR_EACH(const State, state, game->states)
  if (state->restriction >= least && state->restriction <= most)
    skm_add_item(game->draft, &tests, " or ", skm_rm_has_state(game, who, state->heading.id));
  return tests.size ? tests.bytes : NULL;
}

static bool changes_maximum(const State *state) {
  return skm_rm_has_trait(state->traits, TRAIT_PARAM, PARAM_HP) ||
         skm_rm_has_trait(state->traits, TRAIT_PARAM, PARAM_MP);
}

static bool confuses(const State *state) {
  return state->restriction != UNRESTRICTED && state->restriction != CANNOT_MOVE;
}

static bool has_random_length(const State *state) {
  return state->removal != NEVER_ENDS && state->most_turns > state->fewest_turns;
}

/* What adding the state to `who` does, or NULL if `inflict` does it all. */
static const char *adding_script(const Game *game, const State *state) {
  Draft *draft = game->draft;
  bool restricts = state->restriction != UNRESTRICTED;
  Text steps = {0};
  if (restricts)
    skm_add(draft, &steps, "if not restricted(who) { interrupt(who) }\n");
  if (has_random_length(state))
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
  if (changes_maximum(state))
    skm_add(draft, &steps, "refresh(who)\n");

  const char *barred = skm_rm_stat(game, "who", TRAIT_STATE_RESIST, state->heading.id);
  barred = skm_join(draft, barred ? skm_say(draft, "not %s", barred) : NULL, " and ",
                    state->ends_on_restriction && (game->paralyses || game->confuses) ? "not restricted(who)"
                                                                                      : NULL);
  return barred || steps.size > plain_size ? skm_when(draft, barred, skm_chomp(draft, steps)) : NULL;
}

const char *skm_rm_add_state(Game *game, const char *who, int id, const char *user) {
  if (id == KNOCKOUT)
    return skm_say(game->draft, "knock_out(%s)", who);
  const State *state = skm_rm_use_state(game, id, user);
  if (!state)
    return "";
  if (adding_script(game, state))
    return skm_say(game->draft, "add_%s(%s)", state->word, who);
  return skm_say(game->draft, "inflict(%s, %s)", who, state->word);
}

const char *skm_rm_remove_state(const Game *game, const char *who, int id) {
  const State *state = skm_rm_state(game, id);
  if (id == KNOCKOUT)
    return skm_say(game->draft, "revive(%s)", who);
  if (state && confuses(state))
    return skm_say(game->draft, "remove_%s(%s)", state->word, who);
  return state ? skm_say(game->draft, "cure(%s, %s)", who, state->word) : "";
}

const char *skm_rm_buff_status(const Game *game, int param, bool is_up) {
  return skm_say(game->draft, "%s_%s", skm_rm_param_name(param), is_up ? "up" : "down");
}

const char *skm_rm_buff(Game *game, const char *who, int param, bool is_up, const char *turns) {
  game->varies[param] = game->is_buffed[param] = true;
  return skm_say(game->draft, "buff(%s, %s, %s, %s)", who, skm_rm_buff_status(game, param, is_up),
                 skm_rm_buff_status(game, param, !is_up), turns);
}

/* The engine counts every state down as rounds end. One that ends after an action lingers at 0 until its
 * bearer's turn is over, so here it gets rounds to spare and a hook that ends it. */
static void write_length(Draft *draft, const State *state, Text *text) {
  const char *turns = has_random_length(state)
                          ? skm_say(draft, "between(%d, %d)", state->fewest_turns, state->most_turns)
                          : skm_say(draft, "%d", state->fewest_turns);
  if (state->removal == ENDS_WITH_ROUND) {
    skm_add_entry(draft, text, 2, "rounds",
                  state->fewest_turns ? turns : skm_say(draft, "max(1, %s)", turns));
  } else if (state->removal == ENDS_AFTER_ACTION) {
    int spare = state->fewest_turns ? 1 : 2;
    skm_add_entry(draft, text, 2, "rounds", skm_say(draft, "%s + %d", turns, spare));
    skm_add_entry(
        draft, text, 2, "on_turn_end",
        skm_say(draft, "if turns_left(self, %s) <= %d { cure(self, %s) }", state->word, spare, state->word));
  }
}

static void write_state(Game *game, const State *state, Text *statuses, Text *functions) {
  Draft *draft = game->draft;
  Text keys = {0}, changes = {0}, ending = {0};
  write_length(draft, state, &keys);
  skm_add_entry(draft, &keys, 2, "skip", state->restriction == CANNOT_MOVE ? "true" : NULL);
  skm_rm_add_trait_changes(game, &changes, state->traits);
  skm_add_flow(draft, &keys, 2, "modify", "{}", changes);
  skm_add_item(draft, &ending, "\n", changes_maximum(state) ? "refresh(self)" : NULL);
  if (skm_rm_has_trait(state->traits, TRAIT_STATE_RESIST, KNOCKOUT))
    skm_add_item(draft, &ending, "\n", "if self.spent { knock_out(self) }");
  skm_add_entry(draft, &keys, 2, "on_end", text_of(ending));
  skm_add(draft, statuses, "  %s:%s  # state %d\n%s", state->word, keys.size ? "" : " {}", state->heading.id,
          text_of(keys));

  skm_add_entry(draft, functions, 1, skm_say(draft, "add_%s(who)", state->word), adding_script(game, state));
  if (confuses(state))
    skm_add_entry(draft, functions, 1, skm_say(draft, "remove_%s(who)", state->word),
                  skm_say(draft, "if who.is_hero and has(who, %s) { inflict(who, dazed) }\ncure(who, %s)",
                          state->word, state->word));
}

static void write_buff(const Game *game, int param, bool is_up, Text *text) {
  Draft *draft = game->draft;
  const char *name = skm_rm_buff_status(game, param, is_up);
  skm_add(draft, text, "  %s:\n    stacks: 2\n    rounds: 1\n", name);
  skm_add(draft, text, "    modify: {%s: value * (1 %c 25%% * stacks)}\n", skm_rm_param_stat(param),
          is_up ? '+' : '-');
  skm_add(draft, text, "    on_turn_end: if turns_left(self, %s) <= 1 { cure(self, %s) }\n", name, name);
  skm_add_entry(draft, text, 2, "on_end", param <= PARAM_MP ? "refresh(self)" : NULL);
}

void skm_rm_write_states(Game *game, Text *statuses, Text *functions) {
  FOR_EACH(const State, state, game->states)
  write_state(game, state, statuses, functions);
  for (int param = 0; param < PARAMS; param++) {
    if (game->is_buffed[param]) {
      write_buff(game, param, true, statuses);
      write_buff(game, param, false, statuses);
    }
  }
  if (game->interrupts)
    skm_add(game->draft, statuses,
            "  interrupted: {rounds: 1, skip: true}  # has lost this round's action\n");
  if (game->confuses)
    skm_add(game->draft, statuses, "  dazed: {rounds: 1}  # came round too late to be given an order\n");
}
