/* The insides of a match. */
#ifndef SKM_ANALYSIS_MATCH_MATCH_H
#define SKM_ANALYSIS_MATCH_MATCH_H

#include "base/error.h"
#include "base/memory.h"
#include <skirmish/advice.h>
#include <skirmish/match.h>

/* All that it knows of the fight in progress is in the record, so callers may step that themselves. */
struct skm_match {
  skm_allocator allocator;
  skm_odds_options options;
  skm_fight *own_fight; /* NULL if the record owns the fight */
  const skm_fight *fight;
  skm_record *record;
  skm_record *first_record; /* one that was read and then replaced, kept for the fight that it owns */
  skm_player *player;       /* made when it is first needed */
  VEC(skm_rating) ratings;
  skm_review review;
  VEC(skm_review_mistake) mistakes;
};

static inline const skm_state *match_state(const skm_match *match) {
  return skm_record_state(match->record);
}

/* Makes the player, unless it is there. `usual_effort` is for options that name none. */
bool skm_match_need_player(skm_match *match, int usual_effort, skm_error *error);

#endif
