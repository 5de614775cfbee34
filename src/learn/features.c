#include "learn/features.h"

#include "script/arithmetic.h"
#include <math.h>
#include <string.h>

enum {
  MOST_CLASSES = 12,
  MOST_LABELS = 16,
  FEW_GAUGES = 10, /* up to this many, each gets FINE_KNOTS */
  FINE_KNOTS = 16,
  COARSE_KNOTS = 5,
  INPUTS_A_GAUGE = 3
};

/* The first inputs. Then come one for each fighter as the chooser, one for each as still to act in this
 * round, and the gauges'. */
enum { INPUT_BIAS, INPUT_HP_LEFT, INPUT_COMMITTING = INPUT_HP_LEFT + 2, INPUT_CHOOSER };

typedef enum GaugeKind {
  GAUGE_NONE,
  GAUGE_FLAG,   /* one input */
  GAUGE_LABEL,  /* a number that names something: one input for each */
  GAUGE_PLAN,   /* a label that only its own side sees */
  GAUGE_AMOUNT, /* one input for the amount itself, and the two nearest of a row of knots */
  GAUGE_HP      /* the same, with the knots closer together near 0 */
} GaugeKind;

/* How one cell becomes inputs. A cell that holds `low` gives none. */
struct Gauge {
  GaugeKind kind;
  Cell cell;
  skm_side side;
  uint32_t first_input, last_knot;
  double low;
  float scale; /* takes low + 1 .. high to 0 .. 1 */
};

static GaugeKind gauge_kind(const CellInfo *info, Span span) {
  if (!info->varies)
    return GAUGE_NONE;
  switch (info->kind) {
  case CELL_STAT: return info->subject == STAT_HP && span.high > 1 ? GAUGE_HP : GAUGE_AMOUNT;
  case CELL_STATUS:
  case CELL_STACKS:
  case CELL_COOLDOWN: return span.high > 1 ? GAUGE_AMOUNT : GAUGE_FLAG;
  case CELL_SHARED:
  case CELL_ROUND: return GAUGE_AMOUNT;
  case CELL_STANDS: return GAUGE_FLAG;
  case CELL_SOURCE:
  case CELL_WAVE: return GAUGE_LABEL;
  case CELL_PLAN:
  case CELL_PLAN_TARGET: return GAUGE_PLAN;
  default: return GAUGE_NONE;
  }
}

static Gauge make_gauge(Features *features, Cell cell, Span span, uint32_t most_knots) {
  const CellInfo *info = &features->fight->cells[cell];
  Gauge gauge = {.kind = gauge_kind(info, span), .cell = cell, .first_input = features->input_count};
  if (gauge.kind == GAUGE_PLAN)
    gauge.side = (uint32_t)info->fighter <= features->fight->heroes.last ? SKM_HEROES : SKM_MONSTERS;
  if (gauge.kind != GAUGE_AMOUNT && gauge.kind != GAUGE_HP) {
    features->input_count += gauge.kind == GAUGE_FLAG ? 1 : MOST_LABELS;
    return gauge;
  }
  gauge.low = smaller(span.low, 0);
  if (gauge.kind == GAUGE_AMOUNT && span.low > span.high / 2)
    gauge.low = span.low - 1;
  double steps = larger(span.high - gauge.low - 1, 1);
  gauge.scale = (float)(1 / steps);
  gauge.last_knot = (uint32_t)smaller(steps, most_knots - 1);
  if (gauge.last_knot == steps)
    gauge.kind = GAUGE_AMOUNT; /* a knot for each value */
  features->input_count += gauge.last_knot + 3;
  return gauge;
}

static bool make_gauges(Features *features, Arena *arena, const Span *spans) {
  const skm_fight *fight = features->fight;
  uint32_t amounts = 0;
  for (Cell cell = 0; cell < fight->state_size; cell++)
    amounts += gauge_kind(&fight->cells[cell], spans[cell]) >= GAUGE_AMOUNT;
  features->gauges = ARENA_NEW(arena, Gauge, fight->state_size);
  if (!features->gauges)
    return false;
  features->input_count = INPUT_CHOOSER + 2 * fight->fighter_count;
  for (Cell cell = 0; cell < fight->state_size; cell++)
    if (gauge_kind(&fight->cells[cell], spans[cell]) != GAUGE_NONE)
      features->gauges[features->gauge_count++] =
          make_gauge(features, cell, spans[cell], amounts <= FEW_GAUGES ? FINE_KNOTS : COARSE_KNOTS);
  features->most_inputs = INPUT_CHOOSER + 1 + fight->fighter_count + INPUTS_A_GAUGE * features->gauge_count;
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
    if (!perfect[fighter])
      continue;
    twin = first_twin(fight, perfect, fighter);
    features->first_rows[fighter] = twin < fighter ? features->first_rows[twin] : features->action_rows;
    if (twin == fighter)
      features->action_rows += (uint32_t)fight->fighters[fighter].about.action_count;
  }
  features->class_count = classes < MOST_CLASSES ? classes : MOST_CLASSES;
  features->target_rows = features->action_rows * features->class_count;
}

bool skm_features_make(Features *features, Arena *arena, const skm_fight *fight, const bool *perfect,
                       const Span *spans) {
  uint32_t statuses = fight->model->names[SKM_KIND_STATUS].count;
  *features =
      (Features){.fight = fight, .first_rows = ARENA_NEW(arena, uint32_t, 2 * (size_t)fight->fighter_count)};
  features->status_rows = ARENA_NEW(arena, Cell, statuses + 1);
  features->full_hp = ARENA_NEW(arena, double, fight->fighter_count);
  if (!features->first_rows || !features->status_rows || !features->full_hp)
    return false;
  features->target_classes = features->first_rows + fight->fighter_count;
  number_rows(features, perfect);
  for (uint32_t status = 0; status < statuses; status++)
    if (fight->statuses[status])
      features->status_rows[features->status_count++] = fight->statuses[status]->clocks;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    skm_side side = fight->fighters[fighter].about.side;
    double full = larger(larger(spans[fight->hp + fighter].high, fight->start[fight->hp + fighter]), 1);
    features->full_hp[fighter] = full;
    features->side_hp[side] += full;
    features->largest_hp[side] = larger(features->largest_hp[side], full);
  }
  return make_gauges(features, arena, spans);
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

static float held_within(float value, float least, float most) {
  value = value < least ? least : value;
  return value > most ? most : value;
}

static Input *read_amount(const Gauge *gauge, double content, Input *next) {
  float level = held_within((float)(content - gauge->low - 1) * gauge->scale, -2, 3);
  float place = held_within(level, 0, 1);
  place = (gauge->kind == GAUGE_HP ? sqrtf(place) : place) * (float)gauge->last_knot;
  int knot = (int)(place + 1e-4F);
  float past = place - (float)knot;
  *next++ = (Input){gauge->first_input, 2 * level - 1};
  *next++ = (Input){gauge->first_input + 1 + (uint32_t)knot, 1 - past};
  *next = (Input){gauge->first_input + 2 + (uint32_t)knot, past};
  return next + (past > 1e-3F);
}

uint32_t skm_features_read_state(const Features *features, const Machine *machine, Input *inputs) {
  const skm_fight *fight = features->fight;
  const double *cells = machine->cells;
  uint32_t chooser = stop_fighter(machine->position.stop);
  Input *next = inputs;
  *next++ = (Input){INPUT_BIAS, 1};
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    *next++ = (Input){INPUT_HP_LEFT + side, (float)(4 * skm_features_hp_left(features, cells, side) - 2)};
  if (stop_kind(machine->position.stop) == STOP_COMMIT)
    *next++ = (Input){INPUT_COMMITTING, 1};
  *next++ = (Input){INPUT_CHOOSER + chooser, 1};
  for (uint32_t place = 0; fight->queue != NO_CELL && place < cells[fight->queue_left]; place++)
    *next++ = (Input){INPUT_CHOOSER + fight->fighter_count + (uint32_t)cells[fight->queue + place], 1};
  for (const Gauge *gauge = features->gauges; gauge < features->gauges + features->gauge_count; gauge++) {
    double content = cells[gauge->cell];
    if (content == gauge->low)
      continue;
    if (gauge->kind >= GAUGE_AMOUNT)
      next = read_amount(gauge, content, next);
    else if (gauge->kind == GAUGE_FLAG)
      *next++ = (Input){gauge->first_input, 1};
    else if (gauge->kind == GAUGE_LABEL || gauge->side == fight->fighters[chooser].about.side)
      *next++ = (Input){gauge->first_input + (uint32_t)content % MOST_LABELS, 1};
  }
  return (uint32_t)(next - inputs);
}

static void look_at(const Features *features, const Machine *machine, uint32_t target, float *look) {
  const double *cells = machine->cells;
  double hp = cells[features->fight->hp + target];
  float share = held_within((float)(hp / features->full_hp[target]), 0, 2);
  float size = held_within((float)(hp / features->largest_hp[target > features->fight->heroes.last]), 0, 2);
  look[LOOK_SHARE] = 4 * share - 2;
  look[LOOK_SIZE] = 4 * sqrtf(size) - 2;
  look[LOOK_LOW] = held_within(2 - 5 * share, 0, 2);
  look[LOOK_SELF] = target == stop_fighter(machine->position.stop);
  for (uint32_t status = 0; status < features->status_count; status++)
    if (cells[features->status_rows[status] + target] != 0)
      look[LOOK_STATUSES + status % (LOOK_COUNT - LOOK_STATUSES)] = 2;
}

void skm_features_read_moves(const Features *features, const Machine *machine, Option *options) {
  const skm_fight *fight = features->fight;
  const Move *moves = machine->moves;
  const double *hp = machine->cells + fight->hp;
  uint32_t chooser = stop_fighter(machine->position.stop);
  uint32_t weakest = 0; /* of the moves with this action so far */
  for (uint32_t i = 0; i < machine->move_count; i++) {
    Option *option = &options[i];
    uint32_t target = moves[i].target;
    option->action_row = features->first_rows[chooser] + moves[i].slot;
    option->target_row = NO_ROW;
    if (target >= fight->fighter_count || fight->fighters[chooser].targeting[moves[i].slot] == TARGET_SELF)
      continue;
    option->target_row = option->action_row * features->class_count + features->target_classes[target];
    memset(option->look, 0, sizeof option->look);
    look_at(features, machine, target, option->look);
    if (moves[weakest].slot != moves[i].slot || i == 0 || hp[target] < hp[moves[weakest].target])
      weakest = i;
    if (i + 1 == machine->move_count || moves[i + 1].slot != moves[i].slot)
      options[weakest].look[LOOK_WEAKEST] = 2;
  }
}
