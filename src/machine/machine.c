#include "machine/machine.h"

#include "base/assert.h"
#include "base/format_limits.h"
#include "machine/suspend.h"
#include <math.h>
#include <string.h>

/* A link in a chain of hooks takes at most two calls; a few more lead up to the first. */
enum { MOST_CALLS = 2 * MOST_NESTING + 8 };

static uint32_t most_candidates(const skm_fight *fight) {
  uint32_t most = fight->fighter_count > fight->most_moves ? fight->fighter_count : fight->most_moves;
  return most > LEAST_CANDIDATES ? most : LEAST_CANDIDATES;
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

void skm_machine_count_standing(Machine *machine) {
  const skm_fight *fight = machine->fight;
  double *cells = machine->cells;
  uint32_t living[2] = {0};
  uint32_t standing[2] = {0};
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    bool alive = machine_on_field(machine, fighter) && cells[fight->hp + fighter] > 0;
    bool stands = alive && machine_in_active_place(machine, fighter);
    cells[fight->alive + fighter] = alive;
    cells[fight->stands + fighter] = stands;
    living[fighter > fight->heroes.last] += alive;
    standing[fighter > fight->heroes.last] += stands;
  }
  for (uint32_t side = 0; side < 2; side++) {
    cells[fight->living + side] = living[side];
    cells[fight->standing + side] = standing[side];
  }
}

double skm_wrap_round(double round, double wrap, double period) {
  return round < wrap ? round : wrap - period + fmod(round - (wrap - period), period);
}

void skm_machine_derive(Machine *machine) {
  const skm_fight *fight = machine->fight;
  double *cells = machine->cells;
  skm_machine_count_standing(machine);
  memset(cells + fight->status_count, 0, fight->fighter_count * sizeof(double));
  for (Cell cell = 0; cell < fight->status_count; cell++) /* statuses are laid out before their counts */
    if (fight->cells[cell].kind == CELL_STATUS && cells[cell] != 0)
      cells[fight->status_count + (uint32_t)fight->cells[cell].fighter]++;
  cells[fight->round] = skm_wrap_round(machine->position.round, fight->round_wrap, fight->round_period);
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
  Stop stop = machine->position.stop;
  uint32_t fighter = stop_fighter(stop);
  machine->move_count = 0;
  ASSERT(stop_is_choice(stop));
  if (stop_kind(stop) == STOP_REACTION)
    skm_load_window(machine);
  if (!run_aside(machine, stop_row(fight, stop)->moves))
    return false;
  ASSERT(machine->move_count < fight->most_moves);
  if (machine->move_count == 0 || stop_kind(stop) == STOP_REACTION)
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
  return (skm_choice){move.slot < (uint32_t)about->action_count ? about->actions[move.slot] : SKM_NONE,
                      move.target < fight->fighter_count ? (int)move.target : SKM_NONE};
}
