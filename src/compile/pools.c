/* Code for dice that are looked at one by one: pools, rerolls and successes. Each die is a draw of its own in
 * a loop, and the solver merges the paths that come to the same total or hand.
 *
 * A pool's Expr has its first word in `cell`, with the rest in the next registers; machine/calculate.c has
 * their form. `number` is its highest face, `watched` its PoolUse, and `range.last` how many dice it keeps.
 */
#include "base/format_limits.h"
#include "compile/scripts.h"
#include "script/arithmetic.h"

/* Dice of one kind: `2d6`, `dice(n, 6)`, or `reroll` of either. */
typedef struct DiceRun {
  const Node *node;
  Expr count, sides;
  size_t first_reroll; /* in `c->arguments`, from where each holds a face up to which a die is rolled again */
} DiceRun;

static bool calls(const Node *node, Builtin builtin) {
  return node->kind == NODE_BUILTIN && node->index == builtin;
}

static DiceRun work_out_run(Compiler *c, const Node *node, uint32_t most, const char *what) {
  if (calls(node, BUILTIN_REROLL)) {
    DiceRun run = work_out_run(c, node->kids[0], most, what);
    Expr at_most = skm_hold(c, skm_number(c, node->kids[1]));
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->arguments, at_most));
    return run;
  }
  DiceRun run = {.node = node};
  bool is_written = node->kind == NODE_DICE;
  run.count = is_written ? known(node->dice.count) : skm_hold(c, skm_number(c, node->kids[0]));
  run.sides = is_written ? known(node->dice.sides) : skm_hold(c, skm_number(c, node->kids[1]));
  run.count = skm_count(c, run.count, most, what, &node->place);
  run.first_reroll = c->arguments.count;
  return run;
}

static Expr roll_one(Compiler *c, const DiceRun *run) {
  Expr face = skm_roll_die(c, run->node, run->sides);
  if (c->arguments.count > run->first_reroll)
    face = skm_copy(c, face);
  for (size_t i = run->first_reroll; i < c->arguments.count; i++) {
    Label kept = skm_label(c);
    skm_jump_on_comparison(c, OP_AT_MOST, face, c->arguments.items[i], false, kept);
    skm_move(c, face.cell, skm_roll_die(c, run->node, run->sides));
    skm_place(c, kept);
  }
  return face;
}

/* Adds up the faces, or with `least` counts those that show at least that. */
static Expr tally(Compiler *c, const Node *dice, const Node *least) {
  Expr total = skm_copy(c, known(0));
  uint32_t registers = c->registers;
  DiceRun run = work_out_run(c, dice, MOST_DICE, "the number of dice in this roll");
  Expr bar = least ? skm_hold(c, skm_number(c, least)) : known(0);
  Repeat repeat = skm_repeat_begin(c, run.count);
  Expr face = roll_one(c, &run);
  skm_add_to(c, total.cell, fighter_value(0), least ? skm_binary(c, OP_AT_MOST, bar, face, NULL) : face);
  skm_repeat_end(c, repeat, 0, &dice->place);
  c->arguments.count = run.first_reroll;
  c->registers = registers;
  total.rolled = true;
  return total;
}

Expr skm_reroll(Compiler *c, const Node *call) {
  return tally(c, call, NULL);
}

/* As many dice as a double holds exactly. */
static uint32_t dice_per_word(Expr pool) {
  uint32_t most = 0;
  for (uint64_t room = UINT64_C(1) << 53; room > (uint64_t)pool.number; room /= (uint64_t)pool.number + 1)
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
  return skm_had_memory(c, VEC_PUSH(&c->allocator, c->pools, (PoolUse){node, 0}))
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
  Repeat repeat = skm_repeat_begin(c, run->count);
  Expr face = roll_one(c, run);
  for (uint32_t word = 0; word < word_count(pool); word++) {
    Expr spilled = word + 1 < word_count(pool) ? on_word(c, OP_POOL_SPILL, pool, word, face) : face;
    skm_move(c, pool.cell + word, on_word(c, OP_POOL_ADD, pool, word, face));
    face = spilled;
  }
  skm_repeat_end(c, repeat, 0, &run->node->place);
}

static double known_sides(Compiler *c, const DiceRun *run) {
  if (!run->sides.known)
    skm_fail(skm_complaint(c), SKM_BAD_INPUT, run->node->place,
             "the sides of a pool's dice must be known before the fight starts");
  return run->sides.known ? smaller(larger(round_down(run->sides.number), 1), MOST_SIDES) : 1;
}

Expr skm_roll_pool(Compiler *c, const Node *node) {
  static const char what[] = "the number of dice in this pool";
  bool is_mixed = calls(node, BUILTIN_MIXED_POOL);
  uint32_t run_count = is_mixed ? node->kid_count : 1;
  Expr pool = {.kind = EXPR_POOL, .steady = true, .number = 1, .watched = find_use(c, node)};
  DiceRun *runs = SCRATCH_NEW(c, DiceRun, run_count);
  if (c->failed)
    return pool;
  Expr count = known(0);
  for (uint32_t i = 0; i < run_count; i++) {
    runs[i] = work_out_run(c, is_mixed ? node->kids[i] : node, MOST_POOLED_DICE, what);
    pool.number = larger(pool.number, known_sides(c, &runs[i]));
    count = skm_binary(c, OP_ADD, count, runs[i].count, NULL);
  }
  if (is_mixed)
    skm_count(c, count, MOST_POOLED_DICE, what, &node->place);
  pool.range.last = (uint32_t)smaller(c->pools.items[pool.watched].depth,
                                      count.known ? count.number : (double)MOST_POOLED_DICE);
  pool.cell = REGISTER_TAG | c->registers;
  for (uint32_t word = 0; word < word_count(pool); word++)
    skm_copy(c, known(0));
  /* The rerolls of a run lie between its own start and the next one's. */
  size_t end = c->arguments.count;
  for (uint32_t i = 0; i < run_count && !c->failed; i++) {
    uint32_t registers = c->registers;
    c->arguments.count = i + 1 < run_count ? runs[i + 1].first_reroll : end;
    add_run(c, pool, &runs[i]);
    c->registers = registers;
  }
  c->arguments.count = runs[0].first_reroll;
  return pool;
}

static bool is_pool(const Node *node) {
  return node->kind == NODE_LOCAL || calls(node, BUILTIN_POOL) || calls(node, BUILTIN_MIXED_POOL);
}

/* At most one word has the die that is asked for, and the others give 0. */
Expr skm_highest(Compiler *c, const Node *call) {
  Expr pool = is_pool(call->kids[0]) ? skm_value(c, call->kids[0]) : skm_roll_pool(c, call->kids[0]);
  Expr asked = skm_hold(c, skm_number(c, call->kids[1]));
  Expr place = skm_unary(c, OP_FLOOR, asked, NULL);
  Label sound = skm_label(c);
  skm_jump_on_comparison(c, OP_LESS, place, known(1), false, sound);
  EMIT_AT(c, &call->place, NULL, OP_FAIL, .variant = FAILURE_NTH_DIE, .b = skm_operand(c, asked),
          .c = skm_constant(c, 0));
  skm_place(c, sound);
  learn_depth(c, pool, place.known ? place.number : (double)MOST_POOLED_DICE);
  Expr die = skm_copy(c, known(0));
  for (uint32_t word = 0; c->reachable && word < word_count(pool); word++) {
    Expr within = skm_binary(c, OP_SUBTRACT, place, known(word * dice_per_word(pool)), NULL);
    Expr found = on_word(c, OP_POOL_DIE, pool, word, within);
    die = word == 0 ? found : skm_binary(c, OP_ADD, die, found, NULL);
  }
  die.rolled = true;
  return die;
}

Expr skm_successes(Compiler *c, const Node *call) {
  if (!is_pool(call->kids[0]))
    return tally(c, call->kids[0], call->kids[1]);
  Expr pool = skm_value(c, call->kids[0]);
  Expr least = skm_number(c, call->kids[1]);
  learn_depth(c, pool, MOST_POOLED_DICE);
  Expr count = skm_copy(c, known(0));
  for (uint32_t word = 0; c->reachable && word < word_count(pool); word++)
    count = skm_binary(c, OP_ADD, count, on_word(c, OP_POOL_COUNT, pool, word, least), NULL);
  count.rolled = true;
  return count;
}
