/* A board in ASCII: each cell's outline, its name, and its pile. The last move's target is in
 * square brackets, and its origin in round ones. */
#ifndef DRAW_TEXT_BOARD_H
#define DRAW_TEXT_BOARD_H

#include "base/text.h"
#include "game/picture.h"

void write_board(const struct picture *picture, bool colour, struct text *out);

#endif
