#include "solve/store.h"

enum {
  FEWEST_SLOT_BITS = 8,
  STATES_WORTH_PAGING = 1 << 11,
  HASHED_BYTES = 40, /* a state, on average */
  MOST_SPARE_BYTES = 64 << 20,
  PAGE_SKEW = 64 /* keeps the same place of successive pages in different sets of the cache */
};

Store skm_store_make(Resources *resources, bool keeps_moves, bool may_page, uint64_t memory) {
  return (Store){.resources = resources,
                 .keeps_moves = keeps_moves,
                 .may_page = may_page,
                 .spare_bytes = memory / 8 < MOST_SPARE_BYTES ? memory / 8 : MOST_SPARE_BYTES,
                 .page_arena = {.allocator = resources->allocator}};
}

void skm_store_clear(Store *store) {
  if (!store->resources)
    return;
  skm_release(&store->resources->allocator, store->slots);
  skm_release(&store->resources->allocator, (void *)store->pages);
  skm_arena_free(&store->page_arena);
  *store = skm_store_make(store->resources, store->keeps_moves, store->may_page, store->spare_bytes * 8);
}

bool skm_store_next(const Store *store, uint64_t *cursor, StateKey *key) {
  if (!store->paged) {
    while (store->slots && *cursor <= store->slot_mask) {
      *key = store->slots[*cursor].key;
      if (bits_of(store->slots[(*cursor)++].value) != ABSENT)
        return true;
    }
    return false;
  }
  while (*cursor >> PAGE_BITS < store->page_count) {
    *key = *cursor;
    *cursor += page_of(store, *key) == store->blank ? PAGE_SIZE : 1;
    if (bits_of(*stored_at(store, *key)) != ABSENT)
      return true;
  }
  return false;
}

static bool make_slots(Store *store, uint64_t states) {
  uint32_t bits = FEWEST_SLOT_BITS;
  while ((UINT64_C(3) << bits) < states * 8)
    bits++;
  size_t count = (size_t)1 << bits;
  store->slot_shift = 64 - bits;
  store->slots = skm_allocate(&store->resources->allocator, count,
                              sizeof(StoreSlot) + (store->keeps_moves ? sizeof(uint16_t) : 0));
  if (!store->slots)
    return skm_fail_memory(store->resources->error);
  memset(store->slots, 0xFF, count * sizeof(StoreSlot));
  store->slot_mask = count - 1;
  return true;
}

static double *new_page(Store *store) {
  size_t size = PAGE_SIZE * (sizeof(double) + (store->keeps_moves ? sizeof(uint16_t) : 0)) + PAGE_SKEW;
  double *page = skm_arena_allocate(&store->page_arena, size, 1);
  if (page)
    memset(page, 0xFF, PAGE_SIZE * sizeof(double));
  else
    skm_fail_memory(store->resources->error);
  store->page_bytes += size;
  return page;
}

static size_t pages_to_reach(const Store *store, StateKey key) {
  size_t needed = (size_t)(key >> PAGE_BITS) + 1;
  return needed <= store->page_count ? store->page_count : needed + needed / 2;
}

static bool make_page(Store *store, StateKey key) {
  size_t count = pages_to_reach(store, key);
  if (count > store->page_count) {
    const skm_allocator *allocator = &store->resources->allocator;
    double **pages = allocator->resize(allocator->context, (void *)store->pages, count * sizeof *pages);
    if (!pages)
      return skm_fail_memory(store->resources->error);
    store->pages = pages;
    while (store->page_count < count)
      pages[store->page_count++] = store->blank;
  }
  double *page = new_page(store);
  if (page)
    store->pages[key >> PAGE_BITS] = page;
  return page && spend(store->resources, (uint64_t)2 * PAGE_SIZE);
}

static bool put(Store *store, StateKey key, double value) {
  if (store->paged && page_of(store, key) == store->blank && !make_page(store, key))
    return false;
  if (!store->paged) {
    StoreSlot *slot = hashed_slot(store, key);
    store->used_slots += slot->key == ABSENT;
    slot->key = key;
  }
  *stored_at(store, key) = value;
  store->count++;
  return true;
}

/* Moves everything into pages, or into a hash table with room to grow. */
static bool rebuild(Store *store, bool paged) {
  enum { WORK_PER_STATE = 10 };
  Store made = skm_store_make(store->resources, store->keeps_moves, store->may_page, store->spare_bytes * 8);
  made.paged = paged;
  bool ok = spend(store->resources, store->count * WORK_PER_STATE) &&
            (paged ? (made.blank = new_page(&made)) != NULL : make_slots(&made, store->count));
  StateKey key = 0;
  for (uint64_t cursor = 0; ok && skm_store_next(store, &cursor, &key);) {
    ok = put(&made, key, *stored_at(store, key));
    if (ok && store->keeps_moves)
      *stored_move(&made, key) = *stored_move(store, key);
  }
  skm_store_clear(ok ? store : &made);
  if (ok)
    *store = made;
  return ok;
}

bool skm_store_zero(Store *store, const Store *model) {
  store->paged = model->paged;
  if (store->paged ? !(store->blank = new_page(store)) : !make_slots(store, model->count))
    return false;
  for (size_t page = 0; store->paged && page < model->page_count; page++) {
    if (model->pages[page] == model->blank)
      continue;
    if (!make_page(store, (StateKey)page << PAGE_BITS))
      return false;
    memset(store->pages[page], 0, PAGE_SIZE * sizeof(double));
  }
  StateKey key = 0;
  for (uint64_t cursor = 0; !store->paged && skm_store_next(model, &cursor, &key);)
    put(store, key, 0);
  return true;
}

static bool pages_would_waste(const Store *store, StateKey highest, uint64_t page_bytes) {
  return (highest >> PAGE_BITS) * 3 / 2 * sizeof(double *) + page_bytes >
         store->spare_bytes + store->count * HASHED_BYTES;
}

static bool is_worth_paging(const Store *store) {
  if (!store->may_page || store->count < STATES_WORTH_PAGING ||
      store->count >= (uint64_t)2 * STATES_WORTH_PAGING)
    return false;
  StateKey highest = 0;
  StateKey key = 0;
  for (uint64_t cursor = 0; skm_store_next(store, &cursor, &key);)
    highest = key > highest ? key : highest;
  return !pages_would_waste(store, highest, store->count * PAGE_SIZE * sizeof(double) / 2);
}

bool skm_store_add(Store *store, StateKey key, double value) {
  bool is_full = !store->paged && (!store->slots || store->used_slots * 4 >= (store->slot_mask + 1) * 3);
  if (is_full && !rebuild(store, is_worth_paging(store)))
    return false;
  StateKey reach = (StateKey)store->page_count << PAGE_BITS;
  if (store->paged && pages_would_waste(store, key > reach ? key : reach, store->page_bytes) &&
      !rebuild(store, false))
    return false;
  return put(store, key, value);
}
