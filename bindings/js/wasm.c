/* What the WebAssembly module adds to the bridge: the host's two functions are imports. */
#include "bridge.h"

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))

IMPORT("read") bool host_read(void *host, const char *path);
IMPORT("tell") bool host_tell(void *host, const char *kind, const char *json);

__attribute__((export_name("open"))) Session *open_session(void) {
  return skm_bridge_open(host_read, host_tell, NULL);
}
#endif
