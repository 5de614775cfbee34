/* The form of each instruction. */
#include "compile/draft.h"

#define ONLY(purpose) .needs = (purpose) + 1

static const OpForm forms[DRAFT_OPS] = {
    [OP_MOVE] = {.roles = "wr---", .pure = true},
    [OP_ADD] = {.roles = "wrrr-", .pure = true},
    [OP_SUBTRACT] = {.roles = "wrrr-", .pure = true},
    [OP_MIN] = {.roles = "wrrr-", .pure = true},
    [OP_MAX] = {.roles = "wrrr-", .pure = true},
    [OP_FLOOR] = {.roles = "wrrr-", .pure = true},
    [OP_CEIL] = {.roles = "wrrr-", .pure = true},
    [OP_ROUND] = {.roles = "wrrr-", .pure = true},
    [OP_ABS] = {.roles = "wrrr-", .pure = true},
    [OP_NOT] = {.roles = "wrrr-", .pure = true},
    [OP_EQUAL] = {.roles = "wrrr-", .pure = true},
    [OP_UNEQUAL] = {.roles = "wrrr-", .pure = true},
    [OP_LESS] = {.roles = "wrrr-", .pure = true},
    [OP_AT_MOST] = {.roles = "wrrr-", .pure = true},
    [OP_LOAD] = {.roles = "wxr--", .pure = true},
    [OP_POOL_ADD] = {.roles = "wrrr-", .pure = true},
    [OP_MULTIPLY] = {.roles = "wrrr-"},
    [OP_DIVIDE] = {.roles = "wrrr-"},
    [OP_REMAINDER] = {.roles = "wrrr-"},
    [OP_POWER] = {.roles = "wrrr-"},
    [OP_SQRT] = {.roles = "wrrr-"},
    [OP_POOL_DIE] = {.roles = "wrrr-"},
    [OP_RULE] = {.roles = "wrrr-"},
    [OP_COUNT] = {.roles = "wrr--"},
    [OP_FAIL] = {.roles = "-rr--", .ends = true},
    [OP_STORE] = {.roles = "xrr--"},
    [OP_WRITE_STAT] = {.roles = "xrrr-"},
    [OP_LOSE_HP] = {.roles = "wrrj-"},
    [OP_HEAL_HP] = {.roles = "wrr--"},
    [OP_WRITE_HP] = {.roles = "-rrj-"},
    [OP_JUMP] = {.roles = "---j-", .pure = true, .ends = true},
    [OP_JUMP_IF] = {.roles = "-r-j-", .pure = true},
    [OP_JUMP_UNLESS] = {.roles = "-r-j-", .pure = true},
    [OP_JUMP_IF_ROW] = {.roles = "-xrj-", .pure = true},
    [OP_JUMP_UNLESS_ROW] = {.roles = "-xrj-", .pure = true},
    [OP_JUMP_EQUAL] = {.roles = "-rrj-", .pure = true},
    [OP_JUMP_UNEQUAL] = {.roles = "-rrj-", .pure = true},
    [OP_JUMP_LESS] = {.roles = "-rrj-", .pure = true},
    [OP_JUMP_AT_MOST] = {.roles = "-rrj-", .pure = true},
    [OP_LOOP] = {.roles = "-mrj-"},
    [OP_SWITCH] = {.roles = "-r-t-", .ends = true},
    [OP_CALL] = {.roles = "wr---"},
    [OP_RETURN] = {.roles = "-r---", .ends = true},
    [OP_FRESH] = {.roles = "-----"},
    [OP_DICE] = {.roles = "w-rr-", .draws = true},
    [OP_ROLL] = {.roles = "wrrr-", .draws = true},
    [OP_BETWEEN] = {.roles = "wrr--", .draws = true},
    [OP_JUMP_UNLESS_CHANCE] = {.roles = "-r-j-", .draws = true},
    [OP_OFFER] = {.roles = "-rrr-"},
    [OP_PICK] = {.roles = "w--j-", .draws = true},
    [OP_OFFER_STANDING] = {.roles = "--x-r"},
    [OP_ORDER] = {.roles = "---j-", .draws = true, ONLY(FOR_SOLVING)},
    [OP_SCORE] = {.roles = "-rr--"},
    [OP_SORT] = {.roles = "-----"},
    [OP_NEXT_ACTOR] = {.roles = "---t-"},
    [OP_WAVE] = {.roles = "-----"},
    [OP_NEW_ROUND] = {.roles = "-----"},
    [OP_TURN] = {.roles = "-----"},
    [OP_STOP] = {.roles = "-----"},
    [OP_CHECK] = {.roles = "-----"},
    [OP_END] = {.roles = "-----", .ends = true},
    [OP_LEGAL] = {.roles = "-rr--"},
    [OP_ANSWER] = {.roles = "-r---", .ends = true},
    [OP_READS_HP] = {.roles = "-r---", ONLY(FOR_SOLVING)},
    [OP_COMPARES_HP] = {.roles = "-rr--", ONLY(FOR_SOLVING)},
    [OP_EVENT] = {.roles = "rrrrr", ONLY(FOR_PLAYING)},
    [OP_REASON] = {.roles = "-rr-r", ONLY(FOR_PLAYING)},
    [OP_DECIDED] = {.roles = "-rr--", ONLY(FOR_PLAYING)},
    [OP_LABEL] = {.roles = "-----"},
    [OP_REMOVED] = {.roles = "-----"},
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
