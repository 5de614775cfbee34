/* A record as text. docs/records.md describes the format. */
#include "base/output.h"
#include "base/unicode.h"
#include "machine/fight.h"
#include "play/moves.h"
#include "play/record.h"
#include <skirmish/story.h>
#include <string.h>

const char *const skm_record_tactics_words[] = {"written", "random", "best"};
const char *const skm_record_side_words[] = {"heroes", "monsters"};
const char *const skm_record_edit_words[] = {
    [EDIT_SET] = "set",       [EDIT_TACTICS] = "tactics", [EDIT_RULES] = "rules",
    [EDIT_ROSTER] = "roster", [EDIT_DECLARE] = "declare", [EDIT_GOAL] = "goal"};

static void put_quoted(Output *output, const char *text) {
  skm_put(output, " ");
  skm_put_json_string(output, text);
}

/* Whether a line can stand unquoted: a terminal only shows it, and an editor has nothing to trim. */
static bool is_plain(const char *line, size_t size) {
  for (size_t at = 0, length = 0; at < size; at += length) {
    int32_t character = 0;
    length = skm_utf8_decode(line + at, size - at, &character);
    if (!length || (character < 0x20 && character != '\t') || (character >= 0x7F && character < 0xA0))
      return false;
  }
  return size == 0 || (line[size - 1] != ' ' && line[size - 1] != '\t');
}

static void put_source(Output *output, const Source *source, Output *scratch) {
  skm_put(output, "file");
  put_quoted(output, source->name);
  skm_put(output, "\n");
  for (size_t at = 0; at < source->size && scratch->status == SKM_OK;) {
    const char *line = source->text + at;
    const char *end = memchr(line, '\n', source->size - at);
    size_t size = end ? (size_t)(end - line) + 1 : source->size - at;
    size_t bare = end ? size - 1 - (size > 1 && end[-1] == '\r') : size;
    at += size;
    if (end && is_plain(line, bare)) {
      skm_put(output, bare ? "| " : "|");
      skm_put_bytes(output, line, bare);
    } else {
      scratch->bytes.count = 0;
      skm_put_bytes(scratch, line, size);
      skm_put(output, "+");
      put_quoted(output, scratch->status == SKM_OK ? scratch->bytes.items : "");
    }
    skm_put(output, "\n");
  }
}

static void put_edit(Output *output, const Edit *edit) {
  skm_put(output, skm_record_edit_words[edit->kind]);
  if (edit->kind == EDIT_TACTICS)
    skm_put_format(output, " %s", skm_record_tactics_words[edit->number]);
  if (edit->kind == EDIT_ROSTER)
    skm_put_format(output, " %s", skm_record_side_words[edit->number]);
  for (size_t i = 0; i < edit->word_count; i++)
    put_quoted(output, edit->words[i]);
  skm_put(output, "\n");
}

/* False if memory is refused. */
static bool put_definition(Output *output, const Model *model) {
  Output scratch = {.allocator = output->allocator};
  for (uint32_t i = 0; i < model->source_count; i++)
    put_source(output, model->sources[i], &scratch);
  bool ok = scratch.status == SKM_OK;
  skm_output_free(&scratch);

  VEC(Edit) newest_first = {0};
  for (const Edit *edit = model->latest_edit; edit && ok; edit = edit->earlier)
    ok = VEC_PUSH(&output->allocator, newest_first, *edit);
  for (size_t i = newest_first.count; i-- > 0;)
    put_edit(output, &newest_first.items[i]);
  VEC_FREE(&output->allocator, newest_first);
  return ok;
}

static void put_move(Output *output, const skm_fight *fight, const RecordedMove *recorded) {
  const skm_move *move = &recorded->move;
  skm_put_format(output, "turn %d", move->turn);
  put_quoted(output, skm_fight_name(fight, SKM_KIND_FIGHTER, move->fighter));
  skm_put(output, move->by_tactics ? " tactics" : " choice");
  skm_put_move(output, fight, move->choice);
  skm_put_format(output, " check %08lx\n", (unsigned long)recorded->check);
}

static void put_play(Output *output, const skm_record *record) {
  skm_put_format(output, "seed %llu\n", (unsigned long long)record->seed);
  for (int i = 0; i < skm_fight_count(record->fight, SKM_KIND_FIGHTER); i++)
    if (record->humans[i]) {
      skm_put(output, "human");
      put_quoted(output, skm_fight_name(record->fight, SKM_KIND_FIGHTER, i));
      skm_put(output, "\n");
    }
  for (size_t i = 0; i < record->moves.count; i++)
    put_move(output, record->fight, &record->moves.items[i]);
  skm_put_format(output, "end turn %d moves %d %s check %08lx\n", record->end.turn, (int)record->moves.count,
                 skm_outcome_name(record->end.outcome), (unsigned long)record->end.check);
}

skm_status skm_record_write(const skm_record *record, const skm_writer *writer, skm_error *error) {
  Output output = {.allocator = record->allocator, .writer = writer};
  skm_put_format(&output, "skirmish record %u\n", record->format);
  if (!put_definition(&output, record->fight->model))
    output.status = SKM_NO_MEMORY;
  put_play(&output, record);
  skm_error failure;
  return skm_finish(skm_output_close(&output, &failure), &failure, error);
}
