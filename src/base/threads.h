/* The library's only use of the platform's threads. */
#ifndef SKM_BASE_THREADS_H
#define SKM_BASE_THREADS_H

enum { MOST_THREADS = 256 };

/* Calls `work(context, worker)` for workers 0 to `count` - 1 at once, and returns when all have. Worker 0
 * runs on the calling thread. Workers that the system cannot start are left out, so they should take their
 * jobs from a shared atomic counter. */
void skm_run_workers(int count, void (*work)(void *context, int worker), void *context);

/* Sleeps for about a millisecond, for a worker that waits on the others. */
void skm_nap(void);

#endif
