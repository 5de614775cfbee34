/* A monster's tactics: reactions and bonus actions, then limited moves when they are possible and worth it,
 * then spells, and else its most damaging routine. */
#include "base/lists.h"
#include "import/srd/monster.h"

static bool is_routine(const MonsterMove *move) {
  return move->kind == FEATURE_ACTION && !move->uses && !move->legality && move->worth > 0;
}

/* Whether it only hinders, so that it is wasted on one who is hindered already. */
static const char *fresh_target(Draft *draft, const MonsterMove *move) {
  const MonsterEffect *effect = &move->effect;
  if (move->parts || effect->targets || move->worth > 0)
    return NULL;
  const char *condition = "is_active(target)";
  for (int i = 0; i < CONDITIONS; i++)
    if ((effect->hit.conditions | effect->failure.conditions) & 1U << i)
      condition = skm_say(draft, "%s and not has(target, %s)", condition, skm_srd_conditions[i]);
  return move->immunity ? skm_say(draft, "%s and not has(target, %s)", condition, move->immunity) : condition;
}

static bool grabs(const Monster *monster) {
  for (int i = 0; i < monster->move_count; i++)
    if (monster->moves[i].effect.hit.escape_dc || monster->moves[i].effect.failure.escape_dc)
      return true;
  return false;
}

const char *skm_srd_rule(Monster *monster, const MonsterMove *move, const char *label, const char *condition,
                         const char *more) {
  Draft *draft = monster->draft;
  const char *aim = move->effect.targets ? NULL
                    : grabs(monster)     ? "prefer: holds(target), weight: draws(target)"
                                         : "weight: draws(target)";
  const char *own = fresh_target(draft, move);
  if (move->spell) {
    aim = move->spell->aim;
    own = move->spell->condition;
  } else if (is_something(move->effect.healing)) {
    aim = NULL;
    own = "is_hurt(target)";
  }
  condition = skm_join(draft, condition, " and ", own);
  Text rule = {0};
  skm_add(draft, &rule, "{use: %s", label ? label : move->label);
  skm_add_item(draft, &rule, ", ", condition ? skm_say(draft, "if: %s", skm_scalar(draft, condition)) : NULL);
  skm_add_item(draft, &rule, ", ", aim);
  skm_add_item(draft, &rule, ", ", more);
  return skm_say(draft, "%s}", text_of(rule));
}

static int part_count(uint64_t parts) {
  int count = 0;
  for (; parts; parts &= parts - 1)
    count++;
  return count;
}

/* Of equals, the one with more parts wins: it may add a condition to the same blows. */
static const MonsterMove *best_routine(const Monster *monster, bool may_be_multiattack) {
  const MonsterMove *best = NULL;
  for (const MonsterMove *move = monster->moves; move < END_OF(monster->moves, monster->move_count); move++)
    if (is_routine(move) && (may_be_multiattack || !move->parts) &&
        (!best || move->worth > best->worth ||
         (move->worth == best->worth && part_count(move->parts) > part_count(best->parts))))
      best = move;
  return best;
}

/* What must hold for a multiattack's further parts to be possible; NULL if it has none. */
static const char *further_parts(const Monster *monster, uint64_t parts, bool *hinders) {
  Draft *draft = monster->draft;
  const char *condition = NULL;
  for (int i = 0; i < monster->move_count; i++) {
    const MonsterMove *part = &monster->moves[i];
    const char *need =
        part->effect.needs == NEEDS_NOTHING ? NULL : skm_srd_requirement(draft, &part->effect, "target");
    if (!(parts >> i & 1) || (!part->uses && !need))
      continue;
    *hinders |= skm_srd_hinders(&part->effect);
    condition =
        skm_join(draft, condition, " and ",
                 skm_join(draft, part->uses ? skm_say(draft, "self.%s", part->uses) : NULL, " and ", need));
  }
  return condition;
}

/* The rule for a move that is not always possible, or NULL if the routine is better. */
static const char *special_rule(Monster *monster, const MonsterMove *move, const MonsterMove *routine) {
  double usual = routine ? routine->worth : 0;
  bool hinders = false;
  if (move->parts) {
    const char *condition = further_parts(monster, move->parts & ~(routine ? routine->parts : 0), &hinders);
    return condition && (move->best_worth > usual || hinders)
               ? skm_srd_rule(monster, move, NULL, condition, NULL)
               : NULL;
  }
  if (is_routine(move) ||
      !(move->worth >= usual || move->stage || is_something(move->effect.healing) ||
        (skm_srd_hinders(&move->effect) && (move->uses || move->worth == 0 || move->effect.hit.swallows))))
    return NULL;
  /* One that could hinder every turn would never get to hurt anyone. */
  bool is_endless =
      !move->uses && !move->legality && move->worth == 0 && routine && !is_something(move->effect.healing);
  return skm_srd_rule(monster, move, NULL, NULL, is_endless ? "chance: 30%" : NULL);
}

static void add_specials(Monster *monster, const MonsterMove *routine, Text *rules) {
  uint64_t passed = routine ? routine->parts : 0;
  for (;;) {
    int best = SKM_NONE;
    for (int i = 0; i < monster->move_count; i++)
      if (!(passed >> i & 1) && monster->moves[i].kind == FEATURE_ACTION &&
          (best == SKM_NONE || monster->moves[i].best_worth > monster->moves[best].best_worth))
        best = i;
    if (best == SKM_NONE)
      return;
    const MonsterMove *move = &monster->moves[best];
    const char *rule = move == routine ? NULL : special_rule(monster, move, routine);
    skm_add_item(monster->draft, rules, "\n", rule);
    passed |= UINT64_C(1) << best | (rule ? move->parts : 0);
    for (int i = 0; rule && move->uses && !move->stage && i < monster->move_count; i++)
      passed |= (uint64_t)(monster->moves[i].uses == move->uses) << i;
  }
}

Text skm_srd_write_tactics(Monster *monster) {
  Draft *draft = monster->draft;
  const MonsterMove *routine = best_routine(monster, true);
  const MonsterMove *single = best_routine(monster, false);
  Text rules = monster->first_rules;
  for (const MonsterMove *move = monster->moves; move < END_OF(monster->moves, monster->move_count); move++)
    if (move->kind == FEATURE_BONUS)
      skm_add_item(draft, &rules, "\n", skm_srd_rule(monster, move, NULL, NULL, NULL));
  add_specials(monster, routine, &rules);
  skm_srd_write_spell_rules(monster, routine ? routine->worth : 0, &rules);
  if (routine)
    skm_add_item(draft, &rules, "\n", skm_srd_rule(monster, routine, NULL, NULL, NULL));
  if (single && single != routine) /* for when it is slowed */
    skm_add_item(draft, &rules, "\n", skm_srd_rule(monster, single, NULL, NULL, NULL));
  return rules;
}
