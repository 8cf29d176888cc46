/* A cell of a board, as both its game and the drawing of it know it. */
#ifndef GAME_CELL_H
#define GAME_CELL_H

#include <stdbool.h>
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
    struct point centre; /* if `placed` */
    bool placed;         /* false only on a board of links, for a cell that `at` leaves out */
};

#endif
