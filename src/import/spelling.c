#include "import/spelling.h"

#include "base/number.h"
#include "base/unicode.h"
#include <string.h>

enum { LINE_WIDTH = 110, SHORT_BLOCK = 90, LONGEST_NAME = 60 };

/* What YAML refuses or reads as a line end, and what a terminal would obey. */
static bool is_unprintable(int32_t character) {
  return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
         (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069) ||
         character == 0xFEFF || character == 0xFFFE || character == 0xFFFF;
}

static bool is_printable(int32_t character) {
  return character != ' ' && !is_unprintable(character);
}

static bool is_word_character(int32_t character) {
  return character != '_' && skm_is_name_character(character);
}

/* The runs of characters that `keeps` accepts, with `gap` between them. */
static const char *keep_runs(Draft *draft, const char *text, bool (*keeps)(int32_t), char gap, int most) {
  Text kept = {0};
  bool in_gap = false;
  for (size_t left = strlen(text); left > 0;) {
    int32_t character = 0;
    size_t length = skm_utf8_decode(text, left, &character);
    if (length && keeps(character)) {
      if (most <= 0) {
        skm_add(draft, &kept, "%s", gap == ' ' ? "..." : "");
        break;
      }
      if (in_gap && kept.size) {
        skm_add_bytes(draft, &kept, &gap, 1);
        most--;
      }
      skm_add_bytes(draft, &kept, text, length);
      most--;
    }
    in_gap = !length || !keeps(character);
    text += length ? length : 1;
    left -= length ? length : 1;
  }
  return text_of(kept);
}

const char *skm_one_line(Draft *draft, const char *text, int most) {
  return keep_runs(draft, text, is_printable, ' ', most);
}

const char *skm_key_of(Draft *draft, const char *text) {
  const char *key = skm_name_key(&draft->arena, text, strlen(text));
  if (!key)
    skm_draft_fail(draft, SKM_NO_MEMORY, NOWHERE, "out of memory");
  return key ? key : "";
}

bool skm_take_name(Draft *draft, NameTable *taken, const char *name) {
  return skm_add_name(draft, taken, (Name){name, skm_key_of(draft, name)});
}

/* Whether a name would hide, or be hidden by, a word of the format or of the imported rules. */
static bool is_reserved(const char *key) {
  static const char words[] =
      " a actor again allies amount and attacker b best dealt else enemies fallen_allies false for "
      "heroes if in landed let level monsters nobody not or priority random repeat round self shared source "
      "stacks target then true value who ";
  if (key[0] == 'd' && is_digit(key[1]))
    return true;
  size_t size = strlen(key);
  for (const char *at = strstr(words, key); at; at = strstr(at + 1, key))
    if (at > words && at[-1] == ' ' && at[size] == ' ')
      return true;
  return false;
}

static const char *claim(Draft *draft, NameTable *taken, const char *name, bool is_word, int id) {
  const char *tried = name;
  for (int attempt = 0; !skm_take_name(draft, taken, tried) && !draft->failed; attempt++) {
    const char *number = attempt ? skm_say(draft, "%d_%d", id, attempt + 1) : skm_say(draft, "%d", id);
    tried = skm_say(draft, is_word ? "%s_%s" : "%s (%s)", name, number);
  }
  return tried;
}

/* Whether a side's list would read the name as a count, like `Bat x2`, or as one of several, like `Bat 2`
 * where there is a `Bat`. */
static bool reads_as_counted(Draft *draft, const NameTable *taken, const char *key) {
  const char *last = strrchr(key, '_');
  if (!last)
    return false;
  if ((last[1] == 'x' && is_digit(last[2])) || strstr(key, "_x_"))
    return true;
  return last[1] && !last[1 + strspn(last + 1, "0123456789")] &&
         skm_names_find(taken, skm_say(draft, "%.*s", (int)(last - key), key)) != SKM_NONE;
}

const char *skm_claim_label(Draft *draft, NameTable *taken, const char *wanted, const char *kind, int id) {
  const char *name = skm_one_line(draft, wanted, LONGEST_NAME);
  const char *key = skm_key_of(draft, name);
  if (!key[strspn(key, "_")])
    name = skm_say(draft, "%s #%d", kind, id);
  else if (is_reserved(key) || reads_as_counted(draft, taken, key))
    name = skm_say(draft, "%s (%s %d)", name, kind, id);
  return claim(draft, taken, name, false, id);
}

const char *skm_claim_word(Draft *draft, NameTable *taken, const char *wanted, const char *kind, int id) {
  const char *name = keep_runs(draft, wanted, is_word_character, '_', LONGEST_NAME);
  const char *key = skm_key_of(draft, name);
  if (!key[strspn(key, "_")])
    name = skm_say(draft, "%s_%d", kind, id);
  else if (is_digit(key[0]) || is_reserved(key))
    name = skm_say(draft, "%s_%s", kind, name);
  return claim(draft, taken, name, true, id);
}

/* In a list, the loader takes an open bracket for a formula that a comma has split. */
static bool has_paired_brackets(const char *text) {
  int depth = 0;
  for (; *text && depth >= 0; text++)
    depth += (*text == '(') - (*text == ')');
  return depth == 0;
}

const char *skm_scalar(Draft *draft, const char *text) {
  size_t size = strlen(text);
  bool plain = size > 0 && !strchr("- ", text[0]) && text[size - 1] != ' ' && has_paired_brackets(text);
  for (const char *at = text; *at && plain; at++)
    plain = !strchr("!\"#$%&*,:<=>?@[\\]^`{|}~", *at) && (at > text || *at != '\'');
  if (plain)
    return text;
  Text quoted = {0};
  for (const char *at = text; *at; at++)
    skm_add(draft, &quoted, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
  return skm_say(draft, "\"%s\"", text_of(quoted));
}

void skm_add_indented(Draft *draft, Text *text, int depth, const char *lines) {
  while (*lines) {
    size_t size = strcspn(lines, "\n");
    skm_add(draft, text, "%*s%.*s\n", 2 * depth, "", (int)size, lines);
    lines += size + (lines[size] != '\0');
  }
}

const char *skm_block(Draft *draft, const char *head, const char *body) {
  if (!head || !*body)
    return body;
  if (!strchr(body, '\n') && strlen(head) + strlen(body) <= SHORT_BLOCK)
    return skm_say(draft, "%s { %s }", head, body);
  Text lines = {0};
  skm_add_indented(draft, &lines, 1, body);
  return skm_say(draft, "%s {\n%s}", head, text_of(lines));
}

const char *skm_when(Draft *draft, const char *condition, const char *body) {
  return skm_block(draft, condition ? skm_say(draft, "if %s", condition) : NULL, body);
}

void skm_add_entry(Draft *draft, Text *text, int depth, const char *key, const char *script) {
  if (!script || !*script)
    return;
  bool one_line = !strchr(script, '\n');
  skm_add(draft, text, "%*s%s: %s\n", 2 * depth, "", key, one_line ? script : "|");
  if (!one_line)
    skm_add_indented(draft, text, depth + 1, script);
}

void skm_add_flow(Draft *draft, Text *text, int depth, const char *key, const char *brackets, Text items) {
  if (!items.size)
    return;
  size_t line_start = text->size;
  skm_add(draft, text, "%*s%s: %c", 2 * depth, "", key, brackets[0]);
  size_t margin = text->size - line_start;
  for (const char *item = items.bytes; *item;) {
    size_t size = strcspn(item, "\n");
    if (item > items.bytes && text->size - line_start + size + 3 > LINE_WIDTH) {
      line_start = text->size + 2;
      skm_add(draft, text, ",\n%*s", (int)margin, "");
    } else if (item > items.bytes) {
      skm_add(draft, text, ", ");
    }
    skm_add_bytes(draft, text, item, size);
    item += size + (item[size] != '\0');
  }
  skm_add(draft, text, "%c\n", brackets[1]);
}

void skm_add_section(Draft *draft, Text *text, const char *key, Text entries) {
  if (entries.size)
    skm_add(draft, text, "\n%s:\n%s", key, entries.bytes);
}

void skm_add_omissions(Draft *draft, Text *text, uint32_t first) {
  if (first < draft->omissions.count)
    skm_add(draft, text, "#\n# Left out:\n");
  for (uint32_t i = first; i < draft->omissions.count; i++)
    skm_add(draft, text, "# - %s\n", draft->omissions.names[i].text);
}
