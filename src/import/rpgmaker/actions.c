/* Skills and items as actions.
 *
 * Where the format's own `target`, `hits` and `hit` do just what the engine does, an action uses them. Else
 * its script picks the targets and calls up to three functions: `aim_NAME` lets the target counter, reflect
 * or be covered, `try_NAME` rolls to hit, and `hit_NAME` is a hit that has landed. A skill that an event can
 * force, or that takes time to cast, also has `use_NAME`, which is all of it from the cost on. */
#include "import/rpgmaker/game.h"

static const char *counter_rate(const RmGame *game, const Skill *skill) {
  return skill->hit_type == HIT_PHYSICAL ? skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_CNT) : NULL;
}

static const char *reflection_rate(const RmGame *game, const Skill *skill) {
  return skill->hit_type == HIT_MAGICAL ? skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_MRF) : NULL;
}

static bool can_be_covered(const RmGame *game, const Skill *skill) {
  return skill->hit_type != HIT_CERTAIN && skm_rm_stat(game, "b", TRAIT_FLAG, FLAG_SUBSTITUTE);
}

static bool can_be_intercepted(const RmGame *game, const Skill *skill) {
  return counter_rate(game, skill) || reflection_rate(game, skill) || can_be_covered(game, skill);
}

/* What a reflected skill drains goes to the reflector, so its functions take a third fighter. */
static bool has_drinker(const RmGame *game, const Skill *skill) {
  return reflection_rate(game, skill) && (skill->damage_type == HP_DRAIN || skill->damage_type == MP_DRAIN);
}

/* A stat that counts only when the skill is the user's attack; NULL if it never does. */
static const char *attack_bonus(const RmGame *game, const Skill *skill, const char *user, TraitCode code) {
  const char *stat = skill->is_attack ? skm_rm_stat(game, user, code, 0) : NULL;
  if (stat && game->has_other_attacks)
    return skm_say(game->draft, "%s * (%s.attack_skill == %d)", stat, user, skill->heading.id);
  return stat;
}

const char *skm_rm_repeats(const RmGame *game, const Skill *skill, const char *user) {
  const char *more = attack_bonus(game, skill, user, TRAIT_ATTACK_TIMES);
  if (more)
    return skm_say(game->draft, "%d + floor(max(0, %s))", skill->repeats, more);
  return skill->repeats == 1 ? NULL : skm_numeral(game->draft, skill->repeats);
}

static const char *mp_cost_of(const RmGame *game, const Skill *skill, const char *user) {
  const char *rate = skm_rm_stat(game, user, TRAIT_SP_PARAM, SP_MCR);
  return rate ? skm_say(game->draft, "floor(%d * %s)", skill->mp_cost, rate)
              : skm_numeral(game->draft, skill->mp_cost);
}

const char *skm_rm_usable(const RmGame *game, const Skill *skill, const char *user, bool pays) {
  Draft *draft = game->draft;
  if (skill->is_item)
    return skill->is_consumed && !pays ? NULL : skm_say(draft, "shared.%s > 0", skill->word);
  const char *seals[] = {skm_rm_stat(game, user, TRAIT_SEAL_SKILL_TYPE, skill->type),
                         skm_rm_stat(game, user, TRAIT_SEAL_SKILL, skill->heading.id)};
  Text tests = {0};
  for (size_t i = 0; i < COUNT_OF(seals); i++)
    if (seals[i])
      skm_add_item(draft, &tests, " and ", skm_say(draft, "not %s", seals[i]));
  if (pays && skill->mp_cost)
    skm_add_item(draft, &tests, " and ", skm_say(draft, "%s.mp >= %s", user, mp_cost_of(game, skill, user)));
  if (pays && skill->tp_cost > 0)
    skm_add_item(draft, &tests, " and ", skm_say(draft, "%s.tp >= %d", user, skill->tp_cost));
  return tests.size ? tests.bytes : NULL;
}

const char *skm_rm_payment(const RmGame *game, const Skill *skill, const char *user) {
  Draft *draft = game->draft;
  if (skill->is_item)
    return skill->is_consumed ? skm_say(draft, "shared.%s -= 1", skill->word) : NULL;
  return skm_join(draft,
                  skill->mp_cost ? skm_say(draft, "gain_mp(%s, 0 - %s)", user, mp_cost_of(game, skill, user))
                                 : NULL,
                  "\n", skill->tp_cost ? skm_say(draft, "gain_tp(%s, %d)", user, -skill->tp_cost) : NULL);
}

const char *skm_rm_try(const RmGame *game, const Skill *skill, const char *user, const char *victim) {
  return skm_say(game->draft, "try_%s(%s, %s)", skill->word, user,
                 skm_join(game->draft, victim, ", ", has_drinker(game, skill) ? user : NULL));
}

const char *skm_rm_strike(const RmGame *game, const Skill *skill, const char *user, const char *victim) {
  Draft *draft = game->draft;
  const char *repeats = skm_rm_repeats(game, skill, user);
  return skm_block(draft, repeats ? skm_say(draft, "repeat %s", repeats) : NULL,
                   can_be_intercepted(game, skill)
                       ? skm_say(draft, "aim_%s(%s, %s)", skill->word, user, victim)
                       : skm_rm_try(game, skill, user, victim));
}

bool skm_rm_is_cast(const RmGame *game, const Skill *skill) {
  return game->is_timed && skill->speed < 0 && (skill->by_heroes || skill->by_enemies);
}

/* What the stat `casting` holds. */
static int cast_number(const Skill *skill) {
  return skill->is_item ? -skill->heading.id : skill->heading.id;
}

const char *skm_rm_casts(RmGame *game) {
  Draft *draft = game->draft;
  Text script = {0};
  FOR_EACH (const Skill, skill, game->skills)
    if (skm_rm_is_cast(game, skill))
      skm_add_item(draft, &script, "\n",
                   skm_when(draft,
                            skm_join(draft, skm_say(draft, "skill == %d", cast_number(skill)), " and ",
                                     skm_rm_usable(game, skill, "self", true)),
                            skm_say(draft, "use_%s(self, self.aim)", skill->word)));
  return text_of(script);
}

/* The format's `target` that picks as the engine does; NULL if there is none. An enemy draws its target only
 * when it acts, by target rate, and keeps it for all repeats. */
static const char *plain_target(const RmGame *game, const Skill *skill, bool by_enemy) {
  bool one_even_draw =
      !skm_rm_repeats(game, skill, "self") && !skm_rm_stat(game, "b", TRAIT_SP_PARAM, SP_TGR);
  const char *drawn = one_even_draw ? "random_enemy" : NULL;
  switch (skill->scope) {
  case SCOPE_FOE: return by_enemy ? drawn : "enemy";
  case SCOPE_ONE_RANDOM_FOE: return drawn;
  case SCOPE_ALL_FOES: return can_be_intercepted(game, skill) ? NULL : "all_enemies";
  case SCOPE_FRIEND:
  case SCOPE_ANY_FRIEND: return by_enemy ? NULL : "ally";
  case SCOPE_ALL_FRIENDS: return "all_allies";
  case SCOPE_FALLEN_FRIEND: return by_enemy ? NULL : "fallen_ally";
  case SCOPE_NONE:
  case SCOPE_USER: return "self";
  default: return NULL;
  }
}

static bool uses_rows(const RmGame *game, const Skill *skill, bool by_enemy) {
  bool stops_once_revived = skill->scope == SCOPE_FALLEN_FRIEND && skm_rm_repeats(game, skill, "self");
  return plain_target(game, skill, by_enemy) && !can_be_intercepted(game, skill) && !stops_once_revived;
}

/* A skill as its user aims it: `self` in an action, or `a` in `use_NAME`, where `place` says at whom. */
typedef struct Aiming {
  const RmGame *game;
  const Skill *skill;
  const char *user;
  bool is_action;
} Aiming;

static const char *strike_victim(Aiming aiming, const char *victim) {
  return skm_rm_strike(aiming.game, aiming.skill, aiming.user, victim);
}

/* `prefix` is empty or "fallen_". */
static const char *for_group(Aiming aiming, const char *prefix, bool of_foes) {
  Draft *draft = aiming.game->draft;
  const char *strike = strike_victim(aiming, "victim");
  if (aiming.is_action)
    return skm_block(draft, skm_say(draft, "for victim in %s%s", prefix, of_foes ? "enemies" : "allies"),
                     strike);
  const char *heroes = skm_block(draft, skm_say(draft, "for victim in %sheroes", prefix), strike);
  const char *monsters = skm_block(draft, skm_say(draft, "for victim in %smonsters", prefix), strike);
  return skm_join(draft, skm_when(draft, "a.is_hero", of_foes ? monsters : heroes), " ",
                  skm_block(draft, "else", of_foes ? heroes : monsters));
}

/* All targets are drawn before the first hit, so a hit may be wasted on one that has fallen since. */
static const char *for_drawn_foes(Aiming aiming, int count) {
  Draft *draft = aiming.game->draft;
  Text script = {0};
  for (int i = 1; i <= count; i++)
    skm_add(draft, &script, "let victim_%d = random_foe(%s)\n", i, aiming.user);
  for (int i = 1; i <= count; i++)
    skm_add(draft, &script, "%s\n", strike_victim(aiming, skm_say(draft, "victim_%d", i)));
  return skm_chomp(draft, script);
}

static const char *for_one(Aiming aiming, const char *in_action, const char *in_function) {
  return skm_say(aiming.game->draft, "let victim = %s\n%s", aiming.is_action ? in_action : in_function,
                 strike_victim(aiming, "victim"));
}

/* The script of a skill that picks its own targets. */
static const char *targeting_script(Aiming aiming) {
  Draft *draft = aiming.game->draft;
  switch (aiming.skill->scope) {
  case SCOPE_NONE: return "";
  case SCOPE_USER: return strike_victim(aiming, aiming.user);
  case SCOPE_FOE: return for_one(aiming, "random_foe(self)", "aimed_foe(a, place)");
  case SCOPE_ALL_FOES: return for_group(aiming, "", true);
  case SCOPE_FRIEND: return for_one(aiming, "random_friend(self)", "aimed_friend(a, place)");
  case SCOPE_ALL_FRIENDS: return for_group(aiming, "", false);
  case SCOPE_FALLEN_FRIEND: return for_one(aiming, "first_fallen()", "aimed_fallen(a, place)");
  case SCOPE_ALL_FALLEN_FRIENDS: return for_group(aiming, "fallen_", false);
  case SCOPE_ANY_FRIEND: /* the engine finds no target for an enemy */
    return aiming.is_action ? "" : skm_when(draft, "place", for_one(aiming, NULL, "aimed_friend(a, place)"));
  case SCOPE_EVERY_FRIEND:
    return skm_join(draft, for_group(aiming, "", false), "\n", for_group(aiming, "fallen_", false));
  case SCOPE_EVERYONE:
    return skm_join(draft, for_group(aiming, "", true), "\n", for_group(aiming, "", false));
  default: return for_drawn_foes(aiming, (int)aiming.skill->scope - SCOPE_ONE_RANDOM_FOE + 1);
  }
}

/* Whom a hit can still affect; NULL for anyone. */
static const char *life_test(const RmGame *game, const Skill *skill) {
  const char *present = game->hides ? "not b.absent" : NULL;
  if (skill->scope == SCOPE_FALLEN_FRIEND || skill->scope == SCOPE_ALL_FALLEN_FRIENDS)
    return skm_join(game->draft, "b != nobody and b.hp == 0", " and ", present);
  return skill->scope == SCOPE_ANY_FRIEND || skill->scope == SCOPE_EVERY_FRIEND ? present : "b.hp > 0";
}

static const char *aiming_script(const RmGame *game, const Skill *skill) {
  Draft *draft = game->draft;
  const char *counter = counter_rate(game, skill), *reflection = reflection_rate(game, skill);
  const char *usual = skm_rm_try(game, skill, "a", can_be_covered(game, skill) ? "cover(b)" : "b");
  if (counter)
    return skm_say(draft, "if can_move(b) and happens(%s) { counter_attack(b, a) } else { %s }", counter,
                   usual);
  if (reflection)
    return skm_say(draft, "if happens(%s) { try_%s(a, a%s) } else { %s }", reflection, skill->word,
                   has_drinker(game, skill) ? ", b" : "", usual);
  return usual;
}

static void write_functions(RmGame *game, const Skill *skill, Text *text) {
  Draft *draft = game->draft;
  const char *fighters = has_drinker(game, skill) ? "a, b, drinker" : "a, b";
  HitScript hit = skm_rm_hit_script(game, skill, has_drinker(game, skill) ? "drinker" : "a");
  const char *landing = skm_say(draft, "hit_%s(%s)", skill->word, fighters);
  const char *chance = skm_rm_hit_chance(game, skill);
  const char *test =
      skm_join(draft, life_test(game, skill), " and ", chance ? skm_say(draft, "chance(%s)", chance) : NULL);
  skm_add(draft, text, "  # %s\n", skill->heading.title);
  skm_add_indented(draft, text, 1, hit.untranslated);
  if (skill->is_scripted) {
    Text use = {0};
    skm_add_item(draft, &use, "\n", skm_rm_payment(game, skill, "a"));
    skm_add_item(draft, &use, "\n", targeting_script((Aiming){game, skill, "a", false}));
    skm_add_item(draft, &use, "\n", skm_rm_reservations(game, skill));
    skm_add_entry(draft, text, 1, skm_say(draft, "use_%s(a, place)", skill->word),
                  use.size ? use.bytes : "0");
  }
  if (can_be_intercepted(game, skill))
    skm_add_entry(draft, text, 1, skm_say(draft, "aim_%s(a, b)", skill->word), aiming_script(game, skill));
  skm_add_entry(draft, text, 1, skm_say(draft, "try_%s(%s)", skill->word, fighters),
                skm_when(draft, test, landing));
  skm_add_entry(draft, text, 1, landing, *hit.script ? hit.script : "0");
}

static bool needs_functions(const RmGame *game, const Skill *skill) {
  if (skill->is_scripted ||
      (skill->is_attack && (game->confuses || skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_CNT))))
    return true;
  return skill->scope != SCOPE_NONE && ((skill->by_heroes && !uses_rows(game, skill, false)) ||
                                        (skill->by_enemies && !uses_rows(game, skill, true)));
}

static bool may_refund_mp(const RmGame *game, const Skill *skill) {
  return skill->mp_cost < 0 || (skill->mp_cost > 0 && game->refunds);
}

/* A negative cost is a gain. */
static void write_costs(const RmGame *game, const Skill *skill, Text *text) {
  Draft *draft = game->draft;
  Text costs = {0}, gains = {0};
  const char *mp = mp_cost_of(game, skill, "self");
  if (may_refund_mp(game, skill)) {
    skm_add(draft, &costs, "mp: \"max(0, %s)\"\n", mp);
    skm_add(draft, &gains, "mp: \"clamp(0 - %s, 0, self.max_mp - self.mp)\"\n", mp);
  } else if (skill->mp_cost) {
    skm_add(draft, &costs, "mp: %s\n", mp);
  }
  if (skill->tp_cost > 0)
    skm_add(draft, &costs, "tp: %d\n", skill->tp_cost);
  if (skill->tp_cost < 0)
    skm_add(draft, &gains, "tp: \"min(%d, 100 - self.tp)\"\n", -skill->tp_cost);
  if (skill->is_consumed)
    skm_add(draft, &costs, "shared.%s: 1\n", skill->word);
  skm_add_flow(draft, text, 2, "cost", "{}", costs);
  skm_add_flow(draft, text, 2, "gain", "{}", gains);
}

static void write_hits(RmGame *game, const Skill *skill, bool by_enemy, const char *script, Text *text) {
  Draft *draft = game->draft;
  if (skill->scope == SCOPE_NONE)
    return;
  if (uses_rows(game, skill, by_enemy)) {
    skm_add_entry(draft, text, 2, "hits", skm_rm_repeats(game, skill, "self"));
    skm_add_entry(draft, text, 2, "hit", skm_rm_hit_chance(game, skill));
    skm_add_entry(draft, text, 2, "do",
                  needs_functions(game, skill) ? skm_say(draft, "hit_%s(a, b)", skill->word) : script);
  } else {
    skm_add_entry(draft, text, 2, "do",
                  plain_target(game, skill, by_enemy)
                      ? skm_rm_strike(game, skill, "self", "target")
                      : targeting_script((Aiming){game, skill, "self", true}));
  }
}

static bool has_chosen_target(const Skill *skill) {
  return skill->scope == SCOPE_FOE || skill->scope == SCOPE_FRIEND || skill->scope == SCOPE_FALLEN_FRIEND ||
         skill->scope == SCOPE_ANY_FRIEND;
}

static void write_action(RmGame *game, const Skill *skill, bool by_enemy, Text *text) {
  Draft *draft = game->draft;
  bool is_cast = skm_rm_is_cast(game, skill), is_aimed = !by_enemy && has_chosen_target(skill);
  const char *target = is_cast && !is_aimed ? NULL : plain_target(game, skill, by_enemy);
  const char *learned = skill->is_learned_later && !by_enemy
                            ? skm_say(draft, "self.level >= self.learns_%s", skill->word)
                            : NULL;
  HitScript hit = skm_rm_hit_script(game, skill, "a");
  skm_add(draft, text, "  %s:  # %s %d\n", by_enemy ? skill->enemy_label : skill->label,
          skill->is_item ? "item" : "skill", skill->heading.id);
  skm_add_indented(draft, text, 2, hit.untranslated);
  skm_rm_add_own_caveats(game, text, skill->heading);
  skm_add_entry(draft, text, 2, "target", target ? target : "self");
  skm_add_entry(draft, text, 2, "if",
                skm_join(draft, learned, " and ", skm_rm_usable(game, skill, "self", is_cast)));
  if (is_cast) {
    skm_add(draft, text, "    do: start_casting(%d, %d, %s)\n", cast_number(skill), -skill->speed,
            is_aimed ? "target.position" : "0");
    return;
  }
  write_costs(game, skill, text);
  if (!game->is_timed)
    skm_add_entry(draft, text, 2, "priority",
                  skm_join(draft, skill->speed ? skm_numeral(draft, skill->speed) : NULL, " + ",
                           attack_bonus(game, skill, "self", TRAIT_ATTACK_SPEED)));
  write_hits(game, skill, by_enemy, hit.script, text);
  skm_add_entry(
      draft, text, 2, "after",
      skm_join(draft, skm_rm_reservations(game, skill), "\n",
               game->adds_actions ? "if self.actions_left { self.actions_left -= 1; again }" : NULL));
}

static const char *claim_action(RmGame *game, const Skill *skill, const char *name) {
  return skm_claim_label(game->draft, &game->action_names, name, skill->is_item ? "item" : "skill",
                         skill->heading.id);
}

static void write_skill(RmGame *game, Skill *skill, Text *actions) {
  Draft *draft = game->draft;
  if (skill->by_heroes && skill->scope == SCOPE_ANY_FRIEND)
    skm_rm_caveat(game, SEVERITY_SLIGHT, skill->heading.title, "its use on a fallen ally");
  write_action(game, skill, !skill->by_heroes, actions);
  bool has_twin = has_chosen_target(skill) || skill->is_learned_later; /* enemies have no level */
  if (!skill->by_heroes || !skill->by_enemies || !has_twin)
    return;
  skill->enemy_label =
      skm_scalar(draft, claim_action(game, skill, skm_say(draft, "%s (enemy)", skill->heading.name)));
  if (uses_rows(game, skill, true) && !skill->is_learned_later && !skm_rm_is_cast(game, skill))
    skm_add(draft, actions, "  %s: {like: %s, target: random_enemy}\n", skill->enemy_label, skill->label);
  else
    write_action(game, skill, true, actions);
}

void skm_rm_write_skills(RmGame *game, Text *actions, Text *functions) {
  FOR_EACH (Skill, skill,
            game->skills) { /* all before any twin, so that a hero's are the same in every fight */
    skill->action_name =
        skill->by_heroes || skill->by_enemies ? claim_action(game, skill, skill->heading.name) : "";
    skill->label = skill->enemy_label = skm_scalar(game->draft, skill->action_name);
  }
  FOR_EACH (Skill, skill, game->skills) {
    if (skill->by_heroes || skill->by_enemies)
      write_skill(game, skill, actions);
    if (needs_functions(game, skill))
      write_functions(game, skill, functions);
  }
}
