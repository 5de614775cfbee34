/* Code for reactions. Each window of each fighter is a routine with one stop in it, where the only registers
 * in use are the window's arguments. machine/suspend.h says how the calls that led there are kept. */
#include "compile/turns.h"

int skm_find_reactor(const Compiler *c, uint32_t fighter, Window window) {
  for (uint32_t i = c->first_reactor[fighter]; i < c->first_reactor[fighter + 1]; i++)
    if (skm_same_window(c->reactors.items[i].window, window))
      return (int)i;
  return SKM_NONE;
}

/* Those that the window does not use are constants, so that they tell no states apart. */
static void gather_arguments(const Compiler *c, const CodeScope *scope, Window window, Expr *arguments) {
  const ContextVar *variables = skm_window_arguments(window);
  for (uint32_t i = 0; i < ARGUMENT_COUNT; i++)
    arguments[i] = variables[i] != CONTEXT_COUNT ? scope->context[variables[i]] : (i ? known(0) : nobody(c));
}

Expr skm_open_window(Compiler *c, int reactor, const CodeScope *scope) {
  const Reactor *asked = &c->reactors.items[reactor];
  Expr arguments[ARGUMENT_COUNT];
  gather_arguments(c, scope, asked->window, arguments);
  return skm_call(c, c->reactions, known(reactor), arguments, &c->fighters[asked->fighter]->place);
}

Expr skm_offer(Compiler *c, Expr who, Window window, Expr actor, Expr amount, const Place *place) {
  amount = skm_copy(c, amount);
  uint32_t registers = c->registers;
  Label done = skm_label(c);
  /* Either may be in an argument's register, which the call is about to overwrite. */
  who = who.known ? who : skm_copy(c, who);
  for (uint32_t fighter = who.range.first; fighter <= who.range.last; fighter++) {
    int reactor = skm_find_reactor(c, fighter, window);
    if (reactor == SKM_NONE)
      continue;
    Label other = skm_label(c);
    skm_jump_on_comparison(c, OP_EQUAL, who, fighter_value(fighter), false, other);
    skm_move(c, amount.cell,
             skm_call(c, c->reactions, known(reactor), (Expr[]){actor, amount, known(0)}, place));
    skm_jump(c, done);
    skm_place(c, other);
  }
  skm_place(c, done);
  c->registers = registers;
  return amount;
}

static void jump_unless_any_is_legal(Compiler *c, uint32_t fighter, Label label) {
  Label legal = skm_label(c);
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    Option option = skm_option(c, fighter, slot, NULL);
    if (!skm_is_offered(c, &option))
      continue;
    Label next = skm_label(c);
    c->registers = FIXED_REGISTERS;
    skm_jump_unless_ready(c, &option, next);
    skm_jump_unless_any_suits(c, &option, next);
    skm_jump(c, legal);
    skm_place(c, next);
  }
  skm_jump(c, label);
  skm_place(c, legal);
}

/* Carries one reaction out, and leaves the arguments as it has changed them. */
static void react(Compiler *c, uint32_t fighter, uint32_t slot, Label ask, Label done) {
  const CodeScope *asking = c->window_scope;
  CodeScope scope = skm_scope(c, fighter_value(fighter));
  skm_take_arguments(c, &scope, c->window, true);
  scope.action = skm_copy(c, scope.action);
  if (skm_window_scope(c->window) & TRAIT_CANCELS)
    scope.cancel = skm_copy(c, known(0)).cell;
  Cell flag = skm_running_flag(c, &c->reacting, fighter);
  skm_emit_event(c, (EventFields){SKM_EVENT_REACT, fighter_value(fighter), nobody(c), SKM_NONE, known(0),
                                  known(0), skm_window_name(c->model, c->window)});
  skm_move(c, flag, known(1));
  c->window_scope = &scope;
  Expr again = skm_act(c, fighter, slot);
  c->window_scope = asking;
  skm_move(c, flag, known(0));
  if (scope.cancel != NO_CELL) {
    Label allowed = skm_label(c);
    skm_jump_on(c, in_cell(scope.cancel), false, allowed);
    EMIT(c, OP_RETURN, .b = skm_constant(c, 1));
    skm_place(c, allowed);
  }
  Expr arguments[ARGUMENT_COUNT];
  gather_arguments(c, &scope, c->window, arguments);
  for (uint32_t i = 0; i < ARGUMENT_COUNT; i++)
    skm_move(c, skm_argument_cell(i), arguments[i]);
  skm_jump_on(c, again, true, ask);
  skm_jump(c, done);
}

static void write_routine(Compiler *c, uint32_t reactor) {
  uint32_t fighter = c->reactors.items[reactor].fighter;
  uint32_t count = action_count(c, fighter);
  Expr self = fighter_value(fighter);
  Label ask = skm_label(c);
  Label moves = skm_labels(c, count + 1);
  Label done = moves + count;
  CodeScope scope = skm_scope(c, self);
  c->window = c->reactors.items[reactor].window;
  c->window_scope = &scope;
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->reactions + reactor);
  skm_take_arguments(c, &scope, c->window, false);
  skm_jump_on(c, in_cell(skm_running_flag(c, &c->reacting, fighter)), true, done);
  skm_place_top(c, ask);
  skm_jump_unless_standing(c, self, done);
  skm_jump_if_skipping(c, fighter, true, done);
  jump_unless_any_is_legal(c, fighter, done);
  Label list = skm_write_choice(c, STOP_REACTION, fighter, moves);
  for (uint32_t slot = 0; slot < count; slot++) {
    Option option = skm_option(c, fighter, slot, NULL);
    c->registers = FIXED_REGISTERS;
    skm_place(c, moves + slot);
    if (skm_is_offered(c, &option))
      react(c, fighter, slot, ask, done);
  }
  skm_place(c, done);
  /* The second argument is `amount`, or 0 in the one window that has `cancel`. */
  EMIT(c, OP_RETURN, .b = skm_argument_cell(1));
  skm_write_move_list(c, fighter, list);
  c->window = (Window){WINDOW_NONE, 0};
  c->window_scope = NULL;
}

void skm_write_reaction_routines(Compiler *c) {
  for (uint32_t reactor = 0; reactor < c->reactors.count && !c->failed; reactor++)
    write_routine(c, reactor);
}
