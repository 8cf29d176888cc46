#include "support/suite.h"

#include <stdlib.h>

static jmp_buf escape;
static struct arena arena = {.escape = &escape};
struct arena *const test_arena = &arena;

static void release_arena(void)
{
    arena_release(&arena);
}

int main(int argc, char **argv)
{
    /* Only there to end a test that hangs: speed is the benchmarks' business. */
    enum { TIMEOUT_SECONDS = 900 };
    if (setjmp(escape))
        abort();
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, NULL, release_arena);
    add_tests(tests);

    Suite *suite = suite_create(argc ? argv[0] : "tests");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
