/* The instructions that a fight compiles to. They work on one array of numbers, the cells: first the state,
 * then the registers, then the constants. A row is a run of cells, one for each fighter and one for `nobody`.
 *
 * In the comments, a to e are the contents of the cells that the operands name, or the operands themselves
 * where they are labels, stops or counts; compile/forms.c has the role of each. */
#ifndef SKM_MACHINE_PROGRAM_H
#define SKM_MACHINE_PROGRAM_H

#include "base/error.h"

typedef uint32_t Cell;
typedef uint32_t Label;

typedef enum Op {
  /* a = b op c, and nothing else happens */
  OP_MOVE,
  OP_ADD,
  OP_SUBTRACT,
  OP_MIN,
  OP_MAX,
  OP_FLOOR,
  OP_CEIL,
  OP_ROUND,
  OP_ABS,
  OP_NOT,
  OP_EQUAL,
  OP_UNEQUAL,
  OP_LESS,
  OP_AT_MOST,
  OP_LOAD,     /* a = row b of fighter c */
  OP_POOL_ADD, /* a = pool b with die c; its dice have d sides */
  /* the same, but these can fail */
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_POWER,
  OP_SQRT,
  OP_POOL_DIE, /* a = the c-th highest die of pool b; its dice have d sides */
  OP_RULE,     /* a = the rule book's Builtin `variant` of b, c, d */
  OP_COUNT,    /* a = b rounded down; over the limit if above c */
  OP_FAIL,     /* `pick` is out of range: b of c */

  OP_STORE,      /* row a of fighter b = c */
  OP_WRITE_STAT, /* the Assignment `variant` of c, rounded down, to row a of fighter b, unless b is d */
  OP_LOSE_HP,    /* fighter b loses c hp, a in the end; jumps unless that felled it */
  OP_HEAL_HP,    /* fighter b gains c hp, a in the end */
  OP_WRITE_HP,   /* the Assignment `variant` of c to the hp of fighter b; jumps unless that felled it */

  /* Jumps go to d. */
  OP_JUMP,
  OP_JUMP_IF,
  OP_JUMP_UNLESS,
  OP_JUMP_IF_ROW, /* row b of fighter c */
  OP_JUMP_UNLESS_ROW,
  OP_JUMP_EQUAL,
  OP_JUMP_UNEQUAL,
  OP_JUMP_LESS,
  OP_JUMP_AT_MOST,
  OP_LOOP,   /* b += 1; jumps while it is at most c; counts e script steps */
  OP_SWITCH, /* to label number d + b, one of e */
  OP_CALL,   /* a = routine number d + b, keeping the `live` list at e; `variant` 1 if it may run hooks */
  OP_RETURN, /* gives b */
  OP_FRESH,  /* starts counting script steps anew */

  /* Every random draw is one of these. A game samples them, and the solver follows each outcome. */
  OP_DICE,    /* a = (c + dice) * d: as many dice as operand b says, with as many sides as operand e */
  OP_ROLL,    /* a = b dice of c sides, in DiceStyle `variant` with detail d */
  OP_BETWEEN, /* a = from b to c */
  OP_JUMP_UNLESS_CHANCE, /* b is the chance; `variant` is the Stream */
  OP_OFFER,              /* b is a candidate, preferred by c and weighing d */
  OP_PICK,               /* a = a most preferred candidate, from Stream `variant`; jumps if none */
  OP_OFFER_STANDING, /* those standing from fighter a to b, preferred by row c times e; an OP_PICK follows */
  OP_ORDER,          /* the scores of b fighters follow, then the OP_SORT at d */
  OP_SCORE,          /* fighter b scores c, or has no place if that is minus infinity */
  OP_SORT,           /* fills the queue */

  OP_NEXT_ACTOR, /* as OP_TURN for the next standing fighter in the queue, if any; to label number d + it */
  OP_WAVE,       /* wave e enters */
  OP_NEW_ROUND,
  OP_TURN,   /* fighter e starts its turn */
  OP_STOP,   /* stop e, of fighter a; operand b is 1 at a choice, and `variant` 1 if it counts as a turn */
  OP_CHECK,  /* ends the fight if a side has lost */
  OP_END,    /* stop e */
  OP_LEGAL,  /* move b, target c */
  OP_ANSWER, /* halts with b */

  /* Only for the solver, which notes what a step depends on. */
  OP_READS_HP,    /* of fighter b */
  OP_COMPARES_HP, /* of fighter b, with c */

  /* Only for a game. */
  OP_EVENT,   /* of kind `variant`: actor a, target b, subject c, amount d, value e */
  OP_REASON,  /* should move b on target c fail the next test, it is skm_refusal `variant` about stat e */
  OP_DECIDED, /* the tactics chose move b, target c */
  OP_KINDS
} Op;

/* Tactics draw from a stream of their own, so that a move rolls the same dice however it was chosen. */
typedef enum Stream { STREAM_DICE, STREAM_TACTICS } Stream;

/* In the `variant` of OP_LOSE_HP and OP_HEAL_HP: nothing reads a. */
enum { RESULT_UNUSED = 1 };

/* The `variant` of an OP_COMPARES_HP after which hp itself may be used. */
enum { READS_HP_IF_LESS = 1, READS_HP_IF_MORE };

/* Routines take their arguments in the first registers; a move starts with the next two. */
enum { REGISTER_FIRST_ARGUMENT, ARGUMENT_COUNT = 3, REGISTER_MOVE = 3, REGISTER_TARGET, FIXED_REGISTERS };

typedef struct Instruction {
  uint16_t op, variant;
  uint32_t a, b, c, d, e;
} Instruction;

/* What an instruction is, for errors and events, and which registers matter when it is reached. */
typedef struct Site {
  const Place *place;
  const char *text;
  uint32_t live; /* at a draw: where its registers are listed in `Program.live` */
} Site;

/* One fight has three programs, made from the same code by leaving out what each has no use for. */
typedef enum Purpose { FOR_SAMPLING, FOR_SOLVING, FOR_PLAYING, PURPOSES } Purpose;

typedef struct Program {
  const Instruction *code;
  const Site *sites;
  const uint32_t *labels; /* where each label is in `code` */
  const uint32_t *live;   /* lists of cells, each after its length */
  uint32_t length;
  uint32_t longest_live; /* of those lists */
} Program;

/* Works out an instruction up to OP_RULE (but OP_LOAD) from the contents of b, c and d. The result is not
 * finite where the instruction fails. */
double skm_calculate(Op op, unsigned variant, double b, double c, double d);

/* Says why it failed, or why OP_FAIL was reached. Returns false. */
bool skm_fail_calculation(skm_error *error, Place place, Op op, double b, double c);

#endif
