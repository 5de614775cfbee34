/* An enemy's action patterns as tactics.
 *
 * The engine keeps the patterns that are usable and whose condition holds, and weighs each by how near its
 * rating is to the best of them. That is one rule for each rating that can be the best, highest first. */
#include "import/rpgmaker/game.h"
#include <limits.h>
#include <string.h>

enum { RATING_RANGE = 3 };

/* MV chooses before it counts the turn, so its first round is turn 0. */
static const char *turn_test(const RmGame *game, const char *who, int first, int period) {
  int lag = game->is_mz ? 0 : 1;
  const char *turn = game->is_timed ? skm_say(game->draft, "%s.turn", who) : "round";
  if (period == 0)
    return skm_say(game->draft, "%s == %d", turn, first + lag);
  const char *started = skm_say(game->draft, "%s >= %d", turn, (first > 1 ? first : 1) + lag);
  return period == 1
             ? started
             : skm_say(game->draft, "%s and %s %% %d == %d", started, turn, period, (first + lag) % period);
}

static const char *range_test(Draft *draft, const char *rate, SkillUse use) {
  return skm_join(
      draft, use.first > 0 ? skm_say(draft, "%s >= %s", rate, skm_percentage(draft, use.first)) : NULL,
      " and ", use.second < 1 ? skm_say(draft, "%s <= %s", rate, skm_percentage(draft, use.second)) : NULL);
}

/* The part of a pattern's condition that a round's events can change; NULL if there is none. */
static const char *changing_test(RmGame *game, const char *who, SkillUse use, bool with_usable) {
  Draft *draft = game->draft;
  const char *test = NULL;
  if (use.condition == ON_HP || use.condition == ON_MP)
    test = range_test(draft, skm_say(draft, "%s_rate(%s)", use.condition == ON_HP ? "hp" : "mp", who), use);
  else if (use.condition == ON_STATE)
    test = skm_rm_has_state(game, who, (int)use.first);
  else if (use.condition == ON_SWITCH)
    test = skm_say(draft, "%s != 0", skm_rm_setting(game, "switch", (int)use.first));
  return skm_join(draft, test, " and ", with_usable ? skm_rm_usable(game, use.skill, who, true) : NULL);
}

static const char *steady_test(const RmGame *game, const char *who, SkillUse use) {
  switch (use.condition) {
  case ON_TURN: return turn_test(game, who, (int)use.first, (int)use.second);
  case ON_PARTY_LEVEL: return skm_say(game->draft, "level >= %d", (int)use.first);
  default: return NULL;
  }
}

static bool may_act_again(const RmGame *game, const Battler *enemy) {
  if (!game->adds_actions)
    return false;
  FOR_EACH (const State, state, game->states)
    if (skm_rm_count_traits(state->traits, TRAIT_ACTION_PLUS))
      return true;
  return skm_rm_count_traits(enemy->traits, TRAIT_ACTION_PLUS) > 0;
}

/* The engine picks all of a round's actions as it starts, but `again` chooses afresh. So an enemy that may
 * act more than once notes beforehand which patterns hold. */
static bool is_noted(RmGame *game, const Battler *enemy, int index) {
  return may_act_again(game, enemy) && changing_test(game, "self", enemy->uses[index], true);
}

void skm_rm_add_tactic_stats(RmGame *game, const Battler *enemy, Text *stats) {
  for (int i = 0; i < enemy->use_count; i++)
    if (is_noted(game, enemy, i))
      skm_add(game->draft, stats, "pattern_%d: 0\n", i + 1);
}

static const char *pattern_test(RmGame *game, const Battler *enemy, int index, bool with_usable) {
  SkillUse use = enemy->uses[index];
  return skm_join(game->draft, steady_test(game, "self", use), " and ",
                  is_noted(game, enemy, index) ? skm_say(game->draft, "self.pattern_%d", index + 1)
                                               : changing_test(game, "self", use, with_usable));
}

/* The weight of the skill of pattern `first` when `best` is the best rating; NULL if it is not the first of
 * that skill's patterns to take part. */
static const char *weight_of(RmGame *game, const Battler *enemy, int first, int best) {
  Draft *draft = game->draft;
  Text terms = {0};
  for (int i = 0; i < enemy->use_count; i++) {
    int weight = enemy->uses[i].rating - best + RATING_RANGE;
    bool takes_part =
        enemy->uses[i].skill == enemy->uses[first].skill && weight > 0 && weight <= RATING_RANGE;
    if (i <= first && takes_part != (i == first))
      return NULL;
    if (!takes_part)
      continue;
    const char *test = pattern_test(game, enemy, i, false);
    skm_add_item(draft, &terms, " + ",
                 test ? skm_say(draft, "%d * (%s)", weight, test) : skm_numeral(draft, weight));
  }
  return text_of(terms);
}

/* Returns whether the rule always fires. */
static bool write_rule(RmGame *game, const Battler *enemy, int best, Text *text) {
  Draft *draft = game->draft;
  Text tests = {0}, weights = {0};
  bool always = false;
  for (int i = 0; i < enemy->use_count; i++) {
    if (enemy->uses[i].rating == best) {
      const char *test = pattern_test(game, enemy, i, true);
      always |= !test;
      skm_add_item(draft, &tests, " or ", test);
    }
    const char *weight = weight_of(game, enemy, i, best);
    if (weight)
      skm_add(draft, &weights, "%s: %s\n", enemy->uses[i].skill->enemy_label,
              strchr(weight, ',') ? skm_scalar(draft, weight) : weight);
  }
  if (!always)
    skm_add(draft, text, "      - if: %s\n", text_of(tests));
  skm_add_flow(draft, text, always ? 3 : 4, always ? "- use" : "use", "{}", weights);
  return always;
}

static int best_rating_below(const Battler *enemy, int ceiling) {
  int best = SKM_NONE;
  for (int i = 0; i < enemy->use_count; i++)
    if (enemy->uses[i].rating < ceiling && enemy->uses[i].rating > best)
      best = enemy->uses[i].rating;
  return best;
}

void skm_rm_write_tactics(RmGame *game, const Battler *enemy, Text *text) {
  Draft *draft = game->draft;
  for (int i = 1; i < enemy->use_count; i++)
    if (enemy->uses[i].skill->speed != enemy->uses[0].skill->speed && may_act_again(game, enemy))
      skm_rm_caveat(game, SEVERITY_SLIGHT, enemy->heading.title,
                    game->is_timed ? "its extra actions after one that it casts"
                                   : "the skill speed of its extra actions; only the first's counts");
  skm_add(draft, text, "    tactics:%s\n", enemy->use_count ? "" : " []");
  int best = best_rating_below(enemy, INT_MAX);
  while (best != SKM_NONE && !write_rule(game, enemy, best, text))
    best = best_rating_below(enemy, best);

  Text noting = {0};
  for (int i = 0; i < enemy->use_count; i++)
    if (is_noted(game, enemy, i))
      skm_add(draft, &noting, "\nself.pattern_%d = %s", i + 1,
              changing_test(game, "self", enemy->uses[i], true));
  if (noting.size && game->is_timed) {
    skm_add_entry(draft, text, 2, "on_turn", skm_say(draft, "start_turn()%s", noting.bytes));
  } else if (noting.size) {
    skm_add_entry(draft, text, 2, "on_start", skm_say(draft, "start_battle()%s", noting.bytes));
    skm_add_entry(draft, text, 2, "on_round_end", skm_say(draft, "end_round()%s", noting.bytes));
  }
}

const char *skm_rm_act_by_patterns(RmGame *game, const Battler *enemy) {
  Draft *draft = game->draft;
  Text script = {0}, ratings = {0}, weights = {0}, uses = {0};
  if (enemy->use_count == 0)
    return "";
  for (int i = 0; i < enemy->use_count; i++) {
    SkillUse use = enemy->uses[i];
    const char *test =
        skm_join(draft, steady_test(game, "a", use), " and ", changing_test(game, "a", use, true));
    const char *weight = skm_say(draft, "max(0, rating_%d - cutoff)", i + 1);
    skm_add(draft, &script, "let rating_%d = %s\n", i + 1,
            test ? skm_say(draft, "if %s then %d else %d", test, use.rating, -RATING_RANGE)
                 : skm_numeral(draft, use.rating));
    skm_add(draft, &ratings, ", rating_%d", i + 1);
    skm_add_item(draft, &weights, " + ", weight);
    skm_add(draft, &uses, "\nif ticket > 0 and ticket <= %s { use_%s(a, 0) }\nticket -= %s", weight,
            use.skill->word, weight);
  }
  return skm_say(
      draft, "%slet cutoff = max(0%s) - %d\n%s", text_of(script), text_of(ratings), RATING_RANGE,
      skm_block(draft, game->adds_actions ? "repeat 1 + a.actions_left" : NULL,
                skm_say(draft, "let ticket = between(1, max(1, %s))%s", text_of(weights), text_of(uses))));
}
