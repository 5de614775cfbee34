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

typedef enum ExprKind { EXPR_NUMBER, EXPR_FIGHTER, EXPR_STATUS, EXPR_ELEMENT, EXPR_POOL } ExprKind;

/* Where a known number came from: numbers and params alone, a stat, or a sum with a stat in it. */
typedef enum Origin { ORIGIN_WRITTEN, ORIGIN_STAT, ORIGIN_MIXED } Origin;

/* The solver has far less to do if hp and the round are only compared, so these are followed to their use. */
typedef enum Watch {
  WATCH_NOTHING,
  WATCH_HP,   /* `number` times the hp of the fighter in cell `watched` */
  WATCH_ROUND /* `number` plus the RoundCounter `watched` */
} Watch;

typedef enum RoundCounter { FIGHT_ROUNDS, WAVE_ROUNDS, ROUND_COUNTERS } RoundCounter;

/* From the horizon on, formulas tell rounds apart only by the period. */
typedef struct RoundUse {
  double horizon, period;
} RoundUse;

/* What a formula gives: a known `number`, or whatever `cell` will hold. */
typedef struct Expr {
  uint8_t kind, origin, watch; /* small, since deep formulas hold many of these on the C stack */
  bool known;
  bool steady; /* no script will overwrite its cell */
  bool rolled; /* dice went into it, so a story shows what it is compared with */
  Cell cell, watched;
  const double *by_fighter; /* if not NULL, it is this for the fighter of `range` in cell `watched` */
  Range range;              /* the fighters that it may be */
  double number;
} Expr;

/* What a script can see. */
typedef struct CodeScope {
  Expr context[CONTEXT_COUNT];
  Expr dealer; /* of the damage that it deals */
  Expr action; /* the one that `using` speaks of, as CELL_ACTION has it */
  Cell again, cancel;
  bool without_dice; /* it is a test or a figure, which is worked out the same each time */
} CodeScope;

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

/* How many of a pool's highest dice anything reads. The rest are not kept, so that more hands are equal. */
typedef struct PoolUse {
  const Node *node;
  uint32_t depth;
  bool is_read_downwards; /* see lazy_pools.c */
} PoolUse;

/* One window of one fighter that has a reaction for it. */
typedef struct Reactor {
  uint32_t fighter;
  Window window;
} Reactor;

/* Where a wave that is written out comes from. */
typedef struct WaveOrigin {
  const WaveDef *entry;
  double weight;
} WaveOrigin;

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
  Lookup teams;   /* 0 for a hero, else the wave plus 1 */
  Lookup *tagged; /* for each tag: by action plus 1, and not by fighter, whether it has the tag */
  WaveOrigin *waves;
  uint32_t **decks;        /* for each fighter and slot: how many it starts with, plus 1; or 0 for no card */
  VEC(Reactor) reactors;   /* by fighter */
  uint32_t *first_reactor; /* for each fighter and for nobody: where its own begin */
  const Node *roll;        /* see skm_compile_roll */
  CodeScope load_scope;    /* shared by all that is worked out at load, which can nest deeply */
  size_t stat_cells;

  /* Learned so far, beside what the fight's own tables say. */
  bool reads_action, reads_wave_round, moves_fighters;
  bool *named; /* for each fighter: a formula names it */
  VEC(PoolUse) pools;

  /* The pass in hand. */
  uint32_t pass;
  bool learned;
  bool complained; /* about a fault that stands only if the pass learns nothing */
  skm_error complaint, ignored;
  CodeDraft draft;
  VEC(uint32_t) statuses; /* that anyone was known to get when it began, in order */
  VEC(StopRow) stops;
  Label routines[HOOK_COUNT];         /* + fighter */
  Label reactions;                    /* + reactor */
  Label moves;                        /* + fighter: lists the moves of its turn */
  Label start_clocks, end_clocks;     /* routines, where a status counts its source's turns */
  Cell running[HOOK_COUNT], reacting; /* rows of CELL_RUNNING, made when first needed */
  RoundUse rounds[ROUND_COUNTERS];
  uint32_t fellings; /* counts the code written that may take someone out of an active place */
  uint64_t effort;   /* nodes read and instructions written, in all passes */

  /* The place in the code. */
  bool reachable;
  bool at_load; /* the formula is worked out now, and its code thrown away */
  uint32_t registers, depth, load_steps, param_depth, param_chain;
  const CodeScope *scope;
  Window window;                 /* whose moves are being written; none for those of a turn */
  const CodeScope *window_scope; /* what that window gives to read; else NULL */
  VEC(Expr) locals;
  VEC(Expr) arguments; /* worked out, and waiting for the rest of their call's */
  size_t frame;        /* where the locals of the script in hand start */
} Compiler;

static inline uint32_t range_size(Range range) {
  return range.last + 1 - range.first;
}

static inline Expr known(double number) {
  return (Expr){.known = true, .number = number};
}

static inline Expr in_cell(Cell cell) {
  return (Expr){.cell = cell};
}

static inline Expr fighter_value(uint32_t fighter) {
  return (Expr){.kind = EXPR_FIGHTER, .known = true, .number = fighter, .range = {fighter, fighter}};
}

static inline Expr fighter_in(Cell cell, Range range) {
  if (range.first == range.last)
    return fighter_value(range.first);
  return (Expr){.kind = EXPR_FIGHTER, .steady = true, .cell = cell, .range = range};
}

static inline Expr element_value(int element) {
  return (Expr){.kind = EXPR_ELEMENT, .known = true, .number = element};
}

static inline Expr nobody(const Compiler *c) {
  return fighter_value(c->fight->fighter_count);
}

static inline Expr in_register(Cell cell) {
  return (Expr){.steady = true, .cell = cell};
}

static inline Range everyone(const Compiler *c) {
  return (Range){0, c->fight->fighter_count - 1};
}

static inline Range side_range(const Compiler *c, skm_side side) {
  return side == SKM_HEROES ? c->fight->heroes : (Range){c->fight->heroes.last + 1, everyone(c).last};
}

static inline Expr anyone_in(const Compiler *c, Cell cell) {
  return fighter_in(cell, (Range){0, c->fight->fighter_count});
}

static inline bool is_nobody(const Compiler *c, Expr who) {
  return who.range.first == c->fight->fighter_count;
}

/* Notes a fact that changes the layout or earlier code, so that another pass follows. */
static inline void learn(Compiler *c, bool *fact) {
  c->learned |= c->reachable && !*fact;
  *fact |= c->reachable;
}

static inline bool reads(const Node *node, ContextVar variable) {
  return node && (node->traits & TRAIT_READS(variable));
}

static inline bool changes(const Node *node) {
  return node && (node->traits & (TRAIT_CHANGES | TRAIT_OFFERS));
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
