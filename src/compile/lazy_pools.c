/* The solver's way with a pool that is read from its highest die down, as when two pools are paired off. It
 * draws how many dice show each face only when the reading comes to that face, and forgets the dice that it
 * has passed. So the paths number a few dozen for each pool, and not one for every hand.
 *
 * Given that `left` dice show `face` or less, each shows `face` with chance 1 / `face`: a binomial draw. */
#include "compile/scripts.h"

/* The registers, from the first. */
enum { IS_LAZY, PASSED, FACE, SHOWING, LEFT };
_Static_assert(LEFT + 1 == LAZY_REGISTERS, "each has a register");

typedef struct PoolReads {
  uint32_t pool; /* the slot of each local */
  int index;     /* or SKM_NONE until a read is found */
} PoolReads;

static bool is_local(const Node *node, int slot) {
  return node->kind == NODE_LOCAL && (int)node->index == slot;
}

/* Whether every use of the pool is `highest(pool, index)` with one and the same local as the index. */
static bool find_index(Compiler *c, const Node *node, PoolReads *reads) {
  if (node->kind == NODE_BUILTIN && node->index == BUILTIN_HIGHEST &&
      is_local(node->kids[0], (int)reads->pool)) {
    if (reads->index == SKM_NONE && node->kids[1]->kind == NODE_LOCAL)
      reads->index = (int)node->kids[1]->index;
    return is_local(node->kids[1], reads->index);
  }
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (!find_index(c, node->kids[i], reads))
      return false;
  return skm_spend_effort(c) && !is_local(node, (int)reads->pool);
}

/* Whether the local can only grow. Declaring it counts as lowering it, but at the top level of the block. */
static bool only_grows(const Node *node, int slot, bool is_top_level) {
  bool declares = (node->kind == NODE_LET || node->kind == NODE_FOR) && (int)node->index == slot;
  if (declares && !(is_top_level && node->kind == NODE_LET))
    return false;
  if (node->kind == NODE_ASSIGN && is_local(node->kids[0], slot))
    return node->index == ASSIGN_ADD && node->kids[1]->kind == NODE_NUMBER && node->kids[1]->number >= 0;
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (!only_grows(node->kids[i], slot, false))
      return false;
  return true;
}

/* A pool cannot be passed on, so all its reads are in the rest of its block. */
bool skm_is_read_downwards(Compiler *c, const Node *block, uint32_t index) {
  PoolReads reads = {block->kids[index]->index, SKM_NONE};
  for (uint32_t i = index + 1; i < block->kid_count; i++)
    if (!find_index(c, block->kids[i], &reads))
      return false;
  for (uint32_t i = index + 1; i < block->kid_count && reads.index != SKM_NONE; i++)
    if (!only_grows(block->kids[i], reads.index, true))
      return false;
  return reads.index != SKM_NONE;
}

static void jump_if_solving(Compiler *c, Expr condition, Label lazy, Label usual) {
  EMIT(c, OP_JUMP_IF_SOLVING, .b = skm_operand(c, condition), .d = lazy);
  skm_jump(c, usual);
  skm_place(c, lazy);
}

/* With more dice than `most_dice`, the weights of a draw would not be exact. */
void skm_begin_lazy_pool(Compiler *c, Cell state, Expr count, double sides, uint32_t most_dice, Label done) {
  Label usual = skm_label(c);
  jump_if_solving(c, skm_binary(c, OP_AT_MOST, count, known(most_dice), NULL), skm_label(c), usual);
  skm_move(c, state + IS_LAZY, known(1));
  skm_move(c, state + FACE, known(sides + 1));
  skm_move(c, state + LEFT, count);
  skm_jump(c, done);
  skm_place(c, usual);
}

static void add(Compiler *c, Cell cell, Op op, Expr amount) {
  skm_move(c, cell, skm_binary(c, op, in_cell(cell), amount, NULL));
}

void skm_read_lazy_pool(Compiler *c, Cell state, Expr place, Cell die, Label done) {
  uint32_t registers = c->registers;
  Label usual = skm_label(c);
  Label top = skm_label(c);
  Label pass = skm_label(c);
  Label found = skm_label(c);
  Label none = skm_label(c);
  jump_if_solving(c, in_cell(state + IS_LAZY), skm_label(c), usual);
  skm_place_top(c, top);
  skm_jump_on_comparison(c, OP_LESS, in_cell(state + PASSED), place, false, found);
  skm_jump_on(c, in_cell(state + SHOWING), true, pass);
  skm_jump_on(c, in_cell(state + LEFT), false, none);
  add(c, state + FACE, OP_SUBTRACT, known(1));
  EMIT(c, OP_OFFER_TOP_FACES, .b = state + LEFT, .c = state + FACE);
  EMIT(c, OP_PICK, .variant = STREAM_DICE, .a = state + SHOWING, .d = none);
  add(c, state + LEFT, OP_SUBTRACT, in_cell(state + SHOWING));
  skm_jump(c, top);
  skm_place(c, pass);
  add(c, state + SHOWING, OP_SUBTRACT, known(1));
  add(c, state + PASSED, OP_ADD, known(1));
  skm_jump(c, top);
  skm_place(c, none);
  skm_move(c, state + FACE, known(0));
  skm_move(c, state + SHOWING, known(0));
  skm_place(c, found);
  skm_move(c, die, in_cell(state + FACE));
  skm_jump(c, done);
  skm_place(c, usual);
  c->registers = registers;
}
