/* A compiled fight: the layout of its state, and the programs that play it. */
#ifndef SKM_MACHINE_FIGHT_H
#define SKM_MACHINE_FIGHT_H

#include "machine/cells.h"
#include "machine/stops.h"
#include "model/model.h"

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
  const Window *windows;      /* of each of its actions */
  Cell *cards; /* of each of its actions: the first of its counts, one for each CardPile; or NO_CELL */
  Cell deck;   /* the counts of all its cards lie together from here */
  uint32_t card_kinds;
  bool forgettable; /* no formula can read it once its wave is past */
} Fighter;

typedef struct Caveat {
  const char *about, *text;
} Caveat;

enum {
  STAT_WRITTEN = 1,  /* by a script, a cost or a gain */
  STAT_DECLARED = 2, /* the game may write it */
  STAT_READ = 4,
  STAT_ROLLED = 8, /* it is dice from a stat sheet, rolled each time that it is read */
  STAT_CHANGES = STAT_WRITTEN | STAT_DECLARED
};

/* One stat of every fighter, or one shared stat (with a single entry). */
typedef struct StatColumn {
  double *start; /* NaN for a cell of a stat sheet that holds dice, or no number */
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
  bool taunts, hides, surely_skips, is_source_read;
} StatusColumn;

struct skm_fight {
  Arena arena; /* holds this struct too */
  ModelLayer *layer;
  const Model *model;

  uint32_t fighter_count; /* also the number of `nobody` */
  Fighter *fighters;
  NameTable fighter_names;
  Range heroes;
  Range *waves;                    /* written out, with every alternative of a `one_of` */
  uint32_t *wave_numbers;          /* of each: how many waves have been met once it has entered */
  uint32_t wave_count, wave_total; /* of those written out; of those that one run meets */
  uint32_t active[2];              /* places, by side; MOST_FIGHTERS if it has no bench */
  uint32_t round_ticks;            /* 0 without a timeline */
  uint32_t most_moves;             /* that any fighter can have at once */
  bool has_bench, has_reactions;
  bool revives; /* a fighter that does not stand at one stop may have a turn later */
  const Caveat *caveats;
  uint32_t caveat_count;

  /* Numbered as in the model. A column is NULL if nobody has the stat, or can get the status. */
  double *params;
  StatColumn **stats, **shared;
  StatusColumn **statuses;

  uint32_t state_size, register_count, cell_count;
  const CellInfo *cells;         /* of the state */
  const double *start;           /* every cell, before the fight begins */
  Cell hp, max_hp, status_count; /* rows */
  Cell stands, standing;         /* a row; the heroes' count and then the monsters' */
  Cell alive, living;            /* the same; without a bench they are those very cells */
  Cell round, wave;

  /* These are NO_CELL where the fight has no use for them. */
  Cell positions, late, plans, plan_targets; /* rows */
  Cell wave_round, ticks, action, commit_pass;
  Cell queue, queue_length, queue_left;
  Cell commit_ranks; /* a row of constants: the pass in which each fighter commits */
  Cell window;       /* the three CELL_WINDOW kinds */
  Cell calls;
  uint32_t call_room; /* for the stack, after `calls` */

  /* Each of the two cells for rounds goes back by its period on reaching its wrap. */
  double round_wrap, round_period;
  double wave_round_wrap, wave_round_period;

  Program programs[PURPOSES];
  const StopRow *stops;
  uint32_t stop_count;
  Label planning; /* where a round's commitments begin, with no plan made and `commit_pass` at 0 */
  Label measures; /* + measure: answers with it */
  Label goal;     /* answers with it, or with `won` if there is none */
  Label roll;     /* answers with the script of skm_compile_roll */
};

static inline const StopRow *stop_row(const skm_fight *fight, Stop stop) {
  return &fight->stops[stop >> STOP_ROW_SHIFT];
}

/* The stop of that kind that is the fighter's (0 for a kind without one); NULL if the fight has none. */
const StopRow *skm_find_stop(const skm_fight *fight, StopKind kind, uint32_t fighter);

/* The fighter and its allies: the heroes, or its wave. */
static inline Range fight_line(const skm_fight *fight, uint32_t fighter) {
  return fighter <= fight->heroes.last ? fight->heroes : fight->waves[fight->fighters[fighter].about.wave];
}

/* Whether the fighter plays perfectly and has choices to make. */
static inline bool fighter_plays_perfectly(const skm_fight *fight, uint32_t fighter) {
  const skm_fighter *about = &fight->fighters[fighter].about;
  return about->tactics == SKM_TACTICS_BEST && about->has_choices;
}

static inline bool targets_one(Targeting targeting) {
  return skm_has_single_target(targeting);
}

/* The column of a fighter's stat, or of a shared one if `fighter` is SKM_NONE. NULL if there is none. */
const StatColumn *skm_fight_column(const skm_fight *fight, int fighter, int stat);

/* The place of an action in a fighter's list, or SKM_NONE. */
int skm_action_slot(const skm_fighter *fighter, uint32_t action);

/* The same for numbers that may be out of range. */
int skm_find_slot(const skm_fight *fight, int fighter, int action);

#endif
