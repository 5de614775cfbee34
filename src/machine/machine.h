/* The machine that runs a fight's program: the only place where a fight is played. A game, the simulator and
 * the solver differ in which stops they halt at, and in whether a draw is sampled or handed back. */
#ifndef SKM_MACHINE_MACHINE_H
#define SKM_MACHINE_MACHINE_H

#include "machine/fight.h"

typedef enum Halt {
  HALT_NOT_YET,  /* only inside the machine: an instruction is done, and `pc` says where to go on */
  HALT_STOP,     /* at `position.stop`, which may be the end */
  HALT_ANSWER,   /* with `answer` */
  HALT_DECIDED,  /* the tactics chose `decision`; only if `halts_on_decision` */
  HALT_TOO_LONG, /* `max_turns` have been played */
  HALT_DRAW,     /* only while tracing: the instruction at `pc` has several outcomes */
  HALT_SCORE,    /* only while tracing: a score for the order, or a compound roll, comes to `answer` */
  HALT_FAILED    /* with `*error` */
} Halt;

/* `slot` is a place in the fighter's actions, or their count for a pass; `target` is nobody unless the action
 * has a single one. A replacement from the bench is a pass with a target. */
typedef struct Move {
  uint32_t slot, target;
} Move;

/* What a fight is between steps, beside the cells of its state. */
typedef struct Position {
  Stop stop;
  uint32_t round;
  uint32_t turns;
  uint64_t key;        /* each turn's dice are keyed by this, the round and the actor */
  uint64_t streams[2]; /* by Stream */
  bool freshly_keyed;  /* no stop has been reached since the dice were keyed */
  bool format_1;       /* the fight began under a record or save of format 1; see `pass_stop` */
} Position;

typedef struct Candidate {
  double value, weight;
} Candidate;

enum { LEAST_CANDIDATES = 54, MOST_TRACED = 64 };

/* While the solver follows a step, this notes how far each fighter's hp could have started from `start` with
 * the step still taking the same course. */
typedef struct Trace {
  uint64_t settled; /* a bit for each fighter whose hp no longer depends on where it started */
  double start[MOST_TRACED], low[MOST_TRACED], high[MOST_TRACED];
} Trace;

typedef struct EventLog {
  VEC(skm_event) events;
} EventLog;

/* A question about one move, answered while the moves are listed. */
typedef struct Inquiry {
  Move move;
  skm_refusal refusal;
  int stat;
} Inquiry;

typedef struct Machine {
  const skm_fight *fight;
  const Program *program;
  skm_allocator allocator;
  void *block; /* holds all the arrays */
  double *cells;
  Position position;

  /* Set by whoever drives it. */
  bool *asks;          /* for each fighter, whether to halt at its choices */
  bool pauses;         /* halt at every stop */
  bool halts_at_waves; /* halt at STOP_WAVE, which nothing else halts at and which leaves the dice alone */
  bool halts_on_decision;
  bool halts_at_compound_rolls; /* else their dice are handed back one by one */
  uint32_t max_turns;
  Trace *trace;  /* hand draws back instead of sampling them */
  EventLog *log; /* FOR_PLAYING only */
  skm_error *error;

  /* Within a step. */
  uint32_t pc;
  uint32_t stack_size, hook_depth, steps;
  double *stack;
  Candidate *candidates;
  uint32_t candidate_count;
  double preference; /* of the candidates */
  bool weighted;     /* else they all weigh 1 */

  /* Results. */
  uint64_t work; /* script steps and dice so far */
  double answer;
  Dice dice; /* at HALT_DRAW on a roll, whose sum is added to `answer` */
  Move decision;
  Move *moves;
  uint32_t move_count;
  Inquiry inquiry;
} Machine;

/* Starts at the fight's start, asking for the fighters that play perfectly. Failures go to `error`, now and
 * later. A machine that failed to start, or is all zeroes, may still be freed. */
bool skm_machine_init(Machine *machine, const skm_fight *fight, Purpose purpose,
                      const skm_allocator *allocator, skm_error *error);
void skm_machine_free(Machine *machine);

/* Says for which fighters to halt. With `choose: at_round_start` they commit before the rest, `first` first.
 */
void skm_machine_seat(Machine *machine, const bool *asks, skm_side first);

/* Back to the start, with the dice of `key`. */
void skm_machine_restart(Machine *machine, uint64_t key);

/* Takes over a state of the same fight; `cells` holds `state_size`. */
void skm_machine_load(Machine *machine, const double *cells, const Position *position);

/* New dice from here on. */
void skm_machine_rekey(Machine *machine, uint64_t key);

/* Works out the derived cells from the others, and the round's cell from the position. */
void skm_machine_derive(Machine *machine);

/* Works out only who stands and who is alive. */
void skm_machine_count_standing(Machine *machine);

/* Asserts all that must hold at a stop. Builds with assertions call it. */
void skm_machine_validate(const Machine *machine);

/* Sets the order of turns from the values of `order`, first to last. */
void skm_machine_queue(Machine *machine, const Candidate *order, uint32_t count);

/* The wave on the field, as written out. */
static inline uint32_t machine_wave(const Machine *machine) {
  return (uint32_t)(int32_t)machine->cells[machine->fight->wave];
}

/* Whether it is a hero or of the wave on the field: fallen or not, and on the bench or not. */
static inline bool machine_on_field(const Machine *machine, uint32_t fighter) {
  const skm_fighter *about = &machine->fight->fighters[fighter].about;
  return about->side == SKM_HEROES || about->wave == (int)machine->cells[machine->fight->wave];
}

static inline bool machine_in_active_place(const Machine *machine, uint32_t fighter) {
  const skm_fight *fight = machine->fight;
  return !fight->has_bench ||
         machine->cells[fight->positions + fighter] <= fight->active[fighter > fight->heroes.last];
}

/* As much of a count of rounds as formulas can tell apart. */
double skm_wrap_round(double round, double wrap, double period);

static inline void machine_cue_label(Machine *machine, Label label) {
  machine->pc = machine->program->labels[label];
  machine->stack_size = machine->hook_depth = machine->steps = machine->candidate_count = 0;
}

/* Each readies the machine at its stop: to go on (by the tactics, at a choice), or to make a legal move. */
static inline void skm_machine_cue(Machine *machine) {
  machine_cue_label(machine, stop_row(machine->fight, machine->position.stop)->resume);
}

static inline void skm_machine_cue_move(Machine *machine, Move move) {
  double *registers = machine->cells + machine->fight->state_size;
  registers[REGISTER_MOVE] = move.slot;
  registers[REGISTER_TARGET] = move.target;
  machine_cue_label(machine, stop_row(machine->fight, machine->position.stop)->chosen);
}

/* Runs from `pc`. */
Halt skm_machine_run(Machine *machine);

/* Fills `moves` for the fighter that is choosing; with nothing legal, the one move is a pass. At a
 * reaction a pass is always the last. */
bool skm_machine_list_moves(Machine *machine);

/* Runs code that changes nothing and answers with a number, such as a measure. */
bool skm_machine_ask(Machine *machine, Label label, double *answer);

/* A move of the fighter that is choosing, as the public API has it. */
skm_choice skm_move_choice(const skm_fight *fight, Stop stop, Move move);

#endif
