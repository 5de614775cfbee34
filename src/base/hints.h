/* Hints to the compiler, for the few places where they were measured to pay. */
#ifndef SKM_BASE_HINTS_H
#define SKM_BASE_HINTS_H

#if defined(__GNUC__)
#define IN_LINE inline __attribute__((always_inline))
#define NOT_IN_LINE __attribute__((noinline)) /* keeps its locals out of a recursive caller's frame */
#define FALL_THROUGH __attribute__((fallthrough))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define IN_LINE inline
#define NOT_IN_LINE
#define FALL_THROUGH (void)0
#define PREFETCH(address) (void)0
#endif

#endif
