/* Duels as the judge writes them, and their answers. */
#include "classic/duel.h"

#include <math.h>
#include <string.h>

typedef struct DuelPlayer {
  Output name;
  skm_duelist duelist;
  int damages[SKM_DUEL_MOST_ABILITIES], costs[SKM_DUEL_MOST_ABILITIES];
} DuelPlayer;

/* Moves the stream's `at` to the next token, and gives its size; 0 at the end of the input. */
static bool find_token(TextStream *input, size_t *size) {
  for (*size = 0;;) {
    const char *text = input->window.items;
    while (*size == 0 && input->at < input->window.count && is_white_space(text[input->at]))
      input->at++;
    while (input->at + *size < input->window.count && !is_white_space(text[input->at + *size]))
      ++*size;
    if (input->at + *size < input->window.count || input->ended)
      return true;
    if (!skm_stream_fill(input))
      return false;
  }
}

static bool fail_cut_short(Job *job, const char *expected) {
  size_t end = job->input.at;
  while (end > 0 && is_white_space(job->input.window.items[end - 1]))
    end--;
  skm_stream_fail(&job->input, SKM_BAD_INPUT, end, "the input ends where %s should be", expected);
  return skm_hint(&job->error,
                  "a case is `name hp mana` twice, then for each player a count n, n damages and n costs");
}

static bool read_any_number(Job *job, DuelNumber number, int *value) {
  const ValueRange *range = &skm_duel_ranges[number];
  size_t size = 0;
  if (!find_token(&job->input, &size))
    return false;
  if (size == 0)
    return fail_cut_short(job, range->name);
  const char *text = job->input.window.items + job->input.at;
  double read = skm_signed_number(text, size);
  if (!skm_range_check(range, read, text, size, &job->error)) {
    if (isnan(read) && number == DUEL_HP)
      skm_hint(&job->error, "a name is one word, and its hp and mana follow it");
    else if (isnan(read) && number != DUEL_MANA)
      skm_hint(&job->error, "each player has a count n, then n damages and n costs; is a count too large?");
    return skm_classic_blame(job, job->input.at);
  }
  *value = (int)read;
  job->input.at += size;
  return true;
}

static unsigned digit_at(const char *text) {
  return (unsigned char)*text - (unsigned)'0';
}

/* Reads plain digits in range for as long as it finds them, and returns how many numbers that made. The
 * zeroes after the window stop it. */
static int read_plain_numbers(TextStream *input, const ValueRange *range, int *values, int count) {
  const unsigned least = (unsigned)range->least;
  const unsigned most = (unsigned)range->most;
  const char *at = input->window.items + input->at;
  int done = 0;
  while (done < count) {
    unsigned value = digit_at(at);
    if (value > 9) {
      if (!is_white_space(*at))
        break;
      at++;
      continue;
    }
    /* One digit or two, without a branch that the processor would often guess wrong. */
    unsigned second = digit_at(at + 1);
    unsigned has_second = second <= 9;
    value += (value * 9 + second) & (0 - has_second);
    const char *end = at + 1 + has_second;
    if (*end != ' ') {
      for (; digit_at(end) <= 9 && value <= most; end++)
        value = value * 10 + digit_at(end);
      if (!is_white_space(*end))
        break;
    }
    if (value < least || value > most)
      break;
    values[done++] = (int)value;
    at = end + 1;
  }
  input->at = (size_t)(at - input->window.items);
  return done;
}

static bool read_numbers(Job *job, DuelNumber number, int *values, int count) {
  for (int done = 0;; done++) {
    done += read_plain_numbers(&job->input, &skm_duel_ranges[number], values + done, count - done);
    if (done == count)
      return true;
    if (!read_any_number(job, number, &values[done]))
      return false;
  }
}

static bool read_player(Job *job, DuelPlayer *player) {
  size_t size = 0;
  if (!find_token(&job->input, &size))
    return false;
  if (size == 0)
    return fail_cut_short(job, "the second player's name");
  const char *text = job->input.window.items + job->input.at;
  if (memchr(text, '\0', size))
    return skm_stream_fail(&job->input, SKM_BAD_INPUT, job->input.at, "a zero byte is not text");
  player->name.bytes.count = 0;
  skm_put_bytes(&player->name, text, size);
  if (!skm_output_flush(&player->name, &job->error))
    return false;
  job->input.at += size;
  return read_numbers(job, DUEL_HP, &player->duelist.hp, 1) &&
         read_numbers(job, DUEL_MANA, &player->duelist.mana, 1);
}

static bool read_abilities(Job *job, DuelPlayer *player) {
  skm_duelist *duelist = &player->duelist;
  duelist->damages = player->damages;
  duelist->costs = player->costs;
  return read_numbers(job, DUEL_ABILITIES, &duelist->ability_count, 1) &&
         read_numbers(job, DUEL_DAMAGE, player->damages, duelist->ability_count) &&
         read_numbers(job, DUEL_COST, player->costs, duelist->ability_count);
}

static bool has_control_character(const char *name) {
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    if (*at < ' ' || *at == 0x7F || (*at == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0))
      return true;
  return false;
}

/* Byte for byte in any encoding, as the judge expects, unless a terminal might obey it. */
static void put_name(Output *output, const DuelPlayer *player) {
  if (has_control_character(player->name.bytes.items))
    skm_put_printable(output, player->name.bytes.items);
  else
    skm_put_bytes(output, player->name.bytes.items, player->name.bytes.count);
}

/* The number that the input gives the move, from 1; 0 for the plain attack. */
static int ability_number(const skm_duelist *duelist, Ability move) {
  for (int i = 0; move.damage > PLAIN_DAMAGE && i < duelist->ability_count; i++)
    if (duelist->damages[i] == move.damage && duelist->costs[i] == move.cost)
      return i + 1;
  return 0;
}

typedef struct Turn {
  int number, ability, damage;
  int mana, hp; /* left to the winner, and to the loser */
} Turn;

static void put_turn(Output *output, const DuelPlayer *winner, const DuelPlayer *loser, const Turn *turn) {
  skm_put_format(output, "Turn %d: ", turn->number);
  put_name(output, winner);
  if (turn->ability)
    skm_put_format(output, " uses ability %d", turn->ability);
  else
    skm_put(output, " attacks");
  skm_put_format(output, " for %d and has %d mana. ", turn->damage, turn->mana);
  put_name(output, loser);
  skm_put_format(output, " has %d hp.\n", turn->hp);
}

static void put_turn_json(Output *output, const Turn *turn) {
  skm_put_format(output, "%s{\"turn\": %d, \"ability\": %d, \"damage\": %d, \"mana\": %d, \"loser_hp\": %d}",
                 turn->number > 1 ? ", " : "", turn->number, turn->ability, turn->damage, turn->mana,
                 turn->hp);
}

static bool put_log(Job *job, const DuelPlayer *winner, const DuelPlayer *loser, int turns) {
  Ability *moves = skm_allocate(&job->allocator, (size_t)turns, sizeof *moves);
  bool found = moves && skm_duel_best_line(&winner->duelist, turns, &job->allocator, moves);
  Turn turn = {.mana = winner->duelist.mana, .hp = loser->duelist.hp};
  for (int i = 0; found && i < turns; i++) {
    turn = (Turn){i + 1, ability_number(&winner->duelist, moves[i]), moves[i].damage,
                  turn.mana - moves[i].cost, turn.hp > moves[i].damage ? turn.hp - moves[i].damage : 0};
    if (job->options.json)
      put_turn_json(&job->output, &turn);
    else
      put_turn(&job->output, winner, loser, &turn);
  }
  skm_release(&job->allocator, moves);
  return found || skm_fail_memory(&job->error);
}

static bool put_json(Job *job, const DuelPlayer *winner, const DuelPlayer *loser, int turns) {
  skm_put(&job->output, "{\"winner\": ");
  skm_put_json_string(&job->output, winner->name.bytes.items);
  skm_put_format(&job->output, ", \"turns\": %d%s", turns, job->options.log ? ", \"log\": [" : "");
  if (job->options.log && !put_log(job, winner, loser, turns))
    return false;
  skm_put(&job->output, job->options.log ? "]}\n" : "}\n");
  return true;
}

static bool put_text(Job *job, const DuelPlayer *winner, const DuelPlayer *loser, int turns) {
  if (job->options.log && !put_log(job, winner, loser, turns))
    return false;
  put_name(&job->output, winner);
  skm_put_bytes(&job->output, "\n", 1);
  return true;
}

static bool answer_cases(Job *job, DuelPlayer *starter, DuelPlayer *other) {
  RowStep step = skm_row_step_fastest();
  for (size_t size = 0; find_token(&job->input, &size);) {
    if (size == 0)
      return true;
    if (!read_player(job, starter) || !read_player(job, other) || !read_abilities(job, starter) ||
        !read_abilities(job, other))
      return false;
    skm_duel_result result = skm_duel_race(&starter->duelist, &other->duelist, step);
    const DuelPlayer *winner = result.starter_wins ? starter : other;
    const DuelPlayer *loser = result.starter_wins ? other : starter;
    if (!(job->options.json ? put_json : put_text)(job, winner, loser, result.turns) || !job_is_writing(job))
      return false;
  }
  return false;
}

skm_status skm_duel_answer_stream(const skm_reader *reader, const skm_classic_options *options,
                                  const skm_writer *writer, skm_error *error) {
  Job job;
  skm_classic_start(&job, reader, options, writer);
  DuelPlayer starter = {.name.allocator = job.allocator};
  DuelPlayer other = {.name.allocator = job.allocator};
  bool ok = answer_cases(&job, &starter, &other);
  skm_output_free(&starter.name);
  skm_output_free(&other.name);
  return skm_classic_finish(&job, ok, error);
}
