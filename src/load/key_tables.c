/* Every key of the format but the hooks, which are in model/hooks.c. Reading, `like`'s checks, edits by name
 * and the descriptions for editors all go by these rows. */
#include "load/parts.h"

#include "base/format_limits.h"
#include <stddef.h>

#define FORMULA(Type, field, allowed) .form = KEY_FORMULA, .offset = offsetof(Type, field), .scope = (allowed)
#define LIST(Type, field, ...)                                                                               \
  .form = KEY_LIST, .offset = offsetof(Type, field), .list = &(const ListForm) {                             \
    __VA_ARGS__                                                                                              \
  }
#define WORDS(...)                                                                                           \
  .words = (const char *const[]) {                                                                           \
    __VA_ARGS__, NULL                                                                                        \
  }
#define SWITCH(Type, field, off, on) .form = KEY_SWITCH, .offset = offsetof(Type, field), WORDS(off, on)
#define CAVEATS(Type)                                                                                        \
  "caveats", "What the model leaves out. Results show it beside the verdict.",                               \
      .form = KEY_TEXTS, .offset = offsetof(Type, caveats)
#define SPECIAL .form = KEY_SPECIAL
#define ANY .quantity = QUANTITY_ANY
#define WHOLE .quantity = QUANTITY_WHOLE
#define CHANCE .quantity = QUANTITY_CHANCE

#define IN_A_HIT (OVER_TARGET | TRAIT_ROLLS | TRAIT_OFFERS)
#define ACTION_SCRIPT (OVER_TARGET | AS_SCRIPT | TRAIT_AGAIN | TRAIT_READS(CONTEXT_DEALT))
#define ROW(row, name, allowed, quantity, about)                                                             \
  [row] = {name, about, FORMULA(ActionDef, rows[row], allowed), quantity}

static const KeyInfo top_keys[TOP_KEY_COUNT] = {
    [TOP_PARAMS] = {"params", "Named numbers, each a formula over other params.", SPECIAL},
    [TOP_SHARED] = {"shared",
                    "Stats of no fighter, such as the party's potions. Formulas read `shared.NAME`.",
                    SPECIAL},
    [TOP_FUNCTIONS] = {"functions", "Scripts with parameters, as `name(a, b): script`.", SPECIAL},
    [TOP_STATUSES] = {"statuses", "Statuses, by name.", SPECIAL},
    [TOP_ACTIONS] = {"actions", "Actions, by name.", SPECIAL},
    [TOP_FIGHTERS] = {"fighters", "Fighters, by name.", SPECIAL},
    [TOP_MEASURES] = {"measures", "Formulas by name, worked out when a fight ends and averaged.", SPECIAL},
    [TOP_SKIRMISH] = {"skirmish", "The version of the format, which is 1.", SPECIAL},
    [TOP_TITLE] = {"title", "Any text.", SPECIAL},
    [TOP_INCLUDE] = {"include", "Fight files or stat sheets to read first.", SPECIAL},
    [TOP_ELEMENTS] = {"elements", "The chart of elements, as `attacking: {defending: multiplier}`.", SPECIAL},
    [TOP_HEROES] = {"heroes", "The side whose chance to win is asked for, as `[knight, archer x2]`.",
                    SPECIAL},
    [TOP_MONSTERS] = {"monsters", "The other side, as `[goblin x3]`.", SPECIAL},
    [TOP_WAVES] = {"waves", "In place of `monsters`: sides that are met one after another.", SPECIAL},
    [TOP_ORDER] = {"order", "Worked out for everyone as each round starts. The highest goes first.",
                   FORMULA(Model, order, OVER_SELF | TRAIT_ROLLS)},
    [TOP_INITIATIVE] = {"initiative", "In place of `order`: worked out once for each wave.",
                        FORMULA(Model, initiative, OVER_SELF | TRAIT_ROLLS)},
    [TOP_TIMELINE] = {"timeline", "In place of `order`: how many ticks `self` waits between its turns.",
                      FORMULA(Model, timeline, OVER_SELF | TRAIT_ROLLS)},
    [TOP_ROUND_TICKS] = {"round_ticks", "How long a round of the timeline is. The default is 100.",
                         FORMULA(Model, round_ticks, OVER_PARAMS)},
    [TOP_ACTIVE] = {"active", "How many places of each side fight. The rest are the bench.", SPECIAL},
    [TOP_TIES] = {"ties", "Who goes first when the order is tied.",
                  SWITCH(Model, random_ties, "listed", "random")},
    [TOP_CHOOSE] = {"choose", "When fighters choose: on their turn, or all at once and unseen.",
                    SWITCH(Model, commits_at_round_start, "on_turn", "at_round_start")},
    [TOP_MAX_ROUNDS] = {"max_rounds", "A fight still open at the end of this round is a draw.",
                        FORMULA(Model, max_rounds, OVER_PARAMS)},
    [TOP_WIN_IF] = {"win_if", "A condition that also wins the fight.", FORMULA(Model, win_if, OVER_FIGHT)},
    [TOP_LOSE_IF] = {"lose_if", "A condition that also loses the fight.",
                     FORMULA(Model, lose_if, OVER_FIGHT)},
    [TOP_GOAL] =
        {"goal",
         "The score at the end, whose mean perfect heroes make as high as they can. The default is `won`.",
         FORMULA(Model, goal, AT_THE_END)},
    [TOP_CAVEATS] = {CAVEATS(Model)},
    [TOP_HIDDEN] = {"hidden", "Bookkeeping stats, which stories, menus and reports leave out.",
                    LIST(Model, hidden, NAMES, skm_resolve_hidden_stat, {0}, "a list of stats", 0)},
    [TOP_WARNINGS] = {"warnings", "If false, nothing in this file gets a warning. For generated files.",
                      SPECIAL, WORDS("true", "false")},
    [TOP_EXPECT] = {"expect", "Cases with the range that each figure should lie in.", SPECIAL},
    [TOP_SCHEMA] = {"$schema", "Where an editor finds the JSON Schema.", SPECIAL},
};

static const KeyInfo fighter_keys[FIGHTER_HOOKS] = {
    [FIGHTER_LIKE] = {"like", "A fighter to start from. `stats` and `takes` merge, and other keys replace.",
                      SPECIAL},
    [FIGHTER_STATS] = {"stats", "Any stats, as numbers or formulas. `hp` is needed.",
                       LIST(FighterDef, stats, PAIRS, skm_resolve_own_stat, {"a stat", OVER_OWN_STATS},
                            "`stat: number` pairs, such as `{hp: 20, atk: 5}`", MOST_PER_FIGHTER)},
    [FIGHTER_ACTIONS] = {"actions", "What it can do. The default is `[attack]`, or `[wait]` beside a deck.",
                         LIST(FighterDef, actions, NAMES, skm_resolve_action, {0}, "a list of actions' names",
                              MOST_PER_FIGHTER)},
    [FIGHTER_DECK] = {"deck", "Actions that it holds as cards, as `[strike x5, bash]`.", SPECIAL},
    [FIGHTER_TACTICS] = {"tactics", "How it chooses: a list of rules, `random`, or `best` (the default).",
                         SPECIAL},
    [FIGHTER_ELEMENT] = {"element", "Its elements, which the chart looks up when it is hit.",
                         LIST(FighterDef, elements, NAMES, skm_resolve_worn_element, {0},
                              "a list of elements", MOST_PER_FIGHTER)},
    [FIGHTER_ARMOR_ELEMENT] = {"armor_element",
                               "An element that does it no harm. Those strong against it do double.",
                               LIST(FighterDef, armor_element, NAMES, skm_resolve_armor_element, {0},
                                    "an element", 1)},
    [FIGHTER_TAKES] = {"takes", "Multipliers on the damage that it takes, by element.",
                       LIST(FighterDef, takes, PAIRS, skm_resolve_known_element, {"`takes`", OVER_PARAMS},
                            "`element: multiplier` pairs, such as `{fire: 50%}`", MOST_PER_FIGHTER)},
    [FIGHTER_IMMUNE] = {"immune", "Statuses that never take hold on it.",
                        LIST(FighterDef, immune, NAMES, skm_resolve_status, {0}, "a list of statuses",
                             MOST_PER_FIGHTER)},
    [FIGHTER_CAVEATS] = {CAVEATS(FighterDef)},
};

static const KeyInfo status_keys[STATUS_HOOKS] = {
    [STATUS_TURNS] = {"turns", "It lasts through this many of the bearer's next turns.", WHOLE,
                      FORMULA(StatusDef, turns, OVER_SELF | TRAIT_ROLLS)},
    [STATUS_ROUNDS] = {"rounds", "In place of `turns`: it lasts this many rounds, this one included.", WHOLE,
                       FORMULA(StatusDef, rounds, OVER_SELF | TRAIT_ROLLS)},
    [STATUS_SKIP] = {"skip", "The chance that the bearer loses its action.", CHANCE,
                     FORMULA(StatusDef, skip, OVER_SELF | TRAIT_ROLLS | TRAIT_READS(CONTEXT_STACKS))},
    [STATUS_STACKS] = {"stacks", "The most stacks that it can have. The default is 1.",
                       FORMULA(StatusDef, stacks, OVER_PARAMS)},
    [STATUS_TAUNT] = {"taunt", "If true, enemies must aim at the bearer.",
                      FORMULA(StatusDef, taunt, OVER_PARAMS)},
    [STATUS_UNTARGETABLE] = {"untargetable", "If true, enemies cannot aim at the bearer.",
                             FORMULA(StatusDef, untargetable, OVER_PARAMS)},
    [STATUS_MODIFY] = {"modify", "Changes what formulas read, as `{atk: value * 1.5}`.",
                       LIST(StatusDef, modify, PAIRS, skm_resolve_modified_stat,
                            {"`modify`", TRAIT_READS(CONTEXT_VALUE) | TRAIT_READS(CONTEXT_STACKS)},
                            "`stat: formula` pairs, such as `{atk: value * 2}`", 0)},
    [STATUS_FORBIDS] = {"forbids", "Names or tags of actions that the bearer may not use.",
                        LIST(StatusDef, forbids, NAMES, skm_resolve_asked_tag, {0},
                             "a list of actions or tags", MOST_PER_FIGHTER)},
    [STATUS_CLOCK] = {"clock", "Whose turns `turns` counts: the bearer's, or those of whoever inflicted it.",
                      SWITCH(StatusDef, source_clock, "bearer", "source")},
    [STATUS_ENDS] = {"ends", "Whether it goes at the end of its last turn, or as that turn starts.",
                     SWITCH(StatusDef, ends_at_start, "at_end", "at_start")},
    [STATUS_CAVEATS] = {CAVEATS(StatusDef)},
};

static const char payment[] = "`stat: amount` pairs, such as `{mana: 5}`";

static const KeyInfo action_keys[ACTION_KEY_COUNT] = {
    ROW(ROW_IF, "if", OVER_TARGET, ANY,
        "It is legal only on a target for which this holds. Of a group, one is enough."),
    ROW(ROW_ONLY, "only", OVER_TARGET, ANY, "Only targets for which this holds are hit."),
    ROW(ROW_ENDS_TURN, "ends_turn", OVER_PARAMS, ANY,
        "If false, the user acts again, whatever becomes of the action."),
    ROW(ROW_EXHAUST, "exhaust", OVER_PARAMS, ANY, "If true, the card is gone once it is played."),
    ROW(ROW_PRIORITY, "priority", OVER_SELF, ANY,
        "A number for `order` to read, with `choose: at_round_start`."),
    ROW(ROW_COOLDOWN, "cooldown", OVER_TARGET, WHOLE,
        "It is not legal again in this turn, nor in this many more of the user's."),
    ROW(ROW_HITS, "hits", IN_A_HIT, WHOLE, "How many hits on each target. The default is 1."),
    ROW(ROW_HIT, "hit", IN_A_HIT, CHANCE,
        "The chance that a hit lands, or a condition such as `d20 + 5 >= target.ac`."),
    ROW(ROW_DAMAGE, "damage", IN_A_HIT, WHOLE, "The damage of each hit that lands."),
    ROW(ROW_CRIT, "crit", IN_A_HIT, CHANCE, "The chance that `damage` is multiplied."),
    ROW(ROW_CRIT_MULTIPLIER, "crit_multiplier", IN_A_HIT, ANY,
        "What a critical hit multiplies `damage` by. The default is 2.5."),
    ROW(ROW_LIFESTEAL, "lifesteal", IN_A_HIT, ANY, "The share of the hp taken that heals the user."),
    ROW(ROW_HEAL, "heal", IN_A_HIT, WHOLE, "The hp that the target gains."),
    ROW(ROW_DO, "do", ACTION_SCRIPT, ANY, "A script that ends each hit that lands."),
    ROW(ROW_ON_MISS, "on_miss", ACTION_SCRIPT, ANY, "A script for each hit that does not land."),
    ROW(ROW_AFTER, "after", ACTION_SCRIPT, ANY,
        "A script that runs once after all hits, if the user stands."),
    [ACTION_LIKE] = {"like", "An action to start from. Each key replaces.", SPECIAL},
    [ACTION_TARGET] = {"target", "Whom it is aimed at. The default is `enemy`.", SPECIAL,
                       .words = &skm_target_words[TARGET_NOT_GIVEN + 1]},
    [ACTION_ELEMENT] = {"element", "The element of its `damage`.",
                        LIST(ActionDef, element, NAMES, skm_resolve_dealt_element, {0}, "an element", 1)},
    [ACTION_COST] = {"cost", "What the user pays, as `{mana: 5}`. It is legal only if all can be paid.",
                     WHOLE,
                     LIST(ActionDef, cost, PAIRS, skm_resolve_changed_stat, {"`cost`", OVER_TARGET}, payment,
                          0)},
    [ACTION_GAIN] = {"gain", "What the user gains after paying, as `{rage: 1}`.", WHOLE,
                     LIST(ActionDef, gain, PAIRS, skm_resolve_changed_stat, {"`gain`", OVER_TARGET}, payment,
                          0)},
    [ACTION_INFLICT] = {"inflict", "Statuses to put on the target, each sure or with its chance.", CHANCE,
                        LIST(ActionDef, inflict, NAMES_OR_PAIRS, skm_resolve_status, {"`inflict`", IN_A_HIT},
                             "statuses, or `status: chance` pairs", 0)},
    [ACTION_CURE] = {"cure", "Statuses to take off the target.",
                     LIST(ActionDef, cure, NAMES, skm_resolve_status, {0}, "a list of statuses", 0)},
    [ACTION_TAGS] = {"tags", "Any words, for `using`, `forbids` and `cards` to ask about.",
                     LIST(ActionDef, tags, NAMES, skm_resolve_given_tag, {0}, "a list of words",
                          MOST_PER_FIGHTER)},
    [ACTION_WHEN] = {"when", "Makes it a reaction: to a hook, or to a window that `offer` opens.", SPECIAL},
    [ACTION_CAVEATS] = {CAVEATS(ActionDef)},
};

static const KeyInfo rule_keys[RULE_KEY_COUNT] = {
    [RULE_USE] = {"use", "An action, or `action: weight` pairs to draw from.",
                  LIST(Rule, use, NAMES_OR_PAIRS, skm_resolve_action, {"the weight of an action", OVER_SELF},
                       "an action, or `action: weight` pairs", MOST_PER_FIGHTER)},
    [RULE_IF] = {"if", "A condition, which may read `target`.", FORMULA(Rule, condition, OVER_TARGET)},
    [RULE_CHANCE] = {"chance", "How often the rule is tried.", CHANCE, FORMULA(Rule, chance, OVER_SELF)},
    [RULE_PREFER] = {"prefer", "Keeps the targets for which this is highest, as `-target.hp`.",
                     FORMULA(Rule, prefer, OVER_TARGET)},
    [RULE_WEIGHT] = {"weight", "The targets that are left are drawn by this.",
                     FORMULA(Rule, weight, OVER_TARGET)},
};

static const KeyInfo wave_keys[WAVE_KEY_COUNT] = {
    [WAVE_MONSTERS] = {"monsters", "Who is met, as `[goblin x3]`.", SPECIAL},
    [WAVE_ONE_OF] = {"one_of", "In place of `monsters`: sides of which one is drawn as the wave enters.",
                     SPECIAL},
    [WAVE_TIMES] = {"times", "How often this wave is met. The default is 1.",
                    FORMULA(WaveDef, times, OVER_PARAMS)},
    [WAVE_AFTER] = {"after", "A script that runs once this wave is beaten, if another follows.",
                    FORMULA(WaveDef, after, OVER_SELF | AS_SCRIPT)},
};

static const KeyInfo option_keys[OPTION_KEY_COUNT] = {
    [OPTION_MONSTERS] = {"monsters", "Who is met, as `[goblin x3]`.", SPECIAL},
    [OPTION_WEIGHT] = {"weight", "How likely this side is, against the others. The default is 1.",
                       FORMULA(WaveOption, weight, OVER_PARAMS)},
};

static const KeyInfo active_keys[] = {
    [SKM_HEROES] = {"heroes", "How many of the heroes' places fight.",
                    FORMULA(Model, active[SKM_HEROES], OVER_PARAMS)},
    [SKM_MONSTERS] = {"monsters", "How many of the monsters' places fight.",
                      FORMULA(Model, active[SKM_MONSTERS], OVER_PARAMS)},
};

/* A case may also give a range for any measure. */
static const KeyInfo case_keys[CASE_KEY_COUNT] = {
    [CASE_SET] = {"set", "Values to change for this case, as `{troll.hp: 90}`.", SPECIAL},
    [CASE_BEST] = {"best", "Who plays perfectly in this case.", SPECIAL},
    [CASE_RANDOM] = {"random", "Who plays at random in this case.", SPECIAL},
    [CASE_WIN] = {"win", "The range of the chance to win, as `[60%, 70%]`.", SPECIAL, CHANCE},
    [CASE_LOSS] = {"loss", "The range of the chance to lose.", SPECIAL, CHANCE},
    [CASE_DRAW] = {"draw", "The range of the chance of a draw.", SPECIAL, CHANCE},
    [CASE_ROUNDS] = {"rounds", "The range of the mean number of rounds.", SPECIAL},
    [CASE_GOAL] = {"goal", "The range of the goal's mean.", SPECIAL},
};

static const KeyInfo include_keys[INCLUDE_KEY_COUNT] = {
    [INCLUDE_FILE] = {"file", "The file to read.", SPECIAL},
    [INCLUDE_WORKSHEET] = {"worksheet", "Which worksheet of a workbook to read.", SPECIAL},
    [INCLUDE_NAME] = {"name", "The column that holds the names.", SPECIAL},
    [INCLUDE_HP] = {"hp", "The column that holds the hp.", SPECIAL},
    [INCLUDE_LIKE] = {"like", "The definition that every row starts from.", SPECIAL},
    [INCLUDE_AS] = {"as", "What the rows are.", SPECIAL, WORDS("fighters", "actions")},
    [INCLUDE_IGNORE] = {"ignore", "Columns to leave out.", SPECIAL},
    [INCLUDE_KEYS] = {"keys", "With `as: actions`: an action's keys, as formulas over the columns.", SPECIAL},
};

const OwnerInfo skm_owner_info[OWNER_COUNT] = {
    [OWNER_FILE] = {"file", "the top level", "keys such as `fighters:`", top_keys, TOP_KEY_COUNT, 0, true},
    [OWNER_FIGHTER] = {"fighter", "a fighter", "a fighter's keys, such as `stats:`", fighter_keys,
                       FIGHTER_HOOKS, ON_FIGHTER, true},
    [OWNER_STATUS] = {"status", "a status", "a status's keys, such as `turns:`", status_keys, STATUS_HOOKS,
                      ON_STATUS, true},
    [OWNER_ACTION] = {"action", "an action", "an action's keys, such as `damage:`", action_keys,
                      ACTION_KEY_COUNT, 0, true},
    [OWNER_RULE] = {"rule", "a tactic", "an action's name, or a rule such as `{use: slash}`", rule_keys,
                    RULE_KEY_COUNT, 0, true},
    [OWNER_WAVE] = {"wave", "a wave", "a wave's keys, such as `monsters:`", wave_keys, WAVE_KEY_COUNT, 0,
                    false},
    [OWNER_OPTION] = {"option", "an entry of `one_of`", "keys such as `monsters:`", option_keys,
                      OPTION_KEY_COUNT, 0, false},
    [OWNER_ACTIVE] = {"active", "`active`", "a number for `heroes` or `monsters`", active_keys,
                      COUNT_OF(active_keys), 0, false},
    [OWNER_CASE] = {"case", "a case of `expect`", "a case such as `{win: [60%, 70%]}`", case_keys,
                    CASE_KEY_COUNT, 0, false},
    [OWNER_INCLUDE] = {"include", "an `include`", "the name of a file", include_keys, INCLUDE_KEY_COUNT, 0,
                       false},
};

_Static_assert((int)TOP_KEY_COUNT <= MOST_KEYS && (int)ACTION_KEY_COUNT <= MOST_KEYS &&
                   (int)FIGHTER_HOOKS + HOOK_COUNT <= MOST_KEYS &&
                   (int)STATUS_HOOKS + HOOK_COUNT <= MOST_KEYS,
               "Fields has room for the keys of every owner");
