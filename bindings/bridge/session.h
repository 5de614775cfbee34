/* What the bridge's operations share. Each operation is a row in a table, and returns false on failure. */
#ifndef SKIRMISH_BRIDGE_SESSION_H
#define SKIRMISH_BRIDGE_SESSION_H

#include "bridge.h"

#include <jansson.h>
#include <skirmish/skirmish.h>

/* Bytes that end with a zero. */
typedef struct ByteBuffer {
  char *bytes;
  size_t size, capacity;
} ByteBuffer;

struct Session {
  BridgeReadFn read;
  BridgeTellFn tell;
  void *host;

  skm_definition *definition; /* NULL if the fight came from a record */
  skm_definition *rival;      /* the second fight of a comparison */
  skm_fight *compiled;
  const skm_fight *fight; /* the match's, or else `compiled` */
  skm_match *match;
  skm_state *loose; /* where the battle stands once no record can tell it: after a save or a written stat */
  skm_trained *trained; /* of the latest call that was given one */
  skm_trained *match_trained;
  skm_grid *grid;
  skm_audit *audit;
  skm_odds_task *task; /* odds in slices; any operation but `more` drops it */
  skm_style task_style;
  bool task_tells_text;
  uint64_t fights_told; /* behind its latest estimate */

  /* Of the call in progress. */
  const char *operation;
  json_t *arguments;
  void *scratch; /* a list of the blocks that last until it ends */
  const skm_writer *sink;
  ByteBuffer reply;
  skm_writer out; /* adds to the reply */
  bool starved;   /* some memory was refused */
  bool cancelled;
  skm_error error;
};

typedef struct BridgeOperation {
  const char *name;
  bool (*run)(Session *session);
  const char *takes; /* the names of its arguments, with a space after each */
} BridgeOperation;

/* Each table ends with a row of zeros. */
extern const BridgeOperation bridge_fight_operations[], bridge_analysis_operations[],
    bridge_battle_operations[], bridge_tool_operations[], bridge_rpgmaker_operations[];

#define BRIDGE_ODDS_ARGUMENTS                                                                                \
  "approach seed fights precision effort max_turns memory threads only_win trained "

/* session.c */

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
bool bridge_refuse(Session *session, const char *format, ...);

/* Frees the work that is planned or under way. */
void bridge_drop_work(Session *session);

/* Zeroed memory that lasts for the call. */
void *bridge_scratch(Session *session, size_t count, size_t size);

/* An skm_include_fn, an skm_progress_fn and an skm_notice_fn that go to the host. Their context is the
 * session. */
bool bridge_include(void *session, const char *path, const skm_writer *sink);
bool bridge_progress(void *session, const char *stage, uint64_t done, uint64_t total);
void bridge_notice(void *context, const skm_error *notice);

/* Passes what was written to the reply on to the host, and empties it. */
bool bridge_tell_reply(Session *session, const char *kind);

/* arguments.c. Each leaves `*value` as it is if the argument is absent or null. */

bool bridge_check_names(Session *session, const json_t *object, const char *takes);
bool bridge_text(Session *session, const char *name, const char **value);
bool bridge_needed_text(Session *session, const char *name, const char **value);
bool bridge_flag(Session *session, const char *name, bool *value);
bool bridge_number(Session *session, const char *name, double *value);
bool bridge_int(Session *session, const char *name, int least, int most, int *value);

/* Also takes digits in a string, since JSON's numbers cannot hold every seed. */
bool bridge_count(Session *session, const char *name, uint64_t least, uint64_t *value);

/* The position of the argument among `words`, which end with NULL. */
bool bridge_word(Session *session, const char *name, const char *const *words, int *value);

typedef struct TextList {
  const char **items;
  size_t count;
} TextList;

bool bridge_texts(Session *session, const char *name, TextList *value);

/* The same for any JSON value. `name` stands in messages. */
bool bridge_as_word(Session *session, const json_t *json, const char *name, const char *const *words,
                    int *value);
bool bridge_as_texts(Session *session, const json_t *json, const char *name, TextList *value);

/* The context of bridge_read_text, which is the function of an skm_reader. */
typedef struct UnreadText {
  const char *bytes;
  size_t size;
} UnreadText;

ptrdiff_t bridge_read_text(void *context, char *bytes, size_t capacity);

bool bridge_odds_options(Session *session, skm_odds_options *options);
bool bridge_style(Session *session, skm_style *style);

/* results.c. Values that are added are taken over, and a NULL one means that memory was refused. */

json_t *bridge_json_text(const char *text); /* null for NULL */
json_t *bridge_json_number(double number);  /* null unless it is finite */
json_t *bridge_json_notice(const skm_error *notice);
json_t *bridge_set(Session *session, json_t *object, const char *key, json_t *value);
json_t *bridge_append(Session *session, json_t *array, json_t *value);

/* Each adds to the reply. */
bool bridge_put(Session *session, const char *text);
bool bridge_put_json(Session *session, json_t *value);

/* fights.c */

extern const char *const bridge_side_names[], *const bridge_tactics_names[];

bool bridge_has_fight(Session *session);
bool bridge_has_definition(Session *session);

/* The number of the thing that the argument `name` names; SKM_NONE if the argument is absent. */
bool bridge_find(Session *session, const char *name, skm_kind kind, int *index);

/* tools.c */

/* Adds an import to the reply, and frees it. */
bool bridge_put_import(Session *session, skm_import *import);

/* battles.c */

/* Where the battle stands; NULL if there is none. */
const skm_state *bridge_state(const Session *session);

/* view.c */

json_t *bridge_view(Session *session, const skm_state *state);

/* Sets `key` to the stats that a fighter has (SKM_NONE: the shared ones), and "hidden" to those that the file
 * keeps from players. */
void bridge_set_stats(Session *session, json_t *object, const char *key, const skm_state *state, int fighter);

/* Adds the events and the story of the latest step to the reply. */
bool bridge_put_step(Session *session, const skm_state *state);

#endif
