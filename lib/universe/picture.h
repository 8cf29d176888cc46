#ifndef UNIVERSE_PICTURE_H
#define UNIVERSE_PICTURE_H

#include "game/game.h"
#include "game/picture.h"

void universe_picture(const struct rules *rules, const struct scene *scene,
                      struct picture *picture);

#endif
