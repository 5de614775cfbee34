/* Code that inflicts, counts down and ends statuses. */
#include "base/format_limits.h"
#include "compile/combat.h"
#include "machine/faults.h"
#include "script/arithmetic.h"

/* Whether the status had its rows when this pass began. */
static bool is_laid_out(const StatusColumn *column) {
  return column && column->clocks != NO_CELL;
}

bool skm_may_have(const Compiler *c, Range range, uint32_t status) {
  const StatusColumn *column = c->fight->statuses[status];
  for (uint32_t fighter = range.first; is_laid_out(column) && fighter <= range.last; fighter++)
    if (column->possible[fighter])
      return true;
  return false;
}

Expr skm_status_clock(Compiler *c, Expr who, uint32_t status) {
  if (!c->reachable || !skm_may_have(c, who.range, status))
    return known(0);
  return skm_load(c, c->fight->statuses[status]->clocks, who);
}

Expr skm_status_stacks(Compiler *c, Expr who, uint32_t status) {
  if (skm_may_have(c, who.range, status) && c->fight->statuses[status]->stacks != NO_CELL)
    return skm_load(c, c->fight->statuses[status]->stacks, who);
  return skm_binary(c, OP_MIN, skm_status_clock(c, who, status), known(1), NULL);
}

/* Between waves, `nobody` can inflict. */
static Range source_range(const Compiler *c) {
  return (Range){0, everyone(c).last + (c->fight->wave_total > 1)};
}

CodeScope skm_status_scope(Compiler *c, const CodeScope *bearer, uint32_t status) {
  const StatusColumn *column = c->fight->statuses[status];
  CodeScope scope = *bearer;
  Expr who = scope.context[CONTEXT_SELF];
  scope.context[CONTEXT_STACKS] =
      column->stacks == NO_CELL ? known(1) : skm_hold(c, skm_load(c, column->stacks, who));
  if (column->sources != NO_CELL)
    scope.context[CONTEXT_SOURCE] =
        fighter_in(skm_hold(c, skm_load(c, column->sources, who)).cell, source_range(c));
  return scope;
}

static bool is_surely_true(Compiler *c, const Node *node) {
  return node && !(node->traits & ~TRAIT_LOOPS) &&
         skm_work_out(c, node, c->fight->fighter_count) >= 1 - NEGLIGIBLE_CHANCE;
}

static uint32_t most_stacks(Compiler *c, const Node *node) {
  if (!node)
    return 1;
  double most = round_down(skm_work_out(c, node, c->fight->fighter_count));
  if (most > (double)MOST_COUNT)
    return skm_fail_count(skm_fatal(c), node->place, "`stacks`", most, MOST_COUNT);
  if (most < 1)
    return skm_fail(skm_fatal(c), SKM_BAD_INPUT, node->place,
                    "`stacks` is the most that a fighter can have, so it must be at least 1");
  return (uint32_t)most;
}

static StatusColumn *status_column(Compiler *c, uint32_t status) {
  StatusColumn **slot = &c->fight->statuses[status];
  if (*slot)
    return *slot;
  const StatusDef *def = c->model->statuses[status];
  StatusColumn *column = FIGHT_NEW(c, StatusColumn, 1);
  bool *possible = FIGHT_NEW(c, bool, c->fight->fighter_count + 1);
  if (c->failed)
    return NULL;
  uint32_t no_one = c->fight->fighter_count;
  *column = (StatusColumn){.possible = possible, .clocks = NO_CELL, .stacks = NO_CELL, .sources = NO_CELL};
  column->most_stacks = most_stacks(c, def->stacks);
  column->taunts = def->taunt && skm_work_out(c, def->taunt, no_one) != 0;
  column->hides = def->untargetable && skm_work_out(c, def->untargetable, no_one) != 0;
  column->surely_skips = is_surely_true(c, def->skip);
  return *slot = column;
}

static Lookup *immunity_to(Compiler *c, uint32_t status) {
  Lookup *lookup = &c->immunities[status];
  if (!skm_lookup_begin(c, lookup))
    return lookup;
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    Entries immune = c->fighters[fighter]->immune;
    for (uint32_t i = 0; i < immune.count; i++)
      if (immune.items[i].index == status)
        lookup->values[fighter] = 1;
  }
  return lookup;
}

static void learn_possible(Compiler *c, Range range, uint32_t status, const double *immune) {
  StatusColumn *column = c->reachable ? status_column(c, status) : NULL;
  for (uint32_t fighter = range.first; column && fighter <= range.last; fighter++) {
    if (immune[fighter] != 0 || column->possible[fighter])
      continue;
    column->possible[fighter] = true;
    c->learned = true;
  }
}

/* The count that the status would start with; jumps if that is below 1. */
static Expr roll_count(Compiler *c, Expr who, uint32_t status, const Expr *given, const Place *place,
                       Label none) {
  const StatusDef *def = c->model->statuses[status];
  const Node *clock = def->turns ? def->turns : def->rounds;
  if (!clock && given) {
    skm_error *error = skm_complaint(c);
    skm_fail(error, SKM_BAD_INPUT, *place, "`%s` has no `turns` or `rounds`, so it cannot be given a count",
             c->model->names[SKM_KIND_STATUS].names[status].text);
    skm_hint(error, "Give the status one of those keys, or leave out the third argument.");
  }
  if (!clock)
    return known(0);
  CodeScope scope = skm_scope(c, who);
  Expr count = skm_count(c, given ? *given : skm_formula(c, &scope, clock), MOST_COUNT,
                         def->turns ? "`turns`" : "`rounds`", given ? place : &clock->place);
  skm_jump_on(c, count, false, none);
  return count;
}

static void take_hold(Compiler *c, Expr source, Expr who, uint32_t status, Expr count) {
  const StatusColumn *column = c->fight->statuses[status];
  Expr clock = skm_load(c, column->clocks, who);
  skm_add_to(c, c->fight->status_count, who, skm_unary(c, OP_NOT, clock, NULL));
  skm_store(c, column->clocks, who,
            skm_binary(c, OP_MAX, clock, skm_binary(c, OP_ADD, count, known(1), NULL), NULL));
  if (column->stacks != NO_CELL) {
    Expr more = skm_binary(c, OP_ADD, skm_load(c, column->stacks, who), known(1), NULL);
    skm_store(c, column->stacks, who, skm_binary(c, OP_MIN, more, known(column->most_stacks), NULL));
  }
  if (column->sources != NO_CELL)
    skm_store(c, column->sources, who, source);
  Expr left = skm_binary(c, OP_SUBTRACT, skm_load(c, column->clocks, who), known(1), NULL);
  skm_emit_event(c, (EventFields){SKM_EVENT_INFLICT, source, who, (int)status,
                                  skm_status_stacks(c, who, status), left, NULL});
  if (column->surely_skips)
    skm_cancel_plan(c, who);
}

void skm_inflict(Compiler *c, Expr source, Expr who, uint32_t status, const Expr *count, const Place *place) {
  if (is_nobody(c, who))
    return;
  uint32_t registers = c->registers;
  Label done = skm_label(c);
  Label susceptible = skm_label(c);
  skm_jump_unless_standing(c, who, done);
  if (who.range.last == c->fight->fighter_count)
    who = fighter_in(who.cell, (Range){who.range.first, who.range.last - 1});
  Lookup *immunity = immunity_to(c, status);
  skm_jump_on(c, skm_look_up_fighter(c, immunity, who), false, susceptible);
  skm_tell(c, SKM_EVENT_IMMUNE, source, who, (int)status);
  skm_jump(c, done);
  skm_place(c, susceptible);
  Expr start = roll_count(c, who, status, count, place, done);
  learn_possible(c, who.range, status, immunity->values);
  if (c->reachable && is_laid_out(c->fight->statuses[status]))
    take_hold(c, source, who, status, start);
  skm_place(c, done);
  c->registers = registers;
}

static void erase(Compiler *c, Expr who, const StatusColumn *column) {
  const Cell rows[] = {column->clocks, column->stacks, column->sources};
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    if (rows[i] != NO_CELL)
      skm_store(c, rows[i], who, known(0));
}

void skm_end_status(Compiler *c, Expr who, uint32_t status, bool cured) {
  uint32_t registers = c->registers;
  CodeScope bearer = skm_scope(c, who);
  CodeScope last = skm_status_scope(c, &bearer, status);
  erase(c, who, c->fight->statuses[status]);
  skm_add_to(c, c->fight->status_count, who, known(-1));
  skm_emit_event(
      c, (EventFields){SKM_EVENT_STATUS_END, nobody(c), who, (int)status, known(0), known(cured), NULL});
  const Node *hook = c->model->statuses[status]->hooks[HOOK_ON_END];
  if (hook)
    skm_call_hooks(c, HOOK_ON_END, who,
                   (Expr[]){known(status), last.context[CONTEXT_STACKS], last.context[CONTEXT_SOURCE]},
                   &hook->place);
  c->registers = registers;
}

void skm_cure(Compiler *c, Expr who, uint32_t status) {
  if (!skm_may_have(c, who.range, status))
    return;
  Label absent = skm_label(c);
  skm_jump_on_row(c, c->fight->statuses[status]->clocks, who, false, absent);
  skm_end_status(c, who, status, true);
  skm_place(c, absent);
}

void skm_clear_statuses(Compiler *c, uint32_t fighter) {
  Expr who = fighter_value(fighter);
  Label none = skm_label(c);
  skm_jump_on_row(c, c->fight->status_count, who, false, none);
  for (size_t i = 0; i < c->statuses.count; i++)
    if (skm_may_have(c, who.range, c->statuses.items[i]))
      erase(c, who, c->fight->statuses[c->statuses.items[i]]);
  skm_store(c, c->fight->status_count, who, known(0));
  skm_place(c, none);
}
