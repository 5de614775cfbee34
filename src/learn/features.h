/* What the search player sees: a state as a short list of inputs, and each move as weights to look up. All of
 * it is derived from the layout of the compiled fight, so it knows no particular game. */
#ifndef SKM_LEARN_FEATURES_H
#define SKM_LEARN_FEATURES_H

#include "machine/machine.h"

/* An input that is not 0. */
typedef struct Input {
  uint32_t index;
  float value;
} Input;

/* What is seen of a move's target. Statuses share the last places in turn. */
enum { LOOK_SHARE, LOOK_SIZE, LOOK_LOW, LOOK_WEAKEST, LOOK_SELF, LOOK_STATUSES, LOOK_COUNT = 16 };

#define NO_ROW UINT32_MAX

/* One legal move. Fighters of one definition share their rows, so what one learns the others know. */
typedef struct Option {
  uint32_t action_row;
  uint32_t target_row; /* for this action on this target; NO_ROW if the action leaves no choice of one */
  float look[LOOK_COUNT];
  float score, chance; /* from the network */
} Option;

/* The least and the most that a cell was seen to hold. */
typedef struct Span {
  double low, high;
} Span;

typedef struct Gauge Gauge;

typedef struct Features {
  const skm_fight *fight;
  Gauge *gauges;
  uint32_t gauge_count;
  uint32_t input_count, most_inputs; /* in all, and at once */
  uint32_t action_rows, target_rows;
  uint32_t *first_rows;     /* of each free fighter's actions */
  uint32_t *target_classes; /* of each fighter */
  uint32_t class_count;
  Cell *status_rows;
  uint32_t status_count;
  double *full_hp; /* of each fighter */
  double side_hp[2], largest_hp[2];
} Features;

/* `spans` has one for each cell of the state. False if memory is refused. */
bool skm_features_make(Features *features, Arena *arena, const skm_fight *fight, const bool *perfect,
                       const Span *spans);

/* The share of its full hp that a side has left, waves to come included. */
double skm_features_hp_left(const Features *features, const double *cells, skm_side side);

/* The state as its chooser may see it. Returns how many inputs it stored. */
uint32_t skm_features_read_state(const Features *features, const Machine *machine, Input *inputs);

/* One option for each move that the machine has listed. */
void skm_features_read_moves(const Features *features, const Machine *machine, Option *options);

#endif
