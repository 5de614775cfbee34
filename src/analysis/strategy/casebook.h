/* The choices that studied fighters meet in sampled fights: how often each comes up, what was played, and
 * what each move is worth. */
#ifndef SKM_ANALYSIS_STRATEGY_CASEBOOK_H
#define SKM_ANALYSIS_STRATEGY_CASEBOOK_H

#include "analysis/strategy/tactic.h"
#include "base/key_table.h"

/* A state in which a studied fighter has something legal to do. */
typedef struct Case {
  Position position;
  size_t first;        /* of its moves, worths and plays; one more of each, after them, is for passing */
  uint32_t move_count; /* 0 only while it is new */
  double weight;       /* times a fight */
} Case;

typedef struct Casebook {
  Study *study;
  KeyTable cases; /* by the cells of the state, then its stop or a number of its own */
  VEC(Move) moves;
  VEC(double) plays;  /* times a fight */
  VEC(double) worths; /* higher is better for the studied side; NaN until rated */
  bool for_rollouts;  /* set by its user if the cases will be rated by them, which limits their number */
  bool is_thinned;    /* only some of the choices were kept */
  size_t rated;       /* cases so far */
  double rollouts;    /* how many the rating can afford in all */
  double stalls;      /* in the latest fights: the share that did not end */
  double success;     /* in the latest fights: the heroes' share of wins, for the studied side */
} Casebook;

/* How the studied fighters play. */
typedef struct Conduct {
  skm_tactics tactics;     /* SKM_TACTICS_WRITTEN or SKM_TACTICS_BEST */
  const TacticList *lists; /* if not NULL, one for each role in place of the written ones */
} Conduct;

Casebook skm_casebook_open(Study *study);
void skm_casebook_close(Casebook *book);

/* Plays fights and adds about `most` of their choices, or fewer if rating them would take too long. */
bool skm_casebook_gather(Casebook *book, Conduct conduct, size_t most);

/* Works out the worths of the new cases: the chance of a win, with best play from there on. A pass is only
 * rated where it was played. */
bool skm_casebook_rate(Casebook *book);

/* Instead, for the search player: takes as worths how much it likes each move. That is only a rough guide to
 * the chance of a win, but it is free of noise and costs next to nothing. */
bool skm_casebook_ask_policy(Casebook *book);

static inline Case *case_in(const Casebook *book, size_t number) {
  return key_table_value(&book->cases, number);
}

Scene skm_casebook_scene(const Casebook *book, size_t number);

/* Puts a machine in a case's state. */
void skm_casebook_load(const Casebook *book, size_t number, Machine *machine);

#endif
