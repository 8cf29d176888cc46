/* Writing SVG. Attributes are in single quotes, which JSON leaves alone. */
#ifndef DRAW_SVG_H
#define DRAW_SVG_H

#include "base/text.h"

/* Appends the pattern, with the next of the numbers in place of each @. They get one decimal at
 * most, and a point whatever the locale. */
#define SVG(out, pattern, ...)                                                                     \
    svg_numbers((out), (pattern), (const double[]){__VA_ARGS__},                                   \
                COUNT_OF(((const double[]){__VA_ARGS__})))
void svg_numbers(struct text *out, const char *pattern, const double *numbers, size_t count);

/* A text element; `size` is 0 for that of its class. */
void svg_text(struct text *out, const char *class, double x, double y, double size,
              struct slice text);

/* A generous guess at how wide the text is, as the reader's fonts are not known. */
double svg_text_width(struct slice text, double size);

#endif
