#include "analysis/counts.h"

bool skm_counts_start(FightCounts *counts, const skm_fight *fight) {
  const skm_allocator *allocator = &fight->arena.allocator;
  *counts = (FightCounts){
      .arena = {.allocator = *allocator},
      .endings = {.allocator = allocator, .key_size = sizeof(FigureValue), .value_size = sizeof(skm_share)}};
  double ***tables[] = {&counts->uses, &counts->damage, &counts->hp, &counts->final_hp};
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    double **rows = *tables[i] = ARENA_NEW(&counts->arena, double *, fight->fighter_count);
    if (!rows)
      return false;
    bool by_action = tables[i] == &counts->uses || tables[i] == &counts->damage;
    for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
      int last = by_action ? fight->fighters[fighter].about.action_count : MOST_DETAILED_ROUNDS;
      if (!(rows[fighter] = ARENA_NEW(&counts->arena, double, (size_t)last + 1)))
        return false;
    }
  }
  return true;
}

void skm_counts_free(FightCounts *counts) {
  skm_key_table_free(&counts->endings);
  skm_arena_free(&counts->arena);
}

bool skm_counts_count_ending(FightCounts *counts, Playout *playout, double weight) {
  const Machine *machine = &playout->machine;
  uint32_t measure_count = machine->fight->model->names[SKM_KIND_MEASURE].count;
  if (!skm_playout_measure(playout))
    return false;
  for (uint32_t figure = 0; figure <= measure_count; figure++) {
    /* Adding 0 turns -0 into 0, which has other bytes. */
    double value = (figure < measure_count ? playout->measures[figure] : machine->position.round) + 0.0;
    skm_share *share = skm_key_table_reach(&counts->endings, &(FigureValue){figure, value});
    if (!share)
      return skm_fail_memory(machine->error);
    share->value = value;
    share->chance += weight;
    share->win_chance += machine->position.stop == STOP_WIN ? weight : 0;
  }
  return true;
}
