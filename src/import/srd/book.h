/* What the importer needs to know of the bundled d20 rule book, read from the book itself. */
#ifndef SKM_IMPORT_SRD_BOOK_H
#define SKM_IMPORT_SRD_BOOK_H

#include "import/draft.h"
#include "load/document.h"

/* A spell, or an action that belongs to one. */
typedef struct BookSpell {
  const char *name;
  const char *belongs_to; /* the spell, or NULL */
  int level;
  const char *legality, *script, *cost; /* its `if`, its `do`, and the stat that it costs; each may be NULL */
  bool is_quick;                        /* a bonus action or a reaction */
  const char *condition, *aim;          /* of its rule in the tactics: the `if` and the other keys, or NULL */
} BookSpell;

enum { MOST_BOOK_FILES = 16 };

typedef struct RuleBook {
  Value files[MOST_BOOK_FILES];
  int file_count;
  BookSpell *spells; /* in the order in which a caster prefers them */
  int spell_count;
} RuleBook;

RuleBook skm_srd_open_book(Draft *draft);

/* The definition of that name in a section such as "fighters", or NULL. */
const Value *skm_srd_book_entry(const RuleBook *book, const char *section, const char *name);

/* Whether every hero has it. */
bool skm_srd_book_has_stat(const RuleBook *book, const char *key);

/* Adds all the names of a section. */
void skm_srd_take_book_names(Draft *draft, const RuleBook *book, const char *section, NameTable *taken);

#endif
