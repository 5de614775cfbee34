/* What the learned player sees: a state as a sparse vector, and each move as rows of weights to look up. All
 * of it is derived from the layout of the compiled fight, so it knows no particular game. */
#ifndef SKM_LEARN_FEATURES_H
#define SKM_LEARN_FEATURES_H

#include "machine/machine.h"

/* An input that is not 0. */
typedef struct SparseInput {
  uint32_t index;
  float value;
} SparseInput;

/* The features of a move's target. Statuses share the last places in turn. */
enum { AIM_AT_SHARE, AIM_AT_SIZE, AIM_AT_LOW, AIM_AT_WEAKEST, AIM_AT_SELF, AIM_AT_STATUSES };
enum { TARGET_FEATURES = 16, STATUS_PLACES = TARGET_FEATURES - AIM_AT_STATUSES };

/* The first inputs. Then come one for each fighter as the chooser, one for each as still to act in this
 * round, one for each window, and the encoders'. */
enum { INPUT_BIAS, INPUT_HP_LEFT, INPUT_COMMITTING = INPUT_HP_LEFT + 2, INPUT_CHOOSER };

#define NO_ROW UINT32_MAX

/* One legal move. Fighters of one definition share their rows, so what one learns the others know. */
typedef struct MoveFeatures {
  uint32_t action_row;
  uint32_t target_row; /* for this action on this target; NO_ROW if the action leaves no choice of one */
  float score, chance; /* from the network: the logit and its softmax */
  float target[TARGET_FEATURES];
} MoveFeatures;

/* The least and the most that a cell was seen to hold. */
typedef struct CellRange {
  double low, high;
  uint32_t knots; /* the most that it may have; 0 leaves that to the size of the fight */
} CellRange;

typedef enum CellEncoding {
  ENCODE_NONE,
  ENCODE_FLAG,   /* one input */
  ENCODE_LABEL,  /* a number that names something: one-hot */
  ENCODE_PLAN,   /* a label that only its own side sees */
  ENCODE_AMOUNT, /* one input for the amount itself, and the two nearest knots of a piecewise-linear basis */
  ENCODE_HP,     /* the same, with the knots closer together near 0 */
  ENCODINGS
} CellEncoding;

/* How the policy sees a kind of cell. A flag that can pass 1 is seen as an amount. */
typedef struct CellFeature {
  CellKind kind;
  CellEncoding encoding;
  const char *word; /* names it in a stored player */
  int subject_kind; /* an skm_kind, or SKM_NONE */
} CellFeature;

/* NULL if the cell is not seen. */
const CellFeature *skm_cell_feature(const CellInfo *info);

/* How one cell becomes inputs. A cell that holds `low` gives none. */
typedef struct CellEncoder {
  CellEncoding kind;
  Cell cell;
  skm_side side;
  uint32_t first_input, input_count, last_knot;
  double low;
  float scale; /* takes low + 1 .. high to 0 .. 1 */
} CellEncoder;

typedef struct SeenStatus {
  uint32_t status;
  Cell row;
  uint32_t place; /* among a target's features */
} SeenStatus;

typedef struct Features {
  const skm_fight *fight;
  CellRange *ranges;     /* of each cell of the state */
  CellEncoder *encoders; /* in the order of their kinds */
  const CellEncoder *ends[ENCODINGS];
  uint32_t encoder_count;
  uint32_t input_count, most_inputs; /* in all, and at once */
  uint32_t action_rows, target_rows;
  uint32_t *first_rows;     /* of each played fighter's actions, which a row for passing follows; or NO_ROW */
  uint32_t *target_classes; /* of each fighter */
  uint32_t class_count;
  Window *windows;
  uint32_t *stop_windows; /* by row: which of those a reaction or a replacement is */
  uint32_t window_count;
  SeenStatus *statuses;
  uint32_t status_count;
  double *full_hp; /* of each fighter */
  double side_hp[2], largest_hp[2];
} Features;

static inline uint32_t first_window_input(const Features *features) {
  return INPUT_CHOOSER + 2 * features->fight->fighter_count;
}

/* Keeps `ranges`, and fills in their knots. False if memory is refused. */
bool skm_features_make(Features *features, Arena *arena, const skm_fight *fight, const bool *perfect,
                       CellRange *ranges);

/* The share of its full hp that a side has left, waves to come included. */
double skm_features_hp_left(const Features *features, const double *cells, skm_side side);

/* The state as its chooser may see it. Returns how many inputs it stored. */
uint32_t skm_features_read_state(const Features *features, const Machine *machine, SparseInput *inputs);

/* The features of each move that the machine has listed. */
void skm_features_read_moves(const Features *features, const Machine *machine, MoveFeatures *moves);

#endif
