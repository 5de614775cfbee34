/* The names that a damage formula may use: those of `a` and `b`, of Math, and of the game. */
#include "import/rpgmaker/javascript.h"
#include <math.h>
#include <string.h>

enum { PROPERTY = SKM_NONE, ANY_COUNT = -2, LONGEST_NAME = 40 };

typedef struct JsCall {
  Translator *translator;
  const char *who; /* "a" or "b", or NULL */
  const char *name;
  const JsValue *arguments;
  int count;
} JsCall;

typedef enum Gives { GIVES_NUMBER, GIVES_COUNT, GIVES_TRUTH, GIVES_NOTHING } Gives;

/* In `text`, `@` is the fighter, `$1` an argument in brackets if need be, and `$*` all the arguments. */
typedef struct JsPhrase {
  const char *name;
  int count;
  Gives gives;
  const char *text;
} JsPhrase;

static const JsPhrase fighter_phrases[] = {{"hp", PROPERTY, GIVES_COUNT, "@.hp"},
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
                                           {0}};

static const JsPhrase global_phrases[] = {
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
    {"$gameTroop.aliveMembers().length", PROPERTY, GIVES_COUNT, "count(monsters)"},
    {"$gameParty.aliveMembers().length", PROPERTY, GIVES_COUNT, "count(heroes)"},
    {"$gameParty.highestLevel", 0, GIVES_COUNT, "level"},
    {"$gameParty.inBattle", 0, GIVES_TRUTH, "true"},
    {0}};

static JsValue give(JsCall call, Gives gives, const char *text) {
  JsValue value = {.text = *text ? text : "0",
                   .binding = BINDS_WHOLE,
                   .sign = gives == GIVES_NUMBER ? ANY_SIGN : NOT_NEGATIVE,
                   .is_truth = gives == GIVES_TRUTH};
  for (int i = 0; i < call.count; i++)
    value = skm_js_from(call.translator, value, call.arguments[i]);
  if (gives == GIVES_NOTHING) {
    value.nan = "true";
    value.acts = *text && !call.translator->snippet.is_estimate;
    value.text = value.acts ? text : "0";
  }
  return value;
}

static const char *fill(JsCall call, const char *pattern) {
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

static JsValue unknown(JsCall call) {
  Draft *draft = call.translator->draft;
  const char *name = skm_one_line(draft, skm_join(draft, call.who, ".", call.name), LONGEST_NAME);
  const char *why = skm_say(draft, "%s%s is not known", name, call.count == PROPERTY ? "" : "(...)");
  if (call.count != PROPERTY && skm_js_is_function(name))
    why = skm_say(draft, "%s cannot be followed with these arguments", name);
  call.translator->unknown = call.translator->unknown ? call.translator->unknown : why;
  return skm_js_number(call.translator, 0);
}

/* Those that have code of their own below. */
static const char *const other_methods[] = {"param",
                                            "isBuffAffected",
                                            "isDebuffAffected",
                                            "addBuff",
                                            "addDebuff",
                                            "isGuard",
                                            "isStateAffected",
                                            "addState",
                                            "removeState",
                                            "elementRate",
                                            "stateRate",
                                            "gainHp",
                                            "gainMp",
                                            "gainTp",
                                            "gainSilentTp",
                                            "setHp",
                                            "setMp",
                                            "setTp",
                                            NULL};
static const char *const other_functions[] = {"Math.pow",
                                              "Math.sqrt",
                                              "$gameVariables.value",
                                              "$gameSwitches.value",
                                              "$gameVariables.setValue",
                                              "$gameSwitches.setValue",
                                              "$gameTroop.turnCount",
                                              NULL};

static bool names_fighter(const char *name) {
  return strncmp(name, "a.", 2) == 0 || strncmp(name, "b.", 2) == 0;
}

bool skm_js_is_function(const char *name) {
  bool is_method = names_fighter(name);
  name += is_method ? 2 : 0;
  for (const JsPhrase *phrase = is_method ? fighter_phrases : global_phrases; phrase->name; phrase++)
    if (phrase->count != PROPERTY && strcmp(phrase->name, name) == 0)
      return true;
  for (const char *const *other = is_method ? other_methods : other_functions; *other; other++)
    if (strcmp(*other, name) == 0)
      return true;
  return false;
}

static JsValue from_phrases(JsCall call, const JsPhrase *phrases) {
  for (const JsPhrase *phrase = phrases; phrase->name; phrase++) {
    if (strcmp(phrase->name, call.name) != 0 ||
        (phrase->count == ANY_COUNT ? call.count < 1 : phrase->count != call.count))
      continue;
    call.translator->game->counts_tp |= strstr(phrase->text, "@.tp") != NULL;
    return give(call, phrase->gives, fill(call, phrase->text));
  }
  return unknown(call);
}

static bool is(JsCall call, const char *name, int count) {
  return strcmp(call.name, name) == 0 && call.count == count;
}

/* The first argument, if it is written as a whole number below `limit`; else SKM_NONE. */
static int id_in(JsCall call, int limit) {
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

static JsValue parameter(JsCall call, int param) {
  const RmGame *game = call.translator->game;
  JsValue value = give(call, GIVES_COUNT, skm_rm_param(game, call.who, param));
  value.sign = skm_rm_limit(game, 0, param, true) > 0 ? POSITIVE : NOT_NEGATIVE;
  return value;
}

static JsValue trait(JsCall call, TraitCode code, int id) {
  return give(call, GIVES_NUMBER, skm_rm_stat_or_usual(call.translator->game, call.who, code, id));
}

/* Enemies have no level. */
static JsValue level(JsCall call) {
  const Skill *skill = call.translator->snippet.skill;
  JsValue value = give(call, GIVES_COUNT, fill(call, "@.level"));
  if (call.who[0] == 'b' || skill->by_enemies || skill->is_attack || skill->is_scripted)
    value.nan = fill(call, "not @.is_hero");
  return value;
}

static JsValue fighter_property(JsCall call) {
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
  if (call.who[0] == 'b' &&
      (is(call, "result().critical", PROPERTY) || is(call, "_result.critical", PROPERTY))) {
    const Snippet *snippet = &call.translator->snippet;
    call.translator->reads_critical = snippet->skill->can_crit && !snippet->is_estimate;
    return give(call, GIVES_TRUTH, call.translator->reads_critical ? "(multiplier > 1)" : "false");
  }
  return is(call, "level", PROPERTY) ? level(call) : from_phrases(call, fighter_phrases);
}

static const char *buff_test(JsCall call, int param, bool is_up) {
  const RmGame *game = call.translator->game;
  return game->is_buffed[param]
             ? skm_say(game->draft, "has(%s, %s)", call.who, skm_rm_buff_status(game, param, is_up))
             : "false";
}

/* The methods whose first argument is a parameter's number. */
static JsValue parameter_method(JsCall call, int param) {
  RmGame *game = call.translator->game;
  if (is(call, "param", 1))
    return parameter(call, param);
  if (is(call, "isBuffAffected", 1) || is(call, "isDebuffAffected", 1))
    return give(call, GIVES_TRUTH, buff_test(call, param, is(call, "isBuffAffected", 1)));
  if (is(call, "addBuff", 2) || is(call, "addDebuff", 2)) {
    const char *turns = call.arguments[1].is_literal && call.arguments[1].number <= (double)LARGEST_ID
                            ? call.arguments[1].text
                            : fill(call, "clamp($2, 1, 9999)");
    return give(call, GIVES_NOTHING, skm_rm_buff(game, call.who, param, is(call, "addBuff", 2), turns));
  }
  return from_phrases(call, fighter_phrases);
}

/* Whether a formula is sure to give a whole number. */
static bool is_whole(JsValue value) {
  const char *text = value.text + (value.text[0] == '-');
  bool is_rounded =
      strncmp(text, "floor(", 6) == 0 || strncmp(text, "round(", 6) == 0 || strncmp(text, "ceil(", 5) == 0;
  if (value.is_literal)
    return value.number == floor(value.number);
  return (is_rounded && value.binding >= BINDS_NEGATION) || !text[strspn(text, "0123456789")];
}

/* gainHp, setMp and their like. */
static JsValue points_method(JsCall call, PointKind points, bool sets) {
  RmGame *game = call.translator->game;
  const char *name = skm_rm_points_name(points);
  game->counts_tp |= points == POINTS_TP && sets;
  game->revives |= points == POINTS_HP;
  game->has_fractions[points] |= !is_whole(call.arguments[0]);
  const char *amount = call.arguments[0].text;
  if (sets)
    amount = skm_say(game->draft, "%s - %s.%s", fill(call, "$1"), call.who, name);
  if (sets && game->has_fractions[points])
    amount = skm_say(game->draft, "%s %c %s.%s_rounding / 720720000", amount, points == POINTS_HP ? '+' : '-',
                     call.who, name);
  bool is_exact = game->has_fractions[points] && (points != POINTS_TP || game->counts_tp);
  return give(call, GIVES_NOTHING,
              skm_say(game->draft, "gain_%s%s(%s, %s)", is_exact ? "exact_" : "", name, call.who, amount));
}

static JsValue fighter_method(JsCall call) {
  static const char *const gains[] = {"gainHp", "gainMp", "gainTp", "gainSilentTp"};
  static const char *const sets[] = {"setHp", "setMp", "setTp"};
  RmGame *game = call.translator->game;
  int gained = find_word(gains, COUNT_OF(gains), call.name), set = find_word(sets, COUNT_OF(sets), call.name);
  if (call.count == 1 && gained != SKM_NONE)
    return points_method(call, gained < POINTS_TP ? (PointKind)gained : POINTS_TP, false);
  if (call.count == 1 && set != SKM_NONE)
    return points_method(call, (PointKind)set, true);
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
    return give(call, GIVES_NOTHING, skm_rm_add_state(game, call.who, id, call.translator->snippet.owner));
  if (is(call, "removeState", 1))
    return give(call, GIVES_NOTHING, skm_rm_remove_state(game, call.who, id));
  if (is(call, "elementRate", 1) || is(call, "stateRate", 1))
    return trait(call, is(call, "elementRate", 1) ? TRAIT_ELEMENT_RATE : TRAIT_STATE_RATE, id);
  return id < PARAMS ? parameter_method(call, id) : from_phrases(call, fighter_phrases);
}

static JsValue setting_change(JsCall call, int id) {
  Translator *translator = call.translator;
  bool is_switch = is(call, "$gameSwitches.setValue", 2);
  const char *stat = skm_rm_writable_setting(translator->game, is_switch ? "switch" : "variable", id);
  if (!stat)
    return give(call, GIVES_NOTHING, "");
  const char *value =
      skm_js_defined(translator, is_switch ? skm_js_test(translator, call.arguments[1]) : call.arguments[1]);
  return give(call, GIVES_NOTHING, skm_say(translator->draft, "set_%s(%s)", stat + strlen("shared."), value));
}

static JsValue global(JsCall call) {
  Translator *translator = call.translator;
  int id = id_in(call, LARGEST_ID + 1);
  if (is(call, "Math.pow", 2))
    return skm_js_binary(translator, "**", call.arguments[0], call.arguments[1]);
  if (is(call, "Math.sqrt", 1) && call.arguments[0].sign != ANY_SIGN)
    return give(call, GIVES_COUNT, fill(call, "sqrt($*)"));
  if (is(call, "Math.sqrt", 1))
    return skm_js_binary(translator, "**", call.arguments[0], skm_js_number(translator, 0.5));
  if (translator->snippet.is_estimate && (is(call, "Math.random", 0) || is(call, "Math.randomInt", 1)))
    return give(call, GIVES_NUMBER, call.count ? fill(call, "(($1 - 1) / 2)") : "0.5");
  if (is(call, "$gameTroop.turnCount", 0))
    return give(call, GIVES_COUNT, skm_rm_turn(translator->game));
  if ((is(call, "$gameVariables.setValue", 2) || is(call, "$gameSwitches.setValue", 2)) && id != SKM_NONE)
    return setting_change(call, id);
  if (is(call, "$gameVariables.value", 1) && id != SKM_NONE)
    return give(call, GIVES_NUMBER, skm_rm_setting(translator->game, "variable", id));
  if (is(call, "$gameSwitches.value", 1) && id != SKM_NONE)
    return give(call, GIVES_TRUTH,
                skm_say(translator->draft, "(%s != 0)", skm_rm_setting(translator->game, "switch", id)));
  return from_phrases(call, global_phrases);
}

JsValue skm_js_name(Translator *translator, const char *name, const JsValue *arguments, int count) {
  JsCall call = {translator, NULL, name, arguments, count};
  if (!names_fighter(name) || !translator->snippet.skill)
    return global(call);
  call.who = name[0] == 'a' ? "a" : "b";
  call.name += 2;
  return count == PROPERTY ? fighter_property(call) : fighter_method(call);
}

/* Unlike $gameVariables.value, `v` has no number for a variable that was never set. 0 stands for that. */
JsValue skm_js_variable(Translator *translator, JsValue index) {
  JsValue value = global((JsCall){translator, NULL, "$gameVariables.value", &index, 1});
  value.nan = skm_say(translator->draft, "%s == 0", value.text);
  return value;
}
