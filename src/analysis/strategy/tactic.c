#include "analysis/strategy/tactic.h"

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
  return fight->fighter_count <= MOST_NAMED_FIGHTERS && fits_in_formula(key) && !skm_given_hides(key) &&
         skm_names_find(&fight->model->names[SKM_KIND_PARAM], key) == SKM_NONE;
}

static bool is_usable(const skm_fight *fight, skm_kind kind, int index) {
  return fits_in_formula(fight->model->names[kind].names[index].key);
}

/* Whether a formula can read what a fighter's cell holds, and then the clue for it. */
static bool fighter_clue(const skm_fight *fight, const CellInfo *info, Clue *clue) {
  *clue = (Clue){info->kind == CELL_STAT ? CLUE_STAT : CLUE_STATUS, info->fighter, (uint32_t)info->subject};
  if (!info->varies || (uint32_t)info->fighter >= fight->fighter_count)
    return false;
  if (info->kind == CELL_STAT)
    return !fight->stats[info->subject]->modified && is_usable(fight, SKM_KIND_STAT, info->subject);
  return info->kind == CELL_STATUS && is_usable(fight, SKM_KIND_STATUS, info->subject);
}

static void add_clue(Clue *clues, uint32_t *count, Clue clue) {
  if (*count < MOST_CLUES)
    clues[(*count)++] = clue;
}

uint32_t skm_list_clues(const Study *study, const Role *role, Clue clues[MOST_CLUES]) {
  const skm_fight *fight = study->fight;
  uint32_t count = 0;
  Clue clue;
  for (const CellInfo *info = fight->cells; info < fight->cells + fight->state_size; info++) {
    if (fighter_clue(fight, info, &clue) && clue.fighter == (int)role->first)
      add_clue(clues, &count, (Clue){clue.kind, SKM_NONE, clue.subject});
    if (info->varies && info->kind == CELL_SHARED && is_usable(fight, SKM_KIND_SHARED, info->subject))
      add_clue(clues, &count, (Clue){CLUE_SHARED, SKM_NONE, (uint32_t)info->subject});
    if (info->varies && info->kind == CELL_ROUND && fight->round_period <= 1)
      add_clue(clues, &count, (Clue){CLUE_ROUND, SKM_NONE, 0});
  }
  add_clue(clues, &count, (Clue){CLUE_STANDING, SKM_NONE, SKM_MONSTERS});
  add_clue(clues, &count, (Clue){CLUE_STANDING, SKM_NONE, SKM_HEROES});
  for (const CellInfo *info = fight->cells; info < fight->cells + fight->state_size; info++)
    if (fighter_clue(fight, info, &clue) && (clue.fighter != (int)role->first || role->size > 1) &&
        skm_can_name_fighter(fight, (uint32_t)clue.fighter))
      add_clue(clues, &count, clue);
  return count;
}

/* A scene holds only the state, and a row that never changes lies past it. */
static double content_of(const Scene *scene, Cell cell) {
  return (cell < scene->fight->state_size ? scene->cells : scene->fight->start)[cell];
}

double skm_clue_value(Clue clue, const Scene *scene, uint32_t target) {
  const skm_fight *fight = scene->fight;
  uint32_t fighter = clue.fighter == SKM_NONE ? scene->chooser : (uint32_t)clue.fighter;
  switch (clue.kind) {
  case CLUE_STAT: return content_of(scene, fight->stats[clue.subject]->row + fighter);
  case CLUE_STATUS: return content_of(scene, fight->statuses[clue.subject]->clocks + fighter) != 0;
  case CLUE_SHARED: return content_of(scene, fight->shared[clue.subject]->row);
  case CLUE_STANDING: return content_of(scene, fight->standing + clue.subject);
  case CLUE_ROUND: return content_of(scene, fight->round);
  case CLUE_TARGET_HP: return content_of(scene, fight->hp + target);
  default:
    return 100 * content_of(scene, fight->hp + target) / fmax(content_of(scene, fight->max_hp + target), 1);
  }
}

static double preference(Aim aim, const Scene *scene, uint32_t target) {
  if (aim == AIM_ANY || aim == AIM_NAMED)
    return 0;
  Clue clue = {aim == AIM_MOST_HURT ? CLUE_TARGET_PERCENT : CLUE_TARGET_HP, SKM_NONE, 0};
  return skm_clue_value(clue, scene, target) * (aim == AIM_STRONGEST ? 1 : -1);
}

uint32_t skm_intent_move(Intent intent, const Scene *scene) {
  uint32_t best = scene->move_count;
  double most = 0;
  for (uint32_t i = 0; i < scene->move_count; i++) {
    Move move = scene->moves[i];
    if (move.slot != intent.slot || (intent.aim == AIM_NAMED && move.target != intent.named))
      continue;
    double liking = preference(intent.aim, scene, move.target);
    if (best == scene->move_count || liking > most) {
      best = i;
      most = liking;
    }
  }
  return best;
}

/* The next move after `move` that an intent likes just as much, or `move_count`. An action's moves are listed
 * together. */
static uint32_t next_tied(Intent intent, const Scene *scene, uint32_t move) {
  const Move *moves = scene->moves;
  for (uint32_t i = move + 1;
       intent.aim != AIM_NAMED && i < scene->move_count && moves[i].slot == intent.slot; i++)
    if (preference(intent.aim, scene, moves[i].target) == preference(intent.aim, scene, moves[move].target))
      return i;
  return scene->move_count;
}

double skm_intent_worth(Intent intent, const Scene *scene, uint32_t first, const double *worths) {
  double sum = 0;
  double count = 0;
  for (uint32_t move = first; move < scene->move_count; move = next_tied(intent, scene, move)) {
    sum += worths[move];
    count++;
  }
  return sum / count;
}

uint32_t skm_intent_draw(Intent intent, const Scene *scene, uint32_t first, uint64_t *stream) {
  uint32_t drawn = first;
  uint32_t seen = 1;
  for (uint32_t move = next_tied(intent, scene, first); move < scene->move_count;
       move = next_tied(intent, scene, move))
    if (random_below(stream, ++seen) == 0)
      drawn = move;
  return drawn;
}

/* A condition on the target only ever caps what the aim makes least, so it can be tested after aiming. */
uint32_t skm_tactic_move(const Tactic *tactic, const Scene *scene) {
  uint32_t move = skm_intent_move(tactic->intent, scene);
  for (uint32_t i = 0; i < tactic->condition_count && move < scene->move_count; i++) {
    const Condition *condition = &tactic->conditions[i];
    double value = skm_clue_value(condition->clue, scene, scene->moves[move].target);
    if (value < condition->low || value > condition->high)
      return scene->move_count;
  }
  return move;
}
