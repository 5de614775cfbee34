/* The program as WebAssembly, which has one thread and no signals. It is built to compare its bytes with the
 * native program's. */
#define _GNU_SOURCE
#include "platform.h"

#ifdef __wasi__
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* WASI has no working folder of its own, so the host names one. */
void platform_start(void) {
  const char *folder = getenv("PWD");
  if (folder)
    (void)chdir(folder);
}

void platform_catch_interrupt(void) {}

bool platform_interrupted(void) {
  return false;
}

void platform_end_interrupted(void) {}

bool platform_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

int platform_terminal_width(FILE *stream) {
  (void)stream;
  return 0;
}

int platform_cores(void) {
  return 1;
}

uint64_t platform_memory(void) {
  return SIZE_MAX;
}

char *platform_resolve(const char *path) {
  return strdup(path);
}

FILE *platform_draft_open(const char *target, char **draft) {
  char *name = NULL;
  if (asprintf(&name, "%s.skirmish-%08x", target, arc4random()) < 0)
    return NULL;
  FILE *stream = platform_create(name);
  if (stream)
    *draft = name;
  else
    free(name);
  return stream;
}

bool platform_draft_end(char *draft, const char *target) {
  bool moved = target && rename(draft, target) == 0;
  int cause = errno;
  if (!moved)
    unlink(draft);
  free(draft);
  errno = cause;
  return moved;
}
#endif
