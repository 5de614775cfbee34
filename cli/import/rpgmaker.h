/* The flags that `import rpgmaker` and `audit` share. */
#ifndef SKIRMISH_CLI_IMPORT_RPGMAKER_H
#define SKIRMISH_CLI_IMPORT_RPGMAKER_H

#include "cli.h"
#include <skirmish/rpgmaker.h>

enum { MOST_LISTED = 100 };

/* It points into itself, so it must stay where it was read. */
typedef struct RpgMakerFlags {
  skm_rpgmaker_options options;
  int party[MOST_LISTED];
  const char *equip[MOST_LISTED];
} RpgMakerFlags;

/* Reads --party, --equip and --tactics. */
bool cli_read_rpgmaker_flags(Call *call, RpgMakerFlags *flags);

#endif
