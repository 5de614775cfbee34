/* Splits a formula or script into tokens, each with its true place in the file. */
#ifndef SKM_SCRIPT_LEXER_H
#define SKM_SCRIPT_LEXER_H

#include "script/syntax.h"
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

/* How the file spells the text, which decides how places are traced back through it. */
typedef enum Spelling {
  SPELLING_PLAIN,
  SPELLING_SINGLE_QUOTED,
  SPELLING_DOUBLE_QUOTED,
  SPELLING_BLOCK,   /* after `|` or `>` */
  SPELLING_UNTRACED /* every token gets the place of the whole */
} Spelling;

/* `place` and `offset` give where the text starts in its source: at the quote or the `|`, if it has one. */
typedef struct ScriptText {
  const char *text;
  size_t size;
  Place place;
  size_t offset;
  Spelling spelling;
  bool knows_d; /* a param, parameter or local is called `d`, so `d%` starts a remainder and is not a die */
} ScriptText;

typedef enum TokenKind {
  TOKEN_END,
  TOKEN_NUMBER,
  TOKEN_DICE,
  TOKEN_NAME, /* keywords too: they are reserved only where the grammar looks for them */
  TOKEN_OPERATOR,
  TOKEN_ASSIGN,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_OPEN_BRACE,
  TOKEN_CLOSE_BRACE,
  TOKEN_COMMA,
  TOKEN_DOT,
  TOKEN_SEMICOLON
} TokenKind;

typedef struct Token {
  TokenKind kind;
  int which;        /* the Operator or Assignment */
  bool starts_line; /* a line of the text ended before it */
  const char *text;
  size_t size;
  Place place;
  Name name;
  double number;
  Dice dice;
} Token;

static inline bool is_word(const Token *token, const char *word) {
  return token->kind == TOKEN_NAME && strcmp(token->name.key, word) == 0;
}

/* One that no formula can use as a name. */
static inline bool is_reserved_word(const Token *token) {
  return is_word(token, "if") || is_word(token, "then") || is_word(token, "else") || is_word(token, "and") ||
         is_word(token, "or") || is_word(token, "not");
}

typedef struct Lexer {
  ScriptText script;
  size_t at;       /* in the text */
  size_t offset;   /* in the source */
  Place place;     /* of `offset` */
  Place swallowed; /* the first line that YAML has joined to a comment, if there is one */
  Arena *arena;
  skm_error *error;
  Token token;
} Lexer;

/* Reads the first token. */
bool skm_lexer_start(Lexer *lexer, ScriptText script, Arena *arena, skm_error *error);
bool skm_lexer_next(Lexer *lexer);

/* Whether all of `text` is a roll such as `d20` or `4d6kh3`. Its numbers are not checked. */
bool skm_dice_read(const char *text, size_t size, Dice *dice);

#endif
