/* One hit of a skill or item as a script: its damage, then its effects. */
#include "import/rpgmaker/javascript.h"
#include <limits.h>
#include <math.h>
#include <string.h>

enum { LONGEST_QUOTE = 70, MOST_BUFF_TURNS = 9999 };

typedef struct Hit {
  RmGame *game;
  Draft *draft;
  const Skill *skill;
  Text opening, steps;
  const char *untranslated; /* a comment */
  bool may_have_fallen;     /* the target, by the steps so far */
} Hit;

static void add_step(Hit *hit, const char *step) {
  skm_add_item(hit->draft, &hit->steps, "\n", step);
}

static const char *times(const Hit *hit, const char *left, const char *right) {
  return skm_join(hit->draft, left, " * ", right);
}

static const char *unless_whole(Draft *draft, double rate) {
  return rate == 1 ? NULL : skm_percentage(draft, rate);
}

const char *skm_rm_hit_chance(const RmGame *game, const Skill *skill) {
  Draft *draft = game->draft;
  if (skill->hit_type == HIT_PHYSICAL)
    return skm_say(draft, "physical_hit(a, b, %s)", skm_percentage(draft, skill->success));
  const char *evasion =
      skill->hit_type == HIT_MAGICAL ? skm_rm_stat(game, "b", TRAIT_EX_PARAM, EX_MEV) : NULL;
  return skm_join(draft, unless_whole(draft, fmax(0, fmin(skill->success, 1))), " * ",
                  evasion ? skm_say(draft, "clamp(1 - %s, 0, 1)", evasion) : NULL);
}

static bool recovers(const Skill *skill) {
  return skill->damage_type == HP_RECOVER || skill->damage_type == MP_RECOVER;
}

static bool reaches_fallen(const Skill *skill) {
  return skill->scope == SCOPE_FALLEN_FRIEND || skill->scope == SCOPE_ALL_FALLEN_FRIENDS ||
         skill->scope == SCOPE_ANY_FRIEND || skill->scope == SCOPE_EVERY_FRIEND;
}

static bool hurts(const Skill *skill) {
  return skill->damage_type == HP_DAMAGE || skill->damage_type == HP_DRAIN;
}

const char *skm_rm_damage_factors(const RmGame *game, const Skill *skill) {
  const char *factors = skm_rm_stat(game, "b", TRAIT_ELEMENT_RATE, skill->element);
  if (skill->element < 0 && game->attack_elements_matter)
    factors = "attack_element(a, b)";
  if (skill->hit_type != HIT_CERTAIN)
    factors =
        skm_join(game->draft, factors, " * ",
                 skm_rm_stat(game, "b", TRAIT_SP_PARAM, skill->hit_type == HIT_PHYSICAL ? SP_PDR : SP_MDR));
  return skm_join(game->draft, factors, " * ",
                  recovers(skill) ? skm_rm_stat(game, "b", TRAIT_SP_PARAM, SP_REC) : NULL);
}

/* Keeps the whole formula as a comment, for the user to rewrite. */
static void admit_formula(Hit *hit, Translation formula) {
  Draft *draft = hit->draft;
  const Skill *skill = hit->skill;
  const char *quoted = skm_one_line(draft, skill->formula, LONGEST_QUOTE), *title = skill->heading.title;
  if (formula.throws)
    skm_rm_caveat(hit->game, SEVERITY_NONE, title,
                  "the formula `%s`, which is an error and counts as 0 in the game too: %s", quoted,
                  formula.fault);
  else if (formula.fault)
    skm_rm_caveat(hit->game, skm_rm_skill_severity(skill), title, "the formula `%s`, which counts as 0: %s",
                  quoted, formula.fault);
  else
    skm_rm_caveat(hit->game, skm_rm_skill_severity(skill), title, "a statement of its formula: %s",
                  formula.dropped);
  Text comment = {0};
  FOR_LINES (line, skill->formula)
    skm_add_item(draft, &comment, "\n# ", skm_one_line(draft, skm_line_at(draft, line), INT_MAX));
  hit->untranslated =
      skm_say(draft, "# %s: %s", formula.fault ? "not translated" : "translated in part", text_of(comment));
}

static void add_damage(Hit *hit, const char *drinker) {
  Draft *draft = hit->draft;
  RmGame *game = hit->game;
  const Skill *skill = hit->skill;
  Translation formula = skm_rm_translate(game, (Snippet){skill->formula, skill->heading.title, skill, false});
  if (formula.fault || formula.dropped)
    admit_formula(hit, formula);
  const char *critical = skill->can_crit ? "critical(a, b)" : NULL;
  if (formula.reads_critical) {
    add_step(hit, "let multiplier = critical(a, b)");
    critical = "multiplier";
  }
  add_step(hit, formula.script);
  add_step(hit, skm_say(draft, "let power = %s",
                        times(hit, skm_say(draft, "max(0, %s)", formula.value),
                              times(hit, skm_rm_damage_factors(game, skill), critical))));
  /* Where rates can be negative, recovery is negative damage, as it is in the engine. */
  DamageType type = skill->damage_type;
  const char *roll = recovers(skill) ? "roll_recovery(" : "roll_damage(b, ";
  if (game->inverts && recovers(skill)) {
    type = type == HP_RECOVER ? HP_DAMAGE : MP_DAMAGE;
    roll = "roll_damage(b, -";
  }
  const char *points = skm_say(draft, "%spower, %s)", roll, skm_percentage(draft, skill->variance));
  switch (type) {
  case HP_DAMAGE: add_step(hit, skm_say(draft, "hurt(b, %s)", points)); break;
  case MP_DAMAGE: add_step(hit, skm_say(draft, "gain_mp(b, -%s)", points)); break;
  case HP_RECOVER: add_step(hit, skm_say(draft, "gain_hp(b, %s)", points)); break;
  case MP_RECOVER: add_step(hit, skm_say(draft, "gain_mp(b, %s)", points)); break;
  case HP_DRAIN:
    add_step(hit, skm_say(draft, "let drained = min(b.hp, %s)\nhurt(b, drained)\ngain_hp(%s, drained)",
                          points, drinker));
    break;
  default:
    add_step(hit, skm_say(draft, "let drained = min(b.mp, %s)\ngain_mp(b, -drained)\ngain_mp(%s, drained)",
                          points, drinker));
  }
}

const char *skm_rm_recovery(const RmGame *game, const Skill *skill, Effect effect) {
  Draft *draft = game->draft;
  const char *rates = skm_join(draft, skm_rm_stat(game, "b", TRAIT_SP_PARAM, SP_REC), " * ",
                               skill->is_item ? skm_rm_stat(game, "a", TRAIT_SP_PARAM, SP_PHA) : NULL);
  const char *amount = skm_numeral(draft, effect.second);
  if (effect.first != 0)
    amount = skm_say(draft, "b.max_%s * %s%s", effect.code == EFFECT_RECOVER_HP ? "hp" : "mp",
                     skm_percentage(draft, effect.first), skm_addend(draft, effect.second));
  if (rates && effect.first != 0 && effect.second != 0)
    amount = skm_say(draft, "(%s)", amount);
  return skm_join(draft, amount, " * ", rates);
}

static void add_recovery(Hit *hit, Effect effect, const char *points) {
  add_step(hit,
           skm_say(hit->draft, "gain_%s(b, %s)", points, skm_rm_recovery(hit->game, hit->skill, effect)));
}

static const char *state_factors(const RmGame *game, int state) {
  return skm_join(game->draft, skm_rm_stat(game, "b", TRAIT_STATE_RATE, state), " * ", "luck(a, b)");
}

const char *skm_rm_state_factors(const RmGame *game, const Skill *skill, int state) {
  return skill->hit_type == HIT_CERTAIN ? NULL : state_factors(game, state);
}

static const char *roll_for(Draft *draft, const char *chance) {
  return chance ? skm_say(draft, "happens(%s)", chance) : NULL;
}

/* In MV, a state that this very hit has removed cannot be added by it. NULL if that cannot happen. */
static const char *not_just_removed(Hit *hit, const State *state) {
  if (!state || hit->game->is_mz)
    return NULL;
  bool may_be_removed = state->wake_chance > 0 && hurts(hit->skill);
  for (int i = 0; i < hit->skill->effect_count; i++)
    may_be_removed |=
        hit->skill->effects[i].code == EFFECT_REMOVE_STATE && hit->skill->effects[i].id == state->heading.id;
  if (!may_be_removed)
    return NULL;
  const char *remembering = skm_say(hit->draft, "let had_%s = has(b, %s)", state->word, state->word);
  if (!strstr(text_of(hit->opening), remembering))
    skm_add_item(hit->draft, &hit->opening, "\n", remembering);
  return skm_say(hit->draft, "has(b, %s) >= had_%s", state->word, state->word);
}

/* Adds a state with the chance `base`, which the target's rate and luck change unless it is `fixed`. */
static const char *state_roll(Hit *hit, int id, const char *base, bool fixed) {
  const char *adding = skm_rm_add_state(hit->game, "b", id, hit->skill->heading.title);
  const char *factors = state_factors(hit->game, id);
  const char *roll = roll_for(hit->draft, times(hit, base, fixed ? NULL : factors));
  return skm_when(hit->draft,
                  skm_join(hit->draft, not_just_removed(hit, skm_rm_state(hit->game, id)), " and ", roll),
                  adding);
}

/* The engine rolls once for each trait that adds the state, each time with the sum of their rates. */
static void add_attack_state(Hit *hit, int id, double share) {
  Draft *draft = hit->draft;
  const State *state = skm_rm_state(hit->game, id);
  const char *rate = skm_rm_stat(hit->game, "a", TRAIT_ATTACK_STATE, id);
  if (!rate)
    return;
  const char *head = state && state->rolled_twice ? skm_say(draft, "repeat a.rolls_%s", state->word)
                                                  : skm_say(draft, "if %s", rate);
  add_step(hit,
           skm_block(draft, head, state_roll(hit, id, times(hit, unless_whole(draft, share), rate), false)));
}

static void add_state(Hit *hit, Effect effect) {
  if (effect.id != 0) {
    add_step(hit, state_roll(hit, effect.id, unless_whole(hit->draft, effect.first),
                             hit->skill->hit_type == HIT_CERTAIN));
    return;
  }
  FOR_EACH (const State, state, hit->game->states)
    add_attack_state(hit, state->heading.id, effect.first);
  add_attack_state(hit, KNOCKOUT, effect.first);
}

static void add_buff(Hit *hit, Effect effect, bool is_up) {
  const char *turns = skm_numeral(hit->draft, fmax(1, fmin(effect.first, MOST_BUFF_TURNS)));
  const char *buffing = skm_rm_buff(hit->game, "b", effect.id, is_up, turns);
  const char *chance = times(hit, skm_rm_stat(hit->game, "b", TRAIT_DEBUFF_RATE, effect.id), "luck(a, b)");
  add_step(hit, skm_when(hit->draft, is_up ? NULL : roll_for(hit->draft, chance), buffing));
}

static void add_effect(Hit *hit, Effect effect) {
  RmGame *game = hit->game;
  Draft *draft = hit->draft;
  const char *title = hit->skill->heading.title;
  switch (effect.code) {
  case EFFECT_RECOVER_HP:
    game->revives |= hit->may_have_fallen; /* any hp at all undoes a knockout */
    hit->may_have_fallen |= effect.first < 0 || effect.second < 0;
    add_recovery(hit, effect, "hp");
    break;
  case EFFECT_RECOVER_MP: add_recovery(hit, effect, "mp"); break;
  case EFFECT_GAIN_TP:
    add_step(hit,
             game->counts_tp ? skm_say(draft, "gain_tp(b, %s)", skm_numeral(draft, effect.first)) : NULL);
    break;
  case EFFECT_ADD_STATE:
    hit->may_have_fallen |= effect.id <= KNOCKOUT;
    add_state(hit, effect);
    break;
  case EFFECT_REMOVE_STATE:
    if (effect.id != KNOCKOUT || hit->may_have_fallen)
      add_step(hit, skm_when(draft, roll_for(draft, unless_whole(draft, effect.first)),
                             skm_rm_remove_state(game, "b", effect.id)));
    break;
  case EFFECT_ADD_BUFF:
  case EFFECT_ADD_DEBUFF: add_buff(hit, effect, effect.code == EFFECT_ADD_BUFF); break;
  case EFFECT_REMOVE_BUFF:
  case EFFECT_REMOVE_DEBUFF:
    if (game->is_buffed[effect.id])
      add_step(hit, skm_say(draft, "cure(b, %s)",
                            skm_rm_buff_status(game, effect.id, effect.code == EFFECT_REMOVE_BUFF)));
    break;
  case EFFECT_ESCAPE:
    game->hides = true;
    add_step(hit, "flee(b)");
    break;
  case EFFECT_GROW: skm_rm_caveat(game, SEVERITY_SLIGHT, title, "growing a parameter"); break;
  case EFFECT_LEARN_SKILL: skm_rm_caveat(game, SEVERITY_SLIGHT, title, "learning skill %d", effect.id); break;
  case EFFECT_COMMON_EVENT: break; /* it comes once, after all hits */
  default: skm_rm_caveat(game, SEVERITY_POSSIBLE, title, "an effect with the unknown code %d", effect.code);
  }
}

static Hit write_hit(RmGame *game, const Skill *skill, const char *drinker) {
  Hit hit = {.game = game,
             .draft = game->draft,
             .skill = skill,
             .may_have_fallen = reaches_fallen(skill) || hurts(skill)};
  game->revives |=
      reaches_fallen(skill) || skill->damage_type == HP_DRAIN; /* a counter may fell the drainer */
  if (skill->damage_type != NO_DAMAGE)
    add_damage(&hit, drinker);
  for (int i = 0; i < skill->effect_count; i++)
    add_effect(&hit, skill->effects[i]);
  if (game->counts_tp && skill->tp_gain)
    add_step(&hit, skm_say(hit.draft, "gain_tp(a, %s)",
                           times(&hit, skm_numeral(hit.draft, skill->tp_gain),
                                 skm_rm_stat(game, "a", TRAIT_SP_PARAM, SP_TCR))));
  skm_add_item(hit.draft, &hit.opening, "\n", text_of(hit.steps));
  return hit;
}

HitScript skm_rm_hit_script(RmGame *game, const Skill *skill, const char *drinker) {
  Hit hit = write_hit(game, skill, drinker);
  return (HitScript){text_of(hit.opening), hit.untranslated ? hit.untranslated : ""};
}
