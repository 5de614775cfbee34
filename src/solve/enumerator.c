/* The draws of a step form an acyclic graph, since every loop of a script counts its turns. The graph is
 * built first, with each distinct halted machine run once however many draws led to it. Chance then flows
 * through it in topological order (Kahn's algorithm). A graph that grows too large passes its chance on to
 * its frontier, which starts a new one. */
#include "solve/enumerator.h"

#include <string.h>

/* A path is this, then the live registers, the stack, and the candidates. */
typedef struct PathHeader {
  uint64_t settled;
  double answer; /* or what a roll is added to */
  Dice dice;
  Move decision;
  uint32_t state, pc, round;
  Stop stop; /* only at an end */
  uint32_t stack_size;
  uint16_t hook_depth, ends;
  uint32_t candidate_count, unused;
} PathHeader;

enum {
  HEADER_WORDS = (sizeof(PathHeader) + 7) / sizeof(uint64_t),
  WORK_PER_PATH = 25,
  USUAL_GRAPH_BYTES = 4 << 20,
  NO_STATE = INT32_MAX
};

typedef struct RollKey {
  uint64_t pc;
  double inputs[3];
} RollKey;

typedef struct RollPlace {
  uint32_t first, end;
} RollPlace;

/* One enumeration. Another runs inside it for each fighter's score in the order, and for a compound roll. */
typedef struct Exploration {
  Enumerator *enumerator;
  ArrivalFn arrive;
  void *context;
  PathGraph *graph;
  uint32_t node, state; /* in hand */
  size_t first_edge;    /* of that node */
} Exploration;

bool skm_enumerator_init(Enumerator *enumerator, const skm_fight *fight, Purpose purpose,
                         Resources *resources) {
  enumerator->resources = resources;
  enumerator->graph_bytes = USUAL_GRAPH_BYTES;
  enumerator->scores = weighted_set(resources, sizeof(double));
  enumerator->rolls.values = weighted_set(resources, sizeof(double));
  enumerator->rolls.known = (KeyTable){
      .allocator = &resources->allocator, .key_size = sizeof(RollKey), .value_size = sizeof(RollPlace)};
  for (int i = 0; i < 2; i++)
    enumerator->graphs[i] = enumerator->score_graphs[i] = enumerator->rolls.graphs[i] = (PathGraph){
        .states = {.allocator = &resources->allocator, .key_size = fight->state_size * sizeof(double)},
        .paths = {.allocator = &resources->allocator}};
  if (!skm_machine_init(&enumerator->machine, fight, purpose, &resources->allocator, resources->error))
    return false;
  enumerator->machine.trace = &enumerator->trace;
  enumerator->machine.pauses = enumerator->machine.halts_at_compound_rolls = true;
  return true;
}

static void free_graph(Resources *resources, PathGraph *graph) {
  skm_key_table_free(&graph->states);
  skm_key_table_free(&graph->paths);
  RELEASE(resources, graph->nodes);
  RELEASE(resources, graph->edges);
}

void skm_enumerator_free(Enumerator *enumerator) {
  Resources *resources = enumerator->resources;
  if (!resources)
    return;
  skm_machine_free(&enumerator->machine);
  for (int i = 0; i < 2; i++) {
    free_graph(resources, &enumerator->graphs[i]);
    free_graph(resources, &enumerator->score_graphs[i]);
    free_graph(resources, &enumerator->rolls.graphs[i]);
  }
  skm_key_table_free(&enumerator->rolls.known);
  skm_key_table_free(&enumerator->rolls.values);
  RELEASE(resources, enumerator->rolls.outcomes);
  skm_key_table_free(&enumerator->scores);
  RELEASE(resources, enumerator->draft);
  RELEASE(resources, enumerator->ready);
  skm_dice_cache_free(resources, &enumerator->dice_cache);
  skm_ranking_free(resources, &enumerator->ranking);
}

static const uint32_t *live_registers(const Machine *machine) {
  return machine->program->live + machine->program->sites[machine->pc].live;
}

static bool is_roll(Op op) {
  return op == OP_DICE || op == OP_ROLL || op == OP_BETWEEN;
}

/* Leaves out whatever could only tell equal paths apart. */
static void write_header(const Machine *machine, Halt halt, PathHeader *header) {
  memset(header, 0, HEADER_WORDS * sizeof(uint64_t));
  header->settled = machine->trace->settled;
  header->round = machine->position.round;
  header->ends = halt != HALT_DRAW;
  if (halt == HALT_DRAW) {
    header->stack_size = machine->stack_size;
    header->hook_depth = (uint16_t)machine->hook_depth;
    header->candidate_count = machine->candidate_count;
  }
  bool rolls = halt == HALT_DRAW && is_roll((Op)machine->program->code[machine->pc].op);
  if (rolls)
    header->dice = machine->dice;
  if (rolls || halt == HALT_SCORE || halt == HALT_ANSWER)
    header->answer = machine->answer;
  if (halt == HALT_DRAW || halt == HALT_SCORE)
    header->pc = machine->pc;
  if (halt == HALT_DECIDED)
    header->decision = machine->decision;
  header->stop = machine->position.stop;
}

static bool intern_state(const Exploration *run, uint32_t *state) {
  KeyTable *states = &run->graph->states;
  const double *cells = run->enumerator->machine.cells;
  size_t number = run->state;
  if ((number == NO_STATE || memcmp(key_table_key(states, number), cells, states->key_size) != 0) &&
      !skm_key_table_intern(states, cells, states->key_size, &number))
    return false;
  *state = (uint32_t)number;
  return true;
}

static bool intern_path(const Exploration *run, size_t words, size_t *node) {
  Enumerator *enumerator = run->enumerator;
  PathGraph *graph = run->graph;
  PathHeader *header = (PathHeader *)enumerator->draft.items;
  if (!intern_state(run, &header->state) ||
      !skm_key_table_intern(&graph->paths, header, words * sizeof(uint64_t), node))
    return skm_fail_memory(enumerator->resources->error);
  return *node < graph->nodes.count ||
         PUSH(enumerator->resources, graph->nodes, (PathNode){.ends = header->ends});
}

/* Finds or adds the node of the machine as it has halted. */
static bool set_aside(const Exploration *run, Halt halt, size_t *node) {
  static const uint32_t none_live[] = {0};
  Enumerator *enumerator = run->enumerator;
  const Machine *machine = &enumerator->machine;
  const uint32_t *live = halt == HALT_DRAW ? live_registers(machine) : none_live;
  if (!RESERVE(enumerator->resources, enumerator->draft,
               HEADER_WORDS + live[0] + machine->stack_size + 2 * (size_t)machine->candidate_count))
    return false;
  PathHeader *header = (PathHeader *)enumerator->draft.items;
  write_header(machine, halt, header);
  uint64_t *words = enumerator->draft.items + HEADER_WORDS;
  for (uint32_t i = 1; i <= live[0]; i++)
    memcpy(words++, &machine->cells[live[i]], sizeof(double));
  for (uint32_t i = 0; i < header->stack_size; i++)
    memcpy(words++, &machine->stack[i], sizeof(double));
  for (uint32_t i = 0; i < header->candidate_count; i++, words += 2)
    memcpy(words, &machine->candidates[i], sizeof(Candidate));
  if (!intern_path(run, (size_t)(words - enumerator->draft.items), node))
    return false;
  PathNode *found = &run->graph->nodes.items[*node];
  found->steps = machine->steps > found->steps ? machine->steps : found->steps;
  return true;
}

/* Puts the machine back at the node in hand, but for its candidates. Gives where it keeps those, until the
 * next node is added. */
static const uint64_t *take_up(Exploration *run) {
  Machine *machine = &run->enumerator->machine;
  const PathHeader *header = key_table_key(&run->graph->paths, run->node);
  const uint64_t *words = (const uint64_t *)header + HEADER_WORDS;
  run->state = header->state;
  machine->trace->settled = header->settled;
  machine->answer = header->answer;
  machine->dice = header->dice;
  machine->decision = header->decision;
  machine->pc = header->pc;
  machine->position.stop = header->stop;
  machine->position.round = header->round;
  machine->position.turns = 0;
  machine->stack_size = header->stack_size;
  machine->hook_depth = header->hook_depth;
  machine->candidate_count = 0;
  machine->steps = run->graph->nodes.items[run->node].steps;
  memcpy(machine->cells, key_table_key(&run->graph->states, header->state), run->graph->states.key_size);
  if (header->ends)
    return words;
  const uint32_t *live = live_registers(machine);
  for (uint32_t i = 1; i <= live[0]; i++)
    memcpy(&machine->cells[live[i]], words++, sizeof(double));
  for (uint32_t i = 0; i < header->stack_size; i++)
    memcpy(&machine->stack[i], words++, sizeof(double));
  return words;
}

static Halt run_on(Enumerator *enumerator) {
  Machine *machine = &enumerator->machine;
  uint64_t steps = machine->work + machine->steps;
  Halt halt = skm_machine_run(machine);
  steps = machine->work + machine->steps - steps;
  uint64_t work = WORK_PER_PATH + machine->fight->state_size / 2 + 4 * steps;
  return halt != HALT_FAILED && spend(enumerator->resources, work) ? halt : HALT_FAILED;
}

/* Goes on from `pc` with one outcome of the draw in hand, which the machine has been given. */
static bool follow(const Exploration *run, uint32_t pc, Weight weight) {
  Enumerator *enumerator = run->enumerator;
  PathGraph *graph = run->graph;
  enumerator->machine.pc = pc;
  enumerator->draws++;
  Halt halt = run_on(enumerator);
  size_t node = 0;
  if (halt == HALT_FAILED || !set_aside(run, halt, &node))
    return false;
  /* Faces that are only compared with something lead to the same node, one after another. */
  if (graph->edges.count > run->first_edge && graph->edges.items[graph->edges.count - 1].to == node) {
    PathEdge *last = &graph->edges.items[graph->edges.count - 1];
    last->chance += weight.chance;
    last->rounding = rounding_sum(rounding_max(last->rounding, weight.rounding), 1);
    return true;
  }
  graph->nodes.items[node].waiting++;
  return PUSH(enumerator->resources, graph->edges,
              (PathEdge){weight.chance, weight.rounding, (uint32_t)node});
}

static bool follow_roll(Exploration *run, const Instruction *in) {
  Machine *machine = &run->enumerator->machine;
  const DiceDistribution *roll =
      skm_dice_distribution(run->enumerator->resources, &run->enumerator->dice_cache, machine->dice);
  if (!roll)
    return false;
  for (size_t total = roll->least; total <= roll->most; total++) {
    if (roll->chances[total] == 0)
      continue;
    take_up(run);
    machine->cells[in->a] = machine->answer + (double)total;
    if (!follow(run, machine->pc + 1, (Weight){roll->chances[total], roll->rounding}))
      return false;
  }
  return true;
}

static bool follow_chance(Exploration *run, const Instruction *in) {
  const Machine *machine = &run->enumerator->machine;
  double chance = machine->cells[in->b];
  if (!follow(run, machine->pc + 1, (Weight){chance, 0}))
    return false;
  take_up(run);
  return follow(run, in->d, (Weight){1 - chance, 1});
}

static Candidate candidate_at(const uint64_t *words, size_t index) {
  Candidate candidate;
  memcpy(&candidate, words + 2 * index, sizeof candidate);
  return candidate;
}

static bool follow_pick(Exploration *run, const Instruction *in, const uint64_t *candidates) {
  Machine *machine = &run->enumerator->machine;
  uint32_t count = ((const PathHeader *)key_table_key(&run->graph->paths, run->node))->candidate_count;
  double total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += candidate_at(candidates, i).weight;
  for (uint32_t i = 0; i < count; i++) {
    Candidate candidate = candidate_at(take_up(run), i);
    if (total > 0 && candidate.weight == 0)
      continue;
    machine->cells[in->a] = candidate.value;
    if (!follow(run, machine->pc + 1, (Weight){total > 0 ? candidate.weight / total : 1.0 / count, count}))
      return false;
  }
  return true;
}

static bool explore(Exploration run, PathGraph graphs[2]);

static bool note_score(void *context, Machine *machine, Weight weight) {
  Enumerator *enumerator = context;
  return weighted_set_add(enumerator->resources, &enumerator->scores, &machine->answer, weight);
}

static bool follow_one_order(void *context, const Candidate *order, uint32_t count, Weight weight) {
  Exploration *run = context;
  Machine *machine = &run->enumerator->machine;
  take_up(run);
  skm_machine_queue(machine, order, count);
  return follow(run, machine->program->code[machine->pc].d + 1, weight);
}

/* Scores change nothing, and every path through one ends where the next begins. */
static bool follow_orders(Exploration *run, const Instruction *in) {
  Enumerator *enumerator = run->enumerator;
  skm_ranking_begin(&enumerator->ranking, enumerator->machine.fight->model->random_ties);
  enumerator->machine.pc++;
  for (uint32_t fighter = 0; fighter < in->b; fighter++) {
    skm_key_table_clear(&enumerator->scores);
    if (!explore((Exploration){.enumerator = enumerator, .arrive = note_score, .context = enumerator},
                 enumerator->score_graphs) ||
        !skm_ranking_enter(enumerator->resources, &enumerator->ranking, fighter, &enumerator->scores))
      return false;
  }
  return skm_ranking_tell(enumerator->resources, &enumerator->ranking, follow_one_order, run);
}

static bool note_roll(void *context, Machine *machine, Weight weight) {
  Enumerator *enumerator = context;
  return weighted_set_add(enumerator->resources, &enumerator->rolls.values, &machine->answer, weight);
}

static bool work_out_roll(Enumerator *enumerator, const RollKey *key, RollPlace *place) {
  enum { MOST_KEPT_OUTCOMES = 1 << 17 };
  CompoundRolls *rolls = &enumerator->rolls;
  if (rolls->outcomes.count > MOST_KEPT_OUTCOMES) {
    rolls->outcomes.count = 0;
    skm_key_table_clear(&rolls->known);
  }
  skm_key_table_clear(&rolls->values);
  enumerator->machine.pc++;
  if (!explore((Exploration){.enumerator = enumerator, .arrive = note_roll, .context = enumerator},
               rolls->graphs))
    return false;
  place->first = (uint32_t)rolls->outcomes.count;
  for (size_t i = 0; i < rolls->values.count; i++) {
    RollOutcome outcome = {*(const double *)key_table_key(&rolls->values, i), weight_at(&rolls->values, i)};
    if (!PUSH(enumerator->resources, rolls->outcomes, outcome))
      return false;
  }
  place->end = (uint32_t)rolls->outcomes.count;
  RollPlace *kept = skm_key_table_reach(&rolls->known, key);
  if (kept)
    *kept = *place;
  return kept || skm_fail_memory(enumerator->resources->error);
}

static bool follow_compound_roll(Exploration *run, const Instruction *in) {
  Enumerator *enumerator = run->enumerator;
  double *cells = enumerator->machine.cells;
  RollKey key = {enumerator->machine.pc, {cells[in->b], cells[in->c], cells[in->e]}};
  RollPlace place = {0, 0};
  size_t number = 0;
  if (skm_key_table_find(&enumerator->rolls.known, &key, &number))
    place = *(const RollPlace *)key_table_value(&enumerator->rolls.known, number);
  else if (!work_out_roll(enumerator, &key, &place))
    return false;
  for (uint32_t i = place.first; i < place.end; i++) {
    RollOutcome outcome = enumerator->rolls.outcomes.items[i];
    take_up(run);
    cells[in->a] = outcome.value;
    if (!follow(run, in->d, outcome.weight))
      return false;
  }
  return true;
}

static bool branch(Exploration *run) {
  const Machine *machine = &run->enumerator->machine;
  const uint64_t *candidates = take_up(run);
  const Instruction *in = &machine->program->code[machine->pc];
  Enumerator *enumerator = run->enumerator;
  if (enumerator->lead == 0)
    enumerator->busiest = machine->pc;
  enumerator->lead += enumerator->busiest == machine->pc ? 1 : UINT64_MAX;
  switch ((Op)in->op) {
  case OP_JUMP_UNLESS_CHANCE: return follow_chance(run, in);
  case OP_PICK: return follow_pick(run, in, candidates);
  case OP_COMPOUND_ROLL: return follow_compound_roll(run, in);
  case OP_ORDER: return follow_orders(run, in);
  default: return follow_roll(run, in);
  }
}

static size_t graph_bytes(const PathGraph *graph) {
  return graph->states.entries.count + graph->paths.entries.count + graph->edges.count * sizeof(PathEdge);
}

/* Adds the edges of each node in turn, until all have them or the graph is full. Gives how many do. */
static bool expand(Exploration *run, uint32_t *expanded) {
  PathGraph *graph = run->graph;
  size_t sources = graph->nodes.count;
  size_t most_bytes = run->enumerator->graph_bytes + 4 * graph_bytes(graph);
  for (run->node = 0;
       run->node < graph->nodes.count && (run->node < sources || graph_bytes(graph) < most_bytes);
       run->node++) {
    run->first_edge = graph->edges.count;
    if (!graph->nodes.items[run->node].ends && !branch(run))
      return false;
    if (graph->edges.count > INT32_MAX)
      return give_up(run->enumerator->resources);
    graph->nodes.items[run->node].edge_end = (uint32_t)graph->edges.count;
  }
  *expanded = run->node;
  return true;
}

static bool spread_chance(Enumerator *enumerator, PathGraph *graph, uint32_t expanded) {
  if (!RESERVE(enumerator->resources, enumerator->ready, expanded))
    return false;
  uint32_t *ready = enumerator->ready.items;
  PathNode *nodes = graph->nodes.items;
  uint32_t count = 0;
  for (uint32_t node = 0; node < expanded; node++)
    if (nodes[node].waiting == 0)
      ready[count++] = node;
  for (uint32_t done = 0; done < count; done++) {
    const PathNode *from = &nodes[ready[done]];
    for (uint32_t at = from > nodes ? from[-1].edge_end : 0; at < from->edge_end; at++) {
      const PathEdge *edge = &graph->edges.items[at];
      weight_add(&nodes[edge->to].weight,
                 (Weight){kept_possible(from->weight.chance * edge->chance),
                          rounding_sum(from->weight.rounding, (uint64_t)edge->rounding + 1)});
      if (--nodes[edge->to].waiting == 0 && edge->to < expanded)
        ready[count++] = edge->to;
    }
  }
  ASSERT(count == expanded);
  return spend(enumerator->resources, 2 * graph->edges.count);
}

static void clear_graph(PathGraph *graph) {
  skm_key_table_clear(&graph->states);
  skm_key_table_clear(&graph->paths);
  graph->nodes.count = graph->edges.count = 0;
}

/* Copies the node in hand into another graph. */
static bool carry_over(Exploration *run, PathGraph *next) {
  Machine *machine = &run->enumerator->machine;
  const uint64_t *candidates = take_up(run);
  machine->candidate_count =
      ((const PathHeader *)key_table_key(&run->graph->paths, run->node))->candidate_count;
  memcpy(machine->candidates, candidates, machine->candidate_count * sizeof(Candidate));
  size_t copy = 0;
  if (!set_aside(&(Exploration){.enumerator = run->enumerator, .graph = next, .state = NO_STATE}, HALT_DRAW,
                 &copy))
    return false;
  next->nodes.items[copy].weight = run->graph->nodes.items[run->node].weight;
  return true;
}

/* Tells of each end, and starts `next` with the frontier. */
static bool hand_on(Exploration *run, uint32_t expanded, PathGraph *next) {
  clear_graph(next);
  for (run->node = expanded; run->node < run->graph->nodes.count; run->node++)
    if (!run->graph->nodes.items[run->node].ends && !carry_over(run, next))
      return false;
  for (run->node = 0; run->node < run->graph->nodes.count; run->node++) {
    const PathNode *node = &run->graph->nodes.items[run->node];
    if (!node->ends)
      continue;
    take_up(run);
    if (!run->arrive(run->context, &run->enumerator->machine, node->weight))
      return false;
  }
  return true;
}

static bool explore(Exploration run, PathGraph graphs[2]) {
  Halt halt = run_on(run.enumerator);
  if (halt != HALT_DRAW)
    return halt != HALT_FAILED && run.arrive(run.context, &run.enumerator->machine, (Weight){.chance = 1});
  clear_graph(run.graph = graphs);
  run.state = NO_STATE;
  size_t root = 0;
  if (!set_aside(&run, halt, &root))
    return false;
  graphs->nodes.items[root].weight.chance = 1;
  while (run.graph->nodes.count > 0) {
    PathGraph *next = &graphs[run.graph == graphs];
    uint32_t expanded = 0;
    if (!expand(&run, &expanded) || !spread_chance(run.enumerator, run.graph, expanded) ||
        !hand_on(&run, expanded, next))
      return false;
    run.graph = next;
  }
  return true;
}

bool skm_enumerate(Enumerator *enumerator, ArrivalFn arrive, void *context) {
  enumerator->trace.settled = 0;
  return explore((Exploration){.enumerator = enumerator, .arrive = arrive, .context = context},
                 enumerator->graphs);
}
