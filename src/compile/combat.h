/* Code for what scripts and actions do to fighters. */
#ifndef SKM_COMPILE_COMBAT_H
#define SKM_COMPILE_COMBAT_H

#include "compile/scripts.h"

/* stats.c */

Expr skm_stored_stat(Compiler *c, Expr who, uint32_t stat);
Expr skm_modify(Compiler *c, Expr who, uint32_t stat, Expr stored);
bool skm_may_be_modified(const Compiler *c, Range range, uint32_t stat);
Expr skm_shared_stat(Compiler *c, uint32_t stat);
void skm_write_stat(Compiler *c, Expr who, uint32_t stat, Assignment how, Expr amount, const Place *place);
void skm_write_shared(Compiler *c, uint32_t stat, Assignment how, Expr amount, const Place *place);

/* Complains of an amount for a changing stat that is plainly meant to do something, and would do nothing. */
void skm_refuse_fraction(Compiler *c, Expr amount, const char *name, const Place *place);

/* Notes that the stat changes for one fighter; a shared stat has only number 0. */
void skm_learn_written(Compiler *c, StatColumn *column, uint32_t fighter);

/* statuses.c */

/* Whether any fighter of the range may get the status. */
bool skm_may_have(const Compiler *c, Range range, uint32_t status);

/* As CELL_STATUS has it. */
Expr skm_status_clock(Compiler *c, Expr who, uint32_t status);
Expr skm_status_stacks(Compiler *c, Expr who, uint32_t status);

/* The scope of a status that the fighter has, made from that of the fighter. */
CodeScope skm_status_scope(Compiler *c, const CodeScope *bearer, uint32_t status);

/* `count` may be NULL. */
void skm_inflict(Compiler *c, Expr source, Expr who, uint32_t status, const Expr *count, const Place *place);
void skm_cure(Compiler *c, Expr who, uint32_t status);
void skm_clear_statuses(Compiler *c, uint32_t fighter);

void skm_end_status(Compiler *c, Expr who, uint32_t status, bool cured);

/* clocks.c: when statuses count down and go. */

void skm_start_turn_clocks(Compiler *c, uint32_t fighter);
void skm_end_turn_clocks(Compiler *c, uint32_t fighter);
void skm_end_round_clocks(Compiler *c);

/* Whether one fighter's turn can move the statuses of another. */
bool skm_has_source_clocks(const Compiler *c);

void skm_write_clock_routines(Compiler *c);

/* Jumps if a status costs the fighter its action; with `only_sure`, only for one that always does, and
 * silently. */
void skm_jump_if_skipping(Compiler *c, uint32_t fighter, bool only_sure, Label label);

/* hooks.c */

/* Whether any fighter of the range may have the hook, its own or a status's, or a reaction for it. */
bool skm_may_have_hook(const Compiler *c, Range range, Hook hook);

/* Runs the fighter's hooks in place, if it is one that the hook reaches. */
void skm_run_hooks(Compiler *c, uint32_t fighter, Hook hook);

/* Jumps where it is quick to see that the fighter has no such hook now. */
void skm_jump_unless_hooked(Compiler *c, Expr who, Hook hook, Label label);

/* Calls a hook's routine for a fighter, with the arguments that hooks.c lists for it. `place` is as for
 * skm_call. */
Expr skm_call_hooks(Compiler *c, Hook hook, Expr who, const Expr arguments[ARGUMENT_COUNT],
                    const Place *place);

/* The same for a hook without arguments, if the fighter stands and has it. */
void skm_set_off_hooks(Compiler *c, Hook hook, Expr who, const Place *place);

/* Calls one of the hooks that run for everyone. Gives whether it said `cancel`. */
Expr skm_call_watchers(Compiler *c, Hook hook, Expr actor, Expr victim, const Place *place);

/* What each of the arguments of a window's routine is; CONTEXT_COUNT for one that it does not use. */
const ContextVar *skm_window_arguments(Window window);

/* Puts the arguments of the routine in hand into the scope; with `copy`, in registers that calls spare. */
void skm_take_arguments(Compiler *c, CodeScope *scope, Window window, bool copy);

/* False if nothing but an event follows when a fighter falls. */
bool skm_falling_needs_routine(const Compiler *c);

void skm_write_hook_routines(Compiler *c);

/* reactions.c */

/* The number of the fighter's Reactor for that window; SKM_NONE if it has no such reaction. */
int skm_find_reactor(const Compiler *c, uint32_t fighter, Window window);

/* Asks a reactor, with the arguments that the scope holds. Gives `amount` as the reaction leaves it, or where
 * the window has `cancel`, whether it said that. */
Expr skm_open_window(Compiler *c, int reactor, const CodeScope *scope);

Expr skm_offer(Compiler *c, Expr who, Window window, Expr actor, Expr amount, const Place *place);

void skm_write_reaction_routines(Compiler *c);

/* places.c */

void skm_jump_unless_on_field(Compiler *c, Expr who, Label label);

/* It looks only at the fighter's place, not at its hp or wave. */
void skm_jump_on_active_place(Compiler *c, Expr who, bool when, Label label);

void skm_jump_unless_benched(Compiler *c, Expr who, Label label);
void skm_jump_on_same_side(Compiler *c, Expr one, Expr other, bool when, Label label);
void skm_swap(Compiler *c, Expr one, Expr other, const Place *place);
void skm_shift(Compiler *c, Expr who, Expr steps, const Place *place);

/* cards.c */

/* Moves up to `count` cards, each drawn evenly, from one pile to another. */
void skm_take_cards(Compiler *c, Expr who, Expr count, CardPile from, CardPile to, const Place *place);

void skm_new_card(Compiler *c, Expr who, uint32_t action, CardPile pile, const Place *place);

/* `tag` may be SKM_NONE. */
Expr skm_count_cards(Compiler *c, Expr who, CardPile pile, int tag);

/* layout.c: the fighter's cell in a row of CELL_RUNNING, which is made if it is NO_CELL. */
Cell skm_running_flag(Compiler *c, Cell *row, uint32_t fighter);

/* damage.c */

/* Each gives the hp that it moved. */
Expr skm_damage(Compiler *c, Expr dealer, Expr who, Expr amount, int element, const Place *place);
Expr skm_heal(Compiler *c, Expr healer, Expr who, Expr amount, const Place *place);

void skm_write_hp(Compiler *c, Expr who, Assignment how, Expr amount, const Place *place);

/* plans.c */

void skm_cancel_plan(Compiler *c, Expr who);

#endif
