/* Code for the formulas and scripts of a file. */
#ifndef SKM_COMPILE_SCRIPTS_H
#define SKM_COMPILE_SCRIPTS_H

#include "base/hints.h"
#include "compile/values.h"

/* A scope in which every other fighter is nobody, and every number 0. */
CodeScope skm_scope(const Compiler *c, Expr self);
CodeScope skm_scope_without_dice(const Compiler *c, Expr self);

/* `round` or `wave_round`. */
Expr skm_round(Compiler *c, RoundCounter counter);

/* Each writes the code of a whole key of the file. A formula's value is good until the next script runs. */
Expr skm_formula(Compiler *c, const CodeScope *scope, const Node *node);
void skm_script(Compiler *c, const CodeScope *scope, const Node *node);
void skm_jump_on_condition(Compiler *c, const CodeScope *scope, const Node *node, bool when, Label label);
void skm_jump_unless_chance(Compiler *c, const CodeScope *scope, const Node *node, Stream stream,
                            const char *what, Label label);

/* Works a formula out now, with `fighter` (or nobody) as its self. */
double skm_work_out(Compiler *c, const Node *node, uint32_t fighter);

/* The same for a formula over params that must be a whole number within limits. `what` names it. */
uint32_t skm_work_out_count(Compiler *c, const Node *node, const char *what, uint32_t least, uint32_t most);

/* The rest are for a part of the script in hand. */

void skm_set_local(Compiler *c, size_t index, const Expr *value);

/* Onto `c->arguments`. */
void skm_push_argument(Compiler *c, const Expr *value);

/* formulas.c */

/* Writes the code of one node. `*result` starts as a known 0, which is what a statement leaves. */
typedef void (*Evaluator)(Compiler *c, const Node *node, Expr *result);
void skm_evaluate(Compiler *c, const Node *node, Expr *result);

/* Each complains if the value is of another kind; the second then puts one of the right kind in its place. */
bool skm_expect_kind(Compiler *c, const Node *node, const Expr *value, ExprKind kind);
void skm_require_kind(Compiler *c, const Node *node, Expr *value, ExprKind kind);

static IN_LINE void skm_evaluate_as(Compiler *c, const Node *node, ExprKind kind, Expr *result) {
  skm_evaluate(c, node, result);
  skm_require_kind(c, node, result, kind);
}

/* `*left` becomes the two joined by `op`. */
void skm_combine(Compiler *c, Op op, Expr *left, const Expr *right, const Place *place);

void skm_branch(Compiler *c, const Node *node, bool when, Label label);
bool skm_is_condition(const Node *node);
Expr skm_won(Compiler *c);

/* One value from several branches: start it, end each branch with skm_merge_add, then finish it. */
typedef struct Merge {
  Expr result;
  uint32_t branches;
  Label done;
} Merge;

Merge skm_merge_begin(Compiler *c);
void skm_merge_add(Compiler *c, Merge *merge, Expr value, const Node *node);
Expr skm_merge_end(Compiler *c, const Merge *merge);

/* 1 if the code gets here, and 0 if it jumped to `otherwise`. */
Expr skm_truth(Compiler *c, Label otherwise);

/* statements.c: NULL unless the node is a statement, or a call of one of the file's functions. */
Evaluator skm_statement_evaluator(const Node *node);

/* The body of the function that is called, if that is only a condition; else NULL. Such a call can branch at
 * once, with no 1 or 0 in between. */
const Node *skm_lone_condition(const Compiler *c, const Node *call);
void skm_branch_on_call(Compiler *c, const Node *call, bool when, Label label);

/* builtins.c */
Evaluator skm_builtin_evaluator(const Node *call);

/* dice.c */
Expr skm_roll(Compiler *c, const Node *node, DiceStyle style, const Expr count_sides_detail[3]);
Expr skm_roll_as_written(Compiler *c, const Node *node);
Expr skm_roll_die(Compiler *c, const Node *node, Expr sides);
Expr skm_roll_between(Compiler *c, const Node *node, Expr low, Expr high);
void skm_roll_chance(Compiler *c, Expr chance, const Place *place, Stream stream, const char *what, Label no);

/* compound_rolls.c. These go round the code of any node, and mark it if it is a compound roll. */
typedef struct RollStart {
  uint32_t line, registers; /* no registers if it cannot be one */
} RollStart;

RollStart skm_begin_compound_roll(Compiler *c, const Node *node);
void skm_end_compound_roll(Compiler *c, RollStart start, const Expr *result);

/* pools.c: dice that are looked at one by one. Each takes a call of its built-in function. */
void skm_roll_pool(Compiler *c, const Node *node, Expr *pool); /* or plain dice */
void skm_highest(Compiler *c, const Node *call, Expr *result);
void skm_successes(Compiler *c, const Node *call, Expr *result);
void skm_reroll(Compiler *c, const Node *call, Expr *result);

/* For statement `index` of a block, which may be the `let` of a pool. */
void skm_note_pool_reads(Compiler *c, const Node *block, uint32_t index);

/* lazy_pools.c. `state` is the first of LAZY_REGISTERS registers. */
enum { LAZY_REGISTERS = 5 };
bool skm_is_read_downwards(Compiler *c, const Node *block, uint32_t index);

/* Each writes the solver's way, which goes on at `done`, and leaves the usual way to follow. */
void skm_begin_lazy_pool(Compiler *c, Cell state, Expr count, double sides, uint32_t most_dice, Label done);
void skm_read_lazy_pool(Compiler *c, Cell state, Expr place, Cell die, Label done);

/* groups.c: groups as the script's self sees them. */
Range skm_group_range(const Compiler *c, Group group);
void skm_jump_unless_member(Compiler *c, Group group, Expr who, Label label);

/* `count`, `sum`, `least` or `most`. */
void skm_aggregate(Compiler *c, const Node *call, Expr *result);

#endif
