/* Damage formulas, from the part of JavaScript that games use into scripts. */
#ifndef SKM_IMPORT_RPGMAKER_JAVASCRIPT_H
#define SKM_IMPORT_RPGMAKER_JAVASCRIPT_H

#include "import/rpgmaker/game.h"

/* A piece of JavaScript to translate. */
typedef struct Snippet {
  const char *text;
  const char *owner;  /* a heading's title */
  const Skill *skill; /* whose formula it is; NULL in an event, which has no `a` and `b` */
  bool is_estimate;   /* rolls give their mean, and effects are dropped */
} Snippet;

/* What JavaScript would make NaN or undefined is 0, as the engine has it. */
typedef struct Translation {
  const char *script;  /* to run first; may be empty */
  const char *value;   /* a formula; 0 after a fault */
  const char *fault;   /* why it cannot be translated, or NULL */
  const char *dropped; /* why a statement was left out, or NULL */
  bool throws;         /* the fault is the engine's too */
  bool reads_critical; /* from the local `multiplier` */
} Translation;

Translation skm_rm_translate(RmGame *game, Snippet snippet);

/* The rest is shared by the translator's own files. */

/* How tightly a translated formula holds together, loosest first. */
typedef enum JsBinding {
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
} JsBinding;

/* What is known of a value, which spares it the checks for division by zero and the like. */
typedef enum JsSign { ANY_SIGN, NOT_NEGATIVE, POSITIVE } JsSign;

/* A translated expression. It is safe to work out even where JavaScript's would be no number. */
typedef struct JsValue {
  const char *text;
  const char *nan; /* the condition under which it is no number; NULL for never */
  double number;   /* of a literal */
  JsBinding binding;
  JsSign sign;
  bool is_literal;
  bool is_truth; /* 0 or 1, and a boolean to JavaScript */
  bool is_mixed; /* a boolean or a number, as it turns out */
  bool acts;     /* it changes the fight */
} JsValue;

typedef struct Translator {
  RmGame *game;
  Draft *draft;
  Snippet snippet;
  const char *fault;
  const char *unknown; /* why a name is not known. Parsing goes on, as the call around it may be to blame. */
  bool throws, reads_critical;
} Translator;

/* Notes the first fault, and gives 0. */
JsValue skm_js_fault(Translator *translator, const char *fault);

/* js_tokens.c */

/* The size of the word, or of the string with its quotes, that starts there. */
size_t skm_js_word_size(const char *text);
size_t skm_js_string_size(const char *text);
size_t skm_js_token_size(const char *text);

/* Past spaces and comments. */
const char *skm_js_skip_blanks(const char *text);

/* If a call that only shows or plays something starts there, its end; else NULL. */
const char *skm_js_skip_harmless_call(const char *text);

/* js_operators.c */

JsValue skm_js_number(Translator *translator, double number);

/* Its text, in brackets if it binds more loosely than `least`. */
const char *skm_js_text(Translator *translator, JsValue value, JsBinding least);

/* Its text, or 0 where it is no number. */
const char *skm_js_defined(Translator *translator, JsValue value);

/* Makes `whole` no number where `part` is none, and act if it does. */
JsValue skm_js_from(Translator *translator, JsValue whole, JsValue part);

/* As a condition. */
JsValue skm_js_test(Translator *translator, JsValue value);

/* `symbol` is JavaScript's. */
JsValue skm_js_unary(Translator *translator, char symbol, JsValue operand);
JsValue skm_js_binary(Translator *translator, const char *symbol, JsValue left, JsValue right);
JsValue skm_js_choice(Translator *translator, JsValue condition, JsValue yes, JsValue no);

/* js_names.c */

/* Whether a call of that name can be translated, given the right arguments. */
bool skm_js_is_function(const char *name);

/* A name such as `a.atk`, or with `count` not SKM_NONE a call such as `Math.max`. */
JsValue skm_js_name(Translator *translator, const char *name, const JsValue *arguments, int count);

/* `v[index]`. */
JsValue skm_js_variable(Translator *translator, JsValue index);

#endif
