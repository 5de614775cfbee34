/* The keys of the format, and finding them in a document. key_tables.c has a row for each. */
#ifndef SKM_LOAD_KEYS_H
#define SKM_LOAD_KEYS_H

#include "load/reader.h"

typedef enum TopKey {
  /* The sections, which hold definitions by name. */
  TOP_PARAMS,
  TOP_SHARED,
  TOP_FUNCTIONS,
  TOP_STATUSES,
  TOP_ACTIONS,
  TOP_FIGHTERS,
  TOP_MEASURES,
  SECTION_COUNT,
  TOP_SKIRMISH = SECTION_COUNT,
  TOP_TITLE,
  TOP_INCLUDE,
  TOP_ELEMENTS,
  TOP_HEROES,
  TOP_MONSTERS,
  TOP_WAVES,
  TOP_ORDER,
  TOP_INITIATIVE,
  TOP_TIMELINE,
  TOP_ROUND_TICKS,
  TOP_ACTIVE,
  TOP_TIES,
  TOP_CHOOSE,
  TOP_MAX_ROUNDS,
  TOP_WIN_IF,
  TOP_LOSE_IF,
  TOP_GOAL,
  TOP_CAVEATS,
  TOP_HIDDEN,
  TOP_WARNINGS,
  TOP_EXPECT,
  TOP_SCHEMA,
  TOP_KEY_COUNT
} TopKey;

enum {
  FIGHTER_LIKE,
  FIGHTER_STATS,
  FIGHTER_ACTIONS,
  FIGHTER_DECK,
  FIGHTER_TACTICS,
  FIGHTER_ELEMENT,
  FIGHTER_ARMOR_ELEMENT,
  FIGHTER_TAKES,
  FIGHTER_IMMUNE,
  FIGHTER_CAVEATS,
  FIGHTER_HOOKS
};

enum {
  STATUS_TURNS,
  STATUS_ROUNDS,
  STATUS_SKIP,
  STATUS_STACKS,
  STATUS_TAUNT,
  STATUS_UNTARGETABLE,
  STATUS_MODIFY,
  STATUS_FORBIDS,
  STATUS_CLOCK,
  STATUS_ENDS,
  STATUS_CAVEATS,
  STATUS_HOOKS
};

/* After the rows. */
enum {
  ACTION_LIKE = ROW_COUNT,
  ACTION_TARGET,
  ACTION_ELEMENT,
  ACTION_COST,
  ACTION_GAIN,
  ACTION_INFLICT,
  ACTION_CURE,
  ACTION_TAGS,
  ACTION_WHEN,
  ACTION_CAVEATS,
  ACTION_KEY_COUNT
};

enum { RULE_USE, RULE_IF, RULE_CHANCE, RULE_PREFER, RULE_WEIGHT, RULE_KEY_COUNT };

enum { WAVE_MONSTERS, WAVE_ONE_OF, WAVE_TIMES, WAVE_AFTER, WAVE_KEY_COUNT };
enum { OPTION_MONSTERS, OPTION_WEIGHT, OPTION_KEY_COUNT };
enum {
  INCLUDE_FILE,
  INCLUDE_WORKSHEET,
  INCLUDE_NAME,
  INCLUDE_HP,
  INCLUDE_LIKE,
  INCLUDE_AS,
  INCLUDE_IGNORE,
  INCLUDE_KEYS,
  INCLUDE_KEY_COUNT
};
enum {
  CASE_SET,
  CASE_BEST,
  CASE_RANDOM,
  CASE_WIN,
  CASE_LOSS,
  CASE_DRAW,
  CASE_ROUNDS,
  CASE_GOAL,
  CASE_KEY_COUNT
};

typedef enum Owner {
  OWNER_FILE,
  OWNER_FIGHTER,
  OWNER_STATUS,
  OWNER_ACTION,
  OWNER_RULE,
  OWNER_WAVE,
  OWNER_OPTION,
  OWNER_ACTIVE,
  OWNER_CASE,
  OWNER_INCLUDE,
  OWNER_COUNT
} Owner;

/* How a key is read. skm_read_keys reads all but KEY_SPECIAL, into the field at the row's `offset`. */
typedef enum KeyForm {
  KEY_SPECIAL, /* by its owner's own code */
  KEY_FORMULA, /* into a `const Node *`; it is a script if its scope allows TRAIT_CHANGES */
  KEY_LIST,    /* into Entries */
  KEY_SWITCH,  /* into a bool, which the second of two words sets */
  KEY_TEXTS    /* into Texts */
} KeyForm;

/* What a key's numbers are, for the warnings about one that cannot be meant. */
typedef enum Quantity { QUANTITY_ANY, QUANTITY_WHOLE, QUANTITY_CHANCE } Quantity;

typedef struct KeyInfo {
  const char *name, *about;
  KeyForm form;
  size_t offset;
  Traits scope; /* of a formula */
  Quantity quantity;
  const ListForm *list;
  const char *const *words; /* all that it may be, and then NULL */
} KeyInfo;

typedef struct OwnerInfo {
  const char *word;           /* for editors */
  const char *name, *example; /* for messages */
  const KeyInfo *keys;
  int count;
  unsigned hooks; /* ON_FIGHTER or ON_STATUS if it has hooks. They are numbered after its keys, by Hook. */
  bool is_common; /* so a stray key of its is most likely badly indented */
} OwnerInfo;

extern const OwnerInfo skm_owner_info[OWNER_COUNT];

enum { MOST_KEYS = 32 };

/* A map's values, by the numbers above; NULL where it lacks the key. */
typedef struct Fields {
  const Value *at[MOST_KEYS];
} Fields;

/* An empty value has no fields. Fails at any other that is not a map, and at an unknown or repeated key. */
bool skm_read_fields(const Value *map, Owner owner, Fields *fields, skm_error *error);

/* NULL if the owner has no key of that number. */
const char *skm_key_name(Owner owner, int key);

/* The key's number, or SKM_NONE. */
int skm_find_key(Owner owner, const char *text);

/* The value under a key, which is in lower case; NULL if there is none or `map` is not one. */
const Value *skm_find_field(const Value *map, const char *key);

/* Each fills the error, with a hint where the value shows a common slip, and returns false. */
bool skm_fail_repeated(const Value *key, const Value *earlier, skm_error *error);
bool skm_fail_expected(const Value *value, const char *what, skm_error *error);
bool skm_fail_no_value(const Value *key, skm_error *error);

/* Fails if both fields are there. */
bool skm_check_not_both(const Value *field, const Value *other, skm_error *error);

#endif
