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

static Expr emit_roll(Compiler *c, const Node *node, const char *text, Instruction in) {
  in.a = skm_register(c);
  skm_emit_at(c, &node->place, text, in);
  return (Expr){.steady = true, .rolled = true, .cell = in.a};
}

static Expr roll_plain(Compiler *c, const Node *node, const char *text, Dice dice, double base) {
  if (dice.count == 0 || dice.sides == 1)
    return known(base + dice.count);
  Instruction in = {.op = OP_DICE, .b = dice.count, .e = dice.sides};
  in.c = skm_constant(c, base);
  in.d = skm_constant(c, 1);
  return emit_roll(c, node, text, in);
}

/* `written` says what the numbers do not: the style, and any explosions of kept dice. */
static Expr roll(Compiler *c, const Node *node, const char *text, Dice written, const Expr x[3]) {
  Dice dice = {0};
  skm_error fault;
  bool is_known = x[0].known && x[1].known && x[2].known;
  if (is_known &&
      !skm_dice_check(written.style, x[0].number, x[1].number, x[2].number, &dice, node->place, &fault))
    *skm_complaint(c) = fault;
  if (is_known && !text) {
    char spelled[32];
    snprintf(spelled, sizeof spelled, "%ud%u%s", (unsigned)dice.count, (unsigned)dice.sides,
             written.style == DICE_EXPLODE ? "!" : "");
    text = lasting_text(c, spelled);
  }
  if (is_known && written.style == DICE_SUM)
    return roll_plain(c, node, text, dice, written.fudge ? -2.0 * dice.count : 0);
  Instruction in = {.op = OP_ROLL, .variant = (uint16_t)written.style, .e = written.explosions};
  in.b = skm_operand(c, x[0]);
  in.c = skm_operand(c, x[1]);
  in.d = skm_operand(c, x[2]);
  return emit_roll(c, node, text ? text : node->name.text, in);
}

Expr skm_roll(Compiler *c, const Node *node, DiceStyle style, const Expr count_sides_detail[3]) {
  return roll(c, node, NULL, (Dice){.style = style}, count_sides_detail);
}

Expr skm_roll_as_written(Compiler *c, const Node *node) {
  Dice dice = node->dice;
  return roll(c, node, node->name.text, dice,
              (Expr[3]){known(dice.count), known(dice.sides), known(dice.detail)});
}

Expr skm_roll_die(Compiler *c, const Node *node, Expr sides) {
  char spelled[48] = "die";
  if (sides.known)
    snprintf(spelled, sizeof spelled, "d%s", skm_number_text(round_down(sides.number), 12).text);
  return roll(c, node, lasting_text(c, spelled), (Dice){.style = DICE_SUM},
              (Expr[3]){known(1), sides, known(0)});
}

Expr skm_roll_between(Compiler *c, const Node *node, Expr low, Expr high) {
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
  return emit_roll(c, node, node->name.text, in);
}

void skm_roll_chance(Compiler *c, Expr chance, const Place *place, Stream stream, const char *what,
                     Label no) {
  if (chance.known && chance.number > 2 + TOLERANCE)
    skm_fail_chance(skm_complaint(c), *place, chance.number);
  if (chance.known && (chance.number <= NEGLIGIBLE_CHANCE || chance.number >= 1 - NEGLIGIBLE_CHANCE))
    skm_jump_on(c, known(chance.number > 0.5), false, no);
  else
    EMIT_AT(c, place, what, OP_JUMP_UNLESS_CHANCE, .variant = (uint16_t)stream, .b = skm_operand(c, chance),
            .d = no);
}
