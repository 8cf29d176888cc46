/* A tiling of the plane, known by one tile and by how to step from a tile across an edge. */
#ifndef UNIVERSE_BOARDS_TILING_H
#define UNIVERSE_BOARDS_TILING_H

#include "game/cell.h"

enum { MOST_CORNERS = 12 };

/* Edge i runs clockwise from corner i. */
struct tile {
    struct point corners[MOST_CORNERS];
    size_t corner_count;
    int state[4]; /* the tiling's own */
};

struct tiling {
    /* The first cell of every patch. The patch's centre is the origin. */
    void (*first)(const struct tiling *tiling, struct tile *tile);
    void (*across)(const struct tiling *tiling, const struct tile *tile, size_t edge,
                   struct tile *next);
    const struct prototile *prototiles; /* of a periodic tiling */
};

extern const struct tiling cairo_tiling, penrose_tiling;

enum { SEMIREGULAR_COUNT = 8, MOST_AT_VERTEX = 5 };

struct semiregular {
    uint8_t figure[MOST_AT_VERTEX + 1]; /* the polygons around a vertex, ending in 0 */
    struct tiling tiling;
};

extern const struct semiregular semiregular_tilings[SEMIREGULAR_COUNT];

#endif
