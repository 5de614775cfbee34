/* Code for statements, and for calls of the file's functions, which are written out in place. */
#include "base/assert.h"
#include "base/format_limits.h"
#include "compile/combat.h"
#include "machine/faults.h"

/* A local that is assigned to may come to hold any value of its kind. At load it just holds the latest. */
static Expr as_variable(Compiler *c, Expr value) {
  if (c->at_load)
    return value;
  Expr variable = skm_copy(c, value);
  variable.steady = false;
  variable.range = (Range){0, c->fight->fighter_count};
  return variable;
}

static void take_load_step(Compiler *c, const Node *node) {
  if (c->at_load && ++c->load_steps > MOST_SCRIPT_STEPS)
    skm_fail_steps(skm_fatal(c), node->place);
}

Expr skm_call_function(Compiler *c, const Node *call) {
  const FunctionDef *function = &c->model->functions[call->index];
  size_t callers_frame = c->frame;
  size_t first = c->arguments.count;
  uint32_t registers = c->registers;
  take_load_step(c, call);
  for (uint32_t i = 0; i < call->kid_count; i++) {
    Expr argument = skm_value(c, call->kids[i]);
    if (function->reassigned[i])
      argument = as_variable(c, argument);
    else if (changes(call))
      argument = skm_hold(c, argument);
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->arguments, argument));
  }
  /* Only now, since an argument may have locals of its own, as `it` is in a `sum`. */
  size_t frame = c->locals.count;
  for (size_t i = first; i < c->arguments.count; i++)
    skm_set_local(c, frame + i - first, c->arguments.items[i]);
  c->arguments.count = first;
  c->frame = frame;
  Expr result = skm_value(c, function->body);
  c->frame = callers_frame;
  c->locals.count = frame;
  return skm_squeeze(c, result, registers);
}

/* Leaves the block's locals in their registers, since its value may be one of them. */
static Expr block_value(Compiler *c, const Node *block) {
  Expr value = known(0);
  for (uint32_t i = 0; i < block->kid_count; i++) {
    uint32_t registers = c->registers;
    value = skm_value(c, block->kids[i]);
    if (block->kids[i]->kind != NODE_LET && i + 1 < block->kid_count)
      c->registers = registers;
  }
  return value;
}

static void run_block(Compiler *c, const Node *block) {
  uint32_t registers = c->registers;
  skm_value(c, block);
  c->registers = registers;
}

static void declare_local(Compiler *c, const Node *node) {
  uint32_t registers = c->registers;
  Expr value = skm_value(c, node->kids[0]);
  value = node->traits & TRAIT_REASSIGNED ? as_variable(c, value) : skm_hold(c, value);
  skm_set_local(c, c->frame + node->index, skm_squeeze(c, value, registers));
}

static void assign_to_variable(Compiler *c, const Node *node) {
  const Node *left = node->kids[0];
  Expr variable = skm_value(c, left);
  Expr value = skm_value_of_kind(c, node->kids[1], variable.kind);
  if (node->index != ASSIGN_SET && skm_expect_kind(c, left, variable, EXPR_NUMBER))
    value = skm_binary(c, node->index == ASSIGN_ADD ? OP_ADD : OP_SUBTRACT, variable, value, &node->place);
  if (c->at_load)
    skm_set_local(c, c->frame + left->index, value);
  else
    skm_move(c, variable.cell, value);
}

static void assign_to_stat(Compiler *c, const Node *node) {
  const Node *left = node->kids[0];
  Expr who = skm_value_of_kind(c, left->kids[0], EXPR_FIGHTER);
  Expr amount = skm_number(c, node->kids[1]);
  skm_write_stat(c, who, left->index, (Assignment)node->index, amount, &left->place);
}

static void assign(Compiler *c, const Node *node) {
  const Node *left = node->kids[0];
  if (left->kind == NODE_STAT)
    assign_to_stat(c, node);
  else if (left->kind == NODE_SHARED)
    skm_write_shared(c, left->index, (Assignment)node->index, skm_number(c, node->kids[1]), &left->place);
  else
    assign_to_variable(c, node);
}

static void run_if(Compiler *c, const Node *node) {
  Label done = skm_label(c);
  for (uint32_t i = 0; i + 1 < node->kid_count; i += 2) {
    Label next = skm_label(c);
    skm_branch(c, node->kids[i], false, next);
    run_block(c, node->kids[i + 1]);
    skm_jump(c, done);
    skm_place(c, next);
  }
  if (node->kid_count % 2)
    run_block(c, node->kids[node->kid_count - 1]);
  skm_place(c, done);
}

static uint32_t steps_of(const Node *block) {
  return block->kid_count ? block->kid_count : 1;
}

static void run_repeat(Compiler *c, const Node *node) {
  const Node *body = node->kids[1];
  Expr times = skm_count(c, skm_number(c, node->kids[0]), MOST_SCRIPT_STEPS,
                         "the number of script steps in this loop", &node->place);
  if (!c->at_load) {
    Repeat repeat = skm_repeat_begin(c, times);
    run_block(c, body);
    skm_repeat_end(c, repeat, steps_of(body), &node->place);
    return;
  }
  size_t labels = c->draft.label_used.count;
  for (uint32_t left = (uint32_t)times.number; left > 0 && c->reachable; left--) {
    take_load_step(c, node);
    run_block(c, body);
    c->draft.label_used.count = labels;
  }
}

static void run_for(Compiler *c, const Node *node) {
  Group group = node->kids[0]->group;
  Loop loop = {.range = skm_group_range(c, group), .steps = steps_of(node->kids[1]), .place = &node->place};
  while (skm_loop_next(c, &loop)) {
    skm_jump_unless_member(c, group, loop.member, loop.next);
    skm_set_local(c, c->frame + node->index,
                  node->traits & TRAIT_REASSIGNED ? as_variable(c, loop.member) : loop.member);
    run_block(c, node->kids[1]);
  }
}

Expr skm_statement(Compiler *c, const Node *node) {
  switch (node->kind) {
  case NODE_BLOCK: return block_value(c, node);
  case NODE_LET: declare_local(c, node); break;
  case NODE_ASSIGN: assign(c, node); break;
  case NODE_IF: run_if(c, node); break;
  case NODE_REPEAT: run_repeat(c, node); break;
  case NODE_FOR: run_for(c, node); break;
  case NODE_AGAIN: skm_move(c, c->scope->again, known(1)); break;
  default: ASSERT(node->kind == NODE_CANCEL); skm_move(c, c->scope->cancel, known(1));
  }
  return known(0);
}
