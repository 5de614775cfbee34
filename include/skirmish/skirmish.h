/* The whole of Skirmish. Start with common.h, for the conventions, and state.h, for a game's loop. */
#ifndef SKIRMISH_SKIRMISH_H
#define SKIRMISH_SKIRMISH_H

#include <skirmish/advice.h>
#include <skirmish/analysis.h>
#include <skirmish/audit.h>
#include <skirmish/balance.h>
#include <skirmish/classic.h>
#include <skirmish/common.h>
#include <skirmish/definition.h>
#include <skirmish/editor.h>
#include <skirmish/fight.h>
#include <skirmish/import.h>
#include <skirmish/match.h>
#include <skirmish/odds.h>
#include <skirmish/record.h>
#include <skirmish/report.h>
#include <skirmish/roll.h>
#include <skirmish/rules.h>
#include <skirmish/save.h>
#include <skirmish/state.h>
#include <skirmish/story.h>
#include <skirmish/strategy.h>
#include <skirmish/text.h>
#include <skirmish/trained.h>

#endif
