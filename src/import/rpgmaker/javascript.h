/* Damage formulas, from the part of JavaScript that games use into scripts. */
#ifndef SKM_IMPORT_RPGMAKER_JAVASCRIPT_H
#define SKM_IMPORT_RPGMAKER_JAVASCRIPT_H

#include "import/rpgmaker/game.h"

/* Over the fighters `a` and `b`. What JavaScript would make NaN or undefined is 0, as the engine has it. */
typedef struct Translation {
  const char *script; /* to run first; may be empty */
  const char *value;  /* a formula; 0 after a fault */
  const char *fault;  /* why it cannot be translated, or NULL */
} Translation;

Translation skm_rm_translate(Game *game, const Skill *skill);

/* The rest is shared by the translator's own files. */

/* How tightly a translated formula holds together, loosest first. */
typedef enum Binding {
  BINDS_CHOICE,
  BINDS_OR,
  BINDS_AND,
  BINDS_NOT,
  BINDS_COMPARISON,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_NEGATION,
  BINDS_POWER,
  BINDS_WHOLE
} Binding;

/* What is known of a value, which spares it the checks for division by zero and the like. */
typedef enum Sign { ANY_SIGN, NOT_NEGATIVE, POSITIVE } Sign;

/* A translated expression. It is safe to work out even where JavaScript's would be no number. */
typedef struct Value {
  const char *text;
  const char *nan; /* the condition under which it is no number; NULL for never */
  double number;   /* of a literal */
  Binding binding;
  Sign sign;
  bool is_literal;
  bool is_truth; /* 0 or 1 */
  bool acts;     /* it changes the fight */
} Value;

typedef struct Translator {
  Game *game;
  Draft *draft;
  const Skill *skill;
  const char *fault;
} Translator;

/* Notes the first fault, and gives 0. */
Value skm_js_fault(Translator *translator, const char *fault);

/* js_operators.c */

Value skm_js_number(Translator *translator, double number);

/* Its text, in brackets if it binds more loosely than `least`. */
const char *skm_js_text(Translator *translator, Value value, Binding least);

/* Its text, or 0 where it is no number. */
const char *skm_js_defined(Translator *translator, Value value);

/* Makes `whole` no number where `part` is none, and act if it does. */
Value skm_js_from(Translator *translator, Value whole, Value part);

/* As a condition. */
Value skm_js_test(Translator *translator, Value value);

/* `symbol` is JavaScript's. */
Value skm_js_unary(Translator *translator, char symbol, Value operand);
Value skm_js_binary(Translator *translator, const char *symbol, Value left, Value right);
Value skm_js_choice(Translator *translator, Value condition, Value yes, Value no);

/* js_names.c: a name such as `a.atk`, or with `count` not SKM_NONE a call such as `Math.max`. */
Value skm_js_name(Translator *translator, const char *name, const Value *arguments, int count);

/* `v[index]`. */
Value skm_js_variable(Translator *translator, Value index);

#endif
