/* Code for formulas, as values and as conditions. */
#include "compile/combat.h"
#include "compile/roster.h"

/* Formulas, calls and params each nest 100 deep at most. Their product has to stay within the C stack. */
enum { MOST_DEPTH = 1500 };

bool skm_expect_kind(Compiler *c, const Node *node, Value value, ValueKind kind) {
  static const char *const kinds[] = {"a number", "a fighter", "a status", "an element", "a pool of dice"};
  if (value.kind == kind)
    return true;
  skm_error *error = skm_complaint(c);
  skm_fail(error, SKM_BAD_INPUT, node->place, "this is %s, where %s is needed", kinds[value.kind],
           kinds[kind]);
  if (value.kind == VALUE_FIGHTER && kind == VALUE_NUMBER)
    skm_hint(error, "Read one of its stats, as in `self.hp`, or compare it with `==`.");
  if (kind == VALUE_FIGHTER)
    skm_hint(error, "Write `self`, `target`, `nobody` or a fighter's name.");
  return false;
}

Value skm_value_of_kind(Compiler *c, const Node *node, ValueKind kind) {
  Value value = skm_value(c, node);
  if (skm_expect_kind(c, node, value, kind))
    return value;
  return kind == VALUE_FIGHTER ? nobody(c) : (Value){.kind = kind, .known = true};
}

Merge skm_merge_begin(Compiler *c) {
  return (Merge){.result = {.steady = true, .cell = skm_register(c)}, .done = skm_label(c)};
}

void skm_merge_add(Compiler *c, Merge *merge, Value value, const Node *node) {
  if (!c->reachable)
    return;
  Range *range = &merge->result.range;
  if (merge->branches++ == 0) {
    merge->result.kind = value.kind;
    *range = value.range;
  }
  skm_expect_kind(c, node, value, merge->result.kind);
  range->first = value.range.first < range->first ? value.range.first : range->first;
  range->last = value.range.last > range->last ? value.range.last : range->last;
  skm_move(c, merge->result.cell, value);
  skm_jump(c, merge->done);
  c->registers = (merge->result.cell & ~REGISTER_TAG) + 1;
}

Value skm_merge_end(Compiler *c, const Merge *merge) {
  skm_place(c, merge->done);
  return merge->result.kind == VALUE_FIGHTER ? fighter_in(merge->result.cell, merge->result.range)
                                             : merge->result;
}

Value skm_truth(Compiler *c, Label otherwise) {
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

static bool is_comparison(const Node *node) {
  return node->kind == NODE_CHAIN && node->kids[1]->join >= OPERATOR_EQUAL;
}

bool skm_is_condition(const Node *node) {
  return is_comparison(node) || node->kind == NODE_AND || node->kind == NODE_OR || node->kind == NODE_NOT ||
         (node->kind == NODE_BUILTIN && node->index == BUILTIN_CHANCE);
}

/* Works out the two sides of a comparison, in the order in which the instruction takes them. */
static Op compare(Compiler *c, const Node *node, Value sides[2]) {
  static const Op ops[] = {OP_EQUAL, OP_UNEQUAL, OP_LESS, OP_AT_MOST, OP_LESS, OP_AT_MOST};
  Operator join = node->kids[1]->join;
  Value left = skm_value(c, node->kids[0]);
  ValueKind kind = join <= OPERATOR_UNEQUAL && left.kind == VALUE_FIGHTER ? VALUE_FIGHTER : VALUE_NUMBER;
  skm_expect_kind(c, node->kids[0], left, kind);
  bool swapped = join >= OPERATOR_GREATER;
  sides[swapped] = changes(node->kids[1]) ? skm_hold(c, left) : left;
  sides[!swapped] = skm_value_of_kind(c, node->kids[1], kind);
  return ops[join - OPERATOR_EQUAL];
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

static void branch_on_chance(Compiler *c, const Node *node, bool when, Label label) {
  Label no = when ? skm_label(c) : label;
  skm_roll_chance(c, skm_number(c, node->kids[0]), &node->kids[0]->place, STREAM_DICE, "chance", no);
  if (when) {
    skm_jump(c, label);
    skm_place(c, no);
  }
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
  if (is_comparison(node)) {
    Value sides[2];
    Op op = compare(c, node, sides);
    skm_jump_on_comparison(c, op, sides[0], sides[1], when, label);
  } else if (node->kind == NODE_NOT) {
    skm_branch(c, node->kids[0], !when, label);
  } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
    branch_on_all(c, node, when, label);
  } else if (skm_is_condition(node)) {
    branch_on_chance(c, node, when, label);
  } else if (node->kind == NODE_BUILTIN && node->index == BUILTIN_HAS) {
    Value who = skm_value_of_kind(c, node->kids[0], VALUE_FIGHTER);
    skm_jump_on(c, skm_status_clock(c, who, (uint32_t)skm_value(c, node->kids[1]).number), when, label);
  } else {
    skm_jump_on(c, skm_number(c, node), when, label);
  }
  c->registers = registers;
  c->depth--;
}

static Value condition_value(Compiler *c, const Node *node) {
  if (is_comparison(node)) {
    Value sides[2];
    Op op = compare(c, node, sides);
    return skm_binary(c, op, sides[0], sides[1], &node->place);
  }
  Label otherwise = skm_label(c);
  skm_branch(c, node, false, otherwise);
  return skm_truth(c, otherwise);
}

static Value chain_value(Compiler *c, const Node *node) {
  enum { SPARE_REGISTERS = 8 };
  static const Op ops[] = {OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_POWER};
  uint32_t registers = c->registers;
  Value result = skm_number(c, node->kids[0]);
  for (uint32_t i = 1; i < node->kid_count; i++) {
    const Node *kid = node->kids[i];
    if (changes(kid))
      result = skm_hold(c, result);
    result = skm_binary(c, ops[kid->join], result, skm_number(c, kid), &kid->place);
    if (c->registers > registers + SPARE_REGISTERS)
      result = skm_squeeze(c, result, registers);
  }
  return result;
}

static Value choose_value(Compiler *c, const Node *node) {
  Merge merge = skm_merge_begin(c);
  for (uint32_t i = 0; i < node->kid_count && c->reachable; i += 2) {
    Label next = skm_label(c);
    const Node *result = node->kids[i];
    if (i + 1 < node->kid_count) {
      skm_branch(c, node->kids[i], false, next);
      result = node->kids[i + 1];
    }
    bool is_only_branch = c->reachable && merge.branches == 0 && !skm_label_used(c, next);
    Value value = skm_value(c, result);
    if (is_only_branch)
      return value;
    skm_merge_add(c, &merge, value, result);
    skm_place(c, next);
  }
  return skm_merge_end(c, &merge);
}

static Value stat_value(Compiler *c, const Node *node) {
  Value who = skm_value_of_kind(c, node->kids[0], VALUE_FIGHTER);
  if (c->at_load)
    return known(skm_starting_stat(c, who.range.first, node->index, &node->place));
  return skm_modify(c, who, node->index, skm_stored_stat(c, who, node->index));
}

static Value value_of(Compiler *c, const Node *node) {
  if (skm_is_condition(node))
    return condition_value(c, node);
  switch (node->kind) {
  case NODE_NUMBER: return known(node->number);
  case NODE_DICE:
    return skm_roll(c, node, node->dice.style,
                    (Value[3]){known(node->dice.count), known(node->dice.sides), known(node->dice.detail)});
  case NODE_LOCAL: return c->locals.items[c->frame + node->index];
  case NODE_GIVEN: return c->scope->given[node->index];
  case NODE_PARAM: return known(skm_param(c, node->index, &node->place));
  case NODE_FIGHTER: return fighter_value(skm_named_fighter(c, node));
  case NODE_STATUS: return (Value){.kind = VALUE_STATUS, .known = true, .number = node->index};
  case NODE_ELEMENT: return element_value((int)node->index);
  case NODE_STAT: return stat_value(c, node);
  case NODE_SHARED: return skm_shared_stat(c, node->index);
  case NODE_NEGATE: return skm_binary(c, OP_SUBTRACT, known(0), skm_number(c, node->kids[0]), &node->place);
  case NODE_CHAIN: return chain_value(c, node);
  case NODE_CHOOSE: return choose_value(c, node);
  case NODE_CALL: return skm_call_function(c, node);
  case NODE_BUILTIN: return skm_call_builtin(c, node);
  default: return skm_statement(c, node);
  }
}

Value skm_value(Compiler *c, const Node *node) {
  if (!descend(c, node))
    return known(0);
  Value value = value_of(c, node);
  c->depth--;
  return value;
}
