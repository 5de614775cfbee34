#include "odds/sampler.h"

#include "odds/deck.h"
#include "odds/result.h"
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
  const Guide *guide;
  Guide *own_guide;
  Deck *deck; /* NULL if fights are played roll by roll */
  size_t tally_size;
  uint64_t planned, chore_fights;
  uint64_t first, end; /* the fights being played */
  Hand hands[];        /* one for each thread; empty until it is needed */
};

/* Counts the fight that the hand's machine has just played. */
static bool count_fight(void *context) {
  const Hand *hand = context;
  Playout *playout = hand->playout;
  const Guide *guide = playout->guide;
  skm_tally_fight(hand->tally, &playout->machine);
  if (guide->options.only_win || guide->fight->model->names[SKM_KIND_MEASURE].count == 0 ||
      stop_outcome(playout->machine.position.stop) == SKM_OPEN)
    return true;
  return skm_playout_measure(playout) &&
         skm_tally_measures(hand->tally, &playout->machine, playout->measures);
}

static bool play_fights(const Sampler *sampler, Hand hand, uint64_t first, uint64_t end) {
  if (sampler->deck)
    return skm_deck_play(sampler->deck, sampler->guide->options.seed, first, end, &hand.playout->machine,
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
    if (!hand->playout && !(hand->playout = skm_playout_create(sampler->guide, FOR_SAMPLING, error)))
      return false;
    if (!hand->tally)
      hand->tally =
          skm_allocate(guide_allocator(sampler->guide), sampler->tally_size + SPARE_TALLIES, sizeof(int64_t));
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
  const Guide *guide = sampler->guide;
  if (guide->options.shared_dice || guide->chooses[SKM_HEROES] || guide->chooses[SKM_MONSTERS])
    return true;
  Playout *playout = sampler->hands[0].playout;
  skm_playout_begin(playout, 0);
  double work = fmin(planned_work * SOLVER_WORK_PER_TURN / 10, MOST_DECK_WORK);
  if (!skm_deck_make(&playout->machine, (uint64_t)work, &sampler->deck, error))
    return false;
  sampler->chore_fights *= sampler->deck ? DECK_SPEED_UP : 1;
  return true;
}

/* Plays the first few fights to learn what one costs. */
static bool plan_by_pilot(Sampler *sampler, skm_error *error) {
  const skm_odds_options *options = &sampler->guide->options;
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
  sampler->chore_fights = CHORE_WORK * played / work + 1;
  uint64_t affordable = within(USUAL_WORK * played / work, FEWEST_FIGHTS, USUAL_FIGHTS);
  uint64_t step = affordable >= 10000 ? 1000 : (affordable >= SAMPLE_BATCH ? SAMPLE_BATCH : FEWEST_FIGHTS);
  sampler->planned = options->fights > 0 ? options->fights : affordable / step * step;
  return try_deck(sampler, (double)sampler->planned * (double)work / (double)played, error);
}

Sampler *skm_sampler_borrow(const Guide *guide, skm_error *error) {
  size_t size = sizeof(Sampler) + (size_t)guide->options.threads * sizeof(Hand);
  Sampler *sampler = skm_allocate(guide_allocator(guide), 1, size);
  if (!sampler) {
    skm_fail_memory(error);
    return NULL;
  }
  sampler->guide = guide;
  sampler->tally_size = skm_tally_size(guide->fight);
  if (plan_by_pilot(sampler, error))
    return sampler;
  skm_sampler_free(sampler);
  return NULL;
}

Sampler *skm_sampler_adopt(Guide *guide, skm_error *error) {
  Sampler *sampler = skm_guide_prepare(guide, error) ? skm_sampler_borrow(guide, error) : NULL;
  if (sampler)
    sampler->own_guide = guide;
  else
    skm_guide_free(guide);
  return sampler;
}

Sampler *skm_sampler_create(const skm_fight *fight, const skm_odds_options *options, skm_error *error) {
  Guide *guide = skm_guide_create(fight, NULL, options, error);
  if (!guide)
    return NULL;
  if (guide->options.approach != SKM_SEARCH)
    guide->options.approach = SKM_SIMULATE;
  return skm_sampler_adopt(guide, error);
}

void skm_sampler_free(Sampler *sampler) {
  if (!sampler)
    return;
  const skm_allocator *allocator = guide_allocator(sampler->guide);
  for (int hand = 0; hand < sampler->guide->options.threads; hand++) {
    skm_playout_free(sampler->hands[hand].playout);
    skm_release(allocator, sampler->hands[hand].tally);
  }
  skm_deck_free(sampler->deck);
  skm_guide_free(sampler->own_guide);
  skm_release(allocator, sampler);
}

SampleShape skm_sampler_shape(const Sampler *sampler) {
  const Guide *guide = sampler->guide;
  return (SampleShape){.fighter_count = (int)guide->fight->fighter_count,
                       .measure_count = (int)guide->fight->model->names[SKM_KIND_MEASURE].count,
                       .effort = guide->policy ? guide->options.effort : 0,
                       .only_win = guide->options.only_win,
                       .heroes_choose = guide->chooses[SKM_HEROES],
                       .monsters_choose = guide->chooses[SKM_MONSTERS]};
}

const Guide *skm_sampler_guide(const Sampler *sampler) {
  return sampler->guide;
}

uint64_t skm_sampler_planned_fights(const Sampler *sampler) {
  return sampler->planned;
}

static bool play_chore(void *context, int worker, uint64_t chore, skm_error *error) {
  const Sampler *sampler = context;
  const Hand *hand = &sampler->hands[worker];
  uint64_t first = sampler->first + chore * sampler->chore_fights;
  uint64_t end = sampler->end - first > sampler->chore_fights ? first + sampler->chore_fights : sampler->end;
  hand->playout->machine.error = error;
  return play_fights(sampler, *hand, first, end);
}

bool skm_sampler_run(Sampler *sampler, uint64_t first, uint64_t count, int64_t *tally, skm_error *error) {
  uint64_t chore_count = count / sampler->chore_fights + (count % sampler->chore_fights > 0);
  Chores chores = {.count = chore_count,
                   .workers = (int)within(chore_count, 1, (uint64_t)sampler->guide->options.threads),
                   .work = play_chore,
                   .context = sampler,
                   .progress = guide_progress(sampler->guide, "sampling", 0),
                   .weight = sampler->chore_fights};
  chores.progress.done = (uint64_t)tally[TALLY_FIGHTS];
  chores.progress.total = chores.progress.done + count;
  sampler->first = first;
  sampler->end = first + count;
  if (!ready_hands(sampler, chores.workers, error) || !skm_chores_run(&chores, error))
    return false;
  for (int hand = 0; hand < chores.workers; hand++)
    for (size_t i = 0; i < sampler->tally_size; i++)
      tally[i] += sampler->hands[hand].tally[i];
  return true;
}

skm_odds *skm_sampler_odds(const Sampler *sampler, const int64_t *tally, skm_error *error) {
  SampleShape shape = skm_sampler_shape(sampler);
  skm_odds *odds = skm_odds_from_tally(guide_allocator(sampler->guide), &shape, tally);
  if (odds)
    skm_odds_set_note(odds, skm_guide_note(sampler->guide));
  else
    skm_fail_memory(error);
  return odds;
}

static bool sample_enough(Sampler *sampler, int64_t *tally, skm_error *error) {
  double precision = sampler->guide->options.precision;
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
  const skm_allocator *allocator = guide_allocator(sampler->guide);
  int64_t *tally = skm_allocate(allocator, sampler->tally_size, sizeof *tally);
  bool ok = tally ? sample_enough(sampler, tally, error) : skm_fail_memory(error);
  skm_odds *odds = ok ? skm_sampler_odds(sampler, tally, error) : NULL;
  skm_release(allocator, tally);
  return odds;
}
