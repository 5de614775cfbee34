/* Fights are played until everything has been seen in use, which in a sound file takes a moment, or until a
 * budget is spent. Perfect players first play at random, which reaches odd corners, and then well, which
 * reaches the late parts of a hard fight. */
#include "analysis/unused.h"

#include "analysis/stepping.h"
#include "base/number.h"
#include "base/random.h"
#include <stdio.h>

enum { RANDOM_STEPS = 1000000, GUIDED_STEPS = 50000, FEWEST_FIGHTS = 20, STEPS_OF_A_FIGHT = 10000 };

/* What has been seen of the fighters of one definition. */
typedef struct FighterUsage {
  bool chose, acted; /* on a turn of its own */
  bool *held;        /* for each action: a card that has been in the hand */
  bool *legal;       /* for each action, as listed */
  bool *fired;       /* for each rule */
} FighterUsage;

typedef struct UsageWatch {
  const skm_fight *fight;
  const Request *request;
  FighterUsage **seen; /* for each fighter */
  size_t unseen;
  uint64_t fights;
} UsageWatch;

static uint32_t rule_count(const Fighter *fighter) {
  return fighter->about.tactics == SKM_TACTICS_WRITTEN ? fighter->tactics.rule_count : 0;
}

/* The first fighter that has this one's definition and rules. */
static uint32_t first_alike(const skm_fight *fight, uint32_t index) {
  const Fighter *fighter = &fight->fighters[index];
  const Fighter *other = fight->fighters;
  while (other->definition != fighter->definition || rule_count(other) != rule_count(fighter) ||
         other->tactics.rules != fighter->tactics.rules)
    other++;
  return (uint32_t)(other - fight->fighters);
}

static void see(UsageWatch *watch, bool *flag) {
  watch->unseen -= !*flag;
  *flag = true;
}

/* An action under `if: false`, such as a curse in a deck, is meant never to be used. So is much of what a
 * file without warnings defines. They count as seen, so that no time goes on waiting for them. */
static void excuse(UsageWatch *watch, const Fighter *fighter, FighterUsage *usage) {
  const Model *model = watch->fight->model;
  for (int slot = 0; slot < fighter->about.action_count; slot++) {
    ActionDef action = skm_model_action(model, (uint32_t)fighter->about.actions[slot]);
    const Node *condition = action.rows[ROW_IF];
    if ((condition && condition->kind == NODE_NUMBER && condition->number == 0) ||
        skm_place_is_quiet(model, action.place))
      see(watch, &usage->legal[slot]);
  }
  for (uint32_t rule = 0; rule < rule_count(fighter); rule++)
    if (skm_place_is_quiet(model, fighter->tactics.rules[rule].place))
      see(watch, &usage->fired[rule]);
}

static bool start_watch(UsageWatch *watch, Arena *arena) {
  const skm_fight *fight = watch->fight;
  watch->seen = ARENA_NEW(arena, FighterUsage *, fight->fighter_count);
  for (uint32_t index = 0; watch->seen && index < fight->fighter_count; index++) {
    const Fighter *fighter = &fight->fighters[index];
    watch->seen[index] = watch->seen[first_alike(fight, index)];
    if (watch->seen[index])
      continue;
    size_t actions = (size_t)fighter->about.action_count;
    bool *flags = ARENA_NEW(arena, bool, 2 * actions + rule_count(fighter) + 1);
    watch->seen[index] =
        flags ? skm_arena_copy(
                    arena,
                    &(FighterUsage){.legal = flags, .held = flags + actions, .fired = flags + 2 * actions}, 1,
                    sizeof(FighterUsage))
              : NULL;
    if (!watch->seen[index])
      return false;
    watch->unseen += 1 + actions + rule_count(fighter);
    excuse(watch, fighter, watch->seen[index]);
  }
  return watch->seen;
}

static void watch_choices(UsageWatch *watch, const skm_state *state) {
  int chooser = skm_state_chooser(state);
  if (chooser == SKM_NONE)
    return;
  const skm_fighter *fighter = skm_fight_fighter(watch->fight, chooser);
  skm_prompt prompt = skm_state_prompt(state);
  watch->seen[chooser]->chose |= prompt == SKM_PROMPT_TURN || prompt == SKM_PROMPT_PLAN;
  for (int slot = 0; watch->fight->fighters[chooser].card_kinds > 0 && slot < fighter->action_count; slot++)
    watch->seen[chooser]->held[slot] |= skm_state_cards(state, chooser, SKM_HAND, fighter->actions[slot]) > 0;
  for (int choice = 0, slot = 0; choice < skm_state_choice_count(state); choice++) {
    int action = skm_state_choice(state, choice).action;
    while (slot < fighter->action_count && fighter->actions[slot] != action)
      slot++;
    if (slot < fighter->action_count)
      see(watch, &watch->seen[chooser]->legal[slot]);
  }
}

static void watch_events(UsageWatch *watch, const skm_state *state) {
  for (int index = 0; index < skm_state_event_count(state); index++) {
    const skm_event *event = skm_state_event(state, index);
    if (event->kind == SKM_EVENT_ACTION)
      see(watch, &watch->seen[event->actor]->acted);
    else if (event->kind == SKM_EVENT_RULE)
      see(watch, &watch->seen[event->actor]->fired[event->subject]);
  }
}

static bool watch_fights(UsageWatch *watch, skm_player *player, uint64_t budget, skm_error *error) {
  const skm_odds_options *options = &watch->request->odds;
  /* A step of a crowded fight costs more. */
  uint64_t step_cost = 1 + watch->fight->fighter_count / 8;
  bool ok = true;
  for (uint64_t spent = 0; ok && spent < budget && (watch->unseen > 0 || watch->fights < FEWEST_FIGHTS);) {
    if (options->progress && !options->progress(options->progress_context, "playing", spent, budget))
      return skm_fail_cancelled(error);
    skm_state *state = NULL;
    ok =
        skm_state_start(watch->fight, random_stream(options->seed, watch->fights++), &state, error) == SKM_OK;
    for (int step = 0; ok && step < STEPS_OF_A_FIGHT && skm_state_outcome(state) == SKM_OPEN; step++) {
      watch_choices(watch, state);
      ok = skm_take_step(state, player, error);
      if (ok)
        watch_events(watch, state);
      spent += step_cost;
    }
    skm_state_free(state);
  }
  return ok;
}

static bool watch_good_play(UsageWatch *watch, skm_error *error) {
  skm_odds_options options = watch->request->odds;
  options.effort = 1;
  skm_player *player = NULL;
  bool ok = skm_player_create(watch->fight, &options, &player, error) == SKM_OK &&
            watch_fights(watch, player, GUIDED_STEPS, error);
  skm_player_free(player);
  return ok;
}

static void warn(const UsageWatch *watch, Place place, skm_error *warning, const char *advice) {
  skm_hint(warning, "%s (in %s sampled fights)", advice, skm_count_text(watch->fights).text);
  if (!skm_place_is_quiet(watch->fight->model, place))
    skm_request_notice(watch->request, warning);
}

/* Rules that come through `like` are one piece of text, which is of use if anyone fires it. */
static bool fires_for_anyone(const UsageWatch *watch, const Fighter *fighter, uint32_t rule) {
  for (uint32_t other = 0; other < watch->fight->fighter_count; other++)
    if (watch->fight->fighters[other].tactics.rules == fighter->tactics.rules &&
        rule < rule_count(&watch->fight->fighters[other]) && watch->seen[other]->fired[rule])
      return true;
  return false;
}

static Place place_among(const Entries *entries, int action, Place otherwise) {
  for (uint32_t i = 0; i < entries->count; i++)
    if ((int)entries->items[i].index == action)
      return entries->items[i].place;
  return otherwise;
}

static void warn_of_action(const UsageWatch *watch, uint32_t index, int slot, const FighterDef *written) {
  const skm_fight *fight = watch->fight;
  const skm_fighter *fighter = &fight->fighters[index].about;
  int action = fighter->actions[slot];
  const char *name = skm_fight_name(fight, SKM_KIND_ACTION, action);
  const char *window = skm_fight_window(fight, (int)index, action);
  Place place = place_among(&written->actions, action, place_among(&written->deck, action, written->place));
  skm_error warning;
  if (skm_fight_is_card(fight, (int)index, action) && !watch->seen[index]->held[slot]) {
    skm_fail(&warning, SKM_OK, place, "the card `%s` is never in the hand of `%s` when it could be played",
             name, fighter->definition);
    warn(watch, place, &warning,
         "cards start in the draw pile, so a script must `draw` them or `add_card` one");
  } else if (window) {
    skm_fail(&warning, SKM_OK, place, "the reaction `%s` is never usable for `%s`", name,
             fighter->definition);
    char advice[256];
    (void)snprintf(
        advice, sizeof advice,
        "its window `%.100s` never opened, or its cost, its `if` or the lack of a target ruled it out",
        window);
    warn(watch, place, &warning, advice);
  } else {
    skm_fail(&warning, SKM_OK, place, "the action `%s` is never legal for `%s`", name, fighter->definition);
    warn(watch, place, &warning,
         "its cost, its `if`, its `only`, a status or the lack of a target always ruled it out");
  }
}

static void warn_of_fighter(const UsageWatch *watch, uint32_t index, const FighterDef *written) {
  const Fighter *fighter = &watch->fight->fighters[index];
  const char *name = fighter->about.definition;
  const FighterUsage *seen = watch->seen[index];
  skm_error warning;
  for (int slot = 0; slot < fighter->about.action_count; slot++)
    if (!seen->legal[slot])
      warn_of_action(watch, index, slot, written);
  for (uint32_t rule = 0; rule < rule_count(fighter); rule++) {
    if (fires_for_anyone(watch, fighter, rule))
      continue;
    skm_fail(&warning, SKM_OK, fighter->tactics.rules[rule].place, "rule %u of `%s` never fires", rule + 1,
             name);
    warn(watch, fighter->tactics.rules[rule].place, &warning,
         "an earlier rule always came first, or this one could not be used");
  }
  if (!seen->acted) {
    skm_fail(&warning, SKM_OK, written->place, "`%s` always passes", name);
    warn(watch, written->place, &warning, "give it the action `wait` if that is meant; it never made a move");
  }
}

bool skm_warn_of_unused(const skm_fight *fight, const Request *request, skm_error *error) {
  Arena arena = {.allocator = fight->arena.allocator};
  UsageWatch watch = {.fight = fight, .request = request};
  bool ok = (start_watch(&watch, &arena) || skm_fail_memory(error)) &&
            watch_fights(&watch, NULL, RANDOM_STEPS, error) &&
            (watch.unseen == 0 || !skm_has_perfect_players(fight) || watch_good_play(&watch, error));
  for (uint32_t index = 0; ok && index < fight->fighter_count; index++) {
    /* Of one that never had a turn, nothing is known. */
    if (first_alike(fight, index) != index || !watch.seen[index]->chose)
      continue;
    FighterDef written;
    ok = skm_model_fighter(fight->model, fight->fighters[index].definition, &arena, &written) ||
         skm_fail_memory(error);
    if (ok)
      warn_of_fighter(&watch, index, &written);
  }
  skm_arena_free(&arena);
  return ok;
}
