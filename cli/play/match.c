#include "play/match.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Room for the largest fight file and the longest fight. */
#define MOST_RECORD_BYTES ((size_t)256 << 20)

bool match_start(Match *match, const char *name, skm_match_options options) {
  Call *call = match->call;
  options.size = sizeof options;
  options.odds = &call->options;
  if (!cli_load(call, name, &call->definition) ||
      skm_match_start(call->definition, &options, &match->match, &call->error) != SKM_OK)
    return false;
  match->fight = skm_state_fight(match_state(match));
  return true;
}

bool match_read(Match *match, const char *path) {
  Call *call = match->call;
  char *text = NULL;
  size_t size = 0;
  if (!cli_read_file(call, path, MOST_RECORD_BYTES, &text, &size))
    return false;
  const char *name = strcmp(path, "-") == 0 ? STANDARD_INPUT : path;
  skm_match_options options = {.size = sizeof options, .odds = &call->options};
  skm_status status = skm_match_read(name, text, size, NULL, &options, &match->match, &call->error);
  free(text);
  if (status == SKM_OK)
    match->fight = skm_state_fight(match_state(match));
  return status == SKM_OK;
}

bool match_check_record_flag(Call *call) {
  const char *path = cli_text(call, "--record");
  if (path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0))
    return cli_fail(call, SKM_BAD_INPUT, "--record takes a file, since the story goes to standard output");
  if (path && cli_has(call, "--output") && strcmp(path, cli_text(call, "--output")) == 0)
    return cli_fail(call, SKM_BAD_INPUT, "--record and --output name the same file");
  return !path || cli_claim_output(call, path);
}

bool match_write(Match *match, const char *path) {
  Call *call = match->call;
  OutputFile file;
  if (!path || !cli_output_open(call, path, &file))
    return !path;
  skm_writer writer = cli_output_writer(&file);
  if (skm_record_write(match_record(match), &writer, &call->error) == SKM_OK || file.failure)
    return cli_output_keep(call, &file);
  cli_output_discard(&file);
  return false;
}

const char *match_choice_name(const Match *match, skm_choice choice) {
  if (choice.action != SKM_NONE)
    return skm_fight_name(match->fight, SKM_KIND_ACTION, choice.action);
  return choice.target == SKM_NONE ? "a pass" : skm_fight_name(match->fight, SKM_KIND_FIGHTER, choice.target);
}

skm_digits match_goal_text(double goal) {
  return goal < 1 ? skm_number_text(goal, 3) : skm_number_text(round(goal * 100) / 100, 15);
}

skm_digits match_chance_text(const skm_rating *rating) {
  const double sliver = rating->estimated ? 1e-9 : 0;
  double chance = rating->chance;
  return skm_chance_text(chance < sliver ? sliver : (chance > 1 - sliver ? 1 - sliver : chance), 1);
}
