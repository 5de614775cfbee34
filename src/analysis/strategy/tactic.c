#include "analysis/strategy/tactic.h"

#include "base/assert.h"
#include "base/random.h"
#include "base/unicode.h"
#include "script/binder.h"
#include "script/lexer.h"
#include <math.h>
#include <string.h>

static bool fits_in_formula(const char *key) {
  static const char *const taken[] = {"if", "then", "else", "and", "or", "not", "true", "false", "shared"};
  for (size_t i = 0; i < COUNT_OF(taken); i++)
    if (strcmp(key, taken[i]) == 0)
      return false;
  size_t size = strlen(key);
  Dice dice;
  if (size == 0 || (*key >= '0' && *key <= '9') || skm_dice_read(key, size, &dice))
    return false;
  for (size_t at = 0, length = 0; at < size; at += length) {
    int32_t character = 0;
    length = skm_utf8_decode(key + at, size - at, &character);
    if (length == 0 || !skm_is_name_character(character))
      return false;
  }
  return true;
}

bool skm_can_name_fighter(const skm_fight *fight, uint32_t fighter) {
  const char *key = fight->fighter_names.names[fighter].key;
  return fight->fighter_count <= MOST_NAMED_FIGHTERS && fits_in_formula(key) && !skm_context_hides(key) &&
         skm_names_find(&fight->model->names[SKM_KIND_PARAM], key) == SKM_NONE;
}

static bool is_usable(const skm_fight *fight, skm_kind kind, int index) {
  return fits_in_formula(fight->model->names[kind].names[index].key);
}

/* Whether a formula can read what a fighter's cell holds, and then the feature for it. */
static bool fighter_feature(const skm_fight *fight, const CellInfo *info, RuleFeature *feature) {
  *feature = (RuleFeature){info->kind == CELL_STAT ? FEATURE_STAT : FEATURE_STATUS, info->fighter,
                           (uint32_t)info->subject};
  if (!info->varies || (uint32_t)info->fighter >= fight->fighter_count)
    return false;
  if (info->kind == CELL_STAT)
    return !fight->stats[info->subject]->modified && is_usable(fight, SKM_KIND_STAT, info->subject);
  return info->kind == CELL_STATUS && is_usable(fight, SKM_KIND_STATUS, info->subject);
}

/* A user's own name beats a built-in one. */
static bool is_free_name(const skm_fight *fight, const char *key) {
  return skm_names_find(&fight->model->names[SKM_KIND_PARAM], key) == SKM_NONE &&
         skm_names_find(&fight->fighter_names, key) == SKM_NONE &&
         skm_names_find(&fight->model->function_names, key) == SKM_NONE;
}

/* The same for the cells that tell of the moment: the round, the wave, the window and the role's hand. */
static bool context_feature(const skm_fight *fight, const Role *role, const CellInfo *info,
                            RuleFeature *feature) {
  *feature = (RuleFeature){.fighter = SKM_NONE};
  switch (info->kind) {
  case CELL_ROUND: feature->kind = FEATURE_ROUND; return fight->round_period <= 1;
  case CELL_WAVE: feature->kind = FEATURE_WAVE; return is_free_name(fight, "wave");
  case CELL_WAVE_ROUND:
    feature->kind = FEATURE_WAVE_ROUND;
    return fight->wave_round_period <= 1 && is_free_name(fight, "wave_round");
  case CELL_WINDOW_AMOUNT: feature->kind = FEATURE_AMOUNT; return true;
  case CELL_HAND:
    *feature = (RuleFeature){FEATURE_CARDS, SKM_NONE, (uint32_t)info->subject};
    return info->fighter == (int)role->first && is_usable(fight, SKM_KIND_ACTION, info->subject) &&
           is_free_name(fight, "cards") && is_free_name(fight, "hand");
  default: return false;
  }
}

static bool is_used_by_an_enemy(const StrategyStudy *study, int action) {
  const skm_fight *fight = study->fight;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (fight->fighters[fighter].about.side != study->side &&
        skm_action_slot(&fight->fighters[fighter].about, (uint32_t)action) != SKM_NONE)
      return is_free_name(fight, "using");
  return false;
}

static void add_feature(RuleFeature *features, uint32_t *count, RuleFeature feature) {
  if (*count < MOST_RULE_FEATURES)
    features[(*count)++] = feature;
}

uint32_t skm_list_features(const StrategyStudy *study, const Role *role,
                           RuleFeature features[MOST_RULE_FEATURES]) {
  const skm_fight *fight = study->fight;
  uint32_t count = 0;
  RuleFeature feature;
  for (const CellInfo *info = fight->cells; info < fight->cells + fight->state_size; info++) {
    if (fighter_feature(fight, info, &feature) && feature.fighter == (int)role->first)
      add_feature(features, &count, (RuleFeature){feature.kind, SKM_NONE, feature.subject});
    if (info->varies && info->kind == CELL_SHARED && is_usable(fight, SKM_KIND_SHARED, info->subject))
      add_feature(features, &count, (RuleFeature){FEATURE_SHARED, SKM_NONE, (uint32_t)info->subject});
    if (info->varies && context_feature(fight, role, info, &feature))
      add_feature(features, &count, feature);
  }
  add_feature(features, &count, (RuleFeature){FEATURE_STANDING, SKM_NONE, SKM_MONSTERS});
  add_feature(features, &count, (RuleFeature){FEATURE_STANDING, SKM_NONE, SKM_HEROES});
  for (const CellInfo *info = fight->cells; info < fight->cells + fight->state_size; info++)
    if (fighter_feature(fight, info, &feature) && (feature.fighter != (int)role->first || role->size > 1) &&
        skm_can_name_fighter(fight, (uint32_t)feature.fighter))
      add_feature(features, &count, feature);
  for (int action = 0; fight->has_reactions && action < skm_fight_count(fight, SKM_KIND_ACTION); action++)
    if (is_used_by_an_enemy(study, action) && is_usable(fight, SKM_KIND_ACTION, action))
      add_feature(features, &count, (RuleFeature){FEATURE_USING, SKM_NONE, (uint32_t)action});
  return count;
}

const char *skm_amount_word(const skm_fight *fight, const Role *role, uint32_t slot) {
  if (role_action(role, slot) == SKM_NONE)
    return "amount";
  Window window = fight->fighters[role->first].windows[slot];
  Traits scope = window.kind == WINDOW_NONE ? 0 : skm_window_scope(window);
  if (scope & TRAIT_READS(CONTEXT_AMOUNT))
    return "amount";
  return scope & TRAIT_READS(CONTEXT_DEALT) ? "dealt" : NULL;
}

/* A view holds only the state, and a row that never changes lies past it. */
static double content_of(const ChoiceView *view, Cell cell) {
  return (cell < view->fight->state_size ? view->cells : view->fight->start)[cell];
}

double skm_feature_value(RuleFeature feature, const ChoiceView *view, uint32_t target) {
  const skm_fight *fight = view->fight;
  uint32_t fighter = feature.fighter == SKM_NONE ? view->chooser : (uint32_t)feature.fighter;
  switch (feature.kind) {
  case FEATURE_STAT: return content_of(view, fight->stats[feature.subject]->row + fighter);
  case FEATURE_STATUS: return content_of(view, fight->statuses[feature.subject]->clocks + fighter) != 0;
  case FEATURE_SHARED: return content_of(view, fight->shared[feature.subject]->row);
  case FEATURE_STANDING: return content_of(view, fight->standing + feature.subject);
  case FEATURE_ROUND: return content_of(view, fight->round);
  case FEATURE_WAVE: return fight->wave_numbers[(uint32_t)content_of(view, fight->wave)];
  case FEATURE_WAVE_ROUND: return content_of(view, fight->wave_round);
  case FEATURE_CARDS: {
    const Fighter *holder = &fight->fighters[fighter];
    return content_of(view, holder->cards[skm_action_slot(&holder->about, feature.subject)] + SKM_HAND);
  }
  case FEATURE_AMOUNT: return content_of(view, fight->window + 1);
  case FEATURE_USING: return content_of(view, fight->action) == feature.subject + 1;
  case FEATURE_TARGET_HP: return content_of(view, fight->hp + target);
  default:
    return 100 * content_of(view, fight->hp + target) / fmax(content_of(view, fight->max_hp + target), 1);
  }
}

static double preference(Aim aim, const ChoiceView *view, uint32_t target) {
  if (aim == AIM_ANY || aim == AIM_NAMED)
    return 0;
  RuleFeature feature = {aim == AIM_MOST_HURT ? FEATURE_TARGET_PERCENT : FEATURE_TARGET_HP, SKM_NONE, 0};
  return skm_feature_value(feature, view, target) * (aim == AIM_STRONGEST ? 1 : -1);
}

uint32_t skm_aimed_move(AimedAction aimed, const ChoiceView *view) {
  ASSERT(view->move_count > 0);
  uint32_t best = view->move_count;
  double most = 0;
  for (uint32_t i = 0; i < view->move_count; i++) {
    Move move = view->moves[i];
    if (move.slot != aimed.slot || (aimed.aim == AIM_NAMED && move.target != aimed.named))
      continue;
    double liking = preference(aimed.aim, view, move.target);
    if (best == view->move_count || liking > most) {
      best = i;
      most = liking;
    }
  }
  return best;
}

/* The next move after `move` that an aimed action likes just as much, or `move_count`. An action's moves are
 * listed together. */
static uint32_t next_tied(AimedAction aimed, const ChoiceView *view, uint32_t move) {
  const Move *moves = view->moves;
  for (uint32_t i = move + 1; aimed.aim != AIM_NAMED && i < view->move_count && moves[i].slot == aimed.slot;
       i++)
    if (preference(aimed.aim, view, moves[i].target) == preference(aimed.aim, view, moves[move].target))
      return i;
  return view->move_count;
}

double skm_aimed_value(AimedAction aimed, const ChoiceView *view, uint32_t first, const double *values) {
  ASSERT(first < view->move_count);
  double sum = 0;
  double count = 0;
  for (uint32_t move = first; move < view->move_count; move = next_tied(aimed, view, move)) {
    sum += values[move];
    count++;
  }
  return sum / count;
}

uint32_t skm_aimed_draw(AimedAction aimed, const ChoiceView *view, uint32_t first, uint64_t *stream) {
  uint32_t drawn = first;
  uint32_t seen = 1;
  for (uint32_t move = next_tied(aimed, view, first); move < view->move_count;
       move = next_tied(aimed, view, move))
    if (random_below(stream, ++seen) == 0)
      drawn = move;
  return drawn;
}

bool skm_tactic_reads_target(const Tactic *tactic) {
  for (uint32_t i = 0; i < tactic->condition_count; i++) {
    RuleFeatureKind kind = tactic->conditions[i].feature.kind;
    if (kind == FEATURE_TARGET_HP || kind == FEATURE_TARGET_PERCENT)
      return true;
  }
  return tactic->aimed.aim == AIM_NAMED;
}

/* A condition on the target only ever caps what the aim makes least, so it can be tested after aiming. */
uint32_t skm_tactic_move(const Tactic *tactic, const ChoiceView *view) {
  uint32_t move = skm_aimed_move(tactic->aimed, view);
  for (uint32_t i = 0; i < tactic->condition_count && move < view->move_count; i++) {
    const RuleCondition *condition = &tactic->conditions[i];
    double value = skm_feature_value(condition->feature, view, view->moves[move].target);
    if (value < condition->low || value > condition->high)
      return view->move_count;
  }
  return move;
}
