/* The words of the format, for editors, from the same rows that the loader and the binder go by. */
#include <skirmish/editor.h>

#include "load/parts.h"
#include "script/built_ins.h"
#include <stdio.h>

typedef struct TermReceiver {
  skm_term_fn receive;
  void *context;
} TermReceiver;

static const char *const nothing[] = {NULL};

static void pass_word(TermReceiver to, const char *kind, const char *name, const char *usage,
                      const char *about) {
  to.receive(to.context, &(skm_term){name, kind, "", "", usage, about, nothing, nothing});
}

static const char *what_it_holds(const KeyInfo *key) {
  static const char *const shapes[] = {
      [NAMES] = "names", [PAIRS] = "pairs", [NAMES_OR_PAIRS] = "names_or_pairs"};
  switch (key->form) {
  case KEY_FORMULA: return key->scope & TRAIT_CHANGES ? "script" : "formula";
  case KEY_LIST: return shapes[key->list->shape];
  case KEY_TEXTS: return "texts";
  default: return key->words ? "word" : "other";
  }
}

static void pass_key(TermReceiver to, const OwnerInfo *owner, const KeyInfo *key) {
  const char *reads[CONTEXT_COUNT + 1] = {NULL};
  Traits scope = key->list ? key->list->scope.allowed : key->scope;
  for (int variable = 0, count = 0; variable < CONTEXT_COUNT; variable++)
    if ((scope & TRAIT_READS(variable)) && skm_context_info[variable].about)
      reads[count++] = skm_context_info[variable].key;
  to.receive(to.context, &(skm_term){key->name, "key", owner->word, what_it_holds(key), "", key->about,
                                     key->words ? key->words : nothing, reads});
}

static void pass_keys(TermReceiver to, Owner owner) {
  const OwnerInfo *info = &skm_owner_info[owner];
  for (int key = 0; key < info->count; key++)
    pass_key(to, info, &info->keys[key]);
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    if (skm_hook_info[hook].places & info->hooks)
      pass_key(to, info,
               &(KeyInfo){skm_hook_info[hook].name, skm_hook_info[hook].about, KEY_FORMULA,
                          .scope = skm_hook_scope(owner, (Hook)hook)});
}

static void pass_groups(TermReceiver to) {
  static const char *const sides[] = {[GROUP_ALLIES] = "Those on `self`'s side",
                                      [GROUP_ENEMIES] = "Those on the other side from `self`",
                                      [GROUP_HEROES] = "The heroes",
                                      [GROUP_MONSTERS] = "The monsters of this wave"};
  static const char *const filters[] = {[MEMBERS_STANDING] = " who stand",
                                        [MEMBERS_FALLEN] = " who have fallen",
                                        [MEMBERS_BENCHED] = " who wait on the bench",
                                        [MEMBERS_LISTED] = ", in whatever state"};
  for (size_t filter = 0; filter < COUNT_OF(skm_group_prefixes); filter++)
    for (size_t side = 0; side < COUNT_OF(skm_group_sides); side++) {
      char name[32];
      char about[80];
      (void)snprintf(name, sizeof name, "%s%s", skm_group_prefixes[filter], skm_group_sides[side]);
      (void)snprintf(about, sizeof about, "%s%s.", sides[side], filters[filter]);
      pass_word(to, "group", name, "", about);
    }
}

static void pass_keywords(TermReceiver to) {
  static const char *const keywords[][3] = {
      {"if", "if C then X else Y",
       "Chooses between two formulas. As a statement it is `if C { ... } else { ... }`."},
      {"then", "if C then X else Y", "The value if the condition holds."},
      {"else", "if C then X else Y", "The value, or the block, if the condition does not hold."},
      {"and", "X and Y", "1 if both hold."},
      {"or", "X or Y", "1 if either holds."},
      {"not", "not X", "1 if it does not hold."},
      {"true", "true", "1."},
      {"false", "false", "0."},
      {"shared", "shared.NAME", "A stat that belongs to no fighter."},
      {"let", "let NAME = X", "Declares a local, which lasts to the end of its block."},
      {"repeat", "repeat N { ... }", "Runs the block that many times."},
      {"for", "for NAME in GROUP { ... }", "Runs the block for each of the group, as listed."},
      {"in", "for NAME in GROUP { ... }", "Names the group that a `for` goes through."},
      {"again", "again", "In an action: its user acts once more this turn."},
      {"cancel", "cancel", "In `on_any_action`, or a reaction to it: stops the action. Its cost stands."},
  };
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    pass_word(to, "keyword", keywords[i][0], keywords[i][1], keywords[i][2]);
}

void skm_format_terms(skm_term_fn receive, void *context) {
  static const char *const piles[PILE_COUNT] = {[PILE_DRAW] = "The cards still to be drawn. All start here.",
                                                [PILE_HAND] = "The cards that can be played.",
                                                [PILE_DISCARD] = "The cards that were played or discarded."};
  TermReceiver to = {receive, context};
  for (int owner = 0; owner < OWNER_COUNT; owner++)
    pass_keys(to, (Owner)owner);
  for (const BuiltinInfo *builtin = skm_builtin_info; builtin < skm_builtin_info + skm_builtin_count;
       builtin++) {
    char usage[80];
    (void)snprintf(usage, sizeof usage, "%s(%s)", builtin->key, builtin->usage);
    pass_word(to, "function", builtin->key, usage, builtin->about);
  }
  for (int variable = 0; variable < CONTEXT_COUNT; variable++)
    if (skm_context_info[variable].about)
      pass_word(to, "variable", skm_context_info[variable].key, "", skm_context_info[variable].about);
  pass_word(to, "variable", "it", "", "Each member of the group, in `count`, `sum`, `least` and `most`.");
  pass_groups(to);
  for (int pile = 0; pile < PILE_COUNT; pile++)
    pass_word(to, "pile", skm_pile_names[pile], "", piles[pile]);
  pass_keywords(to);
}
