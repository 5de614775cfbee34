/* The mana duel as a race: each player's fewest turns to kill. */
#ifndef SKM_CLASSIC_DUEL_H
#define SKM_CLASSIC_DUEL_H

#include "classic/job.h"

enum { PLAIN_DAMAGE = 1, PLAIN_MANA = 5 };

typedef enum DuelNumber {
  DUEL_HP,
  DUEL_MANA,
  DUEL_ABILITIES,
  DUEL_DAMAGE,
  DUEL_COST,
  DUEL_NUMBERS
} DuelNumber;

extern const ValueRange skm_duel_ranges[DUEL_NUMBERS];

typedef struct Ability {
  int16_t cost, damage;
} Ability;

/* The abilities that are worth using, by rising cost: each does more than all before it. */
typedef struct Arsenal {
  int mana;
  int count;
  Ability abilities[SKM_DUEL_MOST_MANA + 1];
} Arsenal;

void skm_arsenal_fill(Arsenal *arsenal, const skm_duelist *duelist);

/* A row holds, for each amount of mana from 0 to the arsenal's, the most damage that some number of turns
 * can do. ROW_MARGIN cells before it are unreachable, and as many after it repeat its last. */
enum { ROW_MARGIN = 32, UNREACHABLE = INT16_MIN };

/* Each makes the row for one turn more, without its margins, on which it may scribble to the right. */
typedef void (*RowStep)(const Arsenal *arsenal, const int16_t *row, int16_t *next);
void skm_row_step_plain(const Arsenal *arsenal, const int16_t *row, int16_t *next);

/* The one that suits this processor. */
RowStep skm_row_step_fastest(void);

/* For players whose numbers are in range. */
skm_duel_result skm_duel_race(const skm_duelist *starter, const skm_duelist *other, RowStep step);

/* Fills `moves` with the most damaging `turns` moves, in order. The plain attack, the only one that does
 * PLAIN_DAMAGE, costs minus the mana that it restores. False if memory is refused. */
bool skm_duel_best_line(const skm_duelist *duelist, int turns, const skm_allocator *allocator,
                        Ability *moves);

#endif
