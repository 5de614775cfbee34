/* YAML, JSON and stat sheets as one kind of tree, in which every value knows its place. */
#ifndef SKM_LOAD_DOCUMENT_H
#define SKM_LOAD_DOCUMENT_H

#include "script/lexer.h"

typedef enum ValueKind {
  VALUE_EMPTY,
  VALUE_TEXT,
  VALUE_LIST,
  VALUE_MAP,
  /* A sheet's stats. The last two have `text`, which is empty for a blank cell. */
  VALUE_NUMBER,
  VALUE_TEXT_CELL,
  VALUE_AMBIGUOUS_CELL
} ValueKind;

typedef struct Value {
  uint8_t kind;     /* a ValueKind */
  uint8_t spelling; /* a Spelling */
  uint32_t count;   /* bytes of text, items of a list, or pairs of a map */
  uint32_t line, column, offset;
  uint32_t end; /* the offset just past a text that can be replaced in place; else 0 */
  const Source *source;
  union {
    const char *text;          /* ended by a zero byte, and holding no other */
    const struct Value *items; /* in a map each key, which is text, comes just before its value */
    double number;
  };
} Value;

/* Makes the documents of one fight, and holds them together to the limits on size. */
typedef struct Documents {
  Arena *arena;
  skm_error *error;
  size_t bytes, nodes; /* so far; what an alias or a second include repeats is counted again */
} Documents;

/* Each source must be as skm_text_decode leaves it. */
bool skm_read_yaml(Documents *documents, const Source *source, Value *root);
bool skm_read_json(Documents *documents, const Source *source, Value *root);

/* Each fails past its limit. */
bool skm_count_size(Documents *documents, size_t bytes, size_t nodes, Place place);
bool skm_check_depth(const Documents *documents, int depth, Place place);

/* A value of that kind, with nothing in it yet. */
Value skm_value_at(ValueKind kind, Place place);

/* Makes `value` a copy of the text. */
bool skm_set_text(Documents *documents, Value *value, const char *text, size_t size);

/* Where the text starts once the spaces around it are left out; `*size` shrinks to match. */
const char *skm_trim(const char *text, size_t *size);

static inline Place place_of(const Value *value) {
  return (Place){.source = value->source, .line = value->line, .column = value->column};
}

static inline const Value *key_at(const Value *map, uint32_t pair) {
  return &map->items[2 * (size_t)pair];
}

static inline const Value *value_of(const Value *key) {
  return key + 1;
}

/* Only for a value that was found under a key. */
static inline const Value *key_of(const Value *value) {
  return value - 1;
}

/* The items of a list; a lone value stands for a list of one, and an empty one for none. */
static inline const Value *items_of(const Value *value, uint32_t *count) {
  *count = value->kind == VALUE_LIST ? value->count : value->kind != VALUE_EMPTY;
  return value->kind == VALUE_LIST ? value->items : value;
}

static inline ScriptText script_of(const Value *value) {
  return (ScriptText){.text = value->text,
                      .size = value->count,
                      .place = place_of(value),
                      .offset = value->offset,
                      .spelling = (Spelling)value->spelling};
}

#endif
