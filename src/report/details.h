/* The parts of a study that text and pages both show. */
#ifndef SKM_REPORT_DETAILS_H
#define SKM_REPORT_DETAILS_H

#include "analysis/study.h"
#include "report/table.h"

/* The share of all the hp that the other side loses which `damage`, dealt by `side`, makes; NaN if none is.
 */
double skm_damage_share(const skm_details *details, skm_side side, double damage);

typedef struct UseRow {
  skm_side side;
  const char *who, *what;
  skm_action_use figures;
} UseRow;

typedef struct UseRows {
  UseRow *items;
  size_t count;
} UseRows;

/* Each fighter's actions and passes. In a crowd, the fighters of one definition are summed. */
UseRows skm_action_rows(Document *document, const FightStudy *study);

Table skm_actions_table(Document *document, const FightStudy *study);
Table skm_worths_table(Document *document, const skm_details *details);

/* Such as "9 to 10" or "15% to 16%". */
const char *skm_step_phrase(Document *document, const skm_worth *worth);

/* Sentences on how each part was found. */
const char *skm_spread_method_phrase(Document *document, const skm_details *details);
const char *skm_rounds_method_phrase(Document *document, const skm_details *details);
const char *skm_actions_method_phrase(Document *document, const skm_details *details);
const char *skm_worths_method_phrase(Document *document, const skm_details *details);

#endif
