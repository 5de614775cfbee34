/* Actors and enemies as fighters, all built on one called `battler`. */
#include "import/rpgmaker/game.h"
#include <string.h>

enum { CURVE_WIDTH = 100 };

static const char *hero_param(const Game *game, const Battler *hero, int param) {
  Draft *draft = game->draft;
  double rate = skm_rm_param_rate(hero->traits, param);
  const char *sum = skm_say(draft, "%s_of_%s(self.level)%s", skm_rm_param_name(param), hero->class->word,
                            skm_addend(draft, hero->params[param]));
  return rate == 1 ? sum : skm_say(draft, "(%s) * %s", sum, skm_percentage(draft, rate));
}

/* A parameter that states or buffs change is kept unrounded, since the engine rounds only at the end. */
static void add_param(const Game *game, const Battler *battler, int param, Text *lines) {
  Draft *draft = game->draft;
  const char *exact = NULL, *rounded = NULL, *name = skm_rm_param_stat(param);
  if (battler->class) {
    exact = hero_param(game, battler, param);
    rounded = skm_rm_limited(game, exact, param, true);
  } else {
    double value = battler->params[param] * skm_rm_param_rate(battler->traits, param);
    exact = skm_numeral(draft, value);
    rounded = skm_numeral(draft, skm_rm_limit(game, value, param, false));
  }
  if (game->varies[param])
    skm_add(draft, lines, "%s: %s\n", name, exact);
  if (param > PARAM_MP && !game->varies[param])
    skm_add(draft, lines, "%s: %s\n", name, rounded);
  if (param <= PARAM_MP)
    skm_add(draft, lines, "%s: %s\n", param == PARAM_HP ? "hp" : "mp", rounded);
}

static void write_stats(Game *game, const Battler *battler, Text *text) {
  Draft *draft = game->draft;
  Text lines = {0};
  if (battler->class)
    skm_add(draft, &lines, "level: clamp(level, 1, %d)\n", battler->last_level);
  for (int param = 0; param < PARAMS; param++)
    add_param(game, battler, param, &lines);
  skm_rm_add_trait_stats(game, &lines, battler->traits);
  if (game->has_other_attacks && battler->attack)
    skm_add(draft, &lines, "attack_skill: %d\n", battler->attack->heading.id);
  if (!battler->class) {
    skm_rm_add_tactic_stats(game, battler, &lines);
    skm_add_flow(draft, text, 2, "stats", "{}", lines);
    return;
  }
  for (const Use *use = battler->uses; use < battler->uses + battler->use_count; use++)
    if (use->level > 1)
      skm_add(draft, &lines, "learns_%s: %d\n", use->skill->word, use->level);
  skm_add(draft, text, "    stats:\n");
  skm_add_indented(draft, text, 3, text_of(lines));
}

static void write_actions(const Game *game, const Battler *battler, Text *text) {
  Text labels = {0};
  for (int i = 0; i < battler->use_count; i++) {
    const Skill *skill = battler->uses[i].skill;
    int first = 0;
    while (battler->uses[first].skill != skill)
      first++;
    if (first == i)
      skm_add_item(game->draft, &labels, "\n", battler->class ? skill->label : skill->enemy_label);
  }
  skm_add_flow(game->draft, text, 2, "actions", "[]", labels);
}

static void write_fighter(Game *game, const Battler *battler, Text *text) {
  Draft *draft = game->draft;
  skm_add(draft, text, "  %s:  # %s\n    like: battler\n", skm_scalar(draft, battler->label),
          battler->class ? skm_say(draft, "actor %d: %s", battler->heading.id, battler->remark)
                         : skm_say(draft, "enemy %d", battler->heading.id));
  write_stats(game, battler, text);
  write_actions(game, battler, text);
  if (!battler->class)
    skm_rm_write_tactics(game, battler, text);
  else if (battler->use_count && battler->uses[0].skill == battler->attack)
    skm_add(draft, text, "    tactics: [{use: %s, prefer: -target.position}]\n", battler->attack->label);
  else
    skm_add(draft, text, "    tactics: []\n");
}

static void write_base(const Game *game, Text *text) {
  Draft *draft = game->draft;
  bool can_be_immortal = skm_rm_stat(game, "self", TRAIT_STATE_RESIST, KNOCKOUT);
  Text stats = {0};
  skm_add(draft, &stats, "%s%s%s%s%s", text_of(game->usual_stats), game->counts_tp ? "tp: 0\n" : "",
          game->flees ? "fled: 0\n" : "", can_be_immortal ? "spent: 0\n" : "",
          game->adds_actions ? "actions_left: 0\n" : "");
  FOR_EACH(const State, state, game->states)
  if (state->rolled_twice)
    skm_add(draft, &stats, "rolls_%s: 0\n", state->word);
  skm_add(draft, text, "  battler:  # what actors and enemies have in common\n");
  skm_add_flow(draft, text, 2, "stats", "{}", stats);
  skm_add(draft, text, "    actions: []\n");
  skm_add_entry(draft, text, 2, "on_start", *skm_rm_start_script(game) ? "start_battle()" : NULL);
  skm_add_entry(draft, text, 2, "on_turn", game->confuses ? "act_confused()" : NULL);
  skm_add_entry(draft, text, 2, "on_round_end", *skm_rm_round_end_script(game) ? "end_round()" : NULL);
  if (can_be_immortal)
    skm_add_entry(draft, text, 2, "on_fall",
                  skm_say(draft, "if self.resists_knockout%s { self.hp = 1; self.spent = 1 }",
                          game->flees ? " and not self.fled" : ""));
}

void skm_rm_write_fighters(Game *game, Text *fighters) {
  FOR_EACH(const Battler, battler, game->battlers)
  write_fighter(game, battler, fighters);
  write_base(game, fighters);
}

static const char *curve_formula(Draft *draft, const char *values) {
  Text formula = {0};
  skm_add(draft, &formula, "pick(at");
  for (size_t line_start = 0; *values;) {
    size_t size = strcspn(values, "\n");
    bool wraps = formula.size + size > line_start + CURVE_WIDTH;
    line_start = wraps ? formula.size : line_start;
    skm_add(draft, &formula, ",%s%.*s", wraps ? "\n  " : " ", (int)size, values);
    values += size + (values[size] != '\0');
  }
  return skm_say(draft, "%s)", text_of(formula));
}

void skm_rm_write_curves(Game *game, Text *functions) {
  Draft *draft = game->draft;
  skm_add(draft, functions, "\n  # The classes' parameters, level by level.\n");
  FOR_EACH(const Class, class, game->classes)
  for (int param = 0; param < PARAMS; param++)
    skm_add_entry(draft, functions, 1, skm_say(draft, "%s_of_%s(at)", skm_rm_param_name(param), class->word),
                  curve_formula(draft, class->curves[param]));
}
