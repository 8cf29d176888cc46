/* Moves in the notation of records, anywhere in a line. */
#include "octal/moves.h"
#include "import/forms.h"
#include "import/universe.h"
#include "octal/notation.h"

struct found_move {
    const char *start;
    struct slice number, move, mark;
};

/* Takes a move up to its arrow. `5+4>` is no move, but meant as one. */
static bool take_move_start(struct cursor *cursor)
{
    if (!is_digit(cursor_skip(cursor)))
        return false;
    while (take_digits(cursor).length && cursor_take(cursor, '+'))
        cursor_skip(cursor);
    return cursor_arrow(cursor);
}

static bool starts_numbered_move(struct cursor cursor)
{
    take_count_label(&cursor);
    return take_move_start(&cursor);
}

/* After a plus, a number is surely a part. After a comma or a space, it could also start the next
 * move or a remark. */
static bool take_further_part(struct cursor *cursor)
{
    struct cursor ahead = *cursor;
    if (cursor_take(&ahead, '+')) {
        cursor_name(&ahead);
        *cursor = ahead;
        return true;
    }
    bool tight = cursor_take(&ahead, ',') && cursor_peek(&ahead) != ' ';
    cursor_skip(&ahead);
    if (starts_numbered_move(ahead) || !take_digits(&ahead).length)
        return false;
    struct cursor beyond = ahead;
    uint32_t next = cursor_skip(&beyond);
    if (next == '-' || (!tight && is_word_character(next)))
        return false;
    *cursor = ahead;
    return true;
}

/* Takes what a move leaves, well formed or not. */
static void take_parts(struct cursor *cursor)
{
    struct cursor ahead = *cursor;
    if (cursor_take(&ahead, '(') || cursor_take(&ahead, '[')) {
        while (is_digit(cursor_skip(&ahead)) || is_one_of(cursor_peek(&ahead), ",+"))
            cursor_next(&ahead);
        if (!cursor_take(&ahead, ')'))
            cursor_take(&ahead, ']');
        *cursor = ahead;
    } else if (cursor_name(&ahead).length) {
        for (*cursor = ahead; take_further_part(cursor);) {
        }
    }
}

static bool take_heap_move(struct cursor *cursor)
{
    struct cursor ahead = *cursor;
    if (!take_move_start(&ahead))
        return false;
    take_parts(&ahead);
    *cursor = ahead;
    return true;
}

static struct slice take_mark(struct cursor *cursor)
{
    struct cursor ahead = *cursor;
    cursor_skip(&ahead);
    const char *start = ahead.at;
    while (is_one_of(cursor_peek(&ahead), "!?"))
        cursor_next(&ahead);
    if (ahead.at > start)
        *cursor = ahead;
    return slice_between(start, ahead.at);
}

static bool take_move(struct cursor *cursor, const struct import_settings *settings,
                      struct found_move *found)
{
    struct cursor ahead = *cursor;
    found->number = take_count_label(&ahead);
    cursor_skip(&ahead);
    const char *start = ahead.at;
    if (!(settings->heap_rules ? take_heap_move(&ahead) : take_universe_move(&ahead, settings)))
        return false;
    found->move = without_spaces(slice_between(start, ahead.at));
    found->mark = take_mark(&ahead);
    *cursor = ahead;
    return true;
}

/* A move's number may be padded with zeros. One that is absent is left alone. */
static bool read_number(struct slice digits, uint64_t *number, struct fault *fault)
{
    if (!digits.start)
        return true;
    struct cursor cursor = cursor_on(digits);
    while (cursor_peek(&cursor) == '0')
        cursor_next(&cursor);
    return cursor_number(&cursor, number, CODE_WRONG_NUMBER, fault);
}

/* `typed` is what found->move means, and is in the text unless the move continues a chain. */
static bool set_move(struct draft *draft, struct entry *entry, const struct found_move *found,
                     struct slice typed, struct move *move)
{
    struct fault fault;
    if (!read_number(found->number, &entry->number, &fault))
        draft_problem(draft, &fault, true);
    entry->mark = found->mark;
    entry->move = typed;
    struct typed_move read;
    if (!draft->settings->heap_rules)
        return false;
    if (!octal_read_move(NULL, typed, &read, &fault)) {
        if (!fault.at.start || typed.start != found->move.start)
            fault.at = found->move;
        draft_problem(draft, &fault, true);
        return false;
    }
    *move = read.move;
    entry->move = draft_keep(draft, slice_of(spell_move(move).text));
    return true;
}

bool set_typed_move(struct draft *draft, struct entry *entry, struct slice text, struct move *move)
{
    struct cursor cursor = cursor_on(text);
    struct found_move found;
    if (!take_move(&cursor, draft->settings, &found) || !cursor_done(&cursor))
        found = (struct found_move){.move = without_spaces(text)};
    return set_move(draft, entry, &found, found.move, move);
}

/* 21 > 18 > 17 is two moves. */
static void read_chain(struct draft *draft, struct cursor *cursor, struct move move)
{
    for (struct cursor ahead = *cursor; !draft->abandoned && cursor_arrow(&ahead);
         *cursor = ahead) {
        if (!is_digit(cursor_skip(&ahead)))
            return;
        take_parts(&ahead);
        struct found_move found = {.move = slice_between(cursor->at, ahead.at)};
        found.mark = take_mark(&ahead);
        struct text typed = {.arena = draft->arena};
        text_puts(&typed, strchr(spell_move(&move).text, '>') + 1);
        text_add(&typed, found.move);
        draft_claim(draft, slice_between(cursor->at, ahead.at));
        set_move(draft, draft_add_ply(draft), &found, text_slice(&typed), &move);
    }
}

/* Steps over a word or a sum, so that no move is looked for inside it. */
static void skip_word(struct cursor *cursor)
{
    bool is_sum = is_digit(cursor_skip(cursor));
    if (!cursor_name(cursor).length)
        cursor_next(cursor);
    while (is_sum && cursor_take(cursor, '+'))
        cursor_name(cursor);
}

static bool find_move(struct cursor *cursor, const struct import_settings *settings,
                      struct found_move *found)
{
    for (; !cursor_done(cursor); skip_word(cursor)) {
        found->start = cursor->at;
        if (take_move(cursor, settings, found))
            return true;
    }
    return false;
}

/* Chess players number pairs of moves, where a record numbers each. */
static bool numbers_pairs(const struct draft *draft)
{
    uint64_t ply = 0;
    bool differs = false;
    for (struct slice line = {0}; draft_next_line(draft, &line);) {
        struct found_move found;
        for (struct cursor cursor = cursor_on(line); find_move(&cursor, draft->settings, &found);) {
            uint64_t number = 0;
            struct fault fault;
            ply++;
            if (!read_number(found.number, &number, &fault) ||
                (number && number != (ply + 1) / 2) || (!number && ply % 2))
                return false;
            differs |= number != ply && ply % 2;
        }
    }
    return differs;
}

/* A last word of 1-0 or 0-1 is the result. */
static void find_score(struct draft *draft)
{
    const char *end = draft->text.start + draft->text.length;
    struct slice rest = without_filler(slice_between(draft->passed, end));
    const char *result = folded_is(rest, "1-0")   ? "first"
                         : folded_is(rest, "0-1") ? "second"
                                                  : NULL;
    if (!result || draft->result.start)
        return;
    draft_claim(draft, rest);
    draft->result = slice_of(result);
}

void read_moves(struct draft *draft)
{
    bool pairs = numbers_pairs(draft);
    for (struct slice line = {0}; draft_next_line(draft, &line);) {
        struct cursor cursor = cursor_on(line);
        struct found_move found;
        while (!draft->abandoned && find_move(&cursor, draft->settings, &found)) {
            draft_claim(draft, slice_between(found.start, cursor.at));
            if (pairs)
                found.number = (struct slice){0};
            struct move move;
            if (set_move(draft, draft_add_ply(draft), &found, found.move, &move))
                read_chain(draft, &cursor, move);
        }
    }
    if (draft->found)
        find_score(draft);
}
