/* The events of a state's latest step, told in English or as JSON. These calls allocate nothing but JSON's
 * buffer, keep nothing between steps, and count as reading the state. */
#ifndef SKIRMISH_STORY_H
#define SKIRMISH_STORY_H

#include <skirmish/state.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One line of the story. Its text is safe for a terminal, but not escaped for HTML. */
typedef struct skm_line {
  skm_event_kind kind; /* of the event that it tells; SKM_EVENT_ROLL for rolls with no effect */
  int depth;   /* 0 a round, a wave or the end; 1 a move, or an effect between moves; 2 a move's effect */
  int fighter; /* whom it is about, or SKM_NONE */
  const char *text; /* "troll takes 12 damage (118 hp left)" */
  const char *why;  /* the rule, rolls and hooks behind it: "d20=9, total 14, needs 12"; may be empty */
} skm_line;

/* Receives a line, which lasts for the call. Returning false ends the telling with SKM_IO_ERROR. */
typedef bool (*skm_line_fn)(void *context, const skm_line *line);

typedef struct skm_story_options {
  size_t size;       /* sizeof(skm_story_options) */
  bool tell_secrets; /* also tell which tactic rule fired, and what is committed to at a round's start */
} skm_story_options;

/* Passes the lines of the latest step to `tell`, in order. Call it after each step. */
SKM_API skm_status skm_story_tell(const skm_state *state, const skm_story_options *options, skm_line_fn tell,
                                  void *context, skm_error *error);

/* Writes each event of the latest step, secrets included, as a JSON object on a line of its own, with names
 * in place of numbers. Fails if the writer or the allocator does. */
SKM_API skm_status skm_story_write_json(const skm_state *state, const skm_writer *writer, skm_error *error);

/* skm_state_why_not as a phrase for a menu, such as "not enough mana (1 left)"; empty for a legal move.
 * Copies as much as fits into `buffer`, safe for a terminal, and returns that; `capacity` must be at least 1.
 */
SKM_API const char *skm_story_why_not(const skm_state *state, skm_choice choice, char *buffer,
                                      size_t capacity);

/* What JSON calls that kind of event, such as "damage", as static text; NULL for any other value. */
SKM_API const char *skm_event_kind_name(skm_event_kind kind);

/* "open", "win", "loss" or "draw", as static text; NULL for any other value. */
SKM_API const char *skm_outcome_name(skm_outcome outcome);

#ifdef __cplusplus
}
#endif
#endif
