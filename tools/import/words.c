#include "import/words.h"

enum { BULLET = 0x2022, ELLIPSIS = 0x2026, KATAKANA_DOT = 0x30FB };

bool is_word_character(uint32_t folded)
{
    if (folded < 0xC0)
        return is_letter(folded);
    bool symbol = folded >= 0x2000 && folded < 0x3040;
    return !symbol && folded != KATAKANA_DOT && folded != CURSOR_END;
}

bool has_words(struct slice text)
{
    for (struct cursor cursor = cursor_on(text); cursor.at < cursor.end;)
        if (is_word_character(cursor_next(&cursor)))
            return true;
    return false;
}

static bool take_space(struct cursor *cursor, bool leading)
{
    (void)leading;
    return cursor_next(cursor) == ' ';
}

static bool take_filler(struct cursor *cursor, bool leading)
{
    if (cursor_peek(cursor) != ' ' && cursor_arrow(cursor))
        return true;
    uint32_t character = cursor_next(cursor);
    if (character == '-')
        return cursor->at == cursor->end || is_one_of(cursor_peek(cursor), " -");
    return is_one_of(character, leading ? " ,;|.:" : " ,;|") || character == IDEOGRAPHIC_COMMA ||
           (leading && character == IDEOGRAPHIC_STOP);
}

/* `take` takes one thing, and says whether it can go. */
static struct slice trim(struct slice text, bool (*take)(struct cursor *, bool leading))
{
    struct slice kept = {text.start, 0};
    for (struct cursor cursor = cursor_on(text); cursor.at < cursor.end;) {
        const char *start = cursor.at;
        if (!take(&cursor, !kept.length))
            kept = slice_between(kept.length ? kept.start : start, cursor.at);
    }
    return kept;
}

static bool is_visible_ascii(char byte)
{
    return (unsigned char)byte > ' ' && (unsigned char)byte < 0x80;
}

struct slice without_spaces(struct slice text)
{
    if (!text.length ||
        (is_visible_ascii(text.start[0]) && is_visible_ascii(text.start[text.length - 1])))
        return text;
    return trim(text, take_space);
}

struct slice without_filler(struct slice text)
{
    return trim(text, take_filler);
}

struct slice before_label(struct slice text)
{
    struct slice words = without_spaces(text);
    struct cursor cursor = cursor_on(words);
    const char *label = cursor.at;
    uint32_t character = 0;
    while (cursor.at < cursor.end) {
        character = cursor_next(&cursor);
        if (is_one_of(character, " ,;|") || character == IDEOGRAPHIC_COMMA)
            label = cursor.at;
    }
    cursor.at = label;
    bool is_label = character == ':' || (take_count_label(&cursor).start && cursor_done(&cursor));
    return is_label ? slice_between(text.start, label) : text;
}

void skip_bullet(struct cursor *cursor)
{
    if (cursor_arrow(cursor) || cursor_take(cursor, BULLET))
        return;
    struct cursor ahead = *cursor;
    if (is_one_of(cursor_next(&ahead), "-*") && cursor_next(&ahead) == ' ')
        *cursor = ahead;
}

struct slice take_list_item(struct cursor *cursor)
{
    const char *start = cursor->at;
    for (;;) {
        const char *end = cursor->at;
        uint32_t next = cursor_next(cursor);
        if (next == CURSOR_END || next == ',' || next == IDEOGRAPHIC_COMMA)
            return without_spaces(slice_between(start, end));
    }
}

struct slice take_digits(struct cursor *cursor)
{
    const char *start = cursor->at;
    while (is_digit(cursor_peek(cursor)))
        cursor_next(cursor);
    return slice_between(start, cursor->at);
}

struct slice take_count_label(struct cursor *cursor)
{
    cursor_skip(cursor);
    struct cursor ahead = *cursor;
    struct slice digits = take_digits(&ahead);
    uint32_t sign = cursor_next(&ahead);
    if (!digits.length || !(is_one_of(sign, ".):") || sign == ELLIPSIS))
        return (struct slice){0};
    while (sign == '.' && cursor_peek(&ahead) == '.')
        cursor_next(&ahead);
    *cursor = ahead;
    return digits;
}
