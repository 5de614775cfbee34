/* The few parts of Godot's extension interface that the add-on uses, as of Godot 4.4. Godot keeps them binary
 * compatible, and declaring them here lets the add-on build without Godot. `godot
 * --dump-gdextension-interface` writes the whole header, against which `.ci/run godot` checks these layouts.
 */
#ifndef SKIRMISH_GODOT_ABI_H
#define SKIRMISH_GODOT_ABI_H

#include <stdint.h>

enum { GODOT_INT = 2, GODOT_STRING = 4, GODOT_STRING_NAME = 21, GODOT_BYTES = 29 };
enum { GODOT_METHOD_NORMAL = 1, GODOT_METHOD_VARARG = 16 };
enum { GODOT_LEVEL_SCENE = 2 };
enum { GODOT_TOO_FEW_ARGUMENTS = 4 };

/* Room for a Variant or for any built-in type, also where Godot is built with doubles. */
typedef struct GodotValue {
  uint64_t opaque[5];
} GodotValue;

typedef struct GodotCallError {
  int error;
  int32_t argument, expected;
} GodotCallError;

typedef struct GodotProperty {
  int type;
  GodotValue *name, *class_name;
  uint32_t hint;
  GodotValue *hint_string;
  uint32_t usage;
} GodotProperty;

typedef struct GodotClass {
  uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
  void *unused_before[12];
  void *(*create)(void *class_data, uint8_t notify);
  void (*destroy)(void *class_data, void *instance);
  void *unused_after[5];
} GodotClass;

typedef struct GodotMethod {
  GodotValue *name;
  void *data;
  void (*call)(void *data, void *instance, GodotValue *const *arguments, int64_t count, GodotValue *result,
               GodotCallError *error);
  void *typed_call;
  uint32_t flags;
  uint8_t returns;
  GodotProperty *result;
  int result_metadata;
  uint32_t argument_count;
  void *arguments, *arguments_metadata;
  uint32_t default_count;
  void *defaults;
} GodotMethod;

typedef struct GodotInitialization {
  int least_level;
  void *data;
  void (*initialize)(void *data, int level);
  void (*deinitialize)(void *data, int level);
} GodotInitialization;

typedef void (*GodotFn)(void);
typedef void (*GodotConvertFn)(void *to, void *from);
typedef void (*GodotDestroyFn)(GodotValue *value);

/* Each field has the name by which Godot is asked for it. */
typedef struct GodotInterface {
  void (*string_name_new_with_utf8_chars)(GodotValue *name, const char *text);
  void (*string_new_with_utf8_chars)(GodotValue *string, const char *text);
  int64_t (*string_to_utf8_chars)(const GodotValue *string, char *text, int64_t capacity);
  const uint8_t *(*packed_byte_array_operator_index_const)(const GodotValue *bytes, int64_t index);
  GodotConvertFn (*get_variant_from_type_constructor)(int type);
  GodotConvertFn (*get_variant_to_type_constructor)(int type);
  GodotDestroyFn (*variant_get_ptr_destructor)(int type);
  GodotDestroyFn variant_destroy;
  void (*variant_new_copy)(GodotValue *copy, const GodotValue *variant);
  int (*variant_get_type)(const GodotValue *variant);
  uint8_t (*variant_booleanize)(const GodotValue *variant);
  void (*variant_stringify)(const GodotValue *variant, GodotValue *string);
  void (*variant_call)(GodotValue *variant, const GodotValue *method, GodotValue *const *arguments,
                       int64_t count, GodotValue *result, GodotCallError *error);
  void *(*classdb_construct_object)(const GodotValue *class_name);
  void (*object_set_instance)(void *object, const GodotValue *class_name, void *instance);
  void (*classdb_register_extension_class4)(void *library, const GodotValue *name, const GodotValue *parent,
                                            const GodotClass *description);
  void (*classdb_register_extension_class_method)(void *library, const GodotValue *class_name,
                                                  const GodotMethod *method);
  void (*classdb_unregister_extension_class)(void *library, const GodotValue *class_name);
} GodotInterface;

#endif
