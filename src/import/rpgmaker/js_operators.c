/* JavaScript's operators, on translated values. */
#include "base/number.h"
#include "import/rpgmaker/javascript.h"
#include <math.h>
#include <string.h>

/* Some operators repeat an operand, so text can double at each step. */
enum { LONGEST_TEXT = 2000 };

JsValue skm_js_fault(Translator *translator, const char *fault) {
  translator->fault = translator->fault ? translator->fault : fault;
  return (JsValue){.text = "0", .binding = BINDS_WHOLE};
}

static JsValue checked(Translator *translator, JsValue value) {
  bool fits = strlen(value.text) + strlen(value.nan ? value.nan : "") <= LONGEST_TEXT;
  return fits ? value : skm_js_fault(translator, "it is too long");
}

JsValue skm_js_number(Translator *translator, double number) {
  if (!isfinite(number))
    return skm_js_fault(translator, "a number is too large");
  return (JsValue){.text = skm_say(translator->draft, "%s", skm_number_text(number, 15).text),
                   .binding = BINDS_WHOLE,
                   .sign = number > 0 ? POSITIVE : NOT_NEGATIVE,
                   .is_literal = true,
                   .number = number};
}

const char *skm_js_text(Translator *translator, JsValue value, JsBinding least) {
  return value.binding >= least ? value.text : skm_say(translator->draft, "(%s)", value.text);
}

const char *skm_js_defined(Translator *translator, JsValue value) {
  return value.nan ? skm_say(translator->draft, "if %s then 0 else %s", value.nan, value.text) : value.text;
}

JsValue skm_js_from(Translator *translator, JsValue whole, JsValue part) {
  if (!whole.nan || !part.nan || strcmp(whole.nan, part.nan) != 0)
    whole.nan = skm_join(translator->draft, whole.nan, " or ", part.nan);
  whole.acts |= part.acts;
  return checked(translator, whole);
}

static JsValue infix(Translator *translator, JsValue left, const char *symbol, JsValue right,
                     JsBinding binding) {
  bool groups_left = binding != BINDS_COMPARISON && binding != BINDS_POWER;
  const char *before = skm_js_text(translator, left, groups_left ? binding : (JsBinding)(binding + 1));
  const char *after = skm_js_text(translator, right, (JsBinding)(binding + 1));
  JsValue value = {.text = skm_say(translator->draft, "%s %s %s", before, symbol, after), .binding = binding};
  return skm_js_from(translator, skm_js_from(translator, value, left), right);
}

/* A comparison with what is no number is false, but for `!=`. */
static JsValue decided(Translator *translator, JsValue test, bool when_nan) {
  if (test.nan) {
    test.text = skm_say(translator->draft, when_nan ? "%s or %s" : "not (%s) and %s", test.nan,
                        skm_js_text(translator, test, BINDS_AND));
    test.binding = when_nan ? BINDS_OR : BINDS_AND;
  }
  return checked(translator, (JsValue){.text = test.text,
                                       .binding = test.binding,
                                       .sign = NOT_NEGATIVE,
                                       .is_truth = true,
                                       .acts = test.acts});
}

JsValue skm_js_test(Translator *translator, JsValue value) {
  if (!value.is_truth)
    value = infix(translator, value, "!=", skm_js_number(translator, 0), BINDS_COMPARISON);
  return decided(translator, value, false);
}

JsValue skm_js_unary(Translator *translator, char symbol, JsValue operand) {
  if (symbol == '+') {
    operand.is_truth = operand.is_mixed = false;
    return operand;
  }
  if (symbol == '!') {
    operand = skm_js_test(translator, operand);
    operand.text = skm_say(translator->draft, "not %s", skm_js_text(translator, operand, BINDS_WHOLE));
    operand.binding = BINDS_NOT;
    return operand;
  }
  JsValue negated = {.text = skm_say(translator->draft, "-%s", skm_js_text(translator, operand, BINDS_WHOLE)),
                     .binding = BINDS_NEGATION};
  return skm_js_from(translator, negated, operand);
}

static JsSign weaker(JsValue left, JsValue right) {
  return left.sign < right.sign ? left.sign : right.sign;
}

JsValue skm_js_choice(Translator *translator, JsValue condition, JsValue yes, JsValue no) {
  Draft *draft = translator->draft;
  const char *test = skm_js_text(translator, skm_js_test(translator, condition), BINDS_OR);
  JsValue value = {
      .text = skm_say(draft, "if %s then %s else %s", test, skm_js_text(translator, yes, BINDS_OR), no.text),
      .binding = BINDS_CHOICE,
      .sign = weaker(yes, no),
      .is_truth = yes.is_truth && no.is_truth,
      .is_mixed = yes.is_truth != no.is_truth || yes.is_mixed || no.is_mixed,
      .acts = condition.acts || yes.acts || no.acts};
  if ((yes.nan || no.nan) && (condition.acts || strstr(test, "between(")))
    return skm_js_fault(translator, "a roll decides whether it is a number");
  if (yes.nan || no.nan)
    value.nan =
        skm_say(draft, "(if %s then %s else %s)", test, yes.nan ? yes.nan : "0", no.nan ? no.nan : "0");
  return checked(translator, value);
}

static JsValue truth(bool holds) {
  return (JsValue){
      .text = holds ? "true" : "false", .binding = BINDS_WHOLE, .sign = NOT_NEGATIVE, .is_truth = true};
}

/* `&&` and `||` give one of their operands. */
static JsValue logic(Translator *translator, bool is_and, JsValue left, JsValue right) {
  if (left.is_truth && right.is_truth && !left.nan && !right.nan) {
    JsValue value = infix(translator, left, is_and ? "and" : "or", right, is_and ? BINDS_AND : BINDS_OR);
    return decided(translator, value, false);
  }
  if (left.is_truth && !left.nan)
    return skm_js_choice(translator, left, is_and ? right : truth(true), is_and ? truth(false) : right);
  if (left.acts || strstr(left.text, "between("))
    return skm_js_fault(translator, "a roll or an effect stands before && or ||");
  JsValue held = left;
  held.nan = NULL;
  return is_and ? skm_js_choice(translator, left, right, left) : skm_js_choice(translator, left, held, right);
}

static JsValue division(Translator *translator, const char *symbol, JsValue left, JsValue right) {
  bool is_remainder = symbol[0] == '%';
  JsValue value = infix(translator, left, symbol, right, BINDS_PRODUCT);
  if (right.sign != POSITIVE || (is_remainder && left.sign == ANY_SIGN)) {
    value.text = skm_say(translator->draft, "%s(%s, %s)", is_remainder ? "remainder" : "quotient", left.text,
                         right.text);
    value.binding = BINDS_WHOLE;
  }
  value.sign = weaker(left, right);
  if (value.sign == POSITIVE && is_remainder)
    value.sign = NOT_NEGATIVE;
  return checked(translator, value);
}

/* A negative number has no fractional power, and 0 no negative one. */
static JsValue power(Translator *translator, JsValue base, JsValue exponent) {
  Draft *draft = translator->draft;
  bool is_whole = exponent.is_literal && exponent.number == floor(exponent.number);
  JsValue value = infix(translator, base, "^", exponent, BINDS_POWER);
  value.sign = base.sign;
  if (is_whole || base.sign == POSITIVE || (base.sign == NOT_NEGATIVE && exponent.sign != ANY_SIGN))
    return value;
  const char *x = skm_js_text(translator, base, BINDS_SUM), *y = skm_js_text(translator, exponent, BINDS_SUM);
  const char *undefined = skm_say(draft, "%s < 0", x);
  if (!exponent.is_literal)
    undefined = skm_say(draft, "%s and %s != floor(%s) or %s == 0 and %s < 0", undefined, y, y, x, y);
  if (value.acts || strstr(undefined, "between("))
    return skm_js_fault(translator, "a roll decides whether it is a number");
  value.text = skm_say(draft, "if %s then 0 else %s", undefined, value.text);
  value.binding = BINDS_CHOICE;
  value.sign = ANY_SIGN;
  return skm_js_from(translator, value, (JsValue){.nan = undefined});
}

JsValue skm_js_binary(Translator *translator, const char *symbol, JsValue left, JsValue right) {
  if (symbol[0] == '&' || symbol[0] == '|')
    return logic(translator, symbol[0] == '&', left, right);
  if (symbol[0] == '/' || symbol[0] == '%')
    return division(translator, symbol, left, right);
  if (strcmp(symbol, "**") == 0)
    return power(translator, left, right);
  bool is_strict = strlen(symbol) == strlen("===");
  if (is_strict &&
      (left.is_mixed || right.is_mixed || (left.is_truth != right.is_truth && (left.acts || right.acts))))
    return skm_js_fault(translator,
                        skm_say(translator->draft, "%s compares what may be of two types", symbol));
  if (is_strict && left.is_truth != right.is_truth) /* a boolean is never a number */
    return truth(symbol[0] == '!');
  if (strchr("=!<>", symbol[0]))
    return decided(
        translator,
        infix(translator, left, skm_say(translator->draft, "%.2s", symbol), right, BINDS_COMPARISON),
        symbol[0] == '!');
  JsValue value = infix(translator, left, symbol, right, symbol[0] == '*' ? BINDS_PRODUCT : BINDS_SUM);
  value.sign = symbol[0] == '-' ? ANY_SIGN : weaker(left, right);
  if (symbol[0] == '+' && value.sign == NOT_NEGATIVE && (left.sign == POSITIVE || right.sign == POSITIVE))
    value.sign = POSITIVE;
  return value;
}
