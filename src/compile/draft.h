/* Code as the compiler writes it, before it is trimmed for a purpose and given its addresses. */
#ifndef SKM_COMPILE_DRAFT_H
#define SKM_COMPILE_DRAFT_H

#include "machine/fight.h"

/* The limits on the size of a compiled fight. */
enum { MOST_INSTRUCTIONS = 2000000, MOST_REGISTERS = 4096, MOST_CELLS = 16000000 };

/* Until the sizes are known, a cell is a number within its region. */
#define REGISTER_TAG (UINT32_C(1) << 30)
#define CONSTANT_TAG (UINT32_C(1) << 31)

static inline bool is_register(Cell cell) {
  return (cell & (REGISTER_TAG | CONSTANT_TAG)) == REGISTER_TAG;
}

/* The `variant` of an OP_LABEL that the machine may start from. */
enum { LABEL_IS_ENTRY = 1 };

typedef struct Line {
  Instruction in;
  const Place *place;
  const char *text;
} Line;

typedef struct StateCell {
  CellInfo info;
  double start;
} StateCell;

typedef struct CodeDraft {
  VEC(Line) lines;
  VEC(bool) label_used;
  VEC(StateCell) state;
  VEC(double) constants;
  VEC(uint32_t) constant_buckets; /* a lone constant's number plus one */
  size_t lone_constants;
  uint32_t register_count;
  VEC(uint32_t) frames; /* of each call, by its number: where its list is in `kept` */
  VEC(Cell) kept;       /* lists of the registers kept across a call, each after its length */
  uint32_t widest_frame;
} CodeDraft;

/* The jump that is taken just when a pure, conditional one is not. */
Instruction skm_opposite_jump(Instruction in);

/* The address that a cell of the draft has in the end. */
Cell skm_draft_address(const CodeDraft *draft, Cell cell);

/* Numbers the calls, and lists what any of the three programs needs across each; see machine/suspend.h. False
 * if memory is refused. */
bool skm_draft_share_frames(CodeDraft *draft, const skm_allocator *allocator);

/* Trims the code for one purpose, and puts it into the arena. False if memory is refused. */
bool skm_draft_link(const CodeDraft *draft, Purpose purpose, Arena *arena, Program *program);

#endif
