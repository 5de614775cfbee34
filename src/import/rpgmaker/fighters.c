/* Actors and enemies as fighters, all built on one called `battler`. */
#include "base/lists.h"
#include "import/rpgmaker/game.h"
#include <string.h>

enum { CURVE_WIDTH = 100 };

static const char *hero_param(const RmGame *game, const Battler *hero, int param) {
  Draft *draft = game->draft;
  double rate = skm_rm_param_rate(hero->traits, param);
  const char *sum = skm_say(draft, "%s_of_%s(self.level)%s", skm_rm_param_name(param), hero->class->word,
                            skm_addend(draft, hero->params[param]));
  return rate == 1 ? sum : skm_say(draft, "(%s) * %s", sum, skm_percentage(draft, rate));
}

/* A parameter that states or buffs change is kept unrounded, since the engine rounds only at the end. */
static void add_param(const RmGame *game, const Battler *battler, int param, Text *lines) {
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

/* Whether scripts tell actors apart by their IDs. */
static bool has_ids(const RmGame *game) {
  return game->has_events || skm_rm_has_feature(game, "first_aid");
}

static void write_stats(RmGame *game, const Battler *battler, Text *text) {
  Draft *draft = game->draft;
  Text lines = {0};
  if (battler->class)
    skm_add(draft, &lines, "level: clamp(level, 1, %d)\n", battler->last_level);
  for (int param = 0; param < PARAMS; param++)
    add_param(game, battler, param, &lines);
  skm_rm_add_trait_stats(game, &lines, battler->traits);
  if (game->has_other_attacks && battler->attack)
    skm_add(draft, &lines, "attack_skill: %d\n", battler->attack->heading.id);
  if (battler->class ? has_ids(game) : game->transforms)
    skm_add(draft, &lines, "id: %d\n", battler->heading.id);
  if (battler->class && game->is_timed)
    skm_add(draft, &lines, "base_agi: max(0, agi_of_%s(self.level)%s)\n", battler->class->word,
            skm_addend(draft, battler->params[PARAM_AGI]));
  if (!battler->class) {
    skm_rm_add_tactic_stats(game, battler, &lines);
    skm_add_flow(draft, text, 2, "stats", "{}", lines);
    return;
  }
  if (skm_rm_has_feature(game, "sensible"))
    skm_add(draft, &lines, "heals: %s\n", skm_rm_heals_with_mp(game, battler));
  for (const SkillUse *use = battler->uses; use < END_OF(battler->uses, battler->use_count); use++)
    if (use->level > 1)
      skm_add(draft, &lines, "learns_%s: %d\n", use->skill->word, use->level);
  skm_add(draft, text, "    stats:\n");
  skm_add_indented(draft, text, 3, text_of(lines));
}

static void write_actions(const RmGame *game, const Battler *battler, Text *text) {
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

/* An enemy that is not on the field at first. */
static void write_waiting(const RmGame *game, const Battler *enemy, const char *label, const char *stats,
                          Text *text) {
  Draft *draft = game->draft;
  if (!label)
    return;
  double hp = skm_rm_limit(game, enemy->params[PARAM_HP] * skm_rm_param_rate(enemy->traits, PARAM_HP),
                           PARAM_HP, false);
  skm_add(draft, text, "  %s: {like: %s, stats: {hp: 0, max_hp: %s, %s}}\n", skm_scalar(draft, label),
          skm_scalar(draft, enemy->label), skm_numeral(draft, hp), stats);
}

static void write_fighter(RmGame *game, const Battler *battler, Text *text) {
  Draft *draft = game->draft;
  skm_add(draft, text, "  %s:  # %s\n    like: battler\n", skm_scalar(draft, battler->label),
          battler->class ? skm_say(draft, "actor %d: %s", battler->heading.id, battler->remark)
                         : skm_say(draft, "enemy %d", battler->heading.id));
  write_stats(game, battler, text);
  write_actions(game, battler, text);
  if (!battler->class)
    skm_rm_write_tactics(game, battler, text);
  else if (skm_rm_has_feature(game, "sensible"))
    skm_rm_write_sensible_tactics(game, battler, text);
  else if (battler->use_count && battler->uses[0].skill == battler->attack)
    skm_add(draft, text, "    tactics: [{use: %s, prefer: -target.position}]\n", battler->attack->label);
  else
    skm_add(draft, text, "    tactics: []\n");
  skm_rm_add_own_caveats(game, text, battler->heading);
  write_waiting(game, battler, battler->hidden_label, "absent: self.max_hp", text);
  write_waiting(game, battler, battler->form_label, "absent: 1, dormant: 1, is_form: 1", text);
}

/* The stats that the rules keep for themselves, and that start at 0, a line each. */
static Text bookkeeping_stats(const RmGame *game) {
  Draft *draft = game->draft;
  const struct {
    const char *names;
    bool are_used;
  } groups[] = {{"absent", game->hides},
                {"spent", skm_rm_has_feature(game, "resists_knockout")},
                {"actions_left", game->adds_actions},
                {"hp_rounding", game->has_fractions[POINTS_HP]},
                {"mp_rounding", game->has_fractions[POINTS_MP]},
                {"tp_rounding", game->has_fractions[POINTS_TP]},
                {"heals", skm_rm_has_feature(game, "sensible")},
                {"id", has_ids(game)},
                {"dormant\nis_form\nturn_owed", game->transforms},
                {"turn\nacting\ncasting\ncast_weight\naim\npace\nbase_agi", game->is_timed}};
  Text names = {0};
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    if (groups[i].are_used)
      skm_add(draft, &names, "%s\n", groups[i].names);
  FOR_EACH (const State, state, game->states) {
    if (state->rolled_twice)
      skm_add(draft, &names, "rolls_%s\n", state->word);
    if (game->is_timed && state->removal != NEVER_ENDS)
      skm_add(draft, &names, "turns_%s\n", state->word);
  }
  for (int param = 0; param < PARAMS; param++)
    if (game->is_timed && game->is_buffed[param])
      skm_add(draft, &names, "%s_turns\n", skm_rm_param_name(param));
  for (int i = 1; i <= game->most_action_traits; i++)
    skm_add(draft, &names, "action_chance_%d\n", i);
  return names;
}

static void write_base(RmGame *game, Text bookkeeping, Text *text) {
  Draft *draft = game->draft;
  Text stats = {0};
  skm_add(draft, &stats, "%s%s", text_of(game->usual_stats), game->counts_tp ? "tp: 0\n" : "");
  FOR_LINES (line, text_of(bookkeeping))
    skm_add(draft, &stats, "%s: 0\n", skm_line_at(draft, line));
  skm_add(draft, text, "  battler:  # what actors and enemies have in common\n");
  skm_add_flow(draft, text, 2, "stats", "{}", stats);
  skm_add(draft, text, "    actions: []\n");
  skm_add_entry(draft, text, 2, "on_start", skm_rm_call(game, "start_battle()"));
  skm_add_entry(draft, text, 2, "on_turn", skm_rm_call(game, "start_turn()"));
  skm_add_entry(draft, text, 2, "on_turn_end", skm_rm_call(game, "finish_turn()"));
  skm_add_entry(draft, text, 2, "on_round_end", skm_rm_call(game, "end_round()"));
  skm_add_entry(draft, text, 2, "on_fallen_turn",
                game->transforms && !game->is_timed ? "stand_in(self)" : NULL);
  if (skm_rm_has_feature(game, "resists_knockout"))
    skm_add_entry(draft, text, 2, "on_fall",
                  skm_say(draft, "if self.resists_knockout%s { self.hp = 1; self.spent = 1 }",
                          game->hides ? " and not self.absent" : ""));
  if (game->is_database)
    skm_rm_add_caveats(game, text, 2, skm_rm_caveats_of(game, NULL));
}

/* Those that only some fighters have. */
static void add_own_bookkeeping(RmGame *game, Text *hidden) {
  Draft *draft = game->draft;
  NameTable patterns = {0};
  FOR_EACH (const Battler, enemy, game->battlers) {
    Text stats = {0};
    if (!enemy->class)
      skm_rm_add_tactic_stats(game, enemy, &stats);
    FOR_LINES (line, text_of(stats)) {
      const char *name = skm_say(draft, "%.*s", (int)strcspn(line, ":"), line);
      if (skm_take_name(draft, &patterns, name))
        skm_add(draft, hidden, "%s\n", name);
    }
  }
  FOR_EACH (const Skill, skill, game->skills)
    if (skill->is_learned_later)
      skm_add(draft, hidden, "learns_%s\n", skill->word);
  for (int param = PARAM_HP; param <= PARAM_MP; param++)
    if (game->varies[param])
      skm_add(draft, hidden, "%s\n", skm_rm_param_stat(param));
  if (game->has_other_attacks)
    skm_add(draft, hidden, "attack_skill\n");
}

void skm_rm_write_fighters(RmGame *game, Text *fighters, Text *hidden) {
  FOR_EACH (const Battler, battler, game->battlers)
    write_fighter(game, battler, fighters);
  skm_rm_finish_caveats(game);
  Text bookkeeping = bookkeeping_stats(game);
  write_base(game, bookkeeping, fighters);
  skm_add(game->draft, hidden, "%s", text_of(bookkeeping));
  add_own_bookkeeping(game, hidden);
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

void skm_rm_write_curves(RmGame *game, Text *functions) {
  Draft *draft = game->draft;
  skm_add(draft, functions, "\n  # The classes' parameters, level by level.\n");
  FOR_EACH (const Class, class, game->classes)
    for (int param = 0; param < PARAMS; param++)
      skm_add_entry(draft, functions, 1,
                    skm_say(draft, "%s_of_%s(at)", skm_rm_param_name(param), class->word),
                    curve_formula(draft, class->curves[param]));
}
