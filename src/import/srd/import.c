/* Puts the monsters, the d20 rules and the example party into one file. */
#include "import/srd/monster.h"
#include <string.h>

enum { MOST_MONSTERS = 20000 };

static const char rules[] = {
#include "embedded/src/import/srd/d20.yaml.inc"
};

static const char party[] = {
#include "embedded/src/import/srd/party.yaml.inc"
};

/* What stands under a top-level key of one of those files, which blank lines part; empty if it has none. */
static const char *section_of(Draft *draft, const char *file, const char *key) {
  const char *start = strstr(file, skm_say(draft, "\n%s:", key));
  if (!start || draft->failed)
    return "";
  start += strlen(key) + 2;
  const char *end = strstr(start, "\n\n");
  return skm_say(draft, "%.*s", (int)(end ? (size_t)(end + 1 - start) : strlen(start)), start);
}

/* Keeps the monsters from replacing what those files define under `key`. */
static void take_own_names(Draft *draft, NameTable *taken, const char *key) {
  const char *entries = skm_join(draft, section_of(draft, rules, key), "", section_of(draft, party, key));
  for (const char *at = strstr(entries, "\n  "); at; at = strstr(at + 1, "\n  "))
    if (at[3] != ' ')
      skm_take_name(draft, taken, skm_say(draft, "%.*s", (int)strcspn(at + 3, ":\n"), at + 3));
}

static void add_section(Draft *draft, Text *text, const char *key, Text imported) {
  const char *from_rules = section_of(draft, rules, key), *from_party = section_of(draft, party, key);
  skm_add(draft, text, "\n%s:%s%s%s", key, from_rules, from_party + (*from_rules && *from_party),
          text_of(imported));
}

/* Takes a count, as in `goblin x4`, off the end of a wanted monster. */
static const char *split_count(Draft *draft, const char *wanted, const char **count) {
  const char *last = strrchr(wanted, ' ');
  bool is_counted =
      last && (last[1] == 'x' || last[1] == 'X') && last[2] && !last[2 + strspn(last + 2, "0123456789")];
  *count = is_counted ? last : "";
  return skm_say(draft, "%.*s", (int)(strlen(wanted) - strlen(*count)), wanted);
}

/* The list of monsters, or a file's single one. */
static int monster_count(Field root) {
  return skm_field_is_list(root) ? skm_item_count_within(root, MOST_MONSTERS) : 1;
}

static Field monster_at(Field root, int index) {
  return skm_field_is_list(root) ? skm_item(root, index) : root;
}

static int find_monster(Field root, const char *name) {
  Draft *draft = root.draft;
  Nearest nearest = {.key = skm_key_of(draft, name)};
  for (int i = 0; i < monster_count(root) && !draft->failed; i++) {
    const char *text = skm_string_at(monster_at(root, i), "name"), *key = skm_key_of(draft, text);
    if (strcmp(key, nearest.key) == 0 ||
        strcmp(skm_key_of(draft, skm_optional_string(monster_at(root, i), "index")), nearest.key) == 0)
      return i;
    skm_nearest_offer(&nearest, (Name){text, key});
  }
  if (skm_draft_fail(draft, SKM_BAD_INPUT, (Place){.source = root.file}, "there is no monster called '%s'",
                     name) &&
      nearest.best)
    skm_hint(&draft->error, "did you mean '%s'?", nearest.best);
  return SKM_NONE;
}

/* Writes the wanted monsters, and gives their side's entries, a line each. */
static Text write_wanted(Bestiary *bestiary, Field root, const skm_srd_options *options) {
  Draft *draft = bestiary->draft;
  const char **names = DRAFT_NEW(draft, const char *, (size_t)monster_count(root));
  Text side = {0};
  for (size_t i = 0; i < options->monster_count && !draft->failed; i++) {
    const char *count = "";
    int index = find_monster(root, split_count(draft, options->monsters[i], &count));
    if (index == SKM_NONE)
      break;
    if (!names[index])
      names[index] = skm_srd_write_monster(bestiary, monster_at(root, index));
    skm_add_item(draft, &side, "\n", skm_scalar(draft, skm_join(draft, names[index], "", count)));
  }
  return side;
}

static const char *write_file(const Bestiary *bestiary, Text side) {
  Draft *draft = bestiary->draft;
  Text text = {0};
  skm_add(
      draft, &text,
      "# Imported 5e monsters, with d20 rules and an example party. Each monster says what is not modelled.\n"
      "# The monsters stay under the licence of their source.\n\n");
  skm_add(draft, &text, "heroes:%s", section_of(draft, party, "heroes"));
  skm_add_flow(draft, &text, 0, "monsters", "[]", side);
  add_section(draft, &text, "initiative", (Text){0}); /* with `ties` */
  add_section(draft, &text, "params", (Text){0});
  add_section(draft, &text, "fighters", bestiary->fighters);
  add_section(draft, &text, "actions", bestiary->actions);
  add_section(draft, &text, "statuses", (Text){0});
  add_section(draft, &text, "functions", bestiary->functions);
  return text_of(text);
}

skm_status skm_import_srd(const char *path, const skm_srd_options *options, skm_import **import,
                          skm_error *error) {
  skm_srd_options given;
  skm_options_read(&given, sizeof given, options);
  Draft draft;
  skm_draft_start(&draft, given.allocator, given.read, given.read_context);
  Bestiary bestiary = {.draft = &draft};
  take_own_names(&draft, &bestiary.fighter_names, "fighters");
  take_own_names(&draft, &bestiary.fighter_names, "params");
  take_own_names(&draft, &bestiary.action_names, "actions");

  Field root = skm_field_open(&draft, path);
  if (monster_count(root) == 0)
    skm_field_fail(root, "the list of monsters is empty");
  Text side = write_wanted(&bestiary, root, &given);
  for (int i = 0; given.monster_count == 0 && i < monster_count(root) && !draft.failed; i++)
    skm_srd_write_monster(&bestiary, monster_at(root, i));
  skm_draft_add_file(&draft, "bestiary.yaml", write_file(&bestiary, side));
  skm_field_close(root);
  return skm_draft_finish(&draft, import, error);
}
