#include "support/playing.h"

#include "base/checksum.h"
#include <skirmish/save.h>
#include <stdio.h>
#include <stdlib.h>

void playing_require(skm_status status, const skm_error *error) {
  if (status == SKM_OK)
    return;
  fprintf(stderr, "%s:%d: %s\n%s\n", error->file, error->line, error->message, error->hint);
  abort();
}

static skm_fight *compile(skm_definition *definition, const char *declared) {
  skm_error error;
  skm_fight *fight = NULL;
  if (declared)
    playing_require(skm_definition_declare_stat(definition, declared, &error), &error);
  playing_require(skm_fight_compile(definition, &fight, &error), &error);
  skm_definition_free(definition);
  return fight;
}

skm_fight *playing_compile(const char *yaml, const char *declared) {
  skm_error error;
  skm_definition *definition = NULL;
  playing_require(skm_definition_load("fight.yaml", yaml, strlen(yaml), NULL, &definition, &error), &error);
  return compile(definition, declared);
}

skm_fight *playing_compile_file(const char *path, const char *declared) {
  skm_error error;
  skm_definition *definition = NULL;
  playing_require(skm_definition_load_file(path, NULL, &definition, &error), &error);
  return compile(definition, declared);
}

glob_t playing_examples(void) {
  glob_t examples;
  if (glob(SOURCE_DIR "/examples/*.yaml", 0, NULL, &examples) != 0) {
    fputs("no example was found\n", stderr);
    abort();
  }
  return examples;
}

skm_state *playing_start(const skm_fight *fight, uint64_t seed) {
  skm_error error;
  skm_state *state = NULL;
  playing_require(skm_state_start(fight, seed, &state, &error), &error);
  while (skm_state_outcome(state) == SKM_OPEN && skm_state_chooser(state) == SKM_NONE)
    playing_require(skm_state_advance(state, &error), &error);
  return state;
}

skm_status playing_step(skm_state *state, skm_error *error) {
  return skm_state_chooser(state) == SKM_NONE ? skm_state_advance(state, error)
                                              : skm_state_apply_tactics(state, NULL, error);
}

skm_status playing_step_record(skm_record *record, skm_error *error) {
  return skm_state_chooser(skm_record_state(record)) == SKM_NONE ? skm_record_advance(record, error)
                                                                 : skm_record_apply_tactics(record, error);
}

static uint64_t add_event(uint64_t sum, const skm_event *event) {
  const double fields[] = {event->kind,    event->round,  event->actor, event->target,
                           event->subject, event->amount, event->value};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    sum = checksum_number(sum, fields[i]);
  return checksum_text(sum, event->text ? event->text : "");
}

uint64_t playing_checksum(uint64_t sum, skm_state *state, int steps) {
  skm_error error;
  for (; steps > 0 && skm_state_outcome(state) == SKM_OPEN; steps--) {
    playing_require(playing_step(state, &error), &error);
    for (int i = 0; i < skm_state_event_count(state); i++)
      if (skm_state_event(state, i)->kind != SKM_EVENT_COMPARE) /* the pinned sums are older than it */
        sum = add_event(sum, skm_state_event(state, i));
  }
  return sum;
}

Output playing_text(void) {
  return (Output){.allocator = skm_allocator_or_default(NULL)};
}

Output playing_save(const skm_state *state) {
  skm_error error;
  Output text = playing_text();
  skm_writer writer = skm_output_writer(&text);
  playing_require(skm_state_save(state, &writer, &error), &error);
  return text;
}

Output playing_record(const skm_record *record) {
  skm_error error;
  Output text = playing_text();
  skm_writer writer = skm_output_writer(&text);
  playing_require(skm_record_write(record, &writer, &error), &error);
  return text;
}

Output playing_replace(const char *text, const char *old, const char *replacement) {
  const char *found = strstr(text, old);
  if (!found) {
    fprintf(stderr, "`%s` is not in:\n%s\n", old, text);
    abort();
  }
  Output changed = playing_text();
  skm_put_bytes(&changed, text, (size_t)(found - text));
  skm_put(&changed, replacement);
  skm_put(&changed, found + strlen(old));
  return changed;
}
