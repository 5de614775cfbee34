#include "sample/sampler.h"

#include "sample/result.h"
#include "sample/transition_cache.h"
#include <math.h>
#include <string.h>

/* Work is counted in plain turns; see fight_work. */
enum {
  USUAL_FIGHTS = 200000,
  FEWEST_FIGHTS = 100,
  USUAL_WORK = 16000000,
  PILOT_FIGHTS = 100,
  PILOT_WORK = USUAL_WORK / 100,
  TASK_WORK = 20000,
  SPARE_TALLIES = 16, /* between two threads' tallies, so that they share no cache line */
};

typedef struct SamplerWorker {
  Playout *playout;
  int64_t *tally;
} SamplerWorker;

struct Sampler {
  const PolicySource *source;
  PolicySource *own_source;
  TransitionCache *cache; /* NULL if fights are played roll by roll */
  size_t tally_size;
  uint64_t planned, task_fights;
  int64_t *tally;          /* of skm_sampler_work */
  uint64_t target;         /* the fights to have in it before looking at its precision again */
  uint64_t first, end;     /* the fights being played */
  SamplerWorker workers[]; /* one for each thread; empty until it is needed */
};

static bool counts_waves(const PolicySource *source) {
  return source->fight->wave_total > 1 && !source->options.only_win;
}

static bool count_wave(const SamplerWorker *own) {
  Playout *playout = own->playout;
  return !counts_waves(playout->source) ||
         (skm_playout_measure(playout) && skm_tally_wave(own->tally, &playout->machine, playout->measures));
}

static bool count_fight(const SamplerWorker *own) {
  Playout *playout = own->playout;
  const Machine *machine = &playout->machine;
  const Model *model = machine->fight->model;
  double goal = 0;
  skm_tally_fight(own->tally, machine);
  if (model->goal && !(skm_playout_goal(playout, &goal) && skm_tally_ended_goal(own->tally, machine, goal)))
    return false;
  if (playout->source->options.only_win || model->names[SKM_KIND_MEASURE].count == 0 ||
      stop_outcome(machine->position.stop) == SKM_OPEN)
    return true;
  return skm_playout_measure(playout) && skm_tally_measures(own->tally, machine, playout->measures);
}

static bool count_halt(void *context) {
  const SamplerWorker *own = context;
  return (wave_enters_at(own->playout->machine.position.stop) ? count_wave : count_fight)(own);
}

static bool play_fight(const SamplerWorker *own, uint64_t number) {
  const Position *position = &own->playout->machine.position;
  skm_playout_begin(own->playout, number);
  Halt halt = HALT_STOP;
  while (halt == HALT_STOP && stop_outcome(position->stop) == SKM_OPEN)
    halt = !wave_enters_at(position->stop) || count_wave(own) ? skm_playout_step(own->playout) : HALT_FAILED;
  return halt != HALT_FAILED && count_fight(own);
}

static bool play_fights(const Sampler *sampler, SamplerWorker own, uint64_t first, uint64_t end) {
  own.playout->machine.halts_at_waves = counts_waves(sampler->source);
  if (sampler->cache)
    return skm_transition_cache_play(sampler->cache, sampler->source->options.seed, first, end,
                                     &own.playout->machine, count_halt, &own);
  for (uint64_t number = first; number < end; number++)
    if (!play_fight(&own, number))
      return false;
  return true;
}

/* On the calling thread, since an allocation on another could fail at a different time on each run. */
static bool ready_workers(Sampler *sampler, int count, skm_error *error) {
  for (SamplerWorker *own = sampler->workers; own < sampler->workers + count; own++) {
    if (!own->playout && !(own->playout = skm_playout_create(sampler->source, FOR_SAMPLING, error)))
      return false;
    if (!own->tally)
      own->tally = skm_allocate(source_allocator(sampler->source), sampler->tally_size + SPARE_TALLIES,
                                sizeof(int64_t));
    if (!own->tally)
      return skm_fail_memory(error);
    memset(own->tally, 0, sampler->tally_size * sizeof(int64_t));
  }
  return true;
}

static uint64_t within(uint64_t value, uint64_t least, uint64_t most) {
  if (value < least)
    return least;
  return value > most ? most : value;
}

/* A cache is worth a tenth of what the fights would cost without one. */
static bool try_cache(Sampler *sampler, double planned_work, skm_error *error) {
  enum { SOLVER_WORK_PER_TURN = 25, MOST_CACHE_WORK = 50000000, CACHE_SPEED_UP = 8 };
  const PolicySource *source = sampler->source;
  if (source->options.shared_dice || source->chooses[SKM_HEROES] || source->chooses[SKM_MONSTERS])
    return true;
  Playout *playout = sampler->workers[0].playout;
  skm_playout_begin(playout, 0);
  double work = fmin(planned_work * (double)SOLVER_WORK_PER_TURN / 10, MOST_CACHE_WORK);
  if (!skm_transition_cache_make(&playout->machine, (uint64_t)work, &sampler->cache, error))
    return false;
  sampler->task_fights *= sampler->cache ? CACHE_SPEED_UP : 1;
  return true;
}

/* Plays the first few fights to learn what one costs. */
static bool plan_by_pilot(Sampler *sampler, skm_error *error) {
  const skm_odds_options *options = &sampler->source->options;
  if (!ready_workers(sampler, 1, error))
    return false;
  const SamplerWorker *own = &sampler->workers[0];
  uint64_t most = options->fights > 0 && options->fights < PILOT_FIGHTS ? options->fights : PILOT_FIGHTS;
  uint64_t played = 0;
  uint64_t work = 0;
  do {
    if (!play_fights(sampler, *own, played, played + 1))
      return false;
    played++;
    work = skm_playout_work(own->playout);
  } while (played < most && work < PILOT_WORK);
  sampler->task_fights = TASK_WORK * played / work + 1;
  /* The luck of training moves the answer further than the second half of the sample would. */
  uint64_t budget = sampler->source->policy ? USUAL_WORK / 2 : USUAL_WORK;
  uint64_t affordable = within(budget * played / work, FEWEST_FIGHTS, USUAL_FIGHTS);
  uint64_t step = affordable >= 10000 ? 1000 : (affordable >= SAMPLE_BATCH ? SAMPLE_BATCH : FEWEST_FIGHTS);
  sampler->planned = options->fights > 0 ? options->fights : affordable / step * step;
  return try_cache(sampler, (double)sampler->planned * (double)work / (double)played, error);
}

Sampler *skm_sampler_borrow(const PolicySource *source, skm_error *error) {
  size_t size = sizeof(Sampler) + (size_t)source->options.threads * sizeof(SamplerWorker);
  Sampler *sampler = skm_allocate(source_allocator(source), 1, size);
  if (!sampler) {
    skm_fail_memory(error);
    return NULL;
  }
  sampler->source = source;
  sampler->tally_size = skm_tally_size(source->fight);
  if (plan_by_pilot(sampler, error))
    return sampler;
  skm_sampler_free(sampler);
  return NULL;
}

Sampler *skm_sampler_adopt(PolicySource *source, skm_error *error) {
  Sampler *sampler = skm_policy_source_prepare(source, error) ? skm_sampler_borrow(source, error) : NULL;
  if (sampler)
    sampler->own_source = source;
  else
    skm_policy_source_free(source);
  return sampler;
}

Sampler *skm_sampler_create(const skm_fight *fight, const skm_odds_options *options, skm_error *error) {
  PolicySource *source = skm_policy_source_create(fight, NULL, options, error);
  if (!source)
    return NULL;
  if (source->options.approach != SKM_SEARCH)
    source->options.approach = SKM_SIMULATE;
  return skm_sampler_adopt(source, error);
}

void skm_sampler_free(Sampler *sampler) {
  if (!sampler)
    return;
  const skm_allocator *allocator = source_allocator(sampler->source);
  for (int own = 0; own < sampler->source->options.threads; own++) {
    skm_playout_free(sampler->workers[own].playout);
    skm_release(allocator, sampler->workers[own].tally);
  }
  skm_release(allocator, sampler->tally);
  skm_transition_cache_free(sampler->cache);
  skm_policy_source_free(sampler->own_source);
  skm_release(allocator, sampler);
}

SampleShape skm_sampler_shape(const Sampler *sampler) {
  const PolicySource *source = sampler->source;
  SampleShape shape = skm_fight_shape(source->fight);
  shape.effort = source->policy ? source->options.effort : 0;
  shape.only_win = source->options.only_win;
  shape.heroes_choose = source->chooses[SKM_HEROES];
  shape.monsters_choose = source->chooses[SKM_MONSTERS];
  return shape;
}

const PolicySource *skm_sampler_source(const Sampler *sampler) {
  return sampler->source;
}

bool skm_sampler_has_cache(const Sampler *sampler) {
  return sampler->cache != NULL;
}

uint64_t skm_sampler_planned_fights(const Sampler *sampler) {
  return sampler->planned;
}

static bool play_task(void *context, int worker, uint64_t task, skm_error *error) {
  const Sampler *sampler = context;
  const SamplerWorker *own = &sampler->workers[worker];
  uint64_t first = sampler->first + task * sampler->task_fights;
  uint64_t end = sampler->end - first > sampler->task_fights ? first + sampler->task_fights : sampler->end;
  own->playout->machine.error = error;
  return play_fights(sampler, *own, first, end);
}

bool skm_sampler_run(Sampler *sampler, uint64_t first, uint64_t count, int64_t *tally, skm_error *error) {
  uint64_t task_count = count / sampler->task_fights + (count % sampler->task_fights > 0);
  ParallelFor loop = {.count = task_count,
                      .workers = (int)within(task_count, 1, (uint64_t)sampler->source->options.threads),
                      .work = play_task,
                      .context = sampler,
                      .progress = source_progress(sampler->source, "sampling", 0),
                      .weight = sampler->task_fights};
  loop.progress.done = (uint64_t)tally[TALLY_FIGHTS];
  loop.progress.total = loop.progress.done + count;
  sampler->first = first;
  sampler->end = first + count;
  if (!ready_workers(sampler, loop.workers, error) || !skm_parallel_for(&loop, error))
    return false;
  for (int own = 0; own < loop.workers; own++)
    for (size_t i = 0; i < sampler->tally_size; i++)
      tally[i] += sampler->workers[own].tally[i];
  return true;
}

skm_odds *skm_sampler_odds(const Sampler *sampler, const int64_t *tally, skm_error *error) {
  SampleShape shape = skm_sampler_shape(sampler);
  skm_odds *odds = skm_odds_from_tally(source_allocator(sampler->source), &shape, tally);
  if (odds)
    skm_odds_set_note(odds, skm_policy_source_note(sampler->source));
  else
    skm_fail_memory(error);
  return odds;
}

/* Precision is looked at only when a target is met, so that slices change nothing. */
static bool has_enough(Sampler *sampler) {
  double precision = sampler->source->options.precision;
  uint64_t played = (uint64_t)sampler->tally[TALLY_FIGHTS];
  if (played == sampler->target)
    sampler->target = precision > 0 ? skm_tally_goal(sampler->tally, precision) : sampler->planned;
  return played == sampler->target;
}

bool skm_sampler_work(Sampler *sampler, uint64_t turns, bool *done, skm_error *error) {
  if (!sampler->tally && !(sampler->tally = skm_allocate(source_allocator(sampler->source),
                                                         sampler->tally_size, sizeof(int64_t))))
    return skm_fail_memory(error);
  double affordable = (double)turns / (double)TASK_WORK * (double)sampler->task_fights + 1;
  uint64_t left = turns > 0 && affordable < 1e18 ? (uint64_t)affordable : UINT64_MAX;
  while (!(*done = has_enough(sampler)) && left > 0) {
    uint64_t played = (uint64_t)sampler->tally[TALLY_FIGHTS];
    uint64_t count = within(sampler->target - played, 1, left);
    if (!skm_sampler_run(sampler, played, count, sampler->tally, error))
      return false;
    left -= count;
  }
  return true;
}

skm_odds *skm_sampler_odds_so_far(const Sampler *sampler, skm_error *error) {
  return skm_sampler_odds(sampler, sampler->tally, error);
}

Progress skm_sampler_progress(const Sampler *sampler) {
  Progress progress =
      source_progress(sampler->source, "sampling", sampler->tally ? sampler->target : sampler->planned);
  progress.done = sampler->tally ? (uint64_t)sampler->tally[TALLY_FIGHTS] : 0;
  return progress;
}

skm_odds *skm_sampler_finish(Sampler *sampler, skm_error *error) {
  bool done = false;
  return skm_sampler_work(sampler, 0, &done, error) ? skm_sampler_odds_so_far(sampler, error) : NULL;
}
