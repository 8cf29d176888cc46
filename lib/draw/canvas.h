/* A grid of ASCII characters to draw lines and labels on. */
#ifndef DRAW_CANVAS_H
#define DRAW_CANVAS_H

#include "base/text.h"
#include "game/cell.h"

enum ink { INK_PLAIN, INK_FAINT, INK_LARGE, INK_SMALL, INK_PLAYED };

/* Adds `string`, in its colour if `colour`. */
void put_inked(struct text *out, struct slice string, enum ink ink, bool colour);

struct canvas {
    long width, height;
    char *characters;
    uint8_t *inks;
};

struct canvas canvas_new(struct arena *arena, long width, long height);

/* What falls outside the canvas is dropped. */
void canvas_put(struct canvas *canvas, long column, long line, char character, enum ink ink);

/* Leaves out the ends. The middle of a character is at (column, line + 0.5). */
void canvas_line(struct canvas *canvas, struct point from, struct point to);

/* Writes what is drawn, without margins. */
void canvas_write(const struct canvas *canvas, bool colour, struct text *out);

#endif
