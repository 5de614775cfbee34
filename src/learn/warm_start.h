/* Warm starts: many versions of a fight share one full training, on an anchor version, and each only
 * fine-tunes a copy of that. No version starts from another's result, so their order, threads and shards
 * change nothing. */
#ifndef SKM_LEARN_WARM_START_H
#define SKM_LEARN_WARM_START_H

#include "learn/trained.h"

/* For `skm_odds_options.trained`. Nothing is compiled or trained until some version needs the learned player,
 * and then only once; threads may share it. It copies its arguments. Free it with skm_trained_free. */
skm_trained *skm_warm_start_create(const skm_definition *anchor, const skm_odds_options *options,
                                   skm_error *error);

/* The parts of a stored player or a warm start, for a training with the `asker`'s options. They are NULL
 * where the anchor has a fault of its own or nothing to learn. */
bool skm_trained_parts(const skm_trained *trained, const skm_odds_options *asker, const PartList **parts,
                       skm_error *error);

/* Trains for the fight's perfect players, and puts the policy in an empty list. The options have their
 * defaults. */
bool skm_parts_train(PartList *list, const skm_fight *fight, const skm_odds_options *options,
                     skm_error *error);

#endif
