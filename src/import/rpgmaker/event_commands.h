/* What the two halves of the event translator share: events.c follows the flow of a list of commands, and
 * event_commands.c writes each command that changes or tests the battle. */
#ifndef SKM_IMPORT_RPGMAKER_EVENT_COMMANDS_H
#define SKM_IMPORT_RPGMAKER_EVENT_COMMANDS_H

#include "import/rpgmaker/game.h"

/* The engine's own numbers. */
typedef enum EventCode {
  EVENT_CHOICES = 102,
  EVENT_INPUT_NUMBER = 103,
  EVENT_BRANCH = 111,
  EVENT_LOOP = 112,
  EVENT_EXIT = 115,
  EVENT_COMMON = 117,
  EVENT_JUMP = 119,
  EVENT_SWITCHES = 121,
  EVENT_VARIABLES = 122,
  EVENT_TIMER = 124,
  EVENT_ITEMS = 126,
  EVENT_PARTY = 129,
  EVENT_ACTOR_HP = 311,
  EVENT_ACTOR_MP = 312,
  EVENT_ACTOR_STATE = 313,
  EVENT_ACTOR_RECOVER = 314,
  EVENT_LEVEL = 316,
  EVENT_PARAMETER = 317,
  EVENT_SKILL = 318,
  EVENT_EQUIPMENT = 319,
  EVENT_CLASS = 321,
  EVENT_ACTOR_TP = 326,
  EVENT_ENEMY_HP = 331,
  EVENT_ENEMY_MP = 332,
  EVENT_ENEMY_STATE = 333,
  EVENT_ENEMY_RECOVER = 334,
  EVENT_APPEAR = 335,
  EVENT_TRANSFORM = 336,
  EVENT_FORCE = 339,
  EVENT_ABORT = 340,
  EVENT_ENEMY_TP = 342,
  EVENT_GAME_OVER = 353,
  EVENT_TITLE_SCREEN = 354,
  EVENT_SCRIPT = 355,
  EVENT_MV_PLUGIN = 356,
  EVENT_MZ_PLUGIN = 357,
  EVENT_WHEN = 402,
  EVENT_WHEN_CANCEL = 403,
  EVENT_ELSE = 411,
  EVENT_MORE_SCRIPT = 655
} EventCode;

typedef struct EventReader {
  RmGame *game;
  Draft *draft;
  Field list;
  const char *owner;
  Transform **transforms;
  int next, count, depth;
  int exits;       /* how many commands so far can end the event early */
  bool tests_exit; /* the local `stopped` is read */
  bool uses_who;
} EventReader;

/* One command's parameters. */
typedef struct EventCommand {
  EventReader *reader;
  int code, indent;
  Field parameters;
} EventCommand;

static inline int number(EventCommand command, int index) {
  return (int)skm_loose_number(skm_item(command.parameters, index));
}

static inline const char *words(EventCommand command, int index) {
  Field field = skm_item(command.parameters, index);
  return skm_field_is_text(field) ? skm_string_of(field) : "";
}

static inline const char *leave_out(EventReader *reader, Severity severity, const char *what) {
  skm_rm_caveat(reader->game, severity, reader->owner, "%s", what);
  return "";
}

/* Each gives statements, or nothing if the command cannot matter. */
const char *skm_rm_change_actors(EventCommand command);
const char *skm_rm_change_enemies(EventCommand command);
const char *skm_rm_change_items(EventCommand command);
const char *skm_rm_transform(EventCommand command);
const char *skm_rm_force_action(EventCommand command);
const char *skm_rm_set_range(EventCommand command);

/* The condition of a branch; NULL if it is not known. */
const char *skm_rm_branch_test(EventCommand command);

#endif
