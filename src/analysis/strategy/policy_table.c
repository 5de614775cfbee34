#include "analysis/strategy/policy_table.h"

#include "analysis/strategy/decisions.h"
#include <math.h>
#include <stdio.h>

enum { SEARCHED_ROWS = 20000 };

typedef struct PolicyListing {
  const StrategyStudy *study;
  Output *out;
  Playout *playout;
} PolicyListing;

/* The order of turns has columns of its own. */
static bool has_column(const skm_fight *fight, Cell cell) {
  const CellInfo *info = &fight->cells[cell];
  if (!info->varies || info->fighter == (int)fight->fighter_count)
    return false;
  switch (info->kind) {
  case CELL_STAT:
    return info->subject == STAT_HP || skm_fight_stat_matters(fight, info->fighter, info->subject);
  case CELL_SHARED: return skm_fight_stat_matters(fight, SKM_NONE, info->subject);
  case CELL_ROUND: return fight->round_wrap > 1;
  default: return !skm_cell_traits(info->kind)->derived && !skm_cell_traits(info->kind)->internal;
  }
}

static void put_title(Output *out, const skm_fight *fight, Cell cell) {
  const CellInfo *info = &fight->cells[cell];
  char title[512];
  if (info->kind == CELL_COMMIT_PASS)
    (void)snprintf(title, sizeof title, "sides that have committed");
  else if (info->kind == CELL_PLAN_TARGET)
    (void)snprintf(title, sizeof title, "%s's committed target", fight->fighters[info->fighter].about.name);
  else
    skm_cell_describe(fight, cell, title, sizeof title);
  skm_put_csv_cell(out, title);
}

static void put_heading(Output *out, const skm_fight *fight) {
  skm_put(out, fight->model->commits_at_round_start ? "fighter,when," : "fighter,");
  for (Cell cell = 0; cell < fight->state_size; cell++)
    if (has_column(fight, cell)) {
      put_title(out, fight, cell);
      skm_put(out, ",");
    }
  if (fight->queue != NO_CELL)
    skm_put(out, fight->queue_left == fight->queue_length ? "still to act," : "order,still to act,");
  skm_put(out, "action,target,win\n");
}

static void put_name(Output *out, const skm_fight *fight, skm_kind kind, int index) {
  const char *name = skm_fight_name(fight, kind, index);
  if (name)
    skm_put_csv_cell(out, name);
}

/* The action that a fighter has committed to, or SKM_NONE. */
static int planned_action(const Machine *machine, int fighter) {
  const skm_fight *fight = machine->fight;
  const skm_fighter *about = &fight->fighters[fighter].about;
  for (Cell cell = 0; cell < fight->state_size; cell++)
    if (fight->cells[cell].kind == CELL_PLAN && fight->cells[cell].fighter == fighter) {
      int slot = (int)machine->cells[cell] - 1;
      return slot >= 0 && slot < about->action_count ? about->actions[slot] : SKM_NONE;
    }
  return SKM_NONE;
}

/* A cell that names a fighter holds 0 while it is not in use, as it does for the first fighter. */
static bool names_someone(const Machine *machine, const CellInfo *info) {
  const skm_fight *fight = machine->fight;
  if (info->kind == CELL_SOURCE)
    return machine->cells[fight->statuses[info->subject]->clocks + (uint32_t)info->fighter] != 0;
  int action = planned_action(machine, info->fighter);
  return action != SKM_NONE && targets_one(skm_model_action(fight->model, (uint32_t)action).target);
}

/* As the solver does, the table tells no states apart by what concerns a fighter that has fallen for good. */
static bool still_counts(const Machine *machine, uint32_t fighter) {
  return machine->fight->revives || machine->cells[machine->fight->stands + fighter] != 0;
}

/* The fighters in the last `count` places of the order, as one cell. */
static void put_order(Output *out, const Machine *machine, double count) {
  const skm_fight *fight = machine->fight;
  Output names = {.allocator = out->allocator};
  for (uint32_t place = (uint32_t)count; place-- > 0;) {
    uint32_t fighter = (uint32_t)machine->cells[fight->queue + place];
    if (still_counts(machine, fighter))
      skm_put_format(&names, "%s%s", names.bytes.count > 0 ? " > " : "", fight->fighters[fighter].about.name);
  }
  if (names.status != SKM_OK)
    out->status = names.status;
  else if (names.bytes.count > 0)
    skm_put_csv_cell(out, names.bytes.items);
  skm_put(out, ",");
  skm_output_free(&names);
}

static void put_content(Output *out, const Machine *machine, Cell cell) {
  const skm_fight *fight = machine->fight;
  const CellInfo *info = &fight->cells[cell];
  double content = machine->cells[cell];
  switch (info->kind) {
  case CELL_COOLDOWN:
    skm_put_json_number(out, still_counts(machine, (uint32_t)info->fighter) ? content : 0);
    break;
  case CELL_SOURCE:
  case CELL_PLAN_TARGET:
    put_name(out, fight, SKM_KIND_FIGHTER, names_someone(machine, info) ? (int)content : SKM_NONE);
    break;
  case CELL_PLAN: put_name(out, fight, SKM_KIND_ACTION, planned_action(machine, info->fighter)); break;
  case CELL_WAVE: skm_put_json_number(out, content + 1); break;
  case CELL_STATUS:
    if (content != 0)
      skm_put_json_number(out, content - 1);
    break;
  default: skm_put_json_number(out, content);
  }
}

void skm_put_policy_state(Output *out, const Machine *machine) {
  const skm_fight *fight = machine->fight;
  put_name(out, fight, SKM_KIND_FIGHTER, (int)stop_fighter(machine->position.stop));
  skm_put(out, ",");
  if (fight->model->commits_at_round_start)
    skm_put(out, stop_kind(machine->position.stop) == STOP_COMMIT ? "round start," : "turn,");
  for (Cell cell = 0; cell < fight->state_size; cell++)
    if (has_column(fight, cell)) {
      put_content(out, machine, cell);
      skm_put(out, ",");
    }
  if (fight->queue != NO_CELL && fight->queue_left != fight->queue_length)
    put_order(out, machine, machine->cells[fight->queue_length]);
  if (fight->queue != NO_CELL)
    put_order(out, machine, machine->cells[fight->queue_left]);
}

/* `win` is NaN if it is not known. */
static bool put_row(const PolicyListing *listing, double win) {
  const Machine *machine = &listing->playout->machine;
  uint32_t best = 0;
  if (!skm_playout_choose(listing->playout, &best))
    return false;
  if (machine->move_count == 1)
    return true;
  skm_choice choice = skm_move_choice(machine->fight, machine->position.stop, machine->moves[best]);
  skm_put_policy_state(listing->out, machine);
  put_name(listing->out, machine->fight, SKM_KIND_ACTION, choice.action);
  skm_put(listing->out, ",");
  put_name(listing->out, machine->fight, SKM_KIND_FIGHTER, choice.target);
  skm_put(listing->out, ",");
  if (!isnan(win))
    skm_put(listing->out, skm_number_text(win, 10).text);
  skm_put(listing->out, "\n");
  return listing->out->status == SKM_OK || skm_output_flush(listing->out, machine->error);
}

static bool list_state(void *context, StateKey key, Stop stop) {
  const PolicyListing *listing = context;
  const PolicySource *source = listing->playout->source;
  if (!stop_is_choice(stop) || !source->perfect[stop_fighter(stop)])
    return true;
  skm_solution_load(source->solution, key, &listing->playout->machine);
  return put_row(listing, skm_solution_win(source->solution, key));
}

static bool list_sample(StrategyStudy *study, const PolicyListing *listing) {
  DecisionSet set = skm_decisions_open(study);
  bool ok = skm_decisions_sample(&set, (Behaviour){SKM_TACTICS_BEST, NULL}, SEARCHED_ROWS);
  Progress progress = source_progress(study->player->source, "listing", set.decisions.count);
  for (; ok && progress.done < progress.total; progress.done++) {
    skm_decisions_load(&set, (size_t)progress.done, &listing->playout->machine);
    ok = skm_progress_report(&progress, study->error) && put_row(listing, NAN);
  }
  skm_decisions_close(&set);
  return ok;
}

static bool list_policy(StrategyStudy *study, Output *out) {
  PolicySource *source = study->player->source;
  PolicyListing listing = {study, out, skm_playout_create(source, FOR_SAMPLING, study->error)};
  if (!listing.playout)
    return false;
  put_heading(out, study->fight);
  bool ok = false;
  if (source->solution) {
    listing.playout->machine.error = &source->failure;
    ok = skm_solution_each(source->solution, list_state, &listing) || skm_study_fail_as_solution(study);
  } else {
    ok = list_sample(study, &listing);
  }
  skm_playout_free(listing.playout);
  return ok && skm_output_flush(out, study->error);
}

skm_status skm_strategy_write_policy(const skm_definition *definition, const skm_strategy_options *options,
                                     const skm_writer *writer, skm_method *method, skm_error *error) {
  skm_error failure;
  StrategyStudy study;
  Output out = {.allocator = definition->layer->arena.allocator, .writer = writer};
  bool ok =
      skm_strategy_study_open(&study, definition, options, false, &failure) && list_policy(&study, &out);
  if (ok && method)
    *method = skm_player_method(study.player);
  skm_output_free(&out);
  skm_strategy_study_close(&study);
  return skm_finish(ok, &failure, error);
}
