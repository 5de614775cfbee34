/* The worth of each move in a casebook: looked up where the fight is solved, else from rollouts. */
#include "analysis/strategy/casebook.h"
#include "base/random.h"
#include "base/threads.h"
#include <math.h>

enum { MOST_CASE_ROLLOUTS = 200, PASS_SAMPLES = 16 };

typedef struct Rating {
  Casebook *book;
  uint32_t rollouts;             /* for each move */
  Playout *desks[MOST_THREADS];  /* each holds a case */
  Playout *scouts[MOST_THREADS]; /* each plays on from it */
} Rating;

static bool needs_rating(const Casebook *book, const Case *met, uint32_t move) {
  return move < met->move_count || book->plays.items[met->first + move] > 0;
}

/* The solution knows no pass while something is legal, but it knows where one leads. */
static bool look_up_pass(const Rating *rating, size_t number, double *win) {
  const Casebook *book = rating->book;
  const Case *met = case_in(book, number);
  skm_player *player = book->study->player;
  Machine *machine = &rating->desks[0]->machine;
  *win = 0;
  for (uint32_t sample = 0; sample < PASS_SAMPLES; sample++) {
    skm_casebook_load(book, number, machine);
    skm_machine_rekey(machine, random_stream(skm_study_key(book->study, number), sample));
    skm_machine_cue_move(machine, book->moves.items[met->first + met->move_count]);
    StateKey key = 0;
    if (skm_machine_run(machine) == HALT_FAILED)
      return false;
    if (stop_outcome(machine->position.stop) != SKM_OPEN)
      *win += machine->position.stop == STOP_WIN;
    else if (skm_player_locate(player, machine, &key, machine->error))
      *win += skm_solution_win(player->source->solution, key);
    else
      return false;
  }
  *win /= PASS_SAMPLES;
  return true;
}

static bool look_up(const Rating *rating, size_t number, double *wins) {
  const Casebook *book = rating->book;
  const Case *met = case_in(book, number);
  Machine *machine = &rating->desks[0]->machine;
  machine->pauses = true;
  skm_casebook_load(book, number, machine);
  return skm_player_rate_moves(book->study->player, machine, wins, machine->error) &&
         (!needs_rating(book, met, met->move_count) || look_up_pass(rating, number, &wins[met->move_count]));
}

static bool roll_out(const Rating *rating, int worker, size_t number, double *scores) {
  const Casebook *book = rating->book;
  const Case *met = case_in(book, number);
  Machine *at = &rating->desks[worker]->machine;
  Playout *scout = rating->scouts[worker];
  skm_casebook_load(book, number, at);
  bool is_forced = met->move_count == 1 && !needs_rating(book, met, 1);
  for (uint32_t move = 0; move <= met->move_count && needs_rating(book, met, move); move++) {
    scores[move] = 0;
    for (uint32_t rollout = 0; rollout < rating->rollouts && !is_forced; rollout++) {
      if (!skm_playout_try(scout, at, book->moves.items[met->first + move],
                           random_stream(~skm_study_key(book->study, number), rollout)))
        return false;
      scores[move] += (scout->machine.position.stop == STOP_WIN ? 1.0 : 0.0) / rating->rollouts;
    }
  }
  return true;
}

static bool rate_case(void *context, int worker, uint64_t task, skm_error *error) {
  const Rating *rating = context;
  const Casebook *book = rating->book;
  size_t number = book->rated + (size_t)task;
  const Case *met = case_in(book, number);
  double *worths = book->worths.items + met->first;
  rating->desks[worker]->machine.error = rating->scouts[worker]->machine.error = error;
  if (!(study_is_exact(book->study) ? look_up(rating, number, worths)
                                    : roll_out(rating, worker, number, worths)))
    return false;
  for (uint32_t move = 0; move <= met->move_count; move++)
    worths[move] = for_studied_side(book->study, worths[move]);
  return true;
}

bool skm_casebook_rate(Casebook *book) {
  const Study *study = book->study;
  const PolicySource *source = study->player->source;
  size_t count = book->cases.count - book->rated;
  if (count == 0)
    return true;
  double moves = (double)(book->moves.count - case_in(book, book->rated)->first - count);
  double affordable = fmin(book->rollouts / moves, MOST_CASE_ROLLOUTS);
  Rating rating = {.book = book, .rollouts = (uint32_t)fmax(affordable, 1)};
  ParallelFor loop = {.count = count,
                      .workers = study_is_exact(study) ? 1 : source->options.threads,
                      .work = rate_case,
                      .context = &rating,
                      .progress = source_progress(source, "rating", count),
                      .weight = 1};
  bool ok = true;
  for (int worker = 0; ok && worker < loop.workers; worker++)
    ok = (rating.desks[worker] = skm_playout_create(source, FOR_SAMPLING, study->error)) &&
         (rating.scouts[worker] = skm_playout_create(source, FOR_SAMPLING, study->error));
  ok = ok && skm_parallel_for(&loop, study->error);
  for (int worker = 0; worker < loop.workers; worker++) {
    skm_playout_free(rating.desks[worker]);
    skm_playout_free(rating.scouts[worker]);
  }
  book->rated = book->cases.count;
  return ok;
}

/* A score is the logarithm of a chance. This makes a unit of it about as much as it loses in a usual fight.
 */
static const double WORTH_OF_SCORE = 0.002;
static const double LOWEST_SCORE = -12;

static void ask_network(Playout *playout, double *worths) {
  Activations *activations = &playout->activations;
  (void)skm_policy_think(playout->source->policy, &playout->machine, activations);
  float top = activations->options[skm_activations_best(activations)].score;
  for (uint32_t move = 0; move < activations->option_count; move++)
    worths[move] = WORTH_OF_SCORE * fmax(activations->options[move].score - top, LOWEST_SCORE);
}

static bool ask_habits(Playout *playout, double *worths) {
  const Move *moves = playout->machine.moves;
  uint32_t usual = 0;
  if (!skm_playout_choose(playout, &usual))
    return false;
  for (uint32_t move = 0; move < playout->machine.move_count; move++)
    worths[move] = WORTH_OF_SCORE * LOWEST_SCORE * (moves[move].slot == moves[usual].slot ? 0.5 : 1);
  worths[usual] = 0;
  return true;
}

bool skm_casebook_ask_policy(Casebook *book) {
  const Study *study = book->study;
  Playout *playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error);
  bool ok = playout != NULL;
  for (; ok && book->rated < book->cases.count; book->rated++) {
    double *worths = book->worths.items + case_in(book, book->rated)->first;
    skm_casebook_load(book, book->rated, &playout->machine);
    if (playout->source->policy->by_habit[study->side])
      ok = ask_habits(playout, worths);
    else if ((ok = skm_machine_list_moves(&playout->machine)))
      ask_network(playout, worths);
  }
  skm_playout_free(playout);
  return ok;
}
