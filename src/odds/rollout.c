#include "odds/rollout.h"

#include "base/random.h"

enum { MOST_CONTENDERS = 4 };

static const double SHORTLIST_REACH = 8; /* below the best move's score */
static const double HEAD_START = 0.05;   /* for each unit of that score */
static const double HORIZON = 6;
static const double MOST_ROLLOUTS = 64;

typedef struct Contender {
  uint32_t choice;
  double score; /* the sum over its rollouts, for the chooser's side */
} Contender;

uint32_t skm_rollouts_for_effort(int effort) {
  return effort > 0 ? (uint32_t)MOST_ROLLOUTS : 0;
}

static Halt start_rollout(Playout *scout, const Machine *at, Move move, uint64_t key) {
  skm_playout_deal(scout, at, key);
  skm_machine_cue_move(&scout->machine, move);
  return skm_machine_run(&scout->machine);
}

bool skm_roll_out(Playout *scout, const Machine *at, Move move, uint64_t key) {
  skm_outcome outcome = SKM_OPEN;
  Halt halt = start_rollout(scout, at, move, key);
  bool ok = halt == HALT_STOP ? skm_playout_finish(scout, &outcome) : halt != HALT_FAILED;
  scout->thinking += 1 + scout->machine.position.turns;
  return ok;
}

/* A short rollout, after which the network's judgement stands in for the rest: far less noise than a whole
 * fight has, for a little bias. */
static bool glimpse(Playout *scout, const Machine *at, Move move, uint64_t key, int horizon, double *score) {
  const Policy *policy = scout->guide->policy;
  Machine *machine = &scout->machine;
  Halt halt = start_rollout(scout, at, move, key);
  for (int steps = 0; halt == HALT_STOP && stop_is_choice(machine->position.stop); steps++) {
    if (steps >= horizon && !skm_machine_list_moves(machine))
      return false;
    if (steps >= horizon && machine->move_count > 1) {
      skm_policy_think(policy, machine, &scout->thought);
      break;
    }
    halt = skm_playout_step(scout);
  }
  bool open = halt == HALT_STOP && stop_is_choice(machine->position.stop);
  *score = open ? scout->thought.value : skm_policy_score(policy, machine, LAST_MARGIN);
  scout->thinking += 1 + machine->position.turns;
  return halt != HALT_FAILED;
}

static void rank(Contender *contenders, uint32_t count) {
  for (uint32_t sorted = 1; sorted < count; sorted++)
    for (uint32_t at = sorted; at > 0 && contenders[at].score > contenders[at - 1].score; at--) {
      Contender better = contenders[at];
      contenders[at] = contenders[at - 1];
      contenders[at - 1] = better;
    }
}

static uint32_t shortlist(const Thought *thought, Contender *contenders) {
  double bar = thought->options[skm_thought_best(thought)].score - SHORTLIST_REACH;
  uint32_t count = 0;
  for (uint32_t choice = 0; choice < thought->option_count; choice++) {
    if (thought->options[choice].score < bar)
      continue;
    contenders[count] = (Contender){choice, thought->options[choice].score};
    rank(contenders, count + 1);
    count += count < MOST_CONTENDERS;
  }
  return count;
}

/* Sequential halving. The policy's own liking is a head start, so that noise alone does not overrule it. */
bool skm_rollouts_choose(Playout *playout, uint32_t *choice) {
  const Machine *machine = &playout->machine;
  double sign = stop_fighter(machine->position.stop) <= machine->fight->heroes.last ? 1 : -1;
  Contender contenders[MOST_CONTENDERS + 1] = {0};
  uint32_t count = shortlist(&playout->thought, contenders);
  double prior = HEAD_START;
  int horizon = (int)HORIZON;
  for (uint32_t i = 0; i < count; i++)
    contenders[i].score *= prior;
  playout->scout->machine.error = machine->error;
  for (; count > 1; count = (count + 1) / 2) {
    for (uint32_t spent = 0; spent < playout->rollouts / 2; spent += count) {
      uint64_t key = random_bits(&playout->whims);
      for (Contender *contender = contenders; contender < contenders + count; contender++) {
        double score = 0;
        if (!glimpse(playout->scout, machine, machine->moves[contender->choice], key, horizon, &score))
          return false;
        contender->score += sign * score;
      }
    }
    rank(contenders, count);
  }
  *choice = contenders[0].choice;
  return true;
}
