/* Saves: a state as text, with its dice, that any machine and any later version can restore. Everything in it
 * is keyed by name, so it outlives a balance patch. docs/saves.md gives the format and the rules. */
#ifndef SKIRMISH_SAVE_H
#define SKIRMISH_SAVE_H

#include <skirmish/state.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes the state, but not its fight or its events. It counts as reading the state. Fails if the writer or
 * the allocator does. */
SKM_API skm_status skm_state_save(const skm_state *state, const skm_writer *writer, skm_error *error);

typedef struct skm_restore_options {
  size_t size;      /* sizeof(skm_restore_options) */
  const char *name; /* of the save, for messages; default "save" */
  /* Told of each thing that is changed to fit a patched fight, such as hp above a lowered max_hp. The warning
   * lasts for the call. Returning false refuses the save, with that warning as the error. */
  bool (*adjusted)(void *context, const skm_error *warning);
  void *adjusted_context;
} skm_restore_options;

/* A new state of `fight` from `size` bytes of a save; threads may restore at once. In an unchanged fight it
 * goes on exactly as the saved state would have. SKM_BAD_INPUT, saying why, if the save is damaged or no
 * longer fits. */
SKM_API skm_status skm_state_restore(const skm_fight *fight, const char *text, size_t size,
                                     const skm_restore_options *options, skm_state **state, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
