/* A record as SVG, and records as an HTML page. */
#include "api/drawing.h"

#include "draw/diagrams.h"
#include "draw/page.h"

#include <stdlib.h>

struct commission {
    kifu_record *record;
    kifu_form form;
    struct text out;
    bool too_large;
};

static void draw(struct arena *scratch, void *context)
{
    struct commission *commission = context;
    kifu_record *record = commission->record;
    struct text *out = &commission->out;
    struct tour tour;
    tour_begin(&tour, &record->score, &record->diagnostics, out->arena, scratch);
    if (commission->form == KIFU_PAGE_PART)
        draw_page_part(&tour, out);
    else if (commission->form == KIFU_SVG_SHEET)
        commission->too_large = !draw_sheet(&tour, out);
    else if (commission->form == KIFU_SVG_DIAGRAM)
        draw_diagram(&tour, record->ply, out);
    else if (tour.broken)
        draw_diagram(&tour, tour.broken, out);
}

void record_draw(kifu_record *record, kifu_form form, struct text *out)
{
    record_check(record);
    struct commission commission = {record, form, record_scratch_text(record), false};
    arena_with_scratch(commission.out.arena, draw, &commission);
    if (!commission.too_large) {
        text_add(out, text_slice(&commission.out));
        return;
    }
    struct fault fault;
    fault_set(&fault, CODE_LIMIT, (struct slice){0},
              "a sheet of all its plies would pass the limit of 64 MiB; draw one ply, or a page");
    record_refuse(record, &fault);
}

struct kifu_page {
    jmp_buf escape;
    struct arena arena;
    struct binder binder;
    struct text out;
    bool closed;
};

kifu_page *kifu_page_new(void)
{
    kifu_page *page = calloc(1, sizeof *page);
    if (page) {
        page->arena.escape = &page->escape;
        page->binder.shared.arena = page->out.arena = &page->arena;
    }
    return page;
}

void kifu_page_free(kifu_page *page)
{
    if (page)
        arena_release(&page->arena);
    free(page);
}

const char *kifu_page_add(kifu_page *page, const char *parts, size_t size, size_t *length)
{
    *length = page->out.length = 0;
    if (page->closed)
        return NULL;
    page->closed = true;
    if (setjmp(page->escape))
        return NULL;
    if (!parts)
        binder_finish(&page->binder, &page->out);
    else if (!binder_add(&page->binder, (struct slice){parts, size}, &page->out))
        return NULL;
    const char *text = text_string(&page->out);
    page->closed = !parts;
    *length = page->out.length;
    return text;
}
