#include "base/lexicon.h"

#include "base/memory.h"

#include <search.h>
#include <string.h>

struct numbered_word {
    const char *word;
    size_t number;
};

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct numbered_word *)a)->word, ((const struct numbered_word *)b)->word);
}

size_t lexicon_add(struct lexicon *lexicon, const char *word)
{
    struct numbered_word *const *found =
        tfind(&(struct numbered_word){word, 0}, &lexicon->tree, compare_entries);
    if (found)
        return (*found)->number;
    struct numbered_word *entry = arena_allocate(&lexicon->entries, 1, sizeof *entry);
    *entry = (struct numbered_word){arena_string(&lexicon->entries, word), lexicon->count};
    if (!tsearch(entry, &lexicon->tree, compare_entries))
        fail("out of memory after %zu distinct labels", lexicon->count);
    lexicon->words =
        reserve(lexicon->words, &lexicon->capacity, lexicon->count + 1, sizeof *lexicon->words);
    lexicon->words[lexicon->count] = entry->word;
    return lexicon->count++;
}

static void leave_to_arena(void *entry)
{
    (void)entry;
}

void lexicon_free(struct lexicon *lexicon)
{
    tdestroy(lexicon->tree, leave_to_arena);
    arena_clear(&lexicon->entries);
    free(lexicon->words);
    *lexicon = (struct lexicon){0};
}
