#include "report/caveats.h"

static const char heading[] = "These figures leave out:";

void skm_put_caveats_text(Document *document, const skm_subject *subject) {
  if (subject->caveat_count == 0)
    return;
  skm_put(&document->out, "\n");
  skm_put_line(document, TINT_NOTICE, heading);
  for (size_t i = 0; i < subject->caveat_count; i++)
    skm_put_item(document, "  - ", subject->caveats[i]);
}

void skm_put_caveats_member(Document *document, const skm_subject *subject) {
  if (subject->caveat_count == 0)
    return;
  skm_json_break(document);
  skm_json_open(document, "caveats", '[');
  for (size_t i = 0; i < subject->caveat_count; i++)
    skm_json_string(document, NULL, subject->caveats[i]);
  skm_json_close(document, ']');
}

void skm_put_caveats_heading(Document *document, const skm_subject *subject) {
  skm_put(&document->out, subject->caveat_count > 0 ? ",caveats" : "");
}

void skm_put_caveats_cell(Document *document, const skm_subject *subject, bool is_first_row) {
  if (subject->caveat_count == 0)
    return;
  skm_put(&document->out, ",");
  if (!is_first_row)
    return;
  Output joined = {.allocator = document->out.allocator};
  for (size_t i = 0; i < subject->caveat_count; i++)
    skm_put_format(&joined, "%s%s", i > 0 ? " | " : "", subject->caveats[i]);
  if (joined.status != SKM_OK)
    document->out.status = joined.status;
  else if (joined.bytes.count > 0)
    skm_put_csv_cell(&document->out, joined.bytes.items);
  skm_output_free(&joined);
}

void skm_put_caveats_html(Document *document, const skm_subject *subject) {
  if (subject->caveat_count == 0)
    return;
  skm_put_format(&document->out, "<div class=\"caveats\" role=\"note\"><b>%s</b><ul>\n", heading);
  for (size_t i = 0; i < subject->caveat_count; i++) {
    skm_put(&document->out, "<li>");
    skm_put_html(&document->out, subject->caveats[i]);
    skm_put(&document->out, "</li>\n");
  }
  skm_put(&document->out, "</ul></div>\n");
}
