/* Saying what makes a fight too large: its states, the dice of one step, its joint plans, or one loop. */
#include "solve/solver.h"

#include "base/number.h"
#include <stdio.h>

enum {
  PROBE_TURNS = 40000,
  THOROUGH_PROBE_TURNS = 1000000,
  MANY_DRAWS = 1000, /* for one table */
  LARGE_LOOP = 1000  /* states */
};

void skm_solution_probe(Solution *solution) {
  if (solution->probed)
    return;
  solution->probed = true;
  solution->probe = skm_probe(&solution->origin, PROBE_TURNS);
  if (!solution->options.budgeted && solution->probe.fewest_states > (double)PLAINLY_TOO_MANY_STATES)
    solution->probe = skm_probe(&solution->origin, THOROUGH_PROBE_TURNS);
}

static bool dice_are_to_blame(const Solution *solution) {
  const Tables *tables = &solution->tables;
  bool is_costly = tables->enumerator.draws > MANY_DRAWS * tables->made ||
                   tables->work > (uint64_t)100 * MANY_DRAWS * tables->made;
  return tables->made > 0 && is_costly && tables->work > solution->resources.work / 2;
}

/* The states of the largest loop, if that took most of the work or memory; else 0. The walk's stack holds
 * what it knows so far of loops that it is still in. */
static uint64_t loop_to_blame(const Solution *solution) {
  const TarjanWalk *walk = &solution->walk;
  uint64_t states = walk->solver.largest;
  for (size_t i = 0, start = 0, low = SIZE_MAX; i < walk->nodes.count; i++) {
    size_t index = walk->nodes.count - 1 - i;
    low = walk->nodes.items[index].low < low ? walk->nodes.items[index].low : low;
    states = i - start > states ? i - start : states;
    start = low < index ? start : i;
  }
  bool is_costly =
      walk->solver.work > solution->resources.work / 2 || states > solution->main.values.count / 2;
  return is_costly && states >= LARGE_LOOP ? states : 0;
}

static void blame_dice(const Solution *solution, const char *limit) {
  const Enumerator *enumerator = &solution->tables.enumerator;
  const Site *site = &enumerator->machine.program->sites[enumerator->busiest];
  bool is_named =
      site->text && enumerator->machine.program->code[enumerator->busiest].op != OP_JUMP_UNLESS_CHANCE;
  skm_fail(solution->resources.error, SKM_OVER_LIMIT, NOWHERE,
           "this fight is too large to solve%s; the dice of a single turn can fall in too many ways%s%.60s%s",
           limit, is_named ? ", such as `" : "", is_named ? site->text : "", is_named ? "`" : "");
  skm_hint(solution->resources.error, "Sample it instead, or roll fewer dice in a turn.");
}

void skm_explain_size(Solution *solution) {
  skm_error *error = solution->resources.error;
  skm_solution_probe(solution);
  const char *causes = solution->probe.causes;
  uint64_t kibibytes = solution->options.memory / 1024;
  bool is_large = kibibytes >= 10000;
  char limit[60] = "";
  if (solution->budget.exceeded)
    snprintf(limit, sizeof limit, " in %s %s", skm_count_text(is_large ? kibibytes / 1024 : kibibytes).text,
             is_large ? "MiB" : "KiB");
  else if (solution->options.budgeted)
    snprintf(limit, sizeof limit, " in a few seconds");
  bool has_many_states = solution->probe.fewest_states > (double)PLAINLY_TOO_MANY_STATES;
  if (solution->tables.has_too_many_plans) {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
             "this fight is too large to solve; its perfect players can choose in more than %s ways at once",
             skm_count_text(MOST_TABLE_MOVES).text);
    skm_hint(error, "Sample it instead, or give some of them tactics.");
  } else if (!has_many_states && dice_are_to_blame(solution)) {
    blame_dice(solution, limit);
  } else if (!has_many_states && loop_to_blame(solution) > 0) {
    skm_fail(
        error, SKM_OVER_LIMIT, NOWHERE,
        "this fight is too large to solve%s; %s or more of its states form one loop, as when both sides can "
        "heal without limit, and must be solved together",
        limit, skm_count_text(loop_to_blame(solution)).text);
    skm_hint(error, "Sample it instead, give the healing a cost, or set `max_rounds`.");
  } else {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "this fight is too large to solve%s%s%s", limit,
             *causes ? "; its states multiply over " : "", causes);
    skm_hint(error, "Sample it instead, allow it more memory, or make those numbers smaller.");
  }
}
