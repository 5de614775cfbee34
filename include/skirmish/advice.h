/* Best play from any state. It follows the fight's `goal`, and breaks ties as the manual says. Asking neither
 * changes a state nor sees its dice, and no answer to a fighter that is committing depends on an enemy's
 * plan. A state may hold stats that the game wrote, even ones that the fight could not reach by itself. A
 * state of another fight is SKM_BAD_INPUT. One thread at a time may use a solver or a player. */
#ifndef SKIRMISH_ADVICE_H
#define SKIRMISH_ADVICE_H

#include <skirmish/odds.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A solver is exact, works in slices, and keeps what it has worked out between questions. Fighters whose
 * tactics are `best` play perfectly in it; the rest follow their tactics. */
typedef struct skm_solver skm_solver;

typedef struct skm_solver_options {
  size_t size;     /* sizeof(skm_solver_options) */
  uint64_t memory; /* the most bytes that it may take; default 1 GiB */
} skm_solver_options;

SKM_API skm_status skm_solver_create(const skm_fight *fight, const skm_solver_options *options,
                                     skm_solver **solver, skm_error *error);

SKM_API void skm_solver_free(skm_solver *solver);

/* Poses a question about a state, in place of any earlier one. Does no solving. A fight that is over has the
 * answer 0 or 1, and no choices. */
SKM_API skm_status skm_solver_ask(skm_solver *solver, const skm_state *state, skm_error *error);

/* Works for about `steps` steps, or until done if that is 0, and says in `*done` whether the answer is ready.
 * A million steps take a few milliseconds. A slice overruns only to finish one turn's outcomes or one loop of
 * states. SKM_OVER_LIMIT past the memory budget; after any failure the solver forgets the question. */
SKM_API skm_status skm_solver_work(skm_solver *solver, uint64_t steps, bool *done, skm_error *error);

/* The heroes' chance of a win from the state asked about; NaN until the answer is ready. A true bound on its
 * error is stored in `bound` unless that is NULL. */
SKM_API double skm_solver_win(const skm_solver *solver, double *bound);

/* The heroes' chance of a win after the state's choice number `index`; NaN if not ready or out of range. */
SKM_API double skm_solver_choice_win(const skm_solver *solver, int index);

/* The same two for the mean of the fight's `goal`, which is that chance if it has none. */
SKM_API double skm_solver_goal(const skm_solver *solver, double *bound);
SKM_API double skm_solver_choice_goal(const skm_solver *solver, int index);

/* The chance that perfect play makes that choice: 1 or 0, unless both sides commit unseen and so must mix. */
SKM_API double skm_solver_choice_chance(const skm_solver *solver, int index);

/* The number of a choice drawn by those chances; SKM_NONE if not ready or nobody chooses. The draw follows
 * from the state's seed, so asking again gives the same. */
SKM_API int skm_solver_best(const skm_solver *solver);

/* A player is a solver where the fight is small enough, and the search player where it is not. */
typedef struct skm_player skm_player;

/* Solves the fight or trains for it, which can take seconds. Of the options it reads `approach`, `effort`,
 * `seed`, `threads`, `memory` and `progress`, which it keeps calling during later questions. */
SKM_API skm_status skm_player_create(const skm_fight *fight, const skm_odds_options *options,
                                     skm_player **player, skm_error *error);

SKM_API void skm_player_free(skm_player *player);

/* SKM_METHOD_EXACT or SKM_METHOD_SEARCHED. An exact player turns to searching for good if a question leads
 * to more states than it can solve; but for that, no answer depends on what was asked before. */
SKM_API skm_method skm_player_method(const skm_player *player);

/* The best move for whoever is choosing in `state`, even a fighter that otherwise follows tactics. Where it
 * mixes, the move is drawn as skm_solver_best draws it. SKM_BAD_INPUT if nobody is. */
SKM_API skm_status skm_player_choose(skm_player *player, const skm_state *state, skm_choice *choice,
                                     skm_error *error);

/* Stores the heroes' chance of a win after each of the state's choices; `wins` has room for them all.
 * The search player's are estimates from a fixed amount of work: good to a few points for a party, and rough
 * for an army. SKM_BAD_INPUT if nobody is choosing. */
SKM_API skm_status skm_player_rate(skm_player *player, const skm_state *state, double *wins,
                                   skm_error *error);

/* The same for the mean of the fight's `goal`, which is that chance if it has none. */
SKM_API skm_status skm_player_rate_goal(skm_player *player, const skm_state *state, double *goals,
                                        skm_error *error);

/* The same for the chance that skm_player_choose makes each choice. */
SKM_API skm_status skm_player_mix(skm_player *player, const skm_state *state, double *chances,
                                  skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
