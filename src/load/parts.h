/* The stages of loading, in the order in which they run, and what edits share with them. */
#ifndef SKM_LOAD_PARTS_H
#define SKM_LOAD_PARTS_H

#include "load/catalog.h"

/* read_fighters.c: every stat that a fighter has, so that formulas can be bound. */
bool skm_declare_stats(Reader *reader, const Catalog *catalog);

bool skm_read_functions(Reader *reader, const Section *section);
bool skm_read_statuses(Reader *reader, const Section *section);
bool skm_read_actions(Reader *reader, const Section *section);
bool skm_read_fighters(Reader *reader, const Section *section);
bool skm_read_top_level(Reader *reader, const Catalog *catalog);
bool skm_read_expectations(Reader *reader, const Value *field);

/* checks.c: what must wait until every formula is bound. It runs after each edit too. */
bool skm_finish_model(Reader *reader);

/* warnings.c, which also runs warn_names.c and warn_numbers.c */
bool skm_find_warnings(Reader *reader, const Catalog *catalog);
bool skm_warn_of_names(Reader *reader, const Catalog *catalog);
bool skm_warn_of_numbers(Reader *reader);

/* like.c: the definition that `field` names, or SKM_NONE. Naming its own means the listing that it replaces,
 * which is then given as `base`. `generation` is how many of those have been followed. */
bool skm_read_like(Reader *reader, const Value *field, skm_kind kind, uint32_t own, const Listing *listing,
                   int generation, int *like, const Listing **base);

/* Fails if a chain of `like` loops or is too long. */
bool skm_check_likes(Reader *reader, skm_kind kind, const Section *section);

/* Reads the fields of a status, action or fighter. */
bool skm_read_listing(Reader *reader, const Listing *listing, Owner owner, Fields *fields);

/* read_keys.c. `context` is what the place adds to the scope of each formula that may read the fight, as a
 * window does for a reaction. `definition` is the owner's struct. */
bool skm_read_key(Reader *reader, const KeyInfo *key, const Value *field, Traits context, void *definition);
bool skm_read_keys(Reader *reader, Owner owner, const Fields *fields, Traits context, void *definition);
bool skm_read_hooks(Reader *reader, Owner owner, const Fields *fields, const Node **hooks);
Traits skm_widen_scope(Traits scope, Traits context);
Traits skm_hook_scope(Owner owner, Hook hook);

static inline const Node **formula_of(const KeyInfo *key, void *definition) {
  return (const Node **)(void *)((char *)definition + key->offset);
}

static inline Entries *list_of(const KeyInfo *key, void *definition) {
  return (Entries *)(void *)((char *)definition + key->offset);
}

bool skm_resolve_action(Reader *reader, Name name, Entry *entry);
bool skm_resolve_status(Reader *reader, Name name, Entry *entry);
bool skm_resolve_known_element(Reader *reader, Name name, Entry *entry);
bool skm_resolve_dealt_element(Reader *reader, Name name, Entry *entry);
bool skm_resolve_worn_element(Reader *reader, Name name, Entry *entry);
bool skm_resolve_armor_element(Reader *reader, Name name, Entry *entry);
bool skm_resolve_given_tag(Reader *reader, Name name, Entry *entry);
bool skm_resolve_asked_tag(Reader *reader, Name name, Entry *entry);
bool skm_resolve_own_stat(Reader *reader, Name name, Entry *entry);
bool skm_resolve_changed_stat(Reader *reader, Name name, Entry *entry);
bool skm_resolve_hidden_stat(Reader *reader, Name name, Entry *entry);
bool skm_resolve_modified_stat(Reader *reader, Name name, Entry *entry);

/* read_actions.c: fails if an action, with `like` followed, reads what its target or its window does not
 * give. */
bool skm_check_actions(Reader *reader);

/* read_statuses.c: fails if the status has `clock` or `ends` and no `turns`. */
bool skm_check_clock(const Reader *reader, const StatusDef *status, Place place);

/* read_tactics.c */
bool skm_read_tactics(Reader *reader, const Value *value, Tactics *tactics);

/* read_roster.c */
bool skm_read_roster(Reader *reader, const Value *value, Roster *roster);
bool skm_read_deck(Reader *reader, const Value *value, Entries *deck);

/* A list of fighters, or a map with the keys of a wave. */
bool skm_read_wave(Reader *reader, const Value *value, WaveDef *wave);

#endif
