/* The machine's loop. The common instructions are carried out in place; the rest are in rare.c. */
#include "base/assert.h"
#include "base/format_limits.h"
#include "base/hints.h"
#include "base/random.h"
#include "machine/hit_points.h"
#include "machine/rare.h"
#include "machine/sampling.h"
#include "machine/suspend.h"

/* Dice are keyed by the round and one of these lanes; a fighter's turn has the lane of its number. On a
 * timeline a fighter can have two turns in a round, so there the count of turns takes the place of both. */
enum { ROUND_LANE = MOST_FIGHTERS, LANES };

static inline void offer(Machine *machine, double value, double preference, double weight) {
  if (machine->candidate_count == 0 || number_less(machine->preference, preference)) {
    machine->candidate_count = 0;
    machine->preference = preference;
    machine->weighted = false;
  }
  machine->weighted |= weight != 1;
  machine->candidates[machine->candidate_count] = (Candidate){value, larger(weight, 0)};
  machine->candidate_count += !number_less(preference, machine->preference);
}

/* As `offer` for each, but without a branch that depends on the fighters, which the processor cannot guess.
 */
static inline void offer_standing(Machine *machine, const Instruction *in) {
  const double far = 1e300;
  const double *stands = machine->cells + machine->fight->stands;
  const double *row = machine->cells + in->c;
  double sign = machine->cells[in->e];
  Candidate *next = machine->candidates;
  double least = -far / 2;
  for (uint32_t fighter = in->a; sign != 0 && fighter <= in->b; fighter++)
    least = larger(row[fighter] * sign + (stands[fighter] - 1) * far - TOLERANCE, least);
  for (uint32_t fighter = in->a; fighter <= in->b; fighter++) {
    *next = (Candidate){(int32_t)fighter, 1};
    next += row[fighter] * sign + (stands[fighter] - 1) * far >= least;
  }
  machine->candidate_count = (uint32_t)(next - machine->candidates);
  machine->weighted = false;
}

static void rely_on_offered_hp(Machine *machine, const Instruction *in) {
  const skm_fight *fight = machine->fight;
  if (in->c != fight->hp || machine->cells[in->e] == 0 ||
      machine->cells[fight->standing + (in->a > fight->heroes.last)] < 2)
    return;
  for (uint32_t fighter = in->a; fighter <= in->b; fighter++)
    rely_on_exact_hp(machine, fighter);
}

static inline void key_dice(Position *position, uint32_t lane) {
  position->streams[STREAM_DICE] =
      scramble(position->key + ((uint64_t)position->round * LANES + lane) * RANDOM_STRIDE);
  position->freshly_keyed = true;
}

static inline void key_dice_by_turn(Position *position) {
  position->streams[STREAM_DICE] = scramble(position->key - ((uint64_t)position->turns + 1) * RANDOM_STRIDE);
  position->freshly_keyed = true;
}

/* At each stop the tactics' stream starts anew from the dice, so that it does not matter how earlier moves
 * were chosen. Streams are counters, so two starts from one key would overlap unless the later is scrambled.
 * They do overlap in format 1, whose records and saves must go on as they were made. */
static inline void pass_stop(Position *position) {
  uint64_t start = ~(position->streams[STREAM_DICE] += RANDOM_STRIDE);
  position->streams[STREAM_TACTICS] = position->freshly_keyed || position->format_1 ? start : scramble(start);
  position->freshly_keyed = false;
}

static inline void restart_steps(Machine *machine) {
  machine->work += machine->steps;
  machine->steps = 0;
}

/* Checking takes far longer than a sampled turn, so only one sampled fight in 64 is checked. */
static inline void validate(const Machine *machine, bool watched) {
  if (ASSERTIONS_ON && (watched || machine->position.key % 64 == 0))
    skm_machine_validate(machine);
}

static inline void count_round(double *round, double wrap, double period) {
  *round = *round + 1 < wrap ? *round + 1 : *round + 1 - period;
}

static inline void start_round(Machine *machine) {
  const skm_fight *fight = machine->fight;
  count_round(&machine->cells[fight->round], fight->round_wrap, fight->round_period);
  if (fight->wave_round != NO_CELL)
    count_round(&machine->cells[fight->wave_round], fight->wave_round_wrap, fight->wave_round_period);
  machine->position.round++;
  key_dice(&machine->position, ROUND_LANE);
}

/* Takes the next fighter from the queue for which the row holds; nobody if there is none. */
static inline uint32_t next_actor(Machine *machine, Cell row) {
  const skm_fight *fight = machine->fight;
  double *cells = machine->cells;
  uint32_t left = index_of(cells[fight->queue_left]);
  uint32_t actor = fight->fighter_count;
  while (left > 0) {
    uint32_t fighter = index_of(cells[fight->queue + --left]);
    if (fight->queue_left == fight->queue_length)
      cells[fight->queue + left] = 0;
    if (cells[row + fighter] != 0) {
      actor = fighter;
      break;
    }
  }
  cells[fight->queue_left] = (int32_t)left;
  return actor;
}

/* The registers that outlive a call are kept on the stack, under the call's own place. */
static inline void push_call(Machine *machine, const Instruction *in) {
  const uint32_t *live = machine->program->live + in->e;
  double *top = machine->stack + machine->stack_size;
  for (uint32_t i = 0; i < live[0]; i++)
    top[i] = machine->cells[live[i + 1]];
  top[live[0]] = (int32_t)(in - machine->program->code);
  machine->stack_size += live[0] + 1;
}

static inline const Instruction *pop_call(Machine *machine) {
  const Instruction *call = machine->program->code + index_of(machine->stack[machine->stack_size - 1]);
  const uint32_t *live = machine->program->live + call->e;
  machine->stack_size -= live[0] + 1;
  machine->hook_depth -= call->variant;
  for (uint32_t i = 0; i < live[0]; i++)
    machine->cells[live[i + 1]] = machine->stack[machine->stack_size + i];
  return call;
}

static inline void note_score(Machine *machine, const Instruction *in) {
  Candidate score = {machine->cells[in->b], machine->cells[in->c]};
  machine->candidates[machine->candidate_count] = score;
  machine->candidate_count += score.weight > -INFINITY;
}

/* Saves going round the loop for a jump that often follows. */
static inline const Instruction *past_jump(const Instruction *code, const Instruction *next) {
  return next->op == OP_JUMP ? code + next->d : next;
}

#define A cells[in->a]
#define B cells[in->b]
#define C cells[in->c]
#define JUMP_IF(condition)                                                                                   \
  if (condition)                                                                                             \
    next = code + in->d;                                                                                     \
  continue

/* One flat switch is what keeps an instruction to a few cycles. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size) */
static IN_LINE Halt run(Machine *machine, bool watched) {
  const skm_fight *fight = machine->fight;
  const Instruction *code = machine->program->code;
  const uint32_t *labels = machine->program->labels;
  const Instruction *next = code + machine->pc;
  double *cells = machine->cells;
  uint64_t *streams = machine->position.streams;
  for (;;) {
    const Instruction *in = next++;
    switch ((Op)in->op) {
    case OP_MOVE: A = B; continue;
    case OP_ADD: A = B + C; continue;
    case OP_SUBTRACT: A = B - C; continue;
    case OP_MIN: A = smaller(B, C); continue;
    case OP_MAX: A = larger(B, C); continue;
    case OP_FLOOR: A = round_down(B); continue;
    case OP_ROUND: A = round_nearest(B); continue;
    case OP_NOT: A = B == 0; continue;
    case OP_EQUAL: A = numbers_equal(B, C); continue;
    case OP_UNEQUAL: A = !numbers_equal(B, C); continue;
    case OP_LESS: A = number_less(B, C); continue;
    case OP_AT_MOST: A = !number_less(C, B); continue;
    case OP_LOAD: A = cells[in->b + index_of(C)]; continue;
    case OP_STORE: cells[in->a + index_of(B)] = C; continue;
    case OP_MULTIPLY:
      if (!isfinite(B * C))
        return skm_halt_on_calculation(machine, in);
      A = B * C;
      continue;
    case OP_DIVIDE:
      if (C == 0 || !isfinite(B / C))
        return skm_halt_on_calculation(machine, in);
      A = B / C;
      continue;

    case OP_WRITE_STAT: {
      if (B == cells[in->d])
        continue;
      double *stat = &cells[in->a + index_of(B)];
      double amount = round_down(C);
      double value =
          in->variant == ASSIGN_SET ? amount : (in->variant == ASSIGN_ADD ? *stat + amount : *stat - amount);
      if (!(fabs(value) <= (double)LARGEST_STORED))
        return skm_halt_on_storing(machine, in, value);
      *stat = value;
      continue;
    }
    case OP_LOSE_HP: {
      if (isnan(C))
        return skm_halt_on_calculation(machine, in);
      uint32_t fighter = index_of(B);
      double loss = larger(round_down(C), 0);
      if (watched || cells[fight->hp + fighter] * cells[fight->stands + fighter] <= loss) {
        JUMP_IF(!strike_hp(machine, fighter, 0 - loss, !in->variant, &A));
      }
      cells[fight->hp + fighter] -= loss;
      A = loss;
      JUMP_IF(true);
    }
    case OP_HEAL_HP:
      if (isnan(C))
        return skm_halt_on_calculation(machine, in);
      strike_hp(machine, index_of(B), larger(round_down(C), 0), !in->variant, &A);
      continue;

    case OP_JUMP: next = code + in->d; continue;
    case OP_JUMP_IF: JUMP_IF(B != 0);
    case OP_JUMP_UNLESS: JUMP_IF(B == 0);
    case OP_JUMP_IF_ROW: JUMP_IF(cells[in->b + index_of(C)] != 0);
    case OP_JUMP_UNLESS_ROW: JUMP_IF(cells[in->b + index_of(C)] == 0);
    case OP_JUMP_EQUAL: JUMP_IF(numbers_equal(B, C));
    case OP_JUMP_UNEQUAL: JUMP_IF(!numbers_equal(B, C));
    case OP_JUMP_LESS: JUMP_IF(number_less(B, C));
    case OP_JUMP_AT_MOST: JUMP_IF(!number_less(C, B));
    case OP_LOOP:
      if ((machine->steps += in->e) > MOST_SCRIPT_STEPS)
        return skm_halt_on_steps(machine, in);
      JUMP_IF(++B <= C);
    case OP_SWITCH: next = code + labels[in->d + index_of(B)]; continue;
    case OP_CALL:
      if ((machine->hook_depth += in->variant) > MOST_NESTING || ++machine->steps > MOST_SCRIPT_STEPS)
        return skm_halt_on_steps(machine, in);
      push_call(machine, in);
      next = code + labels[in->d + index_of(B)];
      continue;
    case OP_RETURN: {
      double result = B;
      next = pop_call(machine);
      cells[next++->a] = result;
      continue;
    }
    case OP_FRESH: restart_steps(machine); continue;

    case OP_DICE: {
      if (watched)
        break;
      uint32_t sum = in->b;
      machine->work += sum;
      for (uint32_t left = in->b; left > 0; left--)
        sum += random_below(&streams[STREAM_DICE], in->e);
      double result = (C + (int32_t)sum) * cells[in->d];
      if (!isfinite(result))
        return skm_halt_on_calculation(machine, in);
      A = result;
      if (next->op == OP_SCORE && !watched)
        note_score(machine, next++);
      continue;
    }
    case OP_JUMP_UNLESS_CHANCE: {
      if (!(B <= 2 + TOLERANCE))
        return skm_halt_on_chance(machine, in);
      if (B <= NEGLIGIBLE_CHANCE || B >= 1 - NEGLIGIBLE_CHANCE) {
        JUMP_IF(B < 0.5);
      }
      if (watched && machine->trace)
        return halt_at(machine, in, HALT_DRAW);
      bool came_up = random_fraction(&streams[in->variant]) < B;
      if (watched && in->variant == STREAM_DICE && !skm_log_draw(machine, in, SKM_EVENT_CHANCE, B, came_up))
        return HALT_FAILED;
      JUMP_IF(!came_up);
    }
    case OP_OFFER: offer(machine, B, C, cells[in->d]); continue;
    case OP_OFFER_STANDING:
      if (watched && machine->trace)
        rely_on_offered_hp(machine, in);
      offer_standing(machine, in);
      in = next++; /* always an OP_PICK */
      FALL_THROUGH;
    case OP_PICK: {
      uint32_t count = machine->candidate_count;
      if (watched && machine->trace && count > 1)
        return halt_at(machine, in, HALT_DRAW);
      machine->candidate_count = 0;
      if (count > 0)
        A = machine->weighted ? skm_sample_candidate(machine->candidates, count, &streams[in->variant])
                              : machine->candidates[random_below(&streams[in->variant], count)].value;
      next = count == 0 ? code + in->d : past_jump(code, next);
      continue;
    }
    case OP_SCORE:
      if (watched && machine->trace) {
        machine->answer = C;
        return halt_at(machine, next, HALT_SCORE);
      }
      note_score(machine, in);
      continue;

    case OP_NEXT_ACTOR: {
      uint32_t actor = next_actor(machine, in->b);
      if (actor == fight->fighter_count) {
        next = past_jump(code, next);
        continue;
      }
      key_dice(&machine->position, actor);
      next = code + labels[in->d + actor];
      continue;
    }
    case OP_NEW_ROUND: start_round(machine); continue;
    case OP_TURN: key_dice(&machine->position, in->e); continue;
    case OP_TIMELINE_TURN: key_dice_by_turn(&machine->position); continue;
    case OP_STOP:
      restart_steps(machine);
      machine->position.stop = in->e;
      pass_stop(&machine->position);
      validate(machine, watched);
      if ((machine->position.turns += in->variant) > machine->max_turns)
        return HALT_TOO_LONG;
      if (machine->pauses || (in->b && machine->asks[in->a]))
        return stop_kind(in->e) == STOP_REACTION ? skm_suspend(machine) : HALT_STOP;
      continue;
    case OP_CHECK:
      if (!(cells[fight->living + SKM_HEROES] * cells[fight->living + SKM_MONSTERS] > 0))
        break;
      next = past_jump(code, next);
      continue;
    case OP_LEGAL: machine->moves[machine->move_count++] = (Move){index_of(B), index_of(C)}; continue;
    default: break;
    }
    machine->pc = (uint32_t)(next - code);
    Halt result = skm_run_rare(machine, in);
    if (result != HALT_NOT_YET)
      return result;
    next = code + machine->pc;
  }
}

/* The simulator gets a copy of the loop without the tests for a solver or a game. */
Halt skm_machine_run(Machine *machine) {
  return machine->trace || machine->log ? run(machine, true) : run(machine, false);
}
