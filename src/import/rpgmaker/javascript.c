/* Parses a damage formula, and writes each part as it goes. The formula's value is that of the last
 * expression statement to run. */
#include "import/rpgmaker/javascript.h"

#include "base/lists.h"
#include "base/number.h"
#include <string.h>

enum { DEEPEST = 30, MOST_ARGUMENTS = 16, MOST_LOCALS = 32, LONGEST_FORMULA = 4000, LONGEST_QUOTE = 12 };

/* JavaScript's variables last to the formula's end, so all are declared first. */
typedef struct JsLocal {
  const char *name, *word;
  bool may_be_nan; /* then the local `nan_WORD` says whether it is */
  bool was_truth, was_number, is_constant;
} JsLocal;

typedef struct JsParser {
  Translator translator;
  const char *at;
  bool after_line_end;
  int depth;
  JsLocal locals[MOST_LOCALS];
  int local_count;
  JsLocal *result;
  JsValue last_value; /* of a formula that ends with an expression */
  const char *dropped;
} JsParser;

static bool failed(const JsParser *parser) {
  return parser->translator.fault || parser->translator.draft->failed;
}

static JsValue fail_here(JsParser *parser) {
  Draft *draft = parser->translator.draft;
  return skm_js_fault(&parser->translator, *parser->at
                                               ? skm_say(draft, "cannot follow it from `%s`",
                                                         skm_one_line(draft, parser->at, LONGEST_QUOTE))
                                               : "it ends too soon");
}

/* Passes `size` bytes, then spaces and comments. */
static void advance(JsParser *parser, size_t size) {
  const char *start = parser->at + size, *at = skm_js_skip_blanks(start);
  parser->after_line_end = memchr(start, '\n', (size_t)(at - start)) != NULL;
  parser->at = at;
}

static bool accept(JsParser *parser, const char *token) {
  size_t size = strlen(token);
  if (failed(parser) || strncmp(parser->at, token, size) != 0 || skm_js_token_size(parser->at) != size)
    return false;
  advance(parser, size);
  return true;
}

static void expect(JsParser *parser, const char *token) {
  if (!accept(parser, token))
    fail_here(parser);
}

/* Empty if there is no word here. */
static const char *take_word(JsParser *parser) {
  size_t size = skm_js_word_size(parser->at);
  const char *word = skm_say(parser->translator.draft, "%.*s", (int)size, parser->at);
  advance(parser, size);
  return word;
}

static bool descend(JsParser *parser) {
  if (++parser->depth > DEEPEST)
    skm_js_fault(&parser->translator, "it is nested too deeply");
  return !failed(parser);
}

static JsLocal *find_local(JsParser *parser, const char *name) {
  for (int i = 0; i < parser->local_count; i++)
    if (strcmp(parser->locals[i].name, name) == 0)
      return &parser->locals[i];
  return NULL;
}

static JsValue read_local(JsParser *parser, const JsLocal *local) {
  const char *nan = local->may_be_nan ? skm_say(parser->translator.draft, "nan_%s", local->word) : NULL;
  return (JsValue){.text = local->word,
                   .binding = BINDS_WHOLE,
                   .nan = nan,
                   .is_truth = local->was_truth && !local->was_number,
                   .is_mixed = local->was_truth && local->was_number};
}

static JsValue expression(JsParser *parser);

/* arguments = (expression ("," expression)*)? ")" */
static JsValue call(JsParser *parser, const char *name, const JsValue *receiver) {
  JsValue arguments[MOST_ARGUMENTS];
  int count = 0;
  if (!skm_js_is_function(name)) /* it takes the blame before its arguments can */
    skm_js_name(&parser->translator, name, NULL, 0);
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
static JsValue name(JsParser *parser) {
  Draft *draft = parser->translator.draft;
  const char *path = take_word(parser);
  const JsLocal *local = find_local(parser, path);
  if (local)
    return read_local(parser, local);
  if (strcmp(path, "v") == 0 && accept(parser, "[")) {
    JsValue index = expression(parser);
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
static JsValue primary(JsParser *parser) {
  double number = 0;
  size_t size = skm_number_scan(parser->at, strlen(parser->at), &number);
  bool is_octal = parser->at[0] == '0' && parser->at[1] >= '0' && parser->at[1] <= '7';
  const char *harmless_end = skm_js_skip_harmless_call(parser->at);
  JsValue value;
  if (harmless_end) {
    advance(parser, (size_t)(harmless_end - parser->at));
    value = (JsValue){.text = "0", .binding = BINDS_WHOLE, .nan = "true"};
  } else if (parser->translator.unknown && *parser->at && strchr("\"'`", *parser->at)) {
    advance(parser, skm_js_string_size(parser->at));
    value = skm_js_number(&parser->translator, 0);
  } else if (size > 0 && !is_octal) {
    advance(parser, size);
    value = skm_js_number(&parser->translator, number);
  } else if (accept(parser, "(")) {
    value = expression(parser);
    expect(parser, ")");
  } else {
    value = skm_js_word_size(parser->at) ? name(parser) : fail_here(parser);
  }
  while (accept(parser, ".")) {
    expect(parser, "clamp");
    expect(parser, "(");
    value = call(parser, ".clamp", &value);
  }
  return value;
}

/* unary = ("-" | "+" | "!") unary | primary ("**" unary)? */
static JsValue unary(JsParser *parser) {
  char symbol = *parser->at;
  if (!descend(parser))
    return fail_here(parser);
  JsValue value;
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
static JsValue binary(JsParser *parser, size_t level) {
  static const char *const levels[][5] = {
      {"||"}, {"&&"}, {"===", "!==", "==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}};
  if (level == COUNT_OF(levels))
    return unary(parser);
  JsValue value = binary(parser, level + 1);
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
static JsValue expression(JsParser *parser) {
  JsValue value = binary(parser, 0);
  if (accept(parser, "?") && descend(parser)) {
    JsValue yes = expression(parser);
    expect(parser, ":");
    value = skm_js_choice(&parser->translator, value, yes, expression(parser));
    parser->depth--;
  }
  return value;
}

static JsLocal *declare(JsParser *parser, const char *name) {
  JsLocal *local = find_local(parser, name);
  if (!local && parser->local_count == MOST_LOCALS) {
    skm_js_fault(&parser->translator, "it has too many variables");
    return parser->locals;
  }
  if (!local) {
    local = &parser->locals[parser->local_count++];
    *local = (JsLocal){.name = name,
                       .word = *name ? skm_say(parser->translator.draft, "var_%d", parser->local_count)
                                     : "result"};
  }
  return local;
}

static void assign(JsParser *parser, JsLocal *local, JsValue value, Text *script) {
  Draft *draft = parser->translator.draft;
  local->may_be_nan |= value.nan != NULL;
  local->was_truth |= value.is_truth || value.is_mixed;
  local->was_number |= !value.is_truth;
  if (local->may_be_nan)
    skm_add_item(draft, script, "\n",
                 skm_say(draft, "nan_%s = %s", local->word, value.nan ? value.nan : "false"));
  skm_add_item(draft, script, "\n", skm_say(draft, "%s = %s", local->word, value.text));
}

static void throw_error(JsParser *parser, const char *name) {
  parser->translator.throws |= !failed(parser);
  skm_js_fault(&parser->translator, skm_say(parser->translator.draft, "`%s` cannot be given a value", name));
}

/* The engine evaluates a formula among variables of its own. MZ's are constants, which only `let` and `const`
 * can hide. In MV it does no harm to change `value` or `item`. */
static void check_variable(JsParser *parser, const char *name, bool is_hiding) {
  static const char *const engines[] = {"value", "item", "sign", "a", "b", "v"};
  const JsLocal *local = find_local(parser, name);
  if (local && local->is_constant && !is_hiding)
    throw_error(parser, name);
  for (size_t i = 0; i < COUNT_OF(engines) && parser->translator.snippet.skill && !local && !is_hiding; i++) {
    if (strcmp(name, engines[i]) == 0 && parser->translator.game->is_mz)
      throw_error(parser, name);
    else if (strcmp(name, engines[i]) == 0 && strcmp(name, "sign") == 0)
      skm_js_fault(&parser->translator, "it changes the engine's `sign`");
  }
}

/* assignment = word ("=" | "+=" | "-=" | "*=" | "/=") expression; NULL, with nothing taken, if there is none.
 */
static JsLocal *assignment(JsParser *parser, bool is_hiding, Text *script) {
  const char *start = parser->at, *name = take_word(parser);
  char symbol[] = {*parser->at, '\0'};
  JsLocal *known = *name ? find_local(parser, name) : NULL;
  bool updates =
      known && (accept(parser, "+=") || accept(parser, "-=") || accept(parser, "*=") || accept(parser, "/="));
  if (!*name || (!updates && !accept(parser, "="))) {
    parser->at = start;
    return NULL;
  }
  check_variable(parser, name, is_hiding);
  JsValue value = expression(parser);
  if (updates)
    value = skm_js_binary(&parser->translator, symbol, read_local(parser, known), value);
  JsLocal *local = declare(parser, name);
  assign(parser, local, value, script);
  return local;
}

static void end_statement(JsParser *parser) {
  bool ends_unmarked = parser->after_line_end || !*parser->at || *parser->at == '}';
  if (!accept(parser, ";") && !accept(parser, ",") && !ends_unmarked)
    fail_here(parser);
}

static void complete_with(JsParser *parser, JsValue value, Text *script) {
  bool is_last = parser->depth == 1 && !parser->at[strspn(parser->at, "; \t\r\n")];
  bool gives_nothing = value.nan && strcmp(value.nan, "true") == 0;
  if (is_last && !value.acts) {
    parser->last_value = value;
  } else if (gives_nothing && !parser->result) {
    skm_add_item(parser->translator.draft, script, "\n", value.acts ? value.text : NULL);
  } else if (!value.acts && !parser->translator.snippet.skill && !is_last) {
    return; /* nothing reads an event's value */
  } else {
    parser->result = declare(parser, "");
    assign(parser, parser->result, value, script);
  }
}

static void statement(JsParser *parser, Text *script);

/* conditional = "(" expression ")" statement ("else" statement)? */
static void conditional(JsParser *parser, Text *script) {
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

/* declaration = (assignment | word) ("," (assignment | word))* ";" */
static void declaration(JsParser *parser, bool is_hiding, bool is_constant, Text *script) {
  do {
    JsLocal *local = assignment(parser, is_hiding, script);
    if (!local && skm_js_word_size(parser->at)) {
      const char *name = take_word(parser);
      check_variable(parser, name, is_hiding);
      local = declare(parser, name);
    }
    if (local)
      local->is_constant = is_constant;
  } while (accept(parser, ","));
  end_statement(parser);
}

/* Passes `b.result().critical =` and its like, which change only what is shown. */
static void skip_result_assignment(JsParser *parser) {
  const char *start = parser->at;
  bool is_one = (accept(parser, "a") || accept(parser, "b")) && accept(parser, ".") &&
                (accept(parser, "_result") ||
                 (accept(parser, "result") && accept(parser, "(") && accept(parser, ")"))) &&
                accept(parser, ".") && *take_word(parser) && accept(parser, "=");
  if (!is_one)
    parser->at = start;
}

/* An unknown call on its own is a plugin's effect. Unless it comes last, the rest stands without it. */
static void simple_statement(JsParser *parser, Text *script) {
  Translator *translator = &parser->translator;
  bool was_known = !translator->unknown;
  skip_result_assignment(parser);
  const JsLocal *assigned = assignment(parser, false, script);
  JsValue value = assigned ? read_local(parser, assigned) : expression(parser);
  end_statement(parser);
  bool is_followed = parser->depth == 1 && parser->at[strspn(parser->at, "; \t\r\n")];
  if (was_known && translator->unknown && !assigned && is_followed && !failed(parser)) {
    parser->dropped = parser->dropped ? parser->dropped : translator->unknown;
    translator->unknown = NULL;
  } else {
    complete_with(parser, value, script);
  }
}

/* statement = "{" statement* "}" | "if" conditional | ";"
 *           | ("var" | "let" | "const") declaration | (assignment | expression) ";" */
static void statement(JsParser *parser, Text *script) {
  if (!descend(parser))
    return;
  if (accept(parser, "{")) {
    while (!failed(parser) && !accept(parser, "}"))
      statement(parser, script);
  } else if (accept(parser, "if")) {
    conditional(parser, script);
  } else if (accept(parser, "var")) {
    declaration(parser, false, false, script);
  } else if (accept(parser, "let")) {
    declaration(parser, true, false, script);
  } else if (accept(parser, "const")) {
    declaration(parser, true, true, script);
  } else if (!accept(parser, ";")) {
    simple_statement(parser, script);
  }
  parser->depth--;
}

Translation skm_rm_translate(RmGame *game, Snippet snippet) {
  Draft *draft = game->draft;
  JsParser parser = {.translator = {.game = game, .draft = draft, .snippet = snippet}, .at = snippet.text};
  Text statements = {0}, script = {0};
  if (strlen(snippet.text) > LONGEST_FORMULA)
    skm_js_fault(&parser.translator, "it is too long");
  advance(&parser, 0);
  while (*parser.at && !failed(&parser))
    statement(&parser, &statements);
  const Translator *translator = &parser.translator;
  if (failed(&parser) || translator->unknown)
    return (Translation){.script = "",
                         .value = "0",
                         .fault = translator->unknown && !translator->throws ? translator->unknown
                                                                             : translator->fault,
                         .throws = translator->throws};

  for (const JsLocal *local = parser.locals; local < END_OF(parser.locals, parser.local_count); local++) {
    const char *remark = *local->name ? skm_say(draft, "  # %s", local->name) : "";
    if (local->may_be_nan)
      skm_add(draft, &script, "let nan_%s = false\n", local->word);
    skm_add(draft, &script, "let %s = 0%s\n", local->word, remark);
  }
  skm_add(draft, &script, "%s", text_of(statements));
  JsValue value = parser.last_value;
  if (!value.text)
    value = parser.result ? read_local(&parser, parser.result) : skm_js_number(&parser.translator, 0);
  return (Translation){.script = text_of(script),
                       .value = skm_js_defined(&parser.translator, value),
                       .dropped = parser.dropped,
                       .reads_critical = translator->reads_critical};
}
