/* A fight: a definition compiled for one roster. It never changes, so threads may share it.
 * It must outlive the states, solvers and players made from it. */
#ifndef SKIRMISH_FIGHT_H
#define SKIRMISH_FIGHT_H

#include <skirmish/definition.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_fight skm_fight;

/* One of the fighters in a fight. They are numbered heroes first, then wave by wave, as listed. Waves are
 * written out: each time round of `times`, and each alternative of `one_of`, is a wave of its own. */
typedef struct skm_fighter {
  const char *name;       /* `goblin_2` if its definition appears more than once */
  const char *definition; /* `goblin` */
  skm_side side;
  int wave;            /* from 0; 0 for heroes */
  skm_tactics tactics; /* how it plays */
  bool has_choices;    /* false if it can never have two moves to choose between */
  int action_count;
  const int *actions; /* as listed, and then its cards */
} skm_fighter;

/* Compiles the definition as it now stands; later edits do not reach the fight. SKM_BAD_INPUT or
 * SKM_OVER_LIMIT for faults that depend on the roster or on values. */
SKM_API skm_status skm_fight_compile(const skm_definition *definition, skm_fight **fight, skm_error *error);

SKM_API void skm_fight_free(skm_fight *fight);

/* The file's title, or its name if it has none. */
SKM_API const char *skm_fight_title(const skm_fight *fight);

/* Things by number and by name. An index out of range gives NULL, and an unknown name SKM_NONE. Names match
 * as they do in a file, whatever their letter case. */
SKM_API int skm_fight_count(const skm_fight *fight, skm_kind kind);
SKM_API const char *skm_fight_name(const skm_fight *fight, skm_kind kind, int index);
SKM_API int skm_fight_find(const skm_fight *fight, skm_kind kind, const char *name);

/* NULL out of range. */
SKM_API const skm_fighter *skm_fight_fighter(const skm_fight *fight, int fighter);

/* The value of a param; NaN out of range. */
SKM_API double skm_fight_param(const skm_fight *fight, int param);

/* Whether a stat of `fighter`, or a shared one if that is SKM_NONE, can change during the fight. */
SKM_API bool skm_fight_stat_changes(const skm_fight *fight, int fighter, int stat);

/* Whether any formula, cost or rule of this fight reads that stat of `fighter` (SKM_NONE: a shared one). */
SKM_API bool skm_fight_stat_matters(const skm_fight *fight, int fighter, int stat);

/* Whether the file says `choose: at_round_start`. */
SKM_API bool skm_fight_commits_at_round_start(const skm_fight *fight);

/* The name of one of the files that the fight was read from, the main one first, with its text and size; NULL
 * past the last. Edits are not in the text. */
SKM_API const char *skm_fight_file(const skm_fight *fight, int index, const char **text, size_t *size);

/* Whether its definition was edited after it was loaded. */
SKM_API bool skm_fight_is_edited(const skm_fight *fight);

/* The file's `goal` as it was typed; NULL if it has none. */
SKM_API const char *skm_fight_goal(const skm_fight *fight);

/* What the model leaves out, of the file and of whatever takes part in this fight; each text once. NULL past
 * the last. `*about` names the fighter, action or status, or is NULL for the file; `about` may be NULL. */
SKM_API int skm_fight_caveat_count(const skm_fight *fight);
SKM_API const char *skm_fight_caveat(const skm_fight *fight, int index, const char **about);

/* Whether the file lists the stat (a shared one if `fighter` is SKM_NONE) under `hidden`. */
SKM_API bool skm_fight_stat_is_hidden(const skm_fight *fight, int fighter, int stat);

/* The window of one of the fighter's reactions; NULL for any other action. */
SKM_API const char *skm_fight_window(const skm_fight *fight, int fighter, int action);

/* Whether the action is a card of the fighter's deck. */
SKM_API bool skm_fight_is_card(const skm_fight *fight, int fighter, int action);

/* How many places of a side are active; 0 if it has no bench. */
SKM_API int skm_fight_active_places(const skm_fight *fight, skm_side side);

/* How many ticks a round lasts; 0 without a timeline. */
SKM_API int skm_fight_round_ticks(const skm_fight *fight);

/* How many waves a whole run meets, and which of those, from 1, a wave numbered as in skm_fighter is (0 out
 * of range). The alternatives of a `one_of` share a number. */
SKM_API int skm_fight_wave_total(const skm_fight *fight);
SKM_API int skm_fight_wave_number(const skm_fight *fight, int wave);

#ifdef __cplusplus
}
#endif
#endif
