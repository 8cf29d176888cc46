/* A board, a position, and then moves or positions, a line each. */
#include "support/notation_laws.h"

enum { MOST_LINKS = 64 };

/* A first line with commas is a list of links. */
static const char *law(struct arena *arena, struct slice lines)
{
    struct slice links[MOST_LINKS];
    struct header header = {.game = slice_of("universe"), .links = links};
    struct slice rest = take_line(&lines);
    for (const char *comma;
         header.link_count < MOST_LINKS && (comma = memchr(rest.start, ',', rest.length));
         rest = slice_between(comma + 1, rest.start + rest.length))
        links[header.link_count++] = slice_between(rest.start, comma);
    header.has_links = header.link_count;
    if (!header.has_links)
        header.board = rest;
    return broken_notation_law(arena, &header, lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    return enforce(law, bytes, length);
}
