/* The caveats of a fight: the file's, and those of each fighter, action and status that takes part. */
#include "base/checksum.h"
#include "base/key_table.h"
#include "base/lists.h"
#include "compile/roster.h"

typedef struct CaveatList {
  VEC(Caveat) caveats;
  KeyTable seen; /* the checksums of their texts */
} CaveatList;

static void add(Compiler *c, CaveatList *list, const char *about, Texts texts) {
  for (uint32_t i = 0; i < texts.count && !c->failed; i++) {
    uint64_t sum = checksum_text(EMPTY_CHECKSUM, texts.items[i]);
    Caveat caveat = {about, texts.items[i]};
    size_t *number = skm_key_table_reach(&list->seen, &sum);
    skm_had_memory(c, number != NULL);
    if (!number)
      return;
    /* A text that several share is about none of them alone. */
    if (*number && list->caveats.items[*number - 1].about != about)
      list->caveats.items[*number - 1].about = NULL;
    if (!*number && skm_had_memory(c, VEC_PUSH(&c->allocator, list->caveats, caveat)))
      *number = list->caveats.count;
  }
}

void skm_gather_caveats(Compiler *c) {
  skm_fight *fight = c->fight;
  CaveatList list = {
      .seen = {.allocator = &c->allocator, .key_size = sizeof(uint64_t), .value_size = sizeof(uint64_t)}};
  add(c, &list, NULL, c->model->caveats);
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    const skm_fighter *about = &fight->fighters[fighter].about;
    add(c, &list, about->definition, c->fighters[fighter]->caveats);
    for (const int *action = about->actions; action < END_OF(about->actions, about->action_count); action++)
      add(c, &list, skm_fight_name(fight, SKM_KIND_ACTION, *action), c->actions[*action]->caveats);
  }
  for (size_t i = 0; i < c->statuses.count; i++) {
    uint32_t status = c->statuses.items[i];
    add(c, &list, skm_fight_name(fight, SKM_KIND_STATUS, (int)status), c->model->statuses[status]->caveats);
  }
  fight->caveat_count = (uint32_t)list.caveats.count;
  if (list.caveats.count > 0) {
    fight->caveats = skm_arena_copy(&fight->arena, list.caveats.items, list.caveats.count, sizeof(Caveat));
    skm_had_memory(c, fight->caveats != NULL);
  }
  VEC_FREE(&c->allocator, list.caveats);
  skm_key_table_free(&list.seen);
}
