#include "base/arena.h"

#include "base/memory.h"

#include <string.h>

enum { PAGE_WORDS = 4096 };

struct arena_page {
    struct arena_page *previous;
    size_t used, capacity;
    double words[];
};

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    const size_t words = size_pieces(size_multiply(count, size), sizeof(double));
    struct arena_page *page = arena->page;
    if (!page || page->capacity - page->used < words) {
        const size_t capacity = size_max(words, PAGE_WORDS);
        page = allocate(capacity + size_pieces(sizeof *page, sizeof(double)), sizeof(double));
        *page = (struct arena_page){.previous = arena->page, .capacity = capacity};
        arena->page = page;
    }
    page->used += words;
    return page->words + page->used - words;
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate(arena, length + 1, 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(struct arena *arena, const char *string)
{
    return arena_text(arena, string, strlen(string));
}

const char **arena_strings(struct arena *arena, const char *const *strings, size_t count)
{
    if (!strings)
        return NULL;
    const char **copy = arena_allocate(arena, count, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = arena_string(arena, strings[i]);
    return copy;
}

void arena_clear(struct arena *arena)
{
    while (arena->page) {
        struct arena_page *previous = arena->page->previous;
        free(arena->page);
        arena->page = previous;
    }
}
