/* The promise that one seed gives one fight, with any compiler, flags and threads. The threads share each
 * fight, so this is also what ThreadSanitizer watches. */
#include "base/checksum.h"
#include "base/threads.h"
#include "machine/state.h"
#include "support/playing.h"
#include "support/unit.h"

#include <inttypes.h>
#include <skirmish/save.h>
#include <skirmish/story.h>
#include <stdatomic.h>

/* If these change, records and saves that users hold go wrong. The first is for those of format 1. */
#define FORMAT_1_HASH UINT64_C(0xB2A8EBAC235CC299)
#define PINNED_HASH UINT64_C(0x0F96E95FEE238EAD)

/* The fights that the hashes are over, as they were when format 1 was released. */
#define FIGHTS SOURCE_DIR "/tests/fixtures/format-1-fights/*.yaml"

enum { SEEDS = 48, STEPS_BEFORE_SAVE = 5, MOST_STEPS = 400 };

typedef struct Job {
  const skm_fight *fight;
  bool format_1;
  atomic_int next_seed;
  uint64_t sums[SEEDS];
} Job;

static bool ignore_line(void *context, const skm_line *line) {
  (void)context;
  (void)line;
  return true;
}

/* On the way it uses each part of the API that reads the shared fight. */
static uint64_t play(const skm_fight *fight, uint64_t seed, bool format_1) {
  skm_error error;
  skm_state *state = NULL;
  skm_state *restored = NULL;
  playing_require(skm_state_start(fight, seed, &state, &error), &error);
  state->machine->position.format_1 = format_1;
  uint64_t sum = playing_checksum(EMPTY_CHECKSUM, state, STEPS_BEFORE_SAVE);
  playing_require(skm_story_tell(state, NULL, ignore_line, NULL, &error), &error);
  skm_state_why_not(state, (skm_choice){0, SKM_NONE}, NULL);
  Output save = playing_save(state);
  playing_require(skm_state_restore(fight, save.bytes.items, save.bytes.count, NULL, &restored, &error),
                  &error);
  sum = playing_checksum(sum, restored, MOST_STEPS);
  skm_output_free(&save);
  skm_state_free(restored);
  skm_state_free(state);
  return sum;
}

static void work(void *context, int worker) {
  (void)worker;
  Job *job = context;
  for (int seed = 0; (seed = atomic_fetch_add(&job->next_seed, 1)) < SEEDS;)
    job->sums[seed] = play(job->fight, (uint64_t)seed, job->format_1);
}

static uint64_t add_fight(uint64_t hash, const char *path, int threads, bool format_1) {
  skm_fight *fight = playing_compile_file(path, NULL);
  Job job = {.fight = fight, .format_1 = format_1};
  skm_run_workers(threads, work, &job);
  for (int seed = 0; seed < SEEDS; seed++)
    for (int shift = 0; shift < 64; shift += 8)
      hash = checksum_byte(hash, (unsigned char)(job.sums[seed] >> shift));
  skm_fight_free(fight);
  return hash;
}

static void check_hash(int threads, bool format_1, uint64_t pinned) {
  glob_t fights;
  assert_int_equal(glob(FIGHTS, 0, NULL, &fights), 0);
  uint64_t hash = add_fight(EMPTY_CHECKSUM, PLAYING_MELEE, threads, format_1);
  for (size_t i = 0; i < fights.gl_pathc; i++)
    hash = add_fight(hash, fights.gl_pathv[i], threads, format_1);
  globfree(&fights);
  if (hash != pinned)
    fail_msg("the events hash to 0x%016" PRIX64, hash);
}

static void events_are_as_pinned_on_one_thread(void **unused) {
  (void)unused;
  check_hash(1, false, PINNED_HASH);
}

static void events_are_as_pinned_on_eight_threads(void **unused) {
  (void)unused;
  check_hash(8, false, PINNED_HASH);
}

static void fights_begun_in_format_1_go_on_as_they_did(void **unused) {
  (void)unused;
  check_hash(1, true, FORMAT_1_HASH);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(events_are_as_pinned_on_one_thread),
      cmocka_unit_test(events_are_as_pinned_on_eight_threads),
      cmocka_unit_test(fights_begun_in_format_1_go_on_as_they_did),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
