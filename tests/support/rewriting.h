/* The laws of reading and rewriting, which hold for any bytes at all. The seeded tests and the
 * fuzzer share them. */
#ifndef SUPPORT_REWRITING_H
#define SUPPORT_REWRITING_H

#include "base/text.h"
#include "kifu.h"

typedef void record_action(kifu_record *record, struct text *out);

/* Runs the action on everything in the stream, and returns what it wrote. */
struct slice each_record(struct arena *arena, struct slice stream, record_action *action);

void add_written(kifu_record *record, kifu_form form, struct text *out);

/* `kifu fmt`. */
record_action format_record;

/* NULL, or the law that the stream breaks. */
const char *broken_rewriting_law(struct arena *arena, struct slice stream);

#endif
