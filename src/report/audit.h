/* An audit written out. */
#ifndef SKM_REPORT_AUDIT_H
#define SKM_REPORT_AUDIT_H

#include "analysis/audit/audit.h"
#include "report/table.h"

/* In the document's layout. */
void skm_put_audit(Document *document, const skm_audit *audit);
void skm_put_audit_page(Document *document, const skm_audit *audit);
void skm_put_audit_json(Document *document, const skm_audit *audit);
void skm_put_audit_csv(Document *document, const skm_audit *audit);

/* The audit that these shards make up. */
bool skm_put_merged_audit(Document *document, const WorkPlan *plan, PointSource source,
                          const skm_balance_options *options, skm_error *error);

/* audit_words.c: what the text and the page share. */

/* Receives one paragraph of a list. */
typedef void (*AuditItemFn)(Document *document, const char *text);

const char *skm_audit_question(Document *document, const skm_audit *audit);
const char *skm_audit_method(Document *document, const skm_audit *audit);
const char *skm_audit_maps_method(Document *document);
const char *skm_encounter_word(skm_encounter encounter);
const char *skm_remark_phrase(Document *document, const skm_audit *audit, const skm_remark *remark);

/* The first few places; empty if there are none. */
const char *skm_places_phrase(Document *document, const skm_audit_fight *fight, size_t most);

/* Whether a fight has a caveat that some other lacks. */
bool skm_audit_has_own_caveat(const skm_audit *audit, size_t index);

/* With `is_narrow`, long names are cut. */
Table skm_audit_fights_table(Document *document, const skm_audit *audit, bool is_narrow);
Table skm_audit_maps_table(Document *document, const skm_audit *audit, bool is_narrow);

/* The remarks, with the minor ones of a kind gathered in one item. */
void skm_put_audit_remarks(Document *document, const skm_audit *audit, AuditItemFn put);

/* At most `most` of the caveats, each with the fights that have it. Gives how many there are. */
size_t skm_put_audit_caveats(Document *document, const skm_audit *audit, size_t most, AuditItemFn put);

#endif
