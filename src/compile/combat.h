/* Code for what scripts and actions do to fighters. */
#ifndef SKM_COMPILE_COMBAT_H
#define SKM_COMPILE_COMBAT_H

#include "compile/scripts.h"

/* stats.c */

Value skm_stored_stat(Compiler *c, Value who, uint32_t stat);
Value skm_modify(Compiler *c, Value who, uint32_t stat, Value stored);
bool skm_may_be_modified(const Compiler *c, Range range, uint32_t stat);
Value skm_shared_stat(Compiler *c, uint32_t stat);
void skm_write_stat(Compiler *c, Value who, uint32_t stat, Assignment how, Value amount, const Place *place);
void skm_write_shared(Compiler *c, uint32_t stat, Assignment how, Value amount, const Place *place);

/* Complains of an amount for a changing stat that is plainly meant to do something, and would do nothing. */
void skm_refuse_fraction(Compiler *c, Value amount, const char *name, const Place *place);

/* Notes that the stat changes for one fighter; a shared stat has only number 0. */
void skm_learn_written(Compiler *c, StatColumn *column, uint32_t fighter);

/* statuses.c */

/* Whether any fighter of the range may get the status. */
bool skm_may_have(const Compiler *c, Range range, uint32_t status);

/* As CELL_STATUS has it. */
Value skm_status_clock(Compiler *c, Value who, uint32_t status);
Value skm_status_stacks(Compiler *c, Value who, uint32_t status);

/* The scope of a status that the fighter has, made from that of the fighter. */
Scope skm_status_scope(Compiler *c, const Scope *bearer, uint32_t status);

/* `count` may be NULL. */
void skm_inflict(Compiler *c, Value source, Value who, uint32_t status, const Value *count,
                 const Place *place);
void skm_cure(Compiler *c, Value who, uint32_t status);
void skm_clear_statuses(Compiler *c, uint32_t fighter);

typedef enum Clock { CLOCK_TURNS, CLOCK_ROUNDS } Clock;

void skm_drop_counts(Compiler *c, uint32_t fighter, Clock clock);
void skm_end_spent_statuses(Compiler *c, uint32_t fighter, Clock clock);

/* Jumps if a status costs the fighter its action; with `only_sure`, only for one that always does, and
 * silently. */
void skm_jump_if_skipping(Compiler *c, uint32_t fighter, bool only_sure, Label label);

/* hooks.c */

/* Whether any fighter of the range may have the hook, its own or a status's. */
bool skm_may_have_hook(const Compiler *c, Range range, Hook hook);

/* Runs the fighter's hooks in place, if it stands. */
void skm_run_hooks(Compiler *c, uint32_t fighter, Hook hook);

/* Jumps where it is quick to see that the fighter has no such hook now. */
void skm_jump_unless_hooked(Compiler *c, Value who, Hook hook, Label label);

/* Calls a hook's routine for a fighter, with the arguments that hooks.c lists for it. `place` is the script's
 * that sets it off, which makes it a link in a chain of hooks. */
Value skm_call_hooks(Compiler *c, Hook hook, Value who, const Value arguments[ARGUMENT_COUNT],
                     const Place *place);

/* on_any_turn or on_any_turn_end, for everyone. */
void skm_call_watchers(Compiler *c, Hook hook, uint32_t actor);

/* False if nothing but an event follows when a fighter falls. */
bool skm_falling_needs_routine(const Compiler *c);

void skm_write_hook_routines(Compiler *c);

/* damage.c */

/* Each gives the hp that it moved. */
Value skm_damage(Compiler *c, Value dealer, Value who, Value amount, int element, const Place *place);
Value skm_heal(Compiler *c, Value healer, Value who, Value amount, const Place *place);

void skm_write_hp(Compiler *c, Value who, Assignment how, Value amount, const Place *place);

/* commit.c */

void skm_cancel_plan(Compiler *c, Value who);

#endif
