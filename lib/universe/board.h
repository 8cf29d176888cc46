/* A board: named cells, which of them are adjacent, and where they lie. */
#ifndef UNIVERSE_BOARD_H
#define UNIVERSE_BOARD_H

#include <stddef.h>
#include <stdint.h>

/* y grows downwards. */
struct point {
    double x, y;
};

struct cell {
    const char *name;
    const uint16_t *neighbours; /* rising */
    size_t neighbour_count;
    const struct point *corners; /* clockwise; none on a board of links */
    size_t corner_count;
    struct point centre; /* unless the layout is LAYOUT_NONE */
};

enum layout {
    LAYOUT_SQUARE, /* and line */
    LAYOUT_HEX,
    LAYOUT_TRIANGLE,
    LAYOUT_PATCH,  /* cairo, penrose, tiling */
    LAYOUT_PLACED, /* links, with every cell in `at` */
    LAYOUT_NONE    /* links alone */
};

struct board {
    const struct cell *cells; /* in the board's order; those left out by `without` are not here */
    size_t cell_count;
    enum layout layout;
};

#endif
