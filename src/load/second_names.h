/* A row of a sheet may have a second name, such as its `id`. Only those that the files use become fighters,
 * so that a list of all fighters has each row once, and an id such as `round` hides nothing. */
#ifndef SKM_LOAD_SECOND_NAMES_H
#define SKM_LOAD_SECOND_NAMES_H

#include "load/reader.h"

/* Adds every name that stands in the tree where a fighter may be named: under `like`, or on a side. */
bool skm_gather_fighter_mentions(Reader *reader, const Value *tree, NameTable *mentions);

#endif
