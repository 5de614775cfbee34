/* Which actions are never the best choice, and which always are. */
#include "analysis/strategy/decisions.h"
#include "analysis/strategy/findings.h"
#include <math.h>

enum { MOST_DECISIONS = 150000 };

static const double TIE = 1e-9;

/* What was seen of an action in states where it matters which action is used. */
typedef struct ActionEvidence {
  bool was_best, was_beaten;
} ActionEvidence;

typedef struct DominanceCheck {
  const StrategyStudy *study;
  uint32_t *first_verdicts; /* of each role */
  ActionEvidence *evidence; /* for each verdict */
  Machine *machine;
  double *values; /* of each move */
} DominanceCheck;

/* Returns whether it matters. */
static bool weigh(const DominanceCheck *check, int role, const Move *moves, const double *values,
                  uint32_t count) {
  ActionEvidence *evidence = check->evidence + check->first_verdicts[role];
  double best = -INFINITY;
  for (uint32_t move = 0; move < count; move++)
    best = fmax(best, values[move]);
  /* An action is as good as its best target. The first pass learns whether any is beaten at all. */
  bool matters = false;
  for (int pass = 0; pass <= (int)matters; pass++) {
    bool is_best = false;
    for (uint32_t move = 0; move < count; move++) {
      is_best |= values[move] >= best - TIE;
      if (move + 1 < count && moves[move + 1].slot == moves[move].slot)
        continue;
      matters |= !is_best;
      if (pass == 1)
        *(is_best ? &evidence[moves[move].slot].was_best : &evidence[moves[move].slot].was_beaten) = true;
      is_best = false;
    }
  }
  return matters;
}

/* Whether rating these moves could still change a verdict. */
static bool is_in_doubt(const DominanceCheck *check, int role, const Machine *machine) {
  const ActionEvidence *evidence = check->evidence + check->first_verdicts[role];
  const Move *moves = machine->moves;
  for (uint32_t move = 0; moves[0].slot != moves[machine->move_count - 1].slot && move < machine->move_count;
       move++)
    if (!evidence[moves[move].slot].was_best || !evidence[moves[move].slot].was_beaten)
      return true;
  return false;
}

static bool weigh_state(void *context, StateKey key, Stop stop) {
  const DominanceCheck *check = context;
  Solution *solution = check->study->player->source->solution;
  Machine *machine = check->machine;
  int role = choosing_role(check->study, stop);
  if (role == SKM_NONE)
    return true;
  skm_solution_load(solution, key, machine);
  if (!skm_machine_list_moves(machine))
    return false;
  if (!is_in_doubt(check, role, machine))
    return true;
  uint32_t count = 0;
  if (!skm_solution_rate(solution, key, check->values, &count))
    return false;
  for (uint32_t move = 0; move < count; move++)
    check->values[move] = for_studied_side(check->study, check->values[move]);
  if (!weigh(check, role, machine->moves, check->values, count))
    return true;
  /* Waiting may be as good as any move each time, and yet never win: only what is played can be always best.
   */
  uint32_t played = machine->moves[skm_solution_best(solution, key)].slot;
  for (uint32_t move = 0; move < count; move++)
    check->evidence[check->first_verdicts[role] + machine->moves[move].slot].was_beaten |=
        machine->moves[move].slot != played;
  return true;
}

static bool weigh_all_states(DominanceCheck *check) {
  PolicySource *source = check->study->player->source;
  Playout *playout = skm_playout_create(source, FOR_SAMPLING, &source->failure);
  check->machine = playout ? &playout->machine : NULL;
  bool ok = playout && skm_solution_each(source->solution, weigh_state, check);
  skm_playout_free(playout);
  return ok || skm_study_fail_as_solution(check->study);
}

/* Counts the uses. The search player's values are unknown, so there its picks stand for them. */
static void read_decisions(const DominanceCheck *check, const DecisionSet *set,
                           skm_strategy_action *verdicts) {
  for (size_t number = 0; number < set->decisions.count; number++) {
    const SampledDecision *decision = decision_at(set, number);
    const Move *moves = set->moves.items + decision->first;
    const double *plays = set->plays.items + decision->first;
    int role = choosing_role(check->study, decision->position.stop);
    for (uint32_t move = 0; move < decision->move_count; move++) {
      verdicts[check->first_verdicts[role] + moves[move].slot].uses += plays[move];
      check->values[move] = plays[move] > 0;
    }
    if (!study_is_exact(check->study))
      (void)weigh(check, role, moves, check->values, decision->move_count);
  }
}

static skm_dominance verdict_on(ActionEvidence evidence) {
  if (evidence.was_best)
    return evidence.was_beaten ? SKM_SOMETIMES_BEST : SKM_ALWAYS_BEST;
  return evidence.was_beaten ? SKM_NEVER_BEST : SKM_NEVER_MATTERS;
}

bool skm_find_dominance(StrategyStudy *study, skm_strategy *strategy) {
  DominanceCheck check = {.study = study,
                          .first_verdicts = ARENA_NEW(&study->arena, uint32_t, study->role_count)};
  uint32_t count = 0;
  for (uint32_t role = 0; check.first_verdicts && role < study->role_count; role++) {
    check.first_verdicts[role] = count;
    count += (uint32_t)study->roles[role].about->action_count;
  }
  if (!check.first_verdicts || !(check.evidence = ARENA_NEW(&study->arena, ActionEvidence, count)) ||
      !(check.values = ARENA_NEW(&study->arena, double, study->fight->most_moves)) ||
      !(strategy->actions = ARENA_NEW(&strategy->arena, skm_strategy_action, count)))
    return skm_fail_memory(study->error);
  DecisionSet set = skm_decisions_open(study);
  bool ok = (!study_is_exact(study) || weigh_all_states(&check)) &&
            skm_decisions_sample(&set, (Behaviour){SKM_TACTICS_BEST, NULL}, MOST_DECISIONS);
  if (ok)
    read_decisions(&check, &set, strategy->actions);
  skm_decisions_close(&set);
  for (const Role *role = study->roles; role < study->roles + study->role_count; role++)
    for (int slot = 0; slot < role->about->action_count; slot++) {
      uint32_t number = strategy->action_count++;
      strategy->actions[number] =
          (skm_strategy_action){role->name, role->about->actions[slot], verdict_on(check.evidence[number]),
                                strategy->actions[number].uses};
    }
  return ok;
}
