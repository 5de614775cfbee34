/* Code for dice that are looked at one by one: pools, rerolls and successes. Each die is a draw of its own in
 * a loop, and the solver merges the paths that come to the same total or hand.
 *
 * A pool's Expr has its first word in `cell`, with the rest in the next registers; machine/calculate.c has
 * their form. `number` is its highest face, `watched` its PoolUse, and `range.last` how many dice it keeps.
 * `range.first` is 1 if the registers of lazy_pools.c follow its words.
 */
#include "base/format_limits.h"
#include "compile/scripts.h"
#include "script/arithmetic.h"

/* Dice of one kind: `2d6`, `dice(n, 6)`, or `reroll` of either. Its numbers are in `c->arguments` from
 * `first` up to `end`: the count, the sides, and then for each `reroll` the face up to which a die is rolled
 * again. */
typedef struct DiceRun {
  const Node *node;
  size_t first, end;
} DiceRun;

/* The lazy way goes through the faces one by one. */
enum { MOST_LAZY_SIDES = 100 };

enum { RUN_COUNT, RUN_SIDES, RUN_REROLLS };

static bool calls(const Node *node, Builtin builtin) {
  return node->kind == NODE_BUILTIN && node->index == builtin;
}

static void push_number(Compiler *c, const Node *node) {
  Expr number;
  skm_evaluate_as(c, node, EXPR_NUMBER, &number);
  skm_hold_in_place(c, &number);
  skm_push_argument(c, &number);
}

static NOT_IN_LINE void push_written(Compiler *c, const Dice *dice) {
  const Expr numbers[] = {known(dice->count), known(dice->sides)};
  skm_push_argument(c, &numbers[RUN_COUNT]);
  skm_push_argument(c, &numbers[RUN_SIDES]);
}

/* Gives the node of the dice themselves. */
static const Node *push_run(Compiler *c, const Node *node) {
  uint32_t rerolls = 0;
  const Node *dice = node;
  for (; calls(dice, BUILTIN_REROLL); dice = dice->kids[0])
    rerolls++;
  if (dice->kind == NODE_DICE)
    push_written(c, &dice->dice);
  for (uint32_t i = 0; dice->kind != NODE_DICE && i < RUN_REROLLS; i++)
    push_number(c, dice->kids[i]);
  while (rerolls-- > 0) {
    const Node *reroll = node;
    for (uint32_t depth = 0; depth < rerolls; depth++)
      reroll = reroll->kids[0];
    push_number(c, reroll->kids[1]);
  }
  return dice;
}

static Expr roll_one(Compiler *c, const DiceRun *run) {
  Expr sides = c->arguments.items[run->first + RUN_SIDES];
  Expr face = skm_roll_die(c, run->node, sides);
  if (run->end > run->first + RUN_REROLLS)
    face = skm_copy(c, face);
  for (size_t i = run->first + RUN_REROLLS; i < run->end; i++) {
    Label kept = skm_label(c);
    skm_jump_on_comparison(c, OP_AT_MOST, face, c->arguments.items[i], false, kept);
    skm_move(c, face.cell, skm_roll_die(c, run->node, sides));
    skm_place(c, kept);
  }
  return face;
}

/* Adds up the faces; or, if an argument follows the run's, counts those that show at least that. */
static NOT_IN_LINE void tally(Compiler *c, const DiceRun *run, Expr *total) {
  *total = skm_copy(c, known(0));
  total->rolled = true;
  if (c->failed)
    return;
  uint32_t registers = c->registers;
  Repeat repeat = skm_repeat_begin(c, skm_count(c, c->arguments.items[run->first + RUN_COUNT], MOST_DICE,
                                                "the number of dice in this roll", &run->node->place));
  Expr face = roll_one(c, run);
  if (c->arguments.count > run->end)
    face = skm_binary(c, OP_AT_MOST, c->arguments.items[run->end], face, NULL);
  skm_add_to(c, total->cell, fighter_value(0), face);
  skm_repeat_end(c, repeat, 0, &run->node->place);
  c->arguments.count = run->first;
  c->registers = registers;
}

static void roll_and_tally(Compiler *c, const Node *dice, const Node *least, Expr *total) {
  DiceRun run = {.first = c->arguments.count};
  run.node = push_run(c, dice);
  run.end = c->arguments.count;
  if (least)
    push_number(c, least);
  tally(c, &run, total);
}

void skm_reroll(Compiler *c, const Node *call, Expr *result) {
  roll_and_tally(c, call, NULL, result);
}

/* As many dice as a double holds exactly. */
static uint32_t dice_per_word(Expr pool) {
  uint64_t base = (uint64_t)pool.number + 1;
  uint32_t most = 1;
  for (uint64_t room = (UINT64_C(1) << 53) / base; room >= base; room /= base)
    most++;
  return most;
}

static uint32_t word_count(Expr pool) {
  return (pool.range.last + dice_per_word(pool) - 1) / dice_per_word(pool);
}

static Expr on_word(Compiler *c, Op op, Expr pool, uint32_t word, Expr operand) {
  uint32_t left = pool.range.last - word * dice_per_word(pool);
  uint32_t room = left < dice_per_word(pool) ? left : dice_per_word(pool);
  return skm_apply(c, op, room, (Expr[3]){in_register(pool.cell + word), operand, known(pool.number)}, NULL);
}

static uint32_t find_use(Compiler *c, const Node *node) {
  for (size_t i = 0; i < c->pools.count && skm_spend_effort(c); i++)
    if (c->pools.items[i].node == node)
      return (uint32_t)i;
  return skm_had_memory(c, VEC_PUSH(&c->allocator, c->pools, (PoolUse){.node = node}))
             ? (uint32_t)c->pools.count - 1
             : 0;
}

static void learn_depth(Compiler *c, Expr pool, double depth) {
  uint32_t wanted = (uint32_t)smaller(larger(depth, 0), MOST_POOLED_DICE);
  if (!c->reachable || c->pools.items[pool.watched].depth >= wanted)
    return;
  c->pools.items[pool.watched].depth = wanted;
  c->learned = true;
}

/* A die that falls out of one word goes on into the next. */
static void add_run(Compiler *c, Expr pool, const DiceRun *run) {
  uint32_t registers = c->registers;
  Repeat repeat = skm_repeat_begin(c, c->arguments.items[run->first + RUN_COUNT]);
  Expr face = roll_one(c, run);
  for (uint32_t word = 0; word < word_count(pool); word++) {
    Expr spilled = word + 1 < word_count(pool) ? on_word(c, OP_POOL_SPILL, pool, word, face) : face;
    skm_move(c, pool.cell + word, on_word(c, OP_POOL_ADD, pool, word, face));
    face = spilled;
  }
  skm_repeat_end(c, repeat, 0, &run->node->place);
  c->registers = registers;
}

static double known_sides(Compiler *c, const DiceRun *run) {
  Expr sides = c->arguments.items[run->first + RUN_SIDES];
  if (!sides.known)
    skm_fail(skm_complaint(c), SKM_BAD_INPUT, run->node->place,
             "the sides of a pool's dice must be known before the fight starts");
  return sides.known ? smaller(larger(round_down(sides.number), 1), MOST_SIDES) : 1;
}

static NOT_IN_LINE void fill_pool(Compiler *c, const Node *node, const DiceRun *runs, uint32_t run_count,
                                  Expr *pool) {
  static const char what[] = "the number of dice in this pool";
  *pool = (Expr){.kind = EXPR_POOL, .steady = true, .number = 1, .watched = find_use(c, node)};
  if (c->failed)
    return;
  Expr total = known(0);
  for (const DiceRun *run = runs; run < runs + run_count; run++) {
    Expr *count = &c->arguments.items[run->first + RUN_COUNT];
    *count = skm_count(c, *count, MOST_POOLED_DICE, what, &run->node->place);
    total = skm_binary(c, OP_ADD, total, *count, NULL);
    pool->number = larger(pool->number, known_sides(c, run));
  }
  if (run_count > 1)
    skm_count(c, total, MOST_POOLED_DICE, what, &node->place);
  pool->range.last = (uint32_t)smaller(c->pools.items[pool->watched].depth,
                                       total.known ? total.number : (double)MOST_POOLED_DICE);
  pool->cell = REGISTER_TAG | c->registers;
  for (uint32_t word = 0; word < word_count(*pool); word++)
    skm_copy(c, known(0));
  Label done = skm_label(c);
  pool->range.first = c->pools.items[pool->watched].is_read_downwards && run_count == 1 &&
                      runs->end == runs->first + RUN_REROLLS && pool->number <= (double)MOST_LAZY_SIDES;
  for (uint32_t i = 0; pool->range.first && i < LAZY_REGISTERS; i++)
    skm_copy(c, known(0));
  if (pool->range.first)
    skm_begin_lazy_pool(c, pool->cell + word_count(*pool), total, pool->number, dice_per_word(*pool), done);
  for (const DiceRun *run = runs; run < runs + run_count; run++)
    add_run(c, *pool, run);
  skm_place(c, done);
  c->arguments.count = runs[0].first;
}

void skm_roll_pool(Compiler *c, const Node *node, Expr *pool) {
  bool is_mixed = calls(node, BUILTIN_MIXED_POOL);
  uint32_t run_count = is_mixed ? node->kid_count : 1;
  DiceRun *runs = SCRATCH_NEW(c, DiceRun, run_count);
  for (uint32_t i = 0; runs && i < run_count; i++) {
    runs[i].first = c->arguments.count;
    runs[i].node = push_run(c, is_mixed ? node->kids[i] : node);
    runs[i].end = c->arguments.count;
  }
  fill_pool(c, node, runs, run_count, pool);
}

void skm_note_pool_reads(Compiler *c, const Node *block, uint32_t index) {
  const Node *let = block->kids[index];
  if (let->kind != NODE_LET ||
      !(calls(let->kids[0], BUILTIN_POOL) || calls(let->kids[0], BUILTIN_MIXED_POOL)))
    return;
  uint32_t use = find_use(c, let->kids[0]);
  /* A reaction could stop the fight while it is half drawn, in a state that no game is ever in. */
  if (!c->failed)
    c->pools.items[use].is_read_downwards =
        !c->fight->has_reactions && skm_is_read_downwards(c, block, index);
}

static bool is_pool(const Node *node) {
  return node->kind == NODE_LOCAL || calls(node, BUILTIN_POOL) || calls(node, BUILTIN_MIXED_POOL);
}

/* The sum of an instruction over the words of the pool in `*result`, whose place it takes. */
static void sum_over_words(Compiler *c, Op op, Expr operand, double step, Expr *result) {
  Expr pool = *result;
  *result = word_count(pool) == 0 ? skm_copy(c, known(0)) : known(0);
  for (uint32_t word = 0; word < word_count(pool); word++) {
    Expr shifted = skm_binary(c, OP_SUBTRACT, operand, known(word * step), NULL);
    *result = skm_binary(c, OP_ADD, on_word(c, op, pool, word, shifted), *result, NULL);
  }
  result->rolled = true;
}

/* At most one word has the die that is asked for, and the others give 0. */
static NOT_IN_LINE void find_die(Compiler *c, const Node *call, const Expr *asked, Expr *pool) {
  Expr place = skm_unary(c, OP_FLOOR, *asked, NULL);
  Label sound = skm_label(c);
  skm_jump_on_comparison(c, OP_LESS, place, known(1), false, sound);
  Instruction in = {.op = OP_FAIL, .variant = FAILURE_NTH_DIE, .b = skm_operand(c, *asked)};
  in.c = skm_constant(c, 0);
  skm_emit_at(c, &call->place, NULL, in);
  skm_place(c, sound);
  if (!c->reachable) {
    *pool = known(0);
    return;
  }
  learn_depth(c, *pool, place.known ? place.number : (double)MOST_POOLED_DICE);
  Expr die = {.steady = true, .rolled = true, .cell = skm_register(c)};
  Label done = skm_label(c);
  if (pool->range.first)
    skm_read_lazy_pool(c, pool->cell + word_count(*pool), place, die.cell, done);
  sum_over_words(c, OP_POOL_DIE, place, dice_per_word(*pool), pool);
  skm_move(c, die.cell, *pool);
  skm_place(c, done);
  *pool = die;
}

void skm_highest(Compiler *c, const Node *call, Expr *result) {
  Expr asked;
  if (is_pool(call->kids[0]))
    skm_evaluate(c, call->kids[0], result);
  else
    skm_roll_pool(c, call->kids[0], result);
  skm_evaluate_as(c, call->kids[1], EXPR_NUMBER, &asked);
  find_die(c, call, &asked, result);
}

static NOT_IN_LINE void count_dice(Compiler *c, const Expr *least, Expr *pool) {
  if (!c->reachable) {
    *pool = known(0);
    return;
  }
  learn_depth(c, *pool, MOST_POOLED_DICE);
  sum_over_words(c, OP_POOL_COUNT, *least, 0, pool);
}

void skm_successes(Compiler *c, const Node *call, Expr *result) {
  if (!is_pool(call->kids[0])) {
    roll_and_tally(c, call->kids[0], call->kids[1], result);
    return;
  }
  Expr least;
  skm_evaluate(c, call->kids[0], result);
  skm_evaluate_as(c, call->kids[1], EXPR_NUMBER, &least);
  count_dice(c, &least, result);
}
