/* The insides of an skm_strategy, and the parts of a study that fill it. */
#ifndef SKM_ANALYSIS_STRATEGY_FINDINGS_H
#define SKM_ANALYSIS_STRATEGY_FINDINGS_H

#include "analysis/strategy/study.h"
#include "base/output.h"

/* One choice of a studied fighter. */
typedef struct Moment {
  int round, chooser;
  double hp[2];      /* of each side's fighters on the field, added up */
  skm_choice choice; /* the best */
  double win;        /* after it; NaN if it is not known */
} Moment;

typedef struct RatedChoice {
  skm_choice choice;
  double win;
} RatedChoice;

/* The first real choice, as it most often comes up. */
typedef struct Opening {
  Moment moment;
  double share;               /* of fights that come to just this */
  const RatedChoice *choices; /* best first */
  uint32_t choice_count;      /* 0 if there is no opening to tell of */
} Opening;

enum { MOST_LINE_MOMENTS = 40, MOST_MISTAKES = 5 };

/* One fight under best play. */
typedef struct BestLine {
  Moment moments[MOST_LINE_MOMENTS];
  uint32_t moment_count;
  bool is_cut_short;
  skm_outcome outcome;
  int rounds;
} BestLine;

typedef struct Mistake {
  const char *who;
  const char *formula, *situation; /* the same conditions two ways; both empty if there are none */
  int played, better;              /* actions; SKM_NONE for a pass */
  const char *advice;              /* the better action with its aim */
  double times;                    /* a fight */
  double cost;                     /* in chance of a win, each time */
} Mistake;

typedef enum Verdict { VERDICT_SOMETIMES, VERDICT_NEVER, VERDICT_ALWAYS, VERDICT_NO_CHOICE } Verdict;

typedef struct ActionVerdict {
  const char *who;
  int action;
  double uses; /* by all of that name in one fight, under best play */
  Verdict verdict;
} ActionVerdict;

typedef struct RuleList {
  const char *who, *yaml;
} RuleList;

struct skm_strategy {
  Arena arena; /* holds this struct too */
  skm_fight *fight;
  const char *who;
  skm_side side;
  bool has_choices, is_searched;
  skm_odds *odds[SKM_TACTICS_BEST + 1], *distilled_odds;
  Opening opening;
  BestLine line;
  bool mistakes_sought; /* false without tactics, or in a fight too long to look for them */
  Mistake mistakes[MOST_MISTAKES];
  uint32_t mistake_count;
  ActionVerdict *verdicts;
  uint32_t verdict_count;
  RuleList *lists;
  uint32_t list_count;
};

/* Each fills its part of the strategy, and fails to the study's error. */
bool skm_find_opening(Study *study, skm_strategy *strategy);
bool skm_find_best_line(Study *study, skm_strategy *strategy);
bool skm_find_verdicts(Study *study, skm_strategy *strategy);
bool skm_find_mistakes(Study *study, skm_strategy *strategy);
bool skm_distill(Study *study, skm_strategy *strategy);

/* Moves the text out of an Output that has no writer, into the strategy. NULL if memory was refused. */
const char *skm_strategy_keep(skm_strategy *strategy, Output *text);

#endif
