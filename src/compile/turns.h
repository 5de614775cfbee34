/* Code for the course of a fight: waves, rounds, turns, choices and actions. */
#ifndef SKM_COMPILE_TURNS_H
#define SKM_COMPILE_TURNS_H

#include "compile/combat.h"

/* Where a move's code finds its target. */
#define TARGET_CELL (REGISTER_TAG | REGISTER_TARGET)

/* Tests of a few targets are written out for each, which folds their constant stats in. */
enum { UNROLLED_TARGETS = 6 };

static inline uint32_t action_count(const Compiler *c, uint32_t fighter) {
  return (uint32_t)c->fight->fighters[fighter].about.action_count;
}

static inline bool aims_at_enemies(Targeting targeting) {
  return targeting == TARGET_ENEMY || targeting == TARGET_ALL_ENEMIES || targeting == TARGET_RANDOM_ENEMY;
}

/* Its target is whoever opened the window, on either side. */
static inline bool aims_at_opener(Targeting targeting) {
  return targeting == TARGET_ATTACKER || targeting == TARGET_ACTOR;
}

/* legality.c */

/* One action of one fighter, as it is weighed up. */
typedef struct Option {
  uint32_t fighter, slot;
  int number; /* of the action */
  const ActionDef *action;
  const Node *rule_condition; /* may be NULL */
  Range range;                /* of its targets; may be empty */
  bool screened;              /* a target may taunt or hide */
  Expr taunted;               /* whether one does taunt; see skm_look_for_taunts */
  bool explains;              /* say which test comes next, for a game that asks why not */
} Option;

Option skm_option(const Compiler *c, uint32_t fighter, uint32_t slot, const Node *rule_condition);

/* Whether it belongs to the choice in hand: a turn, or the window in `c->window`. */
bool skm_is_offered(const Compiler *c, const Option *option);

/* What the fighter's formulas see in the choice in hand. Dice may not stand in it. */
CodeScope skm_chooser_scope(const Compiler *c, uint32_t fighter, Expr target);

void skm_look_for_taunts(Compiler *c, Option *option);

/* Whether any test of a target goes beyond its standing on the right side. */
bool skm_is_choosy(const Option *option);

/* As skm_loop_next, over those that the action could be aimed at. Start with `Loop loop = {0}`. */
bool skm_next_target(Compiler *c, const Option *option, Loop *loop);

/* Legality is tested in two steps: what no target could change, then a target, or whether there is any. */
void skm_jump_unless_ready(Compiler *c, Option *option, Label label);
void skm_jump_unless_suited(Compiler *c, const Option *option, Expr target, Label label);
void skm_jump_unless_any_suits(Compiler *c, const Option *option, Label label);

/* Whether a hit of the action could go to the target: its `only` counts, but not its `if` or cost. */
void skm_jump_unless_in_reach(Compiler *c, const Option *option, Expr target, Label label);

/* The routine at `entry`, which lists the legal moves of the choice in hand. */
void skm_write_move_list(Compiler *c, uint32_t fighter, Label entry);

/* actions.c */

bool skm_may_say_again(Compiler *c, const ActionDef *action);

/* Carries the action out. Gives whether it said `again`. */
Expr skm_act(Compiler *c, uint32_t fighter, uint32_t slot);

/* tactics.c */

/* A stop at which the fighter chooses, by its tactics or as it is told. It goes on at label `moves` plus the
 * action's slot, or plus their count for a pass, with the target in TARGET_CELL. Gives the label at which its
 * moves are to be listed. */
Label skm_write_choice(Compiler *c, StopKind kind, uint32_t fighter, Label moves);

/* plans.c */

void skm_write_commitments(Compiler *c);

/* Goes on as skm_write_choice does, or at `idle` if the fighter has no plan. `done` is for one that fell
 * through. */
void skm_follow_plan(Compiler *c, uint32_t fighter, Label moves, Label idle, Label done);

Expr skm_planned_priority(Compiler *c, uint32_t fighter);

/* turns.c */

/* One turn of a fighter that stands, from its start to its last check. */
void skm_write_turn(Compiler *c, uint32_t fighter);

/* scheduler.c: whose turn comes when. */

typedef enum SchedulerKind { FIXED_SEQUENCE, ORDER_QUEUE, INITIATIVE_QUEUE, TIMELINE } SchedulerKind;

typedef struct Scheduler {
  SchedulerKind kind;
  uint32_t *sequence; /* of the fighters, if it is fixed */
  Label turns;        /* + fighter */
  Label round_end;
} Scheduler;

/* Chooses the kind, and lays out the cells that it needs. */
Scheduler skm_make_scheduler(Compiler *c);

/* For fighters that have taken the field and run their hooks; and after the check that follows. */
void skm_schedule_arrivals(Compiler *c, Range range);
void skm_schedule_wave(Compiler *c, const Scheduler *scheduler);

/* All the turns of a round. It goes on at `round_end`, which it places. */
void skm_schedule_round(Compiler *c, const Scheduler *scheduler);

/* For a fighter whose turn is about to end. */
void skm_schedule_next_turn(Compiler *c, uint32_t fighter);

/* places.c */

/* Replaces the fallen in active places from the bench. */
void skm_fill_gaps(Compiler *c);

/* rounds.c */

/* A place where the fight can rest, and go on from. The caller places a choice's other two labels. */
StopRow skm_write_stop(Compiler *c, StopKind kind, uint32_t fighter);

/* A tick in the manual's account of a round: ends the fight if it is over. */
void skm_check_for_end(Compiler *c, bool any_may_have_fallen);

void skm_jump_if_wave_is_beaten(Compiler *c, Label label);

void skm_write_fight(Compiler *c);

/* layout.c */

/* Gives a cell of the state to all that is known to change. */
void skm_lay_out_state(Compiler *c);

/* Gives every cell its address and starting value. */
void skm_finish_layout(Compiler *c);

#endif
