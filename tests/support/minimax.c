#include "support/minimax.h"

#include <stdlib.h>

enum { UNKNOWN, WINS, LOSES };

typedef struct Game {
  const skm_duelist *players[2];
  unsigned char *known;
} Game;

typedef struct Position {
  int mover;
  int hp[2], mana[2];
} Position;

static size_t index_of(const Game *game, const Position *position) {
  size_t index = (size_t)position->mover;
  for (int i = 0; i < 2; i++) {
    index = index * (size_t)(game->players[i]->hp + 1) + (size_t)position->hp[i];
    index = index * (size_t)(game->players[i]->mana + 1) + (size_t)position->mana[i];
  }
  return index;
}

static bool mover_wins(const Game *game, Position position);

static bool move_wins(const Game *game, Position position, int damage, int mana_left) {
  position.mana[position.mover] = mana_left;
  position.mover = !position.mover;
  position.hp[position.mover] -= damage;
  return position.hp[position.mover] <= 0 || !mover_wins(game, position);
}

static bool mover_wins(const Game *game, Position position) {
  unsigned char *known = &game->known[index_of(game, &position)];
  if (*known != UNKNOWN)
    return *known == WINS;
  const skm_duelist *player = game->players[position.mover];
  int mana = position.mana[position.mover];
  bool wins = false;
  for (int i = 0; !wins && i < player->ability_count; i++) {
    bool is_a_pass = player->damages[i] == 0 && player->costs[i] == 0; /* which would make a loop */
    if (player->costs[i] <= mana && !is_a_pass)
      wins = move_wins(game, position, player->damages[i], mana - player->costs[i]);
  }
  wins = wins || move_wins(game, position, 1, mana + 5 < player->mana ? mana + 5 : player->mana);
  *known = wins ? WINS : LOSES;
  return wins;
}

bool minimax_starter_wins(const skm_duelist *starter, const skm_duelist *other) {
  Game game = {{starter, other}, NULL};
  Position start = {0, {starter->hp, other->hp}, {starter->mana, other->mana}};
  game.known = calloc(2, index_of(&game, &start) + 1);
  if (!game.known)
    abort();
  bool wins = mover_wins(&game, start);
  free(game.known);
  return wins;
}
