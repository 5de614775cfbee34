#include "learn/features.h"

#include "base/assert.h"
#include "base/lists.h"
#include "script/arithmetic.h"
#include <math.h>
#include <string.h>

enum {
  MOST_CLASSES = 12,
  MOST_LABELS = 16,
  FEW_AMOUNTS = 10, /* up to this many, each gets FINE_KNOTS */
  FINE_KNOTS = 16,
  COARSE_KNOTS = 5,
  INPUTS_A_CELL = 3
};

/* The kinds of cell that the policy sees. A word is a part of the stored format, and never changes. */
static const CellFeature CELL_FEATURES[] = {
    {CELL_STAT, ENCODE_AMOUNT, "stat", SKM_KIND_STAT},
    {CELL_SHARED, ENCODE_AMOUNT, "shared", SKM_KIND_SHARED},
    {CELL_STATUS, ENCODE_FLAG, "status", SKM_KIND_STATUS},
    {CELL_STACKS, ENCODE_FLAG, "stacks", SKM_KIND_STATUS},
    {CELL_SOURCE, ENCODE_LABEL, "source", SKM_KIND_STATUS},
    {CELL_COOLDOWN, ENCODE_FLAG, "cooldown", SKM_KIND_ACTION},
    {CELL_WAVE, ENCODE_LABEL, "wave", SKM_NONE},
    {CELL_ROUND, ENCODE_AMOUNT, "round", SKM_NONE},
    {CELL_PLAN, ENCODE_PLAN, "plan", SKM_NONE},
    {CELL_PLAN_TARGET, ENCODE_PLAN, "plan_target", SKM_NONE},
    {CELL_DRAW_PILE, ENCODE_FLAG, "draw_pile", SKM_KIND_ACTION},
    {CELL_HAND, ENCODE_FLAG, "hand", SKM_KIND_ACTION},
    {CELL_DISCARD_PILE, ENCODE_FLAG, "discard_pile", SKM_KIND_ACTION},
    {CELL_WAVE_ROUND, ENCODE_AMOUNT, "wave_round", SKM_NONE},
    {CELL_TICKS, ENCODE_AMOUNT, "ticks", SKM_NONE},
    {CELL_LATE, ENCODE_FLAG, "late", SKM_NONE},
    {CELL_ACTION, ENCODE_LABEL, "action", SKM_NONE},
    {CELL_WINDOW_OTHER, ENCODE_LABEL, "window_other", SKM_NONE},
    {CELL_WINDOW_AMOUNT, ENCODE_AMOUNT, "window_amount", SKM_NONE},
    {CELL_WINDOW_DETAIL, ENCODE_LABEL, "window_detail", SKM_NONE},
    {CELL_STANDS, ENCODE_FLAG, "stands", SKM_NONE},
};

/* Every kind that is neither derived nor internal is above, but for the pass of the commitments. */
const CellFeature *skm_cell_feature(const CellInfo *info) {
  for (size_t i = 0; info->varies && i < COUNT_OF(CELL_FEATURES); i++)
    if (CELL_FEATURES[i].kind == info->kind)
      return &CELL_FEATURES[i];
  return NULL;
}

static bool is_interruption(Stop stop) {
  return stop_kind(stop) == STOP_REACTION || stop_kind(stop) == STOP_REPLACEMENT;
}

static CellEncoding encoding_of(const CellInfo *info, CellRange range) {
  const CellFeature *feature = skm_cell_feature(info);
  if (!feature)
    return ENCODE_NONE;
  if (info->kind == CELL_STAT && info->subject == STAT_HP && range.high > 1)
    return ENCODE_HP;
  return feature->encoding == ENCODE_FLAG && range.high > 1 ? ENCODE_AMOUNT : feature->encoding;
}

static CellEncoder make_encoder(const Features *features, Cell cell, CellRange range) {
  const CellInfo *info = &features->fight->cells[cell];
  CellEncoder encoder = {
      .kind = encoding_of(info, range), .cell = cell, .first_input = features->input_count};
  if (encoder.kind == ENCODE_PLAN)
    encoder.side = (uint32_t)info->fighter <= features->fight->heroes.last ? SKM_HEROES : SKM_MONSTERS;
  if (encoder.kind != ENCODE_AMOUNT && encoder.kind != ENCODE_HP) {
    encoder.input_count = encoder.kind == ENCODE_FLAG ? 1 : MOST_LABELS;
    return encoder;
  }
  encoder.low = smaller(range.low, 0);
  if (encoder.kind == ENCODE_AMOUNT && range.low > range.high / 2)
    encoder.low = range.low - 1;
  double steps = larger(range.high - encoder.low - 1, 1);
  encoder.scale = (float)(1 / steps);
  encoder.last_knot = (uint32_t)smaller(steps, range.knots - 1);
  if (encoder.last_knot == steps)
    encoder.kind = ENCODE_AMOUNT; /* a knot for each value */
  encoder.input_count = encoder.last_knot + 3;
  return encoder;
}

static bool make_encoders(Features *features, Arena *arena) {
  const skm_fight *fight = features->fight;
  CellRange *ranges = features->ranges;
  uint32_t amounts = 0;
  for (Cell cell = 0; cell < fight->state_size; cell++)
    amounts += encoding_of(&fight->cells[cell], ranges[cell]) >= ENCODE_AMOUNT;
  features->encoders = ARENA_NEW(arena, CellEncoder, fight->state_size);
  if (!features->encoders)
    return false;
  features->input_count = first_window_input(features) + features->window_count;
  for (Cell cell = 0; cell < fight->state_size; cell++)
    if (ranges[cell].knots == 0)
      ranges[cell].knots = amounts <= FEW_AMOUNTS ? FINE_KNOTS : COARSE_KNOTS;
  for (CellEncoding kind = ENCODE_FLAG; kind < ENCODINGS; kind++) {
    for (Cell cell = 0; cell < fight->state_size; cell++) {
      CellEncoder encoder = make_encoder(features, cell, ranges[cell]);
      if (encoder.kind != kind)
        continue;
      features->encoders[features->encoder_count++] = encoder;
      features->input_count += encoder.input_count;
    }
    features->ends[kind] = features->encoders + features->encoder_count;
  }
  features->most_inputs = INPUT_CHOOSER + 2 + fight->fighter_count + INPUTS_A_CELL * features->encoder_count;
  return true;
}

/* The first fighter of the same definition and side; among the `free`, if that is not NULL. */
static uint32_t first_twin(const skm_fight *fight, const bool *perfect, uint32_t fighter) {
  const Fighter *self = &fight->fighters[fighter];
  uint32_t twin = 0;
  while (fight->fighters[twin].definition != self->definition ||
         fight->fighters[twin].about.side != self->about.side || (perfect && !perfect[twin]))
    twin++;
  return twin;
}

static void number_rows(Features *features, const bool *perfect) {
  const skm_fight *fight = features->fight;
  uint32_t classes = 0;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    uint32_t twin = fight->fighter_count <= MOST_CLASSES ? fighter : first_twin(fight, NULL, fighter);
    features->target_classes[fighter] =
        twin < fighter ? features->target_classes[twin] : classes++ % MOST_CLASSES;
    features->first_rows[fighter] = NO_ROW;
    if (!perfect[fighter])
      continue;
    twin = first_twin(fight, perfect, fighter);
    features->first_rows[fighter] = twin < fighter ? features->first_rows[twin] : features->action_rows;
    if (twin == fighter)
      features->action_rows += (uint32_t)fight->fighters[fighter].about.action_count + 1;
  }
  features->class_count = classes < MOST_CLASSES ? classes : MOST_CLASSES;
  features->target_rows = features->action_rows * features->class_count;
}

/* A replacement counts as a window too, of the kind WINDOW_NONE. */
static bool number_windows(Features *features, Arena *arena) {
  const skm_fight *fight = features->fight;
  if (!fight->has_reactions && !fight->has_bench)
    return true;
  features->windows = ARENA_NEW(arena, Window, fight->stop_count);
  features->stop_windows = ARENA_NEW(arena, uint32_t, fight->stop_count);
  if (!features->windows || !features->stop_windows)
    return false;
  for (uint32_t row = 0; row < fight->stop_count; row++) {
    if (!is_interruption(fight->stops[row].stop))
      continue;
    uint32_t number = 0;
    while (number < features->window_count &&
           !skm_same_window(features->windows[number], fight->stops[row].window))
      number++;
    features->windows[number] = fight->stops[row].window;
    features->window_count += number == features->window_count;
    features->stop_windows[row] = number;
  }
  return true;
}

bool skm_features_make(Features *features, Arena *arena, const skm_fight *fight, const bool *perfect,
                       CellRange *ranges) {
  uint32_t statuses = fight->model->names[SKM_KIND_STATUS].count;
  *features = (Features){.fight = fight,
                         .ranges = ranges,
                         .first_rows = ARENA_NEW(arena, uint32_t, 2 * (size_t)fight->fighter_count)};
  features->statuses = ARENA_NEW(arena, SeenStatus, statuses + 1);
  features->full_hp = ARENA_NEW(arena, double, fight->fighter_count);
  if (!features->first_rows || !features->statuses || !features->full_hp)
    return false;
  features->target_classes = features->first_rows + fight->fighter_count;
  number_rows(features, perfect);
  for (uint32_t status = 0; status < statuses; status++)
    if (fight->statuses[status]) {
      features->statuses[features->status_count] =
          (SeenStatus){status, fight->statuses[status]->clocks, features->status_count % STATUS_PLACES};
      features->status_count++;
    }
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    skm_side side = fight->fighters[fighter].about.side;
    double full = larger(larger(ranges[fight->hp + fighter].high, fight->start[fight->hp + fighter]), 1);
    features->full_hp[fighter] = full;
    features->side_hp[side] += full;
    features->largest_hp[side] = larger(features->largest_hp[side], full);
  }
  return number_windows(features, arena) && make_encoders(features, arena);
}

static Range side_range(const skm_fight *fight, skm_side side) {
  return side == SKM_HEROES ? fight->heroes : (Range){fight->heroes.last + 1, fight->fighter_count - 1};
}

double skm_features_hp_left(const Features *features, const double *cells, skm_side side) {
  Range range = side_range(features->fight, side);
  double sum = 0;
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++)
    sum += cells[features->fight->hp + fighter];
  return smaller(sum / features->side_hp[side], 2);
}

static inline float clamp(float value, float least, float most) {
  value = value < least ? least : value;
  return value > most ? most : value;
}

/* Inputs are stored first and then kept or not, since the processor cannot guess a branch on the state. */
static inline SparseInput *read_amount(const CellEncoder *encoder, double content, bool is_hp,
                                       SparseInput *next) {
  float level = clamp((float)(content - encoder->low - 1) * encoder->scale, -2, 3);
  float place = clamp(level, 0, 1);
  place = (is_hp ? sqrtf(place) : place) * (float)(int32_t)encoder->last_knot;
  int knot = (int)(place + 1e-4F);
  float past = place - (float)knot;
  next[0] = (SparseInput){encoder->first_input, 2 * level - 1};
  next[1] = (SparseInput){encoder->first_input + 1 + (uint32_t)knot, 1 - past};
  next[2] = (SparseInput){encoder->first_input + 2 + (uint32_t)knot, past};
  return next + (ptrdiff_t)(content != encoder->low) * (2 + (past > 1e-3F));
}

static SparseInput *read_cells(const Features *features, const double *cells, skm_side side,
                               SparseInput *next) {
  const CellEncoder *encoder = features->encoders;
  for (; encoder < features->ends[ENCODE_FLAG]; encoder++) {
    *next = (SparseInput){encoder->first_input, 1};
    next += cells[encoder->cell] > 0;
  }
  for (; encoder < features->ends[ENCODE_PLAN]; encoder++) {
    *next = (SparseInput){encoder->first_input + (uint32_t)(int32_t)cells[encoder->cell] % MOST_LABELS, 1};
    next += cells[encoder->cell] > 0 && (encoder->kind == ENCODE_LABEL || encoder->side == side);
  }
  /* Most counts and cooldowns are 0 most of the time, so for them a branch does pay. */
  for (; encoder < features->ends[ENCODE_AMOUNT]; encoder++)
    if (cells[encoder->cell] != encoder->low)
      next = read_amount(encoder, cells[encoder->cell], false, next);
  for (; encoder < features->ends[ENCODE_HP]; encoder++)
    next = read_amount(encoder, cells[encoder->cell], true, next);
  return next;
}

uint32_t skm_features_read_state(const Features *features, const Machine *machine, SparseInput *inputs) {
  const skm_fight *fight = features->fight;
  const double *cells = machine->cells;
  uint32_t chooser = stop_fighter(machine->position.stop);
  SparseInput *next = inputs;
  *next++ = (SparseInput){INPUT_BIAS, 1};
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    *next++ =
        (SparseInput){INPUT_HP_LEFT + side, (float)(4 * skm_features_hp_left(features, cells, side) - 2)};
  if (stop_kind(machine->position.stop) == STOP_COMMIT)
    *next++ = (SparseInput){INPUT_COMMITTING, 1};
  *next++ = (SparseInput){INPUT_CHOOSER + chooser, 1};
  if (is_interruption(machine->position.stop)) {
    uint32_t window = features->stop_windows[stop_row(fight, machine->position.stop) - fight->stops];
    *next++ = (SparseInput){first_window_input(features) + window, 1};
  }
  int32_t left = fight->queue == NO_CELL ? 0 : (int32_t)cells[fight->queue_left];
  for (int32_t place = 0; place < left; place++)
    *next++ =
        (SparseInput){INPUT_CHOOSER + fight->fighter_count + (uint32_t)cells[fight->queue + (Cell)place], 1};
  next = read_cells(features, cells, fight->fighters[chooser].about.side, next);
  ASSERT(next - inputs <= (ptrdiff_t)features->most_inputs);
  return (uint32_t)(next - inputs);
}

static void read_target(const Features *features, const Machine *machine, uint32_t target, float *seen) {
  const double *cells = machine->cells;
  float hp = (float)cells[features->fight->hp + target];
  float share = clamp(hp / (float)features->full_hp[target], 0, 2);
  float size = clamp(hp / (float)features->largest_hp[target > features->fight->heroes.last], 0, 2);
  memset(seen, 0, TARGET_FEATURES * sizeof *seen);
  seen[AIM_AT_SHARE] = 4 * share - 2;
  seen[AIM_AT_SIZE] = 4 * sqrtf(size) - 2;
  seen[AIM_AT_LOW] = clamp(2 - 5 * share, 0, 2);
  seen[AIM_AT_SELF] = target == stop_fighter(machine->position.stop);
  for (const SeenStatus *status = features->statuses;
       status < END_OF(features->statuses, features->status_count); status++)
    seen[AIM_AT_STATUSES + status->place] += 2.0F * (float)(cells[status->row + target] != 0);
}

void skm_features_read_moves(const Features *features, const Machine *machine, MoveFeatures *moves) {
  const skm_fight *fight = features->fight;
  const Move *listed = machine->moves;
  const double *hp = machine->cells + fight->hp;
  uint32_t chooser = stop_fighter(machine->position.stop);
  const Fighter *self = &fight->fighters[chooser];
  ASSERT(features->first_rows[chooser] != NO_ROW);
  uint32_t read_at[16] = {0}; /* a cache: by target, a move that has its features, plus 1 */
  uint32_t weakest = 0;       /* of the moves with this action so far */
  for (uint32_t i = 0; i < machine->move_count; i++) {
    MoveFeatures *move = &moves[i];
    uint32_t target = listed[i].target;
    uint32_t slot = listed[i].slot;
    move->action_row = features->first_rows[chooser] + slot;
    move->target_row = NO_ROW;
    if (target >= fight->fighter_count ||
        (slot < (uint32_t)self->about.action_count && self->targeting[slot] == TARGET_SELF))
      continue;
    move->target_row = move->action_row * features->class_count + features->target_classes[target];
    uint32_t *earlier = &read_at[target % COUNT_OF(read_at)];
    if (*earlier > 0 && listed[*earlier - 1].target == target) {
      memcpy(move->target, moves[*earlier - 1].target, sizeof move->target);
      move->target[AIM_AT_WEAKEST] = 0;
    } else {
      read_target(features, machine, target, move->target);
      *earlier = i + 1;
    }
    weakest = i == 0 || listed[weakest].slot != slot || hp[target] < hp[listed[weakest].target] ? i : weakest;
    if (i + 1 == machine->move_count || listed[i + 1].slot != slot)
      moves[weakest].target[AIM_AT_WEAKEST] = 2;
  }
}
