#include "sample/tally.h"

#include "sample/result.h"
#include <math.h>

static const double Z_SQUARED = 1.959963984540054 * 1.959963984540054;

/* A digit has 23 bits, which leaves room to add up 2^40 fights. */
static const double DIGIT_UNITS[MEASURE_DIGITS] = {0x1p46, 0x1p23, 1, 0x1p-23, 0x1p-46, 0x1p-69};
static const double LARGEST_MEASURE = 0x1p69;

/* The goal is summed, and then its square, which is scaled by this to fit. */
static const double SQUARE_SCALE = 0x1p-20;
enum { GOAL_TALLIES = 2 * MEASURE_DIGITS };

/* A wave's tallies are these, and then the digits of each measure. */
enum { WAVE_WAS_LAST, WAVE_ENTERED, WAVE_MEASURES };

SampleShape skm_fight_shape(const skm_fight *fight) {
  return (SampleShape){.fighter_count = (int)fight->fighter_count,
                       .measure_count = (int)fight->model->names[SKM_KIND_MEASURE].count,
                       .has_goal = fight->model->goal != NULL,
                       .wave_count = fight->wave_total > 1 ? (int)fight->wave_total : 0};
}

static size_t goal_start(const SampleShape *shape) {
  return TALLY_FIGHTERS + (size_t)shape->fighter_count + MEASURE_TALLIES * (size_t)shape->measure_count;
}

static size_t wave_start(const SampleShape *shape, int wave) {
  return goal_start(shape) + (shape->has_goal ? GOAL_TALLIES : 0) +
         (size_t)wave * (WAVE_MEASURES + MEASURE_DIGITS * (size_t)shape->measure_count);
}

size_t skm_shape_tally_size(const SampleShape *shape) {
  return wave_start(shape, shape->wave_count);
}

size_t skm_tally_size(const skm_fight *fight) {
  SampleShape shape = skm_fight_shape(fight);
  return skm_shape_tally_size(&shape);
}

static int wave_of(const Machine *machine) {
  return (int)machine_waves_met(machine) - 1;
}

void skm_tally_fight(int64_t *tally, const Machine *machine) {
  const skm_fight *fight = machine->fight;
  skm_outcome outcome = stop_outcome(machine->position.stop);
  tally[TALLY_FIGHTS]++;
  tally[TALLY_WINS] += outcome == SKM_WIN;
  tally[TALLY_LOSSES] += outcome == SKM_LOSS;
  tally[TALLY_UNFINISHED] += outcome == SKM_OPEN;
  tally[TALLY_ROUNDS] += outcome == SKM_OPEN ? 0 : machine->position.round;
  tally[TALLY_TURNS] += machine->position.turns;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    tally[TALLY_FIGHTERS + fighter] += machine->cells[fight->hp + fighter] > 0;
  if (fight->wave_total > 1) {
    SampleShape shape = skm_fight_shape(fight);
    tally[wave_start(&shape, wave_of(machine)) + WAVE_WAS_LAST]++;
  }
}

static void add_digits(int64_t *digits, double rest) {
  for (int place = 0; place < MEASURE_DIGITS && rest != 0; place++) {
    int64_t digit = (int64_t)(rest / DIGIT_UNITS[place]);
    digits[place] += digit;
    rest -= (double)digit * DIGIT_UNITS[place];
  }
}

static bool add_measures(int64_t *digits, size_t stride, const Machine *machine, const double *measures) {
  const Model *model = machine->fight->model;
  for (uint32_t measure = 0; measure < model->names[SKM_KIND_MEASURE].count; measure++) {
    if (!(fabs(measures[measure]) < LARGEST_MEASURE))
      return skm_fail(machine->error, SKM_OVER_LIMIT, model->measures[measure]->place,
                      "this measure came to %s, and sampling can only average ones within %s",
                      skm_number_text(measures[measure], 3).text, skm_number_text(LARGEST_MEASURE, 2).text);
    add_digits(digits + measure * stride, measures[measure]);
  }
  return true;
}

bool skm_tally_measures(int64_t *tally, const Machine *machine, const double *measures) {
  int64_t *digits = tally + TALLY_FIGHTERS + machine->fight->fighter_count;
  return add_measures(digits + (machine->position.stop == STOP_WIN ? 0 : MEASURE_DIGITS), MEASURE_TALLIES,
                      machine, measures);
}

bool skm_tally_ended_goal(int64_t *tally, const Machine *machine, double goal) {
  SampleShape shape = skm_fight_shape(machine->fight);
  double square = goal * goal * SQUARE_SCALE;
  if (!(square < LARGEST_MEASURE))
    return skm_fail(machine->error, SKM_OVER_LIMIT, NOWHERE,
                    "the goal came to %s, and sampling can only average one within %s",
                    skm_number_text(goal, 3).text,
                    skm_number_text(sqrt(LARGEST_MEASURE / SQUARE_SCALE), 2).text);
  add_digits(tally + goal_start(&shape), goal);
  add_digits(tally + goal_start(&shape) + MEASURE_DIGITS, square);
  return true;
}

bool skm_tally_wave(int64_t *tally, const Machine *machine, const double *measures) {
  SampleShape shape = skm_fight_shape(machine->fight);
  int64_t *own = tally + wave_start(&shape, wave_of(machine));
  own[WAVE_ENTERED]++;
  return add_measures(own + WAVE_MEASURES, MEASURE_DIGITS, machine, measures);
}

static double sum_of_digits(const int64_t *digits) {
  double sum = 0;
  for (int place = MEASURE_DIGITS - 1; place >= 0; place--)
    sum += (double)digits[place] * DIGIT_UNITS[place];
  return sum;
}

void skm_wilson_interval(uint64_t wins, uint64_t fights, double *low, double *high) {
  double count = (double)fights;
  double centre = ((double)wins + Z_SQUARED / 2) / (count + Z_SQUARED);
  double spread = (double)wins * (double)(fights - wins) / count + Z_SQUARED / 4;
  double reach = sqrt(Z_SQUARED * spread) / (count + Z_SQUARED);
  *low = wins == 0 ? 0 : centre - reach;
  *high = wins == fights ? 1 : centre + reach;
}

uint64_t skm_tally_goal(const int64_t *tally, double precision) {
  enum { MOST_GROWTH = 8 }; /* so that an early guess at the odds is checked before much is spent on it */
  uint64_t fights = (uint64_t)tally[TALLY_FIGHTS];
  if (fights == 0)
    return SAMPLE_BATCH;
  double low = 0;
  double high = 1;
  skm_wilson_interval((uint64_t)tally[TALLY_WINS], fights, &low, &high);
  double excess = (high - low) / 2 / precision;
  if (excess <= 1)
    return fights;
  /* While all fights go one way, the error shrinks with their number and not with its root. */
  double growth = low == 0 || high == 1 ? excess : excess * excess;
  uint64_t needed = (uint64_t)((double)fights * fmin(growth, MOST_GROWTH));
  return (needed / SAMPLE_BATCH + 1) * SAMPLE_BATCH;
}

static double mean_of(double sum, int64_t count) {
  return count > 0 ? sum / (double)count : NAN;
}

static void fill_figures(Result *result, const int64_t *tally) {
  skm_odds *odds = &result->odds;
  int64_t fights = tally[TALLY_FIGHTS];
  int64_t ended = fights - tally[TALLY_UNFINISHED];
  odds->loss = mean_of((double)tally[TALLY_LOSSES], fights);
  odds->draw = mean_of((double)(fights - tally[TALLY_WINS] - tally[TALLY_LOSSES]), fights);
  odds->endless = mean_of((double)tally[TALLY_UNFINISHED], fights);
  odds->rounds = mean_of((double)tally[TALLY_ROUNDS], ended);
  for (int fighter = 0; fighter < result->fighter_count; fighter++)
    result->figures.survives[fighter] = mean_of((double)tally[TALLY_FIGHTERS + fighter], fights);
  const int64_t *digits = tally + TALLY_FIGHTERS + result->fighter_count;
  for (int measure = 0; measure < result->measure_count; measure++, digits += MEASURE_TALLIES) {
    double over_wins = sum_of_digits(digits);
    result->figures.measures[measure] = mean_of(over_wins + sum_of_digits(digits + MEASURE_DIGITS), ended);
    result->figures.measures[result->measure_count + measure] = mean_of(over_wins, tally[TALLY_WINS]);
  }
}

static void fill_waves(Result *result, const SampleShape *shape, const int64_t *tally) {
  double *measures = result->figures.waves + shape->wave_count;
  int64_t reached = tally[TALLY_FIGHTS];
  for (int wave = 0; wave < shape->wave_count; wave++) {
    const int64_t *own = tally + wave_start(shape, wave);
    result->figures.waves[wave] = mean_of((double)reached, tally[TALLY_FIGHTS]);
    reached -= own[WAVE_WAS_LAST];
    for (size_t measure = 0; measure < (size_t)shape->measure_count; measure++)
      *measures++ = mean_of(sum_of_digits(own + WAVE_MEASURES + measure * MEASURE_DIGITS), own[WAVE_ENTERED]);
  }
}

/* The error is half the width of the 95% normal interval, with room for an outcome as far off as the mean is
 * from 0 that the sample happened to miss. */
static void fill_goal(skm_odds *odds, const int64_t *digits) {
  double count = (double)odds->fights;
  odds->goal = sum_of_digits(digits) / count;
  double variance =
      fmax(sum_of_digits(digits + MEASURE_DIGITS) / SQUARE_SCALE / count - odds->goal * odds->goal, 0);
  odds->goal_error = sqrt(Z_SQUARED * (variance + Z_SQUARED * odds->goal * odds->goal / count) / count);
}

static skm_claim claim_of(const SampleShape *shape) {
  if (shape->effort == 0)
    return SKM_CLAIM_HOLDS;
  if (shape->heroes_choose && shape->monsters_choose)
    return SKM_CLAIM_NOTHING;
  return shape->heroes_choose ? SKM_CLAIM_AT_LEAST : SKM_CLAIM_AT_MOST;
}

skm_odds *skm_odds_from_tally(const skm_allocator *allocator, const SampleShape *shape,
                              const int64_t *tally) {
  Result *result = skm_result_create(
      allocator, (ResultSize){shape->fighter_count, shape->measure_count, shape->wave_count, 0});
  if (!result)
    return NULL;
  skm_odds *odds = &result->odds;
  odds->method = shape->effort > 0 ? SKM_METHOD_SEARCHED : SKM_METHOD_SIMULATED;
  odds->effort = shape->effort;
  odds->heroes_choose = shape->heroes_choose;
  odds->monsters_choose = shape->monsters_choose;
  odds->fights = (uint64_t)tally[TALLY_FIGHTS];
  odds->unfinished = (uint64_t)tally[TALLY_UNFINISHED];
  odds->win = mean_of((double)tally[TALLY_WINS], tally[TALLY_FIGHTS]);
  skm_wilson_interval((uint64_t)tally[TALLY_WINS], odds->fights, &odds->low, &odds->high);
  odds->error = (odds->high - odds->low) / 2;
  odds->claim = claim_of(shape);
  if (shape->has_goal)
    fill_goal(odds, tally + goal_start(shape));
  if (!shape->only_win) {
    fill_figures(result, tally);
    fill_waves(result, shape, tally);
  }
  return odds;
}
