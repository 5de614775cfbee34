/* Tactics for heroes who play as people do: revive, heal, cure, and else do the most harm for the cost.
 *
 * Each skill that heals or harms gets a function `worth_NAME`, in hit points for its cost. A rule draws among
 * skills by a steep power of that, which picks the best while working out each only once. */
#include "base/lists.h"
#include "import/rpgmaker/javascript.h"
#include <math.h>

enum { LONGEST_HORIZON = 4, MOST_FIRST_AID = 8 };

static bool aims_at_foes(const Skill *skill) {
  return skill->scope >= SCOPE_FOE && skill->scope <= SCOPE_FOUR_RANDOM_FOES;
}

static bool aims_at_friends(const Skill *skill) {
  return skill->scope == SCOPE_FRIEND || skill->scope == SCOPE_ALL_FRIENDS ||
         (skill->scope >= SCOPE_USER && skill->scope <= SCOPE_EVERY_FRIEND);
}

static bool has_recovery(const Skill *skill, EffectCode code) {
  for (const Effect *effect = skill->effects; effect < END_OF(skill->effects, skill->effect_count); effect++)
    if (effect->code == (int)code && (effect->first > 0 || effect->second > 0))
      return true;
  return skill->damage_type == (code == EFFECT_RECOVER_HP ? HP_RECOVER : MP_RECOVER);
}

static bool heals(const Skill *skill) {
  return aims_at_friends(skill) && has_recovery(skill, EFFECT_RECOVER_HP);
}

static bool revives(const Skill *skill) {
  bool raises = has_recovery(skill, EFFECT_RECOVER_HP);
  for (int i = 0; i < skill->effect_count; i++)
    raises |= skill->effects[i].code == EFFECT_REMOVE_STATE && skill->effects[i].id == KNOCKOUT;
  return raises && (skill->scope == SCOPE_FALLEN_FRIEND || skill->scope == SCOPE_ALL_FALLEN_FRIENDS ||
                    skill->scope == SCOPE_EVERY_FRIEND);
}

static double trait_sum(RmTraits traits, TraitCode code, int id) {
  double sum = 0;
  for (int i = 0; i < traits.count; i++)
    sum += traits.items[i].code == (int)code && traits.items[i].id == id ? traits.items[i].value : 0;
  return sum;
}

/* The share of its hp that the bearer loses each turn. */
static double slip_of(const State *state) {
  return fmax(0, -trait_sum(state->traits, TRAIT_EX_PARAM, EX_HRG));
}

/* The share of the bearer's actions that it spoils. Sleep ends at the next hit, so it counts for little. */
static double hindrance_of(const State *state) {
  double blindness = fmin(1, fmax(0, -trait_sum(state->traits, TRAIT_EX_PARAM, EX_HIT)));
  return (state->restriction > ATTACKS_FOE ? 1 : blindness / 2) * (1 - 0.8 * fmin(1, state->wake_chance));
}

static double turns_of(const State *state) {
  return state->removal == NEVER_ENDS
             ? (double)LONGEST_HORIZON
             : fmin(LONGEST_HORIZON, (state->fewest_turns + state->most_turns) / 2.0);
}

/* What adding a state to the enemy `b` is worth; NULL for nothing. */
static const char *state_worth(RmGame *game, const Skill *skill, Effect effect) {
  Draft *draft = game->draft;
  const State *state = skm_rm_state(game, effect.id);
  if (effect.code != EFFECT_ADD_STATE ||
      (effect.id != KNOCKOUT && (!state || slip_of(state) + hindrance_of(state) == 0)))
    return NULL;
  const char *resists = skm_rm_stat(game, "b", TRAIT_STATE_RESIST, effect.id);
  const char *chance = skm_join(draft, skm_percentage(draft, effect.first), " * ",
                                skm_rm_state_factors(game, skill, effect.id));
  const char *worth =
      skm_say(draft, "min(1, %s)%s", chance, resists ? skm_say(draft, " * (not %s)", resists) : "");
  if (!state)
    return skm_say(draft, "%s * b.hp", worth);
  return skm_say(draft, "%s * (not has(b, %s)) * ailment_worth(b, %s, %s, %s)", worth, state->word,
                 skm_percentage(draft, slip_of(state)), skm_percentage(draft, hindrance_of(state)),
                 skm_numeral(draft, turns_of(state)));
}

static bool deals_damage(const Skill *skill) {
  return skill->damage_type == HP_DAMAGE || skill->damage_type == HP_DRAIN;
}

static bool harms(RmGame *game, const Skill *skill) {
  bool does_harm = deals_damage(skill);
  for (int i = 0; i < skill->effect_count && !does_harm; i++)
    does_harm = state_worth(game, skill, skill->effects[i]);
  return does_harm && aims_at_foes(skill);
}

/* The share by which it makes a friend's blows stronger, and the test that it has room to; 0 if it does not.
 */
static double boost_of(const RmGame *game, const Skill *skill, int param, const char **has_room) {
  for (const Effect *effect = skill->effects;
       effect < END_OF(skill->effects, skill->effect_count) && aims_at_friends(skill); effect++) {
    const State *state = effect->code == EFFECT_ADD_STATE ? skm_rm_state(game, effect->id) : NULL;
    if (effect->code == EFFECT_ADD_BUFF && effect->id == param && effect->first >= 2) {
      *has_room = skm_say(game->draft, "stacks(b, %s) < 2", skm_rm_buff_status(game, param, true));
      return 0.25 * fmin(effect->first, LONGEST_HORIZON);
    }
    if (state && state->restriction == UNRESTRICTED && skm_rm_param_rate(state->traits, param) > 1) {
      *has_room = skm_say(game->draft, "not has(b, %s)", state->word);
      return (skm_rm_param_rate(state->traits, param) - 1) * (turns_of(state) - 1);
    }
  }
  return 0;
}

/* What making the friend `b` stronger is worth; NULL for nothing. */
static const char *boost_worth(RmGame *game, const Skill *skill) {
  const char *has_room = NULL;
  double boost = boost_of(game, skill, PARAM_ATK, &has_room);
  return boost > 0 && !heals(skill)
             ? skm_say(game->draft, "(%s) * boost_worth(b, %s)", has_room, skm_percentage(game->draft, boost))
             : NULL;
}

bool skm_rm_is_weighed(RmGame *game, const Skill *skill) {
  return heals(skill) || harms(game, skill);
}

/* The mean effect of one use by `a` on `b`, in hit points. */
static const char *expectation(RmGame *game, const Skill *skill) {
  Draft *draft = game->draft;
  Translation formula = {.script = ""};
  const char *points = NULL, *states = NULL;
  if (!skm_rm_is_weighed(game, skill))
    return boost_worth(game, skill);
  if (heals(skill) ? skill->damage_type == HP_RECOVER : deals_damage(skill)) {
    formula = skm_rm_translate(game, (Snippet){skill->formula, skill->heading.title, skill, true});
    points = skm_join(draft, skm_say(draft, "max(0, %s)", formula.value), " * ",
                      skm_join(draft, skm_rm_damage_factors(game, skill), " * ",
                               skill->can_crit ? "(1 + 2 * critical_rate(a, b))" : NULL));
  }
  for (const Effect *effect = skill->effects; effect < END_OF(skill->effects, skill->effect_count);
       effect++) {
    if (heals(skill) && effect->code == EFFECT_RECOVER_HP)
      points = skm_join(draft, points, " + ", skm_rm_recovery(game, skill, *effect));
    else if (!heals(skill))
      states = skm_join(draft, states, " + ", state_worth(game, skill, *effect));
  }
  const char *repeats = skm_rm_repeats(game, skill, "a"), *chance = skm_rm_hit_chance(game, skill);
  if (points && repeats)
    points = skm_say(draft, "(%s) * (%s)", repeats, points);
  const char *total = skm_join(draft, points, " + ", states);
  return skm_say(draft, "%s%s", *formula.script ? skm_say(draft, "%s\n", formula.script) : "",
                 chance ? skm_say(draft, "%s * (%s)", chance, total) : total);
}

static const char *total_effect(RmGame *game, const Skill *skill) {
  Draft *draft = game->draft;
  const char *word = skill->word;
  bool is_for_all = skill->scope == SCOPE_ALL_FRIENDS || skill->scope == SCOPE_EVERY_FRIEND;
  if (heals(skill) && is_for_all)
    return skm_say(draft, "sum(allies, healing_worth(it, expect_%s(self, it)))", word);
  if (heals(skill)) {
    const char *patient = skill->scope == SCOPE_USER ? "self" : "neediest_friend()";
    return skm_say(draft, "healing_worth(%s, expect_%s(self, %s))", patient, word, patient);
  }
  if (aims_at_friends(skill))
    return skm_say(draft, is_for_all ? "sum(allies, expect_%s(self, it))" : "expect_%s(self, self)", word);
  if (skill->scope == SCOPE_FOE)
    return skm_say(draft, "min(expect_%s(self, weakest_foe()), most(enemies, it.hp))", word);
  if (skill->scope == SCOPE_ALL_FOES)
    return skm_say(draft, "sum(enemies, min(expect_%s(self, it), it.hp))", word);
  return skm_say(draft, "sum(enemies, min(%d * expect_%s(self, it) / count(enemies), it.hp))",
                 (int)skill->scope - SCOPE_ONE_RANDOM_FOE + 1, word);
}

void skm_rm_write_worths(RmGame *game, Text *functions) {
  Draft *draft = game->draft;
  skm_add(draft, functions,
          "%s  # What the heroes expect of each skill, and what that is worth for its cost.\n",
          functions->size ? "\n" : "");
  const Skill *attack = NULL;
  FOR_EACH (const Skill, skill, game->skills) {
    const char *script = skill->by_heroes ? expectation(game, skill) : NULL;
    if (!script)
      continue;
    attack = !attack && skill->is_attack && deals_damage(skill) && aims_at_foes(skill) ? skill : attack;
    const char *worth = total_effect(game, skill);
    if (skill->is_consumed)
      worth = skm_say(draft, "%s / 2", worth);
    else if (skill->mp_cost > 0 || skill->tp_cost > 0)
      worth = skm_say(draft, "%s / dearness(%d, %d, %s)", worth, skill->mp_cost, skill->tp_cost,
                      heals(skill) ? "false" : "self.heals");
    skm_add_entry(draft, functions, 1, skm_say(draft, "expect_%s(a, b)", skill->word), script);
    skm_add_entry(draft, functions, 1, skm_say(draft, "worth_%s()", skill->word), worth);
  }
  /* It leaves out the states that the attack may add, whose worth depends on it. */
  Skill plain = attack ? *attack : (Skill){0};
  plain.effect_count = 0;
  skm_add_entry(draft, functions, 1, "plain_blow(a, b)", attack ? expectation(game, &plain) : "0");
}

/* NULL if no hero knows the skill; else when `self` does. */
static const char *knows(const RmGame *game, const Skill *skill) {
  Text tests = {0};
  FOR_EACH (const Battler, hero, game->battlers)
    for (const SkillUse *use = hero->uses; hero->class && use < hero->uses + hero->use_count; use++)
      if (use->skill == skill)
        skm_add_item(
            game->draft, &tests, " or ",
            skm_say(game->draft, "self.id == %d and self.level >= %d", hero->heading.id, use->level));
  return skill->is_item ? "true" : tests.bytes;
}

/* One use of a skill from the menu, if someone needs it. */
static const char *first_aid_with(RmGame *game, const Skill *skill) {
  Draft *draft = game->draft;
  const char *usable = skm_rm_usable(game, skill, "self", true);
  const char *patient =
      heals(skill) ? (skill->scope == SCOPE_USER ? "self" : "neediest_friend()") : "first_fallen()";
  const char *use = skm_say(draft, "mend_%s(self, victim)", skill->word);
  if (skill->scope == SCOPE_ALL_FRIENDS || skill->scope == SCOPE_EVERY_FRIEND)
    use = skm_say(draft, "for other in allies { mend_%s(self, other) }", skill->word);
  const char *need = heals(skill) ? "hp_rate(victim) < 70%" : "victim != nobody";
  return skm_block(draft, skm_say(draft, "repeat if %s then %d else 0", knows(game, skill), MOST_FIRST_AID),
                   skm_say(draft, "let victim = %s\n%s", patient,
                           skm_when(draft, skm_join(draft, need, " and ", usable),
                                    skm_join(draft, skm_rm_payment(game, skill, "self"), "\n", use))));
}

void skm_rm_write_first_aid(RmGame *game, Text *functions) {
  Draft *draft = game->draft;
  Text revivals = {0}, healing = {0};
  for (int of_items = 0; of_items < 2; of_items++) {
    FOR_EACH (const Skill, skill, game->skills) {
      if (!skill->by_heroes || !skill->is_in_menu || skill->is_item != of_items ||
          !(heals(skill) || revives(skill)) || !knows(game, skill))
        continue;
      const char *script = skm_rm_hit_script(game, skill, "a").script;
      skm_add_entry(draft, functions, 1, skm_say(draft, "mend_%s(a, b)", skill->word),
                    *script ? script : "0");
      skm_add_item(draft, heals(skill) ? &healing : &revivals, "\n", first_aid_with(game, skill));
    }
  }
  skm_add_item(draft, &revivals, "\n", text_of(healing));
  skm_add_entry(draft, functions, 1, "give_first_aid()", revivals.size ? revivals.bytes : "0");
}

const char *skm_rm_heals_with_mp(RmGame *game, const Battler *hero) {
  int level = 0;
  for (const SkillUse *use = hero->uses; use < END_OF(hero->uses, hero->use_count); use++)
    if (heals(use->skill) && use->skill->mp_cost > 0 && (!level || use->level < level))
      level = use->level > 1 ? use->level : 1;
  return level ? skm_say(game->draft, "self.level >= %d", level) : "0";
}

static void add_rule(RmGame *game, Text *text, const char *remark, Text uses, const char *test,
                     const char *prefer) {
  if (!uses.size)
    return;
  skm_add(game->draft, text, "      # %s\n", remark);
  skm_add_flow(game->draft, text, 3, "- use", "{}", uses);
  skm_add_entry(game->draft, text, 4, "if", test);
  skm_add_entry(game->draft, text, 4, "prefer", prefer);
}

static Text one_use(RmGame *game, const Skill *skill) {
  Text use = {0};
  skm_add(game->draft, &use, "%s: 1\n", skill->label);
  return use;
}

/* That `target` has a state which the skill removes and which is worth a turn; NULL if there is none. */
static const char *needs_cure(RmGame *game, const Skill *skill) {
  const char *test = NULL;
  for (int i = 0; i < skill->effect_count && aims_at_friends(skill); i++) {
    const State *state =
        skill->effects[i].code == EFFECT_REMOVE_STATE ? skm_rm_state(game, skill->effects[i].id) : NULL;
    bool is_bad = state && (slip_of(state) >= 0.05 || hindrance_of(state) > 0.3 ||
                            skm_rm_count_traits(state->traits, TRAIT_SEAL_SKILL_TYPE));
    if (is_bad && turns_of(state) > 2)
      test = skm_join(game->draft, test, " or ", skm_rm_has_state(game, "target", state->heading.id));
  }
  return test;
}

void skm_rm_write_sensible_tactics(RmGame *game, const Battler *hero, Text *text) {
  Draft *draft = game->draft;
  const SkillUse *end = hero->uses + hero->use_count;
  Text revivals[2] = {0}, healing[2] = {0}, offence = {0}, rules = {0}; /* by skills, and by items */
  for (const SkillUse *use = hero->uses; use < end; use++) {
    const Skill *skill = use->skill;
    const char *weighed = skm_say(draft, "%s: favour(worth_%s())", skill->label, skill->word);
    if (revives(skill))
      skm_add(draft, &revivals[skill->is_item], "%s: 1\n", skill->label);
    if (heals(skill))
      skm_add_item(draft, &healing[skill->is_item], "\n", weighed);
    else if (harms(game, skill) || boost_worth(game, skill))
      skm_add_item(draft, &offence, "\n", weighed);
  }
  add_rule(game, &rules, "Revive.", revivals[false], "count(fallen_allies)", NULL);
  add_rule(game, &rules, "Revive with an item.", revivals[true], "count(fallen_allies)", NULL);
  add_rule(game, &rules, "Heal whoever is low.", healing[false], "hp_rate(target) < 50% and not nearly_won()",
           "-hp_rate(target)");
  add_rule(game, &rules, "Items are for when it is serious.", healing[true],
           "hp_rate(target) < 35% and not nearly_won()", "-hp_rate(target)");
  for (const SkillUse *use = hero->uses; use < end; use++) {
    const char *test = needs_cure(game, use->skill);
    if (test)
      add_rule(game, &rules, "Cure.", one_use(game, use->skill),
               skm_say(draft, "(%s) and rounds_to_go() > 2", test), NULL);
    if (aims_at_friends(use->skill) && has_recovery(use->skill, EFFECT_RECOVER_MP) &&
        use->skill->mp_cost <= 0)
      add_rule(game, &rules, "Restore mp in a long fight.", one_use(game, use->skill),
               "target == self and self.max_mp > 0 and mp_rate(self) < 15% and rounds_to_go() > 4", NULL);
  }
  add_rule(game, &rules, "The most harm for the cost, on the weakest enemy.", offence, NULL,
           "if target == self then 0 else -target.hp");
  if (hero->use_count && hero->uses[0].skill == hero->attack)
    skm_add(draft, &rules, "      - %s\n", hero->attack->label);
  skm_add(draft, text, "    tactics:%s\n%s", rules.size ? "" : " []", text_of(rules));
}
