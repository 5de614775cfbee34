#include "machine/field.h"

#include "machine/faults.h"
#include "machine/hit_points.h"
#include "machine/rare.h"

/* Whoever aimed at the leaver now aims at the comer. */
static void redirect_plans(Machine *machine, uint32_t leaver, uint32_t comer) {
  const skm_fight *fight = machine->fight;
  double *plans = machine->cells + fight->plans;
  double *targets = machine->cells + fight->plan_targets;
  plans[leaver] = targets[leaver] = 0;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (plans[fighter] != 0 && targets[fighter] == leaver &&
        targets_one(fight->fighters[fighter].targeting[index_of(plans[fighter]) - 1]))
      targets[fighter] = comer;
}

static bool exchange(Machine *machine, const Instruction *in, uint32_t one, uint32_t other) {
  const skm_fight *fight = machine->fight;
  double *positions = machine->cells + fight->positions;
  bool one_was_active = machine_in_active_place(machine, one);
  bool crosses = one_was_active != machine_in_active_place(machine, other);
  double place = positions[one];
  positions[one] = positions[other];
  positions[other] = place;
  if (crosses)
    skm_machine_count_standing(machine);
  if (crosses && fight->plans != NO_CELL)
    redirect_plans(machine, one_was_active ? one : other, one_was_active ? other : one);
  return skm_log_event(
      machine, in,
      (skm_event){SKM_EVENT_SWAP, 0, (int)one, (int)other, SKM_NONE, positions[one], positions[other], NULL});
}

static bool is_on_field(const Machine *machine, uint32_t fighter) {
  return fighter < machine->fight->fighter_count && machine_on_field(machine, fighter);
}

Halt skm_run_swap(Machine *machine, const Instruction *in) {
  uint32_t one = index_of(machine->cells[in->b]);
  uint32_t other = index_of(machine->cells[in->c]);
  if (one == other || !is_on_field(machine, one) || !is_on_field(machine, other))
    return HALT_NOT_YET;
  const Fighter *fighters = machine->fight->fighters;
  if (fighters[one].about.side != fighters[other].about.side) {
    skm_fail_swap(machine->error, site_place(machine, in), fighters[one].about.name,
                  fighters[other].about.name);
    return HALT_FAILED;
  }
  return exchange(machine, in, one, other) ? HALT_NOT_YET : HALT_FAILED;
}

Halt skm_run_shift(Machine *machine, const Instruction *in) {
  const skm_fight *fight = machine->fight;
  const double *positions = machine->cells + fight->positions;
  uint32_t mover = index_of(machine->cells[in->b]);
  if (!is_on_field(machine, mover) || !machine_in_active_place(machine, mover))
    return HALT_NOT_YET;
  Range line = fight_line(fight, mover);
  double last = smaller(line.last + 1 - line.first, fight->active[fight->fighters[mover].about.side]);
  double goal = larger(smaller(positions[mover] + round_down(machine->cells[in->c]), last), 1);
  while (positions[mover] != goal) {
    double next = positions[mover] + (goal > positions[mover] ? 1 : -1);
    uint32_t neighbour = line.first;
    while (positions[neighbour] != next)
      neighbour++;
    if (!exchange(machine, in, mover, neighbour))
      return HALT_FAILED;
  }
  return HALT_NOT_YET;
}

/* What became of past waves, and which were drawn, would only tell equal states apart. So a monster that
 * nothing can read any more is put back as it started, but with no hp. */
static void forget_past_waves(Machine *machine, uint32_t wave) {
  const skm_fight *fight = machine->fight;
  uint32_t last_rival = wave;
  while (last_rival + 1 < fight->wave_count &&
         fight->wave_numbers[last_rival + 1] == fight->wave_numbers[wave])
    last_rival++;
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    const CellInfo *info = &fight->cells[cell];
    uint32_t fighter = (uint32_t)info->fighter;
    if (fighter > fight->waves[last_rival].last || !fight->fighters[fighter].forgettable ||
        machine_on_field(machine, fighter) || skm_cell_traits(info->kind)->derived)
      continue;
    if (cell == fight->hp + fighter) {
      settle_hp(machine, fighter, 0);
      machine->cells[fight->status_count + fighter] = 0;
    } else {
      machine->cells[cell] = fight->start[cell];
    }
  }
}

void skm_enter_wave(Machine *machine, uint32_t wave) {
  const skm_fight *fight = machine->fight;
  machine->cells[fight->wave] = wave;
  if (fight->wave_round != NO_CELL)
    machine->cells[fight->wave_round] = 0;
  skm_machine_count_standing(machine);
  if (fight->wave_total < fight->wave_count)
    forget_past_waves(machine, wave);
}

Halt skm_pass_ticks(Machine *machine, const Instruction *in) {
  const skm_fight *fight = machine->fight;
  const double *stands = machine->cells + fight->stands;
  double *delays = machine->cells + in->b;
  double *left = machine->cells + fight->ticks;
  double least = INFINITY;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    least = stands[fighter] != 0 ? smaller(least, delays[fighter]) : least;
  double passed = larger(smaller(least, *left), 0);
  uint32_t most = least > *left ? 0 : (fight->model->random_ties ? fight->fighter_count : 1);
  *left -= passed;
  machine->weighted = false;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    if (stands[fighter] == 0)
      continue;
    if (delays[fighter] == least && machine->candidate_count < most)
      machine->candidates[machine->candidate_count++] = (Candidate){fighter, 1};
    delays[fighter] -= passed;
  }
  return passed == 0 || skm_log_draw(machine, in, SKM_EVENT_TICKS, passed, *left) ? HALT_NOT_YET
                                                                                  : HALT_FAILED;
}
