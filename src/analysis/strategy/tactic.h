/* Tactic rules of a simple shape: what their conditions can ask, how they aim, and how they read. */
#ifndef SKM_ANALYSIS_STRATEGY_TACTIC_H
#define SKM_ANALYSIS_STRATEGY_TACTIC_H

#include "analysis/strategy/study.h"
#include "base/output.h"

typedef enum RuleFeatureKind {
  FEATURE_STAT,
  FEATURE_STATUS, /* 1 with it, else 0 */
  FEATURE_SHARED,
  FEATURE_STANDING, /* subject: the side */
  FEATURE_ROUND,
  FEATURE_WAVE,
  FEATURE_WAVE_ROUND,
  FEATURE_CARDS,  /* in the chooser's hand; subject: the action */
  FEATURE_AMOUNT, /* of the window that is open */
  FEATURE_USING,  /* 1 if the action that is reacted to is the subject, else 0 */
  FEATURE_TARGET_HP,
  FEATURE_TARGET_PERCENT /* of its max_hp */
} RuleFeatureKind;

/* A number that a condition can read. */
typedef struct RuleFeature {
  RuleFeatureKind kind;
  int fighter; /* for a stat or a status; SKM_NONE is the chooser */
  uint32_t subject;
} RuleFeature;

/* Either end may be infinite. */
typedef struct RuleCondition {
  RuleFeature feature;
  double low, high;
} RuleCondition;

typedef enum Aim { AIM_ANY, AIM_WEAKEST, AIM_MOST_HURT, AIM_STRONGEST, AIM_NAMED } Aim;

/* An action, and how its target is picked. */
typedef struct AimedAction {
  uint32_t slot;
  Aim aim;
  uint32_t named; /* the fighter, for AIM_NAMED */
} AimedAction;

enum { MOST_CONDITIONS = 3, MOST_RULE_FEATURES = 64, MOST_NAMED_FIGHTERS = 12, MOST_MIXED = 6 };

typedef struct WeightedSlot {
  uint32_t slot, weight;
} WeightedSlot;

typedef struct Tactic {
  AimedAction aimed;
  RuleCondition conditions[MOST_CONDITIONS];
  uint32_t condition_count;
  WeightedSlot mix[MOST_MIXED]; /* if there are two or more, its text draws among them */
  uint32_t mix_count;
} Tactic;

typedef struct TacticList {
  Tactic rules[SKM_MOST_DISTILLED_RULES];
  uint32_t count;
} TacticList;

/* A choice as a rule sees it. */
typedef struct ChoiceView {
  const skm_fight *fight;
  const double *cells;
  uint32_t chooser;
  const Move *moves;
  uint32_t move_count;
} ChoiceView;

/* Whether a formula can name that fighter, in a fight small enough for that to make a good rule. */
bool skm_can_name_fighter(const skm_fight *fight, uint32_t fighter);

/* Stores the features about the state that a role's rules may read, its own first. Returns how many. */
uint32_t skm_list_features(const StrategyStudy *study, const Role *role,
                           RuleFeature features[MOST_RULE_FEATURES]);

/* What a rule for the role's action in `slot` calls the amount of its window: "amount", "dealt", or NULL if
 * it has none. */
const char *skm_amount_word(const skm_fight *fight, const Role *role, uint32_t slot);

/* `target` matters only to the features about it. */
double skm_feature_value(RuleFeature feature, const ChoiceView *view, uint32_t target);

/* The number of the move that an aimed action or a rule makes, or `move_count` if it makes none. Of tied
 * targets, which a fight would draw from, each takes the first. */
uint32_t skm_aimed_move(AimedAction aimed, const ChoiceView *view);
uint32_t skm_tactic_move(const Tactic *tactic, const ChoiceView *view);

bool skm_tactic_reads_target(const Tactic *tactic);

/* Given that first move: the mean of `values`, one for each move, over it and those tied with it; and one of
 * them drawn evenly, as a fight would. */
double skm_aimed_value(AimedAction aimed, const ChoiceView *view, uint32_t first, const double *values);
uint32_t skm_aimed_draw(AimedAction aimed, const ChoiceView *view, uint32_t first, uint64_t *stream);

/* The list as YAML, one rule a line. */
void skm_put_tactics(Output *out, const skm_fight *fight, const Role *role, const TacticList *list);

/* A rule's conditions as a formula, and in words such as "its hp is 11 to 30 and troll has burn". */
void skm_put_conditions(Output *out, const skm_fight *fight, const Role *role, const Tactic *tactic);
void skm_put_conditions_in_words(Output *out, const skm_fight *fight, const Tactic *tactic);

/* Such as "slash on the target with the least hp". */
void skm_put_aimed_in_words(Output *out, const skm_fight *fight, const Role *role, AimedAction aimed);

#endif
