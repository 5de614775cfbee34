#include "analysis/strategy/casebook.h"

#include "base/random.h"
#include <math.h>
#include <string.h>

/* Work is counted in plain turns. */
enum { PILOT_FIGHTS = 50, PILOT_WORK = 200000, MOST_FIGHTS = 20000, GATHERING_WORK = 4000000 };
enum { RATING_WORK = 16000000, FEWEST_CASE_ROLLOUTS = 2 };
enum { MOST_KEY_BYTES = 64 << 20 };

typedef struct Gathering {
  Casebook *book;
  Conduct conduct;
  Playout *playout;
  Playout *probe; /* asks the written tactics, which only a game's program tells of */
  double *key;
  double keep, weight; /* the chance that a choice is noted, and what it then counts for */
  uint64_t thinning;   /* a stream */
  double choices, moves, wins, stalls;
} Gathering;

Casebook skm_casebook_open(Study *study) {
  return (Casebook){.study = study,
                    .cases = {.allocator = &study->arena.allocator,
                              .key_size = (study->fight->state_size + 1) * sizeof(double),
                              .value_size = sizeof(Case)}};
}

void skm_casebook_close(Casebook *book) {
  VEC_FREE(book->cases.allocator, book->moves);
  VEC_FREE(book->cases.allocator, book->plays);
  VEC_FREE(book->cases.allocator, book->worths);
  skm_key_table_free(&book->cases);
}

Scene skm_casebook_scene(const Casebook *book, size_t number) {
  const Case *met = case_in(book, number);
  return (Scene){book->study->fight, key_table_key(&book->cases, number), stop_fighter(met->position.stop),
                 book->moves.items + met->first, met->move_count};
}

void skm_casebook_load(const Casebook *book, size_t number, Machine *machine) {
  skm_machine_load(machine, key_table_key(&book->cases, number), &case_in(book, number)->position);
}

static Move pass_move(const Machine *machine) {
  const skm_fight *fight = machine->fight;
  return (Move){(uint32_t)fight->fighters[stop_fighter(machine->position.stop)].about.action_count,
                fight->fighter_count};
}

static bool add_moves(Casebook *book, Case *met, const Machine *machine) {
  const skm_allocator *allocator = book->cases.allocator;
  *met = (Case){.position = machine->position, .first = book->moves.count, .move_count = machine->move_count};
  for (uint32_t i = 0; i <= machine->move_count; i++)
    if (!VEC_PUSH(allocator, book->moves, i < machine->move_count ? machine->moves[i] : pass_move(machine)) ||
        !VEC_PUSH(allocator, book->plays, 0) || !VEC_PUSH(allocator, book->worths, NAN))
      return false;
  return true;
}

static bool note_choice(Gathering *gathering, uint32_t choice) {
  Casebook *book = gathering->book;
  const Machine *machine = &gathering->playout->machine;
  if (machine->moves[0].slot == pass_move(machine).slot)
    return true;
  gathering->choices++;
  gathering->moves += machine->move_count;
  if (random_fraction(&gathering->thinning) >= gathering->keep)
    return true;
  memcpy(gathering->key, machine->cells, machine->fight->state_size * sizeof(double));
  /* With rollouts each meeting is a case of its own, so that a common state gets its share of them. */
  gathering->key[machine->fight->state_size] =
      book->for_rollouts ? (double)book->cases.count : machine->position.stop;
  Case *met = skm_key_table_reach(&book->cases, gathering->key);
  if (!met || (met->move_count == 0 && !add_moves(book, met, machine)))
    return skm_fail_memory(book->study->error);
  met->weight += gathering->weight;
  book->plays.items[met->first + choice] += gathering->weight;
  return true;
}

static bool ask_written_tactics(const Gathering *gathering, uint32_t *choice) {
  const Machine *machine = &gathering->playout->machine;
  Machine *probe = &gathering->probe->machine;
  skm_machine_load(probe, machine->cells, &machine->position);
  skm_machine_cue(probe);
  Halt halt = skm_machine_run(probe);
  for (uint32_t i = 0; halt == HALT_DECIDED && i < machine->move_count; i++)
    if (machine->moves[i].slot == probe->decision.slot && machine->moves[i].target == probe->decision.target)
      *choice = i;
  return halt != HALT_FAILED;
}

/* Lists the moves, and gives their count for a pass. */
static bool decide(const Gathering *gathering, int role, uint32_t *choice) {
  Machine *machine = &gathering->playout->machine;
  uint32_t chooser = stop_fighter(machine->position.stop);
  const TacticList *lists = gathering->conduct.lists;
  if (!lists &&
      (gathering->conduct.tactics == SKM_TACTICS_BEST || fighter_plays_perfectly(machine->fight, chooser)))
    return skm_playout_choose(gathering->playout, choice);
  if (!skm_machine_list_moves(machine))
    return false;
  *choice = machine->move_count;
  if (!lists)
    return ask_written_tactics(gathering, choice);
  Scene scene = {machine->fight, machine->cells, chooser, machine->moves, machine->move_count};
  for (uint32_t i = 0; i < lists[role].count && *choice == machine->move_count; i++) {
    const Tactic *rule = &lists[role].rules[i];
    if ((*choice = skm_tactic_move(rule, &scene)) < machine->move_count)
      *choice = skm_intent_draw(rule->intent, &scene, *choice, &gathering->playout->policy_stream);
  }
  return true;
}

static bool play_fight(Gathering *gathering, uint64_t number) {
  const Study *study = gathering->book->study;
  Machine *machine = &gathering->playout->machine;
  skm_playout_deal(gathering->playout, NULL, skm_study_key(study, number));
  Halt halt = HALT_STOP;
  while (halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN) {
    int role = choosing_role(study, machine->position.stop);
    uint32_t choice = 0;
    if (role == SKM_NONE) {
      halt = skm_playout_step(gathering->playout);
      continue;
    }
    if (!decide(gathering, role, &choice) || !note_choice(gathering, choice))
      return false;
    skm_machine_cue_move(machine, choice < machine->move_count ? machine->moves[choice] : pass_move(machine));
    halt = skm_machine_run(machine);
  }
  gathering->stalls += halt == HALT_TOO_LONG;
  gathering->wins += machine->position.stop == STOP_WIN;
  return halt != HALT_FAILED;
}

static double work_so_far(const Gathering *gathering) {
  return (double)skm_playout_work(gathering->playout);
}

/* Rollouts are played by the search player, whatever the conduct of the fights that the cases come from. */
static bool price_rollouts(Casebook *book) {
  const Study *study = book->study;
  Playout *playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error);
  bool ok = playout != NULL;
  uint64_t played = 0;
  for (; ok && played < PILOT_FIGHTS && skm_playout_work(playout) < PILOT_WORK; played++) {
    skm_outcome outcome = SKM_OPEN;
    skm_playout_deal(playout, NULL, skm_study_key(study, played));
    ok = skm_playout_finish(playout, &outcome);
  }
  if (ok) /* A rollout starts halfway through a fight, on average. */
    book->rollouts = 2.0 * RATING_WORK * study->player->source->options.effort * (double)played /
                     (double)skm_playout_work(playout);
  skm_playout_free(playout);
  return ok;
}

/* A few fights, with nothing noted, tell how many to play and what share of their choices to keep. */
static bool plan(Gathering *gathering, size_t most, uint64_t *fights) {
  Casebook *book = gathering->book;
  uint64_t played = 0;
  while (played < PILOT_FIGHTS && work_so_far(gathering) < PILOT_WORK)
    if (!play_fight(gathering, played++))
      return false;
  *fights = (uint64_t)fmin(1 + GATHERING_WORK * (double)played / work_so_far(gathering), MOST_FIGHTS);
  double wanted = fmin((double)most, (double)MOST_KEY_BYTES / (double)book->cases.key_size);
  double choices = fmax(gathering->choices, 1);
  if (book->for_rollouts)
    wanted = fmin(wanted, book->rollouts / FEWEST_CASE_ROLLOUTS / fmax(gathering->moves / choices, 1));
  gathering->keep = fmin(wanted * (double)played / choices / (double)*fights, 1);
  gathering->weight = 1 / (gathering->keep * (double)*fights);
  gathering->wins = gathering->stalls = 0;
  book->is_thinned |= gathering->keep < 1;
  return true;
}

static bool play_fights(Gathering *gathering, size_t most) {
  const Study *study = gathering->book->study;
  Progress progress = source_progress(study->player->source, "watching", 0);
  if (!plan(gathering, most, &progress.total))
    return false;
  for (; progress.done < progress.total; progress.done++)
    if (!skm_progress_report(&progress, study->error) || !play_fight(gathering, progress.done))
      return false;
  gathering->book->stalls = gathering->stalls / (double)progress.total;
  gathering->book->success = for_studied_side(study, gathering->wins / (double)progress.total);
  return true;
}

bool skm_casebook_gather(Casebook *book, Conduct conduct, size_t most) {
  Study *study = book->study;
  Gathering gathering = {
      .book = book, .conduct = conduct, .thinning = ~skm_study_key(study, book->cases.count)};
  gathering.key = skm_arena_allocate(&study->arena, 1, book->cases.key_size);
  if (!gathering.key)
    return skm_fail_memory(study->error);
  bool ok = (!book->for_rollouts || price_rollouts(book)) &&
            (gathering.playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error)) &&
            (gathering.probe = skm_playout_create(study->player->source, FOR_PLAYING, study->error));
  if (ok) {
    gathering.probe->machine.pauses = gathering.probe->machine.halts_on_decision = true;
    ok = play_fights(&gathering, most);
  }
  skm_playout_free(gathering.playout);
  skm_playout_free(gathering.probe);
  return ok;
}
