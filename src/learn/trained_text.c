/* A trained player as text: a heading, a line for each part, and a checksum of the parts. */
#include "base/lines.h"
#include "base/number.h"
#include "learn/trained.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { PLAYER_FORMAT = 1, MOST_KEY_NAMES = 4, MOST_PART_NUMBERS = 4096 };

static const char *const KEY_WORDS[] = {"range",  "settings", "status", "overall",  "chooser",
                                        "to_act", "input",    "value",  "priority", "action",
                                        "aim",    "target",   "window", "effort"};

/* Nine digits give a weight back exactly, as the float that it is. */
static skm_digits number_text(double number) {
  return number == as_float(number) && fabs(number) < 1e6 ? skm_number_text(number, 9)
                                                          : skm_exact_text(number);
}

skm_status skm_trained_write(const skm_trained *trained, const skm_writer *writer, skm_error *error) {
  const PartList *list = &trained->list;
  Output out = {.allocator = list->arena.allocator, .writer = writer};
  skm_put_format(&out, "skirmish player %d\n", PLAYER_FORMAT);
  for (size_t i = 0; i < list->parts.count; i++) {
    const PolicyPart *part = &list->parts.items[i];
    skm_put_format(&out, "%s %" PRIu32, list->keys.names[i].key, part->count);
    for (uint32_t j = 0; j < part->count; j++)
      skm_put_format(&out, " %s", number_text(part->numbers[j]).text);
    skm_put(&out, "\n");
  }
  skm_put_format(&out, "end %016" PRIx64 "\n", skm_trained_checksum(trained));
  skm_error failure;
  return skm_finish(skm_output_close(&out, &failure), &failure, error);
}

static bool read_key(Lines *lines, Output *key) {
  int word = skm_lines_accept_any(lines, KEY_WORDS, COUNT_OF(KEY_WORDS));
  if (word == SKM_NONE)
    return skm_lines_expected(lines, "a part of the player, or `end`");
  key->bytes.count = 0;
  skm_put(key, KEY_WORDS[word]);
  for (int names = 0; names < MOST_KEY_NAMES && skm_lines_at_string(lines); names++) {
    const char *name = NULL;
    if (!skm_lines_string(lines, &name))
      return false;
    skm_put_key_name(key, name);
  }
  return key->status == SKM_OK || skm_fail_memory(lines->error);
}

static bool read_part(Lines *lines, PartList *list, Output *key) {
  uint64_t count = 0;
  if (!read_key(lines, key) || !skm_lines_whole(lines, MOST_PART_NUMBERS, &count))
    return false;
  if (skm_names_find(&list->keys, key->bytes.items) != SKM_NONE)
    return skm_fail(lines->error, SKM_BAD_INPUT, skm_lines_place(lines), "this part is given twice");
  double *numbers = ARENA_NEW(&list->arena, double, (size_t)count + 1);
  if (!numbers)
    return skm_fail_memory(lines->error);
  for (uint64_t i = 0; i < count; i++)
    if (!skm_lines_number(lines, &numbers[i]))
      return false;
  return (skm_parts_add(list, key->bytes.items, (PolicyPart){numbers, (uint32_t)count}) ||
          skm_fail_memory(lines->error)) &&
         skm_lines_next(lines);
}

static bool read_end(Lines *lines, const skm_trained *trained) {
  uint64_t checksum = 0;
  if (!skm_lines_hex(lines, &checksum))
    return false;
  if (checksum != skm_trained_checksum(trained)) {
    skm_fail(lines->error, SKM_BAD_INPUT, skm_lines_place(lines),
             "the player is damaged: its numbers do not add up to this checksum");
    return skm_hint(lines->error,
                    "train it again; or if you edited it on purpose, write `end %016" PRIx64 "`",
                    skm_trained_checksum(trained));
  }
  return skm_lines_next(lines) &&
         (skm_lines_finished(lines) || skm_lines_expected(lines, "nothing after `end`"));
}

static bool read_player(skm_trained *trained, Source source, skm_error *error) {
  PartList *list = &trained->list;
  if (!(list->name = skm_arena_text(&list->arena, source.name, strlen(source.name))))
    return skm_fail_memory(error);
  Lines lines = skm_lines_open(source, &list->arena, error);
  Output key = {.allocator = list->arena.allocator};
  unsigned version = 0;
  bool ok = skm_lines_heading(&lines, "player", PLAYER_FORMAT, &version);
  while (ok && !skm_lines_accept(&lines, "end"))
    ok = read_part(&lines, list, &key);
  skm_output_free(&key);
  return ok && read_end(&lines, trained);
}

skm_status skm_trained_read(const char *name, const char *text, size_t size, const skm_allocator *allocator,
                            skm_trained **trained, skm_error *error) {
  skm_error failure;
  skm_allocator chosen = skm_allocator_or_default(allocator);
  *trained = skm_trained_allocate(&chosen, &failure);
  bool ok = *trained && read_player(*trained, (Source){name ? name : "player", text, size}, &failure);
  if (!ok) {
    skm_trained_free(*trained);
    *trained = NULL;
  }
  return skm_finish(ok, &failure, error);
}
