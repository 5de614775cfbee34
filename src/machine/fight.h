/* A compiled fight: the layout of its state, and the programs that play it. */
#ifndef SKM_MACHINE_FIGHT_H
#define SKM_MACHINE_FIGHT_H

#include "machine/program.h"
#include "model/model.h"
#include <skirmish/state.h>

#define NO_CELL UINT32_MAX

/* What a cell of the state holds. Between steps all hold whole numbers, but for a stat that only the game
 * writes or that is constant for that fighter. */
typedef enum CellKind {
  CELL_STAT,     /* subject: the stat */
  CELL_SHARED,   /* subject: the shared stat */
  CELL_STATUS,   /* subject: the status. 0 without it, else its count plus 1 (just 1 if it has no clock) */
  CELL_STACKS,   /* subject: the status. 0 without it */
  CELL_SOURCE,   /* subject: the status. A fighter; 0 without it */
  CELL_COOLDOWN, /* subject: the action. As skm_state_cooldown */
  CELL_WAVE,     /* the wave on the field */
  CELL_QUEUE,    /* subject: the place. The order of turns from the last to the first: a fighter, or 0 */
  CELL_QUEUE_LENGTH, /* places in use; with `order` it drops as turns start, and the place is zeroed */
  CELL_QUEUE_LEFT,   /* with `initiative`: the places that are still to come in this round */
  CELL_PLAN,         /* the committed move: its place in the fighter's actions plus 1, or 0 */
  CELL_PLAN_TARGET,  /* a fighter; 0 without a plan or a single target */
  CELL_COMMIT_PASS,  /* who is committing: 0 perfect heroes, 1 perfect monsters, 2 the rest; else 0 */
  /* skm_machine_derive works these out from the rest. */
  CELL_ROUND,        /* as much of the round as formulas can tell apart */
  CELL_STANDS,       /* 1 if on the field with hp above 0 */
  CELL_STANDING,     /* subject: the side. How many stand */
  CELL_STATUS_COUNT, /* how many statuses the fighter has */
  CELL_SCRATCH       /* 0 between the steps of an open fight */
} CellKind;

typedef struct CellInfo {
  CellKind kind;
  int fighter; /* SKM_NONE if it is no fighter's; `fighter_count` in the cell of a row that is nobody's */
  int subject; /* SKM_NONE where none is named above */
  bool varies; /* else it always holds its starting value */
} CellInfo;

/* Where a fight can rest between steps. A Stop is a kind and a fighter (0 for the kinds without one). */
typedef enum StopKind {
  STOP_START,
  STOP_ROUND,  /* no fighter: a round has begun, and its order is about to be worked out */
  STOP_CHOICE, /* the fighter chooses and acts */
  STOP_COMMIT, /* the fighter chooses at the round's start */
  STOP_PLAN,   /* the fighter is about to carry out its plan */
  STOP_IDLE,   /* the fighter has lost its action, and its turn is about to end */
  STOP_WIN,
  STOP_LOSS,
  STOP_DRAW,
  STOP_KINDS
} StopKind;

typedef uint32_t Stop;

static inline Stop stop_at(StopKind kind, uint32_t fighter) {
  return fighter * STOP_KINDS + kind;
}

static inline StopKind stop_kind(Stop stop) {
  return (StopKind)(stop % STOP_KINDS);
}

static inline uint32_t stop_fighter(Stop stop) {
  return stop / STOP_KINDS;
}

static inline bool stop_is_choice(Stop stop) {
  return stop_kind(stop) == STOP_CHOICE || stop_kind(stop) == STOP_COMMIT;
}

static inline bool stop_is_turn(Stop stop) {
  return stop_kind(stop) == STOP_CHOICE || stop_kind(stop) == STOP_PLAN || stop_kind(stop) == STOP_IDLE;
}

static inline skm_outcome stop_outcome(Stop stop) {
  return stop_kind(stop) < STOP_WIN ? SKM_OPEN : (skm_outcome)(SKM_WIN + (stop_kind(stop) - STOP_WIN));
}

/* Fighters first to last, both included. */
typedef struct Range {
  uint32_t first, last;
} Range;

typedef struct Fighter {
  skm_fighter about;
  uint32_t definition;
  Tactics tactics;            /* its rules, unless it plays at random or perfectly */
  const Targeting *targeting; /* of each of its actions */
  Cell *cooldowns;            /* of each of its actions, or NO_CELL */
} Fighter;

enum {
  STAT_WRITTEN = 1,  /* by a script, a cost or a gain */
  STAT_DECLARED = 2, /* the game may write it */
  STAT_READ = 4,
  STAT_CHANGES = STAT_WRITTEN | STAT_DECLARED
};

/* One stat of every fighter, or one shared stat (with a single entry). */
typedef struct StatColumn {
  double *start; /* NaN for a cell of a stat sheet that holds no number */
  uint8_t *uses; /* the flags above */
  Cell row;      /* NO_CELL if it has none; in the state if anyone's can change */
  Label reader;  /* if a status modifies it: answers with the stat of the fighter in the first register */
  bool modified;
} StatColumn;

/* One status of every fighter. */
typedef struct StatusColumn {
  bool *possible;
  Cell clocks, stacks, sources; /* rows; the last two are NO_CELL where not needed */
  uint32_t most_stacks;
  bool taunts, hides, surely_skips;
} StatusColumn;

struct skm_fight {
  Arena arena; /* holds this struct too */
  ModelLayer *layer;
  const Model *model;

  uint32_t fighter_count; /* also the number of `nobody` */
  Fighter *fighters;
  NameTable fighter_names;
  Range heroes;
  Range *waves;
  uint32_t wave_count;
  uint32_t most_moves; /* that any fighter can have at once */
  bool revives;        /* one fighter can bring another back */

  /* Numbered as in the model. A column is NULL if nobody has the stat, or can get the status. */
  double *params;
  StatColumn **stats, **shared;
  StatusColumn **statuses;

  uint32_t state_size, register_count, cell_count;
  const CellInfo *cells;                 /* of the state */
  const double *start;                   /* every cell, before the fight begins */
  Cell hp, max_hp, stands, status_count; /* rows */
  Cell standing;                         /* heroes, then monsters */
  Cell round, wave;
  Cell queue, queue_length, queue_left; /* NO_CELL where the order is as listed */
  Cell commit_ranks; /* a row of constants: the pass in which each fighter commits; or NO_CELL */

  /* The round's cell goes back by `round_period` on reaching `round_wrap`. */
  double round_wrap, round_period;

  Program programs[PURPOSES];
  Label resume;            /* + stop: goes on from it, by the tactics if it is a choice */
  Label chosen;            /* + stop: goes on from a choice with the move in the registers */
  Label moves;             /* + fighter: lists its legal moves */
  Label measures;          /* + measure: answers with it */
  const bool *stop_exists; /* for each stop, whether this fight has it */
};

/* Whether the fighter plays perfectly and has choices to make. */
static inline bool fighter_plays_perfectly(const skm_fight *fight, uint32_t fighter) {
  const skm_fighter *about = &fight->fighters[fighter].about;
  return about->tactics == SKM_TACTICS_BEST && about->has_choices;
}

static inline bool targets_one(Targeting targeting) {
  return targeting <= TARGET_SELF;
}

/* The column of a fighter's stat, or of a shared one if `fighter` is SKM_NONE. NULL if there is none. */
const StatColumn *skm_fight_column(const skm_fight *fight, int fighter, int stat);

/* The place of an action in a fighter's list, or SKM_NONE. */
int skm_action_slot(const skm_fighter *fighter, uint32_t action);

/* Names a cell of the state for people, such as `knight.hp` or `poison on goblin_2`. */
void skm_cell_describe(const skm_fight *fight, Cell cell, char *text, size_t capacity);

#endif
