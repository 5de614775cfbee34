/* What the model leaves out, for showing beside a verdict. Each writes nothing if there are no caveats. */
#ifndef SKM_REPORT_CAVEATS_H
#define SKM_REPORT_CAVEATS_H

#include "report/document.h"
#include <skirmish/analysis.h>

/* A list under a heading, after a blank line. */
void skm_put_caveats_text(Document *document, const skm_subject *subject);

/* The member `caveats` of a JSON object. */
void skm_put_caveats_member(Document *document, const skm_subject *subject);

/* A last CSV column, after a comma. They stand joined in the first row, and its other cells are empty. */
void skm_put_caveats_heading(Document *document, const skm_subject *subject);
void skm_put_caveats_cell(Document *document, const skm_subject *subject, bool is_first_row);

void skm_put_caveats_html(Document *document, const skm_subject *subject);

#endif
