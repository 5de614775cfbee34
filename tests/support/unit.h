/* cmocka, after the headers that it expects. */
#ifndef SKM_TESTS_UNIT_H
#define SKM_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
