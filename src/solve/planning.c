#include "solve/planning.h"

static bool run_to_commitment(Machine *machine) {
  if (skm_machine_run(machine) == HALT_FAILED)
    return false;
  return stop_kind(machine->position.stop) == STOP_COMMIT ||
         skm_fail(machine->error, SKM_BAD_INPUT, NOWHERE,
                  "the fighter that is choosing can no longer make a plan");
}

bool skm_rewind_plans(Machine *machine, const Machine *at) {
  const skm_fight *fight = machine->fight;
  ASSERT(stop_kind(at->position.stop) == STOP_COMMIT && machine->pauses);
  if (machine != at)
    skm_machine_load(machine, at->cells, &at->position);
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    machine->cells[fight->plans + fighter] = machine->cells[fight->plan_targets + fighter] = 0;
  machine->cells[fight->commit_pass] = 0;
  machine_cue_label(machine, fight->planning);
  return run_to_commitment(machine);
}

uint32_t skm_plan_made(const Machine *machine, const Machine *at) {
  const skm_fight *fight = machine->fight;
  uint32_t fighter = stop_fighter(machine->position.stop);
  for (uint32_t i = 0; i < machine->move_count; i++) {
    Move move = machine->moves[i];
    if (move.slot + 1 == at->cells[fight->plans + fighter] &&
        (move.target == fight->fighter_count || move.target == at->cells[fight->plan_targets + fighter]))
      return i;
  }
  return 0;
}

bool skm_commit_to(Machine *machine, uint32_t move) {
  skm_machine_cue_move(machine, machine->moves[move]);
  return run_to_commitment(machine);
}

bool skm_find_digit(Machine *machine, const Machine *at, PlanDigit *digit) {
  *digit = (PlanDigit){.base = 1, .stride = 1};
  while (skm_machine_list_moves(machine)) {
    digit->count = machine->move_count;
    if (machine->position.stop == at->position.stop)
      return true;
    uint32_t move = 0;
    if (side_of(at->fight, machine->position.stop) == side_of(at->fight, at->position.stop)) {
      move = skm_plan_made(machine, at);
      digit->made += move * digit->stride;
      digit->stride *= digit->count;
    } else {
      digit->base *= digit->count;
    }
    if (!skm_commit_to(machine, move))
      return false;
  }
  return false;
}

bool skm_digit_chances(Mix mix, PlanDigit digit, double *chances) {
  double total = 0;
  memset(chances, 0, digit.count * sizeof *chances);
  for (const MixEntry *entry = mix.entries; entry < mix.entries + mix.count; entry++)
    if (plan_agrees(digit, entry->move)) {
      chances[digit_of(digit, entry->move)] += entry->chance;
      total += entry->chance;
    }
  for (uint32_t move = 0; total > 0 && move < digit.count; move++)
    chances[move] /= total;
  return total > 0;
}

uint32_t skm_draw_move(const double *chances, uint32_t count, uint64_t *stream) {
  double rest = random_fraction(stream);
  uint32_t drawn = 0;
  for (uint32_t move = 0; move < count && rest >= 0; move++) {
    drawn = chances[move] > 0 ? move : drawn;
    rest -= chances[move];
  }
  return drawn;
}
