/* The sources that `import` reads, each in a file of its own. */
#ifndef SKIRMISH_CLI_IMPORT_SOURCES_H
#define SKIRMISH_CLI_IMPORT_SOURCES_H

#include "cli.h"
#include <skirmish/import.h>

/* Each reads `call->arguments[1]` and writes the result. The caller frees `*import`. */
bool cli_import_rpgmaker(Call *call, skm_import **import);
bool cli_import_srd(Call *call, skm_import **import);

/* Writes a file of the bundled rule book. */
bool cli_import_book(Call *call);

/* Fails if one of `flags`, which end with NULL, was given. */
bool cli_import_refuse_flags(Call *call, const char *const *flags);

/* Lists what was left out, and writes the import's first file to -o or standard output. */
bool cli_import_write_one(Call *call, const skm_import *import);

/* The two halves of that. */
void cli_import_list_omissions(const skm_import *import);
bool cli_import_write_file(Call *call, const char *path, const char *text);

#endif
