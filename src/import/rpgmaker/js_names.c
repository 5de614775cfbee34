/* The names that a damage formula may use: those of `a` and `b`, of Math, and of the game. */
#include "import/rpgmaker/javascript.h"
#include <math.h>
#include <string.h>

enum { PROPERTY = SKM_NONE, ANY_COUNT = -2, LONGEST_NAME = 40 };

typedef struct Call {
  Translator *translator;
  const char *who; /* "a" or "b", or NULL */
  const char *name;
  const Value *arguments;
  int count;
} Call;

typedef enum Gives { GIVES_NUMBER, GIVES_COUNT, GIVES_TRUTH, GIVES_NOTHING } Gives;

/* In `text`, `@` is the fighter, `$1` an argument in brackets if need be, and `$*` all the arguments. */
typedef struct Phrase {
  const char *name;
  int count;
  Gives gives;
  const char *text;
} Phrase;

static const Phrase fighter_phrases[] = {{"hp", PROPERTY, GIVES_COUNT, "@.hp"},
                                         {"mp", PROPERTY, GIVES_COUNT, "@.mp"},
                                         {"tp", PROPERTY, GIVES_COUNT, "@.tp"},
                                         {"maxTp", 0, GIVES_COUNT, "100"},
                                         {"hpRate", 0, GIVES_COUNT, "hp_rate(@)"},
                                         {"mpRate", 0, GIVES_COUNT, "mp_rate(@)"},
                                         {"tpRate", 0, GIVES_COUNT, "(@.tp / 100)"},
                                         {"isActor", 0, GIVES_TRUTH, "@.is_hero"},
                                         {"isEnemy", 0, GIVES_TRUTH, "(not @.is_hero)"},
                                         {"isAlive", 0, GIVES_TRUTH, "(@.hp > 0)"},
                                         {"isDead", 0, GIVES_TRUTH, "(@.hp == 0)"},
                                         {"isDying", 0, GIVES_TRUTH, "(@.hp > 0 and @.hp < @.max_hp / 4)"},
                                         {"isRestricted", 0, GIVES_TRUTH, "restricted(@)"},
                                         {"canMove", 0, GIVES_TRUTH, "can_move(@)"},
                                         {"friendsUnit().aliveMembers().length", PROPERTY, GIVES_COUNT,
                                          "(if @.is_hero then count(heroes) else count(monsters))"},
                                         {"opponentsUnit().aliveMembers().length", PROPERTY, GIVES_COUNT,
                                          "(if @.is_hero then count(monsters) else count(heroes))"},
                                         {"gainHp", 1, GIVES_NOTHING, "gain_hp(@, $*)"},
                                         {"gainMp", 1, GIVES_NOTHING, "gain_mp(@, $*)"},
                                         {"gainTp", 1, GIVES_NOTHING, "gain_tp(@, $*)"},
                                         {"gainSilentTp", 1, GIVES_NOTHING, "gain_tp(@, $*)"},
                                         {"setHp", 1, GIVES_NOTHING, "gain_hp(@, $1 - @.hp)"},
                                         {"setMp", 1, GIVES_NOTHING, "gain_mp(@, $1 - @.mp)"},
                                         {"setTp", 1, GIVES_NOTHING, "gain_tp(@, $1 - @.tp)"},
                                         {0}};

static const Phrase global_phrases[] = {
    {"true", PROPERTY, GIVES_TRUTH, "true"},
    {"false", PROPERTY, GIVES_TRUTH, "false"},
    {"Math.PI", PROPERTY, GIVES_COUNT, "3.141592653589793"},
    {"Math.E", PROPERTY, GIVES_COUNT, "2.718281828459045"},
    {"Math.floor", 1, GIVES_NUMBER, "floor($*)"},
    {"Math.ceil", 1, GIVES_NUMBER, "ceil($*)"},
    {"Math.round", 1, GIVES_NUMBER, "round($*)"},
    {"Math.abs", 1, GIVES_COUNT, "abs($*)"},
    {"Math.trunc", 1, GIVES_NUMBER, "truncated($*)"},
    {"parseInt", 1, GIVES_NUMBER, "truncated($*)"},
    {"Math.exp", 1, GIVES_COUNT, "(2.718281828459045 ^ min($*, 700))"},
    {"Math.log", 1, GIVES_NUMBER, "logarithm($*)"},
    {"Math.log2", 1, GIVES_NUMBER, "(logarithm($*) / logarithm(2))"},
    {"Math.log10", 1, GIVES_NUMBER, "(logarithm($*) / logarithm(10))"},
    {"Math.min", ANY_COUNT, GIVES_NUMBER, "min($*)"},
    {"Math.max", ANY_COUNT, GIVES_NUMBER, "max($*)"},
    {".clamp", 3, GIVES_NUMBER, "min(max($1, $2), $3)"},
    {"Math.random", 0, GIVES_COUNT, "(between(0, 9999) / 10000)"},
    {"Math.randomInt", 1, GIVES_COUNT, "between(0, clamp(ceil($*) - 1, 0, 999999))"},
    {"$gameTroop.turnCount", 0, GIVES_COUNT, "round"},
    {"$gameTroop.aliveMembers().length", PROPERTY, GIVES_COUNT, "count(monsters)"},
    {"$gameParty.aliveMembers().length", PROPERTY, GIVES_COUNT, "count(heroes)"},
    {"$gameParty.highestLevel", 0, GIVES_COUNT, "level"},
    {"$gameParty.inBattle", 0, GIVES_TRUTH, "true"},
    {0}};

static Value give(Call call, Gives gives, const char *text) {
  Value value = {.text = *text ? text : "0",
                 .binding = BINDS_WHOLE,
                 .sign = gives == GIVES_NUMBER ? ANY_SIGN : NOT_NEGATIVE,
                 .is_truth = gives == GIVES_TRUTH};
  for (int i = 0; i < call.count; i++)
    value = skm_js_from(call.translator, value, call.arguments[i]);
  if (gives == GIVES_NOTHING) {
    value.nan = "true";
    value.acts = true;
  }
  return value;
}

static const char *fill(Call call, const char *pattern) {
  Draft *draft = call.translator->draft;
  Text text = {0};
  for (const char *at = pattern; *at; at++) {
    if (*at == '@') {
      skm_add(draft, &text, "%s", call.who);
    } else if (*at != '$') {
      skm_add_bytes(draft, &text, at, 1);
    } else if (*++at != '*') {
      skm_add(draft, &text, "%s", skm_js_text(call.translator, call.arguments[*at - '1'], BINDS_SUM));
    } else {
      for (int i = 0; i < call.count; i++)
        skm_add(draft, &text, "%s%s", i ? ", " : "", call.arguments[i].text);
    }
  }
  return text_of(text);
}

static Value unknown(Call call) {
  Draft *draft = call.translator->draft;
  const char *name = skm_one_line(draft, skm_join(draft, call.who, ".", call.name), LONGEST_NAME);
  return skm_js_fault(call.translator,
                      skm_say(draft, "%s%s is not known", name, call.count == PROPERTY ? "" : "(...)"));
}

static Value from_phrases(Call call, const Phrase *phrases) {
  for (const Phrase *phrase = phrases; phrase->name; phrase++) {
    if (strcmp(phrase->name, call.name) != 0 ||
        (phrase->count == ANY_COUNT ? call.count < 1 : phrase->count != call.count))
      continue;
    call.translator->game->counts_tp |= strstr(phrase->text, "@.tp") != NULL;
    return give(call, phrase->gives, fill(call, phrase->text));
  }
  return unknown(call);
}

static bool is(Call call, const char *name, int count) {
  return strcmp(call.name, name) == 0 && call.count == count;
}

/* The first argument, if it is written as a whole number below `limit`; else SKM_NONE. */
static int id_in(Call call, int limit) {
  if (call.count < 1 || !call.arguments[0].is_literal)
    return SKM_NONE;
  double id = call.arguments[0].number;
  return id == floor(id) && id < limit ? (int)id : SKM_NONE;
}

static int find_word(const char *const *words, int count, const char *word) {
  for (int i = 0; i < count; i++)
    if (strcmp(words[i], word) == 0)
      return i;
  return SKM_NONE;
}

static Value parameter(Call call, int param) {
  const Game *game = call.translator->game;
  Value value = give(call, GIVES_COUNT, skm_rm_param(game, call.who, param));
  value.sign = skm_rm_limit(game, 0, param, true) > 0 ? POSITIVE : NOT_NEGATIVE;
  return value;
}

static Value trait(Call call, TraitCode code, int id) {
  return give(call, GIVES_NUMBER, skm_rm_stat_or_usual(call.translator->game, call.who, code, id));
}

/* Enemies have no level. */
static Value level(Call call) {
  const Skill *skill = call.translator->skill;
  Value value = give(call, GIVES_COUNT, fill(call, "@.level"));
  if (call.who[0] == 'b' || skill->by_enemies || skill->is_attack)
    value.nan = fill(call, "not @.is_hero");
  return value;
}

static Value fighter_property(Call call) {
  static const char *const ex_params[] = {"hit", "eva", "cri", "cev", "mev",
                                          "mrf", "cnt", "hrg", "mrg", "trg"};
  static const char *const sp_params[] = {"tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr"};
  call.name +=
      call.name[0] == '_' && find_word((const char *[]){"_hp", "_mp", "_tp", "_level"}, 4, call.name) >= 0;
  for (int param = 0; param < PARAMS; param++)
    if (strcmp(call.name, skm_rm_param_name(param)) == 0)
      return parameter(call, param);
  int ex = find_word(ex_params, EX_PARAMS, call.name), sp = find_word(sp_params, SP_PARAMS, call.name);
  if (ex != SKM_NONE)
    return trait(call, TRAIT_EX_PARAM, ex);
  if (sp != SKM_NONE)
    return trait(call, TRAIT_SP_PARAM, sp);
  return is(call, "level", PROPERTY) ? level(call) : from_phrases(call, fighter_phrases);
}

static const char *buff_test(Call call, int param, bool is_up) {
  const Game *game = call.translator->game;
  return game->is_buffed[param]
             ? skm_say(game->draft, "has(%s, %s)", call.who, skm_rm_buff_status(game, param, is_up))
             : "false";
}

/* The methods whose first argument is a parameter's number. */
static Value parameter_method(Call call, int param) {
  Game *game = call.translator->game;
  if (is(call, "param", 1))
    return parameter(call, param);
  if (is(call, "isBuffAffected", 1) || is(call, "isDebuffAffected", 1))
    return give(call, GIVES_TRUTH, buff_test(call, param, is(call, "isBuffAffected", 1)));
  if (is(call, "addBuff", 2) || is(call, "addDebuff", 2)) {
    const char *turns = call.arguments[1].is_literal && call.arguments[1].number <= LARGEST_ID
                            ? call.arguments[1].text
                            : fill(call, "clamp($2, 1, 9999)");
    return give(call, GIVES_NOTHING, skm_rm_buff(game, call.who, param, is(call, "addBuff", 2), turns));
  }
  return from_phrases(call, fighter_phrases);
}

static Value fighter_method(Call call) {
  Game *game = call.translator->game;
  int id = id_in(call, LARGEST_ID + 1);
  if (is(call, "isGuard", 0))
    return give(
        call, GIVES_TRUTH,
        skm_say(game->draft, "(%s and can_move(%s))", trait(call, TRAIT_FLAG, FLAG_GUARD).text, call.who));
  if (id == SKM_NONE)
    return from_phrases(call, fighter_phrases);
  if (is(call, "isStateAffected", 1))
    return give(call, GIVES_TRUTH, skm_rm_has_state(game, call.who, id));
  if (is(call, "addState", 1))
    return give(call, GIVES_NOTHING,
                skm_rm_add_state(game, call.who, id, call.translator->skill->heading.title));
  if (is(call, "removeState", 1))
    return give(call, GIVES_NOTHING, skm_rm_remove_state(game, call.who, id));
  if (is(call, "elementRate", 1) || is(call, "stateRate", 1))
    return trait(call, is(call, "elementRate", 1) ? TRAIT_ELEMENT_RATE : TRAIT_STATE_RATE, id);
  return id < PARAMS ? parameter_method(call, id) : from_phrases(call, fighter_phrases);
}

static Value global(Call call) {
  Translator *translator = call.translator;
  int id = id_in(call, LARGEST_ID + 1);
  if (is(call, "Math.pow", 2))
    return skm_js_binary(translator, "**", call.arguments[0], call.arguments[1]);
  if (is(call, "Math.sqrt", 1) && call.arguments[0].sign != ANY_SIGN)
    return give(call, GIVES_COUNT, fill(call, "sqrt($*)"));
  if (is(call, "Math.sqrt", 1))
    return skm_js_binary(translator, "**", call.arguments[0], skm_js_number(translator, 0.5));
  if (is(call, "$gameVariables.value", 1) && id != SKM_NONE)
    return give(call, GIVES_NUMBER, skm_rm_setting(translator->game, "variable", id));
  if (is(call, "$gameSwitches.value", 1) && id != SKM_NONE)
    return give(call, GIVES_TRUTH,
                skm_say(translator->draft, "(%s != 0)", skm_rm_setting(translator->game, "switch", id)));
  return from_phrases(call, global_phrases);
}

Value skm_js_name(Translator *translator, const char *name, const Value *arguments, int count) {
  Call call = {translator, NULL, name, arguments, count};
  if (strncmp(name, "a.", 2) != 0 && strncmp(name, "b.", 2) != 0)
    return global(call);
  call.who = name[0] == 'a' ? "a" : "b";
  call.name += 2;
  return count == PROPERTY ? fighter_property(call) : fighter_method(call);
}

/* Unlike $gameVariables.value, `v` has no number for a variable that was never set. 0 stands for that. */
Value skm_js_variable(Translator *translator, Value index) {
  Value value = global((Call){translator, NULL, "$gameVariables.value", &index, 1});
  value.nan = skm_say(translator->draft, "%s == 0", value.text);
  return value;
}
