/* A list of event commands as a script. Messages, pictures, sounds and whatever else cannot change a battle
 * are passed over in silence. The local `who` holds the fighter that a command is about. */
#include "import/rpgmaker/javascript.h"
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 20, LONGEST_QUOTE = 40, WHOLE_TROOP = -1, WHOLE_PARTY = 0 };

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

static EventCommand command_at(EventReader *reader, int index) {
  Field entry = skm_item(reader->list, index);
  return (EventCommand){reader, (int)skm_loose_number(skm_member(entry, "code")),
                        (int)skm_loose_number(skm_member(entry, "indent")),
                        skm_optional_list(entry, "parameters")};
}

static int number(EventCommand command, int index) {
  return (int)skm_loose_number(skm_item(command.parameters, index));
}

static const char *words(EventCommand command, int index) {
  Field field = skm_item(command.parameters, index);
  return skm_field_is_text(field) ? skm_string_of(field) : "";
}

static const char *leave_out(EventReader *reader, Severity severity, const char *what) {
  skm_rm_caveat(reader->game, severity, reader->owner, "%s", what);
  return "";
}

static const char *quoted(EventReader *reader, const char *kind, const char *text) {
  return skm_say(reader->draft, "%s `%s`", kind, skm_one_line(reader->draft, text, LONGEST_QUOTE));
}

static const char *variable(EventCommand command, int index) {
  return skm_rm_setting(command.reader->game, "variable", abs(number(command, index)));
}

static const char *member(EventCommand command, int index) {
  return skm_say(command.reader->draft, "member(%d)", number(command, index) + 1);
}

static const char *actor(EventCommand command, int index) {
  return skm_say(command.reader->draft, "party_member(%d)", number(command, index));
}

/* `statement`, which is about `who`, for one fighter. */
static const char *with_who(EventReader *reader, const char *fighter, const char *statement) {
  reader->uses_who |= *statement != '\0';
  return *statement ? skm_say(reader->draft, "who = %s\n%s", fighter, statement) : "";
}

/* The party's stock of an item; NULL if it has no part in battle. */
static const char *stock(EventCommand command, int index) {
  const RmGame *game = command.reader->game;
  int id = number(command, index);
  const Skill *item = id > 0 && id < skm_rm_size(game, ITEMS) ? game->read[ITEMS][id] : NULL;
  return item && item->by_heroes ? skm_say(game->draft, "shared.%s", item->word) : NULL;
}

/* A piece of JavaScript that is one expression; NULL if it cannot be translated. */
static const char *expression(EventCommand command, int index) {
  Translation translation = skm_rm_translate(
      command.reader->game, (Snippet){.text = words(command, index), .owner = command.reader->owner});
  return translation.fault || translation.dropped || *translation.script
             ? NULL
             : skm_say(command.reader->draft, "(%s)", translation.value);
}

/* Changes to fighters. */

/* From three parameters: whether it is taken away, whether it is a variable, and which or how much. */
static const char *amount(EventCommand command, int first) {
  Draft *draft = command.reader->draft;
  if (number(command, first + 1))
    return skm_say(draft, "%s%s", number(command, first) ? "-" : "", variable(command, first + 2));
  return skm_say(draft, "%d",
                 number(command, first) ? -number(command, first + 2) : number(command, first + 2));
}

/* `first` is the parameter after those that say to whom. */
static const char *change(EventCommand command, int first, const char *who) {
  RmGame *game = command.reader->game;
  Draft *draft = game->draft;
  switch (command.code) {
  case EVENT_ACTOR_HP:
  case EVENT_ENEMY_HP:
    return skm_say(draft, "change_hp(%s, %s, %s)", who, amount(command, first),
                   number(command, first + 3) ? "true" : "false");
  case EVENT_ACTOR_MP:
  case EVENT_ENEMY_MP: return skm_say(draft, "gain_mp(%s, %s)", who, amount(command, first));
  case EVENT_ACTOR_TP:
  case EVENT_ENEMY_TP:
    return game->counts_tp ? skm_say(draft, "gain_tp(%s, %s)", who, amount(command, first)) : "";
  case EVENT_ACTOR_STATE:
  case EVENT_ENEMY_STATE:
    return number(command, first)
               ? skm_rm_remove_state(game, who, number(command, first + 1))
               : skm_rm_add_state(game, who, number(command, first + 1), command.reader->owner);
  case EVENT_APPEAR: game->interrupts = true; return game->hides ? skm_say(draft, "appear(%s)", who) : "";
  default: return skm_say(draft, "recover_all(%s)", who);
  }
}

static const char *change_actors(EventCommand command) {
  Draft *draft = command.reader->draft;
  if (number(command, 0))
    return change(command, 2, skm_say(draft, "party_member(%s)", variable(command, 1)));
  return number(command, 1) == WHOLE_PARTY
             ? skm_block(draft, "for other in listed_heroes", change(command, 2, "other"))
             : change(command, 2, actor(command, 1));
}

static const char *change_enemies(EventCommand command) {
  return number(command, 0) <= WHOLE_TROOP
             ? skm_block(command.reader->draft, "for other in listed_monsters", change(command, 1, "other"))
             : change(command, 1, member(command, 0));
}

static const char *transform(EventCommand command) {
  EventReader *reader = command.reader;
  RmGame *game = reader->game;
  int index = number(command, 0) <= WHOLE_TROOP ? SKM_NONE : number(command, 0), id = number(command, 1);
  if (!skm_field_given(skm_rm_entry(game, ENEMIES, id))) {
    skm_rm_omit_missing(game, reader->owner, ENEMIES, id);
    return "";
  }
  Battler *enemy = skm_rm_use_enemy(game, id);
  Transform **place = reader->transforms;
  while (*place && ((*place)->member != index || (*place)->enemy != enemy))
    place = &(*place)->next;
  if (!*place && enemy && (*place = DRAFT_NEW(game->draft, Transform, 1))) {
    **place = (Transform){index, enemy, NULL};
    game->discoveries++;
  }
  game->transforms = game->hides = game->interrupts = true;
  if (index != SKM_NONE)
    return skm_say(game->draft, "transform(%d, %d)", index + 1, id);
  return skm_say(game->draft,
                 "repeat 1 {\n  let number = 0\n  repeat count(listed_monsters) { number += 1; "
                 "transform(number, %d) }\n}",
                 id);
}

/* A battler's last target is not kept. A hero's is the first enemy, as in its tactics, and an enemy's random.
 */
static const char *force_action(EventCommand command) {
  enum { LAST_TARGET = -2, RANDOM_TARGET = -1 };
  EventReader *reader = command.reader;
  bool by_hero = number(command, 0) != 0;
  const Skill *skill = skm_rm_force_skill(reader->game, number(command, 2), reader->owner);
  if (!skill)
    return "";
  if (number(command, 1) < (by_hero ? 1 : 0))
    return leave_out(reader, SEVERITY_DECISIVE, "an action that is forced on a whole side");
  int target = number(command, 3);
  const char *place = target == LAST_TARGET && by_hero ? "1" : "0";
  if (target > RANDOM_TARGET)
    place = by_hero == (skill->scope < SCOPE_FRIEND)
                ? skm_say(reader->draft, "place_of(%s)", member(command, 3))
                : skm_say(reader->draft, "%d", target + 1);
  reader->game->interrupts = true;
  return with_who(
      reader, by_hero ? actor(command, 1) : member(command, 1),
      skm_say(reader->draft, "if who.hp > 0 { lose_actions(who); use_%s(who, %s) }", skill->word, place));
}

/* Switches and variables. */

/* A figure of `who`, numbered as an enemy's are: hp, mp, the eight parameters and tp. */
static const char *fighter_figure(RmGame *game, int figure) {
  enum { FIRST_PARAM = 2, TP = FIRST_PARAM + PARAMS };
  game->discoveries += figure == TP && !game->counts_tp;
  game->counts_tp |= figure == TP;
  if (figure >= FIRST_PARAM && figure < TP)
    return skm_rm_param(game, "who", figure - FIRST_PARAM);
  return figure == 0 ? "true_hp(who)" : figure == 1 ? "who.mp" : figure == TP ? "who.tp" : NULL;
}

/* NULL if it is not known. It may read `who`, which is then `*fighter`. */
static const char *game_data(EventCommand command, const char **fighter) {
  enum { OF_ITEM, OF_ACTOR = 3, OF_ENEMY, OF_OTHER = 7, PARTY_SIZE = 1 };
  RmGame *game = command.reader->game;
  switch (number(command, 4)) {
  case OF_ITEM: return stock(command, 5);
  case OF_ACTOR:
    *fighter = actor(command, 5);
    return number(command, 6) == 0 ? "who.level" : fighter_figure(game, number(command, 6) - 2);
  case OF_ENEMY: *fighter = member(command, 5); return fighter_figure(game, number(command, 6));
  case OF_OTHER: return number(command, 5) == PARTY_SIZE ? "count(listed_heroes)" : NULL;
  default: return NULL;
  }
}

static const char *operand(EventCommand command, const char **fighter) {
  enum { CONSTANT, VARIABLE, RANDOM, GAME_DATA, WIDEST_ROLL = 999999 };
  Draft *draft = command.reader->draft;
  int low = number(command, 4), span = number(command, 5) - low;
  switch (number(command, 3)) {
  case CONSTANT: return skm_say(draft, low < 0 ? "(%d)" : "%d", low);
  case VARIABLE: return variable(command, 4);
  case RANDOM:
    return span > WIDEST_ROLL ? NULL : skm_say(draft, "between(%d, %d)", low, span > 0 ? low + span : low);
  case GAME_DATA: return game_data(command, fighter);
  default: return expression(command, 4);
  }
}

static const char *variable_change(EventCommand command, const char *stat) {
  static const char *const operations[][3] = {
      {NULL},          {"", " + ", ""},          {"", " - ", ""},
      {"", " * ", ""}, {"quotient(", ", ", ")"}, {"remainder(", ", ", ")"}};
  EventReader *reader = command.reader;
  const char *fighter = NULL, *value = operand(command, &fighter), *name = stat + strlen("shared.");
  size_t operation = (size_t)number(command, 2);
  if (!value || operation >= COUNT_OF(operations))
    return leave_out(reader, SEVERITY_LIKELY, skm_say(reader->draft, "a value that it gives to %s", name));
  const char *const *form = operations[operation];
  const char *statement =
      skm_say(reader->draft, "set_%s(%s)", name,
              form[0] ? skm_say(reader->draft, "%s%s%s%s%s", form[0], stat, form[1], value, form[2]) : value);
  return fighter ? with_who(reader, fighter, statement) : statement;
}

static const char *set_range(EventCommand command) {
  EventReader *reader = command.reader;
  bool of_switches = command.code == EVENT_SWITCHES;
  Text script = {0};
  int first = number(command, 0), last = number(command, 1);
  for (int id = first > 0 ? first : 1; id <= last && id <= LARGEST_ID; id++) {
    const char *stat = skm_rm_writable_setting(reader->game, of_switches ? "switch" : "variable", id);
    if (stat)
      skm_add_item(reader->draft, &script, "\n",
                   of_switches ? skm_say(reader->draft, "%s = %d", stat, number(command, 2) == 0)
                               : variable_change(command, stat));
  }
  return text_of(script);
}

/* Branches. */

/* NULL if it is not known. */
static const char *branch_test(EventCommand command) {
  enum {
    ON_A_SWITCH,
    ON_VARIABLE,
    ON_ACTOR = 4,
    ON_ENEMY,
    ON_ITEM = 8,
    ON_SCRIPT = 12,
    IN_PARTY = 0,
    IN_STATE = 6
  };
  static const char *const relations[] = {"==", ">=", "<=", ">", "<", "!="};
  RmGame *game = command.reader->game;
  Draft *draft = game->draft;
  int detail = number(command, 2);
  switch (number(command, 0)) {
  case ON_A_SWITCH:
    return skm_say(draft, "%s %s 0", skm_rm_setting(game, "switch", abs(number(command, 1))),
                   detail ? "==" : "!=");
  case ON_VARIABLE:
    return (size_t)number(command, 4) >= COUNT_OF(relations)
               ? NULL
               : skm_say(draft, "%s %s %s", variable(command, 1), relations[number(command, 4)],
                         detail ? variable(command, 3) : skm_numeral(draft, number(command, 3)));
  case ON_ACTOR:
    if (detail == IN_PARTY)
      return skm_say(draft, "%s != nobody", actor(command, 1));
    return detail == IN_STATE ? skm_rm_has_state(game, actor(command, 1), number(command, 3)) : NULL;
  case ON_ENEMY:
    return detail ? skm_rm_has_state(game, member(command, 1), number(command, 3))
                  : skm_say(draft, "is_alive(%s)", member(command, 1));
  case ON_ITEM: return stock(command, 1) ? skm_say(draft, "%s > 0", stock(command, 1)) : NULL;
  case ON_SCRIPT: return expression(command, 1);
  default: return NULL;
  }
}

static const char *block(EventReader *reader, int indent);

/* Takes the next command if it has that code and indent. */
static bool take(EventReader *reader, int code, int indent) {
  if (reader->next >= reader->count || reader->draft->failed)
    return false;
  EventCommand command = command_at(reader, reader->next);
  bool is_next = command.code == code && command.indent == indent;
  reader->next += is_next;
  return is_next;
}

static const char *branch(EventCommand command) {
  EventReader *reader = command.reader;
  Draft *draft = reader->draft;
  const char *yes = block(reader, command.indent + 1);
  const char *no = take(reader, EVENT_ELSE, command.indent) ? block(reader, command.indent + 1) : "";
  if (!*yes && !*no)
    return "";
  const char *test = branch_test(command);
  if (!test) {
    leave_out(reader, SEVERITY_LIKELY,
              skm_say(draft, "%s, which counts as false",
                      *words(command, 1) ? quoted(reader, "the condition", words(command, 1))
                                         : "a condition on something outside the battle"));
    return no;
  }
  if (!*yes)
    return skm_when(draft, skm_say(draft, "not (%s)", test), no);
  return skm_join(draft, skm_when(draft, test, yes), " ", *no ? skm_block(draft, "else", no) : NULL);
}

static const char *choices(EventCommand command) {
  EventReader *reader = command.reader;
  const char *first = NULL;
  bool differ = false;
  while (take(reader, EVENT_WHEN, command.indent) || take(reader, EVENT_WHEN_CANCEL, command.indent)) {
    const char *script = block(reader, command.indent + 1);
    first = first ? first : script;
    differ |= strcmp(script, first) != 0;
  }
  if (differ)
    leave_out(reader, SEVERITY_LIKELY, "the player's answer to a question; it is always the first");
  return first ? first : "";
}

static const char *script(EventCommand command) {
  EventReader *reader = command.reader;
  Text text = {0};
  skm_add(reader->draft, &text, "%s", words(command, 0));
  while (take(reader, EVENT_MORE_SCRIPT, command.indent))
    skm_add(reader->draft, &text, "\n%s", words(command_at(reader, reader->next - 1), 0));
  Translation translation =
      skm_rm_translate(reader->game, (Snippet){.text = text_of(text), .owner = reader->owner});
  if (translation.fault || translation.dropped)
    return leave_out(reader, SEVERITY_LIKELY, quoted(reader, "the script", text_of(text)));
  bool has_locals = strncmp(translation.script, "let ", strlen("let ")) == 0;
  return skm_block(reader->draft, has_locals ? "repeat 1" : NULL, translation.script);
}

static const char *plugin_command(EventCommand command) {
  EventReader *reader = command.reader;
  const char *text = command.code == EVENT_MV_PLUGIN
                         ? words(command, 0)
                         : skm_join(reader->draft, words(command, 0), " ", words(command, 1));
  return skm_rm_is_cosmetic(reader->draft, text)
             ? ""
             : leave_out(reader, SEVERITY_POSSIBLE, quoted(reader, "the plugin command", text));
}

static const char *end_battle(EventReader *reader, bool *flag, const char *statement) {
  *flag = true;
  reader->exits++;
  return statement;
}

static const char *statement(EventCommand command) {
  EventReader *reader = command.reader;
  RmGame *game = reader->game;
  switch (command.code) {
  case EVENT_CHOICES: return choices(command);
  case EVENT_BRANCH: return branch(command);
  case EVENT_LOOP: {
    const char *body = block(reader, command.indent + 1);
    if (*body)
      leave_out(reader, SEVERITY_LIKELY, "a loop, which runs once");
    return body;
  }
  case EVENT_EXIT: reader->exits++; return "";
  case EVENT_COMMON: return skm_rm_common_event(game, number(command, 0), reader->owner);
  case EVENT_SWITCHES:
  case EVENT_VARIABLES: return set_range(command);
  case EVENT_ITEMS:
    return stock(command, 0) ? skm_say(game->draft, "%s = clamp(%s + %s, 0, 99)", stock(command, 0),
                                       stock(command, 0), amount(command, 1))
                             : "";
  case EVENT_ACTOR_HP:
  case EVENT_ACTOR_MP:
  case EVENT_ACTOR_TP:
  case EVENT_ACTOR_STATE:
  case EVENT_ACTOR_RECOVER: return change_actors(command);
  case EVENT_ENEMY_HP:
  case EVENT_ENEMY_MP:
  case EVENT_ENEMY_TP:
  case EVENT_ENEMY_STATE:
  case EVENT_ENEMY_RECOVER:
  case EVENT_APPEAR: return change_enemies(command);
  case EVENT_TRANSFORM: return transform(command);
  case EVENT_FORCE: return force_action(command);
  case EVENT_ABORT: return end_battle(reader, &game->aborts, "shared.aborted = 1");
  case EVENT_GAME_OVER:
  case EVENT_TITLE_SCREEN: return end_battle(reader, &game->ends_game, "shared.game_over = 1");
  case EVENT_SCRIPT: return script(command);
  case EVENT_MV_PLUGIN:
  case EVENT_MZ_PLUGIN: return plugin_command(command);
  case EVENT_INPUT_NUMBER: return leave_out(reader, SEVERITY_LIKELY, "a number that the player enters");
  case EVENT_JUMP: return leave_out(reader, SEVERITY_LIKELY, "a jump to a label");
  case EVENT_TIMER: return leave_out(reader, SEVERITY_POSSIBLE, "the timer");
  case EVENT_PARTY: return leave_out(reader, SEVERITY_DECISIVE, "a change to who is in the party");
  case EVENT_LEVEL:
  case EVENT_PARAMETER:
  case EVENT_SKILL:
  case EVENT_EQUIPMENT:
  case EVENT_CLASS:
    return leave_out(reader, SEVERITY_LIKELY,
                     "a change to an actor's level, parameters, skills, equipment or class");
  default: return "";
  }
}

static void skip_block(EventReader *reader, int indent) {
  while (reader->next < reader->count && command_at(reader, reader->next).indent >= indent)
    reader->next++;
}

/* The commands from here on that are indented at least so far. */
static const char *block(EventReader *reader, int indent) {
  Draft *draft = reader->draft;
  Text text = {0};
  if (++reader->depth > DEEPEST) {
    leave_out(reader, SEVERITY_LIKELY, "commands that are nested too deeply");
    skip_block(reader, indent);
  }
  while (reader->next < reader->count && !draft->failed &&
         command_at(reader, reader->next).indent >= indent) {
    EventCommand command = command_at(reader, reader->next++);
    int exits = reader->exits;
    skm_add_item(draft, &text, "\n", statement(command));
    if (reader->exits == exits)
      continue;
    if (command.code == EVENT_BRANCH || command.code == EVENT_CHOICES || command.code == EVENT_LOOP) {
      skm_add_item(draft, &text, "\n", skm_when(draft, "not stopped", block(reader, indent)));
    } else {
      skm_add_item(draft, &text, "\n", indent > 0 ? "stopped = true" : NULL);
      reader->tests_exit |= indent > 0;
      skip_block(reader, indent);
    }
  }
  reader->depth--;
  return text_of(text);
}

const char *skm_rm_event_script(RmGame *game, Field list, const char *owner, Transform **transforms) {
  EventReader reader = {.game = game,
                        .draft = game->draft,
                        .list = list,
                        .owner = owner,
                        .transforms = transforms,
                        .count = skm_item_count(list)};
  const char *body = block(&reader, 0);
  return *body ? skm_say(game->draft, "%s%s%s", reader.uses_who ? "let who = nobody\n" : "",
                         reader.tests_exit ? "let stopped = false\n" : "", body)
               : "";
}
