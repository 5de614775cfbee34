/* Memory from the caller's allocator: single blocks, growing vectors and arenas. */
#ifndef SKM_BASE_MEMORY_H
#define SKM_BASE_MEMORY_H

#include <skirmish/common.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `allocator`, or malloc and free if it is NULL. */
skm_allocator skm_allocator_or_default(const skm_allocator *allocator);

/* Zeroed room for `count` items; NULL if refused or if the size overflows. */
void *skm_allocate(const skm_allocator *allocator, size_t count, size_t item_size);
void skm_release(const skm_allocator *allocator, void *block);

/* Fills `options` from a caller's struct that starts with its size, and may be NULL, older or newer. */
void skm_options_read(void *options, size_t size, const void *given);

/* A vector; all zeroes is an empty one. The macros work out `vec` more than once. */
#define VEC(Type)                                                                                            \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    size_t count, capacity;                                                                                  \
  }

/* Each gives false if memory is refused, and then leaves the vector as it was. */
#define VEC_RESERVE(allocator, vec, wanted)                                                                  \
  ((wanted) <= (vec).capacity ||                                                                             \
   skm_vec_grow((allocator), &(vec).items, &(vec).capacity, (wanted), sizeof *(vec).items))
#define VEC_PUSH(allocator, vec, ...)                                                                        \
  (VEC_RESERVE(allocator, vec, (vec).count + 1) && ((vec).items[(vec).count] = (__VA_ARGS__), ++(vec).count))
#define VEC_FREE(allocator, vec)                                                                             \
  (skm_release((allocator), (void *)(vec).items), (vec).items = NULL, (vec).count = (vec).capacity = 0)

bool skm_vec_grow(const skm_allocator *allocator, void *items_pointer, size_t *capacity, size_t wanted,
                  size_t item_size);

/* Many small blocks that are freed together. Start one as `(Arena){.allocator = allocator}`. */
typedef struct Arena {
  skm_allocator allocator;
  struct ArenaChunk *chunks;
  size_t used, capacity; /* of the newest chunk */
} Arena;

/* Each gives NULL if memory is refused. New memory is zeroed. */
void *skm_arena_allocate(Arena *arena, size_t count, size_t item_size);
void *skm_arena_copy(Arena *arena, const void *items, size_t count, size_t item_size);
char *skm_arena_text(Arena *arena, const char *text, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)skm_arena_allocate((arena), (count), sizeof(Type)))

/* Frees every block; the arena can be used again. */
void skm_arena_free(Arena *arena);

/* Counts what passes through `skm_budget_allocator`, and refuses to go past `limit`. Not thread-safe. */
typedef struct MemoryBudget {
  skm_allocator parent;
  uint64_t limit, used;
  bool exceeded; /* a refusal was the budget's, not the parent's */
} MemoryBudget;

skm_allocator skm_budget_allocator(MemoryBudget *budget);

#endif
