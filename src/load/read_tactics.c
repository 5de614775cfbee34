#include "load/parts.h"

#include "base/format_limits.h"
#include "base/unicode.h"

/* SKM_TACTICS_WRITTEN unless the value is `random` or `best`, and the file has no action of that name. */
static skm_tactics kind_named_by(const Reader *reader, const Value *value) {
  const char *const words[] = {[SKM_TACTICS_RANDOM] = "random", [SKM_TACTICS_BEST] = "best"};
  for (int kind = SKM_TACTICS_RANDOM; value->kind == VALUE_TEXT && kind <= SKM_TACTICS_BEST; kind++)
    if (skm_name_has_key(value->text, words[kind]) &&
        skm_names_find(&reader->model->names[SKM_KIND_ACTION], words[kind]) == SKM_NONE)
      return (skm_tactics)kind;
  return SKM_TACTICS_WRITTEN;
}

/* What the windows of all the actions under `use` give to read. An unknown name is reported later. */
static Traits context_of(Reader *reader, const Value *use) {
  Traits context = ~(Traits)0;
  uint32_t count = 0;
  const Value *item = use ? items_of(use, &count) : NULL;
  for (; count > 0; count--, item++)
    for (uint32_t i = 0; i < (item->kind == VALUE_MAP ? item->count : 1); i++) {
      Name name = {0};
      if (!skm_read_name(reader, item->kind == VALUE_MAP ? key_at(item, i) : item, &name))
        return 0;
      int action = skm_names_find(reader->vocabulary.actions, name.key);
      context &=
          action == SKM_NONE ? 0 : skm_window_scope(skm_model_action(reader->model, (uint32_t)action).when);
    }
  return context == ~(Traits)0 ? 0 : context;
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
    return skm_read_key(reader, &skm_owner_info[OWNER_RULE].keys[RULE_USE], value, 0, rule);
  Fields fields;
  if (!skm_read_fields(value, OWNER_RULE, &fields, error) ||
      !skm_read_keys(reader, OWNER_RULE, &fields, context_of(reader, fields.at[RULE_USE]), rule))
    return false;
  if (rule->use.count == 0) {
    skm_fail(error, SKM_BAD_INPUT, rule->place, "this rule names no action");
    return skm_hint(error, "Add `use: ACTION`. All the keys of a rule stand under one `-`.");
  }
  return true;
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
