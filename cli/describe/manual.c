/* The reference to the commands, as a man page and as Markdown. */
#include "describe.h"

#include <ctype.h>
#include <string.h>

static const char conventions[] =
    "A FIGHT is a YAML or JSON file, or the name of a bundled example such as `troll-bridge`. `-` is "
    "standard "
    "input. A flag's value follows it, or `=`; `--` ends the flags.\n"
    "Results go to standard output. Warnings and errors go to standard error, as does progress on a "
    "terminal. "
    "Colour is used only on a terminal, and not if `NO_COLOR` is set. An error in a file reads "
    "`file:line:column: error: ...`, followed by the line and what to do.\n"
    "One version, input and `--seed` give the same bytes on any machine and with any number of threads. "
    "`-o FILE` replaces the file whole or not at all.";

static const struct {
  const char *status, *meaning;
} exit_statuses[] = {{"0", "done"},
                     {"1", "a `check` failed, or `tune` found no value"},
                     {"2", "bad input or usage"},
                     {"3", "over a stated limit or budget, or out of memory"},
                     {"4", "a file could not be read or written"},
                     {"130", "stopped by Ctrl-C"}};

static const Command taker_of_every_flag = {.takes = ~0U};

/* How one format writes each part. */
typedef struct Format {
  void (*heading)(FILE *file, int level, const char *title);
  void (*paragraph)(FILE *file, const char *text, size_t size);
  void (*code)(FILE *file, const char *lines);
  void (*table)(FILE *file, const char *term_title);
  void (*row)(FILE *file, const char *term, const char *meaning);
} Format;

static void put_paragraphs(FILE *file, const Format *format, const char *text) {
  for (size_t size = 0; *text; text += size + strspn(text + size, "\n")) {
    size = strcspn(text, "\n");
    format->paragraph(file, text, size);
  }
}

static int own_flag_count(const Command *command) {
  int count = 0;
  while (command->flags && command->flags[count].name)
    count++;
  return count;
}

static void put_flag(FILE *file, const Format *format, const Flag *flag) {
  const char *short_name = cli_short_name(flag);
  char term[128];
  snprintf(term, sizeof term, "%s%s%s%s%s", short_name ? short_name : "", short_name ? ", " : "", flag->name,
           flag->value ? " " : "", flag->value ? flag->value : "");
  format->row(file, term, flag->help);
}

static void put_shared_flag_names(FILE *file, const Format *format, const Command *command) {
  char text[1024] = "Shared flags:";
  const Flag *flag = NULL;
  for (int i = own_flag_count(command); (flag = cli_flag_at(command, i)); i++)
    snprintf(text + strlen(text), sizeof text - strlen(text), " `%s`%s", flag->name,
             cli_flag_at(command, i + 1) ? "," : ".");
  put_paragraphs(file, format, text);
}

static void put_command(FILE *file, const Format *format, const Command *command) {
  char usage[256];
  snprintf(usage, sizeof usage, "`skirmish %s %s`", command->name, command->arguments);
  format->heading(file, 2, command->name);
  put_paragraphs(file, format, usage);
  put_paragraphs(file, format, command->description);
  for (int i = 0; i < own_flag_count(command); i++) {
    if (i == 0)
      format->table(file, "flag");
    put_flag(file, format, &command->flags[i]);
  }
  put_shared_flag_names(file, format, command);
  format->code(file, command->examples);
}

static void put_reference(FILE *file, const Format *format) {
  put_paragraphs(file, format, conventions);
  format->table(file, "command");
  FOR_EACH_COMMAND (command)
    format->row(file, command->name, command->summary);
  format->heading(file, 1, "Shared flags");
  format->table(file, "flag");
  for (int i = 0; cli_flag_at(&taker_of_every_flag, i); i++)
    put_flag(file, format, cli_flag_at(&taker_of_every_flag, i));
  format->heading(file, 1, "Exit status");
  format->table(file, "status");
  for (size_t i = 0; i < sizeof exit_statuses / sizeof *exit_statuses; i++)
    format->row(file, exit_statuses[i].status, exit_statuses[i].meaning);
  HelpSection section = SECTIONS;
  FOR_EACH_COMMAND (command) {
    if (command->section != section)
      format->heading(file, 1, cli_section_title(command->section));
    section = command->section;
    put_command(file, format, command);
  }
}

/* One line, with `code` in bold. */
static void put_roff(FILE *file, const char *text, size_t size) {
  fputs("\\&", file);
  bool in_code = false;
  for (const char *at = text; at < text + size; at++)
    switch (*at) {
    case '`':
      in_code = !in_code;
      fputs(in_code ? "\\fB" : "\\fR", file);
      break;
    case '\\': fputs("\\e", file); break;
    case '-': fputs("\\-", file); break;
    case '\'': fputs("\\(aq", file); break;
    default: fputc(*at, file);
    }
  fputs("\n", file);
}

static void man_heading(FILE *file, int level, const char *title) {
  fputs(level == 1 ? ".SH " : ".SS ", file);
  for (; *title; title++)
    fputc(level == 1 ? toupper((unsigned char)*title) : *title, file);
  fputs("\n", file);
}

static void man_paragraph(FILE *file, const char *text, size_t size) {
  fputs(".PP\n", file);
  put_roff(file, text, size);
}

static void man_code(FILE *file, const char *lines) {
  fputs(".PP\n.RS 2\n.nf\n", file);
  put_paragraphs(file, &(Format){.paragraph = put_roff}, lines);
  fputs(".fi\n.RE\n", file);
}

static void man_table(FILE *file, const char *term_title) {
  (void)file, (void)term_title;
}

static void man_row(FILE *file, const char *term, const char *meaning) {
  fputs(".TP 12\n.B ", file);
  put_roff(file, term, strlen(term));
  put_roff(file, meaning, strlen(meaning));
}

void describe_as_man_page(FILE *file) {
  fputs(".TH SKIRMISH 1 \"\" \"skirmish " SKM_VERSION "\"\n.nh\n.ad l\n"
        ".SH NAME\nskirmish \\- odds, best play and balance of turn-based RPG fights\n"
        ".SH SYNOPSIS\n.B skirmish\nCOMMAND [ARGUMENTS] [FLAGS]\n"
        ".SH DESCRIPTION\n",
        file);
  put_reference(file, &(Format){man_heading, man_paragraph, man_code, man_table, man_row});
  fputs(".SH FILES\nUnder the prefix, share/doc/skirmish holds the manual, with the fight format, and "
        "share/skirmish the examples and the JSON Schema.\n",
        file);
}

static void markdown_heading(FILE *file, int level, const char *title) {
  fprintf(file, "\n%s %s\n", level == 1 ? "##" : "###", title);
}

static void markdown_paragraph(FILE *file, const char *text, size_t size) {
  fprintf(file, "\n%.*s\n", (int)size, text);
}

static void markdown_code(FILE *file, const char *lines) {
  fprintf(file, "\n```sh\n%s%s```\n", lines, lines[strlen(lines) - 1] == '\n' ? "" : "\n");
}

static void markdown_table(FILE *file, const char *term_title) {
  fprintf(file, "\n| %s | meaning |\n| --- | --- |\n", term_title);
}

static void put_cell(FILE *file, const char *text) {
  for (; *text; text++)
    fprintf(file, *text == '|' ? "\\%c" : "%c", *text);
}

static void markdown_row(FILE *file, const char *term, const char *meaning) {
  fputs("| `", file);
  put_cell(file, term);
  fputs("` | ", file);
  put_cell(file, meaning);
  fputs(" |\n", file);
}

void describe_as_markdown(FILE *file) {
  fputs("<!-- Written by `make docs` from cli/commands/. -->\n# Commands\n", file);
  put_reference(file,
                &(Format){markdown_heading, markdown_paragraph, markdown_code, markdown_table, markdown_row});
}
