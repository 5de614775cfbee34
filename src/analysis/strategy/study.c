#include "analysis/strategy/study.h"

#include "base/random.h"

enum { USUAL_RULES = 6 };

static skm_fight *compile_with(const skm_definition *definition, const char *who, skm_tactics tactics,
                               skm_error *error) {
  skm_definition *copy = NULL;
  skm_fight *fight = NULL;
  if (skm_definition_copy(definition, &copy, error) == SKM_OK &&
      skm_definition_set_tactics(copy, who, tactics, error) == SKM_OK)
    (void)skm_fight_compile(copy, &fight, error);
  skm_definition_free(copy);
  return fight;
}

static const char *usual_subject(const skm_fight *fight) {
  uint32_t chosen = 0;
  while (chosen < fight->fighter_count && !fighter_plays_perfectly(fight, chosen))
    chosen++;
  if (chosen == fight->fighter_count)
    for (chosen = 0; chosen < fight->fighter_count && !fight->fighters[chosen].about.has_choices;)
      chosen++;
  return chosen < fight->fighter_count && chosen > fight->heroes.last ? "monsters" : "heroes";
}

/* Those named are the fighters whose tactics follow the name, so the loader alone decides what it means. */
static bool find_named(StrategyStudy *study, const skm_definition *definition, bool *named) {
  study->random_fight = compile_with(definition, study->who, SKM_TACTICS_RANDOM, study->error);
  skm_fight *best =
      study->random_fight ? compile_with(definition, study->who, SKM_TACTICS_BEST, study->error) : NULL;
  if (!best)
    return false;
  bool on_side[2] = {false, false};
  for (uint32_t fighter = 0; fighter < best->fighter_count; fighter++) {
    const skm_fighter *about = &best->fighters[fighter].about;
    named[fighter] = about->tactics != study->random_fight->fighters[fighter].about.tactics;
    on_side[about->side] |= named[fighter];
  }
  skm_fight_free(best);
  study->side = on_side[SKM_MONSTERS] ? SKM_MONSTERS : SKM_HEROES;
  if (on_side[SKM_HEROES] != on_side[SKM_MONSTERS])
    return true;
  skm_fail(study->error, SKM_BAD_INPUT, NOWHERE, "`%s` %s", study->who,
           on_side[SKM_HEROES] ? "fights on both sides" : "takes no part in this fight");
  return skm_hint(study->error, "name `heroes`, `monsters`, or one of the fighters on a side");
}

static bool recompile(StrategyStudy *study, skm_tactics tactics) {
  skm_fight_free(study->fight);
  study->fight = NULL;
  return skm_definition_set_tactics(study->definition, study->who, tactics, study->error) == SKM_OK &&
         skm_fight_compile(study->definition, &study->fight, study->error) == SKM_OK;
}

/* Where all of them were told to play perfectly, the tactics to compare with are the file's. */
static bool restore_tactics(StrategyStudy *study, const bool *named) {
  for (uint32_t fighter = 0; fighter < study->fight->fighter_count; fighter++)
    if (named[fighter] && study->fight->fighters[fighter].about.tactics != SKM_TACTICS_BEST)
      return true;
  return recompile(study, SKM_TACTICS_WRITTEN);
}

static void group_roles(StrategyStudy *study, const bool *studied) {
  const skm_fight *fight = study->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    study->role_of[fighter] = SKM_NONE;
    if (!studied[fighter])
      continue;
    const Fighter *self = &fight->fighters[fighter];
    uint32_t first = fighter;
    bool all_studied = true;
    for (uint32_t twin = fight->fighter_count; twin-- > 0;)
      if (fight->fighters[twin].definition == self->definition) {
        first = twin;
        all_studied &= studied[twin];
      }
    if (all_studied && first < fighter) {
      study->role_of[fighter] = study->role_of[first];
    } else {
      study->role_of[fighter] = (int)study->role_count;
      study->roles[study->role_count++] =
          (Role){all_studied ? self->about.definition : self->about.name, &self->about, fighter, 0};
    }
    study->roles[study->role_of[fighter]].size++;
    study->has_tactics |= self->about.tactics != SKM_TACTICS_BEST;
  }
}

static bool make_player(StrategyStudy *study, const skm_definition *definition, bool compares) {
  uint32_t count = study->fight->fighter_count;
  bool *flags = ARENA_NEW(&study->arena, bool, count);
  study->role_of = ARENA_NEW(&study->arena, int, count);
  study->roles = ARENA_NEW(&study->arena, Role, count);
  if (!flags || !study->role_of || !study->roles)
    return skm_fail_memory(study->error);
  if (!find_named(study, definition, flags) ||
      !(compares ? restore_tactics(study, flags) : recompile(study, SKM_TACTICS_BEST)))
    return false;
  for (uint32_t fighter = 0; fighter < count; fighter++)
    flags[fighter] &= study->fight->fighters[fighter].about.has_choices;
  group_roles(study, flags);
  for (uint32_t fighter = 0; fighter < count; fighter++)
    flags[fighter] |= fighter_plays_perfectly(study->fight, fighter);
  study->player = skm_player_make(study->fight, flags, &study->odds, study->error);
  const PolicySource *source = study->player ? study->player->source : NULL;
  study->is_unseen = source && study->fight->model->commits_at_round_start && source->chooses[SKM_HEROES] &&
                     source->chooses[SKM_MONSTERS];
  return source != NULL;
}

bool skm_strategy_study_open(StrategyStudy *study, const skm_definition *definition,
                             const skm_strategy_options *options, bool compares, skm_error *error) {
  *study = (StrategyStudy){
      .arena = {.allocator = definition->layer->arena.allocator}, .value_unit = 1, .error = error};
  skm_options_read(&study->options, sizeof study->options, options);
  skm_options_read(&study->odds, sizeof study->odds, study->options.odds);
  study->odds.from = NULL;
  study->odds.only_win = true;
  if (study->options.most_rules < 0 || study->options.most_rules > SKM_MOST_DISTILLED_RULES)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "a distilled list has from 1 to %d rules, not %d",
                    SKM_MOST_DISTILLED_RULES, study->options.most_rules);
  if (study->options.most_rules == 0)
    study->options.most_rules = USUAL_RULES;
  if (skm_definition_copy(definition, &study->definition, error) != SKM_OK ||
      skm_fight_compile(definition, &study->fight, error) != SKM_OK)
    return false;
  study->who = study->options.who ? study->options.who : usual_subject(study->fight);
  return make_player(study, definition, compares);
}

void skm_strategy_study_close(StrategyStudy *study) {
  skm_player_free(study->player);
  skm_fight_free(study->random_fight);
  skm_fight_free(study->fight);
  skm_definition_free(study->definition);
  skm_arena_free(&study->arena);
}

void skm_hide_enemy_plans(const Machine *machine, double *cells) {
  const skm_fight *fight = machine->fight;
  for (uint32_t fighter = 0;
       stop_kind(machine->position.stop) == STOP_COMMIT && fighter < fight->fighter_count; fighter++)
    if (fight->fighters[fighter].about.side != choosing_side(machine))
      cells[fight->plans + fighter] = cells[fight->plan_targets + fighter] = 0;
}

bool skm_study_room_for_advice(StrategyStudy *study, Advice *advice) {
  size_t moves = study->fight->most_moves;
  double *room = ARENA_NEW(&study->arena, double, 3 * moves);
  if (!room)
    return skm_fail_memory(study->error);
  *advice = (Advice){.values = room, .wins = room + moves, .chances = room + 2 * moves};
  return true;
}

uint64_t skm_study_dice(const StrategyStudy *study, uint64_t number) {
  return random_stream(scramble(study->odds.seed ^ UINT64_C(0x57D157D157D157D1)), number);
}

bool skm_study_fail_as_solution(const StrategyStudy *study) {
  *study->error = study->player->source->failure;
  return false;
}
