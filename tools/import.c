/* kifu import: the text of a published game becomes a record. */
#include "import/import.h"
#include "common/inputs.h"
#include "common/output.h"
#include "import/header.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static enum exit_status import_file(const struct import_settings *settings, const char *path,
                                    struct output *output, bool *wrote)
{
    bool is_input = strcmp(path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY);
    struct arena arena = TOOL_ARENA;
    struct text record = {.arena = &arena};
    struct text diagnostics = {.arena = &arena};
    struct source *source =
        descriptor < 0 ? NULL : source_open(&arena, descriptor, (struct slice){0});
    enum exit_status status =
        source ? import_text(settings, source, path, &record, &diagnostics) : EXIT_TROUBLE;
    if (status == EXIT_TROUBLE)
        complain("%s: %s", path, strerror(errno));
    fputs(text_string(&diagnostics), stderr);
    output_write(output, text_slice(&record));
    *wrote = record.length > 0;
    source_close(source);
    if (!is_input && descriptor >= 0)
        close(descriptor);
    arena_release(&arena);
    return status;
}

static enum exit_status import_files(const struct import_settings *settings,
                                     const struct options *options)
{
    struct output *output = output_open(options->output);
    enum exit_status status = EXIT_FINE;
    bool complete = true;
    for (size_t i = 0; i == 0 || i < options->operand_count; i++) {
        bool wrote;
        const char *path = options->operand_count ? options->operands[i] : "-";
        status = worse_status(status, import_file(settings, path, output, &wrote));
        complete &= wrote;
    }
    (complete ? output_commit : output_abandon)(output);
    return status;
}

static void choose_form(struct import_settings *settings, const char *form, const char *pattern)
{
    static const char *const forms[] = {"positions", "moves", "pins", NULL};
    if (form && pattern)
        die_of_usage("give --as or --pattern, not both");
    settings->form = pattern ? FORM_PATTERN : FORM_POSITIONS;
    if (form)
        settings->form = (enum import_form)choose("as", form, forms);
    if (settings->form == FORM_MOVES && !settings->start.start)
        die_of_usage("--as moves needs --start");
    if (settings->form == FORM_PINS && !settings->heap_rules)
        die_of_usage("--as pins is for games of heaps");
    if (settings->heaps && (settings->form != FORM_POSITIONS || !settings->heap_rules))
        die_of_usage("--heaps is for rows of heap sizes, which --as positions reads");
    if (settings->heap_names.start && !pattern)
        die_of_usage("--heap-names is for a --pattern with the group 'heap'");
}

static const char *parse_heaps(const char *text, void *target)
{
    return parse_count(text, target) || !*(uint64_t *)target ? "a count from 1, such as 3" : NULL;
}

int main(int argc, char **argv)
{
    struct arena arena = TOOL_ARENA;
    struct import_settings settings = {0};
    struct slice players[2] = {{0}};
    struct text tags = {.arena = &arena};
    const char *form = NULL, *source = NULL, *heap_names = NULL, *result = NULL;
    const struct flag flags[] = {
        {"as", 0, "FORM", parse_text, &form, "positions (default), moves or pins"},
        {"pattern", 0, "REGEX", parse_text, &source, "one entry a match, by its named groups"},
        {"heaps", 0, "N", parse_heaps, &settings.heaps, "only a row's first N numbers are heaps"},
        {"heap-names", 0, "LIST", parse_text, &heap_names, "what the group 'heap' calls them"},
        {"any-order", 0, NULL, parse_switch, &settings.any_order, "heaps may change places"},
        {"players", 0, "A,B", parse_players, players, "their names, first mover first"},
        {"result", 0, "R", parse_text, &result, "who the text says won: first, second, a name"},
        {"tag", 0, "KEY=VALUE", parse_tag, &tags, "add a tag, such as source; may be repeated"},
        {0}};
    const struct command command = {
        .name = "import",
        .operands = "[FILE...]",
        .summary = "Turns the text of a published game into a record that holds what the text\n"
                   "says, right or wrong. Each file is one game.",
        .example = "kifu import --game nim game.txt | kifu annotate",
        .flags = flags,
        .shared = WITH_HEADER | WITH_OUTPUT | WITH_COLOUR | WITH_STRICT};
    struct options options = options_parse(&command, argc, argv);

    refuse_overwriting_input(&options);
    struct text lines = {.arena = &arena};
    if (players[0].start)
        write_players(players, &lines);
    text_add(&lines, text_slice(&tags));
    settings.tags = text_slice(&lines);
    settings.heap_names = slice_of(heap_names);
    settings.result = slice_of(result);
    settings.colour = options.colour_errors;
    settings.strict = options.strict;
    settle_header(&options.header, &settings, &arena);
    choose_form(&settings, form, source);
    struct pattern *pattern = source ? compile_import_pattern(source, &settings, &arena) : NULL;
    settings.pattern = pattern;
    enum exit_status status = import_files(&settings, &options);
    pattern_free(pattern);
    arena_release(&arena);
    return (int)status;
}
