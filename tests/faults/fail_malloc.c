/* Preloaded, it makes the allocation with the number in FAIL_AT fail, and says so on the descriptor
 * in TELL. */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* glibc's own, by other names. */
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");

static bool fails(void)
{
    static atomic_long count;
    const char *chosen = getenv("FAIL_AT");
    const char *tell = getenv("TELL");
    if (!chosen || !tell || atomic_fetch_add(&count, 1) != strtol(chosen, NULL, 10))
        return false;
    bool told = write((int)strtol(tell, NULL, 10), "!", 1) == 1;
    errno = ENOMEM;
    return told;
}

void *malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    return fails() ? NULL : real_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    return fails() ? NULL : real_realloc(ptr, size);
}
