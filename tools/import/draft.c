#include "import/draft.h"

#include "game/limit.h"
#include "import/words.h"

/* What the shortest entry takes in a record. */
enum { ENTRY_BYTES = 6 };

struct draft draft_open(const struct import_settings *settings, struct slice text,
                        struct arena *arena)
{
    return (struct draft){.settings = settings,
                          .arena = arena,
                          .text = text,
                          .passed = text.start,
                          .start = {.position = settings->start, .comment.arena = arena},
                          .result = settings->result};
}

bool draft_next_line(const struct draft *draft, struct slice *line)
{
    const char *start = line->start ? line->start + line->length + 1 : draft->text.start;
    const char *end = draft->text.start + draft->text.length;
    if (start == end || draft->abandoned)
        return false;
    *line = slice_between(start, memchr(start, '\n', (size_t)(end - start)));
    return true;
}

static void count_bytes(struct draft *draft, size_t bytes)
{
    draft->bytes += bytes;
    if (draft->bytes <= LIMIT_RECORD_BYTES || draft->abandoned)
        return;
    draft_error(draft, CODE_LIMIT, (struct slice){draft->passed, 0},
                "here the record grows past the limit of 64 MiB");
    draft->abandoned = true;
}

struct slice draft_keep(struct draft *draft, struct slice text)
{
    count_bytes(draft, text.length);
    return slice_copy(draft->arena, text);
}

static struct entry *add_entry(struct draft *draft)
{
    count_bytes(draft, ENTRY_BYTES);
    draft->entries = arena_grow(draft->arena, draft->entries, &draft->capacity, draft->count + 1,
                                sizeof *draft->entries);
    draft->entries[draft->count] = (struct entry){.comment.arena = draft->arena};
    return &draft->entries[draft->count++];
}

struct entry *draft_add_ply(struct draft *draft)
{
    draft->last = draft->count + 1;
    draft->plies++;
    return add_entry(draft);
}

struct entry *draft_last(struct draft *draft)
{
    return draft->last ? &draft->entries[draft->last - 1] : &draft->start;
}

void draft_add_position(struct draft *draft, struct slice position)
{
    if (!draft->start.position.start)
        draft->start.position = draft_keep(draft, position);
    else if (draft->plies || !draft->settings->start.start ||
             !(slice_equal(position, draft->start.position) ||
               slice_equal(position, draft->settings->typed_start)))
        draft_add_ply(draft)->position = draft_keep(draft, position);
}

void draft_add_comment(struct entry *entry, struct slice words)
{
    if (words.length && entry->comment.length)
        text_putc(&entry->comment, ' ');
    text_add(&entry->comment, words);
}

/* A note goes on where the last one stops, if only a line's end lies between them. */
static void add_note(struct draft *draft, struct slice note)
{
    if (!note.length)
        return;
    count_bytes(draft, note.length);
    struct slice *last = draft->count > draft->last ? &draft->entries[draft->count - 1].note : NULL;
    if (last && last->start + last->length + 1 == note.start && note.start[-1] == '\n')
        last->length += note.length + 1;
    else
        add_entry(draft)->note = note;
}

static void pass_words(struct draft *draft, struct slice gap)
{
    const char *line_end = memchr(gap.start, '\n', gap.length);
    if (draft->found) {
        struct slice words = line_end ? slice_between(gap.start, line_end) : before_label(gap);
        draft_add_comment(draft_last(draft), without_filler(words));
        gap = slice_after(gap, words.length + (line_end != NULL));
    }
    while (!draft->abandoned && (line_end = memchr(gap.start, '\n', gap.length))) {
        struct slice line = slice_between(gap.start, line_end);
        if (without_spaces(line).length)
            add_note(draft, line);
        gap = slice_after(gap, line.length + 1);
    }
    add_note(draft, without_filler(gap));
}

void draft_claim(struct draft *draft, struct slice span)
{
    span = without_spaces(span);
    if (span.start > draft->passed)
        pass_words(draft, slice_between(draft->passed, span.start));
    if (!draft->found)
        draft->preface = draft->count;
    draft->found = true;
    draft->passed = span.start + span.length;
}

void draft_pass_rest(struct draft *draft)
{
    const char *end = draft->text.start + draft->text.length;
    pass_words(draft, slice_between(draft->passed, end));
    draft->passed = end;
}
