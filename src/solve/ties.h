/* Breaking ties. Among moves that are equal in the goal, a side prefers the greater chance of its own win,
 * then a draw to its own loss, then to win sooner and lose later, and then the first. This takes a second
 * pass, over only the states that tied moves lead to, which works out all those figures together. */
#ifndef SKM_SOLVE_TIES_H
#define SKM_SOLVE_TIES_H

#include "solve/matrix_game.h"
#include "solve/valuation.h"

/* Time is in rounds. A step counts for a little too, so that a side wins as early in a round as it can. */
#define STEP_TIME 0x1p-24

static inline bool times_differ(double one, double other) {
  return fabs(one - other) > 1e-11 * (1 + fabs(one));
}

/* What a state comes to as it is played. A chance is 0 only if the thing cannot happen. Never ending is a
 * draw. The delay is the mean of the time to a loss, less that to a win, so the heroes want it high. */
enum { OUTLOOK_GOAL, OUTLOOK_WIN, OUTLOOK_LOSS, OUTLOOK_DRAW, OUTLOOK_DELAY, OUTLOOK_PARTS };

typedef struct Outlook {
  double parts[OUTLOOK_PARTS];
} Outlook;

typedef struct TieEdge {
  double chance, time;
  uint32_t to, next; /* as in an Edge */
} TieEdge;

/* A move that may be played. */
typedef struct TieOption {
  Outlook gain; /* as in an ActionValue */
  double exit;
  double share; /* the chance that it is played now */
  double first_share;
  uint32_t move, edges;
  bool is_optimal; /* false only in a matrix game, which keeps every pair of plans as a possible reply */
} TieOption;

typedef struct TieNode {
  StateKey key;
  Outlook outlook;
  double first_goal; /* of the outlook, before any tie in its loop was broken */
  uint32_t first_option, option_count;
  uint32_t rows;            /* of a tied matrix game; else 0 */
  uint32_t option, outcome; /* in hand */
  uint32_t parent, low, first_edge;
  int aim; /* 0 if it has no tie to break */
  bool switched, frozen, trapped;
} TieNode;

/* Start one with `resources`, `tables`, `valuation`, `numbers`, `delays`, and the resources of `chain` and
 * `game`. */
typedef struct TieBreaker {
  Resources *resources;
  Tables *tables;
  const Valuation *valuation;
  Store numbers; /* of each state's outlook */
  VEC(Outlook) outlooks;

  uint32_t current;
  VEC(TieNode) nodes; /* none unless it is under way */
  VEC(TieOption) options;
  VEC(TieEdge) edges;

  /* For the fast path. */
  Store delays;
  size_t swept_order;       /* how much of the valuation's order is done */
  uint64_t room_for_states; /* the size of the valuation when `delays` was laid out like it */
  bool delays_have_room, is_sweeping;
  VEC(char) swept;

  Chain chain;
  MatrixGame game;
  VEC(double) values;
  VEC(Outlook) payoffs;
  VEC(uint32_t) plans[2];
} TieBreaker;

/* These are as for the walk. The state is solved, and open. */
bool skm_ties_start(TieBreaker *ties, StateKey root);
bool skm_ties_on(TieBreaker *ties, uint64_t until);
void skm_ties_abandon(TieBreaker *ties);

/* Both, to the end. Stores the state's outlook unless that is NULL. */
bool skm_ties_break(TieBreaker *ties, StateKey root, Outlook *outlook);

/* Forgets every outlook, and keeps the settings. */
void skm_ties_clear(TieBreaker *ties);

/* tie_choice.c: fills the outlooks and shares of the component from node `first` to the top of the stack. */
bool skm_choose_among_ties(TieBreaker *ties, uint32_t first);

/* tie_sweep.c: the fast path, which does every solved state. */
bool skm_tie_sweep_on(TieBreaker *ties, uint64_t until);
Outlook skm_swept_outlook(const TieBreaker *ties, StateKey key);

static inline void outlook_add(Outlook *sum, const Outlook *more, double chance, double time) {
  for (int part = 0; part < OUTLOOK_PARTS; part++)
    sum->parts[part] += chance * more->parts[part];
  sum->parts[OUTLOOK_DELAY] += chance * time * (more->parts[OUTLOOK_LOSS] - more->parts[OUTLOOK_WIN]);
}

/* Whether nothing but that ending can come of it. */
static inline bool outlook_is_sure(const Outlook *outlook, int ending) {
  return outlook->parts[OUTLOOK_DRAW] == 0 &&
         outlook->parts[ending == OUTLOOK_WIN ? OUTLOOK_LOSS : OUTLOOK_WIN] == 0;
}

#endif
