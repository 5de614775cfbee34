#include "analysis/matchups.h"

#include "report/points.h"
#include "report/results.h"
#include "report/wording.h"
#include <math.h>
#include <skirmish/rules.h>
#include <stdlib.h>

enum { CELL_WIDTH = 5, WIDEST_MATRIX = 60 };

typedef struct Standing {
  int fighter;
  double rating, score;
} Standing;

/* Matrices hold [fighter * count + opponent], and NaN where there is no figure. */
typedef struct League {
  Document *document;
  const Job *job;
  size_t count;
  double *wins;   /* the fighter is the hero */
  double *scores; /* over both sides, with half for a draw */
  bool *inexact;
  Standing *standings;
  Census census;
} League;

static void put_pair(Document *document, const Job *job, const int pair[2], const Point *point) {
  if (document->style.layout == SKM_LAYOUT_JSON) {
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "hero", fighter_name(&job->labels, pair[0]));
    skm_json_string(document, "monster", fighter_name(&job->labels, pair[1]));
    skm_put_point_members(document, &job->labels.measures, point);
    skm_json_close(document, '}');
  } else if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put_csv_cell(&document->out, fighter_name(&job->labels, pair[0]));
    skm_put(&document->out, ",");
    skm_put_csv_cell(&document->out, fighter_name(&job->labels, pair[1]));
    skm_put_point_cells(document, point);
    skm_put(&document->out, "\n");
  }
}

static void put_start(Document *document, const Job *job) {
  if (document->style.layout == SKM_LAYOUT_JSON) {
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "title", job->labels.title);
    skm_json_open(document, "matchups", '[');
  } else if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put(&document->out, "hero,monster," POINT_COLUMNS "\n");
  }
}

static bool record(void *context, const Point *point, skm_error *error) {
  League *league = context;
  int pair[2];
  skm_job_pair(league->job, point->index, pair);
  size_t cell = (size_t)pair[0] * league->count + (size_t)pair[1];
  league->wins[cell] = point->figures[FIGURE_WIN];
  league->scores[cell] = point->figures[FIGURE_WIN] + point->figures[FIGURE_DRAW] / 2;
  league->inexact[cell] = point->certainty.method != SKM_METHOD_EXACT;
  if (point->index == 0)
    put_start(league->document, league->job);
  put_pair(league->document, league->job, pair, point);
  return league->document->out.status == SKM_OK || skm_output_flush(&league->document->out, error);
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
  const Standing *one = first;
  const Standing *other = second;
  double rating = isnan(one->rating) ? -INFINITY : one->rating;
  double other_rating = isnan(other->rating) ? -INFINITY : other->rating;
  if (rating != other_rating)
    return rating > other_rating ? -1 : 1;
  return one->fighter - other->fighter;
}

static void rank_fighters(League *league, double *ratings) {
  size_t count = league->count;
  join_sides(league);
  skm_fit_ratings(league->scores, count, ratings);
  for (size_t i = 0; i < count; i++) {
    double sum = 0;
    double met = 0;
    for (size_t j = 0; j < count; j++) {
      double score = league->scores[i * count + j];
      sum += isnan(score) ? 0 : score;
      met += !isnan(score);
    }
    league->standings[i] = (Standing){(int)i, ratings[i], met > 0 ? sum / met : NAN};
  }
  qsort(league->standings, count, sizeof *league->standings, by_rating);
}

static const char *rank_of(const Standing *standing) {
  return isnan(standing->rating) ? NULL : skm_rank_name(skm_rule_pvp_rank(standing->rating));
}

static void put_json_end(const League *league) {
  Document *document = league->document;
  skm_json_close(document, ']');
  skm_json_break(document);
  skm_json_count(document, "failed", league->census.failed);
  skm_json_open(document, "ratings", '[');
  for (size_t place = 0; place < league->count; place++) {
    const Standing *standing = &league->standings[place];
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "fighter", fighter_name(&league->job->labels, standing->fighter));
    skm_json_number(document, "elo", standing->rating);
    skm_json_string(document, "rank", rank_of(standing));
    skm_json_number(document, "score", standing->score);
    skm_json_close(document, '}');
  }
  skm_put(&document->out, "]}\n");
}

static void put_standings(const League *league) {
  Document *document = league->document;
  Table table = {.document = document, .alignment = "rlrlrb"};
  skm_table_heading(&table, (const char *const[]){"", "fighter", "Elo", "rank", "score", ""});
  for (size_t place = 0; place < league->count; place++) {
    const Standing *standing = &league->standings[place];
    bool rated = !isnan(standing->rating);
    skm_table_tinted(&table, TINT_FAINT, skm_count_text(place + 1).text);
    skm_table_cell(&table, fighter_name(&league->job->labels, standing->fighter));
    skm_table_cell(&table, rated ? skm_fixed_text(standing->rating, 0).text : "-");
    skm_table_cell(&table, rated ? rank_of(standing) : "-");
    skm_table_cell(&table, skm_likelihood_text(standing->score, NAN, (Certainty){0}, 1).text);
    skm_table_tinted(&table, TINT_WIN, skm_bar(document, standing->score, 20));
  }
  skm_table_put_text(&table);
}

/* The columns of the opponents from place `first` on, as many as `band`. */
static void put_matrix_band(const League *league, size_t first, size_t band) {
  Document *document = league->document;
  char alignment[WIDEST_MATRIX + 3] = "rl";
  const char *titles[WIDEST_MATRIX + 2] = {"", ""};
  for (size_t column = 0; column < band; column++) {
    alignment[2 + column] = 'r';
    titles[2 + column] = skm_phrase(document, "%d", (int)(first + column + 1));
  }
  Table table = {.document = document, .alignment = alignment};
  skm_table_heading(&table, titles);
  for (size_t place = 0; place < league->count; place++) {
    int fighter = league->standings[place].fighter;
    skm_table_tinted(&table, TINT_FAINT, skm_count_text(place + 1).text);
    skm_table_cell(&table, fighter_name(&league->job->labels, fighter));
    for (size_t column = first; column < first + band; column++) {
      size_t cell = (size_t)fighter * league->count + (size_t)league->standings[column].fighter;
      double win = league->wins[cell];
      const char *text =
          skm_phrase(document, "%s%s", skm_census_mark(&league->census, !league->inexact[cell]),
                     skm_percent_text(win).text);
      skm_table_tinted(&table, win >= 0.5 ? TINT_WIN : TINT_LOSS, column == place ? "" : text);
    }
  }
  skm_table_put_spaced(table);
}

static void put_matrix(const League *league) {
  Document *document = league->document;
  skm_put(&document->out, "\n");
  if (league->count > WIDEST_MATRIX) {
    skm_put_paragraph(document, "There are too many fighters to show each matchup here: --csv lists them.");
    return;
  }
  skm_put_paragraph(document, "How often the row beats the column, in percent. The row is the hero, and "
                              "moves first unless the file has an order.");
  int widest = 0;
  for (int fighter = 0; fighter < (int)league->count; fighter++) {
    int width = skm_text_width(fighter_name(&league->job->labels, fighter));
    widest = width > widest ? width : widest;
  }
  bool has_marks = league->census.by_method[SKM_METHOD_EXACT] < league->job->count;
  int fitting = (document->style.columns - widest - 6) / (CELL_WIDTH + has_marks);
  size_t band = fitting < 4 ? 4 : (size_t)fitting;
  for (size_t first = 0; first < league->count; first += band)
    put_matrix_band(league, first, first + band < league->count ? band : league->count - first);
}

bool skm_put_matchups(Document *document, const Job *job, const Request *request, PointSource source,
                      skm_error *error) {
  size_t count = (size_t)job->labels.fighter_count;
  size_t cells = count * count;
  League league = {.document = document,
                   .job = job,
                   .count = count,
                   .wins = ARENA_NEW(&document->arena, double, cells),
                   .scores = ARENA_NEW(&document->arena, double, cells),
                   .inexact = ARENA_NEW(&document->arena, bool, cells),
                   .standings = ARENA_NEW(&document->arena, Standing, count)};
  double *ratings = ARENA_NEW(&document->arena, double, count);
  if (!league.wins || !league.scores || !league.inexact || !league.standings || !ratings)
    return skm_fail_memory(error);
  if (!skm_points_relay(job, request, source, (PointSink){record, &league}, &league.census, error))
    return false;
  if (document->style.layout == SKM_LAYOUT_CSV)
    return true;
  rank_fighters(&league, ratings);
  if (document->style.layout == SKM_LAYOUT_JSON) {
    put_json_end(&league);
    return true;
  }
  skm_put_title(document, job->labels.title);
  put_standings(&league);
  put_matrix(&league);
  skm_put(&document->out, "\n");
  skm_put_paragraph(document, skm_census_phrase(document, &league.census, "matchup"));
  return true;
}
