/* Compiles only if godot_abi.h agrees with the header that Godot writes. */
#include "../src/godot_abi.h"

#ifdef HAS_GODOT_HEADER
#include <gdextension_interface.h>
#include <stddef.h>

#define SAME(ours, theirs) _Static_assert((size_t)(ours) == (size_t)(theirs), #ours)

SAME(GODOT_INT, GDEXTENSION_VARIANT_TYPE_INT);
SAME(GODOT_STRING, GDEXTENSION_VARIANT_TYPE_STRING);
SAME(GODOT_STRING_NAME, GDEXTENSION_VARIANT_TYPE_STRING_NAME);
SAME(GODOT_BYTES, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
SAME(GODOT_METHOD_NORMAL, GDEXTENSION_METHOD_FLAG_NORMAL);
SAME(GODOT_METHOD_VARARG, GDEXTENSION_METHOD_FLAG_VARARG);
SAME(GODOT_LEVEL_SCENE, GDEXTENSION_INITIALIZATION_SCENE);
SAME(GODOT_TOO_FEW_ARGUMENTS, GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS);
SAME(sizeof(GodotCallError), sizeof(GDExtensionCallError));
SAME(sizeof(GodotProperty), sizeof(GDExtensionPropertyInfo));
SAME(offsetof(GodotProperty, hint_string), offsetof(GDExtensionPropertyInfo, hint_string));
SAME(sizeof(GodotClass), sizeof(GDExtensionClassCreationInfo4));
SAME(offsetof(GodotClass, create), offsetof(GDExtensionClassCreationInfo4, create_instance_func));
SAME(offsetof(GodotClass, destroy), offsetof(GDExtensionClassCreationInfo4, free_instance_func));
SAME(sizeof(GodotMethod), sizeof(GDExtensionClassMethodInfo));
SAME(offsetof(GodotMethod, flags), offsetof(GDExtensionClassMethodInfo, method_flags));
SAME(offsetof(GodotMethod, result), offsetof(GDExtensionClassMethodInfo, return_value_info));
SAME(sizeof(GodotInitialization), sizeof(GDExtensionInitialization));
#endif
