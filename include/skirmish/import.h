/* All the importers, which turn a game's own data into fight files. */
#ifndef SKIRMISH_IMPORT_H
#define SKIRMISH_IMPORT_H

#include <skirmish/imported.h>
#include <skirmish/rpgmaker.h>
#include <skirmish/srd.h>

#endif
