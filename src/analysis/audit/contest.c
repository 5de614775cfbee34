#include "analysis/audit/contest.h"

#include "machine/state.h"
#include "odds/odds.h"

/* Where nobody needs the solver's strategy, a few hundred fights are cheaper than any but a small solution.
 */
enum { SMALL_SOLUTION = 4 << 20 };

bool skm_contest_prepare(Contest *contest, skm_error *error) {
  if (!contest->playout && skm_policy_source_prepare(contest->source, error))
    contest->playout = skm_playout_create(contest->source, FOR_SAMPLING, error);
  return contest->playout;
}

bool skm_contest_open(Contest *contest, const AuditStore *store, const skm_definition *definition,
                      uint64_t position, bool may_solve, const skm_odds_options *options, skm_error *error) {
  skm_definition *copy = NULL;
  *contest = (Contest){0};
  bool ok = skm_definition_copy(definition, &copy, error) == SKM_OK &&
            (!store->result.axis || skm_axis_apply(&store->axis, position, copy, error)) &&
            skm_fight_compile(copy, &contest->fight, error) == SKM_OK;
  skm_definition_free(copy);
  if (!ok)
    return false;
  const skm_fight *fight = contest->fight;
  while (skm_fight_fighter(fight, contest->hero_count) &&
         skm_fight_fighter(fight, contest->hero_count)->side == SKM_HEROES)
    contest->hero_count++;
  contest->hp = skm_fight_find(fight, SKM_KIND_STAT, "hp");
  contest->mp = skm_fight_find(fight, SKM_KIND_STAT, "mp");
  if (contest->mp == SKM_NONE)
    contest->mp = skm_fight_find(fight, SKM_KIND_STAT, "mana");
  contest->source = skm_policy_source_create(fight, NULL, options, error);
  PolicySource *source = contest->source;
  if (source && options->approach == SKM_AUTOMATIC && !source->chooses[SKM_HEROES] &&
      !source->chooses[SKM_MONSTERS] && source->options.memory > SMALL_SOLUTION)
    source->options.memory = SMALL_SOLUTION;
  if (!source || (may_solve && !skm_solved_odds(source, &contest->odds, error)))
    return false;
  return contest->odds || skm_contest_prepare(contest, error);
}

void skm_contest_close(Contest *contest) {
  skm_playout_free(contest->playout);
  skm_policy_source_free(contest->source);
  skm_odds_free(contest->odds);
  skm_fight_free(contest->fight);
  *contest = (Contest){0};
}

double *skm_contest_cell(const Contest *contest, int fighter, int stat) {
  Cell cell = stat == SKM_NONE ? NO_CELL : skm_stat_cell(contest->fight, fighter, stat);
  return cell == NO_CELL ? NULL : &contest->playout->machine.cells[cell];
}

skm_point *skm_audit_failed_point(const AuditStore *store, uint64_t piece, skm_error *error) {
  return skm_point_from(&store->plan.arena.allocator, piece, store->plan.labels.subject.figure_count, NULL,
                        error);
}
