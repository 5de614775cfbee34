#include "solve/sweep.h"

enum {
  BEYOND = 32,  /* hp past the state asked for, which other rows are likely to need */
  PATIENCE = 4, /* batches in a row that solve nothing */
  FIRST_BATCH = 16,
  LONGEST_PAUSE = 256,
  WORK_PER_BATCH = 60,
  WORK_PER_MOVE = 2
};

/* The store may stop being paged instead. */
static bool make_room(const RowBatch *batch, Store *values) {
  /* What gets solved must not be left out of the order for want of memory. */
  if (!RESERVE(values->resources, batch->valuation->order,
               batch->valuation->order.count + MOST_CYCLE_STATES + 1))
    return false;
  for (const Vertex *node = batch->nodes; node < batch->nodes + batch->count; node++)
    if (values->paged && page_of(values, node->key) == values->blank) {
      if (!store_add(values, node->key, 0))
        return false;
      store_take_out(values, node->key);
    }
  return true;
}

/* The row of `key` from its lowest hp up to a little beyond it. */
static SweptRow row_up_to(const Tables *tables, StateKey key) {
  const Axis *axis = tables->keys.axes;
  const skm_fight *fight = tables->keys.fight;
  StateKey start = key - key_hp(key, axis);
  uint32_t most = (uint32_t)fight->start[fight->max_hp + axis->fighter];
  return (SweptRow){start, start + fewer(key_hp(key, axis) + BEYOND, most), ABSENT};
}

/* False at the row's end. */
static bool skip_taken(const RowBatch *batch, SweptRow *row) {
  StateKey from = row->key;
  while (row->key <= row->last && bits_of(*stored_at(&batch->valuation->values, row->key)) != ABSENT)
    row->key++;
  batch->tables->resources->work += (row->key - from) / 4;
  return row->key <= row->last;
}

/* A row that is held up by a gap in another waits for that one to be swept, if it has been begun. */
static bool waits(const RowBatch *batch, SweptRow *row, uint32_t lane) {
  const Store *values = &batch->valuation->values;
  StateKey blocker = skm_row_batch_blocker(batch, lane);
  if (blocker == ABSENT || blocker == row->blocker || page_of(values, blocker) == values->blank)
    return false;
  row->blocker = blocker;
  return true;
}

static bool sweep_rows(Sweep *sweep, Store *values, uint64_t *solved) {
  RowBatch *batch = &sweep->batch;
  SweptRow *row = sweep->rows;
  for (int fruitless = 0; fruitless < PATIENCE && values->paged;) {
    if (!skip_taken(batch, row)) {
      if (row == sweep->rows)
        break;
      row--;
      continue;
    }
    /* A long batch is worked on whole before its first lane is tried, so they start short. */
    uint64_t trusted = fruitless > 0 ? 1 : FIRST_BATCH + 4 * *solved;
    uint64_t left = row->last - row->key + 1;
    bool found = skm_row_batch_find(batch, row->key, (uint32_t)(left < trusted ? left : trusted));
    if (!found && batch->lacks_table)
      break;
    if (found && !make_room(batch, values))
      return false;
    found &= values->paged;
    uint32_t lanes = found ? skm_row_batch_solve(batch) : 0;
    if (!skm_valuation_note(batch->valuation, &(Component){.nodes = batch->nodes, .count = batch->count},
                            batch->loops ? SHAPE_CYCLE : SHAPE_LONE, lanes))
      return false;
    batch->tables->resources->work +=
        WORK_PER_BATCH + (uint64_t)batch->length * batch->move_count * WORK_PER_MOVE;
    *solved += lanes;
    row->key += lanes;
    if (lanes > 0)
      fruitless = 0;
    if (lanes > 0 && lanes == batch->length)
      continue;
    if (found && row + 1 < sweep->rows + MOST_WAITING_ROWS && waits(batch, row, lanes)) {
      row[1] = row_up_to(batch->tables, row->blocker);
      row++;
    } else {
      row->key++;
      fruitless++;
    }
  }
  return true;
}

bool skm_sweep_row(Sweep *sweep, const Tables *tables, Valuation *valuation, StateKey key) {
  if (sweep->pause > 0) {
    sweep->pause--;
    return true;
  }
  sweep->batch.tables = tables;
  sweep->batch.valuation = valuation;
  sweep->rows[0] = row_up_to(tables, key);
  uint64_t work = tables->resources->work;
  uint64_t solved = 0;
  if (!sweep_rows(sweep, &valuation->values, &solved))
    return false;
  sweep->lanes += solved;
  /* It has paid if the walk would have taken longer. */
  bool paid = (tables->resources->work - work) / WORK_PER_BATCH < 2 * solved;
  sweep->failures = paid ? 0 : sweep->failures + 1;
  sweep->pause = fewer(sweep->failures / 2, LONGEST_PAUSE);
  return true;
}
