/* Copies the engine's rules from the YAML files beside this one, cut down to what a game uses.
 *
 * In those files:
 * - `#if a !b` after a line keeps it only if the game has feature `a` and lacks `b`. After a rule's name it
 *   does so for the rule. On a line of its own it starts a part, which may have an `#else`, up to `#end`.
 * - `$name` is a script that is made from the game's data, in inserts.c.
 * - `$who.stat` is a parameter or a trait. If nothing in play has the trait, it is the usual value.
 * A call of a rule that comes out empty is dropped, and so is a block that is left empty. */
#include "import/rpgmaker/game.h"

#include "base/assert.h"
#include <string.h>

static const char battle_rules[] = {
#include "embedded/src/import/rpgmaker/rules.yaml.inc"
};

static const char event_rules[] = {
#include "embedded/src/import/rpgmaker/events.yaml.inc"
};

static const char timed_rules[] = {
#include "embedded/src/import/rpgmaker/timed.yaml.inc"
};

static const char sensible_rules[] = {
#include "embedded/src/import/rpgmaker/sensible.yaml.inc"
};

static const char *const books[] = {sensible_rules, battle_rules, timed_rules, event_rules};

enum { MOST_RULES = 128, RULE_INDENT = 2, BODY_INDENT = 4 };

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyz_"

typedef struct EngineRule {
  const char *remarks, *heading; /* where its comment and its own line start in the book */
  const char *body;              /* NULL until it is needed */
  bool is_called;
} EngineRule;

struct EngineRules {
  NameTable names;
  EngineRule rules[MOST_RULES];
};

static size_t line_size(const char *line) {
  return strcspn(line, "\n");
}

/* Where `#if ` stands on the line; NULL if it does not. */
static const char *find_condition(const char *line) {
  const char *mark = memchr(line, '#', line_size(line));
  return mark && strncmp(mark, "#if ", strlen("#if ")) == 0 ? mark : NULL;
}

/* Without the condition, and the two spaces before it. */
static size_t statement_size(const char *start) {
  const char *condition = find_condition(start);
  return condition ? (size_t)(condition - start) - 2 : line_size(start);
}

static bool holds(const RmGame *game, const char *condition) {
  for (const char *at = condition + strlen("#if"); *at == ' ';) {
    bool is_negated = *++at == '!';
    at += is_negated;
    size_t size = strspn(at, WORD_CHARACTERS);
    if (skm_rm_has_feature(game, skm_say(game->draft, "%.*s", (int)size, at)) == is_negated)
      return false;
    at += size;
  }
  return true;
}

static void index_book(RmGame *game, const char *text) {
  EngineRules *book = game->rule_book;
  const char *remarks = NULL;
  for (const char *line = text; *line; line = skm_next_line(line)) {
    if (strspn(line, " ") != RULE_INDENT)
      continue;
    remarks = remarks ? remarks : line;
    if (line[RULE_INDENT] == '#')
      continue;
    const char *name =
        skm_say(game->draft, "%.*s", (int)strcspn(line + RULE_INDENT, "("), line + RULE_INDENT);
    const char *condition = find_condition(line);
    ASSERT(book->names.count < MOST_RULES);
    if ((!condition || holds(game, condition)) && skm_add_name(game->draft, &book->names, (Name){name, name}))
      book->rules[book->names.count - 1] = (EngineRule){.remarks = remarks, .heading = line};
    remarks = NULL;
  }
}

/* The rule that is named by the `size` bytes at `name`; NULL if there is none. */
static EngineRule *find_rule(RmGame *game, const char *name, size_t size) {
  if (!game->rule_book) {
    game->rule_book = DRAFT_NEW(game->draft, EngineRules, 1);
    for (size_t i = 0; i < COUNT_OF(books) && game->rule_book; i++)
      index_book(game, books[i]);
  }
  char key[32] = "";
  if (game->draft->failed || size >= sizeof key)
    return NULL;
  memcpy(key, name, size);
  int found = skm_names_find(&game->rule_book->names, key);
  return found == SKM_NONE ? NULL : &game->rule_book->rules[found];
}

/* Fills in each `$`. A factor of 1 is left out. */
static const char *fill_line(RmGame *game, const char *line, size_t size) {
  Draft *draft = game->draft;
  Text text = {0};
  for (const char *end = line + size; line < end;) {
    const char *mark = memchr(line, '$', (size_t)(end - line));
    if (!mark)
      return skm_say(draft, "%s%.*s", text_of(text), (int)(end - line), line);
    const char *name = skm_say(draft, "%.*s", (int)strspn(mark + 1, WORD_CHARACTERS "."), mark + 1);
    const char *filling = skm_rm_insert(game, name);
    bool is_idle = strcmp(filling, "1") == 0 && mark - line >= 3 && strncmp(mark - 3, " * ", 3) == 0;
    skm_add(draft, &text, "%.*s%s", (int)(mark - line) - (is_idle ? 3 : 0), line, is_idle ? "" : filling);
    line = mark + 1 + strlen(name);
  }
  return text_of(text);
}

static const char *body_of(RmGame *game, EngineRule *rule);

static bool calls_empty_rule(RmGame *game, const char *statement) {
  size_t size = strspn(statement, WORD_CHARACTERS);
  const char *close = statement[size] == '(' ? strchr(statement, ')') : NULL;
  EngineRule *rule = close && !close[1] ? find_rule(game, statement, size) : NULL;
  return rule && !*body_of(game, rule);
}

/* Takes back the last line if it opens a block. */
static bool drop_opening(Text *script) {
  if (script->size < 2 || script->bytes[script->size - 2] != '{')
    return false;
  size_t start = script->size - 1;
  while (start > 0 && script->bytes[start - 1] != '\n')
    start--;
  ASSERT(script->bytes[start + strspn(script->bytes + start, " ")] != '}'); /* an `else` is never empty */
  memset(script->bytes + start, 0, script->size - start);
  script->size = start;
  return true;
}

static void add_rule_line(RmGame *game, Text *script, const char *line) {
  const char *condition = find_condition(line), *start = line + strspn(line, " ");
  if (condition && !holds(game, condition))
    return;
  const char *statement = fill_line(game, start, statement_size(start));
  if (!calls_empty_rule(game, statement) && !(strcmp(statement, "}") == 0 && drop_opening(script)))
    skm_add_indented(game->draft, script, (int)(start - line - BODY_INDENT) / 2, statement);
}

static const char *body_of(RmGame *game, EngineRule *rule) {
  if (rule->body)
    return rule->body;
  const char *value = strstr(rule->heading, "): ") + strlen("): ");
  if (*value != '|')
    return rule->body = fill_line(game, value, statement_size(value));
  Text script = {0};
  bool is_kept = true;
  for (const char *line = skm_next_line(value); strspn(line, " ") >= BODY_INDENT;
       line = skm_next_line(line)) {
    const char *start = line + strspn(line, " ");
    if (start == find_condition(line))
      is_kept = holds(game, start);
    else if (strncmp(start, "#else\n", strlen("#else\n")) == 0)
      is_kept = !is_kept;
    else if (strncmp(start, "#end\n", strlen("#end\n")) == 0)
      is_kept = true;
    else if (is_kept)
      add_rule_line(game, &script, line);
  }
  return rule->body = skm_chomp(game->draft, script);
}

const char *skm_rm_call(RmGame *game, const char *call) {
  EngineRule *rule = find_rule(game, call, strcspn(call, "("));
  return rule && *body_of(game, rule) ? call : NULL;
}

/* A name or a comment may look like a call, so every rule must be sound in any game that has it. */
static void mark_calls(RmGame *game, const char *script) {
  for (const char *open = strchr(script, '('); open; open = strchr(open + 1, '(')) {
    const char *name = open;
    while (name > script && strchr(WORD_CHARACTERS, name[-1]))
      name--;
    EngineRule *rule = find_rule(game, name, (size_t)(open - name));
    if (rule && !rule->is_called) {
      rule->is_called = true;
      mark_calls(game, body_of(game, rule));
    }
  }
}

void skm_rm_write_rules(RmGame *game, const char *script, Text *functions) {
  Draft *draft = game->draft;
  mark_calls(game, script);
  mark_calls(game, text_of(*functions));
  skm_add(draft, functions, "%s  # The engine's rules.\n", functions->size ? "\n" : "");
  for (uint32_t i = 0; game->rule_book && i < game->rule_book->names.count; i++) {
    const EngineRule *rule = &game->rule_book->rules[i];
    if (!rule->is_called)
      continue;
    const char *signature = rule->heading + RULE_INDENT;
    skm_add_bytes(draft, functions, rule->remarks, (size_t)(rule->heading - rule->remarks));
    skm_add_entry(draft, functions, 1, skm_say(draft, "%.*s", (int)strcspn(signature, ":"), signature),
                  *rule->body ? rule->body : "0");
  }
  for (int param = PARAM_ATK; param < PARAMS; param++) {
    const char *name = skm_rm_param_stat(param);
    if (game->varies[param])
      skm_add_entry(draft, functions, 1, skm_say(draft, "%s(who)", name),
                    skm_rm_limited(game, skm_say(draft, "who.%s", name), param, true));
  }
}
