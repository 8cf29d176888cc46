#include "grep/selection.h"

#include "base/escape.h"
#include "base/hash.h"

#include <inttypes.h>

/* Followed by the record's bytes, if they may be needed. */
struct note {
    enum finding finding;
    enum { RECORD, REMARKS, REST /* of a record past the size limit */ } kind;
    bool may_continue;
    uint64_t fingerprint[2];
    size_t length;
};

static void take_fingerprint(kifu_record *record, struct note *note)
{
    struct slice identity = slice_of(kifu_get(record, KIFU_IDENTITY));
    if (!identity.start)
        identity.start = kifu_write(record, KIFU_UNTOUCHED, &identity.length);
    for (size_t i = 0; i < COUNT_OF(note->fingerprint); i++)
        note->fingerprint[i] = hash_slice(identity, hash_mix(i + 1));
}

static bool writes_records(const struct selection *selection)
{
    return !selection->count_only && !selection->names_only && !selection->quiet;
}

void selection_note(struct job *job)
{
    const struct selection *selection = job->context;
    kifu_record *record = job->record;
    /* Only damage to the stream is known yet. A record's own faults are not grep's business. */
    job_report(job);
    struct note note = {.may_continue = job->reported};
    job->reported = SIZE_MAX;
    if (kifu_number(record))
        note.finding = criteria_apply(&selection->criteria, job);
    else
        note.kind =
            kifu_check(record) == KIFU_FAULTY && !kifu_diagnostic_at(record, 0) ? REST : REMARKS;
    if (note.finding == MEETS && selection->unique)
        take_fingerprint(record, &note);

    struct slice bytes = {0};
    bool may_pass = note.kind != RECORD || note.finding == (selection->invert ? MISSES : MEETS) ||
                    (note.finding == MEETS && selection->unique);
    if (may_pass && writes_records(selection))
        bytes.start = kifu_write(record, KIFU_UNTOUCHED, &bytes.length);
    note.length = bytes.length;
    text_add(&job->out, (struct slice){(const char *)&note, sizeof note});
    text_add(&job->out, bytes);
}

static bool is_first_of_its_kind(struct selection *selection, const struct note *note)
{
    struct slice key = {(const char *)note->fingerprint, sizeof note->fingerprint};
    if (dictionary_get(&selection->seen, key))
        return false;
    dictionary_put(&selection->seen, slice_copy(selection->seen.arena, key), selection);
    return true;
}

static bool is_selected(struct selection *selection, const struct note *note)
{
    if (note->finding == UNDECIDED || selection->count == selection->most)
        return false;
    bool meets =
        note->finding == MEETS && (!selection->unique || is_first_of_its_kind(selection, note));
    return meets != selection->invert;
}

static void release_remarks(struct selection *selection, struct text *out)
{
    if (selection->passing)
        text_add(out, text_slice(&selection->remarks));
    selection->remarks.length = 0;
}

bool selection_deliver(const struct delivery *delivery)
{
    struct selection *selection = delivery->context;
    bool whole = true;
    for (struct slice rest = delivery->bytes; rest.length;) {
        struct note note;
        memcpy(&note, rest.start, sizeof note);
        struct slice bytes = {rest.start + sizeof note, note.length};
        rest = slice_after(rest, sizeof note + note.length);
        if (note.kind == RECORD) {
            selection->passing = is_selected(selection, &note);
            selection->count += selection->passing;
            release_remarks(selection, delivery->out);
        }
        if (note.kind == REMARKS)
            text_add(&selection->remarks, bytes);
        else if (selection->passing)
            text_add(delivery->out, bytes);
        whole = !selection->passing || !(note.may_continue || note.kind == REST);
    }
    return selection->count < selection->most || !whole;
}

void selection_end_file(const struct delivery *delivery)
{
    struct selection *selection = delivery->context;
    bool named = selection->names_only ? selection->count : selection->several_files;
    if (!selection->quiet && !writes_records(selection)) {
        if (named)
            escape_terminal(delivery->out, slice_of(delivery->file));
        if (!selection->names_only)
            text_printf(delivery->out, "%s%" PRIu64, named ? ":" : "", selection->count);
        if (named || !selection->names_only)
            text_putc(delivery->out, '\n');
    }
    release_remarks(selection, delivery->out);
    selection->passing = false;
    selection->any |= selection->count > 0;
    selection->count = 0;
}
