/* Each file in tests/unit is one program: it defines add_tests, and main.c does the rest. */
#ifndef SUPPORT_SUITE_H
#define SUPPORT_SUITE_H

#include "base/arena.h"

#include <check.h>

void add_tests(TCase *tests);

/* Emptied after each test. */
extern struct arena *const test_arena;

#endif
