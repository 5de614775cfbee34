#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *harness_read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? calloc((size_t)length + 1, 1) : NULL;
  if (!bytes || fread(bytes, 1, (size_t)length, file) != (size_t)length) {
    perror(path);
    abort();
  }
  (void)fclose(file);
  if (size)
    *size = (size_t)length;
  return bytes;
}

static ptrdiff_t read_feed(void *context, char *bytes, size_t capacity) {
  Feed *feed = context;
  size_t size = feed->size < capacity ? feed->size : capacity;
  if (feed->piece && feed->piece < size)
    size = feed->piece;
  if (size > 0) {
    memcpy(bytes, feed->bytes, size);
    feed->bytes += size;
    feed->size -= size;
  }
  return (ptrdiff_t)size;
}

skm_reader harness_reader(Feed *feed) {
  return (skm_reader){read_feed, feed};
}

static void *stingy_resize(void *context, void *block, size_t size) {
  Stingy *stingy = context;
  if (size == 0) {
    stingy->held -= block != NULL;
    free(block);
    return NULL;
  }
  if (++stingy->requests == stingy->refuse)
    return NULL;
  stingy->held += block == NULL;
  return realloc(block, size);
}

skm_allocator harness_allocator(Stingy *stingy) {
  return (skm_allocator){stingy_resize, stingy};
}
