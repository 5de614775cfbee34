#include "play/events.h"

#include "base/output.h"
#include "machine/fight.h"
#include "script/built_ins.h"
#include <skirmish/story.h>

#define ABOUT_ACTION .subject = "action", .subject_kind = SKM_KIND_ACTION
#define ABOUT_STATUS .subject = "status", .subject_kind = SKM_KIND_STATUS

static const EventShape shapes[] = {
    [SKM_EVENT_WAVE] = {"wave", .value = "wave"},
    [SKM_EVENT_ROUND] = {.name = "round"},
    [SKM_EVENT_TURN] = {.name = "turn"},
    [SKM_EVENT_SKIP] = {"skip", ABOUT_STATUS},
    [SKM_EVENT_RULE] = {.name = "rule"},
    [SKM_EVENT_COMMIT] = {"commit", ABOUT_ACTION},
    [SKM_EVENT_PASS] = {"pass", ABOUT_ACTION},
    [SKM_EVENT_ACTION] = {"action", ABOUT_ACTION},
    [SKM_EVENT_ROLL] = {"roll", .value = "result", .text = "dice"},
    [SKM_EVENT_CHANCE] = {"chance", .amount = "chance", .value = "came_up", .text = "of"},
    [SKM_EVENT_HIT] = {"hit", ABOUT_ACTION},
    [SKM_EVENT_MISS] = {"miss", ABOUT_ACTION, .checked = true},
    [SKM_EVENT_CRIT] = {"crit", .amount = "multiplier"},
    [SKM_EVENT_ABSORB] = {"absorb", .amount = "amount", .value = "shield", .checked = true},
    [SKM_EVENT_DAMAGE] = {"damage", .subject = "element", .subject_kind = SKM_KIND_ELEMENT,
                          .amount = "amount", .value = "hp", .checked = true},
    [SKM_EVENT_HEAL] = {"heal", .amount = "amount", .value = "hp", .checked = true},
    [SKM_EVENT_STAT] = {"stat", .subject = "stat", .subject_kind = SKM_KIND_STAT, .amount = "change",
                        .value = "value", .checked = true},
    [SKM_EVENT_SHARED] = {"shared", .subject = "stat", .subject_kind = SKM_KIND_SHARED, .amount = "change",
                          .value = "value", .checked = true},
    [SKM_EVENT_INFLICT] = {"inflict", ABOUT_STATUS, .amount = "stacks", .value = "count", .checked = true},
    [SKM_EVENT_IMMUNE] = {"immune", ABOUT_STATUS},
    [SKM_EVENT_STATUS_END] = {"status_end", ABOUT_STATUS, .value = "cured", .checked = true},
    [SKM_EVENT_HOOK] = {"hook", ABOUT_STATUS, .text = "hook"},
    [SKM_EVENT_FALL] = {"fall", .checked = true},
    [SKM_EVENT_RISE] = {"rise", .checked = true},
    [SKM_EVENT_END] = {"end", .value = "outcome", .checked = true},
    [SKM_EVENT_COMPARE] = {"compare", .amount = "total", .value = "against", .text = "by"},
    [SKM_EVENT_REACT] = {"react", .text = "window"},
    [SKM_EVENT_CANCEL] = {"cancel", ABOUT_ACTION},
    [SKM_EVENT_SWAP] = {"swap", .amount = "actor_position", .value = "target_position"},
    [SKM_EVENT_CARD] = {"card", ABOUT_ACTION},
    [SKM_EVENT_SHUFFLE] = {.name = "shuffle"},
    [SKM_EVENT_TICKS] = {"ticks", .amount = "ticks", .value = "left"},
};
_Static_assert(COUNT_OF(shapes) == SKM_EVENT_TICKS + 1, "every kind of event needs a shape");

const EventShape *skm_event_shape(skm_event_kind kind) {
  return &shapes[kind];
}

const char *skm_event_kind_name(skm_event_kind kind) {
  return (size_t)kind < COUNT_OF(shapes) ? shapes[kind].name : NULL;
}

const char *skm_event_subject_name(const skm_fight *fight, const skm_event *event) {
  const EventShape *shape = &shapes[event->kind];
  return shape->subject ? skm_fight_name(fight, shape->subject_kind, event->subject) : NULL;
}

const char *skm_outcome_name(skm_outcome outcome) {
  static const char *const names[] = {"open", "win", "loss", "draw"};
  return (size_t)outcome < COUNT_OF(names) ? names[outcome] : NULL;
}

static void put_text_field(Output *output, const char *key, const char *text) {
  if (!key || !text)
    return;
  skm_put_format(output, ", \"%s\": ", key);
  skm_put_json_string(output, text);
}

static void put_number_field(Output *output, const char *key, double number) {
  if (!key)
    return;
  skm_put_format(output, ", \"%s\": ", key);
  skm_put_json_number(output, number);
}

/* Rules and waves are numbered from 1 here, as they are in the story. */
static void put_value(Output *output, const skm_fight *fight, const skm_event *event, const char *key) {
  switch (event->kind) {
  case SKM_EVENT_RULE: put_number_field(output, "rule", event->subject + 1); break;
  case SKM_EVENT_WAVE: put_number_field(output, key, skm_fight_wave_number(fight, (int)event->value)); break;
  case SKM_EVENT_CARD:
    put_text_field(output, "from",
                   event->amount == (double)SKM_NONE ? NULL : skm_pile_names[(int)event->amount]);
    put_text_field(output, "to", event->value == (double)SKM_NONE ? NULL : skm_pile_names[(int)event->value]);
    break;
  case SKM_EVENT_END: put_text_field(output, key, skm_outcome_name((skm_outcome)event->value)); break;
  case SKM_EVENT_CHANCE:
  case SKM_EVENT_STATUS_END:
    skm_put_format(output, ", \"%s\": %s", key, event->value != 0 ? "true" : "false");
    break;
  default: put_number_field(output, key, event->value);
  }
}

static void put_event(Output *output, const skm_fight *fight, const skm_event *event) {
  const EventShape *shape = &shapes[event->kind];
  skm_put_format(output, "{\"event\": \"%s\", \"round\": %d", shape->name, event->round);
  put_text_field(output, "actor", skm_fight_name(fight, SKM_KIND_FIGHTER, event->actor));
  put_text_field(output, "target", skm_fight_name(fight, SKM_KIND_FIGHTER, event->target));
  put_text_field(output, shape->subject, skm_event_subject_name(fight, event));
  put_text_field(output, shape->text, event->text);
  put_number_field(output, shape->amount, event->amount);
  put_value(output, fight, event, shape->value);
  skm_put(output, "}\n");
}

skm_status skm_story_write_json(const skm_state *state, const skm_writer *writer, skm_error *error) {
  const skm_fight *fight = skm_state_fight(state);
  Output output = {.allocator = fight->arena.allocator, .writer = writer};
  for (int i = 0; i < skm_state_event_count(state); i++)
    put_event(&output, fight, skm_state_event(state, i));
  skm_error failure;
  return skm_finish(skm_output_close(&output, &failure), &failure, error);
}
