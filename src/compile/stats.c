/* Code that reads and writes stats. */
#include "base/hints.h"
#include "compile/combat.h"
#include "compile/roster.h"
#include "script/arithmetic.h"

void skm_learn_written(Compiler *c, StatColumn *column, uint32_t fighter) {
  if (!c->reachable || (column->uses[fighter] & STAT_WRITTEN))
    return;
  column->uses[fighter] |= STAT_WRITTEN;
  c->learned = true;
}

static Expr starting_value(double number) {
  Expr value = known(isnan(number) ? 0 : number);
  value.origin = ORIGIN_STAT;
  return value;
}

static bool is_rolled(const StatColumn *column, Range range) {
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++)
    if (column->uses[fighter] & STAT_ROLLED)
      return true;
  return false;
}

/* Rolls the dice for those whose stat is dice, and reads it for the rest. */
static NOT_IN_LINE Expr roll_stat(Compiler *c, Expr who, uint32_t stat) {
  Merge merge = skm_merge_begin(c);
  for (uint32_t fighter = who.range.first; fighter <= who.range.last; fighter++) {
    Label other = skm_label(c);
    if (fighter < who.range.last)
      skm_jump_on_comparison(c, OP_EQUAL, who, fighter_value(fighter), false, other);
    bool rolls = c->fight->stats[stat]->uses[fighter] & STAT_ROLLED;
    skm_merge_add(c, &merge,
                  rolls ? skm_formula(c, c->scope, skm_stated_formula(c, fighter, stat))
                        : skm_stored_stat(c, fighter_value(fighter), stat),
                  NULL);
    skm_place(c, other);
  }
  return skm_merge_end(c, &merge);
}

/* True if the stat changes for any of them. */
static bool note_read(Compiler *c, StatColumn *column, Range range, uint32_t stat) {
  bool changing = false;
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++) {
    column->uses[fighter] |= STAT_READ;
    changing |= (column->uses[fighter] & STAT_CHANGES) != 0;
    if (isnan(column->start[fighter]))
      skm_fail_unreadable_stat(c, skm_complaint(c), fighter, stat);
  }
  return changing;
}

Expr skm_stored_stat(Compiler *c, Expr who, uint32_t stat) {
  StatColumn *column = c->reachable ? skm_stat_column(c, stat) : NULL;
  if (!column)
    return known(0);
  if (c->scope && !c->scope->without_dice && is_rolled(column, who.range))
    return roll_stat(c, who, stat);
  bool changing = note_read(c, column, who.range, stat);
  if (!changing && skm_all_alike(column->start, who.range))
    return starting_value(column->start[who.range.first]);
  if (column->row == NO_CELL)
    column->row = skm_constant_row(c, column->start);
  Expr value = skm_load(c, column->row, who);
  if (stat == STAT_HP) {
    value.watch = WATCH_HP;
    value.watched = skm_operand(c, who);
    value.number = 1;
  } else if (!changing && who.steady) {
    value.by_fighter = column->start;
    value.watched = who.cell;
    value.range = who.range;
  }
  return value;
}

static const Node *modifier(const Compiler *c, uint32_t status, uint32_t stat, Range range) {
  Entries modify = c->model->statuses[status]->modify;
  for (uint32_t i = 0; i < modify.count; i++)
    if (modify.items[i].index == stat)
      return skm_may_have(c, range, status) ? modify.items[i].formula : NULL;
  return NULL;
}

bool skm_may_be_modified(const Compiler *c, Range range, uint32_t stat) {
  for (size_t i = 0; c->modified[stat] && i < c->statuses.count; i++)
    if (modifier(c, c->statuses.items[i], stat, range))
      return true;
  return false;
}

Expr skm_modify(Compiler *c, Expr who, uint32_t stat, Expr stored) {
  if (!skm_may_be_modified(c, who.range, stat))
    return stored;
  CodeScope bearer = skm_scope(c, who);
  Expr result = bearer.context[CONTEXT_VALUE] = skm_copy(c, stored);
  uint32_t registers = c->registers;
  Label done = skm_label(c);
  uint32_t written = 0;
  for (size_t i = 0; i < c->statuses.count; i++) {
    uint32_t status = c->statuses.items[i];
    const Node *formula = modifier(c, status, stat, who.range);
    if (!formula)
      continue;
    if (written++ == 1)
      skm_jump_on_row(c, c->fight->status_count, who, false, done);
    Label absent = skm_label(c);
    skm_jump_on_row(c, c->fight->statuses[status]->clocks, who, false, absent);
    CodeScope scope = skm_status_scope(c, &bearer, status);
    skm_move(c, result.cell, skm_formula(c, &scope, formula));
    skm_place(c, absent);
    c->registers = registers;
  }
  skm_place(c, done);
  return result;
}

Expr skm_shared_stat(Compiler *c, uint32_t stat) {
  StatColumn *column = c->fight->shared[stat];
  column->uses[0] |= STAT_READ;
  return column->uses[0] & STAT_CHANGES ? in_cell(column->row) : starting_value(column->start[0]);
}

void skm_refuse_fraction(Compiler *c, Expr amount, const char *name, const Place *place) {
  if (!amount.known || amount.origin == ORIGIN_MIXED || !number_less(0, amount.number) ||
      !number_less(amount.number, 1))
    return;
  skm_error *error = skm_complaint(c);
  skm_fail(error, SKM_BAD_INPUT, *place,
           "`%s` changes, so it holds whole numbers, and %s would be rounded down to 0", name,
           skm_number_text(amount.number, 10).text);
  skm_hint(error, "Count it in whole points, such as 5 for 5%%, and divide by 100 where it is read.");
}

/* `event` says whose stat it is. */
static void write_cell(Compiler *c, EventFields event, Cell row, Expr index, Assignment how, Expr amount,
                       const Place *place) {
  uint32_t registers = c->registers;
  const char *name = c->model->names[event.kind == SKM_EVENT_STAT ? SKM_KIND_STAT : SKM_KIND_SHARED]
                         .names[event.subject]
                         .text;
  if (event.kind != SKM_EVENT_STAT || event.subject >= BUILT_IN_STATS)
    skm_refuse_fraction(c, amount, name, place);
  Expr before = skm_hold(c, skm_load(c, row, index));
  Instruction in = {.op = OP_WRITE_STAT, .variant = (uint16_t)how, .a = row};
  in.b = skm_operand(c, index);
  in.c = skm_operand(c, amount);
  in.d = skm_operand(c, nobody(c));
  skm_emit_at(c, place, name, in);
  event.value = skm_load(c, row, index);
  event.amount = skm_binary(c, OP_SUBTRACT, event.value, before, NULL);
  skm_emit_event(c, event);
  c->registers = registers;
}

void skm_write_stat(Compiler *c, Expr who, uint32_t stat, Assignment how, Expr amount, const Place *place) {
  StatColumn *column = c->reachable ? skm_stat_column(c, stat) : NULL;
  if (!column || who.range.first == c->fight->fighter_count)
    return;
  if (stat == STAT_HP) {
    skm_write_hp(c, who, how, amount, place);
    return;
  }
  for (uint32_t fighter = who.range.first; fighter <= who.range.last && fighter < c->fight->fighter_count;
       fighter++) {
    skm_learn_written(c, column, fighter);
    if (isnan(column->start[fighter]))
      skm_fail_unreadable_stat(c, skm_complaint(c), fighter, stat);
  }
  EventFields event = {.kind = SKM_EVENT_STAT, .actor = nobody(c), .target = who, .subject = (int)stat};
  write_cell(c, event, column->row, who, how, amount, place);
  if (stat == STAT_MAX_HP)
    skm_write_hp(c, who, ASSIGN_SUBTRACT, known(0), place); /* brings hp within the new maximum */
}

void skm_write_shared(Compiler *c, uint32_t stat, Assignment how, Expr amount, const Place *place) {
  StatColumn *column = c->fight->shared[stat];
  skm_learn_written(c, column, 0);
  EventFields event = {
      .kind = SKM_EVENT_SHARED, .actor = nobody(c), .target = nobody(c), .subject = (int)stat};
  write_cell(c, event, column->row, fighter_value(0), how, amount, place);
}
