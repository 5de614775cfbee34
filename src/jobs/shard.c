#include "jobs/shard.h"

#include "base/format_limits.h"
#include <limits.h>
#include <math.h>
#include <string.h>

static const char *const kind_names[PLAN_KINDS] = {"sweep", "matchups", "odds", "audit"};
static const char *const layout_names[] = {"text", "json", "csv"};
static const char *const method_names[] = {"exact", "bounded", "simulated", "searched"};

static int read_word(LineFields *fields, const char *const *words, size_t count) {
  const char *word = skm_field_text(fields);
  for (size_t i = 0; i < count; i++)
    if (strcmp(word, words[i]) == 0)
      return (int)i;
  fields->faulty = true;
  return 0;
}

void skm_shard_put_job(LineWriter *lines, const char *what, const SharedJob *job) {
  skm_line_begin(lines, "skirmish");
  skm_line_text(lines, what);
  skm_line_count(lines, SHARD_FORMAT);
  skm_line_text(lines, kind_names[job->plan.kind]);
  skm_line_count(lines, job->identity);
  skm_line_count(lines, job->shard);
  skm_line_count(lines, job->shard_count);
  skm_line_count(lines, job->plan.count);
  skm_line_text(lines, layout_names[(size_t)job->layout < COUNT_OF(layout_names) ? job->layout : 0]);
  skm_line_end(lines);
}

uint64_t skm_shard_read_job(LineFields *fields, SharedJob *job) {
  uint64_t format = skm_field_count(fields, UINT32_MAX);
  if (format != SHARD_FORMAT)
    return format;
  job->plan.kind = (PlanKind)read_word(fields, kind_names, PLAN_KINDS);
  job->identity = skm_field_count(fields, UINT64_MAX);
  job->shard = (uint32_t)skm_field_count(fields, MOST_SHARDS);
  job->shard_count = (uint32_t)skm_field_count(fields, MOST_SHARDS);
  job->plan.count = skm_field_count(fields, job->plan.kind == PLAN_ODDS ? INT64_MAX / 4 : MOST_POINTS);
  job->layout = (skm_layout)read_word(fields, layout_names, COUNT_OF(layout_names));
  fields->faulty |= job->shard < 1 || job->shard > job->shard_count || job->plan.count == 0;
  return format;
}

static void put_text_line(LineWriter *lines, const char *keyword, const char *text) {
  skm_line_begin(lines, keyword);
  skm_line_text(lines, text);
  skm_line_end(lines);
}

void skm_shard_put_head(LineWriter *lines, const SharedJob *job) {
  put_text_line(lines, "title", job->plan.labels.subject.title);
  for (uint32_t measure = 0; measure < job->plan.labels.measures.count; measure++)
    put_text_line(lines, "measure", job->plan.labels.measures.names[measure].text);
  if (job->plan.labels.subject.goal)
    put_text_line(lines, "goal", job->plan.labels.subject.goal);
  for (uint32_t axis = 0; axis < job->plan.axis_count; axis++)
    put_text_line(lines, "vary", job->plan.axes[axis].text);
  if (job->plan.kind == PLAN_SWEEP) {
    skm_line_begin(lines, "chart");
    skm_line_count(lines, (uint64_t)job->plan.figure);
    skm_line_end(lines);
  }
  for (int index = 0; index < job->plan.labels.fighter_count; index++) {
    const skm_fighter *fighter = &job->plan.labels.fighters[index];
    skm_line_begin(lines, "fighter");
    skm_line_text(lines, fighter->name);
    skm_line_text(lines, fighter->definition);
    skm_line_count(lines, fighter->side);
    skm_line_count(lines, (uint64_t)fighter->wave);
    skm_line_end(lines);
  }
  for (size_t i = 0; i < job->plan.labels.subject.caveat_count; i++)
    put_text_line(lines, "caveat", job->plan.labels.subject.caveats[i]);
  if (job->plan.head)
    put_text_line(lines, "audit", job->plan.head);
  if (job->note)
    put_text_line(lines, "note", job->note);
  if (job->plan.kind == PLAN_ODDS) {
    skm_line_begin(lines, "sample");
    skm_line_count(lines, (uint64_t)job->shape.effort);
    skm_line_count(lines, job->shape.only_win);
    skm_line_count(lines, job->shape.heroes_choose);
    skm_line_count(lines, job->shape.monsters_choose);
    skm_line_end(lines);
  }
  if (job->plan.kind == PLAN_ODDS &&
      (job->shape.wave_count > 0 || job->plan.labels.fighters[job->plan.labels.fighter_count - 1].wave > 0)) {
    skm_line_begin(lines, "waves");
    skm_line_count(lines, (uint64_t)job->plan.labels.wave_total);
    skm_line_count(lines, (uint64_t)job->shape.wave_count);
    skm_line_end(lines);
  }
}

static const char *read_copy(LineFields *fields, SharedJob *job) {
  const char *text = skm_field_text(fields);
  return skm_arena_text(&job->plan.arena, text, strlen(text));
}

static bool read_measure(LineFields *fields, SharedJob *job) {
  const char *text = skm_field_text(fields);
  Name name;
  if (!skm_name_make(&job->plan.arena, text, strlen(text), &name))
    return false;
  uint32_t before = job->plan.labels.measures.count;
  int index = skm_names_add(&job->plan.labels.measures, &job->plan.arena, name);
  fields->faulty |= (uint32_t)index != before || before >= MOST_DEFINITIONS;
  return index != SKM_NONE;
}

static bool read_fighter(LineFields *fields, SharedJob *job) {
  if (!job->plan.labels.fighters)
    job->plan.labels.fighters = ARENA_NEW(&job->plan.arena, skm_fighter, MOST_FIGHTERS);
  fields->faulty |= job->plan.labels.fighter_count == MOST_FIGHTERS;
  if (!job->plan.labels.fighters || fields->faulty)
    return job->plan.labels.fighters != NULL;
  skm_fighter *fighter = &job->plan.labels.fighters[job->plan.labels.fighter_count++];
  fighter->name = read_copy(fields, job);
  fighter->definition = read_copy(fields, job);
  fighter->side = (skm_side)skm_field_count(fields, SKM_MONSTERS);
  fighter->wave = (int)skm_field_count(fields, MOST_FIGHTERS);
  return fighter->name && fighter->definition;
}

static void read_shape(LineFields *fields, SharedJob *job) {
  job->shape.effort = (int)skm_field_count(fields, 5);
  job->shape.only_win = skm_field_count(fields, 1);
  job->shape.heroes_choose = skm_field_count(fields, 1);
  job->shape.monsters_choose = skm_field_count(fields, 1);
}

bool skm_shard_read_head(LineFields *fields, const char *keyword, SharedJob *job, skm_error *error) {
  bool has_memory = true;
  if (strcmp(keyword, "title") == 0) {
    job->plan.labels.subject.title = read_copy(fields, job);
    has_memory = job->plan.labels.subject.title;
  } else if (strcmp(keyword, "audit") == 0) {
    job->plan.head = read_copy(fields, job);
    has_memory = job->plan.head;
  } else if (strcmp(keyword, "note") == 0) {
    job->note = read_copy(fields, job);
    has_memory = job->note;
  } else if (strcmp(keyword, "goal") == 0) {
    job->plan.labels.subject.goal = read_copy(fields, job);
    has_memory = job->shape.has_goal = job->plan.labels.subject.goal;
  } else if (strcmp(keyword, "waves") == 0) {
    job->plan.labels.wave_total = (int)skm_field_count(fields, MOST_FIGHTERS);
    job->shape.wave_count = (int)skm_field_count(fields, MOST_FIGHTERS);
  } else if (strcmp(keyword, "caveat") == 0) {
    has_memory = skm_labels_add_caveat(&job->plan.labels, &job->plan.arena, skm_field_text(fields), error);
  } else if (strcmp(keyword, "measure") == 0) {
    has_memory = read_measure(fields, job);
  } else if (strcmp(keyword, "fighter") == 0) {
    has_memory = read_fighter(fields, job);
  } else if (strcmp(keyword, "sample") == 0) {
    read_shape(fields, job);
  } else if (strcmp(keyword, "vary") == 0) {
    bool added = job->plan.kind == PLAN_SWEEP && skm_plan_add_axis(&job->plan, skm_field_text(fields), error);
    fields->faulty |= !added;
    has_memory = added || job->plan.kind != PLAN_SWEEP || error->status != SKM_NO_MEMORY;
  } else if (strcmp(keyword, "chart") == 0) {
    job->plan.figure = (int)skm_field_count(
        fields, SKM_FIGURE_FIRST_MEASURE - 1 + job->plan.labels.measures.count + job->shape.has_goal);
  } else {
    fields->faulty = true;
  }
  job->shape.fighter_count = job->plan.labels.fighter_count;
  job->shape.measure_count = (int)job->plan.labels.measures.count;
  return has_memory || skm_fail_memory(error);
}

bool skm_shard_head_is_whole(const SharedJob *job, uint64_t stated_count) {
  uint64_t fighters = (uint64_t)job->plan.labels.fighter_count;
  if (!job->plan.labels.subject.title)
    return false;
  if (job->plan.kind == PLAN_AUDIT)
    return job->plan.head;
  if (job->plan.kind == PLAN_SWEEP)
    return job->plan.axis_count > 0 && job->plan.count == stated_count;
  return fighters >= 2 && (job->plan.kind == PLAN_ODDS || fighters * (fighters - 1) == stated_count);
}

static void put_failure(LineWriter *lines, const skm_error *failure) {
  skm_line_count(lines, failure->status);
  skm_line_count(lines, (uint64_t)failure->line);
  skm_line_count(lines, (uint64_t)failure->column);
  skm_line_count(lines, (uint64_t)failure->caret);
  skm_line_text(lines, failure->file);
  skm_line_text(lines, failure->message);
  skm_line_text(lines, failure->hint);
  skm_line_text(lines, failure->excerpt);
}

static void read_failure(LineFields *fields, skm_error *failure) {
  failure->status = (skm_status)skm_field_count(fields, SKM_OVER_LIMIT);
  failure->line = (int)skm_field_count(fields, INT_MAX);
  failure->column = (int)skm_field_count(fields, INT_MAX);
  failure->caret = (int)skm_field_count(fields, sizeof failure->excerpt);
  skm_text_printable(skm_field_text(fields), failure->file, sizeof failure->file);
  skm_text_printable(skm_field_text(fields), failure->message, sizeof failure->message);
  skm_text_printable(skm_field_text(fields), failure->hint, sizeof failure->hint);
  skm_text_printable(skm_field_text(fields), failure->excerpt, sizeof failure->excerpt);
  fields->faulty |= !is_local_failure(failure);
}

static void put_figures(LineWriter *lines, const skm_point *point) {
  skm_line_text(lines, method_names[point->certainty.method]);
  skm_line_count(lines, point->certainty.settled);
  skm_line_count(lines, point->heroes_choose);
  skm_line_count(lines, point->monsters_choose);
  skm_line_count(lines, point->states);
  skm_line_count(lines, point->certainty.fights);
  skm_line_count(lines, point->certainty.unfinished);
  skm_line_number(lines, point->error);
  skm_line_number(lines, point->low);
  skm_line_number(lines, point->high);
  for (size_t figure = 0; figure < point->figure_count; figure++)
    skm_line_number(lines, point->figures[figure]);
  size_t end = point->figure_count; /* errors of 0 at the end are left out */
  while (end > SKM_FIGURE_ROUNDS && point->errors[end - 1] == 0)
    end--;
  for (size_t figure = SKM_FIGURE_ROUNDS; figure < end; figure++)
    skm_line_number(lines, point->errors[figure]);
}

static void read_figures(LineFields *fields, skm_point *point) {
  point->certainty.method = (skm_method)read_word(fields, method_names, COUNT_OF(method_names));
  point->certainty.settled = skm_field_count(fields, 1);
  point->heroes_choose = skm_field_count(fields, 1);
  point->monsters_choose = skm_field_count(fields, 1);
  point->states = skm_field_count(fields, UINT64_MAX);
  point->certainty.fights = skm_field_count(fields, UINT64_MAX);
  point->certainty.unfinished = skm_field_count(fields, point->certainty.fights);
  point->error = skm_field_number(fields);
  point->low = skm_field_number(fields);
  point->high = skm_field_number(fields);
  for (size_t figure = 0; figure < point->figure_count; figure++) {
    double value = skm_field_number(fields);
    fields->faulty |= figure < SKM_FIGURE_ROUNDS && (value < -1e-6 || value > 1 + 1e-6);
    figures_to_fill(point)[figure] = value;
  }
  for (size_t figure = SKM_FIGURE_ROUNDS; fields->rest && figure < point->figure_count; figure++) {
    double error = skm_field_number(fields);
    errors_to_fill(point)[figure] = isnan(error) ? INFINITY : error;
  }
}

void skm_shard_put_point(LineWriter *lines, const skm_point *point) {
  skm_line_begin(lines, point->failure ? "failed" : "point");
  skm_line_count(lines, point->index);
  if (point->failure)
    put_failure(lines, point->failure);
  else
    put_figures(lines, point);
  skm_line_end(lines);
}

skm_point *skm_shard_read_point(LineFields *fields, bool failed, const WorkPlan *plan, skm_error *error) {
  const skm_allocator *allocator = &plan->arena.allocator;
  uint64_t index = skm_field_count(fields, plan->count - 1);
  if (failed) {
    skm_error failure = {0};
    read_failure(fields, &failure);
    return skm_point_failed(allocator, index, plan->labels.subject.figure_count, &failure, error);
  }
  skm_point *point = skm_point_create(allocator, index, plan->labels.subject.figure_count, error);
  if (point)
    read_figures(fields, point);
  return point;
}

size_t skm_job_tally_size(const SharedJob *job) {
  return skm_shape_tally_size(&job->shape);
}

void skm_shard_put_tally(LineWriter *lines, const int64_t *tally, size_t size) {
  skm_line_begin(lines, "tally");
  for (size_t i = 0; i < size; i++)
    skm_line_count(lines, (uint64_t)tally[i]);
  skm_line_end(lines);
}

void skm_shard_read_tally(LineFields *fields, const SharedJob *job, uint64_t fights, int64_t *tally) {
  size_t first_measure = TALLY_FIGHTERS + (size_t)job->plan.labels.fighter_count;
  for (size_t i = 0; i < skm_job_tally_size(job); i++) {
    bool counts_fights = i < first_measure && i != TALLY_ROUNDS && i != TALLY_TURNS;
    tally[i] = (int64_t)skm_field_count(fields, counts_fights ? fights : UINT64_MAX);
  }
  fields->faulty |= (uint64_t)tally[TALLY_FIGHTS] != fights ||
                    (uint64_t)(tally[TALLY_WINS] + tally[TALLY_LOSSES] + tally[TALLY_UNFINISHED]) > fights;
}

void skm_shard_put_end(LineWriter *lines) {
  skm_line_begin(lines, "end");
  skm_line_count(lines, lines->count);
  skm_line_end(lines);
}
