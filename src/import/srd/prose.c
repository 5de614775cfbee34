#include "import/srd/prose.h"

#include "base/format_limits.h"
#include "base/number.h"

enum { LONGEST_PROSE = 4000, MOST_ROLLED = MOST_DICE / 3 }; /* a critical hit may roll thrice the dice */

const char *const skm_srd_abilities[ABILITIES] = {"strength",     "dexterity", "constitution",
                                                  "intelligence", "wisdom",    "charisma"};
const char *const skm_srd_damage_types[DAMAGE_TYPES] = {
    "bludgeoning", "piercing", "slashing", "acid",    "cold",    "fire",   "force",
    "lightning",   "necrotic", "poison",   "psychic", "radiant", "thunder"};

bool skm_srd_starts_any(const char *text, const char *phrases) {
  for (size_t size = 0; *phrases; phrases += size + (phrases[size] == '|')) {
    size = strcspn(phrases, "|");
    if (*text == *phrases && strncmp(text, phrases, size) == 0)
      return true;
  }
  return false;
}

bool skm_srd_says_any(const char *text, const char *phrases) {
  for (size_t size = 0; *phrases; phrases += size + (phrases[size] == '|')) {
    size = strcspn(phrases, "|");
    for (const char *at = strchr(text, *phrases); at; at = strchr(at + 1, *phrases))
      if (strncmp(at, phrases, size) == 0)
        return true;
  }
  return false;
}

const char *skm_srd_lower(Draft *draft, const char *text) {
  const char *line = skm_one_line(draft, text, LONGEST_PROSE);
  char *lower = DRAFT_NEW(draft, char, strlen(line) + 1);
  for (char *end = lower; lower && *line; line++) {
    if (skm_srd_starts_any(line, "’|−|–|—")) {
      *end++ = starts(line, "’") ? '\'' : '-';
      line += strlen("’") - 1;
    } else if (*line != '*' && *line != '_') {
      *end++ = (char)(*line >= 'A' && *line <= 'Z' ? *line - 'A' + 'a' : *line);
    }
  }
  return lower ? lower : "";
}

const char *skm_srd_slice(Draft *draft, const char *start, const char *end) {
  return skm_say(draft, "%.*s", (int)(end - start), start);
}

const char *skm_srd_take_sentence(Draft *draft, const char **text) {
  const char *start = *text;
  const char *end = start;
  while ((end = strstr(end, ". ")) && end - start >= 3 && starts(end - 3, " ft") &&
         !skm_srd_starts_any(end, ". each|. the |. if |. hit:|. failure:|. a |. it "))
    end++;
  *text = end ? end + 2 : start + strlen(start);
  end = end ? end : *text - (*text > start && (*text)[-1] == '.');
  return skm_srd_slice(draft, start, end);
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

int skm_srd_number_at(const char *text) {
  static const char *const words[] = {"one ", "two ",   "three ", "four ", "five ",
                                      "six ", "seven ", "eight ", "nine ", "ten "};
  int number = 0;
  if (!text)
    return 0;
  return read_number(text, &number) ? number : skm_srd_word_at(text, words, COUNT_OF(words)) + 1;
}

int skm_srd_number_after(const char *text, const char *phrase) {
  return skm_srd_number_at(after(text, phrase));
}

int skm_srd_number_before(const char *text, const char *phrase) {
  for (const char *end = strstr(text, phrase); end; end = strstr(end + 1, phrase)) {
    const char *start = end;
    while (start > text && is_digit(start[-1]))
      start--;
    if (start < end)
      return skm_srd_number_at(start);
  }
  return 0;
}

const char *skm_srd_read_bonus(const char *text, int *bonus) {
  const char *sign = text + (*text == ' ');
  const char *end = *sign == '+' || *sign == '-' ? read_number(sign + 1 + (sign[1] == ' '), bonus) : NULL;
  *bonus = !end ? 0 : *sign == '+' ? *bonus : -*bonus;
  return end;
}

const char *skm_srd_read_dice(const char *text, Harm *harm) {
  *harm = (Harm){0};
  const char *at = read_number(text, &harm->bonus);
  if (!at || *at != 'd')
    return at;
  harm->dice = harm->bonus;
  at = read_number(at + 1, &harm->sides);
  if (!at || harm->dice == 0 || harm->dice > MOST_ROLLED || harm->sides == 0)
    return NULL;
  const char *end = skm_srd_read_bonus(at, &harm->bonus);
  return end ? end : at;
}

const char *skm_srd_read_amount(const char *text, Harm *harm) {
  const char *at = text ? skm_srd_read_dice(text, harm) : NULL;
  if (at && starts(at, " (")) {
    at = skm_srd_read_dice(at + 2, harm);
    at = at && *at == ')' ? at + 1 : NULL;
  }
  if (!at)
    *harm = (Harm){0};
  return at;
}

/* Of "this or that damage", the first counts. */
static const char *read_harm(const char *text, Harm *harm) {
  const char *at = skm_srd_read_amount(text, harm);
  if (!at || *at != ' ')
    return NULL;
  harm->type = skm_srd_word_at(at + 1, skm_srd_damage_types, DAMAGE_TYPES);
  return harm->type == SKM_NONE ? NULL : after(at, " damage");
}

/* Where the next harm starts, past any alternative such as ", or 9 (1d10 + 4) slashing damage with two
 * hands". */
static const char *find_added_harm(const char *text) {
  if (skm_srd_starts_any(text, " and |, and ") && is_digit(*after(text, "and ")))
    return after(text, "and ");
  const char *more = after(text, " plus ");
  const char *save = strstr(text, "saving throw");
  return more && (!save || more < save) ? more : NULL;
}

Harms skm_srd_read_harms(const char *text) {
  Harms harms = {0};
  while (text && harms.count < MOST_HARMS && (text = read_harm(text, &harms.items[harms.count]))) {
    /* 2024: "plus 2 (1d4) slashing damage if the attack roll had advantage". The reader of effects notes it.
     */
    harms.count += harms.count == 0 || !starts(text, " if ");
    text = find_added_harm(text);
  }
  return harms;
}

double skm_srd_mean(Harm harm) {
  return harm.dice * (harm.sides + 1) / 2.0 + harm.bonus;
}
