/* The choices that studied fighters meet in sampled fights: how often each comes up, what was played, and
 * the action value of each move. */
#ifndef SKM_ANALYSIS_STRATEGY_DECISIONS_H
#define SKM_ANALYSIS_STRATEGY_DECISIONS_H

#include "analysis/strategy/tactic.h"
#include "base/key_table.h"

/* A state in which a studied fighter has something legal to do. */
typedef struct SampledDecision {
  Position position;
  size_t first; /* of its moves and their figures; one more, after them, is for a pass that is not listed */
  uint32_t move_count; /* 0 only while it is new */
  double weight;       /* times a fight */
} SampledDecision;

typedef struct DecisionSet {
  StrategyStudy *study;
  KeyTable decisions; /* by the cells of the state, then its stop or a number of its own */
  VEC(Move) moves;
  VEC(double) plays;  /* times a fight */
  VEC(double) values; /* in the study's unit, and higher is better for the studied side; NaN until rated */
  VEC(double) mixes;  /* the chance that best play makes each; 0 until rated, and after rollouts */
  bool wants_mixes;   /* set by its user */
  bool keeps_replacements; /* set by its user to keep choices from the bench, which no rule can make */
  bool for_rollouts; /* set by its user if the decisions will be rated by them, which limits their number */
  bool is_thinned;   /* only some of the choices were kept */
  size_t rated;      /* decisions so far */
  double rollouts;   /* how many the rating can afford in all */
  double stalls;     /* in the latest fights: the share that did not end */
  double success;    /* in the latest fights: the mean of the goal, for the studied side */
} DecisionSet;

/* How the studied fighters play. */
typedef struct Behaviour {
  skm_tactics tactics;     /* SKM_TACTICS_WRITTEN or SKM_TACTICS_BEST */
  const TacticList *lists; /* if not NULL, one for each role in place of the written ones */
} Behaviour;

DecisionSet skm_decisions_open(StrategyStudy *study);
void skm_decisions_close(DecisionSet *set);

/* Plays fights and adds about `most` of their choices, or fewer if rating them would take too long. It plays
 * for longer the more are wanted, unless the fight has so few states that they only come up again. */
bool skm_decisions_sample(DecisionSet *set, Behaviour behaviour, size_t most);

/* Works out the values of the new decisions: the mean of the goal, with best play from there on. A pass that
 * is not listed is only rated where it was played. */
bool skm_decisions_rate(DecisionSet *set);

/* Instead, for the search player: takes as values how much it likes each move. That is only a rough measure
 * of the chance of a win, but it is free of noise and costs next to nothing. */
bool skm_decisions_ask_policy(DecisionSet *set);

static inline SampledDecision *decision_at(const DecisionSet *set, size_t number) {
  return key_table_value(&set->decisions, number);
}

/* Whether the last of the moves is a pass, as at a reaction. */
static inline bool ends_in_pass(const skm_fight *fight, uint32_t chooser, const Move *moves, uint32_t count) {
  return moves[count - 1].slot == (uint32_t)fight->fighters[chooser].about.action_count &&
         moves[count - 1].target == fight->fighter_count;
}

ChoiceView skm_decisions_view(const DecisionSet *set, size_t number);

/* Puts a machine in a decision's state. */
void skm_decisions_load(const DecisionSet *set, size_t number, Machine *machine);

#endif
