#include "base/escape.h"

#include "base/utf8.h"

enum { REPLACEMENT = 0xFFFD, CONTROL_PICTURES = 0x2400 };

struct range {
    uint32_t first, last;
};

static bool in_ranges(uint32_t character, const struct range *ranges, size_t count)
{
    for (size_t i = 0; i < count && character >= ranges[i].first; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

bool is_unprintable(uint32_t character)
{
    static const struct range ranges[] = {{0, 0x1F},
                                          {0x7F, 0x9F},
                                          {0x2028, 0x202E},
                                          {0x2066, 0x2069},
                                          {0xFEFF, 0xFEFF},
                                          {0xFFFE, 0xFFFF},
                                          {UTF8_INVALID, UTF8_INVALID}};
    return in_ranges(character, ranges, COUNT_OF(ranges));
}

uint32_t visible_character(uint32_t character)
{
    if (character == '\t')
        return ' ';
    if (character < ' ')
        return CONTROL_PICTURES + character;
    return is_unprintable(character) ? REPLACEMENT : character;
}

/* Copies the text, but hands `escape` each character that is unprintable or among `special`. */
static void escape_each(struct text *out, struct slice text, const char *special,
                        void (*escape)(struct text *, uint32_t))
{
    if (!text.length)
        return;
    const char *end = text.start + text.length;
    const char *plain = text.start;
    bool is_special[0x80] = {0};
    for (; *special; special++)
        is_special[(unsigned char)*special] = true;
    for (const char *at = text.start; at < end;) {
        const char *start = at;
        uint32_t character = (unsigned char)*at < 0x80 ? (unsigned char)*at++ : utf8_next(&at, end);
        if (is_unprintable(character) || (character < 0x80 && is_special[character])) {
            text_add(out, slice_between(plain, start));
            escape(out, character);
            plain = at;
        }
    }
    text_add(out, slice_between(plain, end));
}

static bool add_backslashed(struct text *out, uint32_t character)
{
    static const char meanings[] = "\"\\\n\r\t";
    const char *found = character && character < 0x80 ? strchr(meanings, (int)character) : NULL;
    if (found) {
        text_putc(out, '\\');
        text_putc(out, "\"\\nrt"[found - meanings]);
    }
    return found;
}

static void add_visible(struct text *out, uint32_t character)
{
    text_character(out, visible_character(character));
}

static void add_json(struct text *out, uint32_t character)
{
    if (!add_backslashed(out, character))
        text_printf(out, "\\u%04x", character == UTF8_INVALID ? REPLACEMENT : character);
}

static void add_markup(struct text *out, uint32_t character)
{
    if (character == '\n' || !is_unprintable(character))
        text_printf(out, "&#%u;", character);
    else
        add_visible(out, character);
}

static void add_tsv(struct text *out, uint32_t character)
{
    if (!add_backslashed(out, character))
        add_visible(out, character);
}

static void quote(struct text *out, struct slice text, const char *special)
{
    text_putc(out, '"');
    escape_each(out, text, special, add_json);
    text_putc(out, '"');
}

void escape_json(struct text *out, struct slice text)
{
    quote(out, text, "\"\\");
}

void escape_script(struct text *out, struct slice text)
{
    quote(out, text, "\"\\<");
}

void escape_markup(struct text *out, struct slice text)
{
    escape_each(out, text, "<>&\"'", add_markup);
}

void escape_tsv(struct text *out, struct slice text)
{
    escape_each(out, text, "\\", add_tsv);
}

void escape_terminal(struct text *out, struct slice text)
{
    escape_each(out, text, "", add_visible);
}

/* wcwidth would need the process's locale, which a library must not set and pipes often lack. */
size_t terminal_width(struct slice text)
{
    static const struct range combining[] = {
        {0x300, 0x36F}, {0x200B, 0x200F}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}};
    static const struct range wide[] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},
                                        {0xF900, 0xFAFF}, {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},
                                        {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};
    size_t width = 0;
    for (const char *at = text.start; text.length && at < text.start + text.length;) {
        uint32_t character = utf8_next(&at, text.start + text.length);
        if (!in_ranges(character, combining, COUNT_OF(combining)))
            width += in_ranges(character, wide, COUNT_OF(wide)) ? 2 : 1;
    }
    return width;
}

struct clipped clip(struct slice text)
{
    struct clipped clipped = {{0}};
    size_t length = 0;
    for (const char *at = text.start; text.length && at < text.start + text.length;) {
        if (length + UTF8_MAX_BYTES + sizeof "..." > sizeof clipped.text) {
            memcpy(clipped.text + length, "...", sizeof "...");
            break;
        }
        uint32_t character = utf8_next(&at, text.start + text.length);
        length += utf8_encode(visible_character(character), clipped.text + length);
    }
    return clipped;
}

bool exceeds_json_integers(struct slice number)
{
    static const char largest[] = "9007199254740992";
    if (slice_starts(number, "-"))
        number = slice_after(number, 1);
    for (size_t i = 0; i < number.length; i++)
        if (number.start[i] < '0' || number.start[i] > '9')
            return false;
    size_t digits = sizeof largest - 1;
    return number.length > digits ||
           (number.length == digits && memcmp(number.start, largest, digits) > 0);
}
