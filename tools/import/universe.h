/* Where the Universe's notation starts and stops in a line of prose. Whether it is right is left
 * to the checker, so a mistyped stack is taken whole. */
#ifndef IMPORT_UNIVERSE_H
#define IMPORT_UNIVERSE_H

#include "import/import.h"
#include "import/words.h"

bool take_universe_move(struct cursor *cursor, const struct import_settings *settings);

/* A mistyped action and its cell, an action without a cell, or cells without an action. The cursor
 * may move even if there is none. */
bool take_universe_near_miss(struct cursor *cursor, const struct import_settings *settings);

#endif
