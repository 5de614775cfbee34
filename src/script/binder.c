#include "script/binding.h"

#include <string.h>

static bool bind_statement(Binder *binder, Node *node, bool gives_value);

static const skm_allocator *allocator_of(const Binder *binder) {
  return &binder->scratch->allocator;
}

Local *skm_find_local(const Binder *binder, const char *key) {
  int name = binder->locals.count ? skm_names_find(&binder->local_names, key) : SKM_NONE;
  int local = name == SKM_NONE ? SKM_NONE : binder->local_of_name.items[name];
  return local == SKM_NONE ? NULL : &binder->locals.items[local];
}

static bool declare(Binder *binder, Name name, Place place, Node *declaration, Holds holds) {
  skm_error *error = binder->vocabulary->error;
  if (skm_find_local(binder, name.key)) {
    skm_fail(error, SKM_BAD_INPUT, place, "`%s` is already declared", name.text);
    return skm_hint(error, "Choose another name%s.",
                    declaration && declaration->kind == NODE_LET ? ", or leave out `let` to assign to it"
                                                                 : "");
  }
  size_t known = binder->local_names.count;
  if (!VEC_RESERVE(allocator_of(binder), binder->local_of_name, known + 1))
    return skm_fail_memory(error);
  int number = skm_names_add(&binder->local_names, binder->scratch, name);
  Local local = {declaration, (uint32_t)number, binder->slot_count++, holds, false};
  if (number == SKM_NONE)
    return skm_fail_memory(error);
  binder->local_of_name.items[number] = SKM_NONE;
  if (!VEC_PUSH(allocator_of(binder), binder->locals, local))
    return skm_fail_memory(error);
  binder->local_of_name.items[number] = (int)binder->locals.count - 1;
  if (declaration)
    declaration->index = local.slot;
  return true;
}

/* Puts all but the first `count` locals out of sight. */
static void forget_locals(Binder *binder, size_t count) {
  while (binder->locals.count > count) {
    const Local *local = &binder->locals.items[--binder->locals.count];
    binder->local_of_name.items[local->name] = SKM_NONE;
    if (local->declaration && local->reassigned)
      local->declaration->traits |= TRAIT_REASSIGNED;
  }
}

static bool inherit_traits(Node *node) {
  for (uint32_t i = 0; i < node->kid_count; i++)
    node->traits |= node->kids[i]->traits & ~TRAIT_REASSIGNED;
  return true;
}

bool skm_bind_value(Binder *binder, Node *node) {
  switch (node->kind) {
  case NODE_NAME: return skm_bind_name(binder, node);
  case NODE_DICE: return skm_bind_dice(binder, node);
  case NODE_STAT: return skm_bind_stat(binder, node) && inherit_traits(node);
  case NODE_CALL:
    if (skm_calls_pool(binder, node)) {
      skm_fail(binder->vocabulary->error, SKM_BAD_INPUT, node->place, "a pool of dice is not a number");
      return skm_hint(binder->vocabulary->error,
                      "Keep it with `let hand = pool(3, 6)`, and read it with `highest(hand, 1)`.");
    }
    return skm_bind_call(binder, node);
  default:
    for (uint32_t i = 0; i < node->kid_count; i++)
      if (!skm_bind_value(binder, node->kids[i]))
        return false;
    return inherit_traits(node);
  }
}

static bool bind_block(Binder *binder, Node *block, bool gives_value) {
  size_t outer = binder->locals.count;
  for (uint32_t i = 0; i < block->kid_count; i++)
    if (!bind_statement(binder, block->kids[i], gives_value && i + 1 == block->kid_count))
      return false;
  forget_locals(binder, outer);
  return inherit_traits(block);
}

static bool bind_let(Binder *binder, Node *node) {
  Node *value = node->kids[0];
  bool is_pool = skm_calls_pool(binder, value);
  return (is_pool ? skm_bind_call(binder, value) : skm_bind_value(binder, value)) &&
         declare(binder, node->name, node->place, node, is_pool ? HOLDS_POOL : HOLDS_VALUE);
}

static bool refuse_assignment(Binder *binder, const Node *left) {
  skm_error *error = binder->vocabulary->error;
  if (left->kind == NODE_PARAM) {
    skm_fail(error, SKM_BAD_INPUT, left->place, "`%s` is a param, which never changes", left->name.text);
    return skm_hint(error, "Make it a stat under `shared`, and assign to `shared.%s`.", left->name.text);
  }
  skm_fail(error, SKM_BAD_INPUT, left->place, "only a local or a stat can be assigned to");
  return skm_hint(error, "To compare, write `==`.");
}

static bool reads_stat(const Node *node, const Node *stat) {
  const Node *who = stat->kids[0];
  const Node *reader = node->kind == NODE_STAT && node->index == stat->index ? node->kids[0] : NULL;
  if (reader && reader->kind == who->kind && reader->index == who->index &&
      (who->kind != NODE_FIGHTER || strcmp(reader->name.key, who->name.key) == 0))
    return true;
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (reads_stat(node->kids[i], stat))
      return true;
  return false;
}

static bool bind_assignment(Binder *binder, Node *node) {
  Node *left = node->kids[0];
  if (!skm_bind_value(binder, left) || !skm_bind_value(binder, node->kids[1]))
    return false;
  if (left->kind == NODE_LOCAL) {
    skm_find_local(binder, left->name.key)->reassigned = true;
    return true;
  }
  if (left->kind == NODE_STAT && !skm_check_changeable(binder->vocabulary, left->index, left->place))
    return false;
  if (left->kind == NODE_STAT && node->index == ASSIGN_SET && reads_stat(node->kids[1], left) &&
      !VEC_PUSH(allocator_of(binder), binder->rewritten_stats, left))
    return skm_fail_memory(binder->vocabulary->error);
  if (left->kind == NODE_STAT || left->kind == NODE_SHARED)
    return skm_bind_traits(binder, node, TRAIT_CHANGES);
  bool is_amount = left->kind == NODE_CONTEXT && left->index == CONTEXT_AMOUNT;
  return is_amount ? skm_bind_traits(binder, node, TRAIT_SETS_AMOUNT) : refuse_assignment(binder, left);
}

static bool bind_for(Binder *binder, Node *node) {
  size_t outer = binder->locals.count;
  if (!skm_bind_group(binder, node->kids[0]) ||
      !declare(binder, node->name, node->place, node, HOLDS_VALUE) ||
      !bind_block(binder, node->kids[1], false))
    return false;
  forget_locals(binder, outer);
  node->traits |= TRAIT_LOOPS;
  return true;
}

static bool bind_conditions_and_blocks(Binder *binder, Node *node) {
  for (uint32_t i = 0; i < node->kid_count; i++) {
    Node *kid = node->kids[i];
    if (!(kid->kind == NODE_BLOCK ? bind_block(binder, kid, false) : skm_bind_value(binder, kid)))
      return false;
  }
  if (node->kind == NODE_REPEAT)
    node->traits |= TRAIT_LOOPS;
  return true;
}

static bool bind_statement(Binder *binder, Node *node, bool gives_value) {
  switch (node->kind) {
  case NODE_LET: return bind_let(binder, node) && inherit_traits(node);
  case NODE_ASSIGN: return bind_assignment(binder, node) && inherit_traits(node);
  case NODE_FOR: return bind_for(binder, node) && inherit_traits(node);
  case NODE_IF:
  case NODE_REPEAT: return bind_conditions_and_blocks(binder, node) && inherit_traits(node);
  case NODE_AGAIN: return skm_bind_traits(binder, node, TRAIT_AGAIN);
  default: break;
  }
  /* `cancel` is not a keyword, since a file may have a local or a param of that name. */
  if (node->kind == NODE_NAME && strcmp(node->name.key, "cancel") == 0 &&
      !skm_names_a_value(binder, "cancel")) {
    node->kind = NODE_CANCEL;
    return skm_bind_traits(binder, node, TRAIT_CANCELS);
  }
  if (!skm_bind_value(binder, node))
    return false;
  /* A function that does nothing may be there for another file to replace. */
  if (gives_value || node->kind == NODE_CALL ||
      (node->traits & (TRAIT_CHANGES | TRAIT_OFFERS | TRAIT_AGAIN | TRAIT_CANCELS)))
    return true;
  return VEC_PUSH(allocator_of(binder), binder->idle_statements, node->place) ||
         skm_fail_memory(binder->vocabulary->error);
}

static void begin(Binder *binder, Scope scope) {
  forget_locals(binder, 0);
  binder->slot_count = 0;
  binder->members = NULL;
  binder->scope = scope;
}

bool skm_bind(Binder *binder, Node *tree, Scope scope) {
  begin(binder, scope);
  return tree->kind == NODE_BLOCK ? bind_block(binder, tree, false) : skm_bind_value(binder, tree);
}

static const Node *innermost_with(const Node *tree, Traits traits) {
  for (uint32_t i = 0; i < tree->kid_count; i++)
    if (tree->kids[i]->traits & traits)
      return innermost_with(tree->kids[i], traits);
  return tree;
}

const Node *skm_find_read(const Node *tree, ContextVar variable) {
  return tree && (tree->traits & TRAIT_READS(variable)) ? innermost_with(tree, TRAIT_READS(variable)) : NULL;
}

bool skm_check_scope(Binder *binder, const Node *tree, Scope scope) {
  Traits refused = tree->traits & ~(scope.allowed | TRAITS_ALWAYS_ALLOWED | TRAIT_REASSIGNED);
  if (!refused)
    return true;
  tree = innermost_with(tree, refused);
  Node copy = *tree;
  begin(binder, scope);
  return skm_bind_traits(binder, &copy, tree->traits & refused);
}

bool skm_bind_function(Binder *binder, const Node *header, Node *body, Signature *signature,
                       bool *reassigned) {
  Traits allowed =
      TRAIT_READS_FIGHT | TRAIT_ROLLS | TRAIT_CHANGES | TRAIT_OFFERS | TRAIT_AGAIN | TRAIT_CANCELS;
  for (int variable = 0; variable < CONTEXT_COUNT; variable++)
    if (skm_context_info[variable].inherited)
      allowed |= TRAIT_READS(variable);
  begin(binder, (Scope){"a function", allowed});
  for (uint32_t i = 0; i < header->kid_count; i++)
    if (!declare(binder, header->kids[i]->name, header->kids[i]->place, NULL, HOLDS_ANYTHING))
      return false;
  if (!bind_block(binder, body, true))
    return false;
  Holds *holds = ARENA_NEW(binder->vocabulary->arena, Holds, header->kid_count);
  if (!holds)
    return skm_fail_memory(binder->vocabulary->error);
  for (uint32_t i = 0; i < header->kid_count; i++) {
    holds[i] = binder->locals.items[i].holds;
    reassigned[i] = binder->locals.items[i].reassigned;
  }
  *signature = (Signature){header->kid_count, holds, body->traits};
  return true;
}

void skm_binder_free(Binder *binder) {
  VEC_FREE(allocator_of(binder), binder->local_of_name);
  VEC_FREE(allocator_of(binder), binder->locals);
  VEC_FREE(allocator_of(binder), binder->idle_statements);
  VEC_FREE(allocator_of(binder), binder->rewritten_stats);
  VEC_FREE(allocator_of(binder), binder->hp_changes);
  VEC_FREE(allocator_of(binder), binder->memberless);
}
