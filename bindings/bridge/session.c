/* Sessions, and the way from a call to its operation and back. */
#include "session.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char no_memory[] = "{\"code\": \"no-memory\", \"message\": \"out of memory\", \"hint\": \"\", "
                                "\"file\": \"\", \"line\": 0, \"column\": 0, \"excerpt\": \"\"}";

static bool add_to_reply(void *context, const char *bytes, size_t size) {
  Session *session = context;
  ByteBuffer *reply = &session->reply;
  if (size >= reply->capacity - reply->size) {
    size_t capacity = 2 * (reply->size + size);
    char *grown = capacity > reply->size + size ? realloc(reply->bytes, capacity) : NULL;
    if (!grown) {
      session->starved = true;
      return false;
    }
    reply->bytes = grown;
    reply->capacity = capacity;
  }
  if (size > 0)
    memcpy(reply->bytes + reply->size, bytes, size);
  reply->size += size;
  reply->bytes[reply->size] = '\0';
  return true;
}

static void clear_reply(Session *session) {
  session->reply.size = 0;
  session->reply.bytes[0] = '\0';
}

Session *skm_bridge_open(BridgeReadFn read, BridgeTellFn tell, void *host) {
  Session *session = malloc(sizeof *session);
  char *bytes = calloc(sizeof no_memory, 1); /* so that this error always fits */
  if (!session || !bytes) {
    free(session);
    free(bytes);
    return NULL;
  }
  *session = (Session){.read = read,
                       .tell = tell,
                       .host = host,
                       .reply = {bytes, 0, sizeof no_memory},
                       .out = {add_to_reply, session}};
  return session;
}

void bridge_drop_work(Session *session) {
  skm_odds_task_free(session->task);
  skm_grid_free(session->grid);
  skm_audit_free(session->audit);
  session->audit = NULL;
  session->task = NULL;
  session->grid = NULL;
}

void skm_bridge_close(Session *session) {
  if (!session)
    return;
  bridge_drop_work(session);
  skm_state_free(session->loose);
  skm_match_free(session->match);
  skm_trained_free(session->trained);
  skm_trained_free(session->match_trained);
  skm_fight_free(session->compiled);
  skm_definition_free(session->definition);
  skm_definition_free(session->rival);
  free(session->reply.bytes);
  free(session);
}

bool bridge_refuse(Session *session, const char *format, ...) {
  char message[sizeof session->error.message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  session->error = (skm_error){.status = SKM_BAD_INPUT};
  skm_text_printable(message, session->error.message, sizeof message);
  return false;
}

typedef union ScratchBlock {
  union ScratchBlock *previous;
  double alignment;
} ScratchBlock;

void *bridge_scratch(Session *session, size_t count, size_t size) {
  ScratchBlock *block = count < SIZE_MAX / 2 / size ? calloc(1, sizeof *block + count * size) : NULL;
  if (!block) {
    session->starved = true;
    return NULL;
  }
  block->previous = session->scratch;
  session->scratch = block;
  return block + 1;
}

static void free_scratch(Session *session) {
  while (session->scratch) {
    ScratchBlock *block = session->scratch;
    session->scratch = block->previous;
    free(block);
  }
}

bool bridge_include(void *context, const char *path, const skm_writer *sink) {
  Session *session = context;
  session->sink = sink;
  bool found = session->read(session->host, path);
  session->sink = NULL;
  if (!found)
    errno = ENOENT;
  return found;
}

bool skm_bridge_supply(Session *session, const char *bytes, size_t size) {
  return session->sink && session->sink->write(session->sink->context, bytes, size);
}

static bool tell(Session *session, const char *kind, const char *json) {
  session->cancelled |= !session->tell(session->host, kind, json);
  return !session->cancelled;
}

bool bridge_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
  char json[200];
  snprintf(json, sizeof json, "{\"stage\": \"%.80s\", \"done\": %.0f, \"total\": %.0f}", stage, (double)done,
           (double)total);
  return tell(context, "progress", json);
}

void bridge_notice(void *context, const skm_error *notice) {
  Session *session = context;
  json_t *json = bridge_json_notice(notice);
  char *text = json_dumps(json, 0);
  if (text)
    tell(session, "notice", text);
  else
    session->starved = true;
  free(text);
  json_decref(json);
}

bool bridge_tell_reply(Session *session, const char *kind) {
  bool goes_on = tell(session, kind, session->reply.bytes);
  clear_reply(session);
  return goes_on;
}

static bool run(Session *session, const char *arguments) {
  static const BridgeOperation *const tables[] = {bridge_battle_operations, bridge_fight_operations,
                                                  bridge_analysis_operations, bridge_tool_operations,
                                                  bridge_rpgmaker_operations};
  json_error_t fault;
  session->arguments = json_loads(arguments, JSON_DECODE_INT_AS_REAL, &fault);
  if (!session->arguments && json_error_code(&fault) == json_error_null_character)
    return bridge_refuse(session, "text cannot hold the character U+0000");
  if (!json_is_object(session->arguments))
    return bridge_refuse(session, "the arguments of `%s` cannot be read: %s", session->operation, fault.text);
  for (size_t i = 0; i < sizeof tables / sizeof(const BridgeOperation *); i++)
    for (const BridgeOperation *row = tables[i]; row->name; row++)
      if (strcmp(row->name, session->operation) == 0)
        return bridge_check_names(session, session->arguments, row->takes) && row->run(session);
  return bridge_refuse(session, "there is no operation `%s`", session->operation);
}

skm_status skm_bridge_call(Session *session, const char *operation, const char *arguments) {
  if (strcmp(operation, "more") != 0) {
    skm_odds_task_free(session->task);
    session->task = NULL;
  }
  session->operation = operation;
  session->starved = session->cancelled = false;
  session->error.status = SKM_OK;
  clear_reply(session);
  bool ok = run(session, arguments) && !session->starved;
  json_decref(session->arguments);
  free_scratch(session);
  if (ok)
    return SKM_OK;

  if (session->cancelled)
    session->error = (skm_error){.status = SKM_CANCELLED, .message = "cancelled"};
  clear_reply(session);
  if (!session->starved && bridge_put_json(session, bridge_json_notice(&session->error)))
    return session->error.status;
  clear_reply(session);
  bridge_put(session, no_memory);
  return SKM_NO_MEMORY;
}

const char *skm_bridge_reply(const Session *session) {
  return session->reply.bytes;
}

size_t skm_bridge_reply_size(const Session *session) {
  return session->reply.size;
}
