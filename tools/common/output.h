/* Where a tool's results go. A file is replaced only when all is written, and keeps its mode.
 * Any failure ends the tool with a message and EXIT_TROUBLE. One output is open at a time. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include "base/slice.h"

struct output;

/* Standard output for NULL or "-"; gzip if the name ends in .gz. */
struct output *output_open(const char *path);

/* To rewrite a file in place: gzip if its content is. */
struct output *output_open_in_place(const char *path);

/* Unbuffered: gather small pieces first. */
void output_write(struct output *output, struct slice bytes);

void output_commit(struct output *output);

/* Leaves the old file as it was. */
void output_abandon(struct output *output);

/* Opens, writes and commits. */
void output_all(const char *path, struct slice bytes);

/* For a tool that is about to die; safe in a signal handler. */
void output_remove_unfinished(void);

#endif
