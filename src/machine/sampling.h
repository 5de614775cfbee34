/* How the machine samples each kind of draw. A higher number from the stream never gives a lower result, so
 * two versions of a fight on one stream meet the same luck. */
#ifndef SKM_MACHINE_SAMPLING_H
#define SKM_MACHINE_SAMPLING_H

#include "machine/machine.h"

double skm_sample_dice(Dice dice, uint64_t *stream);

/* By weight; evenly if all weigh nothing. */
double skm_sample_candidate(const Candidate *candidates, uint32_t count, uint64_t *stream);

/* Sorts by weight, highest first. The tied stay as listed, or are shuffled if there is a stream. */
void skm_sort_scores(Candidate *scores, uint32_t count, uint64_t *stream);

#endif
