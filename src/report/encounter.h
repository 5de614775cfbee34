/* A game master's verdict, for a fight that has the measures `drops` and `dies`. docs/balancing.md lists the
 * other measures that it reads. */
#ifndef SKM_REPORT_ENCOUNTER_H
#define SKM_REPORT_ENCOUNTER_H

#include "analysis/labels.h"
#include "report/table.h"

/* Has no cells for any other fight. */
Table skm_encounter_table(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* Whether it also has measures for each encounter of a day, and their table. */
bool skm_is_encounter_day(const ResultLabels *labels);
Table skm_encounter_day_table(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* Whether those tables stand for this measure, so that others leave it out. */
bool skm_is_encounter_measure(const ResultLabels *labels, int measure);

#endif
