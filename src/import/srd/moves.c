/* A monster's actions and bonus actions. */
#include "import/srd/monster.h"

#include "base/assert.h"

enum { LONGEST_OPTION_NAME = 40 };

const char *skm_srd_stem(Draft *draft, const char *name) {
  const char *lower = skm_srd_lower(draft, name);
  const char *end = says(lower, " (") ? strstr(lower, " (") : lower + strlen(lower);
  return skm_srd_slice(draft, lower, end - (end - lower > 1 && end[-1] == 's'));
}

MonsterMove *skm_srd_add_move(Monster *monster, FeatureKind kind, const char *name) {
  if (monster->move_count == MOST_MOVES) {
    skm_srd_leave_out(monster, name, "", "");
    return NULL;
  }
  MonsterMove *move = &monster->moves[monster->move_count++];
  *move = (MonsterMove){.kind = kind, .name = name, .stem = skm_srd_stem(monster->draft, name)};
  return move;
}

static const char *limit_uses(Monster *monster, const char *name, int times, int recharge) {
  Draft *draft = monster->draft;
  const char *stat = times ? skm_srd_claim_stat(monster, skm_say(draft, "uses %s", name), times) : NULL;
  if (stat && recharge)
    skm_srd_add_hook(monster, ON_TURN,
                     skm_say(draft, "if not self.%s and d6 >= %d { self.%s = 1 }", stat, recharge, stat));
  return stat;
}

/* Reading */

/* The attack that a text names after `verb`; NULL if it is not among those read so far. */
static MonsterMove *attack_named(Monster *monster, const char *prose, const char *verb) {
  const char *name = after(prose, verb);
  for (int i = 0; name && i < monster->move_count; i++)
    if (monster->moves[i].effect.is_attack && *monster->moves[i].stem && starts(name, monster->moves[i].stem))
      return &monster->moves[i];
  return NULL;
}

static void borrow_attack(Monster *monster, const char *prose, MonsterEffect *effect) {
  const MonsterMove *lender = attack_named(monster, prose, "makes one ");
  if (!lender) {
    *effect = (MonsterEffect){.is_partial = true};
    return;
  }
  effect->is_attack = true;
  effect->attack_bonus = lender->effect.attack_bonus;
  effect->hit.harms = lender->effect.hit.harms;
}

/* NULL, and left out, if nothing that it does is modelled. */
static MonsterMove *add_effect(Monster *monster, FeatureKind kind, const char *name, MonsterEffect effect,
                               const char *prose) {
  if (effect.borrows_attack)
    borrow_attack(monster, prose, &effect);
  bool is_modelled = skm_srd_does_something(&effect);
  if (effect.is_partial)
    skm_srd_leave_out(monster, name, is_modelled ? "" : prose, is_modelled ? " (in part)" : "");
  MonsterMove *move = is_modelled ? skm_srd_add_move(monster, kind, name) : NULL;
  if (move) {
    move->effect = effect;
    move->worth = move->best_worth = skm_srd_worth(&effect);
    move->legality = skm_srd_requirement(monster->draft, &effect, "target");
  }
  return move;
}

/* The options of an action such as Breath Weapons share its uses. Each has a line, which starts with its
 * name. Those of a sphinx's roar come in their order. */
static bool read_options(Monster *monster, const Feature *action) {
  Draft *draft = monster->draft;
  const char *prose = skm_srd_lower(draft, action->text);
  bool is_staged = says(prose, "each time it");
  int first = monster->move_count;
  int count = 0;
  if (!is_staged && !says(prose, "one of the following"))
    return false;
  for (const char *line = strchr(action->text, '\n'); line && !draft->failed; line = strchr(line + 1, '\n')) {
    const char *text = skm_srd_slice(draft, line + 1, line + 1 + strcspn(line + 1, "\n"));
    text += strspn(text, " -*_");
    size_t size = strcspn(text, ".:*_");
    if (size == 0 || size > LONGEST_OPTION_NAME || !text[size])
      continue;
    const char *name = skm_one_line(draft, skm_srd_slice(draft, text, text + size), LONGEST_OPTION_NAME);
    const char *told = skm_srd_lower(draft, text);
    MonsterMove *move = add_effect(monster, action->kind, name, skm_srd_read_prose(draft, told), told);
    count++;
    if (move && is_staged)
      move->stage = count;
  }
  const char *uses =
      first < monster->move_count
          ? limit_uses(monster, action->name, is_staged ? count : action->uses, action->recharge)
          : NULL;
  for (MonsterMove *move = &monster->moves[first]; move < &monster->moves[monster->move_count]; move++) {
    move->uses = uses;
    if (move->stage)
      move->legality = skm_say(draft, "self.%s == %d", uses, count + 1 - move->stage);
  }
  return count > 0;
}

/* The same from the fields of 5e-bits, where there is no description. */
static bool read_listed_options(Monster *monster, const Feature *action) {
  Field options = skm_srd_inside(skm_srd_inside(skm_member(action->entry, "options"), "from"), "options");
  if (!skm_field_is_list(options))
    return false;
  const char *uses = limit_uses(monster, action->name, action->uses, action->recharge);
  FOR_ITEMS(option, options) {
    const char *name = skm_one_line(monster->draft, skm_string_at(option, "name"), LONGEST_OPTION_NAME);
    MonsterMove *move = add_effect(monster, action->kind, name, skm_srd_read_effect(option, ""), "");
    if (move)
      move->uses = uses;
  }
  return true;
}

static void read_action(Monster *monster, const Feature *action) {
  if (skm_srd_read_spells(monster, action) || read_options(monster, action) ||
      read_listed_options(monster, action))
    return;
  const char *prose = skm_srd_lower(monster->draft, action->text);
  MonsterMove *move =
      add_effect(monster, action->kind, action->name, skm_srd_read_effect(action->entry, prose), prose);
  if (!move)
    return;
  /* Its targets grow immune to it, or it would only repeat what it has done. So would a second wall. */
  bool works_once = move->effect.targets && (move->effect.grants_immunity ||
                                             (!action->uses && (move->worth == 0 || says(prose, " wall "))));
  move->uses =
      limit_uses(monster, move->name, works_once ? 1 : action->uses, works_once ? 0 : action->recharge);
}

/* Scripts */

/* The script with `target` for each `foe`. */
static const char *aimed_at_target(Draft *draft, const char *script) {
  Text aimed = {0};
  const char *start = script;
  for (const char *at = strstr(script, "foe"); at; at = strstr(at + 1, "foe"))
    if ((at == script || strchr(" (\n", at[-1])) && at[3] && strchr(".,)", at[3])) {
      skm_add(draft, &aimed, "%starget", skm_srd_slice(draft, start, at));
      start = at + strlen("foe");
    }
  skm_add(draft, &aimed, "%s", start);
  return text_of(aimed);
}

static const char *charge_script(Monster *monster, const MonsterMove *move);

static void write_script(Monster *monster, MonsterMove *move) {
  if (move->script)
    return;
  move->script = ""; /* a charge that names its own attack must not come back here */
  const char *charge = charge_script(monster, move);
  EffectScript written = skm_srd_write_effect(monster, move->name, &move->effect);
  move->script =
      charge ? skm_say(monster->draft, "%s\n%s\nself.charging = 0", written.script, charge) : written.script;
  move->immunity = written.immunity;
}

/* A monster has room for a run-up only before its first such attack. */
static const char *charge_script(Monster *monster, const MonsterMove *move) {
  Draft *draft = monster->draft;
  const char *prose = monster->charge ? skm_srd_lower(draft, monster->charge->text) : "";
  const char *attack = after(prose, " hits ");
  const char *rest = after(attack, "same turn, ");
  if (rest && move->effect.is_attack && *move->stem && says(skm_srd_slice(draft, attack, rest), move->stem))
    monster->charge = NULL;
  else
    rest = move->effect.is_attack ? move->effect.charge : NULL;
  if (!rest)
    return NULL;
  const char *bonus = strstr(rest, "if the target is prone");
  MonsterMove *follower =
      attack_named(monster, rest, says(rest, "attack with its ") ? "attack with its " : "can make one ");
  MonsterEffect effect = skm_srd_read_prose(
      draft, skm_say(draft, "melee attack: +0, hit: %s", bonus ? skm_srd_slice(draft, rest, bonus) : rest));
  Harm extra;
  if (!effect.hit.harms.count && skm_srd_read_amount(after(rest, "an extra "), &extra) &&
      move->effect.hit.harms.count) {
    extra.type = move->effect.hit.harms.items[0].type;
    effect.hit.harms = (Harms){{extra}, 1};
  }
  if (!skm_srd_does_something(&effect))
    skm_srd_leave_out(monster, move->name, "", " (in part)");
  effect.is_attack = false;
  skm_srd_set_stat(monster, "charging", 1);
  const char *script = skm_srd_write_effect(monster, "charge", &effect).script;
  if (follower && follower != move)
    script = skm_join(draft, script, "\n",
                      skm_when(draft, "has(foe, prone)", skm_srd_call_move(monster, follower, "foe")));
  return *script ? skm_when(draft, "times and self.charging", script) : NULL;
}

const char *skm_srd_call_move(Monster *monster, MonsterMove *move, const char *foe) {
  Draft *draft = monster->draft;
  Bestiary *bestiary = monster->bestiary;
  ASSERT(!move->parts && !move->spell);
  bool is_area = move->effect.targets > 0;
  if (!move->function) {
    write_script(monster, move);
    move->function = skm_claim_word(draft, &bestiary->function_names,
                                    skm_say(draft, "use %s %s", monster->name, move->name), "use",
                                    (int)bestiary->function_names.count);
    const char *script = move->effect.is_attack ? skm_say(draft, "%s\ntimes", move->script)
                         : is_area              ? move->script
                                                : skm_when(draft, "foe.hp > 0", move->script);
    skm_add_entry(draft, &bestiary->functions, 1,
                  skm_say(draft, "%s(%s)", move->function, is_area ? "" : "foe"), script);
  }
  return skm_say(draft, "%s(%s)", move->function, is_area ? "" : foe);
}

/* Writing */

static void write_action(Monster *monster, MonsterMove *move) {
  Draft *draft = monster->draft;
  bool is_bonus = move->kind == FEATURE_BONUS;
  bool heals = is_something(move->effect.healing);
  write_script(monster, move);
  const char *script =
      move->parts || move->effect.targets ? move->script : aimed_at_target(draft, move->script);
  if (move->function)
    script = skm_srd_call_move(monster, move, "target");
  const char *cost = skm_join(draft, move->uses ? skm_say(draft, "%s: 1", move->uses) : NULL, ", ",
                              is_bonus ? "action_bonus: 1" : NULL);
  move->label = skm_srd_start_action(monster, move->name);
  skm_srd_add_key(monster, "tags", move->parts ? "multiattack" : is_bonus ? "bonus" : NULL);
  skm_srd_add_key(monster, "target",
                  move->effect.targets || move->effect.heals_self ? "self"
                  : heals                                         ? "other_ally"
                                                                  : NULL);
  skm_srd_add_key(monster, "if", move->legality);
  skm_srd_add_key(monster, "cost", cost ? skm_say(draft, "{%s}", cost) : NULL);
  skm_srd_add_key(monster, "ends_turn", is_bonus ? "false" : NULL);
  skm_srd_add_key(monster, "do", script);
}

typedef enum ReadingPass { PLAIN_ACTIONS, BORROWING_ACTIONS, MULTIATTACKS, READING_PASSES } ReadingPass;

/* An action is read after those that it may name. */
static ReadingPass pass_for(Draft *draft, const Feature *feature) {
  if (skm_srd_is_multiattack(feature))
    return MULTIATTACKS;
  return says(skm_srd_lower(draft, feature->text), "makes one ") ? BORROWING_ACTIONS : PLAIN_ACTIONS;
}

void skm_srd_write_moves(Monster *monster) {
  const StatBlock *block = &monster->block;
  for (ReadingPass pass = 0; pass < READING_PASSES; pass++)
    for (const Feature *feature = block->features;
         feature && feature < block->features + block->feature_count; feature++) {
      if ((feature->kind != FEATURE_ACTION && feature->kind != FEATURE_BONUS) ||
          pass_for(monster->draft, feature) != pass)
        continue;
      if (pass == MULTIATTACKS)
        skm_srd_read_multiattack(monster, feature);
      else
        read_action(monster, feature);
    }
  for (int i = 0; i < monster->move_count; i++)
    write_script(monster, &monster->moves[i]);
  for (int i = 0; i < monster->move_count; i++)
    write_action(monster, &monster->moves[i]);
  if (monster->charge)
    skm_srd_leave_out(monster, monster->charge->name, "", "");
}
