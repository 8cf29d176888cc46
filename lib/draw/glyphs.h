/* The SVG shapes that figures are made of, each drawn about its own origin. page/figure.css gives
 * them their colours; their forms differ too, so that nothing relies on colour alone. */
#ifndef DRAW_GLYPHS_H
#define DRAW_GLYPHS_H

#include "base/text.h"
#include "game/picture.h"

/* In pixels. A pile fits in a circle of PILE_RADIUS, with room for its cell's name. */
enum { PILE_RADIUS = 40, LARGE_RADIUS = 10, SMALL_RADIUS = 5, ROW_HEIGHT = 32, LEGEND_HEIGHT = 24 };

void glyph_name(const char *name, struct point centre, double scale, struct text *out);
void glyph_pile(const struct pile *pile, struct text *out);

/* What the counters and the cross mean. Returns its width. */
double glyph_legend(const struct picture *picture, struct text *out);

/* From the origin to `tip`. */
void glyph_arrow(const struct arrow *arrow, struct point tip, struct text *out);

/* For a move on the spot. */
void glyph_loop(const struct arrow *arrow, struct text *out);

/* The origin is the row's top left corner. Returns its width. */
double glyph_row(const struct stone_row *row, struct arena *scratch, struct text *out);

#endif
