#include "import/srd/encounter.h"

#include "base/number.h"

enum { HIGHEST_LEVEL = 20, MOST_HEROES = 26 };

const char *const skm_srd_classes[CLASS_COUNT] = {"barbarian", "bard",     "cleric",  "druid",
                                                  "fighter",   "monk",     "paladin", "ranger",
                                                  "rogue",     "sorcerer", "warlock", "wizard"};

typedef struct PartyMember {
  const char *name; /* NULL for that of its class */
  const char *count;
  int class_number;
  Text stats;
} PartyMember;

static void refuse(Draft *draft, const char *entry, const char *trouble, const char *hint) {
  if (skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "in the party's '%s', %s", entry, trouble))
    skm_hint(&draft->error, "%s", hint);
}

static int find_class(Draft *draft, const char *entry, const char *word) {
  Nearest nearest = {.key = word};
  Text all = {0};
  for (int i = 0; i < CLASS_COUNT; i++) {
    if (strcmp(word, skm_srd_classes[i]) == 0)
      return i;
    skm_nearest_offer(&nearest, (Name){skm_srd_classes[i], skm_srd_classes[i]});
    skm_add_item(draft, &all, ", ", skm_srd_classes[i]);
  }
  refuse(draft, entry, skm_say(draft, "there is no class '%s'", word),
         nearest.best ? skm_say(draft, "did you mean '%s'?", nearest.best)
                      : skm_say(draft, "the classes are %s", text_of(all)));
  return 0;
}

/* A level, or such as `ac=15`. */
static void read_stat(Bestiary *bestiary, const char *entry, const char *word, NameTable *given,
                      PartyMember *member) {
  Draft *draft = bestiary->draft;
  const char *number = says(word, "=") ? after(word, "=") : word;
  const char *stat = number == word ? "level" : skm_srd_slice(draft, word, number - 1);
  const char *digits = number + (*number == '-' || *number == '+');
  int value = skm_srd_number_at(digits) * (*number == '-' ? -1 : 1);
  if (!is_digit(*digits) || digits[strspn(digits, "0123456789")] || strlen(digits) > 4)
    refuse(draft, entry, skm_say(draft, "'%s' is neither a level nor a stat with a whole number", word),
           "write heroes as in 'fighter 5, Mira: wizard 5 ac=15 hp=30'");
  else if (!skm_srd_book_has_stat(&bestiary->book, stat))
    refuse(draft, entry, skm_say(draft, "a hero has no stat '%s'", stat),
           "the usual ones are hp, ac, str, dex, con, int, wis, cha, attack_bonus, damage_bonus, spell_dc "
           "and magic_weapon");
  else if (strcmp(stat, "level") == 0 && (value < 1 || value > HIGHEST_LEVEL))
    refuse(draft, entry, "the level is not from 1 to 20",
           "write the class and then its level, as in 'wizard 5'");
  else if (!skm_take_name(draft, given, stat))
    refuse(draft, entry, skm_say(draft, "the %s is given twice", stat),
           "put a comma between one hero and the next");
  else
    skm_add(draft, &member->stats, "%s: %d\n", stat, value);
}

static PartyMember read_member(Bestiary *bestiary, const char *entry) {
  Draft *draft = bestiary->draft;
  const char *colon = strrchr(entry, ':');
  PartyMember member = {.name = colon ? skm_srd_slice(draft, entry, colon) : NULL};
  const char *words = skm_one_line(
      draft, skm_srd_split_count(draft, colon ? colon + 1 : entry, &member.count), LARGEST_FIGURE);
  member.class_number = find_class(draft, entry, skm_key_of(draft, skm_srd_take_piece(draft, &words, ' ')));
  NameTable given = {0};
  while (words && !draft->failed) {
    const char *word = skm_srd_take_piece(draft, &words, ' ');
    const char *equals = strchr(word, '=');
    if (strcmp(word, "level") != 0)
      read_stat(bestiary, entry,
                equals ? skm_join(draft, skm_key_of(draft, skm_srd_slice(draft, word, equals)), "", equals)
                       : word,
                &given, &member);
  }
  return member;
}

Text skm_srd_write_party(Bestiary *bestiary, const char *party) {
  Draft *draft = bestiary->draft;
  PartyMember members[MOST_HEROES];
  int count = 0;
  int of_class[CLASS_COUNT] = {0};
  while (party && !draft->failed) {
    const char *entry = skm_srd_take_piece(draft, &party, ',');
    if (count == MOST_HEROES) {
      skm_draft_fail(draft, SKM_OVER_LIMIT, NOWHERE, "the party has more heroes than the limit of %d",
                     MOST_HEROES);
    } else if (*entry || (!party && count == 0)) {
      members[count] = read_member(bestiary, entry);
      of_class[members[count++].class_number]++;
    }
  }
  Text side = {0};
  int lettered[CLASS_COUNT] = {0};
  for (const PartyMember *member = members; member < members + count; member++) {
    const char *class_name = skm_srd_classes[member->class_number];
    /* The only one of its class takes the class's name, and builds on the book's definition of it. */
    bool takes_class_name = !member->name && of_class[member->class_number] == 1;
    const char *wanted = member->name
                             ? member->name
                             : skm_say(draft, "%s %c", class_name, 'A' + lettered[member->class_number]++);
    const char *name = takes_class_name ? class_name
                                        : skm_claim_label(draft, &bestiary->fighter_names, wanted, "hero",
                                                          (int)(member - members) + 1);
    skm_take_name(draft, &bestiary->fighter_names, name);
    skm_add(draft, &bestiary->fighters, "  %s:\n    like: %s\n", skm_scalar(draft, name),
            strcmp(class_name, "druid") == 0 ? "land druid" : class_name);
    skm_add_flow(draft, &bestiary->fighters, 2, "stats", "{}", member->stats);
    skm_add_item(draft, &side, "\n", skm_scalar(draft, skm_join(draft, name, "", member->count)));
  }
  return side;
}
