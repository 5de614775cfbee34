/* Signals, limits and drafts on Linux, macOS and the BSDs. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include "platform.h"

#if !defined(_WIN32) && !defined(__wasi__)
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WATCHED_DRAFTS = 16, LONGEST_PATH = 4096 };

static char *volatile drafts[WATCHED_DRAFTS];
static volatile sig_atomic_t catching, interrupted;

static void on_signal(int number) {
  if (number == SIGINT && catching && !interrupted) {
    interrupted = 1;
    return;
  }
  for (int i = 0; i < WATCHED_DRAFTS; i++)
    if (drafts[i])
      unlink(drafts[i]);
  signal(number, SIG_DFL);
  raise(number);
}

void platform_start(void) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
    /* One that is ignored already, as under nohup, stays so. */
    struct sigaction action;
    if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
      action.sa_handler = on_signal;
      action.sa_flags = 0;
      sigaction(fatal[i], &action, NULL);
    }
  }
}

void platform_catch_interrupt(void) {
  catching = 1;
}

bool platform_interrupted(void) {
  return interrupted;
}

void platform_end_interrupted(void) {
  signal(SIGINT, SIG_DFL);
  raise(SIGINT);
}

bool platform_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

int platform_terminal_width(FILE *stream) {
  struct winsize size;
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int platform_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (int)cores : 1;
}

static uint64_t lesser(uint64_t one, uint64_t other) {
  return one < other ? one : other;
}

/* The number that a file holds; UINT64_MAX if there is none. */
static uint64_t number_in(const char *path) {
  char text[32] = "";
  FILE *file = fopen(path, "r");
  if (file) {
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
  }
  uint64_t number = strtoull(text, NULL, 10);
  return number ? number : UINT64_MAX;
}

/* The tightest limit on a control group, named by its path below `root`, and on those above it. */
static uint64_t group_limit(const char *root, char *group, const char *file) {
  uint64_t most = UINT64_MAX;
  for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
    *end = '\0';
    char path[2 * LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s/%s", root, group, file);
    most = lesser(most, number_in(path));
  }
  return most;
}

/* What a container or a batch scheduler allows. */
static uint64_t control_group_memory(void) {
  static const char old_style[] = ":memory:";
  uint64_t most = UINT64_MAX;
  FILE *groups = fopen("/proc/self/cgroup", "r");
  if (!groups)
    return most;
  for (char line[LONGEST_PATH]; fgets(line, sizeof line, groups);) {
    char *old = strstr(line, old_style);
    if (old)
      most = lesser(most,
                    group_limit("/sys/fs/cgroup/memory", old + strlen(old_style), "memory.limit_in_bytes"));
    else if (strncmp(line, "0::", 3) == 0)
      most = lesser(most, group_limit("/sys/fs/cgroup", line + 3, "memory.max"));
  }
  fclose(groups);
  return most;
}

uint64_t platform_memory(void) {
  uint64_t most = lesser(SIZE_MAX, control_group_memory());
  long pages = sysconf(_SC_PHYS_PAGES);
  if (pages > 0)
    most = lesser(most, (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE));
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0)
    most = lesser(most, limit.rlim_cur);
  if (getrlimit(RLIMIT_DATA, &limit) == 0)
    most = lesser(most, limit.rlim_cur);
  return most;
}

char *platform_resolve(const char *path) {
  char *resolved = realpath(path, NULL);
  return resolved ? resolved : strdup(path);
}

static void swap_watched(const char *old, char *new) {
  for (int i = 0; i < WATCHED_DRAFTS; i++)
    if (drafts[i] == old) {
      drafts[i] = new;
      return;
    }
}

static mode_t permissions_for(const char *target) {
  struct stat status;
  if (stat(target, &status) == 0)
    return status.st_mode & 0777;
  mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

FILE *platform_draft_open(const char *target, char **draft) {
  if (access(target, W_OK) != 0 && errno != ENOENT)
    return NULL;
  const char *slash = strrchr(target, '/');
  char *name = NULL;
  if (asprintf(&name, "%.*s.skirmish-XXXXXX", slash ? (int)(slash - target) + 1 : 0, target) < 0)
    return NULL;
  swap_watched(NULL, name);
  int descriptor = mkstemp(name);
  FILE *stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
  if (!stream) {
    if (descriptor >= 0)
      close(descriptor);
    platform_draft_end(name, NULL);
    return NULL;
  }
  /* Some file systems have no permissions to set. */
  (void)fchmod(descriptor, permissions_for(target));
  *draft = name;
  return stream;
}

bool platform_draft_end(char *draft, const char *target) {
  bool moved = target && rename(draft, target) == 0;
  int cause = errno;
  if (!moved)
    unlink(draft);
  swap_watched(draft, NULL);
  free(draft);
  errno = cause;
  return moved;
}
#endif
