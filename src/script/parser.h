/* Text into syntax trees. Names stay NODE_NAME, and calls NODE_CALL, until the binder has seen them. */
#ifndef SKM_SCRIPT_PARSER_H
#define SKM_SCRIPT_PARSER_H

#include "script/lexer.h"

/* Start one as `(Parser){.arena = arena, .error = error}`; it serves for any number of texts. */
typedef struct Parser {
  Arena *arena;
  skm_error *error;
  Lexer lexer;
  Token previous;
  VEC(Node *) pending; /* the kids of nodes that are not finished yet */
  size_t node_count;
  int depth;
  bool lines_matter; /* a line end here ends a statement */
} Parser;

/* Each gives NULL on failure. */
Node *skm_parse_formula(Parser *parser, ScriptText text);
Node *skm_parse_script(Parser *parser, ScriptText text);

void skm_parser_free(Parser *parser);

#endif
