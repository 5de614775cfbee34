/* What the binder's files share: binder.c has statements and operators, bind_names.c and bind_calls.c the
 * rest. */
#ifndef SKM_SCRIPT_BINDING_H
#define SKM_SCRIPT_BINDING_H

#include "script/binder.h"
#include "script/built_ins.h"

/* Binds a node that must give a number or a fighter. */
bool skm_bind_value(Binder *binder, Node *node);

bool skm_bind_name(Binder *binder, Node *node);
bool skm_bind_stat(Binder *binder, Node *node);
bool skm_bind_group(Binder *binder, Node *node);
bool skm_bind_dice(Binder *binder, Node *node);
bool skm_bind_call(Binder *binder, Node *node);

/* Gives the node traits of its own, or fails at the first that the scope does not allow. */
bool skm_bind_traits(Binder *binder, Node *node, Traits traits);

/* NULL if none of that name is in sight. */
Local *skm_find_local(const Binder *binder, const char *key);

/* Whether the name means a local, a param, a fighter or a context variable known here. */
bool skm_names_a_value(const Binder *binder, const char *key);

/* Whether the name, unless a file takes it, is `true`, `false` or dice. */
bool skm_is_literal(const char *key);

/* Whether the node, not bound yet, calls the built-in `pool`. */
bool skm_calls_pool(const Binder *binder, const Node *node);

#endif
