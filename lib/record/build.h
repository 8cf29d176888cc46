/* Builds a tree from libyaml's events. */
#ifndef RECORD_BUILD_H
#define RECORD_BUILD_H

#include "base/dictionary.h"
#include "game/fault.h"
#include "record/tree.h"

enum method {
    WHOLE,
    WITH_RUNS,    /* see runs.h; it may fail on sound text, and its fault means nothing */
    REMARKS_ONLY, /* the text has no node */
    FOR_ANCHORS   /* the text is not the record's, so nodes get no places and no comments */
};

struct material {
    struct slice source;
    struct slice masked; /* see prepare.h */
    enum method method;
    bool in_list;
};

/* Adds to the anchors, and allocates from their arena. */
bool tree_build(struct tree *tree, const struct material *material, struct dictionary *anchors,
                struct fault *fault);

#endif
