/* The machine's loop. The common instructions are carried out in place; the rest are in `rare`. */
#include "base/format_limits.h"
#include "base/random.h"
#include "fight/faults.h"
#include "fight/hit_points.h"
#include "fight/sampling.h"

#if defined(__GNUC__)
#define OUT_OF_LINE __attribute__((noinline))
#define FALL_THROUGH __attribute__((fallthrough))
#else
#define OUT_OF_LINE
#define FALL_THROUGH (void)0
#endif

/* Dice are keyed by the round and one of these lanes; a fighter's turn has the lane of its number. */
enum { ROUND_LANE = MOST_FIGHTERS, LANES };

static inline uint32_t index_of(double number) {
  return (uint32_t)(int32_t)number;
}

static const Site *site_of(const Machine *machine, const Instruction *in) {
  return &machine->program->sites[in - machine->program->code];
}

static Place place_of(const Machine *machine, const Instruction *in) {
  const Place *place = site_of(machine, in)->place;
  return place ? *place : NOWHERE;
}

static Halt halt_at(Machine *machine, const Instruction *in, Halt halt) {
  machine->pc = (uint32_t)(in - machine->program->code);
  return halt;
}

static OUT_OF_LINE Halt fail_calculation(const Machine *machine, const Instruction *in) {
  skm_fail_calculation(machine->error, place_of(machine, in), (Op)in->op, machine->cells[in->b],
                       machine->cells[in->c]);
  return skm_machine_failed(machine);
}

static OUT_OF_LINE Halt fail_steps(const Machine *machine, const Instruction *in) {
  if (machine->steps > MOST_SCRIPT_STEPS)
    skm_fail_steps(machine->error, place_of(machine, in));
  else
    skm_fail(machine->error, SKM_OVER_LIMIT, place_of(machine, in),
             "hooks set each other off in a chain longer than the limit of %d", MOST_NESTING);
  return skm_machine_failed(machine);
}

static OUT_OF_LINE Halt fail_chance(const Machine *machine, const Instruction *in) {
  skm_fail_chance(machine->error, place_of(machine, in), machine->cells[in->b]);
  return skm_machine_failed(machine);
}

static OUT_OF_LINE Halt fail_stored(const Machine *machine, const Instruction *in, double value) {
  skm_fail_stored(machine->error, place_of(machine, in), site_of(machine, in)->text, value);
  return skm_machine_failed(machine);
}

static OUT_OF_LINE bool log_event(Machine *machine, const Instruction *in, skm_event event) {
  event.round = (int)machine->position.round;
  event.text = site_of(machine, in)->text;
  return VEC_PUSH(&machine->allocator, machine->log->events, event) || skm_fail_memory(machine->error);
}

static bool log_draw(Machine *machine, const Instruction *in, skm_event_kind kind, double amount,
                     double value) {
  return log_event(machine, in, (skm_event){kind, 0, SKM_NONE, SKM_NONE, SKM_NONE, amount, value, NULL});
}

static int fighter_or_none(const Machine *machine, double fighter) {
  return fighter < machine->fight->fighter_count ? (int)fighter : SKM_NONE;
}

static Halt tell(Machine *machine, const Instruction *in) {
  const double *cells = machine->cells;
  skm_event event = {.kind = (skm_event_kind)in->variant,
                     .actor = fighter_or_none(machine, cells[in->a]),
                     .target = fighter_or_none(machine, cells[in->b]),
                     .subject = (int)cells[in->c],
                     .amount = cells[in->d],
                     .value = cells[in->e]};
  bool tells_a_change = event.kind == SKM_EVENT_STAT || event.kind == SKM_EVENT_SHARED ||
                        event.kind == SKM_EVENT_ABSORB || event.kind == SKM_EVENT_RISE;
  bool needs_target = event.kind == SKM_EVENT_DAMAGE || event.kind == SKM_EVENT_HEAL;
  if (!machine->log || (tells_a_change && event.amount == 0) || (needs_target && event.target == SKM_NONE))
    return HALT_NOT_YET;
  if (event.kind == SKM_EVENT_RISE)
    event.amount = 0;
  return log_event(machine, in, event) ? HALT_NOT_YET : HALT_FAILED;
}

static Halt end_fight(Machine *machine, const Instruction *in, Stop stop) {
  machine->position.stop = stop;
  return !machine->log || log_draw(machine, in, SKM_EVENT_END, 0, stop_outcome(stop)) ? HALT_STOP
                                                                                      : HALT_FAILED;
}

static Halt check_sides(Machine *machine, const Instruction *in) {
  const skm_fight *fight = machine->fight;
  bool lost = machine->cells[fight->standing + SKM_HEROES] == 0;
  bool won = machine->cells[fight->standing + SKM_MONSTERS] == 0 &&
             index_of(machine->cells[fight->wave]) + 1 == fight->wave_count;
  if (!won && !lost)
    return HALT_NOT_YET;
  return end_fight(machine, in, won && lost ? STOP_DRAW : (won ? STOP_WIN : STOP_LOSS));
}

static Halt roll(Machine *machine, const Instruction *in) {
  double *cells = machine->cells;
  Dice dice = {DICE_SUM, 1, in->e, 0};
  double base = 0;
  Place place = place_of(machine, in);
  if (in->op == OP_DICE)
    dice.count = in->b;
  if ((in->op == OP_ROLL && !skm_dice_check((DiceStyle)in->variant, cells[in->b], cells[in->c], cells[in->d],
                                            &dice, place, machine->error)) ||
      (in->op == OP_BETWEEN &&
       !skm_between_check(cells[in->b], cells[in->c], &dice, &base, place, machine->error)))
    return skm_machine_failed(machine);
  if (in->op == OP_DICE)
    base = cells[in->c];
  if (machine->trace) {
    machine->dice = dice;
    machine->answer = base;
    return halt_at(machine, in, HALT_DRAW);
  }
  machine->work += dice.count;
  cells[in->a] = base + skm_sample_dice(dice, &machine->position.streams[STREAM_DICE]);
  return !machine->log || log_draw(machine, in, SKM_EVENT_ROLL, 0, cells[in->a]) ? HALT_NOT_YET : HALT_FAILED;
}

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

static Halt write_hp(Machine *machine, const Instruction *in) {
  uint32_t fighter = index_of(machine->cells[in->b]);
  double amount = round_down(machine->cells[in->c]);
  if (isnan(amount))
    return fail_stored(machine, in, amount);
  bool fell = false;
  if (fighter < machine->fight->fighter_count && in->variant == ASSIGN_SET)
    fell = settle_hp(machine, fighter,
                     larger(smaller(amount, machine->cells[machine->fight->max_hp + fighter]), 0));
  else if (fighter < machine->fight->fighter_count)
    fell = shift_hp(machine, fighter, in->variant == ASSIGN_ADD ? amount : -amount);
  if (!fell)
    machine->pc = in->d;
  return HALT_NOT_YET;
}

static void enter_wave(Machine *machine, uint32_t wave) {
  const skm_fight *fight = machine->fight;
  machine->cells[fight->wave] = wave;
  for (uint32_t fighter = fight->waves[wave].first; fighter <= fight->waves[wave].last; fighter++) {
    machine->cells[fight->stands + fighter] = machine->cells[fight->hp + fighter] > 0;
    machine->cells[fight->standing + SKM_MONSTERS] += machine->cells[fight->stands + fighter];
  }
}

static void note_reason(Machine *machine, const Instruction *in) {
  Inquiry *inquiry = &machine->inquiry;
  uint32_t nobody = machine->fight->fighter_count;
  uint32_t target = index_of(machine->cells[in->c]);
  if (inquiry->move.slot == index_of(machine->cells[in->b]) &&
      (target == inquiry->move.target || target == nobody || inquiry->move.target == nobody)) {
    inquiry->refusal = (skm_refusal)in->variant;
    inquiry->stat = (int)machine->cells[in->e];
  }
}

static Halt count_within(Machine *machine, const Instruction *in) {
  double count = round_down(machine->cells[in->b]);
  if (!(count <= machine->cells[in->c])) {
    skm_fail_count(machine->error, place_of(machine, in), site_of(machine, in)->text, count,
                   machine->cells[in->c]);
    return skm_machine_failed(machine);
  }
  machine->cells[in->a] = larger(count, 0);
  return HALT_NOT_YET;
}

/* `machine->pc` is already past the instruction. */
static OUT_OF_LINE Halt rare(Machine *machine, const Instruction *in) {
  double *cells = machine->cells;
  switch ((Op)in->op) {
  case OP_COUNT: return count_within(machine, in);
  case OP_FAIL: return fail_calculation(machine, in);
  case OP_WRITE_HP: return write_hp(machine, in);
  case OP_DICE:
  case OP_ROLL:
  case OP_BETWEEN: return roll(machine, in);
  case OP_ORDER: return machine->trace ? halt_at(machine, in, HALT_DRAW) : HALT_NOT_YET;
  case OP_SORT:
    skm_sort_scores(machine->candidates, machine->candidate_count,
                    machine->fight->model->random_ties ? &machine->position.streams[STREAM_DICE] : NULL);
    skm_machine_queue(machine, machine->candidates, machine->candidate_count);
    machine->candidate_count = 0;
    return HALT_NOT_YET;
  case OP_WAVE: enter_wave(machine, in->e); return HALT_NOT_YET;
  case OP_CHECK: return check_sides(machine, in);
  case OP_END: return end_fight(machine, in, in->e);
  case OP_ANSWER: machine->answer = cells[in->b]; return HALT_ANSWER;
  case OP_READS_HP: rely_on_exact_hp(machine, index_of(cells[in->b])); return HALT_NOT_YET;
  case OP_COMPARES_HP:
    rely_on_comparison(machine, index_of(cells[in->b]), cells[in->c], in->variant);
    return HALT_NOT_YET;
  case OP_EVENT: return tell(machine, in);
  case OP_REASON: note_reason(machine, in); return HALT_NOT_YET;
  case OP_DECIDED:
    machine->decision = (Move){index_of(cells[in->b]), index_of(cells[in->c])};
    return machine->halts_on_decision ? HALT_DECIDED : HALT_NOT_YET;
  default: {
    double result = skm_calculate((Op)in->op, in->variant, cells[in->b], cells[in->c], cells[in->d]);
    if (!isfinite(result))
      return fail_calculation(machine, in);
    cells[in->a] = result;
    return HALT_NOT_YET;
  }
  }
}

static inline void key_dice(Position *position, uint32_t lane) {
  position->streams[STREAM_DICE] =
      scramble(position->key + ((uint64_t)position->round * LANES + lane) * RANDOM_STRIDE);
}

static inline void restart_steps(Machine *machine) {
  machine->work += machine->steps;
  machine->steps = 0;
}

static inline void start_round(Machine *machine) {
  const skm_fight *fight = machine->fight;
  double round = machine->cells[fight->round] + 1;
  machine->cells[fight->round] = round < fight->round_wrap ? round : round - fight->round_period;
  machine->position.round++;
  key_dice(&machine->position, ROUND_LANE);
}

/* Takes the next standing fighter from the queue; nobody if there is none. */
static inline uint32_t next_actor(Machine *machine) {
  const skm_fight *fight = machine->fight;
  double *cells = machine->cells;
  uint32_t left = index_of(cells[fight->queue_left]);
  uint32_t actor = fight->fighter_count;
  while (left > 0) {
    uint32_t fighter = index_of(cells[fight->queue + --left]);
    if (fight->queue_left == fight->queue_length)
      cells[fight->queue + left] = 0;
    if (cells[fight->stands + fighter] != 0) {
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
Halt skm_machine_run(Machine *machine) {
  const skm_fight *fight = machine->fight;
  const Instruction *code = machine->program->code;
  const uint32_t *labels = machine->program->labels;
  const Instruction *next = code + machine->pc;
  double *cells = machine->cells;
  uint64_t *streams = machine->position.streams;
  const bool watched = machine->trace || machine->log;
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
        return fail_calculation(machine, in);
      A = B * C;
      continue;
    case OP_DIVIDE:
      if (C == 0 || !isfinite(B / C))
        return fail_calculation(machine, in);
      A = B / C;
      continue;

    case OP_WRITE_STAT: {
      if (B == cells[in->d])
        continue;
      double *stat = &cells[in->a + index_of(B)];
      double amount = round_down(C);
      double value =
          in->variant == ASSIGN_SET ? amount : (in->variant == ASSIGN_ADD ? *stat + amount : *stat - amount);
      if (!(fabs(value) <= LARGEST_STORED))
        return fail_stored(machine, in, value);
      *stat = value;
      continue;
    }
    case OP_LOSE_HP: {
      if (isnan(C))
        return fail_calculation(machine, in);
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
        return fail_calculation(machine, in);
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
        return fail_steps(machine, in);
      JUMP_IF(++B <= C);
    case OP_SWITCH: next = code + labels[in->d + index_of(B)]; continue;
    case OP_CALL:
      if ((machine->hook_depth += in->variant) > MOST_NESTING + 1 || ++machine->steps > MOST_SCRIPT_STEPS)
        return fail_steps(machine, in);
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
        return fail_calculation(machine, in);
      A = result;
      continue;
    }
    case OP_JUMP_UNLESS_CHANCE: {
      if (!(B <= 2 + TOLERANCE))
        return fail_chance(machine, in);
      if (B <= NEGLIGIBLE_CHANCE || B >= 1 - NEGLIGIBLE_CHANCE) {
        JUMP_IF(B < 0.5);
      }
      if (machine->trace)
        return halt_at(machine, in, HALT_DRAW);
      bool came_up = random_fraction(&streams[in->variant]) < B;
      if (watched && in->variant == STREAM_DICE && !log_draw(machine, in, SKM_EVENT_CHANCE, B, came_up))
        return HALT_FAILED;
      JUMP_IF(!came_up);
    }
    case OP_OFFER: offer(machine, B, C, cells[in->d]); continue;
    case OP_OFFER_STANDING:
      if (machine->trace)
        rely_on_offered_hp(machine, in);
      offer_standing(machine, in);
      in = next++; /* always an OP_PICK */
      FALL_THROUGH;
    case OP_PICK: {
      uint32_t count = machine->candidate_count;
      if (machine->trace && count > 1)
        return halt_at(machine, in, HALT_DRAW);
      machine->candidate_count = 0;
      if (count > 0)
        A = machine->weighted ? skm_sample_candidate(machine->candidates, count, &streams[in->variant])
                              : machine->candidates[random_below(&streams[in->variant], count)].value;
      next = count == 0 ? code + in->d : past_jump(code, next);
      continue;
    }
    case OP_SCORE:
      machine->answer = C;
      if (machine->trace)
        return halt_at(machine, next, HALT_SCORE);
      machine->candidates[machine->candidate_count] = (Candidate){B, C};
      machine->candidate_count += C > -INFINITY;
      continue;

    case OP_NEXT_ACTOR: {
      uint32_t actor = next_actor(machine);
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
    case OP_STOP:
      restart_steps(machine);
      machine->position.stop = in->e;
      streams[STREAM_DICE] += RANDOM_STRIDE;
      streams[STREAM_TACTICS] = ~streams[STREAM_DICE];
      if ((machine->position.turns += in->variant) > machine->max_turns)
        return HALT_TOO_LONG;
      if (machine->pauses || (in->b && machine->asks[in->a]))
        return HALT_STOP;
      continue;
    case OP_CHECK:
      if (!(cells[fight->standing + SKM_HEROES] * cells[fight->standing + SKM_MONSTERS] > 0))
        break;
      next = past_jump(code, next);
      continue;
    case OP_LEGAL: machine->moves[machine->move_count++] = (Move){index_of(B), index_of(C)}; continue;
    default: break;
    }
    machine->pc = (uint32_t)(next - code);
    Halt result = rare(machine, in);
    if (result != HALT_NOT_YET)
      return result;
    next = code + machine->pc;
  }
}
