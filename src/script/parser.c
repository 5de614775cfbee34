#include "script/parser.h"

#include "base/format_limits.h"
#include "script/syntax_hints.h"

typedef Node *(*GrammarRule)(Parser *parser);

static Node *formula(Parser *parser);
static Node *unary(Parser *parser);
static Node *block(Parser *parser);

/* Tokens */

static const Token *current(const Parser *parser) {
  return &parser->lexer.token;
}

static bool advance(Parser *parser) {
  parser->previous = *current(parser);
  return skm_lexer_next(&parser->lexer);
}

static bool at(const Parser *parser, TokenKind kind) {
  return current(parser)->kind == kind;
}

static bool at_word(const Parser *parser, const char *word) {
  return is_word(current(parser), word);
}

static bool at_operator(const Parser *parser, Operator first, Operator last) {
  return at(parser, TOKEN_OPERATOR) && current(parser)->which >= (int)first &&
         current(parser)->which <= (int)last;
}

/* Whether the token may carry on what came before it. */
static bool continues(const Parser *parser) {
  return !(parser->lines_matter && current(parser)->starts_line);
}

/* Errors */

static void *expected(Parser *parser, const char *what) {
  const Token *token = current(parser);
  if (token->kind == TOKEN_END)
    skm_fail(parser->error, SKM_BAD_INPUT, token->place, "expected %s, but the text ends here", what);
  else
    skm_fail(parser->error, SKM_BAD_INPUT, token->place, "expected %s, but found `%.*s`", what,
             (int)token->size, token->text);
  const char *hint = skm_syntax_hint(&parser->previous, token, parser->lines_matter);
  if (hint)
    skm_hint(parser->error, "%s", hint);
  return NULL;
}

static bool expect(Parser *parser, TokenKind kind, const char *what) {
  return at(parser, kind) ? advance(parser) : expected(parser, what) != NULL;
}

static bool expect_word(Parser *parser, const char *word, const char *what) {
  return at_word(parser, word) ? advance(parser) : expected(parser, what) != NULL;
}

/* Nodes */

static Node *new_node(Parser *parser, NodeKind kind, Place place) {
  if (++parser->node_count > MOST_NODES) {
    skm_fail(parser->error, SKM_OVER_LIMIT, place,
             "the formulas have more terms than the limit of 10,000,000");
    return NULL;
  }
  Node *node = ARENA_NEW(parser->arena, Node, 1);
  if (!node) {
    skm_fail_memory(parser->error);
    return NULL;
  }
  node->kind = kind;
  node->place = place;
  return node;
}

/* Keeps a kid for the next `gather`. False if it is NULL, since then parsing it has failed. */
static bool keep(Parser *parser, Node *kid) {
  return kid && (VEC_PUSH(&parser->arena->allocator, parser->pending, kid) || skm_fail_memory(parser->error));
}

/* A node with the kids kept since `first`. */
static Node *gather(Parser *parser, NodeKind kind, Place place, size_t first) {
  Node *node = new_node(parser, kind, place);
  size_t count = parser->pending.count - first;
  if (!node || count == 0)
    return node;
  node->kid_count = (uint32_t)count;
  node->kids = skm_arena_copy(parser->arena, parser->pending.items + first, count, sizeof(Node *));
  parser->pending.count = first;
  return node->kids || skm_fail_memory(parser->error) ? node : NULL;
}

static Node *wrap(Parser *parser, NodeKind kind, Place place, Node *kid) {
  return keep(parser, kid) ? gather(parser, kind, place, parser->pending.count - 1) : NULL;
}

static Node *named(Node *node, Name name) {
  if (node)
    node->name = name;
  return node;
}

static Node *nested(Parser *parser, GrammarRule rule) {
  if (parser->depth == MOST_NESTING) {
    skm_fail(parser->error, SKM_OVER_LIMIT, current(parser)->place, "nesting here is past the limit of %d",
             MOST_NESTING);
    skm_hint(parser->error, "Give the inner parts names with `let`.");
    return NULL;
  }
  parser->depth++;
  Node *node = rule(parser);
  parser->depth--;
  return node;
}

/* Formulas */

static Node *in_brackets(Parser *parser) {
  bool lines_mattered = parser->lines_matter;
  parser->lines_matter = false;
  Node *node = nested(parser, formula);
  parser->lines_matter = lines_mattered;
  return node;
}

/* call = NAME "(" [formula {"," formula}] ")" */
static Node *call(Parser *parser, Name name, Place place) {
  size_t first = parser->pending.count;
  if (!advance(parser))
    return NULL;
  while (!at(parser, TOKEN_CLOSE)) {
    if (parser->pending.count > first && !expect(parser, TOKEN_COMMA, "`,` or `)`"))
      return NULL;
    if (!keep(parser, in_brackets(parser)))
      return NULL;
  }
  return advance(parser) ? named(gather(parser, NODE_CALL, place, first), name) : NULL;
}

/* choice = "if" formula "then" formula "else" (choice | formula), from after the first condition */
static Node *rest_of_choice(Parser *parser, Place place, size_t first) {
  for (;;) {
    if (!expect_word(parser, "then", "`then`") || !keep(parser, nested(parser, formula)))
      return NULL;
    if (!at_word(parser, "else")) {
      expected(parser, "`else`");
      skm_hint(parser->error, "A formula is `if C then X else Y`. A statement is `if C { ... }`.");
      return NULL;
    }
    if (!advance(parser))
      return NULL;
    bool goes_on = at_word(parser, "if");
    if ((goes_on && !advance(parser)) || !keep(parser, nested(parser, formula)))
      return NULL;
    if (!goes_on)
      return gather(parser, NODE_CHOOSE, place, first);
  }
}

/* primary = NUMBER | DICE | NAME | call | choice | "(" formula ")" */
static Node *primary(Parser *parser) {
  Place place = current(parser)->place;
  if (at(parser, TOKEN_OPEN)) {
    Node *inner = advance(parser) ? in_brackets(parser) : NULL;
    return inner && expect(parser, TOKEN_CLOSE, "`)`") ? inner : NULL;
  }
  if (at_word(parser, "if")) {
    size_t first = parser->pending.count;
    return advance(parser) && keep(parser, nested(parser, formula)) ? rest_of_choice(parser, place, first)
                                                                    : NULL;
  }
  if (is_reserved_word(current(parser)) ||
      !(at(parser, TOKEN_NUMBER) || at(parser, TOKEN_DICE) || at(parser, TOKEN_NAME)))
    return expected(parser, "a number, a name or `(`");
  if (!advance(parser))
    return NULL;
  const Token *token = &parser->previous;
  if (token->kind == TOKEN_NAME && at(parser, TOKEN_OPEN) && continues(parser))
    return call(parser, token->name, place);
  Node *node = named(new_node(parser, NODE_NAME, place), token->name);
  if (node && token->kind == TOKEN_NUMBER) {
    node->kind = NODE_NUMBER;
    node->number = token->number;
    node->is_percentage = token->text[token->size - 1] == '%';
  } else if (node && token->kind == TOKEN_DICE) {
    node->kind = NODE_DICE;
    node->dice = token->dice;
  }
  return node;
}

/* stat = primary ["." NAME]. Until it is bound, its place is that of the NAME. */
static Node *stat(Parser *parser) {
  Node *who = primary(parser);
  if (!who || !at(parser, TOKEN_DOT) || !continues(parser))
    return who;
  if (who->kind == NODE_NUMBER)
    return advance(parser) ? expected(parser, "digits after the decimal point") : NULL;
  if (!advance(parser) || !expect(parser, TOKEN_NAME, "the name of a stat"))
    return NULL;
  if (at(parser, TOKEN_OPEN) && continues(parser)) {
    skm_fail(parser->error, SKM_BAD_INPUT, parser->previous.place, "a function cannot follow `.`");
    skm_hint(parser->error, "Call it by its name alone, as in `max(1, x)` or `has(self, poison)`.");
    return NULL;
  }
  return named(wrap(parser, NODE_STAT, parser->previous.place, who), parser->previous.name);
}

/* Takes the operator, and keeps the operand after it. */
static bool keep_joined(Parser *parser, GrammarRule operand) {
  Operator join = (Operator)current(parser)->which;
  Node *node = advance(parser) ? operand(parser) : NULL;
  if (node)
    node->join = join;
  return keep(parser, node);
}

static Node *nested_unary(Parser *parser) {
  return nested(parser, unary);
}

/* power = stat ["^" unary] */
static Node *power(Parser *parser) {
  Place place = current(parser)->place;
  size_t first = parser->pending.count;
  Node *base = stat(parser);
  if (!base || !at_operator(parser, OPERATOR_POWER, OPERATOR_POWER) || !continues(parser))
    return base;
  return keep(parser, base) && keep_joined(parser, nested_unary) ? gather(parser, NODE_CHAIN, place, first)
                                                                 : NULL;
}

/* unary = ("-" | "+") unary | power */
static Node *unary(Parser *parser) {
  if (!at_operator(parser, OPERATOR_ADD, OPERATOR_SUBTRACT))
    return power(parser);
  Place place = current(parser)->place;
  bool negates = current(parser)->which == OPERATOR_SUBTRACT;
  Node *operand = advance(parser) ? nested(parser, unary) : NULL;
  return negates ? wrap(parser, NODE_NEGATE, place, operand) : operand;
}

/* operand {OPERATOR operand} */
static Node *chain(Parser *parser, GrammarRule operand, Operator low, Operator high) {
  Place place = current(parser)->place;
  size_t first = parser->pending.count;
  Node *node = operand(parser);
  if (!node || !at_operator(parser, low, high) || !continues(parser))
    return node;
  if (!keep(parser, node))
    return NULL;
  while (at_operator(parser, low, high) && continues(parser)) {
    if (low == OPERATOR_EQUAL && parser->pending.count - first == 2) {
      skm_fail(parser->error, SKM_BAD_INPUT, current(parser)->place, "comparisons cannot be chained");
      skm_hint(parser->error, "Join them with `and`, as in `1 < x and x < 5`.");
      return NULL;
    }
    if (!keep_joined(parser, operand))
      return NULL;
  }
  return gather(parser, NODE_CHAIN, place, first);
}

/* product = unary {("*" | "/" | "%") unary} */
static Node *product(Parser *parser) {
  return chain(parser, unary, OPERATOR_MULTIPLY, OPERATOR_REMAINDER);
}

/* sum = product {("+" | "-") product} */
static Node *sum(Parser *parser) {
  return chain(parser, product, OPERATOR_ADD, OPERATOR_SUBTRACT);
}

/* comparison = sum [("==" | "!=" | "<" | "<=" | ">" | ">=") sum] */
static Node *comparison(Parser *parser) {
  return chain(parser, sum, OPERATOR_EQUAL, OPERATOR_AT_LEAST);
}

/* negation = "not" negation | comparison */
static Node *negation(Parser *parser) {
  if (!at_word(parser, "not"))
    return comparison(parser);
  Place place = current(parser)->place;
  return advance(parser) ? wrap(parser, NODE_NOT, place, nested(parser, negation)) : NULL;
}

/* operand {WORD operand} */
static Node *joined_by_word(Parser *parser, GrammarRule operand, const char *word, NodeKind kind) {
  Place place = current(parser)->place;
  size_t first = parser->pending.count;
  Node *node = operand(parser);
  if (!node || !at_word(parser, word))
    return node;
  if (!keep(parser, node))
    return NULL;
  while (at_word(parser, word))
    if (!advance(parser) || !keep(parser, operand(parser)))
      return NULL;
  return gather(parser, kind, place, first);
}

/* conjunction = negation {"and" negation} */
static Node *conjunction(Parser *parser) {
  return joined_by_word(parser, negation, "and", NODE_AND);
}

/* formula = conjunction {"or" conjunction} */
static Node *formula(Parser *parser) {
  return joined_by_word(parser, conjunction, "or", NODE_OR);
}

/* Statements */

/* Takes a keyword and the name of the local that follows it. */
static bool declared_name(Parser *parser, Name *name) {
  if (!advance(parser))
    return false;
  if (!at(parser, TOKEN_NAME) || is_reserved_word(current(parser)))
    return expected(parser, "a name for the local") != NULL;
  *name = current(parser)->name;
  parser->lexer.script.knows_d |= at_word(parser, "d");
  return advance(parser);
}

/* let = "let" NAME "=" formula */
static Node *let_statement(Parser *parser, Place place) {
  Name name = {0};
  if (!declared_name(parser, &name))
    return NULL;
  if (!at(parser, TOKEN_ASSIGN) || current(parser)->which != ASSIGN_SET)
    return expected(parser, "`=` and a value");
  return advance(parser) ? named(wrap(parser, NODE_LET, place, formula(parser)), name) : NULL;
}

/* if = "if" formula block ["else" (if | block)] | choice */
static Node *if_statement(Parser *parser, Place place) {
  size_t first = parser->pending.count;
  do {
    if (!advance(parser) || !keep(parser, formula(parser)))
      return NULL;
    if (parser->pending.count == first + 1 && at_word(parser, "then"))
      return rest_of_choice(parser, place, first);
    if (!keep(parser, nested(parser, block)))
      return NULL;
    if (!at_word(parser, "else"))
      return gather(parser, NODE_IF, place, first);
    if (!advance(parser))
      return NULL;
  } while (at_word(parser, "if"));
  return keep(parser, nested(parser, block)) ? gather(parser, NODE_IF, place, first) : NULL;
}

/* repeat = "repeat" formula block */
static Node *repeat_statement(Parser *parser, Place place) {
  size_t first = parser->pending.count;
  if (!advance(parser) || !keep(parser, formula(parser)) || !keep(parser, nested(parser, block)))
    return NULL;
  return gather(parser, NODE_REPEAT, place, first);
}

/* for = "for" NAME "in" GROUP block */
static Node *for_statement(Parser *parser, Place place) {
  size_t first = parser->pending.count;
  Name name = {0};
  if (!declared_name(parser, &name) || !expect_word(parser, "in", "`in`") || !keep(parser, primary(parser)) ||
      !keep(parser, nested(parser, block)))
    return NULL;
  return named(gather(parser, NODE_FOR, place, first), name);
}

/* assignment = formula [("=" | "+=" | "-=") formula] */
static Node *assignment(Parser *parser, Place place) {
  size_t first = parser->pending.count;
  Node *left = formula(parser);
  if (!left || !at(parser, TOKEN_ASSIGN) || !continues(parser))
    return left;
  uint32_t how = (uint32_t)current(parser)->which;
  if (!keep(parser, left) || !advance(parser) || !keep(parser, formula(parser)))
    return NULL;
  Node *node = gather(parser, NODE_ASSIGN, place, first);
  if (node)
    node->index = how;
  return node;
}

/* statement = let | if | repeat | for | "again" | assignment */
static Node *statement(Parser *parser) {
  Place place = current(parser)->place;
  if (at_word(parser, "let"))
    return let_statement(parser, place);
  if (at_word(parser, "if"))
    return if_statement(parser, place);
  if (at_word(parser, "repeat"))
    return repeat_statement(parser, place);
  if (at_word(parser, "for"))
    return for_statement(parser, place);
  if (at_word(parser, "again"))
    return advance(parser) ? new_node(parser, NODE_AGAIN, place) : NULL;
  /* Read as a sign, it would silently cut a sum in two. */
  if (at_operator(parser, OPERATOR_ADD, OPERATOR_ADD) && current(parser)->starts_line)
    return expected(parser, "a statement");
  return assignment(parser, place);
}

/* statements = {statement | ";"}, with ";" or a line end after each that does not end in "}" */
static Node *statements(Parser *parser, Place place) {
  size_t first = parser->pending.count;
  bool ended = true;
  while (!at(parser, TOKEN_END) && !at(parser, TOKEN_CLOSE_BRACE)) {
    if (at(parser, TOKEN_SEMICOLON)) {
      if (!advance(parser))
        return NULL;
      ended = true;
      continue;
    }
    if (!ended && !current(parser)->starts_line)
      return expected(parser, "an operator, `;` or a new line");
    if (!keep(parser, statement(parser)))
      return NULL;
    ended = parser->previous.kind == TOKEN_CLOSE_BRACE;
  }
  return gather(parser, NODE_BLOCK, place, first);
}

/* block = "{" statements "}" */
static Node *block(Parser *parser) {
  Place place = current(parser)->place;
  if (at(parser, TOKEN_NAME) || at(parser, TOKEN_END)) {
    expected(parser, "`{`");
    skm_hint(parser->error, "Even a single statement stands in braces: `if C { ... }`.");
    return NULL;
  }
  Node *node = expect(parser, TOKEN_OPEN_BRACE, "`{`") ? statements(parser, place) : NULL;
  if (node && at(parser, TOKEN_END)) {
    skm_fail(parser->error, SKM_BAD_INPUT, place, "this `{` is never closed");
    skm_hint(parser->error, "Add `}` after its last statement.");
    return NULL;
  }
  return node && advance(parser) ? node : NULL;
}

static bool start(Parser *parser, ScriptText text, bool lines_matter) {
  parser->pending.count = 0;
  parser->depth = 0;
  parser->previous = (Token){.kind = TOKEN_END};
  parser->lines_matter = lines_matter;
  return skm_lexer_start(&parser->lexer, text, parser->arena, parser->error);
}

Node *skm_parse_formula(Parser *parser, ScriptText text) {
  Node *node = start(parser, text, false) ? formula(parser) : NULL;
  return !node || at(parser, TOKEN_END) ? node : expected(parser, "an operator or the end of the formula");
}

Node *skm_parse_script(Parser *parser, ScriptText text) {
  Node *node = start(parser, text, true) ? statements(parser, current(parser)->place) : NULL;
  return !node || at(parser, TOKEN_END) ? node : expected(parser, "a statement");
}

void skm_parser_free(Parser *parser) {
  VEC_FREE(&parser->arena->allocator, parser->pending);
}
