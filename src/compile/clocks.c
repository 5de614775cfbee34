/* Code for when statuses count down and go, and for those that cost an action. */
#include "compile/combat.h"

typedef bool (*StatusTest)(const StatusDef *def, const StatusColumn *column);

#define STATUS_TEST(name, condition)                                                                         \
  static bool name(const StatusDef *def, const StatusColumn *column) {                                       \
    (void)def, (void)column;                                                                                 \
    return (condition);                                                                                      \
  }

STATUS_TEST(counts_turns, def->turns != NULL)
STATUS_TEST(counts_own_turns, def->turns && !def->source_clock)
STATUS_TEST(counts_source_turns, def->source_clock)
STATUS_TEST(counts_rounds, def->rounds != NULL)
STATUS_TEST(ends_at_start, def->ends_at_start)
STATUS_TEST(ends_with_round, def->rounds || def->source_clock)
STATUS_TEST(may_skip, def->skip != NULL)
STATUS_TEST(surely_skips, column->surely_skips)

/* `for (StatusScan scan = {fighter, test}; next_status(c, &scan);)` writes its body for each such status that
 * the fighter may get. The body runs only if it has the status, and may leave for `next`. */
typedef struct StatusScan {
  uint32_t fighter;
  StatusTest test;
  uint32_t status, found;
  Cell clock;
  size_t looked_at;
  Label next, done;
} StatusScan;

static bool find_status(const Compiler *c, const StatusScan *scan, size_t *from) {
  for (; *from < c->statuses.count; ++*from) {
    uint32_t status = c->statuses.items[*from];
    const StatusColumn *column = c->fight->statuses[status];
    if (column->possible[scan->fighter] && scan->test(c->model->statuses[status], column))
      return true;
  }
  return false;
}

static bool next_status(Compiler *c, StatusScan *scan) {
  if (scan->found > 0)
    skm_place(c, scan->next);
  else
    scan->done = skm_label(c);
  if (!find_status(c, scan, &scan->looked_at)) {
    skm_place(c, scan->done);
    return false;
  }
  scan->status = c->statuses.items[scan->looked_at++];
  size_t another = scan->looked_at;
  if (scan->found++ == 0 && find_status(c, scan, &another))
    skm_jump_on(c, in_cell(c->fight->status_count + scan->fighter), false, scan->done);
  scan->clock = c->fight->statuses[scan->status]->clocks + scan->fighter;
  scan->next = skm_label(c);
  skm_jump_on(c, in_cell(scan->clock), false, scan->next);
  return true;
}

static Expr source_of(const Compiler *c, const StatusScan *scan) {
  return anyone_in(c, c->fight->statuses[scan->status]->sources + scan->fighter);
}

/* A status whose clock is its source's drops only in the turn of `actor`. Counts wait on the bench. */
static void drop_counts(Compiler *c, uint32_t fighter, StatusTest test, Expr actor) {
  Label benched = skm_label(c);
  skm_jump_on_active_place(c, fighter_value(fighter), false, benched);
  for (StatusScan scan = {.fighter = fighter, .test = test}; next_status(c, &scan);) {
    if (c->model->statuses[scan.status]->source_clock)
      skm_jump_on_comparison(c, OP_EQUAL, source_of(c, &scan), actor, false, scan.next);
    skm_add_to(c, scan.clock, fighter_value(0), known(-1));
  }
  skm_place(c, benched);
}

static void end_spent(Compiler *c, uint32_t fighter, StatusTest test) {
  for (StatusScan scan = {.fighter = fighter, .test = test}; next_status(c, &scan);) {
    if (test == ends_with_round && c->model->statuses[scan.status]->source_clock)
      skm_jump_on_row(c, c->fight->stands, source_of(c, &scan), true, scan.next);
    else
      skm_jump_on_comparison(c, OP_EQUAL, in_cell(scan.clock), known(1), false, scan.next);
    skm_end_status(c, fighter_value(fighter), scan.status, false);
  }
}

bool skm_has_source_clocks(const Compiler *c) {
  for (size_t i = 0; i < c->statuses.count; i++)
    if (c->model->statuses[c->statuses.items[i]]->source_clock)
      return true;
  return false;
}

static void call_clocks(Compiler *c, Label routine, uint32_t fighter) {
  uint32_t registers = c->registers;
  skm_call(c, routine, known(0), (Expr[]){fighter_value(fighter), known(0), known(0)}, NULL);
  c->registers = registers;
}

void skm_start_turn_clocks(Compiler *c, uint32_t fighter) {
  drop_counts(c, fighter, counts_own_turns, nobody(c));
  if (skm_has_source_clocks(c))
    call_clocks(c, c->start_clocks, fighter);
  else
    end_spent(c, fighter, ends_at_start);
}

void skm_end_turn_clocks(Compiler *c, uint32_t fighter) {
  if (skm_has_source_clocks(c))
    call_clocks(c, c->end_clocks, fighter);
  else
    end_spent(c, fighter, counts_turns);
}

void skm_end_round_clocks(Compiler *c) {
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
    drop_counts(c, fighter, counts_rounds, nobody(c));
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
    end_spent(c, fighter, ends_with_round);
}

/* Any turn may now touch any bearer, so the code is shared and not written out in each. */
void skm_write_clock_routines(Compiler *c) {
  uint32_t count = c->fight->fighter_count;
  if (!skm_has_source_clocks(c))
    return;
  c->registers = FIXED_REGISTERS;
  skm_place_entry(c, c->start_clocks);
  for (uint32_t fighter = 0; fighter < count; fighter++)
    drop_counts(c, fighter, counts_source_turns, anyone_in(c, skm_argument_cell(0)));
  for (uint32_t fighter = 0; fighter < count; fighter++)
    end_spent(c, fighter, ends_at_start);
  EMIT(c, OP_RETURN, .b = skm_constant(c, 0));
  skm_place_entry(c, c->end_clocks);
  for (uint32_t fighter = 0; fighter < count; fighter++)
    end_spent(c, fighter, counts_turns);
  EMIT(c, OP_RETURN, .b = skm_constant(c, 0));
}

void skm_jump_if_skipping(Compiler *c, uint32_t fighter, bool only_sure, Label label) {
  CodeScope bearer = skm_scope(c, fighter_value(fighter));
  uint32_t registers = c->registers;
  for (StatusScan scan = {.fighter = fighter, .test = only_sure ? surely_skips : may_skip};
       next_status(c, &scan);) {
    if (!only_sure) {
      CodeScope scope = skm_status_scope(c, &bearer, scan.status);
      skm_jump_unless_chance(c, &scope, c->model->statuses[scan.status]->skip, STREAM_DICE, "skip",
                             scan.next);
      skm_tell(c, SKM_EVENT_SKIP, fighter_value(fighter), nobody(c), (int)scan.status);
      c->registers = registers;
    }
    skm_jump(c, label);
  }
}
