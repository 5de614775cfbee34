/* A list of event commands as a script. Messages, pictures, sounds and whatever else cannot change a battle
 * are passed over in silence. The local `who` holds the fighter that a command is about. */
#include "import/rpgmaker/event_commands.h"
#include "import/rpgmaker/javascript.h"
#include <string.h>

enum { DEEPEST = 20, LONGEST_QUOTE = 40 };

static EventCommand command_at(EventReader *reader, int index) {
  Field entry = skm_item(reader->list, index);
  return (EventCommand){reader, (int)skm_loose_number(skm_member(entry, "code")),
                        (int)skm_loose_number(skm_member(entry, "indent")),
                        skm_optional_list(entry, "parameters")};
}

static const char *quoted(EventReader *reader, const char *kind, const char *text) {
  return skm_say(reader->draft, "%s `%s`", kind, skm_one_line(reader->draft, text, LONGEST_QUOTE));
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
  const char *test = skm_rm_branch_test(command);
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
  case EVENT_VARIABLES: return skm_rm_set_range(command);
  case EVENT_ITEMS: return skm_rm_change_items(command);
  case EVENT_ACTOR_HP:
  case EVENT_ACTOR_MP:
  case EVENT_ACTOR_TP:
  case EVENT_ACTOR_STATE:
  case EVENT_ACTOR_RECOVER: return skm_rm_change_actors(command);
  case EVENT_ENEMY_HP:
  case EVENT_ENEMY_MP:
  case EVENT_ENEMY_TP:
  case EVENT_ENEMY_STATE:
  case EVENT_ENEMY_RECOVER:
  case EVENT_APPEAR: return skm_rm_change_enemies(command);
  case EVENT_TRANSFORM: return skm_rm_transform(command);
  case EVENT_FORCE: return skm_rm_force_action(command);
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
