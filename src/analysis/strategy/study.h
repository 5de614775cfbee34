/* A fight set up for studying how some of its fighters should play. */
#ifndef SKM_ANALYSIS_STRATEGY_STUDY_H
#define SKM_ANALYSIS_STRATEGY_STUDY_H

#include "odds/player.h"
#include <math.h>
#include <skirmish/strategy.h>

/* Studied fighters that share one list of tactics: all of a definition, or a single fighter. */
typedef struct Role {
  const char *name;
  const skm_fighter *about; /* of the first of them */
  uint32_t first, size;
} Role;

typedef struct StrategyStudy {
  Arena arena; /* for whatever lasts no longer than the study */
  skm_strategy_options options;
  skm_odds_options odds;
  const char *who;
  skm_side side;
  skm_definition *definition; /* with the studied fighters' own tactics */
  skm_fight *fight;           /* compiled from it */
  skm_fight *random_fight;    /* the same, with them playing at random */
  bool has_tactics;
  bool is_unseen;    /* perfect players on both sides commit unseen, and so mix their moves */
  double value_unit; /* 1, or about the goal's mean: values are measured in it, so that a point is 1% of it */
  Role *roles;
  uint32_t role_count;
  int *role_of;       /* for each fighter; SKM_NONE unless it is studied and has choices */
  skm_player *player; /* plays the studied fighters, and those that play perfectly anyway */
  skm_error *error;
} StrategyStudy;

/* Solves or trains. Unless it `compares`, the study drops the written tactics, and with them whatever only
 * they read. Failures go to `error`, now and later. Close the study either way. */
bool skm_strategy_study_open(StrategyStudy *study, const skm_definition *definition,
                             const skm_strategy_options *options, bool compares, skm_error *error);
void skm_strategy_study_close(StrategyStudy *study);

/* SKM_NONE for the slot of a pass. */
static inline int role_action(const Role *role, uint32_t slot) {
  return slot < (uint32_t)role->about->action_count ? role->about->actions[slot] : SKM_NONE;
}

static inline bool study_is_exact(const StrategyStudy *study) {
  return study->player->source->solution != NULL;
}

/* The role of the studied fighter that is choosing at a stop; else SKM_NONE. */
static inline int choosing_role(const StrategyStudy *study, Stop stop) {
  return stop_is_choice(stop) ? study->role_of[stop_fighter(stop)] : SKM_NONE;
}

/* What best play makes as high or as low as it can. */
static inline double goal_or_win(const skm_odds *odds) {
  return isnan(odds->goal) ? odds->win : odds->goal;
}

/* Turns a figure for the heroes into one that is higher the better for the studied side. */
static inline double for_studied_side(const StrategyStudy *study, double figure) {
  return study->side == SKM_HEROES ? figure : -figure;
}

/* Zeroes in `cells`, a copy of the machine's, what a fighter that is committing cannot see. */
void skm_hide_enemy_plans(const Machine *machine, double *cells);

/* Makes room for every part of an Advice, which lasts as long as the study. */
bool skm_study_room_for_advice(StrategyStudy *study, Advice *advice);

/* The dice of the study's fight `number`, which no reported odds are sampled on. */
uint64_t skm_study_dice(const StrategyStudy *study, uint64_t number);

/* Passes on the error of a failed call on the solution. Returns false. */
bool skm_study_fail_as_solution(const StrategyStudy *study);

#endif
