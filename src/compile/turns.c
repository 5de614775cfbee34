/* Code for one fighter's turn, as "A round" in the manual tells it. */
#include "compile/turns.h"

static void jump_unless_able(Compiler *c, uint32_t fighter, Label label) {
  skm_jump_unless_standing(c, fighter_value(fighter), label);
  skm_jump_if_wave_is_beaten(c, label);
}

/* A reaction's cooldown drops as its owner's turn starts. Any other drops as the turn ends, which comes to
 * the same and leaves fewer states. */
static void drop_cooldowns(Compiler *c, uint32_t fighter, bool of_reactions) {
  const Fighter *owner = &c->fight->fighters[fighter];
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    if (owner->cooldowns[slot] == NO_CELL || (owner->windows[slot].kind != WINDOW_NONE) != of_reactions)
      continue;
    Label cool = skm_label(c);
    skm_jump_on(c, in_cell(owner->cooldowns[slot]), false, cool);
    skm_add_to(c, owner->cooldowns[slot], fighter_value(0), known(-1));
    skm_place(c, cool);
  }
}

static bool only_own_statuses_act_at_start(const Compiler *c, uint32_t fighter) {
  return !c->fighters[fighter]->hooks[HOOK_ON_TURN] &&
         skm_find_reactor(c, fighter, (Window){WINDOW_HOOK, HOOK_ON_TURN}) == SKM_NONE &&
         !skm_may_have_hook(c, everyone(c), HOOK_ON_ANY_TURN) && !skm_has_source_clocks(c) &&
         !c->model->win_if && !c->model->lose_if;
}

static void start_turn(Compiler *c, uint32_t fighter, Label idle) {
  uint32_t fellings = c->fellings;
  Label ready = skm_label(c);
  skm_tell(c, SKM_EVENT_TURN, fighter_value(fighter), nobody(c), SKM_NONE);
  drop_cooldowns(c, fighter, true);
  if (only_own_statuses_act_at_start(c, fighter))
    skm_jump_on(c, in_cell(c->fight->status_count + fighter), false, ready);
  skm_start_turn_clocks(c, fighter);
  skm_run_hooks(c, fighter, HOOK_ON_TURN);
  skm_call_watchers(c, HOOK_ON_ANY_TURN, fighter_value(fighter), known(0), NULL);
  skm_check_for_end(c, fellings != c->fellings);
  if (fellings != c->fellings)
    jump_unless_able(c, fighter, idle);
  skm_jump_if_skipping(c, fighter, false, idle);
  skm_place(c, ready);
}

static void write_moves(Compiler *c, uint32_t fighter, Label moves, Label choice, Label done) {
  uint32_t count = action_count(c, fighter);
  for (uint32_t slot = 0; slot < count; slot++) {
    uint32_t fellings = c->fellings;
    c->registers = FIXED_REGISTERS;
    skm_place(c, moves + slot);
    if (c->fight->fighters[fighter].windows[slot].kind != WINDOW_NONE)
      continue;
    Expr again = skm_act(c, fighter, slot);
    skm_check_for_end(c, fellings != c->fellings);
    skm_jump_on(c, again, false, done);
    jump_unless_able(c, fighter, done);
    skm_jump(c, choice);
  }
  skm_place(c, moves + count);
  skm_tell(c, SKM_EVENT_PASS, fighter_value(fighter), nobody(c), SKM_NONE);
  skm_jump(c, done);
}

static void end_turn(Compiler *c, uint32_t fighter) {
  uint32_t fellings = c->fellings;
  c->registers = FIXED_REGISTERS;
  drop_cooldowns(c, fighter, false);
  skm_run_hooks(c, fighter, HOOK_ON_TURN_END);
  skm_call_watchers(c, HOOK_ON_ANY_TURN_END, fighter_value(fighter), known(0), NULL);
  skm_end_turn_clocks(c, fighter);
  skm_schedule_next_turn(c, fighter);
  skm_check_for_end(c, fellings != c->fellings);
}

static bool may_act_again(Compiler *c, uint32_t fighter) {
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    Option option = skm_option(c, fighter, slot, NULL);
    if (skm_is_offered(c, &option) && skm_may_say_again(c, option.action))
      return true;
  }
  return false;
}

void skm_write_turn(Compiler *c, uint32_t fighter) {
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
