/* A small neural network: one hidden layer, from which it judges a state and scores each move.
 * Every sum is taken in a fixed order, so it gives the same bits with and without vector instructions. */
#ifndef SKM_LEARN_NETWORK_H
#define SKM_LEARN_NETWORK_H

#include "learn/features.h"

enum { HIDDEN = 32 };

/* Where each part starts in an array of weights, or of their slopes. The inputs' rows come first. */
typedef struct Layout {
  size_t value, actions, targets, looks;
  size_t size;
} Layout;

typedef struct Network {
  Layout layout;
  float *weights;
} Network;

/* The network at one choice. */
typedef struct Activations {
  Input *inputs;
  Option *options;
  uint32_t input_count, option_count;
  float hidden[HIDDEN];
  float value; /* the score that the heroes can expect */
} Activations;

/* One that plays about evenly among the moves. False if memory is refused. */
bool skm_network_make(Network *network, Arena *arena, const Features *features, uint64_t seed);

typedef enum HabitAim { HABIT_WEAKEST, HABIT_MOST_HURT, HABIT_STRONGEST, HABIT_AIMS } HabitAim;

/* The simplest way to play: always the legal action of the lowest rank, and always aimed alike. */
typedef struct Habit {
  uint32_t rank;
  HabitAim aim;
} Habit;

/* Makes an untrained network lean toward the habit for one of its action rows. */
void skm_network_lean(Network *network, uint32_t row, Habit habit);

/* From the inputs, works out `hidden` and `value`, and each option's `score` for its chooser. */
void skm_network_think(const Network *network, Activations *activations);

/* The option with the highest score. */
uint32_t skm_activations_best(const Activations *activations);

/* Turns the scores into chances, and draws an option by them. */
uint32_t skm_activations_draw(Activations *activations, uint64_t *stream);

/* What one choice taught. */
typedef struct Lesson {
  uint32_t chosen;
  float advantage; /* how much better for the chooser it went than expected */
  float surprise;  /* how much higher `value` should have been */
  float curiosity; /* the pull toward even chances */
} Lesson;

/* Adds the direction in which the weights should move to `slopes`. */
void skm_network_learn(const Network *network, const Activations *activations, Lesson lesson, float *slopes);

/* The Adam optimiser's running means of each slope and of its square. Start them at 0. */
typedef struct Momentum {
  float *slopes, *squares;
  double slope_weight, square_weight; /* what the means' weights add up to so far */
} Momentum;

/* Moves each weight by about `rate` at most, and zeroes `slopes`. */
void skm_network_step(Network *network, Momentum *momentum, float *slopes, float rate);

#endif
