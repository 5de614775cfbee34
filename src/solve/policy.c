#include "solve/policy.h"

typedef struct MixSpan {
  uint32_t first, count;
} MixSpan;

SolvedPolicy skm_solved_policy_make(Resources *resources, Store *moves) {
  return (SolvedPolicy){.resources = resources,
                        .moves = moves,
                        .spans = {.allocator = &resources->allocator,
                                  .key_size = sizeof(StateKey),
                                  .value_size = 2 * sizeof(MixSpan)}};
}

void skm_solved_policy_clear(SolvedPolicy *policy) {
  if (!policy->resources)
    return;
  skm_key_table_free(&policy->spans);
  RELEASE(policy->resources, policy->entries);
  RELEASE(policy->resources, policy->outcomes);
}

bool skm_solved_policy_set_mix(SolvedPolicy *policy, StateKey key, skm_side side, const double *chances,
                               uint32_t count, uint32_t stride) {
  if (!RESERVE(policy->resources, policy->entries, policy->entries.count + count))
    return false;
  MixSpan *spans = skm_key_table_reach(&policy->spans, &key);
  if (!spans)
    return skm_fail_memory(policy->resources->error);
  spans[side].first = (uint32_t)policy->entries.count;
  for (uint32_t plan = 0; plan < count; plan++)
    if (chances[plan] > 0)
      policy->entries.items[policy->entries.count++] = (MixEntry){chances[plan], plan * stride};
  spans[side].count = (uint32_t)policy->entries.count - spans[side].first;
  ASSERT(spans[side].count > 0);
  return true;
}

Mix skm_solved_policy_mix(const SolvedPolicy *policy, StateKey key, skm_side side, MixEntry *pure) {
  size_t number = 0;
  if (!skm_key_table_find(&policy->spans, &key, &number)) {
    *pure = (MixEntry){1, policy_move(policy, key)};
    return (Mix){pure, 1};
  }
  MixSpan span = ((const MixSpan *)key_table_value(&policy->spans, number))[side];
  return (Mix){policy->entries.items + span.first, span.count};
}

static bool add_share(SolvedPolicy *policy, const TableMove *move, double share, bool ended) {
  for (uint32_t i = ended ? move->open : 0; i < (ended ? move->count : move->open); i++) {
    Outcome outcome = move->outcomes[i];
    outcome.chance = kept_possible(outcome.chance * share);
    if (!PUSH(policy->resources, policy->outcomes, outcome))
      return false;
  }
  if (!ended)
    return true;
  for (int ending = 0; ending < ENDINGS; ending++)
    policy->mixed.endings[ending] += share * move->endings[ending];
  policy->mixed.goal += share * move->goal;
  policy->mixed.rounds += share * move->rounds;
  return true;
}

const TableMove *skm_solved_policy_blend(SolvedPolicy *policy, const TransitionTable *table, StateKey key) {
  MixEntry unused;
  Mix rows = skm_solved_policy_mix(policy, key, SKM_HEROES, &unused);
  Mix columns = skm_solved_policy_mix(policy, key, SKM_MONSTERS, &unused);
  ASSERT(rows.entries != &unused);
  if (rows.count == 1 && columns.count == 1)
    return &table->moves[rows.entries->move + columns.entries->move];
  policy->mixed = (TableMove){0};
  policy->outcomes.count = 0;
  for (int ended = 0; ended < 2; ended++) {
    policy->mixed.open = (uint32_t)policy->outcomes.count;
    for (const MixEntry *row = rows.entries; row < rows.entries + rows.count; row++)
      for (const MixEntry *column = columns.entries; column < columns.entries + columns.count; column++)
        if (!add_share(policy, &table->moves[row->move + column->move], row->chance * column->chance, ended))
          return NULL;
  }
  policy->mixed.outcomes = policy->outcomes.items;
  policy->mixed.count = (uint32_t)policy->outcomes.count;
  return &policy->mixed;
}
