#include "sample/playout.h"

#include "base/random.h"
#include "solve/planning.h"

/* Room after a playout, so that two threads never write to one cache line. */
enum { SPARE_BYTES = 128 };

enum { WORK_TO_START = 2 };

Playout *skm_playout_create(const PolicySource *source, Purpose purpose, skm_error *error) {
  const skm_fight *fight = source->fight;
  size_t measures = fight->model->names[SKM_KIND_MEASURE].count;
  size_t arrays = (measures + fight->most_moves) * sizeof(double) +
                  (source->policy ? skm_activations_size(source->policy) : 0);
  Playout *playout = skm_allocate(source_allocator(source), 1, sizeof *playout + arrays + SPARE_BYTES);
  if (!playout) {
    skm_fail_memory(error);
    return NULL;
  }
  playout->source = source;
  playout->measures = (double *)(playout + 1);
  playout->chances = playout->measures + measures;
  if (source->policy)
    skm_activations_place(&playout->activations, source->policy, playout->chances + fight->most_moves);
  if (!skm_machine_init(&playout->machine, fight, purpose, source_allocator(source), error) ||
      (fight->model->commits_at_round_start &&
       !skm_machine_init(&playout->scratch, fight, FOR_SAMPLING, source_allocator(source), error))) {
    skm_playout_free(playout);
    return NULL;
  }
  skm_machine_seat(&playout->machine, source->perfect, SKM_HEROES);
  if (playout->scratch.block)
    skm_machine_seat(&playout->scratch, source->perfect, SKM_HEROES);
  playout->scratch.pauses = true;
  playout->machine.max_turns = (uint32_t)source->options.max_turns;
  return playout;
}

void skm_playout_free(Playout *playout) {
  if (!playout)
    return;
  skm_machine_free(&playout->machine);
  skm_machine_free(&playout->scratch);
  skm_release(source_allocator(playout->source), playout);
}

void skm_playout_deal(Playout *playout, const Machine *origin, uint64_t key) {
  playout->work += WORK_TO_START + fight_work(&playout->machine);
  skm_begin_fight(&playout->machine, origin, key);
  playout->policy_stream = key ^ UINT64_C(0x5EEDF00D5EEDF00D);
}

void skm_playout_begin(Playout *playout, uint64_t number) {
  const PolicySource *source = playout->source;
  skm_playout_deal(playout, source->origin, random_stream(source->options.seed, number));
}

/* A state is missing only past the solver's cut-off, which its error bound already allows for. */
static uint32_t choose_by_solution(Playout *playout) {
  const Machine *machine = &playout->machine;
  playout->scratch.error = machine->error;
  return skm_solution_play(playout->source->solution, machine, &playout->scratch, playout->chances)
             ? skm_draw_move(playout->chances, machine->move_count, &playout->policy_stream)
             : random_below(&playout->policy_stream, machine->move_count);
}

bool skm_playout_choose(Playout *playout, uint32_t *choice) {
  *choice = 0;
  if (!skm_machine_list_moves(&playout->machine))
    return false;
  const LearnedPolicy *policy = playout->source->policy;
  if (playout->machine.move_count > 1)
    *choice = policy ? skm_policy_choose(policy, &playout->machine, &playout->activations,
                                         &playout->policy_stream, &playout->work)
                     : choose_by_solution(playout);
  return true;
}

Halt skm_playout_step(Playout *playout) {
  Machine *machine = &playout->machine;
  Stop stop = machine->position.stop;
  uint32_t choice = 0;
  if (!stop_is_choice(stop) || !playout->source->perfect[stop_fighter(stop)])
    skm_machine_cue(machine);
  else if (skm_playout_choose(playout, &choice))
    skm_machine_cue_move(machine, machine->moves[choice]);
  else
    return HALT_FAILED;
  return skm_machine_run(machine);
}

bool skm_playout_finish(Playout *playout, skm_outcome *outcome) {
  const Position *position = &playout->machine.position;
  Halt halt = HALT_STOP;
  while (halt == HALT_STOP && stop_outcome(position->stop) == SKM_OPEN)
    halt = skm_playout_step(playout);
  *outcome = stop_outcome(position->stop);
  return halt != HALT_FAILED;
}

/* Goes through the round's commitments again, up to the chooser of `at`. */
static bool plan_anew(Playout *playout, const Machine *at) {
  const skm_fight *fight = at->fight;
  Machine *machine = &playout->machine;
  bool paused = machine->pauses;
  machine->pauses = true;
  bool ok = skm_rewind_plans(machine, machine);
  while (ok && machine->position.stop != at->position.stop &&
         stop_kind(machine->position.stop) == STOP_COMMIT) {
    Stop stop = machine->position.stop;
    if (side_of(fight, stop) == side_of(fight, at->position.stop) &&
        at->cells[fight->plans + stop_fighter(stop)] > 0)
      ok = skm_machine_list_moves(machine) && skm_commit_to(machine, skm_plan_made(machine, at));
    else
      ok = skm_playout_step(playout) != HALT_FAILED;
  }
  machine->pauses = paused;
  return ok && (machine->position.stop == at->position.stop ||
                skm_fail(machine->error, SKM_BAD_INPUT, NOWHERE,
                         "the fighter that is choosing can no longer make a plan"));
}

bool skm_playout_try(Playout *playout, const Machine *at, Move move, uint64_t key) {
  skm_playout_deal(playout, at, key);
  if (stop_kind(at->position.stop) == STOP_COMMIT && !plan_anew(playout, at))
    return false;
  skm_machine_cue_move(&playout->machine, move);
  Halt halt = skm_machine_run(&playout->machine);
  skm_outcome outcome = SKM_OPEN;
  return halt == HALT_STOP ? skm_playout_finish(playout, &outcome) : halt != HALT_FAILED;
}

bool skm_playout_goal(Playout *playout, double *goal) {
  Machine *machine = &playout->machine;
  *goal = machine->position.stop == STOP_WIN;
  return !machine->fight->model->goal || stop_outcome(machine->position.stop) == SKM_OPEN ||
         skm_machine_ask(machine, machine->fight->goal, goal);
}

bool skm_playout_measure(Playout *playout) {
  const skm_fight *fight = playout->source->fight;
  for (uint32_t measure = 0; measure < fight->model->names[SKM_KIND_MEASURE].count; measure++)
    if (!skm_machine_ask(&playout->machine, fight->measures + measure, &playout->measures[measure]))
      return false;
  return true;
}

uint64_t skm_playout_work(const Playout *playout) {
  return playout->work + fight_work(&playout->machine);
}
