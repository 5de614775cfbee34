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
  StrategyStudy *study;
  uint32_t *first_rows; /* of each role: one for each action, and one for passing */
  ActionEvidence *evidence;
  double *uses;
  Machine *machine;
  Advice advice;
} DominanceCheck;

/* Returns whether it matters. */
static bool weigh(const DominanceCheck *check, int role, const Move *moves, const double *values,
                  uint32_t count) {
  ActionEvidence *evidence = check->evidence + check->first_rows[role];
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
  const ActionEvidence *evidence = check->evidence + check->first_rows[role];
  const Move *moves = machine->moves;
  for (uint32_t move = 0; moves[0].slot != moves[machine->move_count - 1].slot && move < machine->move_count;
       move++)
    if (!evidence[moves[move].slot].was_best || !evidence[moves[move].slot].was_beaten)
      return true;
  return false;
}

/* Waiting may be as good as any move each time, and yet never win: only what is always played can be always
 * best. */
static void weigh_rated(const DominanceCheck *check, int role, const Move *moves, const double *values,
                        const double *mixes, uint32_t count) {
  ActionEvidence *evidence = check->evidence + check->first_rows[role];
  bool matters = weigh(check, role, moves, values, count);
  for (uint32_t played = 0; played < count; played++)
    for (uint32_t move = 0; mixes[played] > 0 && move < count; move++) {
      bool differs = moves[move].slot != moves[played].slot;
      bool is_mixed = differs && mixes[move] > 0; /* equal in value, and yet it takes both */
      evidence[moves[move].slot].was_beaten |= is_mixed || (differs && matters);
      evidence[moves[move].slot].was_best |= is_mixed;
    }
}

static bool weigh_state(void *context, StateKey key, Stop stop) {
  const DominanceCheck *check = context;
  const StrategyStudy *study = check->study;
  Solution *solution = study->player->source->solution;
  Machine *machine = check->machine;
  int role = choosing_role(study, stop);
  if (role == SKM_NONE || (study->is_unseen && stop_kind(stop) == STOP_COMMIT))
    return true;
  skm_solution_load(solution, key, machine);
  if (!skm_machine_list_moves(machine))
    return false;
  if (!is_in_doubt(check, role, machine))
    return true;
  double *values = check->advice.values;
  uint32_t count = 0;
  if (!skm_solution_rate(solution, key, values, &count))
    return false;
  uint32_t best = skm_solution_best(solution, key);
  for (uint32_t move = 0; move < count; move++) {
    values[move] = for_studied_side(study, values[move]) / study->value_unit;
    check->advice.chances[move] = move == best;
  }
  weigh_rated(check, role, machine->moves, values, check->advice.chances, count);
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

/* Counts the uses. The search player's values are unknown, so there its picks stand for them. Unseen
 * commitments have no keys of their own, so the sampled ones stand for them all. */
static void read_decisions(const DominanceCheck *check, const DecisionSet *set) {
  double *picks = check->advice.values;
  for (size_t number = 0; number < set->decisions.count; number++) {
    const SampledDecision *decision = decision_at(set, number);
    const Move *moves = set->moves.items + decision->first;
    const double *plays = set->plays.items + decision->first;
    int role = choosing_role(check->study, decision->position.stop);
    for (uint32_t move = 0; move < decision->move_count; move++) {
      check->uses[check->first_rows[role] + moves[move].slot] += plays[move];
      picks[move] = plays[move] > 0;
    }
    if (!study_is_exact(check->study))
      weigh_rated(check, role, moves, picks, picks, decision->move_count);
    else if (number < set->rated)
      weigh_rated(check, role, moves, set->values.items + decision->first, set->mixes.items + decision->first,
                  decision->move_count);
  }
}

static skm_dominance verdict_on(ActionEvidence evidence) {
  if (evidence.was_best)
    return evidence.was_beaten ? SKM_SOMETIMES_BEST : SKM_ALWAYS_BEST;
  return evidence.was_beaten ? SKM_NEVER_BEST : SKM_NEVER_MATTERS;
}

bool skm_find_dominance(StrategyStudy *study, skm_strategy *strategy) {
  DominanceCheck check = {.study = study,
                          .first_rows = ARENA_NEW(&study->arena, uint32_t, study->role_count)};
  uint32_t rows = 0;
  for (uint32_t role = 0; check.first_rows && role < study->role_count; role++) {
    check.first_rows[role] = rows;
    rows += (uint32_t)study->roles[role].about->action_count + 1;
  }
  if (!check.first_rows || !(check.evidence = ARENA_NEW(&study->arena, ActionEvidence, rows)) ||
      !(check.uses = ARENA_NEW(&study->arena, double, rows)) ||
      !(strategy->actions = ARENA_NEW(&strategy->arena, skm_strategy_action, rows)))
    return skm_fail_memory(study->error);
  bool exact = study_is_exact(study);
  DecisionSet set = skm_decisions_open(study);
  set.wants_mixes = true;
  bool ok = skm_study_room_for_advice(study, &check.advice) && (!exact || weigh_all_states(&check)) &&
            skm_decisions_sample(&set, (Behaviour){SKM_TACTICS_BEST, NULL}, MOST_DECISIONS) &&
            (!exact || !study->is_unseen || skm_decisions_rate(&set));
  if (ok)
    read_decisions(&check, &set);
  skm_decisions_close(&set);
  for (uint32_t number = 0; number < study->role_count; number++) {
    const Role *role = &study->roles[number];
    for (uint32_t slot = 0, row = check.first_rows[number]; role_action(role, slot) != SKM_NONE;
         slot++, row++)
      strategy->actions[strategy->action_count++] = (skm_strategy_action){
          role->name, role_action(role, slot), verdict_on(check.evidence[row]), check.uses[row]};
  }
  return ok;
}
