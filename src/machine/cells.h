/* The cells of a fight's state: what each kind holds, and what the solver and the players may make of it. */
#ifndef SKM_MACHINE_CELLS_H
#define SKM_MACHINE_CELLS_H

#include "machine/program.h"

#define NO_CELL UINT32_MAX

/* Their order means nothing. Each has a row in cells.c. */
typedef enum CellKind {
  CELL_STAT,      /* subject: the stat */
  CELL_SHARED,    /* subject: the shared stat */
  CELL_STATUS,    /* subject: the status. 0 without it, else its count plus 1 (just 1 if it has no clock) */
  CELL_STACKS,    /* subject: the status. 0 without it */
  CELL_SOURCE,    /* subject: the status. A fighter; 0 without it */
  CELL_COOLDOWN,  /* subject: the action. As skm_state_cooldown */
  CELL_DRAW_PILE, /* subject: the action. How many of that card are there; so too the next two */
  CELL_HAND,
  CELL_DISCARD_PILE,
  CELL_WAVE,         /* the wave on the field */
  CELL_ROUND,        /* as much of the round as formulas can tell apart */
  CELL_WAVE_ROUND,   /* the same of the round within the wave */
  CELL_TICKS,        /* that the round has left, on a timeline */
  CELL_QUEUE,        /* subject: the place. The order of turns from the last to the first: a fighter, or 0 */
  CELL_QUEUE_LENGTH, /* places in use; with `order` it drops as turns start, and the place is zeroed */
  CELL_QUEUE_LEFT,   /* with `initiative`: the places that are still to come in this round */
  CELL_LATE,         /* 1 if the fighter was on the bench when the round began, and so has no turn in it */
  CELL_PLAN,         /* the committed move: its place in the fighter's actions plus 1, or 0 */
  CELL_PLAN_TARGET,  /* a fighter; 0 without a plan or a single target */
  CELL_COMMIT_PASS,  /* who is committing: 0 perfect heroes, 1 perfect monsters, 2 the rest; else 0 */

  /* These are 0 at every stop but a reaction. */
  CELL_ACTION,        /* the innermost action under way, plus 1; kept only if a formula asks */
  CELL_RUNNING,       /* 1 while a hook or reaction that may not run inside itself is running */
  CELL_WINDOW_OTHER,  /* the attacker or actor of the open window, or nobody */
  CELL_WINDOW_AMOUNT, /* its `amount` or `dealt` */
  CELL_WINDOW_DETAIL, /* its element, `landed` or `victim` */
  CELL_CALLS,         /* subject: the place. The length of the machine's stack, and then the stack */

  CELL_STANDS,       /* 1 if in an active place on the field, with hp above 0 */
  CELL_STANDING,     /* subject: the side. How many stand */
  CELL_ALIVE,        /* 1 if on the field with hp above 0, active or on the bench */
  CELL_LIVING,       /* subject: the side. How many are alive */
  CELL_STATUS_COUNT, /* how many statuses the fighter has */
  CELL_KINDS
} CellKind;

/* Each flag lets a reader do less, or asks it to take care. With none, a cell is a whole number in the
 * solver's key, so that a forgotten flag can make the solver slow but not wrong. */
typedef struct CellTraits {
  const char *description; /* for people; {who} and {what} stand for the fighter and the subject */
  int subject_kind;        /* an skm_kind, where the description names the subject */
  bool derived;            /* skm_machine_derive works it out from the others, so no key holds it */
  bool ends_with_fight;    /* no measure can read it */
  bool fractional;         /* it may hold any number */
  bool unbounded;          /* it may grow without end */
  bool secret;             /* an enemy may not see it while committing */
  bool internal;           /* bookkeeping, of no use to a person or as a feature */
} CellTraits;

const CellTraits *skm_cell_traits(CellKind kind);

typedef struct CellInfo {
  CellKind kind;
  int fighter; /* SKM_NONE if it is no fighter's; `fighter_count` in the cell of a row that is nobody's */
  int subject; /* SKM_NONE where none is named above */
  bool varies; /* else it always holds its starting value */
} CellInfo;

struct skm_fight;

/* Whether two states that differ only in this cell can go differently. Those cells make a state's key. */
bool skm_cell_is_in_key(const struct skm_fight *fight, Cell cell);

/* Whether the cell can hold a fraction, as a stat that only the game writes can. */
bool skm_cell_is_fractional(const struct skm_fight *fight, Cell cell);

/* Names a cell for people, such as `knight.hp` or `poison on goblin_2`. */
void skm_cell_describe(const struct skm_fight *fight, Cell cell, char *text, size_t capacity);

#endif
