/* Code for hooks. model/hooks.c says what each may read, and the table here how it is run. */
#include "base/assert.h"
#include "compile/combat.h"

typedef enum HookDispatch {
  IN_PLACE,        /* written where the round or the turn comes to it */
  ROUTINE_FOR_ONE, /* scripts can set it off, so each fighter has a routine for it */
  ROUTINE_FOR_ALL  /* one routine runs it for everyone, as listed */
} HookDispatch;

typedef enum HookGuard { UNGUARDED, NOT_INSIDE_OWN, NOT_INSIDE_ANY } HookGuard;

/* For whom it runs, and goes on running. */
typedef enum HookReach { THE_STANDING, THE_LIVING, THE_FALLEN } HookReach;

typedef struct HookForm {
  HookDispatch dispatch;
  HookGuard guard;
  HookReach reach;
  /* The arguments of its routine and its window, in the order of CELL_WINDOW_OTHER, _AMOUNT and _DETAIL. */
  ContextVar arguments[ARGUMENT_COUNT];
} HookForm;

#define UNUSED CONTEXT_COUNT
#define NO_ARGUMENTS .arguments = {UNUSED, UNUSED, UNUSED}
#define OF_A_BLOW .arguments = {CONTEXT_ATTACKER, CONTEXT_AMOUNT, CONTEXT_ELEMENT}
#define OF_A_TURN .arguments = {CONTEXT_ACTOR, UNUSED, UNUSED}

static const HookForm forms[] = {
    [HOOK_ON_START] = {IN_PLACE, .reach = THE_LIVING, NO_ARGUMENTS},
    [HOOK_ON_TURN] = {IN_PLACE, NO_ARGUMENTS},
    [HOOK_ON_TURN_END] = {IN_PLACE, NO_ARGUMENTS},
    [HOOK_ON_ROUND_END] = {IN_PLACE, NO_ARGUMENTS},
    [HOOK_ON_WAVE_END] = {IN_PLACE, .reach = THE_LIVING, NO_ARGUMENTS},
    [HOOK_ON_FALLEN_TURN] = {IN_PLACE, .reach = THE_FALLEN, NO_ARGUMENTS},
    [HOOK_BEFORE_DAMAGE] = {ROUTINE_FOR_ONE, NOT_INSIDE_OWN, OF_A_BLOW},
    [HOOK_AFTER_DAMAGE] = {ROUTINE_FOR_ONE, NOT_INSIDE_ANY, OF_A_BLOW},
    [HOOK_ON_ATTACKED] = {ROUTINE_FOR_ONE, .arguments = {CONTEXT_ATTACKER, CONTEXT_DEALT, CONTEXT_LANDED}},
    [HOOK_ON_FALL] = {ROUTINE_FOR_ONE, NOT_INSIDE_OWN, THE_FALLEN, NO_ARGUMENTS},
    /* Its first argument is the status that has ended. */
    [HOOK_ON_END] = {ROUTINE_FOR_ONE, .arguments = {UNUSED, CONTEXT_STACKS, CONTEXT_SOURCE}},
    [HOOK_ON_LEAVE] = {ROUTINE_FOR_ONE, NO_ARGUMENTS},
    [HOOK_ON_ENTER] = {ROUTINE_FOR_ONE, NO_ARGUMENTS},
    [HOOK_ON_ANY_TURN] = {ROUTINE_FOR_ALL, OF_A_TURN},
    [HOOK_ON_ANY_TURN_END] = {ROUTINE_FOR_ALL, OF_A_TURN},
    [HOOK_ON_ANY_ACTION] = {ROUTINE_FOR_ALL, .arguments = {CONTEXT_ACTOR, UNUSED, CONTEXT_VICTIM}},
};
_Static_assert(COUNT_OF(forms) == HOOK_COUNT, "every hook needs a row");

const ContextVar *skm_window_arguments(Window window) {
  static const ContextVar of_an_offer[ARGUMENT_COUNT] = {CONTEXT_ACTOR, CONTEXT_AMOUNT, UNUSED};
  return window.kind == WINDOW_HOOK ? forms[window.index].arguments : of_an_offer;
}

static Window window_of(Hook hook) {
  return (Window){WINDOW_HOOK, hook};
}

static const Node *status_hook(const Compiler *c, uint32_t status, Range range, Hook hook) {
  const Node *script = c->model->statuses[status]->hooks[hook];
  return script && skm_may_have(c, range, status) ? script : NULL;
}

/* Whether it has more than its statuses' hooks. */
static bool owns(const Compiler *c, uint32_t fighter, Hook hook) {
  return c->fighters[fighter]->hooks[hook] || skm_find_reactor(c, fighter, window_of(hook)) != SKM_NONE;
}

typedef struct HookCount {
  uint32_t statuses, owners;
  bool changes; /* the fight, so that it may set off more hooks */
} HookCount;

static HookCount count_hooks(const Compiler *c, Range range, Hook hook) {
  HookCount found = {0};
  for (size_t i = 0; i < c->statuses.count; i++) {
    const Node *script = status_hook(c, c->statuses.items[i], range, hook);
    found.statuses += script != NULL;
    found.changes |= changes(script);
  }
  for (uint32_t fighter = range.first; fighter <= range.last && fighter <= everyone(c).last; fighter++) {
    found.owners += owns(c, fighter, hook);
    found.changes |= changes(c->fighters[fighter]->hooks[hook]) ||
                     skm_find_reactor(c, fighter, window_of(hook)) != SKM_NONE;
  }
  return found;
}

bool skm_may_have_hook(const Compiler *c, Range range, Hook hook) {
  HookCount found = count_hooks(c, range, hook);
  return found.statuses + found.owners > 0;
}

/* With more statuses than this to test, it is quicker to ask first whether there is any. */
enum { FEW_STATUSES = 2 };

void skm_jump_unless_hooked(Compiler *c, Expr who, Hook hook, Label label) {
  HookCount found = count_hooks(c, who.range, hook);
  uint32_t registers = c->registers;
  Label hooked = skm_label(c);
  Lookup *owners = &c->own_hooks[hook];
  if (skm_lookup_begin(c, owners))
    for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
      owners->values[fighter] = owns(c, fighter, hook);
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

static void jump_unless_reached(Compiler *c, Expr who, Hook hook, Label label) {
  if (forms[hook].reach != THE_FALLEN)
    skm_jump_on_row(c, forms[hook].reach == THE_LIVING ? c->fight->alive : c->fight->stands, who, false,
                    label);
}

/* A hook that no script sets off has its own allowance of script steps. */
static bool starts_afresh(Hook hook) {
  return forms[hook].dispatch != ROUTINE_FOR_ONE && hook != HOOK_ON_ANY_ACTION;
}

static void run_hook(Compiler *c, const CodeScope *scope, Hook hook, int status, const Node *script) {
  if (starts_afresh(hook) && (script->traits & TRAIT_LOOPS))
    EMIT(c, OP_FRESH);
  skm_emit_event(c, (EventFields){SKM_EVENT_HOOK, scope->context[CONTEXT_SELF], nobody(c), status, known(0),
                                  known(0), skm_hook_name(hook)});
  skm_script(c, scope, script);
}

static void jump_if_cancelled(Compiler *c, const CodeScope *scope, Label label) {
  if (scope->cancel != NO_CELL)
    skm_jump_on(c, in_cell(scope->cancel), true, label);
}

static void open_window(Compiler *c, const CodeScope *scope, Hook hook) {
  int reactor = skm_find_reactor(c, scope->context[CONTEXT_SELF].range.first, window_of(hook));
  if (reactor == SKM_NONE)
    return;
  uint32_t registers = c->registers;
  Expr result = skm_open_window(c, reactor, scope);
  if (skm_hook_info[hook].scope & TRAIT_SETS_AMOUNT)
    skm_move(c, scope->context[CONTEXT_AMOUNT].cell, result);
  if (scope->cancel != NO_CELL)
    skm_move(c, scope->cancel, result);
  c->registers = registers;
}

/* Its statuses' hooks, then its own, and then its reaction. */
static void run_all(Compiler *c, const CodeScope *bearer, Hook hook) {
  Expr who = bearer->context[CONTEXT_SELF];
  const Node *own_script = c->fighters[who.range.first]->hooks[hook];
  uint32_t registers = c->registers;
  Label own = skm_label(c);
  Label done = skm_label(c);
  if (count_hooks(c, who.range, hook).statuses > FEW_STATUSES)
    skm_jump_on_row(c, c->fight->status_count, who, false, own);
  for (size_t i = 0; i < c->statuses.count; i++) {
    uint32_t status = c->statuses.items[i];
    const Node *script = status_hook(c, status, who.range, hook);
    if (!script)
      continue;
    Label absent = skm_label(c);
    skm_jump_on_row(c, c->fight->statuses[status]->clocks, who, false, absent);
    CodeScope scope = skm_status_scope(c, bearer, status);
    run_hook(c, &scope, hook, (int)status, script);
    jump_if_cancelled(c, bearer, done);
    if (changes(script))
      jump_unless_reached(c, who, hook, done);
    skm_place(c, absent);
    c->registers = registers;
  }
  skm_place(c, own);
  if (own_script) {
    run_hook(c, bearer, hook, SKM_NONE, own_script);
    jump_if_cancelled(c, bearer, done);
  }
  open_window(c, bearer, hook);
  skm_place(c, done);
}

static void run_if_reached(Compiler *c, const CodeScope *bearer, Hook hook) {
  Expr who = bearer->context[CONTEXT_SELF];
  Label passed = skm_label(c);
  /* Without a bench, one that has a status stands. */
  if (owns(c, who.range.first, hook) || c->fight->has_bench)
    jump_unless_reached(c, who, hook, passed);
  run_all(c, bearer, hook);
  skm_place(c, passed);
}

void skm_run_hooks(Compiler *c, uint32_t fighter, Hook hook) {
  ASSERT(forms[hook].dispatch == IN_PLACE);
  CodeScope scope = skm_scope(c, fighter_value(fighter));
  run_if_reached(c, &scope, hook);
}

Expr skm_call_hooks(Compiler *c, Hook hook, Expr who, const Expr arguments[ARGUMENT_COUNT],
                    const Place *place) {
  ASSERT(forms[hook].dispatch != IN_PLACE);
  return skm_call(c, c->routines[hook], who, arguments, place);
}

void skm_set_off_hooks(Compiler *c, Hook hook, Expr who, const Place *place) {
  if (!skm_may_have_hook(c, who.range, hook))
    return;
  uint32_t registers = c->registers;
  Label done = skm_label(c);
  skm_jump_unless_standing(c, who, done);
  skm_call_hooks(c, hook, who, (Expr[]){known(0), known(0), known(0)}, place);
  skm_place(c, done);
  c->registers = registers;
}

Expr skm_call_watchers(Compiler *c, Hook hook, Expr actor, Expr victim, const Place *place) {
  if (!skm_may_have_hook(c, everyone(c), hook))
    return known(0);
  return skm_call_hooks(c, hook, known(0), (Expr[]){actor, known(0), victim}, place);
}

void skm_take_arguments(Compiler *c, CodeScope *scope, Window window, bool copy) {
  const ContextVar *variables = skm_window_arguments(window);
  for (uint32_t i = 0; i < ARGUMENT_COUNT; i++) {
    if (variables[i] == UNUSED)
      continue;
    Expr value = in_register(skm_argument_cell(i));
    value = copy ? skm_copy(c, value) : value;
    value.steady = variables[i] != CONTEXT_AMOUNT;
    bool is_fighter = scope->context[variables[i]].kind == EXPR_FIGHTER;
    scope->context[variables[i]] = is_fighter ? anyone_in(c, value.cell) : value;
  }
}

/* Jumps to `busy` in place of running hooks that may not run inside themselves. */
static void run_guarded(Compiler *c, const CodeScope *scope, Hook hook, Label busy) {
  uint32_t fighter = forms[hook].guard == NOT_INSIDE_OWN ? scope->context[CONTEXT_SELF].range.first : 0;
  Cell flag = skm_running_flag(c, &c->running[hook], fighter);
  skm_jump_on(c, in_cell(flag), true, busy);
  skm_move(c, flag, known(1));
  run_all(c, scope, hook);
  skm_move(c, flag, known(0));
}

static void write_usual_routine(Compiler *c, CodeScope *scope, Hook hook) {
  Range self = scope->context[CONTEXT_SELF].range;
  /* Hooks that change nothing call no routine, so they need no guard, and their arguments can stay put. */
  bool may_call = count_hooks(c, forms[hook].guard == NOT_INSIDE_ANY ? everyone(c) : self, hook).changes;
  skm_take_arguments(c, scope, window_of(hook), may_call);
  if (hook == HOOK_BEFORE_DAMAGE)
    scope->dealer = scope->context[CONTEXT_ATTACKER];
  Label done = skm_label(c);
  if (may_call && forms[hook].guard != UNGUARDED)
    run_guarded(c, scope, hook, done);
  else
    run_all(c, scope, hook);
  skm_place(c, done);
}

static void write_end_routine(Compiler *c, CodeScope *scope) {
  Expr who = scope->context[CONTEXT_SELF];
  Expr ended = in_register(skm_argument_cell(0));
  skm_take_arguments(c, scope, window_of(HOOK_ON_END), true);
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

/* It also does the falling. */
static void write_fall_routine(Compiler *c, const CodeScope *scope) {
  Expr who = scope->context[CONTEXT_SELF];
  Label falls = skm_label(c);
  Label done = skm_label(c);
  if (skm_may_have_hook(c, who.range, HOOK_ON_FALL)) {
    skm_jump_on_active_place(c, who, false, falls);
    run_guarded(c, scope, HOOK_ON_FALL, done);
    skm_jump_on_row(c, c->fight->alive, who, true, done);
  }
  skm_place(c, falls);
  skm_tell(c, SKM_EVENT_FALL, nobody(c), who, SKM_NONE);
  skm_clear_statuses(c, who.range.first);
  skm_cancel_plan(c, who);
  skm_place(c, done);
}

static void write_routine_for_one(Compiler *c, Hook hook, uint32_t fighter) {
  CodeScope scope = skm_scope(c, fighter_value(fighter));
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->routines[hook] + fighter);
  if (hook == HOOK_ON_FALL)
    write_fall_routine(c, &scope);
  else if (hook == HOOK_ON_END)
    write_end_routine(c, &scope);
  else
    write_usual_routine(c, &scope, hook);
  EMIT(c, OP_RETURN, .b = skm_operand(c, scope.context[CONTEXT_AMOUNT]));
}

static void write_routine_for_all(Compiler *c, Hook hook) {
  CodeScope scope = skm_scope(c, nobody(c));
  Label done = skm_label(c);
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->routines[hook]);
  skm_take_arguments(c, &scope, window_of(hook), true);
  scope.context[CONTEXT_ACTOR] = fighter_in(scope.context[CONTEXT_ACTOR].cell, everyone(c));
  if (skm_hook_info[hook].scope & TRAIT_CANCELS)
    scope.cancel = skm_copy(c, known(0)).cell;
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    scope.context[CONTEXT_SELF] = scope.dealer = fighter_value(fighter);
    if (!skm_may_have_hook(c, scope.dealer.range, hook))
      continue;
    run_if_reached(c, &scope, hook);
    jump_if_cancelled(c, &scope, done);
  }
  skm_place(c, done);
  EMIT(c, OP_RETURN, .b = scope.cancel == NO_CELL ? skm_constant(c, 0) : scope.cancel);
}

bool skm_falling_needs_routine(const Compiler *c) {
  return c->statuses.count > 0 || c->model->commits_at_round_start ||
         skm_may_have_hook(c, everyone(c), HOOK_ON_FALL);
}

void skm_write_hook_routines(Compiler *c) {
  for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
    if (!(hook == HOOK_ON_FALL ? skm_falling_needs_routine(c) : skm_may_have_hook(c, everyone(c), hook)))
      continue;
    if (forms[hook].dispatch == ROUTINE_FOR_ALL)
      write_routine_for_all(c, hook);
    for (uint32_t fighter = 0; forms[hook].dispatch == ROUTINE_FOR_ONE && fighter <= everyone(c).last;
         fighter++)
      write_routine_for_one(c, hook, fighter);
  }
}
