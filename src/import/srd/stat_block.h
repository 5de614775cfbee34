/* A monster as its stat block prints it, whichever site's JSON it came from: 5e-bits (2014 or 2024), Open5e
 * (version 1 or 2) or 5etools. */
#ifndef SKM_IMPORT_SRD_STAT_BLOCK_H
#define SKM_IMPORT_SRD_STAT_BLOCK_H

#include "import/fields.h"
#include "import/srd/prose.h"

typedef enum FeatureKind {
  FEATURE_TRAIT,
  FEATURE_ACTION,
  FEATURE_BONUS,
  FEATURE_REACTION,
  FEATURE_LEGENDARY
} FeatureKind;

typedef struct Feature {
  FeatureKind kind;
  Field entry;
  const char *name; /* without a remark on its uses or its cost */
  const char *text; /* as printed, in lines */
  int uses;         /* 0 for any number */
  int recharge;     /* the least roll of a d6 that gives back a use; or 0 */
  int cost;         /* of a legendary action */
} Feature;

enum { MOST_FEATURES = 200 };

typedef struct StatBlock {
  Field entry;
  const char *name, *type, *size;
  double challenge; /* below 0 if it has none */
  int xp, hp, ac, initiative, escape, legendary_actions;
  int scores[ABILITIES], saves[ABILITIES];
  bool sees_unseen;
  /* In lower case, with `;` after each entry. */
  const char *vulnerabilities, *resistances, *immunities, *condition_immunities;
  Feature *features;
  int feature_count;
} StatBlock;

/* The list of monsters in a file, or its single one. Fails the draft if it is in no known format. */
Field skm_srd_find_monsters(Field root);
int skm_srd_monster_count(Field monsters);
Field skm_srd_monster_at(Field monsters, int index);

/* False for a 5etools entry that only says how it differs from another. */
bool skm_srd_is_whole(Field entry);

StatBlock skm_srd_read_stat_block(Field entry);

/* For the readers of each format. */

static inline int modifier_of(int score) {
  return score / 2 - 5;
}

bool skm_srd_is_object(Field field);

/* The member of an object; missing, and no failure, for anything else. */
Field skm_srd_inside(Field field, const char *key);

/* A number, or one in text such as "+6"; `otherwise` if it is not given. */
int skm_srd_figure(Field field, int otherwise);

/* NULL, and a failure, past the limit. */
Feature *skm_srd_add_feature(StatBlock *block, FeatureKind kind, Field entry, const char *name,
                             const char *text);

/* format_5etools.c: all but the name, the type and the rating. */
void skm_srd_read_5etools(StatBlock *block);

#endif
