/* What `kifu grep` does with its findings. Threads note them down; whatever depends on the order of
 * the records (--unique, -m, -c, -l) is decided when the notes are delivered. */
#ifndef GREP_SELECTION_H
#define GREP_SELECTION_H

#include "base/dictionary.h"
#include "grep/criteria.h"

struct selection {
    struct criteria criteria;
    bool invert, unique, count_only, names_only, quiet;
    uint64_t most;
    bool several_files;

    /* Changed by deliveries only. */
    struct dictionary seen;
    struct text remarks; /* comments on their own go with the next record, or else the last */
    uint64_t count;      /* in this file */
    bool any;
    bool passing; /* the latest record was written, so any more of it must follow */
};

/* The hooks of a plan whose context is a selection. */
void selection_note(struct job *job);
bool selection_deliver(const struct delivery *delivery);
void selection_end_file(const struct delivery *delivery);

#endif
