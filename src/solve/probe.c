/* The estimate is the birthday problem turned round: among n equally likely states, a pair of samples is the
 * same one time in n. Samples come from the middle of each fight, since all fights start and end much alike.
 */
#include "solve/probe.h"

#include "base/number.h"
#include "base/random.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TURNS = 1500, SKETCH_WORDS = 64, MOST_CAUSES = 5 };

typedef struct Sample {
  uint64_t state;
  uint32_t fight;
} Sample;

/* Counts a cell's values roughly: a bit for each hash. */
typedef struct Sketch {
  uint64_t bits[SKETCH_WORDS];
  uint32_t values;
} Sketch;

typedef struct ProbeRun {
  Machine machine;
  Sample *samples;
  uint32_t sample_count;
  Sketch *sketches; /* by cell; the whole order of turns counts under the queue's first */
} ProbeRun;

static void sketch(Sketch *counter, uint64_t hash) {
  uint64_t *word = &counter->bits[hash / 64 % SKETCH_WORDS];
  uint64_t bit = UINT64_C(1) << (hash % 64);
  counter->values += !(*word & bit);
  *word |= bit;
}

static uint64_t look_at_state(const ProbeRun *run) {
  const Machine *machine = &run->machine;
  const skm_fight *fight = machine->fight;
  uint64_t state = machine->position.stop;
  uint64_t order = 0;
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    const CellInfo *info = &fight->cells[cell];
    if (!skm_cell_is_in_key(fight, cell))
      continue;
    uint64_t hash = scramble((uint64_t)(int64_t)machine->cells[cell] + cell * RANDOM_STRIDE);
    if (info->kind != CELL_QUEUE && cell != fight->queue_length && cell != fight->queue_left) {
      state += hash;
      sketch(&run->sketches[cell], hash);
    } else if (info->kind == CELL_QUEUE && info->subject < machine->cells[fight->queue_length] &&
               machine->cells[fight->stands + (uint32_t)machine->cells[cell]] != 0) {
      order = scramble(order + (uint64_t)machine->cells[cell] + 1);
    }
  }
  if (fight->queue != NO_CELL)
    sketch(&run->sketches[fight->queue], order);
  return state + order;
}

/* Gives the turns that it is to count as. */
static uint64_t sample_fight(ProbeRun *run, const Machine *origin, uint32_t number) {
  Machine *machine = &run->machine;
  Sample *samples = run->samples + run->sample_count;
  uint64_t work = machine->work;
  skm_machine_load(machine, origin->cells, &origin->position);
  skm_machine_rekey(machine, random_stream(0, number));
  uint32_t count = 0;
  while (count < MOST_TURNS && stop_outcome(machine->position.stop) == SKM_OPEN &&
         machine->work - work < MOST_TURNS * 1000) {
    samples[count++] = (Sample){look_at_state(run), number};
    skm_machine_cue(machine);
    if (skm_machine_run(machine) != HALT_STOP)
      break;
  }
  memmove(samples, samples + count / 4, count / 3 * sizeof *samples);
  run->sample_count += count / 3;
  return (count + 1) * (1 + (uint64_t)machine->fight->state_size / 256) + (machine->work - work) / 64;
}

static int in_order(const void *one, const void *other) {
  const Sample *a = one;
  const Sample *b = other;
  if (a->state != b->state)
    return a->state < b->state ? -1 : 1;
  return (a->fight > b->fight) - (a->fight < b->fight);
}

static double estimate_states(ProbeRun *run) {
  /* Allows for a sample that happened to have no match. */
  enum { UNSEEN_MATCHES = 3 };
  qsort(run->samples, run->sample_count, sizeof(Sample), in_order);
  double distinct = 0;
  double matches = 0;
  double streak = 0;
  for (uint32_t i = 0; i < run->sample_count; i++) {
    const Sample *sample = &run->samples[i];
    bool is_same_state = i > 0 && sample->state == sample[-1].state;
    if (is_same_state && sample->fight == sample[-1].fight)
      continue;
    streak = is_same_state ? streak + 1 : 0;
    matches += streak;
    distinct++;
  }
  return distinct * distinct / 2 / (matches + (double)UNSEEN_MATCHES);
}

static void name_causes(ProbeRun *run, char *text, size_t capacity) {
  const skm_fight *fight = run->machine.fight;
  size_t used = 0;
  for (int named = 0; named < MOST_CAUSES && used < capacity; named++) {
    Cell widest = 0;
    for (Cell cell = 0; cell < fight->state_size; cell++)
      widest = run->sketches[cell].values > run->sketches[widest].values ? cell : widest;
    uint32_t values = run->sketches[widest].values;
    if (values < 2)
      return;
    char name[60];
    skm_cell_describe(fight, widest, name, sizeof name);
    used += (size_t)snprintf(text + used, capacity - used, "%s%s (%s%s)", named ? ", " : "", name,
                             skm_count_text(values).text, named ? "" : " values or more");
    run->sketches[widest].values = 0;
  }
}

Probe skm_probe(const Machine *origin, uint32_t turns) {
  const skm_fight *fight = origin->fight;
  const skm_allocator *allocator = &fight->arena.allocator;
  Probe probe = {0};
  skm_error ignored;
  ProbeRun run = {.samples = skm_allocate(allocator, turns / 3 + MOST_TURNS + 1, sizeof(Sample)),
                  .sketches = skm_allocate(allocator, fight->state_size, sizeof(Sketch))};
  if (run.samples && run.sketches &&
      skm_machine_init(&run.machine, fight, FOR_SAMPLING, allocator, &ignored)) {
    run.machine.pauses = true;
    uint32_t fights = 0;
    for (uint64_t played = 0; played < turns;)
      played += sample_fight(&run, origin, fights++);
    /* Only pairs from different fights can match. */
    probe.fewest_states = estimate_states(&run) * (fights - 1) / fights;
    name_causes(&run, probe.causes, sizeof probe.causes);
  }
  skm_machine_free(&run.machine);
  skm_release(allocator, run.samples);
  skm_release(allocator, run.sketches);
  return probe;
}
