#include "play/screen.h"

#include "play/board.h"
#include "play/line.h"
#include <inttypes.h>
#include <skirmish/story.h>
#include <string.h>

bool screen_title(const Match *match) {
  StyledLine out = line_start(match->call, 0, 0);
  line_put(&out, BOLD, "%s", skm_fight_title(match->fight));
  line_put(&out, DIM, " (seed %" PRIu64 ")", skm_record_seed(match_record(match)));
  return line_end(&out);
}

static Style style_of(const skm_line *line) {
  switch (line->kind) {
  case SKM_EVENT_FALL: return RED;
  case SKM_EVENT_CRIT: return YELLOW;
  case SKM_EVENT_HEAL:
  case SKM_EVENT_RISE: return GREEN;
  case SKM_EVENT_INFLICT:
  case SKM_EVENT_SKIP: return MAGENTA;
  case SKM_EVENT_ACTION: return CYAN;
  default: return line->depth == 0 ? BOLD : PLAIN;
  }
}

static bool show_line(void *context, const skm_line *line) {
  Call *call = context;
  if (line->depth == 0)
    cli_print(call, "\n");
  StyledLine out = line_start(call, 2 * line->depth, 2 * line->depth + 4);
  line_put(&out, style_of(line), "%s", line->text);
  if (line->why[0])
    line_put(&out, DIM, "  [%s]", line->why);
  return line_end(&out);
}

/* Someone who is playing has no use for the dice behind the order of turns. */
static bool show_line_to_player(void *context, const skm_line *line) {
  return (line->kind == SKM_EVENT_ROLL && line->fighter == SKM_NONE) || show_line(context, line);
}

bool screen_story(const Match *match, bool tell_all) {
  skm_story_options options = {.size = sizeof options, .tell_secrets = tell_all};
  return skm_story_tell(match_state(match), &options, tell_all ? show_line : show_line_to_player, match->call,
                        &match->call->error) == SKM_OK;
}

static bool show_measures(const Match *match) {
  Call *call = match->call;
  int count = skm_fight_count(match->fight, SKM_KIND_MEASURE);
  bool has_goal = skm_fight_goal(match->fight) != NULL;
  double goal = 0;
  bool ok = (count == 0 && !has_goal) || cli_print(call, "\n");
  if (ok && has_goal)
    ok = skm_state_goal(match_state(match), &goal, &call->error) == SKM_OK &&
         say(call, PLAIN, "  goal = %s", skm_number_text(goal, 10).text);
  for (int measure = 0; measure < count && ok; measure++) {
    double value = 0;
    ok = skm_state_measure(match_state(match), measure, &value, &call->error) == SKM_OK &&
         say(call, PLAIN, "  %s = %s", skm_fight_name(match->fight, SKM_KIND_MEASURE, measure),
             skm_number_text(value, 10).text);
  }
  return ok;
}

static bool show_caveats(const Match *match) {
  int count = skm_fight_caveat_count(match->fight);
  bool ok =
      count == 0 || (cli_print(match->call, "\n") && say(match->call, YELLOW, "This fight leaves out:"));
  for (int index = 0; index < count && ok; index++) {
    const char *about = NULL;
    const char *text = skm_fight_caveat(match->fight, index, &about);
    StyledLine out = line_start(match->call, 2, 4);
    line_put(&out, PLAIN, "- %s%s%s", about ? about : "", about ? ": " : "", text);
    ok = line_end(&out);
  }
  return ok;
}

bool screen_record(Match *match) {
  Call *call = match->call;
  bool done = false;
  bool ok = match_rewind(match) &&
            (call->json ? skm_match_write_start(match->match, &call->out, &call->error) == SKM_OK
                        : screen_title(match));
  while (ok && (ok = match_replay(match, &done)) && !done)
    ok = call->json ? skm_story_write_json(match_state(match), &call->out, &call->error) == SKM_OK
                    : screen_story(match, true);
  return ok;
}

bool screen_ending(const Match *match) {
  Call *call = match->call;
  int round = skm_state_round(match_state(match));
  if (call->json)
    return !match_is_open(match) || cli_print(call, "{\"event\": \"unfinished\", \"round\": %d}\n", round);
  if (!match_is_open(match))
    return board_show(match) && show_measures(match) && show_caveats(match);
  return cli_print(call, "\n") && say(call, BOLD, "The fight is unfinished in round %d.", round) &&
         board_show(match) && show_caveats(match);
}

bool screen_command(Call *call, const char *command, const char *path) {
  char printable[4096];
  skm_text_printable(path, printable, sizeof printable);
  const char *quote = strpbrk(printable, " !\"#$&'()*;<>?[\\]`{|}~") ? "'" : "";
  cli_print(call, "  %s %s", command, quote);
  for (const char *at = printable; *at; at++)
    cli_print(call, *at == '\'' ? "'\\%c'" : "%c", *at);
  return cli_print(call, "%s\n", quote);
}
