/* Battles from JSON: objects, or arrays of them, one after another. Jansson would hold a whole array in
 * memory and forget the lines, so this reads the text itself, keeping one record in the window at a time. */
#include "classic/battle.h"

#include "base/format_limits.h"
#include <string.h>

enum { END = -1 };

typedef struct Json {
  Job *job;
  TextStream *input;
  size_t ahead; /* the next byte, counted from the stream's `at` */
  bool in_record;
  bool failed; /* to read; the error is set, and the text seems to end */
} Json;

/* A string's first bytes with its escapes undone, which is enough for any key or number. */
typedef struct JsonWord {
  char text[64];
  size_t size;
} JsonWord;

static int peek(Json *json) {
  TextStream *input = json->input;
  if (input->at + json->ahead == input->window.count && !input->ended && !json->failed)
    json->failed = !skm_stream_fill(input);
  size_t offset = input->at + json->ahead;
  return offset < input->window.count && !json->failed ? (unsigned char)input->window.items[offset] : END;
}

static bool take(Json *json, char byte) {
  bool matches = peek(json) == byte;
  json->ahead += matches;
  return matches;
}

static void let_go(Json *json) {
  json->input->at += json->ahead;
  json->ahead = 0;
}

static void skip_space(Json *json) {
  while (is_white_space((char)peek(json))) {
    json->ahead++;
    if (!json->in_record)
      let_go(json);
  }
}

static bool take_mark(Json *json, char mark) {
  skip_space(json);
  return take(json, mark);
}

static bool blame(Json *json, size_t ahead) {
  return skm_classic_blame(json->job, json->input->at + ahead);
}

static bool fail_expecting(Json *json, const char *what) {
  bool is_cut = peek(json) == END;
  if (json->failed)
    return false;
  size_t offset = json->input->at + json->ahead;
  while (is_cut && offset > 0 && is_white_space(json->input->window.items[offset - 1]))
    offset--;
  return skm_stream_fail(json->input, SKM_BAD_INPUT, offset, "expected %s%s", what,
                         is_cut ? ", but the input ends" : "");
}

static bool is_among(int byte, const char *bytes) {
  return byte > 0 && strchr(bytes, byte);
}

/* escape = `\` (one of "\/bfnrt | `u` hex hex hex hex). Gives `?` for what no key or number holds. */
static bool read_escape(Json *json, int *byte) {
  *byte = '?';
  if (!take(json, 'u')) {
    if (!is_among(peek(json), "\"\\/bfnrt"))
      return fail_expecting(json, "an escape such as \\n or \\\\ after the backslash");
    json->ahead++;
    return true;
  }
  int code = 0;
  for (int i = 0; i < 4; i++, json->ahead++) {
    int digit = peek(json);
    if (!is_among(digit, "0123456789abcdefABCDEF"))
      return fail_expecting(json, "four hexadecimal digits after \\u");
    code = code * 16 + (digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10);
  }
  if (code >= ' ' && code <= '~')
    *byte = code;
  return true;
}

static void add_byte(JsonWord *word, int byte) {
  if (word->size < sizeof word->text)
    word->text[word->size++] = (char)byte;
  else
    word->text[word->size - 1] = '?'; /* so that what is cut short is never read as a number */
}

/* string = `"` (character | escape)* `"`, after its opening quote */
static bool read_string(Json *json, JsonWord *word) {
  word->size = 0;
  while (!take(json, '"')) {
    int byte = peek(json);
    if (byte < ' ' && byte != '\t')
      return fail_expecting(json, "a closing quote");
    json->ahead++;
    if (byte == '\\' && !read_escape(json, &byte))
      return false;
    add_byte(word, byte);
  }
  return true;
}

static bool is_bare(int byte) {
  return (byte >= '0' && byte <= '9') || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') ||
         is_among(byte, "+-.");
}

/* bare = number | `true` | `false` | `null`, or any other word, such as the NaN that some programs write */
static bool read_bare(Json *json, JsonWord *word) {
  for (word->size = 0; is_bare(peek(json)); json->ahead++)
    add_byte(word, peek(json));
  return (word->size > 0 && !json->failed) || fail_expecting(json, "a value");
}

/* key = string `:` */
static bool read_key(Json *json, JsonWord *key) {
  if (!take_mark(json, '"'))
    return fail_expecting(json, "a key in double quotes");
  return read_string(json, key) && (take_mark(json, ':') || fail_expecting(json, "`:` after the key"));
}

/* value = string | bare | `[` (value (`,` value)*)? `]` | `{` (key value (`,` key value)*)? `}` */
static bool skip_value(Json *json, int depth) {
  JsonWord word;
  if (take_mark(json, '"'))
    return read_string(json, &word);
  if (depth >= MOST_NESTING && is_among(peek(json), "{["))
    return skm_stream_fail(json->input, SKM_OVER_LIMIT, json->input->at + json->ahead,
                           "nesting is over the limit of %d", MOST_NESTING);
  bool is_object = take(json, '{');
  if (!is_object && !take(json, '['))
    return read_bare(json, &word);
  char closer = is_object ? '}' : ']';
  if (take_mark(json, closer))
    return true;
  do {
    if ((is_object && !read_key(json, &word)) || !skip_value(json, depth + 1))
      return false;
  } while (take_mark(json, ','));
  return take(json, closer) || fail_expecting(json, is_object ? "`,` or `}`" : "`,` or `]`");
}

/* A number may stand in quotes, as it does when a table was turned into JSON. */
static bool read_value(Json *json, BattleRecord *record, BattleKey key) {
  skip_space(json);
  size_t start = json->ahead;
  JsonWord word;
  if (take(json, '"')) {
    return read_string(json, &word) &&
           (skm_battle_read_value(json->job, record, key, word.text, word.size, '\0') || blame(json, start));
  }
  if (!skip_value(json, 1))
    return false;
  const char *text = json->input->window.items + json->input->at + start;
  size_t size = json->ahead - start;
  bool has_no_potions = key == POTIONS && size == 4 && memcmp(text, "null", size) == 0;
  double value = has_no_potions ? 0 : skm_signed_number(text, size);
  if (!skm_range_check(&skm_battle_ranges[key], value, text, size, &json->job->error))
    return blame(json, start);
  record->values[key] = (int64_t)value;
  return true;
}

/* Sets `*like_potions` to where the key starts, if it may have been meant for pPOT. */
static bool read_member(Json *json, BattleRecord *record, size_t *like_potions) {
  skip_space(json);
  size_t start = json->ahead;
  JsonWord name = {.size = 0};
  if (!read_key(json, &name))
    return false;
  BattleKey key = skm_battle_key(name.text, name.size);
  if (key != BATTLE_KEYS)
    return (skm_battle_add_key(json->job, record, key) || blame(json, start)) &&
           read_value(json, record, key);
  if (skm_battle_resembles_potions(name.text, name.size))
    *like_potions = start;
  return skip_value(json, 1);
}

/* record = `{` (member (`,` member)*)? `}` */
static bool answer_record(Json *json) {
  skip_space(json);
  let_go(json);
  if (!take(json, '{'))
    return fail_expecting(json, "`{` to start a battle");
  json->in_record = true;
  BattleRecord record = {0};
  size_t like_potions = 0;
  if (!take_mark(json, '}')) {
    do {
      if (!read_member(json, &record, &like_potions))
        return false;
    } while (take_mark(json, ','));
    if (!take(json, '}'))
      return fail_expecting(json, "`,` or `}`");
  }
  json->in_record = false;
  if (like_potions && !record.has[POTIONS])
    skm_battle_warn_of_potions(json->job, json->input->at + like_potions);
  return (skm_battle_check_keys(json->job, &record) || blame(json, 0)) &&
         skm_battle_answer(json->job, &record);
}

/* array = `[` (record (`,` record)*)? `]`, after its opening bracket */
static bool answer_array(Json *json) {
  if (take_mark(json, ']'))
    return true;
  do {
    if (!answer_record(json))
      return false;
  } while (take_mark(json, ','));
  return take(json, ']') || fail_expecting(json, "`,` or `]`");
}

/* input = ((record | array) `,`?)* */
bool skm_battle_answer_json(Job *job) {
  Json json = {job, .input = &job->input};
  for (skip_space(&json); peek(&json) != END; skip_space(&json)) {
    let_go(&json);
    if (!(take(&json, '[') ? answer_array(&json) : answer_record(&json)))
      return false;
    take_mark(&json, ',');
  }
  return !json.failed;
}
