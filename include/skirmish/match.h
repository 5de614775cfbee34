/* A match: a recorded fight with people in some seats and the library in the rest. It has what a game screen
 * needs beside the record: the opponents' moves, hints, undo and a review. One thread at a time may use it.
 *
 *   skm_record *record = skm_match_record(match);
 *   while (skm_state_outcome(skm_record_state(record)) == SKM_OPEN) {
 *     if (skm_match_waits(match))
 *       skm_record_apply(record, ask_the_person(), &error);
 *     else
 *       skm_match_step(match, &error);
 *     ...tell the events of skm_record_state(record)...
 *   }
 *
 * The first call that needs perfect play solves the fight or trains for it, which can take seconds. */
#ifndef SKIRMISH_MATCH_H
#define SKIRMISH_MATCH_H

#include <skirmish/odds.h>
#include <skirmish/record.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_match skm_match;

/* How the side without people plays. */
typedef enum skm_opponent {
  SKM_OPPONENT_AS_DEFINED, /* as the definition stands, with its edits */
  SKM_OPPONENT_SCRIPTED,   /* as the file says */
  SKM_OPPONENT_RANDOM,
  SKM_OPPONENT_PERFECT
} skm_opponent;

typedef struct skm_match_options {
  size_t size; /* sizeof(skm_match_options) */
  /* `seed` gives the dice, and `max_turns` limits skm_match_play_out. The rest is read as skm_player_create
   * reads it, and `progress` is called for as long as the match lasts. */
  const skm_odds_options *odds;
  const char *const *people; /* whom people play, each named as for skm_definition_set_tactics */
  size_t people_count;       /* 0: the library plays everyone */
  skm_opponent opponent;
} skm_match_options;

/* A match that has not begun. It does not need its definition to live on. SKM_BAD_INPUT if `people` names
 * nobody who fights, or if there is an `opponent` and people are not on exactly one side. */
SKM_API skm_status skm_match_start(const skm_definition *definition, const skm_match_options *options,
                                   skm_match **match, skm_error *error);

/* The match of a record, read as skm_record_read does, with its moves still ahead. The record has the seats
 * and the seed, so of the options only `odds` is read. */
SKM_API skm_status skm_match_read(const char *name, const char *text, size_t size,
                                  const skm_allocator *allocator, const skm_match_options *options,
                                  skm_match **match, skm_error *error);

SKM_API void skm_match_free(skm_match *match);

/* Its record, which the caller may step, rewind, replay and write. It lasts until skm_match_play_out. */
SKM_API skm_record *skm_match_record(skm_match *match);

/* Whether a person has to choose now. One who could only pass, or bring in just one fighter, is not asked. */
SKM_API bool skm_match_waits(const skm_match *match);

/* What the chooser of a state is asked, as a heading for a menu: "knight's move", or "knight may react before
 * it takes 4 damage from orc's slash"; empty if nobody is choosing. Copies as much as fits into `buffer`,
 * safe for a terminal, and returns that; `capacity` must be at least 1. */
SKM_API const char *skm_match_question(const skm_state *state, char *buffer, size_t capacity);

/* One step. Whoever is choosing follows its tactics, or plays perfectly if it has none or is a person's. */
SKM_API skm_status skm_match_step(skm_match *match, skm_error *error);

/* Plays the fight from its start by skm_match_step. Unless `wanted` is SKM_OPEN, it tries one seed after
 * another until a fight ends that way; one that reaches `max_turns` stays open, and counts as a draw.
 * SKM_OVER_LIMIT after `tries` fights; 0 is 100,000, or 20 million turns in all. After a script error the
 * record holds the fight up to it. */
SKM_API skm_status skm_match_play_out(skm_match *match, skm_outcome wanted, uint64_t tries, skm_error *error);

/* The latest move that a person chose, which is what undo takes back; NULL if there is none. */
SKM_API const skm_move *skm_match_last_choice(const skm_match *match);

/* Goes back to just before that move, with the same dice to come. SKM_BAD_INPUT if there is none. */
SKM_API skm_status skm_match_undo(skm_match *match, skm_error *error);

/* What a move is worth to the side that makes it, with perfect play after it. */
typedef struct skm_rating {
  skm_choice choice;
  double chance; /* that the side gets its way: a win for the heroes, anything else for the monsters */
  double goal;   /* the mean of the fight's `goal`; NaN if it has none */
  double
      cost;   /* how much worse than the best move it is, in the goal or else in chance; 0 if it is as good */
  double mix; /* the chance that perfect play makes it: 1 or 0, unless both sides commit unseen */
  bool estimated; /* by the search player, and then good to a few points */
} skm_rating;

/* Rates the chooser's moves, without seeing the dice or an enemy's plan. SKM_BAD_INPUT if nobody is choosing.
 */
SKM_API skm_status skm_match_rate(skm_match *match, skm_error *error);

/* The same for any state of the match's fight, such as one that was restored from a save. */
SKM_API skm_status skm_match_rate_state(skm_match *match, const skm_state *state, skm_error *error);

/* The number of the choice that perfect play makes in such a state, as skm_match_step would. */
SKM_API skm_status skm_match_choose(skm_match *match, const skm_state *state, int *index, skm_error *error);

/* The rating of choice number `index`, until the next skm_match_rate or skm_match_review; NULL out of range.
 */
SKM_API const skm_rating *skm_match_rating(const skm_match *match, int index);

typedef struct skm_review {
  int choices;  /* that people made between two moves or more */
  int judged;   /* all of them, or 30 spread evenly if they are estimated */
  int mistakes; /* of those: the ones that cost 0.1 points or more, or 3 if estimated; with a goal, a point is
                   1% of its best mean */
  bool estimated; /* by the search player */
} skm_review;

typedef struct skm_review_mistake {
  int move; /* its number in the record */
  int round, fighter;
  double hp; /* the fighter's, when it chose */
  skm_rating made, best;
} skm_review_mistake;

/* Replays the whole record and judges each choice of the people, but not the luck that followed it. The
 * record is left at its end, or anywhere after a failure. The review lasts until the next one. */
SKM_API skm_status skm_match_review(skm_match *match, const skm_review **review, skm_error *error);

/* Mistake number `index` of the latest review, costliest first; NULL past the last. */
SKM_API const skm_review_mistake *skm_match_mistake(const skm_match *match, int index);

/* The first line of a fight's events as JSON, before those of skm_story_write_json: the seed and the caveats.
 */
SKM_API skm_status skm_match_write_start(const skm_match *match, const skm_writer *writer, skm_error *error);

/* The latest ratings as a JSON list, and the latest review as a JSON object, with names in place of numbers.
 * Each fails if the writer or the allocator does. */
SKM_API skm_status skm_match_write_ratings(const skm_match *match, const skm_writer *writer,
                                           skm_error *error);
SKM_API skm_status skm_match_write_review(const skm_match *match, const skm_writer *writer, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
