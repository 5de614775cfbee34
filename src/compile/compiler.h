/* The compiler turns a model and its roster into one program, with each fighter's turn written out for that
 * fighter and everything constant folded in.
 *
 * It starts by assuming that no stat changes and no status is ever inflicted. Writing the code turns up facts
 * to the contrary, and it writes the code again until a pass learns nothing.
 *
 * A failure is remembered, and whatever is called after it does nothing, so only the end needs checking. */
#ifndef SKM_COMPILE_COMPILER_H
#define SKM_COMPILE_COMPILER_H

#include "compile/draft.h"

typedef enum ValueKind { VALUE_NUMBER, VALUE_FIGHTER, VALUE_STATUS, VALUE_ELEMENT, VALUE_POOL } ValueKind;

/* Where a known number came from: numbers and params alone, a stat, or a sum with a stat in it. */
typedef enum Origin { ORIGIN_WRITTEN, ORIGIN_STAT, ORIGIN_MIXED } Origin;

/* The solver has far less to do if hp and the round are only compared, so these are followed to their use. */
typedef enum Watch {
  WATCH_NOTHING,
  WATCH_HP,   /* `number` times the hp of the fighter in cell `watched` */
  WATCH_ROUND /* `number` plus the round */
} Watch;

/* What a formula gives: a known `number`, or whatever `cell` will hold. */
typedef struct Value {
  ValueKind kind;
  Origin origin;
  Watch watch;
  bool known;
  bool steady; /* no script will overwrite its cell */
  Cell cell, watched;
  const double *by_fighter; /* if not NULL, it is this for the fighter of `range` in cell `watched` */
  Range range;              /* the fighters that it may be */
  double number;            /* of a pool: the sides of its dice */
} Value;

/* What a script can see. */
typedef struct Scope {
  Value given[GIVEN_COUNT];
  Value dealer; /* of the damage that it deals */
  Cell again;
} Scope;

/* A number for each fighter and for nobody, that is given a row of constants once it is needed. */
typedef struct Lookup {
  double *values;
  Cell row;
  uint32_t pass; /* in which `row` was made */
} Lookup;

/* A param is worked out when it is first read. */
typedef struct ParamProgress {
  bool begun;
  uint32_t chain; /* the longest run of params that ends in this one; 0 until it is worked out */
} ParamProgress;

typedef struct Compiler {
  skm_fight *fight;
  const Model *model;
  skm_allocator allocator;
  Arena scratch;
  skm_error *error;
  bool failed;

  /* The same in every pass. */
  const FighterDef **fighters; /* with `like` followed */
  const ActionDef **actions;   /* likewise; NULL for those that nobody has */
  ParamProgress *params;
  bool *modified;     /* for each stat: some status of the file modifies it */
  Lookup *weaknesses; /* for each element: what it is multiplied by */
  Lookup *immunities; /* for each status */
  Lookup own_hooks[HOOK_COUNT];
  Lookup teams; /* 0 for a hero, else the wave plus 1 */
  size_t stat_cells;

  /* The pass in hand. */
  uint32_t pass;
  bool learned;
  bool complained; /* about a fault that stands only if the pass learns nothing */
  skm_error complaint, ignored;
  Draft draft;
  VEC(uint32_t) statuses; /* that anyone was known to get when it began, in order */
  bool *stop_exists;
  Label routines[HOOK_COUNT];
  Cell plans, plan_targets, commit_pass;
  Cell busy[HOOK_COUNT];              /* rows: whose hook is running */
  double round_horizon, round_period; /* from the horizon on, formulas tell rounds apart only by the period */
  uint32_t risks;                     /* counts the code written that may fell someone */
  uint64_t effort;                    /* nodes read and instructions written, in all passes */

  /* The place in the code. */
  bool reachable;
  bool at_load; /* the formula is worked out now, and its code thrown away */
  uint32_t registers, depth, load_steps, param_depth, param_chain;
  const Scope *scope;
  VEC(Value) locals;
  size_t frame; /* where the locals of the script in hand start */
} Compiler;

static inline uint32_t range_size(Range range) {
  return range.last + 1 - range.first;
}

static inline Value known(double number) {
  return (Value){.known = true, .number = number};
}

static inline Value in_cell(Cell cell) {
  return (Value){.cell = cell};
}

static inline Value fighter_value(uint32_t fighter) {
  return (Value){.kind = VALUE_FIGHTER, .known = true, .number = fighter, .range = {fighter, fighter}};
}

static inline Value fighter_in(Cell cell, Range range) {
  if (range.first == range.last)
    return fighter_value(range.first);
  return (Value){.kind = VALUE_FIGHTER, .steady = true, .cell = cell, .range = range};
}

static inline Value element_value(int element) {
  return (Value){.kind = VALUE_ELEMENT, .known = true, .number = element};
}

static inline Value nobody(const Compiler *c) {
  return fighter_value(c->fight->fighter_count);
}

static inline Range everyone(const Compiler *c) {
  return (Range){0, c->fight->fighter_count - 1};
}

static inline Range side_range(const Compiler *c, skm_side side) {
  return side == SKM_HEROES ? c->fight->heroes : (Range){c->fight->heroes.last + 1, everyone(c).last};
}

static inline bool reads(const Node *node, Given given) {
  return node && (node->traits & TRAIT_READS(given));
}

static inline bool changes(const Node *node) {
  return node && (node->traits & TRAIT_CHANGES);
}

/* faults.c */

/* Where to write an error that ends the compiling. Only the first is kept. */
skm_error *skm_fatal(Compiler *c);

/* The same for one that comes of what this pass takes to be constant. */
skm_error *skm_complaint(Compiler *c);

/* Gives `done`, having failed for want of memory if that is false. */
bool skm_had_memory(Compiler *c, bool done);

/* Zeroed memory that lasts as long as the arena; NULL, and a failure, if refused. */
void *skm_compiler_allocate(Compiler *c, Arena *arena, size_t count, size_t item_size);
#define FIGHT_NEW(c, Type, count)                                                                            \
  ((Type *)skm_compiler_allocate((c), &(c)->fight->arena, (count), sizeof(Type)))
#define SCRATCH_NEW(c, Type, count) ((Type *)skm_compiler_allocate((c), &(c)->scratch, (count), sizeof(Type)))

void skm_fail_too_large(Compiler *c, const char *what, uint64_t most);

/* Counts a step of the compiler's own work. False on any failure. */
bool skm_spend_effort(Compiler *c);

#endif
