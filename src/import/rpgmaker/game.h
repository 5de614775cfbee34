/* An RPG Maker project, as far as the fights in hand need it.
 *
 * An import has two passes. The first reads the fighters and follows them to every skill and state that can
 * come into play. The second writes those, and leaves out each rule that nothing in them sets off. */
#ifndef SKM_IMPORT_RPGMAKER_GAME_H
#define SKM_IMPORT_RPGMAKER_GAME_H

#include "import/fields.h"
#include "import/rpgmaker/entries.h"
#include "import/spelling.h"
#include <skirmish/rpgmaker.h>

/* The names of those that are on, a line each. */
typedef struct Plugins {
  bool are_known;
  Text of_battles, others;
} Plugins;

typedef enum DataTable {
  ACTORS,
  CLASSES,
  SKILLS,
  ITEMS,
  WEAPONS,
  ARMORS,
  ENEMIES,
  TROOPS,
  STATES,
  COMMON_EVENTS,
  TABLES
} DataTable;

/* A weapon or an armor that the options offer. */
typedef struct OfferedGear {
  DataTable table;
  int id, actor;   /* 0 for everyone */
  bool is_ordered; /* it was named for that actor, who wears it even if it is worse */
  struct OfferedGear *next;
} OfferedGear;

typedef struct RankedCaveat RankedCaveat;
typedef struct NoteTag NoteTag;
typedef struct EngineRules EngineRules;

typedef struct RmGame {
  Draft *draft;
  const skm_rpgmaker_options *options;
  bool is_audited;     /* an aborted battle is a win, and heroes can heal before one */
  bool is_for_caveats; /* its file is thrown away, so what can add no caveat is skipped */
  bool is_database;    /* it is shared by the files of many troops */

  /* The project. */
  const char *data_folder;
  Field system, tables[TABLES];
  Plugins plugins;
  OfferedGear *offers;
  bool is_mz, is_timed, slip_kills;
  int charge_frames;

  /* What is in play, in the order of its first use. */
  void **read[TABLES]; /* by ID, what has been made of each entry */
  Battler *battlers, **battlers_end;
  Skill *skills, **skills_end;
  State *states, **states_end;
  Troop *troops, **troops_end;
  Class *classes;
  CommonEvent *common_events;
  Transform *transforms_anywhere; /* by common events */
  Text party;                     /* the labels of those who fight, a line each */
  int level;
  int pass, call_depth;
  unsigned discoveries; /* grows whenever something comes into play */

  /* What those make use of. */
  bool varies[PARAMS], is_buffed[PARAMS], has_fractions[POINTS_KINDS];
  bool counts_tp, revives, hides, confuses, interrupts, paralyses, has_other_attacks;
  bool adds_actions, attack_elements_matter;
  bool inverts, refunds; /* damage, or the cost in mp, can be negative */
  bool has_events, transforms, aborts, ends_game;
  int most_action_traits; /* of one battler */
  int last_attack_element;
  NameTable trait_stats;                /* see skm_rm_stat */
  Text usual_stats;                     /* those, with the values of a fighter that has no traits */
  NameTable settings, changed_settings; /* the variables and switches that are read, and also written */
  EngineRules *rule_book;

  /* What is left out. */
  RankedCaveat *caveats, **caveats_end;
  NoteTag *tags;
  NameTable said;

  /* Names that are taken. */
  NameTable fighter_names, action_names, skill_words, state_words, class_words, type_words;
} RmGame;

#define FOR_EACH(Type, item, first) for (Type *item = (first); item; item = item->next)

/* caveats.c. An `owner` is a heading's title, or NULL for the whole game. */

void skm_rm_caveat(RmGame *game, Severity severity, const char *owner, const char *format, ...)
    PRINTF_LIKE(4);
Severity skm_rm_skill_severity(const Skill *skill);
void skm_rm_note_tags(RmGame *game, const char *owner, const char *note, bool is_item);

/* Adds those of the plugins and the note tags, once all is written. */
void skm_rm_finish_caveats(RmGame *game);

/* A line each: all in a range of severities, worst first, or those of one owner. */
Text skm_rm_caveats(const RmGame *game, Severity worst, Severity mildest);
Text skm_rm_caveats_of(const RmGame *game, const char *owner);

/* Adds the key `caveats`, if there are `lines`. */
void skm_rm_add_caveats(const RmGame *game, Text *text, int depth, Text lines);

/* In a database, the same for a fighter, action or status. A single fight has them all at its top. */
void skm_rm_add_own_caveats(const RmGame *game, Text *text, Heading heading);

/* plugins.c */

Plugins skm_rm_read_plugins(Draft *draft, const char *script);

/* Whether a plugin or a note tag, by its name, changes only how things look or sound, or what happens outside
 * battle. */
bool skm_rm_is_cosmetic(Draft *draft, const char *name);

/* database.c: the files, and their skills and states. */

void skm_rm_open(RmGame *game, const char *folder);
void skm_rm_close(RmGame *game);

/* Starts a game with nothing in play, on the files of an open `project`, which must outlive it. */
void skm_rm_start(RmGame *game, const RmGame *project, Draft *draft);

/* As in "skill". */
const char *skm_rm_kind(DataTable table);

/* One more than the highest ID. */
int skm_rm_size(const RmGame *game, DataTable table);

/* Not given if there is no such entry. */
Field skm_rm_entry(const RmGame *game, DataTable table, int id);

/* Also lists the entry's note tags as left out. */
Heading skm_rm_heading(RmGame *game, DataTable table, int id);

/* Lists as left out that `user` names an entry which is not there. */
void skm_rm_omit_missing(RmGame *game, const char *user, DataTable table, int id);

RmTraits skm_rm_read_traits(RmGame *game, Field entry);

/* Each brings the entry into play. NULL if there is none, or it has no part in battle. */
Skill *skm_rm_use_skill(RmGame *game, DataTable table, int id, const char *user);
State *skm_rm_use_state(RmGame *game, int id, const char *user);

/* The same for a skill that an event forces, whatever its occasion. */
Skill *skm_rm_force_skill(RmGame *game, int id, const char *user);

/* Gives a skill its function `use_NAME`. */
void skm_rm_script_skill(RmGame *game, Skill *skill);

/* NULL unless it is in play. */
State *skm_rm_state(const RmGame *game, int id);
Skill *skm_rm_skill(const RmGame *game, int id);

/* settings.c: the game's switches and variables. `kind` is "switch" or "variable". */

/* A formula that reads one: a param, or a shared stat if battles change it. */
const char *skm_rm_setting(RmGame *game, const char *kind, int id);

/* Its shared stat, which the function `set_KIND_ID` assigns too; NULL if nothing reads it. */
const char *skm_rm_writable_setting(RmGame *game, const char *kind, int id);

/* Adds a line to `params` and `shared` for each of them. */
void skm_rm_write_settings(RmGame *game, Text *params, Text *shared);
void skm_rm_write_setters(RmGame *game, Text *functions);

/* The troop's turn count. */
const char *skm_rm_turn(const RmGame *game);

/* battlers.c: each brings one into play, and gives NULL only after a failure. The entry must exist. */

Battler *skm_rm_use_actor(RmGame *game, int id);
Battler *skm_rm_use_enemy(RmGame *game, int id);

/* equipment.c */

/* Fills in the `offers` of an open project from its options. */
void skm_rm_read_offers(RmGame *project);

/* What the game's own Optimize command goes by: the sum of a piece's parameters. */
double skm_rm_performance(const RmGame *game, DataTable table, int id);

/* traits.c: traits as stats. */

bool skm_rm_has_trait(RmTraits traits, TraitCode code, int id);
int skm_rm_count_traits(RmTraits traits, TraitCode code);
double skm_rm_param_rate(RmTraits traits, int param);

/* Ends the first pass: follows skills, traits and events to all that they bring into play, and notes what the
 * game makes use of. */
void skm_rm_survey(RmGame *game);

/* `who.STAT` for the stat that stands for a trait; NULL if nothing in play has the trait. */
const char *skm_rm_stat(const RmGame *game, const char *who, TraitCode code, int id);

/* The trait behind a stat whose name is the same in every game, such as `evasion`. */
RmTrait skm_rm_trait_named(const char *stat);

/* The same as skm_rm_stat, or else the value for a fighter without the trait. */
const char *skm_rm_stat_or_usual(const RmGame *game, const char *who, TraitCode code, int id);

/* A line each: a fighter's stats, but for its parameters, and the entries of a state's `modify`. */
void skm_rm_add_trait_stats(RmGame *game, Text *lines, RmTraits traits);
void skm_rm_add_trait_changes(RmGame *game, Text *lines, RmTraits traits);

/* A parameter's name in the game, the stat that holds it before it is rounded, and its value in battle. */
const char *skm_rm_param_name(int param);
const char *skm_rm_points_name(PointKind points);
const char *skm_rm_param_stat(int param);
const char *skm_rm_param(const RmGame *game, const char *who, int param);

/* A formula for `value`, rounded and held within the limits of a parameter. */
const char *skm_rm_limited(const RmGame *game, const char *value, int param, bool is_hero);
double skm_rm_limit(const RmGame *game, double value, int param, bool is_hero);

/* states.c. A change is one call, or empty if it can have no effect. */

const char *skm_rm_has_state(const RmGame *game, const char *who, int id);
const char *skm_rm_add_state(RmGame *game, const char *who, int id, const char *user);
const char *skm_rm_remove_state(RmGame *game, const char *who, int id);
const char *skm_rm_buff(RmGame *game, const char *who, int param, bool is_up, const char *turns);
const char *skm_rm_buff_status(const RmGame *game, int param, bool is_up);

/* Whether `who` is under a state with a restriction in that range; NULL if there is none. */
const char *skm_rm_restricted(const RmGame *game, const char *who, Restriction least, Restriction most);

/* Scripts for the rule book, on `who`: what goes as a turn ends, and in a timed battle after an action. */
const char *skm_rm_expiry(RmGame *game);
const char *skm_rm_action_expiry(RmGame *game);

/* Likewise: cures all, and copies all from `old` to `who`. */
const char *skm_rm_all_cures(RmGame *game);
const char *skm_rm_state_copies(RmGame *game);

void skm_rm_write_states(RmGame *game, Text *statuses, Text *functions);

/* hits.c: one hit of a skill by `a` on `b`. */

/* The chance that it lands; NULL if it is certain. */
const char *skm_rm_hit_chance(const RmGame *game, const Skill *skill);

/* Everything that the formula's value is multiplied by, but for a critical hit; NULL for nothing. */
const char *skm_rm_damage_factors(const RmGame *game, const Skill *skill);

/* The chance that a hit which has landed adds a state, before `base`; NULL if it is certain. */
const char *skm_rm_state_factors(const RmGame *game, const Skill *skill, int state);

/* What an effect recovers. */
const char *skm_rm_recovery(const RmGame *game, const Skill *skill, Effect effect);

typedef struct HitScript {
  const char *script;
  const char
      *untranslated; /* a comment with the whole formula, if the script falls short of it; else empty */
} HitScript;

/* The script for one that has landed. `drinker` gains what it drains. */
HitScript skm_rm_hit_script(RmGame *game, const Skill *skill, const char *drinker);

/* actions.c */

/* When `user` is allowed the skill, and with `pays`, can also afford it; NULL for always. */
const char *skm_rm_usable(const RmGame *game, const Skill *skill, const char *user, bool pays);

/* Statements in which `user` pays for it; NULL if it is free. */
const char *skm_rm_payment(const RmGame *game, const Skill *skill, const char *user);

/* How often it hits each target; NULL for once. */
const char *skm_rm_repeats(const RmGame *game, const Skill *skill, const char *user);

/* Statements in which `user` uses the skill on `victim`, with all its repeats. */
const char *skm_rm_strike(const RmGame *game, const Skill *skill, const char *user, const char *victim);

/* Whether it takes time to cast, and the script that carries out what `self` has cast. */
bool skm_rm_is_cast(const RmGame *game, const Skill *skill);
const char *skm_rm_casts(RmGame *game);

/* A statement for a single hit, which nothing intercepts. */
const char *skm_rm_try(const RmGame *game, const Skill *skill, const char *user, const char *victim);

void skm_rm_write_skills(RmGame *game, Text *actions, Text *functions);

/* tactics.c: adds an enemy's `tactics`, and the hooks that they need. */
void skm_rm_write_tactics(RmGame *game, const Battler *enemy, Text *text);

/* Adds a line to `stats` for each that those hooks keep. */
void skm_rm_add_tactic_stats(RmGame *game, const Battler *enemy, Text *stats);

/* A script in which the enemy `a` draws an action by its patterns, and carries it out. */
const char *skm_rm_act_by_patterns(RmGame *game, const Battler *enemy);

/* sensible.c */

void skm_rm_write_sensible_tactics(RmGame *game, const Battler *hero, Text *text);

/* The script in which `self` heals the party before a battle, as from the menu, with the functions that it
 * calls. */
void skm_rm_write_first_aid(RmGame *game, Text *functions);
void skm_rm_write_worths(RmGame *game, Text *functions);

/* Whether those tactics weigh the skill against others, so that it says something if they never use it. */
bool skm_rm_is_weighed(RmGame *game, const Skill *skill);

/* A formula for a hero's stat `heals`. */
const char *skm_rm_heals_with_mp(RmGame *game, const Battler *hero);

/* events.c: event commands as scripts. */

/* `list` holds the commands. Its transformations are added to `*transforms`. Empty if it changes nothing. */
const char *skm_rm_event_script(RmGame *game, Field list, const char *owner, Transform **transforms);

/* pages.c: troops, with their event pages, and common events. */

bool skm_rm_has_members(const RmGame *game, int troop);

/* The troop must exist. NULL only after a failure. */
Troop *skm_rm_use_troop(RmGame *game, int id, bool is_asked_for);

/* Writes every page anew, and so brings into play what they use. */
void skm_rm_survey_events(RmGame *game);

/* A call of a common event; empty if it changes nothing. */
const char *skm_rm_common_event(RmGame *game, int id, const char *user);

/* Statements that reserve a skill's common events; NULL if it has none that matter. */
const char *skm_rm_reservations(RmGame *game, const Skill *skill);

/* The labels of a troop's fighters, a line each. */
Text skm_rm_roster(RmGame *game, const Troop *troop);

/* Each adds functions. Those of a NULL troop do nothing, and stand in a database. */
void skm_rm_write_pages(RmGame *game, const Troop *troop, Text *functions);
void skm_rm_write_common_events(RmGame *game, Text *functions, Text *shared);

/* fighters.c. `hidden` gets the stats that only keep the books, a line each. */
void skm_rm_write_fighters(RmGame *game, Text *fighters, Text *hidden);
void skm_rm_write_curves(RmGame *game, Text *functions);

/* import.c */

/* Reads the options, and opens the project. It must be closed even after a failure. */
void skm_rm_open_with(RmGame *project, Draft *draft, const char *folder, const skm_rpgmaker_options *options);

/* Brings the party into play, which must come first. */
void skm_rm_use_party(RmGame *game);

/* The text of a whole fight, for a game that has only its party in play. */
const char *skm_rm_fight_file(RmGame *game, int troop, bool is_asked_for);

/* rules.c: the engine's own rules, from the rule book. None may be asked for before the survey is over. */

/* `call` itself, or NULL if the rule that it calls has nothing to do in this game. */
const char *skm_rm_call(RmGame *game, const char *call);

/* Adds those rules to `functions` that are called there or in `script`. */
void skm_rm_write_rules(RmGame *game, const char *script, Text *functions);

/* inserts.c: what the rule book's `#if name` and `$name` mean. */
bool skm_rm_has_feature(const RmGame *game, const char *name);
const char *skm_rm_insert(RmGame *game, const char *name);

#endif
