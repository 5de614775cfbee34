#include "analysis/census.h"

bool skm_census_start(Census *census, const skm_fight *fight) {
  const skm_allocator *allocator = &fight->arena.allocator;
  *census =
      (Census){.arena = {.allocator = *allocator},
               .endings = {.allocator = allocator, .key_size = sizeof(Ending), .value_size = sizeof(Share)}};
  double ***tables[] = {&census->uses, &census->damage, &census->hp, &census->final_hp};
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    double **rows = *tables[i] = ARENA_NEW(&census->arena, double *, fight->fighter_count);
    if (!rows)
      return false;
    bool by_action = tables[i] == &census->uses || tables[i] == &census->damage;
    for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
      int last = by_action ? fight->fighters[fighter].about.action_count : MOST_DETAILED_ROUNDS;
      if (!(rows[fighter] = ARENA_NEW(&census->arena, double, (size_t)last + 1)))
        return false;
    }
  }
  return true;
}

void skm_census_free(Census *census) {
  skm_key_table_free(&census->endings);
  skm_arena_free(&census->arena);
}

bool skm_census_count_ending(Census *census, Playout *playout, double weight) {
  const Machine *machine = &playout->machine;
  uint32_t measure_count = machine->fight->model->names[SKM_KIND_MEASURE].count;
  if (!skm_playout_measure(playout))
    return false;
  for (uint32_t figure = 0; figure <= measure_count; figure++) {
    /* Adding 0 turns -0 into 0, which has other bytes. */
    double value = (figure < measure_count ? playout->measures[figure] : machine->position.round) + 0.0;
    Share *share = skm_key_table_reach(&census->endings, &(Ending){figure, value});
    if (!share)
      return skm_fail_memory(machine->error);
    share->value = value;
    share->chance += weight;
    share->win_chance += machine->position.stop == STOP_WIN ? weight : 0;
  }
  return true;
}
