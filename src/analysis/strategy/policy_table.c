#include "analysis/strategy/policy_table.h"

#include "analysis/strategy/decisions.h"
#include <math.h>
#include <stdio.h>

enum { SEARCHED_ROWS = 20000 };

typedef struct PolicyListing {
  StrategyStudy *study;
  Output *out;
  Playout *playout;
  Advice advice;
  bool side_listed[2]; /* among the commitments of the round in hand */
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

static bool has_when_column(const skm_fight *fight) {
  return fight->model->commits_at_round_start || fight->has_reactions || fight->has_bench;
}

static const char *when_of(const skm_fight *fight, Stop stop) {
  switch (stop_kind(stop)) {
  case STOP_COMMIT: return "round start";
  case STOP_REACTION: return skm_window_name(fight->model, stop_row(fight, stop)->window);
  case STOP_REPLACEMENT: return "replacement";
  default: return "turn";
  }
}

static void put_heading(Output *out, const StrategyStudy *study) {
  const skm_fight *fight = study->fight;
  skm_put(out, has_when_column(fight) ? "fighter,when," : "fighter,");
  for (Cell cell = 0; cell < fight->state_size; cell++)
    if (has_column(fight, cell)) {
      put_title(out, fight, cell);
      skm_put(out, ",");
    }
  if (fight->queue != NO_CELL)
    skm_put(out, fight->queue_left == fight->queue_length ? "still to act," : "order,still to act,");
  skm_put_format(out, "action,target,win%s%s\n", fight->model->goal ? ",goal" : "",
                 study->is_unseen ? ",chance" : "");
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
  if (skm_cell_traits(info->kind)->secret && stop_kind(machine->position.stop) == STOP_COMMIT &&
      fight->fighters[info->fighter].about.side != choosing_side(machine))
    return;
  switch (info->kind) {
  case CELL_COOLDOWN:
    skm_put_json_number(out, still_counts(machine, (uint32_t)info->fighter) ? content : 0);
    break;
  case CELL_SOURCE:
  case CELL_PLAN_TARGET:
    put_name(out, fight, SKM_KIND_FIGHTER, names_someone(machine, info) ? (int)content : SKM_NONE);
    break;
  case CELL_PLAN: put_name(out, fight, SKM_KIND_ACTION, planned_action(machine, info->fighter)); break;
  case CELL_ACTION: put_name(out, fight, SKM_KIND_ACTION, (int)content - 1); break;
  case CELL_WINDOW_OTHER:
    put_name(out, fight, SKM_KIND_FIGHTER,
             stop_kind(machine->position.stop) == STOP_REACTION ? (int)content : SKM_NONE);
    break;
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
  if (has_when_column(fight)) {
    skm_put_csv_cell(out, when_of(fight, machine->position.stop));
    skm_put(out, ",");
  }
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

static void put_figure(Output *out, const double *figures, uint32_t move) {
  skm_put(out, ",");
  if (figures)
    skm_put(out, skm_number_text(figures[move], 10).text);
}

/* A row for each move that best play may make in the listing's machine, with the figures that are wanted. */
static bool put_rows(const PolicyListing *listing, Advice wanted) {
  Machine *machine = &listing->playout->machine;
  const skm_fight *fight = machine->fight;
  skm_player *player = listing->study->player;
  Output *out = listing->out;
  if (!skm_machine_list_moves(machine))
    return false;
  wanted.chances[0] = 1;
  if (machine->move_count == 1)
    return true;
  if (!(player->source->solution ? skm_solution_advise(player->source->solution, machine, &wanted)
                                 : skm_player_advise(player, machine, &wanted, machine->error)))
    return false;
  for (uint32_t move = 0; move < machine->move_count; move++) {
    if (wanted.chances[move] == 0)
      continue;
    skm_choice choice = skm_move_choice(fight, machine->position.stop, machine->moves[move]);
    skm_put_policy_state(out, machine);
    put_name(out, fight, SKM_KIND_ACTION, choice.action);
    skm_put(out, ",");
    put_name(out, fight, SKM_KIND_FIGHTER, choice.target);
    put_figure(out, wanted.wins, move);
    if (fight->model->goal)
      put_figure(out, wanted.values, move);
    if (listing->study->is_unseen)
      put_figure(out, wanted.chances, move);
    skm_put(out, "\n");
  }
  return out->status == SKM_OK || skm_output_flush(out, machine->error);
}

/* Only a round's first unseen commitment has a key, so the later ones are reached by making the moves. A
 * side's rows do not depend on the other's plans, so the second side is listed after just one of the first's.
 */
static bool list_commitments(PolicyListing *listing) {
  Machine *machine = &listing->playout->machine;
  const skm_fight *fight = machine->fight;
  if (!put_rows(listing, listing->advice))
    return false;
  Position position = machine->position;
  skm_side side = choosing_side(machine);
  uint32_t count = machine->move_count;
  Arena arena = {.allocator = listing->study->arena.allocator};
  double *cells = skm_arena_copy(&arena, machine->cells, fight->state_size, sizeof *cells);
  double *chances = skm_arena_copy(&arena, listing->advice.chances, count, sizeof *chances);
  Move *moves = skm_arena_copy(&arena, machine->moves, count, sizeof *moves);
  bool ok = cells && chances && moves;
  if (!ok)
    skm_fail_memory(machine->error);
  listing->side_listed[side] = true;
  for (uint32_t move = 0; ok && move < count; move++) {
    if (chances[move] == 0)
      continue;
    skm_machine_load(machine, cells, &position);
    skm_machine_cue_move(machine, moves[move]);
    ok = skm_machine_run(machine) != HALT_FAILED;
    Stop next = machine->position.stop;
    if (ok && stop_kind(next) == STOP_COMMIT && listing->playout->source->perfect[stop_fighter(next)] &&
        (choosing_side(machine) == side || !listing->side_listed[choosing_side(machine)]))
      ok = list_commitments(listing);
  }
  skm_arena_free(&arena);
  return ok;
}

static bool list_state(void *context, StateKey key, Stop stop) {
  PolicyListing *listing = context;
  const PolicySource *source = listing->playout->source;
  if (!stop_is_choice(stop) || !source->perfect[stop_fighter(stop)])
    return true;
  skm_solution_load(source->solution, key, &listing->playout->machine);
  listing->side_listed[SKM_HEROES] = listing->side_listed[SKM_MONSTERS] = false;
  return listing->study->is_unseen && stop_kind(stop) == STOP_COMMIT ? list_commitments(listing)
                                                                     : put_rows(listing, listing->advice);
}

static bool list_sample(StrategyStudy *study, const PolicyListing *listing) {
  DecisionSet set = skm_decisions_open(study);
  set.keeps_replacements = true;
  bool ok = skm_decisions_sample(&set, (Behaviour){SKM_TACTICS_BEST, NULL}, SEARCHED_ROWS);
  Progress progress = source_progress(study->player->source, "listing", set.decisions.count);
  for (; ok && progress.done < progress.total; progress.done++) {
    skm_decisions_load(&set, (size_t)progress.done, &listing->playout->machine);
    ok = skm_progress_report(&progress, study->error) &&
         put_rows(listing, (Advice){.chances = listing->advice.chances});
  }
  skm_decisions_close(&set);
  return ok;
}

static bool list_policy(StrategyStudy *study, Output *out) {
  PolicySource *source = study->player->source;
  PolicyListing listing = {.study = study, .out = out};
  if (!skm_study_room_for_advice(study, &listing.advice) ||
      !(listing.playout = skm_playout_create(source, FOR_SAMPLING, study->error)))
    return false;
  put_heading(out, study);
  bool ok = false;
  if (source->solution) {
    listing.playout->machine.error = &source->failure;
    listing.playout->machine.pauses = true;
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
