/* Which actions are never the best choice, and which always are. */
#include "analysis/strategy/casebook.h"
#include "analysis/strategy/findings.h"
#include <math.h>

enum { MOST_CASES = 150000 };

static const double TIE = 1e-9;

/* What was seen of an action in states where it matters which action is used. */
typedef struct Evidence {
  bool was_best, was_beaten;
} Evidence;

typedef struct Trial {
  const Study *study;
  uint32_t *first_verdicts; /* of each role */
  Evidence *evidence;       /* for each verdict */
  Machine *machine;
  double *worths; /* of each move */
} Trial;

/* Returns whether it matters. */
static bool weigh(const Trial *trial, int role, const Move *moves, const double *worths, uint32_t count) {
  Evidence *evidence = trial->evidence + trial->first_verdicts[role];
  double best = -INFINITY;
  for (uint32_t move = 0; move < count; move++)
    best = fmax(best, worths[move]);
  /* An action is as good as its best target. The first pass learns whether any is beaten at all. */
  bool matters = false;
  for (int pass = 0; pass <= (int)matters; pass++) {
    bool is_best = false;
    for (uint32_t move = 0; move < count; move++) {
      is_best |= worths[move] >= best - TIE;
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
static bool is_in_doubt(const Trial *trial, int role, const Machine *machine) {
  const Evidence *evidence = trial->evidence + trial->first_verdicts[role];
  const Move *moves = machine->moves;
  for (uint32_t move = 0; moves[0].slot != moves[machine->move_count - 1].slot && move < machine->move_count;
       move++)
    if (!evidence[moves[move].slot].was_best || !evidence[moves[move].slot].was_beaten)
      return true;
  return false;
}

static bool weigh_state(void *context, StateKey key, Stop stop) {
  const Trial *trial = context;
  Solution *solution = trial->study->player->source->solution;
  Machine *machine = trial->machine;
  int role = choosing_role(trial->study, stop);
  if (role == SKM_NONE)
    return true;
  skm_solution_load(solution, key, machine);
  if (!skm_machine_list_moves(machine))
    return false;
  if (!is_in_doubt(trial, role, machine))
    return true;
  uint32_t count = 0;
  if (!skm_solution_rate(solution, key, trial->worths, &count))
    return false;
  for (uint32_t move = 0; move < count; move++)
    trial->worths[move] = for_studied_side(trial->study, trial->worths[move]);
  if (!weigh(trial, role, machine->moves, trial->worths, count))
    return true;
  /* Waiting may be as good as any move each time, and yet never win: only what is played can be always best.
   */
  uint32_t played = machine->moves[skm_solution_best(solution, key)].slot;
  for (uint32_t move = 0; move < count; move++)
    trial->evidence[trial->first_verdicts[role] + machine->moves[move].slot].was_beaten |=
        machine->moves[move].slot != played;
  return true;
}

static bool weigh_all_states(Trial *trial) {
  PolicySource *source = trial->study->player->source;
  Playout *playout = skm_playout_create(source, FOR_SAMPLING, &source->failure);
  trial->machine = playout ? &playout->machine : NULL;
  bool ok = playout && skm_solution_each(source->solution, weigh_state, trial);
  skm_playout_free(playout);
  return ok || skm_study_fail_as_solution(trial->study);
}

/* Counts the uses. The search player's worths are unknown, so there its picks stand for them. */
static void read_cases(const Trial *trial, const Casebook *book, ActionVerdict *verdicts) {
  for (size_t number = 0; number < book->cases.count; number++) {
    const Case *met = case_in(book, number);
    const Move *moves = book->moves.items + met->first;
    const double *plays = book->plays.items + met->first;
    int role = choosing_role(trial->study, met->position.stop);
    for (uint32_t move = 0; move < met->move_count; move++) {
      verdicts[trial->first_verdicts[role] + moves[move].slot].uses += plays[move];
      trial->worths[move] = plays[move] > 0;
    }
    if (!study_is_exact(trial->study))
      (void)weigh(trial, role, moves, trial->worths, met->move_count);
  }
}

static Verdict verdict_on(Evidence evidence) {
  if (evidence.was_best)
    return evidence.was_beaten ? VERDICT_SOMETIMES : VERDICT_ALWAYS;
  return evidence.was_beaten ? VERDICT_NEVER : VERDICT_NO_CHOICE;
}

bool skm_find_verdicts(Study *study, skm_strategy *strategy) {
  Trial trial = {.study = study, .first_verdicts = ARENA_NEW(&study->arena, uint32_t, study->role_count)};
  uint32_t count = 0;
  for (uint32_t role = 0; trial.first_verdicts && role < study->role_count; role++) {
    trial.first_verdicts[role] = count;
    count += (uint32_t)study->roles[role].about->action_count;
  }
  if (!trial.first_verdicts || !(trial.evidence = ARENA_NEW(&study->arena, Evidence, count)) ||
      !(trial.worths = ARENA_NEW(&study->arena, double, study->fight->most_moves)) ||
      !(strategy->verdicts = ARENA_NEW(&strategy->arena, ActionVerdict, count)))
    return skm_fail_memory(study->error);
  Casebook book = skm_casebook_open(study);
  bool ok = (!study_is_exact(study) || weigh_all_states(&trial)) &&
            skm_casebook_gather(&book, (Conduct){SKM_TACTICS_BEST, NULL}, MOST_CASES);
  if (ok)
    read_cases(&trial, &book, strategy->verdicts);
  skm_casebook_close(&book);
  for (const Role *role = study->roles; role < study->roles + study->role_count; role++)
    for (int slot = 0; slot < role->about->action_count; slot++) {
      uint32_t number = strategy->verdict_count++;
      strategy->verdicts[number] =
          (ActionVerdict){role->name, role->about->actions[slot], strategy->verdicts[number].uses,
                          verdict_on(trial.evidence[number])};
    }
  return ok;
}
