/* Rules and positions of the Universe from short texts. A faulty text aborts. */
#ifndef SUPPORT_UNIVERSE_SETUP_H
#define SUPPORT_UNIVERSE_SETUP_H

#include "game/game.h"

/* `board` is as in a record, or else links with single spaces between them: "a-b b-c". */
const struct rules *universe_on(struct arena *arena, const char *board, bool misere);

struct position universe_position(struct arena *arena, const struct rules *rules, const char *text);

#endif
