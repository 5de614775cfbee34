#include "report/check.h"

#include "analysis/checkup.h"
#include "report/caveats.h"
#include "report/points.h"
#include "report/wording.h"
#include <math.h>

static const char *const judgement_words[] = {
    [SKM_HOLDS] = "ok",           [SKM_HOLDS_WITHIN_NOISE] = "within noise", [SKM_TOO_LOW] = "too low",
    [SKM_TOO_HIGH] = "too high",  [SKM_NEVER_ENDS] = "never ends",           [SKM_UNFINISHED] = "unfinished",
    [SKM_UNDECIDED] = "undecided"};

static skm_digits value_text(const skm_finding *finding) {
  if (isnan(finding->value))
    return (skm_digits){"unknown"};
  return finding->figure < SKM_FIGURE_ROUNDS ? skm_likelihood_text(finding->value, NAN, finding->certainty, 2)
                                             : skm_mean_text(finding->value);
}

static const char *joined(Document *document, const char *list, const char *item) {
  return skm_phrase(document, "%s%s%s", list, *list ? ", " : "", item);
}

static const char *bound_phrase(Document *document, const skm_finding *finding, double bound) {
  bool is_chance = finding->figure < SKM_FIGURE_ROUNDS;
  return skm_phrase(document, "%s%s", skm_number_text(bound * (is_chance ? 100 : 1), 12).text,
                    is_chance ? "%" : "");
}

static void add_finding_row(Table *table, const skm_finding *finding) {
  Document *document = table->document;
  skm_table_tinted(table, finding->passed ? TINT_FAINT : TINT_NOTICE, judgement_words[finding->judgement]);
  skm_table_cell(table, finding->name);
  skm_table_cell(
      table, skm_phrase(document, "%s%s", skm_certainty_mark(finding->certainty), value_text(finding).text));
  skm_table_cell(table, skm_phrase(document, "wanted %s to %s", bound_phrase(document, finding, finding->low),
                                   bound_phrase(document, finding, finding->high)));
  skm_table_cell(table, finding->settings);
}

static const char *summary_phrase(Document *document, const Checkup *checkup) {
  const char *summary = "";
  if (checkup->errors > 0)
    summary = skm_counted(document, checkup->errors, "error");
  if (checkup->warnings > 0)
    summary = joined(document, summary, skm_counted(document, checkup->warnings, "warning"));
  if (checkup->misses > 0)
    summary = joined(document, summary,
                     skm_phrase(document, "%s missed", skm_counted(document, checkup->misses, "range")));
  if (checkup->definition && !checkup->result.has_fight)
    summary = joined(document, summary, "no fight to play");
  return summary;
}

static void put_text(Document *document, const skm_checkup *checkup) {
  const char *summary = summary_phrase(document, (const Checkup *)checkup);
  skm_put_tinted(document, checkup->passed ? TINT_WIN : TINT_NOTICE, checkup->passed ? "ok   " : "FAIL ");
  skm_put_line(document, TINT_PLAIN,
               *summary ? skm_phrase(document, "%s: %s", checkup->name, summary) : checkup->name);
  Table table = {.document = document, .alignment = "llrll"};
  for (size_t i = 0; i < checkup->finding_count; i++)
    add_finding_row(&table, checkup->findings[i]);
  skm_table_put_text(&table);
  bool searched = false;
  for (size_t i = 0; i < checkup->finding_count; i++)
    searched |= checkup->findings[i]->certainty.method == SKM_METHOD_SEARCHED;
  if (searched)
    skm_put_item(document, "  ", "A strong player stood in for perfect play, which may give other figures.");
  if (checkup->finding_count > 0) /* without a range there is no figure for them to qualify */
    skm_put_caveats_text(document, checkup->subject);
}

static void put_csv(Document *document, const skm_checkup *checkup) {
  for (size_t i = 0; i < checkup->finding_count; i++) {
    const skm_finding *finding = checkup->findings[i];
    const char *texts[] = {checkup->name, finding->settings, finding->name};
    for (size_t column = 0; column < COUNT_OF(texts); column++) {
      skm_put(&document->out, column ? "," : "");
      skm_put_csv_cell(&document->out, texts[column]);
    }
    skm_csv_number(document, finding->value);
    skm_csv_number(document, finding->low);
    skm_csv_number(document, finding->high);
    skm_put_format(&document->out, ",%s,%s%s", skm_method_name(finding->certainty.method),
                   finding->passed ? "true" : "false", checkup->subject->caveat_count > 0 ? "" : ",");
    skm_put_caveats_cell(document, checkup->subject, i == 0);
    skm_put(&document->out, "\n");
  }
}

static void put_message_member(Document *document, const skm_error *notice) {
  skm_json_break(document);
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "severity", notice->status == SKM_OK ? "warning" : "error");
  skm_json_string(document, "file", notice->file[0] ? notice->file : NULL);
  skm_json_number(document, "line", notice->line ? (double)notice->line : NAN);
  skm_json_number(document, "column", notice->column ? (double)notice->column : NAN);
  skm_json_string(document, "message", notice->message);
  skm_json_close(document, '}');
}

static void put_finding_member(Document *document, const skm_finding *finding) {
  skm_json_break(document);
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "case", finding->settings);
  skm_json_string(document, "figure", finding->name);
  skm_json_number(document, "value", finding->value);
  skm_json_interval(document, "range", finding->low, finding->high);
  skm_json_string(document, "method", skm_method_name(finding->certainty.method));
  if (finding->certainty.fights > 0)
    skm_json_count(document, "fights", finding->certainty.fights);
  skm_json_bool(document, "passed", finding->passed);
  skm_json_string(document, "judgement", judgement_words[finding->judgement]);
  skm_json_close(document, '}');
}

static void put_json(Document *document, const skm_checkup *checkup) {
  skm_json_break(document);
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "file", checkup->name);
  skm_json_open(document, "messages", '[');
  for (size_t i = 0; i < checkup->message_count; i++)
    put_message_member(document, &checkup->messages[i]);
  skm_json_close(document, ']');
  skm_json_open(document, "ranges", '[');
  for (size_t i = 0; i < checkup->finding_count; i++)
    put_finding_member(document, checkup->findings[i]);
  skm_json_close(document, ']');
  skm_put_caveats_member(document, checkup->subject);
  skm_json_bool(document, "passed", checkup->passed);
  skm_json_close(document, '}');
}

void skm_put_checkups_start(Document *document) {
  if (document->style.layout == SKM_LAYOUT_JSON)
    skm_put(&document->out, "{\"files\": [");
  else if (document->style.layout == SKM_LAYOUT_CSV)
    skm_put(&document->out, "file,case,figure,value,low,high,method,passed,caveats\n");
}

void skm_put_checkup(Document *document, const skm_checkup *checkup) {
  if (document->style.layout == SKM_LAYOUT_JSON)
    put_json(document, checkup);
  else if (document->style.layout == SKM_LAYOUT_CSV)
    put_csv(document, checkup);
  else
    put_text(document, checkup);
  skm_arena_free(&document->arena);
}

void skm_put_checkups_end(Document *document, size_t count, size_t failed) {
  if (document->style.layout == SKM_LAYOUT_JSON)
    skm_put_format(&document->out, "],\n \"passed\": %s}\n", failed == 0 ? "true" : "false");
  else if (document->style.layout == SKM_LAYOUT_TEXT && count > 1)
    skm_put_format(&document->out, "\n%s: %s.\n", skm_counted(document, count, "file"),
                   failed == 0 ? "all passed"
                               : skm_phrase(document, "%s failed", skm_count_text(failed).text));
}

skm_status skm_checkup_write(const skm_checkup *checkup, const skm_style *style, const skm_writer *writer,
                             skm_error *error) {
  Document document = skm_document_open(&((const Checkup *)checkup)->arena.allocator, style, writer);
  skm_put_checkups_start(&document);
  skm_put_checkup(&document, checkup);
  skm_put_checkups_end(&document, 1, !checkup->passed);
  return skm_document_finish(&document, error);
}
