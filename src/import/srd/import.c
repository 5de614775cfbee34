/* The public calls: a fight file that builds on the bundled d20 rule book, and a list of a bestiary's
 * monsters. */
#include "import/srd/encounter.h"

#include "base/output.h"
#include "load/bundled.h"

static Bestiary start_bestiary(Draft *draft, const skm_srd_options *options) {
  skm_draft_start(draft, options->allocator, options->read, options->read_context);
  Bestiary bestiary = {.draft = draft, .book = skm_srd_open_book(draft)};
  skm_srd_take_book_names(draft, &bestiary.book, "fighters", &bestiary.fighter_names);
  skm_srd_take_book_names(draft, &bestiary.book, "params", &bestiary.fighter_names);
  skm_srd_take_book_names(draft, &bestiary.book, "actions", &bestiary.action_names);
  skm_srd_take_book_names(draft, &bestiary.book, "statuses", &bestiary.status_names);
  skm_srd_take_book_names(draft, &bestiary.book, "functions", &bestiary.function_names);
  return bestiary;
}

static void put_listed(Output *output, const WrittenMonster *monster, bool is_first) {
  const StatBlock *block = &monster->block;
  skm_put(output, is_first ? "\n  {\"name\": " : ",\n  {\"name\": ");
  skm_put_json_string(output, block->name);
  skm_put(output, ", \"challenge\": ");
  if (block->challenge >= 0)
    skm_put_json_number(output, block->challenge);
  skm_put_format(output, "%s, \"xp\": %d, \"type\": ", block->challenge >= 0 ? "" : "null", block->xp);
  skm_put_json_string(output, block->type);
  skm_put(output, ", \"size\": ");
  skm_put_json_string(output, block->size);
  skm_put_format(output, ", \"hp\": %d, \"ac\": %d, \"caveats\": [", block->hp, block->ac);
  for (const char *rest = monster->caveats.size ? monster->caveats.bytes : NULL; rest;) {
    skm_put_json_string(output, skm_srd_take_piece(block->entry.draft, &rest, '\n'));
    skm_put(output, rest ? ", " : "");
  }
  skm_put(output, "]}");
}

/* `list` may be NULL. */
static void write_all(Bestiary *bestiary, Field monsters, Output *list) {
  Draft *draft = bestiary->draft;
  for (int i = 0, written = 0; i < skm_srd_monster_count(monsters) && !draft->failed; i++) {
    Field entry = skm_srd_monster_at(monsters, i);
    if (!skm_srd_is_whole(entry)) {
      skm_omit(draft, "%s, which has no whole stat block of its own",
               skm_one_line(draft, skm_string_at(entry, "name"), 60));
      continue;
    }
    WrittenMonster monster = skm_srd_write_monster(bestiary, entry);
    if (list && !draft->failed)
      put_listed(list, &monster, written++ == 0);
  }
}

static const char *write_file(const Bestiary *bestiary, Text heroes, const char *opposition) {
  Draft *draft = bestiary->draft;
  Text text = {0};
  skm_add(draft, &text,
          "# Imported 5e monsters, which stay under the licence of their source. The rules, the classes and "
          "the spells\n"
          "# are those of the d20 rule book that comes with Skirmish.\ninclude: d20\nwarnings: false\n\n");
  skm_add_flow(draft, &text, 0, "heroes", "[]", heroes);
  skm_add(draft, &text, "%s%s", heroes.size ? "" : "heroes: [fighter, rogue, cleric, wizard]\n", opposition);
  skm_add_section(draft, &text, "fighters", bestiary->fighters);
  skm_add_section(draft, &text, "actions", bestiary->actions);
  skm_add_section(draft, &text, "statuses", bestiary->statuses);
  skm_add_section(draft, &text, "functions", bestiary->functions);
  return text_of(text);
}

skm_status skm_import_srd(const char *path, const skm_srd_options *options, skm_import **import,
                          skm_error *error) {
  skm_srd_options given;
  skm_options_read(&given, sizeof given, options);
  Draft draft;
  Bestiary bestiary = start_bestiary(&draft, &given);
  if (given.day && given.monster_count > 0)
    skm_draft_fail(&draft, SKM_BAD_INPUT, NOWHERE, "give either monsters or a day of encounters, not both");
  Text heroes = given.party ? skm_srd_write_party(&bestiary, given.party) : (Text){0};
  Field root = skm_field_open(&draft, path);
  Field monsters = skm_srd_find_monsters(root);
  const char *opposition = "";
  if (given.day)
    opposition = skm_srd_write_day(&bestiary, monsters, given.day);
  else if (given.monster_count > 0)
    opposition = skm_srd_write_encounter(&bestiary, monsters, given.monsters, given.monster_count);
  else
    write_all(&bestiary, monsters, NULL);
  skm_draft_add_file(&draft, "bestiary.yaml", write_file(&bestiary, heroes, opposition));
  skm_field_close(root);
  return skm_draft_finish(&draft, import, error);
}

skm_status skm_srd_list(const char *path, const skm_srd_options *options, const skm_writer *writer,
                        skm_error *error) {
  skm_srd_options given;
  skm_options_read(&given, sizeof given, options);
  Draft draft;
  Bestiary bestiary = start_bestiary(&draft, &given);
  Output list = {.allocator = draft.arena.allocator}; /* gathered, so that a faulty file writes nothing */
  Field root = skm_field_open(&draft, path);
  for (int i = 0; i < CLASS_COUNT; i++)
    skm_put_format(&list, "%s\"%s\"", i ? ", " : "{\"classes\": [", skm_srd_classes[i]);
  skm_put(&list, "],\n \"monsters\": [");
  write_all(&bestiary, skm_srd_find_monsters(root), &list);
  skm_put(&list, "]}\n");
  skm_field_close(root);
  skm_error failure;
  list.writer = writer;
  if (!draft.failed && !skm_output_flush(&list, &failure))
    skm_draft_fail_as(&draft, &failure);
  skm_output_free(&list);
  skm_import *unused = NULL;
  skm_status status = skm_draft_finish(&draft, &unused, error);
  skm_import_free(unused);
  return status;
}

const char *skm_srd_book_name(int index) {
  return skm_bundled_file(index) ? skm_bundled_file(index)->name : NULL;
}

const char *skm_srd_book_text(int index) {
  return skm_bundled_file(index) ? skm_bundled_file(index)->text : NULL;
}
