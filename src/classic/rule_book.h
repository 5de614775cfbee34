/* The rule book in words: each rule's names, arguments and sentences, in English and Spanish. */
#ifndef SKM_CLASSIC_RULE_BOOK_H
#define SKM_CLASSIC_RULE_BOOK_H

#include "classic/job.h"

enum { RULES = 20, MOST_RULE_ARGUMENTS = 4 };

typedef struct RulePhrase {
  const char *english, *spanish;
} RulePhrase;

typedef struct RuleWord {
  RulePhrase phrase;
  int value;
} RuleWord;

/* What an argument may be: one of `words` if there are any, else a number. */
typedef struct ArgumentKind {
  const RuleWord *words; /* ended by {0} */
  double least, most;
  bool excludes_least;
  bool is_percent; /* it may end with % */
} ArgumentKind;

typedef struct RuleArgument {
  RulePhrase name;
  const ArgumentKind *kind; /* NULL past the last */
} RuleArgument;

/* What a rule gives. */
typedef struct Verdict {
  bool in_spanish;
  Output *result; /* as JSON */
  Output *sentence;
} Verdict;

typedef struct BookRule {
  RulePhrase name;
  void (*apply)(const double *arguments, Verdict *verdict); /* a word is passed as its value */
  RuleArgument arguments[MOST_RULE_ARGUMENTS];
} BookRule;

extern const BookRule skm_rule_book[RULES];

static inline const char *phrase_in(RulePhrase phrase, bool spanish) {
  return spanish ? phrase.spanish : phrase.english;
}

#endif
