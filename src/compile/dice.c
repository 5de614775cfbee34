/* Code for dice and chances. */
#include "base/format_limits.h"
#include "compile/scripts.h"
#include "machine/faults.h"
#include "script/arithmetic.h"
#include <stdio.h>
#include <string.h>

static const char *lasting_text(Compiler *c, const char *text) {
  const char *copy = skm_arena_text(&c->fight->arena, text, strlen(text));
  skm_had_memory(c, copy != NULL);
  return copy;
}

static Value roll_plain(Compiler *c, const Node *node, const char *text, Dice dice, double base) {
  if (dice.count == 0 || dice.sides == 1)
    return known(base + dice.count);
  Value result = {.steady = true, .cell = skm_register(c)};
  EMIT_AT(c, &node->place, text, OP_DICE, .a = result.cell, .b = dice.count, .c = skm_constant(c, base),
          .d = skm_constant(c, 1), .e = dice.sides);
  return result;
}

Value skm_roll(Compiler *c, const Node *node, DiceStyle style, const Value count_sides_detail[3]) {
  const Value *x = count_sides_detail;
  const char *text = node->name.text;
  Dice dice = {0};
  skm_error fault;
  bool is_known = x[0].known && x[1].known && x[2].known;
  if (is_known && !skm_dice_check(style, x[0].number, x[1].number, x[2].number, &dice, node->place, &fault))
    *skm_complaint(c) = fault;
  if (is_known && node->kind != NODE_DICE) {
    char spelled[32];
    snprintf(spelled, sizeof spelled, "%ud%u%s", (unsigned)dice.count, (unsigned)dice.sides,
             style == DICE_EXPLODE ? "!" : "");
    text = lasting_text(c, spelled);
  }
  if (is_known && style == DICE_SUM)
    return roll_plain(c, node, text, dice, 0);
  Instruction in = {.op = OP_ROLL, .variant = (uint16_t)style};
  in.b = skm_operand(c, x[0]);
  in.c = skm_operand(c, x[1]);
  in.d = skm_operand(c, x[2]);
  in.a = skm_register(c);
  skm_emit_at(c, &node->place, text, in);
  return (Value){.steady = true, .cell = in.a};
}

Value skm_roll_between(Compiler *c, const Node *node, Value low, Value high) {
  Dice die = {0};
  double base = 0;
  skm_error fault;
  if (low.known && high.known &&
      skm_between_check(low.number, high.number, &die, &base, node->place, &fault)) {
    char spelled[120];
    snprintf(spelled, sizeof spelled, "between(%s, %s)", skm_number_text(base + 1, 12).text,
             skm_number_text(base + die.sides, 12).text);
    return roll_plain(c, node, lasting_text(c, spelled), die, base);
  }
  if (low.known && high.known && low.origin == ORIGIN_WRITTEN && high.origin == ORIGIN_WRITTEN)
    *skm_complaint(c) = fault;
  Instruction in = {.op = OP_BETWEEN};
  in.b = skm_operand(c, low);
  in.c = skm_operand(c, high);
  in.a = skm_register(c);
  skm_emit_at(c, &node->place, node->name.text, in);
  return (Value){.steady = true, .cell = in.a};
}

/* A pool is one whole number with a digit for each die, and has to fit a double exactly. */
static uint32_t most_pooled(uint32_t sides) {
  uint32_t most = 0;
  for (uint64_t room = UINT64_C(1) << 53; room > sides; room /= sides + 1)
    most++;
  return most;
}

Value skm_roll_pool(Compiler *c, const Node *node, Value count, Value sides) {
  Dice die = {DICE_SUM, 1, 1, 0};
  skm_error fault;
  if (!sides.known)
    skm_fail(skm_complaint(c), SKM_BAD_INPUT, node->place,
             "the sides of a pool's dice must be known before the fight starts");
  else if (!skm_dice_check(DICE_SUM, 1, sides.number, 0, &die, node->place, &fault))
    *skm_complaint(c) = fault;
  Value pool = skm_copy(c, (Value){.kind = VALUE_POOL, .known = true});
  pool.number = die.sides;
  uint32_t registers = c->registers;
  char spelled[16];
  snprintf(spelled, sizeof spelled, "d%u", (unsigned)die.sides);
  Repeat repeat = skm_repeat_begin(
      c, skm_count(c, count, most_pooled(die.sides), "the number of dice in this pool", &node->place));
  Value face = roll_plain(c, node, lasting_text(c, spelled), die, 0);
  skm_move(c, pool.cell, skm_apply(c, OP_POOL_ADD, 0, (Value[3]){pool, face, known(die.sides)}, NULL));
  skm_repeat_end(c, repeat, 0, &node->place);
  c->registers = registers;
  return pool;
}

void skm_roll_chance(Compiler *c, Value chance, const Place *place, Stream stream, const char *what,
                     Label no) {
  if (chance.known && chance.number > 2 + TOLERANCE)
    skm_fail_chance(skm_complaint(c), *place, chance.number);
  if (chance.known && (chance.number <= NEGLIGIBLE_CHANCE || chance.number >= 1 - NEGLIGIBLE_CHANCE))
    skm_jump_on(c, known(chance.number > 0.5), false, no);
  else
    EMIT_AT(c, place, what, OP_JUMP_UNLESS_CHANCE, .variant = (uint16_t)stream, .b = skm_operand(c, chance),
            .d = no);
}
