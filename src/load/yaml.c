/* YAML into a document, from libyaml's events. */
#include "load/document.h"

#include "base/encoding.h"
#include "base/format_limits.h"
#include <string.h>
#include <yaml.h>

/* A value that an alias can repeat, with what it adds to the document each time. */
typedef struct Anchor {
  Value value;
  size_t bytes, nodes;
  int height;
} Anchor;

typedef struct YamlReader {
  Documents *documents;
  const Source *source;
  skm_error *error;
  Source parsed; /* the source, with the same number of characters, as libyaml gets it */
  yaml_parser_t parser;
  yaml_event_t event;
  size_t index, offset; /* one point in the source, in characters and in bytes */
  TextCursor cursor;    /* the same point */
  VEC(Value) pending;   /* the items of the lists and maps that are still open */
  NameTable anchor_names;
  VEC(Anchor) anchors;
  size_t text_bytes; /* in the scalars so far, with repeats */
  int depth, deepest, open_brackets;
  bool only_counts; /* keeps no text and no items */
} YamlReader;

static bool read_value(YamlReader *reader, Value *value);

static const skm_allocator *allocator_of(const YamlReader *reader) {
  return &reader->documents->arena->allocator;
}

/* libyaml counts more characters as line ends than an editor does, so places are worked out here. */
static Place seek(YamlReader *reader, yaml_mark_t mark) {
  const Source *source = reader->source;
  if (mark.index < reader->index) {
    reader->index = reader->offset = 0;
    reader->cursor = (TextCursor){0};
  }
  size_t from = reader->offset;
  for (; reader->index < mark.index && reader->offset < source->size; reader->index++)
    do
      reader->offset++;
    while (((unsigned char)source->text[reader->offset] & 0xC0) == 0x80);
  skm_cursor_advance(&reader->cursor, source->text + from, reader->offset - from);
  return skm_cursor_place(&reader->cursor, source);
}

/* Errors */

typedef struct YamlAdvice {
  const char *problem; /* a part of libyaml's words */
  bool at_context;     /* the fault is where the construct began, not where libyaml gave up */
  const char *message, *hint;
} YamlAdvice;

static const char line_up[] = "Keys that belong together start in the same column. Text that starts with a "
                              "quote or a bracket must be quoted as a whole.";
static const char quote_in_brackets[] =
    "Separate entries with commas. Inside `{ }` or `[ ]`, quote a formula that holds any of `{ } [ ] :`.";

static const YamlAdvice advices[] = {
    {"expected key", false, "this does not line up with the keys before it", line_up},
    {"expected '-'", false, "this does not line up with the list before it", line_up},
    {"<document start>", false, "this does not line up with the start of the file", line_up},
    {"mapping values", false, "a `:` cannot stand here",
     "Indent this key as far as the one before it, or quote the text that holds the `:`."},
    {"sequence entries", false, "a list cannot start here",
     "Start the list on the next line. If this is a minus sign, leave out the space after it."},
    {"expected ':'", true, "this line has no `:`",
     "Write `key: value`, with a space after the colon. If the line carries on a script, indent it further."},
    {"',' or '}'", false, "expected `,` or `}`", quote_in_brackets},
    {"',' or ']'", false, "expected `,` or `]`", quote_in_brackets},
    {"unexpected ':'", false, "a `:` cannot stand here",
     "Put a space and a value after it, or quote the text."},
    {"unexpected end of stream", true, "this quote is never closed", "Add the closing quote."},
    {"unexpected document", true, "this quote is never closed", "Add the closing quote."},
    {"escape", false, "this `\\` starts no known escape", "Write `\\\\`, or use single quotes."},
    {"node content", false, "expected a value",
     "Look for a doubled comma, or a bracket that is never closed."},
    {"comment or line break", false, "nothing may follow `|` or `>` on its line",
     "Start the script on the next line, indented. Quote a formula that starts with one of these."},
};

static bool explain_stray_byte(YamlReader *reader) {
  TextCursor cursor = {0};
  size_t offset = reader->parser.problem_offset;
  skm_cursor_advance(&cursor, reader->parsed.text, offset < reader->parsed.size ? offset : 0);
  skm_fail(reader->error, SKM_BAD_INPUT, skm_cursor_place(&cursor, reader->source),
           "a control character cannot stand in YAML");
  return skm_hint(reader->error, "Delete it, or write it as an escape inside double quotes.");
}

static bool explain_problem(YamlReader *reader) {
  const yaml_parser_t *parser = &reader->parser;
  skm_error *error = reader->error;
  if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
    return skm_fail_memory(error);
  if (parser->error == YAML_READER_ERROR)
    return explain_stray_byte(reader);
  Place context = seek(reader, parser->context_mark);
  Place place = seek(reader, parser->problem_mark);
  if (reader->source->text[reader->offset] == '\t') {
    skm_fail(error, SKM_BAD_INPUT, place, "YAML cannot be indented with tabs");
    return skm_hint(error, "Replace each tab with spaces.");
  }
  if (strncmp(reader->source->text + reader->offset, "```", 3) == 0) {
    skm_fail(error, SKM_BAD_INPUT, place, "this line of backticks is Markdown, not YAML");
    return skm_hint(error, "Delete it, and keep what stands between the two such lines.");
  }
  if (strstr(parser->problem, "',' or") && context.line < place.line) {
    skm_fail(error, SKM_BAD_INPUT, place, "expected `,`, or the end of the bracket that opens on line %u",
             (unsigned)context.line);
    return skm_hint(error, "Close that bracket if it is open. %s", quote_in_brackets);
  }
  for (const YamlAdvice *advice = advices; advice < advices + COUNT_OF(advices); advice++)
    if (strstr(parser->problem, advice->problem)) {
      skm_fail(error, SKM_BAD_INPUT, advice->at_context ? context : place, "%s", advice->message);
      return skm_hint(error, "%s", advice->hint);
    }
  skm_fail(error, SKM_BAD_INPUT, place, "this is not valid YAML: %s", parser->problem);
  return skm_hint(error, "Quote text that starts with any of * & ! %% @ ` and the like.");
}

static bool next_event(YamlReader *reader) {
  yaml_event_delete(&reader->event);
  return yaml_parser_parse(&reader->parser, &reader->event) || explain_problem(reader);
}

/* Scalars */

static bool leaves_bracket_open(const char *text) {
  ptrdiff_t open = 0;
  for (; *text; text++)
    open += (*text == '(') - (*text == ')');
  return open > 0;
}

/* In `{damage: max(1, x)}` the comma ends the value. */
static bool check_not_split(YamlReader *reader, const Value *value) {
  if (!leaves_bracket_open(value->text))
    return true;
  Place end = seek(reader, reader->event.end_mark);
  const char *after = reader->source->text + reader->offset;
  if (after[strspn(after, " \t")] != ',')
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, end, "inside `{ }` or `[ ]`, this comma cuts `%s` short",
           value->text);
  return skm_hint(reader->error, "Put quotes around all of it, as in \"max(1, x)\".");
}

/* The end mark of a block lies past the blank lines after it. */
static uint32_t end_of_scalar(YamlReader *reader, const Value *value) {
  seek(reader, reader->event.end_mark);
  size_t end = reader->offset;
  while (end > value->offset && strchr(" \t\r\n", reader->source->text[end - 1]))
    end--;
  return (uint32_t)end;
}

static bool read_scalar(YamlReader *reader, Value *value, bool starts_at_mark) {
  yaml_scalar_style_t style = reader->event.data.scalar.style;
  size_t size = reader->event.data.scalar.length;
  reader->text_bytes += size;
  if (reader->only_counts || (style == YAML_PLAIN_SCALAR_STYLE && size == 0))
    return true;
  value->end = starts_at_mark ? end_of_scalar(reader, value) : 0;
  if (starts_at_mark)
    value->spelling = style == YAML_PLAIN_SCALAR_STYLE           ? SPELLING_PLAIN
                      : style == YAML_SINGLE_QUOTED_SCALAR_STYLE ? SPELLING_SINGLE_QUOTED
                      : style == YAML_DOUBLE_QUOTED_SCALAR_STYLE ? SPELLING_DOUBLE_QUOTED
                                                                 : SPELLING_BLOCK;
  return skm_set_text(reader->documents, value, (const char *)reader->event.data.scalar.value, size) &&
         (style != YAML_PLAIN_SCALAR_STYLE || !reader->open_brackets || check_not_split(reader, value));
}

/* Lists and maps */

static bool is_merge_key(const Value *key) {
  return key->spelling == SPELLING_PLAIN && strcmp(key->text, "<<") == 0;
}

/* Adds a pair to the open map, unless it only comes from a merge and the map has that key. */
static bool add_pair(YamlReader *reader, NameTable *keys, const Value *key, bool merged) {
  Arena *arena = reader->documents->arena;
  uint32_t known = keys->count;
  Name name;
  if (!skm_name_make(arena, key->text, key->count, &name) || skm_names_add(keys, arena, name) == SKM_NONE)
    return skm_fail_memory(reader->error);
  return (merged && keys->count == known) ||
         (VEC_PUSH(allocator_of(reader), reader->pending, *key) &&
          VEC_PUSH(allocator_of(reader), reader->pending, *value_of(key))) ||
         skm_fail_memory(reader->error);
}

/* Makes the pending items those of `map`, with each `<<: *anchor` replaced by the pairs that it adds. */
static bool expand_merges(YamlReader *reader, const Value *map) {
  NameTable keys = {0};
  for (uint32_t i = 0; i < map->count; i++)
    if (!is_merge_key(key_at(map, i)) && !add_pair(reader, &keys, key_at(map, i), false))
      return false;
  for (uint32_t i = 0; i < map->count; i++) {
    uint32_t count = 0;
    const Value *others = is_merge_key(key_at(map, i)) ? items_of(value_of(key_at(map, i)), &count) : NULL;
    for (uint32_t j = 0; j < count; j++) {
      if (others[j].kind != VALUE_MAP)
        return skm_fail(reader->error, SKM_BAD_INPUT, place_of(&others[j]),
                        "`<<` can merge only `key: value` pairs");
      for (uint32_t k = 0; k < others[j].count; k++)
        if (!add_pair(reader, &keys, key_at(&others[j], k), true))
          return false;
    }
  }
  return true;
}

static bool take_pending(YamlReader *reader, size_t first, Value *value) {
  size_t count = reader->pending.count - first;
  value->count = (uint32_t)(value->kind == VALUE_MAP ? count / 2 : count);
  if (count == 0)
    return true;
  value->items =
      skm_arena_copy(reader->documents->arena, reader->pending.items + first, count, sizeof(Value));
  reader->pending.count = first;
  return value->items || skm_fail_memory(reader->error);
}

static bool read_collection(YamlReader *reader, Value *value, ValueKind kind, bool in_brackets) {
  size_t first = reader->pending.count;
  bool merges = false;
  value->kind = (uint8_t)kind;
  if (!skm_check_depth(reader->documents, ++reader->depth, place_of(value)))
    return false;
  if (reader->depth > reader->deepest)
    reader->deepest = reader->depth;
  reader->open_brackets += in_brackets;
  for (;;) {
    if (!next_event(reader))
      return false;
    if (reader->event.type == YAML_SEQUENCE_END_EVENT || reader->event.type == YAML_MAPPING_END_EVENT)
      break;
    Value item;
    if (!read_value(reader, &item))
      return false;
    if (reader->only_counts)
      continue;
    if (kind == VALUE_MAP && (reader->pending.count - first) % 2 == 0) {
      if (item.kind != VALUE_TEXT)
        return skm_fail(reader->error, SKM_BAD_INPUT, place_of(&item), "expected a name as the key");
      merges |= is_merge_key(&item);
    }
    if (!VEC_PUSH(allocator_of(reader), reader->pending, item))
      return skm_fail_memory(reader->error);
  }
  reader->open_brackets -= in_brackets;
  reader->depth--;
  return take_pending(reader, first, value) &&
         (!merges || (expand_merges(reader, value) && take_pending(reader, first, value)));
}

/* Anchors, aliases and tags */

static bool read_alias(YamlReader *reader, Value *value) {
  const char *name = (const char *)reader->event.data.alias.anchor;
  int found = skm_names_find(&reader->anchor_names, name);
  Place place = place_of(value);
  if (found == SKM_NONE) {
    skm_fail(reader->error, SKM_BAD_INPUT, place, "nothing before this is marked `&%s`", name);
    return skm_hint(reader->error,
                    "In YAML, `*name` repeats an earlier value. Quote text that starts with `*`.");
  }
  const Anchor *anchor = &reader->anchors.items[found];
  *value = anchor->value;
  reader->text_bytes += anchor->bytes;
  if (reader->depth + anchor->height > reader->deepest)
    reader->deepest = reader->depth + anchor->height;
  return skm_count_size(reader->documents, anchor->bytes, anchor->nodes, place) &&
         skm_check_depth(reader->documents, reader->depth + anchor->height, place);
}

static bool remember(YamlReader *reader, const char *name, Anchor anchor) {
  int index = VEC_RESERVE(allocator_of(reader), reader->anchors, reader->anchor_names.count + 1)
                  ? skm_names_add(&reader->anchor_names, reader->documents->arena, (Name){name, name})
                  : SKM_NONE;
  if (index == SKM_NONE)
    return skm_fail_memory(reader->error);
  reader->anchors.items[index] = anchor;
  return true;
}

/* YAML would drop the `!x` of `if: !x and y` without a word. */
static bool check_tag(const YamlReader *reader, const yaml_char_t *tag, Place place) {
  static const char standard[] = "tag:yaml.org,2002:";
  if (!tag || strncmp((const char *)tag, standard, sizeof standard - 1) == 0)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, place, "in YAML `!` starts a tag, and a fight file has none");
  return skm_hint(reader->error,
                  "To negate a condition, write `not`. Quote other text that starts with `!`.");
}

static bool read_content(YamlReader *reader, Value *value) {
  const yaml_event_t *event = &reader->event;
  Place place = place_of(value);
  if (event->type == YAML_SEQUENCE_START_EVENT)
    return check_tag(reader, event->data.sequence_start.tag, place) &&
           read_collection(reader, value, VALUE_LIST,
                           event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
  if (event->type == YAML_MAPPING_START_EVENT)
    return check_tag(reader, event->data.mapping_start.tag, place) &&
           read_collection(reader, value, VALUE_MAP,
                           event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
  return check_tag(reader, event->data.scalar.tag, place) &&
         read_scalar(reader, value, !event->data.scalar.anchor && !event->data.scalar.tag);
}

/* Reads the value that the current event starts. */
static bool read_value(YamlReader *reader, Value *value) {
  const yaml_event_t *event = &reader->event;
  Documents *documents = reader->documents;
  *value = skm_value_at(VALUE_EMPTY, seek(reader, event->start_mark));
  value->offset = (uint32_t)reader->offset;
  if (event->type == YAML_ALIAS_EVENT)
    return read_alias(reader, value);

  const char *name =
      (const char *)(event->type == YAML_SEQUENCE_START_EVENT  ? event->data.sequence_start.anchor
                     : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                               : event->data.scalar.anchor);
  if (name && !(name = skm_arena_text(documents->arena, name, strlen(name))))
    return skm_fail_memory(reader->error);
  size_t bytes = reader->text_bytes;
  size_t nodes = documents->nodes;
  int deepest = reader->deepest;
  reader->deepest = reader->depth;
  if (!skm_count_size(documents, 0, 1, place_of(value)) || !read_content(reader, value))
    return false;
  Anchor anchor = {*value, reader->text_bytes - bytes, documents->nodes - nodes,
                   reader->deepest - reader->depth};
  if (deepest > reader->deepest)
    reader->deepest = deepest;
  return !name || remember(reader, name, anchor);
}

/* Empty documents, as a stray `---` makes, are let pass. */
static bool read_stream(YamlReader *reader, Value *root) {
  while (next_event(reader)) {
    if (reader->event.type == YAML_STREAM_END_EVENT)
      return true;
    if (reader->event.type != YAML_DOCUMENT_START_EVENT)
      continue;
    Place start = seek(reader, reader->event.start_mark);
    Value value;
    if (!next_event(reader) || !read_value(reader, &value))
      return false;
    if (value.kind != VALUE_EMPTY && root->kind != VALUE_EMPTY) {
      skm_fail(reader->error, SKM_BAD_INPUT, start, "a second YAML document starts here");
      return skm_hint(reader->error,
                      "A file holds one fight. Delete the `---`, or move the rest to another file.");
    }
    if (value.kind != VALUE_EMPTY)
      *root = value;
  }
  return false;
}

/* The text as libyaml gets it */

/* Whether the line holds only white space with a tab in it, or a comment that is indented with one. */
static bool is_idle_tabbed_line(const char *line) {
  size_t indent = strspn(line, " \t");
  return line[indent] == '#' ? line[0] == '\t' : strchr("\r\n", line[indent]) && memchr(line, '\t', indent);
}

/* YAML takes no-break spaces, which come with text from a web page or a word processor, for letters. And it
 * refuses a tab even on a line that says nothing. Both become spaces. */
static bool make_spaces_plain(Arena *arena, const Source *source, Source *parsed) {
  *parsed = *source;
  if (!strstr(source->text, NO_BREAK_SPACE) && !strchr(source->text, '\t'))
    return true;
  char *text = ARENA_NEW(arena, char, source->size + 1);
  if (!text)
    return false;
  size_t size = 0;
  bool is_idle = false;
  for (const char *from = source->text; *from; from++) {
    if (from == source->text || from[-1] == '\n' || from[-1] == '\r')
      is_idle = is_idle_tabbed_line(from);
    bool is_no_break = strncmp(from, NO_BREAK_SPACE, 2) == 0;
    text[size++] = (char)(is_no_break || (is_idle && *from == '\t') ? ' ' : *from);
    from += is_no_break;
  }
  *parsed = (Source){.text = text, .size = size};
  return true;
}

/* Whether building the document might take much memory before the limit on nodes is met. An alias shares what
 * it repeats, but a merge copies it. Other nodes come with a mark, two at most with each. */
static bool may_swell(const Documents *documents, const char *text) {
  size_t marks = 0;
  for (const char *mark = text; (mark = strpbrk(mark, ",:-?[{")); mark++)
    marks++;
  return documents->nodes + 2 * marks > MOST_NODES || strstr(text, "<<");
}

static bool parse(const YamlReader *fresh, Value *root) {
  YamlReader reader = *fresh;
  *root = skm_value_at(VALUE_EMPTY, (Place){.source = reader.source, .line = 1, .column = 1});
  if (!yaml_parser_initialize(&reader.parser))
    return skm_fail_memory(reader.error);
  yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.parsed.text, reader.parsed.size);
  bool ok = read_stream(&reader, root);
  yaml_event_delete(&reader.event);
  yaml_parser_delete(&reader.parser);
  VEC_FREE(allocator_of(&reader), reader.pending);
  VEC_FREE(allocator_of(&reader), reader.anchors);
  return ok;
}

/* Leaves faults of syntax to the full reading, which explains them better. */
static bool check_size(const YamlReader *fresh) {
  YamlReader reader = *fresh;
  Documents trial = *reader.documents;
  Value ignored;
  reader.documents = &trial;
  reader.only_counts = true;
  return parse(&reader, &ignored) || reader.error->status == SKM_BAD_INPUT;
}

bool skm_read_yaml(Documents *documents, const Source *source, Value *root) {
  YamlReader reader = {.documents = documents, .source = source, .error = documents->error};
  if (!make_spaces_plain(documents->arena, source, &reader.parsed))
    return skm_fail_memory(documents->error);
  return (!may_swell(documents, source->text) || check_size(&reader)) && parse(&reader, root);
}
