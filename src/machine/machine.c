#include "machine/machine.h"

#include "base/format_limits.h"
#include "base/random.h"
#include <math.h>
#include <string.h>

/* A link in a chain of hooks takes at most two calls; a few more lead up to the first. */
enum { MOST_CALLS = 2 * MOST_NESTING + 8 };

static uint32_t most_candidates(const skm_fight *fight) {
  return fight->fighter_count > fight->most_moves ? fight->fighter_count : fight->most_moves;
}

/* One block, with a cache line to spare at each end so that two threads' machines never share one. */
static bool allocate_parts(Machine *machine) {
  enum { PADDING = 8 };
  const skm_fight *fight = machine->fight;
  size_t stack = (size_t)MOST_CALLS * (machine->program->longest_live + 1);
  size_t candidates = most_candidates(fight) * sizeof(Candidate) / sizeof(double);
  size_t asks = fight->fighter_count / sizeof(double) + 1;
  size_t words = PADDING + fight->cell_count + stack + candidates + fight->most_moves + asks + PADDING;
  machine->block = machine->allocator.resize(machine->allocator.context, NULL, words * sizeof(double));
  if (!machine->block)
    return false;
  machine->cells = (double *)machine->block + PADDING;
  machine->stack = machine->cells + fight->cell_count;
  machine->candidates = (Candidate *)(machine->stack + stack);
  machine->moves = (Move *)(machine->candidates + most_candidates(fight));
  machine->asks = (bool *)(machine->moves + fight->most_moves);
  return true;
}

bool skm_machine_init(Machine *machine, const skm_fight *fight, Purpose purpose,
                      const skm_allocator *allocator, skm_error *error) {
  *machine = (Machine){.fight = fight,
                       .program = &fight->programs[purpose],
                       .allocator = *allocator,
                       .max_turns = UINT32_MAX,
                       .error = error};
  if (!allocate_parts(machine))
    return skm_fail_memory(error);
  memcpy(machine->cells, fight->start, fight->cell_count * sizeof(double));
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    machine->asks[fighter] = fighter_plays_perfectly(fight, fighter);
  skm_machine_seat(machine, machine->asks, SKM_HEROES);
  return true;
}

void skm_machine_free(Machine *machine) {
  skm_release(&machine->allocator, machine->block);
  machine->block = NULL;
}

void skm_machine_seat(Machine *machine, const bool *asks, skm_side first) {
  const skm_fight *fight = machine->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    machine->asks[fighter] = asks[fighter];
    if (fight->commit_ranks != NO_CELL)
      machine->cells[fight->commit_ranks + fighter] =
          asks[fighter] ? fight->fighters[fighter].about.side != first : 2;
  }
}

void skm_machine_restart(Machine *machine, uint64_t key) {
  skm_machine_load(machine, machine->fight->start, &(Position){.stop = STOP_START});
  skm_machine_rekey(machine, key);
}

void skm_machine_load(Machine *machine, const double *cells, const Position *position) {
  memcpy(machine->cells, cells, machine->fight->state_size * sizeof(double));
  machine->position = *position;
}

void skm_machine_rekey(Machine *machine, uint64_t key) {
  machine->position.key = key;
  machine->position.format_1 = false;
  machine->position.streams[STREAM_DICE] = key ^ UINT64_C(0xD1CED1CED1CED1CE);
  machine->position.streams[STREAM_TACTICS] = ~key;
}

void skm_machine_derive(Machine *machine) {
  const skm_fight *fight = machine->fight;
  double *cells = machine->cells;
  cells[fight->standing + SKM_HEROES] = cells[fight->standing + SKM_MONSTERS] = 0;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    bool stands = machine_on_field(machine, fighter) && cells[fight->hp + fighter] > 0;
    cells[fight->stands + fighter] = stands;
    cells[fight->standing + fight->fighters[fighter].about.side] += stands;
    cells[fight->status_count + fighter] = 0;
  }
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    const CellInfo *info = &fight->cells[cell];
    if (info->kind == CELL_STATUS && cells[cell] != 0)
      cells[fight->status_count + (uint32_t)info->fighter]++;
    if (info->kind == CELL_SCRATCH)
      cells[cell] = 0;
  }
  double round = machine->position.round;
  double cycle_start = fight->round_wrap - fight->round_period;
  cells[fight->round] =
      round < fight->round_wrap ? round : cycle_start + fmod(round - cycle_start, fight->round_period);
}

void skm_machine_queue(Machine *machine, const Candidate *order, uint32_t count) {
  const skm_fight *fight = machine->fight;
  double *queue = machine->cells + fight->queue;
  for (uint32_t place = count; place < (uint32_t)machine->cells[fight->queue_length]; place++)
    queue[place] = 0;
  for (uint32_t place = 0; place < count; place++)
    queue[place] = order[count - 1 - place].value;
  machine->cells[fight->queue_length] = count;
}

static bool run_aside(Machine *machine, Label label) {
  machine_cue_label(machine, label);
  return skm_machine_run(machine) == HALT_ANSWER;
}

bool skm_machine_list_moves(Machine *machine) {
  const skm_fight *fight = machine->fight;
  uint32_t fighter = stop_fighter(machine->position.stop);
  machine->move_count = 0;
  if (!run_aside(machine, fight->moves + fighter))
    return false;
  if (machine->move_count == 0)
    machine->moves[machine->move_count++] =
        (Move){(uint32_t)fight->fighters[fighter].about.action_count, fight->fighter_count};
  return true;
}

bool skm_machine_ask(Machine *machine, Label label, double *answer) {
  if (!run_aside(machine, label))
    return false;
  *answer = machine->answer;
  return true;
}

skm_choice skm_move_choice(const skm_fight *fight, Stop stop, Move move) {
  const skm_fighter *about = &fight->fighters[stop_fighter(stop)].about;
  if (move.slot >= (uint32_t)about->action_count)
    return (skm_choice){SKM_NONE, SKM_NONE};
  return (skm_choice){about->actions[move.slot],
                      move.target < fight->fighter_count ? (int)move.target : SKM_NONE};
}
