#include "balancing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 100, LONGEST_NAME = 128 };

typedef struct RollSettings {
  char texts[MOST_SETTINGS][LONGEST_NAME];
  const char *names[MOST_SETTINGS];
  double values[MOST_SETTINGS];
  int count;
} RollSettings;

/* A name that is set twice keeps its last value. */
static bool add_setting(Call *call, const char *setting, RollSettings *settings) {
  size_t length = strcspn(setting, "= ");
  const char *equals = setting + length + strspn(setting + length, " ");
  double value = 0;
  if (length == 0 || length >= LONGEST_NAME || *equals != '=' ||
      !skm_number_parse(equals + 1 + strspn(equals + 1, " "), &value))
    return cli_fail(call, SKM_BAD_INPUT, "--set takes NAME=NUMBER, such as bonus=3, not `%s`", setting);
  int index = 0;
  while (index < settings->count &&
         (strncmp(settings->names[index], setting, length) != 0 || settings->names[index][length]))
    index++;
  if (index == MOST_SETTINGS)
    return cli_fail(call, SKM_OVER_LIMIT, "--set can give at most %d names", MOST_SETTINGS);
  settings->count += index == settings->count;
  settings->names[index] = memcpy(settings->texts[index], setting, length);
  settings->values[index] = value;
  return true;
}

/* The shell cuts a formula such as 2d6 + 3 into words. The caller frees the result. */
static char *join_arguments(const Call *call) {
  size_t size = 1;
  for (int i = 0; i < call->argument_count; i++)
    size += strlen(call->arguments[i]) + 1;
  char *formula = calloc(size, 1);
  for (int i = 0; formula && i < call->argument_count; i++)
    snprintf(formula + strlen(formula), size - strlen(formula), "%s%s", i > 0 ? " " : "", call->arguments[i]);
  return formula;
}

static bool write_distribution(Call *call, const char *formula, const skm_roll_options *options,
                               const skm_style *style) {
  skm_roll *roll = NULL;
  bool ok = skm_roll_compute(formula, options, &roll, &call->error) == SKM_OK &&
            skm_roll_write(formula, options, roll, style, &call->out, &call->error) == SKM_OK;
  skm_roll_free(roll);
  return ok;
}

static bool write_means(Call *call, const char *formula, const skm_roll_options *options,
                        const skm_style *style) {
  size_t count = 0;
  const char **vary = cli_all_texts(call, "--vary", &count);
  skm_roll_table *table = NULL;
  bool ok = vary && skm_roll_table_compute(formula, vary, count, options, &table, &call->error) == SKM_OK &&
            skm_roll_table_write(table, style, &call->out, &call->error) == SKM_OK;
  skm_roll_table_free(table);
  free((void *)vary);
  return ok;
}

static bool run(Call *call) {
  RollSettings settings = {.count = 0};
  for (int i = 0; cli_nth_text(call, "--set", i); i++)
    if (!add_setting(call, cli_nth_text(call, "--set", i), &settings))
      return false;
  skm_roll_options options = {.size = sizeof options,
                              .names = settings.names,
                              .values = settings.values,
                              .count = settings.count,
                              .memory = call->options.memory,
                              .progress = cli_progress};
  Balancing balancing;
  char *formula = join_arguments(call);
  if (!formula)
    return cli_fail_memory(call);
  bool ok =
      cli_read_balancing(call, &balancing) &&
      (cli_has(call, "--vary") ? write_means : write_distribution)(call, formula, &options, &balancing.style);
  free(formula);
  return ok;
}

const Command roll_command = {
    .name = "roll",
    .arguments = "FORMULA",
    .summary = "the exact distribution of a dice formula",
    .description =
        "Gives each value of a formula or script over dice, with its chance and the chance of at least that, "
        "and the mean and the deviation. A comparison is 1 where it holds, so its mean is its chance.\n"
        "With --vary it gives a table of means instead. Quote the formula for the shell.",
    .examples = "skirmish roll 4d6dl1\n"
                "skirmish roll '2d20kh1 + bonus >= ac' --set bonus=5 --vary ac=12..20",
    .section = SECTION_BALANCE,
    .rank = 8,
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--set", "NAME=NUMBER", "give a name in the formula a value"},
                            {"--vary", "NAME=VALUES", "a name in the formula, then A..B, A..B:STEP or A,B,C"},
                            {"--memory", "SIZE", "the most that it may take, such as 512M"},
                            {0}},
    .run = run,
};
