/* The files named on the command line, or standard input, as one run of batches. */
#ifndef COMMON_INPUTS_H
#define COMMON_INPUTS_H

#include "base/slice.h"
#include "common/options.h"
#include "kifu.h"

struct inputs {
    char *const *names;
    size_t count;
    struct slice text;
    size_t current;
    int descriptor;
    kifu_reader *reader;
};

/* What one read gave: KIFU_OK and a batch, or the way in which the file ended. */
struct intake {
    size_t file;
    kifu_status status;
    int error; /* an errno */
};

/* If `text` is present, it is the only input. */
void inputs_open(struct inputs *inputs, const struct options *options, struct slice text);

/* First skips to `first_wanted`, if it is behind. Returns false after the last file. */
bool inputs_read(struct inputs *inputs, size_t first_wanted, kifu_batch *batch,
                 struct intake *intake);

void inputs_close(struct inputs *inputs);

/* Complains if the file ended badly, and returns whether it did. */
bool inputs_failed(const struct inputs *inputs, const struct intake *intake);

/* For a tool whose output is not the records that it read. */
void refuse_overwriting_input(const struct options *options);

#endif
