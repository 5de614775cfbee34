/* The ways into a formula or script, each of which gives it a scope and locals of its own. */
#include "compile/scripts.h"

Scope skm_scope(const Compiler *c, Value self) {
  Scope scope = {.dealer = self, .again = NO_CELL};
  for (int given = 0; given < GIVEN_COUNT; given++)
    scope.given[given] = given <= GIVEN_ACTOR || given == GIVEN_NOBODY ? nobody(c) : known(0);
  scope.given[GIVEN_SELF] = self;
  scope.given[GIVEN_ELEMENT] = element_value(SKM_NONE);
  scope.given[GIVEN_ROUND] = (Value){.watch = WATCH_ROUND, .steady = true, .cell = c->fight->round};
  return scope;
}

typedef struct Outer {
  const Scope *scope;
  size_t frame;
} Outer;

static Outer enter(Compiler *c, const Scope *scope) {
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

Value skm_formula(Compiler *c, const Scope *scope, const Node *node) {
  Outer outer = enter(c, scope);
  Value value = skm_number(c, node);
  leave(c, outer);
  return value;
}

void skm_script(Compiler *c, const Scope *scope, const Node *node) {
  if (!node)
    return;
  uint32_t registers = c->registers;
  Outer outer = enter(c, scope);
  skm_value(c, node);
  leave(c, outer);
  c->registers = registers;
}

void skm_jump_on_condition(Compiler *c, const Scope *scope, const Node *node, bool when, Label label) {
  Outer outer = enter(c, scope);
  skm_branch(c, node, when, label);
  leave(c, outer);
}

void skm_jump_unless_chance(Compiler *c, const Scope *scope, const Node *node, Stream stream,
                            const char *what, Label label) {
  uint32_t registers = c->registers;
  if (skm_is_condition(node))
    skm_jump_on_condition(c, scope, node, false, label);
  else
    skm_roll_chance(c, skm_formula(c, scope, node), &node->place, stream, what, label);
  c->registers = registers;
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
  Scope scope = skm_scope(c, fighter_value(fighter));
  Value value = skm_formula(c, &scope, node);
  if (!value.known)
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, node->place, "this must be known before the fight starts");
  c->at_load = at_load;
  c->reachable = reachable && !c->failed;
  c->registers = registers;
  c->load_steps = steps;
  c->draft.label_used.count = labels;
  return c->failed ? 0 : value.number;
}
