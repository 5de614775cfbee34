/* The keys and values of a battle's record, whichever way it comes, and the ways in. */
#include "classic/battle.h"

#include "base/csv.h"
#include <math.h>
#include <string.h>

static const char all_keys[] = "a battle has pHP, pATT, pDEF, mHP, mATT and mDEF, and may have pPOT";

static bool is_named(const char *text, size_t size, const char *name) {
  return skm_csv_cell_is(&(CsvCell){.text = text, .size = size}, name);
}

BattleKey skm_battle_key(const char *name, size_t size) {
  static const char *const names[BATTLE_KEYS] = {"php", "patt", "pdef", "ppot", "mhp", "matt", "mdef"};
  BattleKey key = HERO_HP;
  while (key < BATTLE_KEYS && !is_named(name, size, names[key]))
    key++;
  return key;
}

bool skm_battle_add_key(Job *job, BattleRecord *record, BattleKey key) {
  if (record->has[key]) {
    skm_fail(&job->error, SKM_BAD_INPUT, NOWHERE, "%s is given twice", skm_battle_ranges[key].name);
    return skm_hint(&job->error, "remove or rename one of them");
  }
  record->has[key] = true;
  return true;
}

bool skm_battle_check_keys(Job *job, const BattleRecord *record) {
  for (BattleKey key = HERO_HP; key < BATTLE_KEYS; key++)
    if (!record->has[key] && key != POTIONS) {
      skm_fail(&job->error, SKM_BAD_INPUT, NOWHERE, "%s is missing", skm_battle_ranges[key].name);
      return skm_hint(&job->error, "%s", all_keys);
    }
  return true;
}

bool skm_battle_read_value(Job *job, BattleRecord *record, BattleKey key, const char *text, size_t size,
                           char separator) {
  const ValueRange *range = &skm_battle_ranges[key];
  double value = key == POTIONS && size == 0 ? 0 : skm_signed_number(text, size);
  double as_saved = 0;
  CellReading reading = skm_csv_read_number(&(CsvCell){.text = text, .size = size}, separator, &as_saved);
  if (reading == CELL_AMBIGUOUS) {
    skm_fail(&job->error, SKM_BAD_INPUT, NOWHERE, "%s is `%.*s`, which could mark thousands or a fraction",
             range->name, (int)size, text);
    return skm_hint(&job->error, "write it with digits only");
  }
  if (reading == CELL_NUMBER)
    value = memchr(text, '%', size) ? NAN : as_saved;
  if (!skm_range_check(range, value, text, size, &job->error))
    return false;
  record->values[key] = (int64_t)value;
  return true;
}

bool skm_battle_resembles_potions(const char *name, size_t size) {
  for (size_t start = 0; start <= 2 && start + 3 <= size; start++)
    if (is_named(name + start, 3, "pot") && (start == 0 || is_named(name, 1, "p")))
      return true;
  return false;
}

void skm_battle_warn_of_potions(Job *job, size_t offset) {
  if (!job->options.warn || job->warned_of_potions)
    return;
  skm_stream_fail(&job->input, SKM_OK, offset, "this name is ignored, so the hero has no potions");
  skm_hint(&job->error, "did you mean pPOT?");
  job->options.warn(job->options.warn_context, &job->error);
  job->warned_of_potions = true;
}

static bool read_word(Job *job, BattleRecord *record, const char *word) {
  size_t size = strcspn(word, "=");
  BattleKey key = skm_battle_key(word, size);
  if (key == BATTLE_KEYS || !word[size]) {
    skm_fail(&job->error, SKM_BAD_INPUT, NOWHERE, "`%s` is not a battle's key with a value, such as pHP=12",
             word);
    return skm_hint(&job->error, "%s", all_keys);
  }
  const char *value = word + size + 1;
  return skm_battle_add_key(job, record, key) &&
         skm_battle_read_value(job, record, key, value, strlen(value), ',');
}

skm_status skm_battle_answer_words(const char *const *words, int count, const skm_classic_options *options,
                                   const skm_writer *writer, skm_error *error) {
  Job job;
  skm_classic_start(&job, NULL, options, writer);
  BattleRecord record = {0};
  bool ok = true;
  for (int i = 0; ok && i < count; i++)
    ok = read_word(&job, &record, words[i]);
  return skm_classic_finish(
      &job, ok && skm_battle_check_keys(&job, &record) && skm_battle_answer(&job, &record), error);
}

/* Moves `*ahead`, counted from the stream's `at`, to a byte that is not white space: 0 at the end. */
static bool look_past_space(TextStream *input, size_t *ahead, char *byte) {
  for (;; ++*ahead) {
    if (input->at + *ahead == input->window.count && !input->ended && !skm_stream_fill(input))
      return false;
    *byte = input->window.items[input->at + *ahead];
    if (!is_white_space(*byte))
      return true;
  }
}

static bool answer_input(Job *job) {
  size_t ahead = 0;
  char first = '\0';
  if (!look_past_space(&job->input, &ahead, &first))
    return false;
  if (job->input.at + ahead == job->input.window.count)
    return true;
  /* A table's title may start with a bracket too, as in `[draft] Chapter 1`. */
  char second = '\0';
  ahead++;
  if (first == '[' && !look_past_space(&job->input, &ahead, &second))
    return false;
  bool is_json = first == '{' || (first == '[' && strchr("{[]\"", second));
  return is_json ? skm_battle_answer_json(job) : skm_battle_answer_table(job);
}

skm_status skm_battle_answer_stream(const skm_reader *reader, const skm_classic_options *options,
                                    const skm_writer *writer, skm_error *error) {
  Job job;
  skm_classic_start(&job, reader, options, writer);
  return skm_classic_finish(&job, answer_input(&job), error);
}
