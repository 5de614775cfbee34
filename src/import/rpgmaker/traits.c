/* Traits as stats: a fighter's own traits give a stat its value, and a state's traits modify it. */
#include "import/rpgmaker/game.h"

#include "base/assert.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MV_MOST_PARAM = 999, MV_MOST_POINTS = 9999, MV_MOST_ENEMY_HP = 999999, MOST_STORED = 1000000000 };

typedef enum Combining { MULTIPLIES, ADDS_RATE, ADDS_NUMBER, MARKS } Combining;

static Combining combining(int code) {
  switch (code) {
  case TRAIT_ELEMENT_RATE:
  case TRAIT_DEBUFF_RATE:
  case TRAIT_STATE_RATE:
  case TRAIT_PARAM:
  case TRAIT_SP_PARAM: return MULTIPLIES;
  case TRAIT_EX_PARAM:
  case TRAIT_ATTACK_STATE: return ADDS_RATE;
  case TRAIT_ATTACK_SPEED:
  case TRAIT_ATTACK_TIMES: return ADDS_NUMBER;
  default: return MARKS;
  }
}

static double usual_value(int code) {
  return combining(code) == MULTIPLIES ? 1 : 0;
}

/* All of one holder's traits with the same code and ID. */
typedef struct Total {
  double value;
  int count, first;
} Total;

static Total total_of(RmTraits traits, int code, int id) {
  Total total = {.value = usual_value(code)};
  for (int i = 0; i < traits.count; i++) {
    RmTrait trait = traits.items[i];
    if (trait.code != code || trait.id != id)
      continue;
    if (total.count++ == 0)
      total.first = i;
    double value = combining(code) == MULTIPLIES ? total.value * trait.value : total.value + trait.value;
    total.value = combining(code) == MARKS ? 1 : fmax(-MOST_STORED, fmin(value, MOST_STORED));
  }
  return total;
}

bool skm_rm_has_trait(RmTraits traits, TraitCode code, int id) {
  return total_of(traits, (int)code, id).count > 0;
}

int skm_rm_count_traits(RmTraits traits, TraitCode code) {
  int count = 0;
  for (int i = 0; i < traits.count; i++)
    count += traits.items[i].code == (int)code;
  return count;
}

double skm_rm_param_rate(RmTraits traits, int param) {
  return total_of(traits, TRAIT_PARAM, param).value;
}

const char *skm_rm_param_name(int param) {
  static const char *const names[PARAMS] = {"mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"};
  return names[param];
}

const char *skm_rm_points_name(PointKind points) {
  static const char *const names[POINTS_KINDS] = {"hp", "mp", "tp"};
  return names[points];
}

const char *skm_rm_param_stat(int param) {
  return param > PARAM_MP ? skm_rm_param_name(param) : param == PARAM_HP ? "hp_limit" : "mp_capacity";
}

const char *skm_rm_param(const RmGame *game, const char *who, int param) {
  if (param <= PARAM_MP)
    return skm_say(game->draft, "%s.max_%s", who, param == PARAM_HP ? "hp" : "mp");
  if (game->varies[param])
    return skm_say(game->draft, "%s(%s)", skm_rm_param_stat(param), who);
  return skm_say(game->draft, "%s.%s", who, skm_rm_param_stat(param));
}

static int least_of(const RmGame *game, int param) {
  return game->is_mz ? param == PARAM_HP : param != PARAM_MP;
}

static int most_of(const RmGame *game, int param, bool is_hero) {
  if (game->is_mz)
    return MOST_STORED;
  if (param == PARAM_HP && !is_hero)
    return MV_MOST_ENEMY_HP;
  return param <= PARAM_MP ? MV_MOST_POINTS : MV_MOST_PARAM;
}

const char *skm_rm_limited(const RmGame *game, const char *value, int param, bool is_hero) {
  if (game->is_mz)
    return skm_say(game->draft, "round(max(%s, %d))", value, least_of(game, param));
  return skm_say(game->draft, "round(clamp(%s, %d, %d))", value, least_of(game, param),
                 most_of(game, param, is_hero));
}

double skm_rm_limit(const RmGame *game, double value, int param, bool is_hero) {
  return floor(fmin(fmax(value, least_of(game, param)), most_of(game, param, is_hero)) + 0.5);
}

/* A stat named after an entry of one of System.json's lists. */
static const char *type_stat(RmGame *game, const char *prefix, const char *list, int id) {
  Field entry = skm_item(skm_member(game->system, list), id);
  const char *name = skm_field_given(entry) ? skm_string_of(entry) : "";
  const char *wanted = *name ? skm_say(game->draft, "%s %s", prefix, name) : "";
  return skm_claim_word(game->draft, &game->type_words, wanted, prefix, id);
}

static const char *state_stat(const RmGame *game, const char *prefix, int id) {
  const State *state = skm_rm_state(game, id);
  return state || id == KNOCKOUT ? skm_say(game->draft, "%s_%s", prefix, state ? state->word : "knockout")
                                 : NULL;
}

static const char *const ex_params[EX_PARAMS] = {"hit_rate",      "evasion",    "crit_rate", "crit_evasion",
                                                 "magic_evasion", "reflection", "counter",   "regeneration",
                                                 "mp_regen",      "tp_a_round"};
static const char *const sp_params[SP_PARAMS] = {"target_rate",   "guard_effect", "recovery",
                                                 "pharmacology",  "mp_cost_rate", "tp_charge_rate",
                                                 "physical_rate", "magical_rate"};
static const char *const flags[FLAGS] = {NULL, "guards", "substitutes", "keeps_tp"};

RmTrait skm_rm_trait_named(const char *stat) {
  for (int id = 0; id < EX_PARAMS; id++)
    if (strcmp(stat, ex_params[id]) == 0)
      return (RmTrait){.code = TRAIT_EX_PARAM, .id = id};
  for (int id = 0; id < SP_PARAMS; id++)
    if (strcmp(stat, sp_params[id]) == 0)
      return (RmTrait){.code = TRAIT_SP_PARAM, .id = id};
  for (int id = FLAG_GUARD; id < FLAGS; id++)
    if (strcmp(stat, flags[id]) == 0)
      return (RmTrait){.code = TRAIT_FLAG, .id = id};
  ASSERT(strcmp(stat, "resists_knockout") == 0 || !*stat); /* empty after a failure */
  return (RmTrait){.code = TRAIT_STATE_RESIST, .id = KNOCKOUT};
}

/* NULL for a trait that has no bearing on what is in play. Each prefix keeps the game's names apart. */
static const char *name_stat(RmGame *game, int code, int id) {
  const Skill *skill = skm_rm_skill(game, id);
  switch (code) {
  case TRAIT_ELEMENT_RATE: return type_stat(game, "takes", "elements", id);
  case TRAIT_DEBUFF_RATE:
    return id < PARAMS && game->is_buffed[id] ? skm_say(game->draft, "%s_debuff_rate", skm_rm_param_name(id))
                                              : NULL;
  case TRAIT_STATE_RATE: return state_stat(game, "catches", id);
  case TRAIT_STATE_RESIST: return state_stat(game, "resists", id);
  case TRAIT_EX_PARAM: return id < EX_PARAMS ? ex_params[id] : NULL;
  case TRAIT_SP_PARAM: return id < SP_PARAMS ? sp_params[id] : NULL;
  case TRAIT_ATTACK_ELEMENT: return type_stat(game, "strikes", "elements", id);
  case TRAIT_ATTACK_STATE: return state_stat(game, "inflicts", id);
  case TRAIT_ATTACK_SPEED: return "attack_speed";
  case TRAIT_ATTACK_TIMES: return "attack_times";
  case TRAIT_SEAL_SKILL_TYPE: return type_stat(game, "barred", "skillTypes", id);
  case TRAIT_SEAL_SKILL: return skill ? skm_say(game->draft, "sealed_%s", skill->word) : NULL;
  case TRAIT_FLAG: return id < FLAGS ? flags[id] : NULL;
  default: return NULL;
  }
}

static const char *find_stat(const RmGame *game, int code, int id) {
  char key[32];
  (void)snprintf(key, sizeof key, "%d/%d", code, id);
  int found = skm_names_find(&game->trait_stats, key);
  return found == SKM_NONE ? NULL : game->trait_stats.names[found].text;
}

static const char *value_text(Draft *draft, int code, double value) {
  bool is_rate = combining(code) == MULTIPLIES || combining(code) == ADDS_RATE;
  return is_rate && value != 0 ? skm_percentage(draft, value) : skm_numeral(draft, value);
}

static void use_stat(RmGame *game, int code, int id) {
  Draft *draft = game->draft;
  const char *name = find_stat(game, code, id) ? NULL : name_stat(game, code, id);
  if (!name)
    return;
  skm_add_name(draft, &game->trait_stats, (Name){name, skm_say(draft, "%d/%d", code, id)});
  if (code == TRAIT_ATTACK_ELEMENT && id > game->last_attack_element)
    game->last_attack_element = id;
  if (code == TRAIT_ELEMENT_RATE || code == TRAIT_ATTACK_ELEMENT)
    game->attack_elements_matter |=
        find_stat(game, TRAIT_ELEMENT_RATE, id) && find_stat(game, TRAIT_ATTACK_ELEMENT, id);
  skm_add(draft, &game->usual_stats, "%s: %s\n", name, value_text(draft, code, usual_value(code)));
}

const char *skm_rm_stat(const RmGame *game, const char *who, TraitCode code, int id) {
  const char *name = find_stat(game, (int)code, id);
  return name ? skm_say(game->draft, "%s.%s", who, name) : NULL;
}

const char *skm_rm_stat_or_usual(const RmGame *game, const char *who, TraitCode code, int id) {
  const char *stat = skm_rm_stat(game, who, code, id);
  return stat ? stat : skm_numeral(game->draft, usual_value((int)code));
}

static void use_attack_states(RmGame *game, RmTraits traits, const char *title) {
  for (int i = 0; i < traits.count; i++)
    if (traits.items[i].code == TRAIT_ATTACK_STATE)
      skm_rm_use_state(game, traits.items[i].id, title);
}

static void survey_traits(RmGame *game, RmTraits traits, bool of_state) {
  for (int i = 0; i < traits.count; i++) {
    RmTrait trait = traits.items[i];
    if (combining(trait.code) == MARKS || trait.value != usual_value(trait.code))
      use_stat(game, trait.code, trait.id);
    State *added = trait.code == TRAIT_ATTACK_STATE ? skm_rm_state(game, trait.id) : NULL;
    if (added)
      added->rolled_twice |= of_state || total_of(traits, trait.code, trait.id).count > 1;
    if (of_state && trait.code == TRAIT_PARAM && trait.id < PARAMS)
      game->varies[trait.id] = true;
    bool scales_damage =
        trait.code == TRAIT_ELEMENT_RATE ||
        (trait.code == TRAIT_SP_PARAM && (trait.id == SP_PDR || trait.id == SP_MDR || trait.id == SP_REC));
    game->inverts |= scales_damage && trait.value < 0;
    game->refunds |= trait.code == TRAIT_SP_PARAM && trait.id == SP_MCR && trait.value < 0;
    game->adds_actions |= trait.code == TRAIT_ACTION_PLUS;
  }
}

static void survey_state(RmGame *game, const State *state) {
  static const struct {
    TraitCode code;
    const char *what;
  } ignored[] = {{TRAIT_ATTACK_SKILL, "the attack skill that it gives"},
                 {TRAIT_ADD_SKILL_TYPE, "the skill types that it adds"},
                 {TRAIT_ADD_SKILL, "the skills that it adds"},
                 {TRAIT_SEAL_EQUIP, "the equipment that it seals"}};
  for (size_t i = 0; i < COUNT_OF(ignored); i++)
    if (skm_rm_count_traits(state->traits, ignored[i].code))
      skm_rm_caveat(game, SEVERITY_POSSIBLE, state->heading.title, "%s", ignored[i].what);
  if (skm_rm_has_trait(state->traits, TRAIT_FLAG, FLAG_AUTO_BATTLE))
    skm_rm_caveat(game, SEVERITY_POSSIBLE, state->heading.title, "auto battle");
  survey_traits(game, state->traits, true);
  game->paralyses |= state->restriction == CANNOT_MOVE;
  game->confuses |= state->restriction != UNRESTRICTED && state->restriction != CANNOT_MOVE;
  game->interrupts |= game->confuses || (state->restriction != UNRESTRICTED && state->ends_on_restriction);
}

/* Writes every script and drops it, for the states, buffs, points and switches that it touches. */
static void survey_scripts(RmGame *game) {
  FOR_EACH (Skill, skill, game->skills) {
    if (!skill->by_heroes && !skill->by_enemies && !skill->is_attack && !skill->is_scripted)
      continue;
    skm_rm_hit_script(game, skill, "a");
    skm_rm_reservations(game, skill);
    if (skm_rm_is_cast(game, skill))
      skm_rm_script_skill(game, skill);
    game->discoveries += skill->tp_cost != 0 && !game->counts_tp;
    game->counts_tp |= skill->tp_cost != 0;
    game->inverts |= skill->variance > 1;
  }
  FOR_EACH (const Battler, battler, game->battlers) {
    use_attack_states(game, battler->traits, battler->heading.title);
    for (int i = 0; i < battler->use_count; i++)
      if (battler->uses[i].condition == ON_SWITCH)
        skm_rm_setting(game, "switch", (int)battler->uses[i].first);
  }
  FOR_EACH (const State, state, game->states)
    use_attack_states(game, state->traits, state->heading.title);
  skm_rm_survey_events(game);
}

void skm_rm_survey(RmGame *game) {
  unsigned known = 0;
  do {
    known = game->discoveries;
    game->pass++;
    survey_scripts(game);
  } while (game->discoveries != known && !game->draft->failed);
  game->interrupts |= game->is_timed;
  game->has_fractions[POINTS_TP] &= game->counts_tp;

  for (int id = EX_HIT; id <= EX_CRI; id++)
    use_stat(game, TRAIT_EX_PARAM, id);
  FOR_EACH (const Battler, battler, game->battlers) {
    survey_traits(game, battler->traits, false);
    int count = skm_rm_count_traits(battler->traits, TRAIT_ACTION_PLUS);
    game->most_action_traits = count > game->most_action_traits ? count : game->most_action_traits;
  }
  FOR_EACH (const State, state, game->states)
    survey_state(game, state);
  game->pass++; /* now that traits have their stats, events can be written for good */
  skm_rm_survey_events(game);
}

static const char *change_text(Draft *draft, int code, double value) {
  if (combining(code) == MULTIPLIES)
    return skm_say(draft, "value * %s", skm_percentage(draft, value));
  if (combining(code) == MARKS)
    return "1";
  return skm_say(draft, "value %c %s", value < 0 ? '-' : '+', value_text(draft, code, fabs(value)));
}

static void add_totals(RmGame *game, Text *lines, RmTraits traits, bool are_changes) {
  Draft *draft = game->draft;
  for (int i = 0; i < traits.count; i++) {
    RmTrait trait = traits.items[i];
    Total total = total_of(traits, trait.code, trait.id);
    const char *name = find_stat(game, trait.code, trait.id);
    if (are_changes && trait.code == TRAIT_PARAM && trait.id < PARAMS)
      name = skm_rm_param_stat(trait.id);
    if (!name || total.first != i || total.value == usual_value(trait.code))
      continue;
    skm_add(draft, lines, "%s: %s\n", name,
            (are_changes ? change_text : value_text)(draft, trait.code, total.value));
    const State *added = trait.code == TRAIT_ATTACK_STATE ? skm_rm_state(game, trait.id) : NULL;
    if (added && added->rolled_twice)
      skm_add(draft, lines, "rolls_%s: %s%d\n", added->word, are_changes ? "value + " : "", total.count);
  }
}

void skm_rm_add_trait_stats(RmGame *game, Text *lines, RmTraits traits) {
  add_totals(game, lines, traits, false);
  for (int i = 0, count = 0; i < traits.count; i++)
    if (traits.items[i].code == TRAIT_ACTION_PLUS)
      skm_add(game->draft, lines, "action_chance_%d: %s\n", ++count,
              skm_percentage(game->draft, traits.items[i].value));
}

void skm_rm_add_trait_changes(RmGame *game, Text *lines, RmTraits traits) {
  add_totals(game, lines, traits, true);
}
