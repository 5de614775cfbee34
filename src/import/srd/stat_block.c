/* Reads a monster from 5e-bits or Open5e, whose fields mostly have the same names. */
#include "import/srd/stat_block.h"

#include "base/number.h"
#include <jansson.h>
#include <math.h>

enum { MOST_MONSTERS = 20000, MOST_HIT_POINTS = 1000000000, LONGEST_NAME = 60, USUAL_LEGENDARY_ACTIONS = 3 };

bool skm_srd_is_object(Field field) {
  return json_is_object(field.json);
}

Field skm_srd_inside(Field field, const char *key) {
  if (skm_srd_is_object(field))
    return skm_member(field, key);
  field.json = NULL;
  return field;
}

static bool has(Field field, const char *key) {
  return json_object_get(field.json, key) && !json_is_null(json_object_get(field.json, key));
}

int skm_srd_figure(Field field, int otherwise) {
  if (!skm_field_is_text(field))
    return skm_field_given(field) ? skm_whole_of(field, -LARGEST_FIGURE, LARGEST_FIGURE) : otherwise;
  const char *text = skm_srd_lower(field.draft, skm_string_of(field));
  int value = 0;
  return skm_srd_read_bonus(text, &value) ? value : is_digit(*text) ? skm_srd_number_at(text) : otherwise;
}

/* Files */

Field skm_srd_find_monsters(Field root) {
  Field monsters = has(root, "monster")   ? skm_member(root, "monster")
                   : has(root, "results") ? skm_member(root, "results")
                                          : root;
  int count = skm_srd_monster_count(monsters);
  Field first = skm_srd_monster_at(monsters, 0);
  if (count == 0)
    skm_field_fail(monsters, "the list of monsters is empty");
  else if (skm_srd_is_object(first) && !has(first, "hit_points") &&
           !(has(first, "hp") && has(first, "str")) && !has(first, "_copy") &&
           skm_field_fail(first, "this is not a monster in a format that can be read"))
    skm_hint(&root.draft->error,
             "the formats are the JSON of 5e-bits (2014 or 2024), of Open5e, and of a 5etools bestiary");
  return monsters;
}

int skm_srd_monster_count(Field monsters) {
  return skm_field_is_list(monsters) ? skm_item_count_within(monsters, MOST_MONSTERS) : 1;
}

Field skm_srd_monster_at(Field monsters, int index) {
  return skm_field_is_list(monsters) ? skm_item(monsters, index) : monsters;
}

bool skm_srd_is_whole(Field entry) {
  return !has(entry, "_copy") && !has(skm_srd_inside(entry, "hp"), "special");
}

/* Features */

/* Takes "(Recharge 5-6)", "(3/Day)" or "(Costs 2 Actions)" off the name. */
static void read_remark(Feature *feature) {
  Draft *draft = feature->entry.draft;
  const char *bracket = strchr(feature->name, '(');
  const char *remark = bracket ? skm_srd_lower(draft, bracket) : "";
  if (!bracket || !skm_srd_says_any(remark, "recharge|/day|costs |/short|/long|/rest"))
    return;
  int least = skm_srd_number_after(remark, "recharge ");
  feature->recharge = least >= 1 && least <= 6 ? least : 0;
  feature->uses = says(remark, "recharge") ? 1 : skm_srd_number_before(remark, "/");
  feature->cost = says(remark, "costs ") ? skm_srd_number_after(remark, "costs ") : 1;
  feature->cost += feature->cost == 0;
  feature->name = skm_one_line(draft, skm_srd_slice(draft, feature->name, bracket), LONGEST_NAME);
}

Feature *skm_srd_add_feature(StatBlock *block, FeatureKind kind, Field entry, const char *name,
                             const char *text) {
  Draft *draft = entry.draft;
  if (block->feature_count % 16 == 0) {
    Feature *more = DRAFT_NEW(draft, Feature, (size_t)block->feature_count + 16);
    if (more && block->feature_count > 0)
      memcpy(more, block->features, (size_t)block->feature_count * sizeof *more);
    block->features = more ? more : block->features;
  }
  if (block->feature_count == MOST_FEATURES)
    skm_draft_fail(draft, SKM_OVER_LIMIT, (Place){.source = entry.file},
                   "'%s' has more traits and actions than the limit of %d", block->name, MOST_FEATURES);
  if (draft->failed)
    return NULL;
  Feature *feature = &block->features[block->feature_count++];
  *feature = (Feature){kind, entry, skm_one_line(draft, name, LONGEST_NAME), text, .cost = 1};
  read_remark(feature);
  return feature;
}

static void read_usage(Feature *feature) {
  Field usage = skm_member(feature->entry, "usage");
  Field limits = skm_member(feature->entry, "usage_limits");
  if (skm_field_given(usage)) {
    feature->uses = has(usage, "times") ? skm_whole_at(usage, "times", 0, LARGEST_FIGURE) : 1;
    feature->recharge = has(usage, "min_value") ? skm_whole_at(usage, "min_value", 1, 6) : 0;
  } else if (skm_field_given(limits)) {
    const char *type = skm_optional_string(limits, "type");
    feature->uses =
        starts(type, "PER_") && has(limits, "param") ? skm_whole_at(limits, "param", 0, LARGEST_FIGURE) : 1;
    feature->recharge = starts(type, "RECHARGE") && !says(type, "REST") && has(limits, "param")
                            ? skm_whole_at(limits, "param", 1, 6)
                            : 0;
  }
  if (has(feature->entry, "legendary_action_cost") &&
      skm_whole_at(feature->entry, "legendary_action_cost", 0, LARGEST_FIGURE) > 1)
    feature->cost = skm_whole_at(feature->entry, "legendary_action_cost", 0, LARGEST_FIGURE);
}

/* The 2024 files list a caster's spells in fields, and not in its description. */
static const char *with_spells(Field entry, const char *text) {
  Draft *draft = entry.draft;
  Field casting = skm_member(entry, "spellcasting");
  if (!skm_srd_is_object(casting) || skm_srd_says_any(skm_srd_lower(draft, text), "at will|/day|slot"))
    return text;
  Text whole = {0};
  skm_add(draft, &whole, "%s", text);
  FOR_ITEMS(spell, skm_optional_list(casting, "spells")) {
    int times = skm_srd_figure(skm_srd_inside(skm_member(spell, "usage"), "times"), 0);
    skm_add(draft, &whole, "\n%s: %s (level %d version)",
            times > 0 ? skm_say(draft, "%d/day", times) : "at will", skm_string_at(spell, "name"),
            skm_srd_figure(skm_member(spell, "level"), 0));
  }
  return text_of(whole);
}

static void read_features(StatBlock *block, const char *key, FeatureKind kind) {
  if (skm_field_is_text(skm_member(block->entry, key))) /* Open5e's empty list */
    return;
  FOR_ITEMS(entry, skm_optional_list(block->entry, key)) {
    const char *type = skm_optional_string(entry, "action_type");
    FeatureKind own = starts(type, "LEGENDARY")  ? FEATURE_LEGENDARY
                      : starts(type, "BONUS")    ? FEATURE_BONUS
                      : starts(type, "REACTION") ? FEATURE_REACTION
                                                 : kind;
    Feature *feature = skm_srd_add_feature(block, own, entry, skm_string_at(entry, "name"),
                                           with_spells(entry, skm_optional_string(entry, "desc")));
    if (feature)
      read_usage(feature);
  }
}

/* Numbers */

/* The last that holds without a spell or a condition; a later entry adds a shield. */
static int armor_class(Field entry) {
  Field list = skm_member(entry, "armor_class");
  if (!skm_field_is_list(list))
    return skm_whole_of(list, 0, LARGEST_FIGURE);
  int value = skm_whole_at(skm_item(list, 0), "value", 0, LARGEST_FIGURE);
  FOR_ITEMS(item, list) {
    if (strcmp(skm_optional_string(item, "type"), "armor") == 0)
      value = skm_whole_at(item, "value", 0, LARGEST_FIGURE);
  }
  return value;
}

static int proficiency(Field entry, const char *index, int otherwise) {
  FOR_ITEMS(item, skm_optional_list(entry, "proficiencies")) {
    if (strcmp(skm_string_at(skm_member(item, "proficiency"), "index"), index) == 0)
      return skm_whole_at(item, "value", -LARGEST_FIGURE, LARGEST_FIGURE);
  }
  return otherwise;
}

static int skill(Field entry, const char *name, int otherwise) {
  Field skills = skm_member(entry, has(entry, "skill_bonuses") ? "skill_bonuses" : "skills");
  return proficiency(entry, skm_say(entry.draft, "skill-%s", name),
                     skm_srd_figure(skm_srd_inside(skills, name), otherwise));
}

static void read_numbers(StatBlock *block) {
  Field entry = block->entry;
  Draft *draft = entry.draft;
  block->hp = skm_whole_at(entry, "hit_points", 1, MOST_HIT_POINTS);
  block->ac = armor_class(entry);
  for (int i = 0; i < ABILITIES; i++) {
    const char *name = skm_srd_abilities[i];
    block->scores[i] = skm_whole_at(
        has(entry, "ability_scores") ? skm_member(entry, "ability_scores") : entry, name, 0, LARGEST_FIGURE);
    int save =
        skm_srd_figure(skm_member(entry, skm_say(draft, "%s_save", name)), modifier_of(block->scores[i]));
    save = skm_srd_figure(skm_srd_inside(skm_member(entry, "saving_throws"), name), save);
    block->saves[i] = proficiency(entry, skm_say(draft, "saving-throw-%.3s", name), save);
  }
  int nimbleness = modifier_of(block->scores[DEXTERITY]);
  int athletics = skill(entry, "athletics", modifier_of(block->scores[STRENGTH]));
  int acrobatics = skill(entry, "acrobatics", nimbleness);
  block->escape = athletics > acrobatics ? athletics : acrobatics;
  block->initiative =
      proficiency(entry, "initiative", skm_srd_figure(skm_member(entry, "initiative_bonus"), nimbleness));
  Field senses = skm_member(entry, "senses");
  block->sees_unseen =
      has(senses, "blindsight") || has(senses, "truesight") || has(entry, "blindsight_range") ||
      has(entry, "truesight_range") ||
      (skm_field_is_text(senses) && skm_srd_says_any(skm_string_of(senses), "lindsight|ruesight"));
}

/* Text, a list of texts, or a list of references. Open5e 2 has the conditions of a resistance only in its
 * display. */
static const char *read_listed(Field entry, const char *key) {
  Draft *draft = entry.draft;
  Field owner =
      has(entry, "resistances_and_immunities") ? skm_member(entry, "resistances_and_immunities") : entry;
  const char *display = skm_optional_string(owner, skm_say(draft, "%s_display", key));
  if (*display || skm_field_is_text(skm_member(owner, key)))
    return skm_say(draft, "%s;", skm_srd_lower(draft, *display ? display : skm_string_at(owner, key)));
  Text text = {0};
  FOR_ITEMS(item, skm_optional_list(owner, key)) {
    skm_add(draft, &text, "%s;",
            skm_srd_lower(draft, skm_field_is_text(item)
                                     ? skm_string_of(item)
                                     : skm_string_at(item, has(item, "index") ? "index" : "name")));
  }
  return text_of(text);
}

static void read_usual_format(StatBlock *block) {
  read_numbers(block);
  block->vulnerabilities = read_listed(block->entry, "damage_vulnerabilities");
  block->resistances = read_listed(block->entry, "damage_resistances");
  block->immunities = read_listed(block->entry, "damage_immunities");
  block->condition_immunities = read_listed(block->entry, "condition_immunities");
  read_features(block, "special_abilities", FEATURE_TRAIT);
  read_features(block, "traits", FEATURE_TRAIT);
  read_features(block, "actions", FEATURE_ACTION);
  read_features(block, "bonus_actions", FEATURE_BONUS);
  read_features(block, "reactions", FEATURE_REACTION);
  read_features(block, "legendary_actions", FEATURE_LEGENDARY);
  int count = skm_srd_number_after(
      skm_srd_lower(block->entry.draft, skm_optional_string(block->entry, "legendary_desc")), "can take ");
  block->legendary_actions = count > 0 ? count : USUAL_LEGENDARY_ACTIONS;
}

/* What all formats have */

/* "Large", ["L"], {"name": "Large"} or {"type": "dragon"}. */
static const char *read_word(Field field) {
  if (skm_field_is_list(field))
    field = skm_item(field, 0);
  if (skm_srd_is_object(field))
    field = skm_member(field, has(field, "type") ? "type" : "name");
  return skm_field_is_text(field)
             ? skm_one_line(field.draft, skm_srd_lower(field.draft, skm_string_of(field)), LONGEST_NAME)
             : "";
}

static double read_challenge(Field entry) {
  Field rating = skm_member(entry, has(entry, "challenge_rating") ? "challenge_rating"
                                   : has(entry, "cr")             ? "cr"
                                                                  : "challenge_rating_decimal");
  if (skm_srd_is_object(rating))
    rating = skm_member(rating, "cr");
  if (!skm_field_is_text(rating))
    return skm_field_given(rating) ? skm_number_of(rating) : -1;
  const char *text = skm_string_of(rating);
  double value = 0;
  int divisor = skm_srd_number_after(text, "/");
  return skm_number_scan(text, strlen(text), &value) && value <= (double)LARGEST_FIGURE
             ? value / (divisor > 0 ? divisor : 1)
             : -1;
}

static int xp_for(double challenge) {
  static const int by_rating[] = {200,   450,   700,   1100,  1800,  2300,  2900,   3900,   5000,   5900,
                                  7200,  8400,  10000, 11500, 13000, 15000, 18000,  20000,  22000,  25000,
                                  33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000};
  size_t most = COUNT_OF(by_rating);
  if (challenge < 1)
    return challenge < 0 ? 0 : challenge == 0 ? 10 : (int)round(200 * challenge);
  return by_rating[challenge < (double)most ? (size_t)challenge - 1 : most - 1];
}

StatBlock skm_srd_read_stat_block(Field entry) {
  static const char *const sizes[] = {"tiny", "small", "medium", "large", "huge", "gargantuan"};
  StatBlock block = {.entry = entry,
                     .name = skm_string_at(entry, "name"),
                     .type = read_word(skm_member(entry, "type")),
                     .size = read_word(skm_member(entry, "size")),
                     .challenge = read_challenge(entry)};
  for (size_t i = 0; i < COUNT_OF(sizes); i++)
    if (block.size[0] == sizes[i][0] && !block.size[1])
      block.size = sizes[i];
  /* The rating settles it, and the files' own figures have slips. */
  block.xp = xp_for(block.challenge);
  if (has(entry, "hp") && !has(entry, "hit_points"))
    skm_srd_read_5etools(&block);
  else
    read_usual_format(&block);
  return block;
}
