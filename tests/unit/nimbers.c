#include "octal/nimbers/nimbers.h"
#include "base/hash.h"
#include "reference/plain_nimbers.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

static const struct budget unlimited = {.deadline = INFINITY, .threads = 1};

START_TEST(random_rules_agree_with_the_plain_loop)
{
    uint64_t seed = (uint64_t)_i;
    uint8_t digits[8] = {random_next(&seed) % 4 ? 0 : SPLIT};
    struct octal_rule rule = {.digits = digits, .length = 2 + random_next(&seed) % 6};
    unsigned allowed = random_next(&seed) % 3 ? 7 : 3;
    for (size_t taken = 1; taken < rule.length; taken++)
        digits[taken] = (uint8_t)(random_next(&seed) & allowed);
    rule.cycle = _i % 2 ? 0 : 1 + random_next(&seed) % (rule.length - 1);
    size_t count = rule.cycle ? 400 : 2000;
    uint32_t *plain = plain_nimbers(&rule, count);
    struct allowance memory = {.limit = SIZE_MAX};
    struct nimbers *nimbers = nimbers_create(&rule, &memory);
    for (size_t heap = 0; heap < count; heap++)
        if (nimbers_extend(nimbers, heap, &unlimited) ||
            nimbers_value(nimbers, heap) != plain[heap])
            ck_abort_msg("heap %zu", heap);
    nimbers_destroy(nimbers);
    ck_assert_uint_eq(memory.used, 0);
    free(plain);
}
END_TEST

START_TEST(nim_has_period_one_and_saltus_one)
{
    struct octal_rule rule = {.digits = (const uint8_t[]){0, 3}, .length = 2, .cycle = 1};
    struct allowance memory = {.limit = 4096};
    struct nimbers *nimbers = nimbers_create(&rule, &memory);
    ck_assert(!nimbers_extend(nimbers, UINT64_MAX, &unlimited));
    ck_assert_mem_eq(nimbers_period(nimbers), (&(struct period){0, 1, 1}), sizeof(struct period));
    nimbers_destroy(nimbers);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_rules_agree_with_the_plain_loop, 0, 600);
    tcase_add_test(tests, nim_has_period_one_and_saltus_one);
}
