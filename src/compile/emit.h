/* Writing instructions. Code that cannot be reached is not written, and teaches the compiler nothing. */
#ifndef SKM_COMPILE_EMIT_H
#define SKM_COMPILE_EMIT_H

#include "compile/compiler.h"

/* `place` and `text` are for the instruction's errors and events. */
void skm_emit_at(Compiler *c, const Place *place, const char *text, Instruction in);
#define EMIT_AT(c, place, text, ...) skm_emit_at((c), (place), (text), (Instruction){.op = __VA_ARGS__})
#define EMIT(c, ...) EMIT_AT(c, NULL, NULL, __VA_ARGS__)

/* The first of `count` new labels. */
Label skm_labels(Compiler *c, uint32_t count);

static inline Label skm_label(Compiler *c) {
  return skm_labels(c, 1);
}

bool skm_label_used(const Compiler *c, Label label);

/* Each puts a label here: one that only earlier code jumps to; the top of a loop; or a way in from anywhere.
 */
void skm_place(Compiler *c, Label label);
void skm_place_top(Compiler *c, Label label);
void skm_place_entry(Compiler *c, Label label);

void skm_jump(Compiler *c, Label label);

/* Registers are a stack: put `c->registers` back to free those taken since. */
Cell skm_register(Compiler *c);

Cell skm_constant(Compiler *c, double number);

/* A run of constants; for a row, one for each fighter and for nobody. */
Cell skm_constants(Compiler *c, const double *values, uint32_t count);
Cell skm_constant_row(Compiler *c, const double *values);

/* A new cell of the state, or a row of them that start as `starts` says (NULL: at 0) and all vary. */
Cell skm_state_cell(Compiler *c, CellInfo info, double start);
Cell skm_state_row(Compiler *c, CellKind kind, int subject, const double *starts);

#endif
