/* The three classic problems: hero against monster, the mana duel, and the rule book in words.
 * Every function here may be called from any number of threads at once. */
#ifndef SKIRMISH_CLASSIC_H
#define SKIRMISH_CLASSIC_H

#include <skirmish/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Hero against monster. */

#define SKM_BATTLE_MOST INT64_C(1000000000000000)

/* Each hp is at least 1, the rest at least 0, and none is above SKM_BATTLE_MOST. Frozen. */
typedef struct skm_battle {
  int64_t hero_hp, hero_attack, hero_defence, potions;
  int64_t monster_hp, monster_attack, monster_defence;
} skm_battle;

typedef enum skm_battle_outcome {
  SKM_BATTLE_VICTORY,
  SKM_BATTLE_GAME_OVER,
  SKM_BATTLE_STALEMATE /* neither can hurt the other, so no round is fought */
} skm_battle_outcome;

/* What is left at the end; the fallen have 0 hp. Frozen. */
typedef struct skm_battle_result {
  skm_battle_outcome outcome;
  int64_t rounds;
  double hero_hp; /* exact: whole, or a half */
  int64_t monster_hp;
  int64_t potions;
} skm_battle_result;

/* Takes constant time and allocates nothing. Fails for a number out of its range. */
SKM_API skm_status skm_battle_solve(const skm_battle *battle, skm_battle_result *result, skm_error *error);

/* The mana duel. */

enum {
  SKM_DUEL_MOST_ABILITIES = 1000,
  SKM_DUEL_MOST_HP = 10000, /* and damage */
  SKM_DUEL_MOST_MANA = 1000 /* and cost */
};

/* Hp is at least 1, and the rest at least 0. Frozen. */
typedef struct skm_duelist {
  int hp, mana;
  int ability_count;
  const int *damages, *costs; /* one of each for every ability */
} skm_duelist;

/* Frozen. */
typedef struct skm_duel_result {
  bool starter_wins;
  int turns; /* the winner's own */
} skm_duel_result;

/* Who wins when both play perfectly. It allocates nothing, and fails for a number out of its range. */
SKM_API skm_status skm_duel_solve(const skm_duelist *starter, const skm_duelist *other,
                                  skm_duel_result *result, skm_error *error);

/* The problems as text, as the commands `battle`, `duel` and `rule` read and write them. */

typedef enum skm_language { SKM_LANGUAGE_AS_CALLED, SKM_ENGLISH, SKM_SPANISH } skm_language;

typedef struct skm_classic_options {
  size_t size;                    /* sizeof(skm_classic_options) */
  const skm_allocator *allocator; /* default: malloc */
  const char *input_name;         /* for errors; default "<input>" */
  skm_notice_fn warn;
  void *warn_context;
  skm_language language; /* of a rule's sentence */
  bool json;             /* a JSON object a line */
  bool log;              /* tell each battle or duel too */
} skm_classic_options;

/* Each answers every record of an input of any length, in constant memory. The answers so far are written
 * before each read, and before a bad record ends the call. */
SKM_API skm_status skm_battle_answer_stream(const skm_reader *reader, const skm_classic_options *options,
                                            const skm_writer *writer, skm_error *error);
SKM_API skm_status skm_duel_answer_stream(const skm_reader *reader, const skm_classic_options *options,
                                          const skm_writer *writer, skm_error *error);

/* Answers one battle, given as words such as "pHP=12". */
SKM_API skm_status skm_battle_answer_words(const char *const *words, int count,
                                           const skm_classic_options *options, const skm_writer *writer,
                                           skm_error *error);

/* Applies the rule that the first word names, in English or Spanish, to the other words. With no words, it
 * lists the rules. */
SKM_API skm_status skm_rule_answer_words(const char *const *words, int count,
                                         const skm_classic_options *options, const skm_writer *writer,
                                         skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
