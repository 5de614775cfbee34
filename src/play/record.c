#include "play/record.h"

#include "base/checksum.h"
#include "machine/state.h"
#include "play/events.h"

skm_status skm_record_start(const skm_fight *fight, uint64_t seed, skm_record **record, skm_error *error) {
  skm_error failure;
  skm_record *made = skm_allocate(&fight->arena.allocator, 1, sizeof *made);
  *record = NULL;
  if (!made)
    return skm_finish(skm_fail_memory(&failure), &failure, error);
  *made = (skm_record){.allocator = fight->arena.allocator,
                       .fight = fight,
                       .arena = {.allocator = fight->arena.allocator},
                       .format = RECORD_FORMAT,
                       .seed = seed};
  made->humans = ARENA_NEW(&made->arena, bool, (size_t)skm_fight_count(fight, SKM_KIND_FIGHTER));
  bool ok = made->humans ? skm_record_rewind(made, &failure) == SKM_OK : skm_fail_memory(&failure);
  if (ok)
    *record = made;
  else
    skm_record_free(made);
  return skm_finish(ok, &failure, error);
}

void skm_record_free(skm_record *record) {
  if (!record)
    return;
  skm_allocator allocator = record->allocator;
  skm_state_free(record->state);
  skm_fight_free(record->own_fight);
  skm_arena_free(&record->arena);
  VEC_FREE(&allocator, record->moves);
  skm_release(&allocator, record);
}

const skm_state *skm_record_state(const skm_record *record) {
  return record->state;
}

uint64_t skm_record_seed(const skm_record *record) {
  return record->seed;
}

int skm_record_turn(const skm_record *record) {
  return record->mark.turn;
}

int skm_record_move_count(const skm_record *record) {
  return (int)record->moves.count;
}

const skm_move *skm_record_move(const skm_record *record, int index) {
  return index >= 0 && (size_t)index < record->moves.count ? &record->moves.items[index].move : NULL;
}

int skm_record_position(const skm_record *record) {
  return (int)record->position;
}

void skm_record_set_human(skm_record *record, int fighter, bool human) {
  if (skm_fight_fighter(record->fight, fighter))
    record->humans[fighter] = human;
}

bool skm_record_is_human(const skm_record *record, int fighter) {
  return skm_fight_fighter(record->fight, fighter) && record->humans[fighter];
}

skm_status skm_record_rewind(skm_record *record, skm_error *error) {
  skm_state *fresh = NULL;
  skm_status status = skm_state_start(record->fight, record->seed, &fresh, error);
  if (status != SKM_OK)
    return status;
  skm_state_free(record->state);
  record->state = fresh;
  fresh->machine->position.format_1 = record->format == 1;
  record->mark = (Mark){.checksum = EMPTY_CHECKSUM};
  record->position = 0;
  record->diverged = false;
  return SKM_OK;
}

static uint32_t check_of(const skm_record *record) {
  return (uint32_t)(record->mark.checksum ^ (record->mark.checksum >> 32));
}

void skm_record_cut(skm_record *record) {
  if (record->diverged)
    return;
  record->moves.count = record->position;
  record->end = (RecordEnd){
      .turn = record->mark.turn, .outcome = skm_state_outcome(record->state), .check = check_of(record)};
}

/* By names, so that the sum does not hang on how this version numbers things. */
static uint64_t add_event(uint64_t sum, const skm_fight *fight, const skm_event *event) {
  const char *target = skm_fight_name(fight, SKM_KIND_FIGHTER, event->target);
  const char *subject = skm_event_subject_name(fight, event);
  sum = checksum_text(sum, skm_event_shape(event->kind)->name);
  sum = checksum_text(sum, target ? target : "");
  sum = checksum_text(sum, subject ? subject : "");
  return checksum_number(checksum_number(sum, event->amount), event->value);
}

/* Moves the mark past the events of the step just taken. */
static void note_step(skm_record *record) {
  bool acted = false;
  for (int i = 0; i < skm_state_event_count(record->state); i++) {
    const skm_event *event = skm_state_event(record->state, i);
    if (skm_event_shape(event->kind)->checked)
      record->mark.checksum = add_event(record->mark.checksum, record->fight, event);
    record->mark.turn += event->kind == SKM_EVENT_TURN;
    if (event->kind == SKM_EVENT_ACTION || event->kind == SKM_EVENT_TURN || event->kind == SKM_EVENT_ROUND)
      acted = event->kind == SKM_EVENT_ACTION;
  }
  /* These count as turns too, so that no fight can go on for ever within one. */
  StopKind kind = stop_kind(record->state->machine->position.stop);
  record->mark.turn += (acted && kind == STOP_CHOICE) || kind == STOP_REACTION || kind == STOP_REPLACEMENT ||
                       kind == STOP_EMPTY_ROUND;
}

static bool may_step(const skm_record *record, skm_error *error) {
  if (record->diverged)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the fight has left its record, which must be rewound");
  return record->mark.turn <= MOST_RECORDED_TURNS ||
         skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "a record holds at most 1,000,000 turns");
}

static bool advance(skm_record *record, skm_error *error) {
  if (!may_step(record, error) || skm_state_advance(record->state, error) != SKM_OK)
    return false;
  note_step(record);
  return true;
}

/* Tactics fill in the move's choice. */
static bool make_move(skm_record *record, skm_move *move, skm_error *error) {
  if (!may_step(record, error) ||
      (move->by_tactics ? skm_state_apply_tactics(record->state, &move->choice, error)
                        : skm_state_apply(record->state, move->choice, error)) != SKM_OK)
    return false;
  note_step(record);
  record->position++;
  return true;
}

skm_status skm_record_advance(skm_record *record, skm_error *error) {
  skm_error failure;
  bool ok = advance(record, &failure);
  if (ok)
    skm_record_cut(record);
  return skm_finish(ok, &failure, error);
}

static skm_status add_move(skm_record *record, skm_choice choice, bool by_tactics, skm_error *error) {
  skm_error failure;
  skm_move move = {record->mark.turn, skm_state_chooser(record->state), choice, by_tactics};
  bool ok = VEC_RESERVE(&record->allocator, record->moves, record->position + 1)
                ? make_move(record, &move, &failure)
                : skm_fail_memory(&failure);
  if (ok) {
    record->moves.items[record->position - 1] = (RecordedMove){move, check_of(record), 0};
    skm_record_cut(record);
  }
  return skm_finish(ok, &failure, error);
}

skm_status skm_record_apply(skm_record *record, skm_choice choice, skm_error *error) {
  return add_move(record, choice, false, error);
}

skm_status skm_record_apply_tactics(skm_record *record, skm_error *error) {
  return add_move(record, (skm_choice){SKM_NONE, SKM_NONE}, true, error);
}

static bool diverge(skm_record *record, int turn, uint32_t line, const char *how, skm_error *error) {
  record->diverged = true;
  Place place = {.source = line ? &record->source : NULL, .line = line, .column = line ? 1 : 0};
  skm_fail(error, SKM_BAD_INPUT, place, "the fight leaves its record at turn %d: %s", turn, how);
  return skm_hint(error, "The record has been edited or damaged, or was made under other rules.");
}

static bool replay_move(skm_record *record, const RecordedMove *recorded, skm_error *error) {
  skm_move move = recorded->move;
  const char *fault = NULL;
  if (skm_state_outcome(record->state) != SKM_OPEN)
    fault = "the fight is already over";
  else if (record->mark.turn != move.turn)
    fault = record->mark.turn < move.turn ? "a move before it is missing" : "that turn has no such move";
  else if (skm_state_chooser(record->state) != move.fighter)
    fault = "it is another fighter's move";
  else if (!move.by_tactics && skm_state_find_choice(record->state, move.choice) == SKM_NONE)
    fault = "the move is not legal";
  else if (!make_move(record, &move, error))
    return false;
  else if (move.choice.action != recorded->move.choice.action ||
           move.choice.target != recorded->move.choice.target)
    fault = "the tactics pick another move";
  else if (check_of(record) != recorded->check)
    fault = "the turn has another result";
  return !fault || diverge(record, move.turn, recorded->line, fault, error);
}

static bool check_end(skm_record *record, skm_error *error) {
  const RecordEnd *end = &record->end;
  skm_outcome outcome = skm_state_outcome(record->state);
  bool same = outcome == SKM_OPEN ? record->mark.turn >= end->turn
                                  : record->mark.turn == end->turn && check_of(record) == end->check;
  return (same && outcome == end->outcome && !end->lacks_moves) ||
         diverge(record, record->mark.turn, end->line, "it does not end as recorded", error);
}

skm_status skm_record_replay(skm_record *record, bool *done, skm_error *error) {
  const RecordedMove *next =
      record->position < record->moves.count ? &record->moves.items[record->position] : NULL;
  /* A record of an open fight stops as its last turn begins; any other has something to run on to. */
  int last_turn = next ? next->move.turn : record->end.turn - (record->end.outcome == SKM_OPEN);
  bool runs_on = skm_state_outcome(record->state) == SKM_OPEN &&
                 skm_state_chooser(record->state) == SKM_NONE && record->mark.turn <= last_turn;
  skm_error failure;
  bool ok = false;
  if (record->diverged)
    ok = may_step(record, &failure);
  else if (runs_on)
    ok = advance(record, &failure);
  else
    ok = next ? replay_move(record, next, &failure) : check_end(record, &failure);
  *done = ok && !runs_on && !next;
  return skm_finish(ok, &failure, error);
}
