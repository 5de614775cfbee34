/* A formula or script as a tree. The parser builds it, the binder gives each name its meaning, and after that
 * it never changes. Runs of operators and of `else if` are flat, so depth follows the written nesting. */
#ifndef SKM_SCRIPT_SYNTAX_H
#define SKM_SCRIPT_SYNTAX_H

#include "base/error.h"
#include "base/names.h"

typedef enum NodeKind {
  NODE_NUMBER,  /* number */
  NODE_DICE,    /* dice; name.text is the roll as written */
  NODE_NAME,    /* name; the binder turns each into one of the next kinds, a number or dice */
  NODE_LOCAL,   /* index: its slot among the locals of this script; a function's parameters come first */
  NODE_CONTEXT, /* index: a ContextVar */
  NODE_PARAM,   /* index: the param */
  NODE_FIGHTER, /* name: a fighter's definition, or a numbered fighter; the roster decides which it is */
  NODE_STATUS,  /* index: the status */
  NODE_ELEMENT, /* index: the element */
  NODE_GROUP,   /* group; only as the first argument of `count` and its like, and in NODE_FOR */
  NODE_ACTION,  /* index: the action */
  NODE_TAG,     /* index: the tag, which may also be the name of an action */
  NODE_WINDOW,  /* index: the window, among the file's own */
  NODE_PILE,    /* index: a CardPile */
  NODE_STAT,    /* kids: who; index: the stat; name */
  NODE_SHARED,  /* index: the shared stat; name */
  NODE_NEGATE,  /* kids: operand */
  NODE_NOT,     /* kids: operand */
  NODE_CHAIN,   /* kids: two or more operands, from the left; each but the first has its operator in `join` */
  NODE_AND,     /* kids: two or more */
  NODE_OR,      /* kids: two or more */
  NODE_CHOOSE,  /* `if ... then ... else`; kids: condition, value, condition, value..., the last value */
  NODE_CALL,    /* kids: arguments; name; index: the file's function */
  NODE_BUILTIN, /* kids: arguments, their number and kinds checked; index: a Builtin */
  /* Statements. Any formula may also stand as one. */
  NODE_BLOCK,  /* kids: statements; its value is that of the last if that is a formula, else 0 */
  NODE_LET,    /* kids: value; name; index: the slot */
  NODE_ASSIGN, /* kids: a NODE_LOCAL, NODE_STAT, NODE_SHARED or `amount`, then the value; index: an Assignment
                */
  NODE_IF,     /* kids: condition, block, condition, block..., and a last block if there is an `else` */
  NODE_REPEAT, /* kids: count, block */
  NODE_FOR,    /* kids: group, block; name; index: the slot */
  NODE_AGAIN,
  NODE_CANCEL
} NodeKind;

typedef enum Operator {
  OPERATOR_ADD,
  OPERATOR_SUBTRACT,
  OPERATOR_MULTIPLY,
  OPERATOR_DIVIDE,
  OPERATOR_REMAINDER,
  OPERATOR_POWER, /* this and the comparisons come only in chains of two */
  OPERATOR_EQUAL,
  OPERATOR_UNEQUAL,
  OPERATOR_LESS,
  OPERATOR_AT_MOST,
  OPERATOR_GREATER,
  OPERATOR_AT_LEAST
} Operator;

typedef enum Assignment { ASSIGN_SET, ASSIGN_ADD, ASSIGN_SUBTRACT } Assignment;

typedef enum GroupSide { GROUP_ALLIES, GROUP_ENEMIES, GROUP_HEROES, GROUP_MONSTERS } GroupSide;
typedef enum GroupFilter { MEMBERS_STANDING, MEMBERS_FALLEN, MEMBERS_BENCHED, MEMBERS_LISTED } GroupFilter;

typedef struct Group {
  GroupSide side;
  GroupFilter filter;
  uint32_t member_slot; /* in `sum(GROUP, formula)` and its like: the local that `it` stands for */
} Group;

typedef enum CardPile { PILE_DRAW, PILE_HAND, PILE_DISCARD, PILE_COUNT } CardPile;

/* A context variable: a name that a formula can read because of where it stands. built_ins.c has a row for
 * each. */
typedef enum ContextVar {
  CONTEXT_SELF,
  CONTEXT_TARGET,
  CONTEXT_ATTACKER,
  CONTEXT_SOURCE,
  CONTEXT_ACTOR,
  CONTEXT_VICTIM,
  CONTEXT_ELEMENT, /* read only through `element(NAME)` */
  CONTEXT_ROUND,
  CONTEXT_WAVE,
  CONTEXT_WAVE_ROUND,
  CONTEXT_NOBODY,
  CONTEXT_WON,
  CONTEXT_AMOUNT,
  CONTEXT_DEALT,
  CONTEXT_LANDED,
  CONTEXT_VALUE,
  CONTEXT_STACKS,
  CONTEXT_PRIORITY,
  CONTEXT_COUNT
} ContextVar;

/* built_ins.c has a row for each. DICE is a NODE_DICE that only sums, or a call of `dice` or `reroll`. POOL
 * is DICE, a call of `pool`, or a local that holds one. */
typedef enum Builtin {
  BUILTIN_FLOOR,
  BUILTIN_CEIL,
  BUILTIN_ROUND,
  BUILTIN_ABS,
  BUILTIN_SQRT,
  BUILTIN_MIN,         /* (x, ...) */
  BUILTIN_MAX,         /* (x, ...) */
  BUILTIN_CLAMP,       /* (x, low, high) */
  BUILTIN_PICK,        /* (i, x1, ...) */
  BUILTIN_HAS,         /* (who, STATUS) */
  BUILTIN_TURNS_LEFT,  /* (who, STATUS) */
  BUILTIN_STACKS,      /* (who, STATUS) */
  BUILTIN_COUNT,       /* (GROUP) or (GROUP, condition) */
  BUILTIN_SUM,         /* (GROUP, formula) */
  BUILTIN_LEAST,       /* (GROUP, formula) */
  BUILTIN_MOST,        /* (GROUP, formula) */
  BUILTIN_USING,       /* (TAG) */
  BUILTIN_CARDS,       /* (who, PILE) or (who, PILE, TAG) */
  BUILTIN_ELEMENT,     /* (ELEMENT) */
  BUILTIN_BOSS_PHASE,  /* (hp, max_hp) */
  BUILTIN_PARRY,       /* (window, frame) */
  BUILTIN_FALL_DAMAGE, /* (metres, boots) */
  BUILTIN_DETECTED,    /* (metres, crouching, light) */
  BUILTIN_STARS,       /* (seconds, objectives) */
  BUILTIN_DICE,        /* (count, sides) */
  BUILTIN_BETWEEN,     /* (low, high) */
  BUILTIN_CHANCE,      /* (p) */
  BUILTIN_EXPLODE,     /* (count, sides) or (count, sides, most explosions a die) */
  BUILTIN_POOL,        /* (count, sides): dice kept apart, for a local or `highest` */
  BUILTIN_MIXED_POOL,  /* pool(DICE, ...) */
  BUILTIN_HIGHEST,     /* (POOL, n): the n-th highest die, 0 if there are fewer */
  BUILTIN_REROLL,      /* (DICE, at most) */
  BUILTIN_SUCCESSES,   /* (POOL, at least) */
  BUILTIN_OFFER,       /* (who, WINDOW) or (who, WINDOW, amount) */
  BUILTIN_DAMAGE,      /* (who, amount) or (who, amount, ELEMENT) */
  BUILTIN_HEAL,        /* (who, amount) */
  BUILTIN_INFLICT,     /* (who, STATUS) or (who, STATUS, count) */
  BUILTIN_CURE,        /* (who, STATUS) */
  BUILTIN_SWAP,        /* (who, whom) */
  BUILTIN_MOVE,        /* (who, steps) */
  BUILTIN_DRAW,        /* (who, count) */
  BUILTIN_DISCARD,     /* (who) or (who, count) */
  BUILTIN_ADD_CARD     /* (who, ACTION, PILE) */
} Builtin;

typedef enum DiceStyle { DICE_SUM, DICE_KEEP_HIGHEST, DICE_KEEP_LOWEST, DICE_EXPLODE } DiceStyle;

/* `4d6kh3` or `2d6!`. `detail` is the number kept, or the most explosions a die. `4d6dl1` is read as
 * `4d6kh3`, and `d%` as `d100`. */
typedef struct Dice {
  DiceStyle style;
  uint32_t count, sides, detail;
  uint32_t explosions; /* the most for each die of `6d10!kh3`, whose style is one of keeping; else 0 */
  uint32_t fudge;      /* `4dF`: a sum of dice with 3 sides, each of which counts 2 less than it shows */
} Dice;

/* What a node does, itself or through its kids and the functions that it calls. The binder sets these. The
 * low half has a bit for each context variable. */
typedef uint64_t Traits;
#define TRAIT_READS(variable) ((Traits)1 << (variable))
#define TRAIT_FLAG(number) ((Traits)1 << (32 + (number)))
_Static_assert(CONTEXT_COUNT <= 32, "each context variable has a bit in the low half of Traits");

#define TRAIT_ROLLS TRAIT_FLAG(0)        /* has dice, or draws cards */
#define TRAIT_CHANGES TRAIT_FLAG(1)      /* changes a stat, a status, a place or a card */
#define TRAIT_OFFERS TRAIT_FLAG(2)       /* opens a window, where a reaction may pause and change the fight */
#define TRAIT_AGAIN TRAIT_FLAG(3)        /* says `again` */
#define TRAIT_CANCELS TRAIT_FLAG(4)      /* says `cancel` */
#define TRAIT_SETS_AMOUNT TRAIT_FLAG(5)  /* assigns to `amount` */
#define TRAIT_READS_FIGHT TRAIT_FLAG(6)  /* names a fighter, a shared stat, a status, a group or a pile */
#define TRAIT_READS_ACTION TRAIT_FLAG(7) /* asks `using` */
#define TRAIT_MOVES TRAIT_FLAG(8)        /* calls `swap` or `move` */
#define TRAIT_LOOPS TRAIT_FLAG(9)        /* has a `repeat` or a `for` */
#define TRAIT_REASSIGNED TRAIT_FLAG(10)  /* only on a NODE_LET or NODE_FOR: its local is assigned to later */

/* Those that only describe, and that no scope forbids. */
#define TRAITS_ALWAYS_ALLOWED (TRAIT_READS_ACTION | TRAIT_MOVES | TRAIT_LOOPS)

/* A whole formula or script as its file has it. */
typedef struct Written {
  const char *text; /* without quotes; NULL for a list of statements, or a number from a sheet */
  Place place;
  uint32_t offset, size; /* in bytes of the source, with any quotes; a size of 0 if that is not known */
} Written;

typedef struct Node {
  NodeKind kind;
  Operator join;
  Traits traits;
  uint32_t index;
  uint32_t kid_count;
  bool is_percentage; /* a NODE_NUMBER that was written with `%` */
  struct Node **kids;
  const Written *written; /* only on a root */
  Place place;
  Name name;
  union {
    double number;
    Dice dice;
    Group group;
  };
} Node;

#endif
