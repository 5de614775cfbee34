/* Assertions guard the library's own invariants, never a user's input. They are compiled in only with the
 * CMake option SKIRMISH_ASSERTIONS, since a released library must not print or exit. */
#ifndef SKM_BASE_ASSERT_H
#define SKM_BASE_ASSERT_H

#ifdef SKM_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#define ASSERTIONS_ON 1
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#define ASSERTIONS_ON 0
#endif

#endif
