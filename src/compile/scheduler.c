/* Code for whose turn comes when: a fixed sequence, a queue that `order` or `initiative` fills, or a
 * timeline. What a turn does is in turns.c. */
#include "base/format_limits.h"
#include "compile/turns.h"
#include "script/arithmetic.h"

static const Node *order_formula(const Compiler *c) {
  return c->model->order ? c->model->order : c->model->initiative;
}

static Expr score_of(Compiler *c, uint32_t fighter) {
  CodeScope scope = skm_scope(c, fighter_value(fighter));
  if (reads(order_formula(c), CONTEXT_PRIORITY))
    scope.context[CONTEXT_PRIORITY] = skm_planned_priority(c, fighter);
  return skm_formula(c, &scope, order_formula(c));
}

/* Writes the formula's code only to see whether it is constant, and takes it back. */
static bool score_is_known(Compiler *c, uint32_t fighter, double *score) {
  size_t lines = c->draft.lines.count;
  uint32_t registers = c->registers;
  Expr value = score_of(c, fighter);
  bool is_known = value.known && c->reachable;
  for (size_t i = lines; i < c->draft.lines.count; i++)
    is_known &=
        skm_op_form(c->draft.lines.items[i].in.op)->is_draft || c->draft.lines.items[i].in.op == OP_JUMP;
  c->draft.lines.count = lines;
  c->registers = registers;
  c->reachable = !c->failed;
  *score = value.number;
  return is_known;
}

/* Fills `sequence` and gives true if the fighters act in the same order in every round. */
static bool find_fixed_sequence(Compiler *c, uint32_t *sequence) {
  double *scores = SCRATCH_NEW(c, double, c->fight->fighter_count);
  for (uint32_t fighter = 0; scores && fighter < c->fight->fighter_count; fighter++) {
    double score = 0;
    if (order_formula(c) && !score_is_known(c, fighter, &score))
      return false;
    uint32_t at = fighter;
    for (; at > 0 && number_less(scores[at - 1], score); at--) {
      scores[at] = scores[at - 1];
      sequence[at] = sequence[at - 1];
    }
    if (order_formula(c) && c->model->random_ties && at > 0 && numbers_equal(scores[at - 1], score))
      return false;
    scores[at] = score;
    sequence[at] = fighter;
  }
  return true;
}

static void write_score(Compiler *c, uint32_t fighter) {
  const skm_fight *fight = c->fight;
  uint32_t registers = c->registers;
  Expr score = skm_copy(c, known(-INFINITY));
  Label absent = skm_label(c);
  if (!fight->revives)
    skm_jump_unless_standing(c, fighter_value(fighter), absent);
  else
    skm_jump_unless_on_field(c, fighter_value(fighter), absent);
  if (!c->model->initiative)
    skm_jump_on_active_place(c, fighter_value(fighter), false, absent);
  skm_move(c, score.cell, score_of(c, fighter));
  skm_place(c, absent);
  EMIT(c, OP_SCORE, .b = skm_constant(c, fighter), .c = score.cell);
  c->registers = registers;
}

static void write_order(Compiler *c) {
  Label sort = skm_label(c);
  EMIT(c, OP_ORDER, .b = c->fight->fighter_count, .d = sort);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
    write_score(c, fighter);
  skm_place(c, sort);
  EMIT(c, OP_SORT);
}

static void lay_out_queue(Compiler *c) {
  skm_fight *fight = c->fight;
  fight->queue = (Cell)c->draft.state.count;
  for (uint32_t place = 0; place < fight->fighter_count; place++)
    skm_state_cell(c, (CellInfo){CELL_QUEUE, SKM_NONE, (int)place, true}, 0);
  fight->queue_left = fight->queue_length =
      skm_state_cell(c, (CellInfo){CELL_QUEUE_LENGTH, SKM_NONE, SKM_NONE, true}, 0);
  if (c->model->initiative)
    fight->queue_left = skm_state_cell(c, (CellInfo){CELL_QUEUE_LEFT, SKM_NONE, SKM_NONE, true}, 0);
}

Scheduler skm_make_scheduler(Compiler *c) {
  enum { USUAL_ROUND_TICKS = 100 };
  const Model *model = c->model;
  skm_fight *fight = c->fight;
  Scheduler scheduler = {.kind = TIMELINE, .sequence = SCRATCH_NEW(c, uint32_t, fight->fighter_count)};
  scheduler.turns = skm_labels(c, fight->fighter_count);
  scheduler.round_end = skm_label(c);
  if (model->timeline) {
    fight->round_ticks = model->round_ticks
                             ? skm_work_out_count(c, model->round_ticks, "`round_ticks`", 1, MOST_COUNT)
                             : USUAL_ROUND_TICKS;
    return scheduler;
  }
  scheduler.kind = model->initiative ? INITIATIVE_QUEUE : ORDER_QUEUE;
  if (c->failed || find_fixed_sequence(c, scheduler.sequence))
    scheduler.kind = FIXED_SEQUENCE;
  else
    lay_out_queue(c);
  /* A queue that is filled each round leaves the bench out by itself. */
  if (fight->has_bench && scheduler.kind != ORDER_QUEUE)
    fight->late = skm_state_row(c, CELL_LATE, SKM_NONE, NULL);
  return scheduler;
}

void skm_schedule_next_turn(Compiler *c, uint32_t fighter) {
  const Node *timeline = c->model->timeline;
  if (!timeline)
    return;
  uint32_t registers = c->registers;
  CodeScope scope = skm_scope(c, fighter_value(fighter));
  Expr wait = skm_binary(c, OP_MAX, skm_formula(c, &scope, timeline), known(1), NULL);
  Instruction in = {
      .op = OP_WRITE_STAT, .variant = ASSIGN_ADD, .a = c->fight->stats[c->model->delay_stat]->row};
  in.b = skm_constant(c, fighter);
  in.c = skm_operand(c, wait);
  in.d = skm_operand(c, nobody(c));
  skm_emit_at(c, &timeline->place, "delay", in);
  c->registers = registers;
}

void skm_schedule_arrivals(Compiler *c, Range range) {
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++)
    skm_schedule_next_turn(c, fighter);
}

void skm_schedule_wave(Compiler *c, const Scheduler *scheduler) {
  if (scheduler->kind == INITIATIVE_QUEUE)
    write_order(c);
}

static bool has_fallen_turns(const Compiler *c) {
  return skm_may_have_hook(c, everyone(c), HOOK_ON_FALLEN_TURN);
}

static void jump_if_late(Compiler *c, uint32_t fighter, Label label) {
  if (c->fight->late != NO_CELL)
    skm_jump_on(c, in_cell(c->fight->late + fighter), true, label);
}

static void note_who_is_late(Compiler *c) {
  for (uint32_t fighter = 0; c->fight->late != NO_CELL && fighter < c->fight->fighter_count; fighter++) {
    Label active = skm_label(c);
    skm_jump_on_active_place(c, fighter_value(fighter), true, active);
    skm_move(c, c->fight->late + fighter, known(1));
    skm_place(c, active);
  }
}

/* Jumps unless the fighter stands, having run on_fallen_turn if that is due. */
static void pass_over_the_fallen(Compiler *c, const Scheduler *scheduler, uint32_t fighter, Label next) {
  Expr self = fighter_value(fighter);
  Label stands = skm_label(c);
  skm_jump_on_row(c, c->fight->stands, self, true, stands);
  if (c->fighters[fighter]->hooks[HOOK_ON_FALLEN_TURN]) {
    skm_jump_unless_on_field(c, self, next);
    skm_jump_on_active_place(c, self, false, next);
    skm_jump_if_wave_is_beaten(c, scheduler->round_end);
    EMIT(c, OP_TURN, .e = fighter);
    skm_run_hooks(c, fighter, HOOK_ON_FALLEN_TURN);
    skm_check_for_end(c, true);
  }
  skm_jump(c, next);
  skm_place(c, stands);
}

static void follow_sequence(Compiler *c, const Scheduler *scheduler) {
  for (uint32_t place = 0; place < c->fight->fighter_count; place++) {
    uint32_t fighter = scheduler->sequence[place];
    Label next = skm_label(c);
    jump_if_late(c, fighter, next);
    /* While the fight is open, a fighter that is alone on its side stands. */
    if (range_size(side_range(c, c->fight->fighters[fighter].about.side)) > 1)
      pass_over_the_fallen(c, scheduler, fighter, next);
    skm_jump_if_wave_is_beaten(c, scheduler->round_end);
    EMIT(c, OP_TURN, .e = fighter);
    skm_write_turn(c, fighter);
    skm_place(c, next);
  }
}

static void take_from_queue(Compiler *c, const Scheduler *scheduler, Cell takers) {
  skm_jump_if_wave_is_beaten(c, scheduler->round_end);
  EMIT(c, OP_NEXT_ACTOR, .b = takers, .d = scheduler->turns, .e = c->fight->fighter_count);
  skm_jump(c, scheduler->round_end);
}

static Cell row_of_ones(Compiler *c) {
  double *ones = SCRATCH_NEW(c, double, c->fight->fighter_count + 1);
  for (uint32_t fighter = 0; ones && fighter < c->fight->fighter_count; fighter++)
    ones[fighter] = 1;
  return ones ? skm_constant_row(c, ones) : CONSTANT_TAG;
}

static void follow_queue(Compiler *c, const Scheduler *scheduler) {
  const Model *model = c->model;
  if (scheduler->kind == INITIATIVE_QUEUE) {
    skm_move(c, c->fight->queue_left, in_cell(c->fight->queue_length));
  } else {
    /* Without a stop here, the solver would work out every order for every outcome of the last move. */
    if (model->random_ties || (model->order->traits & TRAIT_ROLLS))
      skm_write_stop(c, STOP_ROUND, 0);
    write_order(c);
  }
  bool takes_the_fallen = has_fallen_turns(c);
  Cell takers = takes_the_fallen ? row_of_ones(c) : c->fight->stands;
  take_from_queue(c, scheduler, takers);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    Label next = skm_label(c);
    skm_place(c, scheduler->turns + fighter);
    jump_if_late(c, fighter, next);
    if (takes_the_fallen)
      pass_over_the_fallen(c, scheduler, fighter, next);
    skm_write_turn(c, fighter);
    skm_place(c, next);
    take_from_queue(c, scheduler, takers);
  }
}

/* Lets time pass, and goes to the next turn; or to `none` if the round is over first. */
static void take_from_timeline(Compiler *c, const Scheduler *scheduler, Label none) {
  Cell delays = c->fight->stats[c->model->delay_stat]->row;
  c->registers = FIXED_REGISTERS;
  Expr actor = fighter_in(skm_register(c), (Range){0, c->fight->fighter_count});
  EMIT(c, OP_PASS_TICKS, .b = delays);
  EMIT(c, OP_PICK, .variant = STREAM_DICE, .a = actor.cell, .d = none);
  EMIT(c, OP_TIMELINE_TURN);
  skm_store(c, delays, actor, known(0));
  EMIT(c, OP_SWITCH, .b = actor.cell, .d = scheduler->turns, .e = c->fight->fighter_count);
}

static void follow_timeline(Compiler *c, const Scheduler *scheduler) {
  Label empty = skm_label(c);
  Label next = skm_label(c);
  skm_move(c, c->fight->ticks, known(c->fight->round_ticks));
  take_from_timeline(c, scheduler, empty);
  /* Without a stop here, a fight in which nobody's turn ever comes could not be cut short. */
  skm_place(c, empty);
  skm_write_stop(c, STOP_EMPTY_ROUND, 0);
  skm_jump(c, scheduler->round_end);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    skm_place(c, scheduler->turns + fighter);
    skm_write_turn(c, fighter);
    skm_jump(c, next);
  }
  skm_place(c, next);
  skm_jump_if_wave_is_beaten(c, scheduler->round_end);
  take_from_timeline(c, scheduler, scheduler->round_end);
}

void skm_schedule_round(Compiler *c, const Scheduler *scheduler) {
  const skm_fight *fight = c->fight;
  note_who_is_late(c);
  if (scheduler->kind == FIXED_SEQUENCE)
    follow_sequence(c, scheduler);
  else if (scheduler->kind == TIMELINE)
    follow_timeline(c, scheduler);
  else
    follow_queue(c, scheduler);
  skm_place(c, scheduler->round_end);
  for (uint32_t fighter = 0; fight->late != NO_CELL && fighter < fight->fighter_count; fighter++)
    skm_move(c, fight->late + fighter, known(0));
  if (fight->ticks != NO_CELL)
    skm_move(c, fight->ticks, known(0));
}
