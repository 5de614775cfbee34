/* The machine's changes to hp. While tracing, each also narrows the range of starting hp over which it would
 * have done the same. */
#ifndef SKM_MACHINE_HIT_POINTS_H
#define SKM_MACHINE_HIT_POINTS_H

#include "machine/machine.h"
#include "script/arithmetic.h"

/* Notes that the step relies on the fighter's hp now being from `low` to `high`. */
static inline void rely_on_hp(Machine *machine, uint32_t fighter, double low, double high) {
  Trace *trace = machine->trace;
  if (!trace || fighter >= MOST_TRACED || (trace->settled >> fighter & 1))
    return;
  double shift = trace->start[fighter] - machine->cells[machine->fight->hp + fighter];
  trace->low[fighter] = larger(trace->low[fighter], low + shift);
  trace->high[fighter] = smaller(trace->high[fighter], high + shift);
}

static inline void rely_on_exact_hp(Machine *machine, uint32_t fighter) {
  double hp = machine->cells[machine->fight->hp + fighter];
  rely_on_hp(machine, fighter, hp, hp);
}

static inline void rely_on_comparison(Machine *machine, uint32_t fighter, double other, unsigned variant) {
  double hp = machine->cells[machine->fight->hp + fighter];
  if (number_less(hp, other) && variant != READS_HP_IF_LESS)
    rely_on_hp(machine, fighter, -INFINITY, round_up(other) - 1);
  else if (number_less(other, hp) && variant != READS_HP_IF_MORE)
    rely_on_hp(machine, fighter, round_down(other) + 1, INFINITY);
  else
    rely_on_exact_hp(machine, fighter);
}

/* Sets hp to a value that does not depend on what it was. True if that felled the fighter. */
static inline bool settle_hp(Machine *machine, uint32_t fighter, double hp) {
  const skm_fight *fight = machine->fight;
  double *cells = machine->cells;
  if (machine->trace && fighter < MOST_TRACED)
    machine->trace->settled |= UINT64_C(1) << fighter;
  cells[fight->hp + fighter] = hp;
  uint32_t side = fighter > fight->heroes.last;
  double change = (hp > 0 && machine_on_field(machine, fighter)) - cells[fight->alive + fighter];
  cells[fight->alive + fighter] += change;
  cells[fight->living + side] += change;
  if (fight->has_bench && machine_in_active_place(machine, fighter)) {
    cells[fight->stands + fighter] += change;
    cells[fight->standing + side] += change;
  }
  return change < 0;
}

/* Adds a whole number to hp, within 0..max_hp. True if that felled the fighter. */
static inline bool shift_hp(Machine *machine, uint32_t fighter, double change) {
  const skm_fight *fight = machine->fight;
  double *hp = &machine->cells[fight->hp + fighter];
  double most = larger(machine->cells[fight->max_hp + fighter], 0);
  if (*hp + change <= 0) {
    rely_on_hp(machine, fighter, -INFINITY, -change);
    return settle_hp(machine, fighter, 0);
  }
  if (*hp + change > most) {
    rely_on_hp(machine, fighter, most - change + 1, INFINITY);
    return settle_hp(machine, fighter, most);
  }
  if (*hp == 0)
    return settle_hp(machine, fighter, change);
  rely_on_hp(machine, fighter, 1 - change, most - change);
  *hp += change;
  return false;
}

/* Damage or healing by a whole number, which does nothing to the fallen. Only healing reaches the bench.
 * Stores how far hp moved. */
static inline bool strike_hp(Machine *machine, uint32_t fighter, double change, bool result_used,
                             double *moved) {
  const skm_fight *fight = machine->fight;
  double *hp = &machine->cells[fight->hp + fighter];
  double before = *hp;
  if (machine->cells[(change > 0 ? fight->alive : fight->stands) + fighter] == 0) {
    *moved = 0;
    return false;
  }
  if (result_used && (before + change <= 0 || before + change > machine->cells[fight->max_hp + fighter]))
    rely_on_exact_hp(machine, fighter);
  bool fell = shift_hp(machine, fighter, change);
  *moved = fabs(*hp - before);
  return fell;
}

#endif
