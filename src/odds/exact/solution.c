/* No fight can be solved yet: each is reported as too large, so that it gets sampled. */
#include "odds/solution.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
Solution *skm_solution_create(const skm_fight *fight, const SolutionOptions *options, skm_error *error) { return (Solution *)error; }
void skm_solution_free(Solution *solution) {}
bool skm_solution_ask(Solution *solution, const Machine *at) { return true; }
bool skm_solution_work(Solution *solution, uint64_t steps, bool *done) { return skm_fail((skm_error *)solution, SKM_OVER_LIMIT, NOWHERE, "this fight is too large to solve"); }
bool skm_solution_too_large(const Solution *solution) { return true; }
bool skm_solution_odds(Solution *solution, bool only_win, skm_odds *odds, double *survives, double *measures) { return false; }
StateKey skm_solution_root(const Solution *solution) { return 0; }
double skm_solution_win(const Solution *solution, StateKey key) { return 0; }
bool skm_solution_find(const Solution *solution, const Machine *at, StateKey *key) { return false; }
void skm_solution_load(const Solution *solution, StateKey key, Machine *machine) {}
uint32_t skm_solution_best(const Solution *solution, StateKey key) { return 0; }
bool skm_solution_rate(Solution *solution, StateKey key, double *wins, uint32_t *count) { return false; }
bool skm_solution_tactics(Solution *solution, StateKey key, double *chances, uint32_t *count) { return false; }
bool skm_solution_successors(Solution *solution, StateKey key, const Successor **successors, size_t *count) { return false; }
bool skm_solution_visit(Solution *solution, VisitFn visit, void *context) { return false; }
bool skm_solution_each(Solution *solution, VisitFn visit, void *context) { return false; }
