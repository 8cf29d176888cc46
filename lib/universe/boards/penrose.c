/* Penrose's rhombs, by de Bruijn's pentagrid: five families of parallel lines, one rhomb for each
 * crossing. Two rhombs share an edge when their crossings are next to each other on a line. */
#include "universe/boards/tiling.h"

#include <math.h>

enum { FAMILIES = 5 };

/* Line k of family j is where point . axis(j) + OFFSET = k. The same offset for all gives five-fold
 * symmetry, and this one puts a decagon at the centre. No three lines meet. */
static const double OFFSET = 0.8;

/* A rhomb's state: its two families, in clockwise order, then the number of the line in each. */
enum { STATE_FAMILY = 0, STATE_LINE = 2 };

/* Clockwise, the first one 36 degrees from straight up. */
static struct point axis(int family)
{
    double sin36 = sqrt(10 - 2 * sqrt(5)) / 4;
    double sin72 = sqrt(10 + 2 * sqrt(5)) / 4;
    double cos36 = (sqrt(5) + 1) / 4;
    double cos72 = (sqrt(5) - 1) / 4;
    const struct point axes[] = {
        {sin36, -cos36}, {sin72, cos72}, {0, 1}, {-sin72, cos72}, {-sin36, -cos36}};
    return axes[family];
}

static double cross(struct point a, struct point b)
{
    return a.x * b.y - a.y * b.x;
}

/* Where the rhomb's crossing lies among a family's lines. */
static double level(const struct tile *tile, int family)
{
    struct point first = axis(tile->state[STATE_FAMILY]);
    struct point second = axis(tile->state[STATE_FAMILY + 1]);
    return OFFSET + ((tile->state[STATE_LINE] - OFFSET) * cross(axis(family), second) +
                     (tile->state[STATE_LINE + 1] - OFFSET) * cross(first, axis(family))) /
                        cross(first, second);
}

static void rhomb(int family, int line, int other_family, int other_line, struct tile *tile)
{
    if (cross(axis(family), axis(other_family)) < 0) {
        rhomb(other_family, other_line, family, line, tile);
        return;
    }
    *tile = (struct tile){.corner_count = 4, .state = {family, other_family, line, other_line}};
    struct point base = {0, 0};
    for (int j = 0; j < FAMILIES; j++) {
        double steps = j == family ? line : j == other_family ? other_line : ceil(level(tile, j));
        base.x += steps * axis(j).x;
        base.y += steps * axis(j).y;
    }
    struct point a = axis(family);
    struct point b = axis(other_family);
    tile->corners[0] = base;
    tile->corners[1] = (struct point){base.x + a.x, base.y + a.y};
    tile->corners[2] = (struct point){base.x + a.x + b.x, base.y + a.y + b.y};
    tile->corners[3] = (struct point){base.x + b.x, base.y + b.y};
}

static void first(const struct tiling *tiling, struct tile *tile)
{
    (void)tiling;
    rhomb(FAMILIES - 1, 1, 0, 1, tile);
}

/* Follows the line whose axis is parallel to the edge, as far as the next crossing. */
static void across(const struct tiling *tiling, const struct tile *tile, size_t edge,
                   struct tile *next)
{
    (void)tiling;
    int followed = tile->state[STATE_FAMILY + edge % 2];
    int crossed = tile->state[STATE_FAMILY + 1 - edge % 2];
    double sense = edge < 2 ? -1 : 1;
    double least = INFINITY;
    int family = 0;
    double line = 0;
    for (int j = 0; j < FAMILIES; j++) {
        if (j == followed)
            continue;
        double rate = sense * cross(axis(followed), axis(j));
        double now = j == crossed ? tile->state[STATE_LINE + 1 - edge % 2] : level(tile, j);
        double ahead = rate > 0 ? floor(now) + 1 : ceil(now) - 1;
        if ((ahead - now) / rate < least) {
            least = (ahead - now) / rate;
            family = j;
            line = ahead;
        }
    }
    rhomb(followed, tile->state[STATE_LINE + edge % 2], family, (int)line, next);
}

const struct tiling penrose_tiling = {first, across, NULL};
