#include "sample/sampler.h"

#include "sample/deck.h"
#include "sample/result.h"
#include <math.h>
#include <string.h>

/* Work is counted in plain turns; see fight_work. */
enum {
  USUAL_FIGHTS = 200000,
  FEWEST_FIGHTS = 100,
  USUAL_WORK = 16000000,
  PILOT_FIGHTS = 100,
  PILOT_WORK = USUAL_WORK / 100,
  CHORE_WORK = 20000,
  SPARE_TALLIES = 16, /* between two threads' tallies, so that they share no cache line */
};

typedef struct Hand {
  Playout *playout;
  int64_t *tally;
} Hand;

struct Sampler {
  const PolicySource *source;
  PolicySource *own_source;
  Deck *deck; /* NULL if fights are played roll by roll */
  size_t tally_size;
  uint64_t planned, task_fights;
  uint64_t first, end; /* the fights being played */
  Hand hands[];        /* one for each thread; empty until it is needed */
};

/* Counts the fight that the hand's machine has just played. */
static bool count_fight(void *context) {
  const Hand *hand = context;
  Playout *playout = hand->playout;
  const PolicySource *source = playout->source;
  skm_tally_fight(hand->tally, &playout->machine);
  if (source->options.only_win || source->fight->model->names[SKM_KIND_MEASURE].count == 0 ||
      stop_outcome(playout->machine.position.stop) == SKM_OPEN)
    return true;
  return skm_playout_measure(playout) &&
         skm_tally_measures(hand->tally, &playout->machine, playout->measures);
}

static bool play_fights(const Sampler *sampler, Hand hand, uint64_t first, uint64_t end) {
  if (sampler->deck)
    return skm_deck_play(sampler->deck, sampler->source->options.seed, first, end, &hand.playout->machine,
                         count_fight, &hand);
  for (uint64_t number = first; number < end; number++) {
    skm_outcome outcome = SKM_OPEN;
    skm_playout_begin(hand.playout, number);
    if (!skm_playout_finish(hand.playout, &outcome) || !count_fight(&hand))
      return false;
  }
  return true;
}

/* On the calling thread, since an allocation on another could fail at a different time on each run. */
static bool ready_hands(Sampler *sampler, int count, skm_error *error) {
  for (Hand *hand = sampler->hands; hand < sampler->hands + count; hand++) {
    if (!hand->playout && !(hand->playout = skm_playout_create(sampler->source, FOR_SAMPLING, error)))
      return false;
    if (!hand->tally)
      hand->tally = skm_allocate(source_allocator(sampler->source), sampler->tally_size + SPARE_TALLIES,
                                 sizeof(int64_t));
    if (!hand->tally)
      return skm_fail_memory(error);
    memset(hand->tally, 0, sampler->tally_size * sizeof(int64_t));
  }
  return true;
}

static uint64_t within(uint64_t value, uint64_t least, uint64_t most) {
  if (value < least)
    return least;
  return value > most ? most : value;
}

/* A deck is worth a tenth of what the fights would cost without one. */
static bool try_deck(Sampler *sampler, double planned_work, skm_error *error) {
  enum { SOLVER_WORK_PER_TURN = 25, MOST_DECK_WORK = 50000000, DECK_SPEED_UP = 8 };
  const PolicySource *source = sampler->source;
  if (source->options.shared_dice || source->chooses[SKM_HEROES] || source->chooses[SKM_MONSTERS])
    return true;
  Playout *playout = sampler->hands[0].playout;
  skm_playout_begin(playout, 0);
  double work = fmin(planned_work * SOLVER_WORK_PER_TURN / 10, MOST_DECK_WORK);
  if (!skm_deck_make(&playout->machine, (uint64_t)work, &sampler->deck, error))
    return false;
  sampler->task_fights *= sampler->deck ? DECK_SPEED_UP : 1;
  return true;
}

/* Plays the first few fights to learn what one costs. */
static bool plan_by_pilot(Sampler *sampler, skm_error *error) {
  const skm_odds_options *options = &sampler->source->options;
  if (!ready_hands(sampler, 1, error))
    return false;
  const Hand *hand = &sampler->hands[0];
  uint64_t most = options->fights > 0 && options->fights < PILOT_FIGHTS ? options->fights : PILOT_FIGHTS;
  uint64_t played = 0;
  uint64_t work = 0;
  do {
    if (!play_fights(sampler, *hand, played, played + 1))
      return false;
    played++;
    work = skm_playout_work(hand->playout);
  } while (played < most && work < PILOT_WORK);
  sampler->task_fights = CHORE_WORK * played / work + 1;
  uint64_t affordable = within(USUAL_WORK * played / work, FEWEST_FIGHTS, USUAL_FIGHTS);
  uint64_t step = affordable >= 10000 ? 1000 : (affordable >= SAMPLE_BATCH ? SAMPLE_BATCH : FEWEST_FIGHTS);
  sampler->planned = options->fights > 0 ? options->fights : affordable / step * step;
  return try_deck(sampler, (double)sampler->planned * (double)work / (double)played, error);
}

Sampler *skm_sampler_borrow(const PolicySource *source, skm_error *error) {
  size_t size = sizeof(Sampler) + (size_t)source->options.threads * sizeof(Hand);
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
  for (int hand = 0; hand < sampler->source->options.threads; hand++) {
    skm_playout_free(sampler->hands[hand].playout);
    skm_release(allocator, sampler->hands[hand].tally);
  }
  skm_deck_free(sampler->deck);
  skm_policy_source_free(sampler->own_source);
  skm_release(allocator, sampler);
}

SampleShape skm_sampler_shape(const Sampler *sampler) {
  const PolicySource *source = sampler->source;
  return (SampleShape){.fighter_count = (int)source->fight->fighter_count,
                       .measure_count = (int)source->fight->model->names[SKM_KIND_MEASURE].count,
                       .effort = source->policy ? source->options.effort : 0,
                       .only_win = source->options.only_win,
                       .heroes_choose = source->chooses[SKM_HEROES],
                       .monsters_choose = source->chooses[SKM_MONSTERS]};
}

const PolicySource *skm_sampler_source(const Sampler *sampler) {
  return sampler->source;
}

uint64_t skm_sampler_planned_fights(const Sampler *sampler) {
  return sampler->planned;
}

static bool play_task(void *context, int worker, uint64_t task, skm_error *error) {
  const Sampler *sampler = context;
  const Hand *hand = &sampler->hands[worker];
  uint64_t first = sampler->first + task * sampler->task_fights;
  uint64_t end = sampler->end - first > sampler->task_fights ? first + sampler->task_fights : sampler->end;
  hand->playout->machine.error = error;
  return play_fights(sampler, *hand, first, end);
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
  if (!ready_hands(sampler, loop.workers, error) || !skm_parallel_for(&loop, error))
    return false;
  for (int hand = 0; hand < loop.workers; hand++)
    for (size_t i = 0; i < sampler->tally_size; i++)
      tally[i] += sampler->hands[hand].tally[i];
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

static bool sample_enough(Sampler *sampler, int64_t *tally, skm_error *error) {
  double precision = sampler->source->options.precision;
  for (;;) {
    uint64_t played = (uint64_t)tally[TALLY_FIGHTS];
    uint64_t goal = precision > 0 ? skm_tally_goal(tally, precision) : sampler->planned;
    if (goal == played)
      return true;
    if (!skm_sampler_run(sampler, played, goal - played, tally, error))
      return false;
  }
}

skm_odds *skm_sampler_finish(Sampler *sampler, skm_error *error) {
  const skm_allocator *allocator = source_allocator(sampler->source);
  int64_t *tally = skm_allocate(allocator, sampler->tally_size, sizeof *tally);
  bool ok = tally ? sample_enough(sampler, tally, error) : skm_fail_memory(error);
  skm_odds *odds = ok ? skm_sampler_odds(sampler, tally, error) : NULL;
  skm_release(allocator, tally);
  return odds;
}
