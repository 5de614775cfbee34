/* An actor-critic network with one hidden layer of leaky rectified units: from it come the state's value and
 * each move's logit. Every sum is taken in a fixed order, so it gives the same bits with and without vector
 * instructions. */
#ifndef SKM_LEARN_NETWORK_H
#define SKM_LEARN_NETWORK_H

#include "learn/features.h"

enum { HIDDEN = 32 };

/* Where each part starts in an array of weights or gradients. The inputs' rows come first. */
typedef struct WeightLayout {
  size_t value, actions, targets, aims;
  size_t size;
} WeightLayout;

typedef struct Network {
  WeightLayout layout;
  float *weights;
  bool uses_avx2;
} Network;

/* The network at one choice. */
typedef struct Activations {
  SparseInput *inputs;
  MoveFeatures *moves;
  uint32_t input_count, move_count;
  float hidden[HIDDEN];
  float value; /* the score that the heroes can expect */
} Activations;

/* Zeroed room for as many numbers as the network has weights, aligned for vectors. NULL if it is refused. */
float *skm_network_array(const Network *network, Arena *arena);

/* With all weights 0. False if memory is refused. */
bool skm_network_make(Network *network, Arena *arena, const Features *features);

/* Gives the inputs small random weights and the rest 0, with which it plays evenly among the moves. */
void skm_network_randomize(Network *network, const Features *features, uint64_t seed);

typedef enum PriorityAim {
  PRIORITY_WEAKEST,
  PRIORITY_MOST_HURT,
  PRIORITY_STRONGEST,
  PRIORITY_AIMS
} PriorityAim;

/* An action's place in a priority policy, which always uses the legal action of the lowest rank. */
typedef struct ActionPriority {
  uint32_t rank;
  PriorityAim aim;
} ActionPriority;

/* Biases an untrained network toward the priority of one of its action rows. */
void skm_network_bias(Network *network, uint32_t row, ActionPriority priority);

/* The forward pass: from the inputs, works out `hidden`, `value` and each move's `score` for its chooser. */
void skm_network_forward(const Network *network, Activations *activations);

/* The move with the highest score. */
uint32_t skm_activations_best(const Activations *activations);

/* Turns the scores into chances, and draws a move by them. */
uint32_t skm_activations_draw(Activations *activations, uint64_t *stream);

/* The terms of the objective at one choice. */
typedef struct GradientTerms {
  uint32_t chosen;
  float advantage;     /* how much better for the chooser it went than expected */
  float value_error;   /* how much higher `value` should have been */
  float entropy_bonus; /* the pull toward even chances */
} GradientTerms;

/* The backward pass: adds the direction in which the weights should move to `gradients`. */
void skm_network_backward(const Network *network, const Activations *activations, GradientTerms terms,
                          float *gradients);

/* Adds `part` to `total`, and zeroes it. */
void skm_network_gather(const Network *network, float *total, float *part);

/* The Adam optimiser's running means of each gradient and of its square. Start all but `momentum` at 0. */
typedef struct AdamState {
  float momentum; /* beta1 */
  float *means, *squares;
  double mean_weight, square_weight; /* for bias correction: what the means' weights add up to so far */
} AdamState;

/* Moves each weight by about `rate` at most, and zeroes `gradients`. */
void skm_network_step(Network *network, AdamState *adam, float *gradients, float rate);

#endif
