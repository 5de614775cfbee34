/* Reads the input as a trained player, as it is and then with its checksum put right, so that the fuzzer gets
 * past that. Whatever is read must write to something that reads, and must play or be refused. */
#include "learn/trained.h"
#include "support/playing.h"
#include <stdlib.h>
#include <string.h>

static void read_and_play(const skm_fight *fight, const char *text, size_t size, skm_error *error) {
  skm_trained *trained = NULL;
  if (skm_trained_read("player", text, size, NULL, &trained, error) != SKM_OK)
    return;
  Output written = playing_text();
  skm_writer writer = skm_output_writer(&written);
  skm_trained *again = NULL;
  playing_require(skm_trained_write(trained, &writer, error), error);
  playing_require(skm_trained_read("again", written.bytes.items, written.bytes.count, NULL, &again, error),
                  error);
  skm_odds_options options = {
      .size = sizeof options, .approach = SKM_SEARCH, .fights = 10, .max_turns = 100, .trained = trained};
  skm_odds *odds = NULL;
  skm_status status = skm_odds_compute(fight, &options, &odds, error);
  if (status != SKM_OK && status != SKM_BAD_INPUT)
    abort();
  skm_odds_free(odds);
  skm_trained_free(again);
  skm_output_free(&written);
  skm_trained_free(trained);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static skm_fight *fight;
  if (!fight)
    fight = playing_compile_file(SOURCE_DIR "/tests/fixtures/sparring.yaml", NULL);
  const char *text = (const char *)bytes;
  skm_error error = {0};
  read_and_play(fight, text, size, &error);

  const char *expected = strstr(error.hint, "end ");
  size_t kept = size;
  while (kept > 0 && !(size - kept >= 4 && memcmp(text + kept - 1, "\nend", 4) == 0))
    kept--;
  if (!expected || kept == 0)
    return 0;
  Output mended = playing_text();
  skm_put_bytes(&mended, text, kept);
  skm_put_format(&mended, "%.20s\n", expected);
  read_and_play(fight, mended.bytes.items, mended.bytes.count, &error);
  skm_output_free(&mended);
  return 0;
}
