#include "draw/canvas.h"

#include <math.h>

/* Keeps what lies exactly between two characters on one side, whatever the rounding. */
static const double NUDGE = 1e-6;

void put_inked(struct text *out, struct slice string, enum ink ink, bool colour)
{
    static const char *const codes[] = {[INK_FAINT] = "\033[2m",
                                        [INK_LARGE] = "\033[1;32m",
                                        [INK_SMALL] = "\033[1;33m",
                                        [INK_PLAYED] = "\033[1;36m"};
    colour &= ink != INK_PLAIN;
    text_puts(out, colour ? codes[ink] : "");
    text_add(out, string);
    text_puts(out, colour ? "\033[0m" : "");
}

struct canvas canvas_new(struct arena *arena, long width, long height)
{
    size_t size = (size_t)width * (size_t)height;
    return (struct canvas){width, height, memset(arena_alloc(arena, size), ' ', size),
                           ARENA_NEW(arena, uint8_t, size)};
}

void canvas_put(struct canvas *canvas, long column, long line, char character, enum ink ink)
{
    if (column < 0 || column >= canvas->width || line < 0 || line >= canvas->height)
        return;
    canvas->characters[line * canvas->width + column] = character;
    canvas->inks[line * canvas->width + column] = (uint8_t)ink;
}

static void shallow_line(struct canvas *canvas, struct point left, struct point right)
{
    double slope = (right.y - left.y) / (right.x - left.x);
    for (long column = lround(left.x) + 1; column < lround(right.x); column++) {
        double y = left.y + slope * ((double)column - left.x) + NUDGE;
        canvas_put(canvas, column, (long)y, "'-."[(int)((y - floor(y)) * 3)], INK_FAINT);
    }
}

static void steep_line(struct canvas *canvas, struct point top, struct point bottom)
{
    double slant = (bottom.x - top.x) / (bottom.y - top.y);
    const char *stroke = fabs(slant) < 0.4 ? "|" : slant > 0 ? "\\" : "/";
    for (long line = (long)(top.y + 0.5 + NUDGE); (double)line + 0.5 + NUDGE < bottom.y; line++) {
        double x = top.x + slant * ((double)line + 0.5 - top.y);
        canvas_put(canvas, lround(x + NUDGE), line, *stroke, INK_FAINT);
    }
}

void canvas_line(struct canvas *canvas, struct point from, struct point to)
{
    if (fabs(to.x - from.x) > 2.5 * fabs(to.y - from.y))
        shallow_line(canvas, from.x < to.x ? from : to, from.x < to.x ? to : from);
    else if (fabs(to.y - from.y) > NUDGE)
        steep_line(canvas, from.y < to.y ? from : to, from.y < to.y ? to : from);
}

static long indent_of(const struct canvas *canvas, long line)
{
    long column = 0;
    while (column < canvas->width && canvas->characters[line * canvas->width + column] == ' ')
        column++;
    return column;
}

static void write_line(const struct canvas *canvas, long line, long margin, bool colour,
                       struct text *out)
{
    const char *characters = canvas->characters + line * canvas->width;
    const uint8_t *inks = canvas->inks + line * canvas->width;
    long end = canvas->width;
    while (end > margin && characters[end - 1] == ' ')
        end--;
    for (long start = margin, next = margin; start < end; start = next) {
        while (next < end && (inks[next] == inks[start] || characters[next] == ' '))
            next++;
        put_inked(out, slice_between(characters + start, characters + next), inks[start], colour);
    }
    text_putc(out, '\n');
}

void canvas_write(const struct canvas *canvas, bool colour, struct text *out)
{
    long margin = canvas->width;
    long first = canvas->height;
    long last = -1;
    for (long line = 0; line < canvas->height; line++) {
        long indent = indent_of(canvas, line);
        margin = indent < margin ? indent : margin;
        if (indent < canvas->width) {
            first = line < first ? line : first;
            last = line;
        }
    }
    for (long line = first; line <= last; line++)
        write_line(canvas, line, margin, colour, out);
}
