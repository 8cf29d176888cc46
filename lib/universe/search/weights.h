/* What a part is likely to cost as the next one to try: less if it is quick to prove, and less if
 * it is likely to be lost. Nothing here can change an answer.
 *
 * The weights began as a regression on sampled positions. They were then moved by random
 * perturbation (SPSA) to lower the count of positions expanded, from random starts with one to
 * three stacks on 10 to 14 cells of seven tilings. They mean little one by one. */
#ifndef UNIVERSE_SEARCH_WEIGHTS_H
#define UNIVERSE_SEARCH_WEIGHTS_H

#include "universe/search/key.h"

/* What a stack does next. */
enum duty { DUTY_INVERSE, DUTY_METAVERSE, DUTY_WALK /* with one Nebula */, DUTY_SPREAD };

/* The last row or column also stands for more. A table fills one vector register. */
typedef const int8_t weight_table[4][4];

/* For each stack. */
static weight_table by_nebulas_and_metas = {
    {0, 3, -7, -7}, {2, 3, -13, 12}, {17, 10, 5, 14}, {12, 12, 12, -1}};
static weight_table by_duty_and_empty_neighbours = {
    {13, -3, -6, -9}, {-11, -4, 5, 1}, {-22, 4, 13, 6}, {-42, -1, 28, 52}};
static weight_table by_duty_and_further_links = {
    {-5, 5, 2, -4}, {14, 8, 5, 4}, {-12, -9, 0, 0}, {14, 9, 8, -2}};
static weight_table by_duty_and_meta_neighbours = {
    {1, 9, -2, -9}, {5, 15, 3, -14}, {17, 10, -13, -16}, {30, 13, 0, -19}};
/* The column is the parity of the stack's Metas, plus 2 if the tempo is odd. */
static weight_table by_duty_and_parities = {
    {9, 7, 8, 7}, {5, 0, 4, 0}, {1, 1, -7, -12}, {9, -3, 11, 4}};

/* For each empty cell. Further links are those after the first. */
static weight_table by_further_links_and_nebula_neighbours = {
    {-4, -10, 0, 0}, {-11, -4, -5, 0}, {-10, -9, -2, -25}, {-6, -6, -9, -11}};

struct traits {
    int cell_weights; /* the sum from the tables */
    int cells, links, empty_cells;
    int moves; /* without Metaverses */
    int tempo; /* the parity of the moves that stacks with one Nebula need to lose it */
    bool has_nebulas, symmetric;
};

static inline int cost_of(struct traits traits, unsigned value)
{
    int few_moves = traits.moves < 4 ? 4 - traits.moves : 0;
    return 4 * traits.cell_weights - 7 * traits.cells + 4 * traits.cells * traits.cells / 8 +
           35 * traits.links + 24 * traits.moves - 34 * few_moves -
           141 * (traits.empty_cells == 0) + 11 * (traits.empty_cells == 1) -
           2 * !traits.has_nebulas + 68 * traits.tempo - 6 * ((traits.tempo + traits.cells) & 1) -
           41 * traits.symmetric + 32 * (value != 0);
}

#endif
