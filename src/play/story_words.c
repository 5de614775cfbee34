#include "play/story_words.h"

#include "base/number.h"
#include "machine/fight.h"
#include "play/events.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static StoryName printable(const char *text) {
  StoryName name;
  skm_text_printable(text ? text : "", name.text, sizeof name.text);
  return name;
}

StoryName skm_story_fighter(const skm_fight *fight, int fighter) {
  return printable(skm_fight_name(fight, SKM_KIND_FIGHTER, fighter));
}

static StoryName subject_name(const skm_fight *fight, const skm_event *event) {
  return printable(skm_event_subject_name(fight, event));
}

StoryName skm_story_hook(const skm_fight *fight, const skm_event *hook) {
  return hook->subject == SKM_NONE ? printable(hook->text) : subject_name(fight, hook);
}

static skm_digits number(double value) {
  return skm_number_text(value, value == floor(value) ? 15 : 6);
}

void skm_story_append(char *text, const char *format, ...) {
  size_t used = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text + used, LINE_BYTES - used, format, arguments);
  va_end(arguments);
}

/* Adds a name to a list, or dots and false if there may be no room for another. */
static bool append_item(char *text, const char *separator, const char *name) {
  bool fits = strlen(text) + 2 * (size_t)NAME_BYTES < LINE_BYTES;
  skm_story_append(text, "%s%s", separator, fits ? name : "...");
  return fits;
}

/* The total is left out where it is just the roll before it. */
static void word_comparison(const skm_event *event, const skm_event *previous, char *text) {
  static const char *const needs[][3] = {{">=", "", ""},         {">", "over ", ""},
                                         {"<=", "", " or less"}, {"<", "under ", ""},
                                         {"==", "exactly ", ""}, {"!=", "other than ", ""}};
  if (!previous || previous->kind != SKM_EVENT_ROLL || previous->value != event->amount)
    skm_story_append(text, "total %s, ", number(event->amount).text);
  for (size_t i = 0; i < COUNT_OF(needs); i++)
    if (strcmp(event->text, needs[i][0]) == 0)
      skm_story_append(text, "needs %s%s%s", needs[i][1], number(event->value).text, needs[i][2]);
}

void skm_word_reason(const skm_event *event, const skm_event *previous, char *text) {
  if (event->kind == SKM_EVENT_RULE)
    skm_story_append(text, "rule %d", event->subject + 1);
  else if (event->kind == SKM_EVENT_ROLL)
    skm_story_append(text, "%s=%s", printable(event->text).text, number(event->value).text);
  else if (event->kind == SKM_EVENT_COMPARE)
    word_comparison(event, previous, text);
  else
    skm_story_append(text, "%s %s%%: %s", printable(event->text).text,
                     skm_number_text(event->amount * 100, 6).text, event->value != 0 ? "yes" : "no");
}

static void word_wave(const skm_fight *fight, int wave, char *text) {
  Range line = fight->waves[wave];
  skm_story_append(text, "Wave %d", skm_fight_wave_number(fight, wave));
  for (uint32_t i = line.first; i <= line.last; i++)
    if (!append_item(text, i == line.first ? ": " : ", ", skm_story_fighter(fight, (int)i).text))
      break;
}

void skm_word_heading(const skm_fight *fight, const skm_event *event, char *text) {
  static const char *const endings[] = {
      [SKM_WIN] = "The heroes win", [SKM_LOSS] = "The heroes lose", [SKM_DRAW] = "The fight is a draw"};
  if (event->kind == SKM_EVENT_WAVE)
    word_wave(fight, (int)event->value, text);
  else if (event->kind == SKM_EVENT_ROUND)
    skm_story_append(text, "Round %d", event->round);
  else if (event->round == 0)
    skm_story_append(text, "%s before the first round.", endings[(int)event->value]);
  else
    skm_story_append(text, "%s in round %d.", endings[(int)event->value], event->round);
}

void skm_word_move(const skm_fight *fight, const skm_event *event, bool is_reaction, char *text) {
  StoryName subject = subject_name(fight, event);
  skm_story_append(text, "%s ", skm_story_fighter(fight, event->actor).text);
  if (event->kind == SKM_EVENT_SKIP)
    skm_story_append(text, "loses the turn to %s", subject.text);
  else if (event->kind == SKM_EVENT_COMMIT)
    skm_story_append(text, "plans %s", event->subject == SKM_NONE ? "to pass" : subject.text);
  else if (event->kind == SKM_EVENT_ACTION)
    skm_story_append(text, "%s %s",
                     is_reaction                                              ? "reacts with"
                     : skm_fight_is_card(fight, event->actor, event->subject) ? "plays"
                                                                              : "uses",
                     subject.text);
  else if (event->subject == SKM_NONE)
    skm_story_append(text, "passes");
  else
    skm_story_append(text, "can no longer use %s, and passes", subject.text);
  if (event->target != SKM_NONE && event->target != event->actor)
    skm_story_append(text, " on %s", skm_story_fighter(fight, event->target).text);
}

/* Effects. Each goes on from the name of whom it is about. */

static void word_damage(const skm_fight *fight, const skm_event *event, int mover, char *text) {
  skm_story_append(text, " takes %s ", event->amount > 0 ? number(event->amount).text : "no");
  if (event->subject != SKM_NONE)
    skm_story_append(text, "%s ", subject_name(fight, event).text);
  skm_story_append(text, "damage");
  if (event->actor != SKM_NONE && event->actor != mover)
    skm_story_append(text, " from %s", skm_story_fighter(fight, event->actor).text);
  if (event->amount > 0)
    skm_story_append(text, " (%s hp left)", number(event->value).text);
}

static void word_change(const skm_fight *fight, const skm_event *event, char *text) {
  bool falls = event->amount < 0;
  StoryName stat = subject_name(fight, event);
  skm_digits size = number(fabs(event->amount));
  if (event->kind == SKM_EVENT_STAT && event->subject == fight->model->delay_stat) {
    skm_story_append(text, "'s next turn comes %s tick%s %s", size.text, fabs(event->amount) == 1 ? "" : "s",
                     falls ? "sooner" : "later");
    return;
  }
  if (event->kind == SKM_EVENT_STAT && event->subject == STAT_HP)
    skm_story_append(text, " %s %s %s", falls ? "loses" : "gains", size.text, stat.text);
  else
    skm_story_append(text, "%s: %s %s%s", event->kind == SKM_EVENT_SHARED ? "shared" : "", stat.text,
                     falls ? "-" : "+", size.text);
  skm_story_append(text, falls && event->value >= 0 ? " (%s left)" : " (now %s)", number(event->value).text);
}

static void word_status(const skm_fight *fight, const skm_event *event, char *text) {
  skm_story_append(text, " gets %s", subject_name(fight, event).text);
  if (event->amount > 1)
    skm_story_append(text, " x%s", number(event->amount).text);
  if (fight->model->statuses[event->subject]->source_clock && event->actor != SKM_NONE &&
      event->actor != event->target)
    skm_story_append(text, " for %s of %s's turns", number(event->value).text,
                     skm_story_fighter(fight, event->actor).text);
  else if (event->value > 0)
    skm_story_append(text, " for %s %s%s", number(event->value).text,
                     fight->model->statuses[event->subject]->rounds ? "round" : "turn",
                     event->value > 1 ? "s" : "");
}

static bool is_active(const skm_fight *fight, int fighter, double position) {
  int places = skm_fight_active_places(fight, skm_fight_fighter(fight, fighter)->side);
  return places == 0 || position <= places;
}

static void word_swap(const skm_fight *fight, const skm_event *event, int about, char *text) {
  bool crosses =
      is_active(fight, event->actor, event->amount) != is_active(fight, event->target, event->value);
  skm_story_append(text, crosses ? " comes in for %s" : " changes places with %s",
                   skm_story_fighter(fight, about == event->actor ? event->target : event->actor).text);
  if (!crosses)
    skm_story_append(text, " (now in place %s)",
                     number(about == event->actor ? event->amount : event->value).text);
}

static int whom_it_is_about(const skm_fight *fight, const skm_event *event) {
  switch (event->kind) {
  case SKM_EVENT_MISS:
  case SKM_EVENT_CRIT:
  case SKM_EVENT_CANCEL: return event->actor;
  case SKM_EVENT_SWAP: return is_active(fight, event->actor, event->amount) ? event->actor : event->target;
  default: return event->target;
  }
}

int skm_word_effect(const skm_fight *fight, const skm_event *event, int mover, char *text) {
  int about = whom_it_is_about(fight, event);
  skm_story_append(text, "%s", skm_story_fighter(fight, about).text);
  switch (event->kind) {
  case SKM_EVENT_MISS:
    skm_story_append(text, " misses %s", skm_story_fighter(fight, event->target).text);
    break;
  case SKM_EVENT_CRIT:
    skm_story_append(text, " lands a critical hit (x%s)", number(event->amount).text);
    break;
  case SKM_EVENT_ABSORB:
    skm_story_append(text, "'s shield absorbs %s (%s left)", number(event->amount).text,
                     number(event->value).text);
    break;
  case SKM_EVENT_DAMAGE: word_damage(fight, event, mover, text); break;
  case SKM_EVENT_HEAL:
    skm_story_append(text, " regains %s hp (now %s)", event->amount > 0 ? number(event->amount).text : "no",
                     number(event->value).text);
    break;
  case SKM_EVENT_STAT:
  case SKM_EVENT_SHARED: word_change(fight, event, text); break;
  case SKM_EVENT_INFLICT: word_status(fight, event, text); break;
  case SKM_EVENT_IMMUNE: skm_story_append(text, " is immune to %s", subject_name(fight, event).text); break;
  case SKM_EVENT_STATUS_END:
    skm_story_append(text, event->value != 0 ? " is cured of %s" : "'s %s wears off",
                     subject_name(fight, event).text);
    break;
  case SKM_EVENT_FALL: skm_story_append(text, " falls"); break;
  case SKM_EVENT_RISE: skm_story_append(text, " rises"); break;
  case SKM_EVENT_CANCEL: skm_story_append(text, "'s %s is cancelled", subject_name(fight, event).text); break;
  case SKM_EVENT_SWAP: word_swap(fight, event, about, text); break;
  default: text[0] = '\0';
  }
  return about;
}

/* Cards */

static bool goes_the_same_way(const skm_event *event, const skm_event *first) {
  if (!event || event->target != first->target)
    return false;
  bool draws = first->kind == SKM_EVENT_SHUFFLE || first->amount == (double)SKM_DRAW_PILE;
  if (event->kind == SKM_EVENT_SHUFFLE)
    return draws;
  return event->kind == SKM_EVENT_CARD &&
         (draws ? event->amount == (double)SKM_DRAW_PILE
                : event->amount == first->amount && event->value == first->value);
}

/* Each kind once, in the order of the deck. */
static void word_card_counts(const skm_state *state, int first, int last, char *text) {
  const skm_fight *fight = skm_state_fight(state);
  const skm_fighter *holder = skm_fight_fighter(fight, skm_state_event(state, first)->target);
  const char *separator = " ";
  for (int slot = 0; slot < holder->action_count; slot++) {
    int count = 0;
    for (int i = first; i <= last; i++)
      count += skm_state_event(state, i)->subject == holder->actions[slot];
    if (count == 0)
      continue;
    if (!append_item(text, separator,
                     printable(skm_fight_name(fight, SKM_KIND_ACTION, holder->actions[slot])).text))
      return;
    if (count > 1)
      skm_story_append(text, " x%d", count);
    separator = ", ";
  }
}

int skm_word_cards(const skm_state *state, int first, char *text) {
  static const char *const piles[] = {
      [SKM_DRAW_PILE] = "draw pile", [SKM_HAND] = "hand", [SKM_DISCARD_PILE] = "discard pile"};
  const skm_event *event = skm_state_event(state, first);
  bool shuffles = event->kind == SKM_EVENT_SHUFFLE;
  int last = first;
  while (goes_the_same_way(skm_state_event(state, last + 1), event))
    shuffles |= skm_state_event(state, ++last)->kind == SKM_EVENT_SHUFFLE;
  bool is_new = event->kind == SKM_EVENT_CARD && event->amount == (double)SKM_NONE;
  skm_story_append(text, "%s %s", skm_story_fighter(skm_state_fight(state), event->target).text,
                   shuffles                           ? "reshuffles and draws"
                   : is_new                           ? "adds"
                   : event->value == (double)SKM_HAND ? "draws"
                                                      : "discards");
  word_card_counts(state, first, last, text);
  if (is_new)
    skm_story_append(text, " to the %s", piles[(int)event->value]);
  return last;
}
