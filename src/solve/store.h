/* A number for each state, and perhaps a move. It is a hash table while it is small or where its keys are
 * sparse; otherwise the key is an index into pages. */
#ifndef SKM_SOLVE_STORE_H
#define SKM_SOLVE_STORE_H

#include "base/random.h"
#include "solve/resources.h"
#include "solve/solution.h"
#include <string.h>

enum { PAGE_BITS = 8, PAGE_SIZE = 1 << PAGE_BITS };

/* A state that is not stored reads as a NaN with every bit set, and an empty slot has such a key. */
#define ABSENT UINT64_MAX

typedef struct StoreSlot {
  StateKey key;
  double value;
} StoreSlot;

typedef struct Store {
  Resources *resources;
  bool keeps_moves;
  bool may_page;
  bool paged;
  uint64_t count;
  uint64_t spare_bytes; /* that pages may take beyond what a hash table would */

  StoreSlot *slots;             /* then a move for each */
  size_t slot_mask, used_slots; /* a slot stays in use if its state is taken out */
  uint32_t slot_shift;          /* leaves as many bits of a hash as `slot_mask` has */

  double **pages; /* each has its values, then their moves. `blank` stands in for those that hold nothing. */
  size_t page_count;
  double *blank;
  uint64_t page_bytes;
  Arena page_arena;
} Store;

/* `may_page` is false where too few keys of any run would be used. */
Store skm_store_make(Resources *resources, bool keeps_moves, bool may_page, uint64_t memory);

/* Makes an empty store hold 0 for every state of `model`. */
bool skm_store_zero(Store *store, const Store *model);

/* Leaves it empty and ready for use. */
void skm_store_clear(Store *store);

static inline uint64_t bits_of(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static inline double from_bits(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/* A NaN that carries a number, for a state that is being worked on. */
static inline double marked(uint32_t number) {
  return from_bits(UINT64_C(0x7FF8000000000000) | number);
}

static inline uint32_t mark_of(double value) {
  return (uint32_t)bits_of(value);
}

static inline size_t home_slot(const Store *store, StateKey key) {
  return (size_t)(key * RANDOM_STRIDE >> store->slot_shift);
}

static inline StoreSlot *hashed_slot(const Store *store, StateKey key) {
  size_t at = home_slot(store, key);
  while (store->slots[at].key != key && store->slots[at].key != ABSENT)
    at = (at + 1) & store->slot_mask;
  return &store->slots[at];
}

static inline double *page_of(const Store *store, StateKey key) {
  return key >> PAGE_BITS < store->page_count ? store->pages[key >> PAGE_BITS] : store->blank;
}

/* Where the number of a stored state is, until another state is added. */
static inline double *stored_at(const Store *store, StateKey key) {
  return store->paged ? &page_of(store, key)[key % PAGE_SIZE] : &hashed_slot(store, key)->value;
}

static inline double store_get(const Store *store, StateKey key) {
  return store->paged || store->slots ? *stored_at(store, key) : from_bits(ABSENT);
}

/* Likewise for its move. */
static inline uint16_t *stored_move(const Store *store, StateKey key) {
  if (store->paged)
    return (uint16_t *)(page_of(store, key) + PAGE_SIZE) + key % PAGE_SIZE;
  return (uint16_t *)(store->slots + store->slot_mask + 1) + (hashed_slot(store, key) - store->slots);
}

bool skm_store_add(Store *store, StateKey key, double value);

/* Adds a state that is not there yet, with move 0. */
static inline bool store_add(Store *store, StateKey key, double value) {
  double *page = store->paged ? page_of(store, key) : NULL;
  if (!page || page == store->blank)
    return skm_store_add(store, key, value);
  page[key % PAGE_SIZE] = value;
  store->count++;
  return true;
}

static inline void store_take_out(Store *store, StateKey key) {
  *stored_at(store, key) = from_bits(ABSENT);
  store->count--;
}

/* Steps through the states, with a cursor that starts at 0. None may be added meanwhile. */
bool skm_store_next(const Store *store, uint64_t *cursor, StateKey *key);

#endif
