/* An audit as a job that can be split and resumed. */
#ifndef SKM_JOBS_AUDIT_H
#define SKM_JOBS_AUDIT_H

#include "analysis/audit/audit.h"
#include "jobs/job.h"

/* Gives a job that has been started the audit's plan, which it borrows, and its identity. */
void skm_audit_job(SharedJob *job, const AuditStore *store);

#endif
