#define _POSIX_C_SOURCE 200809L
#include "base/threads.h"

#include <stdbool.h>
#include <stddef.h>

/* Compiling a deeply nested script recurses, and some platforms give a thread very little stack. */
enum { STACK_BYTES = 4 << 20 };

#ifdef _WIN32
#include <windows.h>
typedef HANDLE Thread;
#else
#include <pthread.h>
#include <time.h>
typedef pthread_t Thread;
#endif

typedef struct Worker {
  void (*work)(void *context, int worker);
  void *context;
  int index;
  Thread thread;
} Worker;

#ifdef _WIN32
static DWORD WINAPI run_worker(void *argument) {
  const Worker *worker = argument;
  worker->work(worker->context, worker->index);
  return 0;
}

static bool start(Worker *worker) {
  worker->thread =
      CreateThread(NULL, STACK_BYTES, run_worker, worker, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  return worker->thread != NULL;
}

static void join(const Worker *worker) {
  WaitForSingleObject(worker->thread, INFINITE);
  CloseHandle(worker->thread);
}

void skm_nap(void) {
  Sleep(1);
}
#else
static void *run_worker(void *argument) {
  const Worker *worker = argument;
  worker->work(worker->context, worker->index);
  return NULL;
}

static bool start(Worker *worker) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0)
    return false;
  bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                 pthread_create(&worker->thread, &attributes, run_worker, worker) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

static void join(const Worker *worker) {
  pthread_join(worker->thread, NULL);
}

void skm_nap(void) {
  nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}
#endif

void skm_run_workers(int count, void (*work)(void *context, int worker), void *context) {
  Worker workers[MOST_THREADS];
  int started = 1;
  for (; started < count && started < MOST_THREADS; started++) {
    workers[started] = (Worker){.work = work, .context = context, .index = started};
    if (!start(&workers[started]))
      break;
  }
  work(context, 0);
  for (int i = 1; i < started; i++)
    join(&workers[i]);
}
