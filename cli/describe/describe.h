/* Descriptions of the program, written at build time from its table of commands. */
#ifndef SKIRMISH_CLI_DESCRIBE_H
#define SKIRMISH_CLI_DESCRIBE_H

#include "dispatch.h"

#define FOR_EACH_COMMAND(command)                                                                            \
  for (const Command *command = cli_next_command(NULL); command; command = cli_next_command(command))

void describe_as_man_page(FILE *file);
void describe_as_markdown(FILE *file);
void describe_for_bash(FILE *file);
void describe_for_zsh(FILE *file);

#endif
