/* The programs that a fight compiles to. Their instructions, listed in opcodes.h, work on one array of
 * numbers, the cells: first the state, then the registers, then the constants. */
#ifndef SKM_MACHINE_PROGRAM_H
#define SKM_MACHINE_PROGRAM_H

#include "base/error.h"

typedef uint32_t Cell;
typedef uint32_t Label;

typedef enum Op {
#define OPCODE(name, roles, flags) OP_##name,
#include "machine/opcodes.h"
#undef OPCODE
  OP_KINDS
} Op;

/* A row of opcodes.h. */
typedef struct OpForm {
  const char *name;
  char roles[6];
  bool pure;     /* does nothing but write its cell or jump */
  bool ends;     /* never goes on to the next */
  bool draws;    /* the solver may halt here */
  bool is_draft; /* no program has it */
  uint8_t needs; /* the one Purpose that it serves, plus 1; or 0 */
} OpForm;

extern const OpForm skm_op_forms[OP_KINDS];

static inline const OpForm *skm_op_form(unsigned op) {
  return &skm_op_forms[op];
}

/* The `variant` of OP_FAIL. */
typedef enum Failure {
  FAILURE_PICK,    /* value b of c was asked for */
  FAILURE_NTH_DIE, /* die number b was asked for */
  FAILURE_GOAL     /* the goal is b */
} Failure;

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
  const uint32_t *calls;  /* in a fight with reactions: where each call is in `code`, by its number */
  uint32_t length;
  uint32_t longest_live; /* of those lists */
} Program;

/* Works out an instruction of arithmetic from the contents of b, c and d. The result is not
 * finite where the instruction fails. */
double skm_calculate(Op op, unsigned variant, double b, double c, double d);

/* Each says why it failed, or why OP_FAIL was reached, and returns false. */
bool skm_fail_calculation(skm_error *error, Place place, Op op, double b, double c);
bool skm_fail_check(skm_error *error, Place place, Failure failure, double b, double c);

#endif
