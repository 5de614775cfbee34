#include "play/review.h"

#include "platform.h"
#include "play/pen.h"

/* Estimates are slow, so only so many choices get them, spread evenly over the fight. */
enum { MOST_LISTED = 3, MOST_ESTIMATED = 30 };

/* Less than this is no mistake: it would not show in the figures, or may be an estimate's noise. */
static const double least_exact_cost = 0.001, least_estimated_cost = 0.03;

typedef struct Mistake {
  int round, fighter;
  double hp;
  skm_choice made, best;
  double chance, best_chance;
} Mistake;

typedef struct Review {
  int decisions, mistakes;        /* of the choices that were judged */
  int made;                       /* all the person's choices */
  Mistake worst[MOST_LISTED + 1]; /* costliest first, with a place for the one that drops out */
} Review;

static double cost_of(const Mistake *mistake) {
  return mistake->best_chance - mistake->chance;
}

static bool judge(Match *match, const skm_move *move, Review *review) {
  const skm_state *state = match_state(match);
  if (!match_rate(match))
    return false;
  if (review->decisions == 0 && match_estimates(match) && platform_is_terminal(stderr))
    cli_note("Reviewing a fight this large takes a while; Ctrl-C skips it.");
  int best = 0;
  for (int i = 0; i < skm_state_choice_count(state); i++)
    if (match->wins[i] > match->wins[best])
      best = i;
  Mistake mistake = {
      .round = skm_state_round(state),
      .fighter = move->fighter,
      .hp = skm_state_stat(state, move->fighter, skm_fight_find(match->fight, SKM_KIND_STAT, "hp")),
      .made = move->choice,
      .best = skm_state_choice(state, best),
      .chance = match->wins[skm_state_find_choice(state, move->choice)],
      .best_chance = match->wins[best]};
  review->decisions++;
  if (cost_of(&mistake) < (match_estimates(match) ? least_estimated_cost : least_exact_cost))
    return true;
  int place = review->mistakes < MOST_LISTED ? review->mistakes : MOST_LISTED;
  for (; place > 0 && cost_of(&review->worst[place - 1]) < cost_of(&mistake); place--)
    review->worst[place] = review->worst[place - 1];
  review->worst[place] = mistake;
  review->mistakes++;
  return true;
}

/* The record's next move, if the person chose it just now and it can be judged; else NULL. */
static const skm_move *next_decision(const Match *match) {
  const skm_move *move = skm_record_move(match->record, skm_record_position(match->record));
  return move && !move->by_tactics && skm_record_is_human(match->record, move->fighter) &&
                 skm_state_choice_count(match_state(match)) > 1 && !match_holds_secret(match)
             ? move
             : NULL;
}

static bool count_decisions(Match *match, Review *review) {
  bool ok = match_rewind(match);
  for (bool done = false; ok && !done; ok = match_replay(match, &done))
    review->made += next_decision(match) != NULL;
  return ok;
}

static bool judge_all(Match *match, Review *review) {
  /* Only large mistakes show through estimates, and the least effort finds those. */
  if (!match->player && !cli_has(match->call, "--effort"))
    match->call->options.effort = 1;
  bool ok = count_decisions(match, review) && match_rewind(match);
  long long seen = 0;
  for (bool done = false; ok && !done;) {
    const skm_move *move = next_decision(match);
    bool is_due = move && seen++ * MOST_ESTIMATED >= (long long)review->decisions * review->made;
    if (is_due || (move && !match_estimates(match)))
      ok = judge(match, move, review);
    ok = ok && match_replay(match, &done);
  }
  return ok;
}

static void put_move(Pen *pen, const Match *match, int fighter, skm_choice move, double chance) {
  const skm_fight *fight = match->fight;
  pen_put(pen, BOLD, "%s", skm_fight_name(fight, SKM_KIND_ACTION, move.action));
  if (move.target != SKM_NONE && move.target != fighter)
    pen_put(pen, PLAIN, " on %s", skm_fight_name(fight, SKM_KIND_FIGHTER, move.target));
  pen_put(pen, PLAIN, " (%s)", match_chance_text(match, chance).text);
}

static bool show_mistake(const Match *match, const Mistake *mistake) {
  Pen pen = pen_start(match->call, 2, 4);
  pen_put(&pen, RED, "%.1f points", 100 * cost_of(mistake));
  pen_put(&pen, PLAIN, " in round %d: at %.0f hp, %s chose ", mistake->round, mistake->hp,
          skm_fight_name(match->fight, SKM_KIND_FIGHTER, mistake->fighter));
  put_move(&pen, match, mistake->fighter, mistake->made, mistake->chance);
  pen_put(&pen, PLAIN, " over ");
  put_move(&pen, match, mistake->fighter, mistake->best, mistake->best_chance);
  return pen_end(&pen);
}

static bool show_verdict(const Match *match, const Review *review) {
  Pen pen = pen_start(match->call, 0, 0);
  const char *plural = review->decisions == 1 ? "" : "s";
  pen_put(&pen, BOLD, "Review%s: ", match_estimates(match) ? ", by estimates" : "");
  bool is_sample = review->decisions < review->made;
  if (is_sample)
    pen_put(&pen, PLAIN, "a sample of your %d choices was judged, and ", review->made);
  const char *whose = is_sample ? "those" : "your";
  if (review->mistakes == 0)
    pen_put(&pen, GREEN, "%sno mistake in %s %d choice%s.", is_sample ? "there was " : "", whose,
            review->decisions, plural);
  else
    pen_put(&pen, PLAIN, "%d of %s %d choice%s lowered your chance%s", review->mistakes, whose,
            review->decisions, plural, review->mistakes > MOST_LISTED ? ". The costliest:" : ":");
  return pen_end(&pen);
}

bool review_moves(Match *match) {
  Call *call = match->call;
  Review review = {0};
  if (!judge_all(match, &review))
    return call->error.status != SKM_CANCELLED && cli_print(call, "\n") &&
           pen_say(call, YELLOW, "No review: %s", call->error.message);
  if (review.decisions == 0)
    return true;
  bool ok = cli_print(call, "\n") && show_verdict(match, &review);
  for (int i = 0; i < review.mistakes && i < MOST_LISTED && ok; i++)
    ok = show_mistake(match, &review.worst[i]);
  return ok;
}
