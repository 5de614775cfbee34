/* The help, made from the table of commands. */
#include "dispatch.h"

#include <skirmish/text.h>
#include <string.h>

enum { HELP_WIDTH = 80, FLAG_COLUMN = 26 };

static bool comes_before(const Command *one, const Command *other) {
  if (one->section != other->section)
    return one->section < other->section;
  return one->rank != other->rank ? one->rank < other->rank : strcmp(one->name, other->name) < 0;
}

const Command *cli_next_command(const Command *previous) {
  const Command *next = NULL;
  for (const Command *const *command = cli_commands; *command; command++)
    if ((!previous || comes_before(previous, *command)) && (!next || comes_before(*command, next)))
      next = *command;
  return next;
}

const char *cli_section_title(HelpSection section) {
  static const char *const titles[SECTIONS] = {"Fights", "Balance", "Files", "Classic problems"};
  return titles[section];
}

static void print_heading(Call *call, const char *title) {
  cli_print(call, "\n%s%s:%s\n", cli_style(call, BOLD), title, cli_style(call, PLAIN));
}

/* Prints the words of one line of `text`, from column `indent`, and returns where the next line starts. */
static const char *print_wrapped(Call *call, const char *text, int indent) {
  for (;;) {
    size_t size = skm_text_fit(text, HELP_WIDTH - indent, true);
    cli_print(call, "%.*s\n", (int)size, text);
    text += size + strspn(text + size, " ");
    if (!*text || *text == '\n')
      return *text ? text + 1 : text;
    cli_print(call, "%*s", indent, "");
  }
}

static void print_examples(Call *call, const char *examples) {
  print_heading(call, "Examples");
  while (*examples) {
    size_t length = strcspn(examples, "\n");
    cli_print(call, "  %.*s\n", (int)length, examples);
    examples += length + (examples[length] == '\n');
  }
}

void cli_print_overview(Call *call) {
  cli_print(call, "Skirmish works out the odds, best play and balance of turn-based RPG fights.\n\n"
                  "Usage: skirmish COMMAND [ARGUMENTS] [FLAGS]\n");
  HelpSection section = SECTIONS;
  for (const Command *command = cli_next_command(NULL); command; command = cli_next_command(command)) {
    if (command->section != section)
      print_heading(call, cli_section_title(command->section));
    section = command->section;
    cli_print(call, "  %-10s %s\n", command->name, command->summary);
  }
  print_examples(call, "skirmish odds troll-bridge\n"
                       "skirmish odds troll-bridge --best heroes\n"
                       "skirmish play troll-bridge\n");
  cli_print(call, "\nA FIGHT is a YAML or JSON file, or the name of a bundled example.\n"
                  "`skirmish COMMAND --help` says more, and `skirmish --version` gives the version.\n");
}

static void print_flag(Call *call, const Flag *flag) {
  const char *short_name = cli_short_name(flag);
  char usage[128];
  int width =
      snprintf(usage, sizeof usage, "  %s%s%s%s%s", short_name ? short_name : "", short_name ? ", " : "",
               flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
  if (width + 2 > FLAG_COLUMN)
    cli_print(call, "%s\n%*s", usage, FLAG_COLUMN, "");
  else
    cli_print(call, "%-*s", FLAG_COLUMN, usage);
  print_wrapped(call, flag->help, FLAG_COLUMN);
}

void cli_print_help(Call *call, const Command *command) {
  cli_print(call, "Usage: skirmish %s %s [FLAGS]\n", command->name, command->arguments);
  for (const char *text = command->description; *text;) {
    cli_print(call, "\n");
    text = print_wrapped(call, text + strspn(text, "\n"), 0);
  }
  print_heading(call, "Flags");
  for (int i = 0; cli_flag_at(command, i); i++)
    print_flag(call, cli_flag_at(command, i));
  print_examples(call, command->examples);
}
