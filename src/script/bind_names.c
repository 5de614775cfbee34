#include "script/binding.h"

#include "base/format_limits.h"
#include "script/lexer.h"
#include <string.h>

typedef struct GivenName {
  const char *key;
  Given given;
  bool yields;       /* to a param or fighter of the same name */
  const char *where; /* it can be read */
} GivenName;

/* In the order of Given, with the second names last. */
static const GivenName given_names[] = {
    {"self", GIVEN_SELF, false, "Name a fighter, as in `knight.hp`, or a side, as in `count(heroes)`."},
    {"target", GIVEN_TARGET, false, "Only actions and a tactic's `if`, `prefer` and `weight` have a target."},
    {"attacker", GIVEN_ATTACKER, false, "It is known in `before_damage`, `after_damage` and `on_attacked`."},
    {"source", GIVEN_SOURCE, false, "It is known in the hooks of a status."},
    {"actor", GIVEN_ACTOR, true, "It is known in `on_any_turn` and `on_any_turn_end`."},
    {"element()", GIVEN_ELEMENT, true, "It is known in `before_damage` and `after_damage`."},
    {"round", GIVEN_ROUND, true, "This is worked out before the fight starts."},
    {"nobody", GIVEN_NOBODY, true, "This is worked out before the fight starts."},
    {"amount", GIVEN_AMOUNT, false, "It is known in `before_damage` and `after_damage`."},
    {"dealt", GIVEN_DEALT, false, "It is known in `do`, `on_miss`, `after` and `on_attacked`."},
    {"landed", GIVEN_LANDED, true, "It is known in `on_attacked`."},
    {"value", GIVEN_VALUE, false, "It is known in a status's `modify`."},
    {"stacks", GIVEN_STACKS, true, "Outside a status, write `stacks(who, STATUS)`."},
    {"priority", GIVEN_PRIORITY, true, "It is known in `order`, with `choose: at_round_start`."},
    {"a", GIVEN_SELF, false, NULL},
    {"b", GIVEN_TARGET, false, NULL},
};

static const char *const group_names[] = {"allies", "enemies", "heroes", "monsters", "fallen_allies"};

static const GivenName *find_given(const char *key) {
  for (size_t i = 0; i < COUNT_OF(given_names); i++)
    if (strcmp(key, given_names[i].key) == 0)
      return &given_names[i];
  return NULL;
}

static int find_group(const char *key) {
  for (size_t i = 0; i < COUNT_OF(group_names); i++)
    if (strcmp(key, group_names[i]) == 0)
      return (int)i;
  return SKM_NONE;
}

static bool allows(const Binder *binder, Given given) {
  return (binder->scope.allowed & TRAIT_READS(given)) != 0;
}

bool skm_given_hides(const char *key) {
  const GivenName *given = find_given(key);
  return given && !given->yields;
}

static bool refuse_given(Binder *binder, const Node *node, Given given) {
  skm_error *error = binder->vocabulary->error;
  const char *label = binder->scope.label;
  if (node->kind == NODE_CALL || node->kind == NODE_GROUP)
    skm_fail(error, SKM_BAD_INPUT, node->place, "`%s` needs `%s`, which %s cannot read", node->name.text,
             given_names[given].key, label);
  else
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot read `%s`", label, given_names[given].key);
  if (allows(binder, GIVEN_VALUE))
    return skm_hint(error, "It reads only `value`, `stacks` and params.");
  if (!(binder->scope.allowed & TRAIT_READS_FIGHT))
    return skm_hint(error, "This is worked out before the fight starts.");
  bool in_function = allows(binder, GIVEN_ACTOR) && allows(binder, GIVEN_TARGET);
  return skm_hint(error, "%s%s", given_names[given].where, in_function ? " Pass it as an argument." : "");
}

bool skm_bind_traits(Binder *binder, Node *node, uint32_t traits) {
  skm_error *error = binder->vocabulary->error;
  const char *label = binder->scope.label;
  uint32_t refused = traits & ~(binder->scope.allowed | TRAIT_LOOPS);
  node->traits |= traits;
  if (refused & TRAIT_CHANGES) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "`%s` changes the fight, which %s may not do",
             node->name.text, label);
    return skm_hint(error, "Only a script may: `do`, `on_miss`, `after` or a hook.");
  }
  if (refused & TRAIT_AGAIN) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot say `again`%s", label,
             node->kind == NODE_CALL ? ", as this function does" : "");
    return skm_hint(error, "It belongs in an action's `do`, `on_miss` or `after`.");
  }
  if (refused & TRAIT_ROLLS) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot roll dice, as `%s` does", label, node->name.text);
    return skm_hint(error, "Roll in a script, such as `on_start`, and keep the result in a stat.");
  }
  for (int given = 0; given < GIVEN_COUNT; given++)
    if (refused & TRAIT_READS(given))
      return refuse_given(binder, node, (Given)given);
  if (refused & TRAIT_READS_FIGHT) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "`%s` depends on the fight, which %s cannot read",
             node->name.text, label);
    return skm_hint(error, "Put the number under `params`, and use it in both places.");
  }
  return true;
}

bool skm_bind_dice(Binder *binder, Node *node) {
  skm_error *error = binder->vocabulary->error;
  Dice dice = node->dice;
  const char *text = node->name.text;
  bool keeps = dice.style == DICE_KEEP_HIGHEST || dice.style == DICE_KEEP_LOWEST;
  if (!skm_bind_traits(binder, node, TRAIT_ROLLS))
    return false;
  if (dice.count > (keeps ? MOST_KEPT_DICE : MOST_DICE))
    return skm_fail(error, SKM_OVER_LIMIT, node->place, "`%s` rolls more dice than the limit of %s", text,
                    keeps ? "100 with `kh` or `kl`" : "1,000");
  if (dice.sides > MOST_SIDES)
    return skm_fail(error, SKM_OVER_LIMIT, node->place, "`%s` has more sides than the limit of 1,000,000",
                    text);
  if (dice.sides == 0)
    return skm_fail(error, SKM_BAD_INPUT, node->place, "a die needs at least one side, and `%s` has none",
                    text);
  if (keeps && (dice.detail == 0 || dice.detail > dice.count))
    return skm_fail(error, SKM_BAD_INPUT, node->place,
                    "`%s` must keep from 1 to all of the dice that it rolls", text);
  return true;
}

static bool bind_local(Binder *binder, Node *node, Local *local) {
  skm_error *error = binder->vocabulary->error;
  if (local->holds == HOLDS_POOL) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "`%s` is a pool of dice, not a number", node->name.text);
    return skm_hint(error, "Read its dice with `highest(%s, 1)`, `highest(%s, 2)`...", node->name.text,
                    node->name.text);
  }
  if (local->holds == HOLDS_STATUS || local->holds == HOLDS_ELEMENT)
    return skm_fail(error, SKM_BAD_INPUT, node->place,
                    "`%s` holds %s, so it cannot be a number or fighter too", node->name.text,
                    local->holds == HOLDS_STATUS ? "a status" : "an element");
  local->holds = HOLDS_VALUE;
  node->kind = NODE_LOCAL;
  node->index = local->slot;
  return true;
}

static bool bind_given(Binder *binder, Node *node, Given given) {
  node->kind = NODE_GIVEN;
  node->index = given;
  return skm_bind_traits(binder, node, TRAIT_READS(given));
}

static bool has(const NameTable *table, const char *key) {
  return skm_names_find(table, key) != SKM_NONE;
}

static bool suggest_nearest(const Binder *binder, const char *key) {
  const Vocabulary *vocabulary = binder->vocabulary;
  Nearest nearest = {.key = key};
  for (size_t i = 0; i < binder->locals.count; i++)
    skm_nearest_offer(&nearest, binder->local_names.names[binder->locals.items[i].name]);
  for (size_t i = 0; i < GIVEN_COUNT; i++)
    if (allows(binder, given_names[i].given))
      skm_nearest_offer(&nearest, (Name){given_names[i].key, given_names[i].key});
  skm_nearest_offer_all(&nearest, vocabulary->params);
  skm_nearest_offer_all(&nearest, vocabulary->fighters);
  skm_nearest_offer(&nearest, (Name){"shared", "shared"});
  skm_nearest_offer(&nearest, (Name){"true", "true"});
  skm_nearest_offer(&nearest, (Name){"false", "false"});
  if (nearest.best)
    return skm_hint(vocabulary->error, "Did you mean `%s`?", nearest.best);
  return skm_hint(vocabulary->error, "Define it under `params`%s.",
                  binder->scope.allowed & TRAIT_CHANGES ? ", or declare it with `let`" : "");
}

static bool refuse_unknown(const Binder *binder, const Node *node) {
  const Vocabulary *vocabulary = binder->vocabulary;
  skm_error *error = vocabulary->error;
  const char *text = node->name.text;
  const char *key = node->name.key;
  skm_fail(error, SKM_BAD_INPUT, node->place, "unknown name `%s`", text);
  if (has(vocabulary->stats, key) || skm_stat_under_maximum(vocabulary->stats, key) != SKM_NONE) {
    if (allows(binder, GIVEN_VALUE))
      return skm_hint(error, "In `modify`, the stat is called `value`.");
    return skm_hint(error, "Say whose stat it is, as in `%s.%s`.",
                    allows(binder, GIVEN_SELF) ? "self" : "FIGHTER", text);
  }
  if (has(vocabulary->shared, key))
    return skm_hint(error, "Did you mean `shared.%s`?", text);
  if (has(vocabulary->functions, key))
    return skm_hint(error, "To call the function, write `%s()`.", text);
  if (has(vocabulary->statuses, key))
    return skm_hint(error, "To ask about the status, write `has(self, %s)`.", text);
  if (has(vocabulary->elements, key))
    return skm_hint(error, "To ask about the element of a blow, write `element(%s)`.", text);
  if (find_group(key) != SKM_NONE)
    return skm_hint(error, "Write `count(%s)`, or `for each in %s { ... }`.", text, text);
  if (strcmp(key, "yes") == 0 || strcmp(key, "no") == 0)
    return skm_hint(error, "Write `true` or `false`.");
  return suggest_nearest(binder, key);
}

bool skm_names_a_value(const Binder *binder, const char *key) {
  const GivenName *given = find_given(key);
  return skm_find_local(binder, key) || (given && allows(binder, given->given)) ||
         has(binder->vocabulary->params, key) || has(binder->vocabulary->fighters, key);
}

bool skm_is_literal(const char *key) {
  Dice dice;
  return strcmp(key, "true") == 0 || strcmp(key, "false") == 0 || skm_dice_read(key, strlen(key), &dice);
}

bool skm_bind_name(Binder *binder, Node *node) {
  const char *key = node->name.key;
  Local *local = skm_find_local(binder, key);
  if (local)
    return bind_local(binder, node, local);
  const GivenName *given = find_given(key);
  if (given && !given->yields && allows(binder, given->given))
    return bind_given(binder, node, given->given);

  int index = skm_names_find(binder->vocabulary->params, key);
  if (index != SKM_NONE) {
    node->kind = NODE_PARAM;
    node->index = (uint32_t)index;
    return skm_note_use(binder->vocabulary, USE_PARAM, node->index, node->place);
  }
  if (!skm_find_fighter(binder->vocabulary, key, &index))
    return false;
  if (index != SKM_NONE) {
    node->kind = NODE_FIGHTER;
    node->index = (uint32_t)index;
    return skm_bind_traits(binder, node, TRAIT_READS_FIGHT);
  }

  if (given)
    return bind_given(binder, node, given->given);
  if (!skm_is_literal(key))
    return refuse_unknown(binder, node);
  if (skm_dice_read(key, strlen(key), &node->dice)) {
    node->kind = NODE_DICE;
    return skm_bind_dice(binder, node);
  }
  node->kind = NODE_NUMBER;
  node->number = key[0] == 't';
  return true;
}

bool skm_bind_stat(Binder *binder, Node *node) {
  Vocabulary *vocabulary = binder->vocabulary;
  Node *who = node->kids[0];
  Place name_place = node->place;
  node->place = who->place;
  if (who->kind == NODE_NAME && strcmp(who->name.key, "shared") == 0 &&
      !skm_names_a_value(binder, "shared")) {
    node->kind = NODE_SHARED;
    node->kid_count = 0;
    return skm_look_up(vocabulary->shared, "shared stat", node->name, name_place, &node->index,
                       vocabulary->error) &&
           skm_bind_traits(binder, node, TRAIT_READS_FIGHT);
  }
  if (!skm_bind_value(binder, who))
    return false;
  if (who->kind == NODE_PARAM) {
    skm_fail(vocabulary->error, SKM_BAD_INPUT, who->place, "`%s` is a param, so it has no stats",
             who->name.text);
    return has(vocabulary->fighters, who->name.key) &&
           skm_hint(vocabulary->error, "It hides the fighter of that name. Rename one of them.");
  }
  return skm_use_stat(vocabulary, node->name, name_place, &node->index);
}

bool skm_bind_group(Binder *binder, Node *node) {
  int group = node->kind == NODE_NAME ? find_group(node->name.key) : SKM_NONE;
  if (group == SKM_NONE)
    return skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place,
                    "expected `allies`, `enemies`, `heroes`, `monsters` or `fallen_allies`");
  node->kind = NODE_GROUP;
  node->index = (uint32_t)group;
  bool is_side = group == GROUP_HEROES || group == GROUP_MONSTERS;
  return skm_bind_traits(binder, node, TRAIT_READS_FIGHT | (is_side ? 0 : TRAIT_READS(GIVEN_SELF)));
}
