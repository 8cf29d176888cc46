/* Python writes a list of records with anchors for whatever they share. Each item is still cut out
 * on its own, and gets the earlier items that it refers to as its context. */
#ifndef STREAM_ANCHORS_H
#define STREAM_ANCHORS_H

#include "base/dictionary.h"
#include "base/text.h"

/* Zeroed, but for `arena.escape`. */
struct list_anchors {
    struct arena arena;
    struct dictionary definitions;
    struct text context;
    struct kept_item **needed;
    size_t needed_capacity;
    size_t item_count;
};

void anchors_begin_list(struct list_anchors *anchors);

/* Returns the item's context, valid until the next call, and keeps the item if it has anchors. */
struct slice anchors_take_item(struct list_anchors *anchors, struct slice item);

#endif
