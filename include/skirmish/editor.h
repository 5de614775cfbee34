/* What an editor of fight files needs: every value that can be set, with its place in the text, and the
 * meaning of every key and built-in name. */
#ifndef SKIRMISH_EDITOR_H
#define SKIRMISH_EDITOR_H

#include <skirmish/definition.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A formula that skm_definition_set can replace. */
typedef struct skm_setting {
  const char *name;    /* for skm_definition_set, as "goblin.hp" */
  const char *section; /* "params", "shared", "fighters", "statuses", "actions" or "goal" */
  const char *owner;   /* the fighter, status or action; else empty */
  const char *key;     /* the rest of the name, as "hp" or "cost.mana" */
  const char *formula; /* as it was typed, without quotes */
  bool is_number;      /* the formula is one number, such as `-3` or `85%` */
  bool inherited;      /* it comes by `like`, so the place is in another definition */
  double number;
  /* The place. `file` is empty, and the rest 0, for a built-in and for a value that an edit gave. */
  const char *file;
  int line, column; /* from 1; columns count characters */
  /* The value with its quotes, in bytes of the file's text as UTF-8 without a BOM. `size` is 0 if the value
   * cannot be replaced in place, as in a spreadsheet. */
  size_t offset, size;
} skm_setting;

/* `setting` lasts for the call. */
typedef void (*skm_setting_fn)(void *context, const skm_setting *setting);

/* Passes each formula that the definition has, section by section as listed above. If `name` is not NULL it
 * passes only the one of that name, and gives SKM_BAD_INPUT if there is none. A key or stat that is left out
 * can be set too, but has no formula to pass. */
SKM_API skm_status skm_definition_settings(const skm_definition *definition, const char *name,
                                           skm_setting_fn receive, void *context, skm_error *error);

/* Writes them all as a JSON list of objects with the same fields. `number` is null unless `is_number`, which
 * is left out. */
SKM_API skm_status skm_definition_write_settings(const skm_definition *definition, const skm_writer *writer,
                                                 skm_error *error);

/* A word of the fight format. Its lists end with NULL. */
typedef struct skm_term {
  const char *name;
  const char *kind; /* "key", "function", "variable", "group", "pile" or "keyword" */
  /* Of a key: "file", "fighter", "status", "action", "rule", "wave", "option" (in `one_of`), "active",
   * "case" (in `expect`) or "include". Else empty. */
  const char *owner;
  /* What a key holds: "formula", "script", "names", "pairs", "names_or_pairs", "word", "texts" or "other". */
  const char *holds;
  const char *usage; /* of a function or keyword, as "heal(who, amount)"; else empty */
  const char *about;
  const char *const *words; /* all that a "word" may be */
  const char *const *reads; /* the variables that a key's formulas may read */
} skm_term;

/* `term` lasts for the call. */
typedef void (*skm_term_fn)(void *context, const skm_term *term);

/* Passes every key, hook and built-in name, from the tables that the loader itself goes by. */
SKM_API void skm_format_terms(skm_term_fn receive, void *context);

/* Writes them all as a JSON list of objects with the same fields. */
SKM_API skm_status skm_format_write_terms(const skm_writer *writer, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
