/* Reads what an action does from its description.
 *
 * The database's own fields miss many saving throws, list damage that needs a failed save as that of the hit,
 * and often leave out "half as much". Its prose is regular, so that comes first. */
#include "import/srd/monster.h"

#include "base/format_limits.h"
#include "base/number.h"
#include <string.h>

enum { LONGEST_PROSE = 4000, MOST_ROLLED = MOST_DICE / 2 }; /* a critical hit rolls twice the dice */

const char *const skm_srd_abilities[ABILITIES] = {"strength",     "dexterity", "constitution",
                                                  "intelligence", "wisdom",    "charisma"};
const char *const skm_srd_damage_types[DAMAGE_TYPES] = {
    "bludgeoning", "piercing", "slashing", "acid",    "cold",    "fire",   "force",
    "lightning",   "necrotic", "poison",   "psychic", "radiant", "thunder"};
const char *const skm_srd_conditions[CONDITIONS] = {"blinded", "frightened", "paralyzed", "poisoned",
                                                    "prone",   "restrained", "stunned",   "unconscious"};

const char *skm_srd_lower(Draft *draft, const char *text) {
  Text lower = {0};
  skm_add(draft, &lower, "%s", skm_one_line(draft, text, LONGEST_PROSE));
  for (size_t i = 0; i < lower.size; i++)
    if (lower.bytes[i] >= 'A' && lower.bytes[i] <= 'Z')
      lower.bytes[i] = (char)(lower.bytes[i] - 'A' + 'a');
  return text_of(lower);
}

static bool starts(const char *text, const char *phrase) {
  return strncmp(text, phrase, strlen(phrase)) == 0;
}

static bool says(const char *text, const char *phrase) {
  return strstr(text, phrase) != NULL;
}

/* What follows the first `phrase`, or NULL. */
static const char *after(const char *text, const char *phrase) {
  const char *found = strstr(text, phrase);
  return found ? found + strlen(phrase) : NULL;
}

int skm_srd_word_at(const char *text, const char *const *words, int count) {
  for (int i = 0; i < count; i++)
    if (starts(text, words[i]))
      return i;
  return SKM_NONE;
}

/* NULL if there are no digits, or too many. */
static const char *read_number(const char *text, int *number) {
  const char *at = text;
  for (*number = 0; is_digit(*at) && *number <= LARGEST_FIGURE; at++)
    *number = *number * 10 + (*at - '0');
  return at > text && *number <= LARGEST_FIGURE ? at : NULL;
}

int skm_srd_number_after(const char *text, const char *phrase) {
  static const char *const words[] = {"one ", "two ",   "three ", "four ", "five ",
                                      "six ", "seven ", "eight ", "nine ", "ten "};
  const char *at = after(text, phrase);
  int number = 0;
  if (!at)
    return 0;
  return read_number(at, &number) ? number : skm_srd_word_at(at, words, COUNT_OF(words)) + 1;
}

/* Reads an optional `+ 3` or `- 3`. */
static const char *read_bonus(const char *text, int *bonus) {
  const char *sign = text + (*text == ' ');
  size_t size =
      starts(sign, "\xE2\x88\x92") || starts(sign, "\xE2\x80\x93") ? 3 : *sign == '+' || *sign == '-';
  const char *end = size ? read_number(sign + size + (sign[size] == ' '), bonus) : NULL;
  *bonus = !end ? 0 : *sign == '+' ? *bonus : -*bonus;
  return end ? end : text;
}

const char *skm_srd_read_dice(const char *text, Harm *harm) {
  *harm = (Harm){0};
  const char *at = read_number(text, &harm->bonus);
  if (!at || *at != 'd')
    return at;
  harm->dice = harm->bonus;
  at = read_number(at + 1, &harm->sides);
  return at && harm->dice > 0 && harm->dice <= MOST_ROLLED && harm->sides > 0 ? read_bonus(at, &harm->bonus)
                                                                              : NULL;
}

/* harm = (number "(" dice ")" | dice) type ("or" type)? "damage" */
static const char *read_harm(const char *text, Harm *harm) {
  const char *at = skm_srd_read_dice(text, harm);
  if (at && starts(at, " (")) {
    at = skm_srd_read_dice(at + 2, harm);
    at = at && *at == ')' ? at + 1 : NULL;
  }
  if (!at || *at != ' ')
    return NULL;
  harm->type = skm_srd_word_at(at + 1, skm_srd_damage_types, DAMAGE_TYPES);
  return harm->type == SKM_NONE ? NULL : after(at, " damage");
}

/* The harm at the start of `text`, and each that "plus" adds to it. Of "this or that", the first counts. */
static Harms read_harms(const char *text) {
  Harms harms = {0};
  while (text && harms.count < MOST_HARMS && (text = read_harm(text, &harms.items[harms.count]))) {
    harms.count++;
    const char *more = after(text, " plus "), *save = strstr(text, "saving throw");
    text = more && (!save || more < save) ? more : NULL;
  }
  return harms;
}

/* The next sentence, which `*text` then moves past. */
static const char *take_sentence(Draft *draft, const char **text) {
  const char *start = *text, *end = start;
  while ((end = strstr(end, ". ")) && end - start >= 3 && starts(end - 3, " ft") && !starts(end, ". each") &&
         !starts(end, ". the ") && !starts(end, ". if "))
    end++;
  size_t size = end ? (size_t)(end - start) : strlen(start);
  *text = start + size + (end ? 2 : 0);
  return skm_say(draft, "%.*s", (int)size, start);
}

/* Finds "DC 13 Wisdom saving throw", and gives what follows it. */
static const char *find_save(const char *sentence, Save *save) {
  for (const char *at = after(sentence, "dc "); at; at = after(at, "dc ")) {
    int dc = 0;
    const char *name = read_number(at, &dc);
    int ability = name && *name == ' ' ? skm_srd_word_at(name + 1, skm_srd_abilities, ABILITIES) : SKM_NONE;
    if (ability != SKM_NONE && dc > 0 && says(name, " saving throw") &&
        !starts(name + 1 + strlen(skm_srd_abilities[ability]), " check")) {
      *save = (Save){.ability = ability, .dc = dc};
      return after(name, " saving throw");
    }
  }
  return NULL;
}

static unsigned conditions_in(const char *text) {
  unsigned conditions = 0;
  for (int i = 0; i < CONDITIONS; i++)
    conditions |= (unsigned)says(text, skm_srd_conditions[i]) << i;
  return conditions;
}

static int turns_in(const char *text) {
  if (says(text, "next turn"))
    return 1;
  int minutes = says(text, " minute") ? skm_srd_number_after(text, "for ") : 0;
  return minutes > 0 ? minutes * TURNS_A_MINUTE : TURNS_AN_HOUR;
}

static bool is_ongoing(const char *text) {
  return says(text, "at the start of") || says(text, "at the end of each") || says(text, "every ");
}

static bool has_effect(const Save *save) {
  return save->harms.count || save->conditions || save->kills;
}

/* Reads what a failed save brings, and says whether that is anything. */
static bool read_failure(const char *text, Save *save) {
  static const char *const verbs[] = {"taking ", "take ", "takes "};
  for (size_t i = 0; i < COUNT_OF(verbs) && !save->harms.count && !is_ongoing(text); i++)
    save->harms = read_harms(after(text, verbs[i]));
  save->halves = says(text, "half as much");
  save->conditions = conditions_in(text);
  save->turns = turns_in(text);
  save->kills = says(text, "drop to 0 hit points") || starts(text, " or die");
  return has_effect(save);
}

/* A hold that restrains. One that only stops movement has no effect without a map. */
static bool read_hold(const char *sentence, Deed *deed, int *grapple_dc) {
  int dc = skm_srd_number_after(sentence, "escape dc ");
  *grapple_dc = dc ? dc : *grapple_dc;
  bool is_about_grapple = dc || (*grapple_dc && says(sentence, "grapple"));
  if (is_about_grapple && says(sentence, "restrained") && !says(sentence, "swallowed"))
    deed->escape_dc = *grapple_dc;
  if (says(sentence, "restrained by"))
    return true;
  if (says(sentence, "restrained") && says(sentence, " strength check") && !*grapple_dc) {
    deed->escape_dc = skm_srd_number_after(sentence, "dc ");
    return true;
  }
  return is_about_grapple && !is_ongoing(sentence) && !says(sentence, "advantage") &&
         !says(sentence, "automatically") && !says(sentence, "blinded") && !says(sentence, "instead");
}

/* Reads a sentence that follows a saving throw, and says whether all of it is modelled. */
static bool read_sequel(const char *sentence, Deed *deed) {
  Save *save = &deed->save;
  if (starts(sentence, "on a fail") && !has_effect(save))
    return read_failure(sentence, save);
  if (starts(sentence, "on a success") && says(sentence, "half")) {
    save->halves = true;
    return true;
  }
  if (says(sentence, "repeat the saving throw") && says(sentence, " turn")) {
    save->is_repeated = true;
    return says(sentence, "each of its turns") && !says(sentence, "disadvantage");
  }
  if (starts(sentence, "until this poison ends")) {
    save->conditions |= conditions_in(sentence);
    return true;
  }
  if (says(sentence, "is immune to") && deed->is_area) {
    deed->works_once = true;
    return true;
  }
  return starts(sentence, "this effect ends") && save->conditions & 1U << UNCONSCIOUS &&
         says(sentence, "takes damage");
}

/* Reads a sentence that may call for the saving throw, and says whether it does and all of it is modelled. */
static bool read_saving_sentence(const char *sentence, Deed *deed) {
  const char *failure = find_save(sentence, &deed->save);
  if (!failure)
    return false;
  deed->save.only_up_to_hp =
      says(sentence, "hit points or fewer") ? skm_srd_number_after(sentence, " has ") : 0;
  bool is_told_next = strlen(failure) <= strlen(" against this magic");
  return (read_failure(failure, &deed->save) || is_told_next) && !is_ongoing(failure);
}

static const char *read_attack_line(Draft *draft, const char *prose, Deed *deed) {
  const char *bonus = after(prose, " attack:"), *hit = after(prose, "hit: ");
  if (!bonus || !hit || bonus > hit || read_bonus(bonus, &deed->attack_bonus) == bonus)
    return prose;
  const char *line = skm_say(draft, "%.*s", (int)(hit - prose), prose);
  deed->is_attack = true;
  deed->is_ranged = !says(line, "melee");
  deed->needs = says(line, "one prone") ? PRONE : SKM_NONE;
  deed->is_partial = says(line, "grappled") || says(line, "willing");
  return hit;
}

static bool read_hit(const char *sentence, Deed *deed) {
  deed->harms = read_harms(sentence);
  if (says(sentence, "half of its hit points or fewer"))
    deed->harms_when_bloodied = read_harms(after(sentence, " or "));
  return deed->harms.count > 0 && !says(sentence, "saving throw") && !says(sentence, ", and ");
}

static bool needs_the_unmodelled(const char *opening) {
  static const char *const signs[] = {"grappled by", "is grappling", "charmed by",        "jumps at least",
                                      "underwater",  "sleeping",     "object it can see", "forms a",
                                      "if a thrown", "thrown at"};
  for (size_t i = 0; i < COUNT_OF(signs); i++)
    if (says(opening, signs[i]))
      return true;
  return false;
}

/* What comes before the saving throw of an action that is no attack says whom it affects. */
static const char *read_opening(Draft *draft, const char *prose, Deed *deed) {
  Save save;
  const char *failure = find_save(prose, &save);
  const char *opening = skm_say(draft, "%.*s", failure ? (int)(failure - prose) : 0, prose);
  if (!failure || needs_the_unmodelled(opening))
    return "";
  deed->is_area = says(opening, "each ") || says(opening, "any creature") || says(opening, "every ");
  deed->needs = says(opening, "one frightened") ? FRIGHTENED : SKM_NONE;
  deed->is_partial = says(opening, "each of which");
  const char *rest = prose, *start = prose;
  while (*rest && !find_save(take_sentence(draft, &rest), &save))
    start = rest;
  return start;
}

Deed skm_srd_read_prose(Draft *draft, const char *prose) {
  Deed deed = {.needs = SKM_NONE};
  const char *rest = read_attack_line(draft, prose, &deed);
  if (!deed.is_attack)
    rest = read_opening(draft, prose, &deed);
  int grapple_dc = 0;
  for (bool is_first = true; *rest && !draft->failed; is_first = false) {
    const char *sentence = take_sentence(draft, &rest);
    bool is_modelled = is_first && deed.is_attack && read_hit(sentence, &deed);
    if (deed.save.dc)
      is_modelled |= read_sequel(sentence, &deed);
    else
      is_modelled |= read_saving_sentence(sentence, &deed);
    if (deed.is_attack)
      is_modelled |= read_hold(sentence, &deed, &grapple_dc);
    deed.is_partial |= !is_modelled;
  }
  deed.save.is_magical = says(prose, "this magic") || says(prose, "magically") || says(prose, "magical ");
  if (deed.save.dc && !has_effect(&deed.save)) {
    deed.save.dc = 0;
    deed.is_partial = true;
  }
  return deed;
}
