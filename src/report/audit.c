/* An audit as text, and the calls that write it. */
#include "report/audit.h"

#include "jobs/audit.h"
#include "jobs/journal.h"
#include "jobs/shard_write.h"

enum { MOST_CAVEATS_SHOWN = 12, WIDE_TERMINAL = 140 };

static void put_item(Document *document, const char *text) {
  skm_put_item(document, "  - ", text);
}

static void put_heading(Document *document, Tint tint, const char *text) {
  skm_put(&document->out, "\n");
  skm_put_line(document, tint, text);
}

static void put_text(Document *document, const skm_audit *audit) {
  bool is_narrow = document->style.columns < WIDE_TERMINAL;
  skm_put_title(document, audit->title);
  skm_put_paragraph(document, skm_audit_question(document, audit));
  for (size_t i = 0; i < audit->note_count; i++)
    skm_put_paragraph(document, audit->notes[i]);
  skm_table_put_spaced(skm_audit_fights_table(document, audit, is_narrow));
  skm_put(&document->out, "\n");
  skm_put_paragraph(document, skm_audit_method(document, audit));
  if (audit->map_count > 0) {
    skm_table_put_spaced(skm_audit_maps_table(document, audit, is_narrow));
    skm_put(&document->out, "\n");
    skm_put_paragraph(document, skm_audit_maps_method(document));
  }
  if (audit->remark_count > 0)
    put_heading(document, TINT_BOLD, "Worth a look:");
  skm_put_audit_remarks(document, audit, put_item);
  size_t caveats = skm_put_audit_caveats(document, audit, 0, put_item);
  if (caveats > 0)
    put_heading(document, TINT_NOTICE,
                "These figures leave out (a * marks a fight with caveats of its own):");
  skm_put_audit_caveats(document, audit, MOST_CAVEATS_SHOWN, put_item);
  if (caveats > MOST_CAVEATS_SHOWN)
    put_item(document, skm_phrase(document, "and %zu more, in the JSON, the CSV and the page",
                                  caveats - MOST_CAVEATS_SHOWN));
}

void skm_put_audit(Document *document, const skm_audit *audit) {
  if (document->style.layout == SKM_LAYOUT_JSON)
    skm_put_audit_json(document, audit);
  else if (document->style.layout == SKM_LAYOUT_CSV)
    skm_put_audit_csv(document, audit);
  else
    put_text(document, audit);
}

static void put_as_asked(Document *document, const AuditStore *store) {
  if (store->options.page && document->style.layout == SKM_LAYOUT_TEXT)
    skm_put_audit_page(document, &store->result);
  else
    skm_put_audit(document, &store->result);
}

skm_status skm_audit_write(const skm_audit *audit, const skm_style *style, const skm_writer *writer,
                           skm_error *error) {
  Document document = skm_document_open(&audit_store(audit)->plan.arena.allocator, style, writer);
  skm_put_audit(&document, audit);
  return skm_document_finish(&document, error);
}

skm_status skm_audit_write_page(const skm_audit *audit, const skm_writer *writer, skm_error *error) {
  Document document = skm_document_open(&audit_store(audit)->plan.arena.allocator, NULL, writer);
  skm_put_audit_page(&document, audit);
  return skm_document_finish(&document, error);
}

static bool run_job(AuditStore *store, const Request *request, const skm_writer *writer, skm_error *error) {
  SharedJob job;
  if (!skm_job_start(&job, request, error))
    return false;
  skm_audit_job(&job, store);
  PointSource source = {skm_job_send, &(JobWork){&job, NULL, request}};
  if (request->given.shard_count > 0)
    return skm_shard_write_points(&job, source, request, writer, error);
  if (!source.send(source.context, (PointSink){skm_audit_keep, store}, error))
    return false;
  Document document = skm_document_open(&store->plan.arena.allocator, request->given.style, writer);
  put_as_asked(&document, store);
  return skm_document_close(&document, true, error);
}

skm_status skm_audit_run(skm_audit *audit, const skm_balance_options *options, const skm_writer *writer,
                         skm_error *error) {
  Request request = skm_request_read(options);
  request.odds = audit_store(audit)->request.odds;
  skm_error failure;
  return skm_finish(run_job(audit_store(audit), &request, writer, &failure), &failure, error);
}

bool skm_put_merged_audit(Document *document, const WorkPlan *plan, PointSource source,
                          const skm_balance_options *options, skm_error *error) {
  AuditStore *store = skm_audit_from_head(plan, options, error);
  bool ok = store && source.send(source.context, (PointSink){skm_audit_keep, store}, error);
  if (ok)
    put_as_asked(document, store);
  skm_audit_free((skm_audit *)store);
  return ok;
}
