/* One reader for each form of text. Each adds what it finds to the draft, in the text's order. */
#ifndef IMPORT_FORMS_H
#define IMPORT_FORMS_H

#include "import/draft.h"

void read_rows(struct draft *draft);     /* positions of heaps */
void read_diagrams(struct draft *draft); /* positions of the Universe */
void read_moves(struct draft *draft);
void read_pins(struct draft *draft);
void read_matches(struct draft *draft);

/* Gives the entry a move, perhaps numbered and marked, that is the whole of `text`. True if it is
 * a readable move of heaps, which is then `move`. */
bool set_typed_move(struct draft *draft, struct entry *entry, struct slice text, struct move *move);

#endif
