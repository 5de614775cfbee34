/* Why a move is not legal, in a player's words. */
#include "machine/fight.h"
#include <skirmish/story.h>
#include <stdio.h>

enum { PHRASE_BYTES = 400 };

static void word_cost(const skm_state *state, int payer, int stat, char *phrase) {
  snprintf(phrase, PHRASE_BYTES, "not enough %.200s (%s left)",
           skm_fight_name(skm_state_fight(state), payer == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT, stat),
           skm_number_text(skm_state_stat(state, payer, stat), 10).text);
}

static void word_cooldown(int turns, char *phrase) {
  snprintf(phrase, PHRASE_BYTES, "ready in %d turn%s", turns, turns == 1 ? "" : "s");
}

/* On one line, however the file breaks it. */
static void word_condition(const char *text, char *phrase) {
  snprintf(phrase, PHRASE_BYTES, "only if %s", text);
  for (char *at = phrase; *at; at++)
    if (*at == '\n' || *at == '\t')
      *at = at[1] ? ' ' : '\0';
}

static void word_wrong_moment(const skm_state *state, int action, char *phrase) {
  const char *window = skm_fight_window(skm_state_fight(state), skm_state_chooser(state), action);
  if (window)
    snprintf(phrase, PHRASE_BYTES, "only as a reaction to %.200s", window);
  else
    snprintf(phrase, PHRASE_BYTES, "only on its own turn");
}

const char *skm_story_why_not(const skm_state *state, skm_choice choice, char *buffer, size_t capacity) {
  char phrase[PHRASE_BYTES] = "";
  const char *text = phrase;
  const skm_fight *fight = skm_state_fight(state);
  int chooser = skm_state_chooser(state);
  int stat = SKM_NONE;
  switch (skm_state_why_not(state, choice, &stat)) {
  case SKM_LEGAL: break;
  case SKM_REFUSED_NOT_CHOOSING: text = "nobody is choosing"; break;
  case SKM_REFUSED_NOT_KNOWN: text = "not one of its actions"; break;
  case SKM_REFUSED_COOLDOWN: word_cooldown(skm_state_cooldown(state, chooser, choice.action), phrase); break;
  case SKM_REFUSED_COST: word_cost(state, chooser, stat, phrase); break;
  case SKM_REFUSED_SHARED_COST: word_cost(state, SKM_NONE, stat, phrase); break;
  case SKM_REFUSED_CONDITION:
    word_condition(skm_model_action(fight->model, (uint32_t)choice.action).condition_text, phrase);
    break;
  case SKM_REFUSED_ONLY:
    word_condition(skm_model_action(fight->model, (uint32_t)choice.action).only_text, phrase);
    break;
  case SKM_REFUSED_NOT_NOW: word_wrong_moment(state, choice.action, phrase); break;
  case SKM_REFUSED_NOT_IN_HAND: text = "not in hand"; break;
  case SKM_REFUSED_FORBIDDEN:
    snprintf(phrase, PHRASE_BYTES, "forbidden by %.200s", skm_fight_name(fight, SKM_KIND_STATUS, stat));
    break;
  case SKM_REFUSED_TARGET:
    text = choice.target == SKM_NONE ? "nobody to use it on" : "it cannot be aimed there";
    break;
  case SKM_REFUSED_MUST_ACT: text = "it has a legal move"; break;
  }
  return skm_text_printable(text, buffer, capacity);
}
