/* Gives GDScript a session of the bridge, as the class SkirmishSession. Its one method is
 *
 *   run(operation: String, json: String, read: Callable, tell: Callable) -> String
 *
 * `read(path)` gives a PackedByteArray or null, and `tell(kind, text)` says whether to go on. The result is
 * the status as one digit, and then the reply. The scripts in addons/skirmish make classes of that. */
#include "bridge.h"
#include "godot_abi.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { RUN_ARGUMENTS = 4 };

static GodotInterface godot;
static void *library;
static GodotValue session_class, parent_class, run_method, call_method, size_method, no_name;

typedef struct GodotSession {
  Session *session;
  atomic_bool busy;
  GodotValue *read, *tell; /* of the call in progress */
} GodotSession;

/* A Variant that holds the text. */
static GodotValue text_variant(const char *text) {
  GodotValue string;
  GodotValue variant;
  godot.string_new_with_utf8_chars(&string, text);
  godot.get_variant_from_type_constructor(GODOT_STRING)(&variant, &string);
  godot.variant_get_ptr_destructor(GODOT_STRING)(&string);
  return variant;
}

/* For the caller to free; NULL for want of memory. */
static char *text_of(const GodotValue *variant) {
  GodotValue string;
  godot.string_new_with_utf8_chars(&string, "");
  godot.variant_stringify(variant, &string);
  int64_t size = godot.string_to_utf8_chars(&string, NULL, 0);
  char *text = calloc((size_t)size + 1, 1);
  if (text)
    godot.string_to_utf8_chars(&string, text, size);
  godot.variant_get_ptr_destructor(GODOT_STRING)(&string);
  return text;
}

/* Calls a method with up to two texts. The result is null if the call fails. */
static GodotValue call_with(GodotValue *variant, const GodotValue *method, const char *const *texts,
                            int count) {
  GodotValue arguments[2];
  for (int i = 0; i < count; i++)
    arguments[i] = text_variant(texts[i]);
  GodotValue result;
  GodotCallError error;
  godot.variant_call(variant, method, (GodotValue *[]){&arguments[0], &arguments[1]}, count, &result, &error);
  for (int i = 0; i < count; i++)
    godot.variant_destroy(&arguments[i]);
  return result;
}

static bool supply(Session *session, GodotValue *variant) {
  int64_t size = 0;
  GodotValue size_variant = call_with(variant, &size_method, NULL, 0);
  godot.get_variant_to_type_constructor(GODOT_INT)(&size, &size_variant);
  if (size == 0)
    return true;
  GodotValue bytes;
  godot.get_variant_to_type_constructor(GODOT_BYTES)(&bytes, variant);
  bool taken = skm_bridge_supply(
      session, (const char *)godot.packed_byte_array_operator_index_const(&bytes, 0), (size_t)size);
  godot.variant_get_ptr_destructor(GODOT_BYTES)(&bytes);
  return taken;
}

static bool read_file(void *host, const char *path) {
  GodotSession *self = host;
  GodotValue content = call_with(self->read, &call_method, &path, 1);
  bool found = godot.variant_get_type(&content) == GODOT_BYTES && supply(self->session, &content);
  godot.variant_destroy(&content);
  return found;
}

static bool tell(void *host, const char *kind, const char *text) {
  GodotSession *self = host;
  GodotValue answer = call_with(self->tell, &call_method, (const char *[]){kind, text}, 2);
  bool goes_on = godot.variant_booleanize(&answer);
  godot.variant_destroy(&answer);
  return goes_on;
}

static GodotValue answer(GodotSession *self, GodotValue *const *arguments) {
  char *operation = text_of(arguments[0]);
  char *json = text_of(arguments[1]);
  char *reply = NULL;
  if (self->session && operation && json) {
    self->read = arguments[2];
    self->tell = arguments[3];
    skm_status status = skm_bridge_call(self->session, operation, json);
    size_t size = skm_bridge_reply_size(self->session);
    if ((reply = malloc(size + 2))) {
      reply[0] = (char)('0' + status);
      memcpy(reply + 1, skm_bridge_reply(self->session), size + 1);
    }
  }
  GodotValue result =
      text_variant(reply ? reply : "5{\"code\": \"no-memory\", \"message\": \"out of memory\"}");
  free(operation);
  free(json);
  free(reply);
  return result;
}

/* Godot passes `result` as null, so it needs no destroying. */
static void run(void *data, void *instance, GodotValue *const *arguments, int64_t count, GodotValue *result,
                GodotCallError *error) {
  (void)data;
  GodotSession *self = instance;
  if (!self || count < RUN_ARGUMENTS) {
    *error = (GodotCallError){.error = GODOT_TOO_FEW_ARGUMENTS, .expected = RUN_ARGUMENTS};
    return;
  }
  bool was_busy = atomic_exchange(&self->busy, true);
  GodotValue reply = was_busy
                         ? text_variant("2{\"code\": \"bad-input\", \"message\": \"the battle is in use\"}")
                         : answer(self, arguments);
  if (!was_busy)
    atomic_store(&self->busy, false);
  godot.variant_new_copy(result, &reply);
  godot.variant_destroy(&reply);
}

static void *create_session(void *class_data, uint8_t notify) {
  (void)class_data;
  (void)notify;
  GodotSession *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->session = skm_bridge_open(read_file, tell, self);
  void *object = godot.classdb_construct_object(&parent_class);
  godot.object_set_instance(object, &session_class, self);
  return object;
}

static void destroy_session(void *class_data, void *instance) {
  (void)class_data;
  GodotSession *self = instance;
  skm_bridge_close(self->session);
  free(self);
}

static const struct {
  GodotValue *value;
  const char *text;
} names[] = {{&session_class, "SkirmishSession"},
             {&parent_class, "RefCounted"},
             {&run_method, "run"},
             {&call_method, "call"},
             {&size_method, "size"},
             {&no_name, ""}};

static void initialize(void *data, int level) {
  (void)data;
  if (level != GODOT_LEVEL_SCENE)
    return;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    godot.string_name_new_with_utf8_chars(names[i].value, names[i].text);
  GodotClass description = {.is_exposed = true, .create = create_session, .destroy = destroy_session};
  godot.classdb_register_extension_class4(library, &session_class, &parent_class, &description);

  GodotValue no_hint;
  godot.string_new_with_utf8_chars(&no_hint, "");
  GodotProperty result = {
      .type = GODOT_STRING, .name = &no_name, .class_name = &no_name, .hint_string = &no_hint};
  GodotMethod method = {.name = &run_method,
                        .call = run,
                        .flags = GODOT_METHOD_NORMAL | GODOT_METHOD_VARARG,
                        .returns = true,
                        .result = &result};
  godot.classdb_register_extension_class_method(library, &session_class, &method);
  godot.variant_get_ptr_destructor(GODOT_STRING)(&no_hint);
}

static void deinitialize(void *data, int level) {
  (void)data;
  if (level != GODOT_LEVEL_SCENE)
    return;
  godot.classdb_unregister_extension_class(library, &session_class);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    godot.variant_get_ptr_destructor(GODOT_STRING_NAME)(names[i].value);
}

static bool find_function(GodotFn (*find)(const char *name), const char *name, void *field) {
  GodotFn function = find(name);
  memcpy(field, (const void *)&function, sizeof function);
  return function != NULL;
}

#define FIND(name) find_function(find, #name, (void *)&godot.name)

BRIDGE_API uint8_t skirmish_godot_start(GodotFn (*find)(const char *name), void *own_library,
                                        GodotInitialization *initialization);

uint8_t skirmish_godot_start(GodotFn (*find)(const char *name), void *own_library,
                             GodotInitialization *initialization) {
  library = own_library;
  *initialization = (GodotInitialization){GODOT_LEVEL_SCENE, NULL, initialize, deinitialize};
  return FIND(string_name_new_with_utf8_chars) && FIND(string_new_with_utf8_chars) &&
         FIND(string_to_utf8_chars) && FIND(packed_byte_array_operator_index_const) &&
         FIND(get_variant_from_type_constructor) && FIND(get_variant_to_type_constructor) &&
         FIND(variant_get_ptr_destructor) && FIND(variant_destroy) && FIND(variant_new_copy) &&
         FIND(variant_get_type) && FIND(variant_booleanize) && FIND(variant_stringify) &&
         FIND(variant_call) && FIND(classdb_construct_object) && FIND(object_set_instance) &&
         FIND(classdb_register_extension_class4) && FIND(classdb_register_extension_class_method) &&
         FIND(classdb_unregister_extension_class);
}
