/* Code for hooks. Those of a turn are written in place. Those that scripts can set off are routines, one for
 * each fighter, which take these arguments:
 *
 *   before_damage, after_damage   attacker, amount, element; the first gives back the amount
 *   on_attacked                   attacker, dealt, landed
 *   on_end                        status, stacks, source
 *   on_fall                       none; it also does the falling
 *   on_any_turn, on_any_turn_end  actor; there is one routine for everyone */
#include "compile/combat.h"

static const Node *status_hook(const Compiler *c, uint32_t status, Range range, Hook hook) {
  const Node *script = c->model->statuses[status]->hooks[hook];
  return script && skm_may_have(c, range, status) ? script : NULL;
}

typedef struct Survey {
  uint32_t statuses, owners;
  uint32_t traits;
} Survey;

static Survey survey(const Compiler *c, Range range, Hook hook) {
  Survey found = {0};
  for (size_t i = 0; i < c->statuses.count; i++) {
    const Node *script = status_hook(c, c->statuses.items[i], range, hook);
    found.statuses += script != NULL;
    found.traits |= script ? script->traits : 0;
  }
  for (uint32_t fighter = range.first; fighter <= range.last && fighter < c->fight->fighter_count;
       fighter++) {
    const Node *script = c->fighters[fighter]->hooks[hook];
    found.owners += script != NULL;
    found.traits |= script ? script->traits : 0;
  }
  return found;
}

bool skm_may_have_hook(const Compiler *c, Range range, Hook hook) {
  Survey found = survey(c, range, hook);
  return found.statuses + found.owners > 0;
}

/* With more statuses than this to test, it is quicker to ask first whether there is any. */
enum { FEW_STATUSES = 2 };

void skm_jump_unless_hooked(Compiler *c, Value who, Hook hook, Label label) {
  Survey found = survey(c, who.range, hook);
  uint32_t registers = c->registers;
  Label hooked = skm_label(c);
  Lookup *owners = &c->own_hooks[hook];
  if (skm_lookup_begin(c, owners))
    for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
      owners->values[fighter] = c->fighters[fighter]->hooks[hook] != NULL;
  skm_jump_on(c, skm_look_up_fighter(c, owners, who), true, hooked);
  if (found.statuses > FEW_STATUSES)
    skm_jump_on_row(c, c->fight->status_count, who, true, hooked);
  for (size_t i = 0; found.statuses <= FEW_STATUSES && i < c->statuses.count; i++)
    if (status_hook(c, c->statuses.items[i], who.range, hook))
      skm_jump_on_row(c, c->fight->statuses[c->statuses.items[i]]->clocks, who, true, hooked);
  skm_jump(c, label);
  skm_place(c, hooked);
  c->registers = registers;
}

static void run_hook(Compiler *c, const Scope *scope, Hook hook, int status, const Node *script) {
  bool is_in_a_script = (hook >= HOOK_BEFORE_DAMAGE && hook <= HOOK_ON_FALL) || hook >= HOOK_ON_ATTACKED;
  if (!is_in_a_script && (script->traits & TRAIT_LOOPS))
    EMIT(c, OP_FRESH);
  skm_emit_event(c, (EventFields){SKM_EVENT_HOOK, scope->given[GIVEN_SELF], nobody(c), status, known(0),
                                  known(0), skm_hook_name(hook)});
  skm_script(c, scope, script);
}

/* Its statuses' hooks, then its own. */
static void run_all(Compiler *c, const Scope *bearer, Hook hook) {
  Value who = bearer->given[GIVEN_SELF];
  uint32_t registers = c->registers;
  Label own = skm_label(c);
  Label done = skm_label(c);
  if (survey(c, who.range, hook).statuses > FEW_STATUSES)
    skm_jump_on_row(c, c->fight->status_count, who, false, own);
  for (size_t i = 0; i < c->statuses.count; i++) {
    uint32_t status = c->statuses.items[i];
    const Node *script = status_hook(c, status, who.range, hook);
    if (!script)
      continue;
    Label absent = skm_label(c);
    skm_jump_on_row(c, c->fight->statuses[status]->clocks, who, false, absent);
    Scope scope = skm_status_scope(c, bearer, status);
    run_hook(c, &scope, hook, (int)status, script);
    if (hook != HOOK_ON_FALL && changes(script))
      skm_jump_unless_standing(c, who, done);
    skm_place(c, absent);
    c->registers = registers;
  }
  skm_place(c, own);
  if (c->fighters[who.range.first]->hooks[hook])
    run_hook(c, bearer, hook, SKM_NONE, c->fighters[who.range.first]->hooks[hook]);
  skm_place(c, done);
}

static void run_if_standing(Compiler *c, const Scope *bearer, Hook hook) {
  Value who = bearer->given[GIVEN_SELF];
  Label fallen = skm_label(c);
  /* One that has a status stands. */
  if (c->fighters[who.range.first]->hooks[hook])
    skm_jump_unless_standing(c, who, fallen);
  run_all(c, bearer, hook);
  skm_place(c, fallen);
}

void skm_run_hooks(Compiler *c, uint32_t fighter, Hook hook) {
  Scope scope = skm_scope(c, fighter_value(fighter));
  run_if_standing(c, &scope, hook);
}

static Cell argument_cell(uint32_t index) {
  return REGISTER_TAG | (REGISTER_FIRST_ARGUMENT + index);
}

Value skm_call_hooks(Compiler *c, Hook hook, Value who, const Value arguments[ARGUMENT_COUNT],
                     const Place *place) {
  for (uint32_t i = 0; i < ARGUMENT_COUNT; i++)
    skm_move(c, argument_cell(i), arguments[i]);
  Value result = {.steady = true, .cell = skm_register(c)};
  EMIT_AT(c, place, NULL, OP_CALL, .variant = place != NULL, .a = result.cell, .b = skm_operand(c, who),
          .d = c->routines[hook]);
  c->risks++;
  return result;
}

void skm_call_watchers(Compiler *c, Hook hook, uint32_t actor) {
  uint32_t registers = c->registers;
  if (skm_may_have_hook(c, everyone(c), hook))
    skm_call_hooks(c, hook, known(0), (Value[]){fighter_value(actor), known(0), known(0)}, NULL);
  c->registers = registers;
}

/* Hooks that change nothing call no routine, so their arguments can stay where they are. */
static Value argument(Compiler *c, uint32_t index, bool may_call) {
  Value value = {.steady = true, .cell = argument_cell(index)};
  return may_call ? skm_copy(c, value) : value;
}

static Value fighter_argument(Compiler *c, uint32_t index, bool may_call) {
  return fighter_in(argument(c, index, may_call).cell, (Range){0, c->fight->fighter_count});
}

/* Runs the hooks unless the flag in `cell` says that they are running already. */
static void run_guarded(Compiler *c, const Scope *scope, Hook hook, Cell cell, Label busy) {
  skm_jump_on(c, in_cell(cell), true, busy);
  skm_move(c, cell, known(1));
  run_all(c, scope, hook);
  skm_move(c, cell, known(0));
}

static Cell busy_flag(Compiler *c, Hook hook, uint32_t fighter) {
  if (c->busy[hook] == NO_CELL)
    c->busy[hook] = skm_state_row(c, CELL_SCRATCH, SKM_NONE, NULL);
  return c->busy[hook] + fighter;
}

static Value write_damage_routine(Compiler *c, Scope *scope, Hook hook) {
  Value who = scope->given[GIVEN_SELF];
  /* No after_damage runs inside any other, so all fighters share its flag. */
  bool is_before = hook == HOOK_BEFORE_DAMAGE;
  bool may_call = survey(c, is_before ? who.range : everyone(c), hook).traits & TRAIT_CHANGES;
  scope->given[GIVEN_ATTACKER] = fighter_argument(c, 0, may_call);
  scope->given[GIVEN_AMOUNT] = argument(c, 1, may_call);
  scope->given[GIVEN_AMOUNT].steady = false;
  scope->given[GIVEN_ELEMENT] = argument(c, 2, may_call);
  if (is_before)
    scope->dealer = scope->given[GIVEN_ATTACKER];
  Label done = skm_label(c);
  if (may_call)
    run_guarded(c, scope, hook, busy_flag(c, hook, is_before ? who.range.first : 0), done);
  else
    run_all(c, scope, hook);
  skm_place(c, done);
  return scope->given[GIVEN_AMOUNT];
}

static void write_attacked_routine(Compiler *c, Scope *scope) {
  scope->given[GIVEN_ATTACKER] = fighter_argument(c, 0, true);
  scope->given[GIVEN_DEALT] = argument(c, 1, true);
  scope->given[GIVEN_LANDED] = argument(c, 2, true);
  run_all(c, scope, HOOK_ON_ATTACKED);
}

static void write_end_routine(Compiler *c, Scope *scope) {
  Value who = scope->given[GIVEN_SELF];
  Value ended = argument(c, 0, true);
  scope->given[GIVEN_STACKS] = argument(c, 1, true);
  scope->given[GIVEN_SOURCE] = fighter_argument(c, 2, true);
  Label done = skm_label(c);
  skm_jump_unless_standing(c, who, done);
  for (size_t i = 0; i < c->statuses.count; i++) {
    uint32_t status = c->statuses.items[i];
    const Node *script = status_hook(c, status, who.range, HOOK_ON_END);
    if (!script)
      continue;
    Label other = skm_label(c);
    skm_jump_on_comparison(c, OP_EQUAL, ended, known(status), false, other);
    run_hook(c, scope, HOOK_ON_END, (int)status, script);
    skm_jump(c, done);
    skm_place(c, other);
  }
  skm_place(c, done);
}

static void write_fall_routine(Compiler *c, const Scope *scope) {
  Value who = scope->given[GIVEN_SELF];
  Label done = skm_label(c);
  if (skm_may_have_hook(c, who.range, HOOK_ON_FALL)) {
    run_guarded(c, scope, HOOK_ON_FALL, busy_flag(c, HOOK_ON_FALL, who.range.first), done);
    skm_jump_on_row(c, c->fight->stands, who, true, done);
  }
  skm_tell(c, SKM_EVENT_FALL, nobody(c), who, SKM_NONE);
  skm_clear_statuses(c, who.range.first);
  skm_cancel_plan(c, who);
  skm_place(c, done);
}

static void write_routine(Compiler *c, Hook hook, uint32_t fighter) {
  Scope scope = skm_scope(c, fighter_value(fighter));
  Value result = known(0);
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->routines[hook] + fighter);
  if (hook == HOOK_ON_FALL)
    write_fall_routine(c, &scope);
  else if (hook == HOOK_ON_END)
    write_end_routine(c, &scope);
  else if (hook == HOOK_ON_ATTACKED)
    write_attacked_routine(c, &scope);
  else
    result = write_damage_routine(c, &scope, hook);
  EMIT(c, OP_RETURN, .b = skm_operand(c, result));
}

static void write_watchers_routine(Compiler *c, Hook hook) {
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->routines[hook]);
  Value actor = fighter_in(argument(c, 0, true).cell, everyone(c));
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    Scope scope = skm_scope(c, fighter_value(fighter));
    scope.given[GIVEN_ACTOR] = actor;
    run_if_standing(c, &scope, hook);
  }
  EMIT(c, OP_RETURN, .b = skm_constant(c, 0));
}

bool skm_falling_needs_routine(const Compiler *c) {
  return c->statuses.count > 0 || c->model->commits_at_round_start ||
         skm_may_have_hook(c, everyone(c), HOOK_ON_FALL);
}

void skm_write_hook_routines(Compiler *c) {
  for (Hook hook = HOOK_BEFORE_DAMAGE; hook < HOOK_COUNT; hook++) {
    if (!(hook == HOOK_ON_FALL ? skm_falling_needs_routine(c) : skm_may_have_hook(c, everyone(c), hook)))
      continue;
    if (hook == HOOK_ON_ANY_TURN || hook == HOOK_ON_ANY_TURN_END)
      write_watchers_routine(c, hook);
    else
      for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
        write_routine(c, hook, fighter);
  }
}
