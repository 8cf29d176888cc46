/* A program written against version 1 of kifu.h. Later releases must pass it as it stands. */
#include "kifu.h"
#include "support/suite.h"

#include <string.h>

/* The last of each enumeration, and each flag: compiled programs have these numbers in them. */
_Static_assert(KIFU_NO_MEMORY == 6 && KIFU_TEXT_AFTER == 5 && KIFU_PLY == 2, "frozen");
_Static_assert(KIFU_WINNING_COUNT == 16 && KIFU_LENGTHS == 3 && KIFU_PAGE_PART == 9, "frozen");
_Static_assert(KIFU_WITH_OUTCOMES == 1 && KIFU_WITH_VALUES == 2 && KIFU_WITH_CLAIMS == 4 &&
                   KIFU_WITH_COUNT == 8 && KIFU_WITH_LENGTHS == 16 && KIFU_REPLACE_CLAIMS == 32 &&
                   KIFU_WITH_VARIATIONS == 64,
               "frozen");
_Static_assert(KIFU_ADD_POSITIONS == 1 && KIFU_STRIP_ANALYSIS == 2 && KIFU_FIX == 4, "frozen");

static const char game[] = "title: Short\ngame: Nim\nstart: 3 1\nplayers: [Ann, Bo]\nmoves:\n"
                           "  - {move: 3->2!, comment: Hasty.}\n  - 2>1\n";

static kifu_batch *batch;
static kifu_solver *solver;

static kifu_record *load(const char *text)
{
    kifu_reader *reader = kifu_reader_new_bytes(text, strlen(text));
    ck_assert_int_eq(kifu_read(reader, batch), KIFU_OK);
    kifu_reader_free(reader);
    return kifu_next(batch);
}

static void set_up(void)
{
    batch = kifu_batch_new();
    solver = kifu_solver_new(600, 1 << 26, 1);
}

static void tear_down(void)
{
    kifu_solver_free(solver);
    kifu_batch_free(batch);
}

START_TEST(walking)
{
    kifu_record *record = load(game);
    ck_assert_uint_eq(kifu_number(record), 1);
    ck_assert_int_eq(kifu_check(record), KIFU_OK);
    ck_assert_pstr_eq(kifu_get_tag(record, "TITLE", NULL), "Short");
    ck_assert_int_eq(kifu_seek(record, 99), 2);
    ck_assert_int_eq(kifu_seek_position(record, "nonsense"), KIFU_FAULTY);
    ck_assert_int_eq(kifu_seek_position(record, "1+2"), KIFU_OK);
    ck_assert_int_eq(kifu_analyse(record, solver, KIFU_WITH_OUTCOMES | KIFU_WITH_VALUES, 5),
                     KIFU_OK);
    ck_assert_int_eq(kifu_solve(record, solver, KIFU_WITH_COUNT | KIFU_WITH_LENGTHS, 5), KIFU_OK);
    static const char *const facts[] = {"nim",   "Ann",    "Bo",     "unfinished", "",       "3>2",
                                        "first", "!",      "Hasty.", "2+1",        "second", NULL,
                                        "3",     "second", "3",      "true",       "1"};
    for (kifu_fact fact = KIFU_GAME; fact <= KIFU_WINNING_COUNT; fact++)
        if (fact != KIFU_IDENTITY)
            ck_assert_pstr_eq(kifu_get(record, fact), facts[fact]);
    ck_assert_pstr_eq(kifu_get_list(record, KIFU_ALL_MOVES, 2), "3->2!\n3>2\n");
    ck_assert_pstr_eq(kifu_get_list(record, KIFU_LEGAL_MOVES, 9), "2>1\n2>0\n1>0\n");
    ck_assert_pstr_eq(kifu_get_list(record, KIFU_BEST_MOVES, 9), "2>1\n");
    ck_assert_pstr_eq(kifu_get_list(record, KIFU_LENGTHS, 9), "2\n3\n");
    ck_assert(!kifu_out_of_memory(record));
    ck_assert_ptr_null(kifu_next(batch));
}
END_TEST

START_TEST(diagnostics)
{
    kifu_record *record = load(game);
    ck_assert_int_eq(kifu_analyse(record, solver, KIFU_WITH_CLAIMS, 1), KIFU_FAULTY);
    const kifu_diagnostic *found = kifu_diagnostic_at(record, 0);
    ck_assert_str_eq(kifu_diagnostic_text(found, KIFU_SEVERITY), "error");
    ck_assert_str_eq(kifu_diagnostic_text(found, KIFU_CODE), "wrong-mark");
    ck_assert_str_eq(kifu_diagnostic_text(found, KIFU_TEXT_AT), "!");
    ck_assert_uint_eq(kifu_diagnostic_place(found, KIFU_LINE), 6);
    ck_assert_uint_eq(kifu_diagnostic_place(found, KIFU_COLUMN), 16);
    ck_assert_uint_eq(kifu_diagnostic_place(found, KIFU_PLY), 1);
    ck_assert_ptr_null(kifu_diagnostic_at(record, 1));
    ck_assert_str_eq(kifu_code_name(0), "encoding");
}
END_TEST

START_TEST(editing)
{
    kifu_record *record = load(game);
    size_t length;
    kifu_seek(record, 2);
    ck_assert_int_eq(kifu_play(record, "2>0"), KIFU_FAULTY);
    for (const char *move; (move = kifu_random_move(record, 7));)
        ck_assert_int_eq(kifu_play(record, move), KIFU_OK);
    ck_assert_int_eq(kifu_annotate(record, solver, KIFU_REPLACE_CLAIMS, 1), KIFU_OK);
    ck_assert_int_eq(kifu_format(record, 0), KIFU_OK);
    ck_assert_str_eq(
        kifu_write(record, KIFU_JSON, &length),
        "{\"title\":\"Short\",\"game\":\"nim\",\"start\":\"3+1\",\"players\":[\"Ann\","
        "\"Bo\"],\"moves\":[{\"move\":\"3>2?\?\",\"comment\":\"Hasty.\",\"best\":[\"3>1"
        "\"]},{\"move\":\"2>1\"},{\"move\":\"1>0\"},{\"move\":\"1>0\"}],\"result\":"
        "\"second\",\"outcome\":\"first\"}\n");
    ck_assert_str_eq(kifu_write(record, KIFU_SOURCE, &length), game);
}
END_TEST

static bool stop_at_once(void *context, const char *unit, uint64_t done)
{
    (void)unit;
    *(uint64_t *)context += done + 1;
    return false;
}

START_TEST(a_watcher_can_stop_the_search)
{
    uint64_t heard = 0;
    kifu_solver_watch(solver, stop_at_once, &heard);
    kifu_record *record = load("{game: universe, board: hex 9x9, start: e5=N4M4}");
    ck_assert_int_eq(kifu_solve(record, solver, 0, 0), KIFU_UNSOLVED);
    ck_assert_ptr_null(kifu_get(record, KIFU_OUTCOME));
    ck_assert_uint_gt(heard, 0);
}
END_TEST

START_TEST(drawing)
{
    kifu_record *record = load(game);
    kifu_page *page = kifu_page_new();
    size_t length;
    ck_assert_ptr_nonnull(strstr(kifu_write(record, KIFU_SVG_SHEET, &length), "</svg>"));
    const char *part = kifu_write(record, KIFU_PAGE_PART, &length);
    ck_assert_ptr_nonnull(strstr(kifu_page_add(page, part, length, &length), "Hasty."));
    ck_assert_ptr_nonnull(strstr(kifu_page_add(page, NULL, 0, &length), "</html>"));
    kifu_page_free(page);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, walking);
    tcase_add_test(tests, diagnostics);
    tcase_add_test(tests, editing);
    tcase_add_test(tests, a_watcher_can_stop_the_search);
    tcase_add_test(tests, drawing);
}
