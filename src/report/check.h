/* The checkups of several files, written as one result. */
#ifndef SKM_REPORT_CHECK_H
#define SKM_REPORT_CHECK_H

#include "report/document.h"
#include <skirmish/analysis.h>

void skm_put_checkups_start(Document *document);
void skm_put_checkup(Document *document, const skm_checkup *checkup);
void skm_put_checkups_end(Document *document, size_t count, size_t failed);

#endif
