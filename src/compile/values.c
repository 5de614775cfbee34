#include "compile/values.h"

#include "machine/faults.h"
#include "script/arithmetic.h"

Cell skm_operand(Compiler *c, Value value) {
  if (value.known)
    return skm_constant(c, value.number);
  if (value.watch == WATCH_HP)
    EMIT(c, OP_READS_HP, .b = value.watched);
  if (value.watch == WATCH_ROUND && c->reachable)
    c->round_horizon = INFINITY;
  return value.cell;
}

static Value in_new_register(Compiler *c) {
  return (Value){.steady = true, .cell = skm_register(c)};
}

void skm_move(Compiler *c, Cell cell, Value value) {
  Cell from = skm_operand(c, value);
  if (from != cell)
    EMIT(c, OP_MOVE, .a = cell, .b = from);
}

Value skm_copy(Compiler *c, Value value) {
  Value copy = {.kind = value.kind, .steady = true, .cell = skm_register(c), .range = value.range};
  copy.number = value.kind == VALUE_POOL ? value.number : 0;
  skm_move(c, copy.cell, value);
  return copy;
}

Value skm_hold(Compiler *c, Value value) {
  return value.known || (value.steady && value.watch != WATCH_HP) ? value : skm_copy(c, value);
}

Value skm_squeeze(Compiler *c, Value value, uint32_t first) {
  if (value.watch == WATCH_HP)
    return value;
  c->registers = first;
  value.by_fighter = NULL; /* the fighter's register may be among them */
  if (!value.known && is_register(value.cell) && value.cell >= (REGISTER_TAG | first)) {
    Cell from = value.cell;
    value.cell = skm_register(c);
    skm_move(c, value.cell, in_cell(from));
  }
  return value;
}

Value skm_apply(Compiler *c, Op op, unsigned variant, const Value operands[3], const Place *place) {
  if (operands[0].known && operands[1].known && operands[2].known) {
    Value result =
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
  Value result = in_new_register(c);
  in.a = result.cell;
  skm_emit_at(c, place, NULL, in);
  return result;
}

static Value unwatched(Value value) {
  value.watch = WATCH_NOTHING;
  return value;
}

Value skm_compared(Compiler *c, Value value, Value other) {
  if (value.watch == WATCH_ROUND && other.known) {
    c->round_horizon = larger(c->round_horizon, round_down(other.number - value.number) + 1);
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

static void note_comparison(Compiler *c, Value *left, Value *right) {
  if (left->watch != WATCH_NOTHING)
    *left = skm_compared(c, *left, *right);
  else
    *right = skm_compared(c, *right, *left);
}

static void note_period(Compiler *c, double period) {
  double a = c->round_period;
  double b = period;
  while (b != 0) {
    double rest = fmod(a, b);
    a = b;
    b = rest;
  }
  c->round_period *= period / a;
  if (c->round_period > 1e9) {
    c->round_horizon = INFINITY;
    c->round_period = 1;
  }
}

/* What can still be followed of a watched value once `op` has joined it with a known number. */
static Value join_watched(Compiler *c, Op op, Value watched, double number, const Place *place) {
  Value result = {0};
  if (watched.watch == WATCH_HP && (op == OP_MULTIPLY || op == OP_DIVIDE)) {
    result.number = op == OP_MULTIPLY ? watched.number * number : watched.number / number;
    result.watch = result.number >= 1e-6 && result.number <= 1e6 ? WATCH_HP : WATCH_NOTHING;
  } else if (watched.watch == WATCH_ROUND && (op == OP_ADD || op == OP_SUBTRACT)) {
    result.number = op == OP_ADD ? watched.number + number : watched.number - number;
    result.watch = WATCH_ROUND;
  } else if (watched.watch == WATCH_ROUND && op == OP_REMAINDER && number != 0 && number == floor(number)) {
    note_period(c, fabs(number));
    watched = unwatched(watched);
  } else if (watched.watch == WATCH_ROUND && op == OP_MIN) {
    watched = skm_compared(c, watched, known(number));
  }
  Value operands[3] = {result.watch ? unwatched(watched) : watched, known(number), known(0)};
  result.cell = skm_apply(c, op, 0, operands, place).cell;
  result.watched = watched.watched;
  result.steady = true;
  return result;
}

/* Of hp in `min` or `max`, the exact number matters only where it is the result. */
static Value bounded(Compiler *c, Op op, Value value, Value bound) {
  if (value.watch != WATCH_HP || value.number != 1 || bound.watch != WATCH_NOTHING)
    return value;
  EMIT(c, OP_COMPARES_HP, .variant = op == OP_MIN ? READS_HP_IF_LESS : READS_HP_IF_MORE, .b = value.watched,
       .c = skm_operand(c, bound));
  return unwatched(value);
}

/* A sum on a constant stat of some fighter, such as `target.def * 2`, is worked out now for each that it may
 * be. */
static bool tabulate(Compiler *c, Op op, Value left, Value right, Value *result) {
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

static bool leaves_as_it_is(Op op, Value operand) {
  bool adds = op == OP_ADD || op == OP_SUBTRACT;
  return operand.known && (adds || op == OP_MULTIPLY || op == OP_DIVIDE) && operand.number == (adds ? 0 : 1);
}

Value skm_binary(Compiler *c, Op op, Value left, Value right, const Place *place) {
  if (left.known && !right.known && (op == OP_ADD || op == OP_MULTIPLY || op == OP_MIN))
    return skm_binary(c, op, right, left, place);
  if (!left.known && leaves_as_it_is(op, right))
    return left;
  Value looked_up;
  if (tabulate(c, op, left, right, &looked_up))
    return looked_up;
  if (op == OP_MIN || op == OP_MAX) {
    Value *watched = left.watch == WATCH_HP ? &left : &right;
    *watched = bounded(c, op, *watched, watched == &left ? right : left);
  }
  if (op >= OP_EQUAL && op <= OP_AT_MOST)
    note_comparison(c, &left, &right);
  if (left.watch != WATCH_NOTHING && right.known)
    return join_watched(c, op, left, right.number, place);
  return skm_apply(c, op, 0, (Value[3]){left, right, known(0)}, place);
}

Value skm_count(Compiler *c, Value value, double most, const char *what, const Place *place) {
  if (value.known && round_down(value.number) > most)
    skm_fail_count(skm_complaint(c), *place, what, round_down(value.number), most);
  if (value.known)
    return known(smaller(larger(round_down(value.number), 0), most));
  Cell operand = skm_operand(c, value);
  Value count = in_new_register(c);
  EMIT_AT(c, place, what, OP_COUNT, .a = count.cell, .b = operand, .c = skm_constant(c, most));
  return count;
}

void skm_jump_on(Compiler *c, Value value, bool when, Label label) {
  if (!value.known)
    EMIT(c, when ? OP_JUMP_IF : OP_JUMP_UNLESS, .b = skm_operand(c, skm_compared(c, value, known(0))),
         .d = label);
  else if ((value.number != 0) == when)
    skm_jump(c, label);
}

static bool apart(Value left, Value right) {
  return left.kind == VALUE_FIGHTER && right.kind == VALUE_FIGHTER &&
         (left.range.last < right.range.first || right.range.last < left.range.first);
}

void skm_jump_on_comparison(Compiler *c, Op op, Value left, Value right, bool when, Label label) {
  if (left.known && right.known) {
    skm_jump_on(c, skm_binary(c, op, left, right, NULL), when, label);
    return;
  }
  if (apart(left, right) && (op == OP_EQUAL || op == OP_UNEQUAL)) {
    skm_jump_on(c, known(op == OP_UNEQUAL), when, label);
    return;
  }
  note_comparison(c, &left, &right);
  Instruction in = {.op = (uint16_t)(OP_JUMP_EQUAL + (op - OP_EQUAL)), .d = label};
  in.b = skm_operand(c, left);
  in.c = skm_operand(c, right);
  skm_emit_at(c, NULL, NULL, when ? in : skm_opposite_jump(in));
}

void skm_jump_on_row(Compiler *c, Cell row, Value who, bool when, Label label) {
  if (who.known)
    skm_jump_on(c, skm_load(c, row, who), when, label);
  else
    EMIT(c, when ? OP_JUMP_IF_ROW : OP_JUMP_UNLESS_ROW, .b = row, .c = who.cell, .d = label);
}

void skm_jump_unless_standing(Compiler *c, Value who, Label label) {
  skm_jump_on_row(c, c->fight->stands, who, false, label);
}

Value skm_load(Compiler *c, Cell row, Value who) {
  if (who.known)
    return in_cell(row + who.range.first);
  Value value = in_new_register(c);
  EMIT(c, OP_LOAD, .a = value.cell, .b = row, .c = who.cell);
  return value;
}

void skm_store(Compiler *c, Cell row, Value who, Value value) {
  if (who.known)
    skm_move(c, row + who.range.first, value);
  else
    EMIT(c, OP_STORE, .a = row, .b = who.cell, .c = skm_operand(c, value));
}

void skm_add_to(Compiler *c, Cell row, Value who, Value amount) {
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

Value skm_look_up_fighter(Compiler *c, Lookup *lookup, Value who) {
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
Repeat skm_repeat_begin(Compiler *c, Value times) {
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

void skm_emit_event(Compiler *c, EventFields event) {
  Instruction in = {.op = OP_EVENT, .variant = (uint16_t)event.kind, .c = skm_constant(c, event.subject)};
  in.a = skm_operand(c, event.actor);
  in.b = skm_operand(c, event.target);
  in.d = skm_operand(c, unwatched(event.amount));
  in.e = skm_operand(c, unwatched(event.value));
  skm_emit_at(c, NULL, event.text, in);
}

void skm_tell(Compiler *c, skm_event_kind kind, Value actor, Value target, int subject) {
  skm_emit_event(c, (EventFields){kind, actor, target, subject, known(0), known(0), NULL});
}
