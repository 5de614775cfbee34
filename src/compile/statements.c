/* Code for statements, and for calls of the file's functions, which are written out in place. */
#include "base/assert.h"
#include "base/format_limits.h"
#include "compile/combat.h"
#include "machine/faults.h"

/* A local that is assigned to may come to hold any value of its kind. At load it just holds the latest. */
static NOT_IN_LINE void make_variable(Compiler *c, Expr *value) {
  if (c->at_load)
    return;
  *value = skm_copy(c, *value);
  value->steady = false;
  value->range = (Range){0, c->fight->fighter_count};
}

static NOT_IN_LINE void take_load_step(Compiler *c, const Node *node) {
  if (c->at_load && ++c->load_steps > MOST_SCRIPT_STEPS)
    skm_fail_steps(skm_fatal(c), node->place);
}

/* Works the arguments out into a new frame of locals, and gives the caller's. `result` is only borrowed. */
static size_t enter_function(Compiler *c, const Node *call, Expr *result) {
  const FunctionDef *function = &c->model->functions[call->index];
  size_t callers_frame = c->frame;
  size_t first = c->arguments.count;
  take_load_step(c, call);
  for (uint32_t i = 0; i < call->kid_count; i++) {
    skm_evaluate(c, call->kids[i], result);
    if (function->reassigned[i])
      make_variable(c, result);
    else if (changes(call))
      skm_hold_in_place(c, result);
    skm_push_argument(c, result);
  }
  /* Only now, since an argument may have locals of its own, as `it` is in a `sum`. */
  size_t frame = c->locals.count;
  for (size_t i = first; i < c->arguments.count; i++)
    skm_set_local(c, frame + i - first, &c->arguments.items[i]);
  c->arguments.count = first;
  c->frame = frame;
  return callers_frame;
}

static void leave_function(Compiler *c, size_t callers_frame) {
  c->locals.count = c->frame;
  c->frame = callers_frame;
}

static void call_function(Compiler *c, const Node *call, Expr *result) {
  uint32_t registers = c->registers;
  size_t callers_frame = enter_function(c, call, result);
  skm_evaluate(c, c->model->functions[call->index].body, result);
  leave_function(c, callers_frame);
  skm_squeeze(c, result, registers);
}

const Node *skm_lone_condition(const Compiler *c, const Node *call) {
  const Node *body = c->model->functions[call->index].body;
  while (body->kind == NODE_BLOCK && body->kid_count == 1)
    body = body->kids[0];
  return skm_is_condition(body) || (body->kind == NODE_CALL && skm_lone_condition(c, body)) ? body : NULL;
}

void skm_branch_on_call(Compiler *c, const Node *call, bool when, Label label) {
  Expr argument;
  size_t callers_frame = enter_function(c, call, &argument);
  skm_branch(c, skm_lone_condition(c, call), when, label);
  leave_function(c, callers_frame);
}

/* Leaves the block's locals in their registers, since its value may be one of them. */
static void evaluate_block(Compiler *c, const Node *block, Expr *result) {
  for (uint32_t i = 0; i < block->kid_count; i++) {
    uint32_t registers = c->registers;
    skm_note_pool_reads(c, block, i);
    skm_evaluate(c, block->kids[i], result);
    if (block->kids[i]->kind != NODE_LET && i + 1 < block->kid_count)
      c->registers = registers;
  }
}

static void run_block(Compiler *c, const Node *block) {
  uint32_t registers = c->registers;
  Expr unused;
  skm_evaluate(c, block, &unused);
  c->registers = registers;
}

static void declare_local(Compiler *c, const Node *node, Expr *result) {
  (void)result;
  uint32_t registers = c->registers;
  Expr value;
  skm_evaluate(c, node->kids[0], &value);
  if (node->traits & TRAIT_REASSIGNED)
    make_variable(c, &value);
  else
    skm_hold_in_place(c, &value);
  skm_squeeze(c, &value, registers);
  skm_set_local(c, c->frame + node->index, &value);
}

/* `place` is the variable, or the fighter whose stat it is. */
static NOT_IN_LINE void store(Compiler *c, const Node *node, const Expr *place, Expr *value) {
  const Node *left = node->kids[0];
  Assignment how = (Assignment)node->index;
  if (left->kind == NODE_STAT) {
    skm_write_stat(c, *place, left->index, how, *value, &left->place);
    return;
  }
  if (left->kind == NODE_SHARED) {
    skm_write_shared(c, left->index, how, *value, &left->place);
    return;
  }
  if (how != ASSIGN_SET && skm_expect_kind(c, left, place, EXPR_NUMBER))
    *value = skm_binary(c, how == ASSIGN_ADD ? OP_ADD : OP_SUBTRACT, *place, *value, &node->place);
  if (c->at_load)
    skm_set_local(c, c->frame + left->index, value);
  else
    skm_move(c, place->cell, *value);
}

static void assign(Compiler *c, const Node *node, Expr *result) {
  const Node *left = node->kids[0];
  Expr place = *result;
  Expr value;
  if (left->kind == NODE_STAT)
    skm_evaluate_as(c, left->kids[0], EXPR_FIGHTER, &place);
  else if (left->kind != NODE_SHARED)
    skm_evaluate(c, left, &place);
  skm_evaluate_as(c, node->kids[1], left->kind == NODE_STAT ? EXPR_NUMBER : (ExprKind)place.kind, &value);
  store(c, node, &place, &value);
}

static void run_if(Compiler *c, const Node *node, Expr *result) {
  (void)result;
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

/* At load there is no code to loop over, and `*times` is left as the count. */
static NOT_IN_LINE Repeat begin_repeat(Compiler *c, const Node *node, Expr *times) {
  *times = skm_count(c, *times, MOST_SCRIPT_STEPS, "the number of script steps in this loop", &node->place);
  return c->at_load ? (Repeat){0} : skm_repeat_begin(c, *times);
}

static void run_repeat(Compiler *c, const Node *node, Expr *result) {
  (void)result;
  const Node *body = node->kids[1];
  Expr times;
  skm_evaluate_as(c, node->kids[0], EXPR_NUMBER, &times);
  Repeat repeat = begin_repeat(c, node, &times);
  if (!c->at_load) {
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

static NOT_IN_LINE void take_member(Compiler *c, const Node *node, const Loop *loop) {
  Expr member = loop->member;
  skm_jump_unless_member(c, node->kids[0]->group, member, loop->next);
  if (node->traits & TRAIT_REASSIGNED)
    make_variable(c, &member);
  skm_set_local(c, c->frame + node->index, &member);
}

static void run_for(Compiler *c, const Node *node, Expr *result) {
  (void)result;
  Loop loop = {.range = skm_group_range(c, node->kids[0]->group),
               .steps = steps_of(node->kids[1]),
               .place = &node->place};
  while (skm_loop_next(c, &loop)) {
    take_member(c, node, &loop);
    run_block(c, node->kids[1]);
  }
}

static void raise_flag(Compiler *c, const Node *node, Expr *result) {
  (void)result;
  Cell flag = node->kind == NODE_AGAIN ? c->scope->again : c->scope->cancel;
  ASSERT(flag != NO_CELL);
  skm_move(c, flag, known(1));
}

Evaluator skm_statement_evaluator(const Node *node) {
  switch (node->kind) {
  case NODE_CALL: return call_function;
  case NODE_BLOCK: return evaluate_block;
  case NODE_LET: return declare_local;
  case NODE_ASSIGN: return assign;
  case NODE_IF: return run_if;
  case NODE_REPEAT: return run_repeat;
  case NODE_FOR: return run_for;
  case NODE_AGAIN:
  case NODE_CANCEL: return raise_flag;
  default: return NULL;
  }
}
