/* An audit's life: how it is planned, and how its rows are filled in. */
#include "analysis/audit/audit.h"

#include "analysis/odds_loop.h"
#include "base/assert.h"
#include "base/output.h"
#include "base/unicode.h"
#include <math.h>
#include <stdio.h>

enum { USUAL_MAX_TURNS = 2000, MOST_VALUES = 1000000000 };

void *skm_audit_room(AuditStore *store, size_t count, size_t item_size) {
  void *room = skm_arena_allocate(&store->plan.arena, count ? count : 1, item_size);
  store->out_of_memory |= !room;
  return room;
}

const char *skm_audit_copy(AuditStore *store, const char *text) {
  const char *copy = skm_arena_text(&store->plan.arena, text, strlen(text));
  store->out_of_memory |= !copy;
  return copy ? copy : "";
}

const char *skm_audit_line(AuditStore *store, const char *text) {
  Output line = {.allocator = store->plan.arena.allocator};
  skm_put_printable(&line, text);
  store->out_of_memory |= line.status != SKM_OK;
  const char *copy = skm_audit_copy(store, line.status == SKM_OK && line.bytes.count ? line.bytes.items : "");
  skm_output_free(&line);
  return copy;
}

static const char *target_text(AuditStore *store, const char *given) {
  char text[64];
  double chance = 0;
  if (given && (strlen(given) > sizeof text / 2 || !skm_number_parse(given, &chance)))
    return skm_audit_line(store, given);
  (void)snprintf(text, sizeof text, "win>=%s", given ? given : "90%");
  return skm_audit_copy(store, text);
}

AuditStore *skm_audit_start(const skm_audit_options *options, skm_error *error) {
  skm_audit_options given;
  skm_options_read(&given, sizeof given, options);
  Request request = skm_request_read(given.balance);
  Arena arena = {.allocator = skm_allocator_or_default(request.given.allocator)};
  AuditStore *store = skm_allocate(&arena.allocator, 1, sizeof *store);
  if (!store) {
    skm_fail_memory(error);
    return NULL;
  }
  request.odds.max_turns = request.odds.max_turns ? request.odds.max_turns : USUAL_MAX_TURNS;
  request.odds.only_win = false;
  request.odds.shared_dice = false;
  *store = (AuditStore){
      .plan = {.arena = arena, .kind = PLAN_AUDIT}, .request = request, .options = given, .first_level = NAN};
  const char **settings = AUDIT_NEW(store, const char *, given.setting_count);
  for (size_t i = 0; settings && i < given.setting_count; i++)
    settings[i] = skm_audit_copy(store, given.settings[i]);
  store->options.settings = settings;
  store->options.vary = given.vary ? skm_audit_line(store, given.vary) : NULL;
  store->result.target = target_text(store, given.target);
  return store;
}

void skm_audit_free(skm_audit *audit) {
  if (!audit)
    return;
  AuditStore *store = audit_store(audit);
  skm_allocator allocator = store->plan.arena.allocator;
  for (size_t i = 0; store->fights && i < audit->fight_count; i++)
    skm_definition_free(store->fights[i].definition);
  for (uint64_t i = 0; store->points && i < audit->count; i++)
    skm_point_free(&allocator, store->points[i]);
  skm_arena_free(&store->plan.arena);
  skm_release(&allocator, store);
}

const char *skm_audit_fight_text(const skm_audit *audit, size_t fight) {
  return fight < audit->fight_count ? audit_store(audit)->fights[fight].text : NULL;
}

static skm_definition *load_fight(const AuditStore *store, size_t fight, skm_error *error) {
  const AuditFight *entry = &store->fights[fight];
  skm_definition *definition = NULL;
  char name[32];
  (void)snprintf(name, sizeof name, "troop-%03d.yaml", entry->row.id);
  skm_load_options options = {.size = sizeof options, .allocator = &store->plan.arena.allocator};
  if (entry->fault)
    *error = *entry->fault;
  else if (entry->definition)
    (void)skm_definition_copy(entry->definition, &definition, error);
  else
    (void)skm_definition_load(name, entry->text, strlen(entry->text), &options, &definition, error);
  return definition;
}

static bool apply_setting(skm_definition *definition, const char *setting, skm_error *error) {
  char name[256];
  size_t size = strcspn(setting, "=");
  if (!setting[size] || size >= sizeof name)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "a setting is written NAME=VALUE, not `%s`", setting);
  (void)snprintf(name, sizeof name, "%.*s", (int)size, setting);
  return skm_definition_set(definition, name, setting + size + 1, error) == SKM_OK;
}

skm_definition *skm_audit_open_fight(const AuditStore *store, size_t fight, skm_error *error) {
  skm_definition *definition = load_fight(store, fight, error);
  bool ok = definition &&
            (store->options.heroes == SKM_TACTICS_WRITTEN ||
             skm_definition_set_tactics(definition, "heroes", store->options.heroes, error) == SKM_OK);
  for (size_t i = 0; ok && i < store->options.setting_count; i++)
    ok = apply_setting(definition, store->options.settings[i], error) || error->status == SKM_BAD_INPUT;
  if (ok)
    return definition;
  skm_definition_free(definition);
  return NULL;
}

/* Option number `index` is a setting, or after those the target or the axis. */
static bool suits(AuditStore *store, skm_definition *definition, size_t index, skm_error *error) {
  FigureTarget target;
  if (index < store->options.setting_count)
    return apply_setting(definition, store->options.settings[index], error);
  if (index == store->options.setting_count)
    return skm_target_parse(store->result.target, &model_of(definition)->names[SKM_KIND_MEASURE],
                            &store->plan.arena, &target, error);
  return !store->result.axis || skm_axis_check(&store->axis, definition, error);
}

/* An option that suits no fight at all is a mistake, with the error that it has in the first. */
static bool check_option(AuditStore *store, size_t index, skm_error *error) {
  bool is_refused = false;
  for (size_t fight = 0; fight < store->result.fight_count; fight++) {
    skm_error failure;
    skm_definition *definition = load_fight(store, fight, &failure);
    bool is_loaded = definition, ok = definition && suits(store, definition, index, &failure);
    skm_definition_free(definition);
    if (ok)
      return true;
    if (!is_local_failure(&failure) || (is_loaded && !is_refused))
      *error = failure;
    if (!is_local_failure(&failure))
      return false;
    is_refused |= is_loaded;
  }
  return !is_refused;
}

static skm_point *work_out_piece(void *context, uint64_t piece, const skm_odds_options *options,
                                 skm_error *error) {
  AuditStore *store = context;
  size_t fights = store->result.fight_count;
  return piece < fights ? skm_audit_fight_point(store, (size_t)piece, options, error)
                        : skm_audit_map_point(store, (size_t)piece - fights, options, error);
}

/* A point has a figure for each measure, so the audit's own figures are given names as if they were. */
static bool name_figures(AuditStore *store, skm_error *error) {
  WorkPlan *plan = &store->plan;
  for (size_t figure = SKM_FIGURE_FIRST_MEASURE; figure < AUDIT_FIRST_USE + store->judged_count; figure++) {
    char text[32];
    (void)snprintf(text, sizeof text, "figure_%zu", figure);
    const char *name = skm_audit_copy(store, text);
    if (store->out_of_memory ||
        skm_names_add(&plan->labels.measures, &plan->arena, (Name){name, name}) == SKM_NONE)
      return skm_fail_memory(error);
  }
  plan->labels.subject.title = store->result.title;
  return skm_labels_name_figures(&plan->labels, &plan->arena, error);
}

bool skm_audit_lay_out(AuditStore *store, skm_error *error) {
  skm_audit *audit = &store->result;
  audit->count = store->plan.count = audit->fight_count + audit->map_count;
  const skm_audit_fight **fights = AUDIT_NEW(store, const skm_audit_fight *, audit->fight_count);
  const skm_audit_map **maps = AUDIT_NEW(store, const skm_audit_map *, audit->map_count);
  const char **names = AUDIT_NEW(store, const char *, (size_t)audit->count);
  store->points = AUDIT_NEW(store, skm_point *, (size_t)audit->count);
  if (store->out_of_memory)
    return skm_fail_memory(error);
  for (size_t i = 0; i < audit->fight_count; i++) {
    skm_audit_fight *row = &store->fights[i].row;
    row->value = row->win = row->low = row->high = row->figure = row->rounds = row->hp_spent = row->mp_spent =
        NAN;
    fights[i] = row;
    names[i] = row->name;
  }
  for (size_t i = 0; i < audit->map_count; i++) {
    skm_audit_map *row = &store->maps[i].row;
    row->value = row->lasts = row->next_value = row->fights_to_next = NAN;
    maps[i] = row;
    names[audit->fight_count + i] = row->name;
  }
  audit->fights = fights;
  audit->maps = maps;
  store->plan.point_names = names;
  store->plan.work_out = work_out_piece;
  store->plan.context = store;
  if (store->options.vary && *store->options.vary) {
    if (!skm_axis_parse(&store->plan.arena, store->options.vary, &store->axis, error))
      return false;
    if (store->axis.count > MOST_VALUES)
      return skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
                      "an audit can search among at most 1,000,000,000 values");
    audit->axis = &store->axis;
  }
  return name_figures(store, error);
}

bool skm_audit_seal(AuditStore *store, skm_error *error) {
  if (store->request.odds.precision > 0) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE,
             "an audit samples until each verdict is clear, and not to a precision");
    return skm_hint(error, "give the number of fights");
  }
  if (!skm_audit_lay_out(store, error))
    return false;
  for (size_t index = 0; index < store->options.setting_count + 2; index++)
    if (!check_option(store, index, error))
      return false;
  const char *name =
      store->result.axis ? skm_name_key(&store->plan.arena, store->axis.name, strlen(store->axis.name)) : "";
  if (!name)
    return skm_fail_memory(error);
  store->varies_level = strcmp(name, "level") == 0 && !store->axis.list && store->axis.step > 0;
  store->rises = store->varies_level && store->level_count > 0 &&
                 strncmp(store->result.target, "win>", strlen("win>")) == 0;
  return skm_audit_make_head(store, error);
}

static void fill_fight(skm_audit_fight *row, const skm_point *point) {
  const double *figures = point->figures;
  row->always_met = figures[AUDIT_VERDICT] == (double)AUDIT_ALWAYS_MET;
  row->certainty = point->certainty;
  row->win = figures[SKM_FIGURE_WIN];
  row->low = point->low;
  row->high = point->high;
  row->figure = figures[AUDIT_FIGURE];
  row->rounds = figures[SKM_FIGURE_ROUNDS];
  row->hp_spent = figures[AUDIT_HP_SPENT];
  row->mp_spent = figures[AUDIT_MP_SPENT];
}

static void fill_row(AuditStore *store, const skm_point *point) {
  const skm_axis *axis = store->result.axis;
  double position = point->figures[AUDIT_POSITION], value = NAN;
  bool met = point->figures[AUDIT_VERDICT] >= (double)AUDIT_MET,
       is_placed = position >= 0 && position < (axis ? (double)axis->count : 1);
  const char *label = NULL;
  skm_digits room;
  if (axis && is_placed) {
    value = skm_axis_number(axis, (uint64_t)position);
    label = skm_audit_copy(store, skm_axis_label(axis, (uint64_t)position, &room));
  }
  if (point->index >= store->result.fight_count) {
    skm_audit_map *map = &store->maps[point->index - store->result.fight_count].row;
    map->finished = true;
    map->failure = point->failure;
    map->met = met;
    map->value = value;
    map->label = label;
    map->lasts = point->figures[AUDIT_FIGURE];
    map->outlasts = point->figures[AUDIT_OUTLASTS] == 1;
    return;
  }
  skm_audit_fight *fight = &store->fights[point->index].row;
  fight->finished = true;
  fight->failure = point->failure;
  fight->met = met;
  fight->value = value;
  fight->label = label;
  fill_fight(fight, point);
  if (is_placed)
    atomic_store(&store->fights[point->index].found, found_code(point));
}

/* Takes over a point that is already in its place. */
static bool finish_piece(AuditStore *store, uint64_t piece, skm_error *error) {
  skm_audit *audit = &store->result;
  const skm_point *point = store->points[piece];
  if (piece < audit->fight_count ? audit->fights[piece]->finished
                                 : audit->maps[piece - audit->fight_count]->finished)
    return true;
  fill_row(store, point);
  audit->finished++;
  if (point->failure && piece < audit->fight_count) {
    skm_error notice = *point->failure;
    skm_error_prefix(&notice, store->plan.point_names[piece]);
    skm_request_notice(&store->request, &notice);
  }
  if (store->out_of_memory)
    return skm_fail_memory(error);
  return audit->finished < audit->count || skm_audit_conclude(store, error);
}

bool skm_audit_keep(void *context, const skm_point *point, skm_error *error) {
  AuditStore *store = context;
  const skm_allocator *allocator = &store->plan.arena.allocator;
  ASSERT(point->index < store->result.count &&
         point->figure_count == store->plan.labels.subject.figure_count);
  skm_point **place = &store->points[point->index];
  if (!*place && point->failure) {
    *place = skm_point_failed(allocator, point->index, point->figure_count, point->failure, error);
  } else if (!*place && (*place = skm_point_create(allocator, point->index, point->figure_count, error))) {
    skm_point empty = **place;
    **place = *point;
    (*place)->figures = empty.figures;
    (*place)->errors = empty.errors;
    memcpy(figures_to_fill(*place), point->figures, point->figure_count * sizeof(double));
  }
  return *place && finish_piece(store, point->index, error);
}

static bool work_on(void *context, uint64_t piece, const skm_odds_options *options, skm_error *error) {
  AuditStore *store = context;
  if (!store->points[piece])
    store->points[piece] = work_out_piece(store, piece, options, error);
  return store->points[piece];
}

static bool collect(void *store, uint64_t piece, skm_error *error) {
  return finish_piece(store, piece, error);
}

skm_status skm_audit_work(skm_audit *audit, uint64_t first, uint64_t count, skm_error *error) {
  AuditStore *store = audit_store(audit);
  skm_error failure;
  first = first < audit->count ? first : audit->count;
  OddsLoop loop = {first,      count < audit->count - first ? first + count : audit->count,
                   "auditing", work_on,
                   collect,    store};
  return skm_finish(skm_odds_loop_run(&loop, &store->request.odds, &failure), &failure, error);
}
