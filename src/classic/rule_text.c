/* From the words of a question to a rule's answer, and the list of rules. */
#include "classic/rule_book.h"

#include "base/csv.h"
#include "base/names.h"
#include "base/unicode.h"
#include <math.h>
#include <string.h>

typedef struct Question {
  Job *job;
  Arena arena;
  bool lacked_memory;
  Output scratch;
  const BookRule *rule;
  bool in_spanish;
} Question;

/* The form in which words are compared: without case or accents. */
static const char *key_of(Question *question, const char *text) {
  const char *key = skm_name_key_unaccented(&question->arena, text, strlen(text));
  question->lacked_memory |= !key;
  return key ? key : "";
}

/* The rules' Spanish names spell `Daño` as `Danio`, to keep to ASCII. Without its accent it is `dano`. */
static const char *rule_key_of(Question *question, const char *text) {
  const char *key = key_of(question, text);
  const char *found = strstr(key, "danio");
  if (found) {
    char *letter = (char *)found + strlen("dan");
    memmove(letter, letter + 1, strlen(letter));
  }
  return key;
}

static const char *scratch_text(const Question *question) {
  return question->scratch.bytes.items ? question->scratch.bytes.items : "";
}

static int argument_count(const BookRule *rule) {
  int count = 0;
  while (count < MOST_RULE_ARGUMENTS && rule->arguments[count].kind)
    count++;
  return count;
}

static void put_arguments(Output *output, const BookRule *rule, bool in_spanish) {
  for (int i = 0; i < argument_count(rule); i++)
    skm_put_format(output, " %s", phrase_in(rule->arguments[i].name, in_spanish));
}

static void list_rules(Job *job) {
  Output *output = &job->output;
  bool in_spanish = job->options.language == SKM_SPANISH;
  for (const BookRule *rule = skm_rule_book; rule < skm_rule_book + RULES; rule++) {
    if (job->options.json) {
      skm_put_format(output, "%s{\"rule\": \"%s\", \"spanish\": \"%s\", \"arguments\": [",
                     rule == skm_rule_book ? "[" : ",\n ", rule->name.english, rule->name.spanish);
      for (int i = 0; i < argument_count(rule); i++)
        skm_put_format(output, "%s\"%s\"", i ? ", " : "", phrase_in(rule->arguments[i].name, in_spanish));
      skm_put(output, "]}");
    } else {
      skm_put_format(output, "%-17s %-27s", rule->name.english, rule->name.spanish);
      put_arguments(output, rule, in_spanish);
      skm_put(output, "\n");
    }
  }
  skm_put(output, job->options.json ? "]\n" : "");
}

static bool find_rule(Question *question, const char *typed) {
  Job *job = question->job;
  Nearest nearest = {.key = rule_key_of(question, typed)};
  for (const BookRule *rule = skm_rule_book; rule < skm_rule_book + RULES; rule++)
    for (int spanish = 0; spanish <= 1; spanish++) {
      const char *text = phrase_in(rule->name, spanish);
      Name name = {text, rule_key_of(question, text)};
      if (strcmp(name.key, nearest.key) == 0) {
        question->rule = rule;
        question->in_spanish = job->options.language ? job->options.language == SKM_SPANISH : spanish;
        return true;
      }
      skm_nearest_offer(&nearest, name);
    }
  if (nearest.best)
    skm_put_format(&question->scratch, "did you mean `%s`? ", nearest.best);
  for (int i = 0; i < RULES; i++)
    skm_put_format(&question->scratch, "%s%s", i ? ", " : "the rules are ", skm_rule_book[i].name.english);
  skm_fail(&job->error, SKM_BAD_INPUT, NOWHERE, "there is no rule `%s`", typed);
  skm_hint(&job->error, "%s", scratch_text(question));
  return false;
}

static bool read_word(Question *question, const RuleWord *words, const char *typed, double *value) {
  const char *key = key_of(question, typed);
  for (const RuleWord *word = words; word->phrase.english; word++)
    if (strcmp(key, key_of(question, word->phrase.english)) == 0 ||
        strcmp(key, key_of(question, word->phrase.spanish)) == 0) {
      *value = word->value;
      return true;
    }
  return false;
}

/* A decimal comma serves too, where it cannot be a mark of thousands. */
static bool read_number(const ArgumentKind *kind, const char *typed, double *value) {
  CsvCell cell = {.text = typed, .size = strlen(typed)};
  if (kind->is_percent && cell.size > 0 && typed[cell.size - 1] == '%')
    cell.size--;
  *value = skm_signed_number(cell.text, cell.size);
  bool is_number = !isnan(*value) || (!memchr(cell.text, '%', cell.size) &&
                                      skm_csv_read_number(&cell, '\0', value) == CELL_NUMBER);
  return is_number && (kind->excludes_least ? *value > kind->least : *value >= kind->least) &&
         *value <= kind->most;
}

static void put_allowed(Output *output, const ArgumentKind *kind) {
  if (!kind->words) {
    skm_put_format(output, kind->excludes_least ? "a number above %s, up to %s" : "a number from %s to %s",
                   skm_number_text(kind->least, 15).text, skm_number_text(kind->most, 15).text);
    return;
  }
  for (const RuleWord *word = kind->words; word->phrase.english; word++) {
    skm_put_format(output, "%s%s", word == kind->words ? "one of " : ", ", word->phrase.english);
    if (strcmp(word->phrase.english, word->phrase.spanish) != 0)
      skm_put_format(output, " (%s)", word->phrase.spanish);
  }
}

static bool read_arguments(Question *question, const char *const *words, int count, double *values) {
  const BookRule *rule = question->rule;
  skm_error *error = &question->job->error;
  const char *name = phrase_in(rule->name, question->in_spanish);
  int wanted = argument_count(rule);
  if (count != wanted) {
    put_arguments(&question->scratch, rule, question->in_spanish);
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s takes %d argument%s, not %d", name, wanted,
             wanted == 1 ? "" : "s", count);
    return skm_hint(error, "write %s%s", name, scratch_text(question));
  }
  for (int i = 0; i < count; i++) {
    const ArgumentKind *kind = rule->arguments[i].kind;
    if (kind->words ? read_word(question, kind->words, words[i], &values[i])
                    : read_number(kind, words[i], &values[i]))
      continue;
    put_allowed(&question->scratch, kind);
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s of %s cannot be `%s`",
             phrase_in(rule->arguments[i].name, question->in_spanish), name, words[i]);
    return skm_hint(error, "write %s", scratch_text(question));
  }
  return true;
}

static void put_answer(Question *question, const double *values) {
  Output *output = &question->job->output;
  if (!question->job->options.json) {
    question->rule->apply(values, &(Verdict){question->in_spanish, &question->scratch, output});
    skm_put(output, "\n");
    return;
  }
  skm_put_format(output, "{\"rule\": \"%s\", \"result\": ", question->rule->name.english);
  question->rule->apply(values, &(Verdict){question->in_spanish, output, &question->scratch});
  skm_put(output, ", \"message\": ");
  skm_put_json_string(output, scratch_text(question));
  skm_put(output, "}\n");
}

static bool answer(Job *job, const char *const *words, int count) {
  Question question = {job, .arena = {.allocator = job->allocator}, .scratch = {.allocator = job->allocator}};
  double values[MOST_RULE_ARGUMENTS];
  bool ok = find_rule(&question, words[0]) && read_arguments(&question, words + 1, count - 1, values);
  if (ok && !question.lacked_memory)
    put_answer(&question, values);
  skm_arena_free(&question.arena);
  if (question.lacked_memory)
    ok = skm_fail_memory(&job->error);
  return skm_output_close(&question.scratch, &job->error) && ok;
}

skm_status skm_rule_answer_words(const char *const *words, int count, const skm_classic_options *options,
                                 const skm_writer *writer, skm_error *error) {
  Job job;
  skm_classic_start(&job, NULL, options, writer);
  if (count <= 0)
    list_rules(&job);
  return skm_classic_finish(&job, count <= 0 || answer(&job, words, count), error);
}
