#include "script/syntax_hints.h"

const char *skm_syntax_hint(const Token *previous, const Token *token, bool lines_matter) {
  bool is_operand = token->kind == TOKEN_NUMBER || token->kind == TOKEN_DICE || token->kind == TOKEN_NAME;
  Dice dice;
  if (token->kind == TOKEN_ASSIGN && token->which == ASSIGN_SET)
    return "To compare, write `==`. A single `=` assigns, and only as a statement of a script.";
  if (token->kind == TOKEN_ASSIGN || token->kind == TOKEN_SEMICOLON)
    return "Statements belong in a script, such as `do`, a hook or a function.";
  if (token->kind == TOKEN_COMMA && previous->kind == TOKEN_NUMBER)
    return "Write numbers with a decimal point and no separators, as in `1200.5`.";
  if (previous->kind == TOKEN_OPERATOR && previous->which == OPERATOR_REMAINDER && !is_operand)
    return "A percentage has no space before its `%`, as in `85%`.";
  if (token->starts_line && lines_matter && token->kind != TOKEN_END && !is_operand)
    return "To carry a formula over, end the line before with the operator, or put it all in `( )`.";
  if (is_word(token, "not"))
    return "Put `not` and its condition in `( )`.";
  if (!is_operand || is_reserved_word(token) || previous->kind == TOKEN_END)
    return NULL;
  if (!token->starts_line && token->place.line > previous->place.line)
    return "YAML has joined these lines into one. To keep them apart, write `|` after the key.";
  if (previous->kind == TOKEN_NUMBER && previous->text[previous->size - 1] == '%')
    return "`%` straight after a number is a percentage. For a remainder, put a space before it.";
  if (skm_dice_read(token->text, token->size, &dice))
    return "Write `2d6` without a space, or `dice(count, sides)` when the count is a formula.";
  if (is_word(previous, "return"))
    return "Leave out `return`: a function gives the value of its last statement.";
  if (previous->kind == TOKEN_NAME && token->kind == TOKEN_NAME)
    return "In a formula, write `_` for a space in a name.";
  return "Put an operator between the two. An element goes under `element`, and a remark after `#`.";
}
