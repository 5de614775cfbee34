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
      reads_source |= reads(c->model->statuses[status]->hooks[hook], CONTEXT_SOURCE);
    column->is_source_read = reads_source;
    column->clocks = status_row(c, CELL_STATUS, status);
    column->stacks = column->most_stacks > 1 ? status_row(c, CELL_STACKS, status) : NO_CELL;
    column->sources = reads_source || c->model->statuses[status]->source_clock
                          ? status_row(c, CELL_SOURCE, status)
                          : NO_CELL;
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

static void lay_out_cards(Compiler *c) {
  static const CellKind piles[PILE_COUNT] = {
      [PILE_DRAW] = CELL_DRAW_PILE, [PILE_HAND] = CELL_HAND, [PILE_DISCARD] = CELL_DISCARD_PILE};
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
    Fighter *holder = &c->fight->fighters[fighter];
    holder->deck = (Cell)c->draft.state.count;
    for (int slot = 0; slot < holder->about.action_count; slot++) {
      uint32_t copies = c->decks[fighter][slot];
      holder->cards[slot] = copies ? (Cell)c->draft.state.count : NO_CELL;
      for (int pile = 0; copies && pile < PILE_COUNT; pile++)
        skm_state_cell(c, (CellInfo){piles[pile], (int)fighter, holder->about.actions[slot], true},
                       pile == PILE_DRAW ? copies - 1 : 0);
    }
  }
}

static Cell side_counts(Compiler *c, CellKind kind) {
  Cell first = lone_cell(c, kind, SKM_HEROES, true, 0);
  lone_cell(c, kind, SKM_MONSTERS, true, 0);
  return first;
}

static void count_in(Compiler *c, Cell row, Cell counts, uint32_t fighter) {
  c->draft.state.items[row + fighter].start = 1;
  c->draft.state.items[counts + c->fight->fighters[fighter].about.side].start++;
}

static void lay_out_derived(Compiler *c) {
  skm_fight *fight = c->fight;
  fight->alive = fight->stands = skm_state_row(c, CELL_STANDS, SKM_NONE, NULL);
  fight->living = fight->standing = side_counts(c, CELL_STANDING);
  if (fight->has_bench) {
    fight->alive = skm_state_row(c, CELL_ALIVE, SKM_NONE, NULL);
    fight->living = side_counts(c, CELL_LIVING);
  }
  fight->status_count = skm_state_row(c, CELL_STATUS_COUNT, SKM_NONE, NULL);
  for (uint32_t fighter = 0; fighter <= fight->waves[0].last && !c->failed; fighter++) {
    if (!(fight->stats[STAT_HP]->start[fighter] > 0))
      continue;
    if (fight->stats[STAT_POSITION]->start[fighter] <= fight->active[fight->fighters[fighter].about.side])
      count_in(c, fight->stands, fight->standing, fighter);
    if (fight->has_bench)
      count_in(c, fight->alive, fight->living, fighter);
  }
}

static Cell cell_if(Compiler *c, bool needed, CellKind kind) {
  return needed ? lone_cell(c, kind, SKM_NONE, true, 0) : NO_CELL;
}

static void lay_out_plans(Compiler *c) {
  skm_fight *fight = c->fight;
  fight->plans = fight->plan_targets = fight->commit_pass = fight->commit_ranks = NO_CELL;
  if (!c->model->commits_at_round_start)
    return;
  fight->plans = skm_state_row(c, CELL_PLAN, SKM_NONE, NULL);
  fight->plan_targets = skm_state_row(c, CELL_PLAN_TARGET, SKM_NONE, NULL);
  fight->commit_pass = lone_cell(c, CELL_COMMIT_PASS, SKM_NONE, true, 0);
  fight->commit_ranks = skm_constant_row(c, c->teams.values); /* each machine fills in its own */
}

void skm_lay_out_state(Compiler *c) {
  skm_fight *fight = c->fight;
  lay_out_stats(c);
  lay_out_statuses(c);
  lay_out_cooldowns(c);
  lay_out_cards(c);
  lay_out_derived(c);
  fight->round = lone_cell(c, CELL_ROUND, SKM_NONE, true, 0);
  fight->wave = lone_cell(c, CELL_WAVE, SKM_NONE, fight->wave_count > 1, 0);
  fight->wave_round = cell_if(c, c->reads_wave_round, CELL_WAVE_ROUND);
  fight->ticks = cell_if(c, c->model->timeline != NULL, CELL_TICKS);
  fight->action = cell_if(c, c->reads_action || fight->has_reactions, CELL_ACTION);
  fight->window = cell_if(c, fight->has_reactions, CELL_WINDOW_OTHER);
  cell_if(c, fight->has_reactions, CELL_WINDOW_AMOUNT);
  cell_if(c, fight->has_reactions, CELL_WINDOW_DETAIL);
  fight->positions = fight->has_bench || c->moves_fighters ? fight->stats[STAT_POSITION]->row : NO_CELL;
  lay_out_plans(c);
  fight->queue = fight->queue_length = fight->queue_left = fight->late = fight->calls = NO_CELL;
  c->reacting = NO_CELL;
  for (Hook hook = 0; hook < HOOK_COUNT; hook++)
    c->running[hook] = NO_CELL;
}

Cell skm_running_flag(Compiler *c, Cell *row, uint32_t fighter) {
  if (*row == NO_CELL) {
    *row = skm_state_row(c, CELL_RUNNING, SKM_NONE, NULL);
    for (uint32_t i = 0; i < c->fight->fighter_count && !c->failed; i++)
      c->draft.state.items[*row + i].info.varies = false;
  }
  /* Only a reaction can stop the fight while one is set. */
  if (!c->failed)
    c->draft.state.items[*row + fighter].info.varies = c->fight->has_reactions;
  return *row + fighter;
}

/* Each fighter that can react may be inside one reaction, reached through a hook or two. Room for the longest
 * chain of hooks would make every state large, so there is a limit, which real fights are far below. */
static void lay_out_calls(Compiler *c) {
  enum { SPARE_CALLS = 6, CALLS_PER_REACTION = 2, MOST_REACTIONS_COUNTED = 12 };
  skm_fight *fight = c->fight;
  if (!skm_had_memory(c, skm_draft_share_frames(&c->draft, &c->allocator)))
    return;
  uint32_t reacting = 0;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    reacting +=
        reacting < MOST_REACTIONS_COUNTED && c->first_reactor[fighter + 1] > c->first_reactor[fighter];
  fight->call_room = (c->draft.widest_frame + 1) * (SPARE_CALLS + CALLS_PER_REACTION * reacting);
  fight->calls = (Cell)c->draft.state.count;
  for (uint32_t place = 0; place <= fight->call_room; place++)
    lone_cell(c, CELL_CALLS, (int)place, true, 0);
}

static void find_forgettable(Compiler *c) {
  bool reads_sources = false;
  for (size_t i = 0; i < c->statuses.count; i++)
    reads_sources |= c->fight->statuses[c->statuses.items[i]]->is_source_read;
  for (uint32_t fighter = c->fight->heroes.last + 1; fighter < c->fight->fighter_count; fighter++)
    c->fight->fighters[fighter].forgettable = !c->named[fighter] && !reads_sources;
}

void skm_finish_layout(Compiler *c) {
  skm_fight *fight = c->fight;
  const CodeDraft *draft = &c->draft;
  if (fight->has_reactions)
    lay_out_calls(c);
  find_forgettable(c);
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
  fight->round_period = c->rounds[FIGHT_ROUNDS].period;
  fight->round_wrap = c->rounds[FIGHT_ROUNDS].horizon + fight->round_period;
  fight->wave_round_period = c->rounds[WAVE_ROUNDS].period;
  fight->wave_round_wrap = c->rounds[WAVE_ROUNDS].horizon + fight->wave_round_period;
  fight->stop_count = (uint32_t)c->stops.count;
  fight->stops = skm_arena_copy(&fight->arena, c->stops.items, c->stops.count, sizeof(StopRow));
  skm_had_memory(c, fight->stops != NULL);
}
