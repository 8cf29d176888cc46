#include "octal/nimbers/takes.h"

#include <stdlib.h>

static bool list_takes(struct take_list *list, const struct octal_rule *rule, enum digit_bit bit)
{
    *list = (struct take_list){.stones = malloc(rule->length * sizeof *list->stones)};
    if (!list->stones)
        return false;
    for (uint32_t taken = 0; taken < rule->length; taken++) {
        if (!(rule->digits[taken] & bit))
            continue;
        list->stones[list->count++] = taken;
        if (taken < rule->length - rule->cycle)
            list->fixed++;
    }
    return true;
}

bool takes_open(struct takes *takes, const struct octal_rule *rule)
{
    *takes = (struct takes){.rule = rule};
    if (list_takes(&takes->remain, rule, REMAIN) && list_takes(&takes->split, rule, SPLIT))
        return true;
    takes_close(takes);
    return false;
}

void takes_close(struct takes *takes)
{
    free(takes->remain.stones);
    free(takes->split.stones);
}
