#include "compile/values.h"

#include "base/assert.h"
#include "machine/faults.h"
#include "script/arithmetic.h"

Cell skm_operand(Compiler *c, Expr value) {
  if (value.known)
    return skm_constant(c, value.number);
  if (value.watch == WATCH_HP)
    EMIT(c, OP_READS_HP, .b = value.watched);
  if (value.watch == WATCH_ROUND && c->reachable)
    c->rounds[value.watched].horizon = INFINITY;
  return value.cell;
}

static Expr in_new_register(Compiler *c) {
  return (Expr){.steady = true, .cell = skm_register(c)};
}

void skm_move(Compiler *c, Cell cell, Expr value) {
  Cell from = skm_operand(c, value);
  if (from != cell)
    EMIT(c, OP_MOVE, .a = cell, .b = from);
}

Expr skm_copy(Compiler *c, Expr value) {
  Expr copy = {.kind = value.kind, .steady = true, .cell = skm_register(c), .range = value.range};
  copy.rolled = value.rolled;
  skm_move(c, copy.cell, value);
  return copy;
}

Expr skm_hold(Compiler *c, Expr value) {
  return value.known || (value.steady && value.watch != WATCH_HP) ? value : skm_copy(c, value);
}

void skm_hold_in_place(Compiler *c, Expr *value) {
  *value = skm_hold(c, *value);
}

void skm_squeeze(Compiler *c, Expr *value, uint32_t first) {
  if (value->watch == WATCH_HP || value->kind == EXPR_POOL)
    return;
  c->registers = first;
  value->by_fighter = NULL; /* the fighter's register may be among them */
  if (!value->known && is_register(value->cell) && value->cell >= (REGISTER_TAG | first)) {
    Cell from = value->cell;
    value->cell = skm_register(c);
    skm_move(c, value->cell, in_cell(from));
  }
}

Expr skm_apply(Compiler *c, Op op, unsigned variant, const Expr operands[3], const Place *place) {
  if (operands[0].known && operands[1].known && operands[2].known) {
    Expr result =
        known(skm_calculate(op, variant, operands[0].number, operands[1].number, operands[2].number));
    if (operands[0].origin || operands[1].origin || operands[2].origin)
      result.origin = ORIGIN_MIXED;
    if (isfinite(result.number))
      return result;
    /* In a fight it is an error only if it is reached. */
    if (c->at_load) {
      skm_fail_calculation(skm_fatal(c), place ? *place : NOWHERE, op, operands[0].number,
                           operands[1].number);
      return known(0);
    }
  }
  Instruction in = {.op = (uint16_t)op, .variant = (uint16_t)variant};
  in.b = skm_operand(c, operands[0]);
  in.c = skm_operand(c, operands[1]);
  in.d = skm_operand(c, operands[2]);
  Expr result = in_new_register(c);
  result.rolled = operands[0].rolled || operands[1].rolled;
  in.a = result.cell;
  skm_emit_at(c, place, NULL, in);
  return result;
}

static Expr unwatched(Expr value) {
  value.watch = WATCH_NOTHING;
  return value;
}

Expr skm_compared(Compiler *c, Expr value, Expr other) {
  if (value.watch == WATCH_ROUND && other.known) {
    RoundUse *use = &c->rounds[value.watched];
    use->horizon = larger(use->horizon, round_down(other.number - value.number) + 1);
    return unwatched(value);
  }
  if (value.watch != WATCH_HP || other.watch != WATCH_NOTHING || (value.number != 1 && !other.known))
    return value;
  if (value.number != 1) {
    /* Scaling stretches the tolerance, so hp that is anywhere near the edge counts as on it. */
    double edge = other.number / value.number;
    other = known(fabs(edge - round_nearest(edge)) < 0.01 ? round_nearest(edge) : edge);
  }
  EMIT(c, OP_COMPARES_HP, .b = value.watched, .c = skm_operand(c, other));
  return unwatched(value);
}

static void note_comparison(Compiler *c, Expr *left, Expr *right) {
  if (left->watch != WATCH_NOTHING)
    *left = skm_compared(c, *left, *right);
  else
    *right = skm_compared(c, *right, *left);
}

static void note_period(RoundUse *use, double period) {
  double a = use->period;
  double b = period;
  while (b != 0) {
    double rest = fmod(a, b);
    a = b;
    b = rest;
  }
  use->period *= period / a;
  if (use->period > 1e9)
    *use = (RoundUse){INFINITY, 1};
}

/* What can still be followed of a watched value once `op` has joined it with a known number. */
static Expr join_watched(Compiler *c, Op op, Expr watched, double number, const Place *place) {
  Expr result = {0};
  if (watched.watch == WATCH_HP && (op == OP_MULTIPLY || op == OP_DIVIDE)) {
    result.number = op == OP_MULTIPLY ? watched.number * number : watched.number / number;
    result.watch = result.number >= 1e-6 && result.number <= 1e6 ? WATCH_HP : WATCH_NOTHING;
  } else if (watched.watch == WATCH_ROUND && (op == OP_ADD || op == OP_SUBTRACT)) {
    result.number = op == OP_ADD ? watched.number + number : watched.number - number;
    result.watch = WATCH_ROUND;
  } else if (watched.watch == WATCH_ROUND && op == OP_REMAINDER && number != 0 && number == floor(number)) {
    note_period(&c->rounds[watched.watched], fabs(number));
    watched = unwatched(watched);
  } else if (watched.watch == WATCH_ROUND && op == OP_MIN) {
    watched = skm_compared(c, watched, known(number));
  }
  Expr operands[3] = {result.watch ? unwatched(watched) : watched, known(number), known(0)};
  result.cell = skm_apply(c, op, 0, operands, place).cell;
  result.watched = watched.watched;
  result.steady = true;
  return result;
}

/* Of hp in `min` or `max`, the exact number matters only where it is the result. */
static Expr bounded(Compiler *c, Op op, Expr value, Expr bound) {
  if (value.watch != WATCH_HP || value.number != 1 || bound.watch != WATCH_NOTHING)
    return value;
  EMIT(c, OP_COMPARES_HP, .variant = op == OP_MIN ? READS_HP_IF_LESS : READS_HP_IF_MORE, .b = value.watched,
       .c = skm_operand(c, bound));
  return unwatched(value);
}

/* A sum on a constant stat of some fighter, such as `target.def * 2`, is worked out now for each that it may
 * be. */
static bool tabulate(Compiler *c, Op op, Expr left, Expr right, Expr *result) {
  enum { FEW_FIGHTERS = 32 };
  *result = left.by_fighter ? left : right;
  if (!result->by_fighter || !(left.known || right.known) || c->fight->fighter_count > FEW_FIGHTERS ||
      !c->reachable)
    return false;
  double *values = SCRATCH_NEW(c, double, c->fight->fighter_count + 1);
  for (uint32_t fighter = result->range.first; fighter <= result->range.last; fighter++) {
    double own = result->by_fighter[fighter];
    if (!values || !isfinite(values[fighter] = skm_calculate(op, 0, left.known ? left.number : own,
                                                             right.known ? right.number : own, 0)))
      return false;
  }
  result->cell = skm_load(c, skm_constant_row(c, values), in_cell(result->watched)).cell;
  result->by_fighter = values;
  return true;
}

/* The jump that makes the same comparison; OP_JUMP if it is none. */
static Op jump_for(Op op) {
  switch (op) {
  case OP_EQUAL: return OP_JUMP_EQUAL;
  case OP_UNEQUAL: return OP_JUMP_UNEQUAL;
  case OP_LESS: return OP_JUMP_LESS;
  case OP_AT_MOST: return OP_JUMP_AT_MOST;
  default: return OP_JUMP;
  }
}

static bool leaves_as_it_is(Op op, Expr operand) {
  bool adds = op == OP_ADD || op == OP_SUBTRACT;
  return operand.known && (adds || op == OP_MULTIPLY || op == OP_DIVIDE) && operand.number == (adds ? 0 : 1);
}

Expr skm_binary(Compiler *c, Op op, Expr left, Expr right, const Place *place) {
  if (left.known && !right.known && (op == OP_ADD || op == OP_MULTIPLY || op == OP_MIN))
    return skm_binary(c, op, right, left, place);
  if (!left.known && leaves_as_it_is(op, right))
    return left;
  Expr looked_up;
  if (tabulate(c, op, left, right, &looked_up))
    return looked_up;
  if (op == OP_MIN || op == OP_MAX) {
    Expr *watched = left.watch == WATCH_HP ? &left : &right;
    *watched = bounded(c, op, *watched, watched == &left ? right : left);
  }
  if (jump_for(op) != OP_JUMP)
    note_comparison(c, &left, &right);
  if (left.watch != WATCH_NOTHING && right.known)
    return join_watched(c, op, left, right.number, place);
  return skm_apply(c, op, 0, (Expr[3]){left, right, known(0)}, place);
}

Expr skm_count(Compiler *c, Expr value, double most, const char *what, const Place *place) {
  if (value.known && round_down(value.number) > most)
    skm_fail_count(skm_complaint(c), *place, what, round_down(value.number), most);
  if (value.known)
    return known(smaller(larger(round_down(value.number), 0), most));
  Cell operand = skm_operand(c, value);
  Expr count = in_new_register(c);
  EMIT_AT(c, place, what, OP_COUNT, .a = count.cell, .b = operand, .c = skm_constant(c, most));
  return count;
}

void skm_jump_on(Compiler *c, Expr value, bool when, Label label) {
  if (!value.known)
    EMIT(c, when ? OP_JUMP_IF : OP_JUMP_UNLESS, .b = skm_operand(c, skm_compared(c, value, known(0))),
         .d = label);
  else if ((value.number != 0) == when)
    skm_jump(c, label);
}

static bool apart(Expr left, Expr right) {
  return left.kind == EXPR_FIGHTER && right.kind == EXPR_FIGHTER &&
         (left.range.last < right.range.first || right.range.last < left.range.first);
}

void skm_jump_on_comparison(Compiler *c, Op op, Expr left, Expr right, bool when, Label label) {
  if (left.known && right.known) {
    skm_jump_on(c, skm_binary(c, op, left, right, NULL), when, label);
    return;
  }
  if (apart(left, right) && (op == OP_EQUAL || op == OP_UNEQUAL)) {
    skm_jump_on(c, known(op == OP_UNEQUAL), when, label);
    return;
  }
  note_comparison(c, &left, &right);
  Instruction in = {.op = (uint16_t)jump_for(op), .d = label};
  in.b = skm_operand(c, left);
  in.c = skm_operand(c, right);
  skm_emit_at(c, NULL, NULL, when ? in : skm_opposite_jump(in));
}

void skm_jump_on_row(Compiler *c, Cell row, Expr who, bool when, Label label) {
  if (who.known)
    skm_jump_on(c, skm_load(c, row, who), when, label);
  else
    EMIT(c, when ? OP_JUMP_IF_ROW : OP_JUMP_UNLESS_ROW, .b = row, .c = who.cell, .d = label);
}

void skm_jump_unless_standing(Compiler *c, Expr who, Label label) {
  skm_jump_on_row(c, c->fight->stands, who, false, label);
}

void skm_jump_unless_alive(Compiler *c, Expr who, Label label) {
  skm_jump_on_row(c, c->fight->alive, who, false, label);
}

Expr skm_load(Compiler *c, Cell row, Expr who) {
  if (who.known)
    return in_cell(row + who.range.first);
  Expr value = in_new_register(c);
  EMIT(c, OP_LOAD, .a = value.cell, .b = row, .c = who.cell);
  return value;
}

void skm_store(Compiler *c, Cell row, Expr who, Expr value) {
  if (who.known)
    skm_move(c, row + who.range.first, value);
  else
    EMIT(c, OP_STORE, .a = row, .b = who.cell, .c = skm_operand(c, value));
}

void skm_add_to(Compiler *c, Cell row, Expr who, Expr amount) {
  uint32_t registers = c->registers;
  skm_store(c, row, who, skm_binary(c, OP_ADD, skm_load(c, row, who), amount, NULL));
  c->registers = registers;
}

bool skm_lookup_begin(Compiler *c, Lookup *lookup) {
  return !lookup->values && (lookup->values = SCRATCH_NEW(c, double, c->fight->fighter_count + 1));
}

bool skm_all_alike(const double *values, Range range) {
  for (uint32_t fighter = range.first; fighter < range.last; fighter++)
    if (values[fighter] != values[range.last])
      return false;
  return true;
}

Expr skm_look_up_fighter(Compiler *c, Lookup *lookup, Expr who) {
  if (c->failed)
    return known(0);
  if (skm_all_alike(lookup->values, who.range))
    return known(lookup->values[who.range.first]);
  if (lookup->pass != c->pass)
    lookup->row = skm_constant_row(c, lookup->values);
  lookup->pass = c->pass;
  return skm_load(c, lookup->row, who);
}

bool skm_loop_next(Compiler *c, Loop *loop) {
  uint32_t size = range_size(loop->range);
  bool unrolled = size <= loop->unroll || size == 1;
  if (loop->opened > 0) {
    skm_place(c, loop->next);
    if (!unrolled)
      EMIT_AT(c, loop->place, NULL, OP_LOOP, .b = loop->member.cell, .c = skm_constant(c, loop->range.last),
              .d = loop->top, .e = loop->steps);
    c->registers = loop->registers;
  }
  if (!c->reachable || loop->opened == (unrolled ? size : 1))
    return false;
  loop->registers = c->registers;
  loop->next = skm_label(c);
  loop->member = fighter_value(loop->range.first + loop->opened++);
  if (!unrolled) {
    loop->member = fighter_in(skm_copy(c, loop->member).cell, loop->range);
    loop->top = skm_label(c);
    skm_place_top(c, loop->top);
  }
  return true;
}

/* The counter runs up to 0, so that paths with as many rounds to go can merge, however many they began with.
 */
Repeat skm_repeat_begin(Compiler *c, Expr times) {
  Repeat repeat = {NO_CELL, skm_label(c), skm_label(c)};
  skm_jump_on_comparison(c, OP_LESS, times, known(1), true, repeat.done);
  if (!times.known || times.number > 1) {
    repeat.counter = skm_copy(c, skm_binary(c, OP_SUBTRACT, known(1), times, NULL)).cell;
    skm_place_top(c, repeat.top);
  }
  return repeat;
}

void skm_repeat_end(Compiler *c, Repeat repeat, uint32_t steps, const Place *place) {
  if (repeat.counter != NO_CELL)
    EMIT_AT(c, place, NULL, OP_LOOP, .b = repeat.counter, .c = skm_constant(c, 0), .d = repeat.top,
            .e = steps);
  skm_place(c, repeat.done);
}

Cell skm_argument_cell(uint32_t index) {
  ASSERT(index < ARGUMENT_COUNT);
  return REGISTER_TAG | (REGISTER_FIRST_ARGUMENT + index);
}

Expr skm_call(Compiler *c, Label routines, Expr index, const Expr arguments[ARGUMENT_COUNT],
              const Place *place) {
  for (uint32_t i = 0; i < ARGUMENT_COUNT; i++)
    skm_move(c, skm_argument_cell(i), arguments[i]);
  Expr result = in_new_register(c);
  EMIT_AT(c, place, NULL, OP_CALL, .variant = place != NULL, .a = result.cell, .b = skm_operand(c, index),
          .d = routines);
  c->fellings++;
  return result;
}

void skm_emit_event(Compiler *c, EventFields event) {
  Instruction in = {.op = OP_EVENT, .variant = (uint16_t)event.kind, .c = skm_constant(c, event.subject)};
  in.a = skm_operand(c, event.actor);
  in.b = skm_operand(c, event.target);
  in.d = skm_operand(c, unwatched(event.amount));
  in.e = skm_operand(c, unwatched(event.value));
  skm_emit_at(c, NULL, event.text, in);
}

void skm_tell(Compiler *c, skm_event_kind kind, Expr actor, Expr target, int subject) {
  skm_emit_event(c, (EventFields){kind, actor, target, subject, known(0), known(0), NULL});
}
