/* The bridge: the public API as named operations that take JSON, so that JavaScript, Python and Godot share
 * one conversion of arguments and results. It is compiled into each binding, and is no part of the library's
 * API.
 *
 * A session holds one loaded fight, and at most one battle of it. One thread at a time may use it. */
#ifndef SKIRMISH_BRIDGE_H
#define SKIRMISH_BRIDGE_H

#include <skirmish/common.h>

#ifdef _WIN32
#define BRIDGE_API __declspec(dllexport)
#else
#define BRIDGE_API SKM_API
#endif

typedef struct Session Session;

/* Asks the host for a file, which it passes to skm_bridge_supply. False if it has none. */
typedef bool (*BridgeReadFn)(void *host, const char *path);

/* Tells the host of a "progress", "notice", "estimate" or "point" in JSON, or of the odds as "text". False
 * cancels the operation. */
typedef bool (*BridgeTellFn)(void *host, const char *kind, const char *json);

/* NULL for want of memory. */
BRIDGE_API Session *skm_bridge_open(BridgeReadFn read, BridgeTellFn tell, void *host);
BRIDGE_API void skm_bridge_close(Session *session);

/* Runs an operation on a JSON object of arguments. The reply is its result, or on failure the error in JSON.
 */
BRIDGE_API skm_status skm_bridge_call(Session *session, const char *operation, const char *arguments);

/* The reply ends with a zero byte, and lasts until the next call. */
BRIDGE_API const char *skm_bridge_reply(const Session *session);
BRIDGE_API size_t skm_bridge_reply_size(const Session *session);

/* Gives the next bytes of the file that is asked for. False if no more are wanted. */
BRIDGE_API bool skm_bridge_supply(Session *session, const char *bytes, size_t size);

#endif
