/* Finding a board's cells by name, in constant time. */
#include "universe/board.h"

static uint64_t hash_step(uint64_t hash, uint32_t folded)
{
    return (hash + folded) * 0x9E3779B97F4A7C15U;
}

static size_t home_of(const struct board *board, uint64_t hash)
{
    return (size_t)(hash >> 48) & board->by_name_mask;
}

/* A name has only ASCII letters and digits, and digits have this bit already. */
static uint32_t fold_name(char character)
{
    return (unsigned char)character | 0x20U;
}

static bool is_named(const struct cell *cell, struct slice typed)
{
    struct cursor cursor = cursor_on(typed);
    for (const char *name = cell->name; *name; name++)
        if (cursor_next(&cursor) != fold_name(*name))
            return false;
    return cursor.at == cursor.end;
}

uint64_t board_read_cell(const struct board *board, struct cursor *cursor, struct slice *name)
{
    cursor_skip(cursor);
    struct cursor ahead = *cursor;
    const char *end = ahead.at;
    uint64_t hash = 0;
    for (uint32_t next = cursor_next(&ahead); is_letter(next) || is_digit(next);) {
        hash = hash_step(hash, next);
        end = ahead.at;
        next = cursor_next(&ahead);
    }
    *name = slice_between(cursor->at, end);
    cursor->at = end;
    for (size_t at = home_of(board, hash); board->by_name[at]; at = (at + 1) & board->by_name_mask)
        if (is_named(&board->cells[board->by_name[at] - 1], *name))
            return board->by_name[at] - 1U;
    return NO_CELL;
}

void board_index_cell(struct board *board, size_t cell)
{
    uint64_t hash = 0;
    for (const char *name = board->cells[cell].name; *name; name++)
        hash = hash_step(hash, fold_name(*name));
    size_t at = home_of(board, hash);
    while (board->by_name[at])
        at = (at + 1) & board->by_name_mask;
    board->by_name[at] = (uint16_t)(cell + 1);
}

bool board_adjacent(const struct board *board, uint64_t a, uint64_t b)
{
    const uint16_t *first = board->cells[a].neighbours;
    size_t count = board->cells[a].neighbour_count;
    for (; count > 1; count -= count / 2)
        first += first[count / 2] <= b ? count / 2 : 0;
    return count && *first == b;
}

struct clipped board_label(const struct board *board, uint64_t cell)
{
    return clip(slice_of(board->cells[cell].name));
}

bool board_lacks(const struct board *board, struct slice name, enum code code, struct fault *fault)
{
    enum { LISTED = 3 };
    size_t count = board->cell_count;
    fault_set(fault, code, name, "there is no cell %s on ", clip(name).text);
    fault_append(fault, "%s; its cells are",
                 *board->spelling ? clip(slice_of(board->spelling)).text : "this board");
    for (size_t cell = 0; cell < count && cell < LISTED; cell++)
        fault_append(fault, "%s %s", cell ? "," : "", board_label(board, cell).text);
    if (count > LISTED)
        fault_append(fault, "%s %s", count > LISTED + 1 ? " ..." : ",",
                     board_label(board, count - 1).text);
    return false;
}
