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
  NODE_GIVEN,   /* index: a Given */
  NODE_PARAM,   /* index: the param */
  NODE_FIGHTER, /* name: a fighter's definition, or a numbered fighter; the roster decides which it is */
  NODE_STATUS,  /* index: the status */
  NODE_ELEMENT, /* index: the element */
  NODE_GROUP,   /* index: a Group; only as the argument of `count` and in NODE_FOR */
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
  NODE_AGAIN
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

typedef enum Group { GROUP_ALLIES, GROUP_ENEMIES, GROUP_HEROES, GROUP_MONSTERS, GROUP_FALLEN_ALLIES } Group;

/* What the place of a script gives it to read. */
typedef enum Given {
  GIVEN_SELF,
  GIVEN_TARGET,
  GIVEN_ATTACKER, /* before_damage, after_damage, on_attacked */
  GIVEN_SOURCE,   /* a status's hooks */
  GIVEN_ACTOR,    /* on_any_turn, on_any_turn_end */
  GIVEN_ELEMENT,  /* before_damage, after_damage; read only through `element(NAME)` */
  GIVEN_ROUND,    /* everywhere but in what is worked out at load */
  GIVEN_NOBODY,   /* the same */
  /* A function sees its caller's values of those above, and not of these. */
  GIVEN_AMOUNT,   /* before_damage (which may assign to it), after_damage */
  GIVEN_DEALT,    /* do, after, on_miss (0), on_attacked */
  GIVEN_LANDED,   /* on_attacked */
  GIVEN_VALUE,    /* modify */
  GIVEN_STACKS,   /* a status's hooks, `modify` and `skip` */
  GIVEN_PRIORITY, /* `order`, with `choose: at_round_start` */
  GIVEN_COUNT
} Given;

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
  BUILTIN_COUNT,       /* (GROUP) */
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
  BUILTIN_HIGHEST,     /* (pool or plain dice such as 3d6, n): the n-th highest die, 0 if there are fewer */
  BUILTIN_DAMAGE,      /* (who, amount) or (who, amount, ELEMENT) */
  BUILTIN_HEAL,        /* (who, amount) */
  BUILTIN_INFLICT,     /* (who, STATUS) or (who, STATUS, count) */
  BUILTIN_CURE         /* (who, STATUS) */
} Builtin;

typedef enum DiceStyle { DICE_SUM, DICE_KEEP_HIGHEST, DICE_KEEP_LOWEST, DICE_EXPLODE } DiceStyle;

/* `4d6kh3` or `2d6!`. `detail` is the number kept, or the most explosions a die. */
typedef struct Dice {
  DiceStyle style;
  uint32_t count, sides, detail;
} Dice;

/* What a node does, itself or through its kids and the functions that it calls. The binder sets these. */
#define TRAIT_READS(given) (UINT32_C(1) << (given)) /* all groups but the two sides read GIVEN_SELF */
enum {
  TRAIT_ROLLS = 1 << 16,     /* has dice */
  TRAIT_CHANGES = 1 << 17,   /* may change the fight: assigns to a stat, damages, heals, inflicts, cures */
  TRAIT_AGAIN = 1 << 18,     /* says `again` */
  TRAIT_LOOPS = 1 << 19,     /* has a `repeat` or a `for` */
  TRAIT_REASSIGNED = 1 << 20 /* only on a NODE_LET or NODE_FOR itself: its local is assigned to later */
};

typedef struct Node {
  NodeKind kind;
  Operator join;
  uint32_t traits;
  uint32_t index;
  uint32_t kid_count;
  struct Node **kids;
  Place place;
  Name name;
  union {
    double number;
    Dice dice;
  };
} Node;

#endif
