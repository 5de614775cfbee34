/* Code for the formulas and scripts of a file. */
#ifndef SKM_COMPILE_SCRIPTS_H
#define SKM_COMPILE_SCRIPTS_H

#include "compile/values.h"

/* A scope in which every other fighter is nobody, and every number 0. */
Scope skm_scope(const Compiler *c, Value self);

/* Each writes the code of a whole key of the file. A formula's value is good until the next script runs. */
Value skm_formula(Compiler *c, const Scope *scope, const Node *node);
void skm_script(Compiler *c, const Scope *scope, const Node *node);
void skm_jump_on_condition(Compiler *c, const Scope *scope, const Node *node, bool when, Label label);
void skm_jump_unless_chance(Compiler *c, const Scope *scope, const Node *node, Stream stream,
                            const char *what, Label label);

/* Works a formula out now, with `fighter` (or nobody) as its self. */
double skm_work_out(Compiler *c, const Node *node, uint32_t fighter);

/* The rest are for a part of the script in hand. */

/* formulas.c */
Value skm_value(Compiler *c, const Node *node);
Value skm_value_of_kind(Compiler *c, const Node *node, ValueKind kind);
bool skm_expect_kind(Compiler *c, const Node *node, Value value, ValueKind kind);
void skm_branch(Compiler *c, const Node *node, bool when, Label label);
bool skm_is_condition(const Node *node);

static inline Value skm_number(Compiler *c, const Node *node) {
  return skm_value_of_kind(c, node, VALUE_NUMBER);
}

/* One value from several branches: start it, end each branch with skm_merge_add, then finish it. */
typedef struct Merge {
  Value result;
  uint32_t branches;
  Label done;
} Merge;

Merge skm_merge_begin(Compiler *c);
void skm_merge_add(Compiler *c, Merge *merge, Value value, const Node *node);
Value skm_merge_end(Compiler *c, const Merge *merge);

/* 1 if the code gets here, and 0 if it jumped to `otherwise`. */
Value skm_truth(Compiler *c, Label otherwise);

/* statements.c */
Value skm_statement(Compiler *c, const Node *node);
Value skm_call_function(Compiler *c, const Node *call);

/* builtins.c */
Value skm_call_builtin(Compiler *c, const Node *call);

/* dice.c */
Value skm_roll(Compiler *c, const Node *node, DiceStyle style, const Value count_sides_detail[3]);
Value skm_roll_between(Compiler *c, const Node *node, Value low, Value high);
Value skm_roll_pool(Compiler *c, const Node *node, Value count, Value sides);
void skm_roll_chance(Compiler *c, Value chance, const Place *place, Stream stream, const char *what,
                     Label no);

/* groups.c: groups as the script's self sees them. */
Range skm_group_range(const Compiler *c, Group group);
void skm_jump_unless_member(Compiler *c, Group group, Value who, Label label);
Value skm_group_count(Compiler *c, Group group);

#endif
