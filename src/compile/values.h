/* Sums, tests and loops over expressions. Whatever is known is worked out at once, and the rest becomes code.
 */
#ifndef SKM_COMPILE_VALUES_H
#define SKM_COMPILE_VALUES_H

#include "compile/emit.h"

/* The cell that holds a value, for an instruction that depends on all of it. */
Cell skm_operand(Compiler *c, Expr value);

void skm_move(Compiler *c, Cell cell, Expr value);

/* The value in a register of its own. */
Expr skm_copy(Compiler *c, Expr value);

/* The value as it is now, whatever scripts go on to change. */
Expr skm_hold(Compiler *c, Expr value);
void skm_hold_in_place(Compiler *c, Expr *value);

/* Frees the registers from number `first` on, but for one to keep the value in. */
void skm_squeeze(Compiler *c, Expr *value, uint32_t first);

/* Any instruction that skm_calculate works out. `place` may be NULL for one that cannot fail. */
Expr skm_apply(Compiler *c, Op op, unsigned variant, const Expr operands[3], const Place *place);
Expr skm_binary(Compiler *c, Op op, Expr left, Expr right, const Place *place);

static inline Expr skm_unary(Compiler *c, Op op, Expr operand, const Place *place) {
  return skm_apply(c, op, 0, (Expr[3]){operand, known(0), known(0)}, place);
}

/* Rounded down, at least 0, and over the limit above `most`. */
Expr skm_count(Compiler *c, Expr value, double most, const char *what, const Place *place);

/* `value`, for a use in which all that matters is how it compares with `other`. */
Expr skm_compared(Compiler *c, Expr value, Expr other);

/* Each jumps if the truth of its test is `when`. `op` is OP_EQUAL, OP_UNEQUAL, OP_LESS or OP_AT_MOST. */
void skm_jump_on(Compiler *c, Expr value, bool when, Label label);
void skm_jump_on_comparison(Compiler *c, Op op, Expr left, Expr right, bool when, Label label);
void skm_jump_on_row(Compiler *c, Cell row, Expr who, bool when, Label label);

/* One that is alive has hp and is on the field; one that stands is in an active place too. */
void skm_jump_unless_standing(Compiler *c, Expr who, Label label);
void skm_jump_unless_alive(Compiler *c, Expr who, Label label);

/* One fighter's cell of a row. */
Expr skm_load(Compiler *c, Cell row, Expr who);
void skm_store(Compiler *c, Cell row, Expr who, Expr value);
void skm_add_to(Compiler *c, Cell row, Expr who, Expr amount);

/* Room for a lookup's values; false if they are there already, or on failure. */
bool skm_lookup_begin(Compiler *c, Lookup *lookup);
Expr skm_look_up_fighter(Compiler *c, Lookup *lookup, Expr who);

/* Whether `values` is the same for every fighter of the range. */
bool skm_all_alike(const double *values, Range range);

/* `for (Loop loop = {.range = r}; skm_loop_next(c, &loop);)` writes its body for each `member`: once for each
 * if there are at most `unroll` or just one, else once for all. The body skips a member by jumping to `next`.
 */
typedef struct Loop {
  Range range;
  uint32_t unroll;
  uint32_t steps; /* script steps that one time round counts as */
  const Place *place;
  Expr member;
  Label next, top;
  uint32_t opened, registers;
} Loop;

bool skm_loop_next(Compiler *c, Loop *loop);

/* The code between these two runs a whole number of times, or until it jumps to `done`. */
typedef struct Repeat {
  Cell counter; /* NO_CELL if it runs once at most */
  Label top, done;
} Repeat;

Repeat skm_repeat_begin(Compiler *c, Expr times);
void skm_repeat_end(Compiler *c, Repeat repeat, uint32_t steps, const Place *place);

Cell skm_argument_cell(uint32_t index);

/* Calls the routine at label `routines` plus `index`. `place` is that of the script that sets it off, which
 * makes it a link in a chain of hooks; or NULL. The arguments are moved into place from the first. */
Expr skm_call(Compiler *c, Label routines, Expr index, const Expr arguments[ARGUMENT_COUNT],
              const Place *place);

typedef struct EventFields {
  skm_event_kind kind;
  Expr actor, target;
  int subject;
  Expr amount, value;
  const char *text;
} EventFields;

void skm_emit_event(Compiler *c, EventFields event);

/* An event without numbers. */
void skm_tell(Compiler *c, skm_event_kind kind, Expr actor, Expr target, int subject);

#endif
