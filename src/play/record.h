/* The insides of a record, shared by its stepping, reading and writing. */
#ifndef SKM_PLAY_RECORD_H
#define SKM_PLAY_RECORD_H

#include "base/error.h"
#include "base/memory.h"
#include <skirmish/record.h>

enum { RECORD_FORMAT = 2, MOST_RECORDED_TURNS = 1000000 };

/* How far a fight has come. */
typedef struct Mark {
  int turn;
  uint64_t checksum; /* of every change so far */
} Mark;

typedef struct RecordedMove {
  skm_move move;
  uint32_t check; /* after the move */
  uint32_t line;  /* in the text that it was read from, or 0 */
} RecordedMove;

typedef struct RecordEnd {
  int turn;
  skm_outcome outcome;
  uint32_t check; /* only once the fight is over */
  uint32_t line;
  bool lacks_moves; /* the text counts other moves than it holds */
} RecordEnd;

struct skm_record {
  skm_allocator allocator;
  const skm_fight *fight;
  skm_fight *own_fight; /* if it was read */
  Arena arena;
  Source source;   /* only the name, of the text that it was read from */
  unsigned format; /* one that was read keeps its own, since its tactics drew as that format has them */
  uint64_t seed;
  bool *humans;
  VEC(RecordedMove) moves;
  RecordEnd end;

  skm_state *state;
  Mark mark;
  size_t position;
  bool diverged;
};

/* Words of the text, by skm_tactics, skm_side and EditKind. */
extern const char *const skm_record_tactics_words[3];
extern const char *const skm_record_side_words[2];
extern const char *const skm_record_edit_words[6];

#endif
