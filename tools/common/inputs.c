#include "common/inputs.h"

#include "common/message.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

void inputs_open(struct inputs *inputs, const struct options *options, struct slice text)
{
    static char *const standard_input[] = {"-"};
    static char *const flags[] = {"the flags"};
    *inputs =
        (struct inputs){.names = text.start ? flags : standard_input, .count = 1, .text = text};
    if (options->operand_count && !text.start) {
        inputs->names = options->operands;
        inputs->count = options->operand_count;
    }
}

static bool is_named_file(const struct inputs *inputs)
{
    return !inputs->text.start && strcmp(inputs->names[inputs->current], "-") != 0;
}

static bool open_current(struct inputs *inputs)
{
    inputs->descriptor =
        is_named_file(inputs) ? open(inputs->names[inputs->current], O_RDONLY) : STDIN_FILENO;
    if (inputs->descriptor >= 0)
        inputs->reader = or_die(inputs->text.start
                                    ? kifu_reader_new_bytes(inputs->text.start, inputs->text.length)
                                    : kifu_reader_new(inputs->descriptor));
    return inputs->reader;
}

void inputs_close(struct inputs *inputs)
{
    if (inputs->reader && is_named_file(inputs))
        close(inputs->descriptor);
    kifu_reader_free(inputs->reader);
    inputs->reader = NULL;
}

bool inputs_read(struct inputs *inputs, size_t first_wanted, kifu_batch *batch,
                 struct intake *intake)
{
    if (inputs->current < first_wanted) {
        inputs_close(inputs);
        inputs->current = first_wanted;
    }
    if (inputs->current == inputs->count)
        return false;
    intake->file = inputs->current;
    intake->status =
        inputs->reader || open_current(inputs) ? kifu_read(inputs->reader, batch) : KIFU_READ_ERROR;
    intake->error = errno;
    if (intake->status == KIFU_NO_MEMORY)
        die_of_memory();
    if (intake->status != KIFU_OK) {
        inputs_close(inputs);
        inputs->current++;
    }
    return true;
}

bool inputs_failed(const struct inputs *inputs, const struct intake *intake)
{
    if (intake->status == KIFU_READ_ERROR)
        complain("cannot read %s: %s", inputs->names[intake->file], strerror(intake->error));
    return intake->status == KIFU_READ_ERROR || intake->status == KIFU_DAMAGED;
}

void refuse_overwriting_input(const struct options *options)
{
    struct stat output;
    struct stat input;
    if (!options->output || stat(options->output, &output) || !S_ISREG(output.st_mode))
        return;
    for (size_t i = 0; i == 0 || i < options->operand_count; i++) {
        const char *name = options->operand_count ? options->operands[i] : "-";
        if (!(strcmp(name, "-") != 0 ? stat(name, &input) : fstat(STDIN_FILENO, &input)) &&
            input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            die_of_usage("-o would overwrite %s, which is an input", options->output);
    }
}
