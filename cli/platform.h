/* All that the program asks of the operating system beyond standard C. Failures set errno. */
#ifndef SKIRMISH_CLI_PLATFORM_H
#define SKIRMISH_CLI_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Makes a closed pipe or a file size limit fail the write, and a fatal signal remove the drafts. */
void platform_start(void);

/* From now on the first Ctrl-C only sets a flag, and fails a read that is waiting. */
void platform_catch_interrupt(void);
bool platform_interrupted(void);

/* Ends the program as Ctrl-C would have, so that a shell's loop stops too. Returns where it cannot. */
void platform_end_interrupted(void);

bool platform_is_terminal(FILE *stream);

/* 0 if unknown. */
int platform_terminal_width(FILE *stream);

/* The cores, and the bytes of memory, that this process may use. */
int platform_cores(void);
uint64_t platform_memory(void);

/* On a clock that only goes forward. */
double platform_seconds(void);

typedef enum PathKind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } PathKind;

PathKind platform_path_kind(const char *path);

/* What tells one file from every other, whatever names it has. */
typedef struct FileIdentity {
  uint64_t device, number;
} FileIdentity;

/* False unless it is a plain file. Links are followed, and a standard stream may be redirected to one. */
bool platform_path_identity(const char *path, FileIdentity *identity);
bool platform_stream_identity(FILE *stream, FileIdentity *identity);

/* True if it is there already. */
bool platform_make_folder(const char *path);

/* Like fread, but gives what has arrived without waiting for more; -1 on failure. */
ptrdiff_t platform_read(FILE *stream, char *bytes, size_t capacity);

/* Like getchar, but what is typed arrives as UTF-8 on every system. Do not mix it with platform_read. */
int platform_getchar(void);

/* Creates a file to write, or fails with EEXIST, in one step. */
FILE *platform_create(const char *path);

/* Puts what was written on the disk. */
bool platform_sync(FILE *stream);

/* The file that a write to `path` would reach through links, for the caller to free. */
char *platform_resolve(const char *path);

/* Creates a new file beside `target`, with its permissions. `*draft` is its name, until it is ended. */
FILE *platform_draft_open(const char *target, char **draft);

/* Moves the closed draft onto `target`, or removes it if that is NULL or the move fails. Frees `draft`. */
bool platform_draft_end(char *draft, const char *target);

#endif
