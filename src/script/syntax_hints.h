/* Advice for a formula that the parser cannot follow. */
#ifndef SKM_SCRIPT_SYNTAX_HINTS_H
#define SKM_SCRIPT_SYNTAX_HINTS_H

#include "script/lexer.h"

/* What its writer probably meant by `token` after `previous`; NULL if nothing suggests itself. */
const char *skm_syntax_hint(const Token *previous, const Token *token, bool lines_matter);

#endif
