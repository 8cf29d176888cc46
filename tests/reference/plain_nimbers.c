#include "reference/plain_nimbers.h"

#include <stdlib.h>
#include <string.h>

static void mark_options(const struct octal_rule *rule, const uint32_t *values, size_t heap,
                         bool *restrict reached)
{
    for (size_t taken = 0; taken <= heap && (taken < rule->length || rule->cycle); taken++) {
        unsigned digit = rule_digit(rule, taken);
        size_t left = heap - taken;
        if (digit & VANISH && left == 0)
            reached[0] = true;
        if (digit & REMAIN && left > 0)
            reached[values[left]] = true;
        if (digit & SPLIT)
            for (size_t part = 1; 2 * part + rule->unequal <= left; part++)
                reached[values[part] ^ values[left - part]] = true;
    }
}

uint32_t *plain_nimbers(const struct octal_rule *rule, size_t count)
{
    uint32_t *values = calloc(count + 1, sizeof *values);
    bool *reached = NULL;
    size_t range = 1;
    for (size_t heap = 0; heap < count; heap++) {
        reached = realloc(reached, range + 1);
        if (!values || !reached)
            abort();
        memset(reached, 0, range + 1);
        mark_options(rule, values, heap, reached);
        while (reached[values[heap]])
            values[heap]++;
        if (values[heap] == range)
            range *= 2;
    }
    free(reached);
    return values;
}
