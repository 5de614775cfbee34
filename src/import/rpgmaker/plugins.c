/* Reads the names of a project's plugins, and guesses from a name what a plugin or a note tag is about. */
#include "import/rpgmaker/javascript.h"
#include <string.h>

enum { LONGEST_NAME = 40 };

/* `words` has a space after each. */
static bool mentions(const char *key, const char *words) {
  for (; *words; words += strcspn(words, " ") + 1)
    for (const char *at = strchr(key, *words); at; at = strchr(at + 1, *words))
      if (strncmp(at, words, strcspn(words, " ")) == 0)
        return true;
  return false;
}

bool skm_rm_is_cosmetic(Draft *draft, const char *name) {
  return mentions(
      skm_key_of(draft, name),
      "bestiary categor craft drop encyclop price recipe shop actionname actseq combocounter shake weather "
      "anim anchor aftermath background battleback battler_ bgm "
      "bust camera color colour cursor "
      "description display face font gauge help hud icon image layout menu message motion music "
      "offset picture popup portrait result scale shadow sideview sound sprite text transition "
      "visual voice window breath float sv_ setup_action whole_action target_action follow_action "
      "finish_action action_sequence アニメ 画像 表示 ");
}

static bool is_about_battles(Draft *draft, const char *name) {
  return !skm_rm_is_cosmetic(draft, name) &&
         mentions(
             skm_key_of(draft, name),
             "_abs action armor atb attack barrier battle btb buff class combat cooldown coreengine counter "
             "critical ctb damage element enem equip formula guard level otb param party passive regen skill "
             "srpg state stb steal summon target tpb trait troop turn weapon 戦闘 ");
}

typedef struct ScriptToken {
  const char *text; /* without its quotes */
  size_t size;
  bool is_quoted;
} ScriptToken;

/* The next word, string or mark of a JavaScript file; empty and unquoted at its end. */
static ScriptToken next_token(const char **cursor) {
  const char *at = skm_js_skip_blanks(*cursor);
  bool is_quoted = *at && strchr("\"'`", *at);
  size_t size = is_quoted ? skm_js_string_size(at) : skm_js_word_size(at);
  size += size == 0 && *at;
  *cursor = at + size;
  return is_quoted ? (ScriptToken){at + 1, size > 1 ? size - 2 : 0, true} : (ScriptToken){at, size, false};
}

static bool is_token(ScriptToken token, const char *text) {
  return token.size == strlen(text) && strncmp(token.text, text, token.size) == 0;
}

static bool is_mark(ScriptToken token, const char *mark) {
  return !token.is_quoted && is_token(token, mark);
}

/* The file is a script, which editors, formatters and minifiers each lay out in their own way. So this looks
 * only for outermost objects, and in those for `name` and `status`. */
Plugins skm_rm_read_plugins(Draft *draft, const char *script) {
  Plugins plugins = {.are_known = *script != '\0'};
  ScriptToken key = {0}, last = {0}, name = {.text = ""};
  bool is_on = false;
  int depth = 0;
  while (*script) {
    ScriptToken token = next_token(&script);
    if (depth == 1 && is_mark(last, ":") && is_token(key, "name"))
      name = token;
    else if (depth == 1 && is_mark(last, ":") && is_token(key, "status"))
      is_on = is_token(token, "true") || is_mark(token, "1") || (is_mark(token, "!") && *script == '0');
    key = is_mark(token, ":") ? last : key;
    depth += is_mark(token, "{") - (depth > 0 && is_mark(token, "}"));
    if (depth == 0 && is_on) {
      const char *text = skm_one_line(draft, skm_say(draft, "%.*s", (int)name.size, name.text), LONGEST_NAME);
      if (text[strspn(text, "-=_*#/ ")]) /* not a divider */
        skm_add_item(draft, is_about_battles(draft, text) ? &plugins.of_battles : &plugins.others, "\n",
                     text);
      is_on = false;
    }
    last = token;
  }
  return plugins;
}
