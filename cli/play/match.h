/* A match as `run`, `play` and `replay` hold it, with its record's file. A function that gives false has
 * filled the call's error. */
#ifndef SKIRMISH_CLI_PLAY_MATCH_H
#define SKIRMISH_CLI_PLAY_MATCH_H

#include "cli.h"
#include <skirmish/match.h>

enum { USUAL_MAX_TURNS = 10000, MOST_MATCH_TURNS = 1000000 };

/* Start one as `(Match){.call = call}`, then use match_start or match_read. */
typedef struct Match {
  Call *call;
  const skm_fight *fight;
  skm_match *match;
} Match;

/* Loads the fight of that name. `options` need only hold the seats. */
bool match_start(Match *match, const char *name, skm_match_options options);
bool match_read(Match *match, const char *path);

/* Refuses a --record that would mix with the story or replace the fight's own file. */
bool match_check_record_flag(Call *call);

/* Does nothing if `path` is NULL. */
bool match_write(Match *match, const char *path);

static inline skm_record *match_record(const Match *match) {
  return skm_match_record(match->match);
}

static inline const skm_state *match_state(const Match *match) {
  return skm_record_state(match_record(match));
}

static inline bool match_is_open(const Match *match) {
  return skm_state_outcome(match_state(match)) == SKM_OPEN;
}

static inline bool match_rewind(const Match *match) {
  return skm_record_rewind(match_record(match), &match->call->error) == SKM_OK;
}

static inline bool match_replay(const Match *match, bool *done) {
  return skm_record_replay(match_record(match), done, &match->call->error) == SKM_OK;
}

/* A choice's action, or who comes from the bench, or "a pass". */
const char *match_choice_name(const Match *match, skm_choice choice);

/* A value of the goal, to two places unless it is small. */
skm_digits match_goal_text(double goal);

/* A rating's chance in words. An estimate never reads 0% or 100%. */
skm_digits match_chance_text(const skm_rating *rating);

#endif
