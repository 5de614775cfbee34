#include "analysis/expect.h"
#include "analysis/unused.h"
#include "report/points.h"
#include "report/wording.h"
#include <math.h>

/* The checking of one file. */
typedef struct Checkup {
  Document *document;
  const Request *request;
  const char *name;
  skm_definition *definition;
  VEC(Finding) findings;
  size_t warnings, errors, misses;
} Checkup;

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

static void take_notice(void *context, const skm_error *notice) {
  Checkup *checkup = context;
  *(notice->status == SKM_OK ? &checkup->warnings : &checkup->errors) += 1;
  if (checkup->document->style.layout == SKM_LAYOUT_JSON)
    put_message_member(checkup->document, notice);
  skm_request_notice(checkup->request, notice);
}

/* Notes an error that is the file's own, and says whether the work can go on. */
static bool survive(Checkup *checkup, const skm_error *error) {
  if (!is_local_failure(error) && error->status != SKM_IO_ERROR)
    return false;
  take_notice(checkup, error);
  return true;
}

static bool play_through(const skm_definition *definition, const Request *request, skm_error *error) {
  skm_fight *fight = NULL;
  bool ok =
      skm_fight_compile(definition, &fight, error) == SKM_OK && skm_warn_of_unused(fight, request, error);
  skm_fight_free(fight);
  return ok;
}

/* A file of rules or a bestiary, which other files include. */
static bool has_no_fight(const Model *model) {
  return !model->heroes.given && model->wave_count == 0 && model->expect_count == 0;
}

static skm_digits value_text(const Finding *finding) {
  if (isnan(finding->value))
    return (skm_digits){"unknown"};
  return finding->figure < FIGURE_ROUNDS ? skm_likelihood_text(finding->value, NAN, finding->certainty, 2)
                                         : skm_mean_text(finding->value);
}

/* Points to the range in its file, where an editor or a CI log can follow. */
static void note_miss(Checkup *checkup, const Finding *finding) {
  skm_error warning;
  skm_fail(&warning, SKM_OK, finding->range->place, "`%s` is %s, outside this range",
           finding->range->figure.text, value_text(finding).text);
  skm_request_notice(checkup->request, &warning);
  checkup->misses++;
}

static bool examine(Checkup *checkup, skm_error *error) {
  const Model *model = model_of(checkup->definition);
  Request request = *checkup->request;
  request.given.notice = take_notice;
  request.given.notice_context = checkup;
  for (int i = 0; skm_definition_warning(checkup->definition, i, error); i++)
    take_notice(checkup, error);
  if (has_no_fight(model))
    return true;
  if (!play_through(checkup->definition, &request, error))
    return survive(checkup, error);
  for (const ExpectCase *test = model->expect; test && test < model->expect + model->expect_count; test++) {
    if (!VEC_RESERVE(&checkup->document->out.allocator, checkup->findings,
                     checkup->findings.count + test->range_count + 1))
      return skm_fail_memory(error);
    if (skm_expect_test(checkup->definition, test, &request,
                        checkup->findings.items + checkup->findings.count, error))
      checkup->findings.count += test->range_count;
    else if (!survive(checkup, error))
      return false;
  }
  for (size_t i = 0; i < checkup->findings.count; i++)
    if (!checkup->findings.items[i].holds)
      note_miss(checkup, &checkup->findings.items[i]);
  return true;
}

static bool has_passed(const Checkup *checkup) {
  return checkup->errors + checkup->misses == 0 && !(checkup->request->given.strict && checkup->warnings > 0);
}

static const char *joined(Document *document, const char *list, const char *item) {
  return skm_phrase(document, "%s%s%s", list, *list ? ", " : "", item);
}

static const char *case_phrase(Document *document, const ExpectCase *test) {
  const char *phrase = "";
  for (uint32_t i = 0; i < test->set_count; i++)
    phrase = joined(document, phrase, skm_phrase(document, "%s=%s", test->set[i].name, test->set[i].formula));
  for (uint32_t i = 0; i < test->best_count; i++)
    phrase = joined(document, phrase, skm_phrase(document, "best %s", test->best[i].name));
  for (uint32_t i = 0; i < test->random_count; i++)
    phrase = joined(document, phrase, skm_phrase(document, "random %s", test->random[i].name));
  return phrase;
}

static const char *bound_phrase(Document *document, const Finding *finding, double bound) {
  bool is_chance = finding->figure < FIGURE_ROUNDS;
  return skm_phrase(document, "%s%s", skm_number_text(bound * (is_chance ? 100 : 1), 12).text,
                    is_chance ? "%" : "");
}

static const char *outcome_word(const Finding *finding) {
  const Expectation *range = finding->range;
  bool inside = finding->value >= range->low && finding->value <= range->high;
  if (finding->holds)
    return inside || finding->certainty.fights == 0 ? "ok" : "within noise";
  return isnan(finding->value) ? "never ends" : (finding->value < range->low ? "too low" : "too high");
}

static void add_finding_row(Table *table, const Finding *finding) {
  Document *document = table->document;
  skm_table_tinted(table, finding->holds ? TINT_FAINT : TINT_NOTICE, outcome_word(finding));
  skm_table_cell(table, finding->range->figure.text);
  skm_table_cell(
      table, skm_phrase(document, "%s%s", skm_certainty_mark(finding->certainty), value_text(finding).text));
  skm_table_cell(table,
                 skm_phrase(document, "wanted %s to %s", bound_phrase(document, finding, finding->range->low),
                            bound_phrase(document, finding, finding->range->high)));
  skm_table_cell(table, case_phrase(document, finding->expect_case));
}

static void put_text(const Checkup *checkup) {
  Document *document = checkup->document;
  const char *summary = "";
  if (checkup->errors > 0)
    summary = skm_counted(document, checkup->errors, "error");
  if (checkup->warnings > 0)
    summary = joined(document, summary, skm_counted(document, checkup->warnings, "warning"));
  if (checkup->misses > 0)
    summary = joined(document, summary,
                     skm_phrase(document, "%s missed", skm_counted(document, checkup->misses, "range")));
  if (checkup->definition && has_no_fight(model_of(checkup->definition)))
    summary = joined(document, summary, "no fight to play");
  skm_put_tinted(document, has_passed(checkup) ? TINT_WIN : TINT_NOTICE,
                 has_passed(checkup) ? "ok   " : "FAIL ");
  skm_put_line(document, TINT_PLAIN,
               *summary ? skm_phrase(document, "%s: %s", checkup->name, summary) : checkup->name);
  Table table = {.document = document, .alignment = "llrll"};
  for (size_t i = 0; i < checkup->findings.count; i++)
    add_finding_row(&table, &checkup->findings.items[i]);
  skm_table_put_text(&table);
}

static void put_csv(const Checkup *checkup) {
  Document *document = checkup->document;
  for (size_t i = 0; i < checkup->findings.count; i++) {
    const Finding *finding = &checkup->findings.items[i];
    const char *texts[] = {checkup->name, case_phrase(document, finding->expect_case),
                           finding->range->figure.text};
    for (size_t column = 0; column < COUNT_OF(texts); column++) {
      skm_put(&document->out, column ? "," : "");
      skm_put_csv_cell(&document->out, texts[column]);
    }
    skm_csv_number(document, finding->value);
    skm_csv_number(document, finding->range->low);
    skm_csv_number(document, finding->range->high);
    skm_put_format(&document->out, ",%s,%s\n", skm_method_name(finding->certainty.method),
                   finding->holds ? "true" : "false");
  }
}

static void put_json_start(Document *document, const char *name) {
  skm_json_break(document);
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "file", name);
  skm_json_open(document, "messages", '[');
}

static void put_json_end(const Checkup *checkup) {
  Document *document = checkup->document;
  skm_json_close(document, ']');
  skm_json_open(document, "ranges", '[');
  for (size_t i = 0; i < checkup->findings.count; i++) {
    const Finding *finding = &checkup->findings.items[i];
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "case", case_phrase(document, finding->expect_case));
    skm_json_string(document, "figure", finding->range->figure.text);
    skm_json_number(document, "value", finding->value);
    skm_json_interval(document, "range", finding->range->low, finding->range->high);
    skm_json_string(document, "method", skm_method_name(finding->certainty.method));
    if (finding->certainty.fights > 0)
      skm_json_count(document, "fights", finding->certainty.fights);
    skm_json_bool(document, "passed", finding->holds);
    skm_json_close(document, '}');
  }
  skm_json_close(document, ']');
  skm_json_bool(document, "passed", has_passed(checkup));
  skm_json_close(document, '}');
}

static bool check_file(Checkup *checkup, skm_open_fn open, void *open_context, skm_error *error) {
  Document *document = checkup->document;
  skm_layout layout = document->style.layout;
  if (layout == SKM_LAYOUT_JSON)
    put_json_start(document, checkup->name);
  bool ok = open(open_context, checkup->name, &checkup->definition, error) == SKM_OK
                ? examine(checkup, error)
                : survive(checkup, error);
  if (ok && layout == SKM_LAYOUT_JSON)
    put_json_end(checkup);
  else if (ok && layout == SKM_LAYOUT_CSV)
    put_csv(checkup);
  else if (ok)
    put_text(checkup);
  VEC_FREE(&document->out.allocator, checkup->findings);
  skm_definition_free(checkup->definition);
  skm_arena_free(&document->arena);
  /* Text is sent file by file, so that it stands next to the file's messages. */
  return ok && (layout != SKM_LAYOUT_TEXT || skm_output_flush(&document->out, error));
}

skm_status skm_check(const char *const *names, size_t count, skm_open_fn open, void *open_context,
                     const skm_balance_options *options, const skm_writer *writer, bool *passed,
                     skm_error *error) {
  Request request = skm_request_read(options);
  skm_allocator allocator = skm_allocator_or_default(request.given.allocator);
  Document document = skm_document_open(&allocator, request.given.style, writer);
  skm_layout layout = document.style.layout;
  if (layout != SKM_LAYOUT_TEXT)
    skm_put(&document.out,
            layout == SKM_LAYOUT_JSON ? "{\"files\": [" : "file,case,figure,value,low,high,method,passed\n");
  skm_error failure;
  size_t failed = 0;
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    Checkup checkup = {.document = &document, .request = &request, .name = names[i]};
    ok = check_file(&checkup, open, open_context, &failure);
    failed += !has_passed(&checkup);
  }
  *passed = ok && failed == 0;
  if (layout == SKM_LAYOUT_JSON)
    skm_put_format(&document.out, "],\n \"passed\": %s}\n", failed == 0 ? "true" : "false");
  else if (layout == SKM_LAYOUT_TEXT && count > 1)
    skm_put_format(&document.out, "\n%s: %s.\n", skm_counted(&document, count, "file"),
                   failed == 0 ? "all passed"
                               : skm_phrase(&document, "%s failed", skm_count_text(failed).text));
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}
