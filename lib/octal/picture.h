#ifndef OCTAL_PICTURE_H
#define OCTAL_PICTURE_H

#include "game/game.h"
#include "game/picture.h"

void octal_picture(const struct rules *rules, const struct scene *scene, struct picture *picture);

#endif
