/* Turns events into lines. Rolls, rules and hooks come before what they cause, so they are gathered as
 * reasons and told with the next line. A line is held back until the next, so that rolls which end a move and
 * cause nothing can join it. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "machine/fight.h"
#include "play/events.h"
#include <math.h>
#include <skirmish/story.h>
#include <stdio.h>
#include <string.h>

enum { NAME_BYTES = 200, LINE_BYTES = 1024 };
enum { HEADING, MOVE, EFFECT };

typedef struct Word {
  char text[NAME_BYTES];
} Word;

typedef struct Teller {
  const skm_fight *fight;
  skm_line_fn tell;
  void *context;
  bool stopped;

  int turn_taker;             /* or SKM_NONE if its turn began in an earlier step */
  int mover;                  /* whose move is being told, or SKM_NONE between moves */
  const skm_event *interlude; /* the hook between moves that is being told */
  bool had_effect;            /* that move or hook, so far */
  const skm_event *hook;      /* the latest, while it may be what causes the next event */
  char why[LINE_BYTES];       /* for the next line */

  skm_line held; /* no text if there is none */
  char held_text[LINE_BYTES], held_why[LINE_BYTES];
} Teller;

static Word printable(const char *text) {
  Word word;
  skm_text_printable(text ? text : "", word.text, sizeof word.text);
  return word;
}

static Word fighter_name(const Teller *teller, int fighter) {
  return printable(skm_fight_name(teller->fight, SKM_KIND_FIGHTER, fighter));
}

static Word subject_name(const Teller *teller, const skm_event *event) {
  return printable(skm_event_subject_name(teller->fight, event));
}

static skm_digits number(double value) {
  return skm_number_text(value, value == floor(value) ? 15 : 6);
}

static void append(char *line, const char *format, ...) PRINTF_LIKE(2);

/* `line` holds LINE_BYTES, which is room for the longest sentence with the longest names. */
static void append(char *line, const char *format, ...) {
  size_t used = strlen(line);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(line + used, LINE_BYTES - used, format, arguments);
  va_end(arguments);
}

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
    append(why, "%s%s", why[0] ? ", " : "", reason);
  return fits;
}

static int effect_depth(const Teller *teller) {
  return teller->mover == SKM_NONE ? MOVE : EFFECT;
}

static void add_reason(Teller *teller, const char *reason) {
  if (join_reason(teller->why, reason))
    return;
  say(teller, SKM_EVENT_ROLL, effect_depth(teller), teller->mover, "rolls");
  join_reason(teller->why, reason);
}

static Word hook_name(const Teller *teller, const skm_event *hook) {
  return hook->subject == SKM_NONE ? printable(hook->text) : subject_name(teller, hook);
}

static void tell_idle_rolls(Teller *teller) {
  char text[LINE_BYTES] = "";
  const skm_event *hook = teller->interlude;
  if (hook)
    append(text, "%s's %s has ", fighter_name(teller, hook->actor).text, hook_name(teller, hook).text);
  append(text, "%s", teller->had_effect ? "no more effect" : "no effect");
  say(teller, SKM_EVENT_ROLL, effect_depth(teller), hook ? hook->actor : teller->mover, text);
}

/* Ends the move or the hook in hand, and tells any rolls that led to nothing. Those that belong to neither
 * are for `order` or `initiative`, and those after a fall, such as a poison's chance, no longer matter. */
static void close_move(Teller *teller) {
  if (teller->why[0] && teller->mover == SKM_NONE && !teller->interlude)
    say(teller, SKM_EVENT_ROLL, MOVE, SKM_NONE, "the order of turns is rolled");
  else if (teller->why[0] && !(teller->had_effect && (teller->held.kind == SKM_EVENT_FALL ||
                                                      join_reason(teller->held_why, teller->why))))
    tell_idle_rolls(teller);
  teller->why[0] = '\0';
  teller->mover = SKM_NONE;
  teller->hook = teller->interlude = NULL;
  teller->had_effect = false;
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
    add_reason(teller, hook_name(teller, hook).text);
  teller->hook = NULL;
}

static void note_hook(Teller *teller, const skm_event *event) {
  static const Hook between_moves[] = {HOOK_ON_START,     HOOK_ON_TURN,     HOOK_ON_TURN_END,
                                       HOOK_ON_ROUND_END, HOOK_ON_ANY_TURN, HOOK_ON_ANY_TURN_END};
  for (size_t i = 0; i < COUNT_OF(between_moves); i++)
    if (strcmp(event->text, skm_hook_name(between_moves[i])) == 0) {
      close_move(teller);
      teller->interlude = event;
    }
  teller->hook = event;
}

static void note_reason(Teller *teller, const skm_event *event) {
  char reason[LINE_BYTES] = "";
  if (event->kind == SKM_EVENT_RULE)
    append(reason, "rule %d", event->subject + 1);
  else if (event->kind == SKM_EVENT_ROLL)
    append(reason, "%s=%s", printable(event->text).text, number(event->value).text);
  else
    append(reason, "%s %s%%: %s", printable(event->text).text, skm_number_text(event->amount * 100, 6).text,
           event->value != 0 ? "yes" : "no");
  add_reason(teller, reason);
  if (event->kind == SKM_EVENT_CHANCE && event->value == 0 && strcmp(event->text, "skip") == 0) {
    char text[LINE_BYTES] = "";
    append(text, "%s keeps the turn", fighter_name(teller, teller->turn_taker).text);
    say(teller, SKM_EVENT_ROLL, MOVE, teller->turn_taker, text);
  }
}

static void tell_wave(Teller *teller, const skm_event *event) {
  const skm_fight *fight = teller->fight;
  int count = skm_fight_count(fight, SKM_KIND_FIGHTER);
  if (skm_fight_fighter(fight, count - 1)->wave == 0)
    return;
  char text[LINE_BYTES] = "";
  append(text, "Wave %d", (int)event->value + 1);
  const char *separator = ": ";
  for (int i = 0; i < count; i++) {
    const skm_fighter *fighter = skm_fight_fighter(fight, i);
    if (fighter->side != SKM_MONSTERS || fighter->wave != (int)event->value)
      continue;
    bool fits = strlen(text) + 2 * (size_t)NAME_BYTES < LINE_BYTES;
    append(text, "%s%s", separator, fits ? fighter_name(teller, i).text : "...");
    separator = ", ";
    if (!fits)
      break;
  }
  say(teller, event->kind, HEADING, SKM_NONE, text);
}

static void tell_heading(Teller *teller, const skm_event *event) {
  static const char *const endings[] = {
      [SKM_WIN] = "The heroes win", [SKM_LOSS] = "The heroes lose", [SKM_DRAW] = "The fight is a draw"};
  char text[LINE_BYTES] = "";
  if (event->kind == SKM_EVENT_ROUND)
    append(text, "Round %d", event->round);
  else if (event->round == 0)
    append(text, "%s before the first round.", endings[(int)event->value]);
  else
    append(text, "%s in round %d.", endings[(int)event->value], event->round);
  say(teller, event->kind, HEADING, SKM_NONE, text);
}

static void tell_move(Teller *teller, const skm_event *event) {
  char text[LINE_BYTES] = "";
  Word subject = subject_name(teller, event);
  append(text, "%s ", fighter_name(teller, event->actor).text);
  if (event->kind == SKM_EVENT_SKIP)
    append(text, "loses the turn to %s", subject.text);
  else if (event->kind == SKM_EVENT_COMMIT)
    append(text, "plans %s", event->subject == SKM_NONE ? "to pass" : subject.text);
  else if (event->kind == SKM_EVENT_ACTION)
    append(text, "uses %s", subject.text);
  else if (event->subject == SKM_NONE)
    append(text, "passes");
  else
    append(text, "can no longer use %s, and passes", subject.text);
  if (event->target != SKM_NONE && event->target != event->actor)
    append(text, " on %s", fighter_name(teller, event->target).text);
  say(teller, event->kind, MOVE, event->actor, text);
  close_move(teller);
  teller->mover = event->kind == SKM_EVENT_ACTION ? event->actor : SKM_NONE;
}

static void word_damage(const Teller *teller, const skm_event *event, char *text) {
  append(text, " takes %s ", event->amount > 0 ? number(event->amount).text : "no");
  if (event->subject != SKM_NONE)
    append(text, "%s ", subject_name(teller, event).text);
  append(text, "damage");
  if (event->actor != SKM_NONE && event->actor != teller->mover)
    append(text, " from %s", fighter_name(teller, event->actor).text);
  if (event->amount > 0)
    append(text, " (%s hp left)", number(event->value).text);
}

static void word_change(const Teller *teller, const skm_event *event, char *text) {
  bool falls = event->amount < 0;
  Word stat = subject_name(teller, event);
  skm_digits size = number(fabs(event->amount));
  if (event->kind == SKM_EVENT_STAT && event->subject == STAT_HP)
    append(text, " %s %s %s", falls ? "loses" : "gains", size.text, stat.text);
  else
    append(text, "%s: %s %s%s", event->kind == SKM_EVENT_SHARED ? "shared" : "", stat.text, falls ? "-" : "+",
           size.text);
  append(text, falls && event->value >= 0 ? " (%s left)" : " (now %s)", number(event->value).text);
}

static void word_status(const Teller *teller, const skm_event *event, char *text) {
  append(text, " gets %s", subject_name(teller, event).text);
  if (event->amount > 1)
    append(text, " x%s", number(event->amount).text);
  if (event->value > 0)
    append(text, " for %s %s%s", number(event->value).text,
           teller->fight->model->statuses[event->subject]->rounds ? "round" : "turn",
           event->value > 1 ? "s" : "");
}

/* Goes on from the name of whom it is about. False for a kind of event that is no effect. */
static bool word_effect(const Teller *teller, const skm_event *event, char *text) {
  switch (event->kind) {
  case SKM_EVENT_MISS: append(text, " misses %s", fighter_name(teller, event->target).text); break;
  case SKM_EVENT_CRIT: append(text, " lands a critical hit (x%s)", number(event->amount).text); break;
  case SKM_EVENT_ABSORB:
    append(text, "'s shield absorbs %s (%s left)", number(event->amount).text, number(event->value).text);
    break;
  case SKM_EVENT_DAMAGE: word_damage(teller, event, text); break;
  case SKM_EVENT_HEAL:
    append(text, " regains %s hp (now %s)", event->amount > 0 ? number(event->amount).text : "no",
           number(event->value).text);
    break;
  case SKM_EVENT_STAT:
  case SKM_EVENT_SHARED: word_change(teller, event, text); break;
  case SKM_EVENT_INFLICT: word_status(teller, event, text); break;
  case SKM_EVENT_IMMUNE: append(text, " is immune to %s", subject_name(teller, event).text); break;
  case SKM_EVENT_STATUS_END:
    append(text, event->value != 0 ? " is cured of %s" : "'s %s wears off", subject_name(teller, event).text);
    break;
  case SKM_EVENT_FALL: append(text, " falls"); break;
  case SKM_EVENT_RISE: append(text, " rises"); break;
  default: return false;
  }
  return true;
}

static void tell_effect(Teller *teller, const skm_event *event) {
  if (event->kind == SKM_EVENT_STATUS_END && event->value == 0)
    close_move(teller);
  char text[LINE_BYTES] = "";
  int about = event->kind == SKM_EVENT_MISS || event->kind == SKM_EVENT_CRIT ? event->actor : event->target;
  append(text, "%s", fighter_name(teller, about).text);
  if (!word_effect(teller, event, text))
    return;
  credit_hook(teller, event);
  say(teller, event->kind, effect_depth(teller), about, text);
  teller->had_effect = true;
}

static void tell_event(Teller *teller, const skm_event *event) {
  switch (event->kind) {
  case SKM_EVENT_RULE:
  case SKM_EVENT_ROLL:
  case SKM_EVENT_CHANCE: note_reason(teller, event); break;
  case SKM_EVENT_HOOK: note_hook(teller, event); break;
  case SKM_EVENT_HIT: teller->hook = NULL; break;
  case SKM_EVENT_TURN:
    close_move(teller);
    teller->turn_taker = event->actor;
    break;
  case SKM_EVENT_WAVE:
    close_move(teller);
    tell_wave(teller, event);
    break;
  case SKM_EVENT_ROUND:
  case SKM_EVENT_END:
    close_move(teller);
    tell_heading(teller, event);
    break;
  case SKM_EVENT_SKIP:
  case SKM_EVENT_COMMIT:
  case SKM_EVENT_PASS:
  case SKM_EVENT_ACTION: tell_move(teller, event); break;
  default: tell_effect(teller, event);
  }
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
    else if (kind != SKM_EVENT_RULE && kind != SKM_EVENT_ROLL && kind != SKM_EVENT_CHANCE)
      break;
  }
  return secrets;
}

skm_status skm_story_tell(const skm_state *state, const skm_story_options *options, skm_line_fn tell,
                          void *context, skm_error *error) {
  skm_story_options given;
  skm_options_read(&given, sizeof given, options);
  Teller teller = {.fight = skm_state_fight(state),
                   .tell = tell,
                   .context = context,
                   .turn_taker = SKM_NONE,
                   .mover = SKM_NONE};
  for (int i = given.tell_secrets ? 0 : count_secrets(state); i < skm_state_event_count(state); i++)
    tell_event(&teller, skm_state_event(state, i));
  close_move(&teller);
  release_line(&teller);
  if (!teller.stopped)
    return SKM_OK;
  skm_error failure;
  return skm_finish(skm_fail(&failure, SKM_IO_ERROR, NOWHERE, "the story could not be written"), &failure,
                    error);
}
