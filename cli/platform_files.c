/* The clock and the files, on every system that has POSIX's calls for them. */
#define _POSIX_C_SOURCE 200809L
#include "platform.h"

#ifndef _WIN32
#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double platform_seconds(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

PathKind platform_path_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return PATH_MISSING;
  return S_ISREG(status.st_mode) ? PATH_FILE : (S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_DEVICE);
}

static bool identify(const struct stat *status, FileIdentity *identity) {
  *identity = (FileIdentity){(uint64_t)status->st_dev, (uint64_t)status->st_ino};
  return S_ISREG(status->st_mode);
}

bool platform_path_identity(const char *path, FileIdentity *identity) {
  struct stat status;
  return stat(path, &status) == 0 && identify(&status, identity);
}

bool platform_stream_identity(FILE *stream, FileIdentity *identity) {
  struct stat status;
  return fstat(fileno(stream), &status) == 0 && identify(&status, identity);
}

bool platform_make_folder(const char *path) {
  return platform_path_kind(path) == PATH_FOLDER || mkdir(path, 0777) == 0;
}

ptrdiff_t platform_read(FILE *stream, char *bytes, size_t capacity) {
  return read(fileno(stream), bytes, capacity);
}

int platform_getchar(void) {
  return getchar();
}

FILE *platform_create(const char *path) {
  return fopen(path, "wbx");
}

bool platform_sync(FILE *stream) {
  return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}
#endif
