/* The game's switches and variables. Each that a battle reads is a param. If a battle also changes it, the
 * param is where a shared stat of the same name starts. */
#include "import/rpgmaker/game.h"
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 30 };

static bool is_among(const NameTable *table, const char *name) {
  return skm_names_find(table, name) != SKM_NONE;
}

const char *skm_rm_setting(RmGame *game, const char *kind, int id) {
  const char *name = skm_say(game->draft, "%s_%d", kind, id);
  game->discoveries += skm_add_name(game->draft, &game->settings, (Name){name, name});
  return is_among(&game->changed_settings, name) ? skm_say(game->draft, "shared.%s", name) : name;
}

const char *skm_rm_writable_setting(RmGame *game, const char *kind, int id) {
  const char *name = skm_say(game->draft, "%s_%d", kind, id);
  if (!is_among(&game->settings, name))
    return NULL;
  game->discoveries += skm_add_name(game->draft, &game->changed_settings, (Name){name, name});
  return skm_say(game->draft, "shared.%s", name);
}

const char *skm_rm_turn(const RmGame *game) {
  return game->is_timed ? "shared.turn" : "round";
}

/* As in `switch 7 "Enraged"`. */
static const char *describe(const RmGame *game, const char *param) {
  Draft *draft = game->draft;
  bool is_switch = param[0] == 's';
  int id = (int)strtol(strchr(param, '_') + 1, NULL, 10);
  Field entry = skm_item(skm_optional_list(game->system, is_switch ? "switches" : "variables"), id);
  const char *name = skm_field_is_text(entry) ? skm_one_line(draft, skm_string_of(entry), LONGEST_NAME) : "";
  return skm_say(draft, *name ? "%s %d \"%s\"" : "%s %d%s", is_switch ? "switch" : "variable", id, name);
}

void skm_rm_write_settings(RmGame *game, Text *params, Text *shared) {
  for (uint32_t i = 0; i < game->settings.count; i++) {
    const char *name = game->settings.names[i].text, *description = describe(game, name);
    const char *quote = strchr(description, '"');
    skm_add(game->draft, params, "  %s: 0%s%s\n", name, quote ? "  # " : "", quote ? quote : "");
    if (is_among(&game->changed_settings, name))
      skm_add(game->draft, shared, "%s: %s\n", name, name);
    else
      skm_rm_caveat(game, SEVERITY_POSSIBLE, NULL,
                    "%s, which is set outside this battle: it is as in a new game until you set the param %s",
                    description, name);
  }
}

void skm_rm_write_setters(RmGame *game, Text *functions) {
  for (uint32_t i = 0; i < game->changed_settings.count; i++) {
    const char *name = game->changed_settings.names[i].text;
    skm_add(game->draft, functions, "  set_%s(number): shared.%s = clamp(floor(number), -1e9, 1e9)\n", name,
            name);
  }
}
