#include "import/rpgmaker/event_commands.h"

#include "import/rpgmaker/javascript.h"
#include <stdlib.h>
#include <string.h>

enum { WHOLE_TROOP = -1, WHOLE_PARTY = 0 };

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

const char *skm_rm_change_actors(EventCommand command) {
  Draft *draft = command.reader->draft;
  if (number(command, 0))
    return change(command, 2, skm_say(draft, "party_member(%s)", variable(command, 1)));
  return number(command, 1) == WHOLE_PARTY
             ? skm_block(draft, "for other in listed_heroes", change(command, 2, "other"))
             : change(command, 2, actor(command, 1));
}

const char *skm_rm_change_enemies(EventCommand command) {
  return number(command, 0) <= WHOLE_TROOP
             ? skm_block(command.reader->draft, "for other in listed_monsters", change(command, 1, "other"))
             : change(command, 1, member(command, 0));
}

const char *skm_rm_transform(EventCommand command) {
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
const char *skm_rm_force_action(EventCommand command) {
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

const char *skm_rm_change_items(EventCommand command) {
  return stock(command, 0) ? skm_say(command.reader->draft, "%s = clamp(%s + %s, 0, 99)", stock(command, 0),
                                     stock(command, 0), amount(command, 1))
                           : "";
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

const char *skm_rm_set_range(EventCommand command) {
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

const char *skm_rm_branch_test(EventCommand command) {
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
