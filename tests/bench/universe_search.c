/* Runs the Universe's solver, or the plain search, on one position, and prints the result and
 * about how many positions that took. 0 threads are one for each core. */
#include "reference/plain_universe.h"
#include "support/universe_setup.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool count_positions(void *context, const char *unit, uint64_t done)
{
    (void)unit;
    *(uint64_t *)context = done;
    return true;
}

static int run_plain(const struct rules *rules, const struct position *position)
{
    struct plain_universe *plain = plain_universe_create(rules);
    unsigned value = plain_universe_solve(plain, position).value;
    printf("%u %zu\n", value, plain_universe_size(plain));
    plain_universe_destroy(plain);
    return EXIT_SUCCESS;
}

static int run_solver(const struct rules *rules, const struct position *position, unsigned want,
                      unsigned threads)
{
    struct allowance memory = {.limit = (size_t)4 << 30};
    uint64_t positions = 0;
    struct budget budget = {INFINITY, threads, count_positions, &positions};
    struct answer answer = {0};
    const struct solving *solving = rules->game->solving;
    struct solver *solver = solving->create(rules, &memory);
    if (!solver)
        return EXIT_FAILURE;
    solving->solve(solver, &(struct query){position, want, .budget = &budget}, &answer);
    solving->destroy(solver);
    printf("%" PRIu64 " %" PRIu64 "\n", want == WANT_VALUE ? answer.value : answer.mover_wins,
           positions);
    return answer.stop ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fprintf(stderr, "usage: %s plain|value|outcome|misere THREADS BOARD START\n", argv[0]);
        return EXIT_FAILURE;
    }
    static jmp_buf escape;
    static struct arena arena = {.escape = &escape};
    if (setjmp(escape))
        return EXIT_FAILURE;
    const struct rules *rules = universe_on(&arena, argv[3], !strcmp(argv[1], "misere"));
    struct position position = universe_position(&arena, rules, argv[4]);
    if (!strcmp(argv[1], "plain"))
        return run_plain(rules, &position);
    long threads = strtol(argv[2], NULL, 10);
    return run_solver(rules, &position, strcmp(argv[1], "value") ? WANT_OUTCOME : WANT_VALUE,
                      (unsigned)(threads ? threads : sysconf(_SC_NPROCESSORS_ONLN)));
}
