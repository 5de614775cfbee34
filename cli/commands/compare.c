#include "balancing.h"

#include <string.h>

enum { LONGEST_LABEL = 1024 };

static bool load_second(Call *call, skm_definition **second, char label[LONGEST_LABEL]) {
  const char *name = call->arguments[call->argument_count - 1];
  if (call->argument_count == 2 ? !cli_load(call, name, second)
                                : skm_definition_copy(call->definition, second, &call->error) != SKM_OK)
    return false;
  snprintf(label, LONGEST_LABEL, "%s", name);
  const char *setting = NULL;
  for (int i = 0; (setting = cli_nth_text(call, "--versus", i)); i++) {
    size_t used = strlen(label);
    snprintf(label + used, LONGEST_LABEL - used, "%s%s", i ? ", " : " with ", setting);
    if (!cli_apply_setting(call, *second, "--versus", setting))
      return false;
  }
  return true;
}

static bool run(Call *call) {
  if (call->argument_count == 1 && !cli_has(call, "--versus"))
    return cli_fail(call, SKM_BAD_INPUT, "`compare` needs a second fight, or --versus NAME=VALUE");
  Balancing balancing;
  skm_definition *second = NULL;
  char label[LONGEST_LABEL];
  const char *const labels[] = {call->arguments[0], label};
  bool ok =
      cli_read_balancing(call, &balancing) && cli_load(call, call->arguments[0], &call->definition) &&
      load_second(call, &second, label) &&
      skm_compare(call->definition, second, labels, &balancing.options, &call->out, &call->error) == SKM_OK;
  skm_definition_free(second);
  return ok;
}

const Command compare_command = {
    .name = "compare",
    .arguments = "A [B]",
    .summary = "what changed between two versions of a fight",
    .description =
        "Gives each figure of both versions, and the change. If either has to be sampled, both meet the same "
        "dice, and a paired interval says whether the change is more than noise.\n"
        "The other flags apply to both.",
    .examples = "skirmish compare troll-bridge --versus knight.potions=2\n"
                "skirmish compare boss-old.yaml boss.yaml",
    .section = SECTION_BALANCE,
    .rank = 3,
    .fewest_arguments = 1,
    .most_arguments = 2,
    .takes = TAKES_ODDS | TAKES_ONLY_WIN | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--versus", "NAME=VALUE", "as --set, but only in the second version"}, {0}},
    .run = run,
};
