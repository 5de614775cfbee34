/* A game's state: its life, its choices and its steps. state_values.c reads and writes what it holds. */
#include "machine/state.h"

#include <math.h>
#include <string.h>

/* Enough for most turns, so that most states never allocate again. */
enum { FIRST_EVENTS = 64 };

typedef struct StateBlock {
  skm_state state;
  Machine machine;
  double cells[]; /* the earlier ones, and then the checkpoint's */
} StateBlock;

static const skm_choice pass = {SKM_NONE, SKM_NONE};

static skm_state *create(const skm_fight *fight, skm_error *error) {
  const skm_allocator *allocator = &fight->arena.allocator;
  size_t cells = (size_t)fight->state_size * (fight->has_reactions ? 2 : 1);
  StateBlock *block = skm_allocate(allocator, 1, sizeof *block + cells * sizeof(double));
  if (!block) {
    skm_fail_memory(error);
    return NULL;
  }
  skm_state *state = &block->state;
  state->machine = &block->machine;
  state->earlier_cells = block->cells;
  state->checkpoint.cells = block->cells + fight->state_size;
  if (!skm_machine_init(state->machine, fight, FOR_PLAYING, allocator, &state->failure)) {
    skm_release(allocator, block);
    skm_fail_memory(error);
    return NULL;
  }
  state->machine->pauses = true;
  return state;
}

skm_status skm_state_start(const skm_fight *fight, uint64_t seed, skm_state **state, skm_error *error) {
  skm_error failure;
  *state = create(fight, &failure);
  if (*state)
    skm_machine_restart((*state)->machine, seed);
  return skm_finish(*state != NULL, &failure, error);
}

static void copy_checkpoint(const skm_state *state, skm_state *copy) {
  const Checkpoint *from = &state->checkpoint;
  Checkpoint *to = &copy->checkpoint;
  memcpy(to->cells, from->cells, state->machine->fight->state_size * sizeof(double));
  to->position = from->position;
  for (size_t i = 0; i < from->moves.count; i++)
    to->moves.items[to->moves.count++] = from->moves.items[i];
  copy->window = state->window;
}

skm_status skm_state_copy(const skm_state *state, skm_state **copy, skm_error *error) {
  const Machine *machine = state->machine;
  size_t events = state->log.events.count;
  skm_error failure;
  skm_state *made = create(machine->fight, &failure);
  if (made && (!VEC_RESERVE(&machine->allocator, made->log.events, events) ||
               !VEC_RESERVE(&machine->allocator, made->checkpoint.moves, state->checkpoint.moves.count))) {
    skm_state_free(made);
    made = NULL;
    skm_fail_memory(&failure);
  }
  if (made) {
    skm_machine_load(made->machine, machine->cells, &machine->position);
    made->machine->move_count = machine->move_count;
    memcpy(made->machine->moves, machine->moves, machine->move_count * sizeof(Move));
    for (size_t i = 0; i < events; i++)
      made->log.events.items[made->log.events.count++] = state->log.events.items[i];
    if (state_is_reacting(state))
      copy_checkpoint(state, made);
  }
  *copy = made;
  return skm_finish(made != NULL, &failure, error);
}

void skm_state_free(skm_state *state) {
  if (!state)
    return;
  skm_allocator allocator = state->machine->allocator;
  VEC_FREE(&allocator, state->log.events);
  VEC_FREE(&allocator, state->earlier_log.events);
  VEC_FREE(&allocator, state->checkpoint.moves);
  skm_machine_free(state->machine);
  skm_release(&allocator, state);
}

const skm_fight *skm_state_fight(const skm_state *state) {
  return state->machine->fight;
}

skm_outcome skm_state_outcome(const skm_state *state) {
  return stop_outcome(state->machine->position.stop);
}

int skm_state_chooser(const skm_state *state) {
  Stop stop = state->machine->position.stop;
  return stop_is_choice(stop) ? (int)stop_fighter(stop) : SKM_NONE;
}

skm_prompt skm_state_prompt(const skm_state *state) {
  return skm_stop_traits[stop_kind(state->machine->position.stop)].prompt;
}

const skm_window *skm_state_window(const skm_state *state) {
  return state_is_reacting(state) ? &state->window : NULL;
}

int skm_state_event_count(const skm_state *state) {
  return (int)state->log.events.count;
}

const skm_event *skm_state_event(const skm_state *state, int index) {
  return index >= 0 && (size_t)index < state->log.events.count ? &state->log.events.items[index] : NULL;
}

static bool list_choices(Machine *machine) {
  machine->move_count = 0;
  return !stop_is_choice(machine->position.stop) || skm_machine_list_moves(machine);
}

bool skm_state_settle(skm_state *state) {
  skm_machine_derive(state->machine);
  return list_choices(state->machine);
}

int skm_state_choice_count(const skm_state *state) {
  return (int)state->machine->move_count;
}

skm_choice skm_state_choice(const skm_state *state, int index) {
  const Machine *machine = state->machine;
  if (index < 0 || (uint32_t)index >= machine->move_count)
    return pass;
  return skm_move_choice(machine->fight, machine->position.stop, machine->moves[index]);
}

int skm_state_find_choice(const skm_state *state, skm_choice choice) {
  for (int i = 0; i < skm_state_choice_count(state); i++) {
    skm_choice legal = skm_state_choice(state, i);
    if (legal.action == choice.action && legal.target == choice.target)
      return i;
  }
  return SKM_NONE;
}

static bool has_legal_move(const Machine *machine, uint32_t slot) {
  for (uint32_t i = 0; i < machine->move_count; i++)
    if (machine->moves[i].slot == slot)
      return true;
  return false;
}

/* Lists the moves again, which has worked before, and sees at which test this one drops out. */
static Inquiry inquire(Machine *machine, uint32_t slot, uint32_t target) {
  machine->inquiry = (Inquiry){{slot, target}, SKM_REFUSED_TARGET, SKM_NONE};
  list_choices(machine);
  return machine->inquiry;
}

/* What holds an action back from one who could be its target says more than that others could not. */
static Inquiry inquire_of_all(Machine *machine, uint32_t slot) {
  Inquiry found = {.refusal = SKM_REFUSED_TARGET};
  uint32_t count = machine->fight->fighter_count;
  for (uint32_t target = 0; target < count && found.refusal == SKM_REFUSED_TARGET; target++)
    found = inquire(machine, slot, target);
  return found;
}

static Inquiry find_refusal(const skm_state *state, skm_choice choice) {
  Machine *machine = state->machine;
  const skm_fight *fight = machine->fight;
  int chooser = skm_state_chooser(state);
  if (chooser == SKM_NONE)
    return (Inquiry){.refusal = SKM_REFUSED_NOT_CHOOSING};
  if (skm_state_find_choice(state, choice) != SKM_NONE)
    return (Inquiry){.refusal = SKM_LEGAL};
  if (choice.action == SKM_NONE)
    return (Inquiry){.refusal = choice.target == SKM_NONE ? SKM_REFUSED_MUST_ACT : SKM_REFUSED_TARGET};
  int slot = skm_action_slot(&fight->fighters[chooser].about, (uint32_t)choice.action);
  if (slot == SKM_NONE)
    return (Inquiry){.refusal = SKM_REFUSED_NOT_KNOWN};
  if (skm_state_prompt(state) == SKM_PROMPT_REPLACEMENT ||
      !skm_same_window(fight->fighters[chooser].windows[slot],
                       stop_row(fight, machine->position.stop)->window))
    return (Inquiry){.refusal = SKM_REFUSED_NOT_NOW};
  if (choice.target == SKM_NONE && has_legal_move(machine, (uint32_t)slot))
    return (Inquiry){.refusal = SKM_LEGAL};
  if (choice.target == SKM_NONE)
    return inquire_of_all(machine, (uint32_t)slot);
  if (!targets_one(fight->fighters[chooser].targeting[slot]) || !skm_fight_fighter(fight, choice.target))
    return (Inquiry){.refusal = SKM_REFUSED_TARGET};
  return inquire(machine, (uint32_t)slot, (uint32_t)choice.target);
}

skm_refusal skm_state_why_not(const skm_state *state, skm_choice choice, int *stat) {
  Inquiry found = find_refusal(state, choice);
  bool names_one = found.refusal == SKM_REFUSED_COST || found.refusal == SKM_REFUSED_SHARED_COST ||
                   found.refusal == SKM_REFUSED_FORBIDDEN;
  if (stat)
    *stat = names_one ? found.stat : SKM_NONE;
  return found.refusal;
}

static void swap_logs(skm_state *state) {
  EventLog log = state->log;
  state->log = state->earlier_log;
  state->earlier_log = log;
}

static void note_window(skm_state *state) {
  const Machine *machine = state->machine;
  const skm_fight *fight = machine->fight;
  const double *arguments = machine->cells + fight->window;
  Window window = stop_row(fight, machine->position.stop)->window;
  bool has_amount = skm_window_scope(window) & (TRAIT_READS(CONTEXT_AMOUNT) | TRAIT_READS(CONTEXT_DEALT));
  state->window = (skm_window){.name = skm_window_name(fight->model, window),
                               .action = (int)machine->cells[fight->action] - 1,
                               .other = arguments[0] < fight->fighter_count ? (int)arguments[0] : SKM_NONE,
                               .amount = has_amount ? arguments[1] : NAN};
}

/* For a step from `earlier` that has come to a reaction. */
static void extend_checkpoint(skm_state *state, const Position *earlier) {
  const Machine *machine = state->machine;
  Checkpoint *checkpoint = &state->checkpoint;
  if (stop_kind(earlier->stop) != STOP_REACTION) {
    memcpy(checkpoint->cells, state->earlier_cells, machine->fight->state_size * sizeof(double));
    checkpoint->position = *earlier;
    checkpoint->moves.count = 0;
  }
  if (stop_is_choice(earlier->stop))
    checkpoint->moves.items[checkpoint->moves.count++] = (MadeMove){
        (int)stop_fighter(earlier->stop), skm_move_choice(machine->fight, earlier->stop, machine->decision)};
}

/* Runs the machine, which has been cued, to its next stop, or else puts everything back. */
static skm_status step(skm_state *state, skm_error *error) {
  Machine *machine = state->machine;
  size_t room = state->log.events.capacity > FIRST_EVENTS ? state->log.events.capacity : FIRST_EVENTS;
  size_t moves = machine->fight->has_reactions ? state->checkpoint.moves.count + 1 : 0;
  if (!VEC_RESERVE(&machine->allocator, state->earlier_log.events, room) ||
      !VEC_RESERVE(&machine->allocator, state->checkpoint.moves, moves))
    return skm_finish(skm_fail_memory(&state->failure), &state->failure, error);
  Position earlier = machine->position;
  memcpy(state->earlier_cells, machine->cells, machine->fight->state_size * sizeof(double));
  swap_logs(state);
  state->log.events.count = 0;

  machine->log = &state->log;
  bool ok = skm_machine_run(machine) == HALT_STOP;
  machine->log = NULL;
  if (ok && list_choices(machine)) {
    if (state_is_reacting(state)) {
      note_window(state);
      extend_checkpoint(state, &earlier);
    }
    return SKM_OK;
  }
  swap_logs(state);
  skm_machine_load(machine, state->earlier_cells, &earlier);
  list_choices(machine);
  return skm_finish(false, &state->failure, error);
}

skm_status skm_state_advance(skm_state *state, skm_error *error) {
  if (skm_state_outcome(state) != SKM_OPEN || skm_state_chooser(state) != SKM_NONE) {
    state->log.events.count = 0;
    return SKM_OK;
  }
  skm_machine_cue(state->machine);
  return step(state, error);
}

static const char *refusal_text(skm_refusal refusal) {
  switch (refusal) {
  case SKM_LEGAL: return "the action needs a target";
  case SKM_REFUSED_NOT_CHOOSING: return "nobody is choosing now";
  case SKM_REFUSED_NOT_KNOWN: return "the fighter lacks that action";
  case SKM_REFUSED_COOLDOWN: return "the action is on cooldown";
  case SKM_REFUSED_COST:
  case SKM_REFUSED_SHARED_COST: return "the action's cost cannot be paid";
  case SKM_REFUSED_CONDITION: return "the action's `if` does not hold";
  case SKM_REFUSED_MUST_ACT: return "a fighter with a legal move cannot pass";
  case SKM_REFUSED_NOT_NOW: return "the action does not fit what is being asked";
  case SKM_REFUSED_NOT_IN_HAND: return "the card is not in the hand";
  case SKM_REFUSED_FORBIDDEN: return "a status forbids the action";
  case SKM_REFUSED_ONLY: return "the action's `only` does not hold";
  default: return "the action cannot be aimed there";
  }
}

static skm_status refuse(skm_state *state, skm_choice choice, skm_error *error) {
  const char *reason = refusal_text(skm_state_why_not(state, choice, NULL));
  skm_fail(&state->failure, SKM_BAD_INPUT, NOWHERE, "that move is not legal: %s", reason);
  return skm_finish(false, &state->failure, error);
}

skm_status skm_state_apply(skm_state *state, skm_choice choice, skm_error *error) {
  int index = skm_state_find_choice(state, choice);
  if (index == SKM_NONE)
    return refuse(state, choice, error);
  state->machine->decision = state->machine->moves[index];
  skm_machine_cue_move(state->machine, state->machine->decision);
  return step(state, error);
}

skm_status skm_state_apply_tactics(skm_state *state, skm_choice *choice, skm_error *error) {
  Machine *machine = state->machine;
  Stop stop = machine->position.stop;
  if (!stop_is_choice(stop))
    return refuse(state, pass, error);
  machine->decision = (Move){UINT32_MAX, UINT32_MAX};
  skm_machine_cue(machine);
  skm_status status = step(state, error);
  if (status == SKM_OK && choice)
    *choice = skm_move_choice(machine->fight, stop, machine->decision);
  return status;
}
