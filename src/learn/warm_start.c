#include "learn/warm_start.h"

#include "base/threads.h"

skm_trained *skm_warm_start_create(const skm_definition *anchor, const skm_odds_options *options,
                                   skm_error *error) {
  skm_trained *warm = skm_trained_allocate(&anchor->layer->arena.allocator, error);
  if (!warm)
    return NULL;
  skm_options_read(&warm->anchor_options, sizeof warm->anchor_options, options);
  atomic_init(&warm->busy, false);
  if (skm_definition_copy(anchor, &warm->anchor, error) == SKM_OK)
    return warm;
  skm_trained_free(warm);
  return NULL;
}

bool skm_parts_train(PartList *list, const skm_fight *fight, const skm_odds_options *options,
                     skm_error *error) {
  bool *perfect = skm_allocate(&list->arena.allocator, fight->fighter_count, sizeof *perfect);
  if (!perfect)
    return skm_fail_memory(error);
  bool anyone = false;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    anyone |= perfect[fighter] = fighter_plays_perfectly(fight, fighter);
  LearnedPolicy *policy = anyone ? skm_policy_train(fight, perfect, NULL, options, error) : NULL;
  if (!anyone) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE,
             "there is nothing to learn: no perfect player has a choice to make");
    skm_hint(error, "a fighter plays perfectly if it has no tactics, or has `tactics: best`");
  }
  bool ok = policy && skm_parts_take(list, policy, error);
  skm_policy_free(policy);
  skm_release(&list->arena.allocator, perfect);
  return ok;
}

/* A fault of the anchor's own is no failure, and leaves the list empty. */
static bool train_anchor(skm_trained *warm, const skm_odds_options *asker, skm_error *error) {
  const skm_odds_options *own = &warm->anchor_options;
  skm_odds_options options = *asker;
  options.trained = NULL;
  options.seed = own->seed;
  options.threads =
      own->threads > asker->threads && own->threads <= MOST_THREADS ? own->threads : asker->threads;
  skm_fight *fight = NULL;
  bool ok = skm_fight_compile(warm->anchor, &fight, error) == SKM_OK &&
            skm_parts_train(&warm->list, fight, &options, error);
  skm_fight_free(fight);
  warm->tried = ok || error->status == SKM_BAD_INPUT || error->status == SKM_OVER_LIMIT;
  if (!ok) {
    warm->list.parts.count = 0;
    warm->list.keys = (NameTable){0};
  }
  return warm->tried;
}

bool skm_trained_parts(const skm_trained *trained, const skm_odds_options *asker, const PartList **parts,
                       skm_error *error) {
  *parts = &trained->list;
  if (!trained->anchor)
    return true;
  skm_trained *warm = (skm_trained *)trained; /* it changes only here, under `busy`, and only once */
  Progress progress = {asker->progress, asker->progress_context, "training", 0, 0};
  while (atomic_exchange(&warm->busy, true)) {
    if (!skm_progress_report(&progress, error))
      return false;
    skm_nap();
  }
  bool ok = warm->tried || train_anchor(warm, asker, error);
  if (warm->list.parts.count == 0)
    *parts = NULL;
  atomic_store(&warm->busy, false);
  return ok;
}
