#include "script/lexer.h"

#include "base/format_limits.h"
#include "base/number.h"
#include "base/unicode.h"
#include <math.h>
#include <string.h>

typedef struct Symbol {
  const char *text;
  TokenKind kind;
  int which;
  const char *advice; /* for one that other languages have and this one lacks */
} Symbol;

/* A longer symbol comes before any that it starts with. */
static const Symbol symbols[] = {
    {".", TOKEN_DOT, 0, NULL},
    {"(", TOKEN_OPEN, 0, NULL},
    {")", TOKEN_CLOSE, 0, NULL},
    {",", TOKEN_COMMA, 0, NULL},
    {";", TOKEN_SEMICOLON, 0, NULL},
    {"{", TOKEN_OPEN_BRACE, 0, NULL},
    {"}", TOKEN_CLOSE_BRACE, 0, NULL},
    {"===", TOKEN_END, 0, "Write `==`."},
    {"!==", TOKEN_END, 0, "Write `!=`."},
    {"<>", TOKEN_END, 0, "Write `!=`."},
    {"=>", TOKEN_END, 0, "Write `>=`."},
    {"=<", TOKEN_END, 0, "Write `<=`."},
    {"**", TOKEN_END, 0, "Write `^` for a power."},
    {"++", TOKEN_END, 0, "Write `+= 1`."},
    {"*=", TOKEN_END, 0, "Write it out, as in `amount = amount * 2`."},
    {"/=", TOKEN_END, 0, "Write it out, as in `amount = amount / 2`."},
    {"//", TOKEN_END, 0, "A comment starts with `#`. To divide and round down, write `floor(x / y)`."},
    {"==", TOKEN_OPERATOR, OPERATOR_EQUAL, NULL},
    {"!=", TOKEN_OPERATOR, OPERATOR_UNEQUAL, NULL},
    {"<=", TOKEN_OPERATOR, OPERATOR_AT_MOST, NULL},
    {">=", TOKEN_OPERATOR, OPERATOR_AT_LEAST, NULL},
    {"+=", TOKEN_ASSIGN, ASSIGN_ADD, NULL},
    {"-=", TOKEN_ASSIGN, ASSIGN_SUBTRACT, NULL},
    {"=", TOKEN_ASSIGN, ASSIGN_SET, NULL},
    {"+", TOKEN_OPERATOR, OPERATOR_ADD, NULL},
    {"-", TOKEN_OPERATOR, OPERATOR_SUBTRACT, NULL},
    {"*", TOKEN_OPERATOR, OPERATOR_MULTIPLY, NULL},
    {"/", TOKEN_OPERATOR, OPERATOR_DIVIDE, NULL},
    {"%", TOKEN_OPERATOR, OPERATOR_REMAINDER, NULL},
    {"^", TOKEN_OPERATOR, OPERATOR_POWER, NULL},
    {"<", TOKEN_OPERATOR, OPERATOR_LESS, NULL},
    {">", TOKEN_OPERATOR, OPERATOR_GREATER, NULL},
    /* What a word processor or a rule book's text puts in their place. */
    {"\xE2\x88\x92", TOKEN_OPERATOR, OPERATOR_SUBTRACT, NULL},
    {"\xE2\x80\x93", TOKEN_OPERATOR, OPERATOR_SUBTRACT, NULL},
    {"\xC3\x97", TOKEN_OPERATOR, OPERATOR_MULTIPLY, NULL},
    {"\xC3\xB7", TOKEN_OPERATOR, OPERATOR_DIVIDE, NULL},
    {"\xE2\x89\xA0", TOKEN_OPERATOR, OPERATOR_UNEQUAL, NULL},
    {"\xE2\x89\xA4", TOKEN_OPERATOR, OPERATOR_AT_MOST, NULL},
    {"\xE2\x89\xA5", TOKEN_OPERATOR, OPERATOR_AT_LEAST, NULL},
    {"&&", TOKEN_END, 0, "Write `and`."},
    {"&", TOKEN_END, 0, "Write `and`."},
    {"||", TOKEN_END, 0, "Write `or`."},
    {"|", TOKEN_END, 0, "Write `or`."},
    {"!", TOKEN_END, 0, "Write `not`."},
    {"?", TOKEN_END, 0, "Write `if CONDITION then X else Y`."},
    {":", TOKEN_END, 0,
     "A block stands in `{ }`. If this starts a new key, indent it as far as the key before."},
    {"[", TOKEN_END, 0, "Group with `( )`. To choose from a list, write `pick(i, x1, x2)`."},
    {"\"", TOKEN_END, 0, "Names take no quotes in a formula; write `_` for a space."},
    {"'", TOKEN_END, 0, "Names take no quotes in a formula; write `_` for a space."},
};

static bool is_blank(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

/* YAML changes only white space and escapes, so the other characters of the text and of its source pair off
 * in order. These functions move through the source in step with the text. */

static char source_byte(const Lexer *lexer, size_t ahead) {
  const Source *source = lexer->place.source;
  return (char)(lexer->offset + ahead < source->size ? source->text[lexer->offset + ahead] : '\0');
}

static void pass_source(Lexer *lexer, size_t characters) {
  for (; characters > 0 && source_byte(lexer, 0); characters--) {
    char byte = source_byte(lexer, 0);
    do
      lexer->offset++;
    while (((unsigned char)source_byte(lexer, 0) & 0xC0) == 0x80);
    lexer->place.column++;
    if (byte == '\n' || (byte == '\r' && source_byte(lexer, 0) != '\n')) {
      lexer->place.line++;
      lexer->place.column = 1;
    }
  }
}

static bool at_escape(const Lexer *lexer) {
  return lexer->script.spelling == SPELLING_DOUBLE_QUOTED && source_byte(lexer, 0) == '\\';
}

/* How many characters of the source spell the next one of the text. */
static size_t spelled_length(const Lexer *lexer) {
  if (lexer->script.spelling == SPELLING_SINGLE_QUOTED && source_byte(lexer, 0) == '\'')
    return 2;
  if (!at_escape(lexer))
    return 1;
  switch (source_byte(lexer, 1)) {
  case 'x': return 4;
  case 'U': return 10;
  case 'u': return (source_byte(lexer, 2) | ' ') == 'd' && source_byte(lexer, 3) >= '8' ? 12 : 6;
  default: return 2;
  }
}

static bool at_source_blank(const Lexer *lexer) {
  if (!at_escape(lexer))
    return is_blank(source_byte(lexer, 0)) ||
           (source_byte(lexer, 0) == NO_BREAK_SPACE[0] && source_byte(lexer, 1) == NO_BREAK_SPACE[1]);
  char letter = source_byte(lexer, 1);
  if (letter != 'x' && letter != 'u' && letter != 'U')
    return is_blank(letter) || letter == 'n' || letter == 'r' || letter == 't';
  size_t last = spelled_length(lexer) - 1;
  for (size_t i = 2; i < last - 1; i++)
    if (source_byte(lexer, i) != '0')
      return false;
  char high = source_byte(lexer, last - 1);
  char low = (char)(source_byte(lexer, last) | ' ');
  return (high == '2' && low == '0') || (high == '0' && (low == '9' || low == 'a' || low == 'd'));
}

static void pass_source_blanks(Lexer *lexer) {
  while (lexer->script.spelling != SPELLING_UNTRACED && at_source_blank(lexer))
    pass_source(lexer, spelled_length(lexer));
}

static void consume(Lexer *lexer, size_t size) {
  for (size_t end = lexer->at + size; lexer->at < end; lexer->at++) {
    char byte = lexer->script.text[lexer->at];
    bool blank = is_blank(byte) || strncmp(lexer->script.text + lexer->at, NO_BREAK_SPACE, 2) == 0;
    if (lexer->script.spelling == SPELLING_UNTRACED || blank || ((unsigned char)byte & 0xC0) == 0x80)
      continue;
    pass_source_blanks(lexer);
    pass_source(lexer, spelled_length(lexer));
  }
}

static char peek(const Lexer *lexer, size_t ahead) {
  return (char)(lexer->at + ahead < lexer->script.size ? lexer->script.text[lexer->at + ahead] : '\0');
}

/* The bytes of the character that lies `ahead`; 0 at the end. */
static size_t peek_character(const Lexer *lexer, size_t ahead, int32_t *character) {
  size_t at = lexer->at + ahead;
  return at < lexer->script.size
             ? skm_utf8_decode(lexer->script.text + at, lexer->script.size - at, character)
             : 0;
}

static bool is_space(int32_t character) {
  return (character < 0x80 && is_blank((char)character)) || character == 0xA0 || character == 0x202F ||
         character == 0x3000 || character == 0xFEFF || (character >= 0x2000 && character <= 0x200B);
}

static void note_swallowed_line(Lexer *lexer) {
  uint32_t line = lexer->place.line;
  pass_source_blanks(lexer);
  if (lexer->place.line > line && !lexer->swallowed.source)
    lexer->swallowed = lexer->place;
}

/* Returns whether a line ended. */
static bool skip_spaces_and_comments(Lexer *lexer) {
  bool line_ended = false;
  bool in_comment = false;
  for (;;) {
    int32_t character = 0;
    size_t length = peek_character(lexer, 0, &character);
    if (!length || !(in_comment || character == '#' || is_space(character)))
      return line_ended;
    if (in_comment && character != '#' && !is_space(character))
      note_swallowed_line(lexer);
    bool ends_line = character == '\n' || character == '\r';
    in_comment = (in_comment || character == '#') && !ends_line;
    line_ended |= ends_line;
    consume(lexer, length);
  }
}

/* Where the run of name characters that starts at `from` ends. Joiners hold some scripts' words together. */
static size_t word_end(const Lexer *lexer, size_t from) {
  for (;;) {
    int32_t character = 0;
    size_t length = peek_character(lexer, from, &character);
    if (!length || !(skm_is_name_character(character) || character == 0x200C || character == 0x200D))
      return from;
    from += length;
  }
}

/* Anything too large reads as a number past every limit on dice. */
static bool read_whole(const char **at, const char *end, uint32_t *number) {
  if (*at == end || !is_digit(**at))
    return false;
  for (*number = 0; *at < end && is_digit(**at); ++*at)
    if (*number <= MOST_SIDES)
      *number = *number * 10 + (uint32_t)(**at - '0');
  return true;
}

static bool read_letter(const char **at, const char *end, char letter) {
  if (*at == end || (**at != letter && **at != letter - 'a' + 'A'))
    return false;
  ++*at;
  return true;
}

/* keep = ("k" | "d") ("h" | "l") [NUMBER] */
static bool read_keep(const char **at, const char *end, Dice *dice) {
  bool drops = read_letter(at, end, 'd');
  if (!drops && !read_letter(at, end, 'k'))
    return false;
  bool highest = read_letter(at, end, 'h');
  if (!highest && !read_letter(at, end, 'l'))
    return false;
  uint32_t number = 1;
  read_whole(at, end, &number);
  dice->explosions = dice->style == DICE_EXPLODE ? dice->detail : 0;
  dice->style = highest != drops ? DICE_KEEP_HIGHEST : DICE_KEEP_LOWEST;
  dice->detail = !drops ? number : number < dice->count ? dice->count - number : 0;
  return true;
}

/* dice = [NUMBER] "d" ("f" | (NUMBER | "%") ["!"] [keep]) */
bool skm_dice_read(const char *text, size_t size, Dice *dice) {
  const char *end = text + size;
  *dice = (Dice){.style = DICE_SUM, .count = 1};
  read_whole(&text, end, &dice->count);
  if (!read_letter(&text, end, 'd') || text == end)
    return false;
  if (read_letter(&text, end, 'f')) {
    dice->sides = 3;
    dice->fudge = true;
    return text == end;
  }
  if (*text == '%') {
    dice->sides = 100;
    text++;
  } else if (!read_whole(&text, end, &dice->sides)) {
    return false;
  }
  if (text < end && *text == '!') {
    dice->style = DICE_EXPLODE;
    dice->detail = USUAL_EXPLOSIONS;
    text++;
  }
  return text == end || (read_keep(&text, end, dice) && text == end);
}

static bool take(Lexer *lexer, TokenKind kind, size_t size) {
  Token *token = &lexer->token;
  token->kind = kind;
  token->size = size;
  consume(lexer, size);
  if (kind != TOKEN_NAME && kind != TOKEN_DICE)
    return true;
  return skm_name_make(lexer->arena, token->text, size, &token->name) || skm_fail_memory(lexer->error);
}

static bool scan_number(Lexer *lexer, size_t word_size) {
  Token *token = &lexer->token;
  size_t size = skm_number_scan(token->text, lexer->script.size - lexer->at, &token->number);
  size_t end = word_end(lexer, size);
  if (end > size) {
    skm_fail(lexer->error, SKM_BAD_INPUT, token->place, "`%.*s` is neither a number nor a roll of dice",
             (int)(end > word_size ? end : word_size), token->text);
    return skm_hint(lexer->error,
                    "Dice look like `2d6`, `4d6kh3`, `4d6dl1` or `reroll(2d6, 1)`. To multiply, write `*`.");
  }
  if (!isfinite(token->number))
    return skm_fail(lexer->error, SKM_BAD_INPUT, token->place, "this number is too large");
  if (peek(lexer, size) == '%') {
    token->number /= 100;
    size++;
  }
  return take(lexer, TOKEN_NUMBER, size);
}

/* `size` grown by a `%` or `!` and the word after it, if all that is a roll. */
static size_t extend_roll(Lexer *lexer, size_t size, char mark) {
  Dice dice;
  if (peek(lexer, size) != mark ||
      (mark == '!' && peek(lexer, size + 1) == '=' && peek(lexer, size + 2) != '='))
    return size;
  size_t end = word_end(lexer, size + 1);
  if (skm_dice_read(lexer->token.text, end, &dice))
    return end;
  return skm_dice_read(lexer->token.text, size + 1, &dice) ? size + 1 : size;
}

/* A bare `d6` stays a name, since the file may have a param called that. */
static bool scan_word(Lexer *lexer, size_t word_size) {
  Token *token = &lexer->token;
  size_t size = word_size == 1 && lexer->script.knows_d ? word_size : extend_roll(lexer, word_size, '%');
  size = extend_roll(lexer, size, '!');
  bool is_roll = skm_dice_read(token->text, size, &token->dice);
  if (is_roll && token->dice.style != DICE_SUM && peek(lexer, size) == '!' && peek(lexer, size + 1) != '=') {
    skm_fail(lexer->error, SKM_BAD_INPUT, token->place,
             "`!` goes once, straight after the sides of the dice");
    return skm_hint(lexer->error, "Write it as in `6d10!kh3`.");
  }
  if (size == word_size && !is_digit(token->text[0]))
    return take(lexer, TOKEN_NAME, size);
  return is_roll ? take(lexer, TOKEN_DICE, size) : scan_number(lexer, size);
}

static bool scan_symbol(Lexer *lexer) {
  Token *token = &lexer->token;
  for (const Symbol *symbol = symbols; symbol < symbols + COUNT_OF(symbols); symbol++) {
    if (symbol->text[0] != token->text[0])
      continue;
    size_t size = strlen(symbol->text);
    if (size > lexer->script.size - lexer->at || memcmp(symbol->text, token->text, size) != 0)
      continue;
    if (symbol->advice) {
      skm_fail(lexer->error, SKM_BAD_INPUT, token->place, "formulas have no `%s`", symbol->text);
      return skm_hint(lexer->error, "%s", symbol->advice);
    }
    token->which = symbol->which;
    return take(lexer, symbol->kind, size);
  }
  int32_t character = 0;
  size_t length = peek_character(lexer, 0, &character);
  return skm_fail(lexer->error, SKM_BAD_INPUT, token->place, "`%.*s` has no meaning in a formula",
                  length ? (int)length : 1, token->text);
}

bool skm_lexer_next(Lexer *lexer) {
  Token *token = &lexer->token;
  TokenKind previous = token->kind;
  size_t previous_end = lexer->at;
  Place after_previous = lexer->place;
  bool starts_line = skip_spaces_and_comments(lexer);
  *token =
      (Token){.starts_line = starts_line, .text = lexer->script.text + lexer->at, .place = after_previous};
  if (lexer->at == lexer->script.size)
    return true;
  pass_source_blanks(lexer);
  token->place = lexer->place;

  /* A stat's name may start with a digit, as in `self.2h`. */
  size_t word_size = word_end(lexer, 0);
  if (word_size > 0)
    return previous == TOKEN_DOT ? take(lexer, TOKEN_NAME, word_size) : scan_word(lexer, word_size);
  bool touches_name = previous == TOKEN_NAME && previous_end == lexer->at;
  if (peek(lexer, 0) == '.' && is_digit(peek(lexer, 1)) && !touches_name)
    return scan_number(lexer, 0);
  return scan_symbol(lexer);
}

bool skm_lexer_start(Lexer *lexer, ScriptText script, Arena *arena, skm_error *error) {
  if (!script.place.source || !script.place.source->text || !script.place.line)
    script.spelling = SPELLING_UNTRACED;
  *lexer = (Lexer){
      .script = script, .offset = script.offset, .place = script.place, .arena = arena, .error = error};
  if (script.spelling == SPELLING_SINGLE_QUOTED || script.spelling == SPELLING_DOUBLE_QUOTED)
    pass_source(lexer, 1);
  if (script.spelling == SPELLING_BLOCK)
    while (lexer->place.line == script.place.line && source_byte(lexer, 0))
      pass_source(lexer, 1);
  return skm_lexer_next(lexer);
}
