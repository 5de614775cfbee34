/* The files that are built into the program. */
#include "dispatch.h"

#include <string.h>

const BundledFile *cli_bundled(const char *path) {
  for (const BundledFile *file = cli_bundled_files; file->path; file++)
    if (strcmp(file->path, path) == 0)
      return file;
  return NULL;
}

bool cli_example_name(const BundledFile *file, char name[LONGEST_EXAMPLE_NAME]) {
  static const char examples[] = "examples/";
  if (strncmp(file->path, examples, strlen(examples)) != 0)
    return false;
  const char *start = file->path + strlen(examples);
  size_t length = strcspn(start, "./");
  snprintf(name, LONGEST_EXAMPLE_NAME, "%.*s", (int)length, start);
  return strcmp(start + length, ".yaml") == 0;
}
