#include "play/screen.h"

#include "play/line.h"
#include <inttypes.h>
#include <math.h>
#include <skirmish/story.h>
#include <string.h>

enum { BAR_WIDTH = 20, NARROW_BAR_WIDTH = 8, WIDEST_NAME = 20 };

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

typedef struct Board {
  const skm_fight *fight;
  const skm_state *state;
  int hp, max_hp, shield; /* stats */
  int name_width, hp_width, bar_width;
} Board;

static bool is_on_field(const Board *board, int fighter) {
  const skm_fighter *about = skm_fight_fighter(board->fight, fighter);
  return about->side == SKM_HEROES || about->wave == skm_state_wave(board->state);
}

static skm_digits hp_text(const Board *board, int fighter) {
  skm_digits digits;
  snprintf(digits.text, sizeof digits.text, "%.0f/%.0f", skm_state_stat(board->state, fighter, board->hp),
           skm_state_stat(board->state, fighter, board->max_hp));
  return digits;
}

/* Only a fallen fighter's bar is empty, and only an unhurt one's full. */
static void put_bar(StyledLine *out, const Board *board, int fighter) {
  double hp = skm_state_stat(board->state, fighter, board->hp);
  double share = hp > 0 ? hp / skm_state_stat(board->state, fighter, board->max_hp) : 0;
  int filled = share < 1 ? (int)ceil(share * (board->bar_width - 1)) : board->bar_width;
  static const char full[] = "████████████████████", empty[] = "░░░░░░░░░░░░░░░░░░░░";
  int bytes = (int)(sizeof full - 1) / BAR_WIDTH;
  line_put(out, share > 0.5 ? GREEN : (share > 0.25 ? YELLOW : RED), "%.*s", filled * bytes, full);
  line_put(out, DIM, "%.*s", (board->bar_width - filled) * bytes, empty);
}

static bool is_worth_showing(const Board *board, int fighter, int stat) {
  if (!skm_fight_stat_changes(board->fight, fighter, stat))
    return false;
  if (fighter == SKM_NONE)
    return true;
  return stat != board->hp && stat != board->max_hp &&
         (skm_state_stat(board->state, fighter, stat) != 0 ||
          (stat != board->shield && skm_fight_stat_matters(board->fight, fighter, stat)));
}

/* A fighter's, or with SKM_NONE the shared ones. A NULL pen only counts them. */
static int put_stats(StyledLine *out, const Board *board, int fighter) {
  skm_kind kind = fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT;
  int count = 0;
  for (int stat = 0; stat < skm_fight_count(board->fight, kind); stat++) {
    if (!is_worth_showing(board, fighter, stat))
      continue;
    count++;
    if (out)
      line_put(out, PLAIN, "  %s %s", skm_fight_name(board->fight, kind, stat),
               skm_number_text(skm_state_stat(board->state, fighter, stat), 10).text);
  }
  return count;
}

static void put_statuses(StyledLine *out, const Board *board, int fighter) {
  for (int status = 0; status < skm_fight_count(board->fight, SKM_KIND_STATUS); status++) {
    int stacks = skm_state_stacks(board->state, fighter, status);
    int left = skm_state_turns_left(board->state, fighter, status);
    if (stacks > 0)
      line_put(out, MAGENTA, "  %s", skm_fight_name(board->fight, SKM_KIND_STATUS, status));
    if (stacks > 1)
      line_put(out, MAGENTA, " x%d", stacks);
    if (left > 0)
      line_put(out, MAGENTA, " (%d)", left);
  }
}

static bool show_fighter(const Match *match, const Board *board, int fighter) {
  bool stands = skm_state_stands(board->state, fighter);
  bool chooses = fighter == skm_state_chooser(board->state);
  StyledLine out = line_start(match->call, 0, board->name_width + 4);
  line_put(&out, BOLD, "%s ", chooses ? ">" : " ");
  line_put_cell(&out, chooses ? BOLD : (stands ? PLAIN : DIM), skm_fight_fighter(board->fight, fighter)->name,
                board->name_width);
  line_put(&out, PLAIN, "  ");
  put_bar(&out, board, fighter);
  line_put(&out, PLAIN, "  %*s", board->hp_width, hp_text(board, fighter).text);
  if (stands)
    put_stats(&out, board, fighter);
  else
    line_put(&out, DIM, "  fallen");
  put_statuses(&out, board, fighter);
  return line_end(&out);
}

static int larger(int one, int other) {
  return one > other ? one : other;
}

bool screen_board(const Match *match) {
  const skm_fight *fight = match->fight;
  Board board = {.fight = fight,
                 .state = match_state(match),
                 .hp = skm_fight_find(fight, SKM_KIND_STAT, "hp"),
                 .max_hp = skm_fight_find(fight, SKM_KIND_STAT, "max_hp"),
                 .shield = skm_fight_find(fight, SKM_KIND_STAT, "shield"),
                 .bar_width = match->call->width < 60 ? NARROW_BAR_WIDTH : BAR_WIDTH};
  int count = skm_fight_count(fight, SKM_KIND_FIGHTER);
  for (int fighter = 0; fighter < count; fighter++)
    if (is_on_field(&board, fighter)) {
      int name_width = printed_width(skm_fight_fighter(fight, fighter)->name);
      board.name_width = larger(board.name_width, name_width < WIDEST_NAME ? name_width : WIDEST_NAME);
      board.hp_width = larger(board.hp_width, printed_width(hp_text(&board, fighter).text));
    }
  bool ok = cli_print(match->call, "\n");
  for (int fighter = 0; fighter < count && ok; fighter++)
    ok = !is_on_field(&board, fighter) || show_fighter(match, &board, fighter);
  if (put_stats(NULL, &board, SKM_NONE) == 0)
    return ok;
  StyledLine out = line_start(match->call, 2, 4);
  line_put(&out, DIM, "shared:");
  put_stats(&out, &board, SKM_NONE);
  return line_end(&out);
}

static bool show_measures(const Match *match) {
  Call *call = match->call;
  int count = skm_fight_count(match->fight, SKM_KIND_MEASURE);
  bool ok = count == 0 || cli_print(call, "\n");
  for (int measure = 0; measure < count && ok; measure++) {
    double value = 0;
    ok = skm_state_measure(match_state(match), measure, &value, &call->error) == SKM_OK &&
         say(call, PLAIN, "  %s = %s", skm_fight_name(match->fight, SKM_KIND_MEASURE, measure),
             skm_number_text(value, 10).text);
  }
  return ok;
}

bool screen_record(Match *match) {
  Call *call = match->call;
  bool done = false;
  bool ok = match_rewind(match) &&
            (call->json ? cli_print(call, "{\"event\": \"start\", \"round\": 0, \"seed\": %" PRIu64 "}\n",
                                    skm_record_seed(match_record(match)))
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
    return screen_board(match) && show_measures(match);
  return cli_print(call, "\n") && say(call, BOLD, "The fight is unfinished in round %d.", round) &&
         screen_board(match);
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
