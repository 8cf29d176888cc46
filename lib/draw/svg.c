#include "draw/svg.h"

#include "base/escape.h"

#include <math.h>

void svg_numbers(struct text *out, const char *pattern, const double *numbers, size_t count)
{
    for (const char *place; count-- && (place = strchr(pattern, '@')); pattern = place + 1) {
        text_add(out, slice_between(pattern, place));
        /* The offset keeps the many exact halves away from the mercy of rounding. */
        double tenths = floor(*numbers++ * 10 + 0.5001);
        uint64_t size = (uint64_t)fabs(tenths);
        if (tenths < 0)
            text_putc(out, '-');
        text_number(out, size / 10);
        if (size % 10) {
            text_putc(out, '.');
            text_number(out, size % 10);
        }
    }
    text_puts(out, pattern);
}

void svg_text(struct text *out, const char *class, double x, double y, double size,
              struct slice text)
{
    text_puts(out, "<text class='");
    text_puts(out, class);
    SVG(out, size > 0 ? "' x='@' y='@' font-size='@'>" : "' x='@' y='@'>", x, y, size);
    escape_markup(out, text);
    text_puts(out, "</text>");
}

double svg_text_width(struct slice text, double size)
{
    double extra = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.start[i];
        if (byte && strchr("MWmw@%", byte))
            extra += 0.35;
        else if ((byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9'))
            extra += 0.1;
    }
    return ((double)terminal_width(text) * 0.56 + extra) * size;
}
