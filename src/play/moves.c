#include "play/moves.h"

static void put_name(Output *output, const skm_fight *fight, skm_kind kind, int index) {
  if (index == SKM_NONE)
    return;
  skm_put(output, " ");
  skm_put_json_string(output, skm_fight_name(fight, kind, index));
}

void skm_put_move(Output *output, const skm_fight *fight, skm_choice choice) {
  if (choice.action == SKM_NONE)
    skm_put(output, choice.target == SKM_NONE ? " pass" : " send");
  put_name(output, fight, SKM_KIND_ACTION, choice.action);
  put_name(output, fight, SKM_KIND_FIGHTER, choice.target);
}

bool skm_read_move(Lines *lines, MoveNames *names) {
  *names = (MoveNames){NULL, NULL};
  if (skm_lines_accept(lines, "pass"))
    return true;
  if (skm_lines_accept(lines, "send"))
    return skm_lines_string(lines, &names->target);
  return skm_lines_string(lines, &names->action) &&
         (!skm_lines_at_string(lines) || skm_lines_string(lines, &names->target));
}
