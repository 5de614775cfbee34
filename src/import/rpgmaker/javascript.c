/* Parses a damage formula, and writes each part as it goes. The formula's value is that of the last
 * expression statement to run. */
#include "import/rpgmaker/javascript.h"

#include "base/number.h"
#include <string.h>

enum { DEEPEST = 30, MOST_ARGUMENTS = 16, MOST_LOCALS = 32, LONGEST_FORMULA = 4000, LONGEST_QUOTE = 12 };

/* JavaScript's variables last to the formula's end, so all are declared first. */
typedef struct Local {
  const char *name, *word;
  bool may_be_nan; /* then the local `nan_WORD` says whether it is */
} Local;

typedef struct Parser {
  Translator translator;
  const char *at;
  bool after_line_end;
  int depth;
  Local locals[MOST_LOCALS];
  int local_count;
  Local *result;
  Value last_value; /* of a formula that ends with an expression */
} Parser;

static bool failed(const Parser *parser) {
  return parser->translator.fault || parser->translator.draft->failed;
}

static Value fail_here(Parser *parser) {
  Draft *draft = parser->translator.draft;
  return skm_js_fault(&parser->translator, *parser->at
                                               ? skm_say(draft, "cannot follow it from `%s`",
                                                         skm_one_line(draft, parser->at, LONGEST_QUOTE))
                                               : "it ends too soon");
}

/* Passes `size` bytes, then spaces and comments. */
static void advance(Parser *parser, size_t size) {
  const char *start = parser->at + size, *at = start;
  for (ptrdiff_t passed = -1; at - start > passed;) {
    passed = at - start;
    at += strspn(at, " \t\r\n");
    const char *comment_end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
    if (strncmp(at, "//", 2) == 0)
      at += strcspn(at, "\n");
    else if (comment_end)
      at = comment_end + 2;
    else if (strncmp(at, "\xE3\x80\x80", 3) == 0) /* the space of Japanese keyboards */
      at += 3;
  }
  parser->after_line_end = memchr(start, '\n', (size_t)(at - start)) != NULL;
  parser->at = at;
}

static size_t word_size(const char *text) {
  bool starts_with_digit = *text >= '0' && *text <= '9';
  return starts_with_digit ? 0
                           : strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$");
}

static size_t token_size(const char *text) {
  static const char *const symbols[] = {"===", "!==", "**", "==", "!=", "<=", ">=", "&&", "||",
                                        "+=",  "-=",  "*=", "/=", "++", "--", "<<", ">>", "=>"};
  for (size_t i = 0; i < COUNT_OF(symbols); i++)
    if (strncmp(text, symbols[i], strlen(symbols[i])) == 0)
      return strlen(symbols[i]);
  return word_size(text) ? word_size(text) : *text != '\0';
}

static bool accept(Parser *parser, const char *token) {
  size_t size = strlen(token);
  if (failed(parser) || strncmp(parser->at, token, size) != 0 || token_size(parser->at) != size)
    return false;
  advance(parser, size);
  return true;
}

static void expect(Parser *parser, const char *token) {
  if (!accept(parser, token))
    fail_here(parser);
}

/* Empty if there is no word here. */
static const char *take_word(Parser *parser) {
  size_t size = word_size(parser->at);
  const char *word = skm_say(parser->translator.draft, "%.*s", (int)size, parser->at);
  advance(parser, size);
  return word;
}

static bool descend(Parser *parser) {
  if (++parser->depth > DEEPEST)
    skm_js_fault(&parser->translator, "it is nested too deeply");
  return !failed(parser);
}

static Local *find_local(Parser *parser, const char *name) {
  for (int i = 0; i < parser->local_count; i++)
    if (strcmp(parser->locals[i].name, name) == 0)
      return &parser->locals[i];
  return NULL;
}

static Value read_local(Parser *parser, const Local *local) {
  const char *nan = local->may_be_nan ? skm_say(parser->translator.draft, "nan_%s", local->word) : NULL;
  return (Value){.text = local->word, .binding = BINDS_WHOLE, .nan = nan};
}

static Value expression(Parser *parser);

/* arguments = (expression ("," expression)*)? ")" */
static Value call(Parser *parser, const char *name, const Value *receiver) {
  Value arguments[MOST_ARGUMENTS];
  int count = 0;
  if (receiver)
    arguments[count++] = *receiver;
  if (!accept(parser, ")")) {
    do
      arguments[count++] = expression(parser);
    while (count < MOST_ARGUMENTS && accept(parser, ","));
    expect(parser, ")");
  }
  return skm_js_name(&parser->translator, name, arguments, count);
}

/* name = word ("." word | "()." word)* ("(" arguments)? | "v" "[" expression "]" */
static Value name(Parser *parser) {
  Draft *draft = parser->translator.draft;
  const char *path = take_word(parser);
  const Local *local = find_local(parser, path);
  if (local)
    return read_local(parser, local);
  if (strcmp(path, "v") == 0 && accept(parser, "[")) {
    Value index = expression(parser);
    expect(parser, "]");
    return skm_js_variable(&parser->translator, index);
  }
  while (strncmp(parser->at, ".clamp", strlen(".clamp")) != 0 && !failed(parser)) {
    bool is_called =
        strncmp(parser->at, "().", 3) == 0 && strncmp(parser->at, "().clamp", strlen("().clamp")) != 0;
    if (is_called)
      advance(parser, 2);
    if (!accept(parser, "."))
      break;
    path = skm_say(draft, "%s%s.%s", path, is_called ? "()" : "", take_word(parser));
  }
  return accept(parser, "(") ? call(parser, path, NULL)
                             : skm_js_name(&parser->translator, path, NULL, SKM_NONE);
}

/* primary = (number | name | "(" expression ")") (".clamp" "(" arguments)* */
static Value primary(Parser *parser) {
  double number = 0;
  size_t size = skm_number_scan(parser->at, strlen(parser->at), &number);
  bool is_octal = parser->at[0] == '0' && parser->at[1] >= '0' && parser->at[1] <= '7';
  Value value;
  if (size > 0 && !is_octal) {
    advance(parser, size);
    value = skm_js_number(&parser->translator, number);
  } else if (accept(parser, "(")) {
    value = expression(parser);
    expect(parser, ")");
  } else {
    value = word_size(parser->at) ? name(parser) : fail_here(parser);
  }
  while (accept(parser, ".")) {
    expect(parser, "clamp");
    expect(parser, "(");
    value = call(parser, ".clamp", &value);
  }
  return value;
}

/* unary = ("-" | "+" | "!") unary | primary ("**" unary)? */
static Value unary(Parser *parser) {
  char symbol = *parser->at;
  if (!descend(parser))
    return fail_here(parser);
  Value value;
  if (accept(parser, "-") || accept(parser, "+") || accept(parser, "!")) {
    value = skm_js_unary(&parser->translator, symbol, unary(parser));
  } else {
    value = primary(parser);
    if (accept(parser, "**"))
      value = skm_js_binary(&parser->translator, "**", value, unary(parser));
  }
  parser->depth--;
  return value;
}

/* binary = operand (operator operand)*, for each level of operators, loosest first */
static Value binary(Parser *parser, size_t level) {
  static const char *const levels[][5] = {
      {"||"}, {"&&"}, {"===", "!==", "==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}};
  if (level == COUNT_OF(levels))
    return unary(parser);
  Value value = binary(parser, level + 1);
  for (;;) {
    const char *const *symbol = levels[level];
    while (*symbol && !accept(parser, *symbol))
      symbol++;
    if (!*symbol)
      return value;
    value = skm_js_binary(&parser->translator, *symbol, value, binary(parser, level + 1));
  }
}

/* expression = binary ("?" expression ":" expression)? */
static Value expression(Parser *parser) {
  Value value = binary(parser, 0);
  if (accept(parser, "?") && descend(parser)) {
    Value yes = expression(parser);
    expect(parser, ":");
    value = skm_js_choice(&parser->translator, value, yes, expression(parser));
    parser->depth--;
  }
  return value;
}

static Local *declare(Parser *parser, const char *name) {
  Local *local = find_local(parser, name);
  if (!local && parser->local_count == MOST_LOCALS) {
    skm_js_fault(&parser->translator, "it has too many variables");
    return parser->locals;
  }
  if (!local) {
    local = &parser->locals[parser->local_count++];
    *local = (Local){
        name, *name ? skm_say(parser->translator.draft, "var_%d", parser->local_count) : "result", false};
  }
  return local;
}

static void assign(Parser *parser, Local *local, Value value, Text *script) {
  Draft *draft = parser->translator.draft;
  local->may_be_nan |= value.nan != NULL;
  if (local->may_be_nan)
    skm_add_item(draft, script, "\n",
                 skm_say(draft, "nan_%s = %s", local->word, value.nan ? value.nan : "false"));
  skm_add_item(draft, script, "\n", skm_say(draft, "%s = %s", local->word, value.text));
}

/* assignment = word ("=" | "+=" | "-=" | "*=" | "/=") expression; NULL, with nothing taken, if there is none.
 */
static Local *assignment(Parser *parser, Text *script) {
  const char *start = parser->at, *name = take_word(parser);
  char symbol[] = {*parser->at, '\0'};
  Local *known = *name ? find_local(parser, name) : NULL;
  bool updates =
      known && (accept(parser, "+=") || accept(parser, "-=") || accept(parser, "*=") || accept(parser, "/="));
  if (!*name || (!updates && !accept(parser, "="))) {
    parser->at = start;
    return NULL;
  }
  Value value = expression(parser);
  if (updates)
    value = skm_js_binary(&parser->translator, symbol, read_local(parser, known), value);
  Local *local = declare(parser, name);
  assign(parser, local, value, script);
  return local;
}

static void end_statement(Parser *parser) {
  bool ends_unmarked = parser->after_line_end || !*parser->at || *parser->at == '}';
  if (!accept(parser, ";") && !accept(parser, ",") && !ends_unmarked)
    fail_here(parser);
}

static void complete_with(Parser *parser, Value value, Text *script) {
  bool is_last = parser->depth == 1 && !parser->at[strspn(parser->at, "; \t\r\n")];
  bool gives_nothing = value.nan && strcmp(value.nan, "true") == 0;
  if (is_last && !value.acts) {
    parser->last_value = value;
  } else if (gives_nothing && !parser->result) {
    skm_add_item(parser->translator.draft, script, "\n", value.text);
  } else {
    parser->result = declare(parser, "");
    assign(parser, parser->result, value, script);
  }
}

static void statement(Parser *parser, Text *script);

/* conditional = "(" expression ")" statement ("else" statement)? */
static void conditional(Parser *parser, Text *script) {
  Draft *draft = parser->translator.draft;
  Text yes = {0}, no = {0};
  expect(parser, "(");
  const char *test =
      skm_js_text(&parser->translator, skm_js_test(&parser->translator, expression(parser)), BINDS_OR);
  expect(parser, ")");
  if (parser->result) /* a branch that is not taken leaves no value */
    assign(parser, parser->result, skm_js_number(&parser->translator, 0), script);
  statement(parser, &yes);
  if (accept(parser, "else"))
    statement(parser, &no);
  const char *branches = skm_when(draft, test, yes.size ? yes.bytes : "0");
  skm_add_item(draft, script, "\n",
               skm_join(draft, branches, " ", no.size ? skm_block(draft, "else", no.bytes) : NULL));
}

/* statement = "{" statement* "}" | "if" conditional | ";"
 *           | ("var" | "let" | "const") assignment ("," assignment)* ";" | (assignment | expression) ";" */
static void statement(Parser *parser, Text *script) {
  if (!descend(parser))
    return;
  if (accept(parser, "{")) {
    while (!failed(parser) && !accept(parser, "}"))
      statement(parser, script);
  } else if (accept(parser, "if")) {
    conditional(parser, script);
  } else if (accept(parser, "var") || accept(parser, "let") || accept(parser, "const")) {
    do {
      if (!assignment(parser, script) && word_size(parser->at))
        declare(parser, take_word(parser));
    } while (accept(parser, ","));
    end_statement(parser);
  } else if (!accept(parser, ";")) {
    const Local *assigned = assignment(parser, script);
    Value value = assigned ? read_local(parser, assigned) : expression(parser);
    end_statement(parser);
    complete_with(parser, value, script);
  }
  parser->depth--;
}

Translation skm_rm_translate(Game *game, const Skill *skill) {
  Draft *draft = game->draft;
  Parser parser = {.translator = {game, draft, skill, NULL}, .at = skill->formula};
  Text statements = {0}, script = {0};
  if (strlen(skill->formula) > LONGEST_FORMULA)
    skm_js_fault(&parser.translator, "it is too long");
  advance(&parser, 0);
  while (*parser.at && !failed(&parser))
    statement(&parser, &statements);
  if (failed(&parser))
    return (Translation){"", "0", parser.translator.fault};

  for (const Local *local = parser.locals; local < parser.locals + parser.local_count; local++) {
    const char *remark = *local->name ? skm_say(draft, "  # %s", local->name) : "";
    if (local->may_be_nan)
      skm_add(draft, &script, "let nan_%s = false\n", local->word);
    skm_add(draft, &script, "let %s = 0%s\n", local->word, remark);
  }
  skm_add(draft, &script, "%s", text_of(statements));
  Value value = parser.last_value;
  if (!value.text)
    value = parser.result ? read_local(&parser, parser.result) : skm_js_number(&parser.translator, 0);
  return (Translation){text_of(script), skm_js_defined(&parser.translator, value), NULL};
}
