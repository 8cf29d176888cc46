/* A rule, a position, and then moves or positions, a line each. */
#include "support/notation_laws.h"

static const char *law(struct arena *arena, struct slice lines)
{
    struct header header = {.game = slice_of("octal"), .rule = take_line(&lines)};
    return broken_notation_law(arena, &header, lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    return enforce(law, bytes, length);
}
