#include "script/binding.h"

#include <string.h>

enum { ANY_NUMBER = 0x7FFFFFFF };

/* `arguments` has a letter for each: (v)alue, (s)tatus, (e)lement dealt, element (k)nown, (g)roup or (p)ool.
 * Any after those are values. */
typedef struct BuiltinForm {
  const char *key, *usage, *arguments;
  uint32_t least, most, traits;
} BuiltinForm;

static const BuiltinForm forms[] = {
    [BUILTIN_FLOOR] = {"floor", "x", "", 1, 1, 0},
    [BUILTIN_CEIL] = {"ceil", "x", "", 1, 1, 0},
    [BUILTIN_ROUND] = {"round", "x", "", 1, 1, 0},
    [BUILTIN_ABS] = {"abs", "x", "", 1, 1, 0},
    [BUILTIN_SQRT] = {"sqrt", "x", "", 1, 1, 0},
    [BUILTIN_MIN] = {"min", "x, y...", "", 1, ANY_NUMBER, 0},
    [BUILTIN_MAX] = {"max", "x, y...", "", 1, ANY_NUMBER, 0},
    [BUILTIN_CLAMP] = {"clamp", "x, low, high", "", 3, 3, 0},
    [BUILTIN_PICK] = {"pick", "i, x1, x2...", "", 2, ANY_NUMBER, 0},
    [BUILTIN_HAS] = {"has", "who, STATUS", "vs", 2, 2, TRAIT_READS_FIGHT},
    [BUILTIN_TURNS_LEFT] = {"turns_left", "who, STATUS", "vs", 2, 2, TRAIT_READS_FIGHT},
    [BUILTIN_STACKS] = {"stacks", "who, STATUS", "vs", 2, 2, TRAIT_READS_FIGHT},
    [BUILTIN_COUNT] = {"count", "enemies", "g", 1, 1, 0},
    [BUILTIN_ELEMENT] = {"element", "ELEMENT", "k", 1, 1, TRAIT_READS(GIVEN_ELEMENT)},
    [BUILTIN_BOSS_PHASE] = {"boss_phase", "hp, max_hp", "", 2, 2, 0},
    [BUILTIN_PARRY] = {"parry", "window, frame", "", 2, 2, 0},
    [BUILTIN_FALL_DAMAGE] = {"fall_damage", "metres, boots", "", 2, 2, 0},
    [BUILTIN_DETECTED] = {"detected", "metres, crouching, light", "", 3, 3, 0},
    [BUILTIN_STARS] = {"stars", "seconds, objectives", "", 2, 2, 0},
    [BUILTIN_DICE] = {"dice", "count, sides", "", 2, 2, TRAIT_ROLLS},
    [BUILTIN_BETWEEN] = {"between", "low, high", "", 2, 2, TRAIT_ROLLS},
    [BUILTIN_CHANCE] = {"chance", "p", "", 1, 1, TRAIT_ROLLS},
    [BUILTIN_EXPLODE] = {"explode", "count, sides[, most]", "", 2, 3, TRAIT_ROLLS},
    [BUILTIN_POOL] = {"pool", "count, sides", "", 2, 2, TRAIT_ROLLS},
    [BUILTIN_HIGHEST] = {"highest", "pool, n", "p", 2, 2, 0},
    [BUILTIN_DAMAGE] = {"damage", "who, amount[, ELEMENT]", "vve", 2, 3, TRAIT_CHANGES},
    [BUILTIN_HEAL] = {"heal", "who, amount", "", 2, 2, TRAIT_CHANGES},
    [BUILTIN_INFLICT] = {"inflict", "who, STATUS[, count]", "vs", 2, 3, TRAIT_CHANGES},
    [BUILTIN_CURE] = {"cure", "who, STATUS", "vs", 2, 2, TRAIT_CHANGES},
};

bool skm_calls_pool(const Binder *binder, const Node *node) {
  return node->kind == NODE_CALL && strcmp(node->name.key, "pool") == 0 &&
         skm_names_find(binder->vocabulary->functions, "pool") == SKM_NONE;
}

static bool bind_as_local(Node *node, const Local *local) {
  node->kind = NODE_LOCAL;
  node->index = local->slot;
  return true;
}

/* A parameter that is a number elsewhere, like any other local, leaves the name to the status or element. */
static bool bind_status_or_element(Binder *binder, Node *node, Holds holds, Use use) {
  Vocabulary *vocabulary = binder->vocabulary;
  const char *what = holds == HOLDS_STATUS ? "a status" : "an element";
  if (node->kind != NODE_NAME)
    return skm_fail(vocabulary->error, SKM_BAD_INPUT, node->place, "expected the name of %s", what);
  Local *local = skm_find_local(binder, node->name.key);
  if (local && (local->holds == HOLDS_ANYTHING || local->holds == holds)) {
    local->holds = holds;
    return bind_as_local(node, local);
  }
  if (local && (local->holds == HOLDS_STATUS || local->holds == HOLDS_ELEMENT))
    return skm_fail(vocabulary->error, SKM_BAD_INPUT, node->place,
                    "`%s` cannot be both a status and an element", node->name.text);
  node->kind = holds == HOLDS_STATUS ? NODE_STATUS : NODE_ELEMENT;
  return holds == HOLDS_STATUS ? skm_use_status(vocabulary, node->name, node->place, &node->index)
                               : skm_use_element(vocabulary, node->name, node->place, use, &node->index);
}

static bool bind_pool(Binder *binder, Node *node) {
  if (skm_calls_pool(binder, node))
    return skm_bind_call(binder, node);
  const Local *local = node->kind == NODE_NAME ? skm_find_local(binder, node->name.key) : NULL;
  if (local && local->holds == HOLDS_POOL)
    return bind_as_local(node, local);
  if (!skm_bind_value(binder, node))
    return false;
  if (node->kind == NODE_DICE && node->dice.style == DICE_SUM)
    return true;
  skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place,
           "expected a pool, or plain dice such as `4d6`");
  return skm_hint(binder->vocabulary->error, "Roll one with `let hand = pool(count, sides)`.");
}

/* For a parameter that the function never uses. */
static bool bind_anything(Binder *binder, Node *node) {
  const Vocabulary *vocabulary = binder->vocabulary;
  if (node->kind != NODE_NAME)
    return skm_bind_value(binder, node);
  const Local *local = skm_find_local(binder, node->name.key);
  if (local && local->holds != HOLDS_POOL)
    return bind_as_local(node, local);
  int fighter = SKM_NONE;
  if (!skm_find_fighter(vocabulary, node->name.key, &fighter))
    return false;
  if (fighter != SKM_NONE || skm_names_a_value(binder, node->name.key) || skm_is_literal(node->name.key))
    return skm_bind_value(binder, node);
  /* Any name serves as an element. */
  bool is_status = skm_names_find(vocabulary->statuses, node->name.key) != SKM_NONE;
  return bind_status_or_element(binder, node, is_status ? HOLDS_STATUS : HOLDS_ELEMENT, USE_ELEMENT_DEALT);
}

static bool bind_argument(Binder *binder, Node *call, Node *argument, char letter) {
  bool ok = false;
  switch (letter) {
  case 's': ok = bind_status_or_element(binder, argument, HOLDS_STATUS, USE_STATUS); break;
  case 'e': ok = bind_status_or_element(binder, argument, HOLDS_ELEMENT, USE_ELEMENT_DEALT); break;
  case 'k': ok = bind_status_or_element(binder, argument, HOLDS_ELEMENT, USE_ELEMENT_KNOWN); break;
  case 'g': ok = skm_bind_group(binder, argument); break;
  case 'p': ok = bind_pool(binder, argument); break;
  case '?': ok = bind_anything(binder, argument); break;
  default: ok = skm_bind_value(binder, argument); break;
  }
  call->traits |= argument->traits;
  return ok;
}

static bool bind_builtin(Binder *binder, Node *node, Builtin builtin) {
  const BuiltinForm *form = &forms[builtin];
  skm_error *error = binder->vocabulary->error;
  node->kind = NODE_BUILTIN;
  node->index = builtin;
  if (node->kid_count < form->least || node->kid_count > form->most) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "too %s arguments for `%s`",
             node->kid_count < form->least ? "few" : "many", node->name.text);
    return skm_hint(error, "Write `%s(%s)`.", form->key, form->usage);
  }
  if (!skm_bind_traits(binder, node, form->traits))
    return false;
  /* Values go first, so that `inflict(who, burn, burn)` finds its parameter to be a number. */
  size_t lettered = strlen(form->arguments);
  for (int values = 1; values >= 0; values--)
    for (uint32_t i = 0; i < node->kid_count; i++) {
      char letter = (char)(i < lettered ? form->arguments[i] : 'v');
      if ((letter == 'v') == values && !bind_argument(binder, node, node->kids[i], letter))
        return false;
    }
  return true;
}

static bool bind_function_call(Binder *binder, Node *node, uint32_t function) {
  const Signature *signature = &binder->vocabulary->signatures[function];
  node->index = function;
  if (node->kid_count != signature->parameter_count)
    return skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place, "`%s` takes %u argument%s, not %u",
                    node->name.text, (unsigned)signature->parameter_count,
                    signature->parameter_count == 1 ? "" : "s", (unsigned)node->kid_count);
  if (!skm_bind_traits(binder, node, signature->traits))
    return false;
  char letters[] = {[HOLDS_ANYTHING] = '?', [HOLDS_VALUE] = 'v', [HOLDS_STATUS] = 's', [HOLDS_ELEMENT] = 'e'};
  if (signature->traits & TRAIT_READS(GIVEN_ELEMENT))
    letters[HOLDS_ELEMENT] = 'k';
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (!bind_argument(binder, node, node->kids[i], letters[signature->holds[i]]))
      return false;
  return true;
}

bool skm_bind_call(Binder *binder, Node *node) {
  const Vocabulary *vocabulary = binder->vocabulary;
  int function = skm_names_find(vocabulary->functions, node->name.key);
  if (function != SKM_NONE)
    return bind_function_call(binder, node, (uint32_t)function);
  for (size_t i = 0; i < COUNT_OF(forms); i++)
    if (strcmp(node->name.key, forms[i].key) == 0)
      return bind_builtin(binder, node, (Builtin)i);

  Nearest nearest = {.key = node->name.key};
  skm_nearest_offer_all(&nearest, vocabulary->functions);
  for (size_t i = 0; i < COUNT_OF(forms); i++)
    skm_nearest_offer(&nearest, (Name){forms[i].key, forms[i].key});
  skm_fail(vocabulary->error, SKM_BAD_INPUT, node->place, "unknown function `%s`", node->name.text);
  if (nearest.best)
    return skm_hint(vocabulary->error, "Did you mean `%s`?", nearest.best);
  return skm_hint(vocabulary->error, "Define it under `functions`. To multiply, write `*` before the `(`.");
}
