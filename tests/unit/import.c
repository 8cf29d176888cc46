#include "import/import.h"
#include "base/hash.h"
#include "import/header.h"
#include "kifu.h"
#include "support/heaps.h"
#include "support/suite.h"

enum notation { ROWS, TABLE, TUPLES, MOVES, PINS, LOG, NOTATIONS };
enum { HEAPS = 4, MOST_PLIES = 40 };

static const char *const log_pattern =
    "takes (?<take>\\d+) from (?<heap>\\w), leaving (?<left>\\d+)";

struct imported {
    enum exit_status status;
    const char *record, *diagnostics;
};

static struct imported import(enum notation notation, const char *start, struct slice text)
{
    struct import_settings settings = {.tags = slice_of("")};
    settings.form = notation == LOG     ? FORM_PATTERN
                    : notation == PINS  ? FORM_PINS
                    : notation == MOVES ? FORM_MOVES
                                        : FORM_POSITIONS;
    bool needs_start = notation == LOG || notation == MOVES;
    settle_header(&(struct header_flags){.game = "nim", .start = needs_start ? start : NULL},
                  &settings, test_arena);
    struct pattern *pattern =
        notation == LOG ? compile_import_pattern(log_pattern, &settings, test_arena) : NULL;
    settings.pattern = pattern;
    struct text record = {.arena = test_arena};
    struct text diagnostics = {.arena = test_arena};
    struct source *source = source_open(test_arena, -1, text);
    enum exit_status status = import_text(&settings, source, "text", &record, &diagnostics);
    source_close(source);
    pattern_free(pattern);
    return (struct imported){status, text_string(&record), text_string(&diagnostics)};
}

/* The main line's moves, or the code of the first diagnostic. */
static const char *replay(const char *yaml)
{
    kifu_reader *reader = kifu_reader_new_bytes(yaml, strlen(yaml));
    kifu_batch *batch = kifu_batch_new();
    ck_assert_int_eq(kifu_read(reader, batch), KIFU_OK);
    kifu_record *record = kifu_next(batch);
    struct text moves = {.arena = test_arena};
    if (kifu_check(record) != KIFU_OK)
        text_puts(&moves, kifu_diagnostic_text(kifu_diagnostic_at(record, 0), KIFU_CODE));
    else
        for (int64_t ply = 1; kifu_seek(record, ply) == ply; ply++)
            text_printf(&moves, "%s ", kifu_get(record, KIFU_MOVE));
    ck_assert_ptr_null(kifu_next(batch));
    kifu_batch_free(batch);
    kifu_reader_free(reader);
    return text_string(&moves);
}

struct nim_game {
    unsigned rows[MOST_PLIES][HEAPS];
    unsigned columns[MOST_PLIES];
    size_t plies;
    struct text moves;
};

static struct nim_game random_game(uint64_t *seed)
{
    struct nim_game game = {.moves.arena = test_arena};
    unsigned stones = 0;
    for (size_t i = 0; i < HEAPS; i++)
        stones += game.rows[0][i] = 2 + (unsigned)(random_next(seed) % 8);
    while (stones) {
        unsigned column = (unsigned)(random_next(seed) % HEAPS);
        unsigned size = game.rows[game.plies][column];
        if (!size)
            continue;
        unsigned left = (unsigned)(random_next(seed) % size);
        game.columns[++game.plies] = column;
        memcpy(game.rows[game.plies], game.rows[game.plies - 1], sizeof game.rows[0]);
        game.rows[game.plies][column] = left;
        stones -= size - left;
        text_printf(&game.moves, "%u>%u ", size, left);
    }
    return game;
}

static void publish_ply(const struct nim_game *game, size_t ply, enum notation notation,
                        struct text *out)
{
    const unsigned *row = game->rows[ply];
    unsigned column = game->columns[ply];
    unsigned size = game->rows[ply - (ply > 0)][column];
    if (notation == ROWS)
        text_printf(out, "%u %u %u %u  Bo: \"it's #%zu\"\n", row[0], row[1], row[2], row[3], ply);
    else if (notation == TABLE)
        text_printf(out, "| %u | %u | %u | %u | 1 more |\n", row[0], row[1], row[2], row[3]);
    else if (notation == TUPLES)
        text_printf(out, "A:(%u,%u,%u,%u),", row[0], row[1], row[2], row[3]);
    else if (notation == MOVES && ply)
        text_printf(out, "%zu. %u -> %u%s", ply, size, row[column], ply % 3 ? " " : "\n");
    else if (notation == LOG && ply)
        text_printf(out, "Bo takes %u from %c, leaving %u.\n", size - row[column],
                    (char)('A' + column), row[column]);
    for (size_t i = 0; notation == PINS && i < HEAPS; i++) {
        text_repeat(out, 'o', row[i]);
        text_repeat(out, '.', game->rows[0][i] - row[i]);
        text_putc(out, i + 1 < HEAPS ? '.' : '\n');
    }
}

/* As a Japanese word processor would have it. */
static struct slice widen(struct slice text)
{
    struct text wide = {.arena = test_arena};
    text_character(&wide, 0xFEFF);
    for (size_t i = 0; i < text.length; i++) {
        uint32_t byte = (unsigned char)text.start[i];
        if (byte == '\n')
            text_puts(&wide, "\r\n");
        else
            text_character(&wide, byte == ' ' ? 0x3000 : byte + 0xFEE0);
    }
    return text_slice(&wide);
}

static struct slice publish(const struct nim_game *game, enum notation notation, struct text *start)
{
    struct text text = {.arena = test_arena};
    text_puts(&text, "A game of Nim (1901)\n\n");
    for (size_t ply = 0; ply <= game->plies; ply++)
        publish_ply(game, ply, notation, &text);
    for (size_t i = 0; i < HEAPS; i++)
        text_printf(start, "%u ", game->rows[0][i]);
    return text_slice(&text);
}

START_TEST(a_published_game_comes_back)
{
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < 100; round++) {
        struct nim_game game = random_game(&seed);
        struct text start = {.arena = test_arena};
        struct slice text = publish(&game, (enum notation)_i, &start);
        struct imported imported =
            import((enum notation)_i, text_string(&start), round % 2 ? widen(text) : text);
        ck_assert_str_eq(imported.diagnostics, "");
        ck_assert_str_eq(replay(imported.record), text_string(&game.moves));
    }
}
END_TEST

START_TEST(a_damaged_text_gives_readable_yaml_or_an_error)
{
    static const char *const scraps[] = {"\n",
                                         "\r",
                                         "\n---\n",
                                         "\t",
                                         "\x1B",
                                         "\xC2\x85",
                                         "\xE2\x80\xA8",
                                         "\xEF\xBB\xBF",
                                         "\xEF\xBF\xBF",
                                         ": ",
                                         " #",
                                         "'",
                                         "\"",
                                         "(",
                                         ")",
                                         "[",
                                         "|",
                                         "*",
                                         ">",
                                         "+",
                                         ".",
                                         "?",
                                         "0",
                                         "7",
                                         "99999999999999999999",
                                         "o"};
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < 1000; round++) {
        struct nim_game game = random_game(&seed);
        struct text start = {.arena = test_arena};
        struct slice text = publish(&game, (enum notation)_i, &start);
        struct text damaged = {.arena = test_arena};
        for (size_t i = 0; i < text.length; i++) {
            if (random_next(&seed) % 40 == 0)
                text_puts(&damaged, scraps[random_next(&seed) % COUNT_OF(scraps)]);
            text_putc(&damaged, text.start[i]);
        }
        struct imported imported =
            import((enum notation)_i, text_string(&start), text_slice(&damaged));
        ck_assert_int_eq(imported.status == EXIT_FAULTY,
                         strstr(imported.diagnostics, ": error: ") != NULL);
        ck_assert(*imported.record || imported.status == EXIT_FAULTY);
        const char *verdict = *imported.record ? replay(imported.record) : "";
        ck_assert_msg(strcmp(verdict, "yaml") != 0 && strcmp(verdict, "encoding") != 0, "%.900s",
                      imported.record);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_published_game_comes_back, 0, NOTATIONS);
    tcase_add_loop_test(tests, a_damaged_text_gives_readable_yaml_or_an_error, 0, NOTATIONS);
}
