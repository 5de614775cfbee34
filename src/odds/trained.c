/* Training a player to keep. */
#include "learn/warm_start.h"
#include "sample/policy_source.h"

skm_status skm_trained_create(const skm_fight *fight, const skm_odds_options *options, skm_trained **trained,
                              skm_error *error) {
  skm_error failure;
  skm_odds_options afresh;
  skm_options_read(&afresh, sizeof afresh, options);
  afresh.trained = NULL;
  PolicySource *source = skm_policy_source_create(fight, NULL, &afresh, &failure); /* it checks the options */
  *trained = source ? skm_trained_allocate(source_allocator(source), &failure) : NULL;
  bool ok = *trained && skm_parts_train(&(*trained)->list, fight, &source->options, &failure) &&
            skm_trained_set_effort(*trained, source->options.effort, &failure);
  skm_policy_source_free(source);
  if (!ok) {
    skm_trained_free(*trained);
    *trained = NULL;
  }
  return skm_finish(ok, &failure, error);
}
