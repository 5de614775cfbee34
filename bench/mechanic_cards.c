/* fights/mechanic-cards.yaml. There is a grid for each draw pile that a turn can start with. */
#include "mechanic.h"

/* A set of cards is numbered by its counts, with the cuts as the lowest digit. */
enum { KINDS = 3, CARDS = 9, HAND = 3, SETS = 5 * 4 * 3, FULL = SETS - 1 };
static const int radix[KINDS] = {5, 4, 3}, unit[KINDS] = {1, 5, 20};

static int count_in(int set, int kind) {
  return set / unit[kind] % radix[kind];
}

static int size_of(int set) {
  return count_in(set, 0) + count_in(set, 1) + count_in(set, 2);
}

static double choose(int from, int taken) {
  double ways = 1;
  for (int i = 0; i < taken; i++)
    ways = ways * (from - i) / (i + 1);
  return ways;
}

static double chance_of_hand(int pile, int hand) {
  double ways = size_of(hand) == HAND;
  for (int kind = 0; kind < KINDS; kind++)
    ways *= choose(count_in(pile, kind), count_in(hand, kind));
  return ways / choose(size_of(pile), HAND);
}

/* `plays` has the values of playing each kind, with the pile that the hand leaves. */
static void add_hand(double *restrict row, double chance, int hand, double *const plays[KINDS], int size) {
  const double *held[KINDS];
  int some = count_in(hand, 0) ? 0 : count_in(hand, 1) ? 1 : 2;
  for (int kind = 0; kind < KINDS; kind++)
    held[kind] = plays[count_in(hand, kind) ? kind : some];
  for (int i = 0; i < size; i++)
    row[i] += chance * greater(held[0][i], greater(held[1][i], held[2][i]));
}

static double solve(int size) {
  static double chances[SETS][SETS];
  Attack cards[KINDS] = {attack_of(1, 0, 0, 4), attack_of(1, 1, 8, 0), attack_of(0.5, 0, 0, 10)};
  Attack club = attack_of(1, 1, 8, 0);
  Grid grids[SETS];
  double *plays[SETS][KINDS];
  int piles[SETS], pile_count = 0;
  for (int pile = 1; pile < SETS; pile++) {
    if (size_of(pile) % HAND)
      continue;
    piles[pile_count++] = pile;
    grids[pile] = new_grid(size, size);
    for (int kind = 0; kind < KINDS; kind++)
      plays[pile][kind] = new_row(size);
    for (int hand = 0; hand <= pile; hand++)
      chances[pile][hand] = chance_of_hand(pile, hand);
  }
  double *ogre_moves = new_row(size);
  set_fallen(ogre_moves, 1);
  for (int hp = 1; hp <= size; hp++) {
    for (const int *pile = piles; pile < piles + pile_count; pile++) {
      before_attack(&club, row_of(grids[*pile], hp), grids[*pile].stride, ogre_moves, size);
      for (int kind = 0; kind < KINDS; kind++)
        before_attack(&cards[kind], ogre_moves, 1, plays[*pile][kind], size);
    }
    for (const int *pile = piles; pile < piles + pile_count; pile++)
      for (int hand = 0; hand <= *pile; hand++)
        if (chances[*pile][hand] > 0)
          add_hand(row_of(grids[*pile], hp), chances[*pile][hand], hand,
                   plays[hand == *pile ? FULL : *pile - hand], size);
  }
  double win = row_of(grids[FULL], size)[size - 1];
  for (const int *pile = piles; pile < piles + pile_count; pile++) {
    free(grids[*pile].cells);
    for (int kind = 0; kind < KINDS; kind++)
      free_row(plays[*pile][kind]);
  }
  free_row(ogre_moves);
  return win;
}

static int play(uint64_t *dice) {
  int deck[CARDS] = {0, 0, 0, 0, 1, 1, 1, 2, 2};
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE, left = 0; hero > 0; hero -= roll(dice, 8)) {
    int best = 0;
    left = left ? left : CARDS;
    for (int i = 0; i < HAND; i++, left--) {
      int at = roll(dice, left) - 1, card = deck[at];
      deck[at] = deck[left - 1];
      deck[left - 1] = card;
      best = card > best ? card : best;
    }
    ogre -= best == 2 ? 10 * (roll(dice, 2) - 1) : best == 1 ? roll(dice, 8) : 4;
    if (ogre <= 0)
      return 1;
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
