/* Stands in for libFuzzer: runs a fuzz target once on each file that is named. */
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int main(int count, char **paths) {
  for (int i = 1; i < count; i++) {
    size_t size = 0;
    char *bytes = harness_read_file(paths[i], &size);
    printf("%s\n", paths[i]);
    (void)fflush(stdout);
    LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    free(bytes);
  }
  printf("%d inputs replayed\n", count - 1);
  return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
