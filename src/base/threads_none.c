/* In place of threads.c, for WebAssembly, which has no threads: the caller does all the work. */
#include "base/threads.h"

#ifdef __wasi__
void skm_run_workers(int count, void (*work)(void *context, int worker), void *context) {
  (void)count;
  work(context, 0);
}

void skm_nap(void) {}
#endif
