#include "learn/policy.h"

void skm_policy_free(LearnedPolicy *policy) {
  if (!policy)
    return;
  Arena arena = policy->arena;
  skm_arena_free(&arena);
}

void skm_begin_fight(Machine *machine, const Machine *origin, uint64_t key) {
  machine->work = 0;
  if (!origin) {
    skm_machine_restart(machine, key);
    return;
  }
  skm_machine_load(machine, origin->cells, &origin->position);
  machine->position.turns = 0;
  skm_machine_rekey(machine, key);
}

size_t skm_activations_size(const LearnedPolicy *policy) {
  return policy->features.most_inputs * sizeof(SparseInput) +
         policy->features.fight->most_moves * sizeof(MoveFeatures);
}

void skm_activations_place(Activations *activations, const LearnedPolicy *policy, void *memory) {
  activations->inputs = memory;
  activations->moves = (MoveFeatures *)(activations->inputs + policy->features.most_inputs);
}

uint64_t skm_policy_evaluate(const LearnedPolicy *policy, const Machine *machine, Activations *activations) {
  activations->input_count = skm_features_read_state(&policy->features, machine, activations->inputs);
  activations->move_count = machine->move_count;
  skm_features_read_moves(&policy->features, machine, activations->moves);
  skm_network_forward(&policy->network, activations);
  return 1 +
         (policy->features.encoder_count + 4 * activations->input_count + 16 * activations->move_count) / 32;
}

static uint32_t choose_by_priority(const LearnedPolicy *policy, const Machine *machine) {
  const skm_fight *fight = machine->fight;
  const ActionPriority *priorities =
      policy->priorities + policy->features.first_rows[stop_fighter(machine->position.stop)];
  uint32_t best = 0;
  double least = 0;
  for (uint32_t i = 0; i < machine->move_count; i++) {
    Move move = machine->moves[i];
    ActionPriority priority = priorities[move.slot];
    double measure = machine->cells[fight->hp + move.target] * (priority.aim == PRIORITY_STRONGEST ? -1 : 1);
    if (priority.aim == PRIORITY_MOST_HURT && move.target < fight->fighter_count)
      measure /= policy->features.full_hp[move.target];
    uint32_t best_slot = machine->moves[best].slot;
    if (i == 0 || (move.slot == best_slot ? measure < least : priority.rank < priorities[best_slot].rank)) {
      best = i;
      least = measure;
    }
  }
  return best;
}

uint32_t skm_policy_choose(const LearnedPolicy *policy, const Machine *machine, Activations *activations,
                           uint64_t *policy_stream, uint64_t *work) {
  skm_side side = choosing_side(machine);
  if (policy->by_priority[side]) {
    *work += 1 + machine->move_count / 8;
    return choose_by_priority(policy, machine);
  }
  *work += skm_policy_evaluate(policy, machine, activations);
  /* A stall suits the monsters, but can never win for the heroes, who had better try something else. */
  bool stalled = side == SKM_HEROES && machine->position.turns > policy->patience / 2;
  return policy->bluffs || stalled ? skm_activations_draw(activations, policy_stream)
                                   : skm_activations_best(activations);
}
