/* Many small allocations that are released together. A zeroed arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

struct arena {
    struct arena_page *page;
};

/* Uninitialised, aligned for pointers and doubles, and valid until the arena is cleared. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);

/* Copies `length` bytes, and ends them with a NUL. */
char *arena_text(struct arena *arena, const char *text, size_t length);
char *arena_string(struct arena *arena, const char *string);

/* Copies a list and its strings. NULL gives NULL. */
const char **arena_strings(struct arena *arena, const char *const *strings, size_t count);

void arena_clear(struct arena *arena);

#endif
