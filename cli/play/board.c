#include "play/board.h"

#include "play/line.h"
#include <math.h>

enum { BAR_WIDTH = 20, NARROW_BAR_WIDTH = 8, WIDEST_NAME = 20, MOST_TURNS_SHOWN = 8 };

typedef struct Board {
  const skm_fight *fight;
  const skm_state *state;
  int hp, max_hp, shield, position, delay; /* stats; `delay` only on a timeline */
  bool has_places;                         /* they can change */
  int name_width, hp_width, bar_width;
} Board;

static bool is_on_field(const Board *board, int fighter) {
  return skm_state_presence(board->state, fighter) != SKM_AWAY;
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
  if (!skm_fight_stat_changes(board->fight, fighter, stat) ||
      skm_fight_stat_is_hidden(board->fight, fighter, stat))
    return false;
  if (fighter == SKM_NONE)
    return true;
  return stat != board->hp && stat != board->max_hp && stat != board->position && stat != board->delay &&
         (skm_state_stat(board->state, fighter, stat) != 0 ||
          (stat != board->shield && skm_fight_stat_matters(board->fight, fighter, stat)));
}

/* A fighter's, or with SKM_NONE the shared ones. A NULL `out` only counts them. */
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

static int pile_size(const Board *board, int fighter, skm_pile pile) {
  const skm_fighter *about = skm_fight_fighter(board->fight, fighter);
  int size = 0;
  for (int slot = 0; slot < about->action_count; slot++)
    size += skm_state_cards(board->state, fighter, pile, about->actions[slot]);
  return size;
}

static bool show_hand(const Match *match, const Board *board, int fighter) {
  const skm_fighter *about = skm_fight_fighter(board->fight, fighter);
  int held = pile_size(board, fighter, SKM_HAND);
  int to_draw = pile_size(board, fighter, SKM_DRAW_PILE);
  int discarded = pile_size(board, fighter, SKM_DISCARD_PILE);
  if (held + to_draw + discarded == 0 || !match_is_open(match))
    return true;
  StyledLine out = line_start(match->call, 4, 6);
  line_put(&out, DIM, held > 0 ? "hand:" : "no hand");
  const char *before = " ";
  for (int slot = 0; slot < about->action_count; slot++) {
    int count = skm_state_cards(board->state, fighter, SKM_HAND, about->actions[slot]);
    if (count > 0)
      line_put(&out, CYAN, "%s%s", before,
               skm_fight_name(board->fight, SKM_KIND_ACTION, about->actions[slot]));
    if (count > 1)
      line_put(&out, CYAN, " x%d", count);
    before = count > 0 ? ", " : before;
  }
  line_put(&out, DIM, "  (%d to draw, %d discarded)", to_draw, discarded);
  return line_end(&out);
}

static bool show_fighter(const Match *match, const Board *board, int fighter) {
  bool is_standing = skm_state_stands(board->state, fighter);
  bool chooses = fighter == skm_state_chooser(board->state);
  StyledLine out = line_start(match->call, 0, board->name_width + 4);
  line_put(&out, BOLD, "%s ", chooses ? ">" : " ");
  if (board->has_places)
    line_put(&out, DIM, "%.0f ", skm_state_stat(board->state, fighter, board->position));
  line_put_cell(&out, chooses ? BOLD : (is_standing ? PLAIN : DIM),
                skm_fight_fighter(board->fight, fighter)->name, board->name_width);
  line_put(&out, PLAIN, "  ");
  put_bar(&out, board, fighter);
  line_put(&out, PLAIN, "  %*s", board->hp_width, hp_text(board, fighter).text);
  skm_presence presence = skm_state_presence(board->state, fighter);
  if (!is_standing)
    line_put(&out, DIM, presence == SKM_FALLEN ? "  fallen" : "  on the bench");
  if (presence != SKM_FALLEN)
    put_stats(&out, board, fighter);
  put_statuses(&out, board, fighter);
  return line_end(&out) && (presence == SKM_FALLEN || show_hand(match, board, fighter));
}

/* The fighter that comes next after `after` (SKM_NONE: the first) when those that pass `test` are sorted by a
 * stat, and then as listed. SKM_NONE past the last. */
static int next_by_stat(const Board *board, int stat, int after, bool (*test)(const Board *, int)) {
  double least = after == SKM_NONE ? -INFINITY : skm_state_stat(board->state, after, stat);
  int next = SKM_NONE;
  for (int fighter = 0; fighter < skm_fight_count(board->fight, SKM_KIND_FIGHTER); fighter++) {
    double value = skm_state_stat(board->state, fighter, stat);
    if (test(board, fighter) && (value > least || (value == least && fighter > after)) &&
        (next == SKM_NONE || value < skm_state_stat(board->state, next, stat)))
      next = fighter;
  }
  return next;
}

static bool is_hero(const Board *board, int fighter) {
  return skm_fight_fighter(board->fight, fighter)->side == SKM_HEROES;
}

static bool is_monster_here(const Board *board, int fighter) {
  return !is_hero(board, fighter) && is_on_field(board, fighter);
}

static bool stands(const Board *board, int fighter) {
  return skm_state_stands(board->state, fighter);
}

static bool show_line_of(const Match *match, const Board *board, bool (*is_member)(const Board *, int)) {
  bool ok = true;
  if (!board->has_places)
    for (int fighter = 0; ok && fighter < skm_fight_count(board->fight, SKM_KIND_FIGHTER); fighter++)
      ok = !is_member(board, fighter) || show_fighter(match, board, fighter);
  for (int fighter = SKM_NONE;
       ok && board->has_places &&
       (fighter = next_by_stat(board, board->position, fighter, is_member)) != SKM_NONE;)
    ok = show_fighter(match, board, fighter);
  return ok;
}

static bool show_timeline(const Match *match, const Board *board) {
  if (board->delay == SKM_NONE || !match_is_open(match))
    return true;
  StyledLine out = line_start(match->call, 2, 4);
  line_put(&out, DIM, "timeline:");
  int fighter = SKM_NONE;
  for (int shown = 0;
       shown < MOST_TURNS_SHOWN && (fighter = next_by_stat(board, board->delay, fighter, stands)) != SKM_NONE;
       shown++) {
    double delay = skm_state_stat(board->state, fighter, board->delay);
    line_put(&out, PLAIN, "%s%s", shown > 0 ? ", " : " ", skm_fight_fighter(board->fight, fighter)->name);
    if (delay > 0)
      line_put(&out, PLAIN, " in %.0f", delay);
    else
      line_put(&out, PLAIN, " now");
  }
  int left = skm_state_ticks_left(board->state);
  line_put(&out, DIM, "  (%d tick%s left in the round)", left, left == 1 ? "" : "s");
  return line_end(&out);
}

static bool show_shared(const Match *match, const Board *board) {
  int waves = skm_fight_wave_total(board->fight);
  bool has_stats = put_stats(NULL, board, SKM_NONE) > 0;
  if (waves < 2 && !has_stats)
    return true;
  StyledLine out = line_start(match->call, 2, 4);
  if (waves > 1)
    line_put(&out, DIM, "wave %d of %d  ", skm_fight_wave_number(board->fight, skm_state_wave(board->state)),
             waves);
  if (has_stats)
    line_put(&out, DIM, "shared:");
  put_stats(&out, board, SKM_NONE);
  return line_end(&out);
}

static int larger(int one, int other) {
  return one > other ? one : other;
}

bool board_show(const Match *match) {
  const skm_fight *fight = match->fight;
  Board board = {.fight = fight,
                 .state = match_state(match),
                 .hp = skm_fight_find(fight, SKM_KIND_STAT, "hp"),
                 .max_hp = skm_fight_find(fight, SKM_KIND_STAT, "max_hp"),
                 .shield = skm_fight_find(fight, SKM_KIND_STAT, "shield"),
                 .position = skm_fight_find(fight, SKM_KIND_STAT, "position"),
                 .delay = skm_fight_round_ticks(fight) > 0 ? skm_fight_find(fight, SKM_KIND_STAT, "delay")
                                                           : SKM_NONE,
                 .bar_width = match->call->width < 60 ? NARROW_BAR_WIDTH : BAR_WIDTH};
  int count = skm_fight_count(fight, SKM_KIND_FIGHTER);
  for (int fighter = 0; fighter < count; fighter++)
    if (is_on_field(&board, fighter)) {
      int name_width = printed_width(skm_fight_fighter(fight, fighter)->name);
      board.has_places |= skm_fight_stat_changes(fight, fighter, board.position);
      board.name_width = larger(board.name_width, name_width < WIDEST_NAME ? name_width : WIDEST_NAME);
      board.hp_width = larger(board.hp_width, printed_width(hp_text(&board, fighter).text));
    }
  /* A reaction comes in the midst of the story, where the whole board would break it up. */
  if (skm_state_prompt(board.state) == SKM_PROMPT_REACTION)
    return cli_print(match->call, "\n") && show_fighter(match, &board, skm_state_chooser(board.state)) &&
           show_shared(match, &board);
  return cli_print(match->call, "\n") && show_line_of(match, &board, is_hero) &&
         show_line_of(match, &board, is_monster_here) && show_timeline(match, &board) &&
         show_shared(match, &board);
}
