/* Any bytes, through the stream cutter, the loader, the referee and the writers. */
#include "support/notation_laws.h"
#include "support/rewriting.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    return enforce(broken_rewriting_law, bytes, length);
}
