#include "stream/anchors.h"

#include <stdlib.h>

struct kept_item {
    struct slice text;
    size_t number;
    size_t needed_by; /* the number of the latest item that needed it */
    struct kept_item **uses;
    size_t use_count;
};

void anchors_begin_list(struct list_anchors *anchors)
{
    arena_reset(&anchors->arena);
    *anchors = (struct list_anchors){.arena = anchors->arena,
                                     .definitions.arena = &anchors->arena,
                                     .context.arena = &anchors->arena};
}

/* Takes the next word after `sign`. One inside a string costs a little time, and nothing else. */
static struct slice next_name(struct slice *rest, char sign)
{
    const char *end = rest->start + rest->length;
    for (const char *at = rest->start; (at = memchr(at, sign, (size_t)(end - at)));) {
        const char *name = ++at;
        while (at < end && !strchr(" \t\r\n,:[]{}", *at))
            at++;
        *rest = slice_between(at, end);
        if (at > name)
            return slice_between(name, at);
    }
    return (struct slice){0};
}

static void need(struct list_anchors *anchors, struct kept_item *item, size_t *count)
{
    if (!item || item->needed_by == anchors->item_count)
        return;
    item->needed_by = anchors->item_count;
    anchors->needed = arena_grow(&anchors->arena, anchors->needed, &anchors->needed_capacity,
                                 *count + 1, sizeof(struct kept_item *));
    anchors->needed[(*count)++] = item;
}

/* The first `use_count` needed items are those that it names itself. */
static void keep_if_anchored(struct list_anchors *anchors, struct slice text, size_t use_count)
{
    struct slice rest = text;
    if (!next_name(&rest, '&').start)
        return;
    struct kept_item *item = ARENA_NEW(&anchors->arena, struct kept_item, 1);
    *item = (struct kept_item){.text = slice_copy(&anchors->arena, text),
                               .number = anchors->item_count,
                               .uses = ARENA_NEW(&anchors->arena, struct kept_item *, use_count),
                               .use_count = use_count};
    for (size_t i = 0; i < use_count; i++)
        item->uses[i] = anchors->needed[i];
    rest = item->text;
    for (struct slice name; (name = next_name(&rest, '&')).start;)
        dictionary_put(&anchors->definitions, name, item);
}

static int compare_numbers(const void *a, const void *b)
{
    size_t left = (*(struct kept_item *const *)a)->number;
    size_t right = (*(struct kept_item *const *)b)->number;
    return (left > right) - (left < right);
}

struct slice anchors_take_item(struct list_anchors *anchors, struct slice item)
{
    anchors->item_count++;
    size_t count = 0;
    for (struct slice rest = item, name; (name = next_name(&rest, '*')).start;)
        need(anchors, dictionary_get(&anchors->definitions, name), &count);
    keep_if_anchored(anchors, item, count);

    for (size_t i = 0; i < count; i++)
        for (size_t use = 0; use < anchors->needed[i]->use_count; use++)
            need(anchors, anchors->needed[i]->uses[use], &count);
    if (count)
        qsort(anchors->needed, count, sizeof(struct kept_item *), compare_numbers);
    anchors->context.length = 0;
    for (size_t i = 0; i < count; i++)
        text_add(&anchors->context, anchors->needed[i]->text);
    return text_slice(&anchors->context);
}
