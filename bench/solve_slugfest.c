/* fights/slugfest.yaml at a given size. A row is the hero's hp, and a column the ogre's. */
#include "baseline.h"

#include <string.h>

int main(int count, char **words) {
  int size = number_argument(count, words);
  Attack sword = {.miss = 1};
  Attack club = {.miss = 1};
  add_roll(&sword, 0.7, 2, 6, 3);
  add_roll(&club, 0.6, 1, 12, 5);
  double repeats = 1 / (1 - sword.miss * club.miss);

  /* Before the rows are those of a fallen hero, and before the columns those of a fallen ogre. */
  double *table = new_table((size_t)(MOST_DAMAGE + size) * (size_t)size);
  double *row = new_table((size_t)MOST_DAMAGE + (size_t)size);
  for (int i = 0; i < MOST_DAMAGE; i++)
    row[i] = 1;
  double *ogre_to_move = row + MOST_DAMAGE;
  double win = 0;
  for (int hp = 0; hp < size; hp++) {
    double *hero_to_move = table + (size_t)(MOST_DAMAGE + hp) * (size_t)size;
    memset(ogre_to_move, 0, (size_t)size * sizeof *row);
    add_after_hits(&club, hero_to_move, size, ogre_to_move, size);
    for (int i = 0; i < size; i++) {
      win = hero_to_move[i] =
          (after_hits(&sword, ogre_to_move + i, 1) + sword.miss * ogre_to_move[i]) * repeats;
      ogre_to_move[i] += club.miss * win;
    }
  }
  free(table);
  free(row);
  return print_chance(win);
}
