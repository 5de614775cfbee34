/* The names that every formula knows, one row each. The binder, its messages and the descriptions for editors
 * all read these rows. */
#ifndef SKM_SCRIPT_BUILT_INS_H
#define SKM_SCRIPT_BUILT_INS_H

#include "script/syntax.h"

typedef struct ContextInfo {
  const char *key;
  bool yields; /* to a param or fighter of the same name; any new variable must, or old files would change */
  bool inherited; /* a function sees its caller's */
  const char *about;
  const char *advice; /* for a formula that reads it where it is not known */
} ContextInfo;

extern const ContextInfo skm_context_info[CONTEXT_COUNT];

/* The variable with that key, `a` and `b` included; SKM_NONE if there is none. */
int skm_find_context(const char *key);

/* `arguments` has a letter for each: (f)ighter, (v)alue, (s)tatus, (e)lement dealt, element (k)nown, (g)roup,
 * formula over a (m)ember, (d)ice, (p)ool, (a)ction, (t)ag, (w)indow or pile of (c)ards. Any after those are
 * values. */
typedef struct BuiltinInfo {
  const char *key, *usage, *arguments;
  uint32_t least, most;
  Traits traits;
  const char *about;
} BuiltinInfo;

/* By Builtin. */
extern const BuiltinInfo skm_builtin_info[];
extern const size_t skm_builtin_count;

/* By GroupSide, GroupFilter and CardPile. A group's name is a prefix and then a side. */
extern const char *const skm_group_sides[4];
extern const char *const skm_group_prefixes[4];
extern const char *const skm_pile_names[PILE_COUNT];

bool skm_find_group(const char *key, Group *group);

/* The CardPile with that key, or SKM_NONE. */
int skm_find_pile(const char *key);

#endif
