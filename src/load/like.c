/* Definitions that start from another. */
#include "load/parts.h"

#include "base/format_limits.h"
#include "base/output.h"

bool skm_read_listing(Reader *reader, const Listing *listing, Owner owner, Fields *fields) {
  const Value *key = listing->key;
  const Value *value = value_of(key);
  bool is_sound = value->kind == VALUE_MAP || value->kind == VALUE_EMPTY;
  bool is_inner = !is_sound && skm_find_key(owner, key->text) != SKM_NONE;
  if (is_sound || !(is_inner || skm_find_key(OWNER_FILE, key->text) != SKM_NONE))
    return skm_read_fields(value, owner, fields, reader->error);
  skm_fail(reader->error, SKM_BAD_INPUT, place_of(key), "`%s` stands here as the name of a new definition",
           key->text);
  return skm_hint(reader->error, is_inner ? "If it is a key of the one above, indent it further."
                                          : "If it is a key of the top level, do not indent it.");
}

static bool refuse_long_chain(const Reader *reader, Place place) {
  return skm_fail(reader->error, SKM_OVER_LIMIT, place, "this chain of `like` is past the limit of %d",
                  MOST_NESTING);
}

bool skm_read_like(Reader *reader, const Value *field, skm_kind kind, uint32_t own, const Listing *listing,
                   int generation, int *like, const Listing **base) {
  Name name = {0};
  uint32_t index = 0;
  *like = SKM_NONE;
  *base = NULL;
  if (!field)
    return true;
  if (!skm_read_name(reader, field, &name) ||
      !skm_look_up(&reader->model->names[kind], kind == SKM_KIND_ACTION ? "action" : "fighter", name,
                   place_of(field), &index, reader->error))
    return false;
  if (index == own && listing->replaced)
    *base = listing->replaced;
  else
    *like = (int)index;
  return !*base || generation < MOST_NESTING || refuse_long_chain(reader, place_of(field));
}

static int parent_of(const Model *model, skm_kind kind, int index) {
  return kind == SKM_KIND_ACTION ? model->actions[index]->like : model->fighters[index]->like;
}

static bool refuse_cycle(const Reader *reader, skm_kind kind, int start, Place place) {
  const Name *names = reader->model->names[kind].names;
  Output chain = {.allocator = reader->arena->allocator};
  int at = start;
  do {
    at = parent_of(reader->model, kind, at);
    skm_put_format(&chain, "%s like `%s`", chain.bytes.count ? ", which is" : "", names[at].text);
  } while (at != start);
  if (skm_output_flush(&chain, reader->error)) {
    skm_fail(reader->error, SKM_BAD_INPUT, place, "`like` goes in a circle: `%s` is%s", names[start].text,
             chain.bytes.items);
    skm_hint(reader->error, "One of them must stand on its own.");
  }
  skm_output_free(&chain);
  return false;
}

static Place place_of_like(const Section *section, int index) {
  return place_of(skm_find_field(value_of(section->listings.items[index].key), "like"));
}

bool skm_check_likes(Reader *reader, skm_kind kind, const Section *section) {
  const Model *model = reader->model;
  int count = (int)section->listings.count;
  for (int start = 0; start < count; start++) {
    int at = start;
    for (int links = 0; links <= MOST_NESTING && at != SKM_NONE; links++)
      at = parent_of(model, kind, at);
    if (at == SKM_NONE)
      continue;
    /* A chain longer than there are definitions has come into its circle. */
    for (int links = 0; links < count && at != SKM_NONE; links++)
      at = parent_of(model, kind, at);
    if (at == SKM_NONE)
      return refuse_long_chain(reader, place_of_like(section, start));
    return refuse_cycle(reader, kind, at, place_of_like(section, at));
  }
  return true;
}
