/* The English for each event. story.c decides which lines there are, and which reasons go with each. */
#ifndef SKM_PLAY_STORY_WORDS_H
#define SKM_PLAY_STORY_WORDS_H

#include "base/error.h"
#include <skirmish/state.h>

/* Each `text` below holds LINE_BYTES, which is room for the longest sentence with the longest names. */
enum { NAME_BYTES = 200, LINE_BYTES = 1024 };

typedef struct StoryName {
  char text[NAME_BYTES];
} StoryName;

StoryName skm_story_fighter(const skm_fight *fight, int fighter);

/* The status whose hook it is, or else the hook's own name. */
StoryName skm_story_hook(const skm_fight *fight, const skm_event *hook);

void skm_story_append(char *text, const char *format, ...) PRINTF_LIKE(2);

/* Each appends to `text`. `previous` is the event before, or NULL. */
void skm_word_reason(const skm_event *event, const skm_event *previous, char *text);
void skm_word_heading(const skm_fight *fight, const skm_event *event, char *text);
void skm_word_move(const skm_fight *fight, const skm_event *event, bool is_reaction, char *text);

/* Gives whom the sentence is about, and appends nothing for an event that is no effect. Damage names its
 * dealer unless that is `mover`. */
int skm_word_effect(const skm_fight *fight, const skm_event *event, int mover, char *text);

/* Tells as one sentence the cards that go the same way from the event `first` on, with any shuffle between
 * them. Gives the number of the last event that it told. */
int skm_word_cards(const skm_state *state, int first, char *text);

#endif
