#include "matrix/labels.h"

#include "base/memory.h"

#include <string.h>

static int compare(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

size_t labels_sort_distinct(const char **labels, size_t count)
{
    size_t kept = 0;
    qsort(labels, count, sizeof *labels, compare);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || strcmp(labels[i], labels[kept - 1]) != 0)
            labels[kept++] = labels[i];
    return kept;
}

size_t labels_find(const char *const *sorted, size_t count, const char *label)
{
    const char *const *found = bsearch(&label, sorted, count, sizeof *sorted, compare);
    return found ? (size_t)(found - sorted) : count;
}

const char **labels_repeated(const char *const *labels, size_t label_count, size_t rows)
{
    const char **all = allocate(rows * label_count, sizeof *all);
    for (size_t i = 0; i < rows * label_count; i++)
        all[i] = labels[i % label_count];
    return all;
}
