#include "stats/table.h"

#include "base/escape.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDEST_NAME = 40 };

static const char *const columns[] = {"player", "games", "wins", "chances", "mistakes", "accuracy"};

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(struct player *const *)a)->name, (*(struct player *const *)b)->name);
}

static double accuracy_of(const struct player *player)
{
    return (double)(player->chances - player->mistakes) / (double)player->chances;
}

static void write_row(const struct player *player, enum row_format format, struct text *out)
{
    char accuracy[16];
    if (player->chances)
        snprintf(accuracy, sizeof accuracy, "%.4f", accuracy_of(player));
    struct row row = {.out = out, .format = format, .names = columns};
    row_text(&row, player->name);
    row_count(&row, player->games);
    row_count(&row, player->wins);
    row_count(&row, player->chances);
    row_count(&row, player->mistakes);
    row_literal(&row, player->chances ? accuracy : NULL);
    row_end(&row);
}

static void write_totals(const struct totals *totals, struct text *out)
{
    text_printf(out, "games     %" PRIu64 "\n", totals->games);
    if (totals->faulty)
        text_printf(out, "faulty    %" PRIu64 ", not counted\n", totals->faulty);
    if (!totals->games)
        return;
    text_printf(out, "results   first %" PRIu64 ", second %" PRIu64 ", unfinished %" PRIu64 "\n",
                totals->wins[0], totals->wins[1],
                totals->games - totals->wins[0] - totals->wins[1]);
    text_printf(out, "lengths   shortest %" PRIu64 ", mean %.1f, longest %" PRIu64 "\n",
                totals->shortest, (double)totals->plies / (double)totals->games, totals->longest);
    if (totals->unjudged)
        text_printf(out, "unsolved  %" PRIu64 " moves, not counted below\n", totals->unjudged);
}

static void write_name(const char *name, size_t width, struct text *out)
{
    size_t own = terminal_width(slice_of(name));
    escape_terminal(out, slice_of(name));
    text_repeat(out, ' ', own < width ? width - own : 0);
}

static void write_players(const struct totals *totals, struct text *out)
{
    size_t width = strlen(columns[0]);
    for (size_t i = 0; i < totals->player_count; i++) {
        size_t own = terminal_width(slice_of(totals->players[i]->name));
        if (own > width && own <= WIDEST_NAME)
            width = own;
    }
    text_putc(out, '\n');
    write_name(columns[0], width, out);
    for (size_t i = 1; i < COUNT_OF(columns); i++)
        text_printf(out, " %9s", columns[i]);
    text_putc(out, '\n');
    for (size_t i = 0; i < totals->player_count; i++) {
        const struct player *player = totals->players[i];
        write_name(player->name, width, out);
        text_printf(out, " %9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %9" PRIu64, player->games,
                    player->wins, player->chances, player->mistakes);
        if (player->chances)
            text_printf(out, " %8.1f%%\n", 100 * accuracy_of(player));
        else
            text_printf(out, " %9s\n", "-");
    }
}

void table_write(struct totals *totals, enum row_format format, struct text *out)
{
    if (totals->player_count)
        qsort(totals->players, totals->player_count, sizeof(struct player *), compare_names);
    if (format == FORMAT_TEXT) {
        write_totals(totals, out);
        if (totals->games)
            write_players(totals, out);
        return;
    }
    rows_header(out, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < totals->player_count; i++)
        write_row(totals->players[i], format, out);
}
