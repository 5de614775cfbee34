/* How imported names and generated scripts are spelt in a fight file. */
#ifndef SKM_IMPORT_SPELLING_H
#define SKM_IMPORT_SPELLING_H

#include "import/draft.h"

/* Other people's text as one trimmed line of at most `most` characters, fit for a comment or a terminal. */
const char *skm_one_line(Draft *draft, const char *text, int most);

/* The form in which two names are the same. */
const char *skm_key_of(Draft *draft, const char *text);

/* Adds `name` to `taken`, and says whether it was new. */
bool skm_take_name(Draft *draft, NameTable *taken, const char *name);

/* A name for a fighter or action, as close to `wanted` as it can be while meaning nothing else to the format
 * or in `taken`, to which it is added. `kind` and `id`, as in "Enemy 7", stand in for an empty one. */
const char *skm_claim_label(Draft *draft, NameTable *taken, const char *wanted, const char *kind, int id);

/* The same for a name that formulas write. */
const char *skm_claim_word(Draft *draft, NameTable *taken, const char *wanted, const char *kind, int id);

/* `text` as a YAML scalar that is safe anywhere: quoted unless it is plain words. */
const char *skm_scalar(Draft *draft, const char *text);

/* `head { body }`, over several lines if it is long. An empty body gives nothing; a NULL head, the body. */
const char *skm_block(Draft *draft, const char *head, const char *body);

/* The same with `if condition` for a head. */
const char *skm_when(Draft *draft, const char *condition, const char *body);

/* Adds each of `lines` at `depth` levels of indentation. */
void skm_add_indented(Draft *draft, Text *text, int depth, const char *lines);

/* Adds `key: script` at `depth` levels of indentation, unless the script is NULL or empty. */
void skm_add_entry(Draft *draft, Text *text, int depth, const char *key, const char *script);

/* Adds `key: ` and the lines of `items` as a YAML list or mapping, wrapped; `brackets` is "[]" or "{}". */
void skm_add_flow(Draft *draft, Text *text, int depth, const char *key, const char *brackets, Text items);

/* Adds a top-level key and its entries, if there are any. */
void skm_add_section(Draft *draft, Text *text, const char *key, Text entries);

/* Adds the draft's omissions, from number `first` on, as a comment. */
void skm_add_omissions(Draft *draft, Text *text, uint32_t first);

#endif
