/* What can follow a state, worked out by running the fight's own program. The machine notes over what range
 * of each fighter's hp the step would have gone the same way, and the table serves every state in that box.
 */
#ifndef SKM_SOLVE_TABLES_H
#define SKM_SOLVE_TABLES_H

#include "base/random.h"
#include "solve/enumerator.h"
#include "solve/keys.h"

typedef struct Outcome {
  StateKey keep, add; /* see outcome_key */
  double chance;
  uint32_t rounds; /* that begin on the way */
  Stop stop;
} Outcome;

static inline StateKey outcome_key(const Outcome *outcome, StateKey from) {
  return (from & outcome->keep) + outcome->add;
}

typedef enum Ending { ENDING_WIN, ENDING_LOSS, ENDING_DRAW, ENDING_CUT, ENDINGS } Ending;

typedef struct TableMove {
  const Outcome *outcomes; /* the open ones first; none that is cut off */
  uint32_t open, count;
  uint32_t still, still_end; /* those that move no hp */
  double endings[ENDINGS];   /* the chance of each */
  double rounds;             /* the mean */
  double goal;               /* that of each ending, times its chance */
} TableMove;

static inline double ended_chance(const TableMove *move) {
  return move->endings[ENDING_WIN] + move->endings[ENDING_LOSS] + move->endings[ENDING_DRAW] +
         move->endings[ENDING_CUT];
}

/* A stored move has fifteen bits. */
enum { MOST_TABLE_MOVES = (1 << 15) - 1 };

typedef struct TransitionTable {
  const struct TransitionTable *earlier; /* of the same context */
  StateKey low, high;                    /* the corners of its box */
  uint32_t move_count;                   /* 1 unless a perfect fighter chooses */
  uint32_t rounding;                     /* of a mean over one move's outcomes */
  int aim;                               /* 1 if the chooser wants a win, -1 if not */
  uint32_t rows; /* of its matrix game, if both sides have several plans; else 0. See planning.h. */
  TableMove moves[];
} TransitionTable;

typedef struct ContextTables {
  uint16_t *floors; /* see Tables; NULL until the context has a table */
  const TransitionTable *latest;
} ContextTables;

typedef struct TableSlot {
  StateKey cell;
  const TransitionTable *table;
} TableSlot;

/* A perfect player's part in a step. */
typedef struct Chooser {
  Stop stop;
  uint32_t first_move, move_count; /* in `Tables.moves` */
} Chooser;

/* The edges of a stop's boxes cut each axis into runs, and `floors` gives the lowest hp of the run that an hp
 * is in. A key with each hp lowered so names a cell of that grid, all of which has one table. */
typedef struct Tables {
  Resources *resources;
  Keys keys;
  Enumerator enumerator;
  const bool *perfect;
  bool has_goal;
  bool plans_jointly; /* both sides have perfect players that commit unseen */
  bool has_too_many_plans;
  double top_goal;     /* the highest of any ending so far, and at least 1 */
  uint64_t made, work; /* tables so far, and what they cost */
  uint64_t room, used; /* bytes; past `room`, all tables are dropped */
  uint32_t generation; /* counts those times */
  Arena arena;
  VEC(ContextTables) contexts; /* by context */
  VEC(uint16_t *) floors;      /* by the row of a stop */
  VEC(TableSlot) slots;
  size_t filled_slots;
  KeyTable outcomes; /* a weighted set, of the move being worked out */
  VEC(Chooser) choosers;
  VEC(Move) moves;
} Tables;

/* It must not be moved afterwards. One that failed to start, or is all zeroes, may still be freed. */
bool skm_tables_init(Tables *tables, const skm_fight *fight, const bool *perfect, bool plain, uint64_t room,
                     Resources *resources);
void skm_tables_free(Tables *tables);

/* Drops every table, as is needed when a horizon moves. */
void skm_tables_forget(Tables *tables);

/* Whether the moves of a step from this stop are joint plans. */
static inline bool is_joint_stop(const Tables *tables, Stop stop) {
  return tables->plans_jointly && stop_kind(stop) == STOP_COMMIT && tables->perfect[stop_fighter(stop)];
}

/* Fills `choosers` and `moves` for the step from a choice. */
bool skm_tables_list_choosers(Tables *tables, StateKey key);

const TransitionTable *skm_table_make(Tables *tables, StateKey key);

/* With every legal move, even of a fighter that follows tactics. It is not kept for others. */
const TransitionTable *skm_table_of_all_moves(Tables *tables, StateKey key);

static inline StateKey grid_cell(const Keys *keys, const uint16_t *floors, StateKey key) {
  for (const Axis *axis = keys->axes; axis < keys->axes + keys->axis_count; axis++) {
    uint32_t hp = key_hp(key, axis);
    key -= (StateKey)(hp - floors[hp]) << axis->shift;
    floors += axis->mask + 1;
  }
  return key;
}

static inline TableSlot *table_slot(const Tables *tables, StateKey cell) {
  size_t mask = tables->slots.count - 1;
  size_t at = (size_t)((cell * RANDOM_STRIDE >> 32) * tables->slots.count >> 32);
  while (tables->slots.items[at].table && tables->slots.items[at].cell != cell)
    at = (at + 1) & mask;
  return &tables->slots.items[at];
}

/* NULL unless it is at hand. */
static inline const TransitionTable *known_table(const Tables *tables, StateKey key) {
  StateKey context = key >> tables->keys.hp_bits;
  const uint16_t *floors = context < tables->contexts.count ? tables->contexts.items[context].floors : NULL;
  return floors ? table_slot(tables, grid_cell(&tables->keys, floors, key))->table : NULL;
}

/* The table of an open state, good until `generation` moves on. NULL on failure. */
static inline const TransitionTable *table_of(Tables *tables, StateKey key) {
  const TransitionTable *table = known_table(tables, key);
  return table ? table : skm_table_make(tables, key);
}

#endif
