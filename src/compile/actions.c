/* Code that carries an action out. */
#include "base/format_limits.h"
#include "compile/roster.h"
#include "compile/turns.h"
#include <skirmish/rules.h>

typedef struct Act {
  Option option;
  const Node *const *rows;
  Value self;
  Cell again;
  Value total; /* of the hp that `damage` has taken */
  Label over;  /* the hits are */
} Act;

static Scope scope_of(const Compiler *c, const Act *act, Value target, Value dealt) {
  Scope scope = skm_option_scope(c, &act->option, target);
  scope.given[GIVEN_DEALT] = dealt;
  scope.again = act->again;
  return scope;
}

static void change_stat(Compiler *c, const Act *act, const Entry *entry, Assignment how, Value amount) {
  if (amount.known && amount.number == 0)
    return;
  if (entry->shared)
    skm_write_shared(c, entry->index, how, amount, &entry->formula->place);
  else
    skm_write_stat(c, act->self, entry->index, how, amount, &entry->formula->place);
}

/* All are worked out before any is paid, as they were to see that the move is legal. */
static void pay_costs(Compiler *c, const Act *act, const Scope *scope) {
  Entries costs = act->option.action->cost;
  size_t first = c->locals.count;
  for (uint32_t i = 0; i < costs.count; i++) {
    Value amount = skm_hold(c, skm_formula(c, scope, costs.items[i].formula));
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->locals, amount));
  }
  for (uint32_t i = 0; i < costs.count && !c->failed; i++)
    change_stat(c, act, &costs.items[i], ASSIGN_SUBTRACT, c->locals.items[first + i]);
  c->locals.count = first;
}

static void gain(Compiler *c, const Act *act, const Scope *scope, const Entry *entry) {
  Value amount = skm_formula(c, scope, entry->formula);
  int maximum = entry->shared || entry->index == STAT_HP
                    ? SKM_NONE
                    : skm_stated_maximum(c, act->option.fighter, entry->index);
  if (maximum != SKM_NONE) {
    skm_refuse_fraction(c, amount, c->model->names[SKM_KIND_STAT].names[entry->index].text,
                        &entry->formula->place);
    Value most = skm_stored_stat(c, act->self, (uint32_t)maximum);
    Value room = skm_binary(c, OP_SUBTRACT, most, skm_stored_stat(c, act->self, entry->index), NULL);
    amount = skm_binary(c, OP_MIN, amount, room, NULL);
  }
  change_stat(c, act, entry, ASSIGN_ADD, amount);
}

static void settle_accounts(Compiler *c, const Act *act, Value target) {
  uint32_t registers = c->registers;
  Scope scope = scope_of(c, act, target, known(0));
  pay_costs(c, act, &scope);
  for (uint32_t i = 0; i < act->option.action->gain.count && c->reachable; i++) {
    c->registers = registers;
    gain(c, act, &scope, &act->option.action->gain.items[i]);
  }
  const Node *cooldown = act->rows[ROW_COOLDOWN];
  if (cooldown) {
    Value turns = skm_count(c, skm_formula(c, &scope, cooldown), MOST_COUNT, "`cooldown`", &cooldown->place);
    skm_move(c, c->fight->fighters[act->option.fighter].cooldowns[act->option.slot],
             skm_binary(c, OP_ADD, turns, known(1), NULL));
  }
  c->registers = registers;
}

static Value with_crit(Compiler *c, const Act *act, const Scope *scope, Value amount) {
  const Node *crit = act->rows[ROW_CRIT];
  const Node *multiplier = act->rows[ROW_CRIT_MULTIPLIER];
  if (!crit)
    return amount;
  amount = skm_copy(c, amount);
  Label plain = skm_label(c);
  skm_jump_unless_chance(c, scope, crit, STREAM_DICE, "crit", plain);
  Value times = multiplier ? skm_formula(c, scope, multiplier) : known(SKM_CRIT_MULTIPLIER);
  skm_move(c, amount.cell, skm_binary(c, OP_MULTIPLY, amount, times, &crit->place));
  skm_emit_event(c, (EventFields){SKM_EVENT_CRIT, act->self, scope->given[GIVEN_TARGET], SKM_NONE, times,
                                  known(0), NULL});
  skm_place(c, plain);
  return amount;
}

static Value deal_damage(Compiler *c, const Act *act, const Scope *scope) {
  const Node *damage = act->rows[ROW_DAMAGE];
  const Node *lifesteal = act->rows[ROW_LIFESTEAL];
  if (!damage)
    return known(0);
  Entries element = act->option.action->element;
  Value amount = with_crit(c, act, scope, skm_formula(c, scope, damage));
  Value dealt = skm_damage(c, act->self, scope->given[GIVEN_TARGET], amount,
                           element.count ? (int)element.items[0].index : SKM_NONE, &damage->place);
  skm_move(c, act->total.cell, skm_binary(c, OP_ADD, act->total, dealt, NULL));
  if (lifesteal) {
    Value stolen = skm_binary(c, OP_MULTIPLY, dealt, skm_formula(c, scope, lifesteal), &lifesteal->place);
    skm_heal(c, act->self, act->self, stolen, &lifesteal->place);
  }
  return dealt;
}

static Value land(Compiler *c, const Act *act, Value target) {
  const ActionDef *action = act->option.action;
  Scope scope = scope_of(c, act, target, known(0));
  Value dealt = scope.given[GIVEN_DEALT] = deal_damage(c, act, &scope);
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
  skm_script(c, &scope, act->rows[ROW_DO]);
  return dealt;
}

static void run_on_attacked(Compiler *c, const Act *act, Value target, Value dealt, bool landed) {
  if (!aims_at_enemies(act->option.action->target) || !skm_may_have_hook(c, target.range, HOOK_ON_ATTACKED))
    return;
  Label done = skm_label(c);
  skm_jump_unless_hooked(c, target, HOOK_ON_ATTACKED, done);
  skm_jump_unless_standing(c, target, done);
  skm_call_hooks(c, HOOK_ON_ATTACKED, target, (Value[]){act->self, dealt, known(landed)},
                 &act->option.action->place);
  skm_place(c, done);
}

static void hit(Compiler *c, const Act *act, Value target) {
  uint32_t registers = c->registers;
  Scope scope = scope_of(c, act, target, known(0));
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
  skm_script(c, &scope, act->rows[ROW_ON_MISS]);
  run_on_attacked(c, act, target, known(0), false);
  skm_place(c, done);
  c->registers = registers;
}

static Repeat begin_hits(Compiler *c, const Act *act, Value target) {
  const Node *hits = act->rows[ROW_HITS];
  Scope scope = scope_of(c, act, target, known(0));
  return skm_repeat_begin(
      c, hits ? skm_count(c, skm_formula(c, &scope, hits), MOST_HITS, "`hits`", &hits->place) : known(1));
}

/* `fresh` says that nobody can have fallen since the move was chosen. */
static void hit_target(Compiler *c, const Act *act, Value target, bool fresh) {
  Repeat repeat = begin_hits(c, act, target);
  if (!fresh || repeat.counter != NO_CELL) {
    skm_jump_unless_standing(c, act->self, act->over);
    if (act->option.action->target != TARGET_FALLEN_ALLY)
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
  for (Loop loop = {.range = option.range, .unroll = UNROLLED_TARGETS}; skm_loop_next(c, &loop);) {
    skm_jump_unless_in_reach(c, &option, loop.member, loop.next);
    EMIT(c, OP_OFFER, .b = skm_operand(c, loop.member), .c = skm_constant(c, 0), .d = skm_constant(c, 1));
  }
  EMIT(c, OP_PICK, .variant = STREAM_DICE, .a = target, .d = act->over);
  hit(c, act, fighter_in(target, option.range));
  skm_repeat_end(c, repeat, 0, &option.action->place);
}

static void hit_group(Compiler *c, const Act *act) {
  for (Loop loop = {.range = act->option.range, .place = &act->option.action->place};
       skm_loop_next(c, &loop);) {
    skm_jump_unless_standing(c, act->self, act->over);
    skm_jump_unless_standing(c, loop.member, loop.next);
    hit_target(c, act, loop.member, true);
  }
}

bool skm_says_again(const ActionDef *action) {
  for (ActionRow row = ROW_DO; row < ROW_COUNT; row++)
    if (action->rows[row] && (action->rows[row]->traits & TRAIT_AGAIN))
      return true;
  return false;
}

Value skm_act(Compiler *c, uint32_t fighter, uint32_t slot) {
  Act act = {
      .option = skm_option(c, fighter, slot, NULL), .self = fighter_value(fighter), .over = skm_label(c)};
  const ActionDef *action = act.option.action;
  if (range_size(act.option.range) == 0)
    return known(0);
  act.rows = action->rows;
  act.total = skm_copy(c, known(0));
  act.again = skm_copy(c, known(0)).cell;
  Value target = targets_one(action->target) ? fighter_in(TARGET_CELL, act.option.range) : nobody(c);
  skm_tell(c, SKM_EVENT_ACTION, act.self, target, act.option.number);
  uint32_t risks = c->risks;
  settle_accounts(c, &act, target);
  if (targets_one(action->target))
    hit_target(c, &act, target, risks == c->risks);
  else if (action->target == TARGET_RANDOM_ENEMY)
    hit_at_random(c, &act);
  else
    hit_group(c, &act);
  skm_place(c, act.over);
  if (act.rows[ROW_AFTER]) {
    Label fallen = skm_label(c);
    Scope scope = scope_of(c, &act, target, act.total);
    skm_jump_unless_standing(c, act.self, fallen);
    skm_script(c, &scope, act.rows[ROW_AFTER]);
    skm_place(c, fallen);
  }
  return skm_says_again(action) ? in_cell(act.again) : known(0);
}
