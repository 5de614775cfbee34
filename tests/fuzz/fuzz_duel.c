/* Whatever the input, it must read the same in small pieces as it does whole. */
#include "support/classic.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  skm_classic_options options = {.size = sizeof options, .json = size % 2 == 0, .log = size % 16 < 2};
  if (!classic_is_alike_in_pieces(skm_duel_answer_stream, (Feed){(const char *)bytes, size, 1 + size % 7},
                                  &options))
    abort();
  return 0;
}
