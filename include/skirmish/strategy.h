/* What perfect play does in a fight, what the written tactics lose against it, and short tactics that come
 * close. All of it follows the fight's `goal`. Where a fight is too large to solve, the search player stands
 * in for perfect play. */
#ifndef SKIRMISH_STRATEGY_H
#define SKIRMISH_STRATEGY_H

#include <skirmish/report.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SKM_MOST_DISTILLED_RULES = 20 };

typedef struct skm_strategy_options {
  size_t size;                  /* sizeof(skm_strategy_options) */
  const skm_odds_options *odds; /* how to work out odds; `from` and `only_win` are not read */
  /* Whose play to study, named as for skm_definition_set_tactics, all on one side. Default: the first side
   * that has a perfect player, or else the first that has choices to make. */
  const char *who;
  int most_rules; /* in each distilled list; default 6 */
  bool distill;   /* also find a short list of tactic rules for each of them */
} skm_strategy_options;

/* It never changes, so threads may share it. It does not need its definition to live on. */
typedef struct skm_strategy skm_strategy;

/* Takes a few times as long as the fight's odds under perfect play, and fails as skm_odds_compute does.
 * SKM_BAD_INPUT if `who` is unknown or on both sides. */
SKM_API skm_status skm_strategy_compute(const skm_definition *definition, const skm_strategy_options *options,
                                        skm_strategy **strategy, skm_error *error);

SKM_API void skm_strategy_free(skm_strategy *strategy);

/* The chance of a win and its error when the studied fighters play at random, as written, or at their best.
 * NULL for SKM_TACTICS_WRITTEN if none of them has tactics. */
SKM_API const skm_odds *skm_strategy_odds(const skm_strategy *strategy, skm_tactics tactics);

/* The same when they follow the distilled lists; NULL if there are none. */
SKM_API const skm_odds *skm_strategy_distilled_odds(const skm_strategy *strategy);

/* Distilled list number `index`, and in `*who` whom it is for: both as skm_definition_set_rules takes them.
 * NULL past the last. */
SKM_API const char *skm_strategy_rules(const skm_strategy *strategy, int index, const char **who);

/* The fight that was studied. It gives the names of the fighters and actions below. */
SKM_API const skm_fight *skm_strategy_fight(const skm_strategy *strategy);

typedef struct skm_strategy_summary {
  const char *who;
  skm_side side;
  bool has_choices;     /* else there is nothing to find but the odds */
  bool estimated;       /* the search player stood in for perfect play */
  bool mistakes_sought; /* false without tactics, or in a fight too long to look for them */
  bool line_cut_short;  /* the line lists only its first 40 moves */
  skm_outcome line_outcome;
  int line_rounds;
  double opening_share; /* of fights whose first real choice is that of skm_strategy_opening */
} skm_strategy_summary;

SKM_API const skm_strategy_summary *skm_strategy_summarize(const skm_strategy *strategy);

/* A move of a studied fighter, where it has two or more. */
typedef struct skm_strategy_move {
  int round, fighter;
  double heroes_hp, monsters_hp; /* of those on the field, added up */
  skm_choice choice; /* without an action: a pass at a reaction, or a replacement from the bench */
  double win;        /* the heroes' chance after it; NaN if it is not known */
  double goal;       /* the same for the mean of the fight's `goal`; NaN if it has none */
  double mix;        /* the chance that best play makes it there: 1 or 0, unless both sides commit unseen */
} skm_strategy_move;

/* A kind of situation in which the written tactics use one action where another would do better. */
typedef struct skm_strategy_mistake {
  const char *who;
  const char *formula, *situation; /* its conditions, as a formula and in words; both empty if it has none */
  int played, better;              /* actions; SKM_NONE for a pass */
  const char *advice;              /* the better action with its aim, in words */
  double times;                    /* a fight */
  double cost;                     /* each time, in the goal or else in chance of a win */
} skm_strategy_mistake;

/* How often an action is the best choice, over the states in which the choice matters. */
typedef enum skm_dominance {
  SKM_SOMETIMES_BEST,
  SKM_NEVER_BEST,
  SKM_ALWAYS_BEST,
  SKM_NEVER_MATTERS
} skm_dominance;

typedef struct skm_strategy_action {
  const char *who;
  int action;
  skm_dominance dominance;
  double uses; /* by all of that name in one fight, under best play */
} skm_strategy_action;

/* Each gives item number `index`, or NULL past the last: the moves of the commonest first choice, best first;
 * the moves of one typical fight under best play; the mistakes, costliest first; and the studied fighters'
 * actions, as listed. */
SKM_API const skm_strategy_move *skm_strategy_opening(const skm_strategy *strategy, int index);
SKM_API const skm_strategy_move *skm_strategy_line(const skm_strategy *strategy, int index);
SKM_API const skm_strategy_mistake *skm_strategy_mistakes(const skm_strategy *strategy, int index);
SKM_API const skm_strategy_action *skm_strategy_actions(const skm_strategy *strategy, int index);

/* Writes all that was found, as text or JSON. SKM_BAD_INPUT for SKM_LAYOUT_CSV. */
SKM_API skm_status skm_strategy_write(const skm_strategy *strategy, const skm_style *style,
                                      const skm_writer *writer, skm_error *error);

/* Writes the best move of every perfect player in every state, as CSV, with the studied fighters among the
 * perfect. For a fight that is too large, it writes the search player's moves in a sample of states.
 * `*method` says which it was, SKM_METHOD_EXACT or SKM_METHOD_SEARCHED; `method` may be NULL. */
SKM_API skm_status skm_strategy_write_policy(const skm_definition *definition,
                                             const skm_strategy_options *options, const skm_writer *writer,
                                             skm_method *method, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
