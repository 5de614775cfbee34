/* The odds of a fight, solved or sampled. Equal fights and options give equal figures on every machine and
 * with any number of threads. */
#ifndef SKIRMISH_ODDS_H
#define SKIRMISH_ODDS_H

#include <skirmish/state.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What to try. */
typedef enum skm_approach {
  SKM_AUTOMATIC, /* solve if that takes a few seconds at most, else sample */
  SKM_SOLVE,     /* solve however long it takes; SKM_OVER_LIMIT past `memory` */
  SKM_SIMULATE,  /* sample, with the solved strategy for perfect players if that fits */
  SKM_SEARCH     /* sample, with the search player standing in for perfect players */
} skm_approach;

/* How an answer was found. */
typedef enum skm_method {
  SKM_METHOD_EXACT,     /* `error` truly bounds the error of `win`, and is at most 1e-9 */
  SKM_METHOD_BOUNDED,   /* solved, but `win` is only known to lie in low..high */
  SKM_METHOD_SIMULATED, /* low..high is the 95% Wilson interval, and `error` half its width */
  SKM_METHOD_SEARCHED   /* simulated, with a strong player standing in for perfect play */
} skm_method;

/* What an answer's interval says of perfect play. The interval is that of `goal` if there is one, else of
 * `win`. A search player may fall short of perfect play by any amount, which no interval covers. */
typedef enum skm_claim {
  SKM_CLAIM_HOLDS,    /* it holds the true value: surely if solved, and 95 times in 100 if sampled */
  SKM_CLAIM_AT_LEAST, /* the search player played the heroes, so perfect ones reach at least its low end */
  SKM_CLAIM_AT_MOST,  /* it played the monsters, so perfect ones allow at most its high end */
  SKM_CLAIM_NOTHING   /* it played both sides, and the true value may lie anywhere */
} skm_claim;

struct skm_trained;

typedef struct skm_odds_options {
  size_t size; /* sizeof(skm_odds_options) */
  skm_approach approach;
  int threads;           /* for sampling; default 1 */
  int effort;            /* of the search player, 1 to 5; default 2 */
  int max_turns;         /* a sampled fight this long is an unfinished draw; default 10,000 */
  uint64_t seed;         /* any value; 0 is a seed like any other, and the command line's default is 1 */
  uint64_t fights;       /* to sample; default 200,000, or fewer if they are long */
  double precision;      /* instead of `fights`: sample until `error` is at most this */
  uint64_t memory;       /* the most bytes that the solver may take; default 1 GiB */
  const skm_state *from; /* a state of this fight to start from; its dice are not seen */
  skm_progress_fn progress;
  void *progress_context;
  bool only_win;    /* skip every figure but `win` and its error */
  bool shared_dice; /* sample roll by roll, so that two versions of a fight meet the same luck */
  const struct skm_trained *trained; /* what the search player goes by, in place of training anew */
} skm_odds_options;

/* Any thread may read it. A figure that was skipped or has no meaning is NaN. */
typedef struct skm_odds {
  skm_method method;
  double win, loss, draw;
  double error;
  double low, high;    /* the interval for `win` */
  double rounds;       /* the mean round in which the fight ends, over the fights that do */
  double endless;      /* the part of `draw` that never ends, or was not finished */
  uint64_t states;     /* solved; 0 if sampled */
  uint64_t fights;     /* sampled; 0 if solved */
  uint64_t unfinished; /* of those, the ones that reached `max_turns` */
  int effort;          /* of the search player; 0 if it did not play */
  bool heroes_choose;  /* whether a side has a perfect player with choices to make */
  bool monsters_choose;
  int opener;         /* the fighter whose perfect choice surely comes first; else SKM_NONE */
  skm_choice opening; /* its best move, if solved */
  const char *note;   /* why it was not solved, or why the bound is wide; else NULL */
  double goal;        /* the mean of the fight's `goal`; NaN if it has none */
  double goal_error;  /* as `error`. With a goal, "exact" means that this is at most 1e-9 of `goal`, and `win`
                         describes the strategy found */
  double rounds_error; /* as skm_odds_measure_error */
  skm_claim claim;
  int mix_count;  /* moves that the opener mixes; 1 if it always makes `opening`, and 0 without an opener */
  int wave_count; /* 0 unless the fight has several waves */
} skm_odds;

/* Works out the odds. Fails on a script error, on SKM_SOLVE past the memory budget (the message says which
 * stats make the fight so large), or when cancelled. */
SKM_API skm_status skm_odds_compute(const skm_fight *fight, const skm_odds_options *options, skm_odds **odds,
                                    skm_error *error);

SKM_API void skm_odds_free(skm_odds *odds);

/* The chance that a fighter has hp left at the end (or, in a fight without one, for ever). */
SKM_API double skm_odds_survives(const skm_odds *odds, int fighter);

/* A measure's mean over the fights that end, and over those that the heroes win. */
SKM_API double skm_odds_measure(const skm_odds *odds, int measure);
SKM_API double skm_odds_measure_if_win(const skm_odds *odds, int measure);

/* Bounds on the errors of those, if solved; else NaN. Where a fight grows without end and was cut off, they
 * rest on how the mean moved as the cut moved out, and are infinite if it did not settle. */
SKM_API double skm_odds_measure_error(const skm_odds *odds, int measure);
SKM_API double skm_odds_measure_if_win_error(const skm_odds *odds, int measure);

/* The chance that the opener makes move `index` of its mix, likeliest first. Stores that move in `choice`
 * unless that is NULL. */
SKM_API double skm_odds_mix(const skm_odds *odds, int index, skm_choice *choice);

/* The chance that a wave, counted from 0, is reached, and a measure's mean as it enters. */
SKM_API double skm_odds_wave_reached(const skm_odds *odds, int wave);
SKM_API double skm_odds_wave_measure(const skm_odds *odds, int wave, int measure);

/* skm_odds_compute in slices, for a caller that must keep drawing frames. However it is sliced, it ends with
 * the same figures. One thread at a time may use a task. */
typedef struct skm_odds_task skm_odds_task;

/* Checks the options and does no work. The fight, and what the options point to, must outlive the task. */
SKM_API skm_status skm_odds_task_create(const skm_fight *fight, const skm_odds_options *options,
                                        skm_odds_task **task, skm_error *error);

SKM_API void skm_odds_task_free(skm_odds_task *task);

/* Works for about `steps` steps, or to the end if that is 0, and says in `*done` whether the odds are final.
 * A million steps take a few milliseconds. A slice overruns to finish one loop of states, or the figures of a
 * solved fight; `progress` is still called meanwhile. After a failure, every call fails alike. */
SKM_API skm_status skm_odds_task_work(skm_odds_task *task, uint64_t steps, bool *done, skm_error *error);

/* The final odds, or the estimate from the fights sampled so far, or NULL if there is none yet. While a fight
 * without perfect players is being solved, a few are sampled for this. Good until the next work. */
SKM_API const skm_odds *skm_odds_task_current(const skm_odds_task *task);

/* "solving", "training", "sampling" or "done", with its progress as skm_progress_fn has it. Either pointer
 * may be NULL. */
SKM_API const char *skm_odds_task_stage(const skm_odds_task *task, uint64_t *done, uint64_t *total);

/* "exact", "bounded", "simulated" or "searched", as static text; NULL for any other value. */
SKM_API const char *skm_method_name(skm_method method);

#ifdef __cplusplus
}
#endif
#endif
