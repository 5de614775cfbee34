/* What the library needs of Unicode. */
#ifndef SKM_BASE_UNICODE_H
#define SKM_BASE_UNICODE_H

#include "base/memory.h"

/* Decodes one character and returns its length in bytes; 0 if the bytes are not UTF-8. */
size_t skm_utf8_decode(const char *text, size_t size, int32_t *character);

/* Writes up to four bytes, and returns how many. */
size_t skm_utf8_encode(int32_t character, char *bytes);

/* Whether a name in a formula may hold this character: a letter, digit or mark of any script, `_`, a picture.
 */
bool skm_is_name_character(int32_t character);

/* The form in which two names are the same: case-folded, normalised, with `_` for space and `-`.
 * NULL if memory is refused. */
const char *skm_name_key(Arena *arena, const char *text, size_t size);

/* The same without accents, for suggestions and the rule book's words. */
const char *skm_name_key_unaccented(Arena *arena, const char *text, size_t size);

/* Whether `key` is the key of `text`. It allocates nothing. */
bool skm_name_has_key(const char *text, const char *key);

#endif
