/* What main needs in order to start a command, and commands do not. */
#ifndef SKIRMISH_CLI_DISPATCH_H
#define SKIRMISH_CLI_DISPATCH_H

#include "cli.h"

/* A command's flag number `index`: its own, then the shared ones that it takes. NULL past the last. */
const Flag *cli_flag_at(const Command *command, int index);

/* Such as "-o" for --output; NULL for most flags. */
const char *cli_short_name(const Flag *flag);

/* Whether its placeholder, such as `en|es`, lists all that the flag takes. */
bool cli_lists_values(const Flag *flag);

/* Sorts the words after the command's name into `call->arguments` and `call->given`, for main to free. */
bool cli_parse(Call *call, int count, char **words);

/* Fills `call->options`, `json` and `csv`. */
bool cli_read_shared_flags(Call *call);

/* The command that comes after `previous` in the help, or the first if that is NULL; NULL after the last. */
const Command *cli_next_command(const Command *previous);

const char *cli_section_title(HelpSection section);

void cli_print_overview(Call *call);
void cli_print_help(Call *call, const Command *command);

enum { LONGEST_EXAMPLE_NAME = 64 };

/* Stores `troll-bridge` for examples/troll-bridge.yaml. False for a file that is not an example fight. */
bool cli_example_name(const BundledFile *file, char name[LONGEST_EXAMPLE_NAME]);

/* Whether a stream should get colour. */
bool cli_wants_colour(FILE *stream);

#endif
