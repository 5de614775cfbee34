/* A state: one fight in progress, with its dice. One thread at a time may use it, even to read.
 *
 *   while (skm_state_outcome(state) == SKM_OPEN) {
 *     if (skm_state_chooser(state) == SKM_NONE)
 *       skm_state_advance(state, &error);
 *     else
 *       skm_state_apply(state, skm_state_choice(state, pick_one()), &error);
 *     ...show skm_state_event(state, 0), (state, 1)...
 *   }
 *
 * A step that fails changes nothing: state, dice and events are as they were before it. */
#ifndef SKIRMISH_STATE_H
#define SKIRMISH_STATE_H

#include <skirmish/fight.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_state skm_state;

/* How a fight stands, as the heroes see it. */
typedef enum skm_outcome { SKM_OPEN, SKM_WIN, SKM_LOSS, SKM_DRAW } skm_outcome;

/* What the chooser is asked for. */
typedef enum skm_prompt {
  SKM_PROMPT_NONE,       /* nobody is choosing */
  SKM_PROMPT_TURN,       /* its action, which it takes at once */
  SKM_PROMPT_PLAN,       /* its action, committed to at the round's start */
  SKM_PROMPT_REACTION,   /* a reaction or a pass, which is the last choice; see skm_state_window */
  SKM_PROMPT_REPLACEMENT /* it has fallen: who comes from the bench to take its place */
} skm_prompt;

/* Where a fighter is. */
typedef enum skm_presence {
  SKM_AWAY,     /* in another wave */
  SKM_STANDING, /* in an active place, with hp */
  SKM_BENCHED,  /* on the bench, with hp */
  SKM_FALLEN    /* in either, with none */
} skm_presence;

typedef enum skm_pile { SKM_DRAW_PILE, SKM_HAND, SKM_DISCARD_PILE } skm_pile;

/* A move. `target` is SKM_NONE for a group or a random target; both are SKM_NONE for a pass. A replacement
 * has a target and no action. Frozen. */
typedef struct skm_choice {
  int action;
  int target;
} skm_choice;

/* Why a choice is not legal. */
typedef enum skm_refusal {
  SKM_LEGAL,
  SKM_REFUSED_NOT_CHOOSING, /* nobody is choosing now */
  SKM_REFUSED_NOT_KNOWN,    /* the fighter lacks that action */
  SKM_REFUSED_COOLDOWN,
  SKM_REFUSED_COST,        /* it cannot pay with one of its stats */
  SKM_REFUSED_SHARED_COST, /* it cannot pay with a shared stat */
  SKM_REFUSED_CONDITION,   /* the action's `if` does not hold */
  SKM_REFUSED_TARGET,      /* on the wrong side, fallen or not, hidden, behind a taunt; or there is none */
  SKM_REFUSED_MUST_ACT,    /* a pass, while something is legal */
  SKM_REFUSED_NOT_NOW,     /* a reaction outside its window, or any other action inside one */
  SKM_REFUSED_NOT_IN_HAND, /* a card */
  SKM_REFUSED_FORBIDDEN,   /* by a status */
  SKM_REFUSED_ONLY         /* the action's `only` does not hold */
} skm_refusal;

/* Each line names the fields of skm_event that the kind fills. Skip kinds that you do not know. */
typedef enum skm_event_kind {
  SKM_EVENT_WAVE,    /* value: the wave that enters, from 0 */
  SKM_EVENT_ROUND,   /* a round starts */
  SKM_EVENT_TURN,    /* actor */
  SKM_EVENT_SKIP,    /* actor loses its action; subject: the status */
  SKM_EVENT_RULE,    /* actor; subject: the tactic rule that fired, from 0 */
  SKM_EVENT_COMMIT,  /* actor, target; subject: the action chosen at the round's start. Keep it secret. */
  SKM_EVENT_PASS,    /* actor; subject: a committed action that is no longer legal, or SKM_NONE */
  SKM_EVENT_ACTION,  /* actor, target (SKM_NONE for a group or a random one); subject: the action */
  SKM_EVENT_ROLL,    /* value: the result; text: the dice as written, such as "2d6" */
  SKM_EVENT_CHANCE,  /* amount: the chance; value: 1 if it came up; text: what for, such as "hit" */
  SKM_EVENT_HIT,     /* actor, target; subject: the action */
  SKM_EVENT_MISS,    /* actor, target; subject: the action */
  SKM_EVENT_CRIT,    /* actor, target; amount: the multiplier */
  SKM_EVENT_ABSORB,  /* target's shield took amount; value: the shield left */
  SKM_EVENT_DAMAGE,  /* actor (or SKM_NONE), target; subject: the element; amount: hp lost; value: hp left */
  SKM_EVENT_HEAL,    /* actor, target; amount: hp gained; value: hp now */
  SKM_EVENT_STAT,    /* target; subject: the stat, which may be hp; amount: the change; value: the result */
  SKM_EVENT_SHARED,  /* subject: the shared stat; amount: the change; value: the result */
  SKM_EVENT_INFLICT, /* actor, target; subject: the status; amount: its stacks; value: its count, or 0 */
  SKM_EVENT_IMMUNE,  /* actor, target; subject: the status that did not take hold */
  SKM_EVENT_STATUS_END, /* target; subject: the status; value: 1 if cured, 0 if it ran out */
  SKM_EVENT_HOOK,       /* actor runs a hook; subject: its status, or SKM_NONE; text: such as "on_turn" */
  SKM_EVENT_FALL,       /* target has fallen, and loses its statuses */
  SKM_EVENT_RISE,       /* target stands again */
  SKM_EVENT_END,        /* value: the skm_outcome */
  SKM_EVENT_COMPARE,    /* a total with dice in it, amount, is held against value; text: how, such as ">=" */
  SKM_EVENT_REACT,      /* actor's next action is a reaction; text: the window */
  SKM_EVENT_CANCEL,     /* actor's action is cancelled; subject: the action */
  SKM_EVENT_SWAP,       /* actor and target change places; amount and value: their new positions */
  SKM_EVENT_CARD,    /* target's card moves; subject: the action; from skm_pile amount (-1: new) to value */
  SKM_EVENT_SHUFFLE, /* target's discard pile becomes its draw pile */
  SKM_EVENT_TICKS    /* amount: the ticks that pass; value: those that the round has left */
} skm_event_kind;

/* Indices that a kind does not fill are SKM_NONE, numbers 0, and text NULL. The fight owns the text. */
typedef struct skm_event {
  skm_event_kind kind;
  int round;
  int actor;
  int target;
  int subject;
  double amount;
  double value;
  const char *text;
} skm_event;

/* A fight that has not begun: set declared stats now, then advance. Equal seeds and choices give equal events
 * on every machine. */
SKM_API skm_status skm_state_start(const skm_fight *fight, uint64_t seed, skm_state **state,
                                   skm_error *error);

/* A copy, with the same dice to come and the same events. */
SKM_API skm_status skm_state_copy(const skm_state *state, skm_state **copy, skm_error *error);

SKM_API void skm_state_free(skm_state *state);

/* The fight that the state belongs to. */
SKM_API const skm_fight *skm_state_fight(const skm_state *state);

SKM_API skm_outcome skm_state_outcome(const skm_state *state);

/* The fighter that must choose now; SKM_NONE if the fight is over or needs skm_state_advance. */
SKM_API int skm_state_chooser(const skm_state *state);

SKM_API skm_prompt skm_state_prompt(const skm_state *state);

/* What a reaction would answer. */
typedef struct skm_window {
  const char *name; /* as under `when`; the fight owns it */
  int action;       /* the innermost that is under way, or SKM_NONE */
  int other;        /* its `attacker` or `actor`, or SKM_NONE */
  double amount;    /* its `amount` or `dealt`; NaN if it has neither */
} skm_window;

/* NULL unless the prompt is SKM_PROMPT_REACTION. It lasts until the next step. */
SKM_API const skm_window *skm_state_window(const skm_state *state);

/* The round (0 before the first) and the wave on the field, numbered as in skm_fighter. */
SKM_API int skm_state_round(const skm_state *state);
SKM_API int skm_state_wave(const skm_state *state);

/* Runs on while nobody has to choose, for one turn at most, so that it always returns. Does nothing but clear
 * the events if someone is choosing or the fight is over. Fails on a script error. */
SKM_API skm_status skm_state_advance(skm_state *state, skm_error *error);

/* The chooser's legal moves, in the order of its actions and then of the targets. With nothing legal, the one
 * choice is a pass. There are none when nobody is choosing; an index out of range gives a pass. */
SKM_API int skm_state_choice_count(const skm_state *state);
SKM_API skm_choice skm_state_choice(const skm_state *state, int index);

/* The number of `choice` among them; SKM_NONE if it is not legal. */
SKM_API int skm_state_find_choice(const skm_state *state, skm_choice choice);

/* Why `choice` is not among them. With no target, it asks why the action has no legal move at all.
 * `*stat` is the stat that is short for a cost, or the status that forbids, else SKM_NONE; it may be NULL. */
SKM_API skm_refusal skm_state_why_not(const skm_state *state, skm_choice choice, int *stat);

/* Makes the move and runs on as skm_state_advance does. SKM_BAD_INPUT if it is not legal. */
SKM_API skm_status skm_state_apply(skm_state *state, skm_choice choice, skm_error *error);

/* The same with the move that the chooser's tactics pick, which is stored in `choice` unless that is NULL.
 * Applying that choice directly would roll the same dice. A fighter whose tactics are `best` picks at random
 * here, since stepping never hides a solve: ask an skm_solver or an skm_player for it. */
SKM_API skm_status skm_state_apply_tactics(skm_state *state, skm_choice *choice, skm_error *error);

/* What happened in the latest step. An event lasts until the next step; NULL out of range. */
SKM_API int skm_state_event_count(const skm_state *state);
SKM_API const skm_event *skm_state_event(const skm_state *state, int index);

/* SKM_AWAY out of range. Its place in the line is its stat `position`. */
SKM_API skm_presence skm_state_presence(const skm_state *state, int fighter);

/* Whether that is SKM_STANDING. */
SKM_API bool skm_state_stands(const skm_state *state, int fighter);

/* How many cards of an action the fighter has in a pile. One that is being played is in none. */
SKM_API int skm_state_cards(const skm_state *state, int fighter, skm_pile pile, int action);

/* The ticks that the round has left; 0 without a timeline. A fighter's own are its stat `delay`. */
SKM_API int skm_state_ticks_left(const skm_state *state);

/* A stat as stored, before statuses modify it; a shared one if `fighter` is SKM_NONE. NaN out of range. */
SKM_API double skm_state_stat(const skm_state *state, int fighter, int stat);

/* A fighter's stat as formulas read it. NaN out of range, or if a status's formula fails. */
SKM_API double skm_state_modified_stat(const skm_state *state, int fighter, int stat);

/* How many stacks of a status the fighter has: 0 without it, 1 for one that does not stack. */
SKM_API int skm_state_stacks(const skm_state *state, int fighter, int status);

/* The count of a status; 0 if it is absent or has no clock. */
SKM_API int skm_state_turns_left(const skm_state *state, int fighter, int status);

/* For how many of the fighter's turns, one in progress included, the action is not legal. */
SKM_API int skm_state_cooldown(const skm_state *state, int fighter, int action);

/* Works out one of the file's measures, as if the fight ended now. Fails on a script error. */
SKM_API skm_status skm_state_measure(const skm_state *state, int measure, double *value, skm_error *error);

/* The same for its goal, which is `won` if it has none. */
SKM_API skm_status skm_state_goal(const skm_state *state, double *value, skm_error *error);

/* Writes a stat (a shared one if `fighter` is SKM_NONE) that skm_definition_declare_stat declared, or hp. No
 * hook runs. SKM_BAD_INPUT for any other stat, for a fraction in one that scripts change, for hp above
 * max_hp, for hp of 0, or of a fallen fighter, once the fight has begun, and while a reaction is asked for.
 */
SKM_API skm_status skm_state_set_stat(skm_state *state, int fighter, int stat, double value,
                                      skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
