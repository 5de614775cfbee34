#include "script/binding.h"

#include <string.h>

static bool calls_builtin(const Binder *binder, const Node *node, Builtin builtin) {
  const char *key = skm_builtin_info[builtin].key;
  return node->kind == NODE_CALL && strcmp(node->name.key, key) == 0 &&
         skm_names_find(binder->vocabulary->functions, key) == SKM_NONE;
}

bool skm_calls_pool(const Binder *binder, const Node *node) {
  return calls_builtin(binder, node, BUILTIN_POOL);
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

/* Whether a bound node is dice that can be looked at one by one. */
static bool is_plain_dice(const Node *node) {
  if (node->kind == NODE_BUILTIN)
    return node->index == BUILTIN_DICE || node->index == BUILTIN_REROLL;
  return node->kind == NODE_DICE && node->dice.style == DICE_SUM && !node->dice.fudge;
}

static bool refuse_dice(const Binder *binder, const Node *node) {
  skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place, "expected plain dice such as `4d6`");
  return skm_hint(binder->vocabulary->error, "`dice(count, sides)` and `reroll(DICE, n)` serve too.");
}

static bool bind_pool(Binder *binder, Node *node) {
  if (skm_calls_pool(binder, node))
    return skm_bind_call(binder, node);
  const Local *local = node->kind == NODE_NAME ? skm_find_local(binder, node->name.key) : NULL;
  if (local && local->holds == HOLDS_POOL)
    return bind_as_local(node, local);
  if (!skm_bind_value(binder, node))
    return false;
  if (is_plain_dice(node))
    return true;
  skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place,
           "expected a pool, or plain dice such as `4d6`");
  return skm_hint(binder->vocabulary->error, "Roll one with `let hand = pool(count, sides)`.");
}

/* `pool(d4, 6)` is d4 dice of six sides, so only a pool of nothing but dice is a mixed one. */
static bool settle_pool(Binder *binder, Node *node) {
  const Node *other = NULL;
  for (uint32_t i = node->kid_count; i-- > 0;)
    if (!is_plain_dice(node->kids[i]))
      other = node->kids[i];
  node->index = other ? BUILTIN_POOL : BUILTIN_MIXED_POOL;
  if (!other || node->kid_count == 2)
    return true;
  refuse_dice(binder, other);
  return skm_hint(binder->vocabulary->error,
                  "Write `pool(count, sides)`, or dice alone, as in `pool(d10, 2d6)`.");
}

static bool reads_local(const Node *node, uint32_t slot) {
  bool reads = node->kind == NODE_LOCAL && node->index == slot;
  for (uint32_t i = 0; !reads && i < node->kid_count; i++)
    reads = reads_local(node->kids[i], slot);
  return reads;
}

static bool bind_member_formula(Binder *binder, Node *group, Node *formula) {
  const Group *outer = binder->members;
  group->group.member_slot = binder->slot_count++;
  binder->members = &group->group;
  bool ok = skm_bind_value(binder, formula);
  binder->members = outer;
  /* `sum(allies, 2)` and `sum(allies, d6)` are meant. */
  bool is_suspect = ok && formula->traits && !(formula->traits & (TRAIT_ROLLS | TRAIT_CHANGES)) &&
                    !reads_local(formula, group->group.member_slot);
  return ok && (!is_suspect || VEC_PUSH(&binder->scratch->allocator, binder->memberless, formula->place) ||
                skm_fail_memory(binder->vocabulary->error));
}

/* An action, a tag, a window or a pile is written out, and cannot be passed to a function. */
static bool start_named(Binder *binder, Node *node, NodeKind kind, const char *what) {
  skm_error *error = binder->vocabulary->error;
  if (node->kind != NODE_NAME)
    return skm_fail(error, SKM_BAD_INPUT, node->place, "expected the name of %s", what);
  const Local *local = skm_find_local(binder, node->name.key);
  if (local && local->holds == HOLDS_ANYTHING) {
    skm_fail(error, SKM_BAD_INPUT, node->place, "`%s` is a parameter, which cannot hold %s", node->name.text,
             what);
    return skm_hint(error, "Write the name itself here, or rename the parameter.");
  }
  node->kind = kind;
  return true;
}

static bool bind_added_card(Binder *binder, Node *node) {
  Vocabulary *vocabulary = binder->vocabulary;
  return start_named(binder, node, NODE_ACTION, "an action") &&
         skm_look_up(vocabulary->actions, "action", node->name, node->place, &node->index,
                     vocabulary->error) &&
         skm_note_use(vocabulary, USE_CARD_ADDED, node->index, node->place);
}

static bool bind_pile(Binder *binder, Node *node) {
  if (!start_named(binder, node, NODE_PILE, "a pile"))
    return false;
  int pile = skm_find_pile(node->name.key);
  node->index = (uint32_t)pile;
  if (pile != SKM_NONE)
    return true;
  skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place, "unknown pile `%s`", node->name.text);
  return skm_hint(binder->vocabulary->error, "Choose from: hand, draw_pile, discard_pile.");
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
  case 'm': ok = bind_member_formula(binder, call->kids[0], argument); break;
  case 'd':
    ok = skm_bind_value(binder, argument) && (is_plain_dice(argument) || refuse_dice(binder, argument));
    break;
  case 'a': ok = bind_added_card(binder, argument); break;
  case 'c': ok = bind_pile(binder, argument); break;
  case 't':
    ok = start_named(binder, argument, NODE_TAG, "an action or a tag") &&
         skm_use_tag(binder->vocabulary, argument->name, argument->place, USE_TAG_ASKED, &argument->index);
    break;
  case 'w':
    ok = start_named(binder, argument, NODE_WINDOW, "a window") &&
         skm_use_window(binder->vocabulary, argument->name, argument->place, USE_WINDOW_OPENED,
                        &argument->index);
    break;
  case '?': ok = bind_anything(binder, argument); break;
  default: ok = skm_bind_value(binder, argument); break;
  }
  call->traits |= argument->traits;
  return ok;
}

static bool bind_builtin(Binder *binder, Node *node, Builtin builtin) {
  const BuiltinInfo *form = &skm_builtin_info[builtin];
  skm_error *error = binder->vocabulary->error;
  node->kind = NODE_BUILTIN;
  node->index = builtin;
  bool is_pool = builtin == BUILTIN_POOL && node->kid_count > 0;
  if (!is_pool && (node->kid_count < form->least || node->kid_count > form->most)) {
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
      if ((letter == 'v' || letter == 'f') == values && !bind_argument(binder, node, node->kids[i], letter))
        return false;
    }
  if ((builtin == BUILTIN_DRAW || builtin == BUILTIN_ADD_CARD) && !binder->first_draw.source)
    binder->first_draw = node->place;
  if ((builtin == BUILTIN_DAMAGE || builtin == BUILTIN_HEAL) && node->kids[1]->kind == NODE_NUMBER &&
      !VEC_PUSH(&binder->scratch->allocator, binder->hp_changes, node))
    return skm_fail_memory(error);
  return !is_pool || settle_pool(binder, node);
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
  if (signature->traits & TRAIT_READS(CONTEXT_ELEMENT))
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
  for (size_t i = 0; i < skm_builtin_count; i++)
    if (strcmp(node->name.key, skm_builtin_info[i].key) == 0)
      return bind_builtin(binder, node, (Builtin)i);

  Nearest nearest = {.key = node->name.key};
  skm_nearest_offer_all(&nearest, vocabulary->functions);
  for (size_t i = 0; i < skm_builtin_count; i++)
    skm_nearest_offer(&nearest, (Name){skm_builtin_info[i].key, skm_builtin_info[i].key});
  skm_fail(vocabulary->error, SKM_BAD_INPUT, node->place, "unknown function `%s`", node->name.text);
  if (strcmp(node->name.key, "cancel") == 0)
    return skm_hint(vocabulary->error, "Write it without brackets.");
  if (nearest.best)
    return skm_hint(vocabulary->error, "Did you mean `%s`?", nearest.best);
  return skm_hint(vocabulary->error, "Define it under `functions`. To multiply, write `*` before the `(`.");
}
