/* Prints the state and the instructions that a fight compiles to. */
#include "machine/disassemble.h"
#include <stdio.h>
#include <string.h>

static bool write_to(void *stream, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size;
}

int main(int count, char **words) {
  static const char *const purposes[PURPOSES] = {
      [FOR_SAMPLING] = "sampling", [FOR_SOLVING] = "solving", [FOR_PLAYING] = "playing"};
  Purpose purpose = FOR_SAMPLING;
  while (count == 3 && purpose < PURPOSES && strcmp(words[2], purposes[purpose]) != 0)
    purpose++;
  if (count < 2 || count > 3 || purpose == PURPOSES) {
    fputs("usage: disassemble FIGHT [sampling|solving|playing]\n", stderr);
    return SKM_BAD_INPUT;
  }
  skm_error error;
  skm_definition *definition = NULL;
  skm_fight *fight = NULL;
  bool ok = skm_definition_load_file(words[1], NULL, &definition, &error) == SKM_OK &&
            skm_fight_compile(definition, &fight, &error) == SKM_OK;
  if (ok) {
    skm_writer writer = {write_to, stdout};
    Output output = {.allocator = skm_allocator_or_default(NULL), .writer = &writer};
    skm_disassemble(fight, purpose, &output);
    ok = skm_output_close(&output, &error);
  }
  if (!ok)
    skm_error_write(&error, &(skm_writer){write_to, stderr});
  skm_fight_free(fight);
  skm_definition_free(definition);
  return ok ? 0 : (int)error.status;
}
