#include "play/game.h"

#include "platform.h"
#include "play/board.h"
#include "play/line.h"
#include "play/menu.h"
#include "play/review.h"
#include "play/screen.h"
#include <inttypes.h>

static bool show_welcome(const Match *match) {
  if (!screen_title(match))
    return false;
  StyledLine line = line_start(match->call, 0, 0);
  const char *before = "You play ";
  for (int fighter = 0; fighter < skm_fight_count(match->fight, SKM_KIND_FIGHTER); fighter++)
    if (skm_record_is_human(match_record(match), fighter)) {
      line_put(&line, PLAIN, "%s%s", before, skm_fight_fighter(match->fight, fighter)->name);
      before = ", ";
    }
  line_put(&line, PLAIN, ". Type ? for help.");
  const char *goal = skm_fight_goal(match->fight);
  return line_end(&line) &&
         (!goal ||
          say(match->call, PLAIN, "The goal, which the heroes want high and the monsters low: %s", goal));
}

/* The whole record is checked before any of it is shown or written again. Only its last round is retold. */
static bool catch_up(Match *match) {
  bool done = false;
  while (!done)
    if (!match_replay(match, &done))
      return false;
  int last_round = skm_state_round(match_state(match));
  bool ok = match_rewind(match) && show_welcome(match);
  while (ok && (ok = match_replay(match, &done)) && !done)
    ok = skm_state_round(match_state(match)) < last_round || screen_story(match, false);
  return ok;
}

static bool undo(Match *match) {
  if (!skm_match_last_choice(match->match))
    return say(match->call, YELLOW, "There is no move to take back.");
  skm_move move = *skm_match_last_choice(match->match);
  if (skm_match_undo(match->match, &match->call->error) != SKM_OK)
    return false;
  return cli_print(match->call, "\n") &&
         say(match->call, BOLD, "Back in round %d, before %s chose %s.", skm_state_round(match_state(match)),
             skm_fight_fighter(match->fight, move.fighter)->name, match_choice_name(match, move.choice));
}

static bool take_turn(TerminalGame *game, bool *leaves) {
  Match *match = &game->match;
  Wish wish = WISH_QUIT;
  skm_choice choice;
  if (!match_write(match, game->record_path) || !board_show(match) ||
      !menu_ask(match, &game->hints, &wish, &choice))
    return false;
  *leaves = wish == WISH_QUIT;
  if (wish == WISH_UNDO)
    return undo(match);
  return *leaves || (skm_record_apply(match_record(match), choice, &match->call->error) == SKM_OK &&
                     cli_print(match->call, "\n") && screen_story(match, false));
}

static bool go_on(Match *match) {
  return skm_match_step(match->match, &match->call->error) == SKM_OK && screen_story(match, false);
}

/* Stops early if the person leaves, or if the fight goes on and on without them. */
static bool fight_on(TerminalGame *game) {
  Match *match = &game->match;
  int last_asked = skm_record_turn(match_record(match));
  bool leaves = false;
  while (match_is_open(match) && !leaves && !cli_interrupted()) {
    bool asks = skm_match_waits(match->match);
    if (!(asks ? take_turn(game, &leaves) : go_on(match)))
      return match->call->error.status == SKM_CANCELLED;
    if (asks)
      last_asked = skm_record_turn(match_record(match));
    if (skm_record_turn(match_record(match)) - last_asked > USUAL_MAX_TURNS)
      return say(match->call, YELLOW, "The fight has gone on for %d turns without a move of yours.",
                 USUAL_MAX_TURNS);
  }
  return true;
}

static bool has_won(const Match *match) {
  skm_outcome outcome = skm_state_outcome(match_state(match));
  for (int fighter = 0; fighter < skm_fight_count(match->fight, SKM_KIND_FIGHTER); fighter++)
    if (skm_record_is_human(match_record(match), fighter) &&
        outcome == (skm_fight_fighter(match->fight, fighter)->side == SKM_HEROES ? SKM_WIN : SKM_LOSS))
      return true;
  return false;
}

/* Not through a pipe, whose next line was meant as a move. */
static bool wants_last_move_back(const Match *match) {
  return !has_won(match) && skm_match_last_choice(match->match) && platform_is_terminal(stdin) &&
         menu_offer_undo(match->call);
}

static bool take_leave(const TerminalGame *game) {
  Call *call = game->match.call;
  int round = skm_state_round(match_state(&game->match));
  if (!game->record_path)
    return say(call, PLAIN, "Stopped in round %d. With --record FILE, a fight can be resumed.", round);
  return say(call, PLAIN, "Stopped in round %d. To go on:", round) &&
         screen_command(call, "skirmish play --resume", game->record_path);
}

static bool look_back(TerminalGame *game) {
  Match *match = &game->match;
  if ((game->reviews && !review_moves(match)) || !cli_print(match->call, "\n") ||
      !say(match->call, DIM, "For other dice, play it with --seed %" PRIu64 ".",
           skm_record_seed(match_record(match)) + 1))
    return false;
  return !game->record_path || (say(match->call, DIM, "To see this fight again:") &&
                                screen_command(match->call, "skirmish replay", game->record_path));
}

bool game_play(TerminalGame *game) {
  Match *match = &game->match;
  if (!catch_up(match) || !match_write(match, game->record_path))
    return false;
  for (;;) {
    if (!fight_on(game) || !match_write(match, game->record_path))
      return false;
    if (match_is_open(match))
      return take_leave(game);
    if (!screen_ending(match))
      return false;
    if (!wants_last_move_back(match))
      return cli_interrupted() || look_back(game);
    if (!undo(match))
      return false;
  }
}
