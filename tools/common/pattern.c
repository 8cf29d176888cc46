#include "common/pattern.h"

#include "base/escape.h"
#include "base/excerpt.h"
#include "common/message.h"

#include <stdio.h>
#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MESSAGE_BYTES = 256, GROUP_NUMBER_BYTES = 2 };

struct pattern {
    pcre2_code *code;
};

struct matcher {
    const pcre2_code *code;
    pcre2_match_data *data;
    struct slice subject;
    char trouble[MESSAGE_BYTES];
};

static _Noreturn void refuse(struct slice source, int error, size_t offset)
{
    if (error == PCRE2_ERROR_HEAP_FAILED)
        die_of_memory();
    char message[MESSAGE_BYTES];
    pcre2_get_error_message(error, (PCRE2_UCHAR *)message, sizeof message);
    struct excerpt excerpt;
    excerpt_make(&excerpt, source, (struct slice){source.start + offset, 0});
    complain("bad pattern: %s", message);
    fprintf(stderr, "  %s%s\n  %*s^\n", excerpt.before, excerpt.after,
            (int)terminal_width(slice_of(excerpt.before)), "");
    exit(EXIT_TROUBLE);
}

struct pattern *pattern_compile(const char *source, bool ignore_case)
{
    uint32_t flags = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_MULTILINE |
                     PCRE2_DUPNAMES | PCRE2_NEVER_BACKSLASH_C | (ignore_case ? PCRE2_CASELESS : 0);
    pcre2_compile_context *context = or_die(pcre2_compile_context_create(NULL));
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    int error;
    size_t offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, flags, &error, &offset, context);
    pcre2_compile_context_free(context);
    if (!code)
        refuse(slice_of(source), error, offset);
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    struct pattern *pattern = or_die(malloc(sizeof *pattern));
    pattern->code = code;
    return pattern;
}

void pattern_free(struct pattern *pattern)
{
    if (pattern)
        pcre2_code_free(pattern->code);
    free(pattern);
}

/* An entry of the name table is a group's number, high byte first, and then its name. */
static const unsigned char *name_entry(const pcre2_code *code, size_t index)
{
    uint32_t count;
    uint32_t size;
    PCRE2_SPTR table;
    pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &size);
    pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &table);
    return index < count ? table + index * size : NULL;
}

const char *pattern_group_name(const struct pattern *pattern, size_t index)
{
    const unsigned char *entry = name_entry(pattern->code, index);
    return entry ? (const char *)entry + GROUP_NUMBER_BYTES : NULL;
}

struct matcher *matcher_new(const struct pattern *pattern)
{
    struct matcher *matcher = or_die(calloc(1, sizeof *matcher));
    matcher->code = pattern->code;
    matcher->data = or_die(pcre2_match_data_create_from_pattern(pattern->code, NULL));
    return matcher;
}

void matcher_free(struct matcher *matcher)
{
    if (matcher)
        pcre2_match_data_free(matcher->data);
    free(matcher);
}

static int run(struct matcher *matcher, size_t from, uint32_t flags)
{
    return pcre2_match(matcher->code, (PCRE2_SPTR)matcher->subject.start, matcher->subject.length,
                       from, flags, matcher->data, NULL);
}

enum match matcher_find(struct matcher *matcher, struct slice subject, size_t from)
{
    matcher->subject = subject;
    int result = run(matcher, from, 0);
    /* Compiled code has a small stack, and the interpreter has the heap. */
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = run(matcher, from, PCRE2_NO_JIT);
    if (result == PCRE2_ERROR_NOMEMORY)
        die_of_memory();
    if (result >= PCRE2_ERROR_NOMATCH)
        return result == PCRE2_ERROR_NOMATCH ? NO_MATCH : MATCH;
    pcre2_get_error_message(result, (PCRE2_UCHAR *)matcher->trouble, sizeof matcher->trouble);
    return MATCH_GAVE_UP;
}

static struct slice numbered_group(const struct matcher *matcher, size_t number)
{
    const size_t *ends = pcre2_get_ovector_pointer(matcher->data) + 2 * number;
    if (ends[0] == PCRE2_UNSET)
        return (struct slice){0};
    return (struct slice){matcher->subject.start + ends[0], ends[1] - ends[0]};
}

struct slice matcher_group(const struct matcher *matcher, const char *name)
{
    if (!name)
        return numbered_group(matcher, 0);
    struct slice group = {0};
    const unsigned char *entry;
    for (size_t i = 0; !group.start && (entry = name_entry(matcher->code, i)); i++)
        if (!strcmp((const char *)entry + GROUP_NUMBER_BYTES, name))
            group = numbered_group(matcher, (size_t)entry[0] << 8 | entry[1]);
    return group;
}

const char *matcher_trouble(const struct matcher *matcher)
{
    return matcher->trouble;
}
