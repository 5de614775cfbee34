#include "describe.h"

#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name;
  void (*write)(FILE *file);
} forms[] = {{"man", describe_as_man_page},
             {"markdown", describe_as_markdown},
             {"bash", describe_for_bash},
             {"zsh", describe_for_zsh}};

static bool write_file(const char *path, void (*write)(FILE *file)) {
  FILE *file = fopen(path, "wb");
  if (!file)
    return false;
  write(file);
  bool written = !ferror(file);
  return fclose(file) == 0 && written;
}

int main(int count, char **words) {
  for (size_t i = 0; count == 3 && i < sizeof forms / sizeof *forms; i++) {
    if (strcmp(words[1], forms[i].name) != 0)
      continue;
    if (write_file(words[2], forms[i].write))
      return EXIT_SUCCESS;
    perror(words[2]);
    return EXIT_FAILURE;
  }
  fputs("usage: describe man|markdown|bash|zsh FILE\n", stderr);
  return EXIT_FAILURE;
}
