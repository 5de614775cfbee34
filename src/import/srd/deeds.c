/* What one action does: read from the database, and written as a script. */
#include "import/srd/monster.h"

static int word_in(Field field, const char *const *words, int count, const char *wanted) {
  int found = skm_srd_word_at(skm_srd_lower(field.draft, skm_string_of(field)), words, count);
  if (found == SKM_NONE)
    skm_field_fail(field, skm_say(field.draft, "expected %s", wanted));
  return found == SKM_NONE ? 0 : found;
}

static void read_save_fields(Field dc, Save *save) {
  static const char *const abilities[ABILITIES] = {"str", "dex", "con", "int", "wis", "cha"};
  save->ability = word_in(skm_member(skm_member(dc, "dc_type"), "index"), abilities, ABILITIES,
                          "an ability, such as dex");
  save->dc = skm_whole_at(dc, "dc_value", 1, LARGEST_FIGURE);
  save->halves = skm_optional_string(dc, "success_type")[0] == 'h';
}

static void read_harm_fields(Field damage, Harms *harms) {
  Field choice = skm_member(damage, "from");
  if (skm_field_given(choice))
    damage = skm_item(skm_member(choice, "options"), 0);
  Field dice = skm_member(damage, "damage_dice");
  Harm harm;
  const char *end = skm_srd_read_dice(skm_string_of(dice), &harm);
  if (!end || *end)
    skm_field_fail(dice, "expected dice, such as 2d6+3");
  harm.type = word_in(skm_member(skm_member(damage, "damage_type"), "index"), skm_srd_damage_types,
                      DAMAGE_TYPES, "a type of damage, such as fire");
  if (harms->count < MOST_HARMS)
    harms->items[harms->count++] = harm;
}

static Deed read_fields(Field action) {
  Deed deed = {.needs = SKM_NONE, .is_attack = skm_field_given(skm_member(action, "attack_bonus"))};
  if (deed.is_attack)
    deed.attack_bonus = skm_whole_at(action, "attack_bonus", -LARGEST_FIGURE, LARGEST_FIGURE);
  if (skm_field_given(skm_member(action, "dc")))
    read_save_fields(skm_member(action, "dc"), &deed.save);
  FOR_ITEMS(damage, skm_optional_list(action, "damage")) {
    Field dc = skm_member(damage, "dc");
    if (skm_field_given(dc))
      read_save_fields(dc, &deed.save);
    read_harm_fields(damage, deed.is_attack && !skm_field_given(dc) ? &deed.harms : &deed.save.harms);
  }
  deed.save.dc = deed.save.harms.count ? deed.save.dc : 0;
  deed.is_area = !deed.is_attack;
  return deed;
}

Deed skm_srd_read_deed(Field action, const char *prose) {
  Deed told = skm_srd_read_prose(action.draft, prose), listed = read_fields(action);
  bool speaks_of_saving = skm_srd_number_after(prose, "dc ") > 0;
  if (skm_srd_does_something(&told) || (speaks_of_saving && !listed.is_attack))
    return told;
  listed.is_partial = speaks_of_saving;
  return listed;
}

bool skm_srd_does_something(const Deed *deed) {
  return deed->harms.count || deed->escape_dc || deed->save.dc;
}

static double mean_of(const Harms *harms) {
  double mean = 0;
  for (const Harm *harm = harms->items; harm < harms->items + harms->count; harm++)
    mean += harm->dice * (harm->sides + 1) / 2.0 + harm->bonus;
  return mean;
}

double skm_srd_worth(const Deed *deed) {
  bool disables = deed->save.conditions & (1U << PARALYZED | 1U << STUNNED | 1U << UNCONSCIOUS);
  return (mean_of(&deed->harms) + mean_of(&deed->save.harms)) * (deed->is_area || disables ? 2 : 1);
}

typedef struct Writer {
  Draft *draft;
  const char *foe;
  Weapons weapons;
} Writer;

/* On a hit, the dice are rolled `times` over. */
static const char *roll_of(Draft *draft, Harm harm, bool is_hit) {
  if (!harm.dice)
    return skm_numeral(draft, harm.bonus);
  const char *dice = !is_hit         ? skm_say(draft, "%dd%d", harm.dice, harm.sides)
                     : harm.dice > 1 ? skm_say(draft, "dice(%d * times, %d)", harm.dice, harm.sides)
                                     : skm_say(draft, "dice(times, %d)", harm.sides);
  return skm_join(draft, dice, "", skm_addend(draft, harm.bonus));
}

static const char *harming(Writer writer, Harm harm, const char *amount, bool is_magical) {
  return skm_say(writer.draft, "damage(%s, %s, %s%s)", writer.foe, amount,
                 is_magical && harm.type < WEAPON_TYPES ? "magic_" : "", skm_srd_damage_types[harm.type]);
}

static const char *hit_damage(Writer writer, const Harms *harms) {
  Text script = {0};
  for (const Harm *harm = harms->items; harm < harms->items + harms->count; harm++)
    skm_add_item(writer.draft, &script, "\n",
                 harming(writer, *harm, roll_of(writer.draft, *harm, true), writer.weapons.are_magical));
  return text_of(script);
}

static const char *save_bonus(Writer writer, const Save *save) {
  return skm_say(writer.draft, "%s.%.3s_save", writer.foe, skm_srd_abilities[save->ability]);
}

static void add_conditions(Writer writer, const Save *save, Text *script) {
  Draft *draft = writer.draft;
  for (int condition = 0; condition < CONDITIONS; condition++) {
    const char *name = skm_srd_conditions[condition];
    if (!(save->conditions & 1U << condition))
      continue;
    if (save->is_repeated && condition != PRONE && condition != UNCONSCIOUS)
      skm_add_item(
          draft, script, "\n",
          skm_say(draft, "%s.ends_%s = faces(%s, %d)", writer.foe, name, save_bonus(writer, save), save->dc));
    bool is_usual = condition == PRONE || save->turns == TURNS_A_MINUTE;
    skm_add_item(draft, script, "\n",
                 skm_say(draft, "inflict(%s, %s%s)", writer.foe, name,
                         is_usual ? "" : skm_say(draft, ", %d", save->turns)));
  }
}

/* An area rolls its damage once for all, into locals. */
static const char *save_script(Writer writer, const Save *save, bool is_area) {
  Draft *draft = writer.draft;
  const char *magical = save->is_magical ? "true" : "false";
  const char *roll =
      save->ability == DEXTERITY
          ? skm_say(draft, "dodges(%s, %d, %s)", writer.foe, save->dc, magical)
          : skm_say(draft, "saves(%s, %s, %d, %s)", writer.foe, save_bonus(writer, save), save->dc, magical);
  Text failure = {0}, success = {0};
  for (int i = 0; i < save->harms.count; i++) {
    Harm harm = save->harms.items[i];
    const char *amount = is_area ? skm_say(draft, "harm_%d", i + 1) : roll_of(draft, harm, false);
    skm_add_item(draft, &failure, "\n", harming(writer, harm, amount, save->is_magical));
    if (save->halves)
      skm_add_item(
          draft, &success, "\n",
          harming(writer, harm,
                  skm_say(draft, harm.bonus && !is_area ? "floor((%s) / 2)" : "floor(%s / 2)", amount),
                  save->is_magical));
  }
  add_conditions(writer, save, &failure);
  if (save->kills)
    skm_add_item(draft, &failure, "\n", skm_say(draft, "%s.hp = 0", writer.foe));
  const char *script = skm_join(draft, skm_when(draft, skm_say(draft, "not %s", roll), text_of(failure)),
                                "\n", success.size ? skm_block(draft, "else", success.bytes) : NULL);
  return skm_when(draft,
                  save->only_up_to_hp ? skm_say(draft, "%s.hp <= %d", writer.foe, save->only_up_to_hp) : NULL,
                  script);
}

static const char *sneak_attack(Writer writer, int type) {
  Harms extra = {{writer.weapons.sneak}, 1};
  extra.items[0].type = type;
  return skm_when(writer.draft, "self.sneak_attacks and count(allies) > 1",
                  skm_say(writer.draft, "self.sneak_attacks = 0\n%s", hit_damage(writer, &extra)));
}

static const char *attack_script(Writer writer, const Deed *deed) {
  Draft *draft = writer.draft;
  Text hit = {0};
  const char *harm = hit_damage(writer, &deed->harms);
  if (deed->harms_when_bloodied.count)
    harm = skm_join(draft, skm_when(draft, "self.hp > self.max_hp / 2", harm), "\n",
                    skm_block(draft, "else", hit_damage(writer, &deed->harms_when_bloodied)));
  skm_add_item(draft, &hit, "\n", harm);
  if (writer.weapons.sneak.dice && deed->harms.count)
    skm_add_item(draft, &hit, "\n", sneak_attack(writer, deed->harms.items[0].type));
  if (deed->escape_dc)
    skm_add_item(draft, &hit, "\n",
                 skm_say(draft, "%s.ends_restrained = faces(%s.escape, %d)\ninflict(%s, restrained)",
                         writer.foe, writer.foe, deed->escape_dc, writer.foe));
  if (deed->save.dc)
    skm_add_item(draft, &hit, "\n", save_script(writer, &deed->save, false));
  return skm_say(draft, "let times = %s(%s, %d)\n%s", deed->is_ranged ? "ranged" : "melee", writer.foe,
                 deed->attack_bonus, skm_when(draft, "times", text_of(hit)));
}

const char *skm_srd_deed_script(Draft *draft, const Deed *deed, const char *foe, Weapons weapons) {
  Writer writer = {draft, deed->is_area ? "foe" : foe, weapons};
  if (deed->is_attack)
    return attack_script(writer, deed);
  if (!deed->is_area)
    return save_script(writer, &deed->save, false);
  Text script = {0};
  for (int i = 0; i < deed->save.harms.count; i++)
    skm_add(draft, &script, "let harm_%d = %s\n", i + 1, roll_of(draft, deed->save.harms.items[i], false));
  return skm_join(draft, text_of(script), "",
                  skm_block(draft, "for foe in enemies",
                            skm_when(draft, "chance(area)", save_script(writer, &deed->save, true))));
}
