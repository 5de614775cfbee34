/* JavaScript's words, strings and comments. */
#include "import/rpgmaker/javascript.h"
#include <string.h>

size_t skm_js_word_size(const char *text) {
  bool starts_with_digit = *text >= '0' && *text <= '9';
  return starts_with_digit ? 0
                           : strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$");
}

size_t skm_js_token_size(const char *text) {
  const char *const symbols[] = {"===", "!==", "**", "==", "!=", "<=", ">=", "&&", "||",
                                 "+=",  "-=",  "*=", "/=", "++", "--", "<<", ">>", "=>"};
  for (size_t i = 0; i < COUNT_OF(symbols); i++)
    if (strncmp(text, symbols[i], strlen(symbols[i])) == 0)
      return strlen(symbols[i]);
  return skm_js_word_size(text) ? skm_js_word_size(text) : *text != '\0';
}

size_t skm_js_string_size(const char *text) {
  size_t size = 1;
  while (text[size] && text[size] != text[0])
    size += text[size] == '\\' && text[size + 1] ? 2 : 1;
  return size + (text[size] != '\0');
}

const char *skm_js_skip_blanks(const char *text) {
  for (const char *before = NULL; text != before;) {
    before = text;
    text += strspn(text, " \t\r\n");
    if (strncmp(text, "//", 2) == 0) {
      text += strcspn(text, "\n");
    } else if (strncmp(text, "/*", 2) == 0) {
      const char *end = strstr(text + 2, "*/");
      text = end ? end + 2 : text + strlen(text);
    } else if (strncmp(text, "\xE3\x80\x80", 3) == 0) { /* the space of Japanese keyboards */
      text += 3;
    }
  }
  return text;
}

static bool starts_harmless_call(const char *text) {
  static const char *const of_fighters[] = {"startAnimation", "startDamagePopup", "requestEffect",
                                            "requestMotion",  "perform",          "clearResult",
                                            "setBattlerImage"};
  static const char *const of_game[] = {"console.",
                                        "AudioManager.",
                                        "SoundManager.",
                                        "$gameTemp.requestAnimation",
                                        "$gameScreen.",
                                        "$gameMessage.",
                                        "BattleManager._logWindow."};
  bool has_fighter = (text[0] == 'a' || text[0] == 'b') && text[1] == '.';
  const char *const *starts = has_fighter ? of_fighters : of_game;
  for (size_t i = 0; i < (has_fighter ? COUNT_OF(of_fighters) : COUNT_OF(of_game)); i++)
    if (strncmp(text + (has_fighter ? 2 : 0), starts[i], strlen(starts[i])) == 0)
      return true;
  return false;
}

const char *skm_js_skip_harmless_call(const char *text) {
  if (!starts_harmless_call(text))
    return NULL;
  while (*text == '.' || skm_js_word_size(text))
    text += skm_js_token_size(text);
  if (*text != '(')
    return NULL;
  for (int depth = 0; *text;) {
    depth += (*text == '(') - (*text == ')');
    text += strchr("\"'`", *text) ? skm_js_string_size(text) : 1;
    if (depth == 0)
      return text;
  }
  return NULL;
}
