#include "machine/cards.h"

#include "base/assert.h"
#include "base/format_limits.h"
#include "machine/faults.h"
#include "machine/rare.h"

_Static_assert((int)PILE_DRAW == SKM_DRAW_PILE && (int)PILE_HAND == SKM_HAND &&
                   (int)PILE_DISCARD == SKM_DISCARD_PILE,
               "events and states give a CardPile as an skm_pile");

/* The cells of one fighter's cards: PILE_COUNT of them for each kind, from `first` up to `end`. */
typedef struct DeckCells {
  Cell first, end;
} DeckCells;

static DeckCells deck_of(const Machine *machine, double who) {
  uint32_t fighter = index_of(who);
  if (fighter == machine->fight->fighter_count)
    return (DeckCells){0, 0};
  const Fighter *holder = &machine->fight->fighters[fighter];
  return (DeckCells){holder->deck, holder->deck + holder->card_kinds * PILE_COUNT};
}

static bool tell_card(Machine *machine, const Instruction *in, Cell card, int from, int to) {
  const CellInfo *info = &machine->fight->cells[card];
  return skm_log_event(
      machine, in, (skm_event){SKM_EVENT_CARD, 0, SKM_NONE, info->fighter, info->subject, from, to, NULL});
}

static void offer_pile(Machine *machine, DeckCells deck, CardPile pile) {
  machine->weighted = true;
  for (Cell card = deck.first + pile; card < deck.end; card += PILE_COUNT)
    if (machine->cells[card] > 0)
      machine->candidates[machine->candidate_count++] = (Candidate){card, machine->cells[card]};
}

Halt skm_offer_cards(Machine *machine, const Instruction *in) {
  double *cells = machine->cells;
  DeckCells deck = deck_of(machine, cells[in->b]);
  offer_pile(machine, deck, (CardPile)in->variant);
  if (machine->candidate_count > 0 || in->variant != PILE_DRAW)
    return HALT_NOT_YET;
  for (Cell kind = deck.first; kind < deck.end; kind += PILE_COUNT) {
    cells[kind + PILE_DRAW] = cells[kind + PILE_DISCARD];
    cells[kind + PILE_DISCARD] = 0;
  }
  offer_pile(machine, deck, PILE_DRAW);
  skm_event shuffle = {SKM_EVENT_SHUFFLE, 0, SKM_NONE, (int)cells[in->b], SKM_NONE, 0, 0, NULL};
  return machine->candidate_count == 0 || skm_log_event(machine, in, shuffle) ? HALT_NOT_YET : HALT_FAILED;
}

static bool move_card(Machine *machine, const Instruction *in, Cell card, CardPile to) {
  const skm_fight *fight = machine->fight;
  uint32_t from = (card - fight->fighters[fight->cells[card].fighter].deck) % PILE_COUNT;
  ASSERT(machine->cells[card] > 0);
  machine->cells[card]--;
  machine->cells[card - from + to]++;
  return tell_card(machine, in, card, (int)from, (int)to);
}

Halt skm_move_card(Machine *machine, const Instruction *in) {
  return move_card(machine, in, index_of(machine->cells[in->b]), (CardPile)in->variant) ? HALT_NOT_YET
                                                                                        : HALT_FAILED;
}

Halt skm_discard_hand(Machine *machine, const Instruction *in) {
  DeckCells deck = deck_of(machine, machine->cells[in->b]);
  for (Cell card = deck.first + PILE_HAND; card < deck.end; card += PILE_COUNT)
    while (machine->cells[card] > 0)
      if (!move_card(machine, in, card, PILE_DISCARD))
        return HALT_FAILED;
  return HALT_NOT_YET;
}

Halt skm_add_card(Machine *machine, const Instruction *in) {
  const skm_fight *fight = machine->fight;
  int fighter = (int)machine->cells[in->b];
  int action = (int)machine->cells[in->c];
  if ((uint32_t)fighter == fight->fighter_count)
    return HALT_NOT_YET;
  if (!skm_fight_is_card(fight, fighter, action)) {
    skm_fail_card(machine->error, site_place(machine, in), fight->fighters[fighter].about.definition,
                  skm_fight_name(fight, SKM_KIND_ACTION, action));
    return HALT_FAILED;
  }
  DeckCells deck = deck_of(machine, fighter);
  double total = 1;
  for (Cell cell = deck.first; cell < deck.end; cell++)
    total += machine->cells[cell];
  if (total > (double)MOST_CARDS) {
    skm_fail_count(machine->error, site_place(machine, in), "the number of cards in this deck", total,
                   MOST_CARDS);
    return skm_machine_failed(machine);
  }
  Cell card = fight->fighters[fighter].cards[skm_find_slot(fight, fighter, action)] + in->variant;
  machine->cells[card]++;
  return tell_card(machine, in, card, SKM_NONE, in->variant) ? HALT_NOT_YET : HALT_FAILED;
}
