/* A record: a fight in progress that remembers its moves, so that it can be written down, played back and
 * taken back. Its text holds the fight's files, the edits made to them, the seed and the moves, and so stands
 * alone. One thread at a time may use a record.
 *
 * It works like a tape. After skm_record_read or skm_record_rewind the moves lie ahead, and skm_record_replay
 * steps through them. Any other step drops whatever lies ahead. A step that fails changes nothing, unless it
 * finds that the fight has left its record. */
#ifndef SKIRMISH_RECORD_H
#define SKIRMISH_RECORD_H

#include <skirmish/state.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_record skm_record;

typedef struct skm_move {
  int turn; /* see skm_record_turn */
  int fighter;
  skm_choice choice;
  bool by_tactics; /* made with skm_record_apply_tactics */
} skm_move;

/* An empty record of a fight that has not begun. The fight must outlive it. */
SKM_API skm_status skm_record_start(const skm_fight *fight, uint64_t seed, skm_record **record,
                                    skm_error *error);

/* Reads `size` bytes written by skm_record_write, and compiles the fight in them, which the record owns. No
 * other file is opened. `name` stands in messages; `allocator` may be NULL. SKM_BAD_INPUT, with the line, if
 * the text is damaged or cut short. Whether the moves fit the fight shows as they are replayed. */
SKM_API skm_status skm_record_read(const char *name, const char *text, size_t size,
                                   const skm_allocator *allocator, skm_record **record, skm_error *error);

/* Writes all of it, the moves that lie ahead too. Fails if the writer or the allocator does. */
SKM_API skm_status skm_record_write(const skm_record *record, const skm_writer *writer, skm_error *error);

SKM_API void skm_record_free(skm_record *record);

/* Where the fight stands, with the latest step's events. The pointer lasts until the next step or rewind. */
SKM_API const skm_state *skm_record_state(const skm_record *record);

SKM_API uint64_t skm_record_seed(const skm_record *record);

/* How many turns have begun, counting as one each `again`, each offer of a reaction or a replacement, and
 * each round in which nobody has a turn. */
SKM_API int skm_record_turn(const skm_record *record);

/* As skm_state_advance, skm_state_apply and skm_state_apply_tactics. SKM_OVER_LIMIT past 1,000,000 turns. */
SKM_API skm_status skm_record_advance(skm_record *record, skm_error *error);
SKM_API skm_status skm_record_apply(skm_record *record, skm_choice choice, skm_error *error);
SKM_API skm_status skm_record_apply_tactics(skm_record *record, skm_error *error);

/* All its moves, from 0; NULL out of range. A move lasts until the next step that is not a replay. */
SKM_API int skm_record_move_count(const skm_record *record);
SKM_API const skm_move *skm_record_move(const skm_record *record, int index);

/* How many of the moves have been made; the rest lie ahead. */
SKM_API int skm_record_position(const skm_record *record);

/* Goes back to before the fight began. Fails only for want of memory. */
SKM_API skm_status skm_record_rewind(skm_record *record, skm_error *error);

/* Takes the next recorded step, or sets `*done` if there is none. SKM_BAD_INPUT, naming the turn, if the
 * fight does not go as recorded; no step can follow that but a rewind. */
SKM_API skm_status skm_record_replay(skm_record *record, bool *done, skm_error *error);

/* Drops whatever lies ahead. To undo, rewind, replay up to the move, and cut. */
SKM_API void skm_record_cut(skm_record *record);

/* Notes whether a person plays the fighter, so that a resumed fight can hand it back. A number out of range
 * is ignored, and gives false. */
SKM_API void skm_record_set_human(skm_record *record, int fighter, bool human);
SKM_API bool skm_record_is_human(const skm_record *record, int fighter);

#ifdef __cplusplus
}
#endif
#endif
