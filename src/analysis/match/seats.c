/* Making a match: who plays whom. */
#include "analysis/match/match.h"
#include "machine/fight.h"

static bool set_tactics(skm_definition *definition, const char *who, skm_tactics tactics, skm_error *error) {
  return skm_definition_set_tactics(definition, who, tactics, error) == SKM_OK;
}

/* People's fighters count as perfect players, so that a hint assumes good play from then on. */
static bool make_people_perfect(skm_definition *definition, const skm_match_options *options,
                                skm_error *error) {
  for (size_t i = 0; i < options->people_count; i++)
    if (!set_tactics(definition, options->people[i], SKM_TACTICS_BEST, error))
      return false;
  return true;
}

/* A fight in which only people's fighters are `best`, so that the loader alone says whom a name stands for.
 */
static skm_fight *compile_seating(const skm_definition *definition, const skm_match_options *options,
                                  skm_error *error) {
  skm_definition *copy = NULL;
  skm_fight *seating = NULL;
  if (skm_definition_copy(definition, &copy, error) == SKM_OK &&
      set_tactics(copy, "heroes", SKM_TACTICS_RANDOM, error) &&
      set_tactics(copy, "monsters", SKM_TACTICS_RANDOM, error) && make_people_perfect(copy, options, error))
    (void)skm_fight_compile(copy, &seating, error);
  skm_definition_free(copy);
  return seating;
}

static bool is_seated(const skm_fight *seating, uint32_t fighter) {
  return seating && seating->fighters[fighter].about.tactics == SKM_TACTICS_BEST;
}

/* `seating` is NULL without people. */
static bool set_opponent(skm_definition *definition, const skm_fight *seating, skm_opponent opponent,
                         skm_error *error) {
  static const skm_tactics tactics[] = {[SKM_OPPONENT_SCRIPTED] = SKM_TACTICS_WRITTEN,
                                        [SKM_OPPONENT_RANDOM] = SKM_TACTICS_RANDOM,
                                        [SKM_OPPONENT_PERFECT] = SKM_TACTICS_BEST};
  bool played[2] = {false, false};
  for (uint32_t fighter = 0; seating && fighter < seating->fighter_count; fighter++)
    played[seating->fighters[fighter].about.side] |= is_seated(seating, fighter);
  if (seating && !played[SKM_HEROES] && !played[SKM_MONSTERS])
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE,
                    "nobody who is named to be played takes part in the fight");
  if (opponent == SKM_OPPONENT_AS_DEFINED)
    return true;
  if ((size_t)opponent >= COUNT_OF(tactics))
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no opponent number %d", (int)opponent);
  if (played[SKM_HEROES] == played[SKM_MONSTERS])
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the opponent has no side to play, since people play %s",
                    played[SKM_HEROES] ? "both" : "neither");
  return set_tactics(definition, played[SKM_HEROES] ? "monsters" : "heroes", tactics[opponent], error);
}

static bool seat(skm_match *match, const skm_definition *definition, const skm_match_options *options,
                 skm_error *error) {
  skm_definition *copy = NULL;
  skm_fight *seating = NULL;
  bool ok = (options->people_count == 0 || (seating = compile_seating(definition, options, error))) &&
            skm_definition_copy(definition, &copy, error) == SKM_OK &&
            set_opponent(copy, seating, options->opponent, error) &&
            make_people_perfect(copy, options, error) &&
            skm_fight_compile(copy, &match->own_fight, error) == SKM_OK &&
            skm_record_start(match->own_fight, match->options.seed, &match->record, error) == SKM_OK;
  for (uint32_t fighter = 0; ok && fighter < match->own_fight->fighter_count; fighter++)
    skm_record_set_human(match->record, (int)fighter, is_seated(seating, fighter));
  skm_fight_free(seating);
  skm_definition_free(copy);
  return ok;
}

static skm_match *allocate_match(skm_allocator allocator, const skm_match_options *options,
                                 skm_error *error) {
  skm_match *match = skm_allocate(&allocator, 1, sizeof *match);
  if (!match) {
    skm_fail_memory(error);
    return NULL;
  }
  match->allocator = allocator;
  skm_options_read(&match->options, sizeof match->options, options->odds);
  match->options.size = sizeof match->options;
  match->options.from = NULL;
  return match;
}

static skm_status hand_over(bool ok, skm_match **match, const skm_error *failure, skm_error *error) {
  if (ok) {
    (*match)->fight = skm_state_fight(match_state(*match));
  } else {
    skm_match_free(*match);
    *match = NULL;
  }
  return skm_finish(ok, failure, error);
}

skm_status skm_match_start(const skm_definition *definition, const skm_match_options *options,
                           skm_match **match, skm_error *error) {
  skm_match_options given;
  skm_options_read(&given, sizeof given, options);
  skm_error failure;
  *match = allocate_match(definition->layer->arena.allocator, &given, &failure);
  return hand_over(*match && seat(*match, definition, &given, &failure), match, &failure, error);
}

skm_status skm_match_read(const char *name, const char *text, size_t size, const skm_allocator *allocator,
                          const skm_match_options *options, skm_match **match, skm_error *error) {
  skm_match_options given;
  skm_options_read(&given, sizeof given, options);
  skm_error failure;
  *match = allocate_match(skm_allocator_or_default(allocator), &given, &failure);
  bool ok = *match && skm_record_read(name, text, size, allocator, &(*match)->record, &failure) == SKM_OK;
  return hand_over(ok, match, &failure, error);
}

void skm_match_free(skm_match *match) {
  if (!match)
    return;
  skm_allocator allocator = match->allocator;
  VEC_FREE(&allocator, match->ratings);
  VEC_FREE(&allocator, match->mistakes);
  skm_player_free(match->player);
  skm_record_free(match->record);
  skm_record_free(match->first_record);
  skm_fight_free(match->own_fight);
  skm_release(&allocator, match);
}
