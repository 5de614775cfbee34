/* Statuses, and the hooks that they share with fighters. */
#include "load/parts.h"

static uint32_t hook_scope(Hook hook) {
  const uint32_t blow = TRAIT_READS(GIVEN_ATTACKER) | TRAIT_READS(GIVEN_AMOUNT) | TRAIT_READS(GIVEN_ELEMENT);
  switch (hook) {
  case HOOK_BEFORE_DAMAGE: return blow | SCOPE_ASSIGNS_AMOUNT;
  case HOOK_AFTER_DAMAGE: return blow;
  case HOOK_ON_ANY_TURN:
  case HOOK_ON_ANY_TURN_END: return TRAIT_READS(GIVEN_ACTOR);
  case HOOK_ON_ATTACKED:
    return TRAIT_READS(GIVEN_ATTACKER) | TRAIT_READS(GIVEN_LANDED) | TRAIT_READS(GIVEN_DEALT);
  default: return 0;
  }
}

bool skm_read_hooks(Reader *reader, const Value *const *fields, Owner owner, const Node **hooks) {
  uint32_t allowed = OVER_SELF | AS_SCRIPT;
  if (owner == OWNER_STATUS)
    allowed |= TRAIT_READS(GIVEN_SOURCE) | TRAIT_READS(GIVEN_STACKS);
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    if (!skm_read_formula(reader, fields[hook], allowed | hook_scope((Hook)hook), &hooks[hook]))
      return false;
  return true;
}

uint32_t skm_status_row_scope(int key) {
  if (key == STATUS_SKIP)
    return OVER_SELF | TRAIT_ROLLS | TRAIT_READS(GIVEN_STACKS);
  return key == STATUS_TURNS || key == STATUS_ROUNDS ? OVER_SELF | TRAIT_ROLLS : OVER_PARAMS;
}

const Node **skm_status_row(StatusDef *status, int key) {
  const Node **rows[STATUS_MODIFY] = {&status->turns,  &status->rounds, &status->skip,
                                      &status->stacks, &status->taunt,  &status->untargetable};
  return rows[key];
}

static bool resolve_modified(Reader *reader, Name name, Entry *entry) {
  if (!skm_use_stat(&reader->vocabulary, name, entry->place, &entry->index) ||
      !skm_check_changeable(&reader->vocabulary, entry->index, entry->place))
    return false;
  if (entry->index > STAT_SHIELD)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, entry->place, "a status cannot modify `%s`", name.text);
  return skm_hint(reader->error, "Assign to it in a script, and undo that in the status's `on_end`.");
}

static bool read_status(Reader *reader, const Listing *listing, StatusDef *status) {
  static const ListForm modify = {PAIRS,
                                  resolve_modified,
                                  {"`modify`", TRAIT_READS(GIVEN_VALUE) | TRAIT_READS(GIVEN_STACKS)},
                                  "`stat: formula` pairs, such as `{atk: value * 2}`",
                                  0};
  Fields fields;
  status->place = place_of(listing->key);
  if (!skm_read_listing(reader, listing, OWNER_STATUS, &fields) ||
      !skm_check_not_both(fields.at[STATUS_TURNS], fields.at[STATUS_ROUNDS], reader->error))
    return false;
  for (int key = 0; key < STATUS_MODIFY; key++)
    if (!skm_read_formula(reader, fields.at[key], skm_status_row_scope(key), skm_status_row(status, key)))
      return false;
  return skm_read_entries(reader, fields.at[STATUS_MODIFY], &modify, &status->modify) &&
         skm_read_hooks(reader, &fields.at[STATUS_HOOKS], OWNER_STATUS, status->hooks);
}

bool skm_read_statuses(Reader *reader, const Section *section) {
  const StatusDef **statuses = KEEP_NEW(reader, const StatusDef *, section->names.count);
  reader->model->statuses = statuses;
  for (uint32_t i = 0; statuses && i < section->names.count; i++) {
    StatusDef *status = KEEP_NEW(reader, StatusDef, 1);
    statuses[i] = status;
    if (!status || !read_status(reader, &section->listings.items[i], status))
      return false;
  }
  return statuses != NULL;
}

/* `self.atk = self.atk + 1` would store the modified number for good. */
static bool check_rewritten_stats(Reader *reader) {
  const Model *model = reader->model;
  const NameTable *statuses = &model->names[SKM_KIND_STATUS];
  if (reader->binder.rewritten_stats.count == 0)
    return true;
  const char **modifier = ARENA_NEW(&reader->scratch, const char *, model->names[SKM_KIND_STAT].count);
  if (!modifier)
    return skm_fail_memory(reader->error);
  for (uint32_t i = 0; i < statuses->count; i++)
    for (uint32_t j = 0; j < model->statuses[i]->modify.count; j++)
      modifier[model->statuses[i]->modify.items[j].index] = statuses->names[i].text;
  for (size_t i = 0; i < reader->binder.rewritten_stats.count; i++) {
    const Node *stat = reader->binder.rewritten_stats.items[i];
    if (!modifier[stat->index])
      continue;
    skm_fail(reader->error, SKM_BAD_INPUT, stat->place,
             "this reads `%s` as the status `%s` modifies it, and would store that for good", stat->name.text,
             modifier[stat->index]);
    return skm_hint(reader->error, "Write `+=` or `-=`, which change the stored number.");
  }
  return true;
}

bool skm_finish_stats(Reader *reader) {
  const NameTable *stats = &reader->model->names[SKM_KIND_STAT];
  /* A table that is still borrowed has gained no stat. */
  if (!reader->vocabulary.borrows_stats) {
    int *maximum_of = KEEP_NEW(reader, int, stats->count);
    if (!maximum_of)
      return false;
    for (uint32_t i = 0; i < stats->count; i++)
      maximum_of[i] = skm_stat_under_maximum(stats, stats->names[i].key);
    reader->model->maximum_of = maximum_of;
  }
  return check_rewritten_stats(reader);
}
