/* The opening, and one typical fight under best play. */
#include "analysis/strategy/findings.h"
#include "base/key_table.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Work is counted in plain turns. */
enum { OPENING_FIGHTS = 2000, LINE_FIGHTS = 101, SEARCH_WORK = 1000000, MOST_RATED_MOVES = 200 };

/* Fights played one real choice of the studied fighters at a time. */
typedef struct ChoiceWalk {
  StrategyStudy *study;
  Playout *playout;
  Advice advice; /* see rate_choice */
  bool choosing; /* else the fight is over, or too long */
} ChoiceWalk;

static bool walk_on(ChoiceWalk *walk, Halt halt) {
  Machine *machine = &walk->playout->machine;
  walk->choosing = false;
  for (; halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN;
       halt = skm_playout_step(walk->playout)) {
    if (choosing_role(walk->study, machine->position.stop) == SKM_NONE)
      continue;
    if (!skm_machine_list_moves(machine))
      return false;
    if ((walk->choosing = machine->move_count > 1))
      return true;
  }
  return halt != HALT_FAILED;
}

static bool begin_walk(ChoiceWalk *walk, uint64_t number) {
  skm_playout_deal(walk->playout, NULL, skm_study_dice(walk->study, number));
  return walk_on(walk, HALT_STOP);
}

static bool is_within_budget(const ChoiceWalk *walk) {
  return skm_playout_work(walk->playout) < SEARCH_WORK;
}

/* Rates the choice that the walk has come to. Without `in_full`, only where that takes no rollouts. */
static bool rate_choice(ChoiceWalk *walk, bool in_full) {
  StrategyStudy *study = walk->study;
  const Machine *machine = &walk->playout->machine;
  if (!walk->advice.values && !skm_study_room_for_advice(study, &walk->advice))
    return false;
  for (uint32_t move = 0; move < machine->move_count; move++)
    walk->advice.values[move] = walk->advice.wins[move] = NAN;
  Advice wanted = in_full || study_is_exact(study) ? walk->advice : (Advice){.chances = walk->advice.chances};
  return skm_player_advise(study->player, machine, &wanted, study->error);
}

/* After rate_choice. */
static skm_strategy_move describe_move(const ChoiceWalk *walk, uint32_t number) {
  const Machine *machine = &walk->playout->machine;
  const skm_fight *fight = machine->fight;
  skm_strategy_move move = {.round = (int)machine->position.round,
                            .fighter = (int)stop_fighter(machine->position.stop),
                            .choice = skm_move_choice(fight, machine->position.stop, machine->moves[number]),
                            .win = walk->advice.wins[number],
                            .goal = fight->model->goal ? walk->advice.values[number] : NAN,
                            .mix = walk->advice.chances[number]};
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (machine_on_field(machine, fighter))
      *(fighter <= fight->heroes.last ? &move.heroes_hp : &move.monsters_hp) +=
          machine->cells[fight->hp + fighter];
  return move;
}

typedef struct OpeningCount {
  uint64_t count, fight;
} OpeningCount;

static bool find_commonest_opening(ChoiceWalk *walk, KeyTable *openings, OpeningCount *commonest,
                                   uint64_t *fights) {
  const Machine *machine = &walk->playout->machine;
  double *key = skm_arena_allocate(&walk->study->arena, 1, openings->key_size);
  if (!key)
    return skm_fail_memory(walk->study->error);
  for (; *fights < OPENING_FIGHTS && is_within_budget(walk); ++*fights) {
    if (!begin_walk(walk, *fights))
      return false;
    walk->playout->work += machine->fight->state_size / 4;
    if (!walk->choosing)
      continue;
    memcpy(key, machine->cells, machine->fight->state_size * sizeof(double));
    skm_hide_enemy_plans(machine, key);
    key[machine->fight->state_size] = machine->position.stop;
    OpeningCount *seen = skm_key_table_reach(openings, key);
    if (!seen)
      return skm_fail_memory(walk->study->error);
    *seen = (OpeningCount){seen->count + 1, *fights};
    if (seen->count > commonest->count)
      *commonest = *seen;
  }
  return true;
}

/* Of moves that are as good, the one that best play makes more often. */
static bool ranks_above(const StrategyStudy *study, const skm_strategy_move *move,
                        const skm_strategy_move *other) {
  double lead =
      for_studied_side(study, isnan(move->goal) ? move->win - other->win : move->goal - other->goal);
  return fabs(lead) > 1e-9 * study->value_unit ? lead > 0 : move->mix > other->mix;
}

static bool rate_opening(ChoiceWalk *walk, skm_strategy *strategy) {
  uint32_t count = walk->playout->machine.move_count;
  skm_strategy_move *ranked = ARENA_NEW(&strategy->arena, skm_strategy_move, count);
  if (!ranked)
    return skm_fail_memory(walk->study->error);
  if (!rate_choice(walk, true))
    return false;
  for (uint32_t number = 0; number < count; number++) {
    skm_strategy_move move = describe_move(walk, number);
    uint32_t place = number;
    for (; place > 0 && ranks_above(walk->study, &move, &ranked[place - 1]); place--)
      ranked[place] = ranked[place - 1];
    ranked[place] = move;
  }
  strategy->opening = ranked;
  strategy->opening_count = count;
  return true;
}

bool skm_find_opening(StrategyStudy *study, skm_strategy *strategy) {
  ChoiceWalk walk = {.study = study,
                     .playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error)};
  KeyTable openings = {.allocator = &study->arena.allocator,
                       .key_size = (study->fight->state_size + 1) * sizeof(double),
                       .value_size = sizeof(OpeningCount)};
  OpeningCount commonest = {0};
  uint64_t fights = 0;
  bool ok = walk.playout && find_commonest_opening(&walk, &openings, &commonest, &fights);
  if (ok && commonest.count > 0) {
    strategy->summary.opening_share = (double)commonest.count / (double)fights;
    ok = begin_walk(&walk, commonest.fight);
    if (ok && (study_is_exact(study) || walk.playout->machine.move_count <= MOST_RATED_MOVES))
      ok = rate_opening(&walk, strategy);
  }
  skm_key_table_free(&openings);
  skm_playout_free(walk.playout);
  return ok;
}

static bool play_line(ChoiceWalk *walk, uint64_t number, bool keeps_moves, skm_strategy *strategy) {
  Machine *machine = &walk->playout->machine;
  strategy->line_count = 0;
  strategy->summary.line_cut_short = false;
  if (!begin_walk(walk, number))
    return false;
  while (walk->choosing) {
    uint32_t choice = 0;
    if (!skm_playout_choose(walk->playout, &choice))
      return false;
    strategy->summary.line_cut_short = strategy->line_count == MOST_LINE_MOVES;
    if (keeps_moves && !strategy->summary.line_cut_short) {
      if (!rate_choice(walk, false))
        return false;
      strategy->line[strategy->line_count++] = describe_move(walk, choice);
    }
    skm_machine_cue_move(machine, machine->moves[choice]);
    if (!walk_on(walk, skm_machine_run(machine)))
      return false;
  }
  strategy->summary.line_outcome = stop_outcome(machine->position.stop);
  strategy->summary.line_rounds = (int)machine->position.round;
  return true;
}

typedef struct FightLength {
  uint32_t turns, number;
} FightLength;

static int by_length(const void *left, const void *right) {
  const FightLength *first = left;
  const FightLength *second = right;
  if (first->turns != second->turns)
    return first->turns < second->turns ? -1 : 1;
  return (first->number > second->number) - (first->number < second->number);
}

/* Typical is the middle one by length, among the fights that go the studied side's way if any do. */
static bool play_typical_line(ChoiceWalk *walk, skm_strategy *strategy) {
  skm_outcome wanted = walk->study->side == SKM_HEROES ? SKM_WIN : SKM_LOSS;
  FightLength kinds[2][LINE_FIGHTS]; /* by whether they went that way */
  uint32_t counts[2] = {0, 0};
  for (uint32_t number = 0; number < LINE_FIGHTS && (number == 0 || is_within_budget(walk)); number++) {
    if (!play_line(walk, number, false, strategy))
      return false;
    int kind = strategy->summary.line_outcome == wanted;
    kinds[kind][counts[kind]++] = (FightLength){walk->playout->machine.position.turns, number};
  }
  int kind = counts[1] > 0;
  qsort(kinds[kind], counts[kind], sizeof(FightLength), by_length);
  return play_line(walk, kinds[kind][counts[kind] / 2].number, true, strategy);
}

bool skm_find_best_line(StrategyStudy *study, skm_strategy *strategy) {
  ChoiceWalk walk = {.study = study,
                     .playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error)};
  bool ok = walk.playout && play_typical_line(&walk, strategy);
  skm_playout_free(walk.playout);
  return ok;
}
