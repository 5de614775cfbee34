/* Reads the values of a document into the parts of a model, for loading and for edits alike. */
#ifndef SKM_LOAD_READER_H
#define SKM_LOAD_READER_H

#include "load/document.h"
#include "model/model.h"
#include "script/binder.h"
#include "script/parser.h"

/* What a formula may do, by where it stands. */
#define OVER_PARAMS ((Traits)0)
#define OVER_OWN_STATS TRAIT_READS(CONTEXT_SELF)
#define OVER_FIGHT                                                                                           \
  (TRAIT_READS_FIGHT | TRAIT_READS(CONTEXT_ROUND) | TRAIT_READS(CONTEXT_WAVE) |                              \
   TRAIT_READS(CONTEXT_WAVE_ROUND) | TRAIT_READS(CONTEXT_NOBODY))
#define OVER_SELF (OVER_FIGHT | TRAIT_READS(CONTEXT_SELF))
#define OVER_TARGET (OVER_SELF | TRAIT_READS(CONTEXT_TARGET))
#define AT_THE_END (OVER_FIGHT | TRAIT_READS(CONTEXT_WON))
#define AS_SCRIPT (TRAIT_ROLLS | TRAIT_CHANGES | TRAIT_OFFERS)

enum { MOST_WARNINGS = 100 };

typedef struct Reader {
  Model *model;
  Arena *arena;  /* the model's */
  Arena scratch; /* for what only reading needs */
  skm_error *error;
  Documents documents;
  Parser parser;
  Vocabulary vocabulary;
  Binder binder;
  VEC(const Value *) mentions; /* by an entry's number: where the list being read has it */
  VEC(Entry) entries;          /* of that list */
  VEC(Warning) warnings;
  bool parameter_is_d; /* in the function being read; see ScriptText */
} Reader;

/* The reader must stay where it is until it is freed. */
void skm_reader_start(Reader *reader, ModelLayer *layer, skm_error *error);
void skm_reader_free(Reader *reader);

/* The text of a value as a name, which lasts as long as the reader. */
bool skm_read_name(Reader *reader, const Value *value, Name *name);

/* Adds a map's keys to `seen`, one pair after another, and fails at one that is repeated. */
bool skm_note_key(Reader *reader, const Value *map, uint32_t pair, NameTable *seen);

/* Parses and binds; it is a script if the scope allows TRAIT_CHANGES. */
bool skm_read_text(Reader *reader, ScriptText text, Scope scope, const Node **node);

/* The rest take a value that stands under a key, and do nothing if it is NULL. */

bool skm_read_formula(Reader *reader, const Value *field, Traits allowed, const Node **node);

/* Parses a script, or a list of them as one. NULL on failure. */
Node *skm_read_unbound_script(Reader *reader, const Value *field);

/* The position of one of the words, which end with NULL. */
bool skm_read_word(Reader *reader, const Value *field, const char *const *words, int *position);

/* Sets the entry's index from its name, or fails at its place. */
typedef bool (*Resolver)(Reader *reader, Name name, Entry *entry);

typedef enum ListShape { NAMES, PAIRS, NAMES_OR_PAIRS } ListShape;

typedef struct ListForm {
  ListShape shape;
  Resolver resolve;
  Scope scope; /* of the formulas in its pairs */
  const char *example;
  size_t most; /* 0 for any number */
} ListForm;

bool skm_read_entries(Reader *reader, const Value *field, const ListForm *form, Entries *entries);

/* Copies both texts. After MOST_WARNINGS, one more says that the rest are not shown. */
bool skm_add_warning(Reader *reader, Place place, const char *message, const char *hint);

/* The same, with a message to format. */
bool skm_warn(Reader *reader, Place place, const char *hint, const char *format, ...) PRINTF_LIKE(4);

/* Formats text into the model. NULL if memory is refused, with the error filled. */
const char *skm_keep_text(Reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* Zeroed room in the model. NULL likewise. */
void *skm_keep_room(Reader *reader, size_t count, size_t item_size);
#define KEEP_NEW(reader, Type, count) ((Type *)skm_keep_room((reader), (count), sizeof(Type)))

#endif
