/* Reads a monster from a 5etools bestiary, whose descriptions are trees of entries with tags such as `{@hit
 * 5}`. */
#include "import/srd/stat_block.h"

enum { DEEPEST_ENTRY = 8, MOST_SPELL_LEVEL = 9, MOST_DAILY_USES = 9, MOST_HIT_POINTS = 1000000000 };

/* Tags */

static const char *ability_named(const char *start) {
  for (int i = 0; i < ABILITIES; i++)
    if (strncmp(start, skm_srd_abilities[i], 3) == 0)
      return skm_srd_abilities[i];
  return start;
}

/* A reference shows its third part if it has one, as in `Cone [Area]|BOOK|Cone`, and else
 * its first. */
static const char *shown_part(Draft *draft, const char *body) {
  const char *third = body;
  for (int passed = 0; passed < 2; passed++) {
    third += strcspn(third, "|");
    third += *third != '\0';
  }
  const char *part = *third && *third != '|' ? third : body;
  return skm_srd_slice(draft, part, part + strcspn(part, "|"));
}

static const char *expand_tag(Draft *draft, const char *tag, const char *body) {
  static const char *const fixed[][2] = {{"h", "Hit: "},
                                         {"m", "Miss: "},
                                         {"hom", "Hit or Miss: "},
                                         {"actSaveSuccess", "Success:"},
                                         {"actSaveSuccessOrFail", "Failure or Success:"},
                                         {"actSaveFailBy", "Failure by 5 or More:"},
                                         {"actTrigger", "Trigger:"},
                                         {"actResponse", "Response:"}};
  for (size_t i = 0; i < COUNT_OF(fixed); i++)
    if (strcmp(tag, fixed[i][0]) == 0)
      return fixed[i][1];
  if (strcmp(tag, "atk") == 0 || strcmp(tag, "atkr") == 0)
    return strchr(body, 'm') ? "Melee Attack:" : "Ranged Attack:";
  if (strcmp(tag, "actSave") == 0)
    return skm_say(draft, "%s Saving Throw:", ability_named(body));
  if (strcmp(tag, "actSaveFail") == 0)
    return *body == '2' ? "Second Failure:" : "Failure:";
  if (strcmp(tag, "recharge") == 0)
    return skm_say(draft, "(Recharge %s)", *body ? shown_part(draft, body) : "6");
  const char *prefix = strcmp(tag, "dc") == 0                            ? "DC "
                       : strcmp(tag, "hit") == 0 && !strchr("+-", *body) ? "+"
                                                                         : "";
  return skm_join(draft, prefix, "", shown_part(draft, body));
}

/* Of a tag inside a tag, only the inner one is expanded. */
static const char *without_tags(Draft *draft, const char *text) {
  Text plain = {0};
  while (*text) {
    size_t size = strcspn(text, "{}");
    skm_add_bytes(draft, &plain, text, size);
    text += size;
    const char *end = *text ? text + 1 + strcspn(text + 1, "{}") : text;
    const char *body = *text ? text + strcspn(text, " }") : text;
    if (starts(text, "{@") && *end == '}')
      skm_add(draft, &plain, "%s",
              expand_tag(draft, skm_srd_slice(draft, text + 2, body),
                         skm_srd_slice(draft, body + (body < end), end)));
    text = starts(text, "{@") ? (*end == '}' ? end + 1 : body < end ? body : end) : text + (*text != '\0');
  }
  return text_of(plain);
}

/* Adds a line for each paragraph or item. Tables are left out. */
static void add_entries(Text *text, Field entry, int depth) {
  Draft *draft = entry.draft;
  if (skm_field_is_text(entry)) {
    skm_add(draft, text, "%s\n", without_tags(draft, skm_string_of(entry)));
  } else if (depth < DEEPEST_ENTRY && skm_field_is_list(entry)) {
    FOR_ITEMS(item, entry) {
      add_entries(text, item, depth + 1);
    }
  } else if (depth < DEEPEST_ENTRY && skm_srd_is_object(entry)) {
    const char *name = without_tags(draft, skm_optional_string(entry, "name"));
    if (*name)
      skm_add(draft, text, "%s%s ", name, name[strlen(name) - 1] == '.' ? "" : ".");
    add_entries(text, skm_member(entry, "entry"), depth + 1);
    add_entries(text, skm_member(entry, "entries"), depth + 1);
    add_entries(text, skm_member(entry, "items"), depth + 1);
  }
}

static void read_features(StatBlock *block, const char *key, FeatureKind kind) {
  FOR_ITEMS(entry, skm_optional_list(block->entry, key)) {
    Text text = {0};
    add_entries(&text, skm_member(entry, "entries"), 0);
    skm_srd_add_feature(block, kind, entry, without_tags(entry.draft, skm_optional_string(entry, "name")),
                        text_of(text));
  }
}

/* Spells, as the lines that a printed stat block has */

static void add_spell_line(Text *text, const char *head, Field spells) {
  Draft *draft = spells.draft;
  if (!skm_field_is_list(spells))
    return;
  skm_add(draft, text, "%s:", head);
  FOR_ITEMS(spell, spells) {
    skm_add(
        draft, text, "%s %s", spell.index ? "," : "",
        without_tags(draft, skm_field_is_text(spell) ? skm_string_of(spell) : skm_string_at(spell, "entry")));
  }
  skm_add(draft, text, "\n");
}

static void read_spellcasting(StatBlock *block, Field casting) {
  static const char *const limits[] = {"daily", "rest", "restLong", "recharge"};
  Draft *draft = casting.draft;
  const char *place = skm_optional_string(casting, "displayAs");
  Text text = {0};
  add_entries(&text, skm_member(casting, "headerEntries"), 0);
  add_spell_line(&text, "at will", skm_member(casting, "will"));
  for (int i = 0; i <= MOST_SPELL_LEVEL; i++) {
    Field level = skm_srd_inside(skm_member(casting, "spells"), skm_say(draft, "%d", i));
    int slots = skm_srd_figure(skm_srd_inside(level, "slots"), 0);
    add_spell_line(&text, i ? skm_say(draft, "%dth level (%d slots)", i, slots) : "at will",
                   skm_srd_inside(level, "spells"));
  }
  for (size_t limit = 0; limit < COUNT_OF(limits); limit++)
    for (int i = 2; skm_field_given(skm_member(casting, limits[limit])) && i < 2 * (MOST_DAILY_USES + 1); i++)
      add_spell_line(&text, skm_say(draft, "%d/day", strcmp(limits[limit], "recharge") == 0 ? 1 : i / 2),
                     skm_srd_inside(skm_member(casting, limits[limit]),
                                    skm_say(draft, "%d%s", i / 2, i % 2 ? "e" : "")));
  skm_srd_add_feature(block, starts(place, "legendary") ? FEATURE_LEGENDARY : FEATURE_TRAIT, casting,
                      without_tags(draft, skm_optional_string(casting, "name")), text_of(text));
}

/* The rest */

/* An entry is a word, or a group of them with a note such as "from nonmagical attacks". */
static const char *read_listed(Field entry, const char *key) {
  Draft *draft = entry.draft;
  Text text = {0};
  FOR_ITEMS(item, skm_optional_list(entry, key)) {
    Text words = {0};
    add_entries(&words, skm_srd_is_object(item) ? skm_member(item, key) : item, DEEPEST_ENTRY - 1);
    add_entries(&words, skm_srd_inside(item, "special"), DEEPEST_ENTRY);
    add_entries(&words, skm_srd_inside(item, "preNote"), DEEPEST_ENTRY);
    add_entries(&words, skm_srd_inside(item, "note"), DEEPEST_ENTRY);
    skm_add(draft, &text, "%s;", skm_srd_lower(draft, text_of(words)));
  }
  return text_of(text);
}

static void read_numbers(StatBlock *block) {
  Field entry = block->entry;
  Field ac = skm_item(skm_member(entry, "ac"), 0);
  block->hp = skm_whole_at(skm_member(entry, "hp"), "average", 1, MOST_HIT_POINTS);
  block->ac = skm_whole_of(skm_srd_is_object(ac) ? skm_member(ac, "ac") : ac, 0, LARGEST_FIGURE);
  for (int i = 0; i < ABILITIES; i++) {
    const char *name = skm_say(entry.draft, "%.3s", skm_srd_abilities[i]);
    block->scores[i] =
        skm_field_given(skm_member(entry, name)) ? skm_whole_at(entry, name, 0, LARGEST_FIGURE) : 10;
    block->saves[i] =
        skm_srd_figure(skm_srd_inside(skm_member(entry, "save"), name), modifier_of(block->scores[i]));
  }
  Field skills = skm_member(entry, "skill");
  int nimbleness = modifier_of(block->scores[DEXTERITY]);
  int athletics = skm_srd_figure(skm_srd_inside(skills, "athletics"), modifier_of(block->scores[STRENGTH]));
  int acrobatics = skm_srd_figure(skm_srd_inside(skills, "acrobatics"), nimbleness);
  block->escape = athletics > acrobatics ? athletics : acrobatics;
  Field initiative = skm_member(entry, "initiative");
  int proficiency =
      block->challenge < 5 ? 2 : 2 + (int)((block->challenge < 30 ? block->challenge : 30) - 1) / 4;
  block->initiative =
      skm_srd_is_object(initiative)
          ? nimbleness + proficiency * skm_srd_figure(skm_member(initiative, "proficiency"), 0)
          : skm_srd_figure(initiative, nimbleness);
  block->legendary_actions = skm_srd_figure(skm_member(entry, "legendaryActions"), 3);
}

void skm_srd_read_5etools(StatBlock *block) {
  Field entry = block->entry;
  read_numbers(block);
  block->sees_unseen = skm_srd_says_any(read_listed(entry, "senses"), "blindsight|truesight");
  block->vulnerabilities = read_listed(entry, "vulnerable");
  block->resistances = read_listed(entry, "resist");
  block->immunities = read_listed(entry, "immune");
  block->condition_immunities = read_listed(entry, "conditionImmune");
  read_features(block, "trait", FEATURE_TRAIT);
  read_features(block, "action", FEATURE_ACTION);
  read_features(block, "bonus", FEATURE_BONUS);
  read_features(block, "reaction", FEATURE_REACTION);
  read_features(block, "legendary", FEATURE_LEGENDARY);
  FOR_ITEMS(casting, skm_optional_list(entry, "spellcasting")) {
    read_spellcasting(block, casting);
  }
}
