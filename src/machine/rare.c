#include "machine/rare.h"

#include "base/assert.h"
#include "base/format_limits.h"
#include "machine/cards.h"
#include "machine/faults.h"
#include "machine/field.h"
#include "machine/hit_points.h"
#include "machine/sampling.h"
#include "machine/suspend.h"

Halt skm_halt_on_calculation(const Machine *machine, const Instruction *in) {
  skm_fail_calculation(machine->error, site_place(machine, in), (Op)in->op, machine->cells[in->b],
                       machine->cells[in->c]);
  return skm_machine_failed(machine);
}

Halt skm_halt_on_steps(const Machine *machine, const Instruction *in) {
  if (machine->steps > MOST_SCRIPT_STEPS)
    skm_fail_steps(machine->error, site_place(machine, in));
  else
    skm_fail(machine->error, SKM_OVER_LIMIT, site_place(machine, in),
             "hooks set each other off in a chain longer than the limit of %d", MOST_NESTING);
  return skm_machine_failed(machine);
}

Halt skm_halt_on_chance(const Machine *machine, const Instruction *in) {
  skm_fail_chance(machine->error, site_place(machine, in), machine->cells[in->b]);
  return skm_machine_failed(machine);
}

Halt skm_halt_on_storing(const Machine *machine, const Instruction *in, double value) {
  skm_fail_stored(machine->error, site_place(machine, in), site_of(machine, in)->text, value);
  return skm_machine_failed(machine);
}

bool skm_log_event(Machine *machine, const Instruction *in, skm_event event) {
  if (!machine->log)
    return true;
  event.round = (int)machine->position.round;
  event.text = site_of(machine, in)->text;
  return VEC_PUSH(&machine->allocator, machine->log->events, event) || skm_fail_memory(machine->error);
}

bool skm_log_draw(Machine *machine, const Instruction *in, skm_event_kind kind, double amount, double value) {
  return skm_log_event(machine, in, (skm_event){kind, 0, SKM_NONE, SKM_NONE, SKM_NONE, amount, value, NULL});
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
  if ((tells_a_change && event.amount == 0) || (needs_target && event.target == SKM_NONE))
    return HALT_NOT_YET;
  if (event.kind == SKM_EVENT_RISE)
    event.amount = 0;
  return skm_log_event(machine, in, event) ? HALT_NOT_YET : HALT_FAILED;
}

static Halt end_fight(Machine *machine, const Instruction *in, Stop stop) {
  machine->position.stop = stop;
  ASSERT(machine->stack_size == 0);
  return skm_log_draw(machine, in, SKM_EVENT_END, 0, stop_outcome(stop)) ? HALT_STOP : HALT_FAILED;
}

static Halt check_sides(Machine *machine, const Instruction *in) {
  const skm_fight *fight = machine->fight;
  bool lost = machine->cells[fight->living + SKM_HEROES] == 0;
  bool won = machine->cells[fight->living + SKM_MONSTERS] == 0 &&
             fight->wave_numbers[machine_wave(machine)] == fight->wave_total;
  if (!won && !lost)
    return HALT_NOT_YET;
  return end_fight(machine, in, won && lost ? STOP_DRAW : (won ? STOP_WIN : STOP_LOSS));
}

static Halt roll(Machine *machine, const Instruction *in) {
  double *cells = machine->cells;
  Dice dice = {.count = 1, .sides = in->e};
  double base = 0;
  Place place = site_place(machine, in);
  if (in->op == OP_DICE)
    dice.count = in->b;
  if ((in->op == OP_ROLL && !skm_dice_check((DiceStyle)in->variant, cells[in->b], cells[in->c], cells[in->d],
                                            &dice, place, machine->error)) ||
      (in->op == OP_BETWEEN &&
       !skm_between_check(cells[in->b], cells[in->c], &dice, &base, place, machine->error)))
    return skm_machine_failed(machine);
  if (in->op == OP_DICE)
    base = cells[in->c];
  if (in->op == OP_ROLL)
    dice.explosions = in->e;
  if (machine->trace) {
    machine->dice = dice;
    machine->answer = base;
    return halt_at(machine, in, HALT_DRAW);
  }
  machine->work += dice.count;
  cells[in->a] = base + skm_sample_dice(dice, &machine->position.streams[STREAM_DICE]);
  return skm_log_draw(machine, in, SKM_EVENT_ROLL, 0, cells[in->a]) ? HALT_NOT_YET : HALT_FAILED;
}

static Halt write_hp(Machine *machine, const Instruction *in) {
  uint32_t fighter = index_of(machine->cells[in->b]);
  double amount = round_down(machine->cells[in->c]);
  if (isnan(amount))
    return skm_halt_on_storing(machine, in, amount);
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

/* The weights are C(count, showing) * (face - 1)^(count - showing), which the compiler keeps exact. */
static void offer_top_faces(Machine *machine, uint32_t count, double face) {
  uint64_t ways = 1;
  double lower = 1;
  ASSERT(count < LEAST_CANDIDATES);
  machine->weighted = true;
  for (uint32_t others = 0; others <= count && lower > 0; others++) {
    machine->candidates[machine->candidate_count++] = (Candidate){count - others, (double)ways * lower};
    ways = ways * (count - others) / (others + 1);
    lower *= face - 1;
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
    skm_fail_count(machine->error, site_place(machine, in), site_of(machine, in)->text, count,
                   machine->cells[in->c]);
    return skm_machine_failed(machine);
  }
  machine->cells[in->a] = larger(count, 0);
  return HALT_NOT_YET;
}

Halt skm_run_rare(Machine *machine, const Instruction *in) {
  double *cells = machine->cells;
  switch ((Op)in->op) {
  case OP_COUNT: return count_within(machine, in);
  case OP_FAIL:
    skm_fail_check(machine->error, site_place(machine, in), (Failure)in->variant, cells[in->b], cells[in->c]);
    return skm_machine_failed(machine);
  case OP_WON: cells[in->a] = machine->position.stop == STOP_WIN; return HALT_NOT_YET;
  case OP_SWAP: return skm_run_swap(machine, in);
  case OP_SHIFT: return skm_run_shift(machine, in);
  case OP_OFFER_CARDS: return skm_offer_cards(machine, in);
  case OP_MOVE_CARD: return skm_move_card(machine, in);
  case OP_DISCARD_HAND: return skm_discard_hand(machine, in);
  case OP_ADD_CARD: return skm_add_card(machine, in);
  case OP_OFFER_TOP_FACES:
    offer_top_faces(machine, index_of(cells[in->b]), cells[in->c]);
    return HALT_NOT_YET;
  case OP_PASS_TICKS: return skm_pass_ticks(machine, in);
  case OP_RESUME: skm_resume(machine); return HALT_NOT_YET;
  case OP_WRITE_HP: return write_hp(machine, in);
  case OP_DICE:
  case OP_ROLL:
  case OP_BETWEEN: return roll(machine, in);
  case OP_COMPOUND_ROLL:
    return machine->halts_at_compound_rolls ? halt_at(machine, in, HALT_DRAW) : HALT_NOT_YET;
  case OP_COMPOUND_RESULT:
    machine->answer = cells[in->b];
    return machine->halts_at_compound_rolls ? HALT_SCORE : HALT_NOT_YET;
  case OP_ORDER: return halt_at(machine, in, HALT_DRAW);
  case OP_SORT:
    skm_sort_scores(machine->candidates, machine->candidate_count,
                    machine->fight->model->random_ties ? &machine->position.streams[STREAM_DICE] : NULL);
    skm_machine_queue(machine, machine->candidates, machine->candidate_count);
    machine->candidate_count = 0;
    return HALT_NOT_YET;
  case OP_WAVE: skm_enter_wave(machine, index_of(cells[in->b])); return HALT_NOT_YET;
  case OP_WAVE_STOP:
    if (!machine->halts_at_waves)
      return HALT_NOT_YET;
    machine->position.stop = in->e;
    return HALT_STOP;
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
      return skm_halt_on_calculation(machine, in);
    cells[in->a] = result;
    return HALT_NOT_YET;
  }
  }
}
