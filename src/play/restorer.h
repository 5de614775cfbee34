/* What the two halves of restoring share: restore.c reads the frame of a save, and restore_fighters.c what
 * each fighter holds. */
#ifndef SKM_PLAY_RESTORER_H
#define SKM_PLAY_RESTORER_H

#include "play/save.h"

typedef struct Restorer {
  Lines lines;
  skm_restore_options options;
  skm_error *error;
  const skm_fight *fight;
  skm_state *state;
  Machine *machine;
  double *cells;
  bool *listed, *queued; /* for each fighter */

  /* The fighter in hand: SKM_NONE if the fight no longer has it, whose lines are then only read. */
  int fighter;
  const char *name;
} Restorer;

/* A name in the save, and its number in the fight or SKM_NONE. */
typedef struct SavedName {
  const char *text;
  int index;
} SavedName;

/* Each is about the line in hand. The first fails, since the save no longer fits; the second tells the game
 * of a change, and fails if it will not have it. */
bool skm_refuse_save(Restorer *restorer, const char *format, ...) PRINTF_LIKE(2);
bool skm_adjust_save(Restorer *restorer, const char *format, ...) PRINTF_LIKE(2);

/* The same as the second, for a warning that `error` already holds. */
bool skm_warn_of_save(Restorer *restorer);

bool skm_read_saved_name(Restorer *restorer, skm_kind kind, SavedName *named);
bool skm_read_labelled(Lines *lines, const char *label, uint64_t most, uint64_t *value);

/* The shared stats, and then each fighter with its lines. */
bool skm_restore_fighters(Restorer *restorer);

static inline Place line_in_hand(const Restorer *restorer) {
  return (Place){.source = &restorer->lines.source, .line = restorer->lines.number, .column = 1};
}

static inline bool is_on_field(const Restorer *restorer, int fighter) {
  return fighter != SKM_NONE && machine_on_field(restorer->machine, (uint32_t)fighter);
}

static inline bool is_open(const Restorer *restorer) {
  return stop_outcome(restorer->machine->position.stop) == SKM_OPEN;
}

#endif
