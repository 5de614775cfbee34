/* Elo ratings as the maximum-likelihood fit of the Bradley-Terry model, found by Newman's iteration. */
#include "analysis/league.h"

#include "base/portable_math.h"
#include <math.h>
#include <skirmish/rules.h>
#include <stdlib.h>

enum { MEAN_RATING = 1500 };

bool skm_league_start(League *league, const WorkPlan *plan, Arena *arena, skm_error *error) {
  size_t count = (size_t)plan->labels.fighter_count;
  *league = (League){.count = count,
                     .wins = ARENA_NEW(arena, double, count *count),
                     .scores = ARENA_NEW(arena, double, count *count),
                     .inexact = ARENA_NEW(arena, bool, count *count),
                     .certain = ARENA_NEW(arena, bool, count *count),
                     .ratings = ARENA_NEW(arena, double, count),
                     .standings = ARENA_NEW(arena, skm_standing, count)};
  return (league->wins && league->scores && league->inexact && league->certain && league->ratings &&
          league->standings) ||
         skm_fail_memory(error);
}

void skm_league_add(League *league, const WorkPlan *plan, const skm_point *point) {
  int pair[2];
  skm_plan_pair(plan, point->index, pair);
  size_t cell = (size_t)pair[0] * league->count + (size_t)pair[1];
  league->wins[cell] = point->figures[SKM_FIGURE_WIN];
  league->scores[cell] = point->figures[SKM_FIGURE_WIN] + point->figures[SKM_FIGURE_DRAW] / 2;
  league->certain[cell] = skm_point_is_certain(point, SKM_FIGURE_WIN);
  league->inexact[cell] = point->certainty.method != SKM_METHOD_EXACT;
}

/* One round of the iteration; gives the largest relative change. */
static double improve_strengths(const double *scores, size_t count, double *strengths) {
  /* A sliver of a drawn game against an average fighter keeps the rating of an unbeaten one finite. */
  const double prior = 0.001;
  double change = 0;
  for (size_t i = 0; i < count; i++) {
    double won = prior / (strengths[i] + 1);
    double lost = won;
    for (size_t j = 0; j < count; j++) {
      double score = scores[i * count + j];
      if (isnan(score))
        continue;
      won += score * strengths[j] / (strengths[i] + strengths[j]);
      lost += (1 - score) / (strengths[i] + strengths[j]);
    }
    change = fmax(change, fabs(won / lost / strengths[i] - 1));
    strengths[i] = won / lost;
  }
  return change;
}

static bool has_met_anyone(const double *scores, size_t count, size_t fighter) {
  for (size_t other = 0; other < count; other++)
    if (!isnan(scores[fighter * count + other]))
      return true;
  return false;
}

/* One who met nobody gets NaN. */
static void fit_ratings(const double *scores, size_t count, double *ratings) {
  const double points_per_log = 173.71779276130073; /* 400 points make odds of ten to one */
  const size_t most_work = 500000000;
  for (size_t i = 0; i < count; i++)
    ratings[i] = 1;
  for (size_t work = 0; work < most_work; work += count * count + 10000)
    if (improve_strengths(scores, count, ratings) < 1e-9)
      break;
  double sum = 0;
  double rated = 0;
  for (size_t i = 0; i < count; i++) {
    ratings[i] = has_met_anyone(scores, count, i) ? skm_log(ratings[i]) * points_per_log : NAN;
    sum += isnan(ratings[i]) ? 0 : ratings[i];
    rated += !isnan(ratings[i]);
  }
  for (size_t i = 0; rated > 0 && i < count; i++)
    ratings[i] = round(ratings[i] - sum / rated + (double)MEAN_RATING);
}

/* Turns each hero's scores into the mean over both sides. */
static void join_sides(League *league) {
  size_t count = league->count;
  for (size_t i = 0; i < count; i++) {
    league->wins[i * count + i] = league->scores[i * count + i] = NAN;
    for (size_t j = 0; j < i; j++) {
      double score = (league->scores[i * count + j] + 1 - league->scores[j * count + i]) / 2;
      league->scores[i * count + j] = score;
      league->scores[j * count + i] = 1 - score;
    }
  }
}

static int by_rating(const void *first, const void *second) {
  const skm_standing *one = first;
  const skm_standing *other = second;
  double rating = isnan(one->rating) ? -INFINITY : one->rating;
  double other_rating = isnan(other->rating) ? -INFINITY : other->rating;
  if (rating != other_rating)
    return rating > other_rating ? -1 : 1;
  return one->fighter < other->fighter ? -1 : one->fighter > other->fighter;
}

void skm_league_rank(League *league) {
  double *ratings = league->ratings;
  size_t count = league->count;
  join_sides(league);
  fit_ratings(league->scores, count, ratings);
  for (size_t i = 0; i < count; i++) {
    double sum = 0;
    double met = 0;
    for (size_t j = 0; j < count; j++) {
      double score = league->scores[i * count + j];
      sum += isnan(score) ? 0 : score;
      met += !isnan(score);
    }
    const char *rank = isnan(ratings[i]) ? NULL : skm_rank_name(skm_rule_pvp_rank(ratings[i]));
    league->standings[i] = (skm_standing){i, ratings[i], met > 0 ? sum / met : NAN, rank};
  }
  qsort(league->standings, count, sizeof *league->standings, by_rating);
}
