/* Compiling and stepping fights in tests. A function that gives no status ends the program if it fails. */
#ifndef SKM_TESTS_PLAYING_H
#define SKM_TESTS_PLAYING_H

#include "base/output.h"
#include <glob.h>
#include <skirmish/record.h>

/* Prints the error and aborts, unless `status` is SKM_OK. */
void playing_require(skm_status status, const skm_error *error);

/* Each declares the stat, unless that is NULL. */
skm_fight *playing_compile(const char *yaml, const char *declared);
skm_fight *playing_compile_file(const char *path, const char *declared);

/* The paths of the example fights in the same order everywhere, for the caller to `globfree`. */
glob_t playing_examples(void);

/* Two fights that between them have something of every kind that a state can hold. */
#define PLAYING_GAUNTLET SOURCE_DIR "/tests/fixtures/gauntlet.yaml"
#define PLAYING_MELEE SOURCE_DIR "/tests/fixtures/melee.yaml"

/* A state at its first choice. */
skm_state *playing_start(const skm_fight *fight, uint64_t seed);

/* One step, by the tactics at a choice. */
skm_status playing_step(skm_state *state, skm_error *error);
skm_status playing_step_record(skm_record *record, skm_error *error);

/* Takes up to `steps` steps, and adds every field of their events to the checksum. */
uint64_t playing_checksum(uint64_t sum, skm_state *state, int steps);

/* Text gathered in memory with malloc, for the caller to `skm_output_free`. */
Output playing_text(void);
Output playing_save(const skm_state *state);
Output playing_record(const skm_record *record);

/* A copy of `text` with the first `old` replaced, for the caller to `skm_output_free`. */
Output playing_replace(const char *text, const char *old, const char *replacement);

#endif
