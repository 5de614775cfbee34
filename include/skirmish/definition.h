/* A definition: a fight file, loaded and checked, that can be edited and then compiled.
 * Threads may share one as long as none of them edits or frees it. */
#ifndef SKIRMISH_DEFINITION_H
#define SKIRMISH_DEFINITION_H

#include <skirmish/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_definition skm_definition;

/* The kinds of named things. Each kind is numbered from 0. */
typedef enum skm_kind {
  SKM_KIND_FIGHTER,
  SKM_KIND_ACTION,
  SKM_KIND_STATUS,
  SKM_KIND_STAT,
  SKM_KIND_SHARED,
  SKM_KIND_ELEMENT,
  SKM_KIND_PARAM,
  SKM_KIND_MEASURE
} skm_kind;

typedef enum skm_side { SKM_HEROES, SKM_MONSTERS } skm_side;

typedef enum skm_tactics { SKM_TACTICS_WRITTEN, SKM_TACTICS_RANDOM, SKM_TACTICS_BEST } skm_tactics;

/* Supplies a file by writing its bytes to `sink`; false if it cannot, with errno set if it knows why. `path`
 * is already joined to the folder of the file that includes it. A file may name any path, so give a callback
 * that checks it when loading files from strangers. */
typedef bool (*skm_include_fn)(void *context, const char *path, const skm_writer *sink);

typedef struct skm_load_options {
  size_t size;                    /* sizeof(skm_load_options) */
  const skm_allocator *allocator; /* for the definition and all that is made from it; default: malloc */
  skm_include_fn include;         /* default: read the file system */
  void *include_context;
} skm_load_options;

/* Loads the YAML or JSON file at `path`, through `options->include` if there is one. SKM_IO_ERROR if it or an
 * included file cannot be read; SKM_BAD_INPUT or SKM_OVER_LIMIT, with the place, for a fault in one. */
SKM_API skm_status skm_definition_load_file(const char *path, const skm_load_options *options,
                                            skm_definition **definition, skm_error *error);

/* Loads `size` bytes of YAML or JSON. `name` stands in messages, and includes are relative to it. Errors
 * are as above. */
SKM_API skm_status skm_definition_load(const char *name, const char *text, size_t size,
                                       const skm_load_options *options, skm_definition **definition,
                                       skm_error *error);

/* A copy that can be edited on its own. It takes constant time. */
SKM_API skm_status skm_definition_copy(const skm_definition *definition, skm_definition **copy,
                                       skm_error *error);

/* Copies and compiled fights stay valid. */
SKM_API void skm_definition_free(skm_definition *definition);

/* Replaces a formula. `name` is a param, `shared.STAT`, `FIGHTER.STAT`, or a formula of an action or
 * status, such as `fireball.damage`, `fireball.cost.mana` or `poison.turns`; definitions that are `like` the
 * changed one follow it. "goal" names the goal, unless a param has that name. SKM_BAD_INPUT for an unknown
 * name or a faulty formula. */
SKM_API skm_status skm_definition_set(skm_definition *definition, const char *name, const char *formula,
                                      skm_error *error);

/* The same with a number. */
SKM_API skm_status skm_definition_set_number(skm_definition *definition, const char *name, double value,
                                             skm_error *error);

/* Replaces the `goal`, whatever the params are called. */
SKM_API skm_status skm_definition_set_goal(skm_definition *definition, const char *formula, skm_error *error);

/* Overrides the tactics of `who`: a fighter's definition, one numbered fighter such as `goblin_2`, `heroes`
 * or `monsters`. The latest call wins, and SKM_TACTICS_WRITTEN gives back what the file says. */
SKM_API skm_status skm_definition_set_tactics(skm_definition *definition, const char *who,
                                              skm_tactics tactics, skm_error *error);

/* Gives `who`, named as above, a list of tactic rules written in YAML as under `tactics:`. */
SKM_API skm_status skm_definition_set_rules(skm_definition *definition, const char *who, const char *rules,
                                            skm_error *error);

/* Replaces a side with `count` entries such as "knight" or "goblin x3". The monsters become a single wave;
 * only a file can give several. */
SKM_API skm_status skm_definition_set_roster(skm_definition *definition, skm_side side,
                                             const char *const *entries, size_t count, skm_error *error);

/* Declares that the game will write `stat` (or `shared.STAT`) with skm_state_set_stat, as for equipment, so
 * that it is not compiled in as a constant. The file must name the stat. */
SKM_API skm_status skm_definition_declare_stat(skm_definition *definition, const char *stat,
                                               skm_error *error);

/* How many things of a kind are defined, and their names as first typed (NULL out of range). Fighters here
 * are the definitions under `fighters`, whether or not they fight. */
SKM_API int skm_definition_count(const skm_definition *definition, skm_kind kind);
SKM_API const char *skm_definition_name(const skm_definition *definition, skm_kind kind, int index);

/* The number of the thing with that name, matched as a file's names are; SKM_NONE if there is none. */
SKM_API int skm_definition_find(const skm_definition *definition, skm_kind kind, const char *name);

/* Likely mistakes found while loading. Fills `warning` and returns true while `index` is in range. */
SKM_API bool skm_definition_warning(const skm_definition *definition, int index, skm_error *warning);

#ifdef __cplusplus
}
#endif
#endif
