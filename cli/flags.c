/* The words of a command line, sorted into flags and arguments. */
#include "dispatch.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *cli_short_name(const Flag *flag) {
  if (strcmp(flag->name, "--output") == 0)
    return "-o";
  return strcmp(flag->name, "--help") == 0 ? "-h" : NULL;
}

/* `-` alone and numbers such as `-5` are arguments. */
static bool looks_like_flag(const char *word) {
  return word[0] == '-' && word[1] && word[1] != '.' && !(word[1] >= '0' && word[1] <= '9');
}

/* The flag that `word` starts with. `*value` is what follows it in the same word, or NULL. */
static const Flag *find_flag(const Command *command, const char *word, const char **value) {
  const Flag *flag = NULL;
  for (int i = 0; (flag = cli_flag_at(command, i)); i++) {
    const char *name = word[1] == '-' ? flag->name : cli_short_name(flag);
    if (!name || strncmp(word, name, strlen(name)) != 0)
      continue;
    const char *rest = word + strlen(name);
    *value = *rest ? rest + (*rest == '=') : NULL;
    if (!*rest || *rest == '=')
      break;
  }
  return flag;
}

static bool fail_unknown_flag(Call *call, const char *word) {
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
  Suggestion suggestion = {.typed = name};
  for (int i = 0; cli_flag_at(call->command, i); i++)
    cli_suggest(&suggestion, cli_flag_at(call->command, i)->name);
  cli_fail(call, SKM_BAD_INPUT, "`%s` has no flag %s", call->command->name, name);
  if (suggestion.best)
    return cli_hint(call, "did you mean %s?", suggestion.best);
  return cli_hint(call, "`skirmish %s --help` lists its flags", call->command->name);
}

bool cli_lists_values(const Flag *flag) {
  return flag->value && strchr(flag->value, '|') && !strpbrk(flag->value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static bool is_allowed(const Flag *flag, const char *value) {
  if (!cli_lists_values(flag))
    return true;
  for (const char *word = flag->value;; word++) {
    size_t length = strcspn(word, "|");
    if (strlen(value) == length && strncmp(word, value, length) == 0)
      return true;
    word += length;
    if (!*word)
      return false;
  }
}

/* Takes the flag at `words[*at]`, and the next word if that is its value. */
static bool take_flag(Call *call, int count, char **words, int *at) {
  const char *value = NULL;
  const Flag *flag = find_flag(call->command, words[*at], &value);
  if (!flag)
    return fail_unknown_flag(call, words[*at]);
  if (!flag->value && value)
    return cli_fail(call, SKM_BAD_INPUT, "%s takes no value", flag->name);
  if (flag->value && !value) {
    if (*at + 1 == count || strncmp(words[*at + 1], "--", 2) == 0)
      return cli_fail(call, SKM_BAD_INPUT, "%s needs a value: %s %s", words[*at], words[*at], flag->value);
    value = words[++*at];
  }
  if (value && !is_allowed(flag, value))
    return cli_fail(call, SKM_BAD_INPUT, "%s takes %s, not `%s`", flag->name, flag->value, value);
  call->given[call->given_count++] = (GivenFlag){flag, value ? value : ""};
  return true;
}

static bool check_argument_count(Call *call) {
  const Command *command = call->command;
  if (call->argument_count < command->fewest_arguments)
    cli_fail(call, SKM_BAD_INPUT, "`%s` needs %s", command->name, command->arguments);
  else if (call->argument_count > command->most_arguments)
    cli_fail(call, SKM_BAD_INPUT, "`%s` is one argument too many for `%s %s`",
             call->arguments[command->most_arguments], command->name, command->arguments);
  else
    return true;
  return cli_hint(call, "for example: %.*s", (int)strcspn(command->examples, "\n"), command->examples);
}

bool cli_parse(Call *call, int count, char **words) {
  call->arguments = calloc((size_t)count + 1, sizeof *call->arguments);
  call->given = calloc((size_t)count + 1, sizeof *call->given);
  if (!call->arguments || !call->given)
    return cli_fail_memory(call);
  bool flags_ended = false;
  for (int at = 0; at < count; at++) {
    if (flags_ended || !looks_like_flag(words[at]))
      call->arguments[call->argument_count++] = words[at];
    else if (strcmp(words[at], "--") == 0)
      flags_ended = true;
    else if (!take_flag(call, count, words, &at))
      return false;
  }
  return cli_has(call, "--help") || check_argument_count(call);
}

const char *cli_nth_text(const Call *call, const char *flag, int index) {
  for (int i = 0; i < call->given_count; i++)
    if (strcmp(call->given[i].flag->name, flag) == 0 && index-- == 0)
      return call->given[i].value;
  return NULL;
}

const char *cli_text(const Call *call, const char *flag) {
  for (int i = call->given_count; i-- > 0;)
    if (strcmp(call->given[i].flag->name, flag) == 0)
      return call->given[i].value;
  return NULL;
}

bool cli_has(const Call *call, const char *flag) {
  return cli_text(call, flag) != NULL;
}

bool cli_not_both(Call *call, const char *flag, const char *other) {
  return !cli_has(call, flag) || !cli_has(call, other) ||
         cli_fail(call, SKM_BAD_INPUT, "%s and %s cannot be used together", flag, other);
}

/* Digits, exactly; or a whole number such as 2e6 that a double holds exactly. */
static bool parse_count(const char *text, uint64_t *value) {
  if (*text && text[strspn(text, "0123456789")] == '\0') {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return errno == 0;
  }
  double number = 0;
  if (!skm_number_parse(text, &number) || strchr(text, '%') || number < 0 || number > 0x1p53)
    return false;
  *value = (uint64_t)number;
  return number == floor(number);
}

bool cli_count(Call *call, const char *flag, uint64_t least, uint64_t most, uint64_t *value) {
  const char *text = cli_text(call, flag);
  if (text && !(parse_count(text, value) && *value >= least && *value <= most))
    return cli_fail(call, SKM_BAD_INPUT, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not `%s`",
                    flag, least, most, text);
  return true;
}

bool cli_int(Call *call, const char *flag, int least, int most, int *value) {
  const char *text = cli_text(call, flag);
  double number = 0;
  if (!text)
    return true;
  if (!skm_number_parse(text, &number) || number != floor(number) || number < least || number > most)
    return cli_fail(call, SKM_BAD_INPUT, "%s takes a whole number from %d to %d, not `%s`", flag, least, most,
                    text);
  *value = (int)number;
  return true;
}

bool cli_number(Call *call, const char *flag, double least, double most, double *value) {
  const char *text = cli_text(call, flag);
  if (text && !(skm_number_parse(text, value) && *value >= least && *value <= most))
    return cli_fail(call, SKM_BAD_INPUT, "%s takes a number from %s to %s, not `%s`", flag,
                    skm_number_text(least, 15).text, skm_number_text(most, 15).text, text);
  return true;
}
