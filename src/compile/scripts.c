/* The ways into a formula or script, each of which gives it a scope and locals of its own. */
#include "compile/scripts.h"

#include "machine/faults.h"
#include "script/arithmetic.h"

CodeScope skm_scope(const Compiler *c, Expr self) {
  static const ContextVar fighters[] = {CONTEXT_TARGET, CONTEXT_ATTACKER, CONTEXT_SOURCE,
                                        CONTEXT_ACTOR,  CONTEXT_VICTIM,   CONTEXT_NOBODY};
  CodeScope scope = {.dealer = self, .again = NO_CELL, .cancel = NO_CELL};
  for (int variable = 0; variable < CONTEXT_COUNT; variable++)
    scope.context[variable] = known(0);
  for (size_t i = 0; i < COUNT_OF(fighters); i++)
    scope.context[fighters[i]] = nobody(c);
  scope.context[CONTEXT_SELF] = self;
  scope.context[CONTEXT_ELEMENT] = element_value(SKM_NONE);
  scope.action = c->fight->action == NO_CELL ? known(0) : in_cell(c->fight->action);
  return scope;
}

CodeScope skm_scope_without_dice(const Compiler *c, Expr self) {
  CodeScope scope = skm_scope(c, self);
  scope.without_dice = true;
  return scope;
}

Expr skm_round(Compiler *c, RoundCounter counter) {
  if (counter == FIGHT_ROUNDS || c->fight->wave_total == 1)
    return (Expr){.watch = WATCH_ROUND, .steady = true, .cell = c->fight->round, .watched = FIGHT_ROUNDS};
  learn(c, &c->reads_wave_round);
  Cell cell = c->fight->wave_round == NO_CELL ? c->fight->round : c->fight->wave_round;
  return (Expr){.watch = WATCH_ROUND, .steady = true, .cell = cell, .watched = WAVE_ROUNDS};
}

typedef struct Outer {
  const CodeScope *scope;
  size_t frame;
} Outer;

static Outer enter(Compiler *c, const CodeScope *scope) {
  Outer outer = {c->scope, c->frame};
  c->scope = scope;
  c->frame = c->locals.count;
  return outer;
}

static void leave(Compiler *c, Outer outer) {
  c->locals.count = c->frame;
  c->scope = outer.scope;
  c->frame = outer.frame;
}

void skm_set_local(Compiler *c, size_t index, const Expr *value) {
  if (!skm_had_memory(c, VEC_RESERVE(&c->allocator, c->locals, index + 1)))
    return;
  c->locals.items[index] = *value;
  if (c->locals.count <= index)
    c->locals.count = index + 1;
}

void skm_push_argument(Compiler *c, const Expr *value) {
  skm_had_memory(c, VEC_PUSH(&c->allocator, c->arguments, *value));
}

Expr skm_formula(Compiler *c, const CodeScope *scope, const Node *node) {
  Outer outer = enter(c, scope);
  Expr value;
  skm_evaluate_as(c, node, EXPR_NUMBER, &value);
  leave(c, outer);
  return value;
}

void skm_script(Compiler *c, const CodeScope *scope, const Node *node) {
  if (!node)
    return;
  uint32_t registers = c->registers;
  Outer outer = enter(c, scope);
  Expr unused;
  skm_evaluate(c, node, &unused);
  leave(c, outer);
  c->registers = registers;
}

void skm_jump_on_condition(Compiler *c, const CodeScope *scope, const Node *node, bool when, Label label) {
  Outer outer = enter(c, scope);
  skm_branch(c, node, when, label);
  leave(c, outer);
}

void skm_jump_unless_chance(Compiler *c, const CodeScope *scope, const Node *node, Stream stream,
                            const char *what, Label label) {
  uint32_t registers = c->registers;
  if (skm_is_condition(node))
    skm_jump_on_condition(c, scope, node, false, label);
  else
    skm_roll_chance(c, skm_formula(c, scope, node), &node->place, stream, what, label);
  c->registers = registers;
}

uint32_t skm_work_out_count(Compiler *c, const Node *node, const char *what, uint32_t least, uint32_t most) {
  double count = skm_work_out(c, node, c->fight->fighter_count);
  if (number_less(count, least) || !numbers_equal(count, round_nearest(count)))
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, node->place,
             "%s must be a whole number, %u or more, and this is %s", what, (unsigned)least,
             skm_number_text(count, 10).text);
  else if (count > most)
    skm_fail_count(skm_fatal(c), node->place, what, count, most);
  return c->failed ? least : (uint32_t)round_nearest(count);
}

static NOT_IN_LINE void set_load_self(Compiler *c, uint32_t fighter) {
  c->load_scope.context[CONTEXT_SELF] = fighter_value(fighter);
}

static NOT_IN_LINE void refuse_unknown(Compiler *c, const Node *node) {
  skm_fail(skm_fatal(c), SKM_BAD_INPUT, node->place, "this must be known before the fight starts");
}

double skm_work_out(Compiler *c, const Node *node, uint32_t fighter) {
  bool at_load = c->at_load;
  bool reachable = c->reachable;
  uint32_t registers = c->registers;
  uint32_t steps = c->load_steps;
  size_t labels = c->draft.label_used.count;
  c->at_load = true;
  c->reachable = !c->failed;
  c->load_steps = 0;
  uint32_t outer_self = c->load_scope.context[CONTEXT_SELF].range.first;
  Outer outer = enter(c, &c->load_scope);
  Expr value;
  set_load_self(c, fighter);
  skm_evaluate_as(c, node, EXPR_NUMBER, &value);
  set_load_self(c, outer_self);
  leave(c, outer);
  if (!value.known)
    refuse_unknown(c, node);
  c->at_load = at_load;
  c->reachable = reachable && !c->failed;
  c->registers = registers;
  c->load_steps = steps;
  c->draft.label_used.count = labels;
  return c->failed ? 0 : value.number;
}
