/* A growing string in an arena. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"
#include "base/slice.h"

#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Start with `struct text text = {.arena = arena};`. */
struct text {
    struct arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
};

/* Makes room for `count` more bytes and a terminator, and returns where they go. */
char *text_reserve(struct text *text, size_t count);

static inline void text_add(struct text *text, struct slice more)
{
    bool fits = text->bytes && text->capacity - text->length > more.length;
    char *end = fits ? text->bytes + text->length : text_reserve(text, more.length);
    if (more.start)
        memcpy(end, more.start, more.length);
    text->length += more.length;
}

static inline void text_puts(struct text *text, const char *string)
{
    text_add(text, (struct slice){string, strlen(string)});
}

static inline void text_putc(struct text *text, char byte)
{
    text_add(text, (struct slice){&byte, 1});
}

void text_repeat(struct text *text, char byte, size_t count);
void text_character(struct text *text, uint32_t character);
void text_number(struct text *text, uint64_t number);
PRINTF_LIKE(2) void text_printf(struct text *text, const char *format, ...);

/* Both are valid until the text grows. */
const char *text_string(struct text *text);
static inline struct slice text_slice(const struct text *text)
{
    return (struct slice){text->bytes ? text->bytes : "", text->length};
}

/* A NUL-terminated copy. */
struct slice slice_copy(struct arena *arena, struct slice slice);

#endif
