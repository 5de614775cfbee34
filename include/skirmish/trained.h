/* A trained search player, to keep and to ship with a game. Put one in `skm_odds_options.trained`, and it
 * takes the place of training wherever the search player plays; with SKM_SEARCH that is always.
 *
 * It knows fighters, actions and stats by name, so it outlives a balance patch, though it plays best in the
 * fight that it was trained on. A call that uses it gives SKM_BAD_INPUT if a perfect player has an action
 * that it never learnt. It never changes, so threads may share it, and it must outlive the calls, players and
 * matches that use it. docs/strategy.md gives the format. */
#ifndef SKIRMISH_TRAINED_H
#define SKIRMISH_TRAINED_H

#include <skirmish/odds.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_trained skm_trained;

/* Trains for the fight's perfect players, which takes seconds. Of the options it reads `effort`, `seed`,
 * `threads`, `max_turns` and `progress`. It does not need the fight to live on. SKM_BAD_INPUT if no perfect
 * player has a choice to make. */
SKM_API skm_status skm_trained_create(const skm_fight *fight, const skm_odds_options *options,
                                      skm_trained **trained, skm_error *error);

/* Writes it as text. Fails if the writer or the allocator does. */
SKM_API skm_status skm_trained_write(const skm_trained *trained, const skm_writer *writer, skm_error *error);

/* Reads `size` bytes of that text. `name` stands in messages; `allocator` may be NULL. SKM_BAD_INPUT, with
 * the line, if the text is damaged or cut short. */
SKM_API skm_status skm_trained_read(const char *name, const char *text, size_t size,
                                    const skm_allocator *allocator, skm_trained **trained, skm_error *error);

SKM_API void skm_trained_free(skm_trained *trained);

#ifdef __cplusplus
}
#endif
#endif
