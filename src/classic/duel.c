/* Neither player can change what the other may do, so the duel is a race, and the starter wins ties. */
#include "classic/duel.h"

#include <string.h>

enum { LONGEST_ROW = ROW_MARGIN + SKM_DUEL_MOST_MANA + 1 + ROW_MARGIN };

const ValueRange skm_duel_ranges[DUEL_NUMBERS] = {{"hp", 1, SKM_DUEL_MOST_HP},
                                                  {"mana", 0, SKM_DUEL_MOST_MANA},
                                                  {"the number of abilities", 0, SKM_DUEL_MOST_ABILITIES},
                                                  {"a damage", 0, SKM_DUEL_MOST_HP},
                                                  {"a cost", 0, SKM_DUEL_MOST_MANA}};

void skm_arsenal_fill(Arsenal *arsenal, const skm_duelist *duelist) {
  /* These loops have no branch on the numbers, which a processor could not foresee. */
  int too_dear = duelist->mana + 1;
  int strongest[SKM_DUEL_MOST_MANA + 2];
  memset(strongest, 0, (size_t)(too_dear + 1) * sizeof *strongest);
  for (int i = 0; i < duelist->ability_count; i++) {
    int cost = duelist->costs[i] < too_dear ? duelist->costs[i] : too_dear;
    strongest[cost] = duelist->damages[i] > strongest[cost] ? duelist->damages[i] : strongest[cost];
  }
  int count = 0;
  int to_beat = PLAIN_DAMAGE;
  for (int cost = 0; cost < too_dear; cost++) {
    arsenal->abilities[count] = (Ability){(int16_t)cost, (int16_t)strongest[cost]};
    count += strongest[cost] > to_beat;
    to_beat = strongest[cost] > to_beat ? strongest[cost] : to_beat;
  }
  arsenal->mana = duelist->mana;
  arsenal->count = count;
}

static void fill_margins(int16_t *row, int mana) {
  int16_t last = row[mana];
  for (int i = 0; i < ROW_MARGIN; i++)
    row[i - ROW_MARGIN] = UNREACHABLE;
  for (int i = 0; i < ROW_MARGIN; i++)
    row[mana + 1 + i] = last;
}

/* The fewest turns in which the player takes `hp`, or `enough` if that is no more. */
static int turns_to_kill(const skm_duelist *duelist, int hp, int enough, RowStep step) {
  if (enough == 1)
    return 1;
  Arsenal arsenal;
  skm_arsenal_fill(&arsenal, duelist);
  if (arsenal.count > 0 && arsenal.abilities[arsenal.count - 1].damage >= hp)
    return 1;
  int16_t rows[2][LONGEST_ROW];
  memset(rows[0] + ROW_MARGIN, 0, (size_t)(arsenal.mana + 1) * sizeof **rows);
  int turns = 0;
  for (int16_t *row = rows[0] + ROW_MARGIN; row[arsenal.mana] < hp && turns < enough;) {
    int16_t *next = rows[++turns % 2] + ROW_MARGIN;
    fill_margins(row, arsenal.mana);
    step(&arsenal, row, next);
    row = next;
  }
  return turns;
}

skm_duel_result skm_duel_race(const skm_duelist *starter, const skm_duelist *other, RowStep step) {
  int starters = turns_to_kill(starter, other->hp, other->hp / PLAIN_DAMAGE, step);
  int others = turns_to_kill(other, starter->hp, starters, step);
  return (skm_duel_result){starters == others, others};
}

/* A move from `mana` that does `damage` in all, where `rest` is the row for the turns after it. */
static Ability best_move(const Arsenal *arsenal, int mana, int damage, const int16_t *rest) {
  for (int i = arsenal->count; i-- > 0;) {
    Ability ability = arsenal->abilities[i];
    if (ability.cost <= mana && ability.damage + rest[mana - ability.cost] == damage)
      return ability;
  }
  int room = arsenal->mana - mana;
  return (Ability){(int16_t) - (room < PLAIN_MANA ? room : PLAIN_MANA), PLAIN_DAMAGE};
}

bool skm_duel_best_line(const skm_duelist *duelist, int turns, const skm_allocator *allocator,
                        Ability *moves) {
  Arsenal arsenal;
  skm_arsenal_fill(&arsenal, duelist);
  size_t stride = (size_t)arsenal.mana + 1 + 2 * (size_t)ROW_MARGIN;
  int16_t *rows = skm_allocate(allocator, (size_t)turns + 1, stride * sizeof *rows);
  if (!rows)
    return false;
  int16_t *row = rows + ROW_MARGIN;
  for (int turn = 0; turn < turns; turn++, row += stride) {
    fill_margins(row, arsenal.mana);
    skm_row_step_fastest()(&arsenal, row, row + stride);
  }
  for (int turn = 0, mana = arsenal.mana; turn < turns; turn++, row -= stride) {
    moves[turn] = best_move(&arsenal, mana, row[mana], row - stride);
    mana -= moves[turn].cost;
  }
  skm_release(allocator, rows);
  return true;
}

static bool check(DuelNumber number, int value, skm_error *error) {
  return skm_range_check_given(&skm_duel_ranges[number], value, error);
}

static bool check_duelist(const skm_duelist *duelist, skm_error *error) {
  bool ok = check(DUEL_HP, duelist->hp, error) && check(DUEL_MANA, duelist->mana, error) &&
            check(DUEL_ABILITIES, duelist->ability_count, error);
  for (int i = 0; ok && i < duelist->ability_count; i++)
    ok = check(DUEL_DAMAGE, duelist->damages[i], error) && check(DUEL_COST, duelist->costs[i], error);
  return ok;
}

skm_status skm_duel_solve(const skm_duelist *starter, const skm_duelist *other, skm_duel_result *result,
                          skm_error *error) {
  skm_error failure;
  bool ok = check_duelist(starter, &failure) && check_duelist(other, &failure);
  if (ok)
    *result = skm_duel_race(starter, other, skm_row_step_fastest());
  return skm_finish(ok, &failure, error);
}
