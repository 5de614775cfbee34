#include "load/parts.h"

#include "base/format_limits.h"
#include "base/unicode.h"

static const ListForm use_form = {NAMES_OR_PAIRS,
                                  skm_resolve_action,
                                  {"the weight of an action", OVER_SELF},
                                  "an action, or `action: weight` pairs",
                                  MOST_PER_FIGHTER};

/* SKM_TACTICS_WRITTEN unless the value is `random` or `best`, and the file has no action of that name. */
static skm_tactics kind_named_by(const Reader *reader, const Value *value) {
  const char *const words[] = {[SKM_TACTICS_RANDOM] = "random", [SKM_TACTICS_BEST] = "best"};
  for (int kind = SKM_TACTICS_RANDOM; value->kind == VALUE_TEXT && kind <= SKM_TACTICS_BEST; kind++)
    if (skm_name_has_key(value->text, words[kind]) &&
        skm_names_find(&reader->model->names[SKM_KIND_ACTION], words[kind]) == SKM_NONE)
      return (skm_tactics)kind;
  return SKM_TACTICS_WRITTEN;
}

static bool read_rule(Reader *reader, const Value *value, Rule *rule) {
  skm_error *error = reader->error;
  rule->place = place_of(value);
  if (kind_named_by(reader, value) != SKM_TACTICS_WRITTEN) {
    skm_fail(error, SKM_BAD_INPUT, rule->place, "`%s` cannot be one rule among others", value->text);
    return skm_hint(error,
                    "Write `tactics: %s` alone, or draw with a rule such as `use: {slash: 1, bite: 1}`.",
                    value->text);
  }
  if (value->kind == VALUE_TEXT)
    return skm_read_entries(reader, value, &use_form, &rule->use);
  Fields fields;
  if (!skm_read_fields(value, OWNER_RULE, &fields, error) ||
      !skm_read_entries(reader, fields.at[RULE_USE], &use_form, &rule->use))
    return false;
  if (rule->use.count == 0) {
    skm_fail(error, SKM_BAD_INPUT, rule->place, "this rule names no action");
    return skm_hint(error, "Add `use: ACTION`. All the keys of a rule stand under one `-`.");
  }
  return skm_read_formula(reader, fields.at[RULE_IF], OVER_TARGET, &rule->condition) &&
         skm_read_formula(reader, fields.at[RULE_CHANCE], OVER_SELF, &rule->chance) &&
         skm_read_formula(reader, fields.at[RULE_PREFER], OVER_TARGET, &rule->prefer) &&
         skm_read_formula(reader, fields.at[RULE_WEIGHT], OVER_TARGET, &rule->weight);
}

bool skm_read_tactics(Reader *reader, const Value *value, Tactics *tactics) {
  if (!value)
    return true;
  if (value->kind == VALUE_EMPTY)
    return skm_fail_expected(value, "a list of rules, `random` or `best`", reader->error);
  uint32_t count = 0;
  const Value *items = items_of(value, &count);
  *tactics =
      (Tactics){.given = true, .kind = count == 1 ? kind_named_by(reader, items) : SKM_TACTICS_WRITTEN};
  if (tactics->kind != SKM_TACTICS_WRITTEN)
    return true;
  if (count > MOST_PER_FIGHTER)
    return skm_fail(reader->error, SKM_OVER_LIMIT, place_of(&items[MOST_PER_FIGHTER]),
                    "`tactics` has more rules than the limit of 1,000");
  Rule *rules = KEEP_NEW(reader, Rule, count);
  tactics->rules = rules;
  tactics->rule_count = count;
  for (uint32_t i = 0; rules && i < count; i++)
    if (!read_rule(reader, &items[i], &rules[i]))
      return false;
  return rules != NULL;
}
