/* A record from text. docs/records.md describes the format. */
#include "base/encoding.h"
#include "base/lines.h"
#include "base/output.h"
#include "model/model.h"
#include "play/moves.h"
#include "play/record.h"
#include <skirmish/story.h>
#include <string.h>

/* Past these a record is refused, since each edit costs time and memory. */
enum { MOST_EDITS = 10000, MOST_FILES = 10000 };

typedef struct RecordReader {
  Lines lines;
  skm_allocator allocator;
  skm_error *error;
  VEC(Source) files;
  VEC(const char *) words; /* of the edit in hand */
  skm_definition *definition;
  skm_record *record;
  unsigned format;
} RecordReader;

/* piece = "|" [" " text] | "+" string */
static bool read_file_text(Lines *lines, Output *text) {
  for (;;) {
    const char *piece = NULL;
    if (skm_lines_accept(lines, "|")) {
      lines->at += lines->at < lines->end;
      skm_put_bytes(text, lines->at, (size_t)(lines->end - lines->at));
      skm_put(text, "\n");
      lines->at = lines->end;
    } else if (!skm_lines_accept(lines, "+")) {
      return skm_output_flush(text, lines->error);
    } else if (skm_lines_string(lines, &piece)) {
      skm_put(text, piece);
    } else {
      return false;
    }
    if (!skm_lines_next(lines))
      return false;
  }
}

/* file = "file" string, then its pieces */
static bool read_file(RecordReader *reader) {
  Lines *lines = &reader->lines;
  if (reader->files.count == MOST_FILES)
    return skm_fail(reader->error, SKM_OVER_LIMIT, skm_lines_place(lines),
                    "a record holds at most 10,000 files");
  Source file = {0};
  Output text = {.allocator = reader->allocator};
  bool ok = skm_lines_string(lines, &file.name) && skm_lines_next(lines) && read_file_text(lines, &text);
  if (ok) {
    file.size = text.bytes.count;
    file.text = skm_arena_text(lines->arena, text.bytes.items, file.size);
    ok = (file.text && VEC_PUSH(&reader->allocator, reader->files, file)) || skm_fail_memory(reader->error);
  }
  skm_output_free(&text);
  return ok;
}

static bool include_from_record(void *context, const char *path, const skm_writer *sink) {
  const RecordReader *reader = context;
  for (size_t i = 0; i < reader->files.count; i++)
    if (strcmp(reader->files.items[i].name, path) == 0)
      return sink->write(sink->context, reader->files.items[i].text, reader->files.items[i].size);
  return false;
}

/* The fault lies in the record, though the error names a file of which it holds a copy. */
static bool fail_in_copy(RecordReader *reader) {
  if (reader->error->status == SKM_NO_MEMORY)
    return false;
  if (reader->error->status == SKM_IO_ERROR)
    reader->error->status = SKM_BAD_INPUT;
  return skm_hint(reader->error, "This is in the copy of the fight that %s holds, so that record is damaged.",
                  reader->lines.source.name);
}

static bool read_files(RecordReader *reader) {
  if (!skm_lines_expect(&reader->lines, "file"))
    return false;
  do {
    if (!read_file(reader))
      return false;
  } while (skm_lines_accept(&reader->lines, "file"));
  if (skm_lines_finished(&reader->lines))
    return skm_lines_expected(&reader->lines, "`seed`");
  const Source *first = reader->files.items;
  skm_load_options options = {sizeof options, &reader->allocator, include_from_record, reader};
  return skm_definition_load(first->name, first->text, first->size, &options, &reader->definition,
                             reader->error) == SKM_OK ||
         fail_in_copy(reader);
}

static bool read_words(RecordReader *reader, size_t least, size_t most) {
  reader->words.count = 0;
  while (reader->words.count < least || (reader->words.count < most && skm_lines_at_string(&reader->lines))) {
    const char *word = NULL;
    if (!skm_lines_string(&reader->lines, &word))
      return false;
    if (!VEC_PUSH(&reader->allocator, reader->words, word))
      return skm_fail_memory(reader->error);
  }
  return true;
}

static skm_status repeat_edit(RecordReader *reader, EditKind kind, int number) {
  skm_definition *definition = reader->definition;
  const char *const *words = reader->words.items;
  switch (kind) {
  case EDIT_SET: return skm_definition_set(definition, words[0], words[1], reader->error);
  case EDIT_TACTICS:
    return skm_definition_set_tactics(definition, words[0], (skm_tactics)number, reader->error);
  case EDIT_RULES: return skm_definition_set_rules(definition, words[0], words[1], reader->error);
  case EDIT_ROSTER:
    return skm_definition_set_roster(definition, (skm_side)number, words, reader->words.count, reader->error);
  case EDIT_GOAL: return skm_definition_set_goal(definition, words[0], reader->error);
  default: return skm_definition_declare_stat(definition, words[0], reader->error);
  }
}

/* edit = "set" string string | "tactics" kind string | "rules" string string | "roster" side string...
 *      | "declare" string */
static bool read_edit(RecordReader *reader, EditKind kind) {
  Lines *lines = &reader->lines;
  int number = 0;
  if (kind == EDIT_TACTICS)
    number = skm_lines_accept_any(lines, skm_record_tactics_words, COUNT_OF(skm_record_tactics_words));
  if (kind == EDIT_ROSTER)
    number = skm_lines_accept_any(lines, skm_record_side_words, COUNT_OF(skm_record_side_words));
  if (number == SKM_NONE)
    return skm_lines_expected(lines, kind == EDIT_ROSTER ? "a side" : "`written`, `random` or `best`");
  size_t count = kind == EDIT_SET || kind == EDIT_RULES ? 2 : 1;
  if (!(kind == EDIT_ROSTER ? read_words(reader, 0, SIZE_MAX) : read_words(reader, count, count)))
    return false;
  return repeat_edit(reader, kind, number) == SKM_OK ? skm_lines_next(lines) : fail_in_copy(reader);
}

static bool read_edits(RecordReader *reader) {
  for (int count = 0;; count++) {
    int kind = skm_lines_accept_any(&reader->lines, skm_record_edit_words, COUNT_OF(skm_record_edit_words));
    if (kind == SKM_NONE)
      return true;
    if (count == MOST_EDITS)
      return skm_fail(reader->error, SKM_OVER_LIMIT, skm_lines_place(&reader->lines),
                      "a record holds at most 10,000 edits");
    if (!read_edit(reader, (EditKind)kind))
      return false;
  }
}

/* seed = "seed" whole */
static bool start_record(RecordReader *reader) {
  Lines *lines = &reader->lines;
  uint64_t seed = 0;
  skm_fight *fight = NULL;
  if (!skm_lines_expect(lines, "seed") || !skm_lines_whole(lines, UINT64_MAX, &seed) ||
      !skm_lines_next(lines))
    return false;
  if (skm_fight_compile(reader->definition, &fight, reader->error) != SKM_OK)
    return fail_in_copy(reader);
  if (skm_record_start(fight, seed, &reader->record, reader->error) != SKM_OK) {
    skm_fight_free(fight);
    return false;
  }
  skm_record *record = reader->record;
  record->own_fight = fight;
  record->source.name = skm_arena_text(&record->arena, lines->source.name, strlen(lines->source.name));
  record->format = reader->format;
  return record->source.name ? skm_record_rewind(record, reader->error) == SKM_OK
                             : skm_fail_memory(reader->error);
}

/* A name that is left out gives SKM_NONE. */
static bool find_name(RecordReader *reader, skm_kind kind, const char *name, int *index) {
  *index = skm_fight_find(reader->record->fight, kind, name);
  return !name || *index != SKM_NONE ||
         skm_fail(reader->error, SKM_BAD_INPUT, skm_lines_place(&reader->lines), "its fight has no %s `%s`",
                  kind == SKM_KIND_ACTION ? "action" : "fighter", name);
}

static bool read_name(RecordReader *reader, skm_kind kind, int *index) {
  const char *name = NULL;
  return skm_lines_string(&reader->lines, &name) && find_name(reader, kind, name, index);
}

/* human = "human" string */
static bool read_humans(RecordReader *reader) {
  while (skm_lines_accept(&reader->lines, "human")) {
    int fighter = 0;
    if (!read_name(reader, SKM_KIND_FIGHTER, &fighter) || !skm_lines_next(&reader->lines))
      return false;
    reader->record->humans[fighter] = true;
  }
  return true;
}

/* The last step that a record allows may begin two more turns. */
static bool read_turn(Lines *lines, int *turn) {
  uint64_t number = 0;
  bool ok = skm_lines_whole(lines, MOST_RECORDED_TURNS + 2, &number);
  *turn = ok ? (int)number : *turn;
  return ok;
}

/* check = "check" hex, at the end of its line */
static bool read_check(Lines *lines, uint32_t *check) {
  uint64_t bits = 0;
  if (!skm_lines_expect(lines, "check") || !skm_lines_hex(lines, &bits))
    return false;
  *check = (uint32_t)bits;
  return lines->at - lines->word == 8 ? skm_lines_next(lines) : skm_lines_expected(lines, "eight digits");
}

/* move = "turn" whole string ("choice" | "tactics") MOVE check */
static bool read_move(RecordReader *reader, int *turn) {
  Lines *lines = &reader->lines;
  if (!read_turn(lines, turn))
    return false;
  RecordedMove recorded = {.move = {.turn = *turn, .choice = {SKM_NONE, SKM_NONE}}, .line = lines->number};
  skm_move *move = &recorded.move;
  if (!read_name(reader, SKM_KIND_FIGHTER, &move->fighter))
    return false;
  move->by_tactics = skm_lines_accept(lines, "tactics");
  if (!move->by_tactics && !skm_lines_accept(lines, "choice"))
    return skm_lines_expected(lines, "`choice` or `tactics`");
  MoveNames names;
  if (!skm_read_move(lines, &names) ||
      !find_name(reader, SKM_KIND_ACTION, names.action, &move->choice.action) ||
      !find_name(reader, SKM_KIND_FIGHTER, names.target, &move->choice.target))
    return false;
  return read_check(lines, &recorded.check) &&
         (VEC_PUSH(&reader->allocator, reader->record->moves, recorded) || skm_fail_memory(reader->error));
}

/* end = "end" "turn" whole "moves" whole outcome check */
static bool read_end(RecordReader *reader) {
  Lines *lines = &reader->lines;
  RecordEnd *end = &reader->record->end;
  uint64_t moves = 0;
  end->line = lines->number;
  if (!skm_lines_accept(lines, "end"))
    return skm_lines_expected(lines, "`turn` or `end`");
  if (!skm_lines_expect(lines, "turn") || !read_turn(lines, &end->turn) ||
      !skm_lines_expect(lines, "moves") || !skm_lines_whole(lines, INT32_MAX, &moves))
    return false;
  end->outcome = SKM_OPEN;
  while (!skm_lines_accept(lines, skm_outcome_name(end->outcome)))
    if (!skm_outcome_name(++end->outcome))
      return skm_lines_expected(lines, "`open`, `win`, `loss` or `draw`");
  /* Replaying finds the turn of a missing move, unless it is the last of a fight that is still open. */
  end->lacks_moves = moves != reader->record->moves.count;
  return read_check(lines, &end->check) &&
         (skm_lines_finished(lines) || skm_lines_expected(lines, "nothing after the `end` line"));
}

static bool read_moves(RecordReader *reader) {
  int turn = 0;
  bool ok = true;
  while (ok && skm_lines_accept(&reader->lines, "turn"))
    ok = read_move(reader, &turn);
  if (ok && read_end(reader))
    return true;
  if (reader->error->status != SKM_BAD_INPUT)
    return false;
  return skm_fail(reader->error, SKM_BAD_INPUT, skm_lines_place(&reader->lines),
                  "the record is damaged %s turn %d: %s", ok ? "after" : "at", turn, reader->error->message);
}

/* An editor may have saved it as UTF-16. UTF-8 is taken as it is, so that a bad byte is reported with its
 * turn. */
static bool open_lines(RecordReader *reader, Source source, Arena *arena) {
  bool is_utf16 = source.size >= 2 &&
                  (memcmp(source.text, "\xFF\xFE", 2) == 0 || memcmp(source.text, "\xFE\xFF", 2) == 0);
  if (is_utf16 && !skm_text_decode(arena, source.name, source.text, source.size, &source, reader->error))
    return false;
  reader->lines = skm_lines_open(source, arena, reader->error);
  return true;
}

skm_status skm_record_read(const char *name, const char *text, size_t size, const skm_allocator *allocator,
                           skm_record **record, skm_error *error) {
  skm_error failure;
  RecordReader reader = {.allocator = skm_allocator_or_default(allocator), .error = &failure};
  Arena arena = {.allocator = reader.allocator};
  bool ok = open_lines(&reader, (Source){name, text, size}, &arena) &&
            skm_lines_heading(&reader.lines, "record", RECORD_FORMAT, &reader.format) &&
            read_files(&reader) && read_edits(&reader) && start_record(&reader) && read_humans(&reader) &&
            read_moves(&reader);
  if (!ok)
    skm_record_free(reader.record);
  *record = ok ? reader.record : NULL;
  skm_definition_free(reader.definition);
  VEC_FREE(&reader.allocator, reader.files);
  VEC_FREE(&reader.allocator, reader.words);
  skm_arena_free(&arena);
  return skm_finish(ok, &failure, error);
}
