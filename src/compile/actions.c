/* Code that carries an action out. */
#include "base/format_limits.h"
#include "compile/roster.h"
#include "compile/turns.h"
#include <skirmish/rules.h>

/* One action of one fighter, as its code is written. */
typedef struct Act {
  Option option;
  const Node *const *rows;
  Expr self;
  Cell again;
  Expr total; /* of the hp that `damage` has taken */
  Label over; /* where the code goes on once no more hits can start */
} Act;

static CodeScope scope_of(const Compiler *c, const Act *act, Expr target) {
  CodeScope scope = skm_chooser_scope(c, act->option.fighter, target);
  scope.without_dice = false;
  scope.again = act->again;
  /* In a reaction's formulas, `using` speaks of the action that set it off. */
  if (!c->window_scope)
    scope.action = known(act->option.number + 1);
  return scope;
}

/* For `do`, `on_miss` and `after`, where `dealt` is the action's own and not its window's. */
static void run_script(Compiler *c, const Act *act, ActionRow row, Expr target, Expr dealt) {
  CodeScope scope = scope_of(c, act, target);
  scope.context[CONTEXT_DEALT] = dealt;
  skm_script(c, &scope, act->rows[row]);
}

static void change_stat(Compiler *c, const Act *act, const Entry *entry, Assignment how, Expr amount) {
  if (amount.known && amount.number == 0)
    return;
  if (entry->shared)
    skm_write_shared(c, entry->index, how, amount, &entry->formula->place);
  else
    skm_write_stat(c, act->self, entry->index, how, amount, &entry->formula->place);
}

/* All are worked out before any is paid, as they were to see that the move is legal. */
static void pay_costs(Compiler *c, const Act *act, Expr target) {
  CodeScope scope = skm_chooser_scope(c, act->option.fighter, target);
  Entries costs = act->option.action->cost;
  size_t first = c->arguments.count;
  for (uint32_t i = 0; i < costs.count; i++) {
    Expr amount = skm_hold(c, skm_formula(c, &scope, costs.items[i].formula));
    skm_push_argument(c, &amount);
  }
  Cell card = c->fight->fighters[act->option.fighter].cards[act->option.slot];
  if (card != NO_CELL)
    skm_add_to(c, card + PILE_HAND, fighter_value(0), known(-1));
  for (uint32_t i = 0; i < costs.count && !c->failed; i++)
    change_stat(c, act, &costs.items[i], ASSIGN_SUBTRACT, c->arguments.items[first + i]);
  c->arguments.count = first;
}

static void gain(Compiler *c, const Act *act, const CodeScope *scope, const Entry *entry) {
  Expr amount = skm_formula(c, scope, entry->formula);
  int maximum = entry->shared || entry->index == STAT_HP
                    ? SKM_NONE
                    : skm_stated_maximum(c, act->option.fighter, entry->index);
  if (maximum != SKM_NONE) {
    skm_refuse_fraction(c, amount, c->model->names[SKM_KIND_STAT].names[entry->index].text,
                        &entry->formula->place);
    Expr most = skm_stored_stat(c, act->self, (uint32_t)maximum);
    Expr room = skm_binary(c, OP_SUBTRACT, most, skm_stored_stat(c, act->self, entry->index), NULL);
    amount = skm_binary(c, OP_MIN, amount, room, NULL);
  }
  change_stat(c, act, entry, ASSIGN_ADD, amount);
}

static void pay_and_gain(Compiler *c, const Act *act, Expr target) {
  uint32_t registers = c->registers;
  CodeScope scope = scope_of(c, act, target);
  scope.without_dice = true;
  pay_costs(c, act, target);
  for (uint32_t i = 0; i < act->option.action->gain.count && c->reachable; i++) {
    c->registers = registers;
    gain(c, act, &scope, &act->option.action->gain.items[i]);
  }
  const Node *cooldown = act->rows[ROW_COOLDOWN];
  if (cooldown) {
    Expr turns = skm_count(c, skm_formula(c, &scope, cooldown), MOST_COUNT, "`cooldown`", &cooldown->place);
    skm_move(c, c->fight->fighters[act->option.fighter].cooldowns[act->option.slot],
             skm_binary(c, OP_ADD, turns, known(1), NULL));
  }
  c->registers = registers;
}

static Expr with_crit(Compiler *c, const Act *act, const CodeScope *scope, Expr amount) {
  const Node *crit = act->rows[ROW_CRIT];
  const Node *multiplier = act->rows[ROW_CRIT_MULTIPLIER];
  if (!crit)
    return amount;
  amount = skm_copy(c, amount);
  Label plain = skm_label(c);
  skm_jump_unless_chance(c, scope, crit, STREAM_DICE, "crit", plain);
  Expr times = multiplier ? skm_formula(c, scope, multiplier) : known(SKM_CRIT_MULTIPLIER);
  skm_move(c, amount.cell, skm_binary(c, OP_MULTIPLY, amount, times, &crit->place));
  skm_emit_event(c, (EventFields){SKM_EVENT_CRIT, act->self, scope->context[CONTEXT_TARGET], SKM_NONE, times,
                                  known(0), NULL});
  skm_place(c, plain);
  return amount;
}

static Expr deal_damage(Compiler *c, const Act *act, const CodeScope *scope) {
  const Node *damage = act->rows[ROW_DAMAGE];
  const Node *lifesteal = act->rows[ROW_LIFESTEAL];
  if (!damage)
    return known(0);
  Entries element = act->option.action->element;
  Expr amount = with_crit(c, act, scope, skm_formula(c, scope, damage));
  Expr dealt = skm_damage(c, act->self, scope->context[CONTEXT_TARGET], amount,
                          element.count ? (int)element.items[0].index : SKM_NONE, &damage->place);
  skm_move(c, act->total.cell, skm_binary(c, OP_ADD, act->total, dealt, NULL));
  if (lifesteal) {
    Expr stolen = skm_binary(c, OP_MULTIPLY, dealt, skm_formula(c, scope, lifesteal), &lifesteal->place);
    skm_heal(c, act->self, act->self, stolen, &lifesteal->place);
  }
  return dealt;
}

static Expr land(Compiler *c, const Act *act, Expr target) {
  const ActionDef *action = act->option.action;
  CodeScope scope = scope_of(c, act, target);
  Expr dealt = deal_damage(c, act, &scope);
  const Node *heal = act->rows[ROW_HEAL];
  if (heal)
    skm_heal(c, act->self, target, skm_formula(c, &scope, heal), &heal->place);
  for (uint32_t i = 0; i < action->inflict.count; i++) {
    const Entry *entry = &action->inflict.items[i];
    Label resisted = skm_label(c);
    if (entry->formula)
      skm_jump_unless_chance(c, &scope, entry->formula, STREAM_DICE,
                             c->model->names[SKM_KIND_STATUS].names[entry->index].text, resisted);
    skm_inflict(c, act->self, target, entry->index, NULL, &entry->place);
    skm_place(c, resisted);
  }
  for (uint32_t i = 0; i < action->cure.count; i++)
    skm_cure(c, target, action->cure.items[i].index);
  run_script(c, act, ROW_DO, target, dealt);
  return dealt;
}

static void run_on_attacked(Compiler *c, const Act *act, Expr target, Expr dealt, bool landed) {
  if (!skm_may_have_hook(c, target.range, HOOK_ON_ATTACKED))
    return;
  Label done = skm_label(c);
  skm_jump_on_same_side(c, act->self, target, true, done);
  skm_jump_unless_hooked(c, target, HOOK_ON_ATTACKED, done);
  skm_jump_unless_standing(c, target, done);
  skm_call_hooks(c, HOOK_ON_ATTACKED, target, (Expr[]){act->self, dealt, known(landed)},
                 &act->option.action->place);
  skm_place(c, done);
}

static void hit(Compiler *c, const Act *act, Expr target) {
  uint32_t registers = c->registers;
  CodeScope scope = scope_of(c, act, target);
  Label missed = skm_label(c);
  Label done = skm_label(c);
  if (act->rows[ROW_HIT])
    skm_jump_unless_chance(c, &scope, act->rows[ROW_HIT], STREAM_DICE, "hit", missed);
  skm_tell(c, SKM_EVENT_HIT, act->self, target, act->option.number);
  run_on_attacked(c, act, target, land(c, act, target), true);
  skm_jump(c, done);
  c->registers = registers;
  skm_place(c, missed);
  skm_tell(c, SKM_EVENT_MISS, act->self, target, act->option.number);
  run_script(c, act, ROW_ON_MISS, target, known(0));
  run_on_attacked(c, act, target, known(0), false);
  skm_place(c, done);
  c->registers = registers;
}

static Repeat begin_hits(Compiler *c, const Act *act, Expr target) {
  const Node *hits = act->rows[ROW_HITS];
  CodeScope scope = scope_of(c, act, target);
  return skm_repeat_begin(
      c, hits ? skm_count(c, skm_formula(c, &scope, hits), MOST_HITS, "`hits`", &hits->place) : known(1));
}

/* `fresh` says that nobody can have fallen since the move was chosen. */
static void hit_target(Compiler *c, const Act *act, Expr target, bool fresh) {
  Repeat repeat = begin_hits(c, act, target);
  if (!fresh || repeat.counter != NO_CELL) {
    skm_jump_unless_standing(c, act->self, act->over);
    if (act->option.action->target == TARGET_BENCHED_ALLY)
      skm_jump_unless_alive(c, target, repeat.done);
    else if (act->option.action->target != TARGET_FALLEN_ALLY)
      skm_jump_unless_standing(c, target, repeat.done);
  }
  hit(c, act, target);
  skm_repeat_end(c, repeat, 0, &act->option.action->place);
}

static void hit_at_random(Compiler *c, const Act *act) {
  Repeat repeat = begin_hits(c, act, nobody(c));
  skm_jump_unless_standing(c, act->self, act->over);
  Option option = act->option;
  skm_look_for_taunts(c, &option);
  Cell target = skm_register(c);
  for (Loop loop = {0}; skm_next_target(c, &option, &loop);) {
    skm_jump_unless_in_reach(c, &option, loop.member, loop.next);
    EMIT(c, OP_OFFER, .b = skm_operand(c, loop.member), .c = skm_constant(c, 0), .d = skm_constant(c, 1));
  }
  EMIT(c, OP_PICK, .variant = STREAM_DICE, .a = target, .d = act->over);
  hit(c, act, fighter_in(target, option.range));
  skm_repeat_end(c, repeat, 0, &option.action->place);
}

/* A set of fighters is the bits of a number, the first of the range lowest. This many fit with room to spare.
 */
enum { FIGHTERS_PER_SET = 48 };

static Range part_of(Range range, uint32_t part) {
  uint32_t first = range.first + part * FIGHTERS_PER_SET;
  return (Range){first, range.last - first < FIGHTERS_PER_SET ? range.last : first + FIGHTERS_PER_SET - 1};
}

static void settle_set(Compiler *c, const Act *act, Range range, Cell set) {
  uint32_t registers = c->registers;
  Expr bit = skm_copy(c, known(0.5));
  for (Loop loop = {.range = range}; skm_loop_next(c, &loop);) {
    skm_add_to(c, bit.cell, fighter_value(0), bit);
    skm_jump_unless_in_reach(c, &act->option, loop.member, loop.next);
    skm_add_to(c, set, fighter_value(0), bit);
  }
  c->registers = registers;
}

/* Hits those of the range that stand; with a set, only its members. */
static void hit_range(Compiler *c, const Act *act, Range range, Cell set) {
  for (Loop loop = {.range = range, .place = &act->option.action->place}; skm_loop_next(c, &loop);) {
    if (set != NO_CELL) {
      Expr half = skm_binary(c, OP_MULTIPLY, in_cell(set), known(0.5), NULL);
      skm_move(c, set, skm_unary(c, OP_FLOOR, half, NULL));
      skm_jump_on_comparison(c, OP_EQUAL, half, in_cell(set), true, loop.next);
    }
    skm_jump_unless_standing(c, act->self, act->over);
    skm_jump_unless_standing(c, loop.member, loop.next);
    hit_target(c, act, loop.member, true);
  }
}

/* With `only`, who is hit is settled before the first hit. */
static void hit_group(Compiler *c, const Act *act) {
  Range range = act->option.range;
  if (!act->rows[ROW_ONLY]) {
    hit_range(c, act, range, NO_CELL);
    return;
  }
  uint32_t parts = (range_size(range) + FIGHTERS_PER_SET - 1) / FIGHTERS_PER_SET;
  Cell sets = REGISTER_TAG | c->registers;
  for (uint32_t part = 0; part < parts; part++)
    settle_set(c, act, part_of(range, part), skm_copy(c, known(0)).cell);
  for (uint32_t part = 0; part < parts; part++)
    hit_range(c, act, part_of(range, part), sets + part);
}

static bool is_set(Compiler *c, const ActionDef *action, ActionRow row, bool usual) {
  return action->rows[row] ? skm_work_out(c, action->rows[row], c->fight->fighter_count) != 0 : usual;
}

bool skm_may_say_again(Compiler *c, const ActionDef *action) {
  for (ActionRow row = 0; row < ROW_COUNT; row++)
    if (action->rows[row] && (action->rows[row]->traits & TRAIT_AGAIN))
      return true;
  return !is_set(c, action, ROW_ENDS_TURN, true);
}

static void jump_if_cancelled(Compiler *c, const Act *act, Expr target, Label label) {
  uint32_t registers = c->registers;
  Label allowed = skm_label(c);
  skm_jump_on(c, skm_call_watchers(c, HOOK_ON_ANY_ACTION, act->self, target, &act->option.action->place),
              false, allowed);
  skm_tell(c, SKM_EVENT_CANCEL, act->self, nobody(c), act->option.number);
  skm_jump(c, label);
  skm_place(c, allowed);
  c->registers = registers;
}

static void make_hits(Compiler *c, const Act *act, Expr target, bool fresh) {
  Targeting targeting = act->option.action->target;
  if (targets_one(targeting))
    hit_target(c, act, target, fresh);
  else if (targeting == TARGET_RANDOM_ENEMY)
    hit_at_random(c, act);
  else
    hit_group(c, act);
  skm_place(c, act->over);
}

static void note_action(Compiler *c, Expr action) {
  if (c->fight->action != NO_CELL)
    skm_move(c, c->fight->action, action);
}

Expr skm_act(Compiler *c, uint32_t fighter, uint32_t slot) {
  Act act = {
      .option = skm_option(c, fighter, slot, NULL), .self = fighter_value(fighter), .over = skm_label(c)};
  const ActionDef *action = act.option.action;
  if (range_size(act.option.range) == 0)
    return known(0);
  Label done = skm_label(c);
  act.rows = action->rows;
  act.total = skm_copy(c, known(0));
  act.again = skm_copy(c, known(0)).cell;
  Expr target = targets_one(action->target) ? fighter_in(TARGET_CELL, act.option.range) : nobody(c);
  skm_tell(c, SKM_EVENT_ACTION, act.self, target, act.option.number);
  note_action(c, known(act.option.number + 1));
  uint32_t fellings = c->fellings;
  pay_and_gain(c, &act, target);
  jump_if_cancelled(c, &act, target, done);
  make_hits(c, &act, target, fellings == c->fellings);
  if (act.rows[ROW_AFTER]) {
    skm_jump_unless_standing(c, act.self, done);
    run_script(c, &act, ROW_AFTER, target, act.total);
  }
  skm_place(c, done);
  note_action(c, c->window_scope ? c->window_scope->action : known(0));
  Cell card = c->fight->fighters[fighter].cards[slot];
  if (card != NO_CELL && !is_set(c, action, ROW_EXHAUST, false))
    skm_add_to(c, card + PILE_DISCARD, fighter_value(0), known(1));
  if (!is_set(c, action, ROW_ENDS_TURN, true))
    return known(1);
  return skm_may_say_again(c, action) ? in_cell(act.again) : known(0);
}
