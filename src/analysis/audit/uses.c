/* Watches a few fights, to count how often the heroes use each action that they could use. */
#include "analysis/audit/contest.h"

#include <math.h>

enum { WATCHED_FIGHTS = 12 };

typedef struct UseWatcher {
  const Contest *contest;
  Playout *playout;
  int action_count;
  double *uses; /* a row of actions for each hero: the mean for a fight, or NaN while it has not been legal */
} UseWatcher;

static void add_uses(UseWatcher *watcher, int hero, int action, double count) {
  if (hero >= watcher->contest->hero_count || action == SKM_NONE)
    return;
  double *uses = &watcher->uses[(ptrdiff_t)hero * watcher->action_count + action];
  *uses = (isnan(*uses) ? 0 : *uses) + count;
}

static bool note_legal_moves(UseWatcher *watcher) {
  Machine *machine = &watcher->playout->machine;
  Stop stop = machine->position.stop;
  if (!stop_is_choice(stop))
    return true;
  if (!skm_machine_list_moves(machine))
    return false;
  for (uint32_t i = 0; i < machine->move_count; i++)
    add_uses(watcher, (int)stop_fighter(stop),
             skm_move_choice(machine->fight, stop, machine->moves[i]).action, 0);
  return true;
}

/* It gives up at the first fight that reaches the limit on turns. */
static bool watch_fights(UseWatcher *watcher) {
  Machine *machine = &watcher->playout->machine;
  Halt halt = HALT_STOP;
  for (uint64_t number = 0; number < WATCHED_FIGHTS && halt == HALT_STOP; number++) {
    skm_playout_begin(watcher->playout, number);
    while (halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN) {
      if (!note_legal_moves(watcher))
        return false;
      machine->log->events.count = 0;
      halt = skm_playout_step(watcher->playout);
      for (size_t i = 0; i < machine->log->events.count; i++) {
        const skm_event *event = &machine->log->events.items[i];
        if (event->kind == SKM_EVENT_ACTION)
          add_uses(watcher, event->actor, event->subject, 1.0 / (double)WATCHED_FIGHTS);
      }
    }
  }
  return halt != HALT_FAILED;
}

/* Heroes of one definition are added up. */
static double uses_of(const UseWatcher *watcher, const JudgedAction *judged) {
  const skm_fight *fight = watcher->contest->fight;
  int action = skm_fight_find(fight, SKM_KIND_ACTION, judged->action);
  double total = NAN;
  for (int hero = 0; hero < watcher->contest->hero_count && action != SKM_NONE; hero++) {
    double uses = watcher->uses[(ptrdiff_t)hero * watcher->action_count + action];
    if (!isnan(uses) && strcmp(skm_fight_fighter(fight, hero)->definition, judged->hero) == 0)
      total = (isnan(total) ? 0 : total) + uses;
  }
  return total;
}

bool skm_contest_count_uses(const AuditStore *store, const Contest *contest, double *uses, skm_error *error) {
  const skm_fight *fight = contest->fight;
  const skm_allocator *allocator = source_allocator(contest->source);
  UseWatcher watcher = {contest, skm_playout_create(contest->source, FOR_PLAYING, error),
                        skm_fight_count(fight, SKM_KIND_ACTION), NULL};
  size_t cells = (size_t)contest->hero_count * (size_t)watcher.action_count;
  watcher.uses = skm_allocate(allocator, cells + 1, sizeof *watcher.uses);
  bool *stops = skm_allocate(allocator, fight->fighter_count, sizeof *stops);
  EventLog log = {0};
  bool ok = watcher.playout && watcher.uses && stops;
  if (ok) {
    for (size_t i = 0; i < cells; i++)
      watcher.uses[i] = NAN;
    for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
      stops[fighter] = (int)fighter < contest->hero_count || contest->source->perfect[fighter];
    skm_machine_seat(&watcher.playout->machine, stops, SKM_HEROES);
    watcher.playout->machine.log = &log;
    watcher.playout->machine.pauses = true;
    ok = watch_fights(&watcher);
  } else if (watcher.playout) {
    skm_fail_memory(error);
  }
  for (size_t i = 0; ok && i < store->judged_count; i++)
    uses[i] = uses_of(&watcher, &store->judged[i]);
  VEC_FREE(allocator, log.events);
  skm_playout_free(watcher.playout);
  skm_release(allocator, stops);
  skm_release(allocator, watcher.uses);
  return ok;
}
