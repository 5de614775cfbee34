#include "learn/network.h"

#include "base/assert.h"
#include "base/random.h"
#include "learn/lanes.h"
#include <math.h>

/* The first hidden unit is always 1, and gives every row a bias. */
enum { CONSTANT_UNIT };

/* The slope of a hidden unit below 0. Without one, half of the units die early in training. */
static const float LEAK = 0.1F;

/* The inputs' weights move at this share of the rate, since dozens of them add up in each hidden unit. */
static const float INPUT_RATE = 0.15F;

static const float SQUARE_DECAY = 0.005F; /* Adam's 1 - beta2 */

enum { CACHE_LINE = 64 };

/* A number for each hidden unit. Its parts are written out, so that they stay in registers. */
typedef struct HiddenRow {
  Lanes a, b, c, d;
} HiddenRow;

_Static_assert(sizeof(HiddenRow) == HIDDEN * sizeof(float), "a row holds every hidden unit");
_Static_assert(TARGET_FEATURES == 2 * LANE_COUNT, "a target's features fill two vectors");

static IN_LINE void add_to_row(HiddenRow *sum, const float *terms, float scale) {
  const Lanes *lanes = (const Lanes *)terms;
  lanes_add_scaled(&sum->a, lanes, scale);
  lanes_add_scaled(&sum->b, lanes + 1, scale);
  lanes_add_scaled(&sum->c, lanes + 2, scale);
  lanes_add_scaled(&sum->d, lanes + 3, scale);
}

static IN_LINE void add_row_to(float *sum, const HiddenRow *terms, float scale) {
  Lanes *lanes = (Lanes *)sum;
  lanes_add_scaled(lanes, &terms->a, scale);
  lanes_add_scaled(lanes + 1, &terms->b, scale);
  lanes_add_scaled(lanes + 2, &terms->c, scale);
  lanes_add_scaled(lanes + 3, &terms->d, scale);
}

static IN_LINE void add_products(Lanes *sum, const HiddenRow *row, const float *weights) {
  const Lanes *lanes = (const Lanes *)weights;
  lanes_add_product(sum, &row->a, lanes);
  lanes_add_product(sum, &row->b, lanes + 1);
  lanes_add_product(sum, &row->c, lanes + 2);
  lanes_add_product(sum, &row->d, lanes + 3);
}

static IN_LINE void gate_row(HiddenRow *row, const HiddenRow *gate) {
  lanes_gate(&row->a, &gate->a, LEAK);
  lanes_gate(&row->b, &gate->b, LEAK);
  lanes_gate(&row->c, &gate->c, LEAK);
  lanes_gate(&row->d, &gate->d, LEAK);
}

static inline size_t action_row(const WeightLayout *layout, uint32_t row) {
  return layout->actions + (size_t)row * HIDDEN;
}

static inline size_t target_row(const WeightLayout *layout, uint32_t row) {
  return layout->targets + (size_t)row * HIDDEN;
}

static inline size_t aim_row(const WeightLayout *layout, uint32_t row) {
  return layout->aims + (size_t)row * TARGET_FEATURES;
}

float *skm_network_array(const Network *network, Arena *arena) {
  float *array = ARENA_NEW(arena, float, network->layout.size + CACHE_LINE / sizeof(float));
  return array ? array + (CACHE_LINE - (uintptr_t)array % CACHE_LINE) / sizeof(float) : NULL;
}

bool skm_network_make(Network *network, Arena *arena, const Features *features) {
  WeightLayout *layout = &network->layout;
  layout->value = (size_t)features->input_count * HIDDEN;
  layout->actions = layout->value + HIDDEN;
  layout->targets = action_row(layout, features->action_rows);
  layout->aims = target_row(layout, features->target_rows);
  layout->size = aim_row(layout, features->action_rows);
#if HAS_AVX2_PATH
  network->uses_avx2 = __builtin_cpu_supports("avx2");
#endif
  network->weights = skm_network_array(network, arena);
  return network->weights != NULL;
}

void skm_network_randomize(Network *network, const Features *features, uint64_t seed) {
  double reach = 1.5 / sqrt(features->most_inputs);
  for (size_t i = 0; i < network->layout.size; i++)
    network->weights[i] = i < network->layout.value ? (float)((2 * random_fraction(&seed) - 1) * reach) : 0;
}

void skm_network_bias(Network *network, uint32_t row, ActionPriority priority) {
  float *aim = network->weights + aim_row(&network->layout, row);
  network->weights[action_row(&network->layout, row) + CONSTANT_UNIT] =
      -0.7F * (float)(priority.rank < 2 ? priority.rank : 2);
  aim[AIM_AT_WEAKEST] = priority.aim == PRIORITY_WEAKEST ? 0.5F : 0;
  aim[AIM_AT_SHARE] = priority.aim == PRIORITY_MOST_HURT ? -0.5F : 0;
  aim[AIM_AT_SIZE] = priority.aim == PRIORITY_STRONGEST ? 0.5F : 0;
}

static IN_LINE void forward(const Network *network, Activations *activations) {
  const WeightLayout layout = network->layout;
  const float *weights = network->weights;
  const SparseInput *end = activations->inputs + activations->input_count;
  HiddenRow hidden = {0};
  for (const SparseInput *input = activations->inputs; input < end; input++)
    add_to_row(&hidden, weights + (size_t)input->index * HIDDEN, input->value);
  gate_row(&hidden, &hidden);
  LANE(hidden.a, CONSTANT_UNIT) = 1;
  Lanes *kept = (Lanes *)activations->hidden;
  kept[0] = hidden.a;
  kept[1] = hidden.b;
  kept[2] = hidden.c;
  kept[3] = hidden.d;
  Lanes value = {0};
  add_products(&value, &hidden, weights + layout.value);
  activations->value = lanes_total(&value);
  MoveFeatures *last = activations->moves + activations->move_count;
  for (MoveFeatures *move = activations->moves; move < last; move++) {
    Lanes score = {0};
    add_products(&score, &hidden, weights + action_row(&layout, move->action_row));
    if (move->target_row != NO_ROW) {
      const Lanes *aim = (const Lanes *)(weights + aim_row(&layout, move->action_row));
      add_products(&score, &hidden, weights + target_row(&layout, move->target_row));
      lanes_add_product(&score, (const Lanes *)move->target, aim);
      lanes_add_product(&score, (const Lanes *)move->target + 1, aim + 1);
    }
    move->score = lanes_total(&score);
  }
}

FOR_AVX2 static void forward_avx2(const Network *network, Activations *activations) {
  forward(network, activations);
}

void skm_network_forward(const Network *network, Activations *activations) {
  ASSERT(activations->move_count > 0);
  if (HAS_AVX2_PATH && network->uses_avx2)
    forward_avx2(network, activations);
  else
    forward(network, activations);
}

uint32_t skm_activations_best(const Activations *activations) {
  uint32_t best = 0;
  float top = activations->moves[0].score;
  for (uint32_t i = 1; i < activations->move_count; i++) {
    float score = activations->moves[i].score;
    best = score > top ? i : best;
    top = score > top ? score : top;
  }
  return best;
}

/* Near enough to e^x for x up to 0, and never so small that arithmetic on it is slow. */
static float rough_exp(float x) {
  float weight = 1 + (x > -16 ? x : -16) * (1.0F / 256);
  for (int squarings = 0; squarings < 8; squarings++)
    weight *= weight;
  return weight;
}

uint32_t skm_activations_draw(Activations *activations, uint64_t *stream) {
  MoveFeatures *moves = activations->moves;
  float top = moves[skm_activations_best(activations)].score;
  float total = 0;
  for (uint32_t i = 0; i < activations->move_count; i++) {
    moves[i].chance = rough_exp(moves[i].score - top);
    total += moves[i].chance;
  }
  float point = (float)random_fraction(stream);
  float scale = 1 / total;
  float reached = 0;
  uint32_t passed = 0;
  for (uint32_t i = 0; i < activations->move_count; i++) {
    moves[i].chance *= scale;
    reached += moves[i].chance;
    passed += reached <= point;
  }
  return passed < activations->move_count ? passed : passed - 1;
}

static IN_LINE void backward(const Network *network, const Activations *activations, GradientTerms terms,
                             float *gradients) {
  const WeightLayout layout = network->layout;
  const float *weights = network->weights;
  const MoveFeatures *moves = activations->moves;
  const Lanes *kept = (const Lanes *)activations->hidden;
  const HiddenRow hidden = {kept[0], kept[1], kept[2], kept[3]};
  HiddenRow hidden_gradient = {0};
  add_row_to(gradients + layout.value, &hidden, terms.value_error);
  add_to_row(&hidden_gradient, weights + layout.value, terms.value_error);
  float mean_score = 0;
  for (uint32_t i = 0; i < activations->move_count; i++)
    mean_score += moves[i].chance * moves[i].score;
  for (uint32_t i = 0; i < activations->move_count; i++) {
    const MoveFeatures *move = &moves[i];
    float gradient = terms.advantage * ((i == terms.chosen ? 1.0F : 0.0F) - move->chance) +
                     terms.entropy_bonus * move->chance * (mean_score - move->score);
    add_row_to(gradients + action_row(&layout, move->action_row), &hidden, gradient);
    add_to_row(&hidden_gradient, weights + action_row(&layout, move->action_row), gradient);
    if (move->target_row == NO_ROW)
      continue;
    Lanes *aim = (Lanes *)(gradients + aim_row(&layout, move->action_row));
    add_row_to(gradients + target_row(&layout, move->target_row), &hidden, gradient);
    add_to_row(&hidden_gradient, weights + target_row(&layout, move->target_row), gradient);
    lanes_add_scaled(aim, (const Lanes *)move->target, gradient);
    lanes_add_scaled(aim + 1, (const Lanes *)move->target + 1, gradient);
  }
  gate_row(&hidden_gradient, &hidden);
  LANE(hidden_gradient.a, CONSTANT_UNIT) = 0;
  const SparseInput *end = activations->inputs + activations->input_count;
  for (const SparseInput *input = activations->inputs; input < end; input++)
    add_row_to(gradients + (size_t)input->index * HIDDEN, &hidden_gradient, input->value);
}

FOR_AVX2 static void backward_avx2(const Network *network, const Activations *activations,
                                   GradientTerms terms, float *gradients) {
  backward(network, activations, terms, gradients);
}

void skm_network_backward(const Network *network, const Activations *activations, GradientTerms terms,
                          float *gradients) {
  ASSERT(terms.chosen < activations->move_count);
  if (HAS_AVX2_PATH && network->uses_avx2)
    backward_avx2(network, activations, terms, gradients);
  else
    backward(network, activations, terms, gradients);
}

static IN_LINE void gather(Lanes *total, Lanes *part, size_t count) {
  for (size_t i = 0; i < count; i++) {
    lanes_add_scaled(&total[i], &part[i], 1);
    part[i] = (Lanes){0};
  }
}

FOR_AVX2 static void gather_avx2(Lanes *total, Lanes *part, size_t count) {
  gather(total, part, count);
}

void skm_network_gather(const Network *network, float *total, float *part) {
  ASSERT(network->layout.size % LANE_COUNT == 0);
  if (HAS_AVX2_PATH && network->uses_avx2)
    gather_avx2((Lanes *)total, (Lanes *)part, network->layout.size / LANE_COUNT);
  else
    gather((Lanes *)total, (Lanes *)part, network->layout.size / LANE_COUNT);
}

static void step_weights(float *restrict weights, float *restrict means, float *restrict squares,
                         float *restrict gradients, size_t count, float rate, float mean_decay) {
  const float speck = 1e-12F; /* keeps an unused weight's means from fading into slow, subnormal numbers */
  for (size_t i = 0; i < count; i++) {
    float gradient = gradients[i] + speck;
    means[i] += (gradient - means[i]) * mean_decay;
    squares[i] += (gradient * gradient + speck - squares[i]) * SQUARE_DECAY;
    weights[i] += rate * means[i] / (sqrtf(squares[i]) + 1e-3F);
    gradients[i] = 0;
  }
}

void skm_network_step(Network *network, AdamState *adam, float *gradients, float rate) {
  float mean_decay = 1 - adam->momentum;
  adam->mean_weight += (1 - adam->mean_weight) * mean_decay;
  adam->square_weight += (1 - adam->square_weight) * SQUARE_DECAY;
  rate *= (float)(sqrt(adam->square_weight) / adam->mean_weight);
  size_t inputs = network->layout.value;
  step_weights(network->weights, adam->means, adam->squares, gradients, inputs, rate * INPUT_RATE,
               mean_decay);
  step_weights(network->weights + inputs, adam->means + inputs, adam->squares + inputs, gradients + inputs,
               network->layout.size - inputs, rate, mean_decay);
}
