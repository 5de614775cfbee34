/* A game master's verdict. */
#ifndef SKM_REPORT_ENCOUNTER_H
#define SKM_REPORT_ENCOUNTER_H

#include "analysis/encounter.h"
#include "report/table.h"

/* Has no cells unless the fight is an encounter. */
Table skm_encounter_table(Document *document, const ResultLabels *labels, const skm_odds *odds);

Table skm_encounter_day_table(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* The member `encounter` of a JSON object, if the fight is one. */
void skm_put_encounter_member(Document *document, const ResultLabels *labels, const skm_odds *odds);

#endif
