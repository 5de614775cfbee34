/* The numbers that a fight starts with: its params, and each fighter's stats. */
#include "base/format_limits.h"
#include "compile/roster.h"
#include "compile/scripts.h"
#include "machine/faults.h"
#include "script/arithmetic.h"

/* Further flags in StatColumn.uses. */
enum { STAT_BEGUN = 64, STAT_WORKED_OUT = 128 };

double skm_param(Compiler *c, uint32_t param, const Place *place) {
  ParamProgress *progress = &c->params[param];
  const char *name = c->model->names[SKM_KIND_PARAM].names[param].text;
  if (progress->begun && progress->chain == 0)
    return skm_fail(skm_fatal(c), SKM_BAD_INPUT, *place, "the param `%s` depends on itself", name);
  if (!progress->begun && c->param_depth <= MOST_NESTING) {
    uint32_t outer_chain = c->param_chain;
    progress->begun = true;
    c->param_chain = 0;
    c->param_depth++;
    c->fight->params[param] = skm_work_out(c, c->model->params[param], 0);
    c->param_depth--;
    progress->chain = c->param_chain + 1;
    c->param_chain = outer_chain;
  }
  if (!progress->begun || progress->chain > MOST_NESTING)
    return skm_fail(skm_fatal(c), SKM_OVER_LIMIT, *place,
                    "`%s` is in a chain of params longer than the limit of 100", name);
  if (progress->chain > c->param_chain)
    c->param_chain = progress->chain;
  return c->fight->params[param];
}

static const char *stat_name(const Compiler *c, uint32_t stat) {
  return c->model->names[SKM_KIND_STAT].names[stat].text;
}

static StatColumn *new_column(Compiler *c, uint32_t size) {
  if ((c->stat_cells += size) > MOST_CELLS)
    skm_fail_too_large(c, "numbers", MOST_CELLS);
  if (c->failed)
    return NULL;
  StatColumn *column = FIGHT_NEW(c, StatColumn, 1);
  double *start = FIGHT_NEW(c, double, size);
  uint8_t *uses = FIGHT_NEW(c, uint8_t, size);
  if (c->failed)
    return NULL;
  *column = (StatColumn){.start = start, .uses = uses, .row = NO_CELL};
  return column;
}

static StatColumn *bare_column(Compiler *c, uint32_t stat) {
  StatColumn **slot = &c->fight->stats[stat];
  return *slot ? *slot : (*slot = new_column(c, c->fight->fighter_count + 1));
}

/* A blank maximum or shield in a sheet counts as left out. */
static bool is_stated(const Compiler *c, const Entry *entry) {
  return !entry->blank || (entry->index != STAT_SHIELD && c->model->maximum_of[entry->index] == SKM_NONE);
}

static const Entry *stated(const Compiler *c, uint32_t fighter, uint32_t stat) {
  Entries stats = c->fighters[fighter]->stats;
  for (uint32_t i = 0; i < stats.count; i++)
    if (stats.items[i].index == stat)
      return is_stated(c, &stats.items[i]) ? &stats.items[i] : NULL;
  return NULL;
}

const Node *skm_stated_formula(const Compiler *c, uint32_t fighter, uint32_t stat) {
  return stated(c, fighter, stat)->formula;
}

int skm_stated_maximum(const Compiler *c, uint32_t fighter, uint32_t stat) {
  Entries stats = c->fighters[fighter]->stats;
  for (uint32_t i = 0; i < stats.count; i++)
    if (c->model->maximum_of[stats.items[i].index] == (int)stat && is_stated(c, &stats.items[i]))
      return (int)stats.items[i].index;
  return SKM_NONE;
}

void skm_fail_unreadable_stat(const Compiler *c, skm_error *error, uint32_t fighter, uint32_t stat) {
  const Entry *entry = stated(c, fighter, stat);
  while (!entry && c->model->maximum_of[stat] != SKM_NONE)
    entry = stated(c, fighter, stat = (uint32_t)c->model->maximum_of[stat]);
  if (entry && entry->formula && (entry->formula->traits & TRAIT_ROLLS)) {
    skm_fail(error, SKM_BAD_INPUT, entry->place,
             "`%s` of `%s` is a roll, but is used where dice cannot stand", stat_name(c, stat),
             c->fight->fighters[fighter].about.definition);
    skm_hint(error, "Read it only in scripts and in an action's keys from `hits` down, and never change it.");
  } else if (entry)
    skm_fail(error, SKM_BAD_INPUT, entry->place, "%s",
             entry->fault ? entry->fault : "this cell holds no number");
}

static double work_out_stat(Compiler *c, uint32_t fighter, uint32_t stat, const Entry *entry,
                            const Place *place);

static double unstated_value(Compiler *c, uint32_t fighter, uint32_t stat, const Place *place) {
  const skm_fighter *about = &c->fight->fighters[fighter].about;
  int limited = c->model->maximum_of[stat];
  if (stat == STAT_POSITION)
    return fighter + 1 - (about->side == SKM_HEROES ? 0 : c->fight->waves[about->wave].first);
  if (stat == STAT_IS_HERO)
    return about->side == SKM_HEROES;
  if (limited == SKM_NONE)
    return 0;
  return work_out_stat(c, fighter, (uint32_t)limited, stated(c, fighter, (uint32_t)limited), place);
}

static double work_out_stat(Compiler *c, uint32_t fighter, uint32_t stat, const Entry *entry,
                            const Place *place) {
  StatColumn *column = bare_column(c, stat);
  if (c->failed || (column->uses[fighter] & STAT_WORKED_OUT))
    return c->failed ? 0 : column->start[fighter];
  if (column->uses[fighter] & STAT_BEGUN)
    return skm_fail(skm_fatal(c), SKM_BAD_INPUT, *place, "`%s` of `%s` depends on itself", stat_name(c, stat),
                    c->fight->fighters[fighter].about.definition);
  column->uses[fighter] |= STAT_BEGUN;
  double value = NAN;
  if (!entry)
    value = unstated_value(c, fighter, stat, place);
  else if (entry->formula && (entry->formula->traits & TRAIT_ROLLS))
    column->uses[fighter] |= STAT_ROLLED;
  else if (entry->formula)
    value = skm_work_out(c, entry->formula, fighter);
  column->uses[fighter] |= STAT_WORKED_OUT;
  return column->start[fighter] =
             stat == STAT_HP || stat == STAT_MAX_HP || stat == STAT_SHIELD ? round_down(value) : value;
}

double skm_starting_stat(Compiler *c, uint32_t fighter, uint32_t stat, const Place *place) {
  if (c->failed || fighter >= c->fight->fighter_count)
    return 0;
  double value = work_out_stat(c, fighter, stat, stated(c, fighter, stat), place);
  if (isnan(value))
    skm_fail_unreadable_stat(c, skm_fatal(c), fighter, stat);
  if (c->failed)
    return 0;
  c->fight->stats[stat]->uses[fighter] |= STAT_READ;
  return value;
}

StatColumn *skm_stat_column(Compiler *c, uint32_t stat) {
  StatColumn *column = bare_column(c, stat);
  uint32_t count = c->fight->fighter_count;
  /* Every stated stat is worked out by now. Nobody's flag marks a column that is complete. */
  if (column && !(column->uses[count] & STAT_WORKED_OUT)) {
    for (uint32_t fighter = 0; fighter < count && !c->failed; fighter++)
      work_out_stat(c, fighter, stat, NULL, &c->fighters[fighter]->place);
    column->uses[count] |= STAT_WORKED_OUT;
  }
  return c->failed ? NULL : column;
}

static void check_hp(Compiler *c, uint32_t fighter) {
  const FighterDef *def = c->fighters[fighter];
  const char *name = c->fight->fighters[fighter].about.definition;
  const Entry *entry = stated(c, fighter, STAT_HP);
  if (!entry) {
    skm_error *error = skm_fatal(c);
    skm_fail(error, SKM_BAD_INPUT, def->place, "`%s` has no `hp`", name);
    skm_hint(error, "Add it to its stats, as in `stats: {hp: 20}`.");
    return;
  }
  double start[STAT_SHIELD + 1];
  for (uint32_t stat = 0; stat <= STAT_SHIELD; stat++)
    start[stat] = skm_starting_stat(c, fighter, stat, &entry->place);
  if (!c->failed && !stated(c, fighter, STAT_SHIELD))
    c->fight->stats[STAT_SHIELD]->uses[fighter] &= (uint8_t)~STAT_READ;
  const Entry *maximum = stated(c, fighter, STAT_MAX_HP);
  if (start[STAT_HP] < 0)
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, entry->place, "`%s` starts with %s hp, but hp cannot be below 0",
             name, skm_number_text(start[STAT_HP], 12).text);
  if (start[STAT_HP] > start[STAT_MAX_HP])
    skm_fail(skm_fatal(c), SKM_BAD_INPUT, entry->place, "`%s` starts with %s hp, above its `max_hp` of %s",
             name, skm_number_text(start[STAT_HP], 12).text, skm_number_text(start[STAT_MAX_HP], 12).text);
  if (start[STAT_MAX_HP] > (double)LARGEST_STORED)
    skm_fail_stored(skm_fatal(c), (maximum ? maximum : entry)->place, maximum ? "max_hp" : "hp",
                    start[STAT_MAX_HP]);
}

static void work_out_shared(Compiler *c) {
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_SHARED].count; stat++) {
    StatColumn *column = c->fight->shared[stat] = new_column(c, 1);
    if (column)
      column->start[0] = skm_work_out(c, c->model->shared[stat], c->fight->fighter_count);
  }
}

static void note_declared(Compiler *c) {
  for (uint32_t i = 0; i < c->model->declared.count && !c->failed; i++) {
    const Entry *entry = &c->model->declared.items[i];
    StatColumn *column = entry->shared ? c->fight->shared[entry->index] : skm_stat_column(c, entry->index);
    for (uint32_t fighter = 0; column && fighter < (entry->shared ? 1 : c->fight->fighter_count); fighter++)
      column->uses[fighter] |= STAT_DECLARED;
  }
}

void skm_keep_stat(Compiler *c, uint32_t stat, unsigned uses) {
  StatColumn *column = skm_stat_column(c, stat);
  for (uint32_t fighter = 0; column && fighter < c->fight->fighter_count; fighter++)
    column->uses[fighter] |= (uint8_t)uses;
}

void skm_work_out_stats(Compiler *c) {
  skm_fight *fight = c->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count && !c->failed; fighter++) {
    Entries stats = c->fighters[fighter]->stats;
    for (uint32_t i = 0; i < stats.count; i++)
      if (is_stated(c, &stats.items[i]))
        work_out_stat(c, fighter, stats.items[i].index, &stats.items[i], &stats.items[i].place);
    check_hp(c, fighter);
    if (!c->failed)
      fight->stats[STAT_HP]->uses[fighter] |= STAT_WRITTEN;
  }
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_STAT].count && !c->failed; stat++) {
    int limited = c->model->maximum_of[stat];
    if (stat < BUILT_IN_STATS || fight->stats[stat] || (limited != SKM_NONE && fight->stats[limited]))
      skm_stat_column(c, stat);
  }
  work_out_shared(c);
  note_declared(c);
  if (c->model->timeline)
    skm_keep_stat(c, (uint32_t)c->model->delay_stat, STAT_WRITTEN | STAT_READ);
  if (fight->has_bench)
    skm_keep_stat(c, STAT_POSITION, STAT_WRITTEN | STAT_READ);
}

static void check_start(Compiler *c, double *start, const char *name, Place place) {
  if (fabs(*start) > (double)LARGEST_STORED)
    skm_fail_stored(skm_fatal(c), place, name, *start);
  if (!numbers_equal(*start, round_nearest(*start))) {
    skm_error *error = skm_fatal(c);
    skm_fail(error, SKM_BAD_INPUT, place,
             "`%s` changes during the fight, so it holds whole numbers, but it starts at %s", name,
             skm_number_text(*start, 10).text);
    skm_hint(error,
             "Count it in whole points, such as 15 for 15%%, and divide by 100 where it is read. Or leave "
             "it as it is, and let a status `modify` it.");
  }
  *start = round_nearest(*start);
}

void skm_check_changing_stats(Compiler *c) {
  skm_fight *fight = c->fight;
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_STAT].count; stat++)
    for (uint32_t fighter = 0; fight->stats[stat] && fighter < fight->fighter_count; fighter++) {
      double *start = &fight->stats[stat]->start[fighter];
      if (!(fight->stats[stat]->uses[fighter] & STAT_WRITTEN) ||
          (*start == floor(*start) && fabs(*start) <= (double)LARGEST_STORED))
        continue;
      const Entry *entry = stated(c, fighter, stat);
      check_start(c, start, stat_name(c, stat), entry ? entry->place : c->fighters[fighter]->place);
    }
  for (uint32_t stat = 0; stat < c->model->names[SKM_KIND_SHARED].count; stat++)
    if (fight->shared[stat]->uses[0] & STAT_WRITTEN)
      check_start(c, fight->shared[stat]->start, c->model->names[SKM_KIND_SHARED].names[stat].text,
                  c->model->shared[stat]->place);
}
