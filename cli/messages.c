/* Standard error: errors, warnings, suggestions and progress. */
#include "dispatch.h"
#include "platform.h"

#include <ctype.h>
#include <skirmish/text.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void format_printable(char *buffer, size_t capacity, const char *format, va_list arguments) {
  char raw[sizeof(skm_error)];
  vsnprintf(raw, sizeof raw, format, arguments);
  skm_text_printable(raw, buffer, capacity);
}

bool cli_fail(Call *call, skm_status status, const char *format, ...) {
  /* Made apart, since the arguments may point into the call's error. */
  skm_error error = {.status = status};
  va_list arguments;
  va_start(arguments, format);
  format_printable(error.message, sizeof error.message, format, arguments);
  va_end(arguments);
  call->error = error;
  return false;
}

bool cli_fail_memory(Call *call) {
  return cli_fail(call, SKM_NO_MEMORY, "out of memory");
}

bool cli_hint(Call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  format_printable(call->error.hint, sizeof call->error.hint, format, arguments);
  va_end(arguments);
  return false;
}

bool cli_wants_colour(FILE *stream) {
  const char *refusal = getenv("NO_COLOR");
  const char *terminal = getenv("TERM");
  return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
         platform_is_terminal(stream);
}

/* Keeps the two streams in order where they go to one place. */
static void before_message(void) {
  cli_progress_clear();
  fflush(stdout);
}

/* Colours the word that opens the message, if `context` points to it. */
static bool write_report(void *context, const char *bytes, size_t size) {
  const char **severity = context;
  size_t length = *severity ? strlen(*severity) : 0;
  if (length > 0 && size >= length && memcmp(bytes, *severity, length) == 0) {
    fprintf(stderr, "\033[1;%dm%s\033[0m", **severity == 'e' ? 31 : 33, *severity);
    *severity = NULL;
  } else {
    length = 0;
  }
  return fwrite(bytes + length, 1, size - length, stderr) == size - length;
}

/* The library's hints name no flags, since other programs show them too. Here each gains the flag that does
 * what it advises. */
static skm_error with_flag(const skm_error *error) {
  static const struct {
    const char *advice, *flag;
  } flags[] = {{"raise the limit on turns", "--max-turns N"},
               {"give the number of fights", "--fights N"},
               {"ask for sampling", "--simulate"},
               {"without resuming", "leave out --resume"},
               {"runs of one shard each", "--shard I/N -o FILE"},
               {"in the JSON output", "--json"},
               {"the name a value", "--set NAME=NUMBER"},
               {"which actors fight", "--party 1,2"}};
  skm_error result = *error;
  size_t used = strlen(result.hint);
  for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
    if (strstr(error->hint, flags[i].advice) && !strstr(error->hint, "--"))
      snprintf(result.hint + used, sizeof result.hint - used, " (%s)", flags[i].flag);
  return result;
}

void cli_report(const skm_error *error) {
  before_message();
  const char *severity = error->status == SKM_OK ? "warning:" : "error:";
  if (!cli_wants_colour(stderr))
    severity = NULL;
  if (!error->file[0])
    fputs("skirmish: ", stderr);
  skm_error shown = with_flag(error);
  skm_error_write(&shown, &(skm_writer){write_report, (void *)&severity});
}

void cli_warn(const char *format, ...) {
  skm_error warning = {.status = SKM_OK};
  va_list arguments;
  va_start(arguments, format);
  format_printable(warning.message, sizeof warning.message, format, arguments);
  va_end(arguments);
  cli_report(&warning);
}

void cli_note(const char *format, ...) {
  char line[sizeof(skm_error)];
  va_list arguments;
  va_start(arguments, format);
  format_printable(line, sizeof line, format, arguments);
  va_end(arguments);
  before_message();
  fprintf(stderr, "%s\n", line);
}

int cli_exit_status(skm_status status) {
  if (status == SKM_CANCELLED)
    return EXIT_INTERRUPTED;
  return (int)(status == SKM_NO_MEMORY ? SKM_OVER_LIMIT : status);
}

static const char *lower_case(const char *word, char *buffer, size_t capacity) {
  snprintf(buffer, capacity, "%s", word + strspn(word, "-"));
  for (char *letter = buffer; *letter; letter++)
    *letter = (char)tolower((unsigned char)*letter);
  return buffer;
}

void cli_suggest(Suggestion *suggestion, const char *candidate) {
  char buffers[2][128];
  const char *typed = lower_case(suggestion->typed, buffers[0], sizeof buffers[0]);
  const char *known = lower_case(candidate, buffers[1], sizeof buffers[1]);
  size_t length = strlen(typed);
  int most = length > 4 ? 2 : 1;
  int distance = skm_text_distance(typed, known, most);
  bool close = distance <= most || (length >= 3 && strstr(known, typed));
  if (close && (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

static double next_progress; /* when the line is next drawn; 0 before any work */
static int progress_width;   /* of the line on the screen */

void cli_progress_clear(void) {
  if (progress_width > 0)
    fprintf(stderr, "\r%*s\r", progress_width, "");
  progress_width = 0;
}

static void draw_progress(const char *stage, uint64_t done, uint64_t total) {
  char line[80];
  if (total > 0)
    snprintf(line, sizeof line, "%.40s... %d%%", stage, (int)(100 * (double)done / (double)total));
  else if (done >= 1000000)
    snprintf(line, sizeof line, "%.40s... %.1f million", stage, (double)done / 1e6);
  else
    snprintf(line, sizeof line, "%.40s... %d", stage, (int)done);
  fflush(stdout);
  progress_width = fprintf(stderr, "\r%-*s", progress_width, line) - 1;
}

bool cli_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
  (void)context;
  static const double interval = 0.1, first_wait = 0.5;
  double now = platform_seconds();
  if (now >= next_progress) {
    /* After a pause, such as a player's, new work has to last a moment again. */
    bool is_new = progress_width == 0 && now > next_progress + 2 * first_wait;
    if (!is_new && platform_is_terminal(stderr))
      draw_progress(stage, done, total);
    next_progress = now + (is_new ? first_wait : interval);
  }
  return !cli_interrupted();
}

bool cli_interrupted(void) {
  return platform_interrupted();
}
