/* Code for the functions on cards. machine/cards.c moves them. */
#include "base/format_limits.h"
#include "compile/combat.h"
#include "machine/faults.h"

void skm_take_cards(Compiler *c, Expr who, Expr count, CardPile from, CardPile to, const Place *place) {
  uint32_t registers = c->registers;
  Repeat repeat = skm_repeat_begin(c, skm_count(c, count, MOST_CARDS, "the number of cards", place));
  Cell card = skm_register(c);
  EMIT(c, OP_OFFER_CARDS, .variant = (uint16_t)from, .b = skm_operand(c, who));
  EMIT(c, OP_PICK, .variant = STREAM_DICE, .a = card, .d = repeat.done);
  EMIT(c, OP_MOVE_CARD, .variant = (uint16_t)to, .b = card);
  skm_repeat_end(c, repeat, 1, place);
  c->registers = registers;
}

void skm_new_card(Compiler *c, Expr who, uint32_t action, CardPile pile, const Place *place) {
  const skm_fight *fight = c->fight;
  if (who.known && !is_nobody(c, who) && !skm_fight_is_card(fight, (int)who.range.first, (int)action))
    skm_fail_card(skm_complaint(c), *place, fight->fighters[who.range.first].about.definition,
                  skm_fight_name(fight, SKM_KIND_ACTION, (int)action));
  Instruction in = {.op = OP_ADD_CARD, .variant = (uint16_t)pile, .b = skm_operand(c, who)};
  in.c = skm_constant(c, action);
  skm_emit_at(c, place, NULL, in);
}

Expr skm_count_cards(Compiler *c, Expr who, CardPile pile, int tag) {
  Expr total = skm_copy(c, known(0));
  for (uint32_t fighter = who.range.first; fighter <= who.range.last && fighter <= everyone(c).last;
       fighter++) {
    const Fighter *holder = &c->fight->fighters[fighter];
    if (holder->card_kinds == 0)
      continue;
    Label other = skm_label(c);
    skm_jump_on_comparison(c, OP_EQUAL, who, fighter_value(fighter), false, other);
    for (int slot = 0; slot < holder->about.action_count; slot++)
      if (holder->cards[slot] != NO_CELL &&
          (tag == SKM_NONE ||
           skm_action_has_tag(c->model, (uint32_t)holder->about.actions[slot], (uint32_t)tag)))
        skm_add_to(c, total.cell, fighter_value(0), in_cell(holder->cards[slot] + pile));
    skm_place(c, other);
  }
  return total;
}
