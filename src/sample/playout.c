#include "sample/playout.h"

#include "base/random.h"

/* Room after a playout, so that two threads never write to one cache line. */
enum { SPARE_BYTES = 128 };

enum { WORK_TO_START = 2 };

Playout *skm_playout_create(const PolicySource *source, Purpose purpose, skm_error *error) {
  const skm_fight *fight = source->fight;
  size_t measures = fight->model->names[SKM_KIND_MEASURE].count;
  size_t arrays = measures * sizeof(double) + (source->policy ? skm_activations_size(source->policy) : 0);
  Playout *playout = skm_allocate(source_allocator(source), 1, sizeof *playout + arrays + SPARE_BYTES);
  if (!playout) {
    skm_fail_memory(error);
    return NULL;
  }
  playout->source = source;
  playout->measures = (double *)(playout + 1);
  if (source->policy)
    skm_activations_place(&playout->activations, source->policy, playout->measures + measures);
  if (!skm_machine_init(&playout->machine, fight, purpose, source_allocator(source), error)) {
    skm_playout_free(playout);
    return NULL;
  }
  skm_machine_seat(&playout->machine, source->perfect, SKM_HEROES);
  playout->machine.max_turns = (uint32_t)source->options.max_turns;
  return playout;
}

void skm_playout_free(Playout *playout) {
  if (!playout)
    return;
  skm_machine_free(&playout->machine);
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
  const Solution *solution = playout->source->solution;
  StateKey key = 0;
  return skm_solution_find(solution, &playout->machine, &key)
             ? skm_solution_best(solution, key)
             : random_below(&playout->policy_stream, playout->machine.move_count);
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

bool skm_playout_try(Playout *playout, const Machine *at, Move move, uint64_t key) {
  skm_playout_deal(playout, at, key);
  skm_machine_cue_move(&playout->machine, move);
  Halt halt = skm_machine_run(&playout->machine);
  skm_outcome outcome = SKM_OPEN;
  return halt == HALT_STOP ? skm_playout_finish(playout, &outcome) : halt != HALT_FAILED;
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
