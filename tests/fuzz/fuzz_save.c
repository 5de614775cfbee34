/* Restores the input as a save of the melee or the gauntlet, as it is and then with its checksum put right,
 * so that the fuzzer gets past that. Whatever restores must play on, and must save to something that
 * restores. */
#include "play/save.h"
#include "support/playing.h"

enum { MOST_STEPS = 100 };

static void restore_and_play(const skm_fight *fight, const char *text, size_t size) {
  skm_error error;
  skm_state *state = NULL;
  if (skm_state_restore(fight, text, size, NULL, &state, &error) != SKM_OK)
    return;
  Output saved = playing_save(state);
  skm_state *again = NULL;
  playing_require(skm_state_restore(fight, saved.bytes.items, saved.bytes.count, NULL, &again, &error),
                  &error);
  for (int step = 0; step < MOST_STEPS && skm_state_outcome(state) == SKM_OPEN; step++)
    if (playing_step(state, &error) != SKM_OK)
      break;
  skm_state_free(again);
  skm_output_free(&saved);
  skm_state_free(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static skm_fight *melee;
  static skm_fight *gauntlet;
  if (!melee) {
    melee = playing_compile_file(PLAYING_MELEE, "agi");
    gauntlet = playing_compile_file(PLAYING_GAUNTLET, NULL);
  }
  const char *text = (const char *)bytes;
  restore_and_play(melee, text, size);

  skm_error error;
  Lines lines = skm_lines_open((Source){"save", text, size}, NULL, &error);
  uint64_t sum = skm_save_checksum(&lines);
  Output mended = playing_text();
  skm_put_bytes(&mended, lines.source.text, (size_t)(lines.start - lines.source.text));
  skm_put_format(&mended, "\ncheck %016llx\n", (unsigned long long)sum);
  restore_and_play(melee, mended.bytes.items, mended.bytes.count);
  restore_and_play(gauntlet, mended.bytes.items, mended.bytes.count);
  skm_output_free(&mended);
  return 0;
}
