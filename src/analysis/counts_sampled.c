#include "analysis/counts.h"

#include <string.h>

/* Follows one fight's events. */
typedef struct Watcher {
  FightCounts *counts;
  const skm_fight *fight;
  double *hp;
  uint32_t rounds_noted;
  double *damage[2]; /* of each side's action that is running; else NULL */
  bool reacting;     /* the next action is a reaction */
} Watcher;

static void note_hp_until(Watcher *watcher, uint32_t round) {
  for (; watcher->rounds_noted < round && watcher->rounds_noted <= MOST_DETAILED_ROUNDS;
       watcher->rounds_noted++)
    for (uint32_t fighter = 0; fighter < watcher->fight->fighter_count; fighter++)
      watcher->counts->hp[fighter][watcher->rounds_noted] += watcher->hp[fighter];
}

static void end_actions(Watcher *watcher) {
  watcher->damage[SKM_HEROES] = watcher->damage[SKM_MONSTERS] = NULL;
}

static void note_move(Watcher *watcher, const skm_event *event) {
  const skm_fighter *actor = &watcher->fight->fighters[event->actor].about;
  int slot = event->kind == SKM_EVENT_ACTION ? 0 : actor->action_count;
  while (slot < actor->action_count && actor->actions[slot] != event->subject)
    slot++;
  watcher->counts->uses[event->actor][slot]++;
  /* A reaction on oneself, such as a block or a second roll, leaves the damage to the action that it meets.
   */
  if (!watcher->reacting)
    end_actions(watcher);
  if (slot < actor->action_count && !(watcher->reacting && event->target == event->actor))
    watcher->damage[actor->side] = &watcher->counts->damage[event->actor][slot];
  watcher->reacting = false;
}

static void note_hp(Watcher *watcher, const skm_event *event, double lost) {
  skm_side side = watcher->fight->fighters[event->target].about.side;
  watcher->hp[event->target] = event->value;
  if (lost <= 0)
    return;
  if (watcher->damage[!side])
    *watcher->damage[!side] += lost;
  else
    watcher->counts->other_losses[side] += lost;
}

static bool comes_between_actions(const char *hook) {
  static const Hook hooks[] = {HOOK_ON_TURN_END, HOOK_ON_ANY_TURN_END, HOOK_ON_ROUND_END,
                               HOOK_ON_START,    HOOK_ON_WAVE_END,     HOOK_ON_FALLEN_TURN};
  for (size_t i = 0; i < COUNT_OF(hooks); i++)
    if (strcmp(hook, skm_hook_name(hooks[i])) == 0)
      return true;
  return false;
}

static void watch(Watcher *watcher, const skm_event *event) {
  bool ends_action = event->kind == SKM_EVENT_TURN || event->kind == SKM_EVENT_ROUND ||
                     (event->kind == SKM_EVENT_STATUS_END && event->value == 0) ||
                     (event->kind == SKM_EVENT_HOOK && comes_between_actions(event->text));
  if (ends_action)
    end_actions(watcher);
  watcher->reacting |= event->kind == SKM_EVENT_REACT;
  if (event->kind == SKM_EVENT_ROUND)
    note_hp_until(watcher, (uint32_t)event->round);
  else if (event->kind == SKM_EVENT_ACTION || event->kind == SKM_EVENT_PASS)
    note_move(watcher, event);
  else if (event->kind == SKM_EVENT_DAMAGE || event->kind == SKM_EVENT_HEAL)
    note_hp(watcher, event, event->kind == SKM_EVENT_DAMAGE ? event->amount : 0);
  else if (event->kind == SKM_EVENT_STAT && event->subject == STAT_HP && event->target != SKM_NONE)
    note_hp(watcher, event, -event->amount);
}

static bool watch_fight(Watcher *watcher, Playout *playout) {
  const skm_fight *fight = watcher->fight;
  Machine *machine = &playout->machine;
  size_t hp_size = fight->fighter_count * sizeof(double);
  memcpy(watcher->hp, machine->cells + fight->hp, hp_size);
  watcher->rounds_noted = 0;
  end_actions(watcher);
  note_hp_until(watcher, machine->position.round);
  Halt halt = HALT_STOP;
  while (halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN) {
    machine->log->events.count = 0;
    if ((halt = skm_playout_step(playout)) == HALT_FAILED)
      return false;
    for (size_t i = 0; i < machine->log->events.count; i++)
      watch(watcher, &machine->log->events.items[i]);
    memcpy(watcher->hp, machine->cells + fight->hp, hp_size);
  }
  if (watcher->rounds_noted <= MOST_DETAILED_ROUNDS)
    for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
      watcher->counts->final_hp[fighter][watcher->rounds_noted] += watcher->hp[fighter];
  return halt == HALT_TOO_LONG || skm_counts_count_ending(watcher->counts, playout, 1);
}

bool skm_counts_sample(FightCounts *counts, const PolicySource *source, uint64_t fights, skm_error *error) {
  Watcher watcher = {.counts = counts,
                     .fight = source->fight,
                     .hp = ARENA_NEW(&counts->arena, double, source->fight->fighter_count)};
  if (!watcher.hp)
    return skm_fail_memory(error);
  Playout *playout = skm_playout_create(source, FOR_PLAYING, error);
  if (!playout)
    return false;
  EventLog log = {0};
  playout->machine.log = &log;
  playout->machine.pauses = true;
  Progress progress = source_progress(source, "watching", fights);
  bool ok = true;
  for (; ok && progress.done < fights; progress.done++) {
    skm_playout_begin(playout, progress.done);
    ok = skm_progress_report(&progress, error) && watch_fight(&watcher, playout);
  }
  counts->weight = (double)fights;
  VEC_FREE(source_allocator(source), log.events);
  skm_playout_free(playout);
  return ok;
}
