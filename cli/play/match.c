#include "play/match.h"

#include "platform.h"
#include <stdlib.h>
#include <string.h>

/* Room for the largest fight file and the longest fight. */
#define MOST_RECORD_BYTES ((size_t)256 << 20)

static void forget_plans(Match *match) {
  skm_state_free(match->unplanned);
  match->unplanned = NULL;
  match->planning = match->side_asked[SKM_HEROES] = match->side_asked[SKM_MONSTERS] = false;
}

bool match_start(Match *match, uint64_t seed) {
  forget_plans(match);
  skm_record_free(match->record);
  match->fight = match->call->fight;
  return skm_record_start(match->fight, seed, &match->record, &match->call->error) == SKM_OK;
}

bool match_read(Match *match, const char *path) {
  char *text = NULL;
  size_t size = 0;
  if (!cli_read_file(match->call, path, MOST_RECORD_BYTES, &text, &size))
    return false;
  const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
  skm_status status = skm_record_read(name, text, size, NULL, &match->record, &match->call->error);
  free(text);
  if (status == SKM_OK)
    match->fight = skm_state_fight(match_state(match));
  return status == SKM_OK;
}

void match_free(Match *match) {
  forget_plans(match);
  free(match->wins);
  skm_player_free(match->player);
  skm_record_free(match->record);
}

static bool is_same_file(const char *path, const char *other_path) {
  char *resolved = platform_path_kind(path) == PATH_FILE ? platform_resolve(path) : NULL;
  char *other = platform_resolve(other_path);
  bool same = resolved && other && strcmp(resolved, other) == 0;
  free(resolved);
  free(other);
  return same;
}

bool match_check_record_flag(Call *call) {
  const char *path = cli_text(call, "--record");
  if (path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0))
    return cli_fail(call, SKM_BAD_INPUT, "--record takes a file, since the story goes to standard output");
  if (path && cli_has(call, "--output") && strcmp(path, cli_text(call, "--output")) == 0)
    return cli_fail(call, SKM_BAD_INPUT, "--record and --output name the same file");
  if (path && call->argument_count > 0 && is_same_file(call->arguments[0], path))
    return cli_fail(call, SKM_BAD_INPUT, "--record %s would replace the fight's own file", path);
  return true;
}

bool match_write(Match *match, const char *path) {
  Call *call = match->call;
  OutputFile file;
  if (!path || !cli_output_open(call, path, &file))
    return !path;
  skm_writer writer = cli_output_writer(&file);
  if (skm_record_write(match->record, &writer, &call->error) == SKM_OK || file.failure)
    return cli_output_keep(call, &file);
  cli_output_discard(&file);
  return false;
}

static skm_side chooser_side(const Match *match) {
  return skm_fight_fighter(match->fight, skm_state_chooser(match_state(match)))->side;
}

/* Follows the planning through a step that ended with `status`. */
static bool note_step(Match *match, skm_status status) {
  if (status != SKM_OK || !skm_fight_commits_at_round_start(match->fight))
    return status == SKM_OK;
  const skm_state *state = match_state(match);
  for (int i = 0; i < skm_state_event_count(state); i++) {
    skm_event_kind kind = skm_state_event(state, i)->kind;
    if (kind == SKM_EVENT_ROUND || kind == SKM_EVENT_TURN) {
      forget_plans(match);
      match->planning = kind == SKM_EVENT_ROUND;
    }
  }
  if (!match->planning || skm_state_chooser(state) == SKM_NONE)
    return true;
  match->side_asked[chooser_side(match)] = true;
  return match->unplanned || skm_state_copy(state, &match->unplanned, &match->call->error) == SKM_OK;
}

bool match_holds_secret(const Match *match) {
  return match->side_asked[chooser_side(match) == SKM_HEROES ? SKM_MONSTERS : SKM_HEROES];
}

static bool make_player(Match *match) {
  /* Its training takes no part in --seed, so that a seed found by --until gives that fight again. */
  skm_odds_options options = match->call->options;
  options.seed = 1;
  return match->player ||
         skm_player_create(match->fight, &options, &match->player, &match->call->error) == SKM_OK;
}

/* Plans without sight of the enemies' plans: on a copy from before them, in which they plan their best. */
static bool choose_unseeing(Match *match, skm_choice *choice) {
  skm_error *error = &match->call->error;
  int chooser = skm_state_chooser(match_state(match));
  skm_state *guess = NULL;
  bool ok = skm_state_copy(match->unplanned, &guess, error) == SKM_OK;
  while (ok && (ok = skm_player_choose(match->player, guess, choice, error) == SKM_OK) &&
         skm_state_chooser(guess) != chooser)
    ok = skm_state_apply(guess, *choice, error) == SKM_OK;
  skm_state_free(guess);
  return ok;
}

static bool choose_best(Match *match, skm_choice *choice) {
  const skm_state *state = match_state(match);
  *choice = skm_state_choice(state, 0);
  if (skm_state_choice_count(state) == 1)
    return true;
  if (!make_player(match))
    return false;
  return match_holds_secret(match)
             ? choose_unseeing(match, choice)
             : skm_player_choose(match->player, state, choice, &match->call->error) == SKM_OK;
}

bool match_apply(Match *match, skm_choice choice) {
  return note_step(match, skm_record_apply(match->record, choice, &match->call->error));
}

bool match_step(Match *match) {
  const skm_fighter *chooser = skm_fight_fighter(match->fight, skm_state_chooser(match_state(match)));
  if (!chooser)
    return note_step(match, skm_record_advance(match->record, &match->call->error));
  if (chooser->tactics != SKM_TACTICS_BEST)
    return note_step(match, skm_record_apply_tactics(match->record, &match->call->error));
  skm_choice choice;
  return choose_best(match, &choice) && match_apply(match, choice);
}

bool match_rewind(Match *match) {
  forget_plans(match);
  return skm_record_rewind(match->record, &match->call->error) == SKM_OK;
}

bool match_replay(Match *match, bool *done) {
  skm_status status = skm_record_replay(match->record, done, &match->call->error);
  return *done || note_step(match, status);
}

bool match_rate(Match *match) {
  const skm_state *state = match_state(match);
  int count = skm_state_choice_count(state);
  free(match->wins);
  match->wins = calloc((size_t)count, sizeof *match->wins);
  if (!match->wins)
    return cli_fail_memory(match->call);
  if (!make_player(match) ||
      skm_player_rate(match->player, state, match->wins, &match->call->error) != SKM_OK)
    return false;
  for (int i = 0; i < count && chooser_side(match) == SKM_MONSTERS; i++)
    match->wins[i] = 1 - match->wins[i];
  return true;
}

skm_digits match_chance_text(const Match *match, double chance) {
  const double sliver = match_estimates(match) ? 1e-9 : 0;
  return skm_chance_text(chance < sliver ? sliver : (chance > 1 - sliver ? 1 - sliver : chance), 1);
}
