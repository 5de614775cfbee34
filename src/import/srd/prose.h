/* The words and numbers of a stat block's descriptions, which are read in lower case. */
#ifndef SKM_IMPORT_SRD_PROSE_H
#define SKM_IMPORT_SRD_PROSE_H

#include "import/spelling.h"
#include <string.h>

enum { STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA, ABILITIES };
enum { BLUDGEONING, PIERCING, SLASHING, WEAPON_TYPES, DAMAGE_TYPES = 13 };
enum { MOST_HARMS = 4, LARGEST_FIGURE = 9999 };

extern const char *const skm_srd_abilities[ABILITIES];
extern const char *const skm_srd_damage_types[DAMAGE_TYPES];

/* `2d6 + 3` of a type; `dice` is 0 for a flat amount. */
typedef struct Harm {
  int dice, sides, bonus, type;
} Harm;

typedef struct Harms {
  Harm items[MOST_HARMS];
  int count;
} Harms;

static inline bool starts(const char *text, const char *phrase) {
  return strncmp(text, phrase, strlen(phrase)) == 0;
}

static inline bool says(const char *text, const char *phrase) {
  return strstr(text, phrase) != NULL;
}

/* What follows the first `phrase`, or NULL. `text` may be NULL too. */
static inline const char *after(const char *text, const char *phrase) {
  const char *found = text ? strstr(text, phrase) : NULL;
  return found ? found + strlen(phrase) : NULL;
}

static inline bool is_something(Harm harm) {
  return harm.dice || harm.bonus;
}

/* Each takes phrases with `|` between them. */
bool skm_srd_says_any(const char *text, const char *phrases);
bool skm_srd_starts_any(const char *text, const char *phrases);

/* With A to Z in lower case, plain apostrophes and dashes, and no marks of emphasis, on one line. */
const char *skm_srd_lower(Draft *draft, const char *text);

/* The text from `start` to `end`. */
const char *skm_srd_slice(Draft *draft, const char *start, const char *end);

/* The next sentence, without its full stop. `*text` moves past it. */
const char *skm_srd_take_sentence(Draft *draft, const char **text);

/* The first of `words` that `text` starts with, or SKM_NONE. */
int skm_srd_word_at(const char *text, const char *const *words, int count);

/* A number in digits, or as a word up to ten; 0 if there is none, or no text. */
int skm_srd_number_at(const char *text);
int skm_srd_number_after(const char *text, const char *phrase);

/* The digits that end just before `phrase`; 0 if there are none. */
int skm_srd_number_before(const char *text, const char *phrase);

/* Each gives what follows the thing that it reads, or NULL if that is not there. */
const char *skm_srd_read_bonus(const char *text, int *bonus); /* `+ 3` */
const char *skm_srd_read_dice(const char *text, Harm *harm);  /* `2d6+3` or `4` */
const char *skm_srd_read_amount(const char *text,
                                Harm *harm); /* those, or `10 (2d6 + 3)`; `text` may be NULL */

/* The `7 (2d6) fire damage` at the start of `text`, and each that is added to it. `text` may be NULL. */
Harms skm_srd_read_harms(const char *text);

double skm_srd_mean(Harm harm);

#endif
