#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_CHUNK = 4096, LARGEST_CHUNK = 1 << 20 };

static void *system_resize(void *context, void *block, size_t size) {
  (void)context;
  if (size > 0)
    return realloc(block, size);
  free(block);
  return NULL;
}

skm_allocator skm_allocator_or_default(const skm_allocator *allocator) {
  return allocator && allocator->resize ? *allocator : (skm_allocator){system_resize, NULL};
}

static bool overflows(size_t count, size_t item_size) {
  return item_size > 0 && count > SIZE_MAX / 4 / item_size;
}

void *skm_allocate(const skm_allocator *allocator, size_t count, size_t item_size) {
  if (overflows(count, item_size))
    return NULL;
  size_t size = count * item_size;
  void *block = allocator->resize(allocator->context, NULL, size ? size : 1);
  return block ? memset(block, 0, size) : NULL;
}

void skm_release(const skm_allocator *allocator, void *block) {
  if (block)
    allocator->resize(allocator->context, block, 0);
}

void skm_options_read(void *options, size_t size, const void *given) {
  memset(options, 0, size);
  if (given) {
    size_t given_size = 0;
    memcpy(&given_size, given, sizeof given_size);
    memcpy(options, given, given_size < size ? given_size : size);
  }
  memcpy(options, &size, sizeof size);
}

bool skm_vec_grow(const skm_allocator *allocator, void *items_pointer, size_t *capacity, size_t wanted,
                  size_t item_size) {
  size_t grown = *capacity + *capacity / 2 + 8;
  if (grown < wanted)
    grown = wanted;
  if (overflows(grown, item_size))
    return false;
  void *items = NULL;
  memcpy(&items, items_pointer, sizeof items);
  items = allocator->resize(allocator->context, items, grown * item_size);
  if (!items)
    return false;
  memcpy(items_pointer, &items, sizeof items);
  *capacity = grown;
  return true;
}

/* Blocks start ALIGNMENT bytes into a chunk. */
struct ArenaChunk {
  struct ArenaChunk *older;
};

void *skm_arena_allocate(Arena *arena, size_t count, size_t item_size) {
  if (overflows(count, item_size))
    return NULL;
  size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!arena->chunks || size > arena->capacity - arena->used) {
    size_t capacity = arena->capacity ? arena->capacity * 2 : FIRST_CHUNK;
    if (capacity > LARGEST_CHUNK)
      capacity = LARGEST_CHUNK;
    if (capacity < size)
      capacity = size;
    struct ArenaChunk *chunk = arena->allocator.resize(arena->allocator.context, NULL, ALIGNMENT + capacity);
    if (!chunk)
      return NULL;
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->capacity = capacity;
    arena->used = 0;
  }
  char *block = (char *)arena->chunks + ALIGNMENT + arena->used;
  arena->used += size;
  return memset(block, 0, size);
}

void *skm_arena_copy(Arena *arena, const void *items, size_t count, size_t item_size) {
  void *copy = skm_arena_allocate(arena, count, item_size);
  return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *skm_arena_text(Arena *arena, const char *text, size_t size) {
  char *copy = skm_arena_allocate(arena, size + 1, 1);
  return copy && size > 0 ? memcpy(copy, text, size) : copy;
}

void skm_arena_free(Arena *arena) {
  /* The arena may live inside one of its own blocks. */
  Arena freed = *arena;
  *arena = (Arena){.allocator = freed.allocator};
  while (freed.chunks) {
    struct ArenaChunk *older = freed.chunks->older;
    skm_release(&freed.allocator, freed.chunks);
    freed.chunks = older;
  }
}

/* Each block is preceded by its size. */
static void *budget_resize(void *context, void *block, size_t size) {
  MemoryBudget *budget = context;
  char *start = block ? (char *)block - ALIGNMENT : NULL;
  size_t old_size = 0;
  if (start)
    memcpy(&old_size, start, sizeof old_size);
  if (size == 0) {
    budget->used -= old_size;
    skm_release(&budget->parent, start);
    return NULL;
  }
  if (budget->used - old_size + size > budget->limit) {
    budget->exceeded = true;
    return NULL;
  }
  start = budget->parent.resize(budget->parent.context, start, ALIGNMENT + size);
  if (!start)
    return NULL;
  memcpy(start, &size, sizeof size);
  budget->used = budget->used - old_size + size;
  return start + ALIGNMENT;
}

skm_allocator skm_budget_allocator(MemoryBudget *budget) {
  return (skm_allocator){budget_resize, budget};
}
