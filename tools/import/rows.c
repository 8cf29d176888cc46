/* Positions of heaps: rows that start a line, and tuples anywhere. */
#include "import/forms.h"
#include "import/sizes.h"
#include "import/words.h"
#include "octal/octal.h"

/* Finds the positions of one line after another. */
struct scan {
    const struct import_settings *settings;
    struct slice line;
    struct cursor cursor;
    enum { AT_START, AFTER_ROW, AMONG_TUPLES } state;
    /* The position just found: */
    struct slice span;
    struct sizes sizes;
    struct fault fault; /* CODE_NONE if it is sound */
};

static bool is_separator(uint32_t character)
{
    return is_one_of(character, " ,+|*") || character == IDEOGRAPHIC_COMMA;
}

static bool is_counter(uint32_t character)
{
    return character == U'個' || character == U'本' || character == U'枚' || character == U'つ';
}

/* Takes a heap's size, but not the start of 2nd, 3.5, 15:00, 1-0, 011=3 or 2個取る. */
static bool take_size(struct scan *scan, struct cursor *cursor)
{
    struct cursor ahead = *cursor;
    struct slice digits = take_digits(&ahead);
    bool counted = is_counter(cursor_peek(&ahead));
    if (counted)
        cursor_next(&ahead);
    struct cursor beyond = ahead;
    uint32_t next = cursor_next(&beyond);
    bool attached = is_word_character(next)    ? is_letter(next) || counted || !scan->sizes.count
                    : is_one_of(next, ".:-=/") ? is_digit(cursor_peek(&beyond))
                                               : next == '%';
    if (!digits.length || attached)
        return false;
    uint64_t value = 0;
    struct cursor number = cursor_on(digits);
    if (!scan->fault.code && cursor_number(&number, &value, CODE_BAD_POSITION, &scan->fault))
        sizes_add(&scan->sizes, value, digits, &scan->fault);
    *cursor = ahead;
    return true;
}

static void forget_position(struct scan *scan)
{
    scan->sizes.count = 0;
    scan->fault.code = CODE_NONE;
}

/* Returns whether a bar was among them. */
static bool skip_separators(struct cursor *cursor)
{
    bool bar = false;
    while (is_separator(cursor_peek(cursor)))
        bar |= cursor_next(cursor) == '|';
    return bar;
}

/* A cell of a table that has only a dash is an empty heap. */
static bool take_dash_cell(struct scan *scan, struct cursor *cursor)
{
    struct cursor ahead = *cursor;
    if (scan->fault.code || cursor_next(&ahead) != '-' || cursor_skip(&ahead) != '|')
        return false;
    sizes_add(&scan->sizes, 0, slice_between(cursor->at, ahead.at), &scan->fault);
    *cursor = ahead;
    return true;
}

/* A later cell such as `| 2 from A |` is prose. */
static bool starts_prose(struct cursor cursor)
{
    return take_digits(&cursor).length && cursor_peek(&cursor) == ' ' &&
           is_word_character(cursor_skip(&cursor));
}

static bool take_row(struct scan *scan, struct cursor cursor)
{
    forget_position(scan);
    const char *start = cursor.at;
    bool has_digits = false;
    bool in_table = cursor_skip(&cursor) == '|';
    for (uint64_t columns = 0; !scan->settings->heaps || columns < scan->settings->heaps;
         columns++) {
        struct cursor ahead = cursor;
        bool new_cell = skip_separators(&ahead);
        if (new_cell && in_table && has_digits && starts_prose(ahead))
            break;
        if (take_size(scan, &ahead))
            has_digits = true;
        else if (!new_cell || !take_dash_cell(scan, &ahead))
            break;
        cursor = ahead;
    }
    while (cursor_peek(&cursor) == '*' && memchr(start, '*', (size_t)(cursor.at - start)))
        cursor_next(&cursor);
    if (has_digits) {
        scan->span = slice_between(start, cursor.at);
        scan->cursor = cursor;
    }
    return has_digits;
}

static bool take_tuple(struct scan *scan, uint32_t closer, bool may_be_empty)
{
    forget_position(scan);
    struct cursor cursor = scan->cursor;
    bool has_digits = false;
    for (cursor_skip(&cursor); take_size(scan, &cursor); skip_separators(&cursor))
        has_digits = true;
    if (!(has_digits || (may_be_empty && cursor.at == scan->cursor.at)) ||
        cursor_next(&cursor) != closer)
        return false;
    scan->cursor = cursor;
    return true;
}

static bool find_tuple(struct scan *scan)
{
    for (uint32_t last = ' ', character; scan->cursor.at < scan->cursor.end; last = character) {
        const char *start = scan->cursor.at;
        character = cursor_next(&scan->cursor);
        if (is_one_of(character, "([") &&
            take_tuple(scan, character == '(' ? ')' : ']', !is_letter(last))) {
            scan->span = slice_between(start, scan->cursor.at);
            return true;
        }
    }
    return false;
}

static bool has_wide_tuple(struct scan *scan)
{
    while (find_tuple(scan))
        if (scan->sizes.count > 1)
            return true;
    return false;
}

/* The row may be numbered. A lone number before a tuple numbers that. */
static bool take_first_row(struct scan *scan)
{
    struct cursor start = scan->cursor;
    skip_bullet(&start);
    struct cursor numbered = start;
    if (take_count_label(&numbered).start && cursor_peek(&numbered) == ' ') {
        if (take_row(scan, numbered)) {
            scan->span = slice_between(scan->line.start, scan->cursor.at);
            return true;
        }
        /* What is left is an item of a list, unless it reads like `23: Ann takes 3`. */
        if (!cursor_done(&numbered) && !memchr(start.at, ':', (size_t)(numbered.at - start.at)))
            return false;
    }
    if (!take_row(scan, start) ||
        (scan->sizes.count == 1 && scan->settings->heaps != 1 && has_wide_tuple(scan)))
        return false;
    take_row(scan, start);
    scan->span = slice_between(scan->line.start, scan->cursor.at);
    return true;
}

static void start_line(struct scan *scan)
{
    scan->cursor = cursor_on(scan->line);
    scan->state = AT_START;
}

static bool next_position(struct scan *scan)
{
    if (scan->state == AFTER_ROW) {
        struct cursor ahead = scan->cursor;
        return cursor_arrow(&ahead) && take_row(scan, ahead);
    }
    if (scan->state == AT_START) {
        scan->state = take_first_row(scan) ? AFTER_ROW : AMONG_TUPLES;
        if (scan->state == AFTER_ROW)
            return true;
        scan->cursor = cursor_on(scan->line);
    }
    return find_tuple(scan);
}

static bool has_wide_rows(struct draft *draft, struct scan *scan)
{
    enum { SAMPLE = 1000 };
    size_t wide = 0;
    size_t narrow = 0;
    for (scan->line = (struct slice){0};
         wide + narrow < SAMPLE && draft_next_line(draft, &scan->line);)
        for (start_line(scan); wide + narrow < SAMPLE && next_position(scan);)
            ++*(scan->sizes.count > 1 ? &wide : &narrow);
    return wide > 1 || (wide && narrow <= 1);
}

/* Whether a position of one heap could come next: see read_rows. */
static bool lone_heap_fits(const struct draft *draft, const struct sizes *last)
{
    if (draft->found)
        return last->count == 1 ||
               (last->count == 2 && last->items[0].value && last->items[1].value);
    const struct octal_rule *rule = octal_rule_of(draft->settings->heap_rules);
    for (size_t taken = 0; taken < rule->length; taken++)
        if (rule->digits[taken] & SPLIT)
            return true;
    return draft->settings->start.start &&
           !memchr(draft->settings->start.start, '+', draft->settings->start.length);
}

/* In `3 4 5 -> 1 4 5` on each line, the left side says again where the game stands. */
static bool restates(struct scan *scan, struct draft *draft, struct slice position)
{
    struct cursor ahead = scan->cursor;
    return cursor_arrow(&ahead) && slice_equal(position, draft_last(draft)->position) &&
           draft->passed < scan->line.start;
}

static void add_position(struct draft *draft, struct scan *scan, struct sizes *last)
{
    struct slice position =
        scan->fault.code ? without_filler(scan->span) : sizes_text(&scan->sizes);
    bool is_repeat = draft->found && restates(scan, draft, position);
    draft_claim(draft, scan->span);
    if (!is_repeat)
        draft_add_position(draft, position);
    if (scan->fault.code) {
        if (scan->fault.code == CODE_BAD_POSITION && scan->sizes.count && scan->state == AFTER_ROW)
            fault_append(&scan->fault, "; or give --heaps %zu if this is no heap",
                         scan->sizes.count);
        draft_problem(draft, &scan->fault, true);
        scan->sizes.count = 0;
    } else if (!is_repeat) {
        compare_columns(draft, last, &scan->sizes);
    }
    sizes_copy(last, &scan->sizes);
}

void read_rows(struct draft *draft)
{
    struct scan scan = {.settings = draft->settings, .sizes.arena = draft->arena};
    struct sizes last = {.arena = draft->arena};
    bool wide = has_wide_rows(draft, &scan);
    for (scan.line = (struct slice){0}; draft_next_line(draft, &scan.line);) {
        bool may_be_prose = wide && has_words(scan.line);
        /* Among wide rows, `2 players` and a footnote's `[1]` are no positions of one heap. */
        for (start_line(&scan); !draft->abandoned && next_position(&scan);)
            if (scan.sizes.count > 1 || !may_be_prose || lone_heap_fits(draft, &last))
                add_position(draft, &scan, &last);
    }
}
