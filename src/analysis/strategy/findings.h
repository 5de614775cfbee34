/* The insides of an skm_strategy, and the parts of a study that fill it. */
#ifndef SKM_ANALYSIS_STRATEGY_FINDINGS_H
#define SKM_ANALYSIS_STRATEGY_FINDINGS_H

#include "analysis/strategy/study.h"
#include "base/output.h"

enum { MOST_LINE_MOVES = 40, MOST_MISTAKES = 5 };

typedef struct RuleList {
  const char *who, *yaml;
} RuleList;

struct skm_strategy {
  Arena arena; /* holds this struct too */
  skm_fight *fight;
  skm_strategy_summary summary;
  skm_odds *odds[SKM_TACTICS_BEST + 1], *distilled_odds;
  skm_strategy_move *opening;
  skm_strategy_move line[MOST_LINE_MOVES];
  skm_strategy_mistake mistakes[MOST_MISTAKES];
  skm_strategy_action *actions;
  uint32_t opening_count, line_count, mistake_count, action_count;
  RuleList *lists;
  uint32_t list_count;
};

/* Each fills its part of the strategy, and fails to the study's error. */
bool skm_find_opening(StrategyStudy *study, skm_strategy *strategy);
bool skm_find_best_line(StrategyStudy *study, skm_strategy *strategy);
bool skm_find_dominance(StrategyStudy *study, skm_strategy *strategy);
bool skm_find_mistakes(StrategyStudy *study, skm_strategy *strategy);
bool skm_distill(StrategyStudy *study, skm_strategy *strategy);

/* Moves the text out of an Output that has no writer, into the strategy. NULL if memory was refused. */
const char *skm_strategy_keep(skm_strategy *strategy, Output *text);

#endif
