#include "script/binding.h"

#include "base/format_limits.h"
#include "script/lexer.h"
#include <string.h>

static bool allows(const Binder *binder, ContextVar variable) {
  return (binder->scope.allowed & TRAIT_READS(variable)) != 0;
}

bool skm_context_hides(const char *key) {
  int variable = skm_find_context(key);
  return variable != SKM_NONE && !skm_context_info[variable].yields;
}

static bool refuse_context(Binder *binder, const Node *node, ContextVar variable) {
  skm_error *error = binder->vocabulary->error;
  const char *label = binder->scope.label;
  if (node->kind != NODE_CONTEXT && !(node->kind == NODE_BUILTIN && node->index == BUILTIN_ELEMENT))
    skm_fail(error, SKM_BAD_INPUT, node->place, "`%s` needs `%s`, which %s cannot read", node->name.text,
             skm_context_info[variable].key, label);
  else
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot read `%s`", label, skm_context_info[variable].key);
  if (allows(binder, CONTEXT_VALUE))
    return skm_hint(error, "It reads only `value`, `stacks` and params.");
  if (!(binder->scope.allowed & TRAIT_READS_FIGHT))
    return skm_hint(error, "This is worked out before the fight starts.");
  bool in_function = allows(binder, CONTEXT_SOURCE) && allows(binder, CONTEXT_TARGET);
  return skm_hint(error, "%s%s", skm_context_info[variable].advice,
                  in_function ? " Pass it as an argument." : "");
}

bool skm_bind_traits(Binder *binder, Node *node, Traits traits) {
  skm_error *error = binder->vocabulary->error;
  const char *label = binder->scope.label;
  Traits refused = traits & ~(binder->scope.allowed | TRAITS_ALWAYS_ALLOWED);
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
  if (refused & TRAIT_CANCELS) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s has no action to `cancel`%s", label,
             node->kind == NODE_CALL ? ", as this function does" : "");
    return skm_hint(error, "It belongs in an `on_any_action` hook, or in a script of a reaction with `when: "
                           "on_any_action`. To stop damage, write `amount = 0` in `before_damage`.");
  }
  if (refused & TRAIT_SETS_AMOUNT) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot assign to `amount`", label);
    return skm_hint(error,
                    "Only `before_damage` can, and a reaction to it or to a window that `offer` opens.");
  }
  if (refused & TRAIT_OFFERS) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot open a window, as `%s` does", label,
             node->name.text);
    return skm_hint(error, "`offer` belongs in a script, or in a key of an action that may roll dice.");
  }
  if (refused & TRAIT_ROLLS) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "%s cannot roll dice, as `%s` does", label, node->name.text);
    return skm_hint(error, "Roll in a script, such as `on_start`, and keep the result in a stat.");
  }
  for (int variable = 0; variable < CONTEXT_COUNT; variable++)
    if (refused & TRAIT_READS(variable))
      return refuse_context(binder, node, (ContextVar)variable);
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

static bool bind_context(Binder *binder, Node *node, ContextVar variable) {
  node->kind = NODE_CONTEXT;
  node->index = variable;
  return skm_bind_traits(binder, node, TRAIT_READS(variable));
}

static bool has(const NameTable *table, const char *key) {
  return skm_names_find(table, key) != SKM_NONE;
}

static bool suggest_nearest(const Binder *binder, const char *key) {
  const Vocabulary *vocabulary = binder->vocabulary;
  Nearest nearest = {.key = key};
  for (size_t i = 0; i < binder->locals.count; i++)
    skm_nearest_offer(&nearest, binder->local_names.names[binder->locals.items[i].name]);
  for (size_t i = 0; i < CONTEXT_COUNT; i++)
    if (allows(binder, (ContextVar)i))
      skm_nearest_offer(&nearest, (Name){skm_context_info[i].key, skm_context_info[i].key});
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
    if (allows(binder, CONTEXT_VALUE))
      return skm_hint(error, "In `modify`, the stat is called `value`.");
    return skm_hint(error, "Say whose stat it is, as in `%s.%s`.",
                    binder->members                ? "it"
                    : allows(binder, CONTEXT_SELF) ? "self"
                                                   : "FIGHTER",
                    text);
  }
  if (has(vocabulary->shared, key))
    return skm_hint(error, "Did you mean `shared.%s`?", text);
  if (has(vocabulary->functions, key))
    return skm_hint(error, "To call the function, write `%s()`.", text);
  if (has(vocabulary->statuses, key))
    return skm_hint(error, "To ask about the status, write `has(self, %s)`.", text);
  if (has(vocabulary->elements, key))
    return skm_hint(error, "To ask about the element of a blow, write `element(%s)`.", text);
  if (strcmp(key, "it") == 0)
    return skm_hint(error, "It names each member in the formula of `count`, `sum`, `least` or `most`.");
  if (strcmp(key, "cancel") == 0)
    return skm_hint(error, "It is a statement of its own, as in `if using(spell) { cancel }`.");
  if (has(vocabulary->actions, key))
    return skm_hint(error, "To ask about the action under way, write `using(%s)`.", text);
  Group group;
  if (skm_find_group(key, &group))
    return skm_hint(
        error,
        "Write `count(%s)`, `sum`, `least` or `most` as in `most(%s, it.hp)`, or `for each in %s { ... }`.",
        text, text, text);
  if (strcmp(key, "yes") == 0 || strcmp(key, "no") == 0)
    return skm_hint(error, "Write `true` or `false`.");
  return suggest_nearest(binder, key);
}

bool skm_names_a_value(const Binder *binder, const char *key) {
  int variable = skm_find_context(key);
  return skm_find_local(binder, key) || (variable != SKM_NONE && allows(binder, (ContextVar)variable)) ||
         (binder->members && strcmp(key, "it") == 0) || has(binder->vocabulary->params, key) ||
         has(binder->vocabulary->fighters, key);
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
  int variable = skm_find_context(key);
  if (skm_context_hides(key) && allows(binder, (ContextVar)variable))
    return bind_context(binder, node, (ContextVar)variable);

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

  if (variable != SKM_NONE)
    return bind_context(binder, node, (ContextVar)variable);
  if (binder->members && strcmp(key, "it") == 0) {
    node->kind = NODE_LOCAL;
    node->index = binder->members->member_slot;
    return true;
  }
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
  skm_error *error = binder->vocabulary->error;
  if (node->kind != NODE_NAME || !skm_find_group(node->name.key, &node->group)) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "expected `allies`, `enemies`, `heroes` or `monsters`");
    if (node->kind == NODE_NAME && skm_find_pile(node->name.key) != SKM_NONE)
      return skm_hint(error, "To count cards, write `cards(self, %s)`.", node->name.key);
    return skm_hint(error,
                    "For other than those who stand, put `fallen_`, `benched_` or `listed_` before it.");
  }
  node->kind = NODE_GROUP;
  bool needs_self = node->group.side == GROUP_ALLIES || node->group.side == GROUP_ENEMIES;
  return skm_bind_traits(binder, node, TRAIT_READS_FIGHT | (needs_self ? TRAIT_READS(CONTEXT_SELF) : 0));
}
