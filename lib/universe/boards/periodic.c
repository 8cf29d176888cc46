/* The Cairo tiling and the eight semiregular ones. In each, a table says which tile lies across
 * each edge of a tile, and which of its own edges it turns to it. */
#include "universe/boards/tiling.h"

#include <math.h>

/* Directions are clockwise from the right, in steps of 15 degrees. */
enum { FULL_TURN = 24 };

struct prototile {
    size_t sides;
    size_t period; /* `across` repeats after this many edges */
    struct {
        int prototile;
        size_t edge;
    } across[5];
    /* For a polygon that is not regular: how much an edge is short of 1, and the turn at its end.
     */
    double shortfall[5];
    int turns[5];
};

enum { STATE_PROTOTILE, STATE_DIRECTION /* of edge 0 */ };

static int turn_after(const struct prototile *shape, size_t edge)
{
    return shape->turns[0] ? shape->turns[edge] : FULL_TURN / (int)shape->sides;
}

/* From square roots, which unlike cos() are rounded alike everywhere. */
static double cosine(int direction)
{
    const double quadrant[] = {
        1, (sqrt(6) + sqrt(2)) / 4, sqrt(3) / 2, sqrt(2) / 2, 0.5, (sqrt(6) - sqrt(2)) / 4, 0};
    int angle = direction % FULL_TURN;
    if (angle > FULL_TURN / 2)
        angle = FULL_TURN - angle;
    return angle > FULL_TURN / 4 ? -quadrant[FULL_TURN / 2 - angle] : quadrant[angle];
}

/* Walks round a tile whose edge `edge` leaves `corner` in `direction`. */
static void trace(const struct tiling *tiling, int prototile, size_t edge, struct point corner,
                  int direction, struct tile *tile)
{
    const struct prototile *shape = &tiling->prototiles[prototile];
    tile->corner_count = shape->sides;
    tile->state[STATE_PROTOTILE] = prototile;
    for (size_t i = 0; i < shape->sides; i++, edge = (edge + 1) % shape->sides) {
        tile->corners[edge] = corner;
        if (edge == 0)
            tile->state[STATE_DIRECTION] = direction % FULL_TURN;
        double length = shape->turns[0] ? 1 - shape->shortfall[edge] : 1;
        corner.x += length * cosine(direction);
        corner.y += length * cosine(direction + FULL_TURN * 3 / 4);
        direction += turn_after(shape, edge);
    }
}

static void across(const struct tiling *tiling, const struct tile *tile, size_t edge,
                   struct tile *next)
{
    const struct prototile *shape = &tiling->prototiles[tile->state[STATE_PROTOTILE]];
    int direction = tile->state[STATE_DIRECTION];
    for (size_t i = 0; i < edge; i++)
        direction += turn_after(shape, i);
    size_t rule = edge % shape->period;
    trace(tiling, shape->across[rule].prototile, shape->across[rule].edge,
          tile->corners[(edge + 1) % shape->sides], direction + FULL_TURN / 2, next);
}

/* The first prototile, centred, with its edge 0 level at the top. */
static void first_regular(const struct tiling *tiling, struct tile *tile)
{
    trace(tiling, 0, 0, (struct point){-0.5, 0}, 0, tile);
    double height = tile->corners[tile->corner_count / 2].y;
    trace(tiling, 0, 0, (struct point){-0.5, -height / 2}, 0, tile);
}

/* The pentagon that stands on the central edge. */
static void first_pentagon(const struct tiling *tiling, struct tile *tile)
{
    double half = (1 - tiling->prototiles[0].shortfall[0]) / 2;
    trace(tiling, 0, 0, (struct point){half, 0}, FULL_TURN / 2, tile);
}

/* The dual of 3.3.4.3.4. Its short edge, of length sqrt(3) - 1, joins two three-way corners. */
static const struct prototile pentagon[] = {{.sides = 5,
                                             .period = 5,
                                             .across = {{0, 0}, {0, 2}, {0, 1}, {0, 4}, {0, 3}},
                                             .shortfall = {0.26794919243112270647},
                                             .turns = {4, 6, 4, 6, 4}}};

const struct tiling cairo_tiling = {first_pentagon, across, pentagon};

#define REGULAR(corners, repeat, ...)                                                              \
    {                                                                                              \
        .sides = (corners), .period = (repeat), .across = { __VA_ARGS__ }                          \
    }

static const struct prototile snub_hexagonal[] = {
    REGULAR(6, 1, {1, 0}), REGULAR(3, 3, {0, 0}, {1, 1}, {2, 0}), /* beside a hexagon */
    REGULAR(3, 1, {1, 2}),                                        /* among triangles */
};
static const struct prototile elongated_triangular[] = {
    REGULAR(4, 2, {1, 0}, {0, 1}),
    REGULAR(3, 3, {0, 0}, {1, 1}, {1, 2}),
};
static const struct prototile snub_square[] = {
    REGULAR(4, 1, {2, 1}),
    REGULAR(4, 1, {2, 2}), /* tilted the other way */
    REGULAR(3, 3, {2, 0}, {0, 0}, {1, 0}),
};
static const struct prototile rhombitrihexagonal[] = {
    REGULAR(6, 1, {1, 0}),
    REGULAR(4, 2, {0, 0}, {2, 0}),
    REGULAR(3, 1, {1, 1}),
};
static const struct prototile trihexagonal[] = {
    REGULAR(6, 1, {1, 0}),
    REGULAR(3, 1, {0, 0}),
};
static const struct prototile truncated_hexagonal[] = {
    REGULAR(12, 2, {0, 0}, {1, 0}),
    REGULAR(3, 1, {0, 1}),
};
static const struct prototile truncated_trihexagonal[] = {
    REGULAR(12, 2, {1, 0}, {2, 0}),
    REGULAR(4, 2, {0, 0}, {2, 1}),
    REGULAR(6, 2, {0, 1}, {1, 1}),
};
static const struct prototile truncated_square[] = {
    REGULAR(8, 2, {0, 0}, {1, 0}),
    REGULAR(4, 1, {0, 1}),
};

const struct semiregular semiregular_tilings[SEMIREGULAR_COUNT] = {
    {{3, 3, 3, 3, 6}, {first_regular, across, snub_hexagonal}},
    {{3, 3, 3, 4, 4}, {first_regular, across, elongated_triangular}},
    {{3, 3, 4, 3, 4}, {first_regular, across, snub_square}},
    {{3, 4, 6, 4}, {first_regular, across, rhombitrihexagonal}},
    {{3, 6, 3, 6}, {first_regular, across, trihexagonal}},
    {{3, 12, 12}, {first_regular, across, truncated_hexagonal}},
    {{4, 6, 12}, {first_regular, across, truncated_trihexagonal}},
    {{4, 8, 8}, {first_regular, across, truncated_square}},
};
