/* Machine output: the same fields as a JSON object a line, or as TSV under a header. */
#ifndef COMMON_ROWS_H
#define COMMON_ROWS_H

#include "base/text.h"

/* The formats of most tools, in the order of `row_formats`. */
enum row_format { FORMAT_TEXT, FORMAT_TSV, FORMAT_JSON };
extern const char *const row_formats[];

/* Start with `struct row row = {.out = out, .format = format, .names = names};`, and give the
 * fields in the order of their names. NULL is null, or empty in TSV. */
struct row {
    struct text *out;
    enum row_format format;
    const char *const *names;
    size_t filled;
};

void row_text(struct row *row, const char *text);
void row_count(struct row *row, uint64_t count);

/* A number or a boolean, already spelled. A whole number above 2^53 becomes a string. */
void row_literal(struct row *row, const char *literal);

/* Items that each end in a newline: a JSON array, or joined by commas. */
void row_list(struct row *row, const char *items, bool are_numbers);

void row_end(struct row *row);

/* The line of names, if the format has one. */
void rows_header(struct text *out, enum row_format format, const char *const *names, size_t count);

#endif
