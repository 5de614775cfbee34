/* Finds compound rolls: formulas such as `max(d10!, d6!)`, which roll several dice and depend on little else.
 * Followed die by die, one costs the solver the product of its dice in every step that meets it. Marked, its
 * distribution is worked out once for each value of its inputs. */
#include "compile/scripts.h"
#include <string.h>

enum { MOST_INPUTS = 3, MOST_LINES = 2000 };

typedef struct RollCode {
  Cell first_own; /* register; those before it belong to the code around */
  Cell inputs[MOST_INPUTS];
  uint32_t input_count, draws;
  bool loops;
} RollCode;

RollStart skm_begin_compound_roll(Compiler *c, const Node *node) {
  bool is_formula = node->kind == NODE_CHAIN || node->kind == NODE_CHOOSE || node->kind == NODE_BUILTIN ||
                    node->kind == NODE_CALL;
  if (!is_formula || c->at_load || !(node->traits & TRAIT_ROLLS) || changes(node))
    return (RollStart){0, 0};
  RollStart start = {(uint32_t)c->draft.lines.count, c->registers};
  EMIT_AT(c, &node->place, NULL, OP_REMOVED); /* room for the mark */
  return start;
}

/* False if the formula does more with the cell than read it as one of a few inputs. */
static bool note_operand(RollCode *code, char role, Cell cell) {
  if ((cell & CONSTANT_TAG) || (is_register(cell) && cell >= code->first_own))
    return true;
  for (uint32_t i = 0; i < code->input_count; i++)
    if (code->inputs[i] == cell)
      return role == 'r';
  if (role != 'r' || code->input_count == MOST_INPUTS)
    return false;
  code->inputs[code->input_count++] = cell;
  return true;
}

static bool is_mark(const Instruction *in) {
  return in->op == OP_COMPOUND_ROLL || in->op == OP_COMPOUND_RESULT;
}

static bool note_instruction(RollCode *code, const Instruction *in) {
  const OpForm *form = skm_op_form(in->op);
  const uint32_t operands[] = {in->a, in->b, in->c, in->d, in->e};
  if (form->needs == FOR_PLAYING + 1 || is_mark(in))
    return true;
  /* Each step must note for itself what it relies on of hp. */
  if (in->op == OP_READS_HP || in->op == OP_COMPARES_HP)
    return false;
  code->draws += form->draws;
  code->loops |= in->op == OP_LOOP;
  for (size_t i = 0; i < COUNT_OF(operands); i++)
    if (strchr("rwmx", form->roles[i]) && !note_operand(code, form->roles[i], operands[i]))
      return false;
  return true;
}

void skm_end_compound_roll(Compiler *c, RollStart start, const Expr *result) {
  RollCode code = {.first_own = REGISTER_TAG | start.registers};
  size_t end = c->draft.lines.count;
  if (start.registers == 0 || !c->reachable || result->known || result->kind != EXPR_NUMBER ||
      !is_register(result->cell) || result->cell < code.first_own || end - start.line > MOST_LINES)
    return;
  Line *lines = c->draft.lines.items;
  for (size_t at = start.line + 1; at < end; at++)
    if (!note_instruction(&code, &lines[at].in))
      return;
  if (code.draws + (code.loops && code.draws > 0) < 2)
    return;
  for (size_t at = start.line + 1; at < end; at++)
    if (is_mark(&lines[at].in))
      lines[at].in = (Instruction){.op = OP_REMOVED};
  while (code.input_count < MOST_INPUTS)
    code.inputs[code.input_count++] = skm_constant(c, 0);
  Label done = skm_label(c);
  if (c->failed)
    return;
  c->draft.label_used.items[done] = true;
  lines[start.line].in =
      (Instruction){OP_COMPOUND_ROLL, 0, result->cell, code.inputs[0], code.inputs[1], done, code.inputs[2]};
  EMIT(c, OP_COMPOUND_RESULT, .b = result->cell);
  skm_place(c, done);
}
