/* Turns events into lines. Rolls, rules and hooks come before what they cause, so they are gathered as
 * reasons and told with the next line. A line is held back until the next, so that rolls which end a move and
 * cause nothing can join it. */
#include "base/error.h"
#include "base/memory.h"
#include "machine/fight.h"
#include "play/story_words.h"
#include <skirmish/story.h>
#include <stdio.h>
#include <string.h>

enum { HEADING, MOVE, EFFECT };

typedef struct Teller {
  const skm_state *state;
  const skm_fight *fight;
  skm_line_fn tell;
  void *context;
  bool stopped;

  int turn_taker;             /* or SKM_NONE if its turn began in an earlier step */
  int mover;                  /* whose move is being told, or SKM_NONE between moves */
  const skm_event *interlude; /* the hook between moves that is being told */
  bool resumes;               /* the step goes on with a move that was paused for a reaction */
  bool reacting;              /* the next move is a reaction */
  bool had_effect;            /* that move or hook, so far */
  const skm_event *hook;      /* the latest, while it may be what causes the next event */
  char why[LINE_BYTES];       /* for the next line */

  skm_line held; /* no text if there is none */
  char held_text[LINE_BYTES], held_why[LINE_BYTES];
} Teller;

static void release_line(Teller *teller) {
  if (teller->held.text && !teller->stopped)
    teller->stopped = !teller->tell(teller->context, &teller->held);
  teller->held.text = NULL;
}

static void say(Teller *teller, skm_event_kind kind, int depth, int fighter, const char *text) {
  release_line(teller);
  teller->held = (skm_line){kind, depth, fighter, teller->held_text, teller->held_why};
  (void)snprintf(teller->held_text, LINE_BYTES, "%s", text);
  (void)snprintf(teller->held_why, LINE_BYTES, "%s", teller->why);
  teller->why[0] = '\0';
}

/* False if there is no room for it. */
static bool join_reason(char *why, const char *reason) {
  bool fits = strlen(why) + strlen(", ") + strlen(reason) < LINE_BYTES;
  if (fits)
    skm_story_append(why, "%s%s", why[0] ? ", " : "", reason);
  return fits;
}

static int effect_depth(const Teller *teller) {
  return teller->mover == SKM_NONE && !teller->resumes ? MOVE : EFFECT;
}

static void add_reason(Teller *teller, const char *reason) {
  if (join_reason(teller->why, reason))
    return;
  say(teller, SKM_EVENT_ROLL, effect_depth(teller), teller->mover, "rolls");
  join_reason(teller->why, reason);
}

static void tell_idle_rolls(Teller *teller) {
  char text[LINE_BYTES] = "";
  const skm_event *hook = teller->interlude;
  if (hook)
    skm_story_append(text, "%s's %s has ", skm_story_fighter(teller->fight, hook->actor).text,
                     skm_story_hook(teller->fight, hook).text);
  skm_story_append(text, "%s", teller->had_effect ? "no more effect" : "no effect");
  say(teller, SKM_EVENT_ROLL, effect_depth(teller), hook ? hook->actor : teller->mover, text);
}

/* No event marks a hook's end, and `initiative` is rolled straight after the last `on_start`. */
static bool are_rolls_for_order(const Teller *teller) {
  const Node *initiative = teller->fight->model->initiative;
  if (teller->interlude)
    return initiative && (initiative->traits & TRAIT_ROLLS) &&
           strcmp(teller->interlude->text, skm_hook_name(HOOK_ON_START)) == 0;
  return teller->mover == SKM_NONE && !teller->resumes;
}

/* Ends the move or the hook in hand, and tells any rolls that led to nothing. Those that belong to neither
 * are for `order` or `initiative`, and those after a fall, such as a poison's chance, no longer matter. */
static void close_move(Teller *teller) {
  if (teller->why[0] && are_rolls_for_order(teller))
    say(teller, SKM_EVENT_ROLL, MOVE, SKM_NONE, "the order of turns is rolled");
  else if (teller->why[0] && !(teller->had_effect && (teller->held.kind == SKM_EVENT_FALL ||
                                                      join_reason(teller->held_why, teller->why))))
    tell_idle_rolls(teller);
  teller->why[0] = '\0';
  teller->mover = SKM_NONE;
  teller->hook = teller->interlude = NULL;
  teller->had_effect = teller->resumes = false;
}

/* No event marks a hook's end, so it gets the credit only for what its bearer could have done, or softened.
 */
static void credit_hook(Teller *teller, const skm_event *event) {
  const skm_event *hook = teller->hook;
  if (!hook)
    return;
  bool is_softened =
      event->target == hook->actor && strcmp(hook->text, skm_hook_name(HOOK_BEFORE_DAMAGE)) == 0;
  if (event->actor == SKM_NONE || event->actor == hook->actor || is_softened)
    add_reason(teller, skm_story_hook(teller->fight, hook).text);
  teller->hook = NULL;
}

static void note_hook(Teller *teller, const skm_event *event) {
  static const Hook between_moves[] = {HOOK_ON_START,     HOOK_ON_TURN,       HOOK_ON_TURN_END,
                                       HOOK_ON_ROUND_END, HOOK_ON_ANY_TURN,   HOOK_ON_ANY_TURN_END,
                                       HOOK_ON_WAVE_END,  HOOK_ON_FALLEN_TURN};
  for (size_t i = 0; i < COUNT_OF(between_moves); i++)
    if (strcmp(event->text, skm_hook_name(between_moves[i])) == 0) {
      close_move(teller);
      teller->interlude = event;
    }
  teller->hook = event;
}

static bool is_comparison(const Teller *teller, int index) {
  const skm_event *event = skm_state_event(teller->state, index);
  return event && event->kind == SKM_EVENT_COMPARE;
}

/* A script may test one roll several times, as for a natural 20 and then against armour, and the last test
 * decides. A test against 0, or long after the roll, is only the script's own bookkeeping. */
static void note_reason(Teller *teller, int index) {
  const skm_event *event = skm_state_event(teller->state, index);
  int before = index - 1;
  while (is_comparison(teller, before))
    before--;
  const skm_event *previous = skm_state_event(teller->state, before);
  bool is_stale = !teller->why[0] && !teller->fight->has_reactions; /* a reaction may come in between */
  if (is_comparison(teller, index) && (is_comparison(teller, index + 1) || event->value == 0 || is_stale))
    return;
  char reason[LINE_BYTES] = "";
  skm_word_reason(event, previous, reason);
  add_reason(teller, reason);
  if (event->kind == SKM_EVENT_CHANCE && event->value == 0 && strcmp(event->text, "skip") == 0) {
    char text[LINE_BYTES] = "";
    skm_story_append(text, "%s keeps the turn", skm_story_fighter(teller->fight, teller->turn_taker).text);
    say(teller, SKM_EVENT_ROLL, MOVE, teller->turn_taker, text);
  }
}

static void tell_heading(Teller *teller, const skm_event *event) {
  char text[LINE_BYTES] = "";
  close_move(teller);
  if (event->kind == SKM_EVENT_WAVE && teller->fight->wave_count == 1)
    return;
  skm_word_heading(teller->fight, event, text);
  say(teller, event->kind, HEADING, SKM_NONE, text);
}

static void tell_ticks(Teller *teller, const skm_event *event) {
  char text[LINE_BYTES] = "";
  close_move(teller);
  skm_story_append(text, event->amount == 1 ? "%.0f tick passes" : "%.0f ticks pass", event->amount);
  say(teller, event->kind, MOVE, SKM_NONE, text);
}

static void tell_move(Teller *teller, const skm_event *event) {
  char text[LINE_BYTES] = "";
  skm_word_move(teller->fight, event, teller->reacting, text);
  teller->reacting = false;
  say(teller, event->kind, MOVE, event->actor, text);
  close_move(teller);
  teller->mover = event->kind == SKM_EVENT_ACTION ? event->actor : SKM_NONE;
}

static void say_effect(Teller *teller, const skm_event *event, int about, const char *text) {
  credit_hook(teller, event);
  say(teller, event->kind, effect_depth(teller), about, text);
  teller->had_effect = true;
}

static void tell_effect(Teller *teller, const skm_event *event) {
  if (event->kind == SKM_EVENT_STATUS_END && event->value == 0)
    close_move(teller);
  if ((event->kind == SKM_EVENT_STAT || event->kind == SKM_EVENT_SHARED) &&
      skm_fight_stat_is_hidden(teller->fight, event->target, event->subject)) {
    /* A hook that only keeps books is not worth a line, and nor are its rolls. */
    if (teller->interlude)
      teller->why[0] = '\0';
    return;
  }
  char text[LINE_BYTES] = "";
  int about = skm_word_effect(teller->fight, event, teller->mover, text);
  if (text[0])
    say_effect(teller, event, about, text);
}

/* Gives the number of the last event that it told. */
static int tell_event(Teller *teller, int index) {
  const skm_event *event = skm_state_event(teller->state, index);
  char text[LINE_BYTES] = "";
  switch (event->kind) {
  case SKM_EVENT_RULE:
  case SKM_EVENT_ROLL:
  case SKM_EVENT_COMPARE:
  case SKM_EVENT_CHANCE: note_reason(teller, index); break;
  case SKM_EVENT_HOOK: note_hook(teller, event); break;
  case SKM_EVENT_HIT: teller->hook = NULL; break;
  case SKM_EVENT_REACT: teller->reacting = true; break;
  case SKM_EVENT_TICKS: tell_ticks(teller, event); break;
  case SKM_EVENT_TURN:
    close_move(teller);
    teller->turn_taker = event->actor;
    break;
  case SKM_EVENT_WAVE:
  case SKM_EVENT_ROUND:
  case SKM_EVENT_END: tell_heading(teller, event); break;
  case SKM_EVENT_SKIP:
  case SKM_EVENT_COMMIT:
  case SKM_EVENT_PASS:
  case SKM_EVENT_ACTION: tell_move(teller, event); break;
  case SKM_EVENT_CARD:
  case SKM_EVENT_SHUFFLE:
    index = skm_word_cards(teller->state, index, text);
    say_effect(teller, event, event->target, text);
    break;
  default: tell_effect(teller, event);
  }
  return index;
}

/* A step that stops for a reaction leaves rolls whose effect is still to come. */
static void end_step(Teller *teller) {
  if (teller->why[0] && skm_state_prompt(teller->state) == SKM_PROMPT_REACTION)
    say(teller, SKM_EVENT_ROLL, effect_depth(teller), skm_state_chooser(teller->state), "rolls");
  close_move(teller);
  release_line(teller);
}

/* How many of the step's first events give away how a move was picked, or a plan and its priority. */
static int count_secrets(const skm_state *state) {
  int secrets = 0;
  for (int i = 0; i < skm_state_event_count(state); i++) {
    skm_event_kind kind = skm_state_event(state, i)->kind;
    if (kind == SKM_EVENT_ACTION || kind == SKM_EVENT_PASS)
      return secrets ? secrets : i;
    if (kind == SKM_EVENT_COMMIT)
      secrets = i + 1;
    else if (kind != SKM_EVENT_RULE && kind != SKM_EVENT_REACT && kind != SKM_EVENT_COMPARE &&
             kind != SKM_EVENT_ROLL && kind != SKM_EVENT_CHANCE)
      break;
  }
  return secrets;
}

/* A declined reaction leaves no event, so it shows only in a step that starts with nothing new. */
static bool starts_in_mid_move(const skm_state *state) {
  for (int i = 0; i < skm_state_event_count(state); i++)
    switch (skm_state_event(state, i)->kind) {
    case SKM_EVENT_ROLL:
    case SKM_EVENT_CHANCE:
    case SKM_EVENT_COMPARE: break;
    case SKM_EVENT_WAVE:
    case SKM_EVENT_ROUND:
    case SKM_EVENT_TICKS:
    case SKM_EVENT_TURN:
    case SKM_EVENT_SWAP: return false;
    default: return skm_state_fight(state)->has_reactions;
    }
  return false;
}

skm_status skm_story_tell(const skm_state *state, const skm_story_options *options, skm_line_fn tell,
                          void *context, skm_error *error) {
  skm_story_options given;
  skm_options_read(&given, sizeof given, options);
  Teller teller = {.state = state,
                   .fight = skm_state_fight(state),
                   .tell = tell,
                   .context = context,
                   .turn_taker = SKM_NONE,
                   .mover = SKM_NONE,
                   .resumes = starts_in_mid_move(state)};
  for (int i = given.tell_secrets ? 0 : count_secrets(state); i < skm_state_event_count(state); i++)
    i = tell_event(&teller, i);
  end_step(&teller);
  if (!teller.stopped)
    return SKM_OK;
  skm_error failure;
  return skm_finish(skm_fail(&failure, SKM_IO_ERROR, NOWHERE, "the story could not be written"), &failure,
                    error);
}
