/* Any text, through every form of `kifu import`. Whatever it writes must be YAML, and obey the laws
 * of rewriting. */
#include "import/import.h"
#include "import/header.h"
#include "support/notation_laws.h"
#include "support/rewriting.h"

static const struct {
    enum import_form form;
    struct header_flags header;
    const char *pattern;
} ways[] = {
    {FORM_POSITIONS, {.game = "nim"}, NULL},
    {FORM_POSITIONS, {.board = "hex 3x3"}, NULL},
    {FORM_MOVES, {.game = "kayles", .start = "5+4+3"}, NULL},
    {FORM_MOVES, {.board = "hex 3x3", .start = "b2=N2M3"}, NULL},
    {FORM_PINS, {.game = "kayles"}, NULL},
    {FORM_PATTERN, {.game = "nim", .start = "3 4 5"}, "(?<take>\\w+) from (?<heap>\\w+)"},
    {FORM_PATTERN, {.game = "nim"}, "(?<before>[\\d ]+)\\|(?<size>\\d*)\\|(?<left>.*)"},
    {FORM_PATTERN, {.game = "nim", .start = "3 4 5"}, "(?<move>\\S+)?=(?<position>.*)"},
};

static void name_if_unreadable(kifu_record *record, struct text *out)
{
    if (kifu_number(record) > 1 || (kifu_number(record) && !kifu_get_tag(record, "game", NULL)))
        text_puts(out, "unreadable");
}

static const char *law(struct arena *arena, struct slice text)
{
    /* The length picks the way, so that plain texts serve as seeds. */
    size_t way = text.length % COUNT_OF(ways);
    struct import_settings settings = {.form = ways[way].form, .tags = slice_of("")};
    settle_header(&ways[way].header, &settings, arena);
    struct pattern *pattern =
        ways[way].pattern ? compile_import_pattern(ways[way].pattern, &settings, arena) : NULL;
    settings.pattern = pattern;
    struct text record = {.arena = arena};
    struct text diagnostics = {.arena = arena};
    struct source *source = source_open(arena, -1, text);
    import_text(&settings, source, "text", &record, &diagnostics);
    source_close(source);
    pattern_free(pattern);
    if (each_record(arena, text_slice(&record), name_if_unreadable).length)
        return "the text does not become one readable record";
    return broken_rewriting_law(arena, text_slice(&record));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    return enforce(law, bytes, length);
}
