/* A recorded fight as `run`, `play` and `replay` drive it. A function that gives false has filled the call's
 * error. */
#ifndef SKIRMISH_CLI_PLAY_MATCH_H
#define SKIRMISH_CLI_PLAY_MATCH_H

#include "cli.h"
#include <skirmish/advice.h>
#include <skirmish/record.h>

enum { USUAL_MAX_TURNS = 10000, MOST_MATCH_TURNS = 1000000 };

/* Start one as `(Match){.call = call}`, then use match_start or match_read. */
typedef struct Match {
  Call *call;
  const skm_fight *fight;
  skm_record *record;
  skm_player *player; /* made when it is first needed */
  double *wins;       /* see match_rate */

  /* With `choose: at_round_start`. */
  bool planning;        /* the round's plans are being made */
  bool side_asked[2];   /* for a plan, in this round */
  skm_state *unplanned; /* the state before the round's first plan */
} Match;

/* Begins the call's fight, in place of any earlier attempt at it. */
bool match_start(Match *match, uint64_t seed);
bool match_read(Match *match, const char *path);
void match_free(Match *match);

/* Refuses a --record that would mix with the story or replace the fight's own file. */
bool match_check_record_flag(Call *call);

/* Does nothing if `path` is NULL. */
bool match_write(Match *match, const char *path);

static inline const skm_state *match_state(const Match *match) {
  return skm_record_state(match->record);
}

static inline bool match_is_open(const Match *match) {
  return skm_state_outcome(match_state(match)) == SKM_OPEN;
}

/* One step, in which whoever has to choose does so by its tactics, or perfectly. */
bool match_step(Match *match);
bool match_apply(Match *match, skm_choice choice);
bool match_rewind(Match *match);
bool match_replay(Match *match, bool *done);

/* Whether the state holds a secret plan of the chooser's enemies. */
bool match_holds_secret(const Match *match);

/* Fills `wins` with the chance, after each of the chooser's moves, that its side gets its way: a win for the
 * heroes, anything else for the monsters. */
bool match_rate(Match *match);

/* Whether those chances are estimates. Only after match_rate. */
static inline bool match_estimates(const Match *match) {
  return skm_player_method(match->player) == SKM_METHOD_SEARCHED;
}

/* One of those chances in words. An estimate never reads 0% or 100%. */
skm_digits match_chance_text(const Match *match, double chance);

#endif
