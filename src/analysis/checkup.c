#include "analysis/checkup.h"

#include "analysis/expect.h"
#include "analysis/unused.h"
#include "base/number.h"
#include "base/output.h"
#include <math.h>
#include <string.h>

typedef struct Examination {
  Checkup *checkup;
  const Request *caller;
  Request request; /* the same, but its notices are kept on their way */
  bool out_of_memory;
} Examination;

static void take_notice(void *context, const skm_error *notice) {
  Examination *examination = context;
  Checkup *checkup = examination->checkup;
  *(notice->status == SKM_OK ? &checkup->warnings : &checkup->errors) += 1;
  examination->out_of_memory |= !VEC_PUSH(&checkup->arena.allocator, checkup->messages, *notice);
  skm_request_notice(examination->caller, notice);
}

/* Notes an error that is the file's own, and says whether the work can go on. */
static bool survive(Examination *examination, const skm_error *error) {
  if (!is_local_failure(error) && error->status != SKM_IO_ERROR)
    return false;
  take_notice(examination, error);
  return true;
}

static bool play_through(Examination *examination, skm_error *error) {
  Checkup *checkup = examination->checkup;
  skm_fight *fight = NULL;
  bool ok = skm_fight_compile(checkup->definition, &fight, error) == SKM_OK &&
            skm_labels_add_caveats(&checkup->labels, &checkup->arena, fight, error) &&
            skm_warn_of_unused(fight, &examination->request, error);
  skm_fight_free(fight);
  return ok;
}

static void put_settings(Output *text, const char *word, const Setting *settings, uint32_t count) {
  for (const Setting *setting = settings; count > 0; setting++, count--)
    skm_put_format(text, "%s%s%s%s%s", text->bytes.count ? ", " : "", word, setting->name,
                   setting->formula ? "=" : "", setting->formula ? setting->formula : "");
}

/* NULL if memory is refused. */
static const char *settings_text(Arena *arena, const ExpectCase *test) {
  Output text = {.allocator = arena->allocator};
  skm_put(&text, "");
  put_settings(&text, "", test->set, test->set_count);
  put_settings(&text, "best ", test->best, test->best_count);
  put_settings(&text, "random ", test->random, test->random_count);
  const char *copy = text.status == SKM_OK ? skm_arena_text(arena, text.bytes.items, text.bytes.count) : NULL;
  skm_output_free(&text);
  return copy;
}

/* Points to the range in its file, where an editor or a CI log can follow. */
static void note_miss(Examination *examination, const skm_finding *finding, Place place) {
  skm_digits value = finding->figure < SKM_FIGURE_ROUNDS ? skm_chance_text(finding->value, 2)
                                                         : skm_mean_text(finding->value);
  skm_error warning;
  if (finding->judgement == SKM_UNFINISHED)
    skm_fail(&warning, SKM_OK, place, "unfinished fights leave open whether `%s` is in this range",
             finding->name);
  else if (finding->judgement == SKM_UNDECIDED)
    skm_fail(&warning, SKM_OK, place, "the bounds on `%s` reach outside this range", finding->name);
  else
    skm_fail(&warning, SKM_OK, place, "`%s` is %s, outside this range", finding->name,
             isnan(finding->value) ? "unknown" : value.text);
  skm_request_notice(examination->caller, &warning);
  examination->checkup->misses++;
}

static bool test_case(Examination *examination, const ExpectCase *test, skm_error *error) {
  Checkup *checkup = examination->checkup;
  skm_finding *findings = ARENA_NEW(&checkup->arena, skm_finding, test->range_count + 1);
  const char *settings = settings_text(&checkup->arena, test);
  if (!findings || !settings)
    return skm_fail_memory(error);
  if (!skm_expect_test(checkup->definition, &checkup->labels, test, &examination->request, findings, error))
    return survive(examination, error);
  for (uint32_t i = 0; i < test->range_count; i++) {
    findings[i].settings = settings;
    if (!VEC_PUSH(&checkup->arena.allocator, checkup->findings, &findings[i]))
      return skm_fail_memory(error);
    if (!findings[i].passed)
      note_miss(examination, &findings[i], test->ranges[i].place);
  }
  return true;
}

static bool examine(Examination *examination, skm_error *error) {
  Checkup *checkup = examination->checkup;
  const Model *model = model_of(checkup->definition);
  checkup->labels.subject.title = skm_title_of(checkup->definition);
  if (!skm_labels_read_figures(&checkup->labels, &checkup->arena, checkup->definition, error))
    return false;
  for (int i = 0; skm_definition_warning(checkup->definition, i, error); i++)
    take_notice(examination, error);
  checkup->result.has_fight = model->heroes.given || model->wave_count > 0 || model->expect_count > 0;
  if (!checkup->result.has_fight)
    return true;
  if (!play_through(examination, error))
    return survive(examination, error);
  for (uint32_t i = 0; i < model->expect_count; i++)
    if (!test_case(examination, &model->expect[i], error))
      return false;
  return true;
}

static skm_checkup *check(const skm_allocator *allocator, const char *name, skm_open_fn open,
                          void *open_context, const Request *request, skm_error *error) {
  Checkup *checkup = skm_allocate(allocator, 1, sizeof *checkup);
  if (!checkup) {
    skm_fail_memory(error);
    return NULL;
  }
  skm_checkup *result = &checkup->result;
  checkup->arena.allocator = *allocator;
  checkup->labels.subject.title = result->name = skm_arena_text(&checkup->arena, name, strlen(name));
  Examination examination = {checkup, request, *request, !result->name};
  examination.request.given.notice = take_notice;
  examination.request.given.notice_context = &examination;
  bool ok = open(open_context, name, &checkup->definition, error) == SKM_OK ? examine(&examination, error)
                                                                            : survive(&examination, error);
  if (!ok || !skm_labels_name_figures(&checkup->labels, &checkup->arena, error) ||
      (examination.out_of_memory && !skm_fail_memory(error))) {
    skm_checkup_free(result);
    return NULL;
  }
  result->subject = &checkup->labels.subject;
  result->passed =
      checkup->errors + checkup->misses == 0 && !(request->given.strict && checkup->warnings > 0);
  result->messages = checkup->messages.items;
  result->message_count = checkup->messages.count;
  result->findings = checkup->findings.items;
  result->finding_count = checkup->findings.count;
  return result;
}

skm_checkup *skm_checkup_open(const char *name, skm_open_fn open, void *open_context, const Request *request,
                              skm_error *error) {
  skm_allocator allocator = skm_allocator_or_default(request->given.allocator);
  return check(&allocator, name, open, open_context, request, error);
}

static skm_status open_copy(void *original, const char *name, skm_definition **definition, skm_error *error) {
  (void)name;
  return skm_definition_copy(original, definition, error);
}

skm_status skm_checkup_compute(const skm_definition *definition, const skm_balance_options *options,
                               skm_checkup **checkup, skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  *checkup = check(allocator_of(definition), model_of(definition)->sources[0]->name, open_copy,
                   (void *)definition, &request, &failure);
  return skm_finish(*checkup, &failure, error);
}

void skm_checkup_free(skm_checkup *checkup) {
  Checkup *whole = (Checkup *)checkup;
  if (!whole)
    return;
  skm_allocator allocator = whole->arena.allocator;
  VEC_FREE(&allocator, whole->messages);
  VEC_FREE(&allocator, whole->findings);
  skm_arena_free(&whole->arena);
  skm_definition_free(whole->definition);
  skm_release(&allocator, whole);
}
