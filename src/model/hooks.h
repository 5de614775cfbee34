/* The hooks, one row each, and the windows in which a fighter may react. */
#ifndef SKM_MODEL_HOOKS_H
#define SKM_MODEL_HOOKS_H

#include "script/syntax.h"

typedef enum Hook {
  HOOK_ON_START,
  HOOK_ON_TURN,
  HOOK_ON_TURN_END,
  HOOK_ON_ROUND_END,
  HOOK_BEFORE_DAMAGE,
  HOOK_AFTER_DAMAGE,
  HOOK_ON_FALL,
  HOOK_ON_ANY_TURN,
  HOOK_ON_ANY_TURN_END,
  HOOK_ON_ATTACKED,
  HOOK_ON_END,
  HOOK_ON_ANY_ACTION,
  HOOK_ON_LEAVE,
  HOOK_ON_ENTER,
  HOOK_ON_WAVE_END,
  HOOK_ON_FALLEN_TURN,
  HOOK_COUNT
} Hook;

/* Where a hook's name may stand. */
enum { ON_FIGHTER = 1, ON_STATUS = 2, AS_WINDOW = 4 };

typedef struct HookInfo {
  const char *name;
  unsigned places;
  Traits scope; /* what it may read and do, beyond what every script may */
  const char *about;
} HookInfo;

extern const HookInfo skm_hook_info[HOOK_COUNT];

static inline const char *skm_hook_name(Hook hook) {
  return skm_hook_info[hook].name;
}

/* The hook with that key, or SKM_NONE. */
int skm_find_hook(const char *key);

typedef enum WindowKind { WINDOW_NONE, WINDOW_HOOK, WINDOW_OWN } WindowKind;

/* An action's `when`. `index` is a Hook, or the number of one of the file's own windows. */
typedef struct Window {
  WindowKind kind;
  uint32_t index;
} Window;

static inline bool skm_same_window(Window a, Window b) {
  return a.kind == b.kind && a.index == b.index;
}

/* What a reaction's formulas may read and do, beyond those of any action. */
Traits skm_window_scope(Window window);

#endif
