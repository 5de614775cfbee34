/* Code for the course of a fight: its waves, its rounds and its end. */
#include "base/format_limits.h"
#include "compile/turns.h"

static StopRow add_stop(Compiler *c, StopKind kind, uint32_t fighter) {
  StopRow row = {.stop = make_stop(kind, fighter, (uint32_t)c->stops.count), .window = c->window};
  row.resume = skm_label(c);
  row.chosen = skm_label(c);
  row.moves = kind == STOP_CHOICE || kind == STOP_COMMIT ? c->moves + fighter : skm_label(c);
  if (c->stops.count == MOST_STOPS)
    skm_fail_too_large(c, "points at which it can rest", MOST_STOPS);
  if (c->reachable)
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->stops, row));
  return row;
}

StopRow skm_write_stop(Compiler *c, StopKind kind, uint32_t fighter) {
  StopRow row = add_stop(c, kind, fighter);
  if (!c->reachable)
    return row;
  Label going_on = skm_label(c);
  EMIT(c, kind == STOP_WAVE ? OP_WAVE_STOP : OP_STOP, .variant = stop_is_turn(row.stop), .a = fighter,
       .b = stop_is_choice(row.stop), .e = row.stop);
  /* A machine that did not halt at a reaction has put nothing away. */
  if (kind == STOP_REACTION)
    skm_jump(c, going_on);
  skm_place_entry(c, row.resume);
  if (kind == STOP_REACTION)
    EMIT(c, OP_RESUME);
  skm_place(c, going_on);
  c->registers = FIXED_REGISTERS;
  return row;
}

static void jump_unless_holds(Compiler *c, const Node *condition, Label label) {
  CodeScope scope = skm_scope_without_dice(c, nobody(c));
  if (condition)
    skm_jump_on_condition(c, &scope, condition, false, label);
  else
    skm_jump(c, label);
}

static void end_if(Compiler *c, const Node *condition, Stop ending) {
  Label open = skm_label(c);
  jump_unless_holds(c, condition, open);
  EMIT(c, OP_END, .e = ending);
  skm_place(c, open);
}

void skm_check_for_end(Compiler *c, bool any_may_have_fallen) {
  Label not_won = skm_label(c);
  jump_unless_holds(c, c->model->win_if, not_won);
  end_if(c, c->model->lose_if, STOP_DRAW);
  EMIT(c, OP_END, .e = STOP_WIN);
  skm_place(c, not_won);
  end_if(c, c->model->lose_if, STOP_LOSS);
  if (any_may_have_fallen)
    EMIT(c, OP_CHECK);
}

void skm_jump_if_wave_is_beaten(Compiler *c, Label label) {
  if (c->fight->wave_total > 1)
    skm_jump_on(c, in_cell(c->fight->living + SKM_MONSTERS), false, label);
}

static void stop_at_max_rounds(Compiler *c) {
  const Node *node = c->model->max_rounds;
  if (!node)
    return;
  Expr most = skm_count(c, known(skm_work_out(c, node, 0)), MOST_COUNT, "`max_rounds`", &node->place);
  if (most.number < 1)
    skm_fail(skm_complaint(c), SKM_BAD_INPUT, node->place,
             "`max_rounds` must be at least 1; leave it out for no limit");
  Label open = skm_label(c);
  skm_jump_on_comparison(c, OP_LESS, skm_round(c, FIGHT_ROUNDS), most, true, open);
  EMIT(c, OP_END, .e = STOP_DRAW);
  skm_place(c, open);
}

static void end_round(Compiler *c) {
  uint32_t count = c->fight->fighter_count;
  uint32_t fellings = c->fellings;
  c->registers = FIXED_REGISTERS;
  for (uint32_t fighter = 0; fighter < count; fighter++)
    skm_run_hooks(c, fighter, HOOK_ON_ROUND_END);
  skm_end_round_clocks(c);
  /* A beaten wave leaves plans that were never carried out. */
  for (uint32_t fighter = 0; c->fight->wave_total > 1 && fighter < count; fighter++)
    skm_cancel_plan(c, fighter_value(fighter));
  skm_check_for_end(c, fellings != c->fellings);
  stop_at_max_rounds(c);
  skm_fill_gaps(c);
}

/* The waves from `first` on that share its number are the alternatives of one `one_of`. Gives their end. */
static uint32_t end_of_alternatives(const skm_fight *fight, uint32_t first) {
  uint32_t end = first + 1;
  while (end < fight->wave_count && fight->wave_numbers[end] == fight->wave_numbers[first])
    end++;
  return end;
}

static void draw_wave(Compiler *c, uint32_t first) {
  uint32_t end = end_of_alternatives(c->fight, first);
  Cell drawn = end == first + 1 ? skm_constant(c, first) : skm_register(c);
  if (end > first + 1) {
    Label none = skm_label(c);
    for (uint32_t wave = first; wave < end; wave++) {
      Instruction offer = {.op = OP_OFFER, .b = skm_constant(c, wave)};
      offer.c = skm_constant(c, 0);
      offer.d = skm_constant(c, c->waves[wave].weight);
      skm_emit_at(c, NULL, NULL, offer);
    }
    skm_move(c, drawn, known(first));
    EMIT(c, OP_PICK, .variant = STREAM_DICE, .a = drawn, .d = none);
    skm_place(c, none);
  }
  EMIT(c, OP_WAVE, .b = drawn);
  c->registers = FIXED_REGISTERS;
}

/* The heroes take the field together with the first wave. */
static void take_field(Compiler *c, uint32_t wave) {
  const Range lines[] = {c->fight->heroes, c->fight->waves[wave]};
  size_t first = c->fight->wave_numbers[wave] > 1;
  skm_emit_event(c,
                 (EventFields){SKM_EVENT_WAVE, nobody(c), nobody(c), SKM_NONE, known(0), known(wave), NULL});
  for (size_t line = first; line < COUNT_OF(lines); line++)
    for (uint32_t fighter = lines[line].first; fighter <= lines[line].last; fighter++)
      skm_run_hooks(c, fighter, HOOK_ON_START);
  for (size_t line = first; line < COUNT_OF(lines); line++)
    for (uint32_t fighter = lines[line].first; fighter <= lines[line].last; fighter++)
      skm_set_off_hooks(c, HOOK_ON_ENTER, fighter_value(fighter), NULL);
  for (size_t line = first; line < COUNT_OF(lines); line++)
    skm_schedule_arrivals(c, lines[line]);
}

/* Goes on at the first of the labels that it gives, plus the wave on the field. */
static Label switch_on_wave(Compiler *c) {
  Label cases = skm_labels(c, c->fight->wave_count);
  EMIT(c, OP_SWITCH, .b = c->fight->wave, .d = cases, .e = c->fight->wave_count);
  return cases;
}

static void enter_wave(Compiler *c) {
  if (c->fight->wave_count == 1) {
    take_field(c, 0);
    return;
  }
  skm_write_stop(c, STOP_WAVE, 0);
  Label entered = skm_label(c);
  Label cases = switch_on_wave(c);
  for (uint32_t wave = 0; wave < c->fight->wave_count; wave++) {
    skm_place(c, cases + wave);
    take_field(c, wave);
    skm_jump(c, entered);
  }
  skm_place(c, entered);
}

static void run_after_scripts(Compiler *c) {
  CodeScope scope = skm_scope(c, nobody(c));
  Label done = skm_label(c);
  Label cases = switch_on_wave(c);
  for (uint32_t wave = 0; wave < c->fight->wave_count; wave++) {
    skm_place(c, cases + wave);
    if (wave + 1 < c->fight->wave_count && c->waves[wave + 1].entry == c->waves[wave].entry)
      continue;
    if (c->waves[wave].entry->after)
      EMIT(c, OP_FRESH);
    skm_script(c, &scope, c->waves[wave].entry->after);
    skm_jump(c, done);
  }
  skm_place(c, done);
}

static void bring_next_wave(Compiler *c, Label entrance) {
  const skm_fight *fight = c->fight;
  uint32_t fellings = c->fellings;
  run_after_scripts(c);
  for (uint32_t fighter = fight->heroes.first; fighter <= fight->heroes.last; fighter++)
    skm_run_hooks(c, fighter, HOOK_ON_WAVE_END);
  skm_check_for_end(c, fellings != c->fellings);
  Label cases = switch_on_wave(c);
  for (uint32_t wave = 0; wave < fight->wave_count;) {
    for (uint32_t end = end_of_alternatives(fight, wave); wave < end; wave++)
      skm_place(c, cases + wave);
    if (wave < fight->wave_count) /* beating the last ends the fight before this */
      draw_wave(c, wave);
    skm_jump(c, entrance);
  }
}

void skm_write_fight(Compiler *c) {
  const skm_fight *fight = c->fight;
  Label entrance = skm_label(c);
  Label round = skm_label(c);
  c->reachable = !c->failed;
  skm_place_entry(c, add_stop(c, STOP_START, 0).resume);
  Scheduler scheduler = skm_make_scheduler(c);
  if (c->failed)
    return;
  if (end_of_alternatives(fight, 0) > 1)
    draw_wave(c, 0);
  skm_place_top(c, entrance);
  enter_wave(c);
  skm_check_for_end(c, true);
  skm_schedule_wave(c, &scheduler);

  skm_place_entry(c, round);
  EMIT(c, OP_NEW_ROUND);
  skm_tell(c, SKM_EVENT_ROUND, nobody(c), nobody(c), SKM_NONE);
  skm_jump_if_wave_is_beaten(c, scheduler.round_end);
  if (c->model->commits_at_round_start)
    skm_write_commitments(c);
  skm_schedule_round(c, &scheduler);
  end_round(c);
  skm_jump_on(c, fight->wave_total > 1 ? in_cell(fight->living + SKM_MONSTERS) : known(1), true, round);
  if (c->reachable)
    bring_next_wave(c, entrance);
}
