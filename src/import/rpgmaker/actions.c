/* Skills and items as actions.
 *
 * Where the format's own `target`, `hits` and `hit` do just what the engine does, an action uses them. Else
 * its script picks the targets and calls up to three functions: `aim_NAME` lets the target counter, reflect
 * or be covered, `try_NAME` rolls to hit, and `hit_NAME` is a hit that has landed. */
#include "import/rpgmaker/game.h"

static const char *counter_rate(const Game *game, const Skill *skill) {
  return skill->hit_type == HIT_PHYSICAL ? skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_CNT) : NULL;
}

static const char *reflection_rate(const Game *game, const Skill *skill) {
  return skill->hit_type == HIT_MAGICAL ? skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_MRF) : NULL;
}

static bool can_be_covered(const Game *game, const Skill *skill) {
  return skill->hit_type != HIT_CERTAIN && skm_rm_stat(game, "b", TRAIT_FLAG, FLAG_SUBSTITUTE);
}

static bool can_be_intercepted(const Game *game, const Skill *skill) {
  return counter_rate(game, skill) || reflection_rate(game, skill) || can_be_covered(game, skill);
}

/* What a reflected skill drains goes to the reflector, so its functions take a third fighter. */
static bool has_drinker(const Game *game, const Skill *skill) {
  return reflection_rate(game, skill) && (skill->damage_type == HP_DRAIN || skill->damage_type == MP_DRAIN);
}

/* A stat that counts only when the skill is the user's attack; NULL if it never does. */
static const char *attack_bonus(const Game *game, const Skill *skill, TraitCode code) {
  const char *stat = skill->is_attack ? skm_rm_stat(game, "self", code, 0) : NULL;
  if (stat && game->has_other_attacks)
    return skm_say(game->draft, "%s * (self.attack_skill == %d)", stat, skill->heading.id);
  return stat;
}

/* NULL for once. */
static const char *repeats_of(const Game *game, const Skill *skill) {
  const char *more = attack_bonus(game, skill, TRAIT_ATTACK_TIMES);
  if (more)
    return skm_say(game->draft, "%d + floor(max(0, %s))", skill->repeats, more);
  return skill->repeats == 1 ? NULL : skm_numeral(game->draft, skill->repeats);
}

static const char *mp_cost_of(const Game *game, const Skill *skill) {
  const char *rate = skm_rm_stat(game, "self", TRAIT_SP_PARAM, SP_MCR);
  return rate ? skm_say(game->draft, "floor(%d * %s)", skill->mp_cost, rate)
              : skm_numeral(game->draft, skill->mp_cost);
}

const char *skm_rm_usable(const Game *game, const Skill *skill, bool pays) {
  Draft *draft = game->draft;
  if (skill->is_item)
    return skill->is_consumed ? NULL : skm_say(draft, "shared.%s > 0", skill->word);
  const char *seals[] = {skm_rm_stat(game, "self", TRAIT_SEAL_SKILL_TYPE, skill->type),
                         skm_rm_stat(game, "self", TRAIT_SEAL_SKILL, skill->heading.id)};
  Text tests = {0};
  for (size_t i = 0; i < COUNT_OF(seals); i++)
    if (seals[i])
      skm_add_item(draft, &tests, " and ", skm_say(draft, "not %s", seals[i]));
  if (pays && skill->mp_cost)
    skm_add_item(draft, &tests, " and ", skm_say(draft, "self.mp >= %s", mp_cost_of(game, skill)));
  if (pays && skill->tp_cost)
    skm_add_item(draft, &tests, " and ", skm_say(draft, "self.tp >= %d", skill->tp_cost));
  return tests.size ? tests.bytes : NULL;
}

const char *skm_rm_try(const Game *game, const Skill *skill, const char *user, const char *victim) {
  return skm_say(game->draft, "try_%s(%s, %s)", skill->word, user,
                 skm_join(game->draft, victim, ", ", has_drinker(game, skill) ? user : NULL));
}

const char *skm_rm_strike(const Game *game, const Skill *skill, const char *victim) {
  Draft *draft = game->draft;
  const char *repeats = repeats_of(game, skill);
  return skm_block(draft, repeats ? skm_say(draft, "repeat %s", repeats) : NULL,
                   can_be_intercepted(game, skill) ? skm_say(draft, "aim_%s(%s)", skill->word, victim)
                                                   : skm_rm_try(game, skill, "self", victim));
}

/* The format's `target` that picks as the engine does; NULL if there is none. An enemy draws its target only
 * when it acts, by target rate, and keeps it for all repeats. */
static const char *plain_target(const Game *game, const Skill *skill, bool by_enemy) {
  bool one_even_draw = !repeats_of(game, skill) && !skm_rm_stat(game, "b", TRAIT_SP_PARAM, SP_TGR);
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

static bool uses_rows(const Game *game, const Skill *skill, bool by_enemy) {
  bool stops_once_revived = skill->scope == SCOPE_FALLEN_FRIEND && repeats_of(game, skill);
  return plain_target(game, skill, by_enemy) && !can_be_intercepted(game, skill) && !stops_once_revived;
}

static const char *for_group(const Game *game, const Skill *skill, const char *group) {
  return skm_block(game->draft, skm_say(game->draft, "for victim in %s", group),
                   skm_rm_strike(game, skill, "victim"));
}

/* All targets are drawn before the first hit, so a hit may be wasted on one that has fallen since. */
static const char *for_drawn_foes(const Game *game, const Skill *skill, int count) {
  Text script = {0};
  for (int i = 1; i <= count; i++)
    skm_add(game->draft, &script, "let victim_%d = random_foe()\n", i);
  for (int i = 1; i <= count; i++)
    skm_add(game->draft, &script, "%s\n", skm_rm_strike(game, skill, skm_say(game->draft, "victim_%d", i)));
  return skm_chomp(game->draft, script);
}

static const char *for_one(const Game *game, const Skill *skill, const char *finding) {
  return skm_say(game->draft, "let victim = %s\n%s", finding, skm_rm_strike(game, skill, "victim"));
}

/* The script of an action that picks its own targets. */
static const char *targeting_script(const Game *game, const Skill *skill) {
  Draft *draft = game->draft;
  switch (skill->scope) {
  case SCOPE_FOE:
  case SCOPE_ONE_RANDOM_FOE: return for_one(game, skill, "random_foe()");
  case SCOPE_ALL_FOES: return for_group(game, skill, "enemies");
  case SCOPE_FRIEND: return for_one(game, skill, "random_friend()");
  case SCOPE_FALLEN_FRIEND: return for_one(game, skill, "first_fallen()");
  case SCOPE_ALL_FALLEN_FRIENDS: return for_group(game, skill, "fallen_allies");
  case SCOPE_ANY_FRIEND: return ""; /* the engine finds no target for an enemy */
  case SCOPE_EVERY_FRIEND:
    return skm_join(draft, for_group(game, skill, "allies"), "\n", for_group(game, skill, "fallen_allies"));
  case SCOPE_EVERYONE:
    return skm_join(draft, for_group(game, skill, "enemies"), "\n", for_group(game, skill, "allies"));
  default: return for_drawn_foes(game, skill, (int)skill->scope - SCOPE_ONE_RANDOM_FOE + 1);
  }
}

/* Whom a hit can still affect; NULL for anyone. */
static const char *life_test(const Game *game, const Skill *skill) {
  const char *present = game->flees ? "not b.fled" : NULL;
  if (skill->scope == SCOPE_FALLEN_FRIEND || skill->scope == SCOPE_ALL_FALLEN_FRIENDS)
    return skm_join(game->draft, "b != nobody and b.hp == 0", " and ", present);
  return skill->scope == SCOPE_ANY_FRIEND || skill->scope == SCOPE_EVERY_FRIEND ? present : "b.hp > 0";
}

static const char *aiming_script(const Game *game, const Skill *skill) {
  Draft *draft = game->draft;
  const char *counter = counter_rate(game, skill), *reflection = reflection_rate(game, skill);
  const char *usual = skm_rm_try(game, skill, "self", can_be_covered(game, skill) ? "cover(b)" : "b");
  if (counter)
    return skm_say(draft, "if can_move(b) and happens(%s) { counter_attack(b, self) } else { %s }", counter,
                   usual);
  if (reflection)
    return skm_say(draft, "if happens(%s) { try_%s(self, self%s) } else { %s }", reflection, skill->word,
                   has_drinker(game, skill) ? ", b" : "", usual);
  return usual;
}

static void write_functions(Game *game, const Skill *skill, Text *text) {
  Draft *draft = game->draft;
  const char *fighters = has_drinker(game, skill) ? "a, b, drinker" : "a, b";
  const char *script = skm_rm_hit_script(game, skill, has_drinker(game, skill) ? "drinker" : "a");
  const char *landing = skm_say(draft, "hit_%s(%s)", skill->word, fighters);
  const char *chance = skm_rm_hit_chance(game, skill);
  const char *test =
      skm_join(draft, life_test(game, skill), " and ", chance ? skm_say(draft, "chance(%s)", chance) : NULL);
  skm_add(draft, text, "  # %s\n", skill->heading.title);
  if (can_be_intercepted(game, skill))
    skm_add_entry(draft, text, 1, skm_say(draft, "aim_%s(b)", skill->word), aiming_script(game, skill));
  skm_add_entry(draft, text, 1, skm_say(draft, "try_%s(%s)", skill->word, fighters),
                skm_when(draft, test, landing));
  skm_add_entry(draft, text, 1, landing, *script ? script : "0");
}

static bool needs_functions(const Game *game, const Skill *skill) {
  if (skill->is_attack && (game->confuses || skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_CNT)))
    return true;
  return skill->scope != SCOPE_NONE && ((skill->by_heroes && !uses_rows(game, skill, false)) ||
                                        (skill->by_enemies && !uses_rows(game, skill, true)));
}

static void write_terms(const Game *game, const Skill *skill, bool by_enemy, Text *text) {
  Draft *draft = game->draft;
  const char *learned = skill->is_learned_later && !by_enemy
                            ? skm_say(draft, "self.level >= self.learns_%s", skill->word)
                            : NULL;
  skm_add_entry(draft, text, 2, "if", skm_join(draft, learned, " and ", skm_rm_usable(game, skill, false)));
  Text costs = {0};
  if (skill->mp_cost)
    skm_add(draft, &costs, "mp: %s\n", mp_cost_of(game, skill));
  if (skill->tp_cost)
    skm_add(draft, &costs, "tp: %d\n", skill->tp_cost);
  if (skill->is_consumed)
    skm_add(draft, &costs, "shared.%s: 1\n", skill->word);
  skm_add_flow(draft, text, 2, "cost", "{}", costs);
  skm_add_entry(draft, text, 2, "priority",
                skm_join(draft, skill->speed ? skm_numeral(draft, skill->speed) : NULL, " + ",
                         attack_bonus(game, skill, TRAIT_ATTACK_SPEED)));
}

static void write_action(Game *game, const Skill *skill, bool by_enemy, Text *text) {
  Draft *draft = game->draft;
  const char *target = plain_target(game, skill, by_enemy);
  skm_add(draft, text, "  %s:  # %s %d\n", by_enemy ? skill->enemy_label : skill->label,
          skill->is_item ? "item" : "skill", skill->heading.id);
  skm_add_entry(draft, text, 2, "target", target ? target : "self");
  write_terms(game, skill, by_enemy, text);
  if (skill->scope != SCOPE_NONE && uses_rows(game, skill, by_enemy)) {
    skm_add_entry(draft, text, 2, "hits", repeats_of(game, skill));
    skm_add_entry(draft, text, 2, "hit", skm_rm_hit_chance(game, skill));
    skm_add_entry(draft, text, 2, "do",
                  needs_functions(game, skill) ? skm_say(draft, "hit_%s(a, b)", skill->word)
                                               : skm_rm_hit_script(game, skill, "a"));
  } else if (skill->scope != SCOPE_NONE) {
    skm_add_entry(draft, text, 2, "do",
                  target ? skm_rm_strike(game, skill, "target") : targeting_script(game, skill));
  }
  skm_add_entry(draft, text, 2, "after",
                game->adds_actions ? "if self.actions_left { self.actions_left -= 1; again }" : NULL);
}

static const char *claim_action(Game *game, const Skill *skill, const char *name) {
  return skm_scalar(game->draft, skm_claim_label(game->draft, &game->action_names, name,
                                                 skill->is_item ? "item" : "skill", skill->heading.id));
}

static void write_skill(Game *game, Skill *skill, Text *actions) {
  Draft *draft = game->draft;
  skill->label = skill->enemy_label = claim_action(game, skill, skill->heading.name);
  write_action(game, skill, !skill->by_heroes, actions);
  if (skill->by_heroes && skill->scope == SCOPE_ANY_FRIEND)
    skm_omit(draft, "%s: its use on a fallen ally", skill->heading.title);
  bool is_chosen = skill->scope == SCOPE_FOE || skill->scope == SCOPE_FRIEND ||
                   skill->scope == SCOPE_FALLEN_FRIEND || skill->scope == SCOPE_ANY_FRIEND;
  if (!skill->by_heroes || !skill->by_enemies || !is_chosen)
    return;
  skill->enemy_label = claim_action(game, skill, skm_say(draft, "%s (enemy)", skill->heading.name));
  if (uses_rows(game, skill, true))
    skm_add(draft, actions, "  %s: {like: %s, target: random_enemy}\n", skill->enemy_label, skill->label);
  else
    write_action(game, skill, true, actions);
}

void skm_rm_write_skills(Game *game, Text *actions, Text *functions) {
  FOR_EACH(Skill, skill, game->skills) {
    if (skill->by_heroes || skill->by_enemies)
      write_skill(game, skill, actions);
    if (needs_functions(game, skill))
      write_functions(game, skill, functions);
  }
}
