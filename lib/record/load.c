#include "record/load.h"

#include "base/dictionary.h"
#include "game/limit.h"
#include "record/events.h"
#include "record/mapping.h"
#include "record/prepare.h"
#include "record/remarks.h"

/* An alias shares its anchor's nodes, so its cost when expanded is only counted. */
struct anchor {
    const struct node *node;
    size_t bytes;
    unsigned height;
};

struct loader {
    struct arena *arena;
    struct tree *tree;
    struct events events;
    struct run *run; /* the next one to be put in its place */
    bool is_masked;
    struct remark_finder remarks;
    bool has_remarks;
    bool in_context; /* its offsets are not the record's */
    struct dictionary anchors;
    size_t expanded_bytes;
    int record_depth; /* 1 inside a list */
    unsigned deepest;
    size_t content_end;
    struct fault *fault;
};

static struct slice event_text(const struct loader *loader)
{
    const struct events *events = &loader->events;
    return (struct slice){events->source.start + events->start, events->end - events->start};
}

static struct span span_of(const struct loader *loader, size_t start, size_t end)
{
    return loader->in_context ? (struct span){0} : (struct span){(uint32_t)start, (uint32_t)end};
}

static bool next_event(struct loader *loader)
{
    return events_next(&loader->events, loader->fault);
}

static bool reach_depth(struct loader *loader, unsigned depth)
{
    if (depth > loader->deepest)
        loader->deepest = depth;
    return (int)depth - loader->record_depth <= LIMIT_NESTING ||
           fault_set(loader->fault, CODE_LIMIT, event_text(loader),
                     "lists and mappings are nested past the limit of 1,000 levels");
}

static void pass_leaf(struct loader *loader, struct node *node, size_t start, size_t end)
{
    loader->content_end = end;
    if (loader->has_remarks) {
        remarks_scan(&loader->remarks, start);
        remarks_pass(&loader->remarks, node, end);
    }
}

static size_t line_end_from(struct slice text, size_t at)
{
    while (at < text.length && !line_break_length(slice_after(text, at)))
        at++;
    return at;
}

/* A scalar's event starts at its anchor or tag, and comments may follow those. */
static size_t skip_properties(const struct events *events)
{
    struct slice text = {events->source.start, events->end};
    size_t at = events->start;
    for (bool in_property = false; at < text.length;) {
        size_t space = strchr(" \t", text.start[at]) ? 1 : line_break_length(slice_after(text, at));
        if (text.start[at] == '#')
            space = line_end_from(text, at) - at;
        in_property = !space && (in_property || text.start[at] == '&' || text.start[at] == '!');
        if (!space && !in_property)
            break;
        at += space ? space : 1;
    }
    return at;
}

/* Text that the source has verbatim is not copied, and so keeps its place for the caret. */
static struct slice scalar_text(struct loader *loader, size_t start)
{
    const struct events *events = &loader->events;
    struct slice value = {(const char *)events->event.data.scalar.value,
                          events->event.data.scalar.length};
    struct slice typed = {events->source.start + start, events->end - start};
    yaml_scalar_style_t style = events->event.data.scalar.style;
    if (style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
        typed = (struct slice){typed.start + 1, typed.length - 2};
    if (slice_equal(value, typed))
        return typed;
    struct text decoded = {.arena = loader->arena};
    if (!loader->is_masked || style != YAML_DOUBLE_QUOTED_SCALAR_STYLE ||
        !decode_json_string(typed, &decoded))
        return slice_copy(loader->arena, value);
    return slice_equal(text_slice(&decoded), typed) ? typed : text_slice(&decoded);
}

/* The line that opens a | or > scalar may end in a comment. */
static void pass_text_block(struct loader *loader, struct node *node, size_t start)
{
    const struct events *events = &loader->events;
    struct slice text = {events->source.start, events->end};
    size_t header_end = line_end_from(text, start);
    pass_leaf(loader, node, start, start);
    if (loader->has_remarks) {
        remarks_scan(&loader->remarks, header_end);
        loader->remarks.reached = events->end;
        loader->remarks.previous = NULL;
    }
    loader->content_end = events->end;
    bool simple_header = true;
    for (size_t at = start + 1; at < header_end && at <= start + 2; at++)
        simple_header &= !strchr("+123456789", text.start[at]);
    if (text.start[start] == '>' && simple_header) {
        struct slice rest = slice_after(text, header_end);
        node_extras(loader->arena, node)->folded_lines = slice_after(rest, line_break_length(rest));
    }
}

static struct node *load_scalar(struct loader *loader, bool has_properties)
{
    const struct events *events = &loader->events;
    size_t start = has_properties ? skip_properties(events) : events->start;
    struct slice text = scalar_text(loader, start);
    yaml_scalar_style_t style = events->event.data.scalar.style;
    struct node *node = arena_alloc(loader->arena, sizeof *node);
    *node = (struct node){.text = text.start,
                          .length = (uint32_t)text.length,
                          .span = span_of(loader, text.length ? start : events->start, events->end),
                          .kind = NODE_SCALAR,
                          .plain = style == YAML_PLAIN_SCALAR_STYLE};
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        pass_text_block(loader, node, start);
    else
        pass_leaf(loader, node, start, events->end);
    return node;
}

static struct node *load_alias(struct loader *loader, unsigned depth)
{
    const struct events *events = &loader->events;
    struct slice name = slice_of((const char *)events->event.data.alias.anchor);
    const struct anchor *anchor = dictionary_get(&loader->anchors, name);
    if (!anchor) {
        fault_set(loader->fault, CODE_YAML, event_text(loader),
                  "no finished anchor '&%s' comes before this alias; put text that starts with "
                  "'*' in quotes",
                  clip(name).text);
        return NULL;
    }
    loader->expanded_bytes += anchor->bytes;
    if (loader->expanded_bytes > LIMIT_RECORD_BYTES) {
        fault_set(loader->fault, CODE_LIMIT, event_text(loader),
                  "with its aliases expanded, the record is past the limit of 64 MiB");
        return NULL;
    }
    if (!reach_depth(loader, depth + anchor->height))
        return NULL;
    loader->tree->has_aliases = true;
    struct node *node = node_borrow(loader->arena, anchor->node);
    node->span = span_of(loader, events->start, events->end);
    pass_leaf(loader, node, events->start, events->end);
    return node;
}

/* A closing bracket is text on its line; the end of a block collection is not. */
static void pass_closing(struct loader *loader, struct node *node)
{
    const struct events *events = &loader->events;
    if (events->end == events->start)
        return;
    struct node *last = node;
    while (loader->has_remarks && node_first(last) && !last->borrowed)
        for (last = last->first; last->next;)
            last = last->next;
    pass_leaf(loader, last, events->start, events->end);
}

/* Puts the run's nodes at `end`, and returns the new end; NULL on a fault. */
static struct node **splice_run(struct loader *loader, struct node **end, unsigned depth)
{
    const struct run *run = loader->run;
    loader->run = run->next;
    *end = run->first;
    for (struct node *node = run->first; node != run->last->next; node = node->next)
        if (node->kind == NODE_MAPPING &&
            (!reach_depth(loader, depth + 1) ||
             mapping_finish(loader->arena, node, false, loader->fault)))
            return NULL;
    struct node *leaf = run->first->kind == NODE_MAPPING ? run->first->first : run->first;
    pass_leaf(loader, leaf, leaf->span.start, leaf->span.end);
    loader->remarks.previous = NULL;
    return &run->last->next;
}

static bool starts_block(const yaml_event_t *event)
{
    return event->type == YAML_MAPPING_START_EVENT
               ? event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE
               : event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;
}

static struct node *load_node(struct loader *loader, unsigned depth);

static struct node *load_collection(struct loader *loader, enum node_kind kind, unsigned depth)
{
    const struct events *events = &loader->events;
    size_t start = events->start;
    if (!reach_depth(loader, depth + 1))
        return NULL;
    struct node *node = node_new(loader->arena, kind);
    bool is_block = starts_block(&events->event);
    bool is_value = false;
    for (struct node **end = &node->first;; end = &(*end)->next) {
        if (!next_event(loader))
            return NULL;
        yaml_event_type_t type = events->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            break;
        const struct run *run = loader->run;
        if (run && run->witness == events->start && run->kind == kind && is_block && !is_value &&
            (kind == NODE_LIST || type == YAML_SCALAR_EVENT)) {
            if (!(end = splice_run(loader, end, depth + 1)))
                return NULL;
            start = run->start < start ? start - (run->end - run->start) : start;
        }
        is_value = kind == NODE_MAPPING && !is_value;
        if (!(*end = load_node(loader, depth + 1)))
            return NULL;
    }
    /* A merge drops nodes, so they must have their comments by then. */
    if (loader->has_remarks)
        remarks_scan(&loader->remarks, events->start);
    bool is_record = (int)depth == loader->record_depth;
    const struct node *culprit =
        kind == NODE_MAPPING ? mapping_finish(loader->arena, node, is_record, loader->fault) : NULL;
    if (culprit) {
        loader->fault->at = (struct slice){events->source.start + culprit->span.start,
                                           culprit->span.end - culprit->span.start};
        return NULL;
    }
    pass_closing(loader, node);
    node->span = span_of(loader, start, loader->content_end);
    return node;
}

static struct node *load_content(struct loader *loader, unsigned depth, bool has_properties)
{
    yaml_event_type_t type = loader->events.event.type;
    if (type == YAML_SCALAR_EVENT)
        return load_scalar(loader, has_properties);
    return load_collection(loader, type == YAML_MAPPING_START_EVENT ? NODE_MAPPING : NODE_LIST,
                           depth);
}

static struct node *load_with_properties(struct loader *loader, unsigned depth, struct slice name,
                                         struct slice tag)
{
    name = slice_copy(loader->arena, name);
    tag = slice_copy(loader->arena, tag);
    size_t start = loader->events.start;
    size_t bytes_before = loader->expanded_bytes;
    unsigned deepest_before = loader->deepest;
    loader->deepest = depth;
    struct node *node = load_content(loader, depth, true);
    if (node && tag.length)
        node_extras(loader->arena, node)->tag = tag;
    if (node && name.length) {
        struct anchor *anchor = arena_alloc(loader->arena, sizeof *anchor);
        *anchor = (struct anchor){
            node, loader->content_end - start + loader->expanded_bytes - bytes_before,
            loader->deepest - depth};
        dictionary_put(&loader->anchors, name, anchor);
    }
    if (deepest_before > loader->deepest)
        loader->deepest = deepest_before;
    return node;
}

/* From the node's first event to its last. `depth` counts the collections around it. */
static struct node *load_node(struct loader *loader, unsigned depth)
{
    const yaml_event_t *event = &loader->events.event;
    if (event->type == YAML_ALIAS_EVENT)
        return load_alias(loader, depth);
    /* The three other kinds of event begin with the same two members. */
    const char *name = (const char *)event->data.scalar.anchor;
    const char *tag = (const char *)event->data.scalar.tag;
    if (name || tag)
        return load_with_properties(loader, depth, slice_of(name), slice_of(tag));
    return load_content(loader, depth, false);
}

static bool load_document(struct loader *loader)
{
    const struct events *events = &loader->events;
    struct tree *tree = loader->tree;
    events_open(&loader->events);
    while (events->event.type != YAML_DOCUMENT_START_EVENT) {
        if (!next_event(loader))
            return false;
        if (events->event.type == YAML_STREAM_END_EVENT)
            return true;
    }
    if (loader->has_remarks && !events->event.data.document_start.implicit) {
        remarks_scan(&loader->remarks, events->end);
        comments_append(&tree->prologue, &loader->remarks.pending);
    }
    if (!next_event(loader) || !(tree->root = load_node(loader, 0)))
        return false;
    while (events->event.type != YAML_STREAM_END_EVENT) {
        if (!next_event(loader))
            return false;
        if (events->event.type == YAML_DOCUMENT_START_EVENT)
            return fault_set(loader->fault, CODE_YAML, event_text(loader),
                             "a record starts after an ordinary line end, LF or CR");
    }
    return !loader->run;
}

/* libyaml's memory is not the arena's, so a failed allocation must stop here on its way out. */
static bool load_guarded(struct loader *loader)
{
    jmp_buf escape;
    jmp_buf *outer = loader->arena->escape;
    loader->arena->escape = &escape;
    if (setjmp(escape)) {
        events_close(&loader->events);
        loader->arena->escape = outer;
        arena_fail(loader->arena);
    }
    bool loaded = load_document(loader);
    events_close(&loader->events);
    loader->arena->escape = outer;
    return loaded;
}

enum method { WITH_RUNS, WHOLE, REMARKS_ONLY };

static bool load_text(struct loader *loader, struct slice source, struct slice masked,
                      enum method method)
{
    struct tree *tree = loader->tree;
    *tree = (struct tree){0};
    loader->is_masked = masked.start != source.start;
    loader->run = method == WITH_RUNS ? find_runs(loader->arena, source, &masked) : NULL;
    loader->events = (struct events){
        .arena = loader->arena, .source = source, .masked = masked, .run = loader->run};
    loader->remarks = (struct remark_finder){.arena = loader->arena, .source = source};
    loader->has_remarks = !loader->in_context && memchr(masked.start, '#', masked.length);
    loader->expanded_bytes = source.length;
    if (!check_encoding(masked, &loader->events.is_ascii, loader->fault)) {
        loader->fault->at.start = source.start + (loader->fault->at.start - masked.start);
        return false;
    }
    if (method != REMARKS_ONLY && !load_guarded(loader))
        return false;
    if (loader->has_remarks)
        remarks_scan(&loader->remarks, source.length);
    tree->epilogue = loader->remarks.pending;
    tree->first_comment = loader->remarks.first_comment;
    return true;
}

static bool name_trouble(const struct piece *piece, struct fault *fault)
{
    struct slice end = slice_after(piece->text, piece->text.length);
    if (piece->trouble == TROUBLE_TOO_LARGE)
        return fault_set(fault, CODE_LIMIT, (struct slice){piece->text.start, 0},
                         "the record is past the limit of 64 MiB; if it is several records, put "
                         "--- lines between them");
    if (piece->trouble == TROUBLE_GZIP)
        return fault_set(fault, CODE_ENCODING, end, "%s", piece->damage);
    return fault_set(fault, CODE_YAML, end,
                     "the list of records is cut off: it has no closing ']'");
}

static bool load_piece(struct loader *loader, const struct piece *piece)
{
    if (piece->trouble)
        return name_trouble(piece, loader->fault);
    if (piece->context.length) {
        /* Its faults are its own records'; here they only leave an anchor undefined. */
        loader->in_context = true;
        load_text(loader, piece->context, piece->context, WHOLE);
        loader->in_context = false;
    }
    struct slice text = piece->text;
    struct slice masked = piece->kind == PIECE_FLOW ? mask_json(loader->arena, text) : text;
    if (piece->kind == PIECE_BLOCK && load_text(loader, text, text, WITH_RUNS))
        return true;
    if (piece->kind == PIECE_BLOCK)
        loader->anchors = (struct dictionary){.arena = loader->arena};
    if (load_text(loader, text, masked, piece->kind == PIECE_REMARKS ? REMARKS_ONLY : WHOLE))
        return true;
    struct slice untabbed = mask_tabs(loader->arena, masked);
    return loader->fault->code == CODE_YAML && untabbed.start != masked.start &&
           load_text(loader, text, untabbed, WHOLE);
}

bool tree_load(struct tree *tree, const struct piece *piece, struct diagnostics *diagnostics)
{
    struct fault fault;
    struct loader loader = {.arena = diagnostics->arena,
                            .tree = tree,
                            .anchors.arena = diagnostics->arena,
                            .record_depth = piece->kind == PIECE_ITEM,
                            .fault = &fault};
    if (!load_piece(&loader, piece)) {
        *tree = (struct tree){0};
        diagnose_node(diagnostics, SEVERITY_ERROR, &(struct node){0}, 0, &fault);
        return false;
    }
    struct node *only_item = node_first(tree->root);
    if (piece->kind == PIECE_ITEM && only_item && !only_item->next)
        tree->root = only_item;
    return true;
}
