#include "support/classic.h"

#include "base/output.h"
#include <string.h>

typedef struct Answers {
  Output output;
  skm_error error;
} Answers;

static skm_status gather(StreamAnswerer answer, Feed feed, const skm_classic_options *options,
                         Answers *answers) {
  *answers = (Answers){.output = {.allocator = skm_allocator_or_default(NULL)}};
  skm_put(&answers->output, "");
  skm_reader reader = harness_reader(&feed);
  skm_writer writer = skm_output_writer(&answers->output);
  return answer(&reader, options, &writer, &answers->error);
}

bool classic_is_alike_in_pieces(StreamAnswerer answer, Feed feed, const skm_classic_options *options) {
  Answers whole;
  Answers pieces;
  skm_status status = gather(answer, (Feed){feed.bytes, feed.size, 0}, options, &whole);
  bool is_alike = gather(answer, feed, options, &pieces) == status &&
                  strcmp(whole.output.bytes.items, pieces.output.bytes.items) == 0 &&
                  whole.error.line == pieces.error.line && whole.error.column == pieces.error.column;
  skm_output_free(&whole.output);
  skm_output_free(&pieces.output);
  return is_alike;
}

bool classic_survives_refusals(StreamAnswerer answer, const char *text) {
  for (size_t refuse = 1;; refuse++) {
    Stingy stingy = {.refuse = refuse};
    skm_allocator allocator = harness_allocator(&stingy);
    skm_classic_options options = {sizeof options, &allocator, .log = true};
    Answers answers;
    skm_status status = gather(answer, (Feed){text, strlen(text), 0}, &options, &answers);
    skm_output_free(&answers.output);
    if (stingy.held > 0)
      return false;
    if (stingy.requests < refuse)
      return status == SKM_OK && refuse > 1;
    if (status != SKM_NO_MEMORY)
      return false;
  }
}
