/* Code for formulas, as values and as conditions. */
#include "base/assert.h"
#include "base/hints.h"
#include "compile/combat.h"
#include "compile/roster.h"

/* Formulas, calls and params each nest 100 deep at most, and their product has to fit a C stack of 1 MB. So
 * the functions that recurse keep few locals, and leave the rest of their work to helpers that are
 * NOT_IN_LINE.
 */
enum { MOST_DEPTH = 1500 };

bool skm_expect_kind(Compiler *c, const Node *node, const Expr *value, ExprKind kind) {
  static const char *const kinds[] = {"a number", "a fighter", "a status", "an element", "a pool of dice"};
  if (value->kind == kind)
    return true;
  skm_error *error = skm_complaint(c);
  skm_fail(error, SKM_BAD_INPUT, node->place, "this is %s, where %s is needed", kinds[value->kind],
           kinds[kind]);
  if (value->kind == EXPR_FIGHTER && kind == EXPR_NUMBER)
    skm_hint(error, "Read one of its stats, as in `self.hp`, or compare it with `==`.");
  if (kind == EXPR_FIGHTER)
    skm_hint(error, "Write `self`, `target`, `nobody` or a fighter's name.");
  return false;
}

NOT_IN_LINE void skm_require_kind(Compiler *c, const Node *node, Expr *value, ExprKind kind) {
  if (!skm_expect_kind(c, node, value, kind))
    *value = kind == EXPR_FIGHTER ? nobody(c) : (Expr){.kind = (uint8_t)kind, .known = true};
}

Merge skm_merge_begin(Compiler *c) {
  return (Merge){.result = {.steady = true, .cell = skm_register(c)}, .done = skm_label(c)};
}

void skm_merge_add(Compiler *c, Merge *merge, Expr value, const Node *node) {
  if (!c->reachable)
    return;
  Range *range = &merge->result.range;
  if (merge->branches++ == 0) {
    merge->result.kind = value.kind;
    *range = value.range;
  }
  merge->result.rolled |= value.rolled;
  skm_expect_kind(c, node, &value, merge->result.kind);
  range->first = value.range.first < range->first ? value.range.first : range->first;
  range->last = value.range.last > range->last ? value.range.last : range->last;
  skm_move(c, merge->result.cell, value);
  skm_jump(c, merge->done);
  c->registers = (merge->result.cell & ~REGISTER_TAG) + 1;
}

Expr skm_merge_end(Compiler *c, const Merge *merge) {
  skm_place(c, merge->done);
  return merge->result.kind == EXPR_FIGHTER ? fighter_in(merge->result.cell, merge->result.range)
                                            : merge->result;
}

Expr skm_truth(Compiler *c, Label otherwise) {
  if (!c->reachable || !skm_label_used(c, otherwise)) {
    bool holds = c->reachable;
    skm_place(c, otherwise);
    return known(holds);
  }
  Merge merge = skm_merge_begin(c);
  skm_merge_add(c, &merge, known(1), NULL);
  skm_place(c, otherwise);
  skm_merge_add(c, &merge, known(0), NULL);
  return skm_merge_end(c, &merge);
}

typedef struct OperatorForm {
  Op op;
  bool swaps;              /* the instruction takes the right side first */
  const char *text, *back; /* of a comparison, read from the left and from the right */
} OperatorForm;

static const OperatorForm operators[] = {
    [OPERATOR_ADD] = {.op = OP_ADD},
    [OPERATOR_SUBTRACT] = {.op = OP_SUBTRACT},
    [OPERATOR_MULTIPLY] = {.op = OP_MULTIPLY},
    [OPERATOR_DIVIDE] = {.op = OP_DIVIDE},
    [OPERATOR_REMAINDER] = {.op = OP_REMAINDER},
    [OPERATOR_POWER] = {.op = OP_POWER},
    [OPERATOR_EQUAL] = {OP_EQUAL, false, "==", "=="},
    [OPERATOR_UNEQUAL] = {OP_UNEQUAL, false, "!=", "!="},
    [OPERATOR_LESS] = {OP_LESS, false, "<", ">"},
    [OPERATOR_AT_MOST] = {OP_AT_MOST, false, "<=", ">="},
    [OPERATOR_GREATER] = {OP_LESS, true, ">", "<"},
    [OPERATOR_AT_LEAST] = {OP_AT_MOST, true, ">=", "<="},
};

static bool is_comparison(const Node *node) {
  return node->kind == NODE_CHAIN && operators[node->kids[1]->join].text;
}

bool skm_is_condition(const Node *node) {
  return is_comparison(node) || node->kind == NODE_AND || node->kind == NODE_OR || node->kind == NODE_NOT ||
         (node->kind == NODE_BUILTIN && node->index == BUILTIN_CHANCE);
}

static NOT_IN_LINE void tell_comparison(Compiler *c, const OperatorForm *form, const Expr sides[2]) {
  const Expr *left = &sides[form->swaps];
  const Expr *right = &sides[!form->swaps];
  if (left->rolled || right->rolled)
    skm_emit_event(c, (EventFields){SKM_EVENT_COMPARE, nobody(c), nobody(c), SKM_NONE,
                                    left->rolled ? *left : *right, left->rolled ? *right : *left,
                                    left->rolled ? form->text : form->back});
}

/* Works out the two sides of a comparison, in the order in which the instruction takes them. */
static Op compare(Compiler *c, const Node *node, Expr sides[2]) {
  const OperatorForm *form = &operators[node->kids[1]->join];
  Expr *left = &sides[form->swaps];
  skm_evaluate(c, node->kids[0], left);
  bool of_fighters = (form->op == OP_EQUAL || form->op == OP_UNEQUAL) && left->kind == EXPR_FIGHTER;
  ExprKind kind = of_fighters ? EXPR_FIGHTER : EXPR_NUMBER;
  skm_expect_kind(c, node->kids[0], left, kind);
  if (changes(node->kids[1]))
    skm_hold_in_place(c, left);
  skm_evaluate_as(c, node->kids[1], kind, &sides[!form->swaps]);
  tell_comparison(c, form, sides);
  return form->op;
}

static void branch_on_all(Compiler *c, const Node *node, bool when, Label label) {
  bool deciding = node->kind == NODE_OR;
  Label decided = when == deciding ? label : skm_label(c);
  for (uint32_t i = 0; i + 1 < node->kid_count; i++)
    skm_branch(c, node->kids[i], deciding, decided);
  skm_branch(c, node->kids[node->kid_count - 1], when, label);
  if (when != deciding)
    skm_place(c, decided);
}

static NOT_IN_LINE void jump_on_chance(Compiler *c, const Node *node, const Expr *chance, bool when,
                                       Label label) {
  Label no = when ? skm_label(c) : label;
  skm_roll_chance(c, *chance, &node->kids[0]->place, STREAM_DICE, "chance", no);
  if (when) {
    skm_jump(c, label);
    skm_place(c, no);
  }
}

static NOT_IN_LINE void jump_on_sides(Compiler *c, Op op, const Expr sides[2], bool when, Label label) {
  skm_jump_on_comparison(c, op, sides[0], sides[1], when, label);
}

static NOT_IN_LINE void jump_on_status(Compiler *c, const Expr sides[2], bool when, Label label) {
  skm_jump_on(c, skm_status_clock(c, sides[0], (uint32_t)sides[1].number), when, label);
}

static NOT_IN_LINE void jump_on_number(Compiler *c, const Expr *number, bool when, Label label) {
  skm_jump_on(c, *number, when, label);
}

static bool descend(Compiler *c, const Node *node) {
  if (!c->reachable || !skm_spend_effort(c))
    return false;
  if (c->depth == MOST_DEPTH)
    return skm_fail(skm_fatal(c), SKM_OVER_LIMIT, node->place,
                    "formulas, blocks and calls together nest deeper here than the limit of 1,500");
  c->depth++;
  return true;
}

void skm_branch(Compiler *c, const Node *node, bool when, Label label) {
  if (!descend(c, node))
    return;
  uint32_t registers = c->registers;
  Expr sides[2];
  if (is_comparison(node)) {
    jump_on_sides(c, compare(c, node, sides), sides, when, label);
  } else if (node->kind == NODE_NOT) {
    skm_branch(c, node->kids[0], !when, label);
  } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
    branch_on_all(c, node, when, label);
  } else if (skm_is_condition(node)) {
    skm_evaluate_as(c, node->kids[0], EXPR_NUMBER, sides);
    jump_on_chance(c, node, sides, when, label);
  } else if (node->kind == NODE_CALL && skm_lone_condition(c, node)) {
    skm_branch_on_call(c, node, when, label);
  } else if (node->kind == NODE_BUILTIN && node->index == BUILTIN_HAS) {
    skm_evaluate_as(c, node->kids[0], EXPR_FIGHTER, &sides[0]);
    skm_evaluate(c, node->kids[1], &sides[1]);
    jump_on_status(c, sides, when, label);
  } else {
    skm_evaluate_as(c, node, EXPR_NUMBER, sides);
    jump_on_number(c, sides, when, label);
  }
  c->registers = registers;
  c->depth--;
}

NOT_IN_LINE void skm_combine(Compiler *c, Op op, Expr *left, const Expr *right, const Place *place) {
  *left = skm_binary(c, op, *left, *right, place);
}

static NOT_IN_LINE void store_truth(Compiler *c, Label otherwise, Expr *result) {
  *result = skm_truth(c, otherwise);
}

static void evaluate_condition(Compiler *c, const Node *node, Expr *result) {
  if (!is_comparison(node)) {
    Label otherwise = skm_label(c);
    skm_branch(c, node, false, otherwise);
    store_truth(c, otherwise, result);
    return;
  }
  Expr sides[2];
  Op op = compare(c, node, sides);
  skm_combine(c, op, &sides[0], &sides[1], &node->place);
  *result = sides[0];
}

static void evaluate_chain(Compiler *c, const Node *node, Expr *result) {
  enum { SPARE_REGISTERS = 8 };
  uint32_t registers = c->registers;
  skm_evaluate_as(c, node->kids[0], EXPR_NUMBER, result);
  for (uint32_t i = 1; i < node->kid_count; i++) {
    const Node *kid = node->kids[i];
    Expr next;
    if (changes(kid))
      skm_hold_in_place(c, result);
    skm_evaluate_as(c, kid, EXPR_NUMBER, &next);
    skm_combine(c, operators[kid->join].op, result, &next, &kid->place);
    if (c->registers > registers + SPARE_REGISTERS)
      skm_squeeze(c, result, registers);
  }
}

static void evaluate_negation(Compiler *c, const Node *node, Expr *result) {
  Expr operand;
  skm_evaluate_as(c, node->kids[0], EXPR_NUMBER, &operand);
  skm_combine(c, OP_SUBTRACT, result, &operand, &node->place);
}

static void evaluate_choice(Compiler *c, const Node *node, Expr *result) {
  Merge merge = skm_merge_begin(c);
  for (uint32_t i = 0; i < node->kid_count && c->reachable; i += 2) {
    Label next = skm_label(c);
    const Node *branch = node->kids[i];
    if (i + 1 < node->kid_count) {
      skm_branch(c, node->kids[i], false, next);
      branch = node->kids[i + 1];
    }
    bool is_only_branch = c->reachable && merge.branches == 0 && !skm_label_used(c, next);
    skm_evaluate(c, branch, result);
    if (is_only_branch)
      return;
    skm_merge_add(c, &merge, *result, branch);
    skm_place(c, next);
  }
  *result = skm_merge_end(c, &merge);
}

static NOT_IN_LINE void read_stat(Compiler *c, uint32_t stat, Expr *who) {
  *who = skm_modify(c, *who, stat, skm_stored_stat(c, *who, stat));
}

static void evaluate_stat(Compiler *c, const Node *node, Expr *result) {
  skm_evaluate_as(c, node->kids[0], EXPR_FIGHTER, result);
  if (!c->at_load) {
    read_stat(c, node->index, result);
    return;
  }
  double number = skm_starting_stat(c, result->range.first, node->index, &node->place);
  *result = (Expr){.known = true, .number = number};
}

static void evaluate_param(Compiler *c, const Node *node, Expr *result) {
  result->number = skm_param(c, node->index, &node->place);
}

static Expr waves_met(Compiler *c) {
  const skm_fight *fight = c->fight;
  if (fight->wave_total == 1)
    return known(1);
  double *numbers = SCRATCH_NEW(c, double, fight->wave_count);
  for (uint32_t wave = 0; numbers && wave < fight->wave_count; wave++)
    numbers[wave] = fight->wave_numbers[wave];
  return numbers ? skm_load(c, skm_constants(c, numbers, fight->wave_count), in_cell(fight->wave)) : known(0);
}

Expr skm_won(Compiler *c) {
  Expr won = in_register(skm_register(c));
  EMIT(c, OP_WON, .a = won.cell);
  return won;
}

static Expr context_value(Compiler *c, ContextVar variable) {
  switch (variable) {
  case CONTEXT_ROUND: return skm_round(c, FIGHT_ROUNDS);
  case CONTEXT_WAVE_ROUND: return skm_round(c, WAVE_ROUNDS);
  case CONTEXT_WAVE: return waves_met(c);
  case CONTEXT_WON: return skm_won(c);
  default: return c->scope->context[variable];
  }
}

/* Those without formulas in them. */
static void evaluate_leaf(Compiler *c, const Node *node, Expr *result) {
  switch (node->kind) {
  case NODE_DICE: *result = skm_roll_as_written(c, node); break;
  case NODE_LOCAL: *result = c->locals.items[c->frame + node->index]; break;
  case NODE_CONTEXT: *result = context_value(c, (ContextVar)node->index); break;
  case NODE_FIGHTER: *result = fighter_value(skm_named_fighter(c, node)); break;
  case NODE_STATUS: *result = (Expr){.kind = EXPR_STATUS, .known = true, .number = node->index}; break;
  case NODE_ELEMENT: *result = element_value((int)node->index); break;
  case NODE_SHARED: *result = skm_shared_stat(c, node->index); break;
  default: ASSERT(node->kind == NODE_NUMBER); *result = known(node->number);
  }
}

static Evaluator evaluator_of(const Node *node) {
  if (skm_is_condition(node))
    return evaluate_condition;
  switch (node->kind) {
  case NODE_PARAM: return evaluate_param;
  case NODE_STAT: return evaluate_stat;
  case NODE_NEGATE: return evaluate_negation;
  case NODE_CHAIN: return evaluate_chain;
  case NODE_CHOOSE: return evaluate_choice;
  case NODE_BUILTIN: return skm_builtin_evaluator(node);
  default: return skm_statement_evaluator(node) ? skm_statement_evaluator(node) : evaluate_leaf;
  }
}

void skm_evaluate(Compiler *c, const Node *node, Expr *result) {
  static const Expr zero = {.known = true};
  *result = zero;
  if (!descend(c, node))
    return;
  /* Read through a volatile, so that no compiler merges all the evaluators into one large frame. */
  Evaluator volatile evaluator = evaluator_of(node);
  RollStart start = skm_begin_compound_roll(c, node);
  evaluator(c, node, result);
  skm_end_compound_roll(c, start, result);
  c->depth--;
}
