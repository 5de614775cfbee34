/* Stops: the points at which a fight can rest. There, its cells and the stop are all there is to know. */
#ifndef SKM_MACHINE_STOPS_H
#define SKM_MACHINE_STOPS_H

#include "machine/program.h"
#include "model/hooks.h"
#include <skirmish/state.h>

/* Each has a row in stops.c. The three endings stay together and in this order, since they index arrays. */
typedef enum StopKind {
  STOP_START,
  STOP_ROUND,       /* a round has begun, and its order is about to be worked out */
  STOP_CHOICE,      /* the fighter chooses and acts */
  STOP_COMMIT,      /* the fighter chooses at the round's start */
  STOP_PLAN,        /* the fighter is about to carry out its plan */
  STOP_IDLE,        /* the fighter has lost its action, and its turn is about to end */
  STOP_REACTION,    /* the fighter reacts or passes, in the midst of whatever opened the window */
  STOP_REPLACEMENT, /* the fallen fighter chooses who takes its place */
  STOP_EMPTY_ROUND, /* nobody has a turn in this round */
  STOP_WAVE,        /* a wave has taken the field, and not yet run on_start; see `halts_at_waves` */
  STOP_WIN,
  STOP_LOSS,
  STOP_DRAW,
  STOP_KINDS
} StopKind;

typedef struct StopTraits {
  const char *word;   /* in a save */
  const char *moment; /* for messages; it follows the fighter's name if there is one */
  skm_prompt prompt;
  skm_outcome outcome;
  bool has_fighter;
  bool is_turn; /* it counts towards the limit on turns, which is how every endless fight is cut short */
} StopTraits;

extern const StopTraits skm_stop_traits[STOP_KINDS];

/* From the lowest bit: the kind, the fighter (0 without one), and the row in the fight's table of stops. The
 * start and the endings have row 0, so each of those is equal to its kind. */
typedef uint32_t Stop;

enum { STOP_FIGHTER_SHIFT = 4, STOP_ROW_SHIFT = 14, MOST_STOPS = 1 << 17 };

/* A row of that table: the ways into the program from one stop. */
typedef struct StopRow {
  Stop stop;
  Label resume;  /* goes on, by the tactics if it is a choice */
  Label chosen;  /* goes on from a choice with the move in the registers */
  Label moves;   /* lists the legal moves of a choice */
  Window window; /* of a reaction */
} StopRow;

static inline Stop make_stop(StopKind kind, uint32_t fighter, uint32_t row) {
  return row << STOP_ROW_SHIFT | fighter << STOP_FIGHTER_SHIFT | kind;
}

static inline StopKind stop_kind(Stop stop) {
  return (StopKind)(stop & ((1U << STOP_FIGHTER_SHIFT) - 1));
}

static inline uint32_t stop_fighter(Stop stop) {
  return (stop & ((1U << STOP_ROW_SHIFT) - 1)) >> STOP_FIGHTER_SHIFT;
}

static inline bool stop_is_choice(Stop stop) {
  return skm_stop_traits[stop_kind(stop)].prompt != SKM_PROMPT_NONE;
}

static inline bool stop_is_turn(Stop stop) {
  return skm_stop_traits[stop_kind(stop)].is_turn;
}

static inline skm_outcome stop_outcome(Stop stop) {
  return skm_stop_traits[stop_kind(stop)].outcome;
}

#endif
