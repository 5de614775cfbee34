/* Reads the input as a record and plays it back, telling the story. Whatever is read must write to something
 * that reads again. */
#include "support/playing.h"

#include <skirmish/story.h>

enum { MOST_STEPS = 200 };

static bool keep_line(void *context, const skm_line *line) {
  skm_put_format(context, "%s %s\n", line->text, line->why);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  skm_error error;
  skm_record *record = NULL;
  if (skm_record_read("input", (const char *)bytes, size, NULL, &record, &error) != SKM_OK)
    return 0;
  Output story = playing_text();
  skm_writer writer = skm_output_writer(&story);
  bool done = false;
  for (int step = 0; step < MOST_STEPS && !done && skm_record_replay(record, &done, &error) == SKM_OK;
       step++) {
    story.bytes.count = 0;
    playing_require(skm_story_tell(skm_record_state(record), NULL, keep_line, &story, &error), &error);
    playing_require(skm_story_write_json(skm_record_state(record), &writer, &error), &error);
  }
  Output text = playing_record(record);
  skm_record *again = NULL;
  playing_require(skm_record_read("output", text.bytes.items, text.bytes.count, NULL, &again, &error),
                  &error);
  skm_record_free(again);
  skm_output_free(&text);
  skm_output_free(&story);
  skm_record_free(record);
  return 0;
}
