/* What the C tests and the fuzz targets share. Each function ends the program if it fails. */
#ifndef SKM_TESTS_HARNESS_H
#define SKM_TESTS_HARNESS_H

#include <skirmish/common.h>

/* A whole file, ended by a zero byte, for the caller to free. `size` may be NULL. */
char *harness_read_file(const char *path, size_t *size);

/* Bytes in memory, handed out `piece` at a time, or as many as fit if that is 0. */
typedef struct Feed {
  const char *bytes;
  size_t size, piece;
} Feed;

skm_reader harness_reader(Feed *feed);

/* Refuses request number `refuse` (from 1; 0 for none), and counts the blocks that are still held. */
typedef struct Stingy {
  size_t refuse, requests, held;
} Stingy;

skm_allocator harness_allocator(Stingy *stingy);

#endif
