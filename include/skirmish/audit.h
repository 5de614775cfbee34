/* An audit: a row for every fight of a game, with the level, or any other value, at which it meets a target.
 *
 * Its pieces of work are numbered, the fights first and then the maps. They can be done in any order and in
 * slices, and each comes out the same wherever and whenever it is done. One thread at a time may use an
 * audit. A figure that has no meaning, or is not worked out yet, is NaN. */
#ifndef SKIRMISH_AUDIT_H
#define SKIRMISH_AUDIT_H

#include <skirmish/analysis.h>
#include <skirmish/rpgmaker.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_audit_options {
  size_t size; /* sizeof(skm_audit_options) */
  /* Its `odds`, `notice` and `allocator` are kept for later work. Without a number of `fights`, sampling
   * stops once the verdict is clear, or at 300. The default for `max_turns` is 2,000. */
  const skm_balance_options *balance;
  const char *vary; /* default: every level of an RPG Maker game; nothing for fight files */
  /* As for skm_tune, or a bare chance of a win; default 90%. `=` means at most for loss, draw and rounds, and
   * else at least. */
  const char *target;
  const char *const *settings; /* NAME=VALUE, each for the fights that have that name */
  size_t setting_count;
  skm_tactics heroes; /* how they play; default: as written */
  const char *advice; /* a sentence on how to change the party, to follow the `notes` */
  bool page;          /* skm_audit_run, and skm_merge after it, write the HTML page in place of text */
} skm_audit_options;

/* How the game leads to a fight. */
typedef enum skm_encounter {
  SKM_ENCOUNTER_UNKNOWN, /* there are no maps to tell */
  SKM_ENCOUNTER_RANDOM,
  SKM_ENCOUNTER_EVENT,
  SKM_ENCOUNTER_BOSS, /* one or two events start it, and the party cannot flee */
  SKM_ENCOUNTER_NEVER /* no map or common event names it */
} skm_encounter;

/* Frozen. */
typedef struct skm_audit_place {
  const char *name; /* of a map or a common event */
  double share;     /* of the map's random encounters */
  int events;       /* how many of its events start the fight */
} skm_audit_place;

typedef struct skm_audit_fight {
  const char *name;
  int id; /* a troop's; else 0 */
  skm_encounter encounter;
  bool may_be_lost; /* the game goes on after a defeat */
  const skm_audit_place *places;
  size_t place_count;
  const char *const *caveats; /* worst first */
  size_t caveat_count;

  bool finished;
  const skm_error *failure; /* NULL unless the fight is faulty or too large */
  bool met;
  bool always_met;   /* at both ends of the values, so that the first is given */
  double value;      /* the one at the edge of those that meet the target, or else the better end */
  const char *label; /* the same, as skm_definition_set takes it; NULL if nothing is varied */
  /* The rest is at that value. */
  skm_certainty certainty;
  double win, low, high;     /* low..high is the interval for `win` */
  double figure;             /* that the target is about */
  double rounds;             /* over the fights that end */
  double hp_spent, mp_spent; /* shares of what the heroes start with, over the fights that are won if any */
} skm_audit_fight;

/* A map's random encounters, fought one after another without rest. */
typedef struct skm_audit_map {
  const char *name;
  int id;
  int steps;         /* between encounters, on average */
  double experience; /* from an encounter, on average */

  bool finished;
  const skm_error *failure;
  bool met;          /* by all of its troops */
  double value;      /* that its hardest troop needs */
  const char *label; /* the same, as above */
  double lasts;      /* the mean number of fights won in a row there, counting at most 30 */
  bool outlasts;     /* most runs won all 30 */
  /* These are NaN until the audit is finished, and unless a later map needs a higher level. */
  double next_value, fights_to_next;
} skm_audit_map;

typedef enum skm_remark_kind {
  SKM_REMARK_UNMET,       /* fight: no value meets the target */
  SKM_REMARK_ENDLESS,     /* fight; amount: the share that reached the limit on turns */
  SKM_REMARK_SPIKE,       /* fight; amount: the most that was needed before it */
  SKM_REMARK_PUSHOVER,    /* fight: it was never lost, even at the first value */
  SKM_REMARK_ALWAYS_BEST, /* hero, action; amount: its share of the hero's moves */
  SKM_REMARK_NEVER_USED   /* action; amount: the number of fights in which it was legal */
} skm_remark_kind;

/* Something that a designer may want to mend. Frozen. */
typedef struct skm_remark {
  skm_remark_kind kind;
  int fight;                 /* or SKM_NONE */
  const char *hero, *action; /* or NULL */
  double amount;
} skm_remark;

typedef struct skm_audit {
  const char *title;
  const skm_axis *axis;     /* NULL if nothing is varied */
  const char *target;       /* such as "win>=90%" */
  const char *const *notes; /* sentences on who fights, and how */
  size_t note_count;
  const skm_audit_fight *const *fights; /* as given, or for a game in the order of its maps */
  size_t fight_count;
  const skm_audit_map *const *maps; /* those with random encounters */
  size_t map_count;
  uint64_t count, finished;  /* of the pieces */
  const skm_remark *remarks; /* none until every piece is finished */
  size_t remark_count;
} skm_audit;

/* Plans an audit of `count` fight files, which it opens now. One that has no sides, such as a bestiary, is
 * passed over, and a faulty one gets a row with its `failure`. Any other error ends the call. */
SKM_API skm_status skm_audit_create(const char *const *names, size_t count, skm_open_fn open,
                                    void *open_context, const skm_audit_options *options, skm_audit **audit,
                                    skm_error *error);

/* The same for the troops and maps of a project, whose files it reads now. `troop`, `level` and `database`
 * are not read. Fights are sampled unless the options ask for another approach than the automatic one. */
SKM_API skm_status skm_audit_create_rpgmaker(const char *folder, const skm_rpgmaker_options *game,
                                             const skm_audit_options *options, skm_audit **audit,
                                             skm_error *error);

SKM_API void skm_audit_free(skm_audit *audit);

/* A troop as a whole fight file, to which the row's value and the settings are still to be applied. NULL for
 * a fight that came from a file or could not be imported, and out of range. */
SKM_API const char *skm_audit_fight_text(const skm_audit *audit, size_t fight);

/* Finishes up to `count` pieces from number `first` on. After a failure, those that were finished are kept.
 */
SKM_API skm_status skm_audit_work(skm_audit *audit, uint64_t first, uint64_t count, skm_error *error);

/* As skm_grid_save and skm_grid_restore do for a grid. */
SKM_API skm_status skm_audit_save(const skm_audit *audit, uint64_t first, uint64_t count,
                                  const skm_writer *writer, skm_error *error);
SKM_API skm_status skm_audit_restore(skm_audit *audit, const skm_reader *reader, skm_error *error);

/* Each writes the audit as far as it has come. The page is HTML that needs no other file. */
SKM_API skm_status skm_audit_write(const skm_audit *audit, const skm_style *style, const skm_writer *writer,
                                   skm_error *error);
SKM_API skm_status skm_audit_write_page(const skm_audit *audit, const skm_writer *writer, skm_error *error);

/* One piece, as the JSON object that the whole audit has for it. SKM_BAD_INPUT out of range. */
SKM_API skm_status skm_audit_write_piece(const skm_audit *audit, uint64_t piece, const skm_writer *writer,
                                         skm_error *error);

/* Does all the work and writes it, or one shard of it, by the `style`, `journal`, `resume` and `shard` of
 * `options`, as skm_sweep does. */
SKM_API skm_status skm_audit_run(skm_audit *audit, const skm_balance_options *options,
                                 const skm_writer *writer, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
