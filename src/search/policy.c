#include "search/policy.h"

void skm_policy_free(Policy *policy) {
  if (!policy)
    return;
  Arena arena = policy->arena;
  skm_arena_free(&arena);
}

void skm_begin_fight(Machine *machine, const Machine *origin, uint64_t key) {
  if (!origin) {
    skm_machine_restart(machine, key);
    return;
  }
  skm_machine_load(machine, origin->cells, &origin->position);
  machine->position.turns = 0;
  skm_machine_rekey(machine, key);
}

void skm_policy_think(const Policy *policy, const Machine *machine, Thought *thought) {
  thought->input_count = skm_senses_read_state(&policy->senses, machine, thought->inputs);
  thought->option_count = machine->move_count;
  skm_senses_read_moves(&policy->senses, machine, thought->options);
  skm_network_think(&policy->network, thought);
}

uint64_t skm_thought_work(const Policy *policy, const Thought *thought) {
  return 1 + (policy->senses.gauge_count + 4 * thought->input_count + 16 * thought->option_count) / 32;
}

uint32_t skm_policy_pick(const Policy *policy, const Machine *machine, Thought *thought, uint64_t *whims) {
  /* A stall suits the monsters, but can never win for the heroes. */
  bool restless = machine->position.turns > policy->patience &&
                  stop_fighter(machine->position.stop) <= machine->fight->heroes.last;
  return policy->bluffs || restless ? skm_thought_draw(thought, whims) : skm_thought_best(thought);
}

double skm_policy_score(const Policy *policy, const Machine *machine, double margin) {
  bool won = machine->position.stop == STOP_WIN;
  double closeness = 1 - skm_senses_hp_left(&policy->senses, machine->cells, SKM_MONSTERS) +
                     skm_senses_hp_left(&policy->senses, machine->cells, SKM_HEROES) / 4;
  /* With another way to win, holding out may bring one nearer. */
  if (machine->fight->model->win_if)
    closeness += won ? 1 : machine->position.turns / (machine->position.turns + policy->usual_turns);
  return won + margin * closeness;
}
