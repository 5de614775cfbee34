/* Advice for a formula that the parser cannot follow. */
#ifndef SKM_SCRIPT_SLIPS_H
#define SKM_SCRIPT_SLIPS_H

#include "script/lexer.h"

/* What its writer probably meant by `token` after `previous`; NULL if nothing suggests itself. */
const char *skm_likely_slip(const Token *previous, const Token *token, bool lines_matter);

#endif
