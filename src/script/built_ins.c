#include "script/built_ins.h"

#include <string.h>

static const char before_the_fight[] = "This is worked out before the fight starts.";

const ContextInfo skm_context_info[CONTEXT_COUNT] = {
    [CONTEXT_SELF] = {"self", false, true, "The user of the action, or the bearer of the hook. Also `a`.",
                      "Name a fighter, as in `knight.hp`, or a side, as in `count(heroes)`."},
    [CONTEXT_TARGET] = {"target", false, true, "The fighter that the action is aimed at. Also `b`.",
                        "Only actions and a tactic's `if`, `prefer` and `weight` have a target."},
    [CONTEXT_ATTACKER] = {"attacker", false, true, "Whoever dealt the damage or made the attack.",
                          "It is known in `before_damage`, `after_damage` and `on_attacked`."},
    [CONTEXT_SOURCE] = {"source", false, true, "Whoever inflicted this status last.",
                        "It is known in the hooks of a status."},
    [CONTEXT_ACTOR] =
        {"actor", true, true, "Whoever has the turn, takes the action or opened the window.",
         "It is known in `on_any_turn`, `on_any_turn_end`, `on_any_action` and a window that `offer` opens."},
    [CONTEXT_VICTIM] = {"victim", true, true, "The single target of the action under way, or `nobody`.",
                        "It is known in `on_any_action`."},
    [CONTEXT_ELEMENT] = {"element()", true, true, NULL, "It is known in `before_damage` and `after_damage`."},
    [CONTEXT_ROUND] = {"round", true, true, "The number of the round, from 1.", before_the_fight},
    [CONTEXT_WAVE] = {"wave", true, true, "How many waves have been met, from 1.", before_the_fight},
    [CONTEXT_WAVE_ROUND] = {"wave_round", true, true, "As `round`, but it starts again with each wave.",
                            before_the_fight},
    [CONTEXT_NOBODY] = {"nobody", true, true, "A fallen fighter whose stats are all 0.", before_the_fight},
    [CONTEXT_WON] = {"won", true, true, "1 after a win, and else 0.",
                     "It is known in `goal` and `measures`."},
    [CONTEXT_AMOUNT] = {"amount", false, false,
                        "The damage about to be taken, the hp just lost, or what `offer` passed.",
                        "It is known in `before_damage`, `after_damage` and a window that `offer` opens."},
    [CONTEXT_DEALT] = {"dealt", false, false, "The hp that the hit took; in `after`, that all hits took.",
                       "It is known in `do`, `on_miss`, `after` and `on_attacked`."},
    [CONTEXT_LANDED] = {"landed", true, false, "1 if the attack hit, and else 0.",
                        "It is known in `on_attacked`."},
    [CONTEXT_VALUE] = {"value", false, false, "The stat before this status modifies it.",
                       "It is known in a status's `modify`."},
    [CONTEXT_STACKS] = {"stacks", true, false, "How many stacks this status has.",
                        "Outside a status, write `stacks(who, STATUS)`."},
    [CONTEXT_PRIORITY] = {"priority", true, false, "The `priority` of the action that `self` has chosen.",
                          "It is known in `order`, with `choose: at_round_start`."},
};

int skm_find_context(const char *key) {
  if (strcmp(key, "a") == 0 || strcmp(key, "b") == 0)
    return key[0] == 'a' ? CONTEXT_SELF : CONTEXT_TARGET;
  for (int variable = 0; variable < CONTEXT_COUNT; variable++)
    if (strcmp(key, skm_context_info[variable].key) == 0)
      return variable;
  return SKM_NONE;
}

enum { ANY_NUMBER = 0x7FFFFFFF };

const BuiltinInfo skm_builtin_info[] = {
    [BUILTIN_FLOOR] = {"floor", "x", "", 1, 1, 0, "Rounds down."},
    [BUILTIN_CEIL] = {"ceil", "x", "", 1, 1, 0, "Rounds up."},
    [BUILTIN_ROUND] = {"round", "x", "", 1, 1, 0, "Rounds to the nearest whole number, and a half up."},
    [BUILTIN_ABS] = {"abs", "x", "", 1, 1, 0, "The number without its sign."},
    [BUILTIN_SQRT] = {"sqrt", "x", "", 1, 1, 0, "The square root."},
    [BUILTIN_MIN] = {"min", "x, y...", "", 1, ANY_NUMBER, 0, "The smallest."},
    [BUILTIN_MAX] = {"max", "x, y...", "", 1, ANY_NUMBER, 0, "The largest."},
    [BUILTIN_CLAMP] = {"clamp", "x, low, high", "", 3, 3, 0, "The number, held between two others."},
    [BUILTIN_PICK] = {"pick", "i, x1, x2...", "", 2, ANY_NUMBER, 0,
                      "The i-th of the rest. No other is worked out."},
    [BUILTIN_HAS] = {"has", "who, STATUS", "fs", 2, 2, TRAIT_READS_FIGHT,
                     "1 if the fighter has the status, and else 0."},
    [BUILTIN_TURNS_LEFT] = {"turns_left", "who, STATUS", "fs", 2, 2, TRAIT_READS_FIGHT,
                            "The count of the status, or 0."},
    [BUILTIN_STACKS] = {"stacks", "who, STATUS", "fs", 2, 2, TRAIT_READS_FIGHT,
                        "The stacks of the status, or 0."},
    [BUILTIN_COUNT] = {"count", "GROUP[, condition]", "gm", 1, 2, 0,
                       "How many of the group there are, or how many meet a condition over `it`."},
    [BUILTIN_SUM] = {"sum", "GROUP, formula", "gm", 2, 2, 0,
                     "The total of a formula over each member, `it`."},
    [BUILTIN_LEAST] = {"least", "GROUP, formula", "gm", 2, 2, 0,
                       "The smallest value of a formula over each member, `it`; 0 for none."},
    [BUILTIN_MOST] = {"most", "GROUP, formula", "gm", 2, 2, 0,
                      "The largest value of a formula over each member, `it`; 0 for none."},
    [BUILTIN_USING] = {"using", "NAME", "t", 1, 1, TRAIT_READS_FIGHT | TRAIT_READS_ACTION,
                       "1 if the action under way has that name or tag, and else 0."},
    [BUILTIN_CARDS] = {"cards", "who, PILE[, NAME]", "fct", 2, 3, TRAIT_READS_FIGHT,
                       "How many cards the pile holds, or how many with that name or tag."},
    [BUILTIN_ELEMENT] = {"element", "ELEMENT", "k", 1, 1, TRAIT_READS(CONTEXT_ELEMENT),
                         "1 if the damage has that element, and else 0."},
    [BUILTIN_BOSS_PHASE] = {"boss_phase", "hp, max_hp", "", 2, 2, 0,
                            "The rule book's phase of a boss, from 1 to 3."},
    [BUILTIN_PARRY] = {"parry", "window, frame", "", 2, 2, 0,
                       "By the rule book: 2 for a perfect parry, 1 for a block, 0 for a hit."},
    [BUILTIN_FALL_DAMAGE] = {"fall_damage", "metres, boots", "", 2, 2, 0,
                             "The rule book's damage from a fall."},
    [BUILTIN_DETECTED] = {"detected", "metres, crouching, light", "", 3, 3, 0,
                          "By the rule book: 1 if a guard notices, and else 0."},
    [BUILTIN_STARS] = {"stars", "seconds, objectives", "", 2, 2, 0, "The rule book's rating of a level."},
    [BUILTIN_DICE] = {"dice", "count, sides", "", 2, 2, TRAIT_ROLLS, "The sum of that many dice."},
    [BUILTIN_BETWEEN] = {"between", "low, high", "", 2, 2, TRAIT_ROLLS,
                         "A whole number drawn evenly, with both ends included."},
    [BUILTIN_CHANCE] = {"chance", "p", "", 1, 1, TRAIT_ROLLS, "1 with that chance, and else 0."},
    [BUILTIN_EXPLODE] = {"explode", "count, sides[, most]", "", 2, 3, TRAIT_ROLLS,
                         "The sum of dice that are rolled again and added on their top face."},
    [BUILTIN_POOL] = {"pool", "count, sides", "", 2, 2, TRAIT_ROLLS,
                      "Dice that are kept apart, for `highest` and `successes`."},
    [BUILTIN_MIXED_POOL] = {"pool", "DICE, DICE...", "", 1, ANY_NUMBER, TRAIT_ROLLS,
                            "Mixed dice that are kept apart, as in `pool(d10, 2d6)`."},
    [BUILTIN_HIGHEST] = {"highest", "pool, n", "p", 2, 2, 0, "The n-th highest die; 0 if there are fewer."},
    [BUILTIN_REROLL] = {"reroll", "DICE, n", "d", 2, 2, TRAIT_ROLLS,
                        "Rolls once more each die that shows n or less."},
    [BUILTIN_SUCCESSES] = {"successes", "DICE, n", "p", 2, 2, 0, "How many dice show n or more."},
    [BUILTIN_OFFER] =
        {"offer", "who, WINDOW[, amount]", "fw", 2, 3,
         TRAIT_OFFERS | TRAIT_READS_FIGHT | TRAIT_READS(CONTEXT_SELF),
         "Lets the fighter react in a window of your own, and gives `amount` as the reaction leaves it."},
    [BUILTIN_DAMAGE] = {"damage", "who, amount[, ELEMENT]", "fve", 2, 3, TRAIT_CHANGES,
                        "Deals damage, and gives the hp lost."},
    [BUILTIN_HEAL] = {"heal", "who, amount", "f", 2, 2, TRAIT_CHANGES, "Heals, and gives the hp gained."},
    [BUILTIN_INFLICT] = {"inflict", "who, STATUS[, count]", "fs", 2, 3, TRAIT_CHANGES,
                         "Puts a status on the fighter."},
    [BUILTIN_CURE] = {"cure", "who, STATUS", "fs", 2, 2, TRAIT_CHANGES, "Takes a status off the fighter."},
    [BUILTIN_SWAP] = {"swap", "who, whom", "ff", 2, 2, TRAIT_CHANGES | TRAIT_MOVES,
                      "Two fighters of one side change places."},
    [BUILTIN_MOVE] = {"move", "who, steps", "f", 2, 2, TRAIT_CHANGES | TRAIT_MOVES,
                      "Moves the fighter along the active places, towards the back if `steps` is positive."},
    [BUILTIN_DRAW] = {"draw", "who, count", "f", 2, 2, TRAIT_CHANGES | TRAIT_ROLLS,
                      "Draws cards into the hand. The discard pile refills an empty draw pile."},
    [BUILTIN_DISCARD] = {"discard", "who[, count]", "f", 1, 2, TRAIT_CHANGES | TRAIT_ROLLS,
                         "Discards the whole hand, or that many cards of it at random."},
    [BUILTIN_ADD_CARD] = {"add_card", "who, ACTION, PILE", "fac", 3, 3, TRAIT_CHANGES,
                          "Adds a new card to a pile. The fighter's `deck` must name it."},
};

const size_t skm_builtin_count = COUNT_OF(skm_builtin_info);

const char *const skm_group_sides[] = {[GROUP_ALLIES] = "allies",
                                       [GROUP_ENEMIES] = "enemies",
                                       [GROUP_HEROES] = "heroes",
                                       [GROUP_MONSTERS] = "monsters"};
const char *const skm_group_prefixes[] = {[MEMBERS_STANDING] = "",
                                          [MEMBERS_FALLEN] = "fallen_",
                                          [MEMBERS_BENCHED] = "benched_",
                                          [MEMBERS_LISTED] = "listed_"};
const char *const skm_pile_names[] = {
    [PILE_DRAW] = "draw_pile", [PILE_HAND] = "hand", [PILE_DISCARD] = "discard_pile"};

bool skm_find_group(const char *key, Group *group) {
  for (size_t filter = 0; filter < COUNT_OF(skm_group_prefixes); filter++) {
    size_t size = strlen(skm_group_prefixes[filter]);
    if (strncmp(key, skm_group_prefixes[filter], size) != 0)
      continue;
    for (size_t side = 0; side < COUNT_OF(skm_group_sides); side++)
      if (strcmp(key + size, skm_group_sides[side]) == 0) {
        *group = (Group){.side = (GroupSide)side, .filter = (GroupFilter)filter};
        return true;
      }
  }
  return false;
}

int skm_find_pile(const char *key) {
  for (int pile = 0; pile < PILE_COUNT; pile++)
    if (strcmp(key, skm_pile_names[pile]) == 0)
      return pile;
  return SKM_NONE;
}
