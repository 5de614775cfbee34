/* Code for the course of a fight: rounds, turns, choices and actions. */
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

/* legality.c */

/* One action of one fighter, as it is weighed up. */
typedef struct Option {
  uint32_t fighter, slot;
  int number; /* of the action */
  const ActionDef *action;
  const Node *conditions[2]; /* the action's, and a tactic rule's; either may be NULL */
  Range range;               /* of its targets; may be empty */
  bool screened;             /* a target may taunt or hide */
  Value taunted;             /* whether one does taunt; see skm_look_for_taunts */
  bool explains;             /* say which test comes next, for a game that asks why not */
} Option;

Option skm_option(const Compiler *c, uint32_t fighter, uint32_t slot, const Node *rule_condition);
Scope skm_option_scope(const Compiler *c, const Option *option, Value target);
void skm_look_for_taunts(Compiler *c, Option *option);

/* Whether any test of a target goes beyond its standing on the right side. */
bool skm_is_choosy(const Option *option);

/* Legality is tested in two steps: what no target could change, then a target, or whether there is any. */
void skm_jump_unless_ready(Compiler *c, Option *option, Label label);
void skm_jump_unless_suited(Compiler *c, const Option *option, Value target, Label label);
void skm_jump_unless_any_suits(Compiler *c, const Option *option, Label label);

/* Whether the action could be aimed at the target, its `if` and cost apart. */
void skm_jump_unless_in_reach(Compiler *c, const Option *option, Value target, Label label);

void skm_write_move_list(Compiler *c, uint32_t fighter);

/* actions.c */

bool skm_says_again(const ActionDef *action);

/* Carries the action out. Gives whether it said `again`. */
Value skm_act(Compiler *c, uint32_t fighter, uint32_t slot);

/* tactics.c */

/* A stop at which the fighter chooses, by its tactics or as it is told. It goes on at label `moves` plus the
 * action's slot, or plus their count for a pass, with the target in TARGET_CELL. */
void skm_write_choice(Compiler *c, StopKind kind, uint32_t fighter, Label moves);

/* commit.c */

void skm_write_commitments(Compiler *c);

/* Goes on as skm_write_choice does, or at `idle` if the fighter has no plan. `done` is for one that fell
 * through. */
void skm_follow_plan(Compiler *c, uint32_t fighter, Label moves, Label idle, Label done);

Value skm_planned_priority(Compiler *c, uint32_t fighter);

/* order.c */

/* Fills `sequence` and gives true if the fighters act in the same order in every round. */
bool skm_find_fixed_order(Compiler *c, uint32_t *sequence);

/* Works out the order of turns into the queue. */
void skm_write_order(Compiler *c);

/* turns.c */

/* A place where the fight can rest, and go on from. */
void skm_write_stop(Compiler *c, StopKind kind, uint32_t fighter);

void skm_write_fight(Compiler *c);

/* layout.c */

/* Gives a cell of the state to all that is known to change. */
void skm_lay_out_state(Compiler *c);

/* Gives every cell its address and starting value. */
void skm_finish_layout(Compiler *c);

#endif
