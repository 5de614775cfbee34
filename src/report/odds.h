/* The parts of written odds, for results that go on to say more. */
#ifndef SKM_REPORT_ODDS_H
#define SKM_REPORT_ODDS_H

#include "analysis/labels.h"
#include "report/table.h"

void skm_put_odds_text(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* The members of the JSON object, without its braces. */
void skm_put_odds_members(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* `{"mean": ...}`, with the `error` of a solved mean that is not good to nine digits. */
void skm_put_mean_member(Document *document, const char *key, double mean, double bound);
void skm_put_goal_member(Document *document, double mean, double error);

/* The whole of it, in the document's layout. */
void skm_put_odds(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* A sentence on how many rounds the fight lasts. */
const char *skm_length_phrase(Document *document, const skm_odds *odds);

/* How many fighters, from the first on, are shown to survive or not. Monsters that chance may never draw
 * would seem to survive, so they are left out. */
int skm_listed_survivors(const ResultLabels *labels);

/* Each has no cells if the odds skip those figures. */
Table skm_survival_table(Document *document, const ResultLabels *labels, const skm_odds *odds);
Table skm_means_table(Document *document, const ResultLabels *labels, const skm_odds *odds);

/* Has no cells unless the fight has several waves. Text has room for only some of the measures. */
Table skm_waves_table(Document *document, const ResultLabels *labels, const skm_odds *odds, bool for_page);

/* A sentence on what its figures are. */
const char *skm_waves_meaning(const ResultLabels *labels);

#endif
