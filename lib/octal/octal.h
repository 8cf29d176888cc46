/* Octal games. A position maps each heap size to how many such heaps there are (`major`). */
#ifndef OCTAL_OCTAL_H
#define OCTAL_OCTAL_H

#include "game/game.h"
#include "octal/rule.h"

struct octal_rules {
    struct rules common;
    struct octal_rule rule;
};

static inline const struct octal_rule *octal_rule_of(const struct rules *rules)
{
    return &((const struct octal_rules *)rules)->rule;
}

extern const struct game octal_game;

#endif
