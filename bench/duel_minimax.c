/* Names the winner of each duel in a file of sound cases, by minimax. */
#include "support/harness.h"
#include "support/minimax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

static int next_number(void) {
  return (int)strtol(strtok(NULL, spaces), NULL, 10);
}

int main(int count, char **words) {
  if (count != 2)
    return EXIT_FAILURE;
  char *text = harness_read_file(words[1], NULL);
  for (const char *starter = strtok(text, spaces); starter; starter = strtok(NULL, spaces)) {
    const char *other = NULL;
    skm_duelist players[2];
    int numbers[2][2 * SKM_DUEL_MOST_ABILITIES];
    for (int i = 0; i < 2; i++) {
      other = i == 1 ? strtok(NULL, spaces) : NULL;
      players[i].hp = next_number();
      players[i].mana = next_number();
    }
    for (int i = 0; i < 2; i++) {
      players[i].ability_count = next_number();
      players[i].damages = numbers[i];
      players[i].costs = numbers[i] + players[i].ability_count;
      for (int j = 0; j < 2 * players[i].ability_count; j++)
        numbers[i][j] = next_number();
    }
    puts(minimax_starter_wins(&players[0], &players[1]) ? starter : other);
  }
  free(text);
  return EXIT_SUCCESS;
}
