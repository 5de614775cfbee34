/* The invariants of a machine at a stop, which builds with assertions check. */
#include "base/assert.h"
#include "machine/machine.h"
#include <math.h>

static void validate_cells(const Machine *machine) {
  const skm_fight *fight = machine->fight;
  bool reacting = stop_kind(machine->position.stop) == STOP_REACTION;
  double statuses = 0;
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    const CellInfo *info = &fight->cells[cell];
    double content = machine->cells[cell];
    if (isnan(fight->start[cell])) /* a cell of a stat sheet that holds no number, and is never read */
      continue;
    ASSERT(info->varies || info->kind == CELL_RUNNING || content == fight->start[cell]);
    ASSERT(content == floor(content) || skm_cell_is_fractional(fight, cell));
    ASSERT(reacting || content == 0 || (info->kind != CELL_RUNNING && info->kind != CELL_ACTION));
    ASSERT(content >= 0 || info->kind == CELL_STAT || info->kind == CELL_SHARED ||
           info->kind == CELL_WINDOW_AMOUNT || info->kind == CELL_WINDOW_DETAIL || info->kind == CELL_CALLS);
    statuses += info->kind == CELL_STATUS && content != 0;
    statuses -= info->kind == CELL_STATUS_COUNT ? content : 0;
  }
  ASSERT(statuses == 0);
}

static void validate_fighters(const Machine *machine) {
  const skm_fight *fight = machine->fight;
  const double *cells = machine->cells;
  double standing[2] = {0};
  double living[2] = {0};
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    double hp = cells[fight->hp + fighter];
    bool alive = hp > 0 && machine_on_field(machine, fighter);
    bool stands = alive && machine_in_active_place(machine, fighter);
    ASSERT(hp >= 0 && hp <= fmax(cells[fight->max_hp + fighter], 0));
    ASSERT(cells[fight->alive + fighter] == alive && cells[fight->stands + fighter] == stands);
    living[fight->fighters[fighter].about.side] += alive;
    standing[fight->fighters[fighter].about.side] += stands;
  }
  for (uint32_t side = 0; side < 2; side++)
    ASSERT(cells[fight->living + side] == living[side] && cells[fight->standing + side] == standing[side]);
}

/* Each line holds the places from 1 up once each, as far as their sum and the sum of their squares tell. */
static void validate_places(const Machine *machine, Range line) {
  double sum = 0;
  double squares = 0;
  for (uint32_t fighter = line.first; fighter <= line.last; fighter++) {
    double place = machine->cells[machine->fight->positions + fighter];
    double listed = fighter + 1 - line.first;
    sum += place - listed;
    squares += place * place - listed * listed;
  }
  ASSERT(sum == 0 && squares == 0);
}

static void validate_stop(const Machine *machine, const skm_fight *fight, Stop stop) {
  ASSERT(stop_row(fight, stop) < fight->stops + fight->stop_count && stop_row(fight, stop)->stop == stop);
  ASSERT((machine->stack_size > 0) == (stop_kind(stop) == STOP_REACTION));
  ASSERT(machine->candidate_count == 0);
  ASSERT(!stop_is_choice(stop) ||
         machine->cells[fight->stands + stop_fighter(stop)] == (stop_kind(stop) != STOP_REPLACEMENT));
}

void skm_machine_validate(const Machine *machine) {
  const skm_fight *fight = machine->fight;
  validate_stop(machine, fight, machine->position.stop);
  validate_cells(machine);
  validate_fighters(machine);
  if (fight->positions != NO_CELL) {
    validate_places(machine, fight->heroes);
    validate_places(machine, fight->waves[machine_wave(machine)]);
  }
}
