/* Tactic rules of a simple shape: what their conditions can ask, how they aim, and how they read. */
#ifndef SKM_ANALYSIS_STRATEGY_TACTIC_H
#define SKM_ANALYSIS_STRATEGY_TACTIC_H

#include "analysis/strategy/study.h"
#include "base/output.h"

typedef enum ClueKind {
  CLUE_STAT,
  CLUE_STATUS, /* 1 with it, else 0 */
  CLUE_SHARED,
  CLUE_STANDING, /* subject: the side */
  CLUE_ROUND,
  CLUE_TARGET_HP,
  CLUE_TARGET_PERCENT /* of its max_hp */
} ClueKind;

/* A number that a condition can read. */
typedef struct Clue {
  ClueKind kind;
  int fighter; /* for a stat or a status; SKM_NONE is the chooser */
  uint32_t subject;
} Clue;

/* Either end may be infinite. */
typedef struct Condition {
  Clue clue;
  double low, high;
} Condition;

typedef enum Aim { AIM_ANY, AIM_WEAKEST, AIM_MOST_HURT, AIM_STRONGEST, AIM_NAMED } Aim;

/* An action, and how its target is picked. */
typedef struct Intent {
  uint32_t slot;
  Aim aim;
  uint32_t named; /* the fighter, for AIM_NAMED */
} Intent;

enum { MOST_CONDITIONS = 3, MOST_CLUES = 64, MOST_NAMED_FIGHTERS = 12 };

typedef struct Tactic {
  Intent intent;
  Condition conditions[MOST_CONDITIONS];
  uint32_t condition_count;
} Tactic;

typedef struct TacticList {
  Tactic rules[SKM_MOST_DISTILLED_RULES];
  uint32_t count;
} TacticList;

/* A choice as a rule sees it. */
typedef struct Scene {
  const skm_fight *fight;
  const double *cells;
  uint32_t chooser;
  const Move *moves;
  uint32_t move_count;
} Scene;

/* Whether a formula can name that fighter, in a fight small enough for that to make a good rule. */
bool skm_can_name_fighter(const skm_fight *fight, uint32_t fighter);

/* Stores the clues about the state that a role's rules may read, its own first. Returns how many. */
uint32_t skm_list_clues(const Study *study, const Role *role, Clue clues[MOST_CLUES]);

/* `target` matters only to the clues about it. */
double skm_clue_value(Clue clue, const Scene *scene, uint32_t target);

/* The number of the move that an intent or a rule makes, or `move_count` if it makes none. Of tied targets,
 * which a fight would draw from, each takes the first. */
uint32_t skm_intent_move(Intent intent, const Scene *scene);
uint32_t skm_tactic_move(const Tactic *tactic, const Scene *scene);

/* Given that first move: the mean of `worths`, one for each move, over it and those tied with it; and one of
 * them drawn evenly, as a fight would. */
double skm_intent_worth(Intent intent, const Scene *scene, uint32_t first, const double *worths);
uint32_t skm_intent_draw(Intent intent, const Scene *scene, uint32_t first, uint64_t *stream);

/* The list as YAML, one rule a line. */
void skm_put_tactics(Output *out, const skm_fight *fight, const Role *role, const TacticList *list);

/* A rule's conditions as a formula, and in words such as "its hp is 11 to 30 and troll has burn". */
void skm_put_conditions(Output *out, const skm_fight *fight, const Tactic *tactic);
void skm_put_conditions_in_words(Output *out, const skm_fight *fight, const Tactic *tactic);

/* Such as "slash on the target with the least hp". */
void skm_put_intent_in_words(Output *out, const skm_fight *fight, const Role *role, Intent intent);

#endif
