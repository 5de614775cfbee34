/* Editing a definition. Each edit is made in a new layer, which replaces the old one only if all goes well.
 */
#ifndef SKM_LOAD_EDIT_H
#define SKM_LOAD_EDIT_H

#include "load/parts.h"

/* The reader's model is the new layer's, and so are `edit` and its words. */
typedef bool (*Editor)(Reader *reader, const Edit *edit);

skm_status skm_apply_edit(skm_definition *definition, Editor editor, Edit given, skm_error *error);

/* A copy in the new layer, with room for `extra` more items. NULL if memory is refused. */
void *skm_copy_items(Reader *reader, const void *items, size_t count, size_t extra, size_t item_size);

/* Puts the entry in place of the one for the same thing, or else last, in a copy of the list. */
bool skm_put_entry(Reader *reader, Entries *entries, Entry entry);

bool skm_keep_name(Reader *reader, const char *text, size_t size, Name *name);

#endif
