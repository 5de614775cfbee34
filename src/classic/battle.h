/* Hero against monster: what its solver, its readers and its answers share. */
#ifndef SKM_CLASSIC_BATTLE_H
#define SKM_CLASSIC_BATTLE_H

#include "classic/job.h"

typedef enum BattleKey {
  HERO_HP,
  HERO_ATTACK,
  HERO_DEFENCE,
  POTIONS,
  MONSTER_HP,
  MONSTER_ATTACK,
  MONSTER_DEFENCE,
  BATTLE_KEYS
} BattleKey;

extern const ValueRange skm_battle_ranges[BATTLE_KEYS];

/* For a battle whose numbers are in range. */
skm_battle_result skm_battle_outcome_of(const skm_battle *battle);

/* A battle fought one round at a time. Start one with skm_battle_begin. */
typedef struct BattleRound {
  int64_t number;
  double hero_hp;
  int64_t monster_hp, potions;
  bool drank;
  int64_t dealt;
  double taken;
} BattleRound;

BattleRound skm_battle_begin(const skm_battle *battle);
void skm_battle_fight_round(const skm_battle *battle, BattleRound *round);

/* A record on its way in. All zeroes is an empty one. */
typedef struct BattleRecord {
  int64_t values[BATTLE_KEYS];
  bool has[BATTLE_KEYS];
} BattleRecord;

/* The key with this name in any case; BATTLE_KEYS if there is none. */
BattleKey skm_battle_key(const char *name, size_t size);

/* Each fails with no place: if the record has the key already; if it lacks one that it needs; and if `text`,
 * a number as a spreadsheet with this separator saves it, is not in range. Blank potions are 0. */
bool skm_battle_add_key(Job *job, BattleRecord *record, BattleKey key);
bool skm_battle_check_keys(Job *job, const BattleRecord *record);
bool skm_battle_read_value(Job *job, BattleRecord *record, BattleKey key, const char *text, size_t size,
                           char separator);

/* Whether a key that is ignored, such as `potions`, may have been meant for pPOT. */
bool skm_battle_resembles_potions(const char *name, size_t size);

/* Warns, once a job, that the key at this offset of the input is ignored. */
void skm_battle_warn_of_potions(Job *job, size_t offset);

/* Writes the answer to a complete record. */
bool skm_battle_answer(Job *job, const BattleRecord *record);

/* Each answers every record of the job's input. */
bool skm_battle_answer_json(Job *job);
bool skm_battle_answer_table(Job *job);

#endif
