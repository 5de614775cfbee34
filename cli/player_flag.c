/* --player FILE: a player that `skirmish train` wrote takes the place of solving and training. */
#include "player_flag.h"

#include <skirmish/trained.h>
#include <stdlib.h>
#include <string.h>

#define MOST_PLAYER_BYTES ((size_t)256 << 20)

bool cli_read_player_flag(Call *call) {
  const char *path = cli_text(call, "--player");
  char *text = NULL;
  size_t size = 0;
  if (!path)
    return true;
  if (!cli_not_both(call, "--player", "--exact") || !cli_not_both(call, "--player", "--effort") ||
      !cli_read_file(call, path, MOST_PLAYER_BYTES, &text, &size))
    return false;
  skm_trained *trained = NULL;
  skm_trained_read(strcmp(path, "-") == 0 ? STANDARD_INPUT : path, text, size, NULL, &trained, &call->error);
  free(text);
  call->options.trained = trained;
  call->options.approach = SKM_SEARCH;
  return trained != NULL;
}

void cli_free_player_flag(Call *call) {
  skm_trained_free((skm_trained *)call->options.trained);
}
