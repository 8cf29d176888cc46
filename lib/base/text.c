#include "base/text.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

char *text_reserve(struct text *text, size_t count)
{
    enum { FIRST_CAPACITY = 48 };
    size_t needed = text->length + count + 1;
    text->bytes = arena_grow(text->arena, text->bytes, &text->capacity,
                             needed < FIRST_CAPACITY ? FIRST_CAPACITY : needed, 1);
    return text->bytes + text->length;
}

void text_repeat(struct text *text, char byte, size_t count)
{
    if (text->capacity - text->length <= count)
        text_reserve(text, count);
    memset(text->bytes + text->length, byte, count);
    text->length += count;
}

void text_character(struct text *text, uint32_t character)
{
    text->length += utf8_encode(character, text_reserve(text, UTF8_MAX_BYTES));
}

void text_number(struct text *text, uint64_t number)
{
    char digits[20];
    char *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    text_add(text, slice_between(first, digits + sizeof digits));
}

void text_printf(struct text *text, const char *format, ...)
{
    for (size_t room = 64;;) {
        char *end = text_reserve(text, room);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(end, room + 1, format, arguments);
        va_end(arguments);
        if (length < 0)
            arena_fail(text->arena);
        if ((size_t)length <= room) {
            text->length += (size_t)length;
            return;
        }
        room = (size_t)length;
    }
}

const char *text_string(struct text *text)
{
    *text_reserve(text, 0) = '\0';
    return text->bytes;
}

struct slice slice_copy(struct arena *arena, struct slice slice)
{
    char *copy = arena_alloc(arena, slice.length + 1);
    if (slice.length)
        memcpy(copy, slice.start, slice.length);
    copy[slice.length] = '\0';
    return (struct slice){copy, slice.length};
}
