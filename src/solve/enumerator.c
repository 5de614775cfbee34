#include "solve/enumerator.h"

#include <string.h>

/* A path at a draw is this, the state's cells, the live registers, the stack, and the candidates. */
typedef struct PathHeader {
  uint64_t settled;
  double base; /* that a roll is added to */
  Dice dice;
  uint32_t pc, round, stack_size, hook_depth, candidate_count, unused;
} PathHeader;

enum { HEADER_WORDS = sizeof(PathHeader) / sizeof(uint64_t), WORK_PER_PATH = 50 };

/* One enumeration. The order of turns runs another inside it for each fighter's score. */
typedef struct Search {
  Enumerator *enumerator;
  ArrivalFn arrive;
  void *context;
  Bag *next; /* the paths that have taken one draw more than those in hand */
  const BagItem *path;
} Search;

bool skm_enumerator_init(Enumerator *enumerator, const skm_fight *fight, Purpose purpose,
                         Resources *resources) {
  enumerator->resources = resources;
  if (!skm_machine_init(&enumerator->machine, fight, purpose, &resources->allocator, resources->error))
    return false;
  enumerator->machine.trace = &enumerator->trace;
  enumerator->machine.pauses = true;
  return true;
}

void skm_enumerator_free(Enumerator *enumerator) {
  Resources *resources = enumerator->resources;
  if (!resources)
    return;
  skm_machine_free(&enumerator->machine);
  for (int i = 0; i < 2; i++) {
    skm_bag_free(resources, &enumerator->paths[i]);
    skm_bag_free(resources, &enumerator->score_paths[i]);
  }
  skm_bag_free(resources, &enumerator->scores);
  skm_spreads_free(resources, &enumerator->spreads);
  skm_ranking_free(resources, &enumerator->ranking);
}

static const uint32_t *live_registers(const Machine *machine) {
  return machine->program->live + machine->program->sites[machine->pc].live;
}

static bool is_roll(Op op) {
  return op == OP_DICE || op == OP_ROLL || op == OP_BETWEEN;
}

static bool set_aside(const Search *search, Weight weight) {
  Resources *resources = search->enumerator->resources;
  const Machine *machine = &search->enumerator->machine;
  const uint32_t *live = live_registers(machine);
  size_t state_size = machine->fight->state_size;
  PathHeader header = {.settled = machine->trace->settled,
                       .pc = machine->pc,
                       .round = machine->position.round,
                       .stack_size = machine->stack_size,
                       .hook_depth = machine->hook_depth,
                       .candidate_count = machine->candidate_count};
  if (is_roll((Op)machine->program->code[machine->pc].op)) {
    header.base = machine->answer;
    header.dice = machine->dice;
  }
  uint64_t *words = skm_bag_draft(resources, search->next,
                                  HEADER_WORDS + state_size + live[0] + header.stack_size +
                                      2 * (size_t)header.candidate_count);
  if (!words)
    return false;
  memcpy(words, &header, sizeof header);
  memcpy(words += HEADER_WORDS, machine->cells, state_size * sizeof(double));
  words += state_size;
  for (uint32_t i = 1; i <= live[0]; i++)
    memcpy(words++, &machine->cells[live[i]], sizeof(double));
  memcpy(words, machine->stack, header.stack_size * sizeof(double));
  memcpy(words + header.stack_size, machine->candidates, header.candidate_count * sizeof(Candidate));
  weight.steps = machine->steps;
  return skm_bag_add(resources, search->next, weight);
}

/* Puts the machine back at the draw of the path in hand. Gives where the path keeps its candidates. */
static const uint64_t *take_up(const Search *search) {
  Machine *machine = &search->enumerator->machine;
  const uint64_t *words = search->path->words;
  size_t state_size = machine->fight->state_size;
  PathHeader header;
  memcpy(&header, words, sizeof header);
  machine->trace->settled = header.settled;
  machine->answer = header.base;
  machine->dice = header.dice;
  machine->pc = header.pc;
  machine->position.round = header.round;
  machine->position.turns = 0;
  machine->stack_size = header.stack_size;
  machine->hook_depth = header.hook_depth;
  machine->candidate_count = 0;
  machine->steps = search->path->weight.steps;
  memcpy(machine->cells, words += HEADER_WORDS, state_size * sizeof(double));
  words += state_size;
  const uint32_t *live = live_registers(machine);
  for (uint32_t i = 1; i <= live[0]; i++)
    memcpy(&machine->cells[live[i]], words++, sizeof(double));
  memcpy(machine->stack, words, header.stack_size * sizeof(double));
  return words + header.stack_size;
}

static bool run_on(const Search *search, Weight weight) {
  Machine *machine = &search->enumerator->machine;
  uint64_t steps = machine->work + machine->steps;
  Halt halt = skm_machine_run(machine);
  steps = machine->work + machine->steps - steps;
  if (halt == HALT_FAILED ||
      !spend(search->enumerator->resources, WORK_PER_PATH + machine->fight->state_size + 4 * steps))
    return false;
  return halt == HALT_DRAW ? set_aside(search, weight) : search->arrive(search->context, machine, weight);
}

/* Goes on from `pc` with one outcome of the draw in hand, which the machine has been given. */
static bool follow(const Search *search, uint32_t pc, double chance, uint32_t rounding) {
  Weight weight = search->path->weight;
  weight.chance = kept_possible(weight.chance * chance);
  weight.rounding = rounding_sum(weight.rounding, (uint64_t)rounding + 1);
  search->enumerator->machine.pc = pc;
  return run_on(search, weight);
}

static bool follow_roll(const Search *search, const Instruction *in) {
  Machine *machine = &search->enumerator->machine;
  const Spread *spread =
      skm_spread_of(search->enumerator->resources, &search->enumerator->spreads, machine->dice);
  if (!spread)
    return false;
  for (size_t total = spread->least; total <= spread->most; total++) {
    if (spread->chances[total] == 0)
      continue;
    take_up(search);
    machine->cells[in->a] = machine->answer + (double)total;
    if (!follow(search, machine->pc + 1, spread->chances[total], spread->rounding))
      return false;
  }
  return true;
}

static bool follow_chance(const Search *search, const Instruction *in) {
  const Machine *machine = &search->enumerator->machine;
  double chance = machine->cells[in->b];
  if (!follow(search, machine->pc + 1, chance, 0))
    return false;
  take_up(search);
  return follow(search, in->d, 1 - chance, 1);
}

static Candidate candidate_at(const uint64_t *words, size_t index) {
  Candidate candidate;
  memcpy(&candidate, words + 2 * index, sizeof candidate);
  return candidate;
}

static bool follow_pick(const Search *search, const Instruction *in, const uint64_t *candidates) {
  Machine *machine = &search->enumerator->machine;
  uint32_t count = (uint32_t)(search->path->words + search->path->size - candidates) / 2;
  double total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += candidate_at(candidates, i).weight;
  for (uint32_t i = 0; i < count; i++) {
    Candidate candidate = candidate_at(candidates, i);
    if (total > 0 && candidate.weight == 0)
      continue;
    take_up(search);
    machine->cells[in->a] = candidate.value;
    if (!follow(search, machine->pc + 1, total > 0 ? candidate.weight / total : 1.0 / count, count))
      return false;
  }
  return true;
}

static bool explore(Search search, Bag paths[2]);

static bool note_score(void *context, const Machine *machine, Weight weight) {
  Enumerator *enumerator = context;
  uint64_t *words = skm_bag_draft(enumerator->resources, &enumerator->scores, 1);
  if (!words)
    return false;
  memcpy(words, &machine->answer, sizeof machine->answer);
  return skm_bag_add(enumerator->resources, &enumerator->scores, weight);
}

static bool follow_one_order(void *context, const Candidate *order, uint32_t count, Weight weight) {
  const Search *search = context;
  Machine *machine = &search->enumerator->machine;
  take_up(search);
  skm_machine_queue(machine, order, count);
  return follow(search, machine->program->code[machine->pc].d + 1, weight.chance, weight.rounding);
}

/* Scores change nothing, and every path through one ends where the next begins. */
static bool follow_orders(Search *search, const Instruction *in) {
  Enumerator *enumerator = search->enumerator;
  skm_ranking_begin(&enumerator->ranking, enumerator->machine.fight->model->random_ties);
  enumerator->machine.pc++;
  for (uint32_t fighter = 0; fighter < in->b; fighter++) {
    skm_bag_clear(&enumerator->scores);
    if (!explore((Search){.enumerator = enumerator, .arrive = note_score, .context = enumerator},
                 enumerator->score_paths) ||
        !skm_ranking_enter(enumerator->resources, &enumerator->ranking, fighter, &enumerator->scores))
      return false;
  }
  return skm_ranking_tell(enumerator->resources, &enumerator->ranking, follow_one_order, search);
}

static bool branch(Search *search) {
  const Machine *machine = &search->enumerator->machine;
  const uint64_t *candidates = take_up(search);
  const Instruction *in = &machine->program->code[machine->pc];
  switch ((Op)in->op) {
  case OP_JUMP_UNLESS_CHANCE: return follow_chance(search, in);
  case OP_PICK: return follow_pick(search, in, candidates);
  case OP_ORDER: return follow_orders(search, in);
  default: return follow_roll(search, in);
  }
}

static bool explore(Search search, Bag paths[2]) {
  search.next = &paths[0];
  skm_bag_clear(search.next);
  if (!run_on(&search, (Weight){.chance = 1}))
    return false;
  while (search.next->count > 0) {
    const Bag *in_hand = search.next;
    search.next = &paths[in_hand == paths];
    skm_bag_clear(search.next);
    for (search.path = NULL; (search.path = bag_next(in_hand, search.path));)
      if (!branch(&search))
        return false;
  }
  return true;
}

bool skm_enumerate(Enumerator *enumerator, ArrivalFn arrive, void *context) {
  enumerator->trace.settled = 0;
  return explore((Search){.enumerator = enumerator, .arrive = arrive, .context = context}, enumerator->paths);
}
