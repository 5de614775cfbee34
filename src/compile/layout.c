/* Which cell holds what. */
#include "base/format_limits.h"
#include "compile/turns.h"
#include <string.h>

static Cell lone_cell(Compiler *c, CellKind kind, int subject, bool varies, double start) {
  return skm_state_cell(c, (CellInfo){kind, SKM_NONE, subject, varies}, start);
}

static void lay_out_stat(Compiler *c, uint32_t stat) {
  StatColumn *column = c->fight->stats[stat];
  uint32_t count = c->fight->fighter_count;
  unsigned uses = 0;
  for (uint32_t fighter = 0; fighter < count; fighter++)
    uses |= column->uses[fighter];
  column->row = uses & STAT_CHANGES ? skm_state_row(c, CELL_STAT, (int)stat, column->start) : NO_CELL;
  for (uint32_t fighter = 0; column->row != NO_CELL && fighter < count && !c->failed; fighter++)
    c->draft.state.items[column->row + fighter].info.varies = (column->uses[fighter] & STAT_CHANGES) != 0;
}

static void lay_out_stats(Compiler *c) {
  skm_fight *fight = c->fight;
  const StatColumn *hp = fight->stats[STAT_HP];
  StatColumn *max_hp = fight->stats[STAT_MAX_HP];
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_STAT].count; stat++)
    if (stat == STAT_HP || stat == STAT_MAX_HP || fight->stats[stat])
      lay_out_stat(c, stat);
  if (max_hp->row == NO_CELL)
    max_hp->row = skm_constant_row(c, max_hp->start);
  fight->hp = hp->row;
  fight->max_hp = max_hp->row;
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_SHARED].count; stat++) {
    StatColumn *column = fight->shared[stat];
    if (column->uses[0] & STAT_CHANGES)
      column->row = lone_cell(c, CELL_SHARED, (int)stat, true, column->start[0]);
  }
}

static Cell status_row(Compiler *c, CellKind kind, uint32_t status) {
  Cell row = skm_state_row(c, kind, (int)status, NULL);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count && !c->failed; fighter++)
    c->draft.state.items[row + fighter].info.varies = c->fight->statuses[status]->possible[fighter];
  return row;
}

static void check_status_counts(Compiler *c) {
  for (uint32_t fighter = 0; c->statuses.count > MOST_PER_FIGHTER && fighter < c->fight->fighter_count;
       fighter++) {
    size_t count = 0;
    for (size_t i = 0; i < c->statuses.count; i++)
      count += c->fight->statuses[c->statuses.items[i]]->possible[fighter];
    if (count > MOST_PER_FIGHTER)
      skm_fail(skm_fatal(c), SKM_OVER_LIMIT, c->fighters[fighter]->place,
               "`%s` can get more statuses than the limit of 1,000", c->fight->fighters[fighter].about.name);
  }
}

static void lay_out_statuses(Compiler *c) {
  c->statuses.count = 0;
  for (uint32_t status = 0; status < c->model->names[SKM_KIND_STATUS].count; status++) {
    StatusColumn *column = c->fight->statuses[status];
    if (!column || !skm_had_memory(c, VEC_PUSH(&c->allocator, c->statuses, status)))
      continue;
    bool reads_source = false;
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
      reads_source |= reads(c->model->statuses[status]->hooks[hook], GIVEN_SOURCE);
    column->clocks = status_row(c, CELL_STATUS, status);
    column->stacks = column->most_stacks > 1 ? status_row(c, CELL_STACKS, status) : NO_CELL;
    column->sources = reads_source ? status_row(c, CELL_SOURCE, status) : NO_CELL;
  }
  check_status_counts(c);
}

static void lay_out_cooldowns(Compiler *c) {
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    Fighter *owner = &c->fight->fighters[fighter];
    for (int slot = 0; slot < owner->about.action_count; slot++) {
      int action = owner->about.actions[slot];
      owner->cooldowns[slot] = NO_CELL;
      if (c->actions[action]->rows[ROW_COOLDOWN])
        owner->cooldowns[slot] = skm_state_cell(c, (CellInfo){CELL_COOLDOWN, (int)fighter, action, true}, 0);
    }
  }
}

static void lay_out_derived(Compiler *c) {
  skm_fight *fight = c->fight;
  fight->stands = skm_state_row(c, CELL_STANDS, SKM_NONE, NULL);
  fight->standing = lone_cell(c, CELL_STANDING, SKM_HEROES, true, 0);
  lone_cell(c, CELL_STANDING, SKM_MONSTERS, true, 0);
  fight->status_count = skm_state_row(c, CELL_STATUS_COUNT, SKM_NONE, NULL);
  fight->round = lone_cell(c, CELL_ROUND, SKM_NONE, true, 0);
  for (uint32_t fighter = 0; fighter <= fight->waves[0].last && !c->failed; fighter++) {
    bool stands = fight->stats[STAT_HP]->start[fighter] > 0;
    c->draft.state.items[fight->stands + fighter].start = stands;
    c->draft.state.items[fight->standing + fight->fighters[fighter].about.side].start += stands;
  }
}

void skm_lay_out_state(Compiler *c) {
  skm_fight *fight = c->fight;
  lay_out_stats(c);
  lay_out_statuses(c);
  lay_out_cooldowns(c);
  lay_out_derived(c);
  fight->wave = lone_cell(c, CELL_WAVE, SKM_NONE, fight->wave_count > 1, 0);
  fight->queue = fight->queue_length = fight->queue_left = fight->commit_ranks = NO_CELL;
  for (Hook hook = 0; hook < HOOK_COUNT; hook++)
    c->busy[hook] = NO_CELL;
  if (!c->model->commits_at_round_start)
    return;
  c->plans = skm_state_row(c, CELL_PLAN, SKM_NONE, NULL);
  c->plan_targets = skm_state_row(c, CELL_PLAN_TARGET, SKM_NONE, NULL);
  c->commit_pass = lone_cell(c, CELL_COMMIT_PASS, SKM_NONE, true, 0);
  fight->commit_ranks = skm_constant_row(c, c->teams.values); /* each machine fills in its own */
}

void skm_finish_layout(Compiler *c) {
  skm_fight *fight = c->fight;
  const Draft *draft = &c->draft;
  fight->state_size = (uint32_t)draft->state.count;
  fight->register_count = draft->register_count;
  fight->cell_count = fight->state_size + fight->register_count + (uint32_t)draft->constants.count;
  CellInfo *cells = FIGHT_NEW(c, CellInfo, fight->state_size);
  double *start = FIGHT_NEW(c, double, fight->cell_count);
  if (c->failed)
    return;
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    cells[cell] = draft->state.items[cell].info;
    start[cell] = draft->state.items[cell].start;
  }
  memcpy(start + fight->state_size + fight->register_count, draft->constants.items,
         draft->constants.count * sizeof(double));
  fight->cells = cells;
  fight->start = start;
  fight->max_hp = skm_draft_address(draft, fight->max_hp);
  fight->commit_ranks = skm_draft_address(draft, fight->commit_ranks);
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_STAT].count; stat++)
    if (fight->stats[stat])
      fight->stats[stat]->row = skm_draft_address(draft, fight->stats[stat]->row);
  fight->round_wrap = c->round_horizon + c->round_period;
  fight->round_period = c->round_period;
  fight->stop_exists = c->stop_exists;
}
