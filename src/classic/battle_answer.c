/* The answer to a battle, as a line of text or JSON, with its log. */
#include "classic/battle.h"

#include <skirmish/rules.h>
#include <string.h>

enum { MOST_LOGGED_ROUNDS = 10000 };

/* Not printf, which would take longer than reading and solving the battle. */
static char *append_whole(char *end, int64_t value) {
  size_t length = 1;
  for (int64_t power = 10; power <= value; power *= 10)
    length++;
  for (size_t i = length; i-- > 0; value /= 10)
    end[i] = (char)('0' + value % 10);
  return end + length;
}

static char *append(char *end, const char *text) {
  size_t size = strlen(text);
  memcpy(end, text, size + 1);
  return end + size;
}

static skm_digits hp_text(double hp) {
  skm_digits digits;
  append(append_whole(digits.text, (int64_t)hp), hp > (double)(int64_t)hp ? ".5" : "");
  return digits;
}

static void put_round(Output *output, const BattleRound *round) {
  skm_put_format(output, "Round %lld: ", (long long)round->number);
  if (round->drank)
    skm_put_format(output, "the hero drinks for %d HP (%lld left)", SKM_POTION_HP, (long long)round->potions);
  else
    skm_put_format(output, "the hero deals %lld", (long long)round->dealt);
  if (round->monster_hp > 0)
    skm_put_format(output, " and takes %s", hp_text(round->taken).text);
  skm_put_format(output, ". Hero %s HP, monster %lld HP.\n", hp_text(round->hero_hp).text,
                 (long long)round->monster_hp);
}

static void put_round_json(Output *output, const BattleRound *round) {
  skm_put_format(output,
                 "%s{\"round\": %lld, \"action\": \"%s\", \"dealt\": %lld, \"taken\": %s, \"hero_hp\": %s, "
                 "\"monster_hp\": %lld, \"potions\": %lld}",
                 round->number > 1 ? ", " : "", (long long)round->number, round->drank ? "potion" : "attack",
                 (long long)round->dealt, hp_text(round->taken).text, hp_text(round->hero_hp).text,
                 (long long)round->monster_hp, (long long)round->potions);
}

static void put_log(Output *output, const skm_battle *battle, int64_t rounds,
                    void (*put)(Output *, const BattleRound *)) {
  for (BattleRound round = skm_battle_begin(battle);
       round.number < rounds && round.number < MOST_LOGGED_ROUNDS;) {
    skm_battle_fight_round(battle, &round);
    put(output, &round);
  }
}

static void put_json(Job *job, const skm_battle *battle, const skm_battle_result *result) {
  static const char *const outcomes[] = {"victory", "game_over", "stalemate"};
  char line[256];
  char *end = append(append(line, "{\"outcome\": \""), outcomes[result->outcome]);
  end = append(end, "\", \"rounds\": ");
  end = result->outcome == SKM_BATTLE_STALEMATE ? append(end, "null") : append_whole(end, result->rounds);
  end = append(append(end, ", \"hero_hp\": "), hp_text(result->hero_hp).text);
  end = append_whole(append(end, ", \"monster_hp\": "), result->monster_hp);
  end = append_whole(append(end, ", \"potions\": "), result->potions);
  skm_put_bytes(&job->output, line, (size_t)(end - line));
  if (job->options.log) {
    skm_put(&job->output, ", \"log\": [");
    put_log(&job->output, battle, result->rounds, put_round_json);
    skm_put(&job->output, "]");
  }
  skm_put(&job->output, "}\n");
}

static void put_text(Job *job, const skm_battle *battle, const skm_battle_result *result) {
  if (job->options.log) {
    put_log(&job->output, battle, result->rounds, put_round);
    if (result->rounds > MOST_LOGGED_ROUNDS)
      skm_put_format(&job->output, "The log stops after %d rounds.\n", MOST_LOGGED_ROUNDS);
  }
  if (result->outcome == SKM_BATTLE_STALEMATE) {
    skm_put(&job->output, "Stalemate\n");
    return;
  }
  char line[64];
  char *end =
      result->outcome == SKM_BATTLE_VICTORY ? append(line, "Victory in ") : append(line, "Game Over in ");
  end = append(append_whole(end, result->rounds), " rounds\n");
  skm_put_bytes(&job->output, line, (size_t)(end - line));
}

bool skm_battle_answer(Job *job, const BattleRecord *record) {
  const int64_t *values = record->values;
  skm_battle battle = {values[HERO_HP],    values[HERO_ATTACK],    values[HERO_DEFENCE],   values[POTIONS],
                       values[MONSTER_HP], values[MONSTER_ATTACK], values[MONSTER_DEFENCE]};
  skm_battle_result result = skm_battle_outcome_of(&battle);
  if (job->options.json)
    put_json(job, &battle, &result);
  else
    put_text(job, &battle, &result);
  return job_is_writing(job);
}
