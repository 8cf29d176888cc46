#ifndef STATS_TABLE_H
#define STATS_TABLE_H

#include "stats/totals.h"

/* Text has the totals and the players; the other formats have the players alone. */
void table_write(struct totals *totals, enum row_format format, struct text *out);

#endif
