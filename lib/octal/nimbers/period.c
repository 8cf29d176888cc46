#include "octal/nimbers/period.h"

#include "octal/nimbers/repeat.h"

/* How many periods make a whole number of the rule's cycles. */
static uint64_t periods_per_cycle(const struct octal_rule *rule, uint64_t period)
{
    uint64_t times = 1;
    while (rule->cycle && times * period % rule->cycle)
        times++;
    return times;
}

/* Guy and Smith: once n is large, every move from n + p leaves a part that can lose p stones and
 * keep its value, so n + p and n have the same options. With t digits and a preperiod e of at
 * least 1, that holds from n = 2e + p + t; a leading 4 changes nothing. Without splits it holds
 * from n = e + t. A repeating digit may leave only small parts, but then takes so many stones that
 * it can take p fewer, if p is a whole number of cycles: that needs one more p. */
static uint64_t heaps_for_period(const struct takes *takes, const struct period *seen)
{
    const struct octal_rule *rule = takes->rule;
    uint64_t period = seen->period * periods_per_cycle(rule, seen->period);
    uint64_t start = seen->preperiod ? seen->preperiod : 1;
    uint64_t parts = takes->split.count ? 2 : 1;
    return parts * (start + period) + rule->length - 1 + (rule->cycle ? period : 0);
}

/* For a rule without splits, and p a whole number of cycles with saltus s. Let M be the largest
 * value up to the end of the first period. Above M + s, the options of n + p are those of n raised
 * by s. Only the heaps below some B have values up to M + s, and from n = B + t only repeating
 * digits reach them, alike from n and n + p; n has them all, as its own value is larger. */
static uint64_t heaps_for_saltus(const struct takes *takes, const struct table *table,
                                 const struct period *seen)
{
    uint64_t times = periods_per_cycle(takes->rule, seen->period);
    uint64_t period = seen->period * times, saltus = seen->saltus * times;
    uint64_t start = seen->preperiod ? seen->preperiod : 1;
    if (start + period > table->count)
        return start + period;
    uint64_t largest = 0, least = UINT64_MAX;
    for (size_t heap = 0; heap < start + period; heap++) {
        uint64_t value = table_value(table, heap);
        largest = value > largest ? value : largest;
        least = heap >= start && value < least ? value : least;
    }
    uint64_t bound = start + period * ((largest - least) / saltus + 2);
    return bound + takes->rule->length + period;
}

/* A saltus shows as a period of the differences between neighbours. */
static bool find_saltus(const struct table *table, struct period *seen)
{
    struct block block = {.memory = table->block.memory};
    if (table->count < 2 || block_reserve(&block, table->count * sizeof(uint32_t)))
        return false;
    uint32_t *differences = block.bytes;
    for (size_t heap = 1; heap < table->count; heap++)
        differences[heap - 1] = table_value(table, heap) - table_value(table, heap - 1);
    bool found = repeat_find(differences, sizeof *differences, table->count - 1, seen);
    block_release(&block);
    if (!found)
        return false;
    uint32_t first = table_value(table, seen->preperiod);
    uint32_t later = table_value(table, seen->preperiod + seen->period);
    seen->saltus = later - first;
    return later > first;
}

bool period_prove(const struct takes *takes, const struct table *table, struct period *period,
                  size_t *enough)
{
    *enough = 0;
    /* In Grundy's game a part that loses p stones may become equal to the other. */
    if (takes->rule->unequal)
        return false;
    if (repeat_find(table->block.bytes, table->width, table->count, period))
        *enough = heaps_for_period(takes, period);
    else if (takes->rule->cycle && !takes->split.count && find_saltus(table, period))
        *enough = heaps_for_saltus(takes, table, period);
    return *enough && *enough <= table->count;
}
