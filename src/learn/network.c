#include "learn/network.h"

#include "base/random.h"
#include <math.h>
#include <string.h>

enum { LANES = 8 };

/* The first hidden unit is always 1, and gives every row a bias. */
enum { CONSTANT_UNIT };

static inline void add_scaled(float *restrict sum, const float *restrict terms, float scale, int count) {
  for (int i = 0; i < count; i++)
    sum[i] += terms[i] * scale;
}

static inline void add_products(float *restrict lanes, const float *left, const float *right, int count) {
  for (int start = 0; start < count; start += LANES)
    for (int lane = 0; lane < LANES; lane++)
      lanes[lane] += left[start + lane] * right[start + lane];
}

static inline float total_of(const float *lanes) {
  return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

static inline float dot(const float *left, const float *right, int count) {
  float lanes[LANES] = {0};
  add_products(lanes, left, right, count);
  return total_of(lanes);
}

static size_t action_row(const Layout *layout, const Option *option) {
  return layout->actions + (size_t)option->action_row * HIDDEN;
}

static size_t target_row(const Layout *layout, const Option *option) {
  return layout->targets + (size_t)option->target_row * HIDDEN;
}

static size_t look_row(const Layout *layout, const Option *option) {
  return layout->looks + (size_t)option->action_row * LOOK_COUNT;
}

bool skm_network_make(Network *network, Arena *arena, const Features *features, uint64_t seed) {
  Layout *layout = &network->layout;
  layout->value = (size_t)features->input_count * HIDDEN;
  layout->actions = layout->value + HIDDEN;
  layout->targets = layout->actions + (size_t)features->action_rows * HIDDEN;
  layout->looks = layout->targets + (size_t)features->target_rows * HIDDEN;
  layout->size = layout->looks + (size_t)features->action_rows * LOOK_COUNT;
  network->weights = ARENA_NEW(arena, float, layout->size);
  if (!network->weights)
    return false;
  double reach = 1.5 / sqrt(features->most_inputs);
  for (size_t i = 0; i < layout->value; i++)
    network->weights[i] = (float)((2 * random_fraction(&seed) - 1) * reach);
  return true;
}

void skm_network_lean(Network *network, uint32_t row, Habit habit) {
  Option option = {.action_row = row};
  float *look = network->weights + look_row(&network->layout, &option);
  network->weights[action_row(&network->layout, &option) + CONSTANT_UNIT] =
      -1.5F * (float)(habit.rank < 2 ? habit.rank : 2);
  look[LOOK_WEAKEST] = habit.aim == HABIT_WEAKEST ? 0.5F : 0;
  look[LOOK_SHARE] = habit.aim == HABIT_MOST_HURT ? -0.5F : 0;
  look[LOOK_SIZE] = habit.aim == HABIT_STRONGEST ? 0.5F : 0;
}

void skm_network_think(const Network *network, Activations *activations) {
  const Layout *layout = &network->layout;
  const float *weights = network->weights;
  float hidden[HIDDEN] = {0};
  for (const Input *input = activations->inputs; input < activations->inputs + activations->input_count;
       input++)
    add_scaled(hidden, weights + (size_t)input->index * HIDDEN, input->value, HIDDEN);
  for (int unit = 0; unit < HIDDEN; unit++)
    hidden[unit] = hidden[unit] > 0 ? hidden[unit] : 0;
  hidden[CONSTANT_UNIT] = 1;
  memcpy(activations->hidden, hidden, sizeof hidden);
  activations->value = dot(hidden, weights + layout->value, HIDDEN);
  float action_score = 0;
  for (Option *option = activations->options; option < activations->options + activations->option_count;
       option++) {
    if (option == activations->options || option->action_row != option[-1].action_row)
      action_score = dot(hidden, weights + action_row(layout, option), HIDDEN);
    option->score = action_score;
    if (option->target_row == NO_ROW)
      continue;
    float lanes[LANES] = {0};
    add_products(lanes, hidden, weights + target_row(layout, option), HIDDEN);
    add_products(lanes, option->look, weights + look_row(layout, option), LOOK_COUNT);
    option->score += total_of(lanes);
  }
}

uint32_t skm_activations_best(const Activations *activations) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < activations->option_count; i++)
    if (activations->options[i].score > activations->options[best].score)
      best = i;
  return best;
}

/* Near enough to e^x for x up to 0, and never so small that arithmetic on it is slow. */
static float falling_weight(float x) {
  float weight = 1 + (x > -16 ? x : -16) * (1.0F / 256);
  for (int squarings = 0; squarings < 8; squarings++)
    weight *= weight;
  return weight;
}

uint32_t skm_activations_draw(Activations *activations, uint64_t *stream) {
  Option *options = activations->options;
  float top = options[skm_activations_best(activations)].score;
  float total = 0;
  for (uint32_t i = 0; i < activations->option_count; i++) {
    options[i].chance = falling_weight(options[i].score - top);
    total += options[i].chance;
  }
  float point = (float)random_fraction(stream);
  float scale = 1 / total;
  float reached = 0;
  uint32_t passed = 0;
  for (uint32_t i = 0; i < activations->option_count; i++) {
    options[i].chance *= scale;
    reached += options[i].chance;
    passed += reached <= point;
  }
  return passed < activations->option_count ? passed : passed - 1;
}

/* Pulls on the weights of one row, and through them on the hidden units. */
static inline void pull_row(const float *weights, float *slopes, size_t row, const Activations *activations,
                            float pull, float *hidden_pulls) {
  add_scaled(slopes + row, activations->hidden, pull, HIDDEN);
  add_scaled(hidden_pulls, weights + row, pull, HIDDEN);
}

void skm_network_learn(const Network *network, const Activations *activations, Lesson lesson, float *slopes) {
  const Layout *layout = &network->layout;
  const Option *options = activations->options;
  float hidden_pulls[HIDDEN] = {0};
  pull_row(network->weights, slopes, layout->value, activations, lesson.surprise, hidden_pulls);
  float mean_score = 0;
  for (uint32_t i = 0; i < activations->option_count; i++)
    mean_score += options[i].chance * options[i].score;
  float action_pull = 0;
  for (uint32_t i = 0; i < activations->option_count; i++) {
    const Option *option = &options[i];
    float pull = lesson.advantage * ((i == lesson.chosen ? 1.0F : 0.0F) - option->chance) +
                 lesson.curiosity * option->chance * (mean_score - option->score);
    action_pull += pull;
    if (option->target_row != NO_ROW) {
      pull_row(network->weights, slopes, target_row(layout, option), activations, pull, hidden_pulls);
      add_scaled(slopes + look_row(layout, option), option->look, pull, LOOK_COUNT);
    }
    if (i + 1 == activations->option_count || option[1].action_row != option->action_row) {
      pull_row(network->weights, slopes, action_row(layout, option), activations, action_pull, hidden_pulls);
      action_pull = 0;
    }
  }
  for (int unit = 0; unit < HIDDEN; unit++)
    hidden_pulls[unit] = activations->hidden[unit] > 0 ? hidden_pulls[unit] : 0;
  hidden_pulls[CONSTANT_UNIT] = 0;
  for (const Input *input = activations->inputs; input < activations->inputs + activations->input_count;
       input++)
    add_scaled(slopes + (size_t)input->index * HIDDEN, hidden_pulls, input->value, HIDDEN);
}

void skm_network_step(Network *network, Momentum *momentum, float *restrict slopes, float rate) {
  const float slope_fading = 0.1F;
  const float square_fading = 0.005F;
  const float speck = 1e-12F; /* keeps an unused weight's means from fading into slow, subnormal numbers */
  momentum->slope_weight += (1 - momentum->slope_weight) * slope_fading;
  momentum->square_weight += (1 - momentum->square_weight) * square_fading;
  float scale = rate * (float)(sqrt(momentum->square_weight) / momentum->slope_weight);
  float *restrict weights = network->weights;
  float *restrict means = momentum->slopes;
  float *restrict squares = momentum->squares;
  for (size_t i = 0, size = network->layout.size; i < size; i++) {
    float slope = slopes[i] + speck;
    means[i] += (slope - means[i]) * slope_fading;
    squares[i] += (slope * slope + speck - squares[i]) * square_fading;
    weights[i] += scale * means[i] / (sqrtf(squares[i]) + 1e-3F);
    slopes[i] = 0;
  }
}
