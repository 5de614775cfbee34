/* Completions for bash and zsh. */
#include "describe.h"

#include <string.h>

/* What the shell offers as an argument, besides files. */
static void put_words(FILE *file, const Command *command) {
  fputs(command->words ? command->words : "", file);
  char name[LONGEST_EXAMPLE_NAME];
  for (const BundledFile *bundled = cli_bundled_files; bundled->path; bundled++)
    if ((command->takes & TAKES_FIGHT) && cli_example_name(bundled, name))
      fprintf(file, " %s", name);
}

static bool takes_files(const Command *command) {
  return (command->takes & TAKES_FIGHT) || !command->words || strstr(command->arguments, "FILE") ||
         strstr(command->arguments, "DIR");
}

static bool names_file(const Flag *flag) {
  return strcmp(flag->value, "FILE") == 0 || strcmp(flag->value, "DIR") == 0;
}

static void put_values(FILE *file, const Flag *flag) {
  if (strcmp(flag->value, "WHO") == 0)
    fputs("heroes monsters", file);
  for (const char *at = flag->value; cli_lists_values(flag) && *at; at++)
    fputc(*at == '|' ? ' ' : *at, file);
}

static void put_bash_command(FILE *file, const Command *command) {
  fprintf(file, "  %s)\n    words='", command->name);
  put_words(file, command);
  fprintf(file, "' files='%s' flags='", takes_files(command) ? "yes" : "");
  const Flag *flag = NULL;
  for (int i = 0; (flag = cli_flag_at(command, i)); i++)
    fprintf(file, "%s%s", i ? " " : "", flag->name);
  fputs("'\n    case $previous in\n", file);
  for (int i = 0; (flag = cli_flag_at(command, i)); i++) {
    if (!flag->value)
      continue;
    const char *short_name = cli_short_name(flag);
    fprintf(file, "    %s%s%s) words='", flag->name, short_name ? " | " : "", short_name ? short_name : "");
    put_values(file, flag);
    fprintf(file, "' files='%s' ;;\n", names_file(flag) ? "yes" : "");
  }
  fputs("    esac\n    ;;\n", file);
}

void describe_for_bash(FILE *file) {
  fputs("# bash completion for skirmish\n"
        "_skirmish() {\n"
        "  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
        "  local command=${COMP_WORDS[1]} words='' files='' flags='' match\n"
        "  ((COMP_CWORD > 1)) || command=help\n"
        "  case $command in\n"
        "  help) flags='--help --version' words='",
        file);
  FOR_EACH_COMMAND (command)
    fprintf(file, "%s ", command->name);
  fputs("' ;;\n", file);
  FOR_EACH_COMMAND (command)
    put_bash_command(file, command);
  fputs("  esac\n"
        "  [[ $current != -* ]] || words=$flags files=''\n"
        "  COMPREPLY=()\n"
        "  while IFS= read -r match; do COMPREPLY+=(\"$match\"); done \\\n"
        "    < <(compgen -W \"$words\" ${files:+-f} -- \"$current\")\n"
        "}\n"
        "complete -o filenames -F _skirmish skirmish\n",
        file);
}

/* Inside single quotes, in a specification for _arguments or _describe. */
static void put_zsh_text(FILE *file, const char *text) {
  for (; *text; text++)
    if (*text == '\'')
      fputs("'\\''", file);
    else
      fprintf(file, strchr("[]:\\", *text) ? "\\%c" : "%c", *text);
}

static void put_zsh_flag(FILE *file, const Flag *flag, const char *name) {
  fprintf(file, "    '*%s[", name);
  put_zsh_text(file, flag->help);
  fputs("]", file);
  if (flag->value) {
    fputs(":", file);
    put_zsh_text(file, flag->value);
    fputs(names_file(flag) ? ":_files" : ":(", file);
    put_values(file, flag);
    fputs(names_file(flag) ? "" : ")", file);
  }
  fputs("' \\\n", file);
}

static void put_zsh_command(FILE *file, const Command *command) {
  fprintf(file, "%s)\n  _arguments \\\n", command->name);
  const Flag *flag = NULL;
  for (int i = 0; (flag = cli_flag_at(command, i)); i++) {
    put_zsh_flag(file, flag, flag->name);
    if (cli_short_name(flag))
      put_zsh_flag(file, flag, cli_short_name(flag));
  }
  fputs("    '*:argument:{_alternative \"words:word:(", file);
  put_words(file, command);
  fprintf(file, ")\"%s}'\n  ;;\n", takes_files(command) ? " files:file:_files" : "");
}

void describe_for_zsh(FILE *file) {
  fputs("#compdef skirmish\nlocal -a subcommands=(\n", file);
  FOR_EACH_COMMAND (command) {
    fprintf(file, "  '%s:", command->name);
    put_zsh_text(file, command->summary);
    fputs("'\n", file);
  }
  fputs(")\n"
        "if ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
        "  _describe command subcommands\n"
        "  return\n"
        "fi\n"
        "shift words\n"
        "((CURRENT--))\n"
        "case $words[1] in\n",
        file);
  FOR_EACH_COMMAND (command)
    put_zsh_command(file, command);
  fputs("esac\n", file);
}
