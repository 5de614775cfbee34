#include "play/review.h"

#include "play/line.h"
#include <math.h>

enum { MOST_LISTED = 3 };

static void put_move(StyledLine *line, const Match *match, int fighter, const skm_rating *rating) {
  skm_choice move = rating->choice;
  const skm_fight *fight = match->fight;
  line_put(line, BOLD, "%s", match_choice_name(match, move));
  if (move.action != SKM_NONE && move.target != SKM_NONE && move.target != fighter)
    line_put(line, PLAIN, " on %s", skm_fight_name(fight, SKM_KIND_FIGHTER, move.target));
  line_put(line, PLAIN, " (%s)",
           isnan(rating->goal) ? match_chance_text(rating).text : match_goal_text(rating->goal).text);
}

static bool show_mistake(const Match *match, const skm_review_mistake *mistake) {
  StyledLine line = line_start(match->call, 2, 4);
  if (isnan(mistake->made.goal))
    line_put(&line, RED, "%.1f points", 100 * mistake->made.cost);
  else
    line_put(&line, RED, "%s of the goal", match_goal_text(mistake->made.cost).text);
  line_put(&line, PLAIN, " in round %d: at %.0f hp, %s chose ", mistake->round, mistake->hp,
           skm_fight_name(match->fight, SKM_KIND_FIGHTER, mistake->fighter));
  put_move(&line, match, mistake->fighter, &mistake->made);
  line_put(&line, PLAIN, " over ");
  put_move(&line, match, mistake->fighter, &mistake->best);
  return line_end(&line);
}

static bool show_verdict(const Match *match, const skm_review *review) {
  StyledLine line = line_start(match->call, 0, 0);
  const char *plural = review->judged == 1 ? "" : "s";
  line_put(&line, BOLD, "Review%s: ", review->estimated ? ", by estimates" : "");
  bool is_sample = review->judged < review->choices;
  if (is_sample)
    line_put(&line, PLAIN, "a sample of your %d choices was judged, and ", review->choices);
  const char *whose = is_sample ? "those" : "your";
  if (review->mistakes == 0)
    line_put(&line, GREEN, "%sno mistake in %s %d choice%s.", is_sample ? "there was " : "", whose,
             review->judged, plural);
  else
    line_put(&line, PLAIN, "%d of %s %d choice%s %s%s", review->mistakes, whose, review->judged, plural,
             skm_fight_goal(match->fight) ? "fell short of the best" : "lowered your chance",
             review->mistakes > MOST_LISTED ? ". The costliest:" : ":");
  return line_end(&line);
}

bool review_moves(Match *match) {
  Call *call = match->call;
  const skm_review *review = NULL;
  if (skm_match_review(match->match, &review, &call->error) != SKM_OK)
    return call->error.status != SKM_CANCELLED && cli_print(call, "\n") &&
           say(call, YELLOW, "No review: %s", call->error.message);
  if (review->judged == 0)
    return true;
  bool ok = cli_print(call, "\n") && show_verdict(match, review);
  for (int i = 0; i < review->mistakes && i < MOST_LISTED && ok; i++)
    ok = show_mistake(match, skm_match_mistake(match->match, i));
  return ok;
}
