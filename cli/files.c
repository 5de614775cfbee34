/* Reading files, and writing them whole or not at all, and never over one that was read. */
#include "cli.h"
#include "platform.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool note_write(OutputFile *file, bool written) {
  if (!written && !file->failure)
    file->failure = errno ? errno : EIO;
  return !file->failure;
}

static bool write_output(void *context, const char *bytes, size_t size) {
  OutputFile *file = context;
  if (!file->path)
    cli_progress_clear();
  return note_write(file, size == 0 || fwrite(bytes, 1, size, file->stream) == size);
}

skm_writer cli_output_writer(OutputFile *file) {
  return (skm_writer){write_output, file};
}

bool cli_print(Call *call, const char *format, ...) {
  cli_progress_clear();
  va_list arguments;
  va_start(arguments, format);
  int size = vfprintf(call->output.stream, format, arguments);
  va_end(arguments);
  return note_write(&call->output, size >= 0) || cli_fail(call, SKM_IO_ERROR, "cannot write the output");
}

const char *cli_style(const Call *call, Style style) {
  static const char *const codes[] = {"\033[0m",  "\033[1m",  "\033[2m",  "\033[31m", "\033[32m",
                                      "\033[33m", "\033[34m", "\033[35m", "\033[36m"};
  return call->colour ? codes[style] : "";
}

static bool fail_to_write(Call *call, const OutputFile *file) {
  const char *cause = strerror(file->failure);
  if (!file->path)
    return cli_fail(call, SKM_IO_ERROR, "cannot write to standard output: %s", cause);
  return cli_fail(call, SKM_IO_ERROR, "cannot write %s: %s", file->path, cause);
}

static bool same_file(FileIdentity one, FileIdentity other) {
  return one.device == other.device && one.number == other.number;
}

/* A refusal is kept for cli_check_overwrites, since the library may be the one that is reading. `name` is
 * NULL for standard output. */
static void note_use(Call *call, FileIdentity identity, bool is_output, const char *name) {
  FileIdentity rewritable;
  if (call->rewritable && platform_path_identity(call->rewritable, &rewritable) &&
      same_file(identity, rewritable))
    return;
  for (size_t i = 0; i < call->used_count; i++) {
    if (!same_file(call->used[i].identity, identity))
      continue;
    if (call->used[i].is_output != is_output) {
      cli_fail(call, SKM_BAD_INPUT, "will not write over %s, which this command reads",
               name ? name : "the file");
      cli_hint(call, "give the output a name of its own");
      call->overwrite = call->error;
    }
    return;
  }
  UsedFile *grown = realloc(call->used, (call->used_count + 1) * sizeof *grown);
  if (!grown) {
    cli_fail_memory(call);
    call->overwrite = call->error;
    return;
  }
  call->used = grown;
  call->used[call->used_count++] = (UsedFile){identity, is_output};
}

void cli_allow_rewriting(Call *call, const char *path) {
  call->rewritable = path;
}

static void note_input(Call *call, FILE *stream, const char *name) {
  FileIdentity identity;
  if (platform_stream_identity(stream, &identity))
    note_use(call, identity, false, name);
}

bool cli_check_overwrites(Call *call) {
  if (call->overwrite.status == SKM_OK)
    return true;
  call->error = call->overwrite;
  return false;
}

bool cli_claim_output(Call *call, const char *path) {
  FileIdentity identity;
  if (path ? platform_path_identity(path, &identity) : platform_stream_identity(stdout, &identity))
    note_use(call, identity, true, path);
  return cli_check_overwrites(call);
}

bool cli_output_open(Call *call, const char *path, OutputFile *file) {
  if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
    *file = (OutputFile){.stream = stdout};
    return cli_claim_output(call, NULL);
  }
  *file = (OutputFile){.path = path};
  if (!cli_claim_output(call, path))
    return false;
  PathKind kind = platform_path_kind(path);
  if (kind == PATH_DEVICE || kind == PATH_FOLDER || !*path) {
    /* A pipe or a device cannot be replaced, and the rest fail here with the system's reason. */
    file->stream = fopen(path, "wb");
  } else {
    file->target = platform_resolve(path);
    file->stream = file->target ? platform_draft_open(file->target, &file->draft) : NULL;
  }
  if (note_write(file, file->stream != NULL))
    return true;
  cli_output_discard(file);
  return fail_to_write(call, file);
}

bool cli_output_keep(Call *call, OutputFile *file) {
  if (!cli_check_overwrites(call)) {
    cli_output_discard(file);
    return false;
  }
  note_write(file, file->draft ? platform_sync(file->stream) : fflush(file->stream) == 0);
  note_write(file, !ferror(file->stream));
  if (file->path) {
    note_write(file, fclose(file->stream) == 0);
    file->stream = NULL;
  }
  if (file->draft && !file->failure) {
    note_write(file, platform_draft_end(file->draft, file->target));
    file->draft = NULL;
  }
  cli_output_discard(file);
  return !file->failure || fail_to_write(call, file);
}

void cli_output_discard(OutputFile *file) {
  if (file->path && file->stream)
    fclose(file->stream);
  if (file->draft)
    platform_draft_end(file->draft, NULL);
  free(file->target);
  *file = (OutputFile){.path = file->path, .failure = file->failure};
}

static bool fail_to_read(Call *call, const InputFile *file) {
  if (cli_interrupted())
    return cli_fail(call, SKM_CANCELLED, "stopped before the end");
  return cli_fail(call, SKM_IO_ERROR, "cannot read %s: %s", file->name, strerror(file->failure));
}

bool cli_input_open(Call *call, const char *path, InputFile *file) {
  bool is_standard = strcmp(path, "-") == 0;
  *file = is_standard ? (InputFile){STANDARD_INPUT, stdin, 0} : (InputFile){path, fopen(path, "rb"), 0};
  file->failure = file->stream ? 0 : errno;
  if (!file->stream)
    return fail_to_read(call, file);
  note_input(call, file->stream, file->name);
  if (cli_check_overwrites(call))
    return true;
  cli_input_close(call, file);
  return false;
}

static ptrdiff_t read_input(void *context, char *bytes, size_t capacity) {
  InputFile *file = context;
  /* Whoever feeds the input may be waiting for the answers so far. */
  if (file->stream == stdin)
    fflush(stdout);
  ptrdiff_t size = platform_read(file->stream, bytes, capacity);
  if (size < 0)
    file->failure = errno;
  return size;
}

skm_reader cli_input_reader(InputFile *file) {
  return (skm_reader){read_input, file};
}

bool cli_input_close(Call *call, InputFile *file) {
  if (file->stream != stdin)
    fclose(file->stream);
  return !file->failure || fail_to_read(call, file);
}

bool cli_include_file(void *call, const char *path, const skm_writer *sink) {
  FILE *file = strcmp(path, STANDARD_INPUT) == 0 ? stdin : fopen(path, "rb");
  if (!file)
    return false;
  note_input(call, file, path);
  char bytes[1 << 14];
  ptrdiff_t size = 0;
  do
    size = platform_read(file, bytes, sizeof bytes);
  while (size > 0 && sink->write(sink->context, bytes, (size_t)size));
  if (file != stdin)
    fclose(file);
  return size == 0;
}

static bool read_all(Call *call, InputFile *file, size_t most, char **text, size_t *size) {
  for (size_t capacity = 0;;) {
    if (*size == capacity) {
      capacity = capacity * 2 + BUFSIZ;
      char *grown = realloc(*text, capacity + 1);
      if (!grown)
        return cli_fail_memory(call);
      *text = grown;
    }
    ptrdiff_t added = read_input(file, *text + *size, capacity - *size);
    if (added <= 0) {
      (*text)[*size] = '\0';
      return true;
    }
    *size += (size_t)added;
    if (*size > most)
      return cli_fail(call, SKM_OVER_LIMIT, "%s is larger than the limit of %s MiB", file->name,
                      skm_number_text((double)most / (1 << 20), 6).text);
  }
}

bool cli_read_file(Call *call, const char *path, size_t most, char **text, size_t *size) {
  *text = NULL;
  *size = 0;
  InputFile file;
  if (!cli_input_open(call, path, &file))
    return false;
  bool read = read_all(call, &file, most, text, size);
  if (cli_input_close(call, &file) && read)
    return true;
  free(*text);
  *text = NULL;
  return false;
}

bool cli_read_line(char *line, size_t capacity) {
  cli_progress_clear();
  fflush(stdout);
  size_t size = 0;
  int byte = EOF;
  while (!cli_interrupted() && (byte = platform_getchar()) != EOF && byte != '\n')
    if (byte != '\r' && size + 1 < capacity)
      line[size++] = (char)byte;
  line[size] = '\0';
  return !cli_interrupted() && (byte != EOF || size > 0);
}
