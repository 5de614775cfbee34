/* The engine's own rules, as the functions that skills, states and fighters call. */
#include "import/rpgmaker/game.h"
#include <string.h>

static const char *ex_stat(const Game *game, const char *who, int id) {
  return skm_rm_stat(game, who, TRAIT_EX_PARAM, id);
}

static void add_line(const Game *game, Text *script, const char *line) {
  skm_add_item(game->draft, script, "\n", line);
}

static bool maximum_varies(const Game *game) {
  return game->varies[PARAM_HP] || game->varies[PARAM_MP];
}

/* A fighter with no action has the highest speed of all, which is when its states run out. */
const char *skm_rm_order(const Game *game) {
  return game->paralyses ? "if can_move(self) then speed() + priority else 1e12" : "speed() + priority";
}

static const char *speed(const Game *game) {
  const char *agility = skm_rm_param(game, "self", PARAM_AGI);
  const char *roll = skm_say(game->draft, "between(0, floor(4 + min(%s, 3e6) / 4))", agility);
  if (!game->is_mz)
    roll = skm_say(game->draft, "between(0, floor(4 + %s / 4))", agility);
  if (!game->adds_actions)
    return skm_say(game->draft, "%s + %s", agility, roll);
  return skm_say(game->draft,
                 "let slowest = %s\nrepeat self.actions_left { slowest = min(slowest, %s) }\n%s + slowest",
                 roll, roll, agility);
}

static const char *count_actions(const Game *game) {
  if (!game->adds_actions)
    return "";
  Draft *draft = game->draft;
  Text script = {0};
  add_line(game, &script, "self.actions_left = 0");
  for (int i = 1; i <= game->most_action_traits; i++)
    add_line(game, &script, skm_say(draft, "self.actions_left += happens(self.action_chance_%d)", i));
  FOR_EACH(const State, state, game->states)
  for (int i = 0; i < state->traits.count; i++)
    if (state->traits.items[i].code == TRAIT_ACTION_PLUS)
      add_line(game, &script,
               skm_say(draft, "if has(self, %s) { self.actions_left += happens(%s) }", state->word,
                       skm_percentage(draft, state->traits.items[i].value)));
  return text_of(script);
}

const char *skm_rm_start_script(const Game *game) {
  const char *keeps = skm_rm_stat(game, "self", TRAIT_FLAG, FLAG_PRESERVE_TP);
  Text script = {0};
  if (game->counts_tp)
    add_line(game, &script,
             skm_when(game->draft, keeps ? "not self.keeps_tp" : NULL, "self.tp = between(0, 24)"));
  add_line(game, &script, game->adds_actions ? "count_actions()" : NULL);
  return text_of(script);
}

const char *skm_rm_round_end_script(const Game *game) {
  Draft *draft = game->draft;
  const char *hp = ex_stat(game, "self", EX_HRG), *mp = ex_stat(game, "self", EX_MRG),
             *tp = ex_stat(game, "self", EX_TRG);
  Text script = {0};
  if (hp)
    add_line(game, &script,
             game->slip_kills ? skm_say(draft, "gain_hp(self, self.max_hp * %s)", hp)
                              : skm_say(draft, "gain_hp(self, max(self.max_hp * %s, 1 - self.hp))", hp));
  if (mp)
    add_line(game, &script, skm_say(draft, "gain_mp(self, self.max_mp * %s)", mp));
  if (tp && game->counts_tp)
    add_line(game, &script, skm_say(draft, "gain_tp(self, 100 * %s)", tp));
  if (!game->adds_actions)
    return text_of(script);
  FOR_EACH(const State, state, game->states) /* now, so that the next round is planned without them */
  if (state->removal == ENDS_WITH_ROUND)
    add_line(game, &script,
             skm_say(draft, "if turns_left(self, %s) == 1 { cure(self, %s) }", state->word, state->word));
  add_line(game, &script, "count_actions()");
  return text_of(script);
}

/* For each skill that is someone's attack, what `script_for` gives, under a test that it is `who`'s. */
static const char *by_attack_skill(const Game *game, const char *who,
                                   const char *(*script_for)(const Game *, const Skill *)) {
  Text script = {0};
  FOR_EACH(const Skill, skill, game->skills) {
    if (!skill->is_attack)
      continue;
    const char *test = skm_say(game->draft, "%s.attack_skill == %d", who, skill->heading.id);
    add_line(game, &script,
             skm_when(game->draft, game->has_other_attacks ? test : NULL, script_for(game, skill)));
  }
  return text_of(script);
}

static const char *countering_with(const Game *game, const Skill *attack) {
  return skm_rm_try(game, attack, "a", "b");
}

static const char *counter_attack(const Game *game) {
  return ex_stat(game, "a", EX_CNT) ? by_attack_skill(game, "a", countering_with) : "";
}

static const char *lashing_out_with(const Game *game, const Skill *attack) {
  return skm_when(game->draft, skm_rm_usable(game, attack, true), skm_rm_strike(game, attack, "victim"));
}

static const char *act_confused(const Game *game) {
  if (!game->confuses)
    return "";
  Draft *draft = game->draft;
  const char *anyone = skm_rm_restricted(game, "self", ATTACKS_ANYONE, ATTACKS_ANYONE);
  const char *turns = skm_join(draft, skm_rm_restricted(game, "self", ATTACKS_FRIEND, ATTACKS_FRIEND), " or ",
                               anyone ? skm_say(draft, "(%s) and chance(50%%)", anyone) : NULL);
  const char *victim =
      turns ? skm_say(draft, "if %s then random_friend() else random_foe()", turns) : "random_foe()";
  const char *attack =
      skm_say(draft, "let victim = %s\n%s", victim, by_attack_skill(game, "self", lashing_out_with));
  if (game->adds_actions)
    attack = skm_block(draft, "repeat 1 + self.actions_left",
                       skm_when(draft, "can_move(self) and count(enemies)", attack));
  return skm_when(draft,
                  "(restricted(self) or has(self, dazed)) and can_move(self) and not has(self, interrupted)",
                  skm_say(draft, "%s\ninflict(self, interrupted)", attack));
}

static const char *draw_from(const Game *game, const char *group) {
  const char *rate = skm_rm_stat_or_usual(game, "other", TRAIT_SP_PARAM, SP_TGR);
  return skm_say(game->draft,
                 "let drawn = nobody\nlet total = 0\nfor other in %s {\n  total += %s\n"
                 "  if drawn == nobody or total > 0 and happens(%s / total) { drawn = other }\n}\ndrawn",
                 group, rate, rate);
}

static const char *random_foe(const Game *game) {
  return draw_from(game, "enemies");
}

static const char *random_friend(const Game *game) {
  return draw_from(game, "allies");
}

static const char *first_fallen(const Game *game) {
  return skm_say(
      game->draft,
      "let found = nobody\nfor other in fallen_allies { if found == nobody%s { found = other } }\nfound",
      game->flees ? " and not other.fled" : "");
}

static const char *cover(const Game *game) {
  Draft *draft = game->draft;
  const char *search = skm_say(draft, "if found == nobody and %s and can_move(other) { found = other }",
                               skm_rm_stat_or_usual(game, "other", TRAIT_FLAG, FLAG_SUBSTITUTE));
  const char *by_side =
      skm_join(draft, skm_when(draft, "who.is_hero", skm_block(draft, "for other in heroes", search)), " ",
               skm_block(draft, "else", skm_block(draft, "for other in monsters", search)));
  return skm_say(draft, "let found = nobody\n%s\nif found == nobody then who else found",
                 skm_when(draft, "who.hp > 0 and who.hp < who.max_hp / 4", by_side));
}

static const char *attack_element(const Game *game) {
  Text script = {0};
  for (int id = 0; id <= LARGEST_ID; id++) {
    const char *strikes = skm_rm_stat(game, "a", TRAIT_ATTACK_ELEMENT, id);
    if (strikes)
      skm_add(game->draft, &script, "if %s { highest_rate = max(highest_rate, %s) }\n", strikes,
              skm_rm_stat_or_usual(game, "b", TRAIT_ELEMENT_RATE, id));
  }
  return skm_say(game->draft, "let highest_rate = -1\n%sif highest_rate < 0 then 1 else highest_rate",
                 text_of(script));
}

static const char *critical(const Game *game) {
  return skm_say(game->draft, "if happens(a.crit_rate%s) then 3 else 1",
                 ex_stat(game, "b", EX_CEV) ? " * (1 - b.crit_evasion)" : "");
}

static const char *luck(const Game *game) {
  return skm_say(game->draft, "max(0, 1 + (%s - %s) / 1000)", skm_rm_param(game, "a", PARAM_LUK),
                 skm_rm_param(game, "b", PARAM_LUK));
}

static const char *roll_damage(const Game *game) {
  const char *effect = skm_rm_stat(game, "who", TRAIT_SP_PARAM, SP_GRD);
  if (!skm_rm_stat(game, "who", TRAIT_FLAG, FLAG_GUARD))
    return "round(vary(power, variance))";
  return skm_say(game->draft,
                 "round(vary(power, variance) / (if who.guards and can_move(who) then %s else 1))",
                 effect ? skm_say(game->draft, "max(2 * %s, 1e-6)", effect) : "2");
}

static const char *hurt(const Game *game) {
  Draft *draft = game->draft;
  Text effects = {0};
  FOR_EACH(const State, state, game->states) {
    const char *waking = skm_rm_remove_state(game, "who", state->heading.id);
    if (state->wake_chance >= 1)
      add_line(game, &effects, waking);
    else if (state->wake_chance > 0)
      add_line(game, &effects,
               skm_say(draft, "if has(who, %s) and chance(%s) { %s }", state->word,
                       skm_percentage(draft, state->wake_chance), waking));
  }
  if (game->counts_tp)
    add_line(game, &effects,
             skm_say(draft, "gain_tp(who, %s)",
                     skm_join(draft, "50 * points / who.max_hp", " * ",
                              skm_rm_stat(game, "who", TRAIT_SP_PARAM, SP_TCR))));
  return effects.size
             ? skm_say(draft, "damage(who, points)\n%s", skm_when(draft, "points > 0", effects.bytes))
             : "damage(who, points)";
}

static bool can_be_immortal(const Game *game) {
  return skm_rm_stat(game, "who", TRAIT_STATE_RESIST, KNOCKOUT) != NULL;
}

static const char *gain_hp(const Game *game) {
  Text script = {0};
  add_line(game, &script, "let change = floor(points)");
  if (game->revives)
    add_line(game, &script, "if change > 0 and who.hp == 0 { revive(who); change -= 1 }");
  if (can_be_immortal(game))
    add_line(game, &script, "if change > 0 and who.spent { who.spent = 0; change -= 1 }");
  add_line(game, &script, "if change > 0 { heal(who, change) } else if change < 0 { damage(who, -change) }");
  return text_of(script);
}

static const char *gain_tp(const Game *game) {
  return game->counts_tp ? "who.tp = clamp(who.tp + floor(points), 0, 100)" : "0";
}

static const char *revive(const Game *game) {
  return skm_say(game->draft, "if who.hp == 0%s { who.hp = 1%s%s }", game->flees ? " and not who.fled" : "",
                 can_be_immortal(game) ? "; who.spent = 0" : "",
                 maximum_varies(game) ? "; refresh(who)" : "");
}

static const char *knock_out(const Game *game) {
  return skm_when(game->draft, can_be_immortal(game) ? "not who.resists_knockout" : NULL, "who.hp = 0");
}

static const char *flee(const Game *game) {
  return game->flees ? "who.fled = 1; who.hp = 0" : "";
}

static const char *buff(const Game *game) {
  return skm_say(game->draft,
                 "let left = turns_left(who, opposite)\nlet depth = stacks(who, opposite)\n"
                 "if depth == 0 { inflict(who, kind, turns + 1) } else { cure(who, opposite) }\n"
                 "if depth == 2 { inflict(who, opposite, left) }%s",
                 maximum_varies(game) ? "\nrefresh(who)" : "");
}

static const char *interrupt(const Game *game) {
  Text script = {0};
  add_line(game, &script, game->interrupts ? "inflict(who, interrupted)" : NULL);
  FOR_EACH(const State, state, game->states)
  if (state->ends_on_restriction)
    add_line(game, &script, skm_say(game->draft, "cure(who, %s)", state->word));
  return text_of(script);
}

static const char *refresh(const Game *game) {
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

static const char *restricted(const Game *game) {
  const char *test = skm_rm_restricted(game, "who", ATTACKS_FOE, CANNOT_MOVE);
  return test ? test : "";
}

static const char *can_move(const Game *game) {
  const char *test = skm_rm_restricted(game, "who", CANNOT_MOVE, CANNOT_MOVE);
  return test ? skm_say(game->draft, "who.hp > 0 and not (%s)", test) : "who.hp > 0";
}

typedef struct EngineRule {
  const char *signature, *remark;
  const char *(*write)(const Game *game); /* or else the script is always this: */
  const char *script;
} EngineRule;

/* A rule calls only those below it. A name or a comment may look like a call, so each must be sound in any
 * game. */
static const EngineRule rules[] = {
    {"speed()", "Agility and a roll, which is made for each action; the slowest counts.", speed, NULL},
    {"start_battle()", NULL, skm_rm_start_script, NULL},
    {"end_round()", NULL, skm_rm_round_end_script, NULL},
    {"count_actions()", "How many more actions than one it has in the coming round.", count_actions, NULL},
    {"act_confused()", "A confused fighter attacks instead of acting as planned.", act_confused, NULL},
    {"counter_attack(a, b)", NULL, counter_attack, NULL},
    {"random_foe()", "Drawn by target rate.", random_foe, NULL},
    {"random_friend()", "Drawn by target rate.", random_friend, NULL},
    {"first_fallen()", NULL, first_fallen, NULL},
    {"cover(who)", "A substitute takes the hits meant for an ally below a quarter of its hp.", cover, NULL},
    {"physical_hit(a, b, success)", NULL, NULL,
     "clamp(success * a.hit_rate, 0, 1) * clamp(1 - b.evasion, 0, 1)"},
    {"attack_element(a, b)", "The target's highest rate among the elements of the attack.", attack_element,
     NULL},
    {"critical(a, b)", NULL, critical, NULL},
    {"luck(a, b)", "Scales the chance of a state or debuff.", luck, NULL},
    {"roll_damage(who, power, variance)", NULL, roll_damage, NULL},
    {"roll_recovery(power, variance)", NULL, NULL, "-round(-vary(power, variance))"},
    {"vary(power, variance)", NULL, NULL,
     "let spread = clamp(floor(power * variance), 0, 999999)\npower + between(0, spread) + between(0, "
     "spread) - spread"},
    {"hurt(who, points)", NULL, hurt, NULL},
    {"gain_hp(who, points)", NULL, gain_hp, NULL},
    {"gain_mp(who, points)", NULL, NULL, "who.mp = clamp(who.mp + floor(points), 0, who.max_mp)"},
    {"gain_tp(who, points)", NULL, gain_tp, NULL},
    {"revive(who)", NULL, revive, NULL},
    {"knock_out(who)", NULL, knock_out, NULL},
    {"flee(who)", "One that has fled counts as fallen.", flee, NULL},
    {"buff(who, kind, opposite, turns)", "A buff and a debuff cancel out, a stack at a time.", buff, NULL},
    {"interrupt(who)", "What a new restriction does.", interrupt, NULL},
    {"refresh(who)", "Works out the maxima again.", refresh, NULL},
    {"restricted(who)", NULL, restricted, NULL},
    {"can_move(who)", NULL, can_move, NULL},
    {"hp_rate(who)", NULL, NULL, "who.hp / who.max_hp"},
    {"mp_rate(who)", NULL, NULL, "who.mp / max(1, who.max_mp)"},
    {"happens(rate)", NULL, NULL, "chance(clamp(rate, 0, 1))"},
    {"truncated(number)", NULL, NULL, "if number < 0 then ceil(number) else floor(number)"},
    {"logarithm(number)", "The slope of number ^ x at 0, which is right to about nine digits.", NULL,
     "if number > 0 then (number ^ 4e-6 - number ^ -4e-6) / 8e-6 else 0"},
    {"quotient(top, bottom)", "Dividing by zero gives 0.", NULL, "if bottom == 0 then 0 else top / bottom"},
    {"remainder(top, bottom)", "With the sign of `top`, as in JavaScript.", NULL,
     "if bottom == 0 then 0 else if top < 0 then -(-top % abs(bottom)) else top % abs(bottom)"}};

static bool is_called(const Game *game, const char *signature, const char *script, Text functions) {
  const char *call = skm_say(game->draft, "%.*s(", (int)strcspn(signature, "("), signature);
  return strstr(script, call) || strstr(text_of(functions), call);
}

void skm_rm_write_rules(Game *game, const char *script, Text *functions) {
  Draft *draft = game->draft;
  skm_add(draft, functions, "%s  # The engine's rules.\n", functions->size ? "\n" : "");
  for (const EngineRule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
    if (!is_called(game, rule->signature, script, *functions))
      continue;
    const char *body = rule->write ? rule->write(game) : rule->script;
    if (rule->remark)
      skm_add(draft, functions, "  # %s\n", rule->remark);
    skm_add_entry(draft, functions, 1, rule->signature, *body ? body : "0");
  }
  for (int param = PARAM_ATK; param < PARAMS; param++) {
    const char *name = skm_rm_param_stat(param);
    if (game->varies[param])
      skm_add_entry(draft, functions, 1, skm_say(draft, "%s(who)", name),
                    skm_rm_limited(game, skm_say(draft, "who.%s", name), param, true));
  }
}
