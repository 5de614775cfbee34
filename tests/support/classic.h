/* Runs a classic problem's reader on text in memory. */
#ifndef SKM_TESTS_CLASSIC_H
#define SKM_TESTS_CLASSIC_H

#include "support/harness.h"

#include <skirmish/classic.h>

typedef skm_status (*StreamAnswerer)(const skm_reader *reader, const skm_classic_options *options,
                                     const skm_writer *writer, skm_error *error);

/* Whether the answers, the status and the error's place are the same when the input comes whole as when it
 * comes `piece` bytes at a time. */
bool classic_is_alike_in_pieces(StreamAnswerer answer, Feed feed, const skm_classic_options *options);

/* Whether a good input, with each allocation refused in turn, gives SKM_NO_MEMORY and leaks nothing. */
bool classic_survives_refusals(StreamAnswerer answer, const char *text);

#endif
