/* Rules as YAML to paste into a fight file, and in words. */
#include "analysis/strategy/tactic.h"
#include "base/lists.h"
#include "base/unicode.h"
#include <math.h>
#include <string.h>

static Name name_of(const skm_fight *fight, skm_kind kind, uint32_t index) {
  return (kind == SKM_KIND_FIGHTER ? &fight->fighter_names : &fight->model->names[kind])->names[index];
}

static skm_digits digits(double value) {
  return skm_number_text(value, 15);
}

static const char *side_name(uint32_t side) {
  return side == SKM_HEROES ? "heroes" : "monsters";
}

static void put_feature(Output *out, const skm_fight *fight, const char *amount, RuleFeature feature) {
  const char *who =
      feature.fighter == SKM_NONE ? "self" : name_of(fight, SKM_KIND_FIGHTER, (uint32_t)feature.fighter).key;
  switch (feature.kind) {
  case FEATURE_STAT:
    skm_put_format(out, "%s.%s", who, name_of(fight, SKM_KIND_STAT, feature.subject).key);
    break;
  case FEATURE_STATUS:
    skm_put_format(out, "has(%s, %s)", who, name_of(fight, SKM_KIND_STATUS, feature.subject).key);
    break;
  case FEATURE_SHARED:
    skm_put_format(out, "shared.%s", name_of(fight, SKM_KIND_SHARED, feature.subject).key);
    break;
  case FEATURE_STANDING: skm_put_format(out, "count(%s)", side_name(feature.subject)); break;
  case FEATURE_ROUND: skm_put(out, "round"); break;
  case FEATURE_WAVE: skm_put(out, "wave"); break;
  case FEATURE_WAVE_ROUND: skm_put(out, "wave_round"); break;
  case FEATURE_CARDS:
    skm_put_format(out, "cards(self, hand, %s)", name_of(fight, SKM_KIND_ACTION, feature.subject).key);
    break;
  case FEATURE_AMOUNT: skm_put(out, amount); break;
  case FEATURE_USING:
    skm_put_format(out, "using(%s)", name_of(fight, SKM_KIND_ACTION, feature.subject).key);
    break;
  default: skm_put(out, "target.hp");
  }
}

static void put_comparison(Output *out, const skm_fight *fight, const char *amount, RuleFeature feature,
                           const char *sign, double bound) {
  put_feature(out, fight, amount, feature);
  skm_put_format(out, " %s %s%s", sign, digits(bound).text,
                 feature.kind == FEATURE_TARGET_PERCENT ? "% * target.max_hp" : "");
}

static void put_condition(Output *out, const skm_fight *fight, const char *amount, RuleCondition condition) {
  if (condition.feature.kind == FEATURE_STATUS || condition.feature.kind == FEATURE_USING) {
    skm_put(out, condition.high < 1 ? "not " : "");
    put_feature(out, fight, amount, condition.feature);
  } else if (condition.low == condition.high) {
    put_comparison(out, fight, amount, condition.feature, "==", condition.low);
  } else {
    if (isfinite(condition.low))
      put_comparison(out, fight, amount, condition.feature, ">=", condition.low);
    if (isfinite(condition.low) && isfinite(condition.high))
      skm_put(out, " and ");
    if (isfinite(condition.high))
      put_comparison(out, fight, amount, condition.feature, "<=", condition.high);
  }
}

void skm_put_conditions(Output *out, const skm_fight *fight, const Role *role, const Tactic *tactic) {
  for (uint32_t i = 0; i < tactic->condition_count; i++) {
    skm_put(out, i > 0 ? " and " : "");
    put_condition(out, fight, skm_amount_word(fight, role, tactic->aimed.slot), tactic->conditions[i]);
  }
}

/* In quotes unless it is plainly a word, which no YAML reader could take for anything else. */
static void put_name(Output *out, const char *name) {
  const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  bool is_keyword = skm_name_has_key(name, "best") || skm_name_has_key(name, "random");
  if (*name && name[strspn(name, plain)] == '\0' && !is_keyword)
    skm_put(out, name);
  else
    skm_put_json_string(out, name);
}

static bool needs_comma(const Tactic *tactic) {
  for (uint32_t i = 0; i < tactic->condition_count; i++)
    if (tactic->conditions[i].feature.kind == FEATURE_STATUS ||
        tactic->conditions[i].feature.kind == FEATURE_CARDS)
      return true;
  return false;
}

static void put_use(Output *out, const skm_fight *fight, const Role *role, const Tactic *tactic) {
  if (tactic->mix_count < 2) {
    put_name(out, skm_fight_name(fight, SKM_KIND_ACTION, role_action(role, tactic->aimed.slot)));
    return;
  }
  for (uint32_t i = 0; i < tactic->mix_count; i++) {
    skm_put(out, i > 0 ? ", " : "{");
    put_name(out, skm_fight_name(fight, SKM_KIND_ACTION, role_action(role, tactic->mix[i].slot)));
    skm_put_format(out, ": %u", (unsigned)tactic->mix[i].weight);
  }
  skm_put(out, "}");
}

static void put_rule(Output *out, const skm_fight *fight, const Role *role, const Tactic *tactic) {
  static const char *const preferences[] = {[AIM_WEAKEST] = "-target.hp",
                                            [AIM_MOST_HURT] = "-target.hp / target.max_hp",
                                            [AIM_STRONGEST] = "target.hp",
                                            [AIM_NAMED] = NULL};
  AimedAction aimed = tactic->aimed;
  skm_put(out, "{use: ");
  put_use(out, fight, role, tactic);
  if (aimed.aim == AIM_NAMED || tactic->condition_count > 0) {
    const char *quote = needs_comma(tactic) ? "\"" : "";
    skm_put_format(out, ", if: %s", quote);
    if (aimed.aim == AIM_NAMED)
      skm_put_format(out, "target == %s%s", name_of(fight, SKM_KIND_FIGHTER, aimed.named).key,
                     tactic->condition_count > 0 ? " and " : "");
    skm_put_conditions(out, fight, role, tactic);
    skm_put(out, quote);
  }
  if (preferences[aimed.aim])
    skm_put_format(out, ", prefer: %s", preferences[aimed.aim]);
  skm_put(out, "}");
}

void skm_put_tactics(Output *out, const skm_fight *fight, const Role *role, const TacticList *list) {
  for (const Tactic *tactic = list->rules; tactic < END_OF(list->rules, list->count); tactic++) {
    const char *action = skm_fight_name(fight, SKM_KIND_ACTION, role->about->actions[tactic->aimed.slot]);
    skm_put(out, "- ");
    if (tactic->aimed.aim == AIM_ANY && tactic->condition_count == 0 && tactic->mix_count < 2 &&
        !skm_name_has_key(action, "best") && !skm_name_has_key(action, "random"))
      put_name(out, action);
    else
      put_rule(out, fight, role, tactic);
    skm_put(out, "\n");
  }
}

static void put_range_in_words(Output *out, RuleCondition condition) {
  const char *unit = condition.feature.kind == FEATURE_TARGET_PERCENT ? "%" : "";
  if (condition.low == condition.high || (!isfinite(condition.low) && condition.high == 0))
    skm_put_format(out, "%s%s", digits(condition.high).text, unit);
  else if (!isfinite(condition.low))
    skm_put_format(out, "%s%s or less", digits(condition.high).text, unit);
  else if (!isfinite(condition.high))
    skm_put_format(out, "%s or more", digits(condition.low).text);
  else
    skm_put_format(out, "%s to %s", digits(condition.low).text, digits(condition.high).text);
}

static void put_condition_in_words(Output *out, const skm_fight *fight, RuleCondition condition) {
  RuleFeature feature = condition.feature;
  const char *who =
      feature.fighter == SKM_NONE ? "it" : skm_fight_name(fight, SKM_KIND_FIGHTER, feature.fighter);
  switch (feature.kind) {
  case FEATURE_STATUS:
    skm_put_format(out, "%s %s %s", who, condition.high < 1 ? "lacks the status" : "has the status",
                   name_of(fight, SKM_KIND_STATUS, feature.subject).text);
    return;
  case FEATURE_STAT:
    skm_put_format(out, "%s%s %s is ", who, feature.fighter == SKM_NONE ? "s" : "'s",
                   name_of(fight, SKM_KIND_STAT, feature.subject).text);
    break;
  case FEATURE_SHARED:
    skm_put_format(out, "the shared %s is ", name_of(fight, SKM_KIND_SHARED, feature.subject).text);
    break;
  case FEATURE_STANDING:
    skm_put_format(out, "the number of %s standing is ", side_name(feature.subject));
    break;
  case FEATURE_ROUND: skm_put(out, "the round is "); break;
  case FEATURE_WAVE: skm_put(out, "the wave is "); break;
  case FEATURE_WAVE_ROUND: skm_put(out, "the wave's round is "); break;
  case FEATURE_CARDS:
    skm_put_format(out, "the number of %s cards in its hand is ",
                   name_of(fight, SKM_KIND_ACTION, feature.subject).text);
    break;
  case FEATURE_AMOUNT: skm_put(out, "the amount is "); break;
  case FEATURE_USING:
    skm_put_format(out, "it is %sreacting to %s", condition.high < 1 ? "not " : "",
                   name_of(fight, SKM_KIND_ACTION, feature.subject).text);
    return;
  default: skm_put(out, "a target's hp is ");
  }
  put_range_in_words(out, condition);
}

void skm_put_conditions_in_words(Output *out, const skm_fight *fight, const Tactic *tactic) {
  for (uint32_t i = 0; i < tactic->condition_count; i++) {
    if (i > 0)
      skm_put(out, i + 1 < tactic->condition_count ? ", " : " and ");
    put_condition_in_words(out, fight, tactic->conditions[i]);
  }
}

void skm_put_aimed_in_words(Output *out, const skm_fight *fight, const Role *role, AimedAction aimed) {
  static const char *const aims[] = {[AIM_ANY] = "",
                                     [AIM_WEAKEST] = " on the target with the least hp",
                                     [AIM_MOST_HURT] = " on the most hurt target",
                                     [AIM_STRONGEST] = " on the target with the most hp",
                                     [AIM_NAMED] = " on "};
  const char *action = skm_fight_name(fight, SKM_KIND_ACTION, role_action(role, aimed.slot));
  skm_put_format(out, "%s%s%s", action ? action : "passing", aims[aimed.aim],
                 aimed.aim == AIM_NAMED ? fight->fighters[aimed.named].about.name : "");
}
