/* An effect as a script over the functions of the d20 rule book. */
#include "import/srd/monster.h"

enum { WHOLE_FIGHT = 1000 };

static const unsigned disabling =
    1U << PARALYZED | 1U << STUNNED | 1U << UNCONSCIOUS | 1U << INCAPACITATED | 1U << DOMINATED;

static bool consequence_hinders(const Consequence *consequence) {
  return consequence->conditions || consequence->escape_dc || consequence->swallows || consequence->drops ||
         consequence->kills || consequence->petrifies;
}

bool skm_srd_brings_something(const Consequence *consequence) {
  return consequence_hinders(consequence) || consequence->harms.count || consequence->drains ||
         is_something(consequence->ongoing) || is_something(consequence->wound);
}

bool skm_srd_does_something(const MonsterEffect *effect) {
  return skm_srd_brings_something(&effect->hit) || effect->save.dc || is_something(effect->healing);
}

bool skm_srd_hinders(const MonsterEffect *effect) {
  return consequence_hinders(&effect->hit) || consequence_hinders(&effect->failure);
}

static double mean_of(const Consequence *consequence) {
  double mean = skm_srd_mean(consequence->ongoing) + skm_srd_mean(consequence->wound);
  for (int i = 0; i < consequence->harms.count; i++)
    mean += skm_srd_mean(consequence->harms.items[i]);
  return mean;
}

double skm_srd_worth(const MonsterEffect *effect) {
  bool disables = (effect->hit.conditions | effect->failure.conditions) & disabling;
  return (mean_of(&effect->hit) + mean_of(&effect->failure)) * (effect->targets > 1 || disables ? 2 : 1);
}

const char *skm_srd_requirement(Draft *draft, const MonsterEffect *effect, const char *foe) {
  switch (effect->needs) {
  case NEEDS_PRONE: return skm_say(draft, "has(%s, prone)", foe);
  case NEEDS_FRIGHTENED: return skm_say(draft, "has(%s, frightened)", foe);
  case NEEDS_CHARMED: return skm_say(draft, "(has(%s, charmed) or has(%s, dominated))", foe, foe);
  case NEEDS_HELD: return skm_say(draft, "holds(%s)", foe);
  case NEEDS_HELD_OR_HELPLESS:
    return skm_say(draft, "(holds(%s) or %s.helpless or has(%s, charmed))", foe, foe, foe);
  default: return effect->avoids_held ? skm_say(draft, "not holds(%s)", foe) : NULL;
  }
}

typedef struct EffectWriter {
  Monster *monster;
  Draft *draft;
  const char *name;
  const MonsterEffect *effect;
  const Consequence *draining; /* or NULL */
} EffectWriter;

static void add_line(Draft *draft, Text *script, const char *line) {
  skm_add_item(draft, script, "\n", line);
}

/* Damage */

/* `times` is how often the dice are rolled, or NULL for once. */
static const char *roll_of(Draft *draft, Harm harm, const char *times) {
  if (!harm.dice)
    return skm_numeral(draft, harm.bonus);
  const char *dice = !times          ? skm_say(draft, "%dd%d", harm.dice, harm.sides)
                     : harm.dice > 1 ? skm_say(draft, "dice(%d * %s, %d)", harm.dice, times, harm.sides)
                                     : skm_say(draft, "dice(%s, %d)", times, harm.sides);
  return skm_join(draft, dice, "", skm_addend(draft, harm.bonus));
}

static const char *damaging(const EffectWriter *writer, const char *who, Harm harm, const char *amount) {
  bool is_magical =
      writer->effect->is_attack ? writer->monster->has_magic_weapons : writer->effect->is_magical;
  const Consequence *draining = writer->draining;
  bool counts = draining && strcmp(who, "foe") == 0 &&
                (draining->drained_type == SKM_NONE || draining->drained_type == harm.type);
  return skm_say(writer->draft, "%sdamage(%s, %s, %s%s)", counts ? "lost += " : "", who, amount,
                 is_magical && harm.type < WEAPON_TYPES ? "magic_" : "", skm_srd_damage_types[harm.type]);
}

static const char *hit_damage(const EffectWriter *writer, const Harms *harms) {
  const MonsterEffect *effect = writer->effect;
  const char *times = !effect->is_attack ? NULL : effect->triples_on_critical ? "(2 * times - 1)" : "times";
  Text script = {0};
  for (int i = 0; i < harms->count; i++)
    add_line(writer->draft, &script,
             damaging(writer, "foe", harms->items[i], roll_of(writer->draft, harms->items[i], times)));
  return text_of(script);
}

/* Conditions */

static const char *save_roll(const EffectWriter *writer, const char *who, SavingThrow save, unsigned against,
                             bool is_hard) {
  Draft *draft = writer->draft;
  const char *magical = writer->effect->is_magical ? "true" : "false";
  const char *bonus = skm_say(draft, "%s.%.3s_save", who, skm_srd_abilities[save.ability]);
  if (is_hard)
    return skm_say(draft, "saving_throw(%s, %s, %d, false, true)", who, bonus, save.dc);
  if (save.ability == DEXTERITY)
    return skm_say(draft, "dodges(%s, %d, %s)", who, save.dc, magical);
  const char *function = against & 1U << FRIGHTENED                    ? "braves"
                         : against & (1U << CHARMED | 1U << DOMINATED) ? "resists_charm"
                                                                       : "saves";
  return skm_say(draft, "%s(%s, %s, %d, %s)", function, who, bonus, save.dc, magical);
}

static const char *claim_status(const EffectWriter *writer, const char *suffix) {
  Bestiary *bestiary = writer->monster->bestiary;
  return skm_claim_word(writer->draft, &bestiary->status_names,
                        skm_say(writer->draft, "%s %s%s", writer->monster->name, writer->name, suffix),
                        "status", (int)bestiary->status_names.count);
}

static bool needs_own_status(const EffectWriter *writer, const Consequence *consequence) {
  unsigned lasting = consequence->conditions & ~(1U << PRONE);
  bool can_repeat =
      writer->effect->save.dc && (consequence->is_repeated || consequence->is_repeated_on_damage);
  return is_something(consequence->ongoing) ||
         (lasting && (can_repeat || consequence->counts_source_turns || consequence->ends_at_start ||
                      consequence->escape_dc || lasting & 1U << CHARMED));
}

/* For a minute, or until the book's own ways to end the condition do. */
static const char *worsening(const EffectWriter *writer, unsigned conditions) {
  Draft *draft = writer->draft;
  SavingThrow save = writer->effect->save;
  Text script = {0};
  for (int i = 0; i < CONDITIONS; i++) {
    const char *stat = skm_say(draft, "ends_%s", skm_srd_conditions[i]);
    if (conditions & 1U << i)
      add_line(draft, &script, skm_say(draft, "inflict(self, %s)", skm_srd_conditions[i]));
    if (conditions & 1U << i && skm_srd_book_has_stat(&writer->monster->bestiary->book, stat))
      add_line(draft, &script,
               skm_say(draft, "self.%s = faces(self.%.3s_save, %d)", stat, skm_srd_abilities[save.ability],
                       save.dc));
  }
  return text_of(script);
}

/* A status that holds the clock, the repeated save and the ongoing damage, and takes the conditions away with
 * it. */
static const char *write_status(const EffectWriter *writer, const Consequence *consequence) {
  Draft *draft = writer->draft;
  Text *text = &writer->monster->bestiary->statuses;
  const char *status = claim_status(writer, "");
  const char *ending = skm_say(draft, "cure(self, %s)", status);
  bool is_held = consequence->escape_dc || writer->effect->needs == NEEDS_HELD;
  const char *anchor = consequence->swallows            ? "swallowed"
                       : is_held && !consequence->turns ? "grappled"
                                                        : NULL;
  Text cures = {0};
  for (int i = 0; i < CONDITIONS; i++)
    if (consequence->conditions & 1U << i && i != PRONE) {
      skm_add_item(draft, &cures, "; ", skm_say(draft, "cure(self, %s)", skm_srd_conditions[i]));
      anchor = anchor || i != POISONED ? anchor : "poisoned";
    }
  const char *repeat = writer->effect->save.dc
                           ? skm_when(draft,
                                      save_roll(writer, "self", writer->effect->save, consequence->conditions,
                                                consequence->repeat_is_hard),
                                      ending)
                           : NULL;
  if (repeat && consequence->next_conditions)
    repeat = skm_join(draft, repeat, "\n",
                      skm_block(draft, "else", worsening(writer, consequence->next_conditions)));
  const char *ongoing =
      is_something(consequence->ongoing)
          ? damaging(writer, "self", consequence->ongoing, roll_of(draft, consequence->ongoing, NULL))
          : NULL;
  if (ongoing && consequence->ongoing_save.dc)
    ongoing = skm_when(
        draft, skm_say(draft, "not %s", save_roll(writer, "self", consequence->ongoing_save, 0, false)),
        ongoing);
  skm_add(draft, text, "  %s:\n", status);
  skm_add_entry(draft, text, 2, "turns", consequence->turns ? skm_numeral(draft, consequence->turns) : NULL);
  skm_add_entry(draft, text, 2, "clock", consequence->counts_source_turns ? "source" : NULL);
  skm_add_entry(draft, text, 2, "ends", consequence->ends_at_start ? "at_start" : NULL);
  skm_add_entry(draft, text, 2, "on_any_turn",
                anchor ? skm_when(draft, skm_say(draft, "not has(self, %s)", anchor), ending) : NULL);
  skm_add_entry(draft, text, 2, "on_turn",
                ongoing ? skm_when(draft, anchor ? skm_say(draft, "has(self, %s)", anchor) : NULL, ongoing)
                        : NULL);
  skm_add_entry(draft, text, 2, "on_turn_end", consequence->is_repeated ? repeat : NULL);
  skm_add_entry(draft, text, 2, "after_damage", consequence->is_repeated_on_damage ? repeat : NULL);
  skm_add_entry(draft, text, 2, "on_end", text_of(cures));
  skm_add_entry(draft, text, 2, "on_wave_end", ending);
  return status;
}

static void add_conditions(const EffectWriter *writer, const Consequence *consequence, Text *script) {
  Draft *draft = writer->draft;
  const char *status = needs_own_status(writer, consequence) ? write_status(writer, consequence) : NULL;
  for (int i = 0; i < CONDITIONS; i++) {
    const char *name = skm_srd_conditions[i];
    if (!(consequence->conditions & 1U << i))
      continue;
    add_line(draft, script, i == CHARMED ? "charm(foe)" : NULL);
    add_line(draft, script,
             i == PRONE ? "inflict(foe, prone)"
             : status   ? skm_say(draft, "afflict(foe, %s, %s)", name, status)
                        : skm_say(draft, "inflict(foe, %s, %d)", name,
                                consequence->turns ? consequence->turns : WHOLE_FIGHT));
    add_line(draft, script, i == UNCONSCIOUS ? "inflict(foe, prone)" : NULL);
  }
  if (status && !(consequence->conditions & ~(1U << PRONE)))
    add_line(
        draft, script,
        skm_say(draft,
                consequence->swallows ? "if has(foe, swallowed) { inflict(foe, %s) }" : "inflict(foe, %s)",
                status));
}

static const char *grappling(Draft *draft, const Consequence *consequence) {
  return skm_say(draft, "grapple(foe, %d, %s, %s)", consequence->escape_dc,
                 consequence->hold_restrains ? "true" : "false",
                 consequence->is_web || (is_something(consequence->ongoing) && !consequence->swallows)
                     ? "true"
                     : "false");
}

/* All of a consequence but its damage. */
static const char *aftereffects(const EffectWriter *writer, const Consequence *consequence) {
  Draft *draft = writer->draft;
  Text script = {0};
  if (consequence->swallows)
    add_line(draft, &script,
             consequence->swallows_only_held ? "if holds(foe) { swallow(foe) }" : "swallow(foe)");
  if (consequence->escape_dc && !consequence->holds_instead)
    add_line(draft, &script, grappling(draft, consequence));
  add_conditions(writer, consequence, &script);
  if (consequence->wound.dice)
    add_line(draft, &script,
             skm_say(draft, "open_wound(foe, %d, %d)", consequence->wound.dice, consequence->wound.sides));
  add_line(draft, &script, consequence->drains ? "drain(foe, lost)" : NULL);
  add_line(draft, &script, consequence->feeds ? "mend(self, lost)" : NULL);
  add_line(draft, &script, consequence->drops ? "foe.hp = 0" : NULL);
  add_line(draft, &script, consequence->kills ? "slay(foe)" : NULL);
  if (consequence->petrifies)
    add_line(draft, &script, skm_say(draft, "begin_petrifying(foe, %d)", writer->effect->save.dc));
  return text_of(script);
}

/* The save */

static const char *save_damage(const EffectWriter *writer) {
  Draft *draft = writer->draft;
  const MonsterEffect *effect = writer->effect;
  Text script = {0};
  for (int i = 0; i < effect->failure.harms.count; i++) {
    Harm harm = effect->failure.harms.items[i];
    const char *amount = effect->targets ? skm_say(draft, "harm_%d", i + 1) : roll_of(draft, harm, NULL);
    if (effect->halves)
      amount = skm_say(
          draft, effect->save.ability == DEXTERITY ? "after_dodge(foe, saved, %s)" : "after_save(saved, %s)",
          amount);
    add_line(draft, &script, damaging(writer, "foe", harm, amount));
  }
  return text_of(script);
}

static const char *save_script(const EffectWriter *writer, const char *immunity) {
  Draft *draft = writer->draft;
  const MonsterEffect *effect = writer->effect;
  Text script = {0};
  Text failure = {0};
  if (effect->worse_conditions)
    skm_add(draft, &script,
            "let total = save_total(foe, foe.%.3s_save, false, false)\nlet saved = total >= %d",
            skm_srd_abilities[effect->save.ability], effect->save.dc);
  else
    skm_add(draft, &script, "let saved = %s",
            save_roll(writer, "foe", effect->save, effect->failure.conditions, false));
  add_line(draft, effect->halves ? &script : &failure, save_damage(writer));
  add_line(draft, &failure, aftereffects(writer, &effect->failure));
  if (effect->worse_conditions) {
    Consequence worse = effect->failure;
    Text conditions = {0};
    worse.conditions = effect->worse_conditions;
    worse.ongoing = (Harm){0};
    add_conditions(writer, &worse, &conditions);
    add_line(draft, &failure,
             skm_when(draft, skm_say(draft, "total <= %d", effect->save.dc - 5), text_of(conditions)));
  }
  add_line(draft, &script, skm_when(draft, "not saved", text_of(failure)));
  add_line(draft, &script, immunity ? skm_say(draft, "if saved { inflict(foe, %s) }", immunity) : NULL);
  const char *limit = effect->only_up_to_hp ? skm_say(draft, "foe.hp <= %d", effect->only_up_to_hp) : NULL;
  return skm_when(
      draft, skm_join(draft, limit, " and ", immunity ? skm_say(draft, "not has(foe, %s)", immunity) : NULL),
      text_of(script));
}

/* The whole */

static const char *hit_script(const EffectWriter *writer) {
  Draft *draft = writer->draft;
  const MonsterEffect *effect = writer->effect;
  Text script = {0};
  const char *harm = hit_damage(writer, &effect->hit.harms);
  if (effect->harms_when_bloodied.count && *harm)
    harm = skm_join(draft, skm_when(draft, "self.hp > self.max_hp / 2", harm), "\n",
                    skm_block(draft, "else", hit_damage(writer, &effect->harms_when_bloodied)));
  if (effect->hit.holds_instead)
    harm = skm_join(draft, skm_when(draft, "not is_holding()", grappling(draft, &effect->hit)), "\n",
                    skm_block(draft, "else", harm));
  add_line(draft, &script, harm);
  if (writer->monster->sneak.dice && effect->is_attack && effect->hit.harms.count) {
    Harms extra = {{writer->monster->sneak}, 1};
    extra.items[0].type = effect->hit.harms.items[0].type;
    add_line(
        draft, &script,
        skm_when(
            draft,
            "not self.struck and not self.hampered and (count(allies) > 1 or foe.exposed or self.favoured)",
            skm_say(draft, "self.struck = 1\n%s", hit_damage(writer, &extra))));
  }
  add_line(draft, &script, aftereffects(writer, &effect->hit));
  return text_of(script);
}

static const char *area_script(const EffectWriter *writer, const char *each) {
  Draft *draft = writer->draft;
  const MonsterEffect *effect = writer->effect;
  const char *targets = skm_srd_claim_stat(
      writer->monster, skm_say(draft, "%s targets", skm_srd_lower(draft, writer->name)), effect->targets);
  Text script = {0};
  Text total = {0};
  for (int i = 0; effect->save.dc && i < effect->failure.harms.count; i++) {
    skm_add(draft, &script, "let harm_%d = %s\n", i + 1,
            roll_of(draft, effect->failure.harms.items[i], NULL));
    skm_add_item(draft, &total, " + ", skm_say(draft, "harm_%d", i + 1));
  }
  skm_add(draft, &script, "open_area(self.%s, %s)\n%s", targets, total.size ? total.bytes : "0",
          skm_block(draft, "for foe in enemies", skm_when(draft, "catches(foe)", each)));
  return text_of(script);
}

static bool counts_damage(const Consequence *consequence) {
  return consequence->drains || consequence->feeds;
}

EffectScript skm_srd_write_effect(Monster *monster, const char *name, const MonsterEffect *effect) {
  Draft *draft = monster->draft;
  EffectWriter writer = {monster, draft, name, effect,
                         counts_damage(&effect->hit)       ? &effect->hit
                         : counts_damage(&effect->failure) ? &effect->failure
                                                           : NULL};
  if (is_something(effect->healing))
    return (EffectScript){skm_say(draft, "mend(%s, %s)", effect->heals_self ? "self" : "foe",
                                  roll_of(draft, effect->healing, NULL)),
                          NULL};
  if (effect->gullet && effect->gullet_dc) {
    skm_srd_set_stat(monster, "gullet", effect->gullet);
    skm_srd_set_stat(monster, "gullet_dc", effect->gullet_dc);
  }
  /* An area that can be withstood is used once, so it needs no such status. */
  const char *immunity = effect->grants_immunity && effect->save.dc && !effect->targets
                             ? claim_status(&writer, " withstood")
                             : NULL;
  if (immunity)
    skm_add(draft, &monster->bestiary->statuses, "  %s: {}\n", immunity);
  Text each = {0};
  add_line(draft, &each, writer.draining ? "let lost = 0" : NULL);
  add_line(draft, &each, hit_script(&writer));
  add_line(draft, &each, effect->spares && effect->save.dc ? "let was_up = foe.hp > 0" : NULL);
  add_line(draft, &each, effect->save.dc ? save_script(&writer, immunity) : NULL);
  add_line(draft, &each,
           !effect->spares   ? NULL
           : effect->save.dc ? "if was_up { stabilize(foe) }"
                             : "stabilize(foe)");
  if (effect->is_attack) {
    const char *attack = skm_say(draft, "let times = %s(foe, %d)\n%s", effect->is_ranged ? "ranged" : "melee",
                                 effect->attack_bonus, skm_when(draft, "times", text_of(each)));
    return (EffectScript){attack, immunity};
  }
  return (EffectScript){effect->targets ? area_script(&writer, text_of(each)) : text_of(each), immunity};
}
