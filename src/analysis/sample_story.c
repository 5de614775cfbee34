#include "analysis/stepping.h"
#include "analysis/study.h"
#include "odds/player.h"
#include <string.h>

enum { MOST_STEPS = 10000 };

typedef struct StoryKeeper {
  SampleStory *story;
  Arena *arena;
  bool out_of_memory;
} StoryKeeper;

static bool keep_line(void *context, const skm_line *line) {
  StoryKeeper *keeper = context;
  SampleStory *story = keeper->story;
  story->is_cut = story->count == MOST_STORY_LINES;
  if (story->is_cut)
    return true;
  skm_line *kept = &story->lines[story->count++];
  *kept = (skm_line){.depth = line->depth,
                     .text = skm_arena_text(keeper->arena, line->text, strlen(line->text)),
                     .why = skm_arena_text(keeper->arena, line->why, strlen(line->why))};
  keeper->out_of_memory |= !kept->text || !kept->why;
  return true;
}

static skm_player *make_player(const Version *version, const skm_odds_options *options, skm_error *error) {
  PolicySource *source = skm_policy_source_create(version->fight, NULL, options, error);
  if (!source)
    return NULL;
  skm_policy_source_borrow_policy(source, skm_version_source(version));
  return skm_player_adopt(source, error);
}

bool skm_sample_story_tell(SampleStory *story, FightStudy *study, const Request *request, skm_error *error) {
  *story = (SampleStory){.lines = ARENA_NEW(&study->arena, skm_line, MOST_STORY_LINES)};
  if (!story->lines)
    return skm_fail_memory(error);
  const skm_fight *fight = study->version.fight;
  const skm_odds_options options = skm_study_options(study, request);
  const skm_story_options telling = {.size = sizeof telling, .tell_secrets = true};
  StoryKeeper keeper = {story, &study->arena, false};
  skm_player *player = NULL;
  skm_state *state = NULL;
  bool ok = (!skm_has_perfect_players(fight) || (player = make_player(&study->version, &options, error))) &&
            skm_state_start(fight, options.seed, &state, error) == SKM_OK;
  for (int step = 0; ok && step < MOST_STEPS && !story->is_cut && skm_state_outcome(state) == SKM_OPEN;
       step++)
    ok = skm_take_step(state, player, error) &&
         skm_story_tell(state, &telling, keep_line, &keeper, error) == SKM_OK;
  story->is_cut |= ok && skm_state_outcome(state) == SKM_OPEN;
  skm_state_free(state);
  skm_player_free(player);
  return ok && (!keeper.out_of_memory || skm_fail_memory(error));
}
