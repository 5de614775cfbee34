/* A monster's actions, multiattacks and legendary actions, and the tactics that choose among them. */
#include "import/srd/monster.h"
#include <string.h>

enum { MOST_MOVES = 64, MOST_REPEATS = 100, LEGENDARY_ACTIONS = 3, LONGEST_NAME = 40 };

typedef struct Move {
  const char *name;
  const char *stem; /* the name as a multiattack or a legendary action would say it */
  const char *label, *function;
  Deed deed;
  const char *script; /* of a multiattack, instead of a deed */
  uint64_t parts;     /* of a multiattack: a bit for each move that it makes */
  const char *uses;   /* the stat that counts them; NULL if there is no limit */
  double worth;
} Move;

typedef struct Moves {
  Monster *monster;
  Draft *draft;
  Move items[MOST_MOVES];
  int count;
} Moves;

/* In lower case, without a remark in brackets or a plural's s. */
static const char *stem_of(Draft *draft, const char *name) {
  const char *lower = skm_srd_lower(draft, name), *remark = strstr(lower, " (");
  int size = (int)(remark ? (size_t)(remark - lower) : strlen(lower));
  return skm_say(draft, "%.*s", size - (size > 1 && lower[size - 1] == 's'), lower);
}

static const char *full_name(const Moves *moves, const char *name) {
  return skm_say(moves->draft, "%s %s", moves->monster->name, name);
}

static Move *add_move(Moves *moves, const char *name) {
  if (moves->count == MOST_MOVES) {
    skm_srd_leave_out(moves->monster, name, "");
    return NULL;
  }
  Move *move = &moves->items[moves->count++];
  *move = (Move){.name = name, .stem = stem_of(moves->draft, name), .deed = {.needs = SKM_NONE}};
  return move;
}

static const char *limit_uses(Moves *moves, const char *name, int times) {
  NameTable taken = {0};
  for (int i = 0; i < moves->count; i++)
    if (moves->items[i].uses)
      skm_take_name(moves->draft, &taken, moves->items[i].uses);
  const char *stat =
      skm_claim_word(moves->draft, &taken, skm_say(moves->draft, "uses %s", name), "uses", moves->count);
  skm_add(moves->draft, &moves->monster->stats, "%s: %d\n", stat, times);
  return stat;
}

/* The stat for an action's `usage`, or NULL. */
static const char *read_usage(Moves *moves, Field action, const char *name) {
  Field usage = skm_member(action, "usage");
  if (!skm_field_given(usage))
    return NULL;
  bool is_counted = skm_field_given(skm_member(usage, "times"));
  const char *stat =
      limit_uses(moves, name, is_counted ? skm_whole_at(usage, "times", 0, LARGEST_FIGURE) : 1);
  if (skm_field_given(skm_member(usage, "min_value")))
    skm_add(moves->draft, &moves->monster->on_turn, "if not self.%s and d6 >= %d { self.%s = 1 }\n", stat,
            skm_whole_at(usage, "min_value", 1, 6), stat);
  return stat;
}

/* NULL, and left out, if nothing that it does is modelled. */
static Move *add_deed(Moves *moves, const char *name, Deed deed) {
  if (!skm_srd_does_something(&deed) || deed.is_partial)
    skm_srd_leave_out(moves->monster, name, skm_srd_does_something(&deed) ? " (in part)" : "");
  Move *move = skm_srd_does_something(&deed) ? add_move(moves, name) : NULL;
  if (move) {
    move->deed = deed;
    move->worth = skm_srd_worth(&deed);
  }
  return move;
}

static const char *name_in(Field action) {
  return skm_one_line(action.draft, skm_string_at(action, "name"), LONGEST_NAME);
}

static Deed deed_in(Field action) {
  return skm_srd_read_deed(action, skm_srd_lower(action.draft, skm_optional_string(action, "desc")));
}

/* The options of an action such as Breath Weapons share its uses, and each has a line of its description. */
static void read_options(Moves *moves, Field action, Field options) {
  Draft *draft = moves->draft;
  const char *uses = read_usage(moves, action, name_in(action));
  FOR_ITEMS(option, options) {
    const char *line =
        strstr(skm_optional_string(action, "desc"), skm_say(draft, "%s. ", skm_string_at(option, "name")));
    const char *prose =
        line ? skm_srd_lower(draft, skm_say(draft, "%.*s", (int)strcspn(line, "\n"), line)) : "";
    Move *move = add_deed(moves, name_in(option), skm_srd_read_deed(option, prose));
    if (move)
      move->uses = uses;
  }
}

static void read_action(Moves *moves, Field action) {
  Field options = skm_member(action, "options");
  if (skm_field_given(options)) {
    read_options(moves, action, skm_member(skm_member(options, "from"), "options"));
    return;
  }
  bool has_stages = skm_field_given(skm_member(action, "attacks"));
  Move *move = add_deed(moves, name_in(action), has_stages ? (Deed){0} : deed_in(action));
  if (move)
    move->uses =
        move->deed.works_once ? limit_uses(moves, move->name, 1) : read_usage(moves, action, move->name);
}

static const char *need_test(Draft *draft, const Move *move, const char *foe) {
  return move->deed.needs == SKM_NONE
             ? NULL
             : skm_say(draft, "has(%s, %s)", foe, skm_srd_conditions[move->deed.needs]);
}

/* A statement that makes a move as part of something else. `foe` is a formula for its target. */
static const char *making(Moves *moves, Move *move, const char *foe) {
  Draft *draft = moves->draft;
  Bestiary *bestiary = moves->monster->bestiary;
  if (!move->function) {
    move->function =
        skm_claim_word(draft, &bestiary->function_names,
                       skm_say(draft, "use %s", full_name(moves, move->name)), "use", moves->count);
    const char *script = skm_srd_deed_script(draft, &move->deed, "foe", moves->monster->weapons);
    if (!move->deed.is_area)
      script = skm_when(draft, skm_join(draft, "foe.hp > 0", " and ", need_test(draft, move, "foe")), script);
    skm_add_entry(draft, &bestiary->functions, 1,
                  skm_say(draft, "%s(%s)", move->function, move->deed.is_area ? "" : "foe"), script);
  }
  return skm_say(draft, "%s(%s)", move->function, move->deed.is_area ? "" : foe);
}

static const char *spending(Moves *moves, Move *move, const char *foe) {
  const char *call = making(moves, move, foe);
  return move->uses ? skm_say(moves->draft, "if self.%s { self.%s -= 1; %s }", move->uses, move->uses, call)
                    : call;
}

/* A number, dice, or in words the number of heads. */
static Harm read_count(const Moves *moves, Field count) {
  Harm times = {0};
  if (!skm_field_is_text(count))
    return (Harm){.bonus = skm_whole_of(count, 0, MOST_REPEATS)};
  if (!skm_srd_read_dice(skm_string_of(count), &times) ||
      times.dice * times.sides + times.bonus > MOST_REPEATS)
    times = (Harm){.bonus = moves->monster->heads > 0 && moves->monster->heads <= MOST_REPEATS
                                ? moves->monster->heads
                                : 1};
  return times;
}

/* A part that is not modelled has been left out under its own name. */
static void add_part(Moves *moves, Move *whole, Field part) {
  Draft *draft = moves->draft;
  const char *stem = stem_of(draft, skm_string_at(part, "action_name"));
  Harm times = read_count(moves, skm_member(part, "count"));
  for (int i = 0; i < moves->count; i++) {
    Move *move = &moves->items[i];
    if (move->script || strcmp(move->stem, stem) != 0)
      continue;
    const char *head =
        times.dice ? skm_say(draft, "repeat %dd%d%s", times.dice, times.sides, skm_addend(draft, times.bonus))
        : times.bonus != 1 ? skm_say(draft, "repeat %d", times.bonus)
                           : NULL;
    whole->script = skm_join(draft, whole->script, "\n",
                             skm_block(draft, head, spending(moves, move, "next_foe(target)")));
    whole->parts |= UINT64_C(1) << i;
    whole->worth += move->uses ? 0 : move->worth * (times.dice * (times.sides + 1) / 2.0 + times.bonus);
    return;
  }
}

/* `parts` is a list of them, or a single one. */
static void add_multiattack(Moves *moves, const char *name, Field parts) {
  Move whole = {0};
  if (skm_field_is_list(parts)) {
    FOR_ITEMS(part, parts)
    add_part(moves, &whole, part);
  } else {
    add_part(moves, &whole, parts);
  }
  Move *move = whole.script ? add_move(moves, name) : NULL;
  if (move) {
    move->script = whole.script;
    move->parts = whole.parts;
    move->worth = whole.worth;
  }
}

static bool is_multiattack(Field action) {
  return skm_item_count(skm_optional_list(action, "actions")) > 0 ||
         skm_field_given(skm_member(action, "action_options"));
}

static void read_multiattack(Moves *moves, Field action) {
  Field choice = skm_member(action, "action_options");
  int before = moves->count;
  if (skm_field_given(choice)) {
    FOR_ITEMS(option, skm_member(skm_member(choice, "from"), "options")) {
      Field items = skm_member(option, "items");
      add_multiattack(moves, skm_say(moves->draft, "%s %d", name_in(action), option.index + 1),
                      skm_field_given(items) ? items : option);
    }
  } else {
    add_multiattack(moves, name_in(action), skm_member(action, "actions"));
  }
  if (moves->count == before)
    skm_srd_leave_out(moves->monster, name_in(action), "");
}

/* The most damaging of the monster's moves that a legendary action's description names. */
static Move *named_move(Moves *moves, const char *prose) {
  Move *best = NULL;
  for (Move *move = moves->items; move < moves->items + moves->count; move++)
    if (!move->script && *move->stem && strstr(prose, move->stem) && (!best || move->worth > best->worth))
      best = move;
  return best;
}

/* After each other creature's turn, it takes the legendary action that deals the most damage for its cost. */
static void read_legendary_actions(Moves *moves) {
  Draft *draft = moves->draft;
  Field actions = skm_optional_list(moves->monster->entry, "legendary_actions");
  Move own = {0}, *best = NULL;
  int best_cost = 1, best_index = SKM_NONE;
  FOR_ITEMS(action, actions) {
    Move candidate = {.name = name_in(action), .deed = deed_in(action)};
    candidate.worth = skm_srd_worth(&candidate.deed);
    Move *move = skm_srd_does_something(&candidate.deed)
                     ? &candidate
                     : named_move(moves, skm_srd_lower(draft, skm_optional_string(action, "desc")));
    int cost = skm_srd_number_after(skm_srd_lower(draft, skm_string_at(action, "name")), "costs ");
    cost = cost ? cost : 1;
    if (move && move->worth > (best ? best->worth * cost / best_cost : 0)) {
      own = candidate;
      best = move == &candidate ? &own : move;
      best_cost = cost;
      best_index = action.index;
    }
  }
  FOR_ITEMS(action, actions)
  if (action.index != best_index || (best == &own && own.deed.is_partial))
    skm_srd_leave_out(moves->monster, name_in(action),
                      action.index == best_index ? " (legendary, in part)" : " (legendary)");
  if (!best)
    return;
  skm_add(draft, &moves->monster->stats, "legendary_actions: %d\n", LEGENDARY_ACTIONS);
  skm_add(draft, &moves->monster->on_turn, "self.legendary_actions = %d\n", LEGENDARY_ACTIONS);
  skm_add(
      draft, &moves->monster->on_any_turn_end, "%s\n",
      skm_when(
          draft,
          skm_say(draft, "actor != self and not self.helpless and self.legendary_actions >= %d", best_cost),
          skm_say(draft, "self.legendary_actions -= %d\n%s", best_cost, spending(moves, best, "any_foe()"))));
}

static void write_action(Moves *moves, Move *move) {
  Draft *draft = moves->draft;
  Bestiary *bestiary = moves->monster->bestiary;
  move->label =
      skm_scalar(draft, skm_claim_label(draft, &bestiary->action_names, full_name(moves, move->name),
                                        "action", (int)(move - moves->items) + 1));
  const char *script = move->script ? move->script
                       : move->function
                           ? making(moves, move, "target")
                           : skm_srd_deed_script(draft, &move->deed, "target", moves->monster->weapons);
  skm_add(draft, &bestiary->actions, "  %s:\n", move->label);
  skm_add_entry(draft, &bestiary->actions, 2, "target", move->deed.is_area ? "self" : NULL);
  skm_add_entry(draft, &bestiary->actions, 2, "if",
                move->deed.is_area ? NULL : need_test(draft, move, "target"));
  skm_add_entry(draft, &bestiary->actions, 2, "cost",
                move->uses ? skm_say(draft, "{%s: 1}", move->uses) : NULL);
  skm_add_entry(draft, &bestiary->actions, 2, "do", script);
  skm_add_item(draft, &moves->monster->actions, "\n", move->label);
}

static bool is_routine(const Move *move) {
  return !move->uses && move->deed.needs == SKM_NONE;
}

/* The most damaging move, routine or not, outside `passed`; SKM_NONE if there is none. Of equals the last
 * wins if it is a multiattack, which may add a condition to the same blows. */
static int best_move(const Moves *moves, bool routine, uint64_t passed) {
  int best = SKM_NONE;
  for (int i = 0; i < moves->count; i++) {
    const Move *move = &moves->items[i];
    if (is_routine(move) == routine && !(passed >> i & 1) &&
        (best == SKM_NONE || move->worth > moves->items[best].worth ||
         (move->worth == moves->items[best].worth && move->script && !moves->items[best].script)))
      best = i;
  }
  return best;
}

/* Limited moves when it can, unless they only deal less damage, and else its most damaging routine. */
static void write_tactics(Moves *moves) {
  int routine = best_move(moves, true, 0);
  uint64_t passed = routine == SKM_NONE ? 0 : moves->items[routine].parts;
  for (int special = best_move(moves, false, passed); special != SKM_NONE;
       special = best_move(moves, false, passed)) {
    const Move *move = &moves->items[special];
    if (routine == SKM_NONE || move->worth >= moves->items[routine].worth || move->deed.save.conditions ||
        move->deed.save.kills || move->deed.escape_dc)
      skm_add_item(moves->draft, &moves->monster->tactics, "\n", move->label);
    for (int i = 0; i < moves->count; i++)
      passed |= (uint64_t)(i == special || (move->uses && moves->items[i].uses == move->uses)) << i;
  }
  if (routine != SKM_NONE)
    skm_add_item(moves->draft, &moves->monster->tactics, "\n", moves->items[routine].label);
}

void skm_srd_write_moves(Monster *monster) {
  Moves moves = {.monster = monster, .draft = monster->entry.draft};
  Field actions = skm_optional_list(monster->entry, "actions");
  FOR_ITEMS(action, actions)
  if (!is_multiattack(action))
    read_action(&moves, action);
  FOR_ITEMS(action, actions)
  if (is_multiattack(action))
    read_multiattack(&moves, action);
  read_legendary_actions(&moves);
  for (int i = 0; i < moves.count; i++)
    write_action(&moves, &moves.items[i]);
  write_tactics(&moves);
}
