/* A stat sheet as the document of a file that holds only `fighters`, one for each row. */
#ifndef SKM_LOAD_SHEET_H
#define SKM_LOAD_SHEET_H

#include "load/reader.h"

bool skm_read_sheet(Reader *reader, const Source *source, Value *root);

/* Gives the entry for a cell that holds no number its formula, or else its fault. That depends on the params,
 * which are known only once all files are gathered. */
bool skm_read_odd_cell(Reader *reader, const Value *cell, Scope scope, Entry *entry);

#endif
