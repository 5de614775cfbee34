/* Gives each name in a tree its meaning, sets the traits, and checks all that needs no values or roster. */
#ifndef SKM_SCRIPT_BINDER_H
#define SKM_SCRIPT_BINDER_H

#include "script/vocabulary.h"

/* Where a formula or script stands. */
typedef struct Scope {
  const char *label; /* for messages, as "`damage`" or "a stat" */
  Traits allowed;
} Scope;

typedef struct Local {
  Node *declaration; /* NULL for a parameter */
  uint32_t name;     /* in `local_names` */
  uint32_t slot;
  Holds holds;
  bool reassigned;
} Local;

/* Start one as `(Binder){.vocabulary = vocabulary, .scratch = arena}`; it serves for any number of trees. */
typedef struct Binder {
  Vocabulary *vocabulary;
  Arena *scratch;
  Scope scope;
  NameTable local_names;
  VEC(int) local_of_name; /* its position in `locals`, or SKM_NONE */
  VEC(Local) locals;      /* those in sight */
  uint32_t slot_count;
  const Group *members;       /* the innermost group whose formula is being bound, which `it` ranges over */
  VEC(Place) idle_statements; /* formulas whose value nothing takes, in all trees so far */
  VEC(const Node *) rewritten_stats; /* likewise, the left of each such as `self.atk = self.atk + 1` */
  VEC(const Node *) hp_changes;      /* likewise, `damage` and `heal` of a plain number */
  VEC(Place) memberless;             /* likewise, formulas over a group that read the fight but not `it` */
  Place first_draw;                  /* or `add_card` */
} Binder;

bool skm_bind(Binder *binder, Node *tree, Scope scope);

/* `header` is the function's `name(a, b)` as parsed. The functions that the body calls must be bound already.
 * `reassigned` has room for each parameter. */
bool skm_bind_function(Binder *binder, const Node *header, Node *body, Signature *signature,
                       bool *reassigned);

/* For a tree that is bound already, and that `like` has carried to another place. */
bool skm_check_scope(Binder *binder, const Node *tree, Scope scope);

/* The innermost node of a bound tree, which may be NULL, that first reads the variable; else NULL. */
const Node *skm_find_read(const Node *tree, ContextVar variable);

/* Whether a name such as `target` or `amount` comes before a fighter of that name. */
bool skm_context_hides(const char *key);

void skm_binder_free(Binder *binder);

#endif
