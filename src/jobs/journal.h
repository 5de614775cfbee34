/* Works out the points of a job's shard in bounded memory, keeping a journal from which a killed run goes on.
 */
#ifndef SKM_JOBS_JOURNAL_H
#define SKM_JOBS_JOURNAL_H

#include "jobs/job.h"

typedef struct JobWork {
  const SharedJob *job;
  const skm_definition *definition;
  const Request *request; /* with the journals to read and to write, if any */
} JobWork;

/* A PointSource's function, for JobWork. */
bool skm_job_send(void *work, PointSink sink, skm_error *error);

/* Takes a point over. */
typedef bool (*KeepPointFn)(void *context, skm_point *point, skm_error *error);

/* Hands each sound point of the job's saved journals to `keep`. */
bool skm_journal_restore(const SharedJob *job, const skm_reader *reader, KeepPointFn keep, void *context,
                         skm_error *error);

#endif
