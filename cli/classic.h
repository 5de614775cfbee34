/* What the commands `battle` and `duel` share. */
#ifndef SKIRMISH_CLI_CLASSIC_H
#define SKIRMISH_CLI_CLASSIC_H

#include "cli.h"

#include <skirmish/classic.h>

/* From --json and --log, with warnings going to standard error. */
skm_classic_options cli_classic_options(const Call *call);

typedef skm_status (*StreamAnswerer)(const skm_reader *reader, const skm_classic_options *options,
                                     const skm_writer *writer, skm_error *error);

/* Answers each file that the arguments name, or standard input if there is none. */
bool cli_answer_files(Call *call, StreamAnswerer answer);

#endif
