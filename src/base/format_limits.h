/* The stated limits of the fight format. Past one, the answer is SKM_OVER_LIMIT. */
#ifndef SKM_BASE_FORMAT_LIMITS_H
#define SKM_BASE_FORMAT_LIMITS_H

enum {
  MOST_FILE_BYTES = 64 << 20, /* with its includes */
  MOST_NODES = 10000000,      /* once aliases are expanded */
  MOST_NESTING = 100, /* of data, formulas or blocks; chains of include, like, calls, params or hooks */
  MOST_DEFINITIONS = 100000, /* of each kind */
  MOST_FIGHTERS = 1000,
  MOST_PER_FIGHTER = 1000, /* stats, actions, rules or statuses */
  MOST_DICE = 1000,
  MOST_KEPT_DICE = 100, /* in a roll with kh or kl */
  MOST_POOLED_DICE = 100,
  MOST_SIDES = 1000000,
  MOST_EXPLOSIONS = 100, /* of one die */
  USUAL_EXPLOSIONS = 9,  /* for `d6!` */
  MOST_HITS = 10000,
  MOST_SCRIPT_STEPS = 1000000,
  MOST_COUNT = 1000000, /* turns, rounds, cooldown, max_rounds, stacks */
  MOST_CARDS = 1000,    /* in all of a fighter's piles */
  MOST_WAVES = 1000,    /* with `times` written out */
  LARGEST_STORED = 2000000000
};

#endif
