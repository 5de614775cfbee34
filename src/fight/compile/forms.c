/* The form of each instruction. */
#include "fight/compile/draft.h"

#define ONLY(purpose) .needs = (purpose) + 1

static const OpForm forms[DRAFT_OPS] = {
    [OP_MOVE] = {"wr---", .pure = true},
    [OP_ADD] = {"wrrr-", .pure = true},
    [OP_SUBTRACT] = {"wrrr-", .pure = true},
    [OP_MIN] = {"wrrr-", .pure = true},
    [OP_MAX] = {"wrrr-", .pure = true},
    [OP_FLOOR] = {"wrrr-", .pure = true},
    [OP_CEIL] = {"wrrr-", .pure = true},
    [OP_ROUND] = {"wrrr-", .pure = true},
    [OP_ABS] = {"wrrr-", .pure = true},
    [OP_NOT] = {"wrrr-", .pure = true},
    [OP_EQUAL] = {"wrrr-", .pure = true},
    [OP_UNEQUAL] = {"wrrr-", .pure = true},
    [OP_LESS] = {"wrrr-", .pure = true},
    [OP_AT_MOST] = {"wrrr-", .pure = true},
    [OP_LOAD] = {"wxr--", .pure = true},
    [OP_POOL_ADD] = {"wrrr-", .pure = true},
    [OP_MULTIPLY] = {"wrrr-"},
    [OP_DIVIDE] = {"wrrr-"},
    [OP_REMAINDER] = {"wrrr-"},
    [OP_POWER] = {"wrrr-"},
    [OP_SQRT] = {"wrrr-"},
    [OP_POOL_DIE] = {"wrrr-"},
    [OP_RULE] = {"wrrr-"},
    [OP_COUNT] = {"wrr--"},
    [OP_FAIL] = {"-rr--", .ends = true},
    [OP_STORE] = {"xrr--"},
    [OP_WRITE_STAT] = {"xrrr-"},
    [OP_LOSE_HP] = {"wrrj-"},
    [OP_HEAL_HP] = {"wrr--"},
    [OP_WRITE_HP] = {"-rrj-"},
    [OP_JUMP] = {"---j-", .pure = true, .ends = true},
    [OP_JUMP_IF] = {"-r-j-", .pure = true},
    [OP_JUMP_UNLESS] = {"-r-j-", .pure = true},
    [OP_JUMP_IF_ROW] = {"-xrj-", .pure = true},
    [OP_JUMP_UNLESS_ROW] = {"-xrj-", .pure = true},
    [OP_JUMP_EQUAL] = {"-rrj-", .pure = true},
    [OP_JUMP_UNEQUAL] = {"-rrj-", .pure = true},
    [OP_JUMP_LESS] = {"-rrj-", .pure = true},
    [OP_JUMP_AT_MOST] = {"-rrj-", .pure = true},
    [OP_LOOP] = {"-mrj-"},
    [OP_SWITCH] = {"-r-t-", .ends = true},
    [OP_CALL] = {"wr---"},
    [OP_RETURN] = {"-r---", .ends = true},
    [OP_FRESH] = {"-----"},
    [OP_DICE] = {"w-r--", .draws = true},
    [OP_ROLL] = {"wrrr-", .draws = true},
    [OP_BETWEEN] = {"wrr--", .draws = true},
    [OP_JUMP_UNLESS_CHANCE] = {"-r-j-", .draws = true},
    [OP_OFFER] = {"-rrr-"},
    [OP_PICK] = {"w--j-", .draws = true},
    [OP_OFFER_STANDING] = {"--x-r"},
    [OP_ORDER] = {"---j-", .draws = true},
    [OP_SCORE] = {"-rr--"},
    [OP_SORT] = {"-----"},
    [OP_NEXT_ACTOR] = {"---t-"},
    [OP_WAVE] = {"-----"},
    [OP_NEW_ROUND] = {"-----"},
    [OP_TURN] = {"-----"},
    [OP_STOP] = {"-----"},
    [OP_CHECK] = {"-----"},
    [OP_END] = {"-----", .ends = true},
    [OP_LEGAL] = {"-rr--"},
    [OP_ANSWER] = {"-r---", .ends = true},
    [OP_READS_HP] = {"-r---", ONLY(FOR_SOLVING)},
    [OP_COMPARES_HP] = {"-rr--", ONLY(FOR_SOLVING)},
    [OP_EVENT] = {"rrrrr", ONLY(FOR_PLAYING)},
    [OP_REASON] = {"-rr-r", ONLY(FOR_PLAYING)},
    [OP_DECIDED] = {"-rr--", ONLY(FOR_PLAYING)},
    [OP_LABEL] = {"-----"},
    [OP_REMOVED] = {"-----"},
};

const OpForm *skm_op_form(unsigned op) {
  return &forms[op];
}

Instruction skm_opposite_jump(Instruction in) {
  static const uint16_t opposites[] = {
      [OP_JUMP_IF] = OP_JUMP_UNLESS,         [OP_JUMP_UNLESS] = OP_JUMP_IF,
      [OP_JUMP_IF_ROW] = OP_JUMP_UNLESS_ROW, [OP_JUMP_UNLESS_ROW] = OP_JUMP_IF_ROW,
      [OP_JUMP_EQUAL] = OP_JUMP_UNEQUAL,     [OP_JUMP_UNEQUAL] = OP_JUMP_EQUAL,
      [OP_JUMP_LESS] = OP_JUMP_AT_MOST,      [OP_JUMP_AT_MOST] = OP_JUMP_LESS};
  Instruction opposite = in;
  opposite.op = opposites[in.op];
  if (in.op == OP_JUMP_LESS || in.op == OP_JUMP_AT_MOST) {
    opposite.b = in.c;
    opposite.c = in.b;
  }
  return opposite;
}

Cell skm_draft_address(const Draft *draft, Cell cell) {
  Cell offset = cell & ~(REGISTER_TAG | CONSTANT_TAG);
  if (cell == NO_CELL || cell == offset)
    return cell;
  return (Cell)draft->state.count + (is_register(cell) ? 0 : draft->register_count) + offset;
}
