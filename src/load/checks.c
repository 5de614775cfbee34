/* What can be checked only once every formula is bound. */
#include "load/parts.h"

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

static bool check_opened_windows(const Reader *reader) {
  const NameTable *windows = &reader->model->windows;
  for (uint32_t i = 0; i < windows->count; i++) {
    const Place *place = skm_first_use(&reader->vocabulary, USE_WINDOW_OPENED, i);
    if (!place || skm_find_hook(windows->names[i].key) == SKM_NONE)
      continue;
    skm_fail(reader->error, SKM_BAD_INPUT, *place, "`%s` is a hook, which `offer` cannot set off",
             windows->names[i].text);
    return skm_hint(reader->error,
                    "Give the window a name of your own, and write that name under the reaction's `when`.");
  }
  return true;
}

static bool check_added_cards(Reader *reader) {
  const Model *model = reader->model;
  const NameTable *actions = &model->names[SKM_KIND_ACTION];
  if (reader->vocabulary.first_use[USE_CARD_ADDED].count == 0)
    return true;
  bool *is_card = ARENA_NEW(&reader->scratch, bool, actions->count);
  if (!is_card)
    return skm_fail_memory(reader->error);
  for (uint32_t i = 0; i < model->names[SKM_KIND_FIGHTER].count; i++)
    for (uint32_t j = 0; j < model->fighters[i]->deck.count; j++)
      is_card[model->fighters[i]->deck.items[j].index] = true;
  for (uint32_t i = 0; i < actions->count; i++) {
    const Place *place = skm_first_use(&reader->vocabulary, USE_CARD_ADDED, i);
    if (!place || is_card[i])
      continue;
    skm_fail(reader->error, SKM_BAD_INPUT, *place, "no `deck` names the card `%s`", actions->names[i].text);
    return skm_hint(reader->error, "Add `%s x0` to the deck of whoever may get it.", actions->names[i].text);
  }
  return true;
}

bool skm_finish_model(Reader *reader) {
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
  return check_rewritten_stats(reader) && check_opened_windows(reader) && check_added_cards(reader);
}
