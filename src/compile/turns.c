/* Code for the course of a fight, as "A round" in the manual tells it. */
#include "compile/turns.h"
#include "base/format_limits.h"

typedef struct Course {
  uint32_t *sequence; /* of the fighters, if their order is fixed */
  bool fixed;
  Label turns; /* + fighter */
  Label round, round_end;
} Course;

void skm_write_stop(Compiler *c, StopKind kind, uint32_t fighter) {
  Stop stop = stop_at(kind, fighter);
  if (!c->reachable)
    return;
  c->stop_exists[stop] = true;
  EMIT(c, OP_STOP, .variant = stop_is_turn(stop), .a = fighter, .b = stop_is_choice(stop), .e = stop);
  skm_place_entry(c, c->fight->resume + stop);
  c->registers = FIXED_REGISTERS;
}

static void jump_unless_holds(Compiler *c, const Node *condition, Label label) {
  Scope scope = skm_scope(c, nobody(c));
  if (condition)
    skm_jump_on_condition(c, &scope, condition, false, label);
  else
    skm_jump(c, label);
}

static void end_if(Compiler *c, const Node *condition, StopKind outcome) {
  Label open = skm_label(c);
  jump_unless_holds(c, condition, open);
  EMIT(c, OP_END, .e = stop_at(outcome, 0));
  skm_place(c, open);
}

/* Ends the fight if it is over. Nobody can have fallen unless `c->risks` has moved on from `risks`. */
static void check(Compiler *c, uint32_t risks) {
  Label not_won = skm_label(c);
  jump_unless_holds(c, c->model->win_if, not_won);
  end_if(c, c->model->lose_if, STOP_DRAW);
  EMIT(c, OP_END, .e = stop_at(STOP_WIN, 0));
  skm_place(c, not_won);
  end_if(c, c->model->lose_if, STOP_LOSS);
  if (risks != c->risks)
    EMIT(c, OP_CHECK);
}

static void jump_if_wave_is_beaten(Compiler *c, Label label) {
  if (c->fight->wave_count > 1)
    skm_jump_on(c, in_cell(c->fight->standing + SKM_MONSTERS), false, label);
}

static void jump_unless_able(Compiler *c, uint32_t fighter, Label label) {
  skm_jump_unless_standing(c, fighter_value(fighter), label);
  jump_if_wave_is_beaten(c, label);
}

static bool only_statuses_act_at_start(const Compiler *c, uint32_t fighter) {
  return !c->fighters[fighter]->hooks[HOOK_ON_TURN] && !skm_may_have_hook(c, everyone(c), HOOK_ON_ANY_TURN) &&
         !c->model->win_if && !c->model->lose_if;
}

static void start_turn(Compiler *c, uint32_t fighter, Label idle) {
  uint32_t risks = c->risks;
  Label ready = skm_label(c);
  skm_tell(c, SKM_EVENT_TURN, fighter_value(fighter), nobody(c), SKM_NONE);
  if (only_statuses_act_at_start(c, fighter))
    skm_jump_on(c, in_cell(c->fight->status_count + fighter), false, ready);
  skm_drop_counts(c, fighter, CLOCK_TURNS);
  skm_run_hooks(c, fighter, HOOK_ON_TURN);
  skm_call_watchers(c, HOOK_ON_ANY_TURN, fighter);
  check(c, risks);
  if (risks != c->risks)
    jump_unless_able(c, fighter, idle);
  skm_jump_if_skipping(c, fighter, false, idle);
  skm_place(c, ready);
}

static void write_moves(Compiler *c, uint32_t fighter, Label moves, Label choice, Label done) {
  uint32_t count = action_count(c, fighter);
  for (uint32_t slot = 0; slot < count; slot++) {
    uint32_t risks = c->risks;
    c->registers = FIXED_REGISTERS;
    skm_place(c, moves + slot);
    Value again = skm_act(c, fighter, slot);
    check(c, risks);
    skm_jump_on(c, again, false, done);
    jump_unless_able(c, fighter, done);
    skm_jump(c, choice);
  }
  skm_place(c, moves + count);
  skm_tell(c, SKM_EVENT_PASS, fighter_value(fighter), nobody(c), SKM_NONE);
  skm_jump(c, done);
}

/* Cooldowns drop here and not as the turn starts, which comes to the same and leaves fewer states. */
static void end_turn(Compiler *c, uint32_t fighter) {
  uint32_t risks = c->risks;
  c->registers = FIXED_REGISTERS;
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    Cell cooldown = c->fight->fighters[fighter].cooldowns[slot];
    if (cooldown == NO_CELL)
      continue;
    Label cool = skm_label(c);
    skm_jump_on(c, in_cell(cooldown), false, cool);
    skm_add_to(c, cooldown, fighter_value(0), known(-1));
    skm_place(c, cool);
  }
  skm_run_hooks(c, fighter, HOOK_ON_TURN_END);
  skm_call_watchers(c, HOOK_ON_ANY_TURN_END, fighter);
  skm_end_spent_statuses(c, fighter, CLOCK_TURNS);
  check(c, risks);
}

static bool may_act_again(const Compiler *c, uint32_t fighter) {
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++)
    if (skm_says_again(skm_option(c, fighter, slot, NULL).action))
      return true;
  return false;
}

static void write_turn(Compiler *c, uint32_t fighter) {
  Label moves = skm_labels(c, action_count(c, fighter) + 1);
  Label choice = skm_label(c);
  Label idle = skm_label(c);
  Label done = skm_label(c);
  c->registers = FIXED_REGISTERS;
  start_turn(c, fighter, idle);
  if (c->model->commits_at_round_start)
    skm_follow_plan(c, fighter, moves, idle, done);
  if (!c->model->commits_at_round_start || may_act_again(c, fighter)) {
    skm_place_entry(c, choice);
    skm_write_choice(c, STOP_CHOICE, fighter, moves);
  }
  write_moves(c, fighter, moves, choice, done);
  skm_place(c, idle);
  skm_cancel_plan(c, fighter_value(fighter));
  skm_write_stop(c, STOP_IDLE, fighter);
  skm_place(c, done);
  end_turn(c, fighter);
}

static void take_next_turn(Compiler *c, const Course *course) {
  jump_if_wave_is_beaten(c, course->round_end);
  EMIT(c, OP_NEXT_ACTOR, .d = course->turns, .e = c->fight->fighter_count);
  skm_jump(c, course->round_end);
}

static void write_turns(Compiler *c, const Course *course) {
  if (!course->fixed)
    take_next_turn(c, course);
  for (uint32_t place = 0; place < c->fight->fighter_count; place++) {
    if (course->fixed) {
      uint32_t fighter = course->sequence[place];
      Label next = skm_label(c);
      /* While the fight is open, a fighter that is alone on its side stands. */
      if (range_size(side_range(c, c->fight->fighters[fighter].about.side)) > 1)
        skm_jump_unless_standing(c, fighter_value(fighter), next);
      jump_if_wave_is_beaten(c, course->round_end);
      EMIT(c, OP_TURN, .e = fighter);
      write_turn(c, fighter);
      skm_place(c, next);
    } else {
      skm_place(c, course->turns + place);
      write_turn(c, place);
      take_next_turn(c, course);
    }
  }
}

static void start_round(Compiler *c, const Course *course) {
  const Model *model = c->model;
  skm_place_entry(c, course->round);
  EMIT(c, OP_NEW_ROUND);
  skm_tell(c, SKM_EVENT_ROUND, nobody(c), nobody(c), SKM_NONE);
  jump_if_wave_is_beaten(c, course->round_end);
  if (model->commits_at_round_start)
    skm_write_commitments(c);
  if (course->fixed)
    return;
  if (model->initiative) {
    skm_move(c, c->fight->queue_left, in_cell(c->fight->queue_length));
    return;
  }
  /* Without a stop here, the solver would work out every order for every outcome of the round's last move. */
  if (model->random_ties || (model->order->traits & TRAIT_ROLLS))
    skm_write_stop(c, STOP_ROUND, 0);
  skm_write_order(c);
}

static void enter_field(Compiler *c, uint32_t wave, Range range) {
  skm_emit_event(c,
                 (EventFields){SKM_EVENT_WAVE, nobody(c), nobody(c), SKM_NONE, known(0), known(wave), NULL});
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++)
    skm_run_hooks(c, fighter, HOOK_ON_START);
}

static void stop_at_max_rounds(Compiler *c) {
  const Node *node = c->model->max_rounds;
  if (!node)
    return;
  Value most = skm_count(c, known(skm_work_out(c, node, 0)), MOST_COUNT, "`max_rounds`", &node->place);
  if (most.number < 1)
    skm_fail(skm_complaint(c), SKM_BAD_INPUT, node->place,
             "`max_rounds` must be at least 1; leave it out for no limit");
  Label open = skm_label(c);
  skm_jump_on_comparison(c, OP_LESS, skm_scope(c, nobody(c)).given[GIVEN_ROUND], most, true, open);
  EMIT(c, OP_END, .e = stop_at(STOP_DRAW, 0));
  skm_place(c, open);
}

static void end_round(Compiler *c, const Course *course) {
  uint32_t count = c->fight->fighter_count;
  uint32_t risks = c->risks;
  c->registers = FIXED_REGISTERS;
  skm_place(c, course->round_end);
  for (uint32_t fighter = 0; fighter < count; fighter++)
    skm_run_hooks(c, fighter, HOOK_ON_ROUND_END);
  for (uint32_t fighter = 0; fighter < count; fighter++)
    skm_drop_counts(c, fighter, CLOCK_ROUNDS);
  for (uint32_t fighter = 0; fighter < count; fighter++)
    skm_end_spent_statuses(c, fighter, CLOCK_ROUNDS);
  for (uint32_t fighter = 0; c->fight->wave_count > 1 && fighter < count; fighter++)
    skm_cancel_plan(c, fighter_value(fighter));
  check(c, risks);
  stop_at_max_rounds(c);
}

static void bring_next_wave(Compiler *c, const Course *course, Label entered) {
  const skm_fight *fight = c->fight;
  uint32_t later = fight->wave_count - 1;
  skm_jump_on(c, later ? in_cell(fight->standing + SKM_MONSTERS) : known(1), true, course->round);
  Label entrances = skm_labels(c, later);
  EMIT(c, OP_SWITCH, .b = fight->wave, .d = entrances, .e = later);
  for (uint32_t wave = 1; wave <= later; wave++) {
    skm_place(c, entrances + wave - 1);
    EMIT(c, OP_WAVE, .e = wave);
    enter_field(c, wave, fight->waves[wave]);
    skm_jump(c, entered);
  }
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

void skm_write_fight(Compiler *c) {
  skm_fight *fight = c->fight;
  Course course = {.sequence = SCRATCH_NEW(c, uint32_t, fight->fighter_count),
                   .turns = skm_labels(c, fight->fighter_count),
                   .round = skm_label(c),
                   .round_end = skm_label(c)};
  Label entered = skm_label(c);
  c->stop_exists[STOP_START] = c->stop_exists[STOP_WIN] = c->stop_exists[STOP_LOSS] =
      c->stop_exists[STOP_DRAW] = true;
  skm_place_entry(c, fight->resume + STOP_START);
  course.fixed = c->failed || skm_find_fixed_order(c, course.sequence);
  if (c->failed)
    return;
  if (!course.fixed)
    lay_out_queue(c);
  enter_field(c, 0, (Range){0, fight->waves[0].last});
  skm_place_entry(c, entered);
  check(c, c->risks - 1);
  if (!course.fixed && c->model->initiative)
    skm_write_order(c);
  start_round(c, &course);
  write_turns(c, &course);
  end_round(c, &course);
  bring_next_wave(c, &course, entered);
}
