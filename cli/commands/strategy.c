#include "cli.h"
#include <skirmish/strategy.h>

static bool write_policy(Call *call, const skm_strategy_options *options) {
  skm_method method = SKM_METHOD_EXACT;
  if (skm_strategy_write_policy(call->definition, options, &call->out, &method, &call->error) != SKM_OK)
    return false;
  if (method == SKM_METHOD_SEARCHED)
    cli_warn("the fight was not solved, so these are the search player's moves in a sample of its states");
  return true;
}

static bool write_findings(Call *call, const skm_strategy_options *options) {
  skm_style style = {sizeof style, call->json ? SKM_LAYOUT_JSON : SKM_LAYOUT_TEXT, call->width, call->colour};
  skm_strategy *strategy = NULL;
  bool ok = skm_strategy_compute(call->definition, options, &strategy, &call->error) == SKM_OK &&
            skm_strategy_write(strategy, &style, &call->out, &call->error) == SKM_OK;
  skm_strategy_free(strategy);
  return ok;
}

static bool run(Call *call) {
  skm_strategy_options options = {.size = sizeof options,
                                  .odds = &call->options,
                                  .who = cli_has(call, "--for") ? cli_text(call, "--for")
                                                                : cli_nth_text(call, "--best", 0),
                                  .distill = cli_has(call, "--distill") || cli_has(call, "--rules")};
  if (!cli_not_both(call, "--csv", "--distill") || !cli_not_both(call, "--csv", "--rules") ||
      !cli_int(call, "--rules", 1, SKM_MOST_DISTILLED_RULES, &options.most_rules) ||
      !cli_load(call, call->arguments[0], &call->definition))
    return false;
  return call->csv ? write_policy(call, &options) : write_findings(call, &options);
}

const Command strategy_command = {
    .name = "strategy",
    .arguments = "FIGHT",
    .summary = "what perfect play does, and what the tactics lose",
    .description =
        "Tells how much skill matters, what each opening move is worth, how a well-played fight goes, which "
        "mistakes in the written tactics cost most, and which actions are never or always the best choice. "
        "With --csv it lists the best move in every state instead.\n"
        "If the fight is too large to solve, the search player stands in for perfect play, and it says so.",
    .examples = "skirmish strategy troll-bridge --distill\n"
                "skirmish strategy troll-bridge --for troll --distill\n"
                "skirmish strategy troll-bridge --csv -o policy.csv",
    .section = SECTION_FIGHTS,
    .rank = 3,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_ODDS | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--for", "WHO", "whose play to study: a fighter, heroes or monsters"},
                            {"--distill", NULL, "find a short list of tactics that comes close to best play"},
                            {"--rules", "N", "distill into at most N rules a fighter (default 6)"},
                            {0}},
    .run = run,
};
