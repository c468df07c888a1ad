/* Numbers distinct strings from 0, in order of first appearance. A zeroed lexicon is empty. */
#ifndef BASE_LEXICON_H
#define BASE_LEXICON_H

#include "base/arena.h"

struct lexicon {
    const char **words; /* its own copies */
    size_t count, capacity;
    void *tree;
    struct arena entries;
};

/* The number of `word`, which is added if it is new. */
size_t lexicon_add(struct lexicon *lexicon, const char *word);

void lexicon_free(struct lexicon *lexicon);

#endif
