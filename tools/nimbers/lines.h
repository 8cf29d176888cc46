/* The table as text, at the speed of a pipe. */
#ifndef NIMBERS_LINES_H
#define NIMBERS_LINES_H

#include "common/output.h"
#include "octal/nimbers/nimbers.h"

/* Writes "heap, tab, value" for the heaps from `first` to before `end`, which are known. */
void write_lines(struct output *output, const struct nimbers *nimbers, uint64_t first,
                 uint64_t end);

#endif
