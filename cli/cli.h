/* What a command is, and all that the program offers to one.
 * A function that takes the Call and returns false has filled `call->error`, which main prints. */
#ifndef SKIRMISH_CLI_H
#define SKIRMISH_CLI_H

#include "platform.h"
#include <skirmish/odds.h>
#include <stdio.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define CLI_PRINTF(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))
#else
#define CLI_PRINTF(format_index)
#endif

/* Commands: each is one file in commands/, and the help, man page and completions are made from them. */

typedef struct Call Call;

typedef struct Flag {
  const char *name;  /* "--vary" */
  const char *value; /* "N", "FILE", or the only words allowed, as in "en|es"; NULL for a switch */
  const char *help;  /* a phrase in lower case */
} Flag;

/* Flags that mean the same on every command that takes them. */
enum {
  TAKES_JSON = 1 << 0,   /* --json */
  TAKES_CSV = 1 << 1,    /* --csv */
  TAKES_OUTPUT = 1 << 2, /* -o, --output */
  TAKES_FIGHT = 1 << 3,  /* --set --heroes --monsters --goal --best --random --seed --threads --memory */
  TAKES_METHOD = 1 << 4, /* --exact --search --effort */
  TAKES_SAMPLE = 1 << 5, /* --simulate --fights --precision --max-turns */
  TAKES_ONLY_WIN = 1 << 6,
  TAKES_ODDS = TAKES_FIGHT | TAKES_METHOD | TAKES_SAMPLE
};

/* The headings of the help. */
typedef enum HelpSection {
  SECTION_FIGHTS,
  SECTION_BALANCE,
  SECTION_FILES,
  SECTION_CLASSIC,
  SECTIONS
} HelpSection;

enum { ANY_NUMBER = 1 << 30 };

typedef struct Command {
  const char *name;
  const char *arguments;   /* "FIGHT", "[FILE]" */
  const char *summary;     /* a phrase in lower case, of 60 characters at most */
  const char *description; /* paragraphs, one a line; the help wraps them */
  const char *examples;    /* whole command lines, one a line */
  const char *words;       /* what the shell offers as the first argument, besides files: "rpgmaker srd" */
  HelpSection section;
  int rank; /* within the section, lowest first */
  int fewest_arguments, most_arguments;
  unsigned takes;
  const Flag *flags;      /* its own, ended by {0}; may be NULL */
  bool catches_interrupt; /* Ctrl-C only sets cli_interrupted, instead of ending the program at once */
  bool opens_output;      /* it deals with -o by itself, and `call->out` stays standard output */
  bool (*run)(Call *call);
} Command;

extern const Command *const cli_commands[]; /* ended by NULL */

/* A file that replaces the one at `path` whole or not at all, or standard output. */
typedef struct OutputFile {
  const char *path; /* NULL for standard output */
  FILE *stream;
  char *draft, *target; /* the file being written, and the one that it will replace */
  int failure;          /* errno of the first write that failed */
} OutputFile;

typedef struct GivenFlag {
  const Flag *flag;
  const char *value; /* "" for a switch */
} GivenFlag;

/* A file that the command has read or is going to replace. It may not do both. */
typedef struct UsedFile {
  FileIdentity identity;
  bool is_output;
} UsedFile;

/* The exit statuses that no skm_status stands for. */
enum { EXIT_UNMET = 1, EXIT_INTERRUPTED = 130 };

/* One run of a command. */
struct Call {
  const Command *command;
  const char **arguments;
  int argument_count;
  GivenFlag *given; /* in the order typed */
  int given_count;
  bool json, csv;
  skm_odds_options options;   /* from the shared flags, with progress and Ctrl-C wired in */
  skm_writer out;             /* the results: standard output, or the file of -o, kept if `run` gives true */
  bool colour;                /* whether `out` should get colour */
  int width;                  /* of `out`, in columns: the terminal's, else 80 */
  skm_definition *definition; /* see cli_open_fight; main frees both */
  skm_fight *fight;
  skm_error error;
  int exit_status; /* for a `run` that gives true but did not succeed, such as EXIT_UNMET */
  OutputFile output;
  UsedFile *used; /* main frees them */
  size_t used_count;
  const char *rewritable; /* see cli_allow_rewriting */
  skm_error overwrite;    /* why no output may be kept; its status is SKM_OK until then */
  void (*release_fight)(Call *call);
};

/* Flags. One that is given twice keeps its last value. */

bool cli_has(const Call *call, const char *flag);

/* NULL if it was not given. */
const char *cli_text(const Call *call, const char *flag);

/* The value that it had on its use number `index`, from 0; NULL past the last. */
const char *cli_nth_text(const Call *call, const char *flag, int index);

/* Each leaves `*value` as it is if the flag was not given. */
bool cli_int(Call *call, const char *flag, int least, int most, int *value);
bool cli_count(Call *call, const char *flag, uint64_t least, uint64_t most, uint64_t *value);
bool cli_number(Call *call, const char *flag, double least, double most, double *value);

/* Fails if both flags were given. */
bool cli_not_both(Call *call, const char *flag, const char *other);

/* Messages. Users' text may be passed as it is: it gets escaped. */

/* Each returns false. */
bool cli_fail(Call *call, skm_status status, const char *format, ...) CLI_PRINTF(3);
bool cli_fail_memory(Call *call);
bool cli_hint(Call *call, const char *format, ...) CLI_PRINTF(2);

/* To standard error: an error or warning of the library's, a warning, and a plain line. */
void cli_report(const skm_error *error);
void cli_warn(const char *format, ...) CLI_PRINTF(1);
void cli_note(const char *format, ...) CLI_PRINTF(1);

int cli_exit_status(skm_status status);

/* Finds the closest to a mistyped word. Start as `(Suggestion){.typed = word}`, then offer the known ones. */
typedef struct Suggestion {
  const char *typed;
  const char *best; /* NULL while nothing is close */
  int distance;
} Suggestion;

void cli_suggest(Suggestion *suggestion, const char *candidate);

/* An skm_progress_fn that needs no context: a line on a terminal once work has gone on for a moment. */
bool cli_progress(void *context, const char *stage, uint64_t done, uint64_t total);

/* Takes that line away. Every way of printing in this header does so first. */
void cli_progress_clear(void);

/* Whether Ctrl-C was pressed, in a command that catches it. */
bool cli_interrupted(void);

/* Output. A failed write is remembered and reported at the end, so only long loops need to check. */

/* To `call->out`, as it is. */
bool cli_print(Call *call, const char *format, ...) CLI_PRINTF(2);

typedef enum Style { PLAIN, BOLD, DIM, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN } Style;

/* The code that starts a style; "" unless `call->colour`. */
const char *cli_style(const Call *call, Style style);

/* For other files than that of -o. `path` is borrowed, and "-" is standard output. After a successful open,
 * end with either keep or discard. Opening and keeping both refuse a file that the command has read. */
bool cli_output_open(Call *call, const char *path, OutputFile *file);
skm_writer cli_output_writer(OutputFile *file);
bool cli_output_keep(Call *call, OutputFile *file);
void cli_output_discard(OutputFile *file);

/* Lets the command both read this file and replace it, as when it goes on with a record. */
void cli_allow_rewriting(Call *call, const char *path);

/* Notes that the command will write `path` (NULL: standard output), and fails if it has read that file. */
bool cli_claim_output(Call *call, const char *path);

/* Fails if the command has read a file that it is going to write. */
bool cli_check_overwrites(Call *call);

/* Input. A `path` of "-" is standard input. */

#define STANDARD_INPUT "<stdin>" /* its name in messages */

typedef struct InputFile {
  const char *name; /* for messages */
  FILE *stream;
  int failure; /* errno of a read that failed */
} InputFile;

bool cli_input_open(Call *call, const char *path, InputFile *file);
skm_reader cli_input_reader(InputFile *file);

/* Fails if a read did. */
bool cli_input_close(Call *call, InputFile *file);

/* An skm_include_fn whose context is the Call. Give it to every library call that reads files, so that no
 * output replaces one of them. */
bool cli_include_file(void *call, const char *path, const skm_writer *sink);

/* A whole file of at most `most` bytes, ended by a zero byte, for the caller to free. */
bool cli_read_file(Call *call, const char *path, size_t most, char **text, size_t *size);

/* Shows what was printed, then reads a line of standard input without its end, dropping what does not fit.
 * False at the end of the input, or on Ctrl-C. */
bool cli_read_line(char *line, size_t capacity);

/* Fights. */

/* A file built into the program: the YAML and CSV files in examples/ and cli/templates/. */
typedef struct BundledFile {
  const char *path; /* "examples/troll-bridge.yaml" */
  const char *text; /* ended by a zero byte */
  size_t size;
} BundledFile;

extern const BundledFile cli_bundled_files[]; /* ended by a NULL path */

/* NULL if there is none. */
const BundledFile *cli_bundled(const char *path);

/* Where a fight named on the command line is: a file, standard input, or else the bundled example of that
 * name. Pass both fields to skm_definition_load_file; `options.include` is never NULL. */
typedef struct FightSource {
  const char *path;
  skm_load_options options;
} FightSource;

bool cli_find_fight(Call *call, const char *name, FightSource *source);

/* Applies --heroes and --monsters, and then the other flags that edit a fight, in the order typed. */
bool cli_apply_flags(Call *call, skm_definition *definition);

/* Applies the NAME=VALUE that was given to `flag`. */
bool cli_apply_setting(Call *call, skm_definition *definition, const char *flag, const char *setting);

/* Finds and loads a fight, prints its warnings and applies the flags. The caller frees the definition. */
bool cli_load(Call *call, const char *name, skm_definition **definition);

/* The same into `call->definition`, which it then compiles into `call->fight`. */
bool cli_open_fight(Call *call, const char *name);

#endif
