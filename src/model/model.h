/* A fight file as data: includes merged, built-ins added, every formula parsed and bound. `like` is still to
 * be followed and no formula is worked out, since edits may change both. A model never changes; an edit makes
 * a new one that shares the rest.
 *
 * A key that the file leaves out is NULL, or a list that is not `given`. */
#ifndef SKM_MODEL_MODEL_H
#define SKM_MODEL_MODEL_H

#include "model/hooks.h"
#include <skirmish/definition.h>
#include <stdatomic.h>

/* Every model has these stats, first and in this order. */
enum { STAT_HP, STAT_MAX_HP, STAT_SHIELD, STAT_POSITION, STAT_IS_HERO, BUILT_IN_STATS };

/* A stat, status, action, element or tag by number, with a formula where the key takes one. */
typedef struct Entry {
  uint32_t index;
  bool shared;         /* in `cost`, `gain` and `hidden`: the index is a shared stat's */
  bool blank;          /* in `stats`: an empty cell of a stat sheet, which yields to what `like` gives */
  const Node *formula; /* NULL in a plain list, and for a cell that is blank or holds no number */
  const char *fault;   /* for such a cell: the error to give, at `place`, if a formula needs it */
  Place place;
} Entry;

typedef struct Entries {
  const Entry *items;
  uint32_t count;
  bool given;
} Entries;

typedef struct Texts {
  const char *const *items;
  uint32_t count;
  bool given;
} Texts;

typedef struct FunctionDef {
  const Node *body;
  uint32_t parameter_count;
  const bool *reassigned; /* for each parameter, whether the body assigns to it */
} FunctionDef;

typedef struct StatusDef {
  Place place;
  const Node *turns, *rounds;       /* not both; over self, with dice */
  const Node *skip;                 /* over self, with dice */
  const Node *stacks;               /* the most; over params */
  const Node *taunt, *untargetable; /* conditions over params */
  Entries modify;
  Entries forbids;    /* tags */
  bool source_clock;  /* `clock: source`; only beside `turns` */
  bool ends_at_start; /* `ends: at_start`; likewise */
  Texts caveats;
  const Node *hooks[HOOK_COUNT];
} StatusDef;

typedef enum Targeting {
  TARGET_NOT_GIVEN,
  TARGET_ENEMY,
  TARGET_ALLY,
  TARGET_OTHER_ALLY,
  TARGET_FALLEN_ALLY,
  TARGET_SELF,
  TARGET_ALL_ENEMIES,
  TARGET_ALL_ALLIES,
  TARGET_RANDOM_ENEMY,
  TARGET_BENCHED_ALLY,
  TARGET_ATTACKER,
  TARGET_ACTOR,
  TARGET_COUNT
} Targeting;

/* By Targeting, and then NULL. */
extern const char *const skm_target_words[TARGET_COUNT + 1];

/* Whether an action has one target from start to end, rather than a group or one drawn for each hit. */
static inline bool skm_has_single_target(Targeting target) {
  return target != TARGET_ALL_ENEMIES && target != TARGET_ALL_ALLIES && target != TARGET_RANDOM_ENEMY;
}

/* The keys of an action that hold one formula or script. load/key_tables.c says what each may read. */
typedef enum ActionRow {
  ROW_IF,
  ROW_ONLY,
  ROW_ENDS_TURN, /* over params; true if left out */
  ROW_EXHAUST,   /* over params */
  ROW_PRIORITY,
  ROW_COOLDOWN,
  ROW_HITS,
  ROW_HIT,
  ROW_DAMAGE,
  ROW_CRIT,
  ROW_CRIT_MULTIPLIER,
  ROW_LIFESTEAL,
  ROW_HEAL,
  ROW_DO,
  ROW_ON_MISS,
  ROW_AFTER,
  ROW_COUNT
} ActionRow;

typedef struct ActionDef {
  Place place;
  int like; /* or SKM_NONE; chains are checked to be short and without cycles */
  /* For a built-in that names a stat which no fighter has: the error to give if it fights. The row at fault,
   * or `cost` if that is ROW_COUNT, is left out. */
  const char *fault;
  ActionRow faulty_row;
  Targeting target;
  const Node *rows[ROW_COUNT];
  const char *condition_text; /* ROW_IF as it was typed, for telling a player why not */
  const char *only_text;      /* ROW_ONLY likewise */
  Window when;
  Entries tags;
  Texts caveats;
  Entries element; /* none or one */
  Entries cost, gain;
  Entries inflict; /* no formula: always */
  Entries cure;
} ActionDef;

typedef struct Rule {
  Place place;
  Entries use; /* actions; no formula: weight 1. Weights and `chance` read self, the rest also target. */
  const Node *condition, *chance, *prefer, *weight;
} Rule;

typedef struct Tactics {
  bool given;
  skm_tactics kind;
  const Rule *rules;
  uint32_t rule_count;
} Tactics;

typedef struct FighterDef {
  Place place;
  int like;      /* as for an action */
  Entries stats; /* over params and self */
  Entries actions;
  Entries deck; /* actions; a formula over params says how many, else one. An action may be repeated. */
  Texts caveats;
  Tactics tactics;
  Entries elements;
  Entries armor_element; /* none or one */
  Entries takes;         /* over params */
  Entries immune;
  const Node *hooks[HOOK_COUNT];
} FighterDef;

/* Fighters' definitions; a formula over params says how many, and without one there is one. */
typedef Entries Roster;

typedef struct WaveOption {
  Place place;
  Roster monsters;
  const Node *weight; /* over params; 1 if left out */
} WaveOption;

/* An entry of `waves`. Without `one_of` it has one option. */
typedef struct WaveDef {
  Place place;
  const WaveOption *options;
  uint32_t option_count;
  const Node *times; /* over params; 1 if left out */
  const Node *after; /* a script, whose `self` is `nobody` */
} WaveDef;

typedef struct ChartEntry {
  uint32_t attacking, defending;
  const Node *multiplier; /* over params */
} ChartEntry;

/* `--best` and its like, in the order given. */
typedef struct TacticsOverride {
  Name who;        /* a definition, a numbered fighter, or else `heroes` or `monsters` */
  Tactics tactics; /* not `given`: back to the file's */
} TacticsOverride;

typedef struct Expectation {
  Place place;
  Name figure; /* win, loss, draw, rounds, goal or a measure */
  double low, high;
} Expectation;

/* Text for skm_definition_set or skm_definition_set_tactics. */
typedef struct Setting {
  Place place;
  const char *name, *formula; /* no formula under `best` and `random` */
} Setting;

typedef struct ExpectCase {
  Place place;
  const Setting *set, *best, *random;
  const Expectation *ranges;
  uint32_t set_count, best_count, random_count, range_count;
} ExpectCase;

typedef struct Warning {
  Place place;
  const char *message, *hint;
} Warning;

/* One of the files that say `warnings: false`. */
typedef struct QuietSource {
  const Source *source;
  const struct QuietSource *next;
} QuietSource;

typedef enum EditKind { EDIT_SET, EDIT_TACTICS, EDIT_RULES, EDIT_ROSTER, EDIT_DECLARE, EDIT_GOAL } EditKind;

/* One call that edited the definition, so that a record can repeat it. */
typedef struct Edit {
  const struct Edit *earlier;
  EditKind kind;
  int number;               /* the skm_tactics or skm_side */
  const char *const *words; /* the call's text arguments, in order */
  size_t word_count;
} Edit;

enum { KIND_COUNT = SKM_KIND_MEASURE + 1 };

typedef struct Model {
  const Source *const *sources; /* the main file, then each that was included, named by its joined path */
  uint32_t source_count;
  const Edit *latest_edit;
  const char *title;
  Texts caveats;  /* of the file and all that it includes */
  Entries hidden; /* stats; likewise */

  /* Each array below is numbered as its names are. Statuses are in the order in which they act. */
  NameTable names[KIND_COUNT];
  const Node *const *params;   /* over other params; the compiler finds cycles */
  const Node *const *shared;   /* over params */
  const Node *const *measures; /* no self */
  const StatusDef *const *statuses;
  const ActionDef *const *actions;
  const FighterDef *const *fighters;
  NameTable tags;    /* all under `tags`, and every name that `using`, `cards` or `forbids` asks for */
  NameTable windows; /* the file's own */
  NameTable function_names;
  const FunctionDef *functions;       /* checked not to call themselves */
  const struct Signature *signatures; /* the same, for binding the formulas of edits */

  /* For each stat named max_X, the stat X; else SKM_NONE. max_X is a stat once a file or formula names it. */
  const int *maximum_of;
  const ChartEntry *chart; /* the file's, or the built-in one */
  uint32_t chart_count;
  uint32_t default_action;      /* `attack` */
  uint32_t default_deck_action; /* `wait`, which takes its place beside a deck */

  Roster heroes;
  const WaveDef *waves; /* `monsters` is one wave; a file may have no sides until it is compiled */
  uint32_t wave_count;
  const Node *active[2]; /* by skm_side; over params */

  const Node *order, *initiative, *timeline; /* one at most; over self, with dice */
  const Node *round_ticks;                   /* over params; only beside `timeline` */
  int delay_stat;                            /* the stat that `timeline` gives everyone; else SKM_NONE */
  bool random_ties;
  bool commits_at_round_start;
  const Node *max_rounds;       /* over params */
  const Node *win_if, *lose_if; /* no self */
  const Node *goal;             /* as a measure; `won` if left out */
  const char *goal_text;        /* as it was typed */

  Entries declared; /* stats that the game writes */
  const TacticsOverride *overrides;
  const ExpectCase *expect;
  const Warning *warnings;
  const QuietSource *quiet_sources;
  uint32_t override_count, expect_count, warning_count;
} Model;

/* A model with the memory that it added to the one before. Definitions and fights share these. */
typedef struct ModelLayer {
  Model model;
  Arena arena; /* holds this struct too */
  struct ModelLayer *below;
  atomic_size_t holders;
} ModelLayer;

struct skm_definition {
  ModelLayer *layer;
};

/* A layer with one holder, that starts as a copy of `below` (which may be NULL). NULL if memory is refused.
 */
ModelLayer *skm_layer_create(const skm_allocator *allocator, ModelLayer *below);
ModelLayer *skm_layer_hold(ModelLayer *layer);
void skm_layer_release(ModelLayer *layer);

/* One step of `like`: `own` gains what it lacks, and the parent's `like`. False if memory is refused. */
void skm_action_inherit(ActionDef *own, const ActionDef *parent);
bool skm_fighter_inherit(FighterDef *own, const FighterDef *parent, Arena *arena);

/* A definition with `like` followed. For a fighter, `stats` and `takes` merge in the arena; false if memory
 * is refused. */
ActionDef skm_model_action(const Model *model, uint32_t action);
bool skm_model_fighter(const Model *model, uint32_t fighter, Arena *arena, FighterDef *merged);

/* Whether an action has that tag, its own or by `like`, or is called that. */
bool skm_action_has_tag(const Model *model, uint32_t action, uint32_t tag);

/* Its name under `when`. */
const char *skm_window_name(const Model *model, Window window);

bool skm_stat_is_hidden(const Model *model, uint32_t stat, bool shared);

/* Whether the place is in a file that wants no warnings. */
bool skm_place_is_quiet(const Model *model, Place place);

#endif
