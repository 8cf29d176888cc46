/* The part of an imported record that comes from the command line. */
#ifndef IMPORT_HEADER_H
#define IMPORT_HEADER_H

#include "common/options.h"
#include "import/import.h"

/* Sets the rules, the header and the start, in the arena. A faulty flag ends the tool. */
void settle_header(const struct header_flags *flags, struct import_settings *settings,
                   struct arena *arena);

void write_players(const struct slice names[2], struct text *out);

/* For --tag: adds a line to a struct text. */
value_parser parse_tag;

#endif
