/* The results of balancing as data: grids of odds, tunings, comparisons, details and checkups. Each has a
 * _write function, whose output is that of the matching call in balance.h.
 *
 * A call fails as its match in balance.h does. Of the options it reads `odds`, `notice` and the fields that
 * name it. No result needs its definition to live on. Threads may share any result but a grid that is being
 * added to. */
#ifndef SKIRMISH_ANALYSIS_H
#define SKIRMISH_ANALYSIS_H

#include <skirmish/balance.h>
#include <skirmish/roll.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Figures go by number: these four, then the fight's measures in order, then `goal` if it has one. */
enum { SKM_FIGURE_WIN, SKM_FIGURE_LOSS, SKM_FIGURE_DRAW, SKM_FIGURE_ROUNDS, SKM_FIGURE_FIRST_MEASURE };

/* What a result is about. */
typedef struct skm_subject {
  const char *title;
  const char *const *figures; /* the name of each */
  size_t figure_count;
  const char *const *caveats; /* what the model leaves out; show them beside the verdict */
  size_t caveat_count;
  const char *goal; /* as typed; NULL if the fight has none */
  int main_figure;  /* what perfect play follows: the goal, or else the chance of a win */
} skm_subject;

/* How far some figures can be trusted. Frozen. */
typedef struct skm_certainty {
  skm_method method;
  uint64_t fights;     /* 0 if solved */
  bool settled;        /* solved whole, so that a chance of 0 means never */
  uint64_t unfinished; /* of the fights, those that reached the limit on turns */
} skm_certainty;

/* The odds of one version of a fight. The fields that skm_odds also has mean the same. */
typedef struct skm_point {
  uint64_t index;           /* its number in a grid, or its position on a tuning's axis */
  const skm_error *failure; /* NULL unless this version is faulty or too large; then its figures are NaN */
  skm_certainty certainty;
  double error, low, high; /* of `win` */
  uint64_t states;
  bool heroes_choose, monsters_choose;
  size_t figure_count;
  const double *figures;
  /* For each figure from `rounds` on: the goal's error, or the bound on a solved mean that is not good to
   * nine digits, which may be infinite; else 0. */
  const double *errors;
} skm_point;

/* The values that one name takes. */
typedef struct skm_axis skm_axis;

SKM_API const char *skm_axis_name(const skm_axis *axis);
SKM_API uint64_t skm_axis_count(const skm_axis *axis);

/* NaN for a formula or a fighter, and out of range. */
SKM_API double skm_axis_number(const skm_axis *axis, uint64_t position);

/* The value as skm_definition_set takes it, written in `room` if need be; NULL out of range. */
SKM_API const char *skm_axis_label(const skm_axis *axis, uint64_t position, skm_digits *room);

/* Grids: sweeps and matchups. */

/* A step along one axis that moves the grid's figure more than the other steps do. Frozen. */
typedef struct skm_breakpoint {
  size_t axis;
  uint64_t point; /* at which the step ends */
  double change;
} skm_breakpoint;

/* Frozen. */
typedef struct skm_standing {
  size_t fighter;   /* its position on either axis */
  double rating;    /* Elo; NaN if all of its fights failed */
  double score;     /* its mean share of a fight, with half for a draw */
  const char *rank; /* NULL without a rating */
} skm_standing;

/* Numbered points, which can be worked out in any order and in slices. Each is the same wherever and whenever
 * that is done. */
typedef struct skm_grid {
  const skm_subject *subject;
  const skm_axis *const *axes; /* the names that a sweep varies; in matchups, `hero` and `monster` */
  size_t axis_count;
  int figure; /* that charts and breakpoints follow */
  uint64_t count, finished;
  /* These are empty until every point is finished. */
  const skm_breakpoint *breakpoints; /* of a sweep: axis by axis, the steepest first */
  size_t breakpoint_count;
  const skm_standing *standings; /* of matchups: the best first */
  size_t standing_count;
} skm_grid;

/* Each plans what skm_sweep or skm_matchups works out, but no point yet. The grid keeps calling the options'
 * `progress` and `notice` during later work. */
SKM_API skm_status skm_sweep_create(const skm_definition *definition, const char *const *vary, size_t count,
                                    const skm_balance_options *options, skm_grid **grid, skm_error *error);
SKM_API skm_status skm_matchups_create(const skm_definition *definition, const char *const *fighters,
                                       size_t count, const skm_balance_options *options, skm_grid **grid,
                                       skm_error *error);

SKM_API void skm_grid_free(skm_grid *grid);

/* Receives a point. Returning false ends the work with SKM_CANCELLED. */
typedef bool (*skm_point_fn)(void *context, const skm_point *point);

/* Finishes up to `count` points from number `first` on, and passes each in order to `take`, which may be
 * NULL. After a failure, the points that were finished are kept. */
SKM_API skm_status skm_grid_work(skm_grid *grid, uint64_t first, uint64_t count, skm_point_fn take,
                                 void *context, skm_error *error);

/* NULL if it is not finished. */
SKM_API const skm_point *skm_grid_point(const skm_grid *grid, uint64_t point);

/* Where a point lies on an axis; UINT64_MAX if either is out of range. */
SKM_API uint64_t skm_grid_position(const skm_grid *grid, uint64_t point, size_t axis);

/* Writes the finished points among `count` from `first` on, as text that skm_grid_restore reads. */
SKM_API skm_status skm_grid_save(const skm_grid *grid, uint64_t first, uint64_t count,
                                 const skm_writer *writer, skm_error *error);

/* Adds the points of one or more such texts, as from another process. SKM_BAD_INPUT if they are of a grid
 * that was created in another way. A damaged line is skipped, so its point stays unfinished. */
SKM_API skm_status skm_grid_restore(skm_grid *grid, const skm_reader *reader, skm_error *error);

/* SKM_BAD_INPUT unless every point is finished. */
SKM_API skm_status skm_grid_write(const skm_grid *grid, const skm_style *style, const skm_writer *writer,
                                  skm_error *error);

/* One point, as the JSON object that the whole grid has for it. SKM_BAD_INPUT if it is not finished. */
SKM_API skm_status skm_grid_write_point(const skm_grid *grid, uint64_t point, const skm_writer *writer,
                                        skm_error *error);

/* Tuning. */

typedef enum skm_relation { SKM_EQUAL, SKM_AT_LEAST, SKM_AT_MOST } skm_relation;

typedef struct skm_tuning {
  const skm_subject *subject;
  const skm_axis *axis;
  int figure; /* the target: this figure, in that relation to `target` */
  skm_relation relation;
  double target;
  bool met;
  double value;                  /* that meets it, or else comes nearest; NaN for a formula */
  const char *label;             /* the same, as skm_definition_set takes it */
  const skm_point *chosen;       /* the odds with that value */
  const skm_point *const *tried; /* in the order of the axis */
  size_t tried_count;
  size_t crossings; /* the places where the figure was seen to pass the target */
  bool monotone;    /* as far as was seen */
  bool undecided;   /* at some value, unfinished fights or wide bounds leave open whether it is met */
} skm_tuning;

SKM_API skm_status skm_tuning_compute(const skm_definition *definition, const char *vary, const char *target,
                                      const skm_balance_options *options, skm_tuning **tuning,
                                      skm_error *error);
SKM_API void skm_tuning_free(skm_tuning *tuning);
SKM_API skm_status skm_tuning_write(const skm_tuning *tuning, const skm_style *style,
                                    const skm_writer *writer, skm_error *error);

/* Comparing. */

/* Frozen. */
typedef struct skm_difference {
  const char *name;
  int figure; /* in the first version */
  double values[2];
  double change;    /* the second less the first */
  double margin;    /* a bound if both are solved, else half the width of the 95% interval; NaN if unknown */
  bool significant; /* the change is larger than that */
} skm_difference;

typedef struct skm_comparison {
  const skm_subject *subject; /* the first version's, with the caveats of both */
  const char *labels[2];
  skm_certainty certainty[2];
  const skm_difference *differences; /* for each figure that both have, in order */
  size_t count;
} skm_comparison;

SKM_API skm_status skm_comparison_compute(const skm_definition *first, const skm_definition *second,
                                          const char *const labels[2], const skm_balance_options *options,
                                          skm_comparison **comparison, skm_error *error);
SKM_API void skm_comparison_free(skm_comparison *comparison);
SKM_API skm_status skm_comparison_write(const skm_comparison *comparison, const skm_style *style,
                                        const skm_writer *writer, skm_error *error);

/* Details. */

/* The chance that a fight ends with this value, and that it does so in a win. Frozen. */
typedef struct skm_share {
  double value, chance, win_chance;
} skm_share;

/* In rising order of value. Frozen. */
typedef struct skm_distribution {
  const skm_share *shares;
  size_t count;
} skm_distribution;

/* Means for one fight. Frozen. */
typedef struct skm_action_use {
  double uses;
  double damage; /* hp that the other side lost while the action ran; always sampled */
} skm_action_use;

/* Frozen. */
typedef struct skm_fighter_details {
  const skm_action_use *actions; /* in the order of skm_fighter.actions */
  double passes;                 /* turns on which nothing was legal or no rule fired */
  const double *hp; /* the mean at the start, then after each round; an ended fight keeps its last */
  double max_hp;    /* at the start */
} skm_fighter_details;

/* What one more point of a stat does to the subject's main figure. Frozen. */
typedef struct skm_worth {
  const char *name;   /* as skm_definition_set takes it */
  double value, step; /* the step is 1, or 0.01 for a chance */
  double change;      /* NaN if the fight fails with that value */
  double margin;      /* a bound, or half the width of the 95% interval */
  bool significant;   /* the change is larger than that */
} skm_worth;

typedef struct skm_details {
  const skm_subject *subject;
  const skm_fight *fight; /* for the names of its fighters and actions */
  const skm_odds *odds;
  bool exact;              /* the distributions, uses and passes; damage and hp are always sampled */
  uint64_t fights;         /* behind whatever is sampled */
  skm_distribution rounds; /* of the first `round_count` rounds */
  size_t round_count;      /* enough for 99.99% of the fights that end, and at most 1,000 */
  const skm_distribution *measures;
  const skm_fighter_details *fighters;
  double damage[2];        /* the mean that each side deals, by any means */
  double other_damage[2];  /* the part of it outside the side's actions, as by poison or the other's recoil */
  const skm_worth *worths; /* the largest change first; none with the option `skip_worth` */
  size_t worth_count;
  size_t unweighed; /* the stats past the limit of 200 */
  skm_certainty worth_certainty;
} skm_details;

SKM_API skm_status skm_details_compute(const skm_definition *definition, const skm_balance_options *options,
                                       skm_details **details, skm_error *error);
SKM_API void skm_details_free(skm_details *details);
SKM_API skm_status skm_details_write(const skm_details *details, const skm_style *style,
                                     const skm_writer *writer, skm_error *error);

/* Checking. */

typedef enum skm_judgement {
  SKM_HOLDS,
  SKM_HOLDS_WITHIN_NOISE, /* it lies outside, but by no more than sampling explains */
  SKM_TOO_LOW,
  SKM_TOO_HIGH,
  SKM_NEVER_ENDS, /* so the fight has no such figure */
  SKM_UNFINISHED, /* fights that reached the limit on turns leave it open */
  SKM_UNDECIDED   /* its bounds reach outside the range */
} skm_judgement;

/* One range under `expect`. */
typedef struct skm_finding {
  const char *settings; /* of its case, such as "knight.potions=0, best heroes" */
  const char *name;     /* of the figure, as typed */
  int figure;
  double low, high; /* the range */
  double value;     /* NaN if the fight has none */
  skm_certainty certainty;
  skm_judgement judgement;
  bool passed;
  const char *file; /* where the range is written */
  int line, column;
} skm_finding;

typedef struct skm_checkup {
  const skm_subject *subject;
  const char *name;          /* of the file */
  bool passed;               /* no error, every range held, and with the option `strict` no warning */
  bool has_fight;            /* else it was only loaded, as a bestiary is */
  const skm_error *messages; /* its warnings and errors, as `notice` got them */
  size_t message_count;
  const skm_finding *const *findings;
  size_t finding_count;
} skm_checkup;

/* An error in the fight is no failure of the call: it is among the messages. */
SKM_API skm_status skm_checkup_compute(const skm_definition *definition, const skm_balance_options *options,
                                       skm_checkup **checkup, skm_error *error);
SKM_API void skm_checkup_free(skm_checkup *checkup);
SKM_API skm_status skm_checkup_write(const skm_checkup *checkup, const skm_style *style,
                                     const skm_writer *writer, skm_error *error);

/* Dice. */

/* Writes the `roll` that was worked out from this formula and these options. */
SKM_API skm_status skm_roll_write(const char *formula, const skm_roll_options *options, const skm_roll *roll,
                                  const skm_style *style, const skm_writer *writer, skm_error *error);

/* A formula's mean and deviation at every point of a grid, the last axis changing fastest. */
typedef struct skm_roll_table {
  const char *formula;
  const skm_axis *const *axes;
  size_t axis_count;
  size_t count;
  const double *means, *deviations;
} skm_roll_table;

/* Each `vary` text gives numbers for a name in the formula. SKM_OVER_LIMIT past 10,000 points. */
SKM_API skm_status skm_roll_table_compute(const char *formula, const char *const *vary, size_t count,
                                          const skm_roll_options *options, skm_roll_table **table,
                                          skm_error *error);
SKM_API void skm_roll_table_free(skm_roll_table *table);
SKM_API skm_status skm_roll_table_write(const skm_roll_table *table, const skm_style *style,
                                        const skm_writer *writer, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
