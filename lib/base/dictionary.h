/* A hash table from strings to pointers, in an arena. */
#ifndef BASE_DICTIONARY_H
#define BASE_DICTIONARY_H

#include "base/arena.h"
#include "base/slice.h"

struct dictionary_item {
    struct slice key;
    void *value;
};

/* Start with `struct dictionary dictionary = {.arena = arena};`. Keys are not copied. */
struct dictionary {
    struct arena *arena;
    struct dictionary_item *items;
    size_t count;
    size_t capacity;
};

/* NULL if the key is absent. */
void *dictionary_get(const struct dictionary *dictionary, struct slice key);

/* Returns the value that it replaced, or NULL. `value` is not NULL. */
void *dictionary_put(struct dictionary *dictionary, struct slice key, void *value);

#endif
