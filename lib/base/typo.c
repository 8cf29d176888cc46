#include "base/typo.h"

bool within_typos(struct slice a, struct slice b, unsigned typos)
{
    if (a.length > b.length + typos || b.length > a.length + typos)
        return false;
    while (a.length && b.length && *a.start == *b.start) {
        a = slice_after(a, 1);
        b = slice_after(b, 1);
    }
    if (!a.length || !b.length)
        return true;
    if (!typos--)
        return false;
    bool swapped =
        a.length > 1 && b.length > 1 && a.start[0] == b.start[1] && a.start[1] == b.start[0];
    return within_typos(slice_after(a, 1), b, typos) || within_typos(a, slice_after(b, 1), typos) ||
           within_typos(slice_after(a, 1), slice_after(b, 1), typos) ||
           (swapped && within_typos(slice_after(a, 2), slice_after(b, 2), typos));
}
