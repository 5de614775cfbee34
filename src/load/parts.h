/* The stages of loading, in the order in which they run, and what edits share with them. */
#ifndef SKM_LOAD_PARTS_H
#define SKM_LOAD_PARTS_H

#include "load/catalog.h"

/* read_fighters.c: every stat that a fighter has, so that formulas can be bound. */
bool skm_declare_stats(Reader *reader, const Section *fighters);

bool skm_read_functions(Reader *reader, const Section *section);
bool skm_read_statuses(Reader *reader, const Section *section);
bool skm_read_actions(Reader *reader, const Section *section);
bool skm_read_fighters(Reader *reader, const Section *section);
bool skm_read_top_level(Reader *reader, const Catalog *catalog);
bool skm_read_expectations(Reader *reader, const Value *field);

/* read_statuses.c: what must wait until every formula is bound. */
bool skm_finish_stats(Reader *reader);

/* warnings.c */
bool skm_find_warnings(Reader *reader, const Catalog *catalog);

/* like.c: the definition that `field` names, or SKM_NONE. Naming its own means the listing that it replaces,
 * which is then given as `base`. `generation` is how many of those have been followed. */
bool skm_read_like(Reader *reader, const Value *field, skm_kind kind, uint32_t own, const Listing *listing,
                   int generation, int *like, const Listing **base);

/* Fails if a chain of `like` loops or is too long. */
bool skm_check_likes(Reader *reader, skm_kind kind, const Section *section);

/* Reads the fields of a status, action or fighter. */
bool skm_read_listing(Reader *reader, const Listing *listing, Owner owner, Fields *fields);

/* read_statuses.c; `fields` starts at the first hook. */
bool skm_read_hooks(Reader *reader, const Value *const *fields, Owner owner, const Node **hooks);
uint32_t skm_status_row_scope(int key);
const Node **skm_status_row(StatusDef *status, int key);

/* read_actions.c */
uint32_t skm_action_row_scope(ActionRow row);
const ListForm *skm_action_list_form(int key);
Entries *skm_action_list(ActionDef *action, int key);
bool skm_resolve_changed_stat(Reader *reader, Name name, Entry *entry); /* also `shared.STAT` */

/* Fails if an action for a group or a random enemy reads `target` where it has none. */
bool skm_check_targets(const Reader *reader);

/* read_tactics.c */
bool skm_read_tactics(Reader *reader, const Value *value, Tactics *tactics);

/* read_roster.c */
bool skm_read_roster(Reader *reader, const Value *value, Roster *roster);

#endif
